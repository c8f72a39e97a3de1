"""Compares rumbo's walls with tmxrasterizer's pictures. `.ci/tiled` runs it.

The rasterizer does not draw collision shapes. So each tile's art is replaced by a lopsided triangle,
and the same triangle becomes its collision shape. Wherever one is drawn, the other must lie.
"""

import csv
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops, ImageDraw, ImageFilter

Json = dict[str, Any]
Point = tuple[float, float]

RUMBO, SCRATCH = sys.argv[1], Path(sys.argv[2])
# Shapes and tiles that the examples lack, added to each of them.
SHAPES: list[Json] = [
    {"x": 60, "y": 50, "width": 50, "height": 20, "rotation": 25},
    {"x": 90, "y": 90, "width": 40, "height": 24, "ellipse": True},
    {"x": 50, "y": 100, "rotation": -40, "polygon": [{"x": 0, "y": 0}, {"x": 30, "y": 5}, {"x": 9, "y": 22}]},
]
TILES: list[Json] = [{"gid": 1 << 31 | 1, "x": 90, "y": 110, "width": 70, "height": 50, "rotation": 20}]


def run(*command: str | Path) -> None:
    done = subprocess.run(command, cwd=SCRATCH, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{command}: {done.stderr}")


def triangle(width: int, height: int) -> list[Point]:
    return [(0.1 * width, 0.2 * height), (0.9 * width, 0.4 * height), (0.3 * width, 0.8 * height)]


def repaint(tileset: Json, number: int) -> None:
    """Makes it a collection of triangles, with its tiles' sizes and its offset."""
    usual = (tileset["tilewidth"], tileset["tileheight"])
    sizes = {id: usual for id in range(tileset["tilecount"])} if "image" in tileset else {}
    sizes |= {it["id"]: (it["imagewidth"], it["imageheight"]) for it in tileset.get("tiles", []) if "image" in it}
    for key in ("image", "imagewidth", "imageheight", "grid", "wangsets", "transparentcolor"):
        tileset.pop(key, None)
    for size in set(sizes.values()):
        art = Image.new("L", (size[0] * 8, size[1] * 8))
        ImageDraw.Draw(art).polygon([(x * 8, y * 8) for x, y in triangle(*size)], fill=255)
        Image.merge("RGBA", [art.reduce(8)] * 4).save(SCRATCH / f"{number}-{size[0]}-{size[1]}.png")
    tileset["tiles"] = [
        {
            "id": id,
            "image": f"{number}-{width}-{height}.png",
            "imagewidth": width,
            "imageheight": height,
            "objectgroup": {"objects": [{"polygon": [{"x": x, "y": y} for x, y in triangle(width, height)]}]},
        }
        for id, (width, height) in sizes.items()
    ]


def draw(level: Json, layers: list[Json]) -> tuple[Image.Image, list[list[Point]]]:
    """How opaque the rasterizer's picture of these layers is, and rumbo's walls in its pixels."""
    plain = {"name": "it", "visible": True, "opacity": 1, "parallaxx": 1, "parallaxy": 1}
    for it in (it for layer in layers for it in layer.get("objects", [])):
        it["visible"] = True
    (SCRATCH / "a.json").write_text(json.dumps(level | {"layers": [it | plain for it in layers]}))
    run("tmxrasterizer", "a.json", "a.png")
    run(RUMBO, "walls", "a.json", "--layer", "it", "-o", "a.csv")
    with (SCRATCH / "a.csv").open() as table:
        rows = [[float(it) for it in row[:4]] for row in list(csv.reader(table))[1:]]
    return Image.open(SCRATCH / "a.png").getchannel("A"), [[(a, b), (c, d)] for a, b, c, d in rows]


def misplaced(picture: Image.Image, walls: list[list[Point]]) -> float:
    """The share of either one's triangles that is more than a pixel from the other's."""
    ours = Image.new("L", picture.size)
    for first in range(0, len(walls), 3):
        corners = [(x - 0.5, y - 0.5) for (x, y), _ in walls[first : first + 3]]
        ImageDraw.Draw(ours).polygon([(round(x), round(y)) for x, y in corners], fill=255)
    # A tile that is scaled up has a blurred edge, and ours may lie anywhere in the blur.
    core, halo = picture.point(lambda alpha: 255 * (alpha > 200)), picture.point(lambda alpha: 255 * (alpha > 16))
    strays = [ImageChops.subtract(a, b.filter(ImageFilter.MaxFilter(3))) for a, b in ((ours, halo), (core, ours))]
    return sum(it.histogram()[255] for it in strays) / core.histogram()[255]


def off_the_lines(picture: Image.Image, walls: list[list[Point]]) -> float:
    """The share of walls, of those in the picture, whose middle is on no outline."""
    lines = picture.point(lambda alpha: 255 * (alpha > 100)).filter(ImageFilter.MaxFilter(3))
    middles = [((a + c) / 2, (b + d) / 2) for (a, b), (c, d) in walls]
    middles = [(x, y) for x, y in middles if 0 <= x < picture.width and 0 <= y < picture.height]
    return sum(lines.getpixel(it) == 0 for it in middles) / len(middles)


def check(example: Path) -> bool:
    run("tiled", "--export-map", "--embed-tilesets", "--detach-templates", "json", example, "a.json")
    level = json.loads((SCRATCH / "a.json").read_text())
    level.pop("backgroundcolor", None)
    # The picture of an infinite map begins at its first chunk, and that of a finite one at 0, 0.
    level["infinite"] = False
    for number, tileset in enumerate(level["tilesets"]):
        repaint(tileset, number)
    objects = [it for layer in level["layers"] for it in layer.get("objects", [])]
    tiles = [it for it in level["layers"] if it["type"] == "tilelayer"]
    tiles.append({"type": "objectgroup", "objects": [it for it in objects if "gid" in it] + TILES})
    shapes = [it for it in objects if "gid" not in it and "text" not in it] + SHAPES
    errors = misplaced(*draw(level, tiles)), off_the_lines(*draw(level, [{"type": "objectgroup", "objects": shapes}]))
    print(f"{example.name} ({level['orientation']}): {errors[0]:.2%} of tiles and {errors[1]:.2%} of shapes are off")
    return max(errors) < 0.002


examples = [it for it in sorted(SCRATCH.rglob("*.tmx")) if not it.name.startswith("rule_")]
results = [check(example) for example in examples]
if len(results) < 12 or not all(results):
    sys.exit("the walls are not where Tiled draws them, or its examples are missing")
