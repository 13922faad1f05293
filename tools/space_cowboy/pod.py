"""The pod's parts. It flies toward -z, and a part for the right side is mirrored for the left."""

import math

from mesh import Mesh, rgb

RED, CREAM, STEEL, DARK, BRASS, TEAL = "#d8402f", "#fbeed2", "#7d8496", "#2c2736", "#f0b03c", "#1fa5a0"


def hull() -> Mesh:
    body, mesh = Mesh(), Mesh()
    stations = [(-2.7, 0.08), (-2.2, 0.38), (-1.5, 0.56), (-1.2, 0.6), (0.7, 0.68), (1.0, 0.64), (1.7, 0.42), (2, 0.2)]
    body.tube([(0, 0, z, radius) for z, radius in stations], 8, BRASS, RED, CREAM, RED, CREAM, RED, DARK)
    mesh.include(body, scale=(1, 0.72, 1))
    mesh.box((0, 0.46, 0.35), (0.74, 0.16, 1.2), "#5c3320")
    mesh.tube([(-0.42, 0.62, 1.05, 0.17), (0.42, 0.62, 1.05, 0.17)], 6, "#e8c58a")
    mesh.slab([(-0.36, 0.4, -1.05), (0.36, 0.4, -1.05), (0.26, 0.9, -0.7), (-0.26, 0.9, -0.7)], (0, 0, 0.05), "#9be8f0")
    mesh.slab([(0, 0.25, 1.25), (0, 0.1, 1.95), (0, 0.8, 2.3), (0, 0.8, 1.95)], (0.08, 0, 0), CREAM)
    for side in (-1, 1):
        horn = [(0.2, 0.25, -1.9, 0.16), (0.8, 0.36, -1.9, 0.14), (1.25, 0.62, -2.1, 0.1), (1.35, 1.1, -2.4, 0.01)]
        mesh.tube([(side * x, y, z, radius) for x, y, z, radius in horn], 5, CREAM, CREAM, DARK)
        mesh.tube([(side * 0.2, 0.6, 0.3, 0.17), (side * 0.62, 0.45, -0.2, 0.14)], 5, "#34508c")
        mesh.tube([(side * 0.62, 0.45, -0.2, 0.14), (side * 0.72, -0.05, 0.1, 0.13)], 5, "#4a2a1a")
    return mesh


def rider() -> Mesh:
    mesh = Mesh()
    poncho = [(0, 0.05, 0.1, 0.52), (0, 0.18, 0.07, 0.5), (0, 0.3, 0.04, 0.47), (0, 0.42, 0, 0.45)]
    mesh.tube([*poncho, (0, 0.7, -0.08, 0.38), (0, 0.84, -0.12, 0.14)], 6, BRASS, TEAL, CREAM, TEAL, TEAL)
    mesh.tube([(0, 0.8, -0.12, 0.21), (0, 0.92, -0.14, 0.2), (0, 1.2, -0.18, 0.19)], 6, RED, "#b9784e")
    mesh.slab([(0, 0.88, 0.05), (0.3, 0.98, 0.8), (0.02, 0.92, 0.62)], (0, 0.04, 0), RED)
    for side in (-1, 1):
        mesh.tube([(side * 0.33, 0.6, -0.1, 0.12), (side * 0.45, 0.3, -0.75, 0.09)], 5, "#8a5530")
    return mesh


def hat() -> Mesh:
    mesh, turns = Mesh(), [math.tau * i / 10 for i in range(10)]
    # Radius, height, and how far the sides curl up.
    profile = [
        (0.2, -0.03, 0),
        (0.62, -0.02, 0.2),
        (0.27, 0.04, 0),
        (0.26, 0.13, 0),
        (0.21, 0.4, 0.05),
        (0.05, 0.33, 0),
    ]
    rings = [
        [(radius * math.cos(t), y + curl * math.cos(t) ** 2, 1.1 * radius * math.sin(t)) for t in turns]
        for radius, y, curl in profile
    ]
    mesh.loft(rings, [rgb(color) for color in ("#c9a878", CREAM, "#5c3320", CREAM, "#d9bd90")])
    return mesh


def engine() -> Mesh:
    mesh = Mesh()
    stations = [(-1.5, 0.05), (-1.2, 0.22), (-1.19, 0.42), (-0.9, 0.48), (-0.1, 0.48), (0.15, 0.47), (0.6, 0.4)]
    stations += [(0.75, 0.3), (1.1, 0.42)]
    colors = (BRASS, DARK, BRASS, CREAM, RED, STEEL, DARK, STEEL)
    mesh.tube([(0, 0, z, radius) for z, radius in stations], 8, *colors)
    mesh.box((0, 0.5, -0.4), (0.2, 0.16, 0.8), DARK)
    return mesh


def flame() -> Mesh:
    mesh, turns = Mesh(), [math.tau * i / 8 for i in range(8)]
    for radius, length, root, tip in ((0.36, 2.2, "#2fa8ff", "#100838"), (0.22, 1.2, "#e8ffff", "#1060a0")):
        ring = [(radius * math.cos(turn), radius * math.sin(turn), 0.0) for turn in turns]
        for i in range(8):
            mesh.face([ring[i - 1], ring[i], (0, 0, length)], [rgb(root), rgb(root), rgb(tip)])
    return mesh


def blot() -> Mesh:
    """The pod's outline on the ground."""
    mesh = Mesh()
    half = [(0, -1), (0.2, -0.7), (0.3, -0.3), (0.62, -0.35), (0.7, 0.05), (0.95, 0.25), (0.95, 0.55), (0.6, 0.6)]
    outline = [*half, (0, 0.8), *((-x, z) for x, z in half[:0:-1])]
    for (x, z), (next_x, next_z) in zip(outline, [*outline[1:], outline[0]], strict=True):
        mesh.face([(0, 0, 0.2), (next_x, 0, next_z), (x, 0, z)], (1, 1, 1))
    return mesh


def wing() -> Mesh:
    mesh = Mesh()
    mesh.slab([(0, 0, -0.7), (1.15, 0.1, -0.1), (1.15, 0.1, 0.8), (0, 0, 0.6)], (0, 0.1, 0), RED)
    mesh.slab([(1.15, 0.1, -0.1), (1.45, 0.13, 0.1), (1.45, 0.13, 0.86), (1.15, 0.1, 0.8)], (0, 0.1, 0), CREAM)
    mesh.slab([(1.45, 0.1, 0.1), (1.72, 0.55, 0.7), (1.72, 0.55, 1.1), (1.45, 0.1, 0.86)], (0.07, 0.04, 0), RED)
    return mesh


def left_wing() -> Mesh:
    mesh = Mesh()
    mesh.include(wing(), scale=(-1, 1, 1))
    return mesh


def ghost() -> Mesh:
    """The whole pod in one piece and one colour."""
    mesh = Mesh()
    mesh.include(hull())
    mesh.include(rider(), (0, 0.5, 0.25))
    mesh.include(hat(), (0, 1.68, 0.07))
    for side in (-1, 1):
        mesh.include(engine(), (side * 1.15, -0.3, 0.5))
        mesh.include(wing(), (side * 0.5, 0.25, 0.5), (side, 1, 1))
    mesh.faces = [(corners, ((1, 1, 1),) * 3) for corners, _ in mesh.faces]
    return mesh
