"""Writes the flipbook, the wipe's mask, the HDRI and the colour table in docs/gallery/art, with numpy and Pillow."""

from itertools import product
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Field: TypeAlias = NDArray[np.float64]
ART = Path(__file__).parents[2] / "docs/gallery/art"


def ramp(low: float, high: float, value: Field) -> Field:
    share = np.clip((value - low) / (high - low), 0, 1)
    return share * share * (3 - 2 * share)


def clouds(height: int, width: int, grain: float, seed: int) -> Field:
    """Noise that tiles, with a deviation of 1 and no features wider than about `grain` of a side."""
    rows, columns = np.meshgrid(np.fft.fftfreq(height) * height, np.fft.fftfreq(width) * width, indexing="ij")
    spectrum = np.fft.fft2(np.random.default_rng(seed).normal(size=(height, width)))
    noise = np.fft.ifft2(spectrum / (1 + (rows**2 + columns**2) * grain**2) ** 1.3).real
    return np.asarray((noise - noise.mean()) / noise.std())


def flame(frame: int, frames: int, side: int) -> Field:
    """Its noise climbs one whole tile in a loop."""
    up, across = np.meshgrid(np.linspace(1, 0, side), np.linspace(-1, 1, side), indexing="ij")
    sway, tongues = (np.roll(clouds(side, side, grain, 5), -frame * side // frames, 0) for grain in (0.5, 0.2))
    body = 1 - np.hypot((across + 0.2 * up * sway) / (0.8 - 0.5 * up), (up - 0.2) / np.where(up < 0.2, 0.19, 0.75))
    heat = (body + 0.3 * up * tongues) * ramp(1, 0.8, up) * ramp(1, 0.8, abs(across))
    return np.dstack(
        [
            0.85 + 0.15 * ramp(0, 0.3, heat),
            0.25 + 0.7 * ramp(0, 0.8, heat),
            0.7 * ramp(0.45, 1, heat),
            ramp(0, 0.25, heat),
        ]
    )


def ink(height: int, width: int) -> Field:
    down, across = np.meshgrid(np.linspace(-0.56, 0.56, height), np.linspace(-1, 1, width), indexing="ij")
    order = np.hypot(across - 0.45, down) + 0.11 * clouds(height, width, 0.2, 2)
    return np.asarray((order - order.min()) / np.ptp(order))


def teal_and_orange(size: int) -> str:
    rows = ['TITLE "Teal and orange"', f"LUT_3D_SIZE {size}"]
    for blue, green, red in product(np.linspace(0, 1, size), repeat=3):
        color = np.array([red, green, blue])
        light = color @ [0.25, 0.65, 0.1]
        warmth = np.tanh(4 * (red - blue) + 5 * (light - 0.62))
        color += np.sin(np.pi * light) ** 0.5 * (warmth * np.array([0.13, 0, -0.1]) + [-0.04, 0.01, 0])
        color += 0.45 * (ramp(0, 1, color) - color)
        rows.append(" ".join(f"{channel:.3f}" for channel in np.clip(color, 0, 1)))
    return "\n".join(rows) + "\n"


def light_stage(height: int) -> bytes:
    """A dark stage with a white, an amber and a blue panel, as a Radiance file with no compression."""
    up, around = np.meshgrid(np.linspace(90, -90, height), np.linspace(0, 360, 2 * height), indexing="ij")
    light = (0.25 + np.exp(-((up / 22) ** 2)))[..., None] * np.array([0.05, 0.06, 0.11])
    for centre, size, color in (
        ((300, 38), (24, 16), (14, 13, 12)),
        ((165, 15), (7, 30), (16, 6, 1.2)),
        ((20, 15), (7, 30), (1.5, 6, 18)),
    ):
        outside = np.maximum(abs(around - centre[0]) - size[0], abs(up - centre[1]) - size[1])
        light += ramp(0, 3, -outside)[..., None] * np.array(color)
    exponent = np.frexp(light.max(axis=2))[1][..., None]
    pixels = np.dstack([light * 256 / 2.0**exponent, exponent + 128]).astype(np.uint8)
    return f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {2 * height}\n".encode() + bytes(pixels.tobytes())


def save(name: str, picture: Field) -> None:
    Image.fromarray((np.clip(picture, 0, 1) * 255).round().astype(np.uint8)).save(ART / name, optimize=True)


if __name__ == "__main__":
    save(
        "fire.png",
        np.vstack([np.hstack([flame(4 * row + column, 16, 128) for column in range(4)]) for row in range(4)]),
    )
    save("ink.png", ink(270, 480))
    (ART / "teal-and-orange.cube").write_text(teal_and_orange(9))
    (ART / "stage.hdr").write_bytes(light_stage(96))
