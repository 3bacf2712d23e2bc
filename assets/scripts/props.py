"""Lanterns, plants and furniture. Each stands on its origin unless it hangs from it."""

from math import cos, pi, sin, sqrt, tau
from random import choice, gauss, random, uniform

from buildings import stone, varied
from mathutils import Matrix, Quaternion, Vector
from model import GLOSS, METAL, Finish, Model, Paint
from palette import BLOSSOM, BRASS, CREAM, DARK, LEAF, PINE, STONE, TEAL, TILE, WOOD
from shapes import Point, Shape, ball, bezier, box, clump, hoop, lathe, place, steps, tube

LAMPLIGHT = Finish("lamplight", glow=(2.0, 1.15, 0.2))
FLAME_HEIGHT = 1.0
"""Of the great lantern's wick. demo.cut.toml puts the flame and its light there."""


def _cage(model: Model, where: Matrix, colour: Vector) -> None:
    """A six-sided lantern frame 1 m tall from its floor to its eaves."""
    floor = [(0, -0.2), (0.2, -0.16), (0.44, -0.07), (0.46, -0.05), (0.46, 0), (0.44, 0.02), (0, 0.02)]
    hood = [(0, 0.98), (0.62, 0.98), (0.65, 1.02), (0.62, 1.07), (0.3, 1.25), (0.13, 1.48), (0, 1.52)]
    for profile in (floor, hood):
        model.add(lathe(profile, 6, crisp=True), where, colour, METAL)
    for side in range(6):
        model.add(tube([(0, 0, 0.41), (0, 1, 0.54)], 0.035, 4), where @ place(yaw=30 + side * 60), colour, METAL)
    model.add(hoop(0.13, 0.035, 10, 4), where @ place((0, 1.62, 0), pitch=90), colour, METAL)


def great_lantern(model: Model, where: Matrix) -> None:
    """Unlit and unglazed: the cutscene adds its flame."""
    stone(model, where @ place((0, 0.05, 0)), (0.48, 0.12, 0.48))
    for height, size in ((0.15, 0.34), (0.68, 0.26), (0.76, 0.38)):
        model.add(box((size, 0.085, size), 0.018), where @ place((0, height, 0)), STONE)
    for height in (0.265, 0.415, 0.565):
        model.add(box((0.21, 0.15, 0.21), 0.012), where @ place((0, height, 0)), varied(TEAL, 0.2), GLOSS)
    _cage(model, where @ place((0, FLAME_HEIGHT - 0.13, 0), yaw=20, scale=0.42), BRASS)
    cup = [(0.03, -0.13), (0.015, -0.08), (0.06, -0.04), (0.06, -0.025), (0.008, -0.03), (0, 0.01)]
    model.add(lathe(cup, 10), where @ place((0, FLAME_HEIGHT, 0)), BRASS, METAL)


def wall_lantern(model: Model, where: Matrix) -> None:
    model.add(tube(bezier([(0, -0.1, 0), (0, 0.35, 0.1), (0, 0.25, 0.4), (0, 0, 0.34)], 6), 0.018, 4), where, DARK)
    lantern = where @ place((0, -0.46, 0.34), scale=0.28)
    _cage(model, lantern, BRASS * 0.45)
    model.add(lathe([(0.38, 0), (0.5, 1)], 6), lantern, DARK, LAMPLIGHT)


def festoon(model: Model, start: Point, end: Point, sag: float, count: int) -> None:
    """Paper lanterns on a cord."""
    middle = Vector(start).lerp(Vector(end), 0.5) - Vector((0, 2 * sag, 0))
    cord = bezier([start, middle, end], count + 1)
    model.add(tube(cord, 0.012, 3), place(), DARK)
    for point in cord[1:-1]:
        hook = place(point, scale=uniform(0.85, 1.15))
        model.add(ball((0.105, 0.115, 0.105), 8), hook @ place((0, -0.16, 0)), DARK, LAMPLIGHT)
        model.add(lathe([(0.055, -0.07), (0.045, -0.03), (0, 0)], 6), hook, WOOD)


def _sunlit(colour: Vector, size: float) -> Paint:
    """Foliage is lighter and yellower on top."""
    tone = varied(colour, 0.15)
    return lambda point: (tone * 0.7).lerp(tone * Vector((1.25, 1.15, 0.9)), min(max(point.y / size / 2 + 0.5, 0), 1))


def bush(model: Model, where: Matrix, size: float, colour: Vector = LEAF, flowers: Vector | None = None) -> None:
    """Loose leaves about a small solid core, centred on the origin. Some of them may be flowers."""
    squash, count, leaf = place(scale=(1, 0.82, 1)), round(24 + 90 * size), 0.045 + 0.17 * size
    model.add(clump(size * 0.88, random(), detail=1), where @ squash, _sunlit(colour * 0.8, size))
    for index in range(count):
        # A spiral spreads them evenly.
        up, around = 1 - 1.9 * (index + 0.5) / count, index * 2.4
        out = Vector((sqrt(1 - up * up) * cos(around), up, sqrt(1 - up * up) * sin(around)))
        facing = (out + _scatter(0.3)).to_track_quat("Z", "Y") @ Quaternion((0, 0, 1), uniform(0, tau))
        petal = flowers if flowers and random() < 0.3 else None
        centre, length = out * size * (0.95 if petal else uniform(0.78, 0.96)), leaf * (0.7 if petal else 1)
        outline = ((0, -1), (0.72, 0), (0, 1), (-0.72, 0))
        points = [centre + facing @ Vector((x, y, 0)) * length for x, y in outline]
        model.add(Shape(points, [(0, 1, 2, 3)], radiant=True), where @ squash, petal or _sunlit(colour, size))


def _scatter(spread: float) -> Vector:
    return Vector((gauss(0, spread), gauss(0, spread), gauss(0, spread)))


def pot(model: Model, where: Matrix, flowers: Vector | None = BLOSSOM) -> None:
    profile = [(0.14, 0), (0.22, 0.2), (0.21, 0.32), (0.245, 0.34), (0.245, 0.4), (0.19, 0.4)]
    model.add(lathe(profile, 10), where, varied(choice((TILE, TILE, TEAL))))
    bush(model, where @ place((0, 0.55, 0)), 0.28, flowers=flowers)


def cypress(model: Model, where: Matrix, height: float, sides: int = 8) -> None:
    profile = [(0.135 * height * sin(pi * up**0.62) ** 0.9 if up < 1 else 0, up * height) for up in steps(0, 1, sides)]
    shape = lathe(profile, sides).bent(lambda p: p + _scatter(height * 0.011))
    model.add(shape, where, _sunlit(PINE, height))


def tree(model: Model, where: Matrix, colour: Vector, flowers: Vector | None) -> None:
    trunk = bezier([(0, 0, 0), (0.25, 0.8, 0), (-0.25, 1.3, 0.1), (0, 2.1, 0)], 5)
    model.add(tube(trunk, [0.26, 0.17, 0.15, 0.14, 0.13, 0.1], 8), where, WOOD)
    for bough in range(5):
        angle = tau * bough / 5 + 0.4
        tip = Vector((cos(angle), uniform(2.4, 2.8), sin(angle)))
        path = bezier([trunk[3], (tip.x * 0.8, 1.7, tip.z * 0.8), tip], 3)
        model.add(tube(path, [0.1, 0.075, 0.06, 0.04], 5), where, WOOD)
        bush(model, where @ place(tip), uniform(0.62, 0.74), colour, flowers)
    for top in ((-0.4, 3.2, 0.2), (0.45, 3.15, -0.1)):
        bush(model, where @ place(top), 0.72, colour, flowers)


def fountain(model: Model, where: Matrix) -> None:
    rim = [(1.22, 0.36), (1.3, 0.38), (1.32, 0.4), (1.32, 0.48), (1.29, 0.51), (1.08, 0.51), (1.05, 0.48), (1.05, 0.3)]
    model.add(lathe([(1.5, 0), (1.5, 0.07), (1.47, 0.1), (1.2, 0.1)], 24, crisp=True), where, STONE * 0.9)
    model.add(lathe([(1.22, 0.1), (1.22, 0.37)], 24), where, TEAL)
    model.add(lathe(rim, 24, crisp=True), where, STONE * 1.1)
    stem = [(0.28, 0.3), (0.26, 0.5), (0.13, 0.6), (0.17, 0.8), (0.11, 1.0), (0.3, 1.08), (0.55, 1.22), (0.6, 1.32)]
    model.add(lathe([*stem, (0.54, 1.34), (0.5, 1.26)], 16), where, STONE * 1.1)
    for radius, height in ((1.06, 0.4), (0.53, 1.3)):
        model.add(lathe([(radius, height), (radius * 0.6, height), (0, height)], 24), where, TEAL * 0.9, GLOSS)
    finial = [(0.12, 1.28), (0.05, 1.42), (0.13, 1.55), (0.13, 1.63), (0.04, 1.74), (0, 1.9)]
    model.add(lathe(finial, 12), where, BRASS, METAL)
    for spout in range(6):
        jet = bezier([(0, 1.3, 0.56), (0, 1.3, 0.82), (0, 0.38, 0.84)], 5)
        model.add(tube(jet, 0.016, 4), where @ place(yaw=spout * 60), TEAL.lerp(CREAM, 0.6), GLOSS)


def bench(model: Model, where: Matrix) -> None:
    for x in (-0.55, 0.55):
        stone(model, where @ place((x, 0.17, 0)), (0.16, 0.34, 0.38))
    for z in (-0.11, 0.11):
        model.add(box((1.5, 0.07, 0.21)), where @ place((0, 0.375, z)), varied(WOOD))


def barrel(model: Model, where: Matrix) -> None:
    staves = [(0.26, 0), (0.32, 0.2), (0.335, 0.39), (0.32, 0.58), (0.26, 0.78), (0.23, 0.78), (0.23, 0.74), (0, 0.74)]
    model.add(lathe(staves, 12), where, varied(WOOD * 1.3))
    for low, high in (((0.312, 0.14), (0.33, 0.2)), ((0.33, 0.58), (0.312, 0.64))):
        model.add(lathe([low, high], 12), where, BRASS * 0.3, METAL)


def crate(model: Model, where: Matrix, fruit: Vector) -> None:
    for y in (0.1, 0.29):
        model.add(box((0.7, 0.18, 0.48)), where @ place((0, y, 0)), varied(WOOD * 1.6))
    for index in range(8):
        at = (index % 4 * 0.15 - 0.225, 0.41 + uniform(0, 0.03), index // 4 * 0.17 - 0.085)
        model.add(ball(0.08, 6), where @ place(at), varied(fruit))
