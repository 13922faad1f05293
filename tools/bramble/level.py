"""Bramble's first map. From here on it can as well be edited in Tiled."""

from pathlib import Path

import scenery
import tiled
from pixels import Image, sheet
from tiled import TILE

HEIGHT, WATER_ROW = 26, 22
# A letter for each column: level ground, a slope, or water. A number before a stretch is the row of its surface.
PROFILE = r"""
    8 __ 21 __________//______\\__________~~~___________ 19 _______ 13 _________\\\____
    ~~~~~~~~~~ 16 ________ 11 _________~~~~~~~ 17 ______\\___/______\___________ 8 __
"""
LEDGES = [(24, 19, 3), (28, 17, 3), (48, 17, 3), (50, 15, 3), (47, 13, 2), (115, 16, 2), (118, 14, 3)]
BERRIES = [(3, 20), (10, 19), (12, 18), (15, 17), (17, 17), (25, 18), (29, 16), (30, 16), (33, 18), (40, 18), (47, 12)]
BERRIES += [
    (58, 11),
    (63, 12),
    (72, 14),
    (74, 14),
    (76, 14),
    (84, 10),
    (84, 8),
    (91, 8),
    (99, 12),
    (119, 13),
    (120, 13),
]
# These stand on the ground of their columns.
STANDING = {
    "beetle": [27, 57, 106, 116],
    "thorns": [39, 40, 91],
    "flag": [44, 67, 88],
    "mushroom": [84],
    "home": [127],
    "hero": [8],
}
LIFTS = [((70.5, 16.25), (7, 0)), ((99.5, 11.25), (0, 6))]
TREES = [2, 15, 35, 55, 79, 92, 103]
BUSHES = [7, 22, 42, 59, 65, 89, 120, 131]


class Tiles:
    """A tileset that grows as the map asks for pictures."""

    def __init__(self) -> None:
        self.images: list[Image] = []
        self.details: dict[int, dict] = {}

    def number(self, image: Image, **details: object) -> int:
        if not image.pixels:
            return 0
        known = [other.pixels for other in self.images]
        if image.pixels not in known:
            known.append(image.pixels)
            self.images.append(image)
        index = known.index(image.pixels)
        if details:
            self.details[index] = {"id": index} | details
        return index + 1

    def stamp(self, layer: list[list[int]], image: Image, left: int, ground_row: int) -> None:
        rows = image.height // TILE
        for row in range(rows):
            for column in range(image.width // TILE):
                cell = Image(TILE, TILE)
                cell.paste(image, -column * TILE, -row * TILE)
                if cell.pixels:
                    layer[ground_row - rows + row][left + column] = self.number(cell)


def outline(*corners: tuple[int, int]) -> dict:
    shape = {"x": 0, "y": 0, "width": 0, "height": 0, "polygon": [{"x": x, "y": y} for x, y in corners]}
    return tiled.object_layer("", [shape]) | {"x": 0, "y": 0, "opacity": 1, "visible": True}


def read_profile() -> tuple[list[str], list[int]]:
    """Each column's letter, and the row of its top tile."""
    letters, tops, row = [], [], 0
    for word in PROFILE.split():
        if word.isdigit():
            row = int(word)
            continue
        for letter in word:
            row -= letter == "/"
            letters.append(letter)
            tops.append(HEIGHT if letter == "~" else row)
            row += letter == "\\"
    return letters, tops


LETTERS, TOPS = read_profile()
WIDTH = len(TOPS)


def empty() -> list[list[int]]:
    return [[0] * WIDTH for _ in range(HEIGHT)]


def ground_layer(tiles: Tiles) -> list[list[int]]:
    layer = empty()
    triangles = {-1: outline((0, 16), (16, 0), (16, 16)), 1: outline((0, 0), (16, 16), (0, 16))}
    for column, top in enumerate(TOPS):
        slope = {"/": -1, "\\": 1}.get(LETTERS[column], 0)
        for row in range(top, HEIGHT):
            is_open_left = column > 0 and TOPS[column - 1] > row and not slope
            is_open_right = column < WIDTH - 1 and TOPS[column + 1] > row and not slope
            surface = (15 if slope < 0 else 0) - min(row - top, 3) * TILE
            image = scenery.ground(surface, slope, is_open_left, is_open_right, int(scenery.grain(column, row) * 2))
            details = {"objectgroup": triangles[slope]} if slope and row == top else {}
            layer[row][column] = tiles.number(image, **details)
    return layer


def water_layer(tiles: Tiles) -> list[list[int]]:
    layer = empty()
    waves = [{"tileid": tiles.number(scenery.water(phase)) - 1, "duration": 180} for phase in range(4)]
    for column in range(WIDTH):
        if LETTERS[column] == "~":
            layer[WATER_ROW][column] = tiles.number(scenery.water(0), animation=waves)
            for row in range(WATER_ROW + 1, HEIGHT):
                layer[row][column] = tiles.number(scenery.water(None))
    return layer


def ledge_layers(tiles: Tiles) -> tuple[list[list[int]], list[list[int]]]:
    ledges, posts = empty(), empty()
    plank = tiles.number(scenery.ledge(), objectgroup=outline((0, 0), (16, 0), (16, 4), (0, 4)))
    for left, row, length in LEDGES:
        ledges[row][left : left + length] = [plank] * length
        for column in (left, left + length - 1):
            for below in range(row, TOPS[column]):
                posts[below][column] = tiles.number(scenery.post())
    return ledges, posts


def plant_layers(tiles: Tiles) -> tuple[list[list[int]], list[list[int]]]:
    trees, plants = empty(), empty()
    for column in TREES:
        tiles.stamp(trees, scenery.tree(), column, TOPS[column + 1])
    door = STANDING["home"][0]
    tiles.stamp(trees, scenery.home(), door - 3, TOPS[door])
    for column in range(WIDTH):
        luck = int(scenery.grain(column, 0) * 6)
        if LETTERS[column] == "_" and luck < 3:
            tiles.stamp(plants, scenery.flowers(luck), column, TOPS[column])
    for column in BUSHES:
        tiles.stamp(plants, scenery.bush(), column, TOPS[column])
    return trees, plants


def objects() -> list[dict]:
    def cell(kind: str, column: int, row: int) -> dict:
        return {"type": kind, "x": column * TILE, "y": row * TILE, "width": TILE, "height": TILE}

    things = [cell(kind, column, TOPS[column] - 1) for kind, columns in STANDING.items() for column in columns]
    things += [cell("berry", column, row) for column, row in BERRIES]
    for (x, y), (across, down) in LIFTS:
        path = [{"x": 0, "y": 0}, {"x": across * TILE, "y": down * TILE}]
        things.append({"type": "lift", "x": x * TILE, "y": y * TILE, "width": 0, "height": 0, "polyline": path})
    return things


def write(package: Path) -> None:
    tiles = Tiles()
    ground, water = ground_layer(tiles), water_layer(tiles)
    ledges, posts = ledge_layers(tiles)
    trees, plants = plant_layers(tiles)
    layers = [
        tiled.tile_layer("trees", trees),
        tiled.tile_layer("posts", posts),
        tiled.tile_layer("plants", plants),
        tiled.tile_layer("ground", ground, solid=True),
        tiled.tile_layer("ledges", ledges, solid=True, collision_layer="ledge"),
        tiled.tile_layer("water", water, z=1.0),
        tiled.object_layer("things", objects()),
    ]
    image = sheet(tiles.images, 12)
    image.save(package / "assets" / "tiles.png")
    tileset = tiled.tileset(
        "woods", "../assets/tiles.png", image, [tiles.details[key] for key in sorted(tiles.details)]
    )
    tiled.write_map(package / "files" / "woods.tmj", layers, tileset)
