"""Tracks the snow and the floods around a group while the clock runs."""

from msgspec.structs import replace

from gm_weather.engine.surroundings.environment import SkyTracker
from gm_weather.model.arithmetic import round_half_away
from gm_weather.model.group import Group, Rainfall
from gm_weather.model.minutes import NEVER
from gm_weather.model.rule_book import RuleBook
from gm_weather.weather.precipitation import flooded, recent_rainfall
from gm_weather.weather.snow import snow_centimetres, snow_units, snowfall, thaw


class GroundTracker:
    """Owns a group's recent rainfall, and the snow that differs from its climate's own."""

    def __init__(self, book: RuleBook, group: Group, now: int) -> None:
        self._book = book
        self._rulings = book.common
        self._at = now
        self._rainfall = recent_rainfall(book, group.rainfall, now)
        self._rain = 0.0  # mm an hour
        self._deepest = snow_units(book.common, book.common.deepest_snow)
        self._climate_snow = 0
        self._extra_snow = snow_units(book.common, group.snow)
        self._snow_rate = 0
        depths = (book.needs.drinkable_snow, book.travel.slowing_snow, book.travel.deep_snow)
        self._depths = self._drinkable, self._slowing, self._deep = tuple(
            snow_units(book.common, depth) for depth in depths
        )
        self._thinned = group.snow_thinned
        self._is_kept = False  # the GM's own weather is snowing or freezing, wherever they go
        self._is_freezing = False
        self.due = NEVER  # when the snow next reaches a depth that matters

    @property
    def is_thinning(self) -> bool:
        """Planned or typed snow is left behind a kilometre at a time, once the GM's frost has ended."""
        return bool(self._extra_snow or self._snow_rate) and not self._is_kept

    @property
    def snow(self) -> float:
        """Gives the depth in cm."""
        return snow_centimetres(self._rulings, self._climate_snow + self._extra_snow)

    @property
    def snow_is_drinkable(self) -> bool:
        return self._climate_snow + self._extra_snow >= max(1, self._drinkable)

    @property
    def is_thawing(self) -> bool:
        """Says whether enough snow is melting to drink."""
        return not self._is_freezing and self.snow_is_drinkable

    @property
    def snow_slows(self) -> bool:
        return self._climate_snow + self._extra_snow >= self._slowing

    @property
    def snow_pace(self) -> str:
        if self._climate_snow + self._extra_snow >= self._deep:
            return self._book.travel.deep_snow_pace
        return self._book.travel.snow_pace if self.snow_slows else "1"

    def floods(self) -> tuple[bool, int]:
        """Gives whether there are floods, and the minutes for which that is sure to hold."""
        return (
            flooded(self._book, self._rainfall, self._at, self._rain)
            if (self._rainfall or self._rain) and not self._is_freezing
            else (False, NEVER)
        )

    def catch_up(self, now: int) -> None:
        start = self._at
        self._at = now
        if now == start:
            return
        if self._snow_rate:
            self._add_snow(self._snow_rate * (now - start))
        if self._rain:
            rainfall = self._rainfall
            if rainfall and rainfall[-1].end == start and rainfall[-1].rate == self._rain:
                start = rainfall.pop().start
            rainfall.append(Rainfall(start, now, self._rain))
        if self._rainfall and self._rainfall[0].end <= now - self._rulings.ground_memory:
            self._rainfall = recent_rainfall(self._book, self._rainfall, now)

    def update(self, sky: SkyTracker, now: int) -> None:
        """Take up the weather from now. Only what differs from the climate's own changes the extra snow."""
        rulings = self._rulings
        weather = sky.weather
        usual = sky.unplanned
        falling = (
            snowfall(rulings, weather.temperature, weather.precipitation) if weather.precipitation else 0
        )
        self._rain = 0.0 if falling else weather.precipitation
        self._climate_snow = sky.climate_snow
        self._snow_rate = 0
        self.due = NEVER
        generated = sky.sky.generator is not None
        self._is_freezing = round_half_away(weather.temperature) <= 0
        is_falling = falling > (snowfall(rulings, usual.temperature, usual.precipitation) if generated else 0)
        is_own_frost = self._is_freezing and not (generated and weather.temperature == usual.temperature)
        self._is_kept = is_falling or is_own_frost
        if is_falling:
            self._thinned = 0
        if generated and weather is usual and not self._extra_snow:
            return
        self._add_snow(0)
        rate = falling - thaw(rulings, weather.temperature)
        if generated:
            rate -= snowfall(rulings, usual.temperature, usual.precipitation)
            rate += thaw(rulings, usual.temperature) if self._climate_snow else 0
        self._snow_rate = rate
        depth = self._climate_snow + self._extra_snow
        for each in (*self._depths, 1):
            if rate > 0 and depth < each:
                self.due = min(self.due, now - (depth - each) // rate)
            elif rate < 0 and depth >= each:
                self.due = min(self.due, now + (depth - each) // -rate + 1)

    def forget_rain(self, now: int) -> None:
        """What fell at sea floods no land."""
        self.catch_up(now)
        self._rainfall = []

    def thin(self, kilometres: int, now: int) -> None:
        self.catch_up(now)
        left = max(1, self._rulings.snow_thins_over - self._thinned)
        self._extra_snow = int(self._extra_snow * max(0, left - kilometres) / left)
        self._thinned = self._thinned + kilometres if self._extra_snow else 0

    def to_record(self, group: Group) -> Group:
        rainfall = tuple(recent_rainfall(self._book, self._rainfall, self._at))
        snow = snow_centimetres(self._rulings, self._extra_snow)
        return replace(group, rainfall=rainfall, snow=snow, snow_thinned=self._thinned)

    def _add_snow(self, units: int) -> None:
        self._extra_snow = max(
            -self._climate_snow, min(self._deepest - self._climate_snow, self._extra_snow + units)
        )
