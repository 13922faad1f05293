"""Writes Puente's sounds to scripts/puente/assets/."""

import math
import random
from pathlib import Path

from wav import RATE, Samples, scaled, write_wav

ASSETS = Path(__file__).resolve().parent.parent / "scripts" / "puente" / "assets"


def times(seconds: float) -> Samples:
    return [index / RATE for index in range(round(seconds * RATE))]


def noise(seconds: float, seed: int) -> Samples:
    dice = random.Random(seed)
    return [dice.uniform(-1, 1) for _ in times(seconds)]


def resonate(samples: Samples, hertz: float, width: float) -> Samples:
    """A two-pole band-pass filter, `width` hertz wide."""
    radius = math.exp(-math.pi * width / RATE)
    feedback = 2 * radius * math.cos(math.tau * hertz / RATE)
    result, last, before = [], 0.0, 0.0
    for sample in samples:
        last, before = sample + feedback * last - radius * radius * before, last
        result.append(last - before)
    return scaled(result, 1)


def decay(samples: Samples, seconds: float, attack: float = 0.002) -> Samples:
    return [s * math.exp(-i / RATE / seconds) * min(1, i / RATE / attack) for i, s in enumerate(samples)]


def tone(seconds: float, hertz: float, partials: tuple[float, ...] = (1,)) -> Samples:
    return [sum(a * math.sin(math.tau * hertz * (n + 1) * t) for n, a in enumerate(partials)) for t in times(seconds)]


def mix(*parts: tuple[float, float, Samples]) -> Samples:
    """Each part is its start in seconds, its level and its samples."""
    result = [0.0] * max(round(start * RATE) + len(samples) for start, _, samples in parts)
    for start, level, samples in parts:
        for index, sample in enumerate(samples, round(start * RATE)):
            result[index] += level * sample
    return result


def knock(hertz: float, seconds: float, seed: int) -> Samples:
    strike = decay(noise(seconds, seed), 0.004)
    return mix((0, 1, resonate(strike, hertz, 40)), (0, 0.5, resonate(strike, hertz * 2.7, 90)), (0, 0.2, strike))


def creak() -> Samples:
    """Wood sticks and slips, faster and then slower, and the beam rings at each slip."""
    slips, phase, dice = [], 0.0, random.Random(3)
    for time in times(0.8):
        swell = math.sin(math.pi * time / 0.8)
        phase += (28 + 75 * swell * swell) * dice.uniform(0.2, 1.8) / RATE
        slips.append(swell * dice.uniform(0.6, 1) if phase >= 1 else 0.0)
        phase %= 1
    return mix(*((0, level, resonate(slips, hertz, 45)) for hertz, level in ((310, 1), (740, 0.7), (1480, 0.35))))


def snap() -> Samples:
    splinters = [(0.03 * n * n, 0.6 / n, knock(700 + 330 * n, 0.15, n)) for n in (1, 2, 3)]
    return mix((0, 1, decay(noise(0.6, 4), 0.035)), (0, 0.8, decay(tone(0.6, 75), 0.12)), *splinters)


def splash() -> Samples:
    spray = decay(resonate(noise(1.2, 5), 2200, 2500), 0.28, 0.04)
    return mix((0, 1, decay(resonate(noise(1.2, 6), 260, 300), 0.15, 0.01)), (0, 0.8, spray))


def whistle() -> Samples:
    chord = mix(*((0, 1, tone(0.7, hertz, (1, 0.25, 0.12))) for hertz in (523, 659, 784)))
    blast = decay(mix((0, 1, chord), (0, 0.7, resonate(noise(0.7, 7), 1600, 900))), 2, 0.05)
    return mix((0, 0.8, faded(blast[: RATE // 5], 0.06)), (0.26, 1, faded(blast, 0.25)))


def chuff() -> Samples:
    puffs = [decay(resonate(noise(0.21, beat), 750 - 90 * (beat % 2), 1100), 0.055, 0.012) for beat in range(4)]
    return mix(*((0.21 * beat, 0.65 if beat else 1, faded(puff, 0.02)) for beat, puff in enumerate(puffs)))


def river() -> Samples:
    """Its end is blended into its start, so that it loops with no seam."""
    rush = mix((0, 1, resonate(noise(5, 8), 420, 500)), (0, 0.3, resonate(noise(5, 9), 1700, 1400)))
    body, tail = rush[:-RATE], rush[-RATE:]
    for index, sample in enumerate(tail):
        body[index] = body[index] * math.sqrt(index / RATE) + sample * math.sqrt(1 - index / RATE)
    return body


def swell(samples: Samples) -> Samples:
    """It rises from silence and falls back, so that copies can overlap."""
    return [sample * math.sin(math.pi * index / len(samples)) for index, sample in enumerate(samples)]


def horn() -> Samples:
    chord = mix(*((0, 1, tone(1.1, hertz, (1, 0.7, 0.5, 0.3, 0.15))) for hertz in (110, 139)))
    return faded(decay(chord, 3, 0.08), 0.3)


def tune(gap: float, *notes: float) -> Samples:
    return mix(*((gap * n, 1, decay(tone(0.9, hertz, (1, 0.4, 0.15)), 0.2)) for n, hertz in enumerate(notes)))


def faded(samples: Samples, seconds: float) -> Samples:
    return [sample * min(1, (len(samples) - index) / RATE / seconds) for index, sample in enumerate(samples)]


def write(name: str, samples: Samples, peak: float) -> None:
    write_wav(ASSETS / f"{name}.wav", scaled(samples, peak))


if __name__ == "__main__":
    write("river", river(), 0.4)
    write("chuff", chuff(), 0.6)
    for title, sound, loudest in (
        ("place", knock(330, 0.16, 1), 0.7),
        ("remove", mix((0, 0.7, knock(420, 0.1, 2)), (0.05, 1, knock(210, 0.16, 3))), 0.6),
        ("refuse", mix(*((start, 1, decay(tone(0.2, 147, (1, 0.3, 0.4)), 0.04)) for start in (0, 0.11))), 0.6),
        ("creak", creak(), 0.75),
        ("snap", snap(), 0.9),
        ("splash", splash(), 0.7),
        ("whistle", whistle(), 0.6),
        ("horn", horn(), 0.7),
        ("gust", swell(resonate(resonate(noise(2.4, 10), 520, 260), 600, 500)), 0.6),
        ("rumble", swell(resonate(resonate(noise(1.6, 11), 60, 70), 90, 160)), 0.9),
        (
            "piston",
            swell(mix((0, 0.5, tone(1.2, 98, (1, 0.6, 0.5))), (0, 1, resonate(noise(1.2, 12), 2600, 1500)))),
            0.4,
        ),
        ("won", tune(0.12, 392, 523, 659, 784, 1047), 0.7),
        ("lost", tune(0.22, 392, 330, 311, 196), 0.6),
    ):
        write(title, faded(sound, 0.02), loudest)
