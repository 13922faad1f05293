"""Estimates a design's peak stress as a pin-jointed frame, a thousand times sooner than `run` can tell.

A stiff frame needs one linear solution. One that sags into shape, as cables and unbraced bays do, is followed to its
equilibrium by Newton's method.
"""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np
from level import Beam, Design, Level, data

# Newtons for each metre that a beam and its joints stretch, as the game's solver has it.
STIFFNESS = 1e7
# Ties each node weakly to its place, so that a mechanism's matrix can be solved.
TETHER = 100.0
STIFF_SAG, MOST_SAG = 0.6, 0.9
STEEPEST_ROAD = 0.34
# How much more than its static load a moving train, a shaking ground and a swaying frame give.
IMPACT, FAST_IMPACT, RESONANCE, SWAY = 1.08, 1.25, 1.25, 1.25
# Wheels strike the far side of the gap in a bridge that opens.
GAP_IMPACT = 1.45
# They strike the foot of each slope too.
SLOPE_IMPACT = 1.15


class Estimate(NamedTuple):
    peak: float
    stresses: dict[Beam, float]


def axles(train: str, direction: int) -> list[tuple[float, float]]:
    """Each axle's distance from the train's centre of mass, and its mass."""
    found, front, plan = [], 0.0, data("trains")[train]
    impact = FAST_IMPACT if plan["speed"] > 5 else IMPACT
    for kind in plan["cars"]:
        car = data("cars")[kind]
        gear = data("running_gear") | car.get("gear", {})
        middle = front - gear["car_length"] / 2
        for offset in np.linspace(-0.5, 0.5, gear["wheels"]) * gear["wheelbase"]:
            found.append((middle + offset, car["mass"] * impact / gear["wheels"]))
        front -= gear["car_length"] + gear["coupling_length"]
    centre = sum(x * mass for x, mass in found) / sum(mass for _, mass in found)
    return [((x - centre) * direction, mass) for x, mass in found]


def traffic(level: Level) -> tuple[np.ndarray, np.ndarray]:
    """The axles' columns, with a row for each place of the trains, and the axles' masses."""
    count = max(3, round((level.last - level.first) / 3.5)) | 1
    places = np.linspace(level.first, level.last, count + 2)[1:-1, None]
    offsets, masses = np.array(axles(level.source.get("train", "local"), 1)).T
    columns = places + offsets
    if "oncoming" in level.source:
        other_offsets, other_masses = np.array(axles(level.source["oncoming"], -1)).T
        others = places[::-1] + other_offsets
        if "oncoming" in level.phases:
            away = -100
            columns, others = np.vstack([columns, columns * 0 + away]), np.vstack([others * 0 + away, others])
        columns, masses = np.hstack([columns, others]), np.hstack([masses, other_masses])
    if level.tall_boats:
        masses = masses * GAP_IMPACT
    if level.near_row != level.far_row:
        masses = masses * SLOPE_IMPACT
    return columns, masses


class Frame:
    """A design as arrays. The free nodes come first, and each has two columns in a matrix."""

    def __init__(self, level: Level, beams: list[Beam], free: list):
        points = free + sorted(level.anchors)
        self.index = {point: place for place, point in enumerate(points)}
        self.size = 2 * len(free)
        self.points = np.array(points, float)
        self.a = np.array([self.index[each.a] for each in beams])
        self.b = np.array([self.index[each.b] for each in beams])
        self.span = self.points[self.b] - self.points[self.a]
        self.length = np.hypot(*self.span.T)
        every = np.zeros((len(beams), len(points)))
        every[np.arange(len(beams)), self.a] = -1
        every[np.arange(len(beams)), self.b] = 1
        self.incidence = every[:, : len(free)]
        self.touches = np.abs(self.incidence)
        materials = [data("materials")[each.material] for each in beams]
        self.is_slack = np.array([material["slack"] for material in materials])
        self.strength = np.array([material["break_force"] for material in materials], float)
        per_metre = np.array([material["mass_per_metre"] for material in materials])
        self.node_mass = (per_metre * self.length / 2 + data("physics")["end_mass"]) @ self.touches
        self.tether = TETHER * np.eye(self.size)

    def spread(self, directions: np.ndarray) -> np.ndarray:
        """The matrix that turns the nodes' movements into each beam's movement along its direction."""
        matrix = self.incidence[:, :, None] * directions[..., :, None, :]
        return matrix.reshape(*directions.shape[:-1], self.size)

    def tangent(self, along: np.ndarray, axial: np.ndarray, geometric: np.ndarray) -> np.ndarray:
        """The stiffness matrix: `axial` along each beam, and `geometric` across it."""
        stretch, turn = self.spread(along), self.spread(along[..., ::-1] * (-1, 1))
        return (stretch.mT * axial[..., None, :]) @ stretch + (turn.mT * geometric[..., None, :]) @ turn + self.tether

    def settle(self, loads: np.ndarray, rest: np.ndarray, moved: np.ndarray, reach: float) -> np.ndarray | None:
        """The beams' forces in each case of `loads`, or None if the frame falls. It updates `moved`."""
        for _ in range(16):
            span = self.span + self.incidence @ moved.reshape(len(loads), -1, 2)
            length = np.hypot(span[..., 0], span[..., 1])
            along = span / length[..., None]
            axial = np.where(self.is_slack & (length < rest - 1e-4), 1e3, STIFFNESS)
            forces = axial * (length - rest)
            unbalanced = loads - (self.incidence.T @ (along * forces[..., None])).reshape(loads.shape)
            if np.abs(unbalanced).max() < 400:
                return forces if is_stable(self.tangent(along, axial, forces / length)) else None
            matrix = self.tangent(along, axial, np.maximum(forces, 500) / length)
            step = np.linalg.solve(matrix, unbalanced[..., None])[..., 0]
            moved += step / np.maximum(1, np.abs(step).max(axis=1, keepdims=True) / 0.35)
            if np.abs(moved).max() > reach:
                break
        return None


def is_stable(matrix: np.ndarray) -> bool:
    try:
        np.linalg.cholesky(matrix)
    except np.linalg.LinAlgError:
        return False
    return True


class Solver:
    def __init__(self, level: Level):
        self.level = level
        self.columns, self.masses = traffic(level)
        self.known: dict[Design, Estimate | None] = {}

    def estimate(self, design: Design) -> Estimate | None:
        """None for a design that cannot be built, has a hole in its road, or falls."""
        if design not in self.known:
            self.known[design] = self.solve(design)
        return self.known[design]

    def deck(self, beams: list[Beam]) -> list[int] | None:
        """The places of the road's beams, from left to right. Only a bridge that opens has a gap, of one metre."""
        level, places = self.level, []
        reached, gaps = level.first, len(level.tall_boats)
        for place, each in enumerate(beams):
            if level.is_road(each) and each.b[0] > reached:
                gaps -= max(0, each.a[0] - reached)
                if abs(each.b[1] - each.a[1]) > STEEPEST_ROAD * (each.b[0] - each.a[0]):
                    return None
                places.append(place)
                reached = each.b[0]
        return places if gaps >= max(0, level.last - reached) else None

    def loads(self, frame: Frame, deck: list[int]) -> tuple[np.ndarray, np.ndarray]:
        """The forces on the nodes for each place of the trains, and the most that wheels press on one end of a beam."""
        level, gravity = self.level, data("physics")["gravity"]
        a, b = frame.a[deck], frame.b[deck]
        share = (self.columns[..., None] - frame.points[a, 0]) / frame.span[deck, 0]
        carried = ((share >= 0) & (share < 1)) * self.masses[:, None]
        on_a, on_b = (carried * (1 - share)).sum(axis=1), (carried * share).sum(axis=1)
        mass = np.zeros((len(self.columns), len(frame.points)))
        mass[:, a] += on_a
        mass[:, b] += on_b
        mass = mass[:, : frame.size // 2] + frame.node_mass
        shear = np.zeros(len(frame.a))
        shear[deck] = np.maximum(on_a, on_b).max(axis=0) * gravity
        loads = mass[..., None] * (0, -gravity)
        if quake := level.source.get("earthquake", 0) * gravity * RESONANCE:
            heave = mass[..., None] * (0, -quake * data("weather")["earthquake"]["heave"])
            sway = (mass + frame.node_mass)[..., None] / 2 * (quake, 0)
            loads = np.vstack([loads + heave + sway, loads + heave - sway])
        if speed := level.source.get("wind", 0):
            loads = loads + self.wind(frame, speed)
        return loads.reshape(len(loads), -1), shear

    @staticmethod
    def wind(frame: Frame, speed: float) -> np.ndarray:
        """A full gust, as it veers downward."""
        weather = data("weather")["wind"]
        tilt = math.radians(weather["veer_degrees"])
        normal = frame.span[:, ::-1] * (-1, 1) / frame.length[:, None]
        across = normal @ (speed * math.cos(tilt), -abs(speed) * math.sin(tilt))
        drag = np.where(frame.is_slack, weather["cable_drag"], weather["drag"])
        return frame.touches.T @ (normal * (drag * across * np.abs(across) * frame.length / 2)[:, None])

    def carry(self, frame: Frame, loads: np.ndarray) -> np.ndarray | None:
        along = frame.span / frame.length[:, None]
        stretch = frame.spread(along)
        moved = np.linalg.solve(STIFFNESS * stretch.T @ stretch + frame.tether, loads.T).T
        forces = STIFFNESS * moved @ stretch.T
        is_stiff = np.abs(moved).max() < STIFF_SAG
        if is_stiff and not (forces[:, frame.is_slack] < -200).any():
            axial = np.full(len(along), STIFFNESS)
            return forces if is_stable(frame.tangent(along, axial, forces.mean(axis=0) / frame.length)) else None
        # Most mechanisms fold at once. One case shows that for a fraction of the work.
        middle = len(loads) // 2
        moved = np.zeros((1, frame.size))
        if frame.settle(loads[middle : middle + 1], frame.length, moved, MOST_SAG) is None:
            return None
        forces = frame.settle(loads, frame.length, moved.repeat(len(loads), axis=0), MOST_SAG)
        return None if forces is None else forces * SWAY

    def open_for_boats(self, frame: Frame, beams: list[Beam]) -> np.ndarray | None:
        """The greatest forces while the pistons move, or None if a beam stays in a boat's way."""
        phase = self.level.phases.index("boats")
        strokes = np.array([each.strokes[phase] if each.strokes else 0 for each in beams])
        if not strokes.any():
            return None
        weight = (frame.node_mass[:, None] * (0, -data("physics")["gravity"])).reshape(1, -1)
        moved, greatest = np.zeros((1, frame.size)), np.zeros(len(beams))
        for share in (0.3, 0.65, 1):
            forces = frame.settle(weight, frame.length * (1 + strokes * share), moved, 15)
            if forces is None:
                return None
            greatest = np.maximum(greatest, np.abs(forces[0]))
        points = frame.points.copy()
        points[: frame.size // 2] += moved.reshape(-1, 2)
        ends = list(zip(points[frame.a].tolist(), points[frame.b].tolist()))
        is_hit = any(boat.is_crossed(a, b, 0.05) for boat in self.level.tall_boats for a, b in ends)
        return None if is_hit else greatest

    def solve(self, design: Design) -> Estimate | None:
        level, beams = self.level, sorted(design)
        if not all(map(level.allows, beams)) or len({each[:2] for each in beams}) < len(beams):
            return None
        deck = self.deck(beams)
        meeting = Counter(point for each in beams for point in each[:2] if point not in level.anchors)
        if deck is None or not meeting or min(meeting.values()) < 2:
            return None
        frame = Frame(level, beams, sorted(meeting))
        loads, shear = self.loads(frame, deck)
        forces = self.carry(frame, loads)
        if forces is None:
            return None
        greatest = np.hypot(np.abs(forces).max(axis=0), shear)
        if level.tall_boats:
            opening = self.open_for_boats(frame, beams)
            if opening is None:
                return None
            greatest = np.maximum(greatest, opening)
        stresses = greatest / frame.strength
        return Estimate(float(stresses.max()), dict(zip(beams, stresses.tolist())))
