"""The set: a hilltop courtyard, built up on the north (-Z) and east (+X) and open to the low sun in the west."""

from math import sin
from pathlib import Path
from random import choice, seed

import buildings
import props
from mathutils import Vector
from model import Finish, Model
from palette import BLOSSOM, CREAM, FUR, MUSTARD, OCHRE, PINE, PLASTER, ROSE, STONE, TEAL, TILE, WHITE, WOOD
from paving import METRES, flagstones
from shapes import box, lathe, panel, place, steps

NORTH, EAST, SOUTH, WEST = -4.5, 6.0, 9.0, -7.0
LANTERN = (0.85, 0, 0.1)


def gatehouse(model: Model) -> None:
    front, (width, height, depth) = place((0, 0, NORTH)), (3.4, 5.0, 1.8)
    buildings.archway(model, front, (width, height, depth), 0.9, 1.6, PLASTER)
    for side in (-1, 1):
        wall = front @ place((side * width / 2, 0, -depth / 2), yaw=side * 90)
        model.add(panel(depth, height), wall, buildings.weathered(PLASTER))
        buildings.quoins(model, front @ place((side * width / 2, 0, 0), scale=(-side, 1, 1)), height)
        buildings.course(model, front @ place((side, 0.8, -0.08), roll=90), 1.6, 0.27, 0.3, 0.4)
        props.wall_lantern(model, front @ place((side * 1.33, 2.35, 0)))
    model.add(panel(width, height - 2.5, 9), front @ place((0, 2.5, -depth), yaw=180), PLASTER)
    buildings.course(model, front @ place((0, 3.2, 0)), width - 0.5, 0.14, 0.18)
    buildings.clock(model, front @ place((0, 4.05, 0.01)), CREAM)
    buildings.roof(model, front @ place((0, height, -depth / 2)), width + 0.8, depth + 0.8, (0, 270))


def garden_wall(model: Model) -> None:
    length, height = -1.7 - WEST, 1.9
    front = place((WEST + length / 2, 0, NORTH - 0.35))
    buildings.house(model, front, (length, height, 0.4), PLASTER, 0.45)
    buildings.roof(model, front @ place((0, height + 0.1, -0.2)), length + 0.3, 0.85, (0,))
    buildings.course(model, front @ place((0, 0.17, 0)), length, 0.36, 0.14)
    buildings.bare_stones(model, front @ place((-1.3, 1.1, 0)))
    for x, y, size in ((2.2, 2.1, 0.42), (1.7, 2.15, 0.34), (2.35, 1.6, 0.3), (2.0, 1.7, 0.24), (2.4, 1.2, 0.2)):
        props.bush(model, front @ place((x, y, 0.1)), size, flowers=BLOSSOM)
    props.bench(model, front @ place((1.3, 0, 0.45)))
    for x, z, tall in ((-2.8, -7.2, 5.8), (-4.1, -8.2, 4.6), (-6.2, -6.6, 5.0)):
        props.cypress(model, place((x, 0, z)), tall, 12)


def bakery(model: Model) -> None:
    width, height, depth = EAST - 1.7 + 1, 4.3, 4.0
    front = place((1.7 + width / 2, 0, NORTH - 0.4))
    buildings.house(model, front, (width, height, depth), ROSE)
    buildings.roof(model, front @ place((0.2, height, -depth / 2)), width + 0.4, depth + 0.8, (0,))
    model.add(box((0.55, 1.3, 0.55)), front @ place((0.6, height + 1.1, -1.4)), PLASTER)
    buildings.stone(model, front @ place((0.6, height + 1.8, -1.4)), (0.72, 0.14, 0.72))
    buildings.door(model, front @ place((-1.45, 0, 0)))
    buildings.window(model, front @ place((0.55, 0.95, 0)), lit=True)
    buildings.awning(model, front @ place((0.55, 2.55, 0)), 1.9, (TEAL, CREAM))
    for x, lit in ((-1.45, False), (0.55, True)):
        buildings.window(model, front @ place((x, 2.85, 0)), lit)
    for x in (-1.62, -1.28):
        props.bush(model, front @ place((x, 2.85, 0.2)), 0.2, flowers=BLOSSOM)
    props.crate(model, front @ place((0.15, 0, 0.6), yaw=8), FUR)
    props.crate(model, front @ place((0.95, 0, 0.55), yaw=-6), MUSTARD)


def arcade(model: Model) -> None:
    bays, bay, floor, height, depth = 4, 2.2, 2.75, 4.9, 4.0
    front = place((EAST, 0, NORTH - 0.4 + bays * bay / 2), yaw=-90)
    buildings.house(model, front @ place((0, floor, 0)), (bays * bay, height - floor, depth), OCHRE, 0.7)
    buildings.house(model, front @ place((0, 0, -0.95)), (bays * bay, floor, depth - 0.95), OCHRE * 0.8, 1.1)
    model.add(box((bays * bay + 0.1, 0.16, 1.5)), front @ place((0, floor, -0.66)), WOOD)
    buildings.roof(model, front @ place((0, height, -depth / 2)), bays * bay + 0.8, depth + 0.8, (0,))
    for index in range(bays):
        centre = front @ place(((index - (bays - 1) / 2) * bay, 0, 0))
        buildings.archway(model, centre, (bay, floor, 0.4), 0.85, 1.45, PLASTER)
        buildings.window(model, centre @ place((0, 3.35, 0)), lit=index in (1, 2))
        for y, tall in ((0.15, 0.3), (1.38, 0.14)):
            buildings.stone(model, centre @ place((bay / 2, y, -0.2)), (0.62, tall, 0.52))
        if index % 2:
            props.barrel(model, centre @ place((0.3, 0, -0.55)))
        else:
            props.pot(model, centre @ place((bay / 2, 0, 0.45)), choice((BLOSSOM, CREAM)))


def parapet(model: Model) -> None:
    for start, end, yaw in (((WEST, NORTH), (WEST, SOUTH), 90), ((WEST, SOUTH), (EAST + 4, SOUTH), 180)):
        a, b = Vector((start[0], 0, start[1])), Vector((end[0], 0, end[1]))
        front, length = place(a.lerp(b, 0.5), yaw), (b - a).length
        buildings.house(model, front @ place((0, -1, 0)), (length, 1.6, 0.35), PLASTER, 1.1)
        buildings.course(model, front @ place((0, 0.64, -0.17)), length, 0.12, 0.48, 4.4)
        for x in steps(-length / 2, length / 2, 3):
            buildings.stone(model, front @ place((x, 0.45, -0.17)), (0.56, 0.95, 0.56))


def dressing(model: Model) -> None:
    props.great_lantern(model, place(LANTERN, yaw=-35))
    props.fountain(model, place((3.3, 0, -1.2)))
    planter = place((-4.3, 0, -2.9))
    kerb = [(0.9, 0), (0.9, 0.23), (0.87, 0.26), (0.72, 0.26), (0.7, 0.23), (0.7, 0.1)]
    model.add(lathe(kerb, 16, crisp=True), planter, STONE)
    model.add(lathe([(0.85, 0.18), (0, 0.26)], 10), planter, PINE)
    props.tree(model, planter, BLOSSOM.lerp(CREAM, 0.2), CREAM)
    for x, z, scale, flowers in (
        (-1.5, -4.05, 1.1, BLOSSOM),
        (-2.0, -4.2, 0.75, CREAM),
        (1.5, -4.05, 1.1, BLOSSOM),
        (-6.3, -4.0, 1.3, None),
    ):
        props.pot(model, place((x, 0, z), scale=scale), flowers)
    props.festoon(model, (1.6, 3.3, NORTH), (EAST, 4.4, 1.7), 0.55, 9)
    props.festoon(model, (-1.6, 3.3, NORTH), (WEST, 2.9, -1.1), 0.45, 7)
    model.add(box((0.1, 2.2, 0.1)), place((WEST - 0.05, 1.95, -1.1)), WOOD)


def lane(model: Model) -> None:
    """What shows through the gate."""
    front = place((1.2, 0, -10.5), yaw=-12)
    buildings.house(model, front, (6.5, 3.4, 4), OCHRE, 1.1)
    buildings.roof(model, front @ place((0, 3.4, -2)), 7.2, 4.7)
    for x in (-1.4, 1.2):
        buildings.window(model, front @ place((x, 1.0, 0)), lit=True)
    props.bush(model, front @ place((-0.1, 0.35, 0.5)), 0.55)


def build(scratch: Path) -> None:
    seed(1)
    town = Model("town")
    for part in (gatehouse, garden_wall, bakery, arcade, parapet, dressing, lane):
        part(town)
    paving = Model("paving")
    floor = place(((WEST + EAST + 4) / 2, 0, SOUTH), pitch=-90)
    paving.add(panel(EAST + 4 - WEST, SOUTH + 12, 0.55), floor, WHITE, flagstones(scratch))
    town.bake_shade(1.1, paving, strength=0.7)
    paving.bake_shade(1.3, town, strength=0.7)
    town.to_object()
    paving.to_object(texture_size=METRES)


def build_flame() -> None:
    """Its origin is at the wick, so that a keyed scale makes it grow from there."""
    flame = Model("flame")
    profile = [(0, 0), (0.035, 0.012), (0.058, 0.045), (0.06, 0.08), (0.042, 0.13), (0.018, 0.18), (0, 0.225)]
    shape = lathe(profile, 12).bent(lambda p: p + Vector((0.012 * sin(p.y * 26), 0, 0)))
    flame.add(shape, place(), TILE * 0.1, Finish("flame", glow=(3.4, 2.1, 0.3)))
    flame.to_object()
