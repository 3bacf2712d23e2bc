"""The village round the courtyard, and the fields and hills that it stands among, out to 2 km."""

from math import atan2, cos, degrees, hypot, sin, tau
from random import choice, random, seed, uniform

import buildings
import props
from mathutils import Matrix, Vector, noise
from model import MATTE, Model
from palette import BLOSSOM, DARK, LEAF, MUSTARD, OCHRE, PINE, PLASTER, ROSE, STONE
from shapes import box, clump, panel, place, sheet, steps

CENTRE = Vector((1.5, 0, -1.5))
FLAT = 17
"""The radius of the hilltop."""


def _ramp(value: float, start: float, end: float) -> float:
    share = min(max((value - start) / (end - start), 0), 1)
    return share * share * (3 - 2 * share)


def height(x: float, z: float) -> float:
    away, at = hypot(x - CENTRE.x, z - CENTRE.z), Vector((x, 0, z))
    rolling = 9 * _ramp(away, 30, 160) * noise.noise(at / 90)
    ranges = 150 * _ramp(away, 350, 1700) * (0.55 + noise.fractal(at / 520, 1, 2, 4) * 0.7)
    return -0.3 - 24 * _ramp(away, FLAT, 130) + rolling + ranges


def _crop(point: Vector) -> Vector:
    """A patchwork of fields, which gives way to woods on the hills."""
    flat = Vector((point.x, 0, point.z))
    field = noise.cell(noise.voronoi(flat / 34)[1][0] * 9)
    crop = (LEAF * 0.8).lerp(OCHRE * 0.75 if field > 0 else PINE, abs(field))
    return LEAF.lerp(crop, _ramp(flat.length, 18, 40)).lerp(PINE, _ramp(flat.length, 250, 600))


def _cottage(model: Model, where: Matrix, storeys: int, width: float) -> None:
    tall, depth = 0.6 + 2.3 * storeys, min(width, uniform(3.6, 4.6))
    buildings.house(
        model, where @ place((0, -3, depth / 2)), (width, tall + 3, depth), choice((PLASTER, OCHRE, ROSE)), 9
    )
    buildings.roof(model, where @ place((0, tall, 0)), width + 0.7, depth + 0.7)
    model.add(box((0.5, 1.2, 0.5)), where @ place((width / 5, tall + 0.9, 0.5)), STONE)
    for yaw, length, out in ((0, width, depth), (90, depth, width), (180, width, depth), (270, depth, width)):
        for storey in range(storeys):
            for x in steps(-length / 2, length / 2, round(length / 1.6))[1:-1]:
                pane = where @ place(yaw=yaw) @ place((x, 1.1 + 2.3 * storey, out / 2 + 0.03))
                model.add(panel(0.6, 0.9, 9), pane, DARK, buildings.LIT_WINDOW if random() < 0.55 else MATTE)


def _village(model: Model) -> list[Vector]:
    """Rings of cottages down the hill, lower in the south-west so that the sun reaches the courtyard."""
    sites = []
    for radius, count in ((19, 15), (27, 19), (36, 21), (47, 14)):
        for index in range(count):
            angle = tau * (index + uniform(-0.15, 0.15)) / count + radius
            site = CENTRE + Vector((cos(angle), 0, sin(angle))) * (radius + uniform(-1.5, 1.5))
            sunward = site.x < 2 and site.z > -8
            if sunward and radius < 40:
                continue
            site.y = height(site.x, site.z)
            facing = degrees(atan2(site.x - CENTRE.x, site.z - CENTRE.z)) + uniform(-12, 12)
            _cottage(model, place(site, facing), 1 if sunward else choice((1, 2, 2)), uniform(4.4, 6.4))
            sites.append(site)
    belfry = Vector((9, -0.3, -14))
    _cottage(model, place(belfry, 10), 5, 3.2)
    return [*sites, belfry]


def _trees(model: Model, houses: list[Vector]) -> None:
    for _ in range(520):
        angle, radius = uniform(0, tau), 18 + 230 * random() ** 1.8
        site = CENTRE + Vector((cos(angle), 0, sin(angle))) * radius
        site.y = height(site.x, site.z) - 0.3
        shades_the_court = radius < 45 and site.x < -2 and site.z > -3
        in_a_copse = radius < 60 or noise.noise(site / 45) > 0
        if shades_the_court or not in_a_copse or any((site - house).length < 4.5 for house in houses):
            continue
        if random() < 0.4:
            props.cypress(model, place(site), uniform(4, 7.5), 5)
        else:
            size, colour = uniform(1.6, 2.8), choice((PINE, LEAF * 0.7, LEAF * 0.7, MUSTARD * 0.5, BLOSSOM * 0.8))
            model.add(clump((size, size * 0.85, size), random()), place(site + Vector((0, size * 0.7, 0))), colour)


def build() -> None:
    seed(3)
    land, around = Model("land"), steps(0, -tau, 144)[:-1]
    radii = [2000 * 0.935**ring for ring in range(72)] + [0]
    rings = [[(CENTRE.x + r * cos(a), CENTRE.z + r * sin(a)) for a in around] for r in radii]
    land.add(sheet([[Vector((x, height(x, z), z)) for x, z in ring] for ring in rings], closed=True), place(), _crop)
    land.to_object()
    village = Model("village")
    _trees(village, _village(village))
    village.to_object()
