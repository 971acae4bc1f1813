"""A group and its members together while the clock runs: their stores and their march."""

import math

from msgspec.structs import replace

from gm_weather.model.base import DAY
from gm_weather.model.character import PROVISIONS, Provision
from gm_weather.model.entries import Rations
from gm_weather.model.group import Group
from gm_weather.play.person import Person
from gm_weather.play.site import Site
from gm_weather.play.troubles import Trouble
from gm_weather.rules import precipitation
from gm_weather.rules.protocol import NEVER
from gm_weather.rules.tables import row_for, share

# Distance is added up in whole millimetres, so that it is the same however a span is cut.
_MM = 1_000_000


class Party:
    def __init__(self, site: Site, members: list[Person], now: int) -> None:
        self.site, self.members, self.group = site, members, site.group
        self.stores: dict[Provision, float] = {
            each: left for each in PROVISIONS if (left := getattr(self.group, each)) is not None
        }
        site.someone_is_down = lambda: any(person.active and person.course.down for person in members)
        self.goal: float | None = None
        self.moved_at = now
        self.due = NEVER
        self._at, self._speed = now, 0
        self._distance = round(self.group.travelled * _MM)

    def days_left(self, provision: Provision) -> float | None:
        """How long a counted store feeds everyone, or None if nobody draws on it."""
        servings = sum(person.serving(provision) for person in self.members)
        left: float | None = getattr(self.group, provision)
        if left is None or not servings:
            return None
        return left / servings * self.site.book.common.ration / DAY

    def draw_rations(self, now: int) -> bool:
        """False if someone begins to go without."""
        stage, fed = self.site.stage, True
        for provision, before in self.stores.items():
            left, without = before, []
            for person in self.members:
                want = person.wants[provision]
                if want.ration or want.supplied or not person.active:
                    continue
                person.catch_up(now)
                serving = person.serving(provision)
                if serving and round(left - serving, 6) >= 0:
                    left = round(left - serving, 6) + 0.0
                    want.ration, want.half = stage.book.common.ration, serving < person.appetites[provision]
                    want.satisfy()
                    person.schedule(now)
                elif not want.without:
                    without.append(person.character.id)
            if left != before or without:
                self.stores[provision] = left
                stage.entries.append(
                    Rations(
                        now,
                        self.group.id,
                        stage.chapter,
                        store=provision,
                        drawn=round(before - left, 6),
                        left=left,
                        without=tuple(without),
                    )
                )
                self.check_store(provision, now)
                fed = fed and not without
        return fed

    def check_store(self, provision: Provision, now: int) -> None:
        servings = [serving for person in self.members if (serving := person.serving(provision))]
        left, watch = self.stores[provision], self.site.stage.watch
        out = left < min(servings, default=0)
        watch.see(Trouble("stores", self.group.id, provision), out, now)
        watch.see(
            Trouble("stores", self.group.id, provision, True), not out and left < round(sum(servings), 6), now
        )

    @property
    def ground(self) -> tuple[precipitation.Ground, ...]:
        return precipitation.ground(self.site.book, self.site.fallen, self._at, 0)[0]

    @property
    def marching(self) -> bool:
        site = self.site
        if site.shelter != "open" or site.camp.camped or site.camp.resting:
            return False
        return any(person.active and not person.character.resting for person in self.members)

    @property
    def day_pace(self) -> float:
        """Kilometres in a day's march, as things stand."""
        return self._day_pace(bool(self.ground))

    @property
    def arrived(self) -> bool:
        return self.goal is not None and self._distance >= round(self.goal * _MM)

    def walk(self, now: int) -> None:
        if self._speed:
            self._distance += self._speed * (now - self._at)
            self.site.travelled = self._distance / _MM
            self.moved_at = now
        self._at = now

    def set_off(self, now: int) -> None:
        """Set the speed for the minute that starts now."""
        site = self.site
        self._speed, self.due = 0, NEVER
        if not self.marching or not (minutes := site.marching_minutes(now)):
            return
        site.count_fall(now)
        bad_ground = False
        if site.fallen or site.weather.precipitation:
            states, holds = precipitation.ground(site.book, site.fallen, now, site.weather.precipitation)
            bad_ground, self.due = bool(states), now + holds
        self._speed = math.ceil(self._day_pace(bad_ground) * _MM / minutes)
        if self.goal is not None and self._speed:
            to_go = round(self.goal * _MM) - self._distance
            self.due = min(self.due, now + max(1, math.ceil(to_go / self._speed)))

    def stored(self, now: int) -> Group:
        return replace(self.site.stored(now), food=self.stores.get("food"), water=self.stores.get("water"))

    def _day_pace(self, bad_ground: bool) -> float:
        book = self.site.book
        slowest = min([person.course.pace for person in self.members if person.active], default=0.0)
        wind = float(share(row_for(book.winds, self.site.setting.wind).movement))
        return (
            self.group.pace
            * slowest
            * wind
            * (float(share(book.common.bad_ground_pace)) if bad_ground else 1)
        )
