"""Tones and noise as samples, mixed and then encoded by the ffmpeg program."""

import subprocess
from pathlib import Path

import numpy as np

RATE = 48_000


def seconds(length: float) -> np.ndarray:
    return np.arange(round(length * RATE)) / RATE


def pitch(note: int) -> float:
    """Of a MIDI note number."""
    return 440 * 2 ** ((note - 69) / 12)


def struck(hertz: float, partials: list[tuple[float, float, float]], length: float = 3) -> np.ndarray:
    """Each partial is a frequency ratio, a level and a decay time."""
    time = seconds(length)
    tones = [
        level * np.sin(2 * np.pi * hertz * ratio * time) * np.exp(-time / decay) for ratio, level, decay in partials
    ]
    return np.sum(tones, axis=0) * (1 - np.exp(-time / 0.002)) * (1 - time / length)


def swell(note: int, length: float) -> np.ndarray:
    time = seconds(length)
    voices = [np.sin(2 * np.pi * pitch(note) * ratio * time) / ratio**2 for ratio in (0.998, 1.002, 2, 3.001)]
    return np.sum(voices, axis=0) * np.sin(np.pi * time / length) ** 1.5


def hiss(length: float, hertz: float, octaves: float, seed: int) -> np.ndarray:
    """Noise in a band of about that many octaves around `hertz`, at a level of 1."""
    white = np.random.default_rng(seed).standard_normal(round(length * RATE))
    away = np.log2(np.maximum(np.fft.rfftfreq(len(white), 1 / RATE), 1) / hertz)
    band = np.fft.irfft(np.fft.rfft(white) * np.exp(-((away / octaves) ** 2)), len(white))
    return band / band.std()


def add(mix: np.ndarray, at: float, sound: np.ndarray, pan: float = 0) -> None:
    room = mix[round(at * RATE) :][: len(sound)]
    room += sound[: len(room), None] * np.sqrt([(1 - pan) / 2, (1 + pan) / 2])


def write(path: Path, mix: np.ndarray, peak: float, echo: float) -> None:
    """Adds the courtyard's reverberation at the level `echo`, and brings the loudest sample to `peak`."""
    time = seconds(2)
    response = np.random.default_rng(3).standard_normal((len(time), 2)) * np.exp(-time / 0.35)[:, None]
    response *= echo / np.sqrt((response**2).sum(axis=0))
    response[0] = 1
    size = len(mix) + len(time)
    wet = np.fft.irfft(np.fft.rfft(mix, size, 0) * np.fft.rfft(response, size, 0), size, 0)[: len(mix)]
    wet *= peak / abs(wet).max() * np.minimum(np.arange(len(wet))[::-1] / (0.2 * RATE), 1)[:, None]
    source = f"-v error -y -f f32le -ar {RATE} -ac 2 -i -"
    encoder = "-c:a libvorbis -q:a 0 -ar 32000 -fflags +bitexact -flags +bitexact"
    command = ["ffmpeg", *source.split(), *encoder.split(), str(path)]
    subprocess.run(command, input=wet.astype("<f4").tobytes(), check=True)
