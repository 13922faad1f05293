"""One line of search: drafts of one family, improved by the solver, and the best of them put to the real test."""

import math
from random import Random
from typing import NamedTuple

import families
from anneal import Aim, anneal, prune, tidy
from level import Design, Level, cost
from runner import Crossing, Runner
from statics import Solver

# An answer must have this much to spare, so that a small change to the physics does not break it.
MOST_STRESS = 0.97


class Candidate(NamedTuple):
    cost: int
    estimate: float
    design: Design


def is_answer(crossing: Crossing) -> bool:
    return crossing.won and crossing.broken == 0 and crossing.stress <= MOST_STRESS


def candidates(solver: Solver) -> list[Candidate]:
    """The two least stressed designs at each cost, cheapest first."""
    by_cost: dict[int, list[Candidate]] = {}
    for design, estimate in solver.known.items():
        if estimate and estimate.peak < 1.05 and not solver.level.surplus(design):
            by_cost.setdefault(cost(design), []).append(Candidate(cost(design), estimate.peak, design))
    return [each for price in sorted(by_cost) for each in sorted(by_cost[price], key=lambda each: each.estimate)[:2]]


def steps_for(design: Design, effort: float) -> int:
    return round(effort * 60 * len(design))


def from_family(level: Level, family, aim: Aim, effort: float, seed: int) -> list[Candidate]:
    solver, dice = Solver(level), Random(f"{seed} {family.__name__}")
    drafts = []
    for _ in range(400 if level.tall_boats else 12):
        design = tidy(level, families.draft(level, family, dice))
        if solver.estimate(design) and design not in drafts and len(drafts) < 3:
            drafts.append(design)
    if drafts:
        pruned = [prune(solver, design, aim) for design in drafts]
        best = min(pruned, key=lambda design: aim.score(level, design, solver.estimate(design)))
        anneal(solver, best, aim, steps_for(best, effort), dice)
    return candidates(solver)


def from_design(level: Level, design: Design, aim: Aim, effort: float, seed: int) -> list[Candidate]:
    solver = Solver(level)
    if solver.estimate(design):
        anneal(solver, design, aim, steps_for(design, effort), Random(seed))
    return candidates(solver)


def cheapest(runner: Runner, level: Level, found: list[Candidate], below: float = math.inf) -> list[Crossing]:
    """Runs candidates until one is an answer. Each failure rules out those that the solver thinks no stronger."""
    crossings, ceiling = [], 1.05
    for each in found:
        if each.estimate < ceiling and each.cost < below and len(crossings) < 5:
            crossings.append(runner.cross(level, each.design))
            if is_answer(crossings[-1]):
                break
            ceiling = max(0.8 * ceiling, 0.93 * each.estimate)
    return crossings


def soundest(runner: Runner, level: Level, found: list[Candidate], budget: int, enough: float) -> list[Crossing]:
    """Runs the strongest candidates within a budget. Under `enough` stress, the cheaper counts as better."""
    affordable = [each for each in found if each.cost <= budget]
    affordable.sort(key=lambda each: (max(each.estimate, enough), each.cost))
    crossings = []
    for each in affordable[:3]:
        crossings.append(runner.cross(level, each.design))
        if is_answer(crossings[-1]) and crossings[-1].stress < 1.2 * each.estimate:
            break
    return crossings
