"""Writes Firefly's sprite sheet, lights and sounds to mods/firefly/assets/."""

import math
from collections.abc import Callable
from pathlib import Path

from pixels import write_png
from wav import RATE, scaled, write_wav

ASSETS = Path(__file__).resolve().parent.parent / "mods" / "firefly" / "assets"
LIGHT = 128

PALETTE = {
    ".": "00000000",
    "k": "241a2eff",
    "w": "ffffffff",
    "r": "e8643cff",
    "b": "cfeaffc8",
    "y": "f6ff7aff",
    "Y": "ffc93cff",
    "m": "b79ae0ff",
    "M": "7a5cb0ff",
    "p": "f1e2ffff",
    "c": "7fdcffff",
    "C": "3f8fe0ff",
    "g": "17383aff",
    "G": "1f4c45ff",
}

# Each line is the left half of a row of the sheet's two cells; the right halves mirror them.
SHEET = """
........ ........
....r... ....r...
.....r.. .....r..
......rr ......rr
.bb..rwk .....rwk
bbbb.rrr .....rrr
bbbbb.kr ....bbkr
.bbbbbkr ..bbbbkr
...bbbkk .bbbbbkk
......YY bbbbb.YY
.....Yyy bbb..Yyy
.....yyw .....yyw
.....yww .....yww
.....Yyw .....Yyw
......Yy ......Yy
........ ........

........ ........
....p... ....p...
.....p.. .....p..
MMM...p. ......p.
MmmMM.pp ...MM.pp
MmpmmMrp ..MmmMrp
MmkpmmMp ..MpmmMp
.MmmmmMp ..MkpmMp
..MMmmMp ...MmmMp
...MMMMp ....MMMp
..MmmmMm ....MmMm
..MpmM.m ...MpmMm
..MmM..M ...MmM.M
...M.... ....M...
........ ........
........ ........

........ ........
.....r.. .....r..
......r. ......r.
bb....rr ......rr
bbb..rwk .....rwk
.bbb.rrr .....rrr
..bbbbkk ..bbbbkk
....bbrr bbbbbbrr
......kk bbbb..kk
.....rrr .....rrr
.....kkk .....kkk
.....rrr .....rrr
......kk ......kk
......rr ......rr
.......w .......w
........ ........

.......C .......C
......Cc ......Cc
..CC..Cc ..CC..Cc
..CccCcc ..CccCcc
...ccCcw ...ccCcw
...CCwcw ...CCwcw
.CCcccwy .CCcccww
Ccccwwyy Ccccwwwy
Ccccwwyy Ccccwwwy
.CCcccwy .CCcccww
...CCwcw ...CCwcw
...ccCcw ...ccCcw
..CccCcc ..CccCcc
..CC..Cc ..CC..Cc
......Cc ......Cc
.......C .......C

........ ........
........ ........
........ ........
........ ........
........ ........
......G. ........
......G. ........
..G...G. ........
...G..g. ........
...G..g. ....G...
G...g.g. .....G.G
.g..g.g. .....g.g
..g.g.gg ......gg
...ggggg ........
........ ........
........ ........
"""


def write_sheet() -> None:
    lines = ["".join(half + half[::-1] for half in line.split()) for line in SHEET.splitlines() if line]
    write_png(ASSETS / "sprites.png", [bytes.fromhex("".join(PALETTE[letter] for letter in line)) for line in lines])


def write_light(name: str, strength: Callable[[float], float]) -> None:
    """A white disc whose alpha is `strength` of the distance from its middle, from 0 to 1."""

    def pixel(x: int, y: int) -> bytes:
        distance = min(1.0, math.hypot(2 * x + 1 - LIGHT, 2 * y + 1 - LIGHT) / LIGHT)
        return bytes([255, 255, 255, round(255 * strength(distance))])

    write_png(ASSETS / name, [b"".join(pixel(x, y) for x in range(LIGHT)) for y in range(LIGHT)])


def write_notes(name: str, notes: list[float], spacing: float, ring: float) -> None:
    """Bell-like notes in hertz, `spacing` seconds apart, that each last for `ring` seconds."""
    samples = [0.0] * (round((spacing * len(notes) + ring) * RATE))
    for place, hertz in enumerate(notes):
        for index in range(int(ring * RATE)):
            time = index / RATE
            tone = math.sin(math.tau * hertz * time) + 0.25 * math.sin(math.tau * 3 * hertz * time)
            samples[int(place * spacing * RATE) + index] += tone * min(1.0, time / 0.004) * (1 - time / ring) ** 3
    write_wav(ASSETS / name, scaled(samples, 0.6))


if __name__ == "__main__":
    write_sheet()
    write_light("glow.png", lambda distance: (1 - distance) ** 2)
    write_light("ring.png", lambda distance: (0.12 + 0.88 * distance**9) * min(1.0, (1 - distance) / 0.03))
    write_notes("bloom.wav", [392, 523, 659, 784, 1047], 0.045, 0.6)
    write_notes("catch.wav", [784], 0.01, 0.12)
    write_notes("hurt.wav", [233, 185, 139, 110], 0.06, 0.3)
