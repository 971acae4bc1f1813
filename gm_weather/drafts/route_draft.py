"""Holds a group's route while it is being edited. The last row is always blank, to type the next leg in."""

from collections.abc import Iterator, Sequence
from typing import cast

from msgspec.structs import replace

from gm_weather.drafts.leg_cells import LegCell, LegRow, leg_columns
from gm_weather.drafts.sheet import Sheet, SheetCell, SheetFault, SheetRow
from gm_weather.edits.route.route_edits import broken_off, require_room, with_changed_leg
from gm_weather.engine.odds.itinerary import FairPace
from gm_weather.engine.surroundings.land import is_dry_season, land_supplies
from gm_weather.importers.file_text import plain_text
from gm_weather.importers.routes.source import RouteImport, read_route, too_many_legs
from gm_weather.importers.tables.table import rows_of
from gm_weather.model.campaign import Campaign
from gm_weather.model.group import Group
from gm_weather.model.minutes import DAY
from gm_weather.model.names import find_named
from gm_weather.model.record import Refusal
from gm_weather.model.route import MAX_LEGS, Leg
from gm_weather.model.waters import suited_means
from gm_weather.model.weather import Weather
from gm_weather.text.numbers import counted
from gm_weather.text.spreadsheet_cells import unguard_cell
from gm_weather.text.units import units_of

LEG_BEHIND = "That leg is behind them, and stays as it was."
_INHERITED = ("by", "climate", "elevation")  # which a leg may leave to the one before


class RouteDraft:
    """Owns the rows of legs, and its own copy of the group, which a detour changes."""

    def __init__(self, campaign: Campaign, group: Group) -> None:
        self._campaign = campaign
        self.group = group
        self._units = units_of(campaign)
        self._columns = leg_columns(campaign)
        self._climates = campaign.all_climates
        self._pace = FairPace(campaign, group)
        self.has_begun = group.progress.leg > 0 or group.progress.entered
        self.elevation = group.progress.elevation if self.has_begun else group.elevation  # at the start
        self.left_leg: Leg | None = None  # the present leg as it was when a detour cut it in two
        # What the blank cells of that leg's second part came to, which a detour must not change.
        self._kept: dict[SheetCell, object] = {}
        self.rows = [self._row(leg) for leg in group.route]
        for row in self.rows[: self.behind]:
            row.lock()
        headings = [column.title for column in self._columns]
        self.sheet = Sheet("Legs", headings, cast(list[SheetRow], self.rows))
        self.summary = ""
        self.update()

    @property
    def behind(self) -> int:
        """Counts the legs that the group has finished."""
        return self.group.progress.leg

    @property
    def _first_ahead(self) -> int:
        """Gives the index of the first leg that the group has not set out on."""
        return self.behind + self.group.progress.entered

    @property
    def typed_rows(self) -> list[LegRow]:
        return [row for row in self.rows if not row.is_blank]

    def is_under_way(self, index: int) -> bool:
        return self.behind <= index < self._first_ahead

    def update(self) -> None:
        """Keep a blank row at the end, and work out the hints and totals. Call this after any change."""
        if len(self.rows) <= self._first_ahead or not self.rows[-1].is_blank:
            self.rows.append(self._row())
        self._keep_rest_of_route()
        self.summary = ""
        kilometres = 0.0
        days = 0.0
        days_behind = 0.0  # of those, for the legs that they have finished
        for count, (row, leg) in enumerate(self._resolved(), start=1):
            self._hint(row, leg, self._campaign.date // DAY + max(0, int(days - days_behind)))
            row["total"].fixed = ""
            if leg.km:
                kilometres += leg.km
                days += self._pace.days(leg)
                total = f"{self._units.distance.words(kilometres)}, {counted(round(days, 1), 'day')}"
                row["total"].fixed = total
                self.summary = f"{counted(count, 'leg')}, {total} in fair weather."
                days += leg.stay / DAY
            if count <= self.behind:
                days_behind = days

    def cautions(self) -> list[str]:
        group = self.group
        book = self._campaign.rule_book
        found = []
        owner = self._campaign.sky_owner(group)
        ahead = [leg for row, leg in self._resolved() if leg.km and row["km"].fixed is None]
        riding = {means.name for means in book.means if means.mounted}
        if not self._pace.has_mounts and any(leg.by in riding for leg in ahead):
            found.append("There are too few mounts to ride, so they will walk.")
        if group.pace and ahead:
            pace = self._units.distance.words(group.pace)
            found.append(f"Their own pace of {pace}, under Routine, replaces that of the means.")
        if owner.climate is None and owner.weather != Weather() and any(leg.climate for leg in ahead):
            found.append("Their weather is set by hand, so climates count only once Sky is a climate.")
        return found

    def faults(self) -> Iterator[SheetFault]:
        for index, row in enumerate(self.rows):
            for cell in row.cells:
                if cell.fault:
                    yield SheetFault(cell, f"{_label(index, row)}: {cell.fault}")
        present = self.rows[self.behind]
        if self.group.progress.entered and present["km"].value:
            try:
                require_room(self._campaign, self.group, present["km"].value)
            except Refusal as refusal:
                yield SheetFault(present["km"], f"{_label(self.behind, present)}: {refusal}")

    def gaps(self) -> Iterator[SheetFault]:
        """Gives what each leg still lacks, which is no fault until the GM has finished."""
        for index, row in enumerate(self.rows):
            if row.is_blank and index >= self._first_ahead:
                continue
            if row["to"].value is None:
                yield SheetFault(row["to"], f"{_label(index, row)} needs a place to end at.")
            if row["km"].value is None:
                yield SheetFault(row["km"], f"{_label(index, row)} has no length.")
        if len(typed := self.typed_rows) > MAX_LEGS:
            first = typed[MAX_LEGS]
            yield SheetFault(first["to"], f"{_label(MAX_LEGS, first)}: {too_many_legs(len(typed))}")

    def legs(self) -> tuple[Leg, ...]:
        """The legs are complete only once there are no faults or gaps."""
        rows = [(row, leg) for row, leg in self._resolved() if not row.is_blank]
        legs = [row.leg(leg.terrain) for row, leg in rows]
        if rows and rows[0][1].by != self._campaign.rule_book.means[0].name:
            legs[0] = replace(legs[0], by=rows[0][1].by)  # in a route, a blank first means is on foot
        return tuple(legs)

    def insert(self, index: int) -> int:
        """Insert a blank row and give its index. A row before the leg under way starts a detour."""
        index += self._free(index)
        self.rows.insert(index, self._row())
        return index

    def remove(self, index: int) -> int:
        """Remove a row, and give the index of the row that followed it."""
        index += self._free(index)
        del self.rows[index]
        return index

    def move(self, index: int, by: int) -> int:
        """Move a row, and give its new index."""
        if not (0 <= index + by < len(self.rows) - 1 and index < len(self.rows) - 1):
            return index
        index += self._free(min(index, index + by))
        self.rows.insert(index + by, self.rows.pop(index))
        return index + by

    def paste(self, index: int, column: int, text: str) -> RouteImport | None:
        """Paste an itinerary from this row down and return it, or else paste plain cells and give None."""
        if index < self.behind:
            raise Refusal(LEG_BEHIND)
        legs = [leg for _, leg in self._resolved()]
        lines = [line for line in rows_of(plain_text(text)) if any(line)]
        try:
            found = read_route(text, self._campaign, legs[index - 1] if index else None)
        except Refusal:
            if column == 0 and any(any(line[1:]) for line in lines):
                raise
            found = None
        if found and (column == 0 or found.has_headings):
            self.lay_legs(index, found.legs)
            return found
        self._make_rows(index + len(lines))
        for row, line in zip(self.rows[index:], lines, strict=False):
            for cell, typed in zip(row.cells[column:], line, strict=False):
                if cell.fixed is None:
                    cell.put(unguard_cell(typed))
        return None

    def lay_legs(self, index: int, legs: Sequence[Leg]) -> None:
        """Write legs over the rows from `index` on. A row for the same place keeps what its leg leaves out.

        Legs that lead elsewhere than the one under way are put before it, as a detour.
        """
        if self.is_under_way(index) and self.rows[index]["to"].value != legs[0].to:
            _require_room_for(len(self.typed_rows) + len(legs) + 1)
            index += self._free(index)
            self.rows[index:index] = map(self._row, legs)
            return
        self._make_rows(index + len(legs))
        for at, leg in enumerate(legs, start=index):
            old = self.rows[at]
            new = self._row(leg)
            if old["to"].value != leg.to:
                self.rows[at] = new
                continue
            for cell in new.cells:
                if cell.value is not None:
                    old[cell.spec.key].value = cell.value
                    old[cell.spec.key].fault = ""

    def _make_rows(self, count: int) -> None:
        _require_room_for(count)
        self.rows += [self._row() for _ in range(count - len(self.rows))]

    def _free(self, index: int) -> int:
        """Let a row be moved, by cutting its leg in two if it is under way. Gives how many rows that adds."""
        if index < self.behind:
            raise Refusal(LEG_BEHIND)
        if index >= self._first_ahead:
            return 0
        row = self.rows[index]
        for fault in (*self.faults(), *self.gaps()):
            if fault.cell in row.cells:
                raise Refusal(fault.why)
        filled = [leg for _, leg in self._resolved()][index]
        self.left_leg = self.legs()[index]
        changed = with_changed_leg(self._campaign, self.group, self.left_leg)
        self.group = broken_off(changed, self._campaign.minute)
        self.rows[index : index + 1] = map(self._row, self.group.route[index : self.behind + 1])
        for finished in self.rows[index : self.behind]:
            finished.lock()
        self._kept = {self.rows[self.behind][key]: getattr(filled, key) for key in _INHERITED}
        return self.behind - index

    def _keep_rest_of_route(self) -> None:
        if not self._kept:
            return
        for row, leg in list(self._resolved()):
            for key in _INHERITED:
                cell = row[key]
                if cell in self._kept and cell.value is None and getattr(leg, key) != self._kept[cell]:
                    cell.value = self._kept.pop(cell)

    def _row(self, leg: Leg | None = None) -> LegRow:
        return LegRow(self._columns, self._units, leg)

    def _resolved(self) -> Iterator[tuple[LegRow, Leg]]:
        """Gives each row with its leg, blanks filled in. A leg with no length yet has 0 km."""
        book = self._campaign.rule_book
        group = self.group
        climate = group.progress.climate if self.has_begun else self._campaign.sky_owner(group).climate
        # A new route goes on from where they stand, as they are.
        before = Leg(
            to="",
            km=0,
            terrain=group.route[0].terrain if group.route else group.terrain or book.terrains[0].name,
            by=book.means[0].name if group.route else group.by,
            climate=climate,
            elevation=self.elevation,
        )
        for row in self.rows:
            leg = row.leg(before.terrain)
            elevation = before.elevation if leg.elevation is None else leg.elevation
            by = suited_means(book, leg, before)
            before = replace(leg, by=by, climate=leg.climate or before.climate, elevation=elevation)
            yield row, before

    def _hint(self, row: SheetRow, leg: Leg, day: int) -> None:
        """Set what the row's blank cells show. `day` is the day on which the leg should begin."""
        book = self._campaign.rule_book
        year = self._campaign.current_calendar.solar_year
        climate = find_named(leg.climate or "", self._climates)
        is_dry = climate is not None and is_dry_season(book, climate, year, day)
        supplies = land_supplies(book, leg, climate, under_snow=False, dry_season=is_dry)
        inherited = {key: getattr(leg, key) for key in ("terrain", *_INHERITED)}
        values = inherited | supplies._asdict()
        for cell in row.cells:
            assert isinstance(cell, LegCell)
            value = values.get(cell.spec.key)
            cell.hint = "" if value is None else cell.column.words(value)
            if cell.spec.key == "to" and row is self.rows[-1]:
                cell.hint = "Next place…"


def _label(index: int, row: SheetRow) -> str:
    return f"The leg to {row['to'].value}" if row["to"].value else f"Leg {index + 1}"


def _require_room_for(legs: int) -> None:
    if legs > MAX_LEGS:
        raise Refusal(f"Nothing was pasted. {too_many_legs(legs)}")
