"""What Frontier's set pieces are built from, and its pickups. Green shows the way, red is danger and gold pays."""

import itertools
import math
from random import Random

from mesh import Mesh, circle, rgb
from obstacles import rock

GREEN, RED, GOLD, CREAM, IRON, WOOD = "#30f0a0", "#f82c38", "#ffc830", "#fff0d8", "#2c2838", "#6c4030"
SIDES = (-1, 1)
# Three bands of each region's walls, from the ground up.
WALLS = {
    "canyon": ("#642838", "#a04844", "#502438"),
    "salt_flat": ("#884068", "#c87088", "#f0c0c8"),
    "crystal_cave": ("#5c50b0", "#8878e0", "#90f8f0"),
    "ghost_town": ("#50302c", "#84503c", "#c8a878"),
    "ship_graveyard": ("#28485c", "#3c6c80", "#d86030"),
    "storm": ("#282c48", "#444c6c", "#b8d0f0"),
    "cinder_fields": ("#201828", "#3c2838", "#ff7030"),
}


def wall(colors: tuple[str, str, str]) -> Mesh:
    """8 m wide, 5 m high and 2 m deep."""
    mesh = Mesh()
    for x, height in ((-2.67, 5.2), (0, 4.5), (2.67, 4.9)):
        bands = [(0, 1.36, 1.2), (height * 0.45, 1.33, 1), (height * 0.85, 1.3, 0.9), (height, 1.05, 0.6)]
        rings = [[(x - w, y, -d), (x + w, y, -d), (x + w, y, d), (x - w, y, d)] for y, w, d in bands]
        mesh.loft(rings, [rgb(color) for color in colors])
    return mesh


def post() -> Mesh:
    mesh = Mesh()
    mesh.tube([(0, 1.5 * i, 0, 0.9) for i in range(5)] + [(0, 7, 0, 0)], 5, RED, CREAM)
    return mesh


def arrow() -> Mesh:
    """It hangs over the way through, above a stripe on the ground."""
    mesh = Mesh()
    for side, y in itertools.product(SIDES, (9, 11.6)):
        outline = [(0, y, 0), (side * 3.2, y + 2.4, 0), (side * 3.2, y + 4, 0), (0, y + 1.6, 0)]
        mesh.slab(outline, (0, 0, 0.3), GREEN)
        mesh.slab([(x * 1.12, 0.25 * (v - y - 2) + v, -0.4) for x, v, _ in outline], (0, 0, 0.1), "#08483c")
    for side, z in itertools.product(SIDES, (0, 9, 18)):
        mesh.decal([(0, z - 3), (side * 2, z + 1), (side * 2, z + 4), (0, z)], GREEN, 0.14)
    return mesh


def warning() -> Mesh:
    """A ring of radius 3 around where something will strike, and a sign that shows from afar."""
    mesh = Mesh()
    inner, outer = circle(2.3, 10), circle(3.2, 10)
    for i in range(10):
        mesh.decal([inner[i - 1], outer[i - 1], outer[i], inner[i]], RED, 0.12)
    mesh.tube([(0, 0.3, 0, 0), (0, 3.2, 0, 1.6), (0, 4, 0, 1.7)], 4, RED, CREAM)
    return mesh


def stripe() -> Mesh:
    """Where something will come down: 1 m wide, to be stretched."""
    mesh = Mesh()
    for step in range(8):
        mesh.box(((step - 3.5) / 8, 0.4, 0), (1 / 8, 0.8, 3), (RED, CREAM)[step % 2])
    return mesh


def ramp() -> Mesh:
    """1 m wide and 1 m long, rising toward -z."""
    mesh = Mesh()
    for step in range(6):
        near, far = step / 6, (step + 1) / 6
        deck = [(-0.5, 1.9 * near + 0.1, -near), (0.5, 1.9 * near + 0.1, -near)]
        deck += [(0.5, 1.9 * far + 0.1, -far), (-0.5, 1.9 * far + 0.1, -far)]
        mesh.face(deck, rgb((GREEN, "#0c6858")[step % 2]))
    for side in SIDES:
        mesh.slab(
            [(side * 0.5, 0, 0), (side * 0.5, 0, -1), (side * 0.5, 2.7, -1), (side * 0.5, 0.6, 0)], (0.04, 0, 0), CREAM
        )
    return mesh


def pit() -> Mesh:
    """A bed of burning spikes, 8 m square, to be stretched along the track."""
    dice, mesh = Random(41), Mesh()
    mesh.decal([(-4, -4), (4, -4), (4, 4), (-4, 4)], "#200818", 0.1)
    for x, z in itertools.product((-2.9, 0, 2.9), (-3.4, -1.1, 1.1, 3.6)):
        spike = Mesh()
        spike.tube([(0, 0, 0, 1.3), (0, 1.4, 0, 0.7), (0, dice.uniform(2.6, 3.4), 0, 0)], 3, "#701828", "#ff5028")
        mesh.include(spike, (x + dice.uniform(-0.3, 0.3), 0, z), (1, 1, 0.3))
    return mesh


def planks() -> Mesh:
    mesh = Mesh()
    for step in range(10):
        near, far = step / 10 - 0.5, (step + 1) / 10 - 0.5
        mesh.decal([(-0.5, near), (0.5, near), (0.5, far), (-0.5, far)], ("#c89058", "#98643c")[step % 2], 0.12)
    return mesh


def rib() -> Mesh:
    """One hoop of a tunnel: 2 m between its feet, to be stretched."""
    mesh = Mesh()
    outline = [(1.1, 0), (1.1, 8.5), (0.7, 11.5), (-0.7, 11.5), (-1.1, 8.5), (-1.1, 0)]
    for (x, y), (next_x, next_y) in itertools.pairwise(outline):
        corners = [(x, y, 0), (next_x, next_y, 0), (next_x * 1.18, next_y * 1.12, 0), (x * 1.18, y * 1.12, 0)]
        mesh.slab(corners, (0, 0, 1.5), WOOD)
    mesh.box((0, 11.2, 0), (0.5, 0.5, 1.8), "#fff0a0")
    return mesh


def roof() -> Mesh:
    """What a tunnel has between two hoops: 1 m long."""
    mesh = Mesh()
    outline = [(1.25, 7), (1.25, 9.2), (0.8, 12.6), (-0.8, 12.6), (-1.25, 9.2), (-1.25, 7)]
    for (x, y), (next_x, next_y) in itertools.pairwise(outline):
        corners = [(x, y, 0), (next_x, next_y, 0), (next_x, next_y, -1), (x, y, -1)]
        mesh.face(corners, rgb("#54384c"))
        mesh.face(corners[::-1], rgb("#54384c"))
    return mesh


def needle() -> Mesh:
    """A spire of 20 m that is about to fall."""
    profile = [(0, 1.9), (4, 1.6), (5, 1.9), (10, 1.5), (11, 1.8), (16, 1.4), (17, 1.7), (20, 1.2)]
    return rock(Random(42), [(y, 1.3 * radius) for y, radius in profile], 5, ["#501c38", "#f8d0a0"])


def bison() -> Mesh:
    """It runs toward +x."""
    mesh, hide, mane = Mesh(), "#6c3c28", "#38201c"
    mesh.tube([(0, 2.3, z, r) for z, r in ((-2.4, 0.7), (-1.6, 1.2), (0, 1.3))], 6, hide)
    mesh.tube(
        [(0, y, z, r) for y, z, r in ((2.6, -0.2, 1.4), (2.8, 0.9, 1.75), (2.2, 2, 1), (1.7, 2.9, 0.55))], 6, mane
    )
    for side in SIDES:
        mesh.tube([(side * 0.7, 2.6, 2.1, 0.25), (side * 1.4, 3, 2.3, 0.2), (side * 1.2, 3.9, 2.7, 0)], 3, CREAM)
        for z, stride in ((-1.6, -0.8), (0.9, 0.8)):
            mesh.tube([(side * 0.7, 1.8, z, 0.5), (side * 0.7, 0, z + stride + side * 0.4, 0.25)], 3, mane)
    return mesh.turned(math.pi / 2)


def phantom() -> Mesh:
    """A bison in one colour."""
    mesh = Mesh()
    mesh.faces = [(corners, ((1, 1, 1),) * 3) for corners, _ in bison().faces]
    return mesh


def chassis() -> Mesh:
    """Of a railway car 11 m long, along x."""
    mesh = Mesh()
    mesh.box((0, 0.9, 0), (11, 0.4, 3), IRON)
    for x in (-4, -2.4, 2.4, 4):
        mesh.tube([(x, 0.6, -1.6, 0.65), (x, 0.6, 1.6, 0.65)], 6, "#b83028")
    return mesh


def boxcar() -> Mesh:
    mesh = chassis()
    mesh.box((0, 3.2, 0), (10.4, 4.2, 3.2), "#a83830")
    mesh.box((0, 3, 0), (2.8, 3.4, 3.4), "#e8b860")
    mesh.box((0, 5.45, 0), (10.9, 0.4, 3.6), IRON)
    return mesh


def locomotive() -> Mesh:
    """It heads toward +x."""
    mesh, boiler = chassis(), Mesh()
    boiler.tube([(0, 2.9, z, 1.7) for z in (-1.5, 0.6, 1, 3.6, 4.6)], 8, "#1c5c54", GOLD, "#1c5c54", IRON)
    mesh.include(boiler.turned(math.pi / 2))
    mesh.box((-3.3, 3.6, 0), (3.8, 5, 3.3), "#a83830")
    mesh.box((-3.3, 4.7, 0), (2, 1.3, 3.4), "#ffe8a0")
    mesh.box((-3.3, 6.3, 0), (4.6, 0.4, 3.8), IRON)
    mesh.tube([(3.4, 4, 0, 0.5), (3.4, 5.8, 0, 0.55), (3.4, 7, 0, 1.2), (3.4, 7.5, 0, 0.8)], 6, IRON, IRON, GOLD)
    mesh.slab([(4.6, 0.2, 0), (6.6, 0.2, 0), (4.6, 2, 0)], (0, 0, 3), "#b83028")
    return mesh


def rails() -> Mesh:
    mesh = Mesh()
    mesh.decal([(-90, -2.6), (90, -2.6), (90, 2.6), (-90, 2.6)], "#584048", 0.08)
    for z in SIDES:
        mesh.box((0, 0.2, z * 1.2), (180, 0.25, 0.25), "#c8c8d8")
    for side, slope in itertools.product(SIDES, SIDES):
        arm = [(-2, 7.6 - slope), (2, 7.6 + slope), (2, 8.4 + slope), (-2, 8.4 - slope)]
        mesh.slab([(side * 26.5 + x, y, 5 + 0.1 * slope) for x, y in arm], (0, 0, 0.2), (CREAM, RED)[slope > 0])
        mesh.box((side * 26.5, 4, 4.6), (0.4, 8, 0.4), IRON)
    return mesh


def door() -> Mesh:
    """30 m wide, with its leading edge at x = 0 and the rest toward +x."""
    mesh = Mesh()
    mesh.box((15.7, 3.5, 0), (28.6, 7, 1.6), "#3c485c")
    for step in range(5):
        mesh.box((0.7, 0.7 + 1.4 * step, 0), (1.4, 1.4, 2), (RED, CREAM)[step % 2])
        mesh.box((5 + 5.5 * step, 3.5, 0), (0.7, 7.2, 2), IRON)
    return mesh


def gantry() -> Mesh:
    mesh = Mesh()
    mesh.box((0, 20.5, 0), (56, 1.4, 1.4), "#c88828")
    for side in SIDES:
        mesh.box((side * 27.5, 10, 0), (1.4, 20, 1.4), IRON)
    return mesh


def wrecking_ball() -> Mesh:
    """It hangs 17 m below its origin."""
    mesh = Mesh()
    mesh.tube([(0, 0, 0, 0.22), (0, -15, 0, 0.22)], 3, IRON)
    stations = [(-14.2, 0.8), (-15.2, 2.2), (-16.4, 2.8), (-17.6, 2.8), (-18.8, 2.2), (-19.8, 0.8)]
    mesh.tube([(0, y, 0, radius) for y, radius in stations], 8, IRON, "#484860", RED, "#484860", IRON)
    return mesh


def geyser() -> Mesh:
    profile = [(0, 2.3), (3, 1.7), (8, 2), (11, 2.5), (12.5, 3.6), (14.5, 3), (15.5, 1)]
    return rock(Random(43), profile, 7, ["#2888d8", "#48b0f0", "#80d4f8", "#b8ecff", "#ffffff", "#ffffff"])


def twister() -> Mesh:
    mesh = Mesh()
    path = [(0.12 * i * math.cos(i), 2.6 * i, 0.12 * i * math.sin(i), 1.7 + 0.06 * i * i) for i in range(10)]
    mesh.tube(path, 7, "#786888", "#d8d0dc")
    return mesh


def roller() -> Mesh:
    """A ball of radius 2.6 about its origin."""
    profile = [(-2.6, 0.9), (-1.5, 2.3), (0, 2.8), (1.5, 2.3), (2.6, 0.9)]
    return rock(Random(44), profile, 7, ["#502c44", "#a85854", "#683850", "#d08860"])


def bolt() -> Mesh:
    dice, mesh = Random(45), Mesh()
    path = [((-1) ** i * dice.uniform(0.5, 3) * min(1, i / 2), 7 * i, 0, 1.1 - 0.06 * i) for i in range(13)]
    mesh.tube(path, 4, "#ffffff", "#fff8a0")
    mesh.tube([(0, 0, 0, 2.6), (0, 4, 0, 0.8)], 6, "#fff070")
    return mesh


def worm_segment() -> Mesh:
    mesh = Mesh()
    stations = [(-2.8, 1.9), (-1.4, 2.7), (1.4, 2.7), (2.8, 1.9)]
    mesh.tube([(0, 0, z, radius) for z, radius in stations], 7, "#58285c", "#b85880", "#e8a088")
    mesh.tube([(0, 2, 0, 0.9), (0, 4.4, -1, 0)], 3, CREAM)
    return mesh.turned(math.pi / 2)


def worm_head() -> Mesh:
    mesh = Mesh()
    stations = [(-2.8, 2), (0, 2.9), (2.4, 3.2), (2.5, 0.2)]
    mesh.tube([(0, 0, z, radius) for z, radius in stations], 7, "#58285c", "#b85880", "#400818")
    for x, y in circle(2.7, 7):
        mesh.tube([(x, y, 2.2, 0.6), (x * 1.2, y * 1.2, 5, 0)], 3, CREAM)
    return mesh.turned(math.pi / 2)


def nugget() -> Mesh:
    mesh = Mesh()
    mesh.tube([(0, -1.1, 0, 0), (0, 0.2, 0, 0.95), (0, 0.75, 0, 0.55)], 5, "#f09810", "#ffe860")
    return mesh


def star() -> Mesh:
    mesh = Mesh()
    reaches = [(2.3 if i % 2 == 0 else 1.05, math.tau * i / 10) for i in range(10)]
    points = [(-reach * math.sin(turn), reach * math.cos(turn), 0) for reach, turn in reaches]
    for i, side in itertools.product(range(10), SIDES):
        mesh.facing(
            (0, 0, side * 99), [(0, 0, side * 0.6), points[i - 1], points[i]], rgb(("#f09810", "#fff080")[i % 2])
        )
    return mesh


def fuel() -> Mesh:
    mesh = Mesh()
    stations = [(-1.2, 0.85), (-0.3, 0.85), (0.3, 0.85), (1, 0.85), (1.3, 0.3), (1.7, 0.3)]
    mesh.tube([(0, y, 0, radius) for y, radius in stations], 6, "#1878f8", "#ffffff", "#1878f8", "#70d0ff", "#ffffff")
    return mesh


def models() -> dict[str, Mesh]:
    makers = [
        post,
        arrow,
        warning,
        stripe,
        ramp,
        pit,
        planks,
        rib,
        roof,
        needle,
        bison,
        phantom,
        boxcar,
        locomotive,
        rails,
    ]
    makers += [door, gantry, wrecking_ball, geyser, twister, roller, bolt, worm_segment, worm_head, nugget, star, fuel]
    walls = {f"{region}_wall": wall(colors) for region, colors in WALLS.items()}
    return {make.__name__: make() for make in makers} | walls | {"flatcar": chassis()}
