"""A small synthesiser for the example games' sounds and music. `sox` must be on the path to write music."""

import math
import random
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from wav import RATE, Samples, scaled, write_wav

Voice = Callable[[float], float]
"""One period of a wave, by its phase in radians."""


def flute(phase: float) -> float:
    return math.sin(phase) + 0.12 * math.sin(3 * phase)


def reed(phase: float) -> float:
    return math.sin(phase) + 0.3 * math.sin(3 * phase) + 0.15 * math.sin(5 * phase)


def bell(phase: float) -> float:
    return math.sin(phase) + 0.3 * math.sin(2 * phase) + 0.12 * math.sin(4.2 * phase)


def note(voice: Voice, key: float, seconds: float, slide: float = 0, level: float = 1) -> Samples:
    """A note that dies away. `key` is a MIDI number, and it slides by so many semitones."""
    samples, phase = [], 0.0
    count = round(seconds * RATE)
    for index in range(count):
        progress = index / count
        phase += math.tau * 440 * 2 ** ((key + slide * progress - 69) / 12) / RATE
        samples.append(level * voice(phase) * min(1.0, index / (0.004 * RATE)) * (1 - progress) ** 2)
    return samples


def hiss(seconds: float, brightness: float, seed: int = 1) -> Samples:
    """Even noise, which is duller the nearer `brightness` is to 0."""
    chance, samples, value = random.Random(seed), [], 0.0
    for _ in range(round(seconds * RATE)):
        value += brightness * (chance.uniform(-1, 1) - value)
        samples.append(value)
    return samples


def thud(seconds: float, brightness: float) -> Samples:
    noise = hiss(seconds, brightness)
    return [sample * (1 - index / len(noise)) ** 3 for index, sample in enumerate(noise)]


def mixed(seconds: float, parts: list[tuple[float, Samples]]) -> Samples:
    """Sounds, each with its start. What runs past the end comes in at the start, so that a loop has no seam."""
    samples = [0.0] * round(seconds * RATE)
    for start, part in parts:
        for index, sample in enumerate(part, round(start * RATE)):
            samples[index % len(samples)] += sample
    return samples


def arpeggio(voice: Voice, keys: list[int], spacing: float, ring: float) -> Samples:
    parts = [(place * spacing, note(voice, key, ring)) for place, key in enumerate(keys)]
    return mixed(spacing * len(keys) + ring, parts)


def line(voice: Voice, keys: str, beat: float, ring: float, level: float) -> list[tuple[float, Samples]]:
    """One MIDI number, or a dot for a rest, to each beat."""
    beats = enumerate(keys.split())
    return [(place * beat, note(voice, int(key), ring, level=level)) for place, key in beats if key != "."]


def write_sounds(folder: Path, sounds: dict[str, Samples]) -> None:
    for name, samples in sounds.items():
        write_wav(folder / f"{name}.wav", scaled(samples, 0.5))


def write_ogg(path: Path, samples: Samples) -> None:
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder) / "plain.wav"
        write_wav(plain, scaled(samples, 0.5))
        subprocess.run(["sox", "-R", plain, "-C", "1", path], check=True)
