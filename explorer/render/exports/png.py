"""A plain `tree_svg` as PNG, for readers that show no SVG. It knows that picture's few shapes and no others."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from xml.etree import ElementTree

from PIL import Image, ImageDraw, ImageFont

SCALE = 2  # sharp on paper and on dense screens
# Regular and bold, by the file names that Pillow looks for in the system's folders. Each is about as wide as Arial.
FONT_FILES = (
    ("LiberationSans-Regular.ttf", "LiberationSans-Bold.ttf"),
    ("Arial.ttf", "Arial Bold.ttf"),
    ("arial.ttf", "arialbd.ttf"),
    ("NotoSansCJK-Regular.ttc", "NotoSansCJK-Bold.ttc"),
    ("msyh.ttc", "msyhbd.ttc"),
    ("Arial Unicode.ttf", "Arial Unicode.ttf"),
    ("DejaVuSansCondensed.ttf", "DejaVuSansCondensed-Bold.ttf"),
)
CHINESE_FACE = 2  # of those in a file of Noto Sans CJK; the first has the Japanese forms
NO_CHARACTER = "\U0010ffff"  # every font draws its empty box for this
JOINED_SCRIPTS = re.compile("[\u0590-\u109f\u1780-\u17ff]")  # Hebrew to Myanmar, and Khmer: a browser shapes them

Point = tuple[float, float]


@dataclass(frozen=True)
class Png:
    content: bytes
    width: int  # to show it at
    title: str


def png_of(svg: str) -> Png | None:
    """Return None if no font on this computer can write all its text."""
    root = ElementTree.fromstring(svg)
    title, *shapes = root
    if not (fonts := _fonts_for("".join(shape.text or "" for shape in shapes))):
        return None
    width, height = (int(root.attrib[side]) for side in ("width", "height"))
    image = Image.new("RGB", (SCALE * width, SCALE * height), "white")
    canvas = ImageDraw.Draw(image)
    for shape in shapes:
        _draw(canvas, shape, fonts)
    image.quantize(dither=Image.Dither.NONE).save(content := BytesIO(), "PNG")
    return Png(content.getvalue(), width, title.text or "")


def _draw(canvas: ImageDraw.ImageDraw, shape: ElementTree.Element, fonts: tuple[str, str]) -> None:
    def length(name: str) -> float:
        return SCALE * float(shape.get(name, 0))

    x, y, fill, stroke = length("x"), length("y"), shape.get("fill"), shape.get("stroke")
    match shape.tag.rpartition("}")[2]:
        case "rect":
            box = (x, y, x + length("width"), y + length("height"))
            canvas.rounded_rectangle(box, length("rx"), fill, stroke, round(length("stroke-width")))
        case "path":
            for line in _lines(shape.attrib["d"]):
                canvas.line([(SCALE * x, SCALE * y) for x, y in line], stroke, round(length("stroke-width")), "curve")
        case "text":
            font = _font(fonts[shape.get("font-weight") == "bold"], length("font-size"))
            canvas.text((x, y), shape.text or "", fill, font, "ms" if shape.get("text-anchor") == "middle" else "ls")


def _lines(outline: str) -> Iterator[list[Point]]:
    """An edge's stretches, which go down and across. Its rounded corner is drawn square."""
    for stretch in outline.split("M")[1:]:
        start, *moves = re.split("(?=[VHq])", stretch)
        x, y = map(float, start.split())
        points = [(x, y)]
        for move in moves:
            first = float(move[1:].split()[0])
            x, y = {"V": (x, first), "H": (first, y), "q": (x + first, y)}[move[0]]
            points.append((x, y))
        yield points


def _fonts_for(text: str) -> tuple[str, str] | None:
    if JOINED_SCRIPTS.search(text):
        return None
    characters = set("".join(text.split()))
    return next((files for files in FONT_FILES if all(_writes(file, characters) for file in files)), None)


def _writes(file: str, characters: set[str]) -> bool:
    if not (font := _font(file, 16)):
        return False
    empty_box = bytes(font.getmask(NO_CHARACTER))
    return all(bytes(font.getmask(character)) != empty_box for character in characters)


@cache
def _font(file: str, size: float) -> ImageFont.FreeTypeFont | None:
    try:
        return ImageFont.truetype(file, size, CHINESE_FACE if file.startswith("NotoSansCJK") else 0)
    except OSError:
        return None
