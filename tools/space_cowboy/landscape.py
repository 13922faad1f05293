"""The canyon, its gates and the sky. A canyon model runs from z = 0 to -LENGTH, and any two join."""

import itertools
import math
from random import Random

from mesh import Color, Mesh, Point, dot, mix, rgb, scaled, unit
from obstacles import cactus, rock

LENGTH, EDGE = 300, 27
STRATA = ["#d98a56", "#a8473c", "#d9794e", "#f0b078", "#b4503e", "#c9663f", "#e09a62"]
MESA = ["#c8704c", "#a8473c", "#e09a62", "#b4503e"]
# A wall's profile: metres out from the edge, and the share of its height.
PROFILE = [(0, 0), (9, 0.13), (11, 0.42), (15, 0.47), (16, 0.58), (17, 0.92), (21, 1), (60, 0.95)]


def wall(dice: Random, tallest: float, strata: list[str] = STRATA) -> Mesh:
    mesh, steps, rows = Mesh(), 20, []
    phase, waves = dice.uniform(0, math.tau), dice.choice((1.5, 2, 2.5))
    for step in range(steps + 1):
        # Every wall has the same outline at both ends.
        freedom = min(1, min(step, steps - step) / 2)
        swell = min(1, max(0, 0.5 + 1.1 * math.sin(phase + math.tau * waves * step / steps)))
        height = 14 + freedom * (5 + tallest * swell + dice.uniform(-1.5, 1.5) - 14)
        setback = freedom * dice.uniform(0, 9)
        row = []
        for out, share in PROFILE:
            rough = freedom * min(1, out)
            x = EDGE + out + rough * (setback + dice.uniform(-1, 1))
            row.append((x, height * share, -LENGTH * step / steps + rough * dice.uniform(-3, 3)))
        rows.append(row)
    for near, far in itertools.pairwise(rows):
        for band, color in enumerate(strata):
            tint = scaled(rgb(color), dice.uniform(0.95, 1.05))
            mesh.face([near[band], near[band + 1], far[band + 1], far[band]], tint)
    return mesh


def floor(dice: Random, middle: str = "#e8c080", edge: str = "#cc925c", apron: str = "#eeb278") -> Mesh:
    mesh, columns, steps = Mesh(), 6, 20

    def corner(column: int, step: int) -> Point:
        inner = 0 < column < columns and 0 < step < steps
        x, z = EDGE * (2 * column / columns - 1), -LENGTH * step / steps
        return (x + dice.uniform(-3, 3), 0, z + dice.uniform(-5, 5)) if inner else (x, 0, z)

    grid = [[corner(column, step) for column in range(columns + 1)] for step in range(steps + 1)]
    for near, far in itertools.pairwise(grid):
        for i in range(columns):
            for corners in ([near[i], near[i + 1], far[i + 1]], [near[i], far[i + 1], far[i]]):
                outward = abs(i + 0.5 - columns / 2) / columns
                mesh.face(corners, mix(rgb(middle), rgb(edge), outward + dice.uniform(-0.1, 0.45)))
    # An apron under the next section hides the hairline that rounding leaves between the two.
    end, sand = -LENGTH, rgb(apron)
    mesh.face([(-EDGE, 0, end), (EDGE, 0, end), (EDGE, -0.2, end - 1), (-EDGE, -0.2, end - 1)], sand)
    return mesh


def mesa(dice: Random, radius: float, height: float, colors: list[str] = MESA) -> Mesh:
    profile = [(0, 1.7), (0.38, 1.05), (0.62, 0.98), (0.72, 0.97), (1, 0.86)]
    return rock(dice, [(y * height, r * radius) for y, r in profile], 7, colors)


def canyon(seed: int) -> Mesh:
    dice = Random(seed)
    mesh = floor(dice)
    for side in (-1, 1):
        mesh.include(wall(dice, dice.uniform(14, 30)), scale=(side, 1, 1))
        at = (side * dice.uniform(125, 190), 0, -dice.uniform(60, 240))
        mesh.include(mesa(dice, dice.uniform(18, 38), dice.uniform(65, 105)), at)
        mesh.include(cactus(), (side * dice.uniform(30, 32), 0, -dice.uniform(20, 280)), (0.8, 0.9, 0.8))
    for _ in range(110):
        x, z = dice.uniform(-EDGE + 1, EDGE - 1), -dice.uniform(8, LENGTH - 8)
        width, length = dice.uniform(0.12, 0.4), dice.uniform(2, 8)
        scour = [(x - width, 0.03, z), (x, 0.03, z + length), (x + width, 0.03, z), (x, 0.03, z - length)]
        mesh.face(scour, rgb(dice.choice(("#c08454", "#f8dca0"))))
    for _ in range(24):
        x, z, size = dice.uniform(-EDGE, EDGE), -dice.uniform(0, LENGTH), dice.uniform(0.25, 0.5)
        mesh.tube([(x, 0, z, size), (x, size * 0.6, z, 0)], 3, dice.choice(("#c07850", "#b08a50")))
    return mesh


def beacons() -> Mesh:
    """Lamps that mark the pod's limits and beat out its speed."""
    mesh = Mesh()
    for step in range(15):
        for x in (-26.5, 26.5):
            z = -LENGTH * (step + 0.5) / 15
            mesh.tube(
                [(x, 0, z, 0.14), (x, 2, z, 0.14), (x, 2.4, z, 0.42), (x, 3, z, 0)], 3, "#50283c", *["#fff0a8"] * 2
            )
    return mesh


def gate() -> Mesh:
    mesh, wood = Mesh(), "#7a4838"
    for side in (-1, 1):
        mesh.tube([(side * 28, 0, 0, 1.2), (side * 28, 21, 0, 0.9)], 5, wood)
        mesh.tube([(side * 28, 11, 0, 0.5), (side * 21, 17.5, 0, 0.5)], 4, wood)
    mesh.box((0, 18, 0), (62, 1.5, 1.2), wood)
    return mesh


def gate_lights() -> Mesh:
    mesh = Mesh()
    mesh.box((0, 17, 0.5), (42, 0.4, 0.4), "#6cf4ec")
    mesh.face([(-EDGE, 0.06, 0.7), (EDGE, 0.06, 0.7), (EDGE, 0.06, -0.7), (-EDGE, 0.06, -0.7)], rgb("#6cf4ec"))
    reaches = [(4.2 if i % 2 == 0 else 1.8, math.tau * i / 10) for i in range(10)]
    points = [(-reach * math.sin(turn), 19 + reach * math.cos(turn), 0.8) for reach, turn in reaches]
    for i in range(10):
        mesh.face([(0, 19, 1.4), points[i - 1], points[i]], rgb("#ffe07a" if i % 2 else "#f0a83c"))
    return mesh


def planet(bands: list[str], rows: int, night: str) -> Mesh:
    """A ball of radius 1, with its day and night painted on."""
    mesh, light, sides = Mesh(), unit((-0.75, -0.2, 0.55)), 2 * rows

    def point(row: int, side: int) -> Point:
        latitude, turn = math.pi * (row / rows - 0.5), math.tau * side / sides
        return math.cos(latitude) * math.sin(turn), math.sin(latitude), math.cos(latitude) * math.cos(turn)

    for row in range(rows):
        day = rgb(bands[row % len(bands)])
        for side in range(sides):
            corners = [point(row, side), point(row, side + 1), point(row + 1, side + 1), point(row + 1, side)]
            if max(z for _, _, z in corners) > -0.6:
                mesh.face(corners, [mix(rgb(night), day, 0.3 + 1.1 * dot(corner, light)) for corner in corners])
    return mesh


def giant() -> Mesh:
    bands = ["#f7c9a0", "#f0a888", "#fbdcb4", "#e08880", "#f0a888", "#f7c9a0", "#d87884"]
    mesh = planet(bands, 20, "#4a2c6c")
    for inner, outer, color in ((1.3, 1.52, "#c8849c"), (1.52, 1.72, "#f7d0b0"), (1.78, 1.92, "#d89ca4")):
        for step in range(56):
            a, b = math.tau * step / 56, math.tau * (step + 1) / 56
            corners = [
                (r * math.sin(t), 0, r * math.cos(t)) for r, t in ((inner, a), (outer, a), (outer, b), (inner, b))
            ]
            colors = [mix(rgb("#6c4080"), rgb(color), 0.7 - 0.3 * x) for x, _, _ in corners]
            mesh.face(corners, colors)
            mesh.face(corners[::-1], colors[::-1])
    return mesh


def moon() -> Mesh:
    return planet(["#a8f0e4", "#8cdcd8", "#a8f0e4", "#c4f8e8", "#7cccd0"], 12, "#3c3070")


def halo() -> Mesh:
    """A disc of radius 1 that fades to black, for additive glows."""
    mesh, sides = Mesh(), 20
    stops: list[tuple[float, Color]] = [(0, (1, 1, 1)), (0.4, (0.35, 0.35, 0.35)), (1, (0, 0, 0))]
    for (inner, bright), (outer, dim) in itertools.pairwise(stops):
        for side in range(sides):
            a, b = math.tau * side / sides, math.tau * (side + 1) / sides
            corners = [
                (r * math.cos(t), r * math.sin(t), 0) for r, t in ((inner, a), (outer, a), (outer, b), (inner, b))
            ]
            mesh.face(corners, [bright, dim, dim, bright])
    return mesh
