"""What the fox and the hare share: a skeleton of 24 joints, a coat, limbs, eyes and a face that talks."""

from collections.abc import Callable
from dataclasses import dataclass

import bpy
from mathutils import Matrix, Vector
from model import GLOSS, MATTE, METAL, Model, Weights
from palette import BLOSSOM, BRASS, CREAM, DARK, WHITE, WOOD
from shapes import Point, Shape, ball, bezier, box, hoop, lathe, place, steps, tube

SIDES = {"left": 1, "right": -1}
TAIL = bezier([(0, 0.5, -0.08), (0, 0.38, -0.36), (0, 0.52, -0.56), (0, 0.9, -0.52)], 16)


def _skeleton() -> dict[str, tuple[str | None, Vector]]:
    joints: dict[str, tuple[str | None, Point]] = {
        "hips": (None, (0, 0.48, 0)),
        "spine": ("hips", (0, 0.58, 0)),
        "chest": ("spine", (0, 0.7, 0)),
        "head": ("chest", (0, 0.88, 0)),
        "tail_1": ("hips", TAIL[1]),
        "tail_2": ("tail_1", TAIL[6]),
        "tail_3": ("tail_2", TAIL[11]),
        "scarf": ("chest", (0.07, 0.82, 0.12)),
    }
    for side, x in SIDES.items():
        joints |= {
            f"{side}_ear": ("head", (x * 0.125, 1.15, -0.01)),
            f"{side}_eye": ("head", (x * 0.093, 1.06, 0.168)),
            f"{side}_arm": ("chest", (x * 0.125, 0.775, 0)),
            f"{side}_forearm": (f"{side}_arm", (x * 0.215, 0.655, 0)),
            f"{side}_hand": (f"{side}_forearm", (x * 0.3, 0.54, 0)),
            f"{side}_thigh": ("hips", (x * 0.08, 0.46, 0)),
            f"{side}_shin": (f"{side}_thigh", (x * 0.08, 0.27, 0.025)),
            f"{side}_foot": (f"{side}_shin", (x * 0.08, 0.08, 0)),
        }
    return {name: (parent, Vector(at)) for name, (parent, at) in joints.items()}


SKELETON = _skeleton()
"""Each joint's parent and its place at rest, where all joints have the model's own axes."""


def rest(joint: str) -> Vector:
    return SKELETON[joint][1]


def chain(*joints: str, blend: float = 0.05) -> Weights:
    """Weights that pass from each joint to the next within `blend` metres of it."""

    def weights(point: Vector) -> dict[str, float]:
        result, remaining = {}, 1.0
        for joint, following in zip(joints, joints[1:], strict=False):
            past = (point - rest(following)).dot((rest(following) - rest(joint)).normalized())
            share = min(max(past / blend / 2 + 0.5, 0), 1)
            share *= share * (3 - 2 * share)
            result[joint], remaining = remaining * (1 - share), remaining * share
        return {joint: weight for joint, weight in (result | {joints[-1]: remaining}).items() if weight > 0}

    return weights


@dataclass(frozen=True)
class Looks:
    fur: Vector
    coat: Vector
    paws: Vector
    brow: Shape
    brow_colour: Vector
    lips: Point
    """Where the muzzle's underside meets its front."""


def spindle(width: float, length: float, sides: int = 12) -> Shape:
    """A leaf shape that rises from the origin to a soft point."""
    outline = [(0, 0), (0.7, 0.06), (1, 0.25), (0.94, 0.45), (0.72, 0.66), (0.42, 0.85), (0.17, 0.97), (0, 1)]
    return lathe([(radius * width, up * length) for radius, up in outline], sides)


def _coat(body: Model, cloth: Vector) -> None:
    torso, slim = chain("hips", "spine", "chest", blend=0.07), place(scale=(1, 1, 0.88))
    coat = [(0, 0.42), (0.185, 0.385), (0.2, 0.4), (0.185, 0.47), (0.163, 0.55), (0.158, 0.62), (0.15, 0.7)]
    body.add(lathe([*coat, (0.135, 0.77), (0.1, 0.82), (0.06, 0.87)], 20), slim, cloth, MATTE, torso)
    body.add(hoop(0.193, 0.015, 20, 5), slim @ place((0, 0.395, 0)), CREAM, MATTE, torso)
    belt = [(0.16, 0.525), (0.176, 0.53), (0.17, 0.575), (0.15, 0.58)]
    body.add(lathe(belt, 20, crisp=True), slim, WOOD * 0.7, MATTE, torso)
    body.add(box((0.06, 0.056, 0.02), 0.008), place((0, 0.553, 0.152)), BRASS, METAL, torso)
    for y, z in ((0.63, 0.138), (0.7, 0.131)):
        body.add(ball((0.016, 0.016, 0.009), 8), place((0, y, z)), BRASS, METAL, torso)


def _limbs(body: Model, side: str, looks: Looks) -> None:
    shoulder, wrist = rest(f"{side}_arm"), rest(f"{side}_hand")
    along = (wrist - shoulder).normalized()
    sleeve = [shoulder - along * 0.05, shoulder - along * 0.035, *(shoulder.lerp(wrist, t) for t in steps(0, 1, 6))]
    arm = chain(f"{side}_arm", f"{side}_forearm")
    body.add(tube(sleeve, [0, 0.036, *steps(0.052, 0.046, 6)], 10), place(), looks.coat, MATTE, arm)
    cuff = place(wrist) @ Vector((0, 1, 0)).rotation_difference(along).to_matrix().to_4x4()
    body.add(hoop(0.04, 0.017, 10, 5), cuff, CREAM, MATTE, f"{side}_forearm")
    body.add(ball((0.04, 0.06, 0.052), 10), cuff @ place((0, 0.045, 0)), looks.paws, MATTE, f"{side}_hand")
    thumb = cuff @ place((0, 0.04, 0.05), pitch=45)
    body.add(ball((0.019, 0.03, 0.019), 6), thumb, looks.paws, MATTE, f"{side}_hand")

    hip, knee, ankle = (rest(f"{side}_{joint}") for joint in ("thigh", "shin", "foot"))
    leg = [hip.lerp(knee, t) for t in steps(0, 0.75, 3)] + [knee.lerp(ankle, t) for t in steps(0, 0.75, 3)]
    body.add(tube(leg, steps(0.068, 0.038, 7), 10), place(), looks.fur, MATTE, chain(f"{side}_thigh", f"{side}_shin"))
    shaft = [(0.05, -0.04), (0.048, 0.02), (0.05, 0.07), (0.06, 0.075), (0.063, 0.115), (0.04, 0.12)]
    body.add(lathe(shaft, 14), place(ankle, pitch=7), WOOD * 0.8, MATTE, chain(f"{side}_shin", f"{side}_foot"))
    boot = ball((0.063, 0.066, 0.11), 14).bent(lambda p: Vector((p.x, max(p.y, -0.03), p.z)))
    body.add(boot, place((ankle.x, 0.042, 0.035)), WOOD * 0.8, MATTE, f"{side}_foot")
    sole = lathe([(0, 0), (0.96, 0), (1, 0.004), (1, 0.018), (0.9, 0.022)], 16, crisp=True)
    body.add(sole, place((ankle.x, 0, 0.035), scale=(0.064, 1, 0.11)), DARK, MATTE, f"{side}_foot")


def _eye(body: Model, side: str) -> None:
    x, joint = SIDES[side], f"{side}_eye"
    eye = place(scale=(x, 1, 1)) @ place(rest("left_eye"), yaw=22, pitch=-6)
    body.add(ball((0.031, 0.043, 0.018), 16), eye, DARK * 0.35, GLOSS, joint)
    body.add(ball((0.01, 0.011, 0.005), 8), eye @ place((-0.009 * x, 0.017, 0.0155)), WHITE, MATTE, joint)


def _face(looks: Looks, opened: float = 0, worry: float = 0) -> Model:
    """The parts that morph. Every expression has the same vertices."""
    face, (_, y, z) = Model("face"), looks.lips
    hinge = place((0, y + 0.004, z - 0.13))

    def jaw(share: float) -> Matrix:
        return hinge @ place(pitch=24 * opened * share)

    face.add(ball((0.058, 0.021, 0.075), 14), jaw(1) @ place((0, -0.006, 0.055)), CREAM, MATTE, "head")
    face.add(ball((0.03, 0.008, 0.04), 10), jaw(1) @ place((0, 0.011, 0.078)), BLOSSOM * 0.8, GLOSS, "head")
    throat = jaw(0.45) @ place((0, 0.006, 0.05), scale=(1, 0.3 + opened, 1))
    face.add(ball((0.052, 0.024, 0.066), 12), throat, DARK * Vector((1.6, 0.5, 0.6)), MATTE, "head")
    for x in SIDES.values():
        brow = place((0.092 - 0.006 * worry, 1.133 + 0.004 * (worry + opened), 0.148), 24, -28, -10 - 20 * worry)
        face.add(looks.brow, place(scale=(x, 1, 1)) @ brow, looks.brow_colour, MATTE, "head")
    return face


def _armature(name: str) -> bpy.types.Object:
    rig = bpy.data.objects.new(name, bpy.data.armatures.new(name))
    bpy.context.scene.collection.objects.link(rig)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for joint, (parent, at) in SKELETON.items():
        bone = rig.data.edit_bones.new(joint)
        bone.head, bone.tail = at, at + Vector((0, 0.05, 0))
        bone.parent = rig.data.edit_bones[parent] if parent else None
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig


def build(name: str, looks: Looks, dress: Callable[[Model], None]) -> bpy.types.Object:
    """Returns the armature. `dress` adds the head, the tail and whatever else is the figure's own."""
    body = Model("body")
    dress(body)
    _coat(body, looks.coat)
    for side in SIDES:
        _eye(body, side)
        _limbs(body, side, looks)
    body.bake_shade(0.1, strength=0.3)

    face = _face(looks).to_object()
    face.shape_key_add(name="rest")
    for morph, expression in (("open", _face(looks, opened=1)), ("worry", _face(looks, worry=1))):
        face.shape_key_add(name=morph).data.foreach_set("co", [value for p in expression.points for value in p])
    rig = _armature(name)
    for part in (body.to_object(), face):
        part.parent = rig
        part.modifiers.new("skin", "ARMATURE").object = rig
    return rig
