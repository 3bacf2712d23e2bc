"""Rebuilds the models and sounds in assets/demo, but for the voices. Needs bpy 4.5 and the ffmpeg program."""

from pathlib import Path
from tempfile import TemporaryDirectory

import bpy  # noqa: F401  (Importing it makes bmesh and mathutils available.)
import clips
import courtyard
import fox
import hare
import music
import pool
import sounds
import valley
from model import write_glb

DEMO = Path(__file__).resolve().parent.parent / "demo"


def main() -> None:
    with TemporaryDirectory() as scratch:
        write_glb(DEMO / "courtyard.glb", lambda: courtyard.build(Path(scratch)))
        write_glb(DEMO / "valley.glb", lambda: valley.build(Path(scratch)))
    write_glb(DEMO / "pool.glb", pool.build)
    write_glb(DEMO / "flame.glb", courtyard.build_flame)
    write_glb(DEMO / "fox.glb", lambda: clips.add_to(fox.build()))
    write_glb(DEMO / "hare.glb", lambda: clips.add_to(hare.build()))
    music.lesson(DEMO / "music.ogg")
    music.film(DEMO / "score.ogg")
    sounds.wind(DEMO / "wind.ogg")
    sounds.portal(DEMO / "portal.ogg")
    sounds.steps(DEMO / "steps.ogg")
    sounds.chime(DEMO / "chime.ogg")


if __name__ == "__main__":
    main()
