"""Writes Bramble's pictures, map and sounds to mods/bramble/: `python3 tools/bramble/build.py`."""

import json
import sys
from pathlib import Path

# The modules that generators share are in the folder above.
sys.path.append(str(Path(__file__).resolve().parents[1]))

import level
import scenery
import sprites
from synth import (
    arpeggio,
    bell,
    flute,
    line,
    mixed,
    note,
    reed,
    thud,
    write_ogg,
    write_sounds,
)

PACKAGE = Path(__file__).resolve().parents[2] / "mods" / "bramble"
ASSETS = PACKAGE / "assets"

BEAT = 0.24
TUNE = """
    72 . 76 79 . 76 74 .    72 . 69 . 67 . . .    69 . 72 77 . 76 74 .    74 . 71 . 67 . . .
    72 . 76 79 . 81 79 .    76 . 72 . 69 . 72 .   77 . 76 74 . 71 74 .    72 . . . . . . .
    81 . 77 . 81 . 84 .     79 . 76 . 72 . . .    77 . 74 . 77 . 81 .     79 . 74 . 71 . 74 .
    76 . 79 84 . 83 81 .    79 . 76 . 72 . 69 .   74 . 77 76 . 74 71 .    72 . . . . . . .
"""
ROOTS = [48, 45, 41, 43, 48, 45, 43, 48, 41, 48, 50, 43, 45, 48, 43, 48]


def write_pictures() -> None:
    image, frames = sprites.pack()
    image.save(ASSETS / "sprites.png")
    (PACKAGE / "data" / "sprites.json").write_text(json.dumps(frames).replace("}, {", "},\n{") + "\n")
    sprites.icon().save(ASSETS / "icon.png")
    scenery.sky().save(ASSETS / "sky.png")
    scenery.clouds().save(ASSETS / "clouds.png")
    scenery.mountains().save(ASSETS / "mountains.png")
    scenery.forest("77a9b4", 136, 18, 1).save(ASSETS / "far_firs.png")
    scenery.forest("4f8a8e", 156, 36, 2).save(ASSETS / "near_firs.png")


def write_audio() -> None:
    sounds = {
        "jump": note(reed, 62, 0.16, slide=12),
        "land": thud(0.08, 0.1),
        "berry": arpeggio(bell, [84, 91], 0.06, 0.25),
        "stomp": note(reed, 55, 0.14, slide=-14),
        "bounce": note(flute, 50, 0.4, slide=30),
        "hurt": arpeggio(reed, [64, 60, 56, 51], 0.07, 0.16),
        "flag": arpeggio(bell, [72, 76, 79], 0.08, 0.4),
        "home": arpeggio(bell, [67, 72, 76, 79, 76, 79, 84], 0.12, 0.8),
    }
    write_sounds(ASSETS, sounds)
    bass = " ".join(f"{root} . {root + 7} . {root + 12} . {root + 7} ." for root in ROOTS)
    parts = line(flute, TUNE, BEAT, 0.6, 1) + line(reed, bass, BEAT, 0.35, 0.55)
    write_ogg(ASSETS / "music.ogg", mixed(len(TUNE.split()) * BEAT, parts))


if __name__ == "__main__":
    write_pictures()
    level.write(PACKAGE)
    write_audio()
