"""Turns a way over the map into legs: one for each stretch of the same land and slope, up to a place."""

from collections.abc import Collection
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from gm_weather.edits.map.way_finding import Way, means_of
from gm_weather.edits.normalize.route_places import ending_at_place
from gm_weather.model.campaign import Campaign
from gm_weather.model.group import Group
from gm_weather.model.hex_grid import Hex, hex_key
from gm_weather.model.map import Map
from gm_weather.model.route import SHORTEST_LEG, Leg
from gm_weather.model.rule_book import RuleBook
from gm_weather.model.waters import bank_terrain, is_deep_river, is_open_water, map_terrain
from gm_weather.model.work import Work


class Stretch(NamedTuple):
    terrain: str
    climate: str | None
    water: bool | None  # None: as the terrain has it
    rise: float  # metres in each step


def legs_along(
    campaign: Campaign, chart: Map, group: Group, way: Way, chosen: Collection[str] = ()
) -> Work[list[Leg]]:
    """Gives the way as legs. They stop at a haven only if it is the end, or its hex is `chosen`."""
    means = means_of(campaign.rule_book, group)
    steps = MapSteps(campaign.rule_book, chart)
    keys = list(map(hex_key, way.hexes))
    ends: list[tuple[int, Stretch, float]] = []  # each leg's last place in `keys`, its land and its elevation
    open_stretch = None  # that of the last leg, while further steps can join it
    elevation = group.elevation
    for number, (behind, ahead) in enumerate(pairwise(way.hexes), 1):
        stretch, elevation = steps.step(behind, ahead, elevation, afloat=means.afloat)
        if stretch == open_stretch:
            ends.pop()
        ends.append((number, stretch, elevation))
        open_stretch = None if keys[number] in steps.places else stretch
        yield number / len(keys)
    legs: list[Leg] = []
    first = 0
    for last, stretch, elevation in ends:
        key = keys[last]
        hexes = tuple(keys[first : last + 1])
        starts_past = 0.0 if legs else way.starts_past
        is_last = last == len(keys) - 1
        leg = Leg(
            to=chart.bare_name(way.hexes[last]),
            km=max(SHORTEST_LEG, round((len(hexes) - 1 - starts_past) * chart.hex_km, 6)),
            terrain=stretch.terrain,
            by=None if legs else means.name,
            climate=stretch.climate,
            elevation=elevation,
            water=stretch.water,
            waypoint=not is_last,
            # A bare hex has no name that the players could know.
            secret=is_last,
            hexes=hexes,
            starts_past=starts_past,
        )
        if place := steps.places.get(key):
            leg = ending_at_place(leg, place, passing=not (is_last or key in chosen))
        legs.append(leg)
        first = last
        yield 1
    return legs


class MapSteps:
    def __init__(self, book: RuleBook, chart: Map) -> None:
        self._book = book
        self._chart = chart
        self.places = {place.hex: place for place in chart.places}
        self._terrains = {terrain.name: map_terrain(book, terrain.name) for terrain in book.terrains}
        self._deep_rivers = {name for name in self._terrains if is_deep_river(book, name)}
        self._open_sea = next((terrain.name for terrain in book.terrains if terrain.no_landing), None)
        self._roads = {
            terrain.name
            for terrain in book.terrains
            if terrain.easy_to_follow and not self._terrains[terrain.name].navigable
        }

    def step(self, behind: Hex, ahead: Hex, elevation: float, *, afloat: bool) -> tuple[Stretch, float]:
        """Gives the land that a step from that elevation crosses, and the elevation at its end."""
        chart = self._chart
        terrain = chart.terrain_at(ahead)
        is_water = self._terrains[terrain].navigable
        water = None
        ground = ahead
        if afloat and not is_water:
            # A boat comes to land by water, and not at the pace or the height of the hills on the shore.
            terrain = chart.terrain_at(behind)
            ground = behind
        elif is_water and not afloat:
            terrain = bank_terrain(self._book, chart)
            water = True
        elif not (
            afloat or self._deep_rivers.isdisjoint(map(chart.terrain_at, chart.grid.neighbours(ahead)))
        ):
            water = True
        if afloat and self._is_far_from_land(terrain, ahead):
            terrain = self._open_sea or terrain
        height = self.elevation(ahead, ground)
        return Stretch(terrain, chart.climate_at(ahead), water, height - elevation), height

    def _is_far_from_land(self, terrain: str, hex_: Hex) -> bool:
        """Says whether a boat there has no shore to camp on, whatever the sea is painted as."""
        chart = self._chart
        around = map(chart.terrain_at, (hex_, *chart.grid.neighbours(hex_)))
        return is_open_water(self._book, terrain) and not any(
            self._terrains[name].walkable for name in around
        )

    def elevation(self, hex_: Hex, ground: Hex) -> float:
        """Gives the elevation of the place in a hex, or else the one that is usual for the `ground`."""
        place = self.places.get(hex_key(hex_))
        if place and place.elevation is not None:
            return place.elevation
        chart = self._chart
        terrain = chart.terrain_at(ground)
        # A road is as high as the land beside it.
        beside = map(chart.terrain_at, chart.grid.neighbours(ground)) if terrain in self._roads else ()
        names = [name for name in beside if name not in self._roads] or [terrain]
        return float(round(fmean(self._terrains[name].elevation for name in names)))
