"""The lamplighter: a skinned figure with four animations, and the glTF writer for it. It faces along z."""

import json
import math
import struct
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from space_cowboy.mesh import Mesh, Point, chunk, linear, sub

COAT, TRIM, SCARF, SKIN, LEATHER, DARK = "#3f7fc4", "#2c5c9a", "#e8523f", "#ffcfa4", "#8a5a3a", "#35304a"
SIDES = {"left": 1, "right": -1}
KEYS = 16

# Each bone's parent, and its place in the figure at rest.
BONES: dict[str, tuple[str | None, Point]] = {
    "hips": (None, (0, 0.58, 0)),
    "chest": ("hips", (0, 0.72, 0)),
    "head": ("chest", (0, 1.04, 0)),
    "scarf": ("chest", (0.13, 1.03, -0.14)),
    "lantern": ("chest", (-0.5, 1.8, -0.3)),
}
for name, side in SIDES.items():
    BONES[f"{name}_arm"] = ("chest", (0.22 * side, 0.97, 0))
    BONES[f"{name}_forearm"] = (f"{name}_arm", (0.29 * side, 0.78, 0))
    BONES[f"{name}_thigh"] = ("hips", (0.1 * side, 0.56, 0))
    BONES[f"{name}_shin"] = (f"{name}_thigh", (0.1 * side, 0.31, 0))


@dataclass
class Part:
    """Around the height of `joint`, its vertices pass from the upper bone to the lower."""

    mesh: Mesh
    upper: str
    lower: str | None = None
    joint: float = 0

    def share_of_lower(self, y: float) -> float:
        return min(1, max(0, 0.5 + (self.joint - y) / 0.16)) if self.lower else 0


def column(x: float, z: float, rings: list[tuple[float, float]], *colors: str, sides: int = 8) -> Mesh:
    """An upright solid, through rings that are each a height and a radius."""
    mesh = Mesh()
    mesh.tube([(x, y, z, radius) for y, radius in rings], sides, *colors)
    return mesh


def head() -> Mesh:
    mesh = column(0, 0, [(1.04, 0.1), (1.1, 0.19), (1.22, 0.22), (1.34, 0.19)], SKIN)
    mesh.include(column(0, -0.05, [(1.1, 0.16), (1.2, 0.22), (1.34, 0.2)], "#a8502e"))
    hat = [(1.31, 0.33), (1.35, 0.33), (1.37, 0.21), (1.43, 0.195), (1.6, 0.13), (1.63, 0.05)]
    mesh.include(column(0, 0, hat, TRIM, COAT, "#ffd060", COAT, COAT, sides=10))
    mesh.box((0, 1.17, 0.21), (0.06, 0.05, 0.06), "#ffb088")
    for x in (-0.085, 0.085):
        mesh.box((x, 1.23, 0.198), (0.04, 0.07, 0.02), DARK)
    return mesh


def pack() -> Mesh:
    mesh = Mesh()
    mesh.box((0, 0.82, -0.23), (0.3, 0.28, 0.15), LEATHER)
    mesh.box((0, 0.91, -0.24), (0.32, 0.12, 0.16), "#a8744a")
    mesh.box((0, 0.84, -0.32), (0.05, 0.07, 0.02), "#ffd060")
    pole = [(-0.1, 0.66, -0.3, 0.022), (-0.3, 1.6, -0.3, 0.02), (-0.38, 1.8, -0.3, 0.016), (-0.5, 1.82, -0.3, 0.014)]
    mesh.tube(pole, 5, LEATHER)
    return mesh


def parts() -> list[Part]:
    coat = [(0.44, 0.27), (0.49, 0.26), (0.68, 0.195), (0.74, 0.195), (0.95, 0.21), (1.03, 0.12)]
    tail = Mesh()
    tail.slab([(0.08, 1.05, -0.16), (0.2, 1.05, -0.16), (0.27, 0.7, -0.2), (0.17, 0.68, -0.2)], (0, 0, 0.03), SCARF)
    frame = column(-0.5, -0.3, [(1.66, 0.1), (1.73, 0.015), (1.81, 0.01)], DARK, sides=6)
    frame.include(column(-0.5, -0.3, [(1.48, 0.06), (1.51, 0.075)], DARK, sides=6))
    figure = [
        Part(column(0, 0, coat, "#ffd060", COAT, LEATHER, COAT, COAT), "chest", "hips", 0.7),
        Part(column(0, 0, [(0.98, 0.17), (1.03, 0.2), (1.09, 0.17)], SCARF), "chest"),
        Part(tail, "scarf"),
        Part(pack(), "chest"),
        Part(frame, "lantern"),
        Part(head(), "head"),
    ]
    for name, side in SIDES.items():
        arm = Mesh()
        path = [(0.2, 1.0, 0.06), (0.27, 0.87, 0.075), (0.29, 0.78, 0.07), (0.31, 0.66, 0.075), (0.31, 0.65, 0.05)]
        path += [(0.32, 0.59, 0.065), (0.32, 0.54, 0.035)]
        arm.tube([(x * side, y, 0, radius) for x, y, radius in path], 6, COAT, COAT, TRIM, TRIM, SKIN, SKIN)
        rings = [(0.02, 0.07), (0.2, 0.085), (0.21, 0.065), (0.31, 0.07), (0.4, 0.08), (0.56, 0.085)]
        leg = column(0.1 * side, 0, rings, LEATHER, LEATHER, DARK, DARK, DARK, sides=6)
        leg.box((0.1 * side, 0.045, 0.05), (0.14, 0.09, 0.25), LEATHER)
        figure += [Part(arm, f"{name}_arm", f"{name}_forearm", 0.78), Part(leg, f"{name}_thigh", f"{name}_shin", 0.31)]
    return figure


@dataclass
class Pose:
    """How far the hips rise, and each bone's pitch and roll."""

    rise: float
    turns: dict[str, tuple[float, float]]


def idle(phase: float) -> Pose:
    breath = math.sin(phase)
    turns = {"chest": (0.03 * breath, 0), "head": (-0.04 * breath, 0.05 * math.cos(phase))}
    turns |= {"lantern": (0.1 * math.cos(phase), 0), "scarf": (0.15 + 0.1 * breath, 0)}
    for name, side in SIDES.items():
        turns |= {f"{name}_arm": (0, side * 0.05 * breath), f"{name}_forearm": (-0.25, 0)}
    return Pose(0.008 * breath, turns)


def run(phase: float) -> Pose:
    turns = {"chest": (0.2, 0.05 * math.sin(phase)), "head": (-0.14, 0)}
    turns |= {"lantern": (0.3 + 0.3 * math.sin(2 * phase), 0), "scarf": (1.1 + 0.25 * math.cos(2 * phase), 0)}
    for name, side in SIDES.items():
        swing = side * math.sin(phase)
        turns[f"{name}_thigh"] = (-0.15 - 0.85 * swing, 0)
        turns[f"{name}_shin"] = (0.25 + 1.2 * max(0, side * math.cos(phase + 0.5)), 0)
        turns |= {f"{name}_arm": (0.9 * swing, side * 0.1), f"{name}_forearm": (-1.1, 0)}
    return Pose(-0.04 * math.cos(2 * phase), turns)


def jump(phase: float) -> Pose:
    turns = {"left_thigh": (-1.0, 0), "left_shin": (1.2, 0), "right_thigh": (0.3, 0), "right_shin": (0.7, 0)}
    turns |= {"left_arm": (0.3, 1.0), "right_arm": (-0.4, -1.0), "scarf": (1.7 + 0.2 * math.sin(phase), 0)}
    return Pose(0, turns)


def cheer(phase: float) -> Pose:
    wave = 0.35 * math.sin(2 * phase)
    turns = {"left_arm": (0, 2.3 + wave), "right_arm": (0, -2.3 + wave), "head": (-0.25, 0), "lantern": (0, wave)}
    return Pose(0.12 * abs(math.sin(phase)), turns)


ANIMATIONS: dict[Callable[[float], Pose], float] = {idle: 3.0, run: 0.6, jump: 0.3, cheer: 0.9}


def quaternion(pitch: float, roll: float) -> tuple[float, float, float, float]:
    pitch_sin, pitch_cos = math.sin(pitch / 2), math.cos(pitch / 2)
    roll_sin, roll_cos = math.sin(roll / 2), math.cos(roll / 2)
    return pitch_sin * roll_cos, -pitch_sin * roll_sin, pitch_cos * roll_sin, pitch_cos * roll_cos


class Writer:
    """Gathers a glTF file's binary data."""

    def __init__(self) -> None:
        self.binary = b""
        self.views: list[dict] = []
        self.accessors: list[dict] = []

    def accessor(self, rows: list[tuple], code: str = "f", **more: object) -> int:
        data = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        self.views.append({"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)})
        self.binary += data
        kind = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[len(rows[0])]
        component = {"f": 5126, "H": 5123, "B": 5121}[code]
        axes = list(zip(*struct.iter_unpack(f"<{len(rows[0])}{code}", data), strict=True))
        entry = {"bufferView": len(self.views) - 1, "count": len(rows), "type": kind, "componentType": component}
        self.accessors.append(entry | {"min": list(map(min, axes)), "max": list(map(max, axes))} | more)
        return len(self.accessors) - 1

    def primitive(self, figure: list[Part], material: int) -> dict:
        bones = list(BONES)
        positions, colors, joints, weights = [], [], [], []
        for part in figure:
            for corners, tints in part.mesh.faces:
                for corner, tint in zip(corners, tints, strict=True):
                    share = part.share_of_lower(corner[1])
                    positions.append(corner)
                    colors.append((*map(linear, tint), 65535))
                    joints.append((bones.index(part.upper), bones.index(part.lower) if share else 0, 0, 0))
                    weights.append((1 - share, share, 0, 0))
        attributes = {
            "POSITION": self.accessor(positions),
            "COLOR_0": self.accessor(colors, "H", normalized=True),
            "JOINTS_0": self.accessor(joints, "B"),
            "WEIGHTS_0": self.accessor(weights),
        }
        return {"attributes": attributes, "material": material}

    def animation(self, pose_at: Callable[[float], Pose], seconds: float) -> dict:
        times = self.accessor([(seconds * key / KEYS,) for key in range(KEYS + 1)])
        poses = [pose_at(math.tau * key / KEYS) for key in range(KEYS + 1)]
        tracks = [(0, "translation", [(0, BONES["hips"][1][1] + pose.rise, 0) for pose in poses])]
        for node, bone in enumerate(BONES):
            tracks.append((node, "rotation", [quaternion(*pose.turns.get(bone, (0, 0))) for pose in poses]))
        samplers, channels = [], []
        for node, path, values in tracks:
            channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
            samplers.append({"input": times, "output": self.accessor(values)})
        return {"name": pose_at.__name__, "samplers": samplers, "channels": channels}


def bone_node(bone: str) -> dict:
    parent, place = BONES[bone]
    node = {"name": bone, "translation": sub(place, BONES[parent][1]) if parent else place}
    children = [index for index, (its_parent, _) in enumerate(BONES.values()) if its_parent == bone]
    return node | {"children": children} if children else node


def save(path: Path) -> None:
    writer = Writer()
    glass = Part(column(-0.5, -0.3, [(1.51, 0.06), (1.66, 0.085)], "#ffe2a0", sides=6), "lantern")
    inverse_binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for _, (x, y, z) in BONES.values()]
    document = {
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_materials_unlit"],
        "scene": 0,
        "scenes": [{"nodes": [0, len(BONES)]}],
        "nodes": [*map(bone_node, BONES), {"name": "figure", "mesh": 0, "skin": 0}],
        "materials": [{"name": "cloth"}, {"name": "glass", "extensions": {"KHR_materials_unlit": {}}}],
        "meshes": [{"primitives": [writer.primitive(parts(), 0), writer.primitive([glass], 1)]}],
        "skins": [{"joints": list(range(len(BONES))), "inverseBindMatrices": writer.accessor(inverse_binds)}],
        "animations": [writer.animation(pose_at, seconds) for pose_at, seconds in ANIMATIONS.items()],
    }
    document |= {"accessors": writer.accessors, "bufferViews": writer.views}
    document["buffers"] = [{"byteLength": len(writer.binary)}]
    text = json.dumps(document, separators=(",", ":")).encode()
    body = chunk(b"JSON", text, b" ") + chunk(b"BIN\0", writer.binary, b"\0")
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)
