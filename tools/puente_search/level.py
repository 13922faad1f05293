"""A level and a design as the search sees them. The game's own rules have the last word, through `run`."""

import json
import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
GAME = ROOT / "scripts" / "puente"
LEVELS = ROOT / "levels" / "puente"
COLUMNS, ROWS = 40, 30
PLAIN, CABLE, STEEL, PISTON = "beam", "cable", "steel", "ram"
GRAZE = 0.6

Point = tuple[int, int]


@cache
def data(name: str) -> dict:
    return json.loads((GAME / "data" / f"{name}.json").read_text())


class Beam(NamedTuple):
    a: Point
    b: Point
    material: str = PLAIN
    strokes: tuple[float, ...] = ()


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def is_crossed(self, a: tuple[float, float], b: tuple[float, float], margin: float = 0.001) -> bool:
        enters, leaves = 0.0, 1.0
        for start, end, low, high in ((a[0], b[0], self.left, self.right), (a[1], b[1], self.bottom, self.top)):
            low, high = low + margin, high - margin
            if start != end:
                first, second = sorted(((low - start) / (end - start), (high - start) / (end - start)))
                enters, leaves = max(enters, first), min(leaves, second)
            elif not low <= start <= high:
                return False
        return enters < leaves


Design = frozenset[Beam]


def beam(a: Point, b: Point, material: str = PLAIN, strokes: tuple[float, ...] = ()) -> Beam:
    return Beam(min(a, b), max(a, b), material, strokes)


def price(material: str) -> int:
    return data("rules")["beam_cost"] * data("materials")[material]["cost_factor"]


def cost(design: Design) -> int:
    return sum(price(each.material) for each in design)


def nodes(design: Design) -> list[Point]:
    return sorted({each.a for each in design} | {each.b for each in design})


class InputError(Exception):
    """A file that the search cannot read."""


def read_json(path: Path):
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise InputError(f"{path}: the search reads only strict JSON: {error}") from error


def read_design(path: Path) -> Design:
    try:
        entries = read_json(path)["beams"]
        return frozenset(beam(tuple(a), tuple(b), *rest[:1], *map(tuple, rest[1:])) for a, b, *rest in entries)
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f'{path}: expected a design such as {{"beams": [[[16, 18], [20, 18]]]}}: {error}') from error


def design_text(design: Design) -> str:
    lines = []
    for each in sorted(design):
        length = 4 if each.strokes else 2 if each.material == PLAIN else 3
        lines.append("    " + json.dumps(each[:length]))
    return '{\n  "beams": [\n' + ",\n".join(lines) + "\n  ]\n}\n"


class Level:
    def __init__(self, path: Path):
        self.path = path
        self.id = path.stem
        self.source = source = read_json(path)
        self.anchors = frozenset(map(tuple, source["anchorPointLocations"]))
        self.stock = source.get("stock", {})
        self.materials = [each for each in (PLAIN, *source.get("materials", [])) if self.stock.get(each) != 0]
        self.near_row = source["roadLevel"]
        self.far_row = source.get("far_road_level", self.near_row)
        self.first, self.last = self.find_gap()
        self.phases = source.get("phases", ["train"])
        self.boats = [Box(boat["left"], -ROWS, boat["right"], boat["top"]) for boat in source.get("boats", [])]
        self.tall_boats = [boat for boat in self.boats if boat.top > self.road_row(boat.left)]
        self.keep_out = [boat for boat in self.boats if boat not in self.tall_boats]
        for a, b in source.get("zones", []):
            self.keep_out.append(Box(min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1])))
        self.allowed: dict[Beam, bool] = {}

    def ground(self, column: float) -> float:
        """The height of the ground, in rows."""
        place = column + 29.5
        west, heights = math.floor(place), self.source["heights"]
        return heights[west] + (heights[west + 1] - heights[west]) * (place - west) + 15.5

    def find_gap(self) -> tuple[int, int]:
        """The first and the last column that need road."""
        first, last = 0, COLUMNS
        while first < 21 and abs(self.ground(first + 0.5) - self.near_row - 0.5) <= 0.2:
            first += 1
        while last > first and abs(self.ground(last - 0.5) - self.far_row - 0.5) <= 0.2:
            last -= 1
        return first, last

    def road_row(self, column: int) -> int:
        run = self.last - self.first
        climb = min(max(column - self.first, 0), run) * (self.far_row - self.near_row) / run
        return self.near_row + math.floor(climb + 0.5)

    def road_point(self, column: int) -> Point:
        return column, self.road_row(column)

    def is_on_road(self, point: Point) -> bool:
        return point[1] == self.road_row(point[0])

    def is_road(self, each: Beam) -> bool:
        return each.material in (PLAIN, STEEL) and self.is_on_road(each.a) and self.is_on_road(each.b)

    def buries(self, each: Beam) -> bool:
        samples = math.ceil(math.dist(each.a, each.b) * 4)
        for sample in range(samples + 1):
            x, y = (start + (end - start) * sample / samples for start, end in zip(each.a, each.b))
            if y + GRAZE < min(self.ground(x - GRAZE), self.ground(x), self.ground(x + GRAZE)) + 0.01:
                return True
        return False

    def allows(self, each: Beam) -> bool:
        """Whether a player could draw the beam, and no low boat would hit it."""
        if each not in self.allowed:
            self.allowed[each] = (
                each.material in self.materials
                and 0 < math.dist(each.a, each.b) <= data("materials")[each.material]["max_length"]
                and all(0 <= x < COLUMNS and 0 <= y < ROWS for x, y in (each.a, each.b))
                and not any(box.is_crossed(each.a, each.b) for box in self.keep_out)
                and not self.buries(each)
            )
        return self.allowed[each]

    def surplus(self, design: Design) -> int:
        """How many beams the stock does not cover."""
        return sum(
            max(0, sum(each.material == material for each in design) - most) for material, most in self.stock.items()
        )

    def most_cost(self) -> float:
        """What the whole stock costs."""
        return sum(price(material) * self.stock.get(material, math.inf) for material in self.materials)

    def mirror(self, point: Point) -> Point:
        return self.first + self.last - point[0], point[1]

    def is_symmetric(self) -> bool:
        return self.near_row == self.far_row and self.anchors == set(map(self.mirror, self.anchors))
