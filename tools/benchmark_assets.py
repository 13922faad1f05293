"""Writes the sprite sheet and the map that both sides of benches/games use."""

import math
import random
from pathlib import Path

import tiled
from pixels import Color, Image, sheet

PACKAGE = Path(__file__).resolve().parent.parent / "benches" / "games" / "ours"
WIDTH, HEIGHT = 400, 64
ROCK, LEDGE, WALL = 7, 8, 16


def oval(width: float, height: float, color: Color, core: Color) -> Image:
    def color_at(x: int, y: int) -> Color | None:
        distance = math.hypot((x - 7.5) / width, (y - 7.5) / height)
        return None if distance > 1 else core if distance < 0.55 else color

    return Image.painted(16, 16, color_at)


def bricks(color: Color, mortar: Color, height: int = 16) -> Image:
    def color_at(x: int, y: int) -> Color | None:
        is_joint = y % 8 == 7 or (x + y // 8 * 8) % 16 == 0
        return None if y >= height else mortar if is_joint else color

    return Image.painted(16, 16, color_at)


def walker(color: Color, stride: int) -> Image:
    image = oval(6, 6, color, color)
    for x, y in [(10, 6), (11, 6), (6 - stride, 14), (6 - stride, 15), (9 + stride, 14), (9 + stride, 15)]:
        image.set(x, y, "ffffff")
    return image


def sprites() -> Image:
    def pair(color: Color) -> list[Image]:
        return [walker(color, 0), walker(color, 2)]

    flying = [oval(5, 8, "50c0ff", "ffffff"), oval(8, 4, "a060e0", "ffe060"), oval(6, 6, "ff5080", "ffffff")]
    flying += [oval(8, 3, "ffb040", "ffffff"), oval(7, 7, "50e0a0", "104030"), oval(3, 7, "80e0ff", "ffffff")]
    ground = [bricks("7a6a60", "4a4040"), bricks("c09050", "604020", 5)]
    others = [oval(8, 1, "ffe0a0", "ffe0a0"), bricks("242838", "1c2030")]
    return sheet(flying + ground + pair("ffd040") + pair("60c050") + pair("e05040") + others + pair("4080f0"), 8)


def layers() -> list[dict]:
    """Rolling ground that can be run from end to end, under five floors of blocks and ledges."""
    chance = random.Random(1)
    back, ground, ledges = ([[0] * WIDTH for _ in range(HEIGHT)] for _ in range(3))
    for column in range(WIDTH):
        surface = 48 + round(2.4 * math.sin(column // 5 * math.tau / 16))
        for row in range(HEIGHT):
            if row >= surface:
                ground[row][column] = ROCK
            elif column % 12 < 4:
                back[row][column] = WALL
    for row in range(16, 42, 5):
        column = chance.randint(1, 6)
        while column < WIDTH - 14:
            length = chance.randint(5, 12)
            layer, tile = chance.choice([(ground, ROCK), (ledges, LEDGE)])
            layer[row][column : column + length] = [tile] * length
            column += length + chance.randint(3, 7)
    return [
        tiled.tile_layer("back", back),
        tiled.tile_layer("ground", ground, solid=True),
        tiled.tile_layer("ledges", ledges, solid=True, collision_layer="ledge"),
    ]


if __name__ == "__main__":
    image = sprites()
    image.save(PACKAGE / "assets" / "sprites.png")
    tiled.write_map(PACKAGE / "files" / "map.tmj", layers(), tiled.tileset("all", "../assets/sprites.png", image, []))
