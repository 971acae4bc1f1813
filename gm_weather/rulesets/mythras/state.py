"""Defines what Mythras keeps on a character, and the gauge of fatigue levels."""

from msgspec.structs import replace

from gm_weather.model.character import Character
from gm_weather.model.fatigue_levels import LEVELS, LevelName
from gm_weather.model.limits import Minutes
from gm_weather.model.progress_parts import Parts
from gm_weather.model.record import Record
from gm_weather.rulesets.course import StateSlot
from gm_weather.rulesets.gauge import Gauge, GaugeRange


class LevelTimers(Record, frozen=True, omit_defaults=True):
    exposure: Minutes = 0  # towards onset, or since the last roll
    towards: Parts = 0  # the next roll, at each minute's own rate. Left out, it follows from `exposure`
    exposed: bool = False  # exposure has set in
    safe: Minutes = 0  # since they were last at risk, towards clearing the exposure
    chill: Minutes = 0  # at risk, by which exposure sets in after cold water; 0 if it has not struck
    rest: Minutes = 0  # towards shedding a level
    rest_level: LevelName = "Fresh"  # the level that `rest` was counted at


LEVEL_TIMERS = StateSlot("levels", LevelTimers)
INCAPACITATED = LEVELS.index("Incapacitated")
DEAD = LEVELS.index("Dead")


class FatigueLevels(Gauge):
    key = "fatigue_level"
    title = "Fatigue level"
    levels = LEVELS

    def read(self, character: Character) -> int:
        return -LEVELS.index(character.fatigue_level)

    def range(self, character: Character) -> GaugeRange:
        return GaugeRange(-DEAD, 0, down=-INCAPACITATED, dead=-DEAD)

    def write(self, character: Character, value: int) -> Character:
        return replace(character, fatigue_level=LEVELS[-value])
