"""Compares a grid of spheres under an HDRI with Cycles, and prices soft shadows and each kind of reflection.

    BACKLOT_SHARED=FOLDER python3 light.py BACKLOT [accuracy] [cost] [--pictures FOLDER]

`accuracy` needs Blender's `bpy` module.
"""

import argparse
import os
import resource
import subprocess
import tempfile
from pathlib import Path

DEMO = Path(__file__).resolve().parents[2] / "assets/demo"
HEADER = "format = 1\nfps = 24\nduration = 1\n"
ROWS = [((1.0, 0.77, 0.34), 1.0), ((0.9, 0.9, 0.9), 1.0), ((0.7, 0.1, 0.08), 0.0)]
ROUGHNESSES = [0.05, 0.2, 0.35, 0.5, 0.75, 1.0]
WIDTH, HEIGHT = 256, 128
# Of spheres whose centres are 1 m apart. The closer they are, the more of their light comes from each other.
RADII = [0.3, 0.42]

COURTYARD = f"""{HEADER}
sets.courtyard.model = "{DEMO}/courtyard.glb"
actors.fox = {{ model = "{DEMO}/fox.glb", clips = [{{ at = 0, clip = "Wave" }}] }}
sky.kind = "gradient"
[cameras.main]
position = [{{ at = 0, value = [-1, 1.3, 5], ease = "linear" }}, {{ at = 1, value = [0, 1.3, 5] }}]
aim = [0, 0.9, 0]
[lights.sun]
kind = "sun"
intensity = 3
position = [-7, 5, 5]
"""
EXTRAS = {
    "nothing": "",
    "a sun with an angle": "angle = 1",
    "a mirror": "[mirrors.it]\nposition = [1.5, 1, -1]\nrotation = [0, -25, 0]",
    "water": "[water.it]\nposition = [0, 0.1, 3]\nsize = [6, 5]",
    "a portal": "[portals.it]\nposition = [1.5, 1, -1]\npartner = 'far'\n[portals.far]\nposition = [0, 1, 9]\n"
    "rotation = [0, 180, 0]",
}


def trace_spheres(folder: Path, hdris: list[Path], radius: float) -> None:
    import bpy

    bpy.ops.wm.read_factory_settings(use_empty=True)
    for row, (color, metallic) in enumerate(ROWS):
        for column, roughness in enumerate(ROUGHNESSES):
            bpy.ops.mesh.primitive_uv_sphere_add(radius=radius, location=(column - 2.5, 0, 1 - row))
            bpy.ops.object.shade_smooth()
            material = bpy.data.materials.new("sphere")
            material.use_nodes = True
            inputs = material.node_tree.nodes["Principled BSDF"].inputs
            inputs["Base Color"].default_value = (*color, 1)
            inputs["Metallic"].default_value, inputs["Roughness"].default_value = metallic, roughness
            bpy.context.object.data.materials.append(material)
    bpy.ops.export_scene.gltf(filepath=str(folder / "spheres.glb"))

    scene = bpy.context.scene
    bpy.ops.object.camera_add(location=(0, -10, 0), rotation=(1.5707963, 0, 0))
    scene.camera, bpy.context.object.data.lens = bpy.context.object, 60
    scene.world = bpy.data.worlds.new("sky")
    scene.world.use_nodes = True
    tree = scene.world.node_tree
    panorama = tree.nodes.new("ShaderNodeTexEnvironment")
    tree.links.new(panorama.outputs["Color"], tree.nodes["Background"].inputs["Color"])
    scene.render.engine, scene.render.image_settings.file_format = "CYCLES", "OPEN_EXR"
    scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.sample_clamp_indirect = 64, False, 0
    for hdri in hdris:
        panorama.image = bpy.data.images.load(str(hdri))
        scene.render.filepath = str(folder / f"{hdri.stem}.cycles.exr")
        bpy.ops.render.render(write_still=True)


def render(backlot: str, folder: Path, source: str, output: str, flags: str) -> float:
    """Returns the seconds of processor time that it took."""
    (folder / "scene.cut.toml").write_text(source)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [backlot, "render", "scene.cut.toml", "-o", output, *flags.split()]
    subprocess.run(command, cwd=folder, check=True, stderr=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def accuracy(backlot: str, folder: Path) -> None:
    if "BACKLOT_SHARED" not in os.environ:
        print("light: accuracy is skipped, as BACKLOT_SHARED is not set")
        return
    for radius in RADII:
        (folder / str(radius)).mkdir(exist_ok=True)
        compare_spheres(backlot, folder / str(radius), radius)


def compare_spheres(backlot: str, folder: Path, radius: float) -> None:
    shared = Path(os.environ["BACKLOT_SHARED"]).resolve()
    hdris = sorted((shared / "corpus/hdri").glob("*.hdr"))
    if not (folder / "spheres.glb").exists():
        trace_spheres(folder, hdris, radius)
    for hdri in hdris:
        source = f"{HEADER}sets.grid.model = 'spheres.glb'\nsky = {{ kind = 'hdri', file = '{hdri}' }}\n"
        source += "cameras.main = { position = [0, 0, 10], focal_length = 60 }\n"
        for quality in ("preview", "final"):
            ours = f"{hdri.stem}.{quality}.exr"
            render(backlot, folder, source, ours, f"--at 0 --size {WIDTH}x{HEIGHT} --quality {quality}")
            compare = ["python3", str(shared / "tools/radiance_error"), ours, f"{hdri.stem}.cycles.exr"]
            error = subprocess.check_output(compare, cwd=folder, text=True).strip()
            print(f"radius {radius}, {hdri.name}, {quality}: {error}% from Cycles")


def cost(backlot: str, folder: Path) -> None:
    for name, extra in EXTRAS.items():
        # The first run fills the shader cache, and the second is what starting costs.
        runs = [f"--size 640x360 --range 0f..{frames}f" for frames in (1, 1, 13)]
        _, one, many = (render(backlot, folder, COURTYARD + extra, "%02d.exr", flags) for flags in runs)
        print(f"with {name}: {(many - one) / 12 * 1000:.0f} ms of processor time a frame")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backlot", type=os.path.abspath)
    parser.add_argument("parts", nargs="*", default=["accuracy", "cost"])
    parser.add_argument("--pictures", type=Path, help="keep the pictures here, and use Cycles' again if they are there")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.pictures or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        for part in arguments.parts:
            {"accuracy": accuracy, "cost": cost}[part](arguments.backlot, folder)


if __name__ == "__main__":
    main()
