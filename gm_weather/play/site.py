"""A group's sky and camp while the clock runs."""

from collections.abc import Callable, Hashable

from msgspec.structs import replace

from gm_weather.model.base import DAY, HOUR, whole
from gm_weather.model.entries import Camp, CampChange, SkyChange, Stock, Warmth
from gm_weather.model.group import Blaze, Fall, Group, Routine
from gm_weather.model.rule_book import Shelter
from gm_weather.model.weather import Weather
from gm_weather.play.stage import Spells, Stage
from gm_weather.play.troubles import Trouble
from gm_weather.play.weather import Sun, next_hour, next_plan_change, sky_of, weather_at
from gm_weather.rules import precipitation
from gm_weather.rules.protocol import NEVER, Setting


def setting_of(weather: Weather, shelter: Shelter, fire: int, warmth: int, number: int | None) -> Setting:
    return Setting(
        whole(weather.temperature),
        whole(weather.wind),
        whole(weather.humidity),
        shelter,
        fire,
        warmth,
        number,
    )


class Site:
    setting: Setting
    gist: Hashable
    soaking: bool  # rain that wets is reaching the group

    def __init__(self, stage: Stage, group: Group, now: int) -> None:
        self.stage, self.book, self.group = stage, stage.book, group
        self.sky = sky_of(stage.campaign, group)
        self.sun = Sun(stage.campaign, group)
        self.spells = Spells(self.book, group.effects, now)
        self.shelter, self.fire, self.camped, self.blaze = (
            group.shelter,
            group.fire,
            group.camped,
            group.blaze,
        )
        self.wood = None if group.firewood is None else round(group.firewood * HOUR)
        self.fallen = precipitation.lately(self.book, group.fallen, now)
        self.weather = Weather()
        self.camp = Camp("")
        self.someone_is_down: Callable[[], bool] = bool  # the party knows; until it says, nobody is
        self._stranded = False
        self.travelled = group.travelled
        self._sky_now = self.sky
        self._sky_at = self._camp_at = now
        self._plans_due = self._camp_due = self.due = now
        self.camp_changed = self.changed = now  # the minutes of the last changes

    @property
    def in_camp(self) -> bool:
        """In the routine's camp, unless the GM has struck it."""
        return self.camped is not None and (self.shelter != "open" or self.camped.shelter == "open")

    @property
    def may_move_on(self) -> bool:
        """Whether a camp that stayed for someone who was down can now be struck."""
        return self._stranded and not self.someone_is_down()

    def settle(self, now: int) -> None:
        """Bring the conditions for the minute that starts now into force."""
        self.count_fall(now)
        if now >= self._plans_due:
            self._sky_now = replace(
                self.sky, plans=tuple(plan for plan in self.sky.plans if plan.covers(now))
            )
            self._plans_due = next_plan_change(self.sky, now)
            self.stage.record(SkyChange, self.group.id, now, self._sky_now)
        if now >= self._camp_due or self._stranded:
            self._settle_camp(now)
        weather = self.weather = weather_at(self.book, self._sky_now, now)
        shelter = self._shelter_row
        warmth = self.blaze.warmth if self.blaze else 0
        self.setting = setting_of(weather, shelter, self.fire, warmth, self.sky.weather_number)
        self.gist = self.stage.rules.gist(self.book, self.setting)
        self.soaking = (
            weather.precipitation > 0 and not shelter.stops_rain and precipitation.wets(self.book, weather)
        )
        self.changed = now
        self.due = min(self._plans_due, self._camp_due, next_hour(self.sky, now))

    def count_fall(self, now: int) -> None:
        start, self._sky_at = self._sky_at, now
        if now == start or not self.weather.precipitation:
            return
        rate, snow = self.weather.precipitation, precipitation.falling(self.book, self.weather) == "snow"
        if self.fallen and (last := self.fallen[-1]).end == start and (last.rate, last.snow) == (rate, snow):
            start = self.fallen.pop().start
        self.fallen = precipitation.lately(self.book, [*self.fallen, Fall(start, now, rate, snow)], now)

    def marching_minutes(self, now: int) -> int:
        """How much of today the routine leaves for travel."""
        if (routine := self.group.routine) is None:
            return DAY
        midnight = self.sun.midnight(now)
        start, end = self.sun.dawn_and_dusk(now) if "night" in routine.camp else (midnight, midnight + DAY)
        hot_from, hot_until = self._heat(now) if "heat" in routine.camp else (start, start)
        return end - start - max(0, min(end, hot_until) - max(start, hot_from))

    def stored(self, now: int) -> Group:
        self.count_fall(now)
        self._burn(now)
        return replace(
            self.group,
            plans=tuple(plan for plan in self.group.plans if plan.end is None or plan.end > now),
            shelter=self.shelter,
            fire=self.fire,
            effects=self.spells.stored(now),
            firewood=None if self.wood is None else self.wood / HOUR,
            travelled=self.travelled,
            camped=self.camped,
            rest_until=self.group.rest_until if self.group.rest_until > now else 0,
            blaze=self.blaze,
            fallen=tuple(precipitation.lately(self.book, self.fallen, now)),
        )

    def _heat(self, now: int) -> tuple[int, int]:
        midnight, rulings = self.sun.midnight(now), self.book.common
        return midnight + rulings.heat_from * HOUR, midnight + rulings.heat_until * HOUR

    def _settle_camp(self, now: int) -> None:
        stage, who = self.stage, self.group.id
        self._camp_due = NEVER
        self._burn(now)
        self.spells.expire(now)
        told_to_rest = now < self.group.rest_until
        self._follow_routine(now, told_to_rest)
        if self.wood == 0 and self.shelter != "haven":
            self.fire = 0
        self._shelter_row = self.book.shelter(self.shelter)
        resting = told_to_rest or (self.in_camp and self.camped is not None and self.camped.resting)
        camp = Camp(self.group.name, self.shelter, self.fire, self.in_camp, resting, self.spells.active)
        if camp != self.camp:
            self.camp, self.camp_changed = camp, now
            stage.record(CampChange, who, now, camp, travelled=self.travelled)
        self._tend_fire(now)
        stage.watch.see(Trouble("stores", who, "firewood"), self.wood == 0, now)
        self._camp_due = min(
            self._camp_due, self.spells.due, self.group.rest_until if told_to_rest else NEVER
        )

    def _follow_routine(self, now: int, told_to_rest: bool) -> None:
        routine, self._stranded = self.group.routine, False
        # Nobody leaves an inn to pitch a tent.
        if routine is None or (self.shelter == "haven" != routine.shelter):
            self.camped = None
            return
        dawn, dusk = self.sun.dawn_and_dusk(now)
        hot_from, hot_until = self._heat(now)
        edges = [self.sun.midnight(now) + DAY]
        wanted: Routine | None = None
        if "heat" in routine.camp:
            edges += [hot_from, hot_until]
            wanted = replace(routine, fire=0) if hot_from <= now < hot_until else None
        if "night" in routine.camp:
            edges += [dawn, dusk]
            wanted = wanted if dawn <= now < dusk else routine
        self._camp_due = min(edge for edge in edges if edge > now)
        if wanted == self.camped or (wanted is None and told_to_rest):
            return
        if wanted is None and self.someone_is_down():
            self._stranded = True
            return
        if wanted is None:
            self.shelter, self.fire = "open", 0
        else:
            # Shelter that the GM found for them is kept, and so is a fire that the GM lit.
            if self.shelter == "open" or (self.camped and self.shelter == self.camped.shelter):
                self.shelter = wanted.shelter
            if not self.fire or (self.camped and self.fire == self.camped.fire):
                self.fire = wanted.fire
        self.camped = wanted

    def _burn(self, now: int) -> None:
        minutes, self._camp_at = now - self._camp_at, now
        if not minutes or (blaze := self.blaze) is None:
            return
        self.blaze = replace(blaze, minutes=blaze.minutes + minutes)
        if self._building(blaze) and self.blaze.minutes % HOUR == 0:
            self._roll_warmth(self.blaze, now)
        if self.wood is not None:
            self.wood -= minutes
            if self.wood == 0:
                burnt = Stock(now, self.group.id, self.stage.chapter, store="firewood", left=0.0, burnt=True)
                self.stage.entries.append(burnt)

    def _building(self, blaze: Blaze) -> bool:
        cap = blaze.intensity * self.book.runequest.fire_cap
        return self.book.shelter(blaze.shelter).indoor_fire and blaze.warmth < cap

    def _tend_fire(self, now: int) -> None:
        if not self.fire or self.shelter == "haven":
            self.blaze = None
            return
        if self.blaze is None or (self.blaze.intensity, self.blaze.shelter) != (self.fire, self.shelter):
            self.blaze = Blaze(self.fire, self.shelter)
            if not self._shelter_row.indoor_fire:
                self._roll_warmth(self.blaze, now)
        if self._building(self.blaze):
            self._camp_due = min(self._camp_due, now + HOUR - self.blaze.minutes % HOUR)
        if self.wood is not None:
            self._camp_due = min(self._camp_due, now + self.wood)

    def _roll_warmth(self, blaze: Blaze, now: int) -> None:
        stage, rulings = self.stage, self.book.runequest
        roll = warmth = stage.cup.roll(rulings.fire_dice, self.group.id, now, "fire", blaze.intensity)
        if self.book.shelter(blaze.shelter).indoor_fire:
            warmth = min(blaze.warmth + roll, blaze.intensity * rulings.fire_cap)
        self.blaze = replace(blaze, warmth=warmth)
        if stage.rules.counts_points:
            stage.entries.append(
                Warmth(
                    now,
                    self.group.id,
                    stage.chapter,
                    intensity=blaze.intensity,
                    dice=rulings.fire_dice,
                    roll=roll,
                    warmth=warmth,
                )
            )
