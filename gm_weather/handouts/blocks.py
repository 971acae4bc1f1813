"""Holds what a handout says, whether it ends up on paper, in HTML or in Markdown. All its text is plain."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from gm_weather.weather.conditions import Condition

Point = tuple[float, float]
ShapeStyle = Literal["line", "dashes", "grid", "light", "dark"]  # the last two fill the shape
CHART_WIDTH = 520
CHART_HEIGHT = 150
GM_COPY = "GM's copy: not for the players"

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


class TableCell(Struct, frozen=True, gc=False):
    text: str
    detail: str = ""  # smaller, under the text
    strong: bool = False


class TableRow(Struct, frozen=True, gc=False):
    """A band heads the rows below it. A band or a remark has one cell, as wide as the table."""

    cells: tuple[TableCell, ...]
    kind: Literal["cells", "band", "remark"] = "cells"
    icon: Condition | None = None  # before a band's text


class Table(NamedTuple):
    columns: tuple[str, ...]
    rows: Sequence[TableRow]
    centred: Sequence[int] = ()
    even: bool = False  # columns of one width
    wide: int | None = None  # the column that gets the room, however long the names in the others
    doubled: bool = False  # on paper, its second half stands beside its first


class Heading(NamedTuple):
    text: str


class Paragraph(NamedTuple):
    text: str
    small: bool = False


class Passage(NamedTuple):
    """A passage is a day or more of the story, under a line that says when."""

    title: str
    about: str  # beside the title
    text: str  # with an empty line between paragraphs
    icon: Condition | None = None
    figures: str = ""  # small, under the text


class Shape(NamedTuple):
    style: ShapeStyle
    points: tuple[Point, ...]


class Caption(NamedTuple):
    x: float
    y: float  # the baseline
    text: str
    anchor: Literal["start", "middle", "end"] = "start"


class Chart(NamedTuple):
    """A chart is drawn in a box of CHART_WIDTH by CHART_HEIGHT, with y downwards."""

    words: str  # what it comes to
    shapes: tuple[Shape, ...]
    captions: tuple[Caption, ...]
    sparkline: str  # the temperature, where there can be no picture


class Figure(NamedTuple):
    words: str  # for whoever cannot see it
    png: bytes
    width: int  # pixels
    height: int


Block = Heading | Paragraph | Passage | Table | Chart | Figure


class Handout(NamedTuple):
    kind: str  # such as Exposure log
    title: str
    subtitle: str
    blocks: Sequence[Block]
    one_page: bool = False  # in two columns, and shrunk until it fits
    shrinks: bool = False  # a little, if that keeps it to one page
    warning: str = ""  # at the head of every page


def table_row(*cells: TableCell | str) -> TableRow:
    return TableRow(tuple(TableCell(cell) if isinstance(cell, str) else cell for cell in cells))


def heading_row(text: str, detail: str = "", icon: Condition | None = None) -> TableRow:
    return TableRow((TableCell(text, detail, strong=True),), "band", icon)


def remark_row(text: str) -> TableRow:
    return TableRow((TableCell(text),), "remark")


def lines_of(text: str) -> list[str]:
    """Keeps the GM's line breaks, and turns other control characters into spaces."""
    return [_UNPRINTABLE.sub(" ", line) for line in text.splitlines()]


def one_line(text: str) -> str:
    return " ".join(lines_of(text))
