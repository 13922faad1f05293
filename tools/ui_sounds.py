"""Writes the interface library's clicks to scripts/lib/assets/."""

import math
from pathlib import Path

from wav import RATE, write_wav

ASSETS = Path(__file__).resolve().parent.parent / "scripts" / "lib" / "assets"


def tap(name: str, seconds: float, partials: dict[float, float]) -> None:
    """A soft knock: sines (hertz to level) that swell for 2 ms and die away, the higher ones sooner."""
    lowest = min(partials)
    samples = []
    for index in range(round(seconds * RATE)):
        time = index / RATE
        tone = sum(
            level * math.sin(math.tau * hertz * time) * math.exp(-5 * time / seconds * math.sqrt(hertz / lowest))
            for hertz, level in partials.items()
        )
        samples.append(tone * min(1.0, time / 0.002) * (1 - time / seconds))
    write_wav(ASSETS / name, samples)


if __name__ == "__main__":
    tap("ui_move.wav", 0.045, {880: 0.2, 1760: 0.05})
    tap("ui_click.wav", 0.12, {587: 0.4, 880: 0.22, 2349: 0.07})
