"""Measures how fair Frontier is: `python3 tools/space_cowboy/fairness.py`. It exits with 1 if a goal is missed.

The autopilot shows that each track can be flown. The test pilot, the mod in `pilot/`, stands in for a person.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

PILOT = Path(__file__).resolve().parent / "pilot"
TICKS_PER_SECOND = 60
GOAL_SPEED, GOAL_SECONDS = 200, 150
MEDIAN_SECONDS, MOST_CRASHES, LONGEST_RIDE_SECONDS = (60, 120), 0.15, 240


def fly(moonrail: str, seeds: int, seconds: int, *options: str) -> list[dict]:
    """The last line of each seed's run, as a player with no saved data."""
    command = [moonrail, "run", "space_cowboy", "--set", "mode=frontier", "--seeds", f"1..{seeds}"]
    command += ["--ticks", str(seconds * TICKS_PER_SECOND), *options]
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"MOONRAIL_HOME": home}
        output = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def verdict(is_met: bool, figure: str) -> bool:
    print(f"{'ok  ' if is_met else 'MISS'} {figure}", flush=True)
    return is_met


def check_autopilot(moonrail: str, seeds: int) -> bool:
    runs = fly(moonrail, seeds, GOAL_SECONDS, "--set", "autopilot=true")
    failed = [run["seed"] for run in runs if run["outcome"] == "lost" or run["result"]["speed"] < GOAL_SPEED]
    figure = (
        f"the autopilot passes {GOAL_SPEED} m/s and flies {GOAL_SECONDS} s on {seeds - len(failed)} of {seeds} seeds"
    )
    return verdict(not failed, f"{figure}, and not on {failed}" if failed else figure)


def rides(moonrail: str, seeds: int, style: str) -> list[dict]:
    runs = fly(moonrail, seeds, LONGEST_RIDE_SECONDS, "--mod", str(PILOT), "--set", f"style={style}")
    return [run["result"] for run in runs]


def check_rides(style: str, results: list[dict]) -> bool:
    low, median, high = statistics.quantiles([result["time"] for result in results], n=4)
    figure = (
        f"{style}, {len(results)} seeds: the median ride is {median:.0f} s, and half last {low:.0f} to {high:.0f} s"
    )
    lasts = verdict(MEDIAN_SECONDS[0] <= median <= MEDIAN_SECONDS[1], figure)
    causes = Counter(result["cause"] for result in results if "cause" in result)
    shares = {cause: count / causes.total() for cause, count in causes.most_common()}
    worst = max((share for cause, share in shares.items() if cause != "scatter"), default=0)
    listed = ", ".join(f"{cause} {share:.1%}" for cause, share in shares.items())
    figure = f"{style}, {causes.total()} crashes within {LONGEST_RIDE_SECONDS} s: {listed}"
    return verdict(worst <= MOST_CRASHES, figure) and lasts


def check_risk(bold: list[dict], careful: list[dict]) -> bool:
    pairs = [(risky["score"], safe["score"]) for risky, safe in zip(bold, careful, strict=False)]
    risky, safe = (statistics.median(scores) for scores in zip(*pairs, strict=True))
    wins = sum(a > b for a, b in pairs) / len(pairs)
    figure = f"on the same {len(pairs)} seeds the median score is {risky:.0f} bold and {safe:.0f} careful"
    return verdict(risky > safe, f"{figure}, and bold wins {wins:.0%}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moonrail", default="moonrail", help="the executable")
    parser.add_argument("--autopilot", type=int, default=100, metavar="SEEDS", help="0 leaves it out")
    parser.add_argument("--bold", type=int, default=1000, metavar="SEEDS", help="the pilot that takes risks")
    parser.add_argument("--careful", type=int, default=1000, metavar="SEEDS", help="the one that plays safe")
    options = parser.parse_args()

    met = [check_autopilot(options.moonrail, options.autopilot)] if options.autopilot else []
    results = {}
    for style, seeds in (("bold", options.bold), ("careful", options.careful)):
        if seeds:
            results[style] = rides(options.moonrail, seeds, style)
            met.append(check_rides(style, results[style]))
    if len(results) == 2:
        met.append(check_risk(results["bold"], results["careful"]))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
