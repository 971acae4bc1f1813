"""Keeps a group's fire while the clock runs."""

from typing import Literal

from msgspec.structs import replace

from gm_weather.engine.context import RunContext
from gm_weather.model.arithmetic import round_half_away
from gm_weather.model.entries import FireWarmth, StoreChange
from gm_weather.model.group import Group, LitFire
from gm_weather.model.minutes import HOUR, NEVER
from gm_weather.model.rule_book import RuleBook, Shelter
from gm_weather.model.weather import Weather
from gm_weather.model.where import where_of
from gm_weather.weather.precipitation import what_falls


def what_puts_out(
    book: RuleBook, weather: Weather, shelter: Shelter, *, aboard: bool = False
) -> Literal["", "rain", "wind"]:
    if (
        not shelter.stops_rain
        and weather.precipitation >= book.common.drowning_rain
        and what_falls(book, weather) not in ("", "snow")
    ):
        return "rain"
    is_exposed = aboard or not shelter.stops_wind
    return "wind" if is_exposed and round_half_away(weather.wind) >= book.common.blowing_out else ""


class Fire:
    """Owns a group's lit fire, its warmth and the store of firewood."""

    def __init__(self, context: RunContext, group: Group, now: int) -> None:
        self._context = context
        self._rulings = context.book.common
        self._who = group.id
        self.lit = group.lit_fire
        self.wood = None if group.firewood is None else round(group.firewood * HOUR)  # in minutes
        self.due = NEVER
        self._at = now
        self._checked_log = False
        self._burning = self._burns_wood = False

    @property
    def warmth(self) -> int:
        return self.lit.warmth if self.lit and self._burning else 0

    @property
    def is_short_of_wood(self) -> bool:
        return self.wood is not None and self.wood <= self._rulings.last_wood

    def burn(self, now: int) -> None:
        minutes = now - self._at
        self._at = now
        if not minutes or not self._burning or (lit := self.lit) is None:
            return
        self.lit = replace(lit, minutes=lit.minutes + minutes)
        if self._builds_up(lit) and self.lit.minutes % HOUR == 0:
            self._roll_warmth(self.lit, now)
        if self.wood is not None and self._burns_wood:
            self.wood -= minutes
            if self.wood == 0:
                burnt = StoreChange(
                    now, self._who, self._context.chapter, store="firewood", left=0.0, burnt=True
                )
                self._context.entries.append(burnt)

    def tend(self, intensity: int, shelter: Shelter, now: int, *, gathered: bool) -> None:
        """Light it, keep it or put it out, to suit the camp. `gathered` wood is not taken from the store."""
        self.due = NEVER
        self._burning = bool(intensity) and not where_of(shelter.name).is_safe
        self._burns_wood = not gathered
        if not self._burning:
            self.lit = None
            return
        if self.lit is None or (self.lit.intensity, self.lit.shelter) != (intensity, shelter.name):
            # A room keeps its warmth when its fire is built up.
            is_same_room = self.lit is not None and shelter.indoor_fire and self.lit.shelter == shelter.name
            kept = self.lit.warmth if self.lit and is_same_room else 0
            self.lit = LitFire(intensity, shelter.name, warmth=kept)
            self._roll_warmth(self.lit, now)
        elif not self._checked_log and self.lit.warmth and not self._is_logged(self.lit, now):
            # It was lit under rules that take no account of its degrees.
            self._log(self.lit, self.lit.warmth, now)
        self._checked_log = True
        if self._builds_up(self.lit):
            self.due = now + HOUR - self.lit.minutes % HOUR
        if self.wood is not None and self._burns_wood:
            to_spare = 0 if self.is_short_of_wood else self.wood - self._rulings.last_wood
            self.due = min(self.due, now + (to_spare or self.wood))

    def _builds_up(self, lit: LitFire) -> bool:
        return (
            self._context.book.shelter(lit.shelter).indoor_fire
            and lit.warmth < lit.intensity * self._rulings.fire_cap
        )

    def _roll_warmth(self, lit: LitFire, now: int) -> None:
        roll = warmth = self._context.roller.roll(
            self._rulings.fire_dice, self._who, now, "fire", lit.intensity
        )
        if self._context.book.shelter(lit.shelter).indoor_fire:
            warmth = min(lit.warmth + roll, lit.intensity * self._rulings.fire_cap)
        self.lit = replace(lit, warmth=warmth)
        self._log(self.lit, roll, now)

    def _is_logged(self, lit: LitFire, now: int) -> bool:
        last = self._context.campaign.log.last(FireWarmth, self._who)
        return last is not None and last.warmth == lit.warmth and last.minute >= now - lit.minutes

    def _log(self, lit: LitFire, roll: int, now: int) -> None:
        context = self._context
        if context.rules.fire_has_degrees:
            context.entries.append(
                FireWarmth(
                    now,
                    self._who,
                    context.chapter,
                    intensity=lit.intensity,
                    dice=self._rulings.fire_dice,
                    roll=roll,
                    warmth=lit.warmth,
                )
            )
