"""Writes a looping tune for each of Puente's landscapes to scripts/puente/assets/music/. It needs `sox`."""

import math
import random
import subprocess
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from puente_sounds import ASSETS, decay, faded, times, tone
from wav import RATE, Samples, scaled, write_wav

MAJOR, LYDIAN, MIXOLYDIAN = (0, 2, 4, 5, 7, 9, 11), (0, 2, 4, 6, 7, 9, 11), (0, 2, 4, 5, 7, 9, 10)
DORIAN, MINOR = (0, 2, 3, 5, 7, 9, 10), (0, 2, 3, 5, 7, 8, 10)
# Each is a delay in seconds and a level.
ECHOES = ((0.113, 0.2), (0.197, 0.15), (0.331, 0.11), (0.487, 0.07))

Instrument = Callable[[float, float], Samples]


@cache
def guitar(hertz: float, seconds: float) -> Samples:
    """A plucked string, whose high partials die first."""
    partials = [decay(tone(seconds + 0.6, hertz * n), 0.7 / n, 0.004) for n in range(1, 7)]
    return faded([sum(s / n**1.3 for n, s in enumerate(each, 1)) for each in zip(*partials)], 0.3)


def held(hertz: float, seconds: float, partials: tuple[float, ...], attack: float, vibrato: float) -> Samples:
    samples = []
    for time in times(seconds + attack):
        phase = math.tau * hertz * time + vibrato * min(1, time * 2) * math.sin(math.tau * 5 * time)
        samples.append(sum(level * math.sin(n * phase) for n, level in enumerate(partials, 1)))
    return faded(decay(samples, 4, attack), 2 * attack)


@cache
def flute(hertz: float, seconds: float) -> Samples:
    return held(hertz, seconds, (1, 0.22, 0.07), 0.05, 0.45)


@cache
def accordion(hertz: float, seconds: float) -> Samples:
    reeds = [held(hertz * detune, seconds, (0.45, 0.25, 0.2, 0.08, 0.06), 0.035, 0) for detune in (0.998, 1.002)]
    return [a + b for a, b in zip(*reeds)]


@cache
def horn(hertz: float, seconds: float) -> Samples:
    return held(hertz, seconds, (0.8, 0.5, 0.25, 0.1), 0.08, 0.15)


@cache
def strings(hertz: float, seconds: float) -> Samples:
    return held(hertz, seconds, (0.7, 0.3, 0.15), 0.4, 0.25)


def struck(hertz: float, seconds: float, modes: tuple[tuple[float, float], ...]) -> Samples:
    """Each mode is a multiple of the pitch and a level. Higher modes ring for less long."""
    rings = [decay([level * s for s in tone(seconds, hertz * ratio)], seconds / 3 / ratio) for ratio, level in modes]
    return faded([sum(each) for each in zip(*rings)], 0.2)


@cache
def bell(hertz: float, _: float) -> Samples:
    return struck(hertz, 2, ((1, 1), (2, 0.25), (5.4, 0.1)))


@cache
def marimba(hertz: float, _: float) -> Samples:
    return struck(hertz, 0.7, ((1, 1), (4, 0.35)))


@cache
def piano(hertz: float, seconds: float) -> Samples:
    return struck(hertz, seconds + 1.2, ((1, 1), (2, 0.4), (3.01, 0.18), (4.02, 0.08)))


class Tune(NamedTuple):
    """A digit is a degree of the scale, with 1 for the key note and a, b, c for 10 to 12. A dash holds a note on, and a
    dot is a rest. Each is an eighth note, and spaces part the bars."""

    key_hertz: float
    scale: tuple[int, ...]
    eighth_seconds: float
    chords: str
    melody: str
    lead: Instrument
    # In these two, a degree is counted from the root of the bar's chord.
    figure: str
    bass: str
    backing: Instrument


TUNES = {
    "meadow": Tune(
        392,
        MAJOR,
        0.31,
        "1451 6425 1451 4251",
        "3-5-8-5- 6---4-6- 5-4-3-2- 3-----.. 3-6-8-6- 8-764--- 4-3-2-4- 5-----.. "
        "3-5-8-9- a-986--- 7-5-9-7- 8-----.. 6-8-6-4- 2-4-6--- 5-4-2-7- 8-----..",
        flute,
        "1585a585",
        "1---5---",
        guitar,
    ),
    "canyon": Tune(
        293.7,
        DORIAN,
        0.35,
        "1141 3741 1147 3471",
        "1585---- ....4534 4-6----- 5-----.. 3-5-7--- 9-7-4--- 6-4-6-8- 5-----.. "
        "5898---- ....9a98 8-6----- 7-----.. a-9-7-5- 6---8-6- 4---2--- 1-----..",
        guitar,
        "..35.3.5",
        "1--15-1-",
        guitar,
    ),
    "alpine": Tune(
        349.2,
        LYDIAN,
        0.37,
        "1212 6351 1265 6251",
        "5---8- 9---6- 5-3-5- 6---.. 8---a- 7---5- 9-7-5- 8---.. "
        "a---c- b-9-6- 8-a-8- 7---.. 6-8-a- 9---6- 7-5-9- 8---..",
        bell,
        "158a85",
        "1-----",
        piano,
    ),
    "coast": Tune(
        293.7,
        MIXOLYDIAN,
        0.25,
        "1171 4171 4157 1471 1171 4171",
        "5-53-5 8--5-- 7-74-7 8--... 6-68-6 5-31-3 2-47-4 5--... "
        "8-86-4 5-8a-8 9-75-7 9--7-- 8-a8-5 6-86-4 4-79-7 8--... "
        "5-53-5 8--a-- 9-74-7 8--... 6-8b-8 a-85-3 4-27-2 1--...",
        accordion,
        ".35.58",
        "1--5--",
        guitar,
    ),
    "volcano": Tune(
        220,
        MINOR,
        0.28,
        "1161 4451 1167 4651",
        "1---3-5- 5-----43 3---6--- 5-----.. 4---6-8- 8-----76 5---2--- 3-----.. "
        "5---8-9- a-----98 8---6--- 7---9--- 8---6-4- 6---8--- 7---5--- 1-----..",
        horn,
        "15815853",
        "1..1..1.",
        marimba,
    ),
    "dusk": Tune(
        311.1,
        MAJOR,
        0.36,
        "1625 3645 1642 4511",
        "5--8-7-5 6---3--- 4--6-8-6 7---5--- 5--7-9-7 8---a--- b-a-8-6- 9-----.. "
        "a--9-8-5 8---6--- 6--8-b-a 9---6--- 8--6-4-6 5---7-9- 8------- ........",
        piano,
        "1-5-a-5-",
        "1-----5-",
        piano,
    ),
}


def notes(bar: str) -> list[tuple[int, int, int]]:
    """Each note's start, its length in eighths, and its steps above the root."""
    found = []
    for start, mark in enumerate(bar):
        if mark not in "-.":
            rest = bar[start + 1 :]
            found.append((start, 1 + len(rest) - len(rest.lstrip("-")), int(mark, 16) - 1))
    return found


def render(tune: Tune) -> Samples:
    """What rings on past the end is added to the start, so that the tune loops with no seam."""
    bars, eighths = tune.melody.split(), len(tune.figure)
    loop, dice = [0.0] * round(len(bars) * eighths * tune.eighth_seconds * RATE), random.Random(1)

    def play(instrument: Instrument, level: float, octave: int, root: int, bar: str, first_eighth: int) -> None:
        for start, length, steps in notes(bar):
            octaves, degree = divmod(root + steps, len(tune.scale))
            hertz = tune.key_hertz * 2 ** (octave + octaves + tune.scale[degree] / 12)
            loudness = level * dice.uniform(0.85, 1)
            begins = round((first_eighth + start) * tune.eighth_seconds * RATE)
            for index, sample in enumerate(instrument(hertz, length * tune.eighth_seconds), begins):
                loop[index % len(loop)] += loudness * sample

    for place, (chord, bar) in enumerate(zip(tune.chords.replace(" ", ""), bars, strict=True)):
        # The upper chords are played an octave down, to stay under the melody.
        root = (int(chord) + 2) % 7 - 3
        play(tune.lead, 0.5, 0, 0, bar, place * eighths)
        play(tune.backing, 0.24, -1, root, tune.figure, place * eighths)
        play(guitar, 0.4, -2 if tune.key_hertz > 250 else -1, root, tune.bass, place * eighths)
        for degree in "35":
            play(strings, 0.08, -1, root, degree.ljust(eighths, "-"), place * eighths)
    dry = list(loop)
    for delay, level in ECHOES:
        lag = round(delay * RATE)
        loop = [sample + level * dry[index - lag] for index, sample in enumerate(loop)]
    return loop


if __name__ == "__main__":
    (ASSETS / "music").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        for name, each in TUNES.items():
            wav = Path(folder) / f"{name}.wav"
            write_wav(wav, scaled(render(each), 0.7))
            subprocess.run(["sox", "-R", wav, "-C", "1", ASSETS / "music" / f"{name}.ogg"], check=True)
