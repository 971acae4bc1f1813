"""Keeps the legs that are still ahead of a group in step with the land on the map."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from gm_weather.edits.map.map_legs import MapSteps, Stretch, legs_along
from gm_weather.edits.map.way_finding import WayFinder, can_cross
from gm_weather.edits.route.route_edits import broken_off_in_passing
from gm_weather.model.campaign import Campaign
from gm_weather.model.group import Group
from gm_weather.model.hex_grid import Hex, hex_key, hex_of
from gm_weather.model.leg_hexes import cut_at_hex, with_hexes_between
from gm_weather.model.map import Map
from gm_weather.model.names import require_named
from gm_weather.model.route import Leg, Progress, elevation_before, resolved_legs
from gm_weather.model.rule_book import Means
from gm_weather.model.waters import known_crossings
from gm_weather.model.work import run_to_end

# For each step of a leg, its new land and the elevation at its end. None where the map has not changed.
_Changes = list[tuple[Stretch, float] | None]

_MOST_CHANGES = 1000  # hexes; past that, it is quicker to look at every step


def hexes_affected(before: Map, chart: Map) -> set[str] | None:
    """Gives the hexes where a step may differ after a change of paint or places. None stands for all."""
    changed = before.hexes_unlike(chart) | {place.hex for place in set(before.places) ^ set(chart.places)}
    if len(changed) > _MOST_CHANGES:
        return None
    return {hex_key(near) for key in changed for near in chart.grid.within(hex_of(key), 1)}


def following_the_land(
    campaign: Campaign, chart: Map, before: Map | None, group: Group, affected: set[str] | None = None
) -> Group:
    """Rewrite the steps ahead that are not as they were `before`, which with None is all of them.

    The rest of a leg stays as the GM may have changed it. A way that is now blocked is found afresh, and with
    none to be found the route ends at the last place that they can reach.
    """
    if not any(leg.hexes for leg in group.route[group.progress.leg :]):
        return group
    land = _LandAhead(campaign, chart, before, group, affected)
    index = group.progress.leg
    present = group.route[index]
    rest_of_present = with_hexes_between(present, group.progress.km, present.km)
    ahead = enumerate((rest_of_present, *group.route[index + 1 :]), index)
    if not any(any(land.changes(leg, place)) for place, leg in ahead):
        return group
    group = broken_off_in_passing(group, campaign.minute)
    return replace(group, route=_LandAhead(campaign, chart, before, group, affected).route())


class _LandAhead:
    def __init__(
        self, campaign: Campaign, chart: Map, before: Map | None, group: Group, affected: set[str] | None
    ) -> None:
        book = campaign.rule_book
        self._campaign = campaign
        self._chart = chart
        self._before = before
        self._group = group
        self._affected = affected  # as `hexes_affected` gives them
        self._new_steps = MapSteps(book, chart)
        self._old_steps = MapSteps(book, before) if before else None
        self._new_crossings = known_crossings(campaign, chart)
        self._old_crossings = known_crossings(campaign, before) if before else set()
        self._means = [
            require_named(leg.by or "", book.means, "means")
            for leg in resolved_legs(group.route, group.progress)
        ]

    def changes(self, leg: Leg, index: int) -> _Changes:
        """Gives what the map has changed at each step of the leg, whose place in the route is `index`."""
        if not self._is_affected(leg):
            return [None] * (len(leg.hexes) - 1)
        afloat = self._means[index].afloat
        changes: _Changes = []
        for behind, ahead in pairwise(map(hex_of, leg.hexes)):
            old, new = (
                steps.step(behind, ahead, steps.elevation(behind, behind), afloat=afloat) if steps else None
                for steps in (self._old_steps, self._new_steps)
            )
            is_same = old == new and not self._is_newly_blocked(ahead, self._means[index])
            changes.append(None if is_same else new)
        return changes

    def route(self) -> tuple[Leg, ...]:
        group = self._group
        route = list(group.route[: group.progress.leg])
        for indexes in self._stages():
            legs = [group.route[index] for index in indexes]
            means = self._means[indexes[0]]
            entered = (key for leg in legs if self._is_affected(leg) for key in leg.hexes[1:])
            if any(self._is_newly_blocked(hex_of(key), means) for key in entered):
                if not (found := self._found_afresh(legs, means, self._elevation_after(route))):
                    break
                route += found
                continue
            for index in indexes:
                leg = group.route[index]
                route += self._repainted(leg, self.changes(leg, index), self._elevation_after(route))
        return tuple(route)

    def _is_affected(self, leg: Leg) -> bool:
        return self._affected is None or not self._affected.isdisjoint(leg.hexes)

    def _elevation_after(self, route: Sequence[Leg]) -> float:
        return elevation_before(route, self._group.progress, len(route))

    def _stages(self) -> Iterator[list[int]]:
        """Gives the indexes of the legs ahead, in runs that each lead to a place by one means."""
        route = self._group.route
        stage: list[int] = []
        for index in range(self._group.progress.leg, len(route)):
            stage.append(index)
            leg = route[index]
            # A ford that has gone is no longer a place on the way.
            is_no_stop = leg.hexes and (
                leg.waypoint or self._is_newly_blocked(hex_of(leg.hexes[-1]), self._means[index])
            )
            goes_on = is_no_stop and route[index + 1 : index + 2]
            if not (goes_on and route[index + 1].hexes and self._means[index + 1] == self._means[index]):
                yield stage
                stage = []

    def _is_newly_blocked(self, hex_: Hex, means: Means) -> bool:
        book = self._campaign.rule_book
        key = hex_key(hex_)
        was_open = self._before is None or can_cross(
            book, self._before.terrain_at(hex_), means, at_crossing=key in self._old_crossings
        )
        is_open = can_cross(book, self._chart.terrain_at(hex_), means, at_crossing=key in self._new_crossings)
        return was_open and not is_open

    def _repainted(self, leg: Leg, changes: _Changes, start: float) -> list[Leg]:
        """Cut a leg wherever its land now changes. `start` is the elevation where it begins."""
        stretches = [change and change[0] for change in changes]
        parts = []
        for index in range(len(changes) - 1, 0, -1):
            if stretches[index] != stretches[index - 1]:
                name = self._chart.bare_name(hex_of(leg.hexes[index]))
                end = changes[len(leg.hexes) - 2]
                leg, last = cut_at_hex(leg, index, name, start)
                parts.append(_in_new_land(last, end))
        first = _in_new_land(leg, changes[len(leg.hexes) - 2] if changes else None)
        return [first, *reversed(parts)]

    def _found_afresh(self, legs: list[Leg], means: Means, elevation: float) -> list[Leg]:
        """Gives another way to the end of these legs, with their weather and their stay."""
        first = replace(legs[0], by=means.name)
        last = legs[-1]
        setting_out = replace(
            self._group,
            hex=first.hexes[0],
            hex_unsure=False,
            route=(first,),
            progress=Progress(),
            elevation=elevation,
        )
        way = run_to_end(WayFinder(self._campaign, self._chart, setting_out).finding(last.hexes[-1:]))
        found = run_to_end(legs_along(self._campaign, self._chart, setting_out, way)) if way else []
        if not found:
            return []
        for number, leg in enumerate(legs):
            index = number * len(found) // len(legs)
            found[index] = replace(found[index], plans=found[index].plans + leg.plans)
        found[-1] = replace(found[-1], stay=last.stay, passing=last.passing, waypoint=last.waypoint)
        return found


def _in_new_land(leg: Leg, change: tuple[Stretch, float] | None) -> Leg:
    if change is None:
        return leg
    stretch, elevation = change
    return replace(
        leg, terrain=stretch.terrain, climate=stretch.climate, water=stretch.water, elevation=elevation
    )
