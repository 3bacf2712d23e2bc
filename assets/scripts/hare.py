"""The lantern's keeper: an old hare in spectacles, with one ear that has given up."""

from math import pi, sin

import bpy
import figure
from figure import SIDES, Looks, rest, spindle
from mathutils import Matrix, Vector
from model import GLOSS, MATTE, METAL, Finish, Model, Paint
from palette import ASH, BLOSSOM, BRASS, CREAM, DARK, MUSTARD, PLUM, WHITE
from shapes import Point, Shape, ball, bezier, clump, hoop, lathe, place, steps, tube


def _ear(width: float, length: float, flop: float, offset: Point = (0, 0, 0)) -> Shape:
    """Flat, and folded forward above its middle by `flop` radians."""
    outline = [(width * (0.45 + 0.55 * sin(pi * up**1.3)) * (1 - up**8) ** 0.5, up * length) for up in steps(0, 1, 16)]
    return lathe(outline, 12).moved(place(offset, scale=(1, 1, 0.42))).bent(lambda point: _fold(point, flop))


def _fold(point: Vector, flop: float) -> Vector:
    pivot = Vector((0, 0.24, 0.045))
    share = min(max((point.y - pivot.y) / 0.12, 0), 1)
    return pivot + Matrix.Rotation(flop * share, 3, "X") @ (point - pivot)


def _dress(hare: Model) -> None:
    def add(shape: Shape, where: Matrix, paint: Paint, finish: Finish = MATTE, joint: str = "head") -> None:
        hare.add(shape, where, paint, finish, joint)

    add(ball((0.205, 0.195, 0.192), 26), place((0, 1.04, 0)), ASH)
    add(ball((0.15, 0.075, 0.135), 18), place((0, 0.925, 0.035)), CREAM)
    add(ball((0.05, 0.06, 0.07), 14), place((0, 1.015, 0.15), pitch=-15), ASH)
    add(ball((0.026, 0.018, 0.016)), place((0, 1.002, 0.223)), BLOSSOM * 0.75, GLOSS)
    for side, x in SIDES.items():
        mirror = place(scale=(x, 1, 1))
        add(ball((0.125, 0.095, 0.125), 20), mirror @ place((0.09, 0.962, 0.035), roll=-8), ASH.lerp(CREAM, 0.55))
        add(ball((0.056, 0.043, 0.055), 16), mirror @ place((0.04, 0.966, 0.178), roll=8), CREAM)
        add(ball((0.012, 0.022, 0.005), 8), mirror @ place((0.0105, 0.926, 0.213)), WHITE, GLOSS)
        for droop in (0.015, -0.015, -0.045):
            whisker = bezier([(0.08, 0.97, 0.205), (0.15, 0.98 + droop / 2, 0.22), (0.22, 0.965 + droop, 0.2)], 4)
            add(tube(whisker, steps(0.0025, 0.001, 4), 4), mirror, WHITE)
        add(spindle(0.04, 0.1, 8), mirror @ place((0.17, 0.95, 0.02), roll=-112), ASH.lerp(CREAM, 0.55))

        lens = mirror @ place(rest("left_eye") + Vector((-0.002, -0.004, 0.03)), yaw=14)
        add(hoop(0.058, 0.0055, 24, 6), lens @ place(pitch=90), BRASS, METAL)
        add(
            tube(bezier([(0.147, 1.065, 0.184), (0.215, 1.08, 0.12), (0.2, 1.09, 0)], 5), 0.004, 4),
            mirror,
            BRASS,
            METAL,
        )

        ear, joint = mirror @ place((0.085, 1.16, -0.02), yaw=14, roll=-11), f"{side}_ear"
        flop = 2.0 if x > 0 else 0.15
        add(_ear(0.07, 0.47, flop), ear, ASH, MATTE, joint)
        lining = _ear(0.044, 0.38, flop, offset=(0, 0.04, 0.016))
        add(lining, ear, BLOSSOM.lerp(CREAM, 0.3), MATTE, joint)

        bow = mirror @ place((0, 0.825, 0.125), roll=-90, scale=(1, 1, 0.5))
        add(lathe([(0.008, 0), (0.04, 0.065), (0.03, 0.08), (0, 0.082)], 10), bow, MUSTARD, MATTE, "chest")
    add(
        tube(bezier([(-0.036, 1.065, 0.212), (0, 1.085, 0.225), (0.036, 1.065, 0.212)], 5), 0.005, 5),
        place(),
        BRASS,
        METAL,
    )
    add(ball(0.019, 8), place((0, 0.825, 0.128)), MUSTARD * 0.8, MATTE, "chest")
    add(hoop(0.092, 0.028, 16, 8), place((0, 0.835, 0.005), pitch=8), CREAM, MATTE, "chest")
    add(clump(0.085, 0.4), place((0, 0.46, -0.21)), CREAM, MATTE, "hips")


def build() -> bpy.types.Object:
    brow = ball((0.042, 0.015, 0.014), 10).moved(place((0, 0.004, -0.004)))
    return figure.build("hare", Looks(ASH, PLUM, ASH.lerp(DARK, 0.25), brow, WHITE, lips=(0, 0.918, 0.2)), _dress)
