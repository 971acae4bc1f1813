"""Keeping the way in fog, a blizzard or a dust storm takes a Survival roll under every rule set."""

from typing import ClassVar

from gm_weather.model.limits import Count
from gm_weather.model.minutes import HOUR
from gm_weather.model.rule_book import RuleBook
from gm_weather.rulesets.course import Body
from gm_weather.rulesets.dice import succeeds
from gm_weather.rulesets.rule_entries import PercentileRoll
from gm_weather.text.cells import LogLine
from gm_weather.text.numbers import counted
from gm_weather.text.units import UnitSystem


class LostRoll(PercentileRoll, frozen=True, kw_only=True, tag="lost"):
    skill: ClassVar[str] = "Survival"

    hours: Count = 0  # of their march that it costs

    def changes(self) -> dict[str, int]:
        return {}

    def values(self) -> dict[str, int]:
        return {}

    def line(self, units: UnitSystem) -> LogLine:
        result = f"Lost for {counted(self.hours, 'hour')}" if self.failed else "Keeps to it"
        return LogLine(
            "lost", f"Looks for the way: {self.how_words()}", result, "warning" if self.failed else "plain"
        )


def keep_the_way(book: RuleBook, guide: Body, skill: int, now: int) -> int:
    """Log the guide's roll, and give the minutes for which they are lost."""
    who = guide.character.id
    by, roll = guide.roll_check("1D100", "getting lost", now)
    failed = by != "waived" and not succeeds(roll, skill)
    hours = guide.roller.roll(book.caution.lost_hours, who, now, "hours lost") if failed else 0
    guide.entries.append(
        LostRoll(
            now,
            who,
            guide.chapter,
            danger="getting lost",
            by=by,
            roll=roll,
            target=skill,
            failed=failed,
            hours=hours,
        )
    )
    return hours * HOUR
