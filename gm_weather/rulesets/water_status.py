"""Describes how someone in water stands, under any rule set."""

from collections.abc import Sequence
from typing import NamedTuple

from gm_weather.model.arithmetic import round_half_away
from gm_weather.rulesets.status import BreakdownLine, Column, Status
from gm_weather.text.cells import NOTHING, Cell, Tone
from gm_weather.text.spans import short_span_words, span_words
from gm_weather.text.units import UnitSystem


class Immersion(NamedTuple):
    water: float  # °C
    hardiness: int  # the degrees that their species adds to it
    every: int  # minutes between strikes
    until_strike: int | None  # None in water that does them no harm


def water_status(
    status: Status, immersion: Immersion, columns: Sequence[Column], units: UnitSystem
) -> Status:
    """Put the water in place of the weather in a status, which has judged them as out of the weather."""
    until = immersion.until_strike
    tone: Tone = "danger" if until else "good"
    water = units.rounded(immersion.water)
    strike = Cell(f"strikes in {short_span_words(until)}", tone=tone) if until else Cell(NOTHING)
    cells = [strike if column.foretells else cell for column, cell in zip(columns, status.cells, strict=True)]
    cells[0] = Cell(f"Water {water}", tone=tone, strong=True)
    lines = [BreakdownLine("Water", water)]
    if immersion.hardiness:
        lines.append(BreakdownLine("Cold hardiness", units.change(immersion.hardiness)))
    often = f"every {span_words(immersion.every)}" if until else "never"
    lines.append(BreakdownLine("It strikes", often, total=True))
    breakdown = status.breakdown._replace(
        lines=tuple(lines),
        verdict=f"The water strikes in {span_words(until)}" if until else "The water does them no harm",
        tone=tone,
        notes=(*status.breakdown.notes, *(["No clothing, shelter or fire helps them"] if until else [])),
    )
    data = dict(status.data)
    if "effective_temperature" in data:
        data["effective_temperature"] = round_half_away(immersion.water)
    return status._replace(cells=tuple(cells), breakdown=breakdown, data=data)
