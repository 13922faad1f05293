"""What stands in the way in Frontier's regions. Each is chosen to stand out from its region's ground."""

import math
from random import Random

from mesh import Mesh
from obstacles import grounded, rock


def salt_stack() -> Mesh:
    profile = [(0, 2.3), (1.6, 1.5), (2.6, 2.1), (4.2, 1.3), (5.2, 1.9), (7, 1.0), (7.6, 0.2)]
    colors = ["#a04868", "#e08898", "#b85470", "#e8a0a8", "#c86480", "#fff0f0"]
    return grounded(rock(Random(31), profile, 6, colors), 3.2, "#c4c4dc")


def skull() -> Mesh:
    """A longhorn's, the size of a house."""
    mesh, bone = Mesh(), "#b88c5c"
    mesh.tube(
        [(0, 0, 1.2, 0.9), (0, 2, 0.4, 1.5), (0, 3.8, -0.3, 2.2), (0, 5, -0.6, 1.4)], 6, "#8c6444", bone, "#d0a874"
    )
    for side in (-1, 1):
        horn = [(1.4, 4.4, 0.7), (3, 4.9, 0.55), (3.9, 6.2, 0.35), (3.7, 7.8, 0)]
        mesh.tube([(side * x, y, -0.4, radius) for x, y, radius in horn], 5, bone, "#6c4c3c", "#302430")
        mesh.tube([(side * 0.9, 3.3, 1, 0.55), (side * 0.95, 3.4, 1.75, 0.5)], 5, "#281c28")
    return grounded(mesh, 3, "#c4c4dc")


def pylon() -> Mesh:
    mesh = Mesh()
    mesh.tube([(0, 1.5 * i, 0, 1.5 - 0.35 * i) for i in range(5)], 7, "#f05020", "#303048")
    return grounded(mesh, 2.1, "#c4c4dc")


def amethyst() -> Mesh:
    mesh = Mesh()
    for x, z, height, radius in ((0, 0, 8.5, 1.3), (1.2, 0.5, 5, 0.9), (-1.1, 0.4, 4, 0.9)):
        path = [(0.8, 0, radius * 0.8), (1.3, height * 0.75, radius), (1.5, height, 0)]
        mesh.tube([(x * lean, y, z * lean, r) for lean, y, r in path], 5, "#a838d0", "#ffa8f4")
    return grounded(mesh, 2.8, "#6c389c")


def stalagmite() -> Mesh:
    profile = [(0, 2.4), (2.6, 1.7), (3.1, 1.75), (6, 1), (6.4, 1), (11, 0.1)]
    return rock(Random(32), profile, 6, ["#8890d8", "#90f8f0"])


def mushroom() -> Mesh:
    mesh = Mesh()
    stations = [(0, 0.7), (2.6, 0.45), (2.7, 2), (3.5, 1.6), (4.1, 0.5)]
    mesh.tube([(0, y, 0, radius) for y, radius in stations], 7, "#d8e8c0", "#a04820", "#ff9838", "#ffc860")
    return mesh


def shack() -> Mesh:
    mesh = Mesh()
    mesh.box((0, 2.2, 0), (4.6, 4.4, 4.2), "#7c3c38")
    mesh.slab([(-2.8, 4.3, 0), (2.8, 4.3, 0), (0, 6.4, 0)], (0, 0, 4.8), "#2c2838")
    mesh.box((0.9, 2.6, 0), (1.1, 1.2, 4.3), "#ffe8a0")
    mesh.box((0, 2.6, 0), (4.7, 1.2, 1.1), "#ffe8a0")
    mesh.box((-1, 1.5, 0), (1.3, 3, 4.3), "#201820")
    return grounded(mesh, 4, "#585860")


def water_tower() -> Mesh:
    mesh = Mesh()
    for x, z in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        mesh.tube([(1.6 * x, 0, 1.6 * z, 0.3), (1.2 * x, 6, 1.2 * z, 0.3)], 3, "#38282c")
    mesh.box((0, 2.2, 0), (3.2, 1.4, 3.2), "#503838")
    stations = [(5.8, 2.1), (6.8, 2.1), (7.1, 2.1), (9, 2.1), (9.05, 2.5), (10.4, 0)]
    mesh.tube([(0, y, 0, radius) for y, radius in stations], 7, "#98583c", "#2c2838", "#98583c", "#2c2838", "#485868")
    return mesh


def barrels() -> Mesh:
    mesh = Mesh()
    for x, y in ((-0.95, 0), (0.95, 0), (0, 2.1)):
        stations = [(0, 0.8), (0.8, 1), (1.3, 1), (2.1, 0.8)]
        mesh.tube([(x, y + up, 0, radius) for up, radius in stations], 6, "#c87830", "#382c30", "#c87830")
    return grounded(mesh, 2.4, "#585860")


def thruster() -> Mesh:
    mesh = Mesh()
    stations = [(0, 2.8), (2.2, 2.3), (3.8, 1.2), (4.4, 1.6), (5.8, 1.6), (6.4, 0.6)]
    mesh.tube([(0, y, 0, r) for y, r in stations], 8, "#303848", "#485468", "#20202c", "#c85028", "#20202c")
    return grounded(mesh, 3.5, "#70542f")


def container() -> Mesh:
    mesh = Mesh()
    mesh.box((0, 1.7, 0), (3.4, 3.4, 5.4), "#206c84")
    mesh.box((0, 1.7, 0), (3.5, 0.7, 5.5), "#e8dcc4")
    mesh.box((0.2, 4.6, 0.3), (2.6, 2.4, 3.4), "#a03828")
    return grounded(mesh, 3.9, "#70542f")


def dish() -> Mesh:
    mesh = Mesh()
    mesh.tube([(0, 0, 0, 1.1), (0, 3.4, 0, 0.3)], 4, "#303848")
    mesh.tube(
        [(0, 3.2, -0.4, 0.3), (0, 3.7, 0.4, 1.9), (0, 3.72, 0.42, 0.2), (0, 4.7, 1.9, 0.05)], 7, "#485468", "#d8e4e8"
    )
    return grounded(mesh, 2, "#70542f")


def tree(bark: str, tips: str) -> Mesh:
    mesh = Mesh()
    mesh.tube([(0, 0, 0, 1.1), (0.2, 2.5, 0, 0.7), (-0.3, 5, 0, 0.45), (0.3, 8, 0, 0)], 5, bark, bark, tips)
    for turn, y in ((0.3, 2), (2.6, 2.8), (4.4, 3.8)):
        x, z = math.cos(turn), math.sin(turn)
        mesh.tube([(0, y, 0, 0.45), (1.7 * x, y + 1.1, 1.7 * z, 0.3), (2.2 * x, y + 3.6, 2.2 * z, 0)], 4, bark, tips)
    return mesh


def standing_stone() -> Mesh:
    profile = [(0, 2), (4.6, 2), (5.2, 1.95), (7.8, 1.6), (8.6, 0.7)]
    return grounded(rock(Random(33), profile, 5, ["#282c48", "#b8e0ff", "#343858", "#485070"]), 2.9, "#485c58")


def basalt() -> Mesh:
    mesh = Mesh()
    for x, z, height in ((0, -0.9, 8), (1.1, 0.7, 5.6), (-1.1, 0.7, 3.9)):
        mesh.tube([(x, 0, z, 1.3), (x, height - 0.5, z, 1.3), (x, height, z, 1.3)], 6, "#241c2c", "#ff7030")
    return grounded(mesh, 3.1, "#4c3438")


def vent() -> Mesh:
    profile = [(0, 3), (2.2, 2.2), (3.6, 1.5), (4.2, 1.3), (4.6, 0.5)]
    return grounded(rock(Random(34), profile, 7, ["#281c24", "#782420", "#ff6020", "#ffd050"]), 3.7, "#a03820")


def models() -> dict[str, Mesh]:
    makers = [salt_stack, skull, pylon, amethyst, stalagmite, mushroom, shack, water_tower, barrels, thruster]
    makers += [container, dish, standing_stone, basalt, vent]
    trees = {"dead_tree": tree("#30242c", "#58444c"), "ember_tree": tree("#201820", "#ff8830")}
    return {make.__name__: make() for make in makers} | trees
