"""A tiling patchwork of fields and hedges, as a texture and as the places where hedge trees can stand."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from model import Finish
from textures import mottle, save

PIXELS = 1024
METRES = 420.0
ACROSS = 10
"""Fields along a side."""
CROPS = ("#8fae58", "#a9bd62", "#6f9a55", "#e6c260", "#d9a94e", "#b9b95c", "#b59aa8", "#c59a68", "#7da557", "#ecd27c")
HEDGE = "#3f6343"


def _rgb(code: str) -> np.ndarray:
    return np.array(list(bytes.fromhex(code[1:]))) / 255


@dataclass(frozen=True)
class Patchwork:
    finish: Finish
    to_hedge: np.ndarray
    """Metres from each pixel to the nearest hedge."""

    def on_a_hedge(self, x: float, z: float) -> bool:
        return bool(self.to_hedge[int(-z / METRES % 1 * PIXELS) % PIXELS, int(x / METRES % 1 * PIXELS) % PIXELS] < 1)


def patchwork(folder: Path) -> Patchwork:
    random = np.random.default_rng(5)
    y, x = np.mgrid[0:PIXELS, 0:PIXELS] * (METRES / PIXELS)
    x, y = x + 1.5 * mottle(random, PIXELS, 160), y + 1.5 * mottle(random, PIXELS, 160)
    nearest, second = np.full((2, PIXELS, PIXELS), np.inf)
    colour = np.zeros((PIXELS, PIXELS, 3))
    for cell in np.ndindex(ACROSS, ACROSS):
        centre = (cell + random.uniform(-0.38, 0.38, 2)) * METRES / ACROSS
        dx, dy = (
            (along - middle + METRES / 2) % METRES - METRES / 2 for along, middle in zip((x, y), centre, strict=True)
        )
        away = np.hypot(dx, dy)
        own, heading = away < nearest, random.uniform(0, np.pi)
        rows = np.sin((dx[own] * np.cos(heading) + dy[own] * np.sin(heading)) * 2 * np.pi / 3.2)
        colour[own] = _rgb(random.choice(CROPS)) * (1 + random.choice((0, 0.05, 0.1)) * rows)[:, None]
        nearest, second = np.minimum(nearest, away), np.clip(away, nearest, second)
    to_hedge = (second - nearest) / 2
    cover = ((1.1 + 0.3 * mottle(random, PIXELS, 8) - to_hedge) / 0.5).clip(0, 1)
    colour += (_rgb(HEDGE) - colour) * cover[..., None]
    colour *= (1 + 0.025 * mottle(random, PIXELS, 50))[..., None]
    return Patchwork(Finish("fields", roughness=1, texture=save(folder / "fields.jpg", colour)), to_hedge)
