"""Rebuilds the models and sounds in assets/demo. Needs `pip install bpy==4.5.*` and the ffmpeg program."""

from pathlib import Path
from tempfile import TemporaryDirectory

import bpy  # noqa: F401  (Importing it makes bmesh and mathutils available.)
import courtyard
import fox
import fox_clips
import sounds
from model import write_glb

DEMO = Path(__file__).resolve().parent.parent / "demo"


def main() -> None:
    with TemporaryDirectory() as scratch:
        write_glb(DEMO / "courtyard.glb", lambda: courtyard.build(Path(scratch)))
    write_glb(DEMO / "flame.glb", courtyard.build_flame)
    write_glb(DEMO / "fox.glb", lambda: fox_clips.add_to(fox.build()))
    sounds.music(DEMO / "music.ogg")
    sounds.steps(DEMO / "steps.ogg")
    sounds.chime(DEMO / "chime.ogg")


if __name__ == "__main__":
    main()
