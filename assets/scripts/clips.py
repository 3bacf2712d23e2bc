"""The figures' clips, each a function of time. Legs are solved from where the feet must be, so they do not slide."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import cos, pi, sin, sqrt, tau

import bpy
from figure import SIDES, SKELETON, rest
from mathutils import Quaternion, Vector
from shapes import place

WALK_SPEED = 0.8
"""Metres a second at which Walk's feet stay planted."""
WALK_CYCLE = 20 / 24
"""Seconds for two steps. The left heel lands at 0."""
STANCE = 0.56
"""The share of the cycle that a foot is down."""
HEEL, TOE = -0.06, 0.13
FPS = 48
"""The finest spacing of keys. Slower clips skip some."""


@dataclass
class Pose:
    turns: dict[str, Quaternion] = field(default_factory=dict)
    shift: Vector = field(default_factory=Vector)
    """Of the hips."""
    eyes: float = 1
    """How far open."""

    def turn(self, joint: str, pitch: float = 0, yaw: float = 0, roll: float = 0) -> None:
        """Adds a turn, in degrees about the parent's axes."""
        self.turns[joint] = place(yaw=yaw, pitch=pitch, roll=roll).to_quaternion() @ self.turns.get(joint, Quaternion())

    def plant(self, side: str, ankle: Vector, foot: Quaternion) -> None:
        """Bends a leg, knee forward, to put its ankle there. The hips must be posed first."""
        thigh, shin, end = (f"{side}_{joint}" for joint in ("thigh", "shin", "foot"))
        hips = self.turns.get("hips", Quaternion())
        hip = rest("hips") + self.shift + hips @ (rest(thigh) - rest("hips"))
        upper, lower, reach = rest(shin) - rest(thigh), rest(end) - rest(shin), ankle - hip
        # Both bones are equally long. An ankle out of reach fails here, rather than sliding.
        bend = sqrt(upper.length_squared - reach.length_squared / 4)
        knee = hip + reach / 2 + reach.cross(Vector((1, 0, 0))).normalized() * bend
        thigh_turn, shin_turn = upper.rotation_difference(knee - hip), lower.rotation_difference(ankle - knee)
        self.turns[thigh] = hips.inverted() @ thigh_turn
        self.turns[shin] = thigh_turn.inverted() @ shin_turn
        self.turns[end] = shin_turn.inverted() @ foot


def ease(value: float, start: float, end: float) -> float:
    share = min(max((value - start) / (end - start), 0), 1)
    return share * share * (3 - 2 * share)


def pulse(time: float, at: float, length: float) -> float:
    return ease(time, at, at + length * 0.4) - ease(time, at + length * 0.4, at + length)


def _swish(pose: Pose, angle: float, degrees: float) -> None:
    """Each joint of the tail follows the one before, a little late."""
    for index in (1, 2, 3):
        swing = degrees * sin(angle - 0.8 * index)
        pose.turn(f"tail_{index}", yaw=swing if index < 3 else 0, roll=swing if index == 3 else 0)


def _step(side: str, phase: float) -> tuple[Vector, Quaternion]:
    """The ankle and foot, which lands on its heel, rolls flat and leaves from its toe."""
    stride = WALK_SPEED * WALK_CYCLE
    swing = max(phase - STANCE, 0) / (1 - STANCE)
    travel = stride * (STANCE / 2 - phase + ease(swing, 0, 1)) - 0.02
    pitch = -20 * (1 - ease(phase, 0, 0.13)) + 42 * ease(phase, 0.33, 0.66) - 62 * ease(phase, 0.66, 0.98)
    foot, ankle = place(pitch=pitch).to_quaternion(), rest(f"{side}_foot")
    pivot = Vector((ankle.x, 0, TOE if pitch > 0 else HEEL))
    return pivot + foot @ (ankle - pivot) + Vector((0, 0.04 * sin(pi * swing) ** 2, travel)), foot


def walk(time: float) -> Pose:
    phase = time / WALK_CYCLE % 1
    angle = tau * phase
    pose = Pose(shift=Vector((0.014 * sin(angle), -0.014 - 0.012 * cos(2 * angle - 0.6), 0)))
    pose.turn("hips", 2, -8 * cos(angle), 2.5 * sin(angle))
    pose.turn("spine", 2, 6 * cos(angle), -2 * sin(angle))
    pose.turn("chest", 1.5 * cos(2 * angle - 1), 7 * cos(angle), -2 * sin(angle))
    pose.turn("head", -6 + 2 * cos(2 * angle - 1.8), -5 * cos(angle), 3 * sin(angle - 0.6))
    pose.turn("scarf", -7 - 6 * sin(2 * angle - 1.5), roll=8 * sin(angle - 1))
    pose.turn("tail_1", 5 * cos(2 * angle - 2))
    _swish(pose, angle, 13)
    for side, x in SIDES.items():
        pose.plant(side, *_step(side, (phase + (1 - x) / 4) % 1))
        pose.turn(f"{side}_arm", roll=-x * 9)
        pose.turn(f"{side}_arm", pitch=x * 28 * cos(angle - 0.2))
        pose.turn(f"{side}_forearm", pitch=-24 + x * 14 * cos(angle - 0.8), roll=-x * 8)
        pose.turn(f"{side}_ear", 6 * cos(2 * angle - 2.6), roll=-x * 3 * cos(2 * angle - 2.2))
    return pose


def _standing(time: float, length: float, shift: Vector, lean: float = 0) -> Pose:
    """Breathes once and sways once in `length` seconds."""
    angle = tau * time / length
    pose = Pose(shift=shift + Vector((0.007 * sin(angle), -0.006 + 0.003 * cos(2 * angle), 0)))
    pose.turn("hips", roll=1.2 * sin(angle) + lean)
    pose.turn("chest", -1.5 * sin(2 * angle), roll=-1.5 * sin(angle))
    pose.turn("head", -3 + 1.2 * sin(2 * angle - 0.8), roll=2 * sin(angle))
    pose.turn("tail_1", yaw=34)
    _swish(pose, 2 * angle, 10)
    for side, x in SIDES.items():
        pose.plant(side, rest(f"{side}_foot") + Vector((x * 0.008, 0, 0)), place(yaw=x * 9).to_quaternion())
        pose.turn(f"{side}_arm", roll=-x * (8 - 1.5 * sin(2 * angle)))
        pose.turn(f"{side}_forearm", pitch=-16, roll=-x * 10)
    return pose


def idle(time: float) -> Pose:
    pose = _standing(time, 4, Vector())
    look = ease(time, 0.6, 1.1) - ease(time, 2.2, 2.9)
    pose.turn("head", -7 * look, 26 * look, -4 * look)
    pose.turn("chest", yaw=7 * look)
    pose.turn("right_ear", roll=16 * pulse(time, 3.1, 0.25))
    pose.eyes = 1 - 0.9 * (pulse(time, 0.57, 0.24) + pulse(time, 2.4, 0.24))
    return pose


def wave(time: float) -> Pose:
    up = ease(time, 0.1, 0.55) - ease(time, 1.9, 2.45)
    beat = tau * 2.4 * (time - 0.5)
    pose = _standing(time, 2.5, Vector((0.012 * up, -0.02 * pulse(time, 0.05, 0.45), 0)), -2 * up)
    pose.turn("chest", roll=(-6 + sin(beat - 0.6)) * up)
    pose.turn("head", -3 * up, roll=-8 * up)
    pose.turn("right_arm", roll=-(76 + 4 * sin(beat + 0.5)) * up, yaw=26 * up)
    pose.turn("right_forearm", roll=-(36 + 17 * sin(beat)) * up)
    pose.turn("right_hand", roll=-18 * sin(beat - 0.9) * up)
    _swish(pose, beat, 9 * up)
    for side, x in SIDES.items():
        pose.turn(f"{side}_ear", roll=x * (7 + 3 * sin(beat - 1)) * up)
    pose.eyes = 1 - 0.9 * pulse(time, 0.2, 0.2)
    return pose


def _blink(pose: Pose, time: float, *moments: float) -> None:
    pose.eyes = 1 - 0.9 * sum(pulse(time, at, 0.2) for at in moments)


def _offer(pose: Pose, side: str, amount: float, out: float = 30) -> None:
    """Lifts a forearm with the palm up, swung `out` degrees from straight ahead."""
    x = SIDES[side]
    pose.turn(f"{side}_arm", pitch=-18 * amount, roll=-x * 6 * amount)
    pose.turn(f"{side}_forearm", pitch=-72 * amount, yaw=x * (out - 25) * amount)
    pose.turn(f"{side}_hand", pitch=14 * amount, roll=x * 18 * amount)


def listen(time: float) -> Pose:
    """Keeps facing forward, so that a look-at decides where the eyes go."""
    pose = _standing(time, 4, Vector())
    pose.turn("head", 3 * pulse(time, 1.3, 0.8), roll=3 * pulse(time, 1.8, 2))
    pose.turn("left_ear", roll=-14 * pulse(time, 2.2, 0.3))
    _blink(pose, time, 0.9, 3.15)
    return pose


def talk(time: float) -> Pose:
    pose = _standing(time, 4, Vector())
    stresses = [sum(pulse(time - late, at, 0.55) for at in (0.25, 0.95, 1.9, 2.7)) for late in (0, 0.08, 0.16)]
    _offer(pose, "right", (ease(time, 0, 0.45) - ease(time, 3.2, 3.9)) * (0.9 - 0.22 * stresses[1]))
    _offer(pose, "left", 0.6 * pulse(time, 1.6, 1.9))
    pose.turn("chest", 2 * stresses[0], yaw=4 * pulse(time, 0, 3.9))
    pose.turn("head", 4 * stresses[1], roll=4 * sin(tau * time / 2))
    for side in SIDES:
        pose.turn(f"{side}_ear", 7 * stresses[2])
    _blink(pose, time, 1.65, 3.5)
    return pose


def shrug(time: float) -> Pose:
    up, ears = (ease(time - late, 0.05, 0.4) - ease(time - late, 1.2, 1.8) for late in (0, 0.15))
    pose = _standing(time, 2, Vector((0, -0.012 * up, 0)))
    pose.turn("chest", -4 * up)
    pose.turn("head", 3 * up, roll=10 * up)
    for side, x in SIDES.items():
        _offer(pose, side, 1.1 * up, out=55)
        pose.turn(f"{side}_ear", roll=-x * 16 * ears)
    _blink(pose, time, 0.08)
    return pose


def conjure(time: float) -> Pose:
    """Gathers herself, then sweeps her right paw up and holds it out."""
    gather = pulse(time, 0, 0.9)
    cast, trail = (ease(time - late, 0.5, 0.95) - ease(time - late, 2.2, 2.85) for late in (0, 0.12))
    pose = _standing(time, 3, Vector((0, -0.035 * gather - 0.006 * cast, 0.015 * cast - 0.02 * gather)))
    pose.turn("chest", 9 * gather - 5 * cast, 14 * cast - 16 * gather)
    pose.turn("head", -5 * cast, 12 * gather - 12 * cast)
    pose.turn("right_arm", pitch=30 * gather - 112 * cast, yaw=8 * cast)
    pose.turn("right_forearm", pitch=-55 * gather + 10 * trail)
    pose.turn("right_hand", pitch=-25 * trail, roll=10 * sin(tau * 2 * time) * trail)
    pose.turn("left_arm", pitch=24 * trail, roll=14 * trail)
    pose.turn("tail_1", 18 * trail)
    for side in SIDES:
        pose.turn(f"{side}_ear", 14 * gather - 8 * trail)
    _blink(pose, time, 0.4)
    return pose


def cheer(time: float) -> Pose:
    """Throws both arms up and bobs at the knees."""
    up = ease(time, 0.15, 0.5) - ease(time, 1.4, 1.95)
    bob = tau * 2.4 * (time - 0.3)
    pose = _standing(time, 2, Vector((0, -0.035 * pulse(time, 0, 0.4) - 0.012 * (1 - cos(bob)) * up, 0)))
    pose.turn("chest", -7 * up)
    pose.turn("head", -6 * up, roll=5 * sin(bob / 2) * up)
    for side, x in SIDES.items():
        pose.turn(f"{side}_arm", roll=x * (84 + 7 * cos(bob)) * up, yaw=-x * 28 * up)
        pose.turn(f"{side}_forearm", roll=x * (30 + 10 * cos(bob - 0.7)) * up)
        pose.turn(f"{side}_ear", 9 * cos(bob - 1.4) * up, roll=x * 6 * up)
    _blink(pose, time, 0.1)
    return pose


def _bake(rig: bpy.types.Object, name: str, length: float, every: int, clip: Callable[[float], Pose]) -> None:
    action = rig.animation_data_create().action = bpy.data.actions.new(name)
    for frame in range(0, round(length * FPS) + 1, every):
        pose = clip(frame / FPS)
        for joint in SKELETON:
            bone = rig.pose.bones[joint]
            if joint.endswith("_eye"):
                bone.scale.y = pose.eyes
                bone.keyframe_insert("scale", frame=frame)
            else:
                bone.rotation_quaternion = pose.turns.get(joint, Quaternion())
                bone.keyframe_insert("rotation_quaternion", frame=frame)
        rig.pose.bones["hips"].location = pose.shift
        rig.pose.bones["hips"].keyframe_insert("location", frame=frame)
    for curve in action.fcurves:
        for key in curve.keyframe_points:
            key.interpolation = "LINEAR"
    rig.animation_data.nla_tracks.new().strips.new(name, 0, action)
    rig.animation_data.action = None


def add_to(rig: bpy.types.Object) -> None:
    bpy.context.scene.render.fps = FPS
    _bake(rig, "Idle", 4, 4, idle)
    _bake(rig, "Walk", WALK_CYCLE, 1, walk)
    _bake(rig, "Wave", 2.5, 2, wave)
    _bake(rig, "Listen", 4, 4, listen)
    _bake(rig, "Talk", 4, 4, talk)
    _bake(rig, "Shrug", 2, 2, shrug)
    _bake(rig, "Conjure", 3, 2, conjure)
    _bake(rig, "Cheer", 2, 2, cheer)
