"""All that the search finds out about one level, and the budget, par and stress limit that follow from it."""

import math
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial

import explore
import families
from anneal import Aim
from explore import is_answer
from level import Design, Level, cost, nodes
from runner import Crossing, Runner

# Par and the budget, as shares of the cheapest answer's cost.
PAR, BUDGET = 1.1, 1.45
# The medal for a sound bridge allows this much more stress than the soundest answer has, within these limits.
STRESS_ALLOWANCE, LOWEST_LIMIT, HIGHEST_LIMIT = 1.08, 0.3, 0.75
# How much a budget may grow for that medal's sake.
STRETCHED_BUDGET = 1.15
# What the solver aims at when its bolder designs all fail.
CAUTIOUS_STRESS = 0.7
# A bridge with less stress than this was not put to the test.
LEAST_STRESS = 0.2


def hundreds(pounds: float) -> int:
    return 100 * math.floor(pounds / 100)


@dataclass
class Survey:
    level: Level
    runner: Runner
    pool: Executor
    effort: float
    seed: int
    budget: int = 0
    crossings: list[Crossing] = field(default_factory=list)
    flat_wins: list[Crossing] = field(default_factory=list)
    # The cost of the cheapest answer that grew from each family's drafts.
    by_family: dict[str, int] = field(default_factory=dict)

    def answers(self) -> list[Crossing]:
        return [each for each in self.crossings if is_answer(each) and each.stress >= LEAST_STRESS]

    def cheapest(self) -> Crossing:
        return min(self.answers(), key=lambda each: (each.cost, each.stress))

    def soundest(self) -> Crossing:
        return min((each for each in self.answers() if each.cost <= self.budget), key=lambda each: each.stress)

    def par(self) -> int:
        return hundreds(PAR * self.cheapest().cost)

    def low_stress(self) -> float:
        twentieths = math.ceil(20 * STRESS_ALLOWANCE * self.soundest().stress)
        return min(1, max(LOWEST_LIMIT, twentieths / 20))

    def cross_all(self, designs: list[Design]) -> list[Crossing]:
        allowed = [each for each in designs if not self.level.surplus(each) and all(map(self.level.allows, each))]
        return list(self.pool.map(partial(self.runner.cross, self.level), allowed))

    def try_flat_roads(self) -> None:
        affordable = [each for each in families.flat_roads(self.level) if cost(each) <= self.budget]
        self.flat_wins = [each for each in self.cross_all(sorted(affordable, key=cost)) if each.won]

    def try_families(self, aim: Aim) -> None:
        suited = [each for each in families.suited(self.level) if each.__name__ not in self.by_family]
        search = partial(explore.from_family, self.level, aim=aim, effort=self.effort, seed=self.seed)
        found = dict(zip(suited, self.pool.map(search, suited)))
        lowest = min((each[0].cost for each in found.values() if each), default=0)
        # A family that would be over budget is not worth a run.
        verify = partial(explore.cheapest, self.runner, self.level, below=BUDGET * lowest + 400)
        for family, crossings in zip(suited, self.pool.map(verify, found.values())):
            self.crossings += crossings
            if crossings and is_answer(crossings[-1]):
                self.by_family[family.__name__] = crossings[-1].cost

    def two_best(self, key) -> list[Design]:
        return list(dict.fromkeys(each.design for each in sorted(self.answers(), key=key)))[:2]

    def make_cheaper(self) -> None:
        search = partial(explore.from_design, self.level, aim=Aim(), effort=1.5 * self.effort, seed=self.seed)
        verify = partial(explore.cheapest, self.runner, self.level, below=self.cheapest().cost)
        for crossings in self.pool.map(verify, self.pool.map(search, self.two_best(lambda each: each.cost))):
            self.crossings += crossings

    def make_sounder(self) -> None:
        starts = self.two_best(lambda each: (each.cost > self.budget, each.stress))
        search = partial(
            explore.from_design, self.level, aim=Aim(budget=self.budget), effort=self.effort, seed=self.seed
        )
        found = [each for candidates in self.pool.map(search, starts) for each in candidates]
        self.crossings += explore.soundest(self.runner, self.level, found, self.budget, LOWEST_LIMIT * 0.8)

    def complete(self, known: list[Design], fixed_budget: int | None) -> bool:
        """Searches on from the designs that are known. Returns whether any answer was found."""
        self.crossings += self.cross_all(known)
        self.try_families(Aim())
        if len(self.by_family) < 2:
            self.try_families(Aim(stress=CAUTIOUS_STRESS))
        if not self.answers():
            return False
        self.make_cheaper()
        generous = hundreds(min(BUDGET * self.cheapest().cost, self.level.most_cost()))
        self.budget = max(fixed_budget or generous, self.par())
        self.make_sounder()
        if self.low_stress() > HIGHEST_LIMIT:
            usual = self.budget
            self.budget = hundreds(STRETCHED_BUDGET * usual)
            self.make_sounder()
            self.budget = max(usual, self.soundest().cost)
        self.try_flat_roads()
        return True

    def tricks(self) -> list[str]:
        """What a level's author should know: wins that the level was probably not meant to allow."""
        found = [f"a flat road of {min(each.design).material} wins for £{each.cost}" for each in self.flat_wins[:1]]
        best = self.cheapest()
        if scrappy := [each.cost for each in self.crossings if each.won and each.cost < best.cost]:
            found.append(f"a bridge that breaks, or all but breaks, wins for £{min(scrappy)}")
        spare = self.level.anchors - set(nodes(best.design))
        if spare and not any(not self.level.is_on_road(anchor) for anchor in self.level.anchors - spare):
            found.append("the cheapest answer uses no anchor off the road")
        if unused := set(self.level.materials[1:]) - {each.material for each in best.design}:
            found.append(f"the cheapest answer uses no {' or '.join(sorted(unused))}")
        return found
