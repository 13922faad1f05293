"""Bramble's moving things, packed into a sheet with JSON in Aseprite's format."""

import math
from dataclasses import dataclass

from pixels import Image

INK = "2b1d3a"
PALETTE = {
    "k": INK,
    "o": "f28a3c",
    "O": "c95a32",
    "d": "6b3340",
    "p": "ffb59a",
    "w": "fff3dc",
    "s": "38b6c9",
    "r": "e8405a",
    "R": "a82856",
    "g": "8fd94f",
    "G": "3f9e4d",
    "v": "8a6fe0",
    "V": "5a44a8",
    "y": "ffd95a",
    "t": "d9a066",
    "T": "9c6644",
}


def art(text: str) -> Image:
    return Image.from_text(text, PALETTE)


HEAD = art("""
    .dd...dd...
    .dpo..opd..
    .oooooooo..
    oooooooooo.
    ooookoooko.
    Ooookoookoo
    Owwwwwwwwwk
    .wwwwwwww..
""")
BODY = art("ssssssss s.ooowwo ..Ooowwo ..OOooo.")
TAIL = art("ww..... wwwo... wwooo.. .oooooO .OooooO ..OOOO.")
FOOT = art("dd dd")
BERRY = art("...gg... ..gGGg.. .rrGrrr. rwrrrRrr rrRrrrrR rrrrRrRR .rRrrRR. ..RRRR..")
BEETLE = art("""
    ...vvvvv......y
    .vvwwvvvvv....y
    vvwvvvvvvvV..yy
    vvvvvvVvvvVddd.
    VvvVvvvvvVVdwkd
    VVVVVVVVVVVdddd
""")
CAP = art("....rrrrrr.... ..rrwwrrrrrr.. .rrrwwrrrwwrr. rrrrrrrrrwwrrr rwrrrrwrrrrrrR RRRRRRRRRRRRRR")
THORNS = art("""
    ..w.......w...
    ..V...w...V...
    .VV...V..VV..w
    .VvV.VV..VvV.V
    wVvV.VvV.VvVVV
    VVvVVVvVVVvVvV
    .VVVvVVVVvVVV.
    VvVVVVvVVVVvVV
""")


@dataclass
class Animation:
    tag: str
    frames: list[Image]
    milliseconds: int = 120
    loops: bool = True


def composed(width: int, height: int, *parts: tuple[Image, int, int]) -> Image:
    image = Image(width, height)
    for part, x, y in parts:
        image.paste(part, x, y)
    return image.outlined(INK)


def block(width: int, height: int, letter: str) -> Image:
    return art(" ".join([letter * width] * height))


def fox(bob: int, tail: int, back_foot: tuple[int, int], front_foot: tuple[int, int]) -> Image:
    feet = [(FOOT, 9 + back_foot[0], 14 - back_foot[1]), (FOOT, 13 + front_foot[0], 14 - front_foot[1])]
    return composed(24, 18, (TAIL, 2, 7 + tail), (BODY, 7, 10 + bob), *feet, (HEAD, 7, 2 + bob))


def beetle(step: int) -> Image:
    legs = [(block(1, 2, "d"), x + step, 9) for x in (3, 7, 11)]
    return composed(18, 12, *legs, (BEETLE, 1, 3 + step))


def mushroom(height: int) -> Image:
    return composed(16, 16, (block(4, height, "w"), 6, 16 - height), (CAP, 1, 10 - height))


def flag(letter: str, top: int, phase: float) -> Image:
    stripes = [
        (block(1, 7 - x // 3 * 2, letter), 9 + x, top + x // 3 + round(math.sin(x * 0.7 - phase) * min(x / 4, 1)))
        for x in range(9)
    ]
    return composed(20, 48, (block(2, 27, "t"), 7, 5), (block(2, 2, "y"), 7, 3), *stripes)


def lift() -> Image:
    planks = [(art("ttttttT ttttttT tTtttTT TTTTTTT"), x, 1) for x in range(3, 45, 7)]
    bands = [(block(2, 6, "s"), x, 1) for x in (6, 40)]
    return composed(48, 8, (block(46, 2, "T"), 1, 3), *planks, *bands)


def icon() -> Image:
    return composed(16, 16, (HEAD, 2, 4)).enlarged(4)


def animations() -> list[Animation]:
    run = [
        fox(0, 0, (-2, 0), (2, 1)),
        fox(-1, -1, (-1, 1), (1, 0)),
        fox(0, 0, (2, 1), (-2, 0)),
        fox(1, 1, (1, 0), (-1, 0)),
    ]
    return [
        Animation("hero", [fox(0, 0, (0, 0), (0, 0)), fox(1, 1, (0, 0), (0, 0))], 420),
        Animation("run", run, 80),
        Animation("rise", [fox(-1, 2, (-1, 0), (2, 2))]),
        Animation("fall", [fox(0, -3, (-2, 1), (2, 0))]),
        Animation("berry", [composed(12, 14, (BERRY, 2, y)) for y in (2, 3, 4, 3)], 180),
        Animation("beetle", [beetle(0), beetle(1)], 160),
        Animation("mushroom", [mushroom(4)]),
        Animation("bounce", [mushroom(height) for height in (1, 8, 6, 3, 4)], 60, loops=False),
        Animation("thorns", [composed(16, 16, (THORNS, 1, 8))]),
        Animation("flag", [flag("w", 21, 0)]),
        Animation("raised", [flag("y", 6, step * math.tau / 4) for step in range(4)]),
        Animation("lift", [lift()]),
    ]


def pack() -> tuple[Image, dict]:
    """One row for each animation."""
    rows = animations()
    image = Image(104, sum(row.frames[0].height + 1 for row in rows))
    frames, tags, y = [], [], 0
    for row in rows:
        tag = {"name": row.tag, "from": len(frames), "to": len(frames) + len(row.frames) - 1, "direction": "forward"}
        tags.append(tag if row.loops else tag | {"repeat": "1"})
        for place, frame in enumerate(row.frames):
            x = place * (frame.width + 1)
            image.paste(frame, x, y)
            frames.append(
                {"frame": {"x": x, "y": y, "w": frame.width, "h": frame.height}, "duration": row.milliseconds}
            )
        y += row.frames[0].height + 1
    return image, {"frames": frames, "meta": {"frameTags": tags}}
