"""Foraging takes a Survival roll under every rule set."""

from typing import ClassVar

from msgspec.structs import replace

from gm_weather.model.limits import Dice, StoreAmount
from gm_weather.model.rule_book import Terrain
from gm_weather.rulesets.course import Body
from gm_weather.rulesets.dice import succeeds
from gm_weather.rulesets.rule_entries import PercentileRoll
from gm_weather.text.cells import LogLine
from gm_weather.text.numbers import number
from gm_weather.text.phrases import joined
from gm_weather.text.units import UnitSystem


class ForageRoll(PercentileRoll, frozen=True, kw_only=True, tag="forage"):
    skill: ClassVar[str] = "Survival"
    dice: Dice | None = None
    found: StoreAmount = 0.0  # person-days

    def changes(self) -> dict[str, int]:
        return {}

    def values(self) -> dict[str, int]:
        return {}

    def line(self, units: UnitSystem) -> LogLine:
        result = f"Finds {number(self.found)} food" if self.found else "Finds nothing"
        return LogLine("forage", f"Forages: {self.how_words()}", joined([result, self.degree]))


def forage(body: Body, skill: int, terrain: Terrain, now: int, *, under_snow: bool) -> float:
    """Log one forager's roll, and give the person-days that they find. A waived roll is a plain success."""
    who = body.character.id
    by, roll = body.roll_check("1D100", "foraging", now)
    failed = by != "waived" and not succeeds(roll, skill)
    entry = ForageRoll(
        now, who, body.chapter, danger="foraging", by=by, roll=roll, target=skill, failed=failed
    )
    if terrain.forage and not failed:
        found = float(body.roller.roll(terrain.forage, who, now, "forage found"))
        if entry.degree == "critical":
            found *= 2
        entry = replace(entry, dice=terrain.forage, found=found / 2 if under_snow else found)
    body.entries.append(entry)
    return entry.found
