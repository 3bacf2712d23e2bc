"""Path-traces the first frame of a still cutscene with Cycles, and prints the seconds that the render took.

    python3 path_trace.py SOURCE.cut.toml OUT.exr [--samples N] [--size WxH]

It needs the `bpy` package, and reads sets in glTF, the first camera, suns, points, spots and an even sky.
"""

import argparse
import math
import time
import tomllib
from pathlib import Path
from typing import Any

import bpy
from mathutils import Matrix, Vector


def z_up(point: list[float]) -> Vector:
    return Vector((point[0], -point[2], point[1]))


def add(data: Any, table: dict[str, Any]) -> Any:
    thing = bpy.data.objects.new(data.name, data)
    bpy.context.scene.collection.objects.link(thing)
    thing.location = z_up(table["position"])
    if "aim" in table:
        thing.rotation_euler = (z_up(table["aim"]) - thing.location).to_track_quat("-Z", "Y").to_euler()
    return thing


def add_set(folder: Path, table: dict[str, Any]) -> None:
    bpy.ops.import_scene.gltf(filepath=str(folder / table["model"]))
    place = Matrix.Translation(z_up(table.get("position", [0, 0, 0])))
    turn = Matrix.Rotation(math.radians(table.get("rotation", [0, 0, 0])[1]), 4, "Z")
    for root in (thing for thing in bpy.context.selected_objects if thing.parent is None):
        root.matrix_world = place @ turn @ Matrix.Scale(table.get("scale", 1), 4) @ root.matrix_world


def add_light(name: str, table: dict[str, Any]) -> None:
    light = bpy.data.lights.new(name, table["kind"].upper())
    light.color = table.get("color", [1, 1, 1])
    if table["kind"] == "sun":
        light.energy, light.angle = table["intensity"], 0
    else:
        light.energy, light.shadow_soft_size = table["intensity"] * 4 * math.pi, 0
    if table["kind"] == "spot":
        light.spot_size, light.spot_blend = 2 * math.radians(table["outer_angle"]), 0
    add(light, table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--samples", type=int, default=1024)
    parser.add_argument("--size", default="160x120")
    arguments = parser.parse_args()
    cutscene = tomllib.loads(arguments.source.read_text())

    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    for table in cutscene["sets"].values():
        add_set(arguments.source.resolve().parent, table)
    for name, table in cutscene.get("lights", {}).items():
        add_light(name, table)
    name, table = next(iter(cutscene["cameras"].items()))
    scene.camera = add(bpy.data.cameras.new(name), table)
    scene.camera.data.lens, scene.camera.data.sensor_fit = table.get("focal_length", 35), "HORIZONTAL"
    sky = cutscene.get("sky", {})
    scene.world = bpy.data.worlds.new("sky")
    scene.world.color = sky.get("color", [1, 1, 1]) if sky.get("kind") == "uniform" else [0, 0, 0]

    scene.render.engine = "CYCLES"
    cycles = scene.cycles
    cycles.samples, cycles.use_adaptive_sampling, cycles.use_denoising = arguments.samples, False, False
    cycles.max_bounces = cycles.diffuse_bounces = cycles.glossy_bounces = 24
    cycles.sample_clamp_indirect, cycles.pixel_filter_type = 0, "BOX"
    scene.render.resolution_x, scene.render.resolution_y = map(int, arguments.size.split("x"))
    scene.render.image_settings.file_format, scene.render.image_settings.color_mode = "OPEN_EXR", "RGB"
    scene.render.filepath = str(arguments.output.resolve())
    began, busy = time.perf_counter(), time.process_time()
    bpy.ops.render.render(write_still=True)
    print(f"seconds: {time.perf_counter() - began:.3f} {time.process_time() - busy:.3f}")


if __name__ == "__main__":
    main()
