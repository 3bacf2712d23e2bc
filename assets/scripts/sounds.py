"""Footsteps, wind, and the sounds of the gate and the flame."""

from pathlib import Path

import numpy as np
from music import BEAT
from synth import RATE, add, hiss, pitch, seconds, struck, write


def steps(path: Path) -> None:
    """Fourteen steps on stone at Walk's pace, coming closer."""
    random, mix, time = np.random.default_rng(5), np.zeros((round(6.2 * RATE), 2)), seconds(0.25)
    for step in range(14):
        scuff = np.convolve(random.standard_normal(len(time)), np.hanning(24) / 12, "same") * np.exp(-time / 0.02)
        knock = struck(random.uniform(150, 185), [(1, 0.6, 0.02), (2.7, 0.3, 0.012)], 0.25)
        add(mix, step * BEAT, (scuff + knock) * (0.3 + 0.05 * step), 0.1 * (-1) ** step)
    write(path, mix, peak=0.25, echo=0.25)


def chime(path: Path) -> None:
    mix = np.zeros((3 * RATE, 2))
    for index, note in enumerate((86, 90, 93, 98)):
        bell = struck(pitch(note), [(1, 1, 0.7), (2.76, 0.25, 0.25), (5.4, 0.08, 0.1)])
        add(mix, index * 0.07, bell, 0.2 * index - 0.2)
    write(path, mix, peak=0.35, echo=0.7)


def wind(path: Path) -> None:
    """A gust that rises through the clouds and dies away below them."""
    mix, time = np.zeros((9 * RATE, 2)), seconds(9)
    for seed, (hertz, crest, pan) in enumerate(((220, 3.0, -0.6), (330, 3.6, 0.6), (750, 2.6, 0.3), (900, 4.0, -0.3))):
        add(mix, 0, hiss(9, hertz, 0.7, seed) * np.exp(-(((time - crest) / 2) ** 2)) * 200 / hertz, pan)
    write(path, mix, peak=0.3, echo=0.2)


def portal(path: Path) -> None:
    """A rush of air, under a spray of small bells."""
    random, mix, time = np.random.default_rng(9), np.zeros((3 * RATE, 2)), seconds(3)
    for seed, hertz in enumerate((160, 420, 1100, 2600)):
        rush = hiss(3, hertz, 0.6, seed) * np.exp(-(((time - 0.5 - 0.13 * seed) / 0.3) ** 2)) * 0.25 * 0.7**seed
        add(mix, 0, rush, 0.4 * (-1) ** seed)
    for index in range(16):
        bell = struck(pitch(int(random.choice((94, 98, 100, 101, 105)))), [(1, 0.14, 0.25)], 1)
        add(mix, 0.5 + 0.08 * index, bell, random.uniform(-0.7, 0.7))
    write(path, mix, peak=0.35, echo=0.7)
