"""Frontier's effects, and the layers of its music. All layers are eight bars long, and can play together."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from random import Random

from sounds import chime, lay, noise, pitch, pluck, render, sine, thump, whistle
from wav import RATE, Samples

# At this tempo a beat is a whole number of samples, so that the layers never drift apart.
BEAT = 60 / 140
MINOR, MAJOR = (0, 7, 12, 15), (0, 7, 12, 16)
BARS = [(50, MINOR), (50, MINOR), (46, MAJOR), (48, MAJOR), (50, MINOR), (53, MAJOR), (43, MINOR), (45, MAJOR)]

Voice = Callable[[int, float], Samples]

string = cache(pluck)


def silence() -> Samples:
    return [0.0] * round(4 * len(BARS) * BEAT * RATE)


def bars() -> Iterator[tuple[float, list[int]]]:
    """When each bar begins, and the notes of its chord."""
    for bar, (root, chord) in enumerate(BARS):
        yield 4 * bar * BEAT, [root + step for step in chord]


def figure(voice: Voice, octave: int, notes: list[tuple[float, int, float]]) -> Samples:
    """The same figure in each bar. A note is its beat, its place in the chord and its length in beats."""
    track = silence()
    for start, chord in bars():
        for beat, place, beats in notes:
            lay(track, voice(chord[place] + 12 * octave, beats * BEAT), start + beat * BEAT, 1)
    return track


def echoed(track: Samples, beats: float, gain: float) -> Samples:
    wet = list(track)
    for repeat in (1, 2):
        lay(wet, track, repeat * beats * BEAT, gain**repeat)
    return wet


@cache
def bell(note: int, seconds: float) -> Samples:
    def ring(t: float) -> float:
        partials = sine(pitch(note), t) + 0.4 * sine(pitch(note) * 2.76, t) * math.exp(-t * 9)
        return partials * min(1, t * 500) * (1 - t / seconds) ** 3

    return render(seconds, ring)


@cache
def reed(note: int, seconds: float) -> Samples:
    def breath(t: float) -> float:
        partials = sum(sine(pitch(note) * n, t + 0.0002 * sine(6, t)) / n for n in (1, 2, 3, 5, 7))
        return partials * min(1, t * 14, (seconds - t) * 10)

    return render(seconds, breath)


@cache
def saloon_piano(note: int, seconds: float) -> Samples:
    def strings(t: float) -> float:
        partials = sum((sine(pitch(note) * n, t) + sine(pitch(note) * n * 1.008, t)) / n**1.5 for n in range(1, 5))
        return partials * math.exp(-t * 6) * min(1, t * 600, (seconds - t) * 40)

    return render(seconds, strings)


@cache
def fuzz(note: int, seconds: float) -> Samples:
    def chord(t: float) -> float:
        fifth = sine(pitch(note), t) + 0.8 * sine(pitch(note + 7), t)
        return math.tanh(6 * fifth * math.exp(-t * 4)) * min(1, t * 300, (seconds - t) * 40)

    return render(seconds, chord)


@cache
def pulse(note: int, seconds: float) -> Samples:
    def sweep(t: float) -> float:
        wobble = 3 * math.exp(-t * 14) * sine(pitch(note) * 2, t)
        return math.sin(math.tau * pitch(note) * t + wobble) * min(1, t * 400) * (1 - t / seconds)

    return render(seconds, sweep)


def gallop() -> Samples:
    track = figure(string, -1, [(beat + offset, 0, 0.5) for beat in range(4) for offset in (0, 0.5, 0.75)])
    hoof = noise(0.05, lambda _: 2600, lambda t: math.exp(-t * 90))
    for beat in range(4 * len(BARS)):
        for offset, gain in ((0, 1.2), (0.5, 0.7), (0.75, 0.8)):
            lay(track, hoof, (beat + offset) * BEAT, gain)
    return track


def drums() -> Samples:
    track, kick = silence(), thump(0.2, 52)
    snare = noise(0.16, lambda _: 5000, lambda t: math.exp(-t * 28))
    for beat in range(4 * len(BARS)):
        lay(track, kick, beat * BEAT, 1)
        lay(track, snare, beat * BEAT, beat % 2)
        if beat % 16 == 15:
            for offset in (0.25, 0.5, 0.75):
                lay(track, snare, (beat + offset) * BEAT, 0.7)
    return track


def tune() -> Samples:
    track, now = silence(), 0.0
    notes = [(74, 0.5), (81, 0.5), (74, 0.5), (81, 2.5), (77, 1), (79, 1), (74, 2), (77, 1.5), (82, 2.5)]
    notes += [(84, 1), (82, 0.5), (81, 0.5), (79, 2), (81, 0.5), (86, 3.5), (84, 1.5), (81, 2.5)]
    notes += [(82, 1), (81, 1), (79, 1), (77, 1), (76, 2), (73, 2)]
    for note, beats in notes:
        lay(track, whistle(note, beats * BEAT), now, 1)
        now += beats * BEAT
    return echoed(track, 0.75, 0.3)


def canyon() -> Samples:
    return figure(string, 0, [(half / 2, place, 1.5) for half, place in enumerate((0, 1, 2, 3, 2, 1, 3, 2))])


def salt_flat() -> Samples:
    return echoed(figure(reed, 1, [(0, 1, 1.5), (1.5, 2, 0.5), (2, 3, 1), (3, 2, 0.9)]), 1, 0.25)


def crystal_cave() -> Samples:
    return echoed(figure(bell, 2, [(0, 0, 2), (0.5, 2, 2), (1.5, 1, 2), (2, 3, 2), (3, 2, 2)]), 0.75, 0.5)


def ghost_town() -> Samples:
    chords = [(beat + 0.5, place, 0.4) for beat in range(4) for place in (1, 2, 3)]
    return figure(saloon_piano, 1, [*chords, (0, 0, 0.5), (2, 0, 0.5)])


def ship_graveyard() -> Samples:
    return echoed(
        figure(pulse, 0, [(step / 4, (0, 2, 1, 0, 3, 0, 2, 1)[step % 8], 0.3) for step in range(16)]), 0.75, 0.3
    )


def storm() -> Samples:
    track = figure(reed, 0, [(step / 4, place, 0.25) for step in range(16) for place in (0, 3 if step % 8 < 3 else 1)])
    for start, chord in bars():
        for beat in (0, 1.5, 3):
            lay(track, thump(0.5, pitch(chord[0] - 12)), start + beat * BEAT, 3)
    return track


def cinder_fields() -> Samples:
    return figure(fuzz, -1, [(0, 0, 0.7), (0.75, 0, 0.7), (1.5, 0, 0.4), (2, 2, 0.7), (2.75, 1, 0.7), (3.5, 0, 0.4)])


def nugget() -> Samples:
    return bell(86, 0.22)


def prize() -> Samples:
    track = [0.0] * round(0.7 * RATE)
    for step, note in enumerate((81, 86, 89, 93)):
        lay(track, bell(note, 0.5), 0.05 * step, 1)
    return track


def fanfare() -> Samples:
    return chime((62, 69, 74, 78, 81, 86))


def boost() -> Samples:
    track = noise(0.9, lambda t: 300 + 5000 * t, lambda t: min(1, t * 20) * (1 - t / 0.9))
    lay(track, thump(0.4, 58), 0, 0.9)
    return track


def scrape() -> Samples:
    dice = Random(5)
    return render(
        0.4, lambda t: (sine(1900 - 1500 * t, t) * sine(173, t) + dice.uniform(-0.7, 0.7)) * (1 - t / 0.4) ** 2
    )


def jump() -> Samples:
    return render(0.45, lambda t: sine(160 + 500 * t, t) * min(1, t * 60) * (1 - t / 0.45))


def thud() -> Samples:
    track = noise(0.5, lambda t: 120 + 1800 * math.exp(-t * 14), lambda t: (1 - t / 0.5) ** 3)
    lay(track, thump(0.35, 50), 0, 0.7)
    return track


def thunder() -> Samples:
    return noise(1.8, lambda t: 90 + 2500 * math.exp(-t * 7), lambda t: (1 - t / 1.8) ** 2 * (1 + 0.4 * sine(7, t)))


def alert() -> Samples:
    return [*reed(81, 0.13), *reed(86, 0.2)]


def train_whistle() -> Samples:
    return [sum(notes) for notes in zip(reed(69, 0.9), reed(72, 0.9), reed(77, 0.9), strict=True)]


EFFECTS = [nugget, prize, fanfare, boost, scrape, jump, thud, thunder, alert, train_whistle]
LAYERS = [gallop, drums, tune, canyon, salt_flat, crystal_cave, ghost_town, ship_graveyard, storm, cinder_fields]
