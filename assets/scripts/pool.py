"""A long pool on the gate's axis, with lilies and floating lanterns. The cutscene adds the water."""

from random import seed, uniform

import buildings
import props
from mathutils import Matrix
from model import GLOSS, Model
from palette import BLOSSOM, CREAM, DARK, LEAF, MUSTARD, TEAL, WOOD
from shapes import ball, box, lathe, panel, place

WIDTH, LENGTH, MIDDLE = 3.0, 4.8, 5.0
LEVEL = 0.14


def _lily(model: Model, where: Matrix, flowering: bool) -> None:
    model.add(lathe([(0.15, 0), (0.155, 0.012), (0.13, 0.008), (0, 0.008)], 14), where, buildings.varied(LEAF * 0.7))
    for index in range(11 if flowering else 0):
        outer = index < 7
        petal = place((0.02, 0.015, 0), yaw=index * (360 / 7 if outer else 90), pitch=58 if outer else 24)
        model.add(ball((0.022, 0.05, 0.01), 6), where @ petal @ place((0, 0.045, 0)), BLOSSOM if outer else CREAM)
    if flowering:
        model.add(ball(0.018, 6), where @ place((0.02, 0.04, 0)), MUSTARD)


def _floating_lantern(model: Model, where: Matrix) -> None:
    model.add(box((0.17, 0.03, 0.17), 0.006), where @ place((0, 0.01, 0)), WOOD)
    model.add(box((0.12, 0.14, 0.12), 0.008), where @ place((0, 0.095, 0)), DARK, props.LAMPLIGHT)
    for corner in range(4):
        model.add(box((0.014, 0.17, 0.014)), where @ place(yaw=90 * corner) @ place((0.062, 0.1, 0.062)), WOOD)


def build() -> None:
    seed(2)
    model, centre = Model("pool"), place((0, 0, MIDDLE))
    model.add(panel(WIDTH, LENGTH, 9), centre @ place((0, 0.02, LENGTH / 2), pitch=-90), TEAL * 0.12, GLOSS)
    for yaw, length, out in ((0, WIDTH + 0.56, LENGTH), (90, LENGTH, WIDTH)):
        for side in (0, 180):
            buildings.course(
                model, centre @ place(yaw=yaw + side) @ place((0, 0.08, out / 2 + 0.13)), length, 0.22, 0.28
            )
    for index, (x, z) in enumerate(
        ((-1.1, 3.2), (-0.8, 3.0), (-1.2, 3.6), (1.1, 4.6), (1.2, 5.0), (0.85, 4.9), (-1.1, 6.2))
    ):
        _lily(model, place((x, LEVEL, z), uniform(0, 360), scale=uniform(0.8, 1.2)), index % 3 == 0)
    for x, z in ((0.95, 3.3), (-0.85, 4.7), (0.7, 6.3)):
        _floating_lantern(model, place((x, LEVEL, z), uniform(0, 90)))
    model.to_object()
