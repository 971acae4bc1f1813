"""Writes a handout as Markdown, with GitHub's tables."""

import re

from gm_weather.handouts.blocks import (
    Chart,
    Handout,
    Heading,
    Paragraph,
    Passage,
    Table,
    TableCell,
    lines_of,
    one_line,
)
from gm_weather.model.work import Work
from gm_weather.text.phrases import joined

_MARKUP = re.compile(r"[\\`*_\[\]|~#$]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# What would begin a list or a rule at the start of a paragraph.
_OPENER = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)](?= |$))")


def as_markdown(handout: Handout) -> Work[str]:
    lines = [f"# {_text(one_line(handout.title))}", "", _cell(TableCell(handout.kind, strong=True)), ""]
    if handout.warning:
        lines += [f"> **{_text(handout.warning)}**", ""]
    lines += [_paragraph(handout.subtitle), ""]
    for block in handout.blocks:
        match block:
            case Heading():
                lines += [f"## {_text(one_line(block.text))}", ""]
            case Paragraph():
                lines += [_paragraph(block.text), ""]
            case Passage():
                title = _cell(TableCell(one_line(block.title), strong=True))
                lines += [joined([title, _text(block.about)], " · "), ""]
                for text in filter(str.strip, block.text.split("\n\n")):
                    lines += [_paragraph(text), ""]
                lines += [f"<sub>{_text(block.figures)}</sub>", ""] if block.figures else []
            case Chart():
                lines += [_paragraph(block.words), "", f"Air from first to last: {block.sparkline}", ""]
            case Table():
                yield from _table(block, lines)
    return "\n".join(lines)


def _table(table: Table, lines: list[str]) -> Work[None]:
    """Markdown has no cell that spans a table, so a band or a remark comes between two tables."""
    head = [
        f"| {' | '.join(map(_text, table.columns))} |",
        "|" + "".join(":-:|" if at in table.centred else "---|" for at in range(len(table.columns))),
    ]
    is_open = False
    for done, row in enumerate(table.rows):
        first = row.cells[0]
        if row.kind == "cells":
            lines += [*([] if is_open else head), f"| {' | '.join(map(_cell, row.cells))} |"]
        else:
            if is_open:
                lines.append("")
            lines += [
                f"### {_text(one_line(first.text))}" if row.kind == "band" else _paragraph(first.text),
                "",
            ]
            if first.detail:
                lines += [_paragraph(first.detail), ""]
        is_open = row.kind == "cells"
        yield done / len(table.rows)
    if is_open:
        lines.append("")


def _text(text: str) -> str:
    return "<br>".join(_MARKUP.sub(r"\\\g<0>", line).translate(_ENTITIES) for line in lines_of(text.strip()))


def _paragraph(text: str) -> str:
    return _OPENER.sub(r"\1\\\2", _text(text).lstrip())


def _cell(cell: TableCell) -> str:
    text = _text(cell.text).strip()
    return joined([f"**{text}**" if cell.strong and text else text, _text(cell.detail)], "<br>")
