"""Gathers painted shapes into one Blender mesh, bakes its shade and writes it as a GLB."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import cos, sin, sqrt
from pathlib import Path
from typing import TypeAlias

import bpy
from mathutils import Matrix, Vector
from mathutils.bvhtree import BVHTree
from shapes import Shape

Paint: TypeAlias = Vector | Callable[[Vector], Vector]
"""A colour, or a colour for each point of the shape before it is placed."""

Weights = Callable[[Vector], dict[str, float]]
"""The bones that carry a placed point."""


@dataclass(frozen=True)
class Finish:
    """A material. Its base colour comes from the vertices, times the texture if it has one."""

    name: str
    roughness: float = 0.9
    metallic: float = 0
    glow: tuple[float, float, float] | None = None
    unlit: bool = False
    texture: Path | None = None
    normal_map: Path | None = None


MATTE = Finish("matte")
GLOSS = Finish("gloss", roughness=0.22)
METAL = Finish("brass", roughness=0.38, metallic=1)
SHADE = Vector((0.30, 0.25, 0.30))
"""What a fully enclosed point's colour is multiplied by."""


@dataclass
class Model:
    name: str
    points: list[Vector] = field(default_factory=list)
    normals: list[Vector] = field(default_factory=list)
    colours: list[Vector] = field(default_factory=list)
    weights: list[dict[str, float]] = field(default_factory=list)
    faces: list[tuple[int, ...]] = field(default_factory=list)
    finishes: list[Finish] = field(default_factory=list)

    def add(
        self, shape: Shape, where: Matrix, paint: Paint, finish: Finish = MATTE, bones: str | Weights | None = None
    ) -> None:
        placed, first = shape.moved(where), len(self.points)
        self.points += placed.points
        turn = where.to_3x3().inverted().transposed()
        self.normals += [(turn @ normal).normalized() for normal in shape.normals()]
        self.colours += [paint(point) if callable(paint) else paint for point in shape.points]
        self.weights += [bones(point) if callable(bones) else {bones: 1} if bones else {} for point in placed.points]
        self.faces += [tuple(first + index for index in face) for face in placed.faces]
        self.finishes += [finish] * len(placed.faces)

    def bake_shade(self, reach: float, *neighbours: "Model", strength: float = 1, rays: int = 48) -> None:
        """Darkens each vertex by the share of its sky that is blocked within `reach` metres."""
        trees = [BVHTree.FromPolygons(model.points, model.faces) for model in (self, *neighbours)]
        spiral = [(sqrt((ray + 0.5) / rays), ray * 2.399963) for ray in range(rays)]
        directions = [Vector((r * cos(angle), r * sin(angle), sqrt(1 - r * r))) for r, angle in spiral]
        for index, (point, normal) in enumerate(zip(self.points, self.normals, strict=True)):
            turn, origin, blocked = normal.to_track_quat("Z", "Y"), point + normal * reach * 0.02, 0.0
            for direction in directions:
                blocked += max(_blockage(tree, origin, turn @ direction, reach) for tree in trees)
            self.colours[index] = self.colours[index].lerp(self.colours[index] * SHADE, strength * blocked / rays)

    def to_object(self, texture_size: float | None = None) -> bpy.types.Object:
        """With `texture_size`, the metres that a texture covers, it gets UVs as seen from above."""
        mesh = bpy.data.meshes.new(self.name)
        mesh.from_pydata(self.points, [], self.faces, shade_flat=False)
        finishes = list(dict.fromkeys(self.finishes))
        for finish in finishes:
            mesh.materials.append(bpy.data.materials.get(finish.name) or _material(finish))
        mesh.polygons.foreach_set("material_index", [finishes.index(finish) for finish in self.finishes])
        normals = mesh.attributes.new("custom_normal", "FLOAT_VECTOR", "POINT")
        normals.data.foreach_set("vector", [value for normal in self.normals for value in normal])
        colours = mesh.color_attributes.new("colour", "FLOAT_COLOR", "POINT")
        colours.data.foreach_set("color", [min(value, 1) for colour in self.colours for value in (*colour, 1)])
        mesh.color_attributes.active_color = colours
        if texture_size:
            corners = [self.points[loop.vertex_index] / texture_size for loop in mesh.loops]
            mesh.uv_layers.new().data.foreach_set("uv", [value for p in corners for value in (p.x, -p.z)])

        result = bpy.data.objects.new(self.name, mesh)
        bpy.context.scene.collection.objects.link(result)
        for index, weights in enumerate(self.weights):
            for bone, weight in weights.items():
                group = result.vertex_groups.get(bone) or result.vertex_groups.new(name=bone)
                group.add([index], weight, "REPLACE")
        return result


def _blockage(tree: BVHTree, origin: Vector, direction: Vector, reach: float) -> float:
    _, normal, _, distance = tree.ray_cast(origin, direction, reach)
    if normal is None:
        return 0
    # A ray that meets a face from behind began inside a solid. Full shade there would smear over what shows.
    return 0.35 if normal.dot(direction) > 0 else 1 - (distance / reach) ** 2


def _material(finish: Finish) -> bpy.types.Material:
    material = bpy.data.materials.new(finish.name)
    material.use_nodes = True
    material.use_backface_culling = True
    nodes, link = material.node_tree.nodes, material.node_tree.links.new
    surface = nodes["Principled BSDF"].inputs
    surface["Base Color"].default_value = (1, 1, 1, 1)
    surface["Roughness"].default_value = finish.roughness
    surface["Metallic"].default_value = finish.metallic
    if finish.glow:
        surface["Emission Color"].default_value = (*(value / max(finish.glow) for value in finish.glow), 1)
        surface["Emission Strength"].default_value = max(finish.glow)
    if finish.unlit:
        background = nodes.new("ShaderNodeBackground")
        background.inputs["Color"].default_value = (1, 1, 1, 1)
        link(background.outputs[0], nodes["Material Output"].inputs["Surface"])

    def image(path: Path, colour_space: str) -> bpy.types.NodeSocket:
        node = nodes.new("ShaderNodeTexImage")
        node.image = bpy.data.images.load(str(path))
        node.image.colorspace_settings.name = colour_space
        return node.outputs["Color"]

    if finish.texture:
        link(image(finish.texture, "sRGB"), surface["Base Color"])
    if finish.normal_map:
        normal_map = nodes.new("ShaderNodeNormalMap")
        link(image(finish.normal_map, "Non-Color"), normal_map.inputs["Color"])
        link(normal_map.outputs[0], surface["Normal"])
    return material


def write_glb(path: Path, build: Callable[[], object]) -> None:
    """Exports what `build` puts in an empty scene."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    build()
    bpy.ops.export_scene.gltf(
        filepath=str(path),
        export_yup=False,  # The scene is already in glTF's axes.
        export_vertex_color="ACTIVE",
        export_all_vertex_colors=False,
        export_force_sampling=False,
        export_copyright="Backlot contributors, MIT licence",
    )
