"""Parts of a map in the JSON format of the Tiled editor."""

import json
import re
from pathlib import Path

from pixels import Image

TILE = 16


def properties(values: dict) -> list[dict]:
    types = {bool: "bool", int: "int", float: "float", str: "string"}
    return [{"name": name, "type": types[type(value)], "value": value} for name, value in values.items()]


def tile_layer(name: str, rows: list[list[int]], **custom: object) -> dict:
    layer = {"type": "tilelayer", "name": name, "width": len(rows[0]), "height": len(rows)}
    return layer | {"properties": properties(custom), "data": [tile for row in rows for tile in row]}


def object_layer(name: str, objects: list[dict]) -> dict:
    common = {"name": "", "rotation": 0, "visible": True}
    numbered = [{"id": number} | common | thing for number, thing in enumerate(objects, 1)]
    return {"type": "objectgroup", "name": name, "draworder": "topdown", "objects": numbered}


def tileset(name: str, path: str, image: Image, tiles: list[dict]) -> dict:
    columns = image.width // TILE
    return {
        "firstgid": 1,
        "name": name,
        "image": path,
        "imagewidth": image.width,
        "imageheight": image.height,
        "tilewidth": TILE,
        "tileheight": TILE,
        "columns": columns,
        "tilecount": columns * (image.height // TILE),
        "margin": 0,
        "spacing": 0,
        "tiles": tiles,
    }


def write_map(path: Path, layers: list[dict], tiles: dict) -> None:
    """The first layer gives the map's size."""
    width = layers[0]["width"]
    common = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    document = {
        "type": "map",
        "version": "1.10",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "width": width,
        "height": layers[0]["height"],
        "tilewidth": TILE,
        "tileheight": TILE,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": sum(len(layer.get("objects", [])) for layer in layers) + 1,
        "tilesets": [tiles],
        "layers": [{"id": number} | common | layer for number, layer in enumerate(layers, 1)],
    }

    def row_by_row(data: re.Match) -> str:
        cells = data[1].replace(",", " ").split()
        rows = (",".join(cells[start : start + width]) for start in range(0, len(cells), width))
        return '"data": [\n' + ",\n".join(rows) + "]"

    path.write_text(re.sub(r'"data": \[([^]]*)]', row_by_row, json.dumps(document, indent=1)) + "\n")
