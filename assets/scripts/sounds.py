"""The music, footsteps and chime, synthesised and then encoded by the ffmpeg program."""

import subprocess
from pathlib import Path

import numpy as np
from clips import WALK_CYCLE

RATE = 48_000
BEAT = WALK_CYCLE / 2
"""One step, so that the fox walks in time."""


def _seconds(length: float) -> np.ndarray:
    return np.arange(round(length * RATE)) / RATE


def _hertz(note: int) -> float:
    """Of a MIDI note number."""
    return 440 * 2 ** ((note - 69) / 12)


def _struck(hertz: float, partials: list[tuple[float, float, float]], length: float = 3) -> np.ndarray:
    """Each partial is a frequency ratio, a level and a decay time."""
    time = _seconds(length)
    tones = [
        level * np.sin(2 * np.pi * hertz * ratio * time) * np.exp(-time / decay) for ratio, level, decay in partials
    ]
    return np.sum(tones, axis=0) * (1 - np.exp(-time / 0.002)) * (1 - time / length)


def _swell(note: int, length: float) -> np.ndarray:
    time = _seconds(length)
    voices = [np.sin(2 * np.pi * _hertz(note) * ratio * time) / ratio**2 for ratio in (0.998, 1.002, 2, 3.001)]
    return np.sum(voices, axis=0) * np.sin(np.pi * time / length) ** 1.5


def _add(mix: np.ndarray, at: float, sound: np.ndarray, pan: float = 0) -> None:
    room = mix[round(at * RATE) :][: len(sound)]
    room += sound[: len(room), None] * np.sqrt([(1 - pan) / 2, (1 + pan) / 2])


def _write(path: Path, mix: np.ndarray, peak: float, echo: float) -> None:
    """Adds the courtyard's reverberation at the level `echo`, and brings the loudest sample to `peak`."""
    time = _seconds(2)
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


def music(path: Path) -> None:
    """A music box over soft chords in D major, which come home on beat 18, as the lantern is lit."""
    mix = np.zeros((11 * RATE, 2))
    chords = {0: (50, 57, 66), 6: (47, 54, 62), 12: (43, 55, 59), 15: (45, 57, 61), 18: (50, 57, 64, 66)}
    for (start, notes), end in zip(chords.items(), [*list(chords)[1:], 25], strict=True):
        for note in notes:
            _add(mix, max(start - 1, 0) * BEAT, 0.09 * _swell(note, (end - start + 2.5) * BEAT))
        for beat in range(start, min(end, 22)):
            pluck = _struck(_hertz(notes[beat % 3] + 12), [(1, 0.2, 0.5), (2, 0.06, 0.2), (3, 0.02, 0.1)])
            _add(mix, beat * BEAT, pluck, -0.4)
    tune = {0: 78, 2: 81, 3: 83, 4.5: 81, 5: 78, 6: 74, 8: 76, 9: 78, 11: 74, 12: 71, 13: 74, 14: 79, 15: 78, 16.5: 76}
    for at, note in (tune | {18: 74, 21: 81, 22: 86}).items():
        _add(mix, at * BEAT, _struck(_hertz(note), [(1, 0.36, 0.8), (2, 0.05, 0.4), (5.4, 0.04, 0.05)]), 0.25)
    _write(path, mix, peak=0.5, echo=0.6)


def steps(path: Path) -> None:
    """Fourteen steps on stone at Walk's pace, coming closer."""
    random, mix, time = np.random.default_rng(5), np.zeros((round(6.2 * RATE), 2)), _seconds(0.25)
    for step in range(14):
        scuff = np.convolve(random.standard_normal(len(time)), np.hanning(24) / 12, "same") * np.exp(-time / 0.02)
        knock = _struck(random.uniform(150, 185), [(1, 0.6, 0.02), (2.7, 0.3, 0.012)], 0.25)
        _add(mix, step * BEAT, (scuff + knock) * (0.3 + 0.05 * step), 0.1 * (-1) ** step)
    _write(path, mix, peak=0.25, echo=0.25)


def chime(path: Path) -> None:
    mix = np.zeros((3 * RATE, 2))
    for index, note in enumerate((86, 90, 93, 98)):
        bell = _struck(_hertz(note), [(1, 1, 0.7), (2.76, 0.25, 0.25), (5.4, 0.08, 0.1)])
        _add(mix, index * 0.07, bell, 0.2 * index - 0.2)
    _write(path, mix, peak=0.35, echo=0.7)
