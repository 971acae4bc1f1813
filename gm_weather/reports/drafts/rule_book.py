"""The rule book while it is being edited: a sheet for each page, beside the default."""

from typing import Any

from msgspec.structs import asdict

from gm_weather.model.base import Record, Refusal, find, folded
from gm_weather.model.campaign import Campaign
from gm_weather.model.defaults import default_rule_book
from gm_weather.model.limits import MAX_ROWS
from gm_weather.model.rule_book import EffectKind, Garment, RuleBook
from gm_weather.model.schema import from_plain
from gm_weather.play.own import in_use
from gm_weather.play.rule_book_edits import NAMED_TABLES, set_rule_book, users_of
from gm_weather.reports.conditions import GIFTS, SHELTERS
from gm_weather.reports.drafts.figures import remark
from gm_weather.reports.drafts.rule_tables import PAGES, Page
from gm_weather.reports.drafts.sheets import Row, Sheet, Slot, row_of, unused_name
from gm_weather.reports.roster import NOTHING
from gm_weather.reports.units import Scale, sentence, signed

_RULING, _WHOSE = remark("ruling", "Ruling"), remark("whose", "Whose")


def _values(record: Record) -> dict[str, Any]:
    values = asdict(record)
    if isinstance(record, EffectKind):
        values.update((gift, gift in record.gives) for gift in GIFTS)
    return values


def _fix(slot: Slot, text: str = "") -> None:
    slot.fixed = text or slot.text


def _fix_idle_cells(key: str, rows: list[Row]) -> None:
    """What the rules refer to a row by, and the figures that they never read."""
    if key not in ("winds", "humidities"):
        for row in rows:
            label = row.slots[0].value
            _fix(row.slots[0], signed(label) if key == "weather_numbers" else sentence(row.slots[0].text))
            if key == "shelters":
                _fix(row.slots[0], SHELTERS[label])
    if key == "gaps":
        _fix(rows[-1]["gap"], "3 or more")
        _fix(rows[0]["fatigue"])
        _fix(rows[0]["dice"])
    if key == "fatigue_levels":
        _fix(rows[0]["recovery"], NOTHING)
        _fix(rows[-1]["recovery"])


class RuleDraft:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._scale = campaign, Scale(campaign.units)
        self.take(campaign.rule_book)

    def take(self, book: RuleBook) -> list[str]:
        """Start again from a book. Gives the rows in use that it lacks, which are kept."""
        self._kept: list[str] = []
        self.sheets = {page.key: self._sheet(page, book) for page in PAGES}
        return self._kept

    def add(self, page: Page, like: Row) -> Row:
        """A new row with another's figures."""
        sheet = self.sheets[page.key]
        if len(sheet.present) >= MAX_ROWS:
            raise Refusal(f"A table can have {MAX_ROWS} rows at most.")
        name = unused_name(f"New {page.noun}", (row.name for row in sheet.rows))
        row = row_of(page.columns, self._scale, like.values | {"name": name})
        row.added = True
        sheet.rows.insert(len(sheet.rows) - (page.key == "clothing"), row)
        return row

    def remove(self, page: Page, row: Row) -> None:
        sheet = self.sheets[page.key]
        if page.key == "clothing" and row is sheet.rows[-1]:
            raise Refusal(f"“{row.name}” cannot be removed: it applies to anyone who is wet.")
        if users := users_of(self._campaign, page.key, row.origin):
            raise in_use(row.name, users)
        if page.key == "species" and sheet.present == [row]:
            raise Refusal("The last species cannot be removed.")
        if row.added:
            sheet.rows.remove(row)
        else:
            row.reset()
            row.removed = True

    def applied(self, campaign: Campaign) -> Campaign:
        for sheet in self.sheets.values():
            for fault in sheet.faults():
                raise Refusal(fault.why)
        plain: dict[str, Any] = {}
        for page in PAGES:
            rows = self.sheets[page.key].present
            if page.rulings:
                plain[page.key] = {row.slots[1].figure.key: row.slots[1].value for row in rows}
            else:
                plain[page.key] = [self._effect(row) if page.key == "effects" else row.values for row in rows]
        plain["soaked"] = plain["clothing"].pop()
        renamed = {
            (key, row.origin): row.name
            for key in NAMED_TABLES
            for row in self.sheets[key].present
            if row.origin
        }
        return set_rule_book(campaign, from_plain(plain, RuleBook), renamed)

    def _effect(self, row: Row) -> dict[str, Any]:
        gives = tuple(gift for gift in GIFTS if row[gift].value)
        # The same gifts in another order would count as a change.
        before = find(row.origin, self._campaign.rule_book.effects)
        if before and set(before.gives) == set(gives):
            gives = before.gives
        return {"name": row.name, "degrees": row["degrees"].value, "gives": gives}

    def _sheet(self, page: Page, book: RuleBook) -> Sheet:
        held, usual = getattr(book, page.key), getattr(default_rule_book(), page.key)
        if page.rulings:
            return Sheet(page.title, ("Ruling", "Value", "Whose"), self._rulings(page, held, usual))
        sheet = Sheet(page.title, [each.title for each in page.columns], rising=page.rising)
        if page.noun:
            sheet.rows, sheet.distinct = self._named_rows(page, held, usual), True
        else:
            sheet.rows = [self._row(page, *pair) for pair in zip(held, usual, strict=True)]
            _fix_idle_cells(page.key, sheet.rows)
        if page.key == "clothing":
            sheet.rows.append(self._soaked(page, book.soaked))
        if any(each.key == "up_to" for each in page.columns):
            sheet.banded = True
            _fix(sheet.rows[-1]["up_to"], "no limit")
        return sheet

    def _row(self, page: Page, record: Record, default: Record | None) -> Row:
        row = row_of(page.columns, self._scale, _values(record), _values(default) if default else None)
        row.added = default is None
        return row

    def _soaked(self, page: Page, soaked: Garment) -> Row:
        row = self._row(page, soaked, default_rule_book().soaked)
        _fix(row["armour"], NOTHING)
        return row

    def _rulings(self, page: Page, held: Record, usual: Record) -> list[Row]:
        rows = []
        for each in page.columns:
            whose = "Our ruling" if each.ours else "The source"
            values = asdict(held) | {"ruling": each.title, "whose": whose}
            title, source = row_of((_RULING, _WHOSE), self._scale, values).slots
            _fix(title)
            _fix(source)
            rows.append(Row([title, Slot(each, self._scale, values[each.key], asdict(usual)), source]))
        return rows

    def _named_rows(self, page: Page, held: tuple[Any, ...], usual: tuple[Any, ...]) -> list[Row]:
        played = {folded(each.name): each for each in getattr(self._campaign.rule_book, page.key)}
        names = {folded(each.name) for each in held}
        needed = [
            each
            for name, each in played.items()
            if name not in names and users_of(self._campaign, page.key, each.name)
        ]
        self._kept += [each.name for each in needed]
        rows = []
        for record in (*held, *needed):
            rows.append(row := self._row(page, record, find(record.name, usual)))
            row.origin = played[folded(record.name)].name if folded(record.name) in played else ""
        # A removed default goes where it stood, so that getting it back restores the default's order.
        place = 0
        for default in usual:
            if (same := find(default.name, rows)) is None:
                rows.insert(place, same := self._row(page, default, default))
                same.removed = True
            place = rows.index(same) + 1
        return rows
