"""The village round the courtyard, and the trees of the country that it stands in."""

from math import atan2, cos, degrees, sin, tau
from pathlib import Path
from random import choice, random, seed, uniform

import buildings
import fields
import land
import props
from land import CENTRE, TOWN, height
from mathutils import Matrix, Vector
from model import MATTE, Model
from palette import BLOSSOM, DARK, LEAF, MUSTARD, OCHRE, PINE, PLASTER, ROSE, STONE, TILE
from shapes import box, clump, lathe, panel, place, steps


def _on_the_ground(angle: float, radius: float) -> Vector:
    site = CENTRE + Vector((cos(angle), 0, sin(angle))) * radius
    return Vector((site.x, height(site.x, site.z), site.z))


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
    for radius, count in ((19, 15), (27, 19), (36, 21), (46, 24)):
        for index in range(count):
            angle = tau * (index + uniform(-0.15, 0.15)) / count + radius
            site = _on_the_ground(angle, radius + uniform(-1.5, 1.5))
            sunward = site.x < 2 and site.z > -8
            if sunward and radius < 40:
                continue
            facing = degrees(atan2(site.x - CENTRE.x, site.z - CENTRE.z)) + uniform(-12, 12)
            _cottage(model, place(site, facing), 1 if sunward else choice((1, 2, 2)), uniform(4.4, 6.4))
            sites.append(site)
    belfry = Vector((9, -0.3, -14))
    _cottage(model, place(belfry, 10), 5, 3.2)
    return [*sites, belfry]


def _wall(model: Model) -> None:
    corners = [_on_the_ground(angle, TOWN) for angle in steps(0, tau, 30)]
    for index, (start, end) in enumerate(zip(corners, corners[1:], strict=False)):
        run = end - start
        middle = place(start.lerp(end, 0.5), degrees(atan2(-run.z, run.x)))
        model.add(box((run.length + 0.4, 7, 1.2), 0.15), middle, buildings.varied(PLASTER * 0.85))
        if index % 3 == 0:
            model.add(lathe([(2.5, -4), (2.1, 6), (2.5, 6.3), (2.5, 7.4)], 10), place(start), PLASTER)
            model.add(lathe([(2.5, 7.4), (3, 7.4), (0, 11)], 10, crisp=True), place(start), TILE)


def _tree(model: Model, site: Vector, detail: int) -> None:
    if random() < 0.35:
        props.cypress(model, place(site - Vector((0, 0.3, 0))), uniform(5, 9), 5)
        return
    size, colour = uniform(1.8, 3.2), choice((PINE * 1.4, LEAF * 0.8, LEAF, LEAF, MUSTARD * 0.6, BLOSSOM * 0.8))
    crown = clump((size, size * 0.85, size), random(), detail)
    model.add(crown, place(site + Vector((0, size * 0.55, 0))), colour)


def _gardens(model: Model, houses: list[Vector]) -> None:
    for _ in range(220):
        site = _on_the_ground(uniform(0, tau), uniform(18, TOWN - 4))
        shades_the_court = site.length < 45 and site.x < -2 and site.z > -3
        if not shades_the_court and all((site - house).length > 4.5 for house in houses):
            _tree(model, site, 2)


def _hedgerows(model: Model, patchwork: fields.Patchwork) -> None:
    for _ in range(9000):
        site = _on_the_ground(uniform(0, tau), uniform(TOWN + 8, 380))
        if site.y > land.RIVER_LEVEL + 1 and patchwork.on_a_hedge(site.x, site.z):
            _tree(model, site, 1)


def build(scratch: Path) -> None:
    seed(3)
    patchwork = fields.patchwork(scratch)
    land.build(patchwork.finish, fields.METRES)
    village, country = Model("village"), Model("country")
    _gardens(village, _village(village))
    _wall(village)
    _hedgerows(country, patchwork)
    village.to_object()
    country.to_object()
