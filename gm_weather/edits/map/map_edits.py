"""Holds the GM's edits to the map: making it, painting it, its places and what the players have seen."""

from collections.abc import Callable, Collection, Iterable, Mapping

from msgspec.structs import replace

from gm_weather.edits.map.map_refit import Refit
from gm_weather.edits.map.map_trails import with_places_found, with_trails_recorded
from gm_weather.edits.map.route_land import following_the_land, hexes_affected
from gm_weather.edits.normalize.normalize_map import normalize_map
from gm_weather.edits.normalize.route_places import ending_at_place
from gm_weather.edits.reconcile import reconcile
from gm_weather.edits.route.route_edits import broken_off_in_passing
from gm_weather.model.campaign import Campaign
from gm_weather.model.group import Group
from gm_weather.model.hex_grid import Hex, hex_key, hex_of, hexes_by_key
from gm_weather.model.map import FEWEST_EXAMPLES, MAX_PLACES, UNPAINTED, Layer, Map, Place
from gm_weather.model.record import Refusal
from gm_weather.model.route import Leg
from gm_weather.model.sight import Sight, groups_on_players_map, players_sight, sight_of, with_sight
from gm_weather.model.whereabouts import known_place_names, secrets_unfound
from gm_weather.model.work import Work

# Reads the terrain of a map's unpainted hexes from its picture.
LandReader = Callable[[Map], Mapping[str, str]]


def require_map(campaign: Campaign) -> Map:
    if campaign.map is None:
        raise Refusal("The campaign has no map.")
    return campaign.map


def set_map(campaign: Campaign, chart: Map, scale: float | None = None) -> Campaign:
    """Give the campaign a first map, or give its map other settings. `scale` is as `Refit` takes it."""
    if campaign.map is None:
        return reconcile(replace(campaign, map=chart))
    campaign = _with_secrets_found(campaign)
    old = require_map(campaign)
    refit = Refit(old, chart, scale)
    sight = refit.sight(sight_of(old) if refit.keeps_numbers else players_sight(campaign, old))
    chart = normalize_map(campaign, with_sight(refit.chart(), sight))
    groups = []
    for group in campaign.groups:
        before: Map | None = old
        if refit.moves(group):
            group = refit.group(broken_off_in_passing(group, campaign.minute))
            before = None
        else:
            group = refit.renumbered(group)
        groups.append(following_the_land(campaign, chart, before, group))
    campaign = replace(campaign, groups=tuple(groups))
    if not refit.keeps_numbers:
        # They see where they stand, but no more of it clearly than they did.
        standing = {where.hex for _, where in groups_on_players_map(campaign)}
        chart = with_sight(chart, sight._replace(seen=sight.seen | standing))
    return reconcile(replace(campaign, map=chart))


def remove_map(campaign: Campaign) -> Campaign:
    """Routes stay, as legs like any other."""

    def unmapped(group: Group) -> Group:
        route = tuple(replace(leg, hexes=(), starts_past=0.0, ends_short=0.0) for leg in group.route)
        progress = replace(group.progress, recorded=0, watched=None)
        return replace(group, hex=None, hex_secret=False, route=route, progress=progress)

    campaign = _remembering(campaign, require_map(campaign).places)
    return reconcile(replace(campaign, map=None, groups=tuple(map(unmapped, campaign.groups))))


def _with_secrets_found(campaign: Campaign) -> Campaign:
    """Record all that depends on where the players have been, before the hexes change."""
    campaign = with_trails_recorded(campaign)
    chart = require_map(campaign)
    found = {place.hex for place in chart.places} - {place.hex for place in secrets_unfound(campaign)}
    return replace(campaign, map=with_places_found(chart, found))


def _remembering(campaign: Campaign, removed: Iterable[Place]) -> Campaign:
    """Keep what the players know of places that are about to go."""
    known = known_place_names(campaign)
    names = {place.id: known.get(place.id, "") for place in removed}
    return replace(campaign, removed_places={**campaign.removed_places, **names})


def _with_land(campaign: Campaign, chart: Map) -> Campaign:
    """Take a map with the same grid, and have the routes follow it."""
    chart = normalize_map(campaign, chart)
    before = require_map(campaign)
    affected = hexes_affected(before, chart)
    groups = tuple(following_the_land(campaign, chart, before, group, affected) for group in campaign.groups)
    return reconcile(replace(campaign, map=chart, groups=groups))


def painted(chart: Map, keys: Collection[str], layer: Layer, name: str | None) -> Map:
    """With None, those hexes go back to the map's own."""
    hexes = dict(chart.hexes)
    for key in keys:
        hexes[key] = replace(hexes.get(key, UNPAINTED), **{layer: name})
        if hexes[key] == UNPAINTED:
            del hexes[key]
    return replace(chart, hexes=hexes)


def paint(
    campaign: Campaign,
    keys: Collection[str],
    layer: Layer,
    name: str | None,
    reader: LandReader | None = None,
) -> Campaign:
    """With a reader, the rest of the land is read afresh if the paint has changed the examples."""
    old = require_map(campaign)
    chart = painted(old, keys, layer, name)
    if reader and chart.examples() != old.examples():
        chart = replace(chart, read=reader(chart))
    return _with_land(campaign, chart)


def read_land(campaign: Campaign, reader: LandReader) -> Campaign:
    chart = require_map(campaign)
    if len(chart.examples()) < FEWEST_EXAMPLES:
        raise Refusal(
            "Paint some hexes of two terrains first, other than roads and rivers, to read the rest by."
        )
    return _with_land(campaign, replace(chart, read=reader(chart)))


def forget_read_land(campaign: Campaign) -> Campaign:
    return _with_land(campaign, replace(require_map(campaign), read={}))


def region(campaign: Campaign, key: str, layer: str) -> Work[set[str]]:
    """Gives what a fill covers: the hexes that join this one and have its terrain, its climate or its fog."""
    chart = require_map(campaign)
    grid = chart.grid
    read: Callable[[Hex], object] = chart.climate_at if layer == "climate" else chart.terrain_at
    if layer == "sight":
        read = set(map(hex_of, players_sight(campaign, chart).explored)).__contains__
    start = hex_of(key)
    same = read(start)
    met = {start}
    inside = [start]
    for number, hex_ in enumerate(inside):
        yield number / (chart.columns * chart.rows)
        new = [other for other in grid.neighbours(hex_) if other not in met]
        met.update(new)
        inside += [other for other in new if read(other) == same]
    return set(map(hex_key, inside))


def set_seen(campaign: Campaign, keys: Collection[str], *, seen: bool) -> Campaign:
    """The players always see the hexes beside their groups, and a secret place stays so."""
    return reconcile(with_seen(campaign, keys, seen=seen))


def set_all_seen(campaign: Campaign, *, seen: bool) -> Campaign:
    chart = require_map(campaign)
    return set_seen(campaign, hexes_by_key(chart.columns, chart.rows), seen=seen)


def with_seen(campaign: Campaign, keys: Collection[str], *, seen: bool) -> Campaign:
    """Gives a campaign that is not yet reconciled."""
    campaign = with_trails_recorded(campaign)
    chart = require_map(campaign)
    sight = sight_of(chart)
    if seen:
        sight = Sight(sight.explored.union(keys), sight.seen.union(keys))
    else:
        sight = Sight(sight.explored.difference(keys), sight.seen.difference(keys))
    return replace(campaign, map=with_sight(chart, sight))


def set_place(campaign: Campaign, place: Place) -> Campaign:
    """Name a place, or change the one that is in its hex."""
    campaign = with_trails_recorded(campaign)
    chart = require_map(campaign)
    old = chart.place_at(hex_of(place.hex))
    others = tuple(other for other in chart.places if other is not old)
    if len(others) >= MAX_PLACES:
        raise Refusal(f"A map holds {MAX_PLACES} places at most.")
    place = replace(place, id=old.id if old else "")

    def follow(leg: Leg) -> Leg:
        if not (old and leg.place == old.id):
            return leg
        return ending_at_place(leg, place, passing=leg.passing) if leg.hexes else replace(leg, to=place.name)

    groups = tuple(replace(group, route=tuple(map(follow, group.route))) for group in campaign.groups)
    return _with_land(replace(campaign, groups=groups), replace(chart, places=(*others, place)))


def remove_place(campaign: Campaign, key: str) -> Campaign:
    chart = require_map(campaign)
    campaign = _remembering(campaign, [place for place in chart.places if place.hex == key])
    return _with_land(
        campaign, replace(chart, places=tuple(place for place in chart.places if place.hex != key))
    )


def reveal_place(campaign: Campaign, place: Place) -> Campaign:
    return set_seen(set_place(campaign, replace(place, secret=False)), [place.hex], seen=True)
