"""The rule book as table rows, with whatever differs from the default book marked."""

from collections.abc import Callable, Sequence

from gm_weather.model.base import Record
from gm_weather.model.defaults import default_rule_book
from gm_weather.model.rule_book import RuleBook
from gm_weather.reports.drafts.figures import figure
from gm_weather.reports.handouts.blocks import Cell, Row, row
from gm_weather.reports.units import Scale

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


def ruling_rows(scale: Scale, rulings: Record, wanted: Callable[[str], bool]) -> Rows:
    figures = (figure(type(rulings), name) for name in rulings.__struct_fields__ if wanted(name))
    return [(each.title, each.words(scale, getattr(rulings, each.key))) for each in figures]
