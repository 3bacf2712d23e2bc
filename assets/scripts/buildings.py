"""Walls, roofs and what is set into them. Each piece stands on its origin and faces +Z."""

from math import cos, degrees, pi, sin, sqrt
from random import uniform

from mathutils import Matrix, Vector, noise
from model import GLOSS, METAL, Finish, Model, Paint
from palette import BRASS, DARK, STONE, TEAL, TILE, WOOD
from shapes import ball, box, hoop, panel, place, sheet, steps, tube

LIT_WINDOW = Finish("lit window", glow=(1.15, 0.6, 0.12))
ROOF_SLOPE = 0.55


def varied(colour: Vector, amount: float = 0.1) -> Vector:
    return colour * uniform(1 - amount, 1 + amount)


def weathered(colour: Vector) -> Paint:
    offset = Vector((uniform(0, 50), 0, 0))
    return lambda point: colour * (1 + 0.12 * noise.noise(point * 0.8 + offset))


def stone(model: Model, where: Matrix, size: tuple[float, float, float]) -> None:
    model.add(box(size, 0.03), where, varied(STONE, 0.14))


def course(model: Model, where: Matrix, length: float, height: float, depth: float, each: float = 0.8) -> None:
    """A row of stones along X, centred on the origin."""
    count = max(1, round(length / each))
    for index in range(count):
        x = length * ((index + 0.5) / count - 0.5)
        stone(model, where @ place((x, 0, 0)), (length / count, height, depth + uniform(0, 0.03)))


def roof(model: Model, where: Matrix, width: float, depth: float, tiled: tuple[int, ...] = ()) -> None:
    """A hipped roof. The sides at the yaws in `tiled` get rows of tiles; the others are seen only from afar."""
    run = min(width, depth) / 2
    for yaw in (0, 90, 180, 270):
        side = where @ place(yaw=yaw)
        half, out = (width / 2, depth / 2) if yaw % 180 == 0 else (depth / 2, width / 2)
        eave = [Vector((x, 0, out)) for x in (-half, half)]
        ridge = [Vector((x, run * ROOF_SLOPE, out - run)) for x in (run - half, half - run)]
        model.add(sheet([eave, ridge]), side, TILE * (0.75 if yaw in tiled else 1))
        if tiled:
            model.add(tube([eave[0] * 1.01, eave[0], ridge[0], ridge[1]], [0, 0.1, 0.1, 0.1], 5), side, TILE)
        for x in steps(0.2 - half, half - 0.2, round(half * 6.5)) if yaw in tiled else []:
            foot, climb = Vector((x, 0.01, out + 0.04)), Vector((0, ROOF_SLOPE, -1))
            path = [foot, foot + climb * 0.02, foot + climb * min(run, half - abs(x))]
            model.add(tube(path, [0, 0.095, 0.085], 4), side, varied(TILE, 0.2))
    model.add(box((width - 0.06, 0.12, depth - 0.06)), where @ place((0, -0.065, 0)), WOOD)


def house(model: Model, where: Matrix, size: tuple[float, float, float], colour: Vector, cell: float = 0.55) -> None:
    """Four plastered walls, with the origin at the foot of the front one. Only the front and left are divided."""
    width, height, depth = size
    middle = where @ place((0, 0, -depth / 2))
    for yaw, length, out in ((0, width, depth), (90, depth, width), (180, width, depth), (270, depth, width)):
        wall = panel(length, height, cell if yaw in (0, 270) else 9)
        model.add(wall, middle @ place(yaw=yaw) @ place((0, 0, out / 2)), weathered(colour))


def quoins(model: Model, where: Matrix, height: float) -> None:
    """Dressed stones up a corner, which has the wall to its right."""
    for index in range(int(height / 0.5)):
        across, along = (0.5, 0.3) if index % 2 else (0.3, 0.5)
        stone(model, where @ place((across / 2 - 0.04, 0.25 + index * 0.5, 0.04 - along / 2)), (across, 0.48, along))


def arch_stones(model: Model, where: Matrix, radius: float, spring: float, count: int = 7) -> None:
    for index in range(count):
        angle, tall = pi * (index + 0.5) / count, 0.38 if index == count // 2 else 0.26
        reach = radius + tall / 2 - 0.03
        at = place((reach * cos(angle), spring + reach * sin(angle), -0.08), roll=degrees(angle) - 90)
        stone(model, where @ at, (pi * (radius + 0.12) / count, tall, 0.3))


def archway(
    model: Model, where: Matrix, size: tuple[float, float, float], radius: float, spring: float, colour: Vector
) -> None:
    """A wall with a round-headed passage through it, springing at the height `spring`."""
    width, height, depth = size
    curve = [Vector((-radius * cos(angle), spring + radius * sin(angle), 0)) for angle in steps(0, pi, 8)]
    rows = round((height - spring) / 0.5)
    above = sheet([[point.lerp(Vector((point.x, height, 0)), up) for point in curve] for up in steps(0, 1, rows)])
    model.add(above, where, colour)
    for side in (-1, 1):
        model.add(panel(width / 2 - radius, height), where @ place((side * (width / 2 + radius) / 2, 0, 0)), colour)
    outline = [Vector((-radius, 0, 0)), *curve, Vector((radius, 0, 0))]
    inside = sheet([[point + Vector((0, 0, z)) for point in outline] for z in steps(-depth, 0, 2)])
    model.add(inside, where, colour)
    arch_stones(model, where, radius, spring)


def door(model: Model, where: Matrix) -> None:
    radius, spring = 0.55, 1.45
    for x in steps(-0.44, 0.44, 4):
        height = spring + sqrt(radius**2 - x**2) + 0.08
        model.add(box((0.22, height, 0.06), 0.015), where @ place((x, height / 2, 0.01)), varied(TEAL))
    model.add(hoop(0.07, 0.014, 10, 4), where @ place((0.3, 1.0, 0.07), pitch=90), BRASS, METAL)
    for y in (0.45, 1.35):
        model.add(box((1.05, 0.06, 0.03)), where @ place((0, y, 0.045)), DARK)
    arch_stones(model, where, radius, spring)
    for side in (-1, 1):
        course(model, where @ place((side * (radius + 0.1), spring / 2, -0.08), roll=90), spring, 0.26, 0.3, 0.7)
    stone(model, where @ place((0, 0.05, 0.2)), (1.6, 0.14, 0.55))


def window(model: Model, where: Matrix, lit: bool) -> None:
    """Shuttered, with the origin at its sill."""
    pane = where @ place((0, 0, 0.02))
    model.add(panel(0.62, 0.9, 9), pane, DARK, LIT_WINDOW if lit else GLOSS)
    for bar in (((0, 0, 0), (0, 0.9, 0)), ((-0.31, 0.55, 0), (0.31, 0.55, 0))):
        model.add(tube(bar, 0.028, 4), pane, WOOD)
    model.add(box((0.95, 0.13, 0.14)), pane @ place((0, 0.96, 0)), WOOD)
    stone(model, where @ place((0, -0.05, 0.05)), (0.9, 0.1, 0.24))
    for side in (-1, 1):
        hinge = where @ place((side * 0.3, 0.45, 0.04), yaw=-side * uniform(4, 18))
        model.add(box((0.33, 0.88, 0.05)), hinge @ place((side * 0.165, 0, 0)), varied(TEAL))


def bare_stones(model: Model, where: Matrix) -> None:
    """A patch where the plaster has fallen away."""
    for x, y in ((-0.17, 0), (0.17, 0), (0, 0.17)):
        stone(model, where @ place((x + uniform(-0.02, 0.02), y, -0.02)), (0.31, 0.15, 0.1))


def clock(model: Model, where: Matrix, face: Vector) -> None:
    model.add(ball((0.46, 0.46, 0.04), 16), where, face)
    model.add(hoop(0.48, 0.05, 20), where @ place(pitch=90), BRASS, METAL)
    for hour in range(12):
        model.add(panel(0.03, 0.08, 9), where @ place(roll=hour * 30) @ place((0, 0.31, 0.035)), DARK)
    for roll, length in ((-218, 0.22), (-96, 0.33)):
        model.add(box((0.04, length, 0.02)), where @ place(roll=roll) @ place((0, length / 2 - 0.03, 0.05)), DARK)


def awning(model: Model, where: Matrix, width: float, stripes: tuple[Vector, Vector]) -> None:
    """Striped cloth that hangs from the origin."""
    count = round(width / 0.26) | 1
    fall = [(-0.62, 1.0), (-0.48, 1.0), (-0.42, 0.93), (-0.26, 0.5), (0, 0)]
    for index in range(count):
        edges = steps(width * (index / count - 0.5), width * ((index + 1) / count - 0.5), 2)
        rows = [[Vector((x, y, z)) for x in edges] for y, z in fall]
        rows[0][1].y -= 0.07
        model.add(sheet(rows), where, stripes[index % 2])
        model.add(sheet(rows[::-1]), where @ place((0, -0.004, -0.004)), stripes[index % 2])
