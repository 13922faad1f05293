"""Effects and the theme, as lists of samples."""

import math
from collections.abc import Callable
from random import Random

from wav import RATE, Samples


def render(seconds: float, wave: Callable[[float], float]) -> Samples:
    return [wave(i / RATE) for i in range(round(seconds * RATE))]


def sine(hertz: float, time: float) -> float:
    return math.sin(math.tau * hertz * time)


def pitch(note: int) -> float:
    return 440 * 2 ** ((note - 69) / 12)


def noise(seconds: float, cutoff: Callable[[float], float], level: Callable[[float], float]) -> Samples:
    """Low-passed noise, whose cutoff and level are functions of time."""
    dice, first, second, samples = Random(1), 0.0, 0.0, []
    for i in range(round(seconds * RATE)):
        share = 1 - math.exp(-math.tau * cutoff(i / RATE) / RATE)
        first += share * (dice.uniform(-1, 1) - first)
        second += share * (first - second)
        samples.append(second * level(i / RATE) / math.sqrt(share))
    return samples


def lay(track: Samples, samples: Samples, at: float, gain: float) -> None:
    """Mixes samples in. What passes the end wraps around, so that loops have no seam."""
    start = round(at * RATE)
    for i, sample in enumerate(samples):
        track[(start + i) % len(track)] += sample * gain


def pluck(note: int, seconds: float) -> Samples:
    def string(t: float) -> float:
        partials = sum(sine(pitch(note) * n, t) * math.exp(-t * (2 + 1.6 * n)) / n for n in range(1, 9))
        return partials * min(1, t * 400, (seconds - t) * 30)

    return render(seconds, string)


def whistle(note: int, seconds: float) -> Samples:
    def breath(t: float) -> float:
        vibrato = min(1, t * 2) * 0.0003 * sine(5.5, t) + 0.002 * math.exp(-t * 25)
        return sine(pitch(note), t + vibrato) * min(1, t * 25, (seconds - t) * 9)

    return render(seconds, breath)


def thump(seconds: float, hertz: float) -> Samples:
    return render(seconds, lambda t: sine(hertz, t + 0.05 * (1 - math.exp(-t * 35))) * (1 - t / seconds) ** 3)


def engine() -> Samples:
    # Whole numbers of hertz fit the loop exactly.
    track = render(2, lambda t: sum((sine(62 * n, t) + sine(63 * n, t + n / 7)) / n for n in range(1, 10)))
    track = [sample * (0.8 + 0.2 * sine(21, i / RATE)) + 0.1 * sine(744, i / RATE) for i, sample in enumerate(track)]
    for start in (0, 1):
        lay(track, noise(2, lambda _: 1100, lambda t: math.sin(math.pi * t / 2)), start, 2.2)
    return track


def crash() -> Samples:
    track = noise(2, lambda t: 180 + 5000 * math.exp(-t * 5), lambda t: math.exp(-t * 2) * (1 - t / 2))
    lay(track, thump(0.9, 48), 0, 0.8)
    for at, hertz in ((0.25, 830), (0.48, 1240), (0.8, 610), (1.05, 1500)):
        clang = render(0.4, lambda t, f=hertz: (sine(f, t) + sine(f * 2.76, t) / 2) * math.exp(-t * 16))
        lay(track, clang, at, 0.1)
    return [math.tanh(2 * sample) for sample in track]


def whoosh() -> Samples:
    return noise(0.45, lambda t: 400 + 4200 * math.exp(-t * 8), lambda t: min(1, t * 25) * (1 - t / 0.45) ** 2)


def chime(notes: tuple[int, ...]) -> Samples:
    track = [0.0] * round((0.6 + 0.07 * len(notes)) * RATE)
    for i, note in enumerate(notes):
        lay(track, pluck(note, 0.6), 0.07 * i, 1)
    return track


def theme() -> Samples:
    """Sixteen galloping bars in D minor."""
    beat = 60 / 138
    track = [0.0] * round(64 * beat * RATE)
    minor, major = (0, 7, 12, 15), (0, 7, 12, 16)
    d_minor, c, b_flat, a, f = (50, minor), (48, major), (46, major), (45, major), (53, major)
    bars = [d_minor, d_minor, c, d_minor, b_flat, c, a, a, d_minor, f, c, d_minor, b_flat, c, a, d_minor]
    kick, hoof = thump(0.2, 52), noise(0.05, lambda _: 2600, lambda t: math.exp(-t * 90))
    snare = noise(0.16, lambda _: 5000, lambda t: math.exp(-t * 28))
    for bar, (root, chord) in enumerate(bars):
        bass, strings = pluck(root - 12, beat / 2), [pluck(root + step, beat * 1.5) for step in chord]
        for count in range(4):
            now = (4 * bar + count) * beat
            lay(track, snare if count % 2 else kick, now, 0.55)
            for offset, gain in ((0, 1), (0.5, 0.6), (0.75, 0.7)):
                lay(track, bass, now + offset * beat, 0.36 * gain)
                lay(track, hoof, now + offset * beat, 0.3 * gain)
            for half in range(2):
                lay(track, strings[(0, 1, 2, 3, 2, 1, 3, 2)[2 * count + half]], now + half * beat / 2, 0.17)
    tune = [(74, 1), (81, 3), (79, 0.5), (77, 0.5), (74, 3), (76, 1.5), (79, 1.5), (72, 1), (74, 4)]
    tune += [(77, 1), (82, 3), (79, 1.5), (77, 0.5), (76, 1), (79, 1), (76, 6), (0, 2)]
    tune += [(81, 1), (86, 3), (84, 1.5), (81, 2.5), (79, 1), (84, 2), (79, 1), (81, 4)]
    tune += [(82, 1.5), (81, 0.5), (77, 2), (79, 1.5), (77, 0.5), (76, 2), (73, 2), (76, 2), (74, 3), (0, 1)]
    now = 0.0
    for note, beats in tune:
        for echo in range(3 if note else 0):
            lay(track, whistle(note, beats * beat), now + echo * 0.75 * beat, 0.24 * 0.3**echo)
        now += beats * beat
    return track
