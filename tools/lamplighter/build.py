"""Writes Lamplighter's models, places and sounds to mods/lamplighter/: `python3 tools/lamplighter/build.py`."""

import json
import math
import random
import sys
from pathlib import Path

# The modules that generators share are in the folder above.
sys.path.append(str(Path(__file__).resolve().parents[1]))

import island
import keeper
from pixels import Image
from synth import (
    arpeggio,
    bell,
    flute,
    hiss,
    line,
    mixed,
    note,
    thud,
    write_ogg,
    write_sounds,
)
from wav import Samples

PACKAGE = Path(__file__).resolve().parents[2] / "mods" / "lamplighter"
ASSETS = PACKAGE / "assets"

BEAT = 0.5
TUNE = "69 . 72 76 . .  74 . 72 69 . .  67 . 72 76 . 79  74 . . . . .  69 . 72 76 . 81  79 . 77 72 . .  76 . 72 74 . 71  69 . . . . ."
ROOTS = [45, 41, 48, 43, 45, 41, 43, 45]


def halo() -> Image:
    def color_at(x: int, y: int) -> str:
        distance = min(1, math.hypot(x - 31.5, y - 31.5) / 32)
        return f"ffffff{round(255 * (1 - distance) ** 2.5):02x}"

    return Image.painted(64, 64, color_at)


def write_models() -> None:
    keeper.save(ASSETS / "keeper.glb")
    for make in (island.solid, island.greenery, island.windows, island.lamp, island.crate, island.beams):
        make().save(ASSETS / f"{make.__name__}.glb")
    halo().save(ASSETS / "halo.png")
    kinds = [f'  "{kind}": {json.dumps(places)}' for kind, places in island.places().items()]
    (PACKAGE / "data" / "places.json").write_text("{\n" + ",\n".join(kinds) + "\n}\n")


def fire() -> Samples:
    chance = random.Random(2)
    crackles = [(chance.uniform(0, 2), thud(chance.uniform(0.004, 0.03), chance.uniform(0.2, 0.8))) for _ in range(26)]
    return mixed(2, [(0, hiss(2, 0.02)), *crackles])


def waves() -> Samples:
    noise = hiss(6, 0.08)
    return [sample * (0.15 + math.sin(math.pi * index / len(noise)) ** 4) for index, sample in enumerate(noise)]


def write_audio() -> None:
    sounds = {
        "step": thud(0.09, 0.12),
        "jump": note(flute, 57, 0.18, slide=9),
        "splash": thud(0.6, 0.35),
        "lit": mixed(1.4, [(0, thud(0.4, 0.05)), (0.05, arpeggio(bell, [69, 76, 81], 0.07, 1.1))]),
        "beacon": arpeggio(bell, [57, 64, 69, 73, 76, 81, 85, 88], 0.14, 1.6),
    }
    write_sounds(ASSETS, sounds)
    write_ogg(ASSETS / "fire.ogg", fire())
    write_ogg(ASSETS / "waves.ogg", waves())
    bass = " ".join(f"{root} . {root + 7} {root + 12} . ." for root in ROOTS)
    parts = line(bell, TUNE, BEAT, 1.8, 0.7) + line(flute, bass, BEAT, 2, 0.8)
    write_ogg(ASSETS / "music.ogg", mixed(len(TUNE.split()) * BEAT, parts))


if __name__ == "__main__":
    write_models()
    write_audio()
