"""The lie of the land: the village's hill, the river that bends round it, and the ranges beyond, out to 2 km."""

from math import cos, hypot, sin, tau

from mathutils import Vector, noise
from model import Finish, Model
from palette import LEAF, PINE, STONE, TEAL, WHITE
from shapes import lathe, place, sheet, steps

CENTRE = Vector((1.5, 0, -1.5))
HILLTOP = 17
"""The radius of the level ground."""
TOWN = 56
"""The radius of the town wall."""
RIVER_LEVEL = -27.0
SUNWARD = Vector((-0.78, 0, 0.62))
ACROSS = Vector((0.62, 0, 0.78))
RIVER = Finish("river", roughness=0.36)


def _ramp(value: float, start: float, end: float) -> float:
    share = min(max((value - start) / (end - start), 0), 1)
    return share * share * (3 - 2 * share)


def _river_valley(at: Vector) -> float:
    """1 in midstream and 0 on the banks. The river winds toward the setting sun, and widens into a lake."""
    along = at.dot(SUNWARD)
    midstream = 135 * cos((along - 10) / 105) / (1 + (along / 420) ** 2)
    width = 20 + 130 * _ramp(along, 300, 800)
    return 1 - _ramp(abs(at.dot(ACROSS) + midstream), 0.3 * width, 2.2 * width)


def height(x: float, z: float) -> float:
    away, at = hypot(x - CENTRE.x, z - CENTRE.z), Vector((x, 0, z))
    rolling = 5 * _ramp(away, 30, 160) * (0.4 + noise.noise(at / 90))
    ranges = 150 * _ramp(away, 350, 1700) * (0.55 + noise.fractal(at / 520, 1, 2, 4) * 0.7)
    dry = -0.3 - 24 * _ramp(away, HILLTOP, 130) + rolling + ranges
    return dry + (RIVER_LEVEL - 4 - dry) * _river_valley(at) * _ramp(away, 55, 95) * (1 - _ramp(away, 1100, 1600))


def _tint(point: Vector) -> Vector:
    """The fields give way to woods on the hills."""
    return WHITE.lerp(PINE * 2, _ramp(point.y, -12, 25) * _ramp(point.length, 200, 400))


def _lanes(point: Vector) -> Vector:
    return (LEAF * 0.8).lerp(STONE * 0.8, _ramp(noise.noise(point / 9), -0.1, 0.3))


def build(fields: Finish, metres: float) -> None:
    """`metres` is how much ground the texture of `fields` covers."""
    land, around = Model("land"), steps(0, -tau, 160)[:-1]
    radii = [2000 * 0.94**ring for ring in range(78)] + [0]
    rings = [[(CENTRE.x + r * cos(a), CENTRE.z + r * sin(a)) for a in around] for r in radii]
    rows = [[Vector((x, height(x, z), z)) for x, z in ring] for ring in rings]
    wall = sum(radius > TOWN for radius in radii)
    land.add(sheet(rows[: wall + 1], closed=True), place(), _tint, fields)
    land.add(sheet(rows[wall:], closed=True), place(), _lanes)
    land.add(lathe([(1700, RIVER_LEVEL), (0, RIVER_LEVEL)], 16), place(), TEAL * 0.7, RIVER)
    land.to_object(texture_size=metres)
