"""Simple solids as vertices and faces. Everything is in glTF's axes: metres, +Y up, +Z to the front."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import cos, pi, radians, sin, tau

import bmesh
from mathutils import Euler, Matrix, Vector, noise

Point = Sequence[float]


def place(at: Point = (0, 0, 0), yaw: float = 0, pitch: float = 0, roll: float = 0, scale: float | Point = 1) -> Matrix:
    """A transform, with angles in degrees as in a cutscene file."""
    size = (scale, scale, scale) if isinstance(scale, int | float) else scale
    return Matrix.LocRotScale(Vector(at), Euler((radians(pitch), radians(yaw), radians(roll)), "ZXY"), Vector(size))


@dataclass(frozen=True)
class Shape:
    points: list[Vector]
    faces: list[tuple[int, ...]]
    crisp: bool = False
    """Large faces stay flat, and only the bevels between them are shaded round."""
    radiant: bool = False
    """Shaded as one ball about its origin, which makes loose leaves read as a crown."""

    def moved(self, transform: Matrix) -> "Shape":
        faces = [face[::-1] for face in self.faces] if transform.is_negative else self.faces
        return replace(self, points=[transform @ point for point in self.points], faces=faces)

    def bent(self, bend: Callable[[Vector], Vector]) -> "Shape":
        return replace(self, points=[bend(point) for point in self.points])

    def normals(self) -> list[Vector]:
        if self.radiant:
            return [point.normalized() for point in self.points]
        sums = [Vector() for _ in self.points]
        for face in self.faces:
            corners = [self.points[index] for index in face]
            area = sum((a.cross(b) for a, b in zip(corners, corners[1:] + corners[:1], strict=True)), Vector())
            weighted = area * area.length if self.crisp else area.normalized()
            for index in face:
                sums[index] += weighted * 1e6
        return [normal.normalized() for normal in sums]


def _from_bmesh(mesh: bmesh.types.BMesh, crisp: bool) -> Shape:
    mesh.verts.index_update()
    faces = sorted(tuple(vertex.index for vertex in face.verts) for face in mesh.faces)
    return Shape([vertex.co.copy() for vertex in mesh.verts], faces, crisp)


def box(size: Point, bevel: float = 0.025) -> Shape:
    """A bevelled block, centred on the origin."""
    bevel = min(bevel, min(size) * 0.3)

    def corner(signs: Sequence[int], axis: int) -> int:
        return sum((sign > 0) << (2 - index) for index, sign in enumerate(signs)) * 3 + axis

    corners = list(product((-1, 1), repeat=3))
    points = [
        Vector([signs[i] * (size[i] / 2 - (0 if i == axis else bevel)) for i in range(3)])
        for signs in corners
        for axis in range(3)
    ]
    faces: list[tuple[int, ...]] = [tuple(corner(signs, axis) for axis in range(3)) for signs in corners]
    for axis in range(3):

        def at(*signs: int, axis: int = axis) -> list[int]:
            return [signs[(index - axis) % 3] for index in range(3)]

        ring, (u, v) = ((-1, -1), (1, -1), (1, 1), (-1, 1)), ((axis + 1) % 3, (axis + 2) % 3)
        faces += [tuple(corner(at(side, a, b), axis) for a, b in ring) for side in (-1, 1)]
        faces += [
            tuple(corner(at(end, a, b), side) for end, side in ((-1, u), (1, u), (1, v), (-1, v))) for a, b in ring
        ]

    def outward(face: tuple[int, ...]) -> tuple[int, ...]:
        a, b, c = (points[index] for index in face[:3])
        return face if (b - a).cross(c - a).dot(a) > 0 else face[::-1]

    return Shape(points, [outward(face) for face in faces], crisp=True)


def sheet(rows: Sequence[Sequence[Vector]], closed: bool = False, crisp: bool = False) -> Shape:
    """Quads between rows of points. Seen from the front, a row runs to the right and the rows go up."""
    width = len(rows[0])
    faces: list[tuple[int, ...]] = []
    for row, left in product(range(0, (len(rows) - 1) * width, width), range(width if closed else width - 1)):
        right = (left + 1) % width
        faces.append((row + left, row + right, row + width + right, row + width + left))
    points = [Vector(point) for row in rows for point in row]
    # Rows that shrink to a point, as at a sphere's poles, share one vertex.
    first: dict[tuple[float, ...], int] = {}
    index = [first.setdefault(tuple(round(value, 5) for value in point), len(first)) for point in points]
    welded = [tuple(dict.fromkeys(index[corner] for corner in face)) for face in faces]
    return Shape([Vector(point) for point in first], [face for face in welded if len(face) > 2], crisp)


def steps(start: float, end: float, count: int) -> list[float]:
    """Both ends, and `count` equal intervals between them."""
    return [start + (end - start) * index / count for index in range(count + 1)]


def panel(width: float, height: float, cell: float = 0.5) -> Shape:
    """A rectangle that stands on the origin and faces +Z, divided so that it can hold baked shade."""
    across, up = max(1, round(width / cell)), max(1, round(height / cell))
    return sheet([[Vector((x, y, 0)) for x in steps(-width / 2, width / 2, across)] for y in steps(0, height, up)])


def lathe(profile: Sequence[tuple[float, float]], sides: int = 12, crisp: bool = False) -> Shape:
    """Turns (radius, height) pairs, from the bottom up, about Y."""
    angles = [tau * (side + 0.5) / sides for side in range(sides)]
    return sheet([[Vector((r * sin(a), y, r * cos(a))) for a in angles] for r, y in profile], True, crisp)


def ball(radii: float | Point, sides: int = 12) -> Shape:
    profile = [(sin(angle), -cos(angle)) for angle in steps(0, pi, max(3, sides * 2 // 3))]
    return lathe(profile, sides).moved(place(scale=radii))


def hoop(radius: float, thickness: float, sides: int = 16, around: int = 6) -> Shape:
    return lathe([(radius + thickness * cos(a), thickness * sin(a)) for a in steps(0, tau, around)], sides)


def tube(path: Sequence[Point], radii: float | Sequence[float], sides: int = 6) -> Shape:
    """Open at each end unless the radius there is 0."""
    centres = [Vector(point) for point in path]
    widths = [radii] * len(path) if isinstance(radii, int | float) else radii
    across = (centres[1] - centres[0]).orthogonal()
    rows = []
    for index, (centre, radius) in enumerate(zip(centres, widths, strict=True)):
        along = (centres[min(index + 1, len(path) - 1)] - centres[max(index - 1, 0)]).normalized()
        across = (across - across.project(along)).normalized()
        turns = steps(0, tau, sides)[:-1]
        rows.append([centre + (across * cos(a) + along.cross(across) * sin(a)) * radius for a in turns])
    return sheet(rows, closed=True)


def bezier(controls: Sequence[Point], count: int) -> list[Vector]:
    def at(share: float) -> Vector:
        points = [Vector(point) for point in controls]
        while len(points) > 1:
            points = [a.lerp(b, share) for a, b in zip(points, points[1:], strict=False)]
        return points[0]

    return [at(share) for share in steps(0, 1, count)]


def clump(radii: float | Point, seed: float, detail: int = 2) -> Shape:
    """A lumpy ball of foliage."""
    mesh = bmesh.new()
    bmesh.ops.create_icosphere(mesh, subdivisions=detail, radius=1)
    lumpy = _from_bmesh(mesh, False).bent(lambda p: p * (1 + 0.28 * noise.noise(p * 1.7 + Vector((seed * 37, 0, 0)))))
    return lumpy.moved(place(yaw=seed * 360, scale=radii))
