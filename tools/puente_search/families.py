"""First drafts of bridges. A family places the nodes, and every beam that fits between them is added."""

import math
from itertools import combinations, pairwise
from random import Random

from level import CABLE, PISTON, PLAIN, STEEL, Beam, Design, Level, Point, beam, data


def stops(level: Level) -> list[int]:
    """The columns at which the road must have a node."""
    anchored = {point[0] for point in level.anchors if level.is_on_road(point)}
    return sorted({level.first, level.last} | {x for x in anchored if level.first < x < level.last})


def divide(first: int, last: int, bay: float) -> list[int]:
    bays = max(1, math.ceil((last - first) / bay))
    return [first + round((last - first) * place / bays) for place in range(bays + 1)]


def deck(level: Level, bay: float, stub: int = 0) -> list[Point]:
    """The road's nodes. With a `stub`, each span begins and ends with a beam of that length."""
    columns = set(stops(level))
    for first, last in pairwise(stops(level)):
        if last - first > 4 or not stub:
            columns.update(divide(first + stub, last - stub, bay))
    return [level.road_point(x) for x in sorted(columns)]


def flat_roads(level: Level) -> set[Design]:
    """Roads with nothing to hold them up. Short beams matter: more joints sag more, and a deep sag pulls less."""
    return {
        frozenset(beam(a, b, material) for a, b in pairwise(deck(level, bay, stub)))
        for material in level.materials
        if material in (PLAIN, STEEL)
        for bay, stub in ((4, 0), (4, 1), (3, 0), (2, 1), (1.5, 0), (1, 0))
    }


def link(level: Level, points: set[Point]) -> set[Beam]:
    """Every beam that fits, and cables from the anchors and from the highest node."""
    top = max(y for _, y in points)
    holds = {point for point in points if not level.is_on_road(point) and (point in level.anchors or point[1] == top)}
    beams = set()
    for a, b in combinations(sorted(points), 2):
        if level.allows(Beam(a, b)):
            beams.add(Beam(a, b))
        elif level.allows(Beam(a, b, CABLE)):
            low, high = sorted((a, b), key=lambda point: point[1])
            if high in holds and high[1] - low[1] >= 4 and (level.is_on_road(low) or low in level.anchors):
                beams.add(Beam(a, b, CABLE))
    return {each for each in beams if level.is_road(each) or not {each.a, each.b} <= level.anchors}


def chord(level: Level, road: list[Point], side: int, dice: Random) -> set[Point]:
    """A node over or under each bay. Where that side is closed, it takes the other, and overlaps the change."""
    depth, points = dice.choice((2, 3, 3, 4, 4)), set()

    def fitting(a: Point, b: Point, side: int) -> list[Point]:
        x = (a[0] + b[0]) // 2
        rows = (level.road_row(x) + side * height for height in range(depth, 0, -1))
        return [(x, y) for y in rows if level.allows(beam(a, (x, y))) and level.allows(beam(b, (x, y)))][:1]

    bays = list(pairwise(road))
    is_closed = [not fitting(a, b, side) for a, b in bays]
    for place, (a, b) in enumerate(bays):
        points.update(fitting(a, b, side))
        if any(is_closed[max(0, place - 1) : place + 2]):
            points.update(fitting(a, b, -side))
    return points


def lattice(start: Point, end: Point, dice: Random) -> set[Point]:
    """A braced leg between two points."""
    storeys = math.ceil(math.dist(start, end) / dice.uniform(2.8, 4))
    across = (0, 2) if abs(end[0] - start[0]) > abs(end[1] - start[1]) else (dice.choice((-2, 2)), 0)
    points = set()
    for storey in range(1, storeys):
        x, y = (round(a + (b - a) * storey / storeys) for a, b in zip(start, end))
        points |= {(x, y), (x + across[0], y + across[1])}
    return points


def legs(level: Level, road: list[Point], lean: float, dice: Random) -> set[Point]:
    """A leg from each anchor under the road, leaning toward the middle by a share of the way."""
    middle, points = (level.first + level.last) / 2, set()
    for anchor in sorted(level.anchors):
        if anchor[1] < level.road_row(anchor[0]):
            aim = anchor[0] + (middle - anchor[0]) * lean
            points |= lattice(anchor, min(road, key=lambda point: abs(point[0] - aim)), dice)
    return points


def through_truss(level: Level, road: list[Point], dice: Random) -> set[Beam]:
    return link(level, {*road, *level.anchors, *chord(level, road, 1, dice)})


def deck_truss(level: Level, road: list[Point], dice: Random) -> set[Beam]:
    return link(level, {*road, *level.anchors, *chord(level, road, -1, dice)})


def double_truss(level: Level, road: list[Point], dice: Random) -> set[Beam]:
    return link(level, {*road, *level.anchors, *chord(level, road, 1, dice), *chord(level, road, -1, dice)})


def trestle(level: Level, road: list[Point], dice: Random) -> set[Beam]:
    truss = chord(level, road, dice.choice((-1, -1, 1)), dice)
    return link(level, {*road, *level.anchors, *truss, *legs(level, road, dice.uniform(0, 0.3), dice)})


def arch(level: Level, road: list[Point], dice: Random) -> set[Beam]:
    truss = chord(level, road, dice.choice((-1, -1, 1)), dice)
    return link(level, {*road, *level.anchors, *truss, *legs(level, road, dice.uniform(0.4, 0.9), dice)})


def stays(level: Level, road: list[Point], dice: Random) -> set[Beam]:
    """Cables from high anchors, or from a mast on each pair of anchors in the road."""
    points = {*road, *level.anchors}
    feet = sorted(point for point in level.anchors if level.is_on_road(point))
    height = dice.choice((4, 7, 7))
    for (left, y), (right, _) in pairwise(feet):
        if right - left <= 4:
            middle = (left + right) // 2
            points |= {(middle, y + height), (middle - 1, y + 3), (middle + 1, y + 3)}
    if dice.random() < 0.5:
        points |= chord(level, road, dice.choice((-1, 1)), dice)
    return link(level, points)


def belly(level: Level, road: list[Point], dice: Random) -> set[Beam]:
    """A chain that hangs under the road and props it up."""
    return hung(road, road[0], road[-1], dice.uniform(2, 4.4), PLAIN)


def suspension(level: Level, road: list[Point], dice: Random) -> set[Beam]:
    towers = sorted(point for point in level.anchors if point[1] > level.road_row(point[0]) + 3)
    if len(towers) < 2:
        return set()
    room = (towers[0][1] + towers[-1][1]) / 2 - road[len(road) // 2][1]
    beams = hung(road, towers[0], towers[-1], room - dice.uniform(1, 3), CABLE)
    if dice.random() < 0.5:
        beams |= link(level, {*road, *chord(level, road, -1, dice)})
    return beams


def hung(road: list[Point], west: Point, east: Point, sag: float, material: str) -> set[Beam]:
    """A parabola between two points, tied to each node of the road."""
    chain, beams = [west], {beam(a, b) for a, b in pairwise(road)}
    for node in road[1:-1]:
        share = (node[0] - west[0]) / (east[0] - west[0])
        chain.append((node[0], round(west[1] + (east[1] - west[1]) * share - 4 * sag * share * (1 - share))))
        beams.add(beam(node, chain[-1], material))
    return beams | {beam(a, b, material) for a, b in pairwise([*chain, east])}


def leaf(level: Level, hinge: int, tip: int, dice: Random) -> set[Beam]:
    """A stiff leaf that turns on an anchor, and the piston that lifts it."""
    road = [level.road_point(x) for x in divide(min(hinge, tip), max(hinge, tip), dice.choice((3, 4, 4)))]
    points = {*road, *(chord(level, road, dice.choice((1, 1, -1)), dice) if len(road) > 2 else ())}
    pivot = level.road_point(hinge)
    reaches = [
        (anchor, point)
        for anchor in sorted(level.anchors - {pivot})
        for point in sorted(points - level.anchors)
        if level.allows(beam(anchor, point, PISTON)) and not level.is_on_road(anchor)
    ]
    if not reaches:
        return set()
    anchor, point = dice.choice(reaches)
    stroke = data("materials")[PISTON]["stroke"] * dice.choice((0.5, 1, 1)) * (-1 if anchor[1] > pivot[1] else 1)
    strokes = tuple(stroke if phase == "boats" else 0 for phase in level.phases)
    return link(level, points) | {beam(anchor, point, PISTON, strokes)}


def bascule(level: Level, road: list[Point], dice: Random) -> set[Beam]:
    """Leaves that meet over the tall boat's channel, and fixed spans up to their hinges."""
    channel = level.tall_boats[0]
    west = max(x for x in stops(level) if x <= channel.left)
    east = min(x for x in stops(level) if x >= channel.right)
    parting = dice.choice((*range(west, east), *[(west + east) // 2] * 4))
    # A side that stops short of the channel need not move.
    lifts_west, lifts_east = parting > channel.left, parting + 1 < channel.right
    fixed_to, fixed_from = west if lifts_west else parting, east if lifts_east else parting + 1
    beams = set()
    if lifts_west:
        beams |= leaf(level, west, parting, dice)
    if lifts_east:
        beams |= leaf(level, east, parting + 1, dice)
    sides = {point for point in road if not west < point[0] < east}
    approaches = sorted(sides | {level.road_point(fixed_to), level.road_point(fixed_from)})
    fixed = dice.choice((through_truss, deck_truss, trestle))(level, approaches, dice)
    return beams | {each for each in fixed if each.b[0] <= fixed_to or each.a[0] >= fixed_from}


def suited(level: Level) -> list:
    """The families that a level has the anchors and the materials for."""
    if level.tall_boats:
        return [bascule]
    found = [through_truss, deck_truss, double_truss, belly]
    if any(y < level.road_row(x) - 3 for x, y in level.anchors):
        found += [trestle, arch]
    if CABLE in level.materials:
        found += [stays, suspension]
    return found


def draft(level: Level, family, dice: Random) -> Design:
    return frozenset(filter(level.allows, family(level, deck(level, dice.choice((4, 4, 4, 3))), dice)))
