"""The rule book as table rows, with whatever differs from the default book marked."""

from collections.abc import Callable, Sequence
from typing import Any, get_args, get_type_hints

from msgspec import Meta

from gm_weather.model.defaults import default_rule_book
from gm_weather.model.rule_book import RuleBook
from gm_weather.reports.handouts.blocks import Cell, Row, row
from gm_weather.reports.units import Scale, dice, number, span

MARK = "†"

Rows = list[tuple[str, ...]]


def marked(book: RuleBook, scale: Scale, table: Callable[[RuleBook, Scale], Rows]) -> list[Row]:
    """A changed cell is marked, or the name of a row that the default book lacks."""
    usual = {cells[0]: cells for cells in table(default_rule_book(), scale)}
    rows = []
    for cells in table(book, scale):
        was = usual.get(cells[0], ("", *cells[1:]))
        pairs = zip(cells, was, strict=True)
        rows.append(
            row(*(now if now == old else Cell(f"{now}\xa0{MARK}", strong=True) for now, old in pairs))
        )
    return rows


def has_marks(rows: Sequence[Row]) -> bool:
    return any(cell.strong for each in rows for cell in each.cells)


def ruling_rows(scale: Scale, rulings: object, wanted: Callable[[str], bool]) -> Rows:
    rows: Rows = []
    for name, hint in get_type_hints(type(rulings), include_extras=True).items():
        meta = next(each for each in get_args(hint) if isinstance(each, Meta) and each.title)
        if wanted(name):
            unit = (meta.extra or {})["unit"]
            rows.append((str(meta.title), _figure(scale, getattr(rulings, name), unit)))
    return rows


def _figure(scale: Scale, value: Any, unit: str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return dice(value) if "D" in value.upper() else value
    words: dict[str, Callable[[Any], str]] = {
        "minutes": span,
        "temperature": scale.temperature,
        "degrees": scale.degrees,
        "mm": lambda depth: f"{number(depth)} mm",
    }
    return words[unit](value) if unit in words else f"{number(value)}{unit}"
