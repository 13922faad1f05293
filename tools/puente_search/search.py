"""Searches for cheap bridges that win Puente's levels, reports tricks, and sets budgets and pars. It needs numpy."""

import argparse
import json
import os
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

# The matrices are small, and each core has a search of its own.
os.environ["OMP_NUM_THREADS"] = "1"

from level import GAME, LEVELS, ROOT, InputError, Level, design_text, read_design
from runner import RunError, Runner
from survey import Survey

DESIGNS = GAME / "designs"
# Players have bridges that were drawn for these budgets, so the search starts from them and never lowers them.
RELEASED_BUDGETS = {
    "01-first-triangle": 500,
    "02-king-post": 500,
    "03-zigzag": 1200,
    "04-stepping-stone": 800,
    "05-deep-truss": 2400,
    "06-cantilever": 900,
    "07-arch": 3900,
    "08-trestle": 3100,
    "09-cables": 800,
    "10-steel": 3500,
    "11-mast": 2000,
    "12-suspension": 4600,
}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", help="ids or files; by default, all of the game's levels")
    parser.add_argument("--write", action="store_true", help="set the levels' figures, and store the medals' designs")
    parser.add_argument("--design", type=Path, action="append", default=[], help="also search on from this design")
    parser.add_argument("--effort", type=float, default=1, help="multiplies the number of designs tried (default 1)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, help="by default, one for each core")
    parser.add_argument("--moonrail", type=Path, default=ROOT / "target" / "release" / "moonrail")
    parser.add_argument("--cache", type=Path, default=ROOT / "target" / "puente-search", help="for the runs' results")
    return parser.parse_args()


def stored(level: Level) -> dict[str, Path]:
    """Where each medal's design is kept: beside the level, unless that is one of the game's."""
    folder = DESIGNS if level.path.parent == LEVELS else level.path.parent / "designs"
    name = f"{level.id}.json"
    return {"textbook": folder / name, "par": folder / "par" / name, "sound": folder / "sound" / name}


def write_figures(level: Level, figures: dict[str, float]) -> None:
    """Leaves the rest of the file as its author laid it out."""
    text = re.sub(r',\s*"(par|low_stress)"\s*:\s*[\d.]+', "", level.path.read_text())
    lines = ",\n  ".join(f'"{name}": {value:g}' for name, value in figures.items())
    text = re.sub(r'"budget"\s*:\s*[\d.]+', lines, text, count=1)
    if json.loads(text) != level.source | figures:
        sys.exit(f"{level.path}: cannot set the figures in place; set them by hand: {figures}")
    level.path.write_text(text)


def write(survey: Survey) -> None:
    write_figures(survey.level, {"budget": survey.budget, "par": survey.par(), "low_stress": survey.low_stress()})
    paths = stored(survey.level)
    for medal, crossing in (("par", survey.cheapest()), ("sound", survey.soundest())):
        paths[medal].parent.mkdir(parents=True, exist_ok=True)
        paths[medal].write_text(design_text(crossing.design))


def report(survey: Survey) -> None:
    cheapest, soundest = survey.cheapest(), survey.soundest()
    print(
        f"{survey.level.id}: budget £{survey.budget}, par £{survey.par()}, low stress {survey.low_stress():.0%};"
        f" cheapest £{cheapest.cost} at {cheapest.stress:.0%}, soundest £{soundest.cost} at {soundest.stress:.0%};"
        f" {len(survey.crossings)} runs"
    )
    print("  answers: " + ", ".join(f"{family} £{price}" for family, price in survey.by_family.items()))
    for trick in survey.tricks():
        print(f"  trick: {trick}")


def main() -> int:
    options = arguments()
    named = [Path(name).resolve() if "." in name else LEVELS / f"{name}.json" for name in options.levels]
    paths = named or sorted(LEVELS.glob("*.json"))
    for path in (options.moonrail, *paths, *options.design):
        if not path.is_file():
            sys.exit(f"{path}: there is no such file")
    runner, is_sound = Runner(options.moonrail.resolve(), options.cache.resolve()), True
    with ProcessPoolExecutor(options.jobs) as pool:
        for path in paths:
            # The game names any fault in the file.
            runner.play("--ticks", "1", "--level", path)
            level = Level(path)
            survey = Survey(level, runner, pool, options.effort, options.seed)
            known = [read_design(file) for file in (*stored(level).values(), *options.design) if file.exists()]
            if survey.complete(known, RELEASED_BUDGETS.get(level.id)):
                report(survey)
                if options.write:
                    write(survey)
            else:
                print(f"{level.id}: no answer found in {len(survey.crossings)} runs")
            sys.stdout.flush()
            is_sound = is_sound and bool(survey.answers()) and not survey.flat_wins
    return 0 if is_sound else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (RunError, InputError) as error:
        sys.exit(str(error))
