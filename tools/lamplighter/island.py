"""Lamplighter's island and what stands on it. The sea is at y = 0, and the player starts facing toward -z."""

import math
import random
from itertools import pairwise

from keeper import DARK, column
from space_cowboy.mesh import Mesh, Point, mix, rgb, scaled

CELL, REACH = 1.25, 24
STONE, WOOD = "#a8a2ac", "#9a6c48"
LIGHTHOUSE, RUIN, CAMP = (3, -15), (-14, -3), (2.5, 6)
COTTAGES = [(-6.5, 4.5, "#c8503c"), (9.5, -1.5, "#3f6f9c")]
PATHS = [[(0, 22), (-0.5, 12), (-1.5, 5), (1, -1), (-2, -7), (3, -11)], [(1, -1), (-9, -3)], [(-1, 3), (9, 4), (19, 3)]]
STACKS = [(22.5, 3, 1.0), (25.6, 1.5, 1.6), (28, -1.2, 2.2), (28.5, -5.4, 2.8)]
JETTY_TOP, RUIN_TOP = 1.0, 3.3


def smooth(amount: float) -> float:
    amount = min(1, max(0, amount))
    return amount * amount * (3 - 2 * amount)


def height(x: float, z: float) -> float:
    shore = 24 + 1.6 * math.sin(3 * math.atan2(z, x) + 4) + math.sin(5 * math.atan2(z, x))
    land = -1.6 + 3.2 * smooth((shore + 3 - math.hypot(x, z)) / 11)
    hill = 3.6 * smooth((13 - math.dist((x, z), LIGHTHOUSE)) / 9)
    return land + hill + 0.15 * math.sin(x * 0.5) * math.cos(z * 0.4)


def on_ground(x: float, z: float, above: float = 0) -> Point:
    return x, round(height(x, z) + above, 2), z


def distance_to_path(x: float, z: float) -> float:
    steps = (
        (a[0] + (b[0] - a[0]) * step / 20, a[1] + (b[1] - a[1]) * step / 20)
        for path in PATHS
        for a, b in pairwise(path)
        for step in range(21)
    )
    return min(math.dist((x, z), step) for step in steps)


def ground() -> Mesh:
    chance, mesh = random.Random(3), Mesh()
    span = range(-REACH, REACH + 1)
    corners, tints = {}, {}
    for cell in ((across, along) for across in span for along in span):
        x, y, z = corners[cell] = on_ground(*((axis + chance.uniform(-0.25, 0.25)) * CELL for axis in cell))
        grass = mix(rgb("#5a9e4e"), rgb("#8cba58"), 0.5 + 0.5 * math.sin(x * 0.3 + z * 0.23))
        inland = mix(rgb("#c8a878"), grass, (distance_to_path(x, z) - 0.8) / 0.5)
        tints[cell] = mix(rgb("#e4cc9a"), inland, (y - 0.6) / 0.4)
    for across in span[:-1]:
        for along in span[:-1]:
            a, b, c, d = (across, along), (across, along + 1), (across + 1, along + 1), (across + 1, along)
            for triangle in [(a, b, c), (a, c, d)]:
                shade = chance.uniform(0.95, 1.03)
                if max(corners[cell][1] for cell in triangle) > -1.2:
                    mesh.face([corners[cell] for cell in triangle], [scaled(tints[cell], shade) for cell in triangle])
    return mesh


def cottage(roof: str) -> Mesh:
    mesh = Mesh()
    mesh.box((0, 0, 0), (4.2, 0.9, 3.6), STONE)
    mesh.slab([(-2, 0, 0), (2, 0, 0), (2, 2.3, 0), (0, 3.8, 0), (-2, 2.3, 0)], (0, 0, 3.4), "#f4e6cc")
    for side in (-1, 1):
        mesh.slab([(0, 3.75, 0), (2.5 * side, 1.9, 0), (2.5 * side, 2.15, 0), (0, 4.05, 0)], (0, 0, 4), roof)
        for z in (-1.66, 1.66):
            mesh.box((1.96 * side, 1.3, z), (0.18, 1.9, 0.18), WOOD)
    mesh.box((0, 2.3, 1.7), (4, 0.16, 0.1), WOOD)
    mesh.box((-0.8, 1, 1.8), (0.9, 1.9, 0.1), "#6a4432")
    mesh.box((1, 3.7, -0.6), (0.55, 1.5, 0.55), STONE)
    return mesh


def lighthouse() -> Mesh:
    tower = [(-1, 2.3), (0.6, 2.2), (0.6, 1.9), (2.6, 1.7), (4.6, 1.5), (6.6, 1.3), (6.9, 1.9), (7.15, 1.9)]
    mesh = column(0, 0, tower, STONE, STONE, "#f4ece0", "#d04838", "#f4ece0", DARK, DARK, sides=12)
    mesh.include(column(0, 0, [(8.5, 1.45), (9.5, 0.12), (10, 0.03)], "#d04838", sides=12))
    for turn in range(6):
        x, z = math.cos(turn * math.tau / 6), math.sin(turn * math.tau / 6)
        mesh.box((x, 7.85, z), (0.1, 1.4, 0.1), DARK)
    mesh.box((0, 1, 1.9), (0.9, 2, 0.7), "#6a4432")
    return mesh


def ruin() -> Mesh:
    """A terrace with stairs on its east side."""
    mesh = Mesh()
    mesh.box((0, RUIN_TOP - 2, 0), (6, 4, 6), "#948e9c")
    for step in range(1, 9):
        mesh.box((2.75 + step * 0.5, RUIN_TOP - step * 0.22 - 1, 0), (0.5, 2, 2.4), [STONE, "#b8b2b8"][step % 2])
    for x, z, tall in [(-2.4, -2.4, 3.2), (-2.4, 2.4, 3.2), (2.4, -2.4, 2), (2.4, 2.4, 1.1)]:
        rings = [(0, 0.5), (0.25, 0.5), (0.3, 0.34), (tall, 0.3)]
        mesh.include(column(x, z, rings, "#d0c8c4"), (0, RUIN_TOP, 0))
    mesh.box((-2.4, RUIN_TOP + 3.4, 0), (0.9, 0.5, 6), "#d0c8c4")
    return mesh


def jetty() -> Mesh:
    mesh = Mesh()
    for plank in range(20):
        mesh.box((0, JETTY_TOP - 0.06, 19 + plank * 0.5), (2.4, 0.12, 0.5), [WOOD, "#aa7c52", "#8c6040"][plank % 3])
    for z in (22.5, 25.5, 28.5):
        for x in (-1.25, 1.25):
            mesh.include(column(x, z, [(-1, 0.13), (1.4, 0.13)], "#6a4432", sides=6))
    return mesh


def boulder(size: float) -> Mesh:
    return column(0, 0, [(-0.5 * size, 0.8 * size), (0.3 * size, size), (0.8 * size, 0.55 * size)], "#8e8898", sides=5)


def camp() -> Mesh:
    mesh = Mesh()
    for turn in range(8):
        x, z = math.cos(turn * math.tau / 8), math.sin(turn * math.tau / 8)
        mesh.include(boulder(0.2), (0.6 * x, 0.03, 0.6 * z))
        if turn % 2:
            mesh.tube([(0.4 * x, 0, 0.4 * z, 0.07), (0, 0.4, 0, 0.05)], 5, "#54382a")
    mesh.tube([(1.7, 0.2, -0.9, 0.24), (2, 0.2, 0.9, 0.24)], 7, "#7a5238")
    return mesh


def open_places(seed: int, count: int, clearance: float) -> list[Point]:
    """Places on the grass that keep clear of paths, buildings and each other."""
    chance, places = random.Random(seed), []
    taken = [LIGHTHOUSE, RUIN, CAMP, *((x, z) for x, z, _ in COTTAGES)]
    while len(places) < count:
        x, z = chance.uniform(-24, 24), chance.uniform(-24, 24)
        is_clear = distance_to_path(x, z) > 1.3 + clearance and all(
            math.dist((x, z), at) > 3 + clearance for at in taken
        )
        if height(x, z) > 1 and is_clear and all(math.dist((x, z), at[::2]) > clearance for at in places):
            places.append(on_ground(x, z))
    return places


TREES = open_places(5, 26, 2.6)


def solid() -> Mesh:
    """All that the player can stand on or walk into."""
    mesh, chance = ground(), random.Random(7)
    for x, z, roof in COTTAGES:
        mesh.include(cottage(roof), on_ground(x, z))
    mesh.include(lighthouse(), on_ground(*LIGHTHOUSE))
    mesh.include(ruin(), (RUIN[0], 0, RUIN[1]))
    mesh.include(jetty())
    mesh.include(camp(), on_ground(*CAMP))
    for x, z, top in STACKS:
        radius = 2 if top == STACKS[-1][2] else 1.15
        rings = [(-1, radius * 1.25), (top - 0.2, radius), (top, radius * 0.94)]
        mesh.include(column(x, z, rings, "#8e8898", "#74ac54", sides=7))
    for place in open_places(11, 12, 1.5):
        mesh.include(boulder(chance.uniform(0.4, 1)), place, roll=chance.uniform(-0.3, 0.3))
    for place in TREES:
        mesh.include(column(0, 0, [(-0.4, 0.28), (2.2, 0.16)], "#74503a", sides=6), place)
    return mesh


def greenery() -> Mesh:
    mesh, chance = Mesh(), random.Random(9)
    for place in TREES:
        size, color = chance.uniform(0.85, 1.25), chance.choice(["#2f7a52", "#3c8c54", "#2a6c58"])
        for tier in range(3):
            cone = column(0, 0, [(0, 1.45 - tier * 0.35), (1.7, 0.02)], color, sides=7)
            mesh.include(cone, (place[0], place[1] + 1.7 + tier * size, place[2]), (size, size, size))
    for place in open_places(13, 260, 0.1):
        for lean in (-0.45, 0, 0.4):
            mesh.include(column(0, 0, [(-0.05, 0.05), (0.32, 0)], "#9cd064", sides=3), place, roll=lean)
        if chance.random() < 0.4:
            petals = chance.choice(["#ffffff", "#ffd060", "#ff8fa8"])
            mesh.include(column(0, 0, [(0.26, 0.02), (0.35, 0.09)], petals, sides=5), place)
    return mesh


def windows() -> Mesh:
    mesh = Mesh()
    for x, z, _ in COTTAGES:
        panes = Mesh()
        for across in (-0.19, 0.19):
            for y in (1.2, 1.58):
                panes.box((0.9 + across, y, 0), (0.32, 0.32, 3.44), "#ffd080")
                panes.box((0, y, across), (4.04, 0.32, 0.32), "#ffd080")
        mesh.include(panes, on_ground(x, z))
    return mesh


def lamp() -> Mesh:
    mesh = column(0, 0, [(-0.4, 0.22), (0.3, 0.18), (0.45, 0.07), (1.9, 0.05), (2.02, 0.18)], "#464060", sides=6)
    mesh.include(column(0, 0, [(2.46, 0.36), (2.7, 0.04), (2.85, 0.01)], "#464060", sides=6))
    return mesh


def crate() -> Mesh:
    mesh = Mesh()
    mesh.box((0, 0, 0), (0.82, 0.82, 0.82), "#c8965c")
    for first in (-0.39, 0.39):
        for second in (-0.39, 0.39):
            mesh.box((0, first, second), (0.9, 0.12, 0.12), WOOD)
            mesh.box((first, 0, second), (0.12, 0.9, 0.12), WOOD)
            mesh.box((first, second, 0), (0.12, 0.12, 0.9), WOOD)
    return mesh


def beams() -> Mesh:
    """Two cones that fade to black, which adds no light."""
    mesh, bright, dark = Mesh(), rgb("#6a5c3c"), rgb("#000000")
    for direction in (-1, 1):
        turns = [turn * math.tau / 12 for turn in range(13)]
        rim = [(3.5 * math.cos(turn), 2.5 * math.sin(turn) - 1, 36 * direction) for turn in turns]
        for first, second in pairwise(rim[::-direction]):
            mesh.face([(0, 0, 0), second, first], [bright, dark, dark])
    return mesh


def places() -> dict[str, list[Point]]:
    """Where the game puts each kind of thing."""
    last_x, last_z, last_top = STACKS[-1]
    lamps = [on_ground(-2.6, 10), on_ground(7, 2), on_ground(0.4, -11.5), (RUIN[0] - 0.5, RUIN_TOP, RUIN[1])]
    lamps += [(0.8, JETTY_TOP, 28), (last_x, last_top, last_z - 0.6)]
    return {
        "island": [(0, 0, 0)],
        "lamp": lamps,
        "crate": [
            on_ground(-3.6, 7.2, 0.5),
            on_ground(-3.4, 6.1, 0.5),
            on_ground(-3.5, 6.7, 1.45),
            on_ground(12, 6, 0.5),
        ],
        "fire": [on_ground(*CAMP)],
        "beacon": [on_ground(*LIGHTHOUSE, 7.8)],
        "keeper": [on_ground(-0.4, 14, 0.9)],
    }
