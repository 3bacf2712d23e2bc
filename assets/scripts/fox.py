"""The lamplighter: a fox 1.4 m tall in a coat and scarf."""

from math import pi, sin

import bpy
import figure
from figure import SIDES, TAIL, Looks, chain, spindle
from mathutils import Matrix, Vector
from model import GLOSS, MATTE, Finish, Model, Paint
from palette import BLOSSOM, CREAM, DARK, FUR, MUSTARD, TEAL
from shapes import Shape, ball, bezier, box, hoop, place, steps, tube


def _blush(point: Vector) -> Vector:
    return BLOSSOM.lerp(CREAM, min(0.3 + ((point - Vector((0.06, 0.03, 0.112))).length / 0.06) ** 2, 1))


def _head(fox: Model) -> None:
    def add(shape: Shape, where: Matrix, paint: Paint, finish: Finish = MATTE, joint: str = "head") -> None:
        fox.add(shape, where, paint, finish, joint)

    add(ball((0.225, 0.19, 0.195), 26), place((0, 1.04, 0)), FUR)
    add(ball((0.095, 0.066, 0.125), 16), place((0, 0.972, 0.15)), CREAM)
    add(ball((0.165, 0.08, 0.14), 18), place((0, 0.928, 0.042)), CREAM)
    add(ball((0.056, 0.045, 0.125), 16), place((0, 1.014, 0.15), pitch=10), FUR)
    add(ball((0.031, 0.022, 0.022)), place((0, 1.003, 0.272)), DARK * 0.5, GLOSS)
    for side, x in SIDES.items():
        mirror = place(scale=(x, 1, 1))
        add(ball((0.15, 0.092, 0.135), 20), mirror @ place((0.085, 0.958, 0.045), roll=10), _blush)
        for y, roll, length in ((0.985, -80, 0.15), (0.955, -108, 0.13)):
            add(spindle(0.048, length, 8), mirror @ place((0.15, y, 0.03), roll=roll, scale=(0.85, 1, 1.3)), CREAM)
        smile = [(0, 0.972, 0.2755), (0.012, 0.944, 0.268), (0.05, 0.948, 0.249), (0.068, 0.968, 0.236)]
        add(tube(bezier(smile, 7), [0.004] * 7 + [0.002], 5), mirror, DARK)

        ear, joint = mirror @ place((0.11, 1.11, -0.01), yaw=12, roll=-20), f"{side}_ear"
        outer = spindle(0.098, 0.32, 12).moved(place(scale=(1, 1, 0.5)))
        add(outer, ear, lambda p: FUR if p.y < 0.25 else DARK, MATTE, joint)
        add(spindle(0.06, 0.21), ear @ place((0, 0.04, 0.034), pitch=-2, scale=(1, 1, 0.38)), CREAM, MATTE, joint)
    for roll, length in ((18, 0.1), (-14, 0.12)):
        add(spindle(0.028, length, 8), place((0, 1.185, 0.05), pitch=25, roll=roll), FUR)


def _dress(fox: Model) -> None:
    _head(fox)
    fox.add(hoop(0.1, 0.046, 16, 8), place((0, 0.835, 0.005), pitch=8), MUSTARD, MATTE, "chest")
    for x, roll, length in ((0.075, 8, 0.19), (0.1, 26, 0.13)):
        end = place((x, 0.82, 0.125), 25, -13, roll) @ place((0, -length / 2, 0))
        fox.add(box((0.062, length, 0.028), 0.012), end, MUSTARD * (0.8 + length), MATTE, "scarf")

    radii = [0.035 + 0.095 * sin(pi * along**1.25) ** 1.1 for along in steps(0, 0.97, 15)] + [0]
    tip, aim = TAIL[12], (TAIL[13] - TAIL[11]).normalized()
    tail = chain("tail_1", "tail_2", "tail_3", blend=0.12)
    fox.add(tube(TAIL, radii, 12), place(), lambda p: CREAM if (p - tip).dot(aim) > -0.02 else FUR, MATTE, tail)


def build() -> bpy.types.Object:
    brow = ball((0.03, 0.012, 0.01), 8)
    return figure.build("fox", Looks(FUR, TEAL, DARK * 2, brow, CREAM, lips=(0, 0.925, 0.24)), _dress)
