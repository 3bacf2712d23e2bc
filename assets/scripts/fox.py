"""The lamplighter: a fox 1.4 m tall in a coat and scarf, skinned to 24 joints."""

from math import pi, sin

import bpy
from mathutils import Matrix, Vector
from model import GLOSS, MATTE, METAL, Finish, Model, Paint, Weights
from palette import BLOSSOM, BRASS, CREAM, DARK, FUR, MUSTARD, TEAL, WHITE, WOOD
from shapes import Point, Shape, ball, bezier, box, hoop, lathe, place, steps, tube

SIDES = {"left": 1, "right": -1}
_TAIL = bezier([(0, 0.5, -0.08), (0, 0.38, -0.36), (0, 0.52, -0.56), (0, 0.9, -0.52)], 16)


def _skeleton() -> dict[str, tuple[str | None, Vector]]:
    joints: dict[str, tuple[str | None, Point]] = {
        "hips": (None, (0, 0.48, 0)),
        "spine": ("hips", (0, 0.58, 0)),
        "chest": ("spine", (0, 0.7, 0)),
        "head": ("chest", (0, 0.88, 0)),
        "tail_1": ("hips", _TAIL[1]),
        "tail_2": ("tail_1", _TAIL[6]),
        "tail_3": ("tail_2", _TAIL[11]),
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


def _spindle(width: float, length: float, sides: int = 12) -> Shape:
    """A leaf shape that rises from the origin to a soft point."""
    outline = [(0, 0), (0.7, 0.06), (1, 0.25), (0.94, 0.45), (0.72, 0.66), (0.42, 0.85), (0.17, 0.97), (0, 1)]
    return lathe([(radius * width, up * length) for radius, up in outline], sides)


def _blush(point: Vector) -> Vector:
    return BLOSSOM.lerp(CREAM, min(0.3 + ((point - Vector((0.06, 0.03, 0.112))).length / 0.06) ** 2, 1))


def _head(fox: Model) -> None:
    def add(shape: Shape, where: Matrix, paint: Paint, finish: Finish = MATTE, joint: str = "head") -> None:
        fox.add(shape, where, paint, finish, joint)

    add(ball((0.225, 0.19, 0.195), 26), place((0, 1.04, 0)), FUR)
    add(ball((0.095, 0.066, 0.125), 16), place((0, 0.972, 0.15)), CREAM)
    add(ball((0.165, 0.08, 0.14), 18), place((0, 0.928, 0.042)), CREAM)
    add(ball((0.056, 0.045, 0.125), 16), place((0, 1.014, 0.15), pitch=10), FUR)
    add(ball((0.031, 0.022, 0.022)), place((0, 1.003, 0.272)), DARK * 0.5, GLOSS)
    for side, x in SIDES.items():
        mirror = place(scale=(x, 1, 1))
        add(ball((0.15, 0.092, 0.135), 20), mirror @ place((0.085, 0.958, 0.045), roll=10), _blush)
        for y, roll, length in ((0.985, -80, 0.15), (0.955, -108, 0.13)):
            add(_spindle(0.048, length, 8), mirror @ place((0.15, y, 0.03), roll=roll, scale=(0.85, 1, 1.3)), CREAM)
        smile = [(0, 0.972, 0.2755), (0.012, 0.944, 0.268), (0.05, 0.948, 0.249), (0.068, 0.968, 0.236)]
        add(tube(bezier(smile, 7), [0.004] * 7 + [0.002], 5), mirror, DARK)

        eye, joint = mirror @ place(rest("left_eye"), yaw=22, pitch=-6), f"{side}_eye"
        add(ball((0.031, 0.043, 0.018), 12), eye, DARK * 0.35, GLOSS, joint)
        add(ball((0.01, 0.011, 0.005), 8), eye @ place((-0.009 * x, 0.017, 0.0155)), WHITE, MATTE, joint)
        add(ball((0.03, 0.012, 0.01), 8), mirror @ place((0.092, 1.133, 0.148), 24, -28, -10), CREAM)

        ear, joint = mirror @ place((0.11, 1.11, -0.01), yaw=12, roll=-20), f"{side}_ear"
        outer = _spindle(0.098, 0.32, 12).moved(place(scale=(1, 1, 0.5)))
        add(outer, ear, lambda p: FUR if p.y < 0.25 else DARK, MATTE, joint)
        add(_spindle(0.06, 0.21), ear @ place((0, 0.04, 0.034), pitch=-2, scale=(1, 1, 0.38)), CREAM, MATTE, joint)
    for roll, length in ((18, 0.1), (-14, 0.12)):
        add(_spindle(0.028, length, 8), place((0, 1.185, 0.05), pitch=25, roll=roll), FUR)


def _body(fox: Model) -> None:
    torso, slim = chain("hips", "spine", "chest", blend=0.07), place(scale=(1, 1, 0.88))
    coat = [(0, 0.42), (0.185, 0.385), (0.2, 0.4), (0.185, 0.47), (0.163, 0.55), (0.158, 0.62), (0.15, 0.7)]
    fox.add(lathe([*coat, (0.135, 0.77), (0.1, 0.82), (0.06, 0.87)], 20), slim, TEAL, MATTE, torso)
    fox.add(hoop(0.193, 0.015, 20, 5), slim @ place((0, 0.395, 0)), CREAM, MATTE, torso)
    belt = [(0.16, 0.525), (0.176, 0.53), (0.17, 0.575), (0.15, 0.58)]
    fox.add(lathe(belt, 20, crisp=True), slim, WOOD * 0.7, MATTE, torso)
    fox.add(box((0.06, 0.056, 0.02), 0.008), place((0, 0.553, 0.152)), BRASS, METAL, torso)
    for y, z in ((0.63, 0.138), (0.7, 0.131)):
        fox.add(ball((0.016, 0.016, 0.009), 8), place((0, y, z)), BRASS, METAL, torso)

    fox.add(hoop(0.1, 0.046, 16, 8), place((0, 0.835, 0.005), pitch=8), MUSTARD, MATTE, "chest")
    for x, roll, length in ((0.075, 8, 0.19), (0.1, 26, 0.13)):
        end = place((x, 0.82, 0.125), 25, -13, roll) @ place((0, -length / 2, 0))
        fox.add(box((0.062, length, 0.028), 0.012), end, MUSTARD * (0.8 + length), MATTE, "scarf")

    radii = [0.035 + 0.095 * sin(pi * along**1.25) ** 1.1 for along in steps(0, 0.97, 15)] + [0]
    tip, aim = _TAIL[12], (_TAIL[13] - _TAIL[11]).normalized()
    tail = chain("tail_1", "tail_2", "tail_3", blend=0.12)
    fox.add(tube(_TAIL, radii, 12), place(), lambda p: CREAM if (p - tip).dot(aim) > -0.02 else FUR, MATTE, tail)


def _limbs(fox: Model, side: str) -> None:
    shoulder, wrist = rest(f"{side}_arm"), rest(f"{side}_hand")
    along = (wrist - shoulder).normalized()
    sleeve = [shoulder - along * 0.05, shoulder - along * 0.035, *(shoulder.lerp(wrist, t) for t in steps(0, 1, 6))]
    arm = chain(f"{side}_arm", f"{side}_forearm")
    fox.add(tube(sleeve, [0, 0.036, *steps(0.052, 0.046, 6)], 10), place(), TEAL, MATTE, arm)
    cuff = place(wrist) @ Vector((0, 1, 0)).rotation_difference(along).to_matrix().to_4x4()
    fox.add(hoop(0.04, 0.017, 10, 5), cuff, CREAM, MATTE, f"{side}_forearm")
    fox.add(ball((0.04, 0.06, 0.052), 10), cuff @ place((0, 0.045, 0)), DARK * 2, MATTE, f"{side}_hand")
    thumb = cuff @ place((0, 0.04, 0.05), pitch=45)
    fox.add(ball((0.019, 0.03, 0.019), 6), thumb, DARK * 2, MATTE, f"{side}_hand")

    hip, knee, ankle = (rest(f"{side}_{joint}") for joint in ("thigh", "shin", "foot"))
    leg = [hip.lerp(knee, t) for t in steps(0, 0.75, 3)] + [knee.lerp(ankle, t) for t in steps(0, 0.75, 3)]
    fox.add(tube(leg, steps(0.068, 0.038, 7), 10), place(), FUR, MATTE, chain(f"{side}_thigh", f"{side}_shin"))
    shaft = [(0.05, -0.04), (0.048, 0.02), (0.05, 0.07), (0.06, 0.075), (0.063, 0.115), (0.04, 0.12)]
    fox.add(lathe(shaft, 14), place(ankle, pitch=7), WOOD * 0.8, MATTE, chain(f"{side}_shin", f"{side}_foot"))
    boot = ball((0.063, 0.066, 0.11), 14).bent(lambda p: Vector((p.x, max(p.y, -0.03), p.z)))
    fox.add(boot, place((ankle.x, 0.042, 0.035)), WOOD * 0.8, MATTE, f"{side}_foot")
    sole = lathe([(0, 0), (0.96, 0), (1, 0.004), (1, 0.018), (0.9, 0.022)], 16, crisp=True)
    fox.add(sole, place((ankle.x, 0, 0.035), scale=(0.064, 1, 0.11)), DARK, MATTE, f"{side}_foot")


def _armature() -> bpy.types.Object:
    rig = bpy.data.objects.new("fox", bpy.data.armatures.new("fox"))
    bpy.context.scene.collection.objects.link(rig)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for name, (parent, at) in SKELETON.items():
        bone = rig.data.edit_bones.new(name)
        bone.head, bone.tail = at, at + Vector((0, 0.05, 0))
        bone.parent = rig.data.edit_bones[parent] if parent else None
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig


def build() -> bpy.types.Object:
    """Returns the armature."""
    fox = Model("body")
    _head(fox)
    _body(fox)
    for side in SIDES:
        _limbs(fox, side)
    fox.bake_shade(0.1, strength=0.3)
    body, rig = fox.to_object(), _armature()
    body.parent = rig
    body.modifiers.new("skin", "ARMATURE").object = rig
    return rig
