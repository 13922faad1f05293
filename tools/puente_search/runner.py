"""Sends the train over a design with `moonrail run`, and remembers how it went."""

import hashlib
import json
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from level import ROOT, Design, Level, cost, data, design_text

PHYSICAL_DATA = ("cars", "materials", "physics", "rules", "running_gear", "trains", "weather")
NOT_PHYSICAL = {"name": "", "hint": "", "theme": "meadow", "budget": 10**6, "par": 0, "low_stress": 1}
MOST_TICKS = 6000


class RunError(Exception):
    """The game refused a level or a design, and this is its message."""


class Crossing(NamedTuple):
    design: Design
    won: bool
    broken: int
    stress: float

    @property
    def cost(self) -> int:
        return cost(self.design)


class Runner(NamedTuple):
    moonrail: Path
    cache: Path

    def cross(self, level: Level, design: Design) -> Crossing:
        """The level's budget does not count."""
        source, beams = json.dumps(level.source | NOT_PHYSICAL, sort_keys=True), design_text(design)
        inputs = json.dumps([source, beams, *map(data, PHYSICAL_DATA)])
        saved = self.cache / f"{hashlib.sha256(inputs.encode()).hexdigest()[:24]}.json"
        if not saved.exists():
            self.cache.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self.cache) as folder:
                self.run(Path(folder), source, beams).replace(saved)
        summary = json.loads(saved.read_text())
        result = summary["result"]
        return Crossing(design, summary["outcome"] == "won", result["broken"], result["peak_stress"])

    def run(self, folder: Path, source: str, beams: str) -> Path:
        level, design, summary = folder / "level.json", folder / "design.json", folder / "summary.json"
        level.write_text(source)
        design.write_text(beams)
        summary.write_text(self.play("--ticks", str(MOST_TICKS), "--level", level, "--load", design))
        return summary

    def play(self, *options: str | Path) -> str:
        """The run's summary, as JSON."""
        command = [self.moonrail, "run", "puente", "--seed", "1", *options]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise RunError(done.stderr.strip())
        return done.stdout.splitlines()[-1]
