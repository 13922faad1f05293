"""The pixel canvas and the PNG writer that the image generators share."""

import struct
import zlib
from collections.abc import Callable
from pathlib import Path

Color = str
"""Hexadecimal `rrggbb` or `rrggbbaa`."""


def write_png(path: Path, rows: list[bytes]) -> None:
    """Rows of red, green, blue and alpha bytes."""

    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = struct.pack(">IIBBBBB", len(rows[0]) // 4, len(rows), 8, 6, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows), 9)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b""))


class Image:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.pixels: dict[tuple[int, int], Color] = {}

    @classmethod
    def painted(cls, width: int, height: int, color_at: Callable[[int, int], Color | None]) -> "Image":
        image = cls(width, height)
        for y in range(height):
            for x in range(width):
                image.set(x, y, color_at(x, y))
        return image

    @classmethod
    def from_text(cls, text: str, palette: dict[str, Color]) -> "Image":
        """One letter for each pixel, and a dot for none."""
        rows = text.split()
        return cls.painted(len(rows[0]), len(rows), lambda x, y: None if rows[y][x] == "." else palette[rows[y][x]])

    def set(self, x: int, y: int, color: Color | None) -> None:
        if color and 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[x, y] = color

    def paste(self, image: "Image", left: int, top: int) -> None:
        for (x, y), color in image.pixels.items():
            self.set(left + x, top + y, color)

    def enlarged(self, times: int) -> "Image":
        return Image.painted(
            self.width * times, self.height * times, lambda x, y: self.pixels.get((x // times, y // times))
        )

    def outlined(self, color: Color) -> "Image":
        def color_at(x: int, y: int) -> Color | None:
            touches = any(place in self.pixels for place in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)])
            return self.pixels.get((x, y), color if touches else None)

        return Image.painted(self.width, self.height, color_at)

    def save(self, path: Path) -> None:
        def row(y: int) -> bytes:
            return bytes.fromhex("".join(self.pixels.get((x, y), "00000000").ljust(8, "f") for x in range(self.width)))

        write_png(path, [row(y) for y in range(self.height)])


def sheet(cells: list[Image], columns: int) -> Image:
    """Cells of one size, along the rows from the top left."""
    width, height = cells[0].width, cells[0].height
    image = Image(columns * width, -(-len(cells) // columns) * height)
    for place, cell in enumerate(cells):
        image.paste(cell, place % columns * width, place // columns * height)
    return image
