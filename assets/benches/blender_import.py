"""Prints the seconds that Blender takes to import a model, and saves it as FBX and OBJ if asked.

Usage: python blender_import.py MODEL [--convert]
"""

import sys
import time
from pathlib import Path

import bpy


def main(path: Path, convert: bool) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    importers = {".glb": bpy.ops.import_scene.gltf, ".fbx": bpy.ops.import_scene.fbx, ".obj": bpy.ops.wm.obj_import}
    start = time.process_time()
    importers[path.suffix](filepath=str(path))
    print("seconds", time.process_time() - start)
    if convert:
        bpy.ops.export_scene.fbx(filepath=str(path.with_suffix(".fbx")))
        bpy.ops.wm.obj_export(filepath=str(path.with_suffix(".obj")))


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--convert" in sys.argv)
