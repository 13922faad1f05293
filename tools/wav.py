"""The WAV writer that the sound generators share."""

import struct
import wave
from pathlib import Path

RATE = 22050

Samples = list[float]


def scaled(samples: Samples, peak: float) -> Samples:
    """The same sound, with its loudest sample at `peak`."""
    factor = peak / max(map(abs, samples))
    return [sample * factor for sample in samples]


def write_wav(path: Path, samples: Samples) -> None:
    """Samples from -1 to 1, as 16-bit mono."""
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *(round(32767 * sample) for sample in samples)))
