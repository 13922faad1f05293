"""Bramble's tiles, the pictures that are cut into tiles, and the layers of its backdrop."""

import math
import random

from pixels import Color, Image
from sprites import INK, art

GRASS = ["c4ee6a", "7fcb4c", "7fcb4c", "4ea24e"]
LEAVES = ["2f6b55", "3f8a55", "5cab55", "8fcf62"]
SHALLOW = ["a8683f", "8d5238", "c4854f"]
DEEP = ["6e4038", "5a3236", "824c3a"]


def grain(x: int, y: int, seed: int = 0) -> float:
    return random.Random(x * 7919 + y * 104729 + seed).random()


def soil(x: int, y: int, shades: list[Color], seed: int) -> Color:
    """Plain earth, with a pebble in some of its squares."""
    base, dark, light = shades
    luck = grain(x // 8, y // 8, seed)
    across, down = x % 8 - 1 - int(luck * 40) % 4, y % 8 - 1 - int(luck * 400) % 4
    if luck < 0.6 and 0 <= across < 3 and 0 <= down < 2:
        return dark if down or luck < 0.25 else light
    return base


def ground(surface: int, slope: int, is_open_left: bool, is_open_right: bool, seed: int) -> Image:
    """`surface` is the y of the grass at the tile's left edge, and `slope` what each pixel adds to it."""

    def color_at(x: int, y: int) -> Color | None:
        depth = y - surface - slope * x
        from_side = min(x if is_open_left else 99, 15 - x if is_open_right else 99)
        fringe = 4 + [0, 1, 2, 1, 0, 0, 1, 0][x % 8] + abs(slope)
        if depth < 0 or depth + from_side < 1:
            return None
        if depth < fringe:
            return GRASS[min(depth, 3)]
        if depth == fringe or from_side == 0:
            return "4a2a3a"
        is_deep = depth + (x + y) % 2 * 3 + round(1.5 * math.sin(x * math.tau / 16)) > 27
        shades = DEEP if is_deep else SHALLOW
        return shades[2] if from_side == 1 else soil(x, y, shades, seed)

    return Image.painted(16, 16, color_at)


def ledge() -> Image:
    rows = "tttttttttttttttT tttTTtttttttttTT TTTTTTTTTTTTTTTT kkkkkkkkkkkkkkkk"
    image = Image(16, 16)
    image.paste(art(rows), 0, 0)
    return image


def post() -> Image:
    return Image.painted(16, 16, lambda x, y: {7: "8d5a44", 8: "6e4038"}.get(x))


def water(phase: int | None) -> Image:
    """With no phase it is the water under the surface."""

    def color_at(x: int, y: int) -> Color | None:
        depth = 9 if phase is None else y - 5 - round(math.sin((x + 4 * phase) * math.tau / 16))
        return None if depth < 0 else "e6fbff" if depth == 0 else "6fd0e8e6" if depth < 3 else "3a8fd0dc"

    return Image.painted(16, 16, color_at)


def foliage(width: int, height: int, clumps: list[tuple[int, int, int]]) -> Image:
    """Round clumps of leaves, each as x, y and radius, lit from the upper right."""
    image = Image(width, height)
    for middle_x, middle_y, radius in clumps:
        for y in range(middle_y - radius - 1, middle_y + radius + 2):
            for x in range(middle_x - radius - 1, middle_x + radius + 2):
                across, down = (x - middle_x) / radius, (y - middle_y) / radius
                leaf = grain((x + y // 2 % 2) // 2, y // 2)
                if math.hypot(across, down) < 0.92 + 0.12 * leaf:
                    light = 1.5 + 0.7 * across - 1.4 * down + 0.8 * leaf - 0.4
                    image.set(x, y, LEAVES[min(3, max(0, int(light)))])
    return image


def trunk(width: int, height: int, radius: int) -> Image:
    def color_at(x: int, y: int) -> Color | None:
        across = (x + 0.5 - width / 2) / (radius + max(0, y - height + 7) ** 2 / 10)
        if abs(across) > 1:
            return None
        is_crack = grain(x, (y + x * 3) // 6) < 0.15
        return "4f3340" if across < -0.55 or is_crack else "96623f" if across > 0.5 else "74483c"

    return Image.painted(width, height, color_at)


def tree() -> Image:
    image = Image(64, 80)
    image.paste(trunk(64, 48, 4), 0, 32)
    image.paste(foliage(64, 80, [(32, 15, 14), (17, 27, 14), (47, 27, 14), (24, 39, 11), (41, 38, 11)]), 0, 0)
    return image


def bush() -> Image:
    return foliage(32, 16, [(16, 11, 9), (8, 15, 7), (24, 15, 7)])


def flowers(seed: int) -> Image:
    image = Image(16, 16)
    image.paste(art("g...g .g.g. .gGg."), 1 + seed * 3, 13)
    if seed:
        image.paste(art([".w. wyw .w. .G. .G.", ".r. ryr .r. .G. GG."][seed - 1]), 11 - seed * 4 + 4, 11)
    return image


def home() -> Image:
    """A great tree with a round door and a lit window."""
    image = Image(96, 112)
    image.paste(trunk(96, 70, 17), 0, 42)
    crown = [(48, 20, 19), (24, 34, 19), (72, 34, 19), (14, 50, 12), (82, 50, 12), (36, 48, 15), (60, 47, 15)]
    image.paste(foliage(96, 112, crown), 0, 0)
    for y in range(66, 112):
        for x in range(36, 60):
            door = math.hypot(x - 47.5, min(0, y - 99))
            window = math.hypot(x - 47.5, y - 76)
            if door < 10:
                image.set(x, y, INK if door > 8.8 else "2a8fa8" if x % 4 == 0 else "38b6c9")
            elif window < 6:
                image.set(x, y, INK if window > 4.8 or x == 48 or y == 76 else "ffd95a")
    image.paste(art("yy yy"), 52, 102)
    return image


def sky() -> Image:
    bands = ["5f8fdc", "74a6e4", "8fbde8", "b0d3e8", "d8e2dc", "fbe6c4", "ffd9a8"]

    def color_at(x: int, y: int) -> Color:
        sun = math.hypot(x - 194, y - 40)
        if sun < 13 or (sun < 17 and (x + y) % 2):
            return "fffbe0"
        return bands[min(len(bands) - 1, (y + (x + y) % 2 * 3) // 21)]

    return Image.painted(320, 192, color_at)


def clouds() -> Image:
    puffs = [
        (40, 52, 9),
        (54, 48, 13),
        (70, 53, 8),
        (190, 34, 7),
        (202, 30, 10),
        (215, 34, 7),
        (270, 70, 6),
        (280, 68, 8),
    ]

    def color_at(x: int, y: int) -> Color | None:
        inside = [
            middle_y + radius // 2 - y
            for at, middle_y, radius in puffs
            if math.hypot((x - at) / 1.4, y - middle_y) < radius
        ]
        above_base = max(inside, default=-1)
        return None if above_base < 0 else "dfe6f5" if above_base < 3 else "ffffff"

    return Image.painted(320, 256, lambda x, y: color_at(x, y - 24))


def mountains() -> Image:
    peaks = [(30, 96), (105, 116), (165, 88), (250, 108), (350, 96), (-70, 108)]

    def color_at(x: int, y: int) -> Color | None:
        for peak_x, peak_y in sorted(peaks, key=lambda peak: -peak[1]):
            if y >= peak_y + abs(x - peak_x) * 0.75 + math.sin(x * math.tau / 20):
                is_lit = x - peak_x > 3 * math.sin(y / 4) - (y - peak_y) / 5
                if y < 106 + 2 * math.sin(x * math.tau / 10):
                    return "f6f0f0" if is_lit else "c3cbe8"
                return "a9b8dc" if is_lit else "92a3d2"
        return None

    return Image.painted(320, 256, lambda x, y: color_at(x, y + 14))


def forest(color: Color, level: int, size: int, seed: int) -> Image:
    """Firs on a hill. The picture repeats sideways."""
    chance = random.Random(seed)

    def hill(x: int) -> int:
        return level + round(6 * math.sin(x * math.tau / 160 + seed))

    image = Image.painted(320, 256, lambda x, y: color if y > hill(x) else None)
    for x in range(0, 320, size // 3):
        height = chance.randint(size // 2, size)
        for down in range(height + 4):
            half = round(down * 0.2 + down % 5 * 0.5)
            for across in range(-half, half + 1):
                image.set((x + across) % 320, hill(x) - height + down, color)
    return image
