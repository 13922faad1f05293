"""The ground of Frontier's regions. Each is a lit model and a glowing one, both as long as a canyon model."""

import itertools
import math
from random import Random

import region_obstacles as things
from landscape import EDGE, LENGTH, floor, mesa, wall
from mesh import Mesh, circle, rgb, scaled
from obstacles import rock

HORIZON = 1100
SIDES = (-1, 1)


def plain(mesh: Mesh, color: str, inner: float = EDGE) -> None:
    """Level ground on both sides, out to where the fog hides it. It is in strips, since fog goes by corners."""
    for side, (near, far) in itertools.product(SIDES, itertools.pairwise((inner, 120, 400, HORIZON))):
        for step in range(3):
            start, end = -LENGTH * step / 3, -LENGTH * (step + 1) / 3
            mesh.decal([(side * near, start), (side * far, start), (side * far, end), (side * near, end)], color, 0)


def scours(mesh: Mesh, dice: Random, count: int, colors: tuple[str, ...], reach: float = EDGE - 1) -> None:
    """Slivers along the ground, by which the eye judges speed."""
    for _ in range(count):
        x, z = dice.uniform(-reach, reach), -dice.uniform(8, LENGTH - 8)
        width, length = dice.uniform(0.12, 0.4), dice.uniform(2, 8)
        mesh.decal([(x - width, z), (x, z + length), (x + width, z), (x, z - length)], dice.choice(colors), 0.03)


def crack(mesh: Mesh, start: tuple[float, float], end: tuple[float, float], width: float, color: str) -> None:
    (x, z), (end_x, end_z) = start, end
    length = math.hypot(end_x - x, end_z - z)
    dx, dz = (end_z - z) / length * width, (x - end_x) / length * width
    mesh.decal([(x - dx, z - dz), (x + dx, z + dz), (end_x + dx, end_z + dz), (end_x - dx, end_z - dz)], color, 0.04)


def lamps(post: str, light: str, height: float = 2) -> Mesh:
    """They mark the pod's limits."""
    mesh = Mesh()
    for step, side in itertools.product(range(12), SIDES):
        x, z = side * 26.5, -LENGTH * (step + 0.5) / 12
        stations = [(0, 0.14), (height, 0.14), (height + 0.4, 0.45), (height + 1, 0)]
        mesh.tube([(x, y, z, radius) for y, radius in stations], 3, post, light, light)
    return mesh


def salt_flat() -> tuple[Mesh, Mesh]:
    dice = Random(21)
    mesh, lights = floor(dice, "#f6f4f0", "#dfe2ea", "#f0eeee"), Mesh()
    plain(mesh, "#e9e9ee")
    # The crust dries into cells.
    columns, rows = 9, 16

    def corner(column: int, row: int) -> tuple[float, float]:
        slack = 0 if row in (0, rows) else 1
        x = 13 * (column - columns / 2) + slack * (3 * (-1) ** row + dice.uniform(-2, 2))
        return x, -LENGTH * row / rows + slack * dice.uniform(-4, 4)

    grid = [[corner(column, row) for column in range(columns + 1)] for row in range(rows + 1)]
    for row, column in itertools.product(range(rows), range(columns + 1)):
        crack(mesh, grid[row][column], grid[row + 1][column], 0.11, "#b8b8cc")
        if column < columns and (row + column) % 2:
            crack(mesh, grid[row][column], grid[row][column + 1], 0.3, "#b8b8cc")
    for side in SIDES:
        for _ in range(2):
            pool = circle(dice.uniform(16, 30), 8, side * dice.uniform(95, 170), -dice.uniform(40, 260))
            mesh.decal(pool, dice.choice(("#74d0e0", "#f4b4c4")), 0.15)
        peak = rock(dice, [(0, 150), (45, 70), (85, 4)], 6, ["#8c8cc0", "#c4c4e4"])
        mesh.include(peak, (side * dice.uniform(400, 480), 0, -dice.uniform(100, 200)))
        for step in range(12):
            x, z = side * 26.5, -LENGTH * (step + 0.5) / 12
            lights.tube([(x, 0, z, 0.1), (x, 4, z, 0.1)], 3, "#383850")
            lights.slab(
                [(x, 4, z), (x, 2.8, z), (x + side * 2, 3.4, z)], (0, 0, 0.05), ("#ff5030", "#2868d8")[step % 2]
            )
    return mesh, lights


# Half of the cave's cross-section, from the floor's edge to the top of the roof.
VAULT = [(EDGE, 0), (33, 6), (34, 16), (26, 27), (12, 33)]
ARCH = VAULT + [(-x, y) for x, y in reversed(VAULT)]


def crystal_cave() -> tuple[Mesh, Mesh]:
    dice, steps = Random(22), 20
    mesh, lights = floor(dice, "#56608c", "#34345c", "#444870"), Mesh()
    rings = []
    for step in range(steps + 1):
        slack = 0 if step in (0, steps) else 1
        z = -LENGTH * step / steps
        swells = [1 + slack * min(1, y) * dice.uniform(-0.1, 0.16) for _, y in ARCH]
        rings.append([(x * swell, y * swell, z) for (x, y), swell in zip(ARCH, swells, strict=True)])
    for (near, far), i in itertools.product(itertools.pairwise(rings), range(len(ARCH) - 1)):
        for corners in ([near[i], near[i + 1], far[i + 1]], [near[i], far[i + 1], far[i]]):
            mesh.facing((0, 12, near[i][2]), corners, scaled(rgb("#484078"), dice.uniform(0.6, 1.15)))
    for _ in range(26):
        x, z = dice.uniform(-22, 22), -dice.uniform(5, LENGTH - 5)
        mesh.tube([(x, 36, z, dice.uniform(1.5, 3)), (x, dice.uniform(18, 25), z, 0)], 4, "#5c5490")
    scours(mesh, dice, 70, ("#303058", "#7884b4"))
    hues = [("#1c8cc8", "#7cf4f4"), ("#8c30c0", "#f490f0"), ("#3850d8", "#98b8ff")]
    for step, side in itertools.product(range(18), SIDES):
        x, y = dice.choice(((28, 0), (28, 0), (33, 8), (28, 25)))
        z, hue = -LENGTH * (step + dice.random()) / 18, dice.choice(hues)
        for _ in range(2):
            size = dice.uniform(5, 11)
            dx, dy = -size * (dice.uniform(0.4, 0.9) if y else dice.uniform(-0.4, 0)), size * (1 - y / 14)
            z += dice.uniform(1, 3)
            stations = [(0, 0.9), (0.7, 1.5), (1, 0)]
            lights.tube([(side * (x + dx * t), y + dy * t, z + t, r) for t, r in stations], 3, *hue)
    return mesh, lights


def cave_mouth() -> Mesh:
    """The hill that the cave goes into."""
    dice, mesh = Random(23), Mesh()
    rings = [[(x, y, 0.0) for x, y in ARCH]]
    for wide, high, back in ((1.5, 1.35, 6), (3, 2, -12), (7, 2.9, -70)):
        rings.append([(x * wide, y * high * dice.uniform(0.85, 1.15), back + dice.uniform(-5, 5)) for x, y in ARCH])
    for (inner, outer), i in itertools.product(itertools.pairwise(rings), range(len(ARCH) - 1)):
        for corners in ([inner[i], inner[i + 1], outer[i + 1]], [inner[i], outer[i + 1], outer[i]]):
            mesh.facing((0, 40, 900), corners, scaled(rgb("#584884"), dice.uniform(0.7, 1.15)))
    return mesh


def buttes(colors: list[str]) -> Mesh:
    """They hide the open ends of a canyon's walls."""
    dice, mesh = Random(24), Mesh()
    for side, (x, radius, height) in itertools.product(SIDES, ((50, 13, 34), (82, 22, 46), (140, 34, 38))):
        mesh.include(mesa(dice, radius, height, colors), (side * x, 0, -8))
    return mesh


def house(dice: Random, mesh: Mesh, lights: Mesh, side: int, z: float) -> None:
    """A false-fronted house that faces the street, with windows that show from both ways along it."""
    height, long, x = dice.choice((8, 9, 13, 15)), dice.uniform(15, 21), side * dice.uniform(38, 40)
    boards = dice.choice(("#8c6c5c", "#6c7c8c", "#9c5c54", "#a49478", "#5c7468"))
    mesh.box((x, height / 2, z), (14, height, long), boards)
    mesh.box((x - side * 7, height / 2 + 1.5, z), (0.8, height + 3, long + 1), boards)
    gable = [(x - 7.5, height, z), (x + 7.5, height, z), (x, height + 3.5, z)]
    mesh.slab(gable, (0, 0, long + 1.5), "#3c3444")
    porch = [(x - side * 7, 5.4, z), (x - side * 11, 4.2, z), (x - side * 7, 4.9, z)]
    mesh.slab(porch, (0, 0, long), "#4c3c40")
    for end in SIDES:
        post = (x - side * 10.6, z + end * (long / 2 - 0.5))
        mesh.tube([(post[0], 0, post[1], 0.25), (post[0], 4.4, post[1], 0.25)], 3, "#4c3c40")
    for y, offset in itertools.product(range(2, height - 2, 5), SIDES):
        glass = rgb(dice.choice(("#ffc860", "#ffc860", "#90ffc8", "#202438")))
        square = [(-1.1, y), (1.1, y), (1.1, y + 2.4), (-1.1, y + 2.4)]
        lights.facing((0, y, z), [(x - side * 7.5, v, z + offset * 4.5 + u) for u, v in square], glass)
        for end in SIDES:
            pane = [(x + offset * 3.2 + u, v, z + end * (long / 2 + 0.1)) for u, v in square]
            lights.facing((x, y, z + end * 99), pane, glass)


def ghost_town() -> tuple[Mesh, Mesh]:
    dice = Random(25)
    mesh, lights = floor(dice, "#a8a494", "#7c7c7c", "#94948c"), lamps("#282838", "#ffd890", 4.5)
    plain(mesh, "#70767a")
    scours(mesh, dice, 80, ("#686870", "#c4c0ac"))
    for side, step in itertools.product(SIDES, range(8)):
        z = -LENGTH * (step + 0.5) / 8 + dice.uniform(-5, 5)
        if (side, step) == (1, 3):
            mesh.include(things.water_tower(), (38, 0, z), (2.6, 2.6, 2.6))
        elif (side, step) == (-1, 5):
            mesh.box((-38, 10, z), (9, 20, 9), "#b8b4ac")
            mesh.tube([(-38, 20, z, 7.5), (-38, 35, z, 0)], 4, "#3c3444")
            lights.box((-38, 15.5, z), (2.4, 4, 9.3), "#90ffc8")
        else:
            house(dice, mesh, lights, side, z)
    return mesh, lights


def hulk(dice: Random, length: float, radius: float) -> tuple[Mesh, Mesh]:
    """A starship that stands on its nose, and the lights that still burn on it."""
    mesh, lights = Mesh(), Mesh()
    paint = dice.choice(("#4c7480", "#7c8890", "#8c5844"))
    stations = [(-0.1, 0.6), (0.25, 1), (0.5, 1), (0.56, 1), (0.8, 0.9), (0.86, 0.5), (1, 0.8)]
    colors = (paint, "#5c646c", "#d8c8a8", paint, "#2c2c34", "#44444c")
    mesh.tube([(0, y * length, 0, r * radius) for y, r in stations], 7, *colors)
    for side in SIDES:
        fin = [(side * r * radius, y * length, 0) for r, y in ((0.9, 0.55), (2.1, 0.82), (2.1, 1.02), (0.8, 0.8))]
        mesh.slab(fin, (0, 0, 1), "#a8482c")
    for step in range(4):
        lights.box((0, length * (0.28 + 0.055 * step), 0), (1.4, 1.4, radius * 2.05), "#b8ff70")
    return mesh, lights


def ship_graveyard() -> tuple[Mesh, Mesh]:
    dice = Random(26)
    mesh, lights = floor(dice, "#c8a468", "#987448", "#b08c58"), lamps("#302c28", "#b8ff70")
    plain(mesh, "#94744c")
    scours(mesh, dice, 80, ("#806040", "#e0c488"))
    for x, z, length, lean in ((66, -50, 80, -0.35), (-125, -140, 105, -0.4), (-52, -255, 52, 0.45)):
        for whole, part in zip((mesh, lights), hulk(dice, length, length / 8), strict=True):
            whole.include(part, (x, 0, z), roll=lean)
    # The track runs through what is left of a freighter.
    for step in range(5):
        z, turns = -165 - 13 * step, range(dice.choice((6, 9, 9)))
        rib = [(33 * math.cos(math.pi * t / 8), 31 * math.sin(math.pi * t / 8) - 1, z, 1.3) for t in turns]
        mesh.tube(rib, 4, "#6c3c2c", "#884c30")
    mesh.box((0, 31, -191), (3, 2, 62), "#50302c")
    for side, _ in itertools.product(SIDES, range(5)):
        heap = rock(dice, [(0, dice.uniform(7, 11)), (dice.uniform(3, 7), 3)], 5, ["#6c5848", "#546068"])
        mesh.include(heap, (side * dice.uniform(39, 50), 0, -dice.uniform(10, 290)))
    return mesh, lights


def storm() -> tuple[Mesh, Mesh]:
    dice = Random(27)
    mesh = floor(dice, "#8c9c94", "#5c746c", "#74887c")
    plain(mesh, "#4c6860")
    scours(mesh, dice, 60, ("#506460", "#b0c0c0"))
    for _ in range(22):
        x, z = dice.uniform(-22, 22), -dice.uniform(12, LENGTH - 12)
        mesh.decal([(x + dx, z + 3 * dz) for dx, dz in circle(dice.uniform(1, 2.6), 7)], "#a4bcd0", 0.04)
    for side in SIDES:
        for _ in range(3):
            hill = rock(dice, [(0, 50), (10, 32), (dice.uniform(16, 28), 6)], 7, ["#3c5854", "#4c6460"])
            mesh.include(hill, (side * dice.uniform(85, 170), 0, -dice.uniform(30, 270)))
        for step in range(5):
            z = -LENGTH * (step + 0.5) / 5
            mesh.tube([(side * 31, 0, z, 0.4), (side * 31, 15, z, 0.3)], 4, "#2c2c34")
            mesh.box((side * 31, 13.5, z), (5, 0.4, 0.4), "#2c2c34")
        for x in (29, 33):
            sags = [(side * x, 12 + 1.7 * (step % 2), -LENGTH * step / 10, 0.07) for step in range(11)]
            mesh.tube(sags, 3, "#20242c")
    for _ in range(9):
        size = dice.uniform(50, 90)
        cloud = rock(dice, [(0, size * 0.5), (9, size), (24, size * 0.6)], 6, ["#586080", "#505878"])
        mesh.include(cloud, (dice.uniform(-330, 330), dice.uniform(75, 110), -dice.uniform(0, LENGTH)))
    return mesh, lamps("#20242c", "#d0e8ff")


def cinder_fields() -> tuple[Mesh, Mesh]:
    dice = Random(28)
    mesh, lights = floor(dice, "#948080", "#5c4c54", "#786468"), Mesh()
    scours(mesh, dice, 60, ("#4c3c44", "#b09894"))
    plain(mesh, "#382830", 80)
    strata = ["#883428", "#4c2c30", "#382830", "#54383c", "#30242c", "#44303c", "#382830"]
    for side in SIDES:
        mesh.include(wall(dice, 12, strata), (side * 13, 0, 0), (side, 0.7, 1))
        # A river of lava runs between the track and each wall.
        for step, (inner, outer, color) in itertools.product(range(15), ((EDGE, 29, "#ffc040"), (29, 46, "#ff5818"))):
            near, far = -LENGTH * step / 15, -LENGTH * (step + 1) / 15
            lights.decal(
                [(side * inner, near), (side * outer, near), (side * outer, far), (side * inner, far)], color, 0
            )
        for _ in range(14):
            mesh.decal(
                circle(dice.uniform(1, 2.8), 5, side * dice.uniform(31, 39), -dice.uniform(4, 296)), "#482428", 0.1
            )
        for _ in range(9):
            x, z = side * EDGE, -dice.uniform(30, LENGTH - 30)
            for width in (0.35, 0.22, 0.1):
                end = (x - side * dice.uniform(1.5, 4.5), z + dice.uniform(-9, 9))
                crack(lights, (x, z), end, width, "#ff8028")
                x, z = end
    volcano = (215, 0, -150)
    mesh.include(rock(dice, [(0, 135), (55, 62), (105, 20)], 7, ["#382830", "#502c30"]), volcano)
    lights.include(rock(dice, [(84, 36), (108, 21), (110, 12)], 9, ["#ff5818", "#ffc040"]), volcano)
    return mesh, lights


def outskirts() -> Mesh:
    """The ground beyond the canyon's walls, which shows from an open region."""
    mesh = buttes(["#c8704c", "#a8473c", "#e09a62", "#b4503e"])
    plain(mesh, "#cc925c", 80)
    return mesh


def models() -> dict[str, Mesh]:
    made = {"cave_mouth": cave_mouth(), "canyon_mouth": outskirts()}
    made["cinder_mouth"] = buttes(["#4c2c30", "#382830", "#54383c", "#30242c"])
    for make in (salt_flat, crystal_cave, ghost_town, ship_graveyard, storm, cinder_fields):
        made[make.__name__], made[f"{make.__name__}_lights"] = make()
    return made
