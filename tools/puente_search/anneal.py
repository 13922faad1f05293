"""Improves a draft by small random changes, judged by the static solver."""

import math
from collections import Counter
from random import Random
from typing import NamedTuple

from level import PISTON, PLAIN, STEEL, Beam, Design, Level, Point, beam, cost, nodes
from statics import Estimate, Solver

STEPS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y] + [(0, 2), (0, -2), (2, 0), (-2, 0)]


class Aim(NamedTuple):
    """The cheapest bridge under a stress, or with a budget, the least stressed bridge within it."""

    stress: float = 0.93
    budget: int | None = None

    def score(self, level: Level, design: Design, estimate: Estimate | None) -> float:
        """Lower is better. One unit is a plain beam."""
        if estimate is None:
            return math.inf
        # Each beam that is near the peak counts, so that easing one of several is progress.
        strain = sum(stress**8 for stress in estimate.stresses.values()) ** (1 / 8)
        shortage = 3 * level.surplus(design)
        if self.budget:
            return 25 * strain + shortage + max(0, cost(design) - self.budget) / 60 + cost(design) / 2000
        excess = sum(max(0, stress - self.stress) for stress in estimate.stresses.values())
        return cost(design) / 100 + shortage + 1.5 * strain + 8 * excess + 10 * max(0, estimate.peak - self.stress)


def tidy(level: Level, design: Design) -> Design:
    """Without the beams that end in the air."""
    while True:
        meeting = Counter(point for each in design for point in each[:2])
        loose = {point for point, count in meeting.items() if count == 1} - level.anchors
        if not loose:
            return design
        design = frozenset(each for each in design if each.a not in loose and each.b not in loose)


def moved(design: Design, old: Point, new: Point) -> Design:
    beams = {}
    for each in sorted(design):
        if old in each[:2]:
            each = beam(new, each.b if each.a == old else each.a, each.material, each.strokes)
        if each.a != each.b:
            beams[each[:2]] = each
    return frozenset(beams.values())


def mirrored(level: Level, design: Design) -> Design:
    """The left half, and its mirror image."""
    half = [each for each in design if each.a[0] + each.b[0] <= level.first + level.last]
    return frozenset(half + [beam(level.mirror(each.a), level.mirror(each.b), *each[2:]) for each in half])


class Changes:
    """The ways to change a design. Each returns a new one, which may be invalid."""

    def __init__(self, level: Level, dice: Random):
        self.level, self.dice = level, dice
        self.materials = [material for material in level.materials if material != PISTON]

    def any(self, design: Design, estimate: Estimate) -> Design:
        kinds = (self.nudge, self.remove, self.add, self.swap, self.merge, self.dissolve, self.brace, self.recast)
        weights = (8, 2, 1, 3, 2, 2, 1, 3 if len(self.materials) > 1 else 0)
        return tidy(self.level, self.dice.choices(kinds, weights)[0](design, estimate))

    def free_node(self, design: Design) -> Point:
        return self.dice.choice([point for point in nodes(design) if point not in self.level.anchors])

    def idle_beam(self, estimate: Estimate) -> Beam:
        return min(self.dice.choices(list(estimate.stresses), k=3), key=estimate.stresses.get)

    def joined(self, design: Design, point: Point, others: list[Point], count: int) -> Design:
        taken = {each[:2] for each in design}
        material = self.dice.choice([self.materials[0], *self.materials])
        fitting = [beam(point, other, material) for other in others]
        fitting = [each for each in fitting if each[:2] not in taken and self.level.allows(each)]
        return design.union(self.dice.sample(fitting, min(count, len(fitting))))

    def points(self, design: Design) -> list[Point]:
        return sorted(self.level.anchors.union(nodes(design)))

    def nudge(self, design: Design, _: Estimate) -> Design:
        old, (right, up) = self.free_node(design), self.dice.choice(STEPS)
        if self.level.is_on_road(old):
            return moved(design, old, self.level.road_point(old[0] + (right or up)))
        return moved(design, old, (old[0] + right, old[1] + up))

    def remove(self, design: Design, estimate: Estimate) -> Design:
        return design - {self.idle_beam(estimate)}

    def add(self, design: Design, _: Estimate) -> Design:
        return self.joined(design, self.free_node(design), self.points(design), 1)

    def swap(self, design: Design, estimate: Estimate) -> Design:
        gone = self.idle_beam(estimate)
        return self.joined(design, self.dice.choice(gone[:2]), self.points(design), 1) - {gone}

    def merge(self, design: Design, _: Estimate) -> Design:
        old = self.free_node(design)
        others = sorted(self.points(design), key=lambda point: math.dist(point, old))
        new = self.dice.choice(others[1:4])
        design = moved(design, old, new)
        if new not in self.level.anchors and self.dice.random() < 0.5:
            design = moved(design, new, ((old[0] + new[0]) // 2, (old[1] + new[1]) // 2))
        return frozenset(filter(self.level.allows, design))

    def dissolve(self, design: Design, _: Estimate) -> Design:
        """Takes a node out, and joins some of its neighbours to each other."""
        gone = self.free_node(design)
        around = frozenset(each for each in design if gone in each[:2])
        neighbours = [point for point in nodes(around) if point != gone]
        design -= around
        for _ in range(self.dice.randint(0, max(1, len(neighbours) - 2))):
            design = self.joined(design, self.dice.choice(neighbours), neighbours, 1)
        return design

    def brace(self, design: Design, estimate: Estimate) -> Design:
        """Adds a node beside a beam that works hard."""
        x, y = self.dice.choice(max(self.dice.choices(list(estimate.stresses), k=4), key=estimate.stresses.get)[:2])
        new = (x + self.dice.randint(-3, 3), y + self.dice.randint(-3, 3))
        return self.joined(design, new, self.points(design), 3)

    def recast(self, design: Design, estimate: Estimate) -> Design:
        hardest = max(estimate.stresses, key=estimate.stresses.get)
        old = hardest if self.dice.random() < 0.3 else self.dice.choice(list(estimate.stresses))
        if old.material == PISTON:
            return design
        return design - {old} | {old._replace(material=self.dice.choice(self.materials))}


def prune(solver: Solver, design: Design, aim: Aim) -> Design:
    """Takes out each beam that a draft is better without, the idlest first, and tries steel for the overloaded."""
    level = solver.level

    def better(trial: Design) -> Design:
        return min((design, trial), key=lambda each: aim.score(level, each, solver.estimate(each)))

    estimate = solver.estimate(design)
    if estimate is None:
        return design
    for each in sorted(estimate.stresses, key=estimate.stresses.get):
        design = better(tidy(level, design - {each}))
    if STEEL in level.materials:
        stresses = solver.estimate(design).stresses
        for each in sorted(stresses, key=stresses.get, reverse=True):
            if each.material == PLAIN and stresses[each] > aim.stress:
                design = better(design - {each} | {each._replace(material=STEEL)})
    return design


def anneal(solver: Solver, design: Design, aim: Aim, steps: int, dice: Random) -> None:
    """Leaves all that it tries in `solver.known`. A symmetric level gets symmetric changes for most of the way."""
    level, changes = solver.level, Changes(solver.level, dice)
    score = aim.score(level, design, solver.estimate(design))
    for step in range(steps):
        heat = 0.55 * (1 - step / steps) + 0.05
        trial = changes.any(design, solver.estimate(design))
        if level.is_symmetric() and step < 0.6 * steps and dice.random() < 0.7:
            trial = mirrored(level, trial)
        allowance = score - heat * math.log(1 - dice.random())
        if not aim.budget and cost(trial) / 100 > allowance:
            continue
        trial_score = aim.score(level, trial, solver.estimate(trial))
        if trial_score < allowance:
            design, score = trial, trial_score
