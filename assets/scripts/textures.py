"""What the tiling textures share."""

from pathlib import Path

import bpy
import numpy as np


def mottle(random: np.random.Generator, pixels: int, blotch: float) -> np.ndarray:
    """Tiling noise with blotches of about `blotch` pixels, and a standard deviation of 1."""
    frequency = np.fft.fftfreq(pixels)
    falloff = np.exp(-(frequency[:, None] ** 2 + frequency[None, :] ** 2) * blotch**2)
    values = np.fft.ifft2(np.fft.fft2(random.standard_normal((pixels, pixels))) * falloff).real
    return (values - values.mean()) / values.std()


def save(path: Path, rgb: np.ndarray) -> Path:
    image = bpy.data.images.new(path.stem, len(rgb), len(rgb))
    image.pixels.foreach_set(np.dstack([rgb.clip(0, 1), np.ones(rgb.shape[:2])]).astype(np.float32).ravel())
    image.file_format = "JPEG"
    image.save(filepath=str(path), quality=88)
    bpy.data.images.remove(image)
    return path
