"""The models of the example reskin, mods/fiesta."""

import math

import obstacles
from mesh import Mesh, rgb

STRAW, PINK, GREEN = "#f2c94c", "#f0407f", "#1fa56a"


def hat() -> Mesh:
    mesh, turns = Mesh(), [math.tau * i / 14 for i in range(14)]
    # Radius and height.
    profile = [(0.2, -0.03), (0.95, 0.0), (1.15, 0.2), (0.95, 0.06), (0.7, 0.05), (0.3, 0.05), (0.28, 0.2), (0.1, 0.75)]
    rings = [[(radius * math.cos(t), y, radius * math.sin(t)) for t in turns] for radius, y in profile]
    mesh.loft(rings, [rgb(color) for color in (STRAW, STRAW, PINK, GREEN, STRAW, PINK, STRAW)])
    return mesh


def cactus() -> Mesh:
    """The game's own, with a flower on the highest point of its trunk and of each arm."""
    mesh = obstacles.cactus()
    points = [corner for corners, _ in mesh.faces for corner in corners]
    for low, high in ((-9, -0.9), (-0.9, 0.9), (0.9, 9)):
        x, y, z = max((point for point in points if low <= point[0] < high), key=lambda point: point[1])
        mesh.tube([(x, y - 0.15, z, 0.15), (x, y + 0.4, z, 0.75), (x, y + 0.45, z, 0.25)], 7, PINK, STRAW)
    return mesh
