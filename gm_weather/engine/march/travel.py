"""Tracks the distance that a group covers, along its route or over the land that it is in."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from gm_weather.model.group import DAYS_MARCH, Group
from gm_weather.model.leg_hexes import km_at_hex
from gm_weather.model.minutes import NEVER
from gm_weather.model.names import find_named
from gm_weather.model.route import Leg, elevation_reached, resolved_legs
from gm_weather.model.rule_book import Means, RuleBook, Terrain
from gm_weather.model.waters import is_fresh_water, is_open_water
from gm_weather.weather.along_leg import FAR, MILLIMETRES

_LAND_CHANGES_OVER = 2  # km, on a leg that has no hexes


def sails_day_and_night(means: Means, terrain: Terrain | None) -> bool:
    return means.is_ship or (means.afloat and terrain is not None and terrain.no_landing)


class Travel:
    """Owns a group's speed, the distance that it has come and its place on its route.

    Distances are whole millimetres, so that they add up the same however a span is cut.
    A group with no route travels one leg with no name, made of its own terrain and means.
    """

    # Of the stretch that lies ahead. `_begin_leg` sets these.
    leg: Leg | None  # None with no route, or at its end
    terrain: Terrain | None
    means: Means
    sails_on: bool  # by day and night
    _land_reached: Leg | None  # at the end of the leg before
    _leg_start: int
    _leg_end: int

    def __init__(self, book: RuleBook, group: Group, now: int) -> None:
        self._book = book
        self._group = group
        legs = resolved_legs(group.route, group.progress)
        self.legs = tuple(replace(leg, well=False) if leg.dry else leg for leg in legs)
        self.progress = group.progress
        self._open_land = Leg("Onward", km=1, terrain=group.terrain, by=group.by) if group.terrain else None
        self.travelled = group.travelled  # in kilometres
        self.distance = round(group.travelled * MILLIMETRES)  # the same, in millimetres
        self.speed = 0  # millimetres a minute
        self.goal: int | None = None  # the distance at which an advance ends
        self.moved_at = now  # the last minute of moving, or of waiting for a set time
        self._played_until = now
        self._begin_leg(self.distance - round(group.progress.km * MILLIMETRES))

    @property
    def can_travel(self) -> bool:
        return self.distance < self._leg_end

    @property
    def is_exploring(self) -> bool:
        return self.can_travel and not (self.legs or self._group.pace)

    @property
    def at_goal(self) -> bool:
        return self.goal is not None and (self.distance >= self.goal or not self.can_travel)

    @property
    def is_under_way(self) -> bool:
        """Says whether they are between places."""
        return self.progress.entered or not self.legs

    @property
    def km_on_leg(self) -> float:
        return (self.distance - self._leg_start) / MILLIMETRES

    @property
    def last_place(self) -> Leg | None:
        """Gives the leg at whose end they stand, if they have not yet gone on."""
        return self.legs[self.progress.leg - 1] if self.progress.leg and not self.progress.entered else None

    @property
    def at_haven(self) -> bool:
        """Says whether they stand at a haven on their route, even if they have not gone in."""
        return (place := self.last_place) is not None and place.haven

    @property
    def at_well(self) -> bool:
        place = self.last_place
        return place.well if place else self.progress.well and not (self.progress.leg or self.is_under_way)

    @property
    def land(self) -> Leg | None:
        return self._land_reached if self.last_place else self.leg or self._open_land

    def land_here(self, *, is_travelling: bool) -> Leg | None:
        """A route that they have not set out on changes nothing where they stand."""
        return self.land if is_travelling or self.is_under_way or self.progress.leg else self._land_at_start

    @property
    def _land_at_start(self) -> Leg | None:
        """Gives the land where their route began, or None if that is no land."""
        terrain = self.progress.terrain
        if terrain is None:
            return self.legs[0]
        return Leg("Start", km=1, terrain=terrain) if find_named(terrain, self._book.terrains) else None

    @property
    def land_behind(self) -> tuple[Leg, int] | None:
        """Gives the land that they have just left, and the distance at which they are clear of it."""
        leg = self.leg
        if leg is None or self.last_place:
            return None
        behind = self._land_reached or self._land_at_start
        left_at = self.progress.entered_at if self.progress.entered else self._played_until
        if behind is None and left_at and not self.progress.haven:
            # They have spent time in no land, which gives nothing.
            behind = replace(leg, water=False, firewood=False)
        edge = km_at_hex(leg, 1) / 2 if len(leg.hexes) > 1 else min(leg.km / 2, _LAND_CHANGES_OVER)
        return (behind, self._leg_start + round(edge * MILLIMETRES)) if behind else None

    def legs_ahead(self) -> Iterator[tuple[Leg, float]]:
        for leg in islice(self.legs, self.progress.leg, None):
            yield leg, (self._leg_end - self.distance) / MILLIMETRES if leg is self.leg else leg.km

    def catch_up(self, now: int) -> Leg | None:
        """Move them on to now. Gives the leg of the route that they have just finished, if any."""
        minutes = now - self._played_until
        self._played_until = now
        if not (self.speed and minutes):
            return None
        self.distance = min(self._leg_end, self.distance + self.speed * minutes)
        self.travelled = self.distance / MILLIMETRES
        self.moved_at = now
        finished = self.leg
        if self.distance < self._leg_end or finished is None:
            return None
        self.progress = replace(self.progress, leg=self.progress.leg + 1, entered=False)
        self._begin_leg(self.distance)
        return finished

    def enter_leg(self, now: int, blends_from: str | None) -> None:
        self.progress = replace(self.progress, entered=True, entered_at=now, blends_from=blends_from)

    def set_pace(self, kilometres: float) -> None:
        self.speed = _speed(kilometres)

    def minutes_to(self, distance: int) -> int:
        """Gives the minutes to that distance, the leg's end or the goal, whichever comes first."""
        nearest = min(distance, self._leg_end, distance if self.goal is None else self.goal)
        return max(1, min(NEVER, -((self.distance - nearest) // self.speed)))

    def to_record(self, group: Group) -> Group:
        if not self.legs:
            # A distance has no direction, so the map cannot follow it.
            has_strayed = group.hex is not None and self.travelled > self._group.travelled
            return replace(group, travelled=self.travelled, hex_unsure=group.hex_unsure or has_strayed)
        land = self.land or self.legs[-1]
        progress = replace(self.progress, km=self.km_on_leg)
        return replace(
            group,
            travelled=self.travelled,
            terrain=land.terrain,
            by=(self.leg or land).by or group.by,
            progress=progress,
            elevation=elevation_reached(group.route, progress),
        )

    def _begin_leg(self, start: int) -> None:
        book = self._book
        group = self._group
        self._leg_start = start
        self.leg = self.legs[self.progress.leg] if self.progress.leg < len(self.legs) else None
        reached = _land_at_end(book, self.legs[self.progress.leg - 1]) if self.progress.leg else None
        self._land_reached = reached
        is_adrift = self.leg is None and reached is not None and _is_on_open_water(book, reached)
        if self.legs:
            self._leg_end = start + round(self.leg.km * MILLIMETRES) if self.leg else start
            stretch = reached if is_adrift else self.leg
            terrain = stretch.terrain if stretch else None
            means = stretch.by if stretch else None
        else:
            exploring = group.intent("explore") if group.terrain else None
            ends_at = exploring.km if exploring else 0
            self._leg_end = FAR if group.pace or ends_at is None else round(ends_at * MILLIMETRES)
            terrain = group.terrain
            means = group.by
        self.terrain = find_named(terrain, book.terrains) if terrain else None
        self.means = find_named(means or "", book.means) or book.means[0]
        self.sails_on = is_adrift or sails_day_and_night(self.means, self.terrain)


def _land_at_end(book: RuleBook, leg: Leg) -> Leg:
    """Those who land are on foot, and have what the shore gives. A river's bank has its water."""
    if leg.shore is None:
        return leg
    water = True if is_fresh_water(book, leg.terrain) and leg.water is not False else None
    return replace(leg, terrain=leg.shore, by=book.means[0].name, water=water, grazing=None, firewood=None)


def _is_on_open_water(book: RuleBook, leg: Leg) -> bool:
    means = find_named(leg.by or "", book.means)
    return means is not None and means.afloat and is_open_water(book, leg.terrain)


@lru_cache(maxsize=256)
def _speed(kilometres: float) -> int:
    """Gives millimetres a minute, from the kilometres in a day's march."""
    # Rounding first keeps a fraction's error from adding a millimetre.
    return math.ceil(round(kilometres * MILLIMETRES / DAYS_MARCH, 3))
