"""A music box over soft chords in D major. A beat is one step, so that the fox walks in time."""

from pathlib import Path

import numpy as np
from clips import WALK_CYCLE
from synth import RATE, add, pitch, struck, swell, write

BEAT = WALK_CYCLE / 2
Chord = tuple[int, ...]
HOME, MINOR, FOURTH, FIFTH = (50, 57, 64, 66), (47, 54, 62), (43, 55, 59), (45, 57, 61)
OPENING = {0: HOME, 6: MINOR, 12: FOURTH, 15: FIFTH}
TUNE = {0: 78, 2: 81, 3: 83, 4.5: 81, 5: 78, 6: 74, 8: 76, 9: 78, 11: 74, 12: 71, 13: 74, 14: 79, 15: 78, 16.5: 76}


def _chords(mix: np.ndarray, first: int, chords: dict[int, Chord], beats: int, pluck_every: int = 1) -> None:
    for (start, notes), end in zip(chords.items(), [*list(chords)[1:], beats], strict=True):
        for note in notes:
            add(mix, max(first + start - 1, 0) * BEAT, 0.09 * swell(note, (end - start + 2.5) * BEAT))
        for index, beat in enumerate(range(start, end, pluck_every)):
            pluck = struck(pitch(notes[index % 3] + 12), [(1, 0.2, 0.5), (2, 0.06, 0.2), (3, 0.02, 0.1)])
            add(mix, (first + beat) * BEAT, pluck, -0.4)


def _melody(mix: np.ndarray, first: int, notes: dict[float, int], level: float = 1) -> None:
    for at, note in notes.items():
        bell = struck(pitch(note), [(1, 0.36, 0.8), (2, 0.05, 0.4), (5.4, 0.04, 0.05)])
        add(mix, (first + at) * BEAT, level * bell, 0.25)


def lesson(path: Path) -> None:
    """Comes home on beat 18, as the lantern is lit."""
    mix = np.zeros((11 * RATE, 2))
    _chords(mix, 0, OPENING | {18: HOME}, 23)
    _melody(mix, 0, TUNE | {18: 74, 21: 81, 22: 86})
    write(path, mix, peak=0.5, echo=0.6)


def film(path: Path) -> None:
    """Thins out under the talk, leaves the key as the gate opens on beat 54, and comes home on 66 with the flame."""
    mix = np.zeros((42 * RATE, 2))
    _chords(mix, 0, {0: FOURTH, 6: FIFTH}, 12, pluck_every=3)
    _melody(mix, 0, {2: 86, 4: 90, 5: 88, 8: 85, 10: 81}, 0.6)
    _chords(mix, 12, OPENING, 18)
    _melody(mix, 12, TUNE)
    _chords(mix, 30, {0: MINOR, 6: FOURTH, 12: (40, 55, 59), 18: FIFTH}, 24, pluck_every=3)
    _chords(mix, 54, {0: (46, 53, 62, 64), 6: (48, 55, 64, 67)}, 12)
    rising = (70, 74, 77, 76, 74, 77, 82, 81, 77, 82, 86, 84, 72, 76, 79, 76, 79, 84, 79, 84, 88, 84, 88, 91)
    _melody(mix, 54, {index / 2: note for index, note in enumerate(rising)}, 0.45)
    _chords(mix, 66, {0: (*HOME, 38, 69)}, 6)
    _melody(mix, 66, {0: 90, 1: 86, 2: 81, 3: 86})
    _chords(mix, 72, {0: MINOR, 5: FOURTH}, 9, pluck_every=3)
    _chords(mix, 81, {0: HOME, 6: FOURTH, 9: FIFTH, 12: (*HOME, 38)}, 16)
    _melody(
        mix, 81, {0: 78, 2: 81, 3: 83, 4.5: 81, 5: 78, 6: 71, 7: 74, 8: 79, 9: 78, 10.5: 76, 12: 74, 14: 81, 15: 86}
    )
    write(path, mix, peak=0.5, echo=0.6)
