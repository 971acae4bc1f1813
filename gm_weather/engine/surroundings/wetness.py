"""Keeps a character wet or drying, and works out what being in water up to the neck does."""

from typing import NamedTuple

from gm_weather.model.arithmetic import round_half_away
from gm_weather.model.character import Character
from gm_weather.model.minutes import DAY, NEVER
from gm_weather.model.progress_parts import WHOLE, minutes_to_whole, parts_in
from gm_weather.model.rule_book import RuleBook
from gm_weather.model.weather import Sky
from gm_weather.rulesets.inputs import Environment, Subject
from gm_weather.weather.seasons import normal
from gm_weather.weather.sky import weather_at


class WaterStrikes(NamedTuple):
    every: int  # minutes, or NEVER
    wounds: bool


class Wetness:
    """Owns whether a character is wet, how far they have dried, and the time since the water struck."""

    def __init__(self, book: RuleBook, character: Character) -> None:
        self._rulings = book.common
        self._hot_at = book.needs.hot_at
        self.wet = character.wet
        self.dried = character.timers.dried if character.wet else 0
        self._drying_takes = NEVER  # minutes in all, as things are; NEVER while they are not drying
        self.minutes_in_water = 0 if character.in_water is None else character.timers.in_water
        self.strikes = WaterStrikes(NEVER, wounds=False)  # set while they are in water

    @property
    def until_dry(self) -> int | None:
        return None if self._drying_takes == NEVER else minutes_to_whole(self.dried, self._drying_takes)

    @property
    def until_strike(self) -> int | None:
        every = self.strikes.every
        return None if every == NEVER else max(1, every - self.minutes_in_water)

    def soak(self) -> None:
        self.wet = True
        self.dried = 0
        self._drying_takes = NEVER

    def dry_in(self, environment: Environment) -> None:
        rulings = self._rulings
        if environment.fire or environment.is_safe or environment.air >= self._hot_at:
            self._drying_takes = rulings.drying_by_fire
        else:
            too_cold = rulings.snow_at if environment.shelter.indoor_fire else rulings.no_drying_at
            dries = environment.air > too_cold and not environment.damp
            self._drying_takes = rulings.drying if dries else NEVER

    def play(self, minutes: int) -> bool:
        """Says whether the water strikes. Play no more than `until_dry` or `until_strike`."""
        if self._drying_takes != NEVER:
            self.dried += parts_in(minutes, self._drying_takes)
            if self.dried >= WHOLE:
                self.wet = False
                self.dried = 0
                self._drying_takes = NEVER
        if self.strikes.every == NEVER:
            return False
        self.minutes_in_water += minutes
        strikes = self.minutes_in_water >= self.strikes.every
        if strikes:
            self.minutes_in_water = 0
        return strikes


def water_strikes(book: RuleBook, subject: Subject, water: float) -> WaterStrikes:
    """Gives how often water of that temperature strikes them, and whether it wounds."""
    sea = book.sea
    felt = round_half_away(water) + book.cold_hardiness(subject.species)
    if subject.species.swims or subject.has("cold immunity"):
        return WaterStrikes(NEVER, wounds=False)
    bands = (
        (sea.icy_up_to, sea.icy_strikes),
        (sea.very_cold_up_to, sea.very_cold_strikes),
        (sea.cold_up_to, sea.cold_strikes),
        (sea.cool_up_to, sea.cool_strikes),
        (sea.mild_up_to, sea.mild_strikes),
    )
    every = next((minutes for up_to, minutes in bands if felt <= up_to), NEVER)
    return WaterStrikes(every, wounds=felt <= sea.wounding_water)


def usual_water(book: RuleBook, sky: Sky, now: int) -> int:
    """Gives the water's usual temperature: the climate's mean for the season, or else the present air."""
    if source := sky.generator:
        celsius = normal(source.climate, source.year, (now + source.offset) // DAY).temperature
    else:
        celsius = weather_at(book, sky, now).temperature
    return max(0, round_half_away(celsius))
