"""Flat-shaded meshes with vertex colours, and a glTF writer for them."""

import json
import math
import struct
from collections.abc import Sequence
from pathlib import Path

Point = tuple[float, float, float]
Color = tuple[float, float, float]
Triangle = tuple[Point, Point, Point]


def rgb(text: str) -> Color:
    red, green, blue = bytes.fromhex(text.removeprefix("#"))
    return red / 255, green / 255, blue / 255


def add(a: Point, b: Point) -> Point:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def scaled(a: Point, factor: float) -> Point:
    return a[0] * factor, a[1] * factor, a[2] * factor


def sub(a: Point, b: Point) -> Point:
    return add(a, scaled(b, -1))


def mix(a: Point, b: Point, amount: float) -> Point:
    return add(a, scaled(sub(b, a), min(1, max(0, amount))))


def dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Point, b: Point) -> Point:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def unit(a: Point) -> Point:
    return scaled(a, 1 / math.sqrt(dot(a, a)))


def linear(channel: float) -> int:
    """glTF keeps vertex colours in linear light."""
    channel = min(1, max(0, channel))
    return round(65535 * (channel / 12.92 if channel <= 0.04045 else ((channel + 0.055) / 1.055) ** 2.4))


class Mesh:
    def __init__(self) -> None:
        self.faces: list[tuple[Triangle, tuple[Color, Color, Color]]] = []

    def face(self, corners: Sequence[Point], color: Color | list[Color]) -> None:
        """A convex polygon, counter-clockwise from outside, with one colour or one for each corner."""
        colors = color if isinstance(color, list) else [color] * len(corners)
        for i in range(1, len(corners) - 1):
            a, b, c = corners[0], corners[i], corners[i + 1]
            normal = cross(sub(b, a), sub(c, a))
            if dot(normal, normal) > 1e-12:
                self.faces.append(((a, b, c), (colors[0], colors[i], colors[i + 1])))

    def facing(self, viewer: Point, corners: Sequence[Point], color: Color) -> None:
        """A convex polygon whose outside is toward `viewer`."""
        normal = cross(sub(corners[1], corners[0]), sub(corners[2], corners[0]))
        self.face(corners if dot(normal, sub(viewer, corners[0])) > 0 else corners[::-1], color)

    def decal(self, outline: Sequence[tuple[float, float]], color: str, height: float = 0.05) -> None:
        """A convex patch on the ground, from pairs of x and z."""
        self.facing((0, 1e6, 0), [(x, height, z) for x, z in outline], rgb(color))

    def loft(self, rings: Sequence[Sequence[Point]], colors: Sequence[Color]) -> None:
        """A closed solid through rings of equal size. `colors` repeats along its bands."""
        solid, sides = Mesh(), len(rings[0])
        for band in range(len(rings) - 1):
            low, high = rings[band], rings[band + 1]
            for i in range(sides):
                j = (i + 1) % sides
                solid.face([low[i], low[j], high[j], high[i]], colors[band % len(colors)])
        solid.face(rings[0][::-1], colors[0])
        solid.face(rings[-1], colors[(len(rings) - 2) % len(colors)])
        inside_out = sum(dot(a, cross(b, c)) for (a, b, c), _ in solid.faces) < 0
        self.faces += [(corners[::-1], tints[::-1]) for corners, tints in solid.faces] if inside_out else solid.faces

    def tube(self, path: Sequence[tuple[float, float, float, float]], sides: int, *colors: str) -> None:
        """A solid along points, each given as x, y, z and a radius."""
        centres: list[Point] = [(x, y, z) for x, y, z, _ in path]
        rings, across = [], (1.0, 0.013, 0.0)
        for i, centre in enumerate(centres):
            along = sub(centres[min(i + 1, len(path) - 1)], centres[max(i - 1, 0)])
            up = unit(cross(along, across))
            across = unit(cross(up, along))
            turns = [math.tau * (side + 0.5) / sides for side in range(sides)]
            spokes = [add(scaled(across, math.cos(turn)), scaled(up, math.sin(turn))) for turn in turns]
            rings.append([add(centre, scaled(spoke, path[i][3])) for spoke in spokes])
        self.loft(rings, [rgb(color) for color in colors])

    def slab(self, outline: Sequence[Point], thickness: Point, color: str) -> None:
        half = scaled(thickness, 0.5)
        self.loft([[sub(point, half) for point in outline], [add(point, half) for point in outline]], [rgb(color)])

    def box(self, centre: Point, size: Point, color: str) -> None:
        corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        self.slab([add(centre, (x * size[0] / 2, 0, z * size[2] / 2)) for x, z in corners], (0, size[1], 0), color)

    def include(self, other: "Mesh", at: Point = (0, 0, 0), scale: Point = (1, 1, 1), roll: float = 0) -> None:
        """Adds a copy that is scaled, turned about z and then moved."""
        order = -1 if scale[0] * scale[1] * scale[2] < 0 else 1
        cos, sin = math.cos(roll), math.sin(roll)

        def move(point: Point) -> Point:
            x, y, z = (point[axis] * scale[axis] for axis in range(3))
            return add(at, (x * cos - y * sin, x * sin + y * cos, z))

        for (a, b, c), colors in other.faces:
            self.faces.append(((move(a), move(b), move(c))[::order], colors[::order]))

    def turned(self, yaw: float) -> "Mesh":
        """A copy that is turned about y."""
        mesh, cos, sin = Mesh(), math.cos(yaw), math.sin(yaw)
        for corners, colors in self.faces:
            mesh.faces.append((tuple((x * cos + z * sin, y, z * cos - x * sin) for x, y, z in corners), colors))
        return mesh

    def save(self, path: Path) -> None:
        places: dict[bytes, int] = {}
        indices = []
        for corners, colors in self.faces:
            for corner, color in zip(corners, colors, strict=True):
                vertex = struct.pack("<3f4H", *(round(v, 3) for v in corner), *map(linear, color), 65535)
                indices.append(places.setdefault(vertex, len(places)))
        vertices, index_bytes = b"".join(places), struct.pack(f"<{len(indices)}H", *indices)
        axes = list(zip(*(struct.unpack_from("<3f", vertex) for vertex in places), strict=True))
        bounds = {"min": [min(axis) for axis in axes], "max": [max(axis) for axis in axes]}
        per_vertex = {"bufferView": 0, "count": len(places)}
        document = {
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1}, "indices": 2}]}],
            "accessors": [
                {**per_vertex, "componentType": 5126, "type": "VEC3", **bounds},
                {**per_vertex, "componentType": 5123, "type": "VEC4", "byteOffset": 12, "normalized": True},
                {"bufferView": 1, "count": len(indices), "componentType": 5123, "type": "SCALAR"},
            ],
            "bufferViews": [
                {"buffer": 0, "byteLength": len(vertices), "byteStride": 20},
                {"buffer": 0, "byteOffset": len(vertices), "byteLength": len(index_bytes)},
            ],
            "buffers": [{"byteLength": len(vertices) + len(index_bytes)}],
        }
        text = json.dumps(document, separators=(",", ":")).encode()
        body = chunk(b"JSON", text, b" ") + chunk(b"BIN\0", vertices + index_bytes, b"\0")
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)


def circle(radius: float, sides: int, x: float = 0, z: float = 0) -> list[tuple[float, float]]:
    turns = [math.tau * side / sides for side in range(sides)]
    return [(x + radius * math.sin(turn), z + radius * math.cos(turn)) for turn in turns]


def chunk(kind: bytes, content: bytes, padding: bytes) -> bytes:
    content += padding * (-len(content) % 4)
    return struct.pack("<I4s", len(content), kind) + content
