"""What stands in the way. All of it is darker or cooler than the sand, so that it reads at speed."""

import math
from collections.abc import Sequence
from random import Random

from mesh import Mesh, rgb


def rock(dice: Random, profile: Sequence[tuple[float, float]], sides: int, colors: Sequence[str]) -> Mesh:
    """An uneven column through pairs of a height and a radius."""
    mesh, bulges = Mesh(), [dice.uniform(0.85, 1.1) for _ in range(sides)]
    rings = []
    for y, radius in profile:
        reaches = [radius * bulge * dice.uniform(0.93, 1.07) for bulge in bulges]
        heights = [y * dice.uniform(0.97, 1.03) for _ in bulges]
        turns = [math.tau * side / sides for side in range(sides)]
        rings.append([(r * math.cos(t), h, r * math.sin(t)) for r, h, t in zip(reaches, heights, turns, strict=True)])
    mesh.loft(rings, [rgb(color) for color in colors])
    return mesh


def grounded(mesh: Mesh, radius: float, color: str = "#b47450") -> Mesh:
    """Adds a patch of dark sand, which shows where a thing stands even with shadows off."""
    turns = [math.tau * side / 8 for side in range(8)]
    mesh.face([(radius * math.sin(turn), 0.045, radius * math.cos(turn)) for turn in turns], rgb(color))
    return mesh


def spire() -> Mesh:
    profile = [(0, 2.4), (2.4, 1.9), (3.4, 1.9), (5.8, 1.25), (7.2, 0.95), (7.6, 1.9), (8.8, 1.5)]
    return grounded(
        rock(Random(3), profile, 6, ["#742c38", "#b8604c", "#86343c", "#a84c44", "#4a2238", "#5e2c40"]), 3.4
    )


def boulder() -> Mesh:
    dice, colors = Random(8), ["#4c3558", "#5f4268", "#7a5578"]
    mesh = rock(dice, [(0, 2.3), (1.6, 2.9), (3.6, 2.3), (4.8, 1.0)], 7, colors)
    mesh.include(rock(dice, [(0, 1.0), (0.7, 1.1), (1.3, 0.4)], 5, colors), (2.0, 0, 1.3))
    return grounded(mesh, 3.8)


def cactus() -> Mesh:
    mesh, green, pale = Mesh(), "#1c7a54", "#2f9a62"
    mesh.tube([(0, 0, 0, 0.68), (0, 6.6, 0, 0.72), (0, 7.3, 0, 0.3)], 6, green, pale)
    for side, root, top in ((-1, 1.7, 4.6), (1, 2.4, 5.7)):
        arm = [(0.3, root, 0.45), (1.3, root + 0.1, 0.48), (1.7, root + 0.8, 0.48), (1.7, top, 0.48)]
        mesh.tube([(side * x, y, 0, r) for x, y, r in [*arm, (1.7, top + 0.45, 0.2)]], 5, green, green, green, pale)
    mesh.tube([(0, 7.25, 0, 0.1), (0, 7.7, 0, 0.42)], 4, "#ff5c9a")
    return grounded(mesh, 2.3)


def wreck() -> Mesh:
    """A rocket, nose down in the sand."""
    rocket, mesh = Mesh(), Mesh()
    stations = [(0, 1.2), (2, 1.8), (3.6, 1.9), (4.4, 1.9), (6.6, 1.5), (7.2, 0.8), (8.2, 1.2)]
    colors = ("#24566c", "#2f7486", "#e8dcc4", "#2f7486", "#2c2736", "#4a4658")
    rocket.tube([(0, y, 0, radius) for y, radius in stations], 7, *colors)
    for x, z in ((1, 0), (-0.5, 0.87), (-0.5, -0.87)):
        fin = [(r * x, y, r * z) for r, y in ((1.6, 4.8), (2.9, 6.8), (2.9, 8.8), (1.3, 6.7))]
        rocket.slab(fin, (-0.2 * z, 0, 0.2 * x), "#c43c2c")
    mesh.include(rocket, (-1.4, -0.6, 0), roll=-0.5)
    mesh.faces = [(tuple((x, max(y, 0), z) for x, y, z in corners), tints) for corners, tints in mesh.faces]
    return grounded(mesh, 4)


def wagon() -> Mesh:
    mesh, wood = Mesh(), "#4e2c24"
    mesh.box((0, 1.3, 0), (2.8, 1.2, 5.2), wood)
    canvas = [(0, 2.7, z, radius) for z, radius in ((-2.5, 1.7), (-0.9, 1.5), (-0.6, 1.6), (0.6, 1.6), (0.9, 1.5))]
    mesh.tube([*canvas, (0, 2.7, 2.5, 1.7)], 7, "#4c6c94", wood, "#d8d4dc", wood, "#4c6c94")
    for x, z in ((-1.5, -1.7), (1.5, -1.7), (-1.5, 1.7), (1.5, 1.7)):
        mesh.tube([(x - 0.12, 0.95, z, 1.0), (x + 0.12, 0.95, z, 1.0)], 7, "#2c2030")
    return grounded(mesh, 3.6)


def crystal() -> Mesh:
    mesh = Mesh()
    for x, z, height, radius in ((0, 0, 7, 1.1), (1.1, 0.4, 4.4, 0.8), (-1.0, 0.6, 3.6, 0.75), (-0.2, -1.1, 4.8, 0.8)):
        path = [(0.8, 0, radius * 0.8), (1.35, height * 0.75, radius), (1.5, height, 0)]
        mesh.tube([(x * lean, y, z * lean, r) for lean, y, r in path], 5, "#1490b8", "#7cf0f0")
    return grounded(mesh, 2.8)
