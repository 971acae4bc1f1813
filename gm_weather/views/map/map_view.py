"""Gives the map to draw, for the GM or for the players. Theirs is built only from what they have seen."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from gm_weather.model.campaign import Campaign
from gm_weather.model.group import Group
from gm_weather.model.hex_grid import Grid, Point, hex_of
from gm_weather.model.leg_hexes import point_of, with_hexes_between
from gm_weather.model.map import Land, Map, Place
from gm_weather.model.record import Record
from gm_weather.model.sight import Sight, groups_on_players_map, shown_sight
from gm_weather.model.whereabouts import Whereabouts, is_watched, secrets_unfound, whereabouts
from gm_weather.views.players.players_log import shown_group_names

Line = tuple[Point, ...]


class Marker(NamedTuple):
    who: str  # the group's id; empty on the players' map
    letter: str
    point: Point
    hidden: bool = False  # from the players
    hollow: bool = False  # they have gone on from there, and the map does not know where


class Camp(NamedTuple):
    point: Point
    label: str  # the day of the month or season


class MapView(Record, frozen=True):
    chart: Map
    sight: Sight | None  # all else is under the fog. None on the GM's map
    markers: tuple[Marker, ...]
    trails: tuple[Line, ...]
    hidden_trails: tuple[Line, ...] = ()
    ahead: tuple[tuple[str, Line], ...] = ()  # each group's id, and the rest of its route


def gm_map(campaign: Campaign, chart: Map) -> MapView:
    grid = chart.grid
    trails = [(trail.hidden, _line(grid, trail.hexes)) for trail in chart.trails]
    markers = []
    ahead = []
    for group, where in _placed(campaign.groups):
        hidden = group.hex_secret or not is_watched(campaign, group)
        point = point_of(grid, where.spot)
        markers.append(Marker(group.id, _letter(group.name), point, hidden, hollow=not where.is_sure))
        trails.append((hidden, (*_line(grid, where.entered[group.progress.recorded :]), point)))
        ahead.append((group.id, (point, *_line(grid, _hexes_ahead(group)))))
    unfound = set(secrets_unfound(campaign))
    found = {place for place in chart.places if place.secret} - unfound
    places = tuple(replace(place, secret=False) if place in found else place for place in chart.places)
    return MapView(
        chart=replace(chart, places=places),
        sight=None,
        markers=tuple(markers),
        trails=tuple(line for hidden, line in trails if not hidden),
        hidden_trails=tuple(line for hidden, line in trails if hidden),
        ahead=tuple(ahead),
    )


def players_map(campaign: Campaign) -> MapView | None:
    """Gives None if they have seen nothing. The picture is whole, so whatever draws it must mask it."""
    chart = campaign.map
    if chart is None:
        return None
    grid = chart.grid
    names = shown_group_names(campaign)
    placed = [(group, where) for group, where in groups_on_players_map(campaign) if group.id in names]
    ways = [where.entered[group.progress.recorded :] or [where.hex] for group, where in placed]
    sight = shown_sight(campaign, chart)
    seen = sight.seen
    if not seen:
        return None
    markers = [
        Marker("", _letter(names[group.id]), point_of(grid, where.spot), hollow=not where.is_sure)
        for group, where in placed
    ]
    trails = [(*_line(grid, way), marker.point) for way, marker in zip(ways, markers, strict=True)]
    for trail in chart.trails:
        runs = groupby(() if trail.hidden else trail.hexes, seen.__contains__)
        trails += [_line(grid, keys) for is_seen, keys in runs if is_seen]
    unfound = set(secrets_unfound(campaign))
    entered = set().union(*ways, *(trail.hexes for trail in chart.trails if not trail.hidden))
    known = Map(
        hex_km=chart.hex_km,
        columns=chart.columns,
        rows=chart.rows,
        tops=chart.tops,
        shifted=chart.shifted,
        terrain=chart.terrain,
        first_hex=chart.first_hex,
        hexes={} if chart.picture else _terrains(chart, seen),
        read={} if chart.picture else {key: name for key, name in chart.read.items() if key in seen},
        places=tuple(
            Place(
                place.name,
                place.hex,
                haven=place.haven,
                well=place.well,
                dry=place.dry and place.hex in entered,
                ford=place.ford,
                bridge=place.bridge,
            )
            for place in chart.places
            if place.hex in seen and place not in unfound
        ),
        picture=chart.picture,
    )
    return MapView(chart=known, sight=sight, markers=tuple(markers), trails=tuple(trails))


def _terrains(chart: Map, seen: frozenset[str]) -> dict[str, Land]:
    return {key: _only_terrain(land.terrain) for key, land in chart.hexes.items() if key in seen}


@lru_cache(maxsize=64)
def _only_terrain(name: str | None) -> Land:
    return Land(name)


def _placed(groups: Iterable[Group]) -> list[tuple[Group, Whereabouts]]:
    return [(group, where) for group in groups if (where := whereabouts(group))]


def _line(grid: Grid, keys: Iterable[str]) -> Line:
    return tuple(grid.centre(hex_of(key)) for key in keys)


def _hexes_ahead(group: Group) -> list[str]:
    legs = list(group.route[group.progress.leg :])
    if legs:
        legs[0] = with_hexes_between(legs[0], group.progress.km, legs[0].km)
    return [key for leg in legs for key in leg.hexes[1 : -1 if leg.ends_short else None]]


def _letter(name: str) -> str:
    words = name.split()
    has_article = len(words) > 1 and words[0].casefold() in ("the", "a", "an")
    return words[has_article][0].upper()
