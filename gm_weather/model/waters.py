"""Says which terrains are water, and where those on land can cross it."""

from msgspec.structs import replace

from gm_weather.model.campaign import Campaign
from gm_weather.model.map import Map
from gm_weather.model.names import find_named
from gm_weather.model.route import Leg
from gm_weather.model.rule_book import MapTerrain, RuleBook
from gm_weather.model.whereabouts import secrets_unfound

_USUAL_LAND = "plain"


def map_terrain(book: RuleBook, name: str) -> MapTerrain:
    return find_named(name, book.map_terrains) or MapTerrain(name)


def is_fresh_water(book: RuleBook, name: str) -> bool:
    terrain = find_named(name, book.terrains)
    return terrain is not None and terrain.water and map_terrain(book, name).navigable


def is_deep_river(book: RuleBook, name: str) -> bool:
    """Any fresh water that cannot be walked counts, such as a lake."""
    return is_fresh_water(book, name) and not map_terrain(book, name).walkable


def is_open_water(book: RuleBook, name: str) -> bool:
    """Says whether it is water with no bank to stop on."""
    return not (map_terrain(book, name).walkable or is_fresh_water(book, name))


def usual_land(book: RuleBook) -> str | None:
    terrain = find_named(_USUAL_LAND, book.terrains)
    return terrain.name if terrain else None


def bank_terrain(book: RuleBook, chart: Map | None) -> str:
    """Gives the land beside water: the map's own terrain, unless that is water too."""
    names = (chart and chart.terrain, usual_land(book), *(terrain.name for terrain in book.terrains))
    dry = (name for name in names if name and not map_terrain(book, name).navigable)
    return next(dry, book.terrains[0].name)


def known_crossings(campaign: Campaign, chart: Map) -> set[str]:
    """Gives the hexes of the fords and bridges that are no secret."""
    crossings = {place.hex for place in chart.places if place.ford or place.bridge}
    unfound = secrets_unfound(replace(campaign, map=chart)) if crossings else ()
    return crossings.difference(place.hex for place in unfound)


def suited_means(book: RuleBook, leg: Leg, before: Leg) -> str:
    """Gives a leg's means. A blank is as before, unless that would sail over land or walk on the sea."""
    if leg.by or leg.hexes:
        return leg.by or before.by or book.means[0].name
    means = find_named(before.by or "", book.means) or book.means[0]
    if not means.afloat and is_open_water(book, leg.terrain) and not is_open_water(book, before.terrain):
        return next((ship.name for ship in book.means if ship.is_ship), means.name)
    lands = map_terrain(book, before.terrain).navigable and not map_terrain(book, leg.terrain).navigable
    return book.means[0].name if means.afloat and lands else means.name
