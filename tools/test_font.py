"""Writes the tests' font of bars: a few Arabic, Hebrew and Chinese characters. It needs fontTools."""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

FILE = Path(__file__).resolve().parent.parent / "tests" / "pictures" / "text" / "assets" / "bars.ttf"

# Left, bottom, right and top, in thousandths of an em.
Bar = tuple[int, int, int, int]

DOT: Bar = (250, -220, 350, -120)
BOX: list[Bar] = [(150, 0, 230, 700), (770, 0, 850, 700), (150, 0, 850, 80), (150, 620, 850, 700)]

# For each glyph: its character if it has one, its advance, and its bars.
GLYPHS: dict[str, tuple[str, int, list[Bar]]] = {
    ".notdef": ("", 500, []),
    "alef": ("\u0627", 300, [(110, 0, 190, 700)]),
    "alef.final": ("", 300, [(110, 0, 190, 700), (110, 0, 300, 80)]),
    "beh": ("\u0628", 700, [(60, 0, 640, 80), (60, 0, 140, 300), (560, 0, 640, 300), DOT]),
    "beh.initial": ("", 450, [(0, 0, 390, 80), (310, 0, 390, 300), DOT]),
    "beh.medial": ("", 500, [(0, 0, 500, 80), (260, 0, 340, 250), DOT]),
    "beh.final": ("", 700, [(60, 0, 700, 80), (60, 0, 140, 300), (560, 0, 640, 250), DOT]),
    "fatha": ("\u064e", 0, [(-120, 0, 120, 60)]),
    "dalet": ("\u05d3", 550, [(50, 480, 520, 560), (370, 0, 450, 560)]),
    "vav": ("\u05d5", 300, [(50, 480, 230, 560), (150, 0, 230, 560)]),
    "one": ("\u4e00", 1000, [(80, 320, 920, 400)]),
    "two": ("\u4e8c", 1000, [(200, 560, 800, 640), (80, 40, 920, 120)]),
    "ten": ("\u5341", 1000, [(80, 360, 920, 440), (460, -80, 540, 780)]),
    "sun": ("\u65e5", 1000, [*BOX, (150, 310, 850, 390)]),
    "stop": ("\u3002", 1000, [(100, -40, 300, 160)]),
}

FEATURES = """
languagesystem arab dflt;
markClass fatha <anchor 0 0> @above;
feature init { sub beh by beh.initial; } init;
feature medi { sub beh by beh.medial; } medi;
feature fina { sub beh by beh.final; sub alef by alef.final; } fina;
feature mark { pos base [beh beh.initial beh.medial beh.final] <anchor 300 450> mark @above; } mark;
"""


def outline(bars: list[Bar]) -> object:
    pen = TTGlyphPen(None)
    for left, bottom, right, top in bars:
        pen.moveTo((left, bottom))
        for corner in [(left, top), (right, top), (right, bottom)]:
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def main() -> None:
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(GLYPHS))
    font.setupCharacterMap({ord(character): name for name, (character, _, _) in GLYPHS.items() if character})
    font.setupGlyf({name: outline(bars) for name, (_, _, bars) in GLYPHS.items()})
    metrics = {name: (advance, min((bar[0] for bar in bars), default=0)) for name, (_, advance, bars) in GLYPHS.items()}
    font.setupHorizontalMetrics(metrics)
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Bars", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.addOpenTypeFeatures(FEATURES)
    FILE.parent.mkdir(parents=True, exist_ok=True)
    font.save(FILE)


main()
