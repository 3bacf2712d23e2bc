"""A tiling texture of worn flagstones, with its normal map."""

from pathlib import Path

import numpy as np
from model import Finish
from textures import mottle, save

PIXELS = 512
METRES = 3.2
COURSES = 9


def flagstones(folder: Path) -> Finish:
    random = np.random.default_rng(7)

    def wear(metres: float) -> np.ndarray:
        return mottle(random, PIXELS, metres * PIXELS / METRES)

    y, x = np.mgrid[0:PIXELS, 0:PIXELS] * (METRES / PIXELS)
    x, y = x + 0.005 * wear(0.3), y + 0.005 * wear(0.3)
    tones = np.array([(0.72, 0.66, 0.60), (0.68, 0.64, 0.61), (0.75, 0.67, 0.58), (0.70, 0.61, 0.56)])
    colour, height = np.tile((0.50, 0.47, 0.40), (PIXELS, PIXELS, 1)), np.zeros((PIXELS, PIXELS))
    depth, corner, joint = METRES / COURSES, 0.06, 0.007
    for course in range(COURSES):
        widths = random.uniform(0.7, 1.4, random.integers(6, 8))
        widths *= METRES / widths.sum()
        for width, centre in zip(widths, widths.cumsum() - widths / 2 + random.uniform(0, METRES), strict=True):
            dx = (x - centre + METRES / 2) % METRES - METRES / 2
            dy = (y - course * depth + METRES / 2) % METRES - METRES / 2
            beyond = np.maximum([abs(dx) - width / 2 + corner, abs(dy) - depth / 2 + corner], 0)
            inside = corner - joint - np.hypot(*beyond)
            cover = (inside / 0.01).clip(0, 1)
            tone = tones[random.integers(len(tones))] * random.uniform(0.95, 1.05)
            colour += (tone - colour) * cover[..., None]
            tilt = dx * random.uniform(-0.02, 0.02) + dy * random.uniform(-0.02, 0.02)
            height += (0.008 + tilt) * (1 - (1 - (inside / 0.035).clip(0, 1)) ** 2)
    colour *= (1 + 0.018 * wear(0.25) + 0.01 * wear(0.04))[..., None]
    height += 0.0005 * wear(0.12)

    slopes = [(np.roll(height, 1, axis) - np.roll(height, -1, axis)) * PIXELS / METRES / 2 for axis in (1, 0)]
    normal = np.dstack([*slopes, np.ones_like(height)])
    normal /= np.linalg.norm(normal, axis=2, keepdims=True)
    return Finish(
        "flagstones",
        roughness=0.75,
        texture=save(folder / "flagstones.jpg", colour),
        normal_map=save(folder / "flagstones_normal.jpg", normal / 2 + 0.5),
    )
