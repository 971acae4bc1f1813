"""Handles travel with no route: naming the land that a group is in, and sending it some way across."""

from msgspec.structs import replace

from gm_weather.edits.group_edits import replace_group, set_land, with_group
from gm_weather.edits.order_edits import following_routine
from gm_weather.edits.route.route_edits import broken_off_in_passing, detour, new_route
from gm_weather.edits.weather_edits import set_weather
from gm_weather.engine.stops.requests import AdvanceRequest, distance_request
from gm_weather.model.campaign import Campaign
from gm_weather.model.group import Group
from gm_weather.model.hex_grid import hex_of
from gm_weather.model.intent import Intent
from gm_weather.model.names import find_named, require_named
from gm_weather.model.record import Refusal
from gm_weather.model.route import Leg
from gm_weather.model.rule_book import Means, RuleBook
from gm_weather.model.waters import bank_terrain, map_terrain, usual_land
from gm_weather.model.weather import Scene
from gm_weather.text.land_words import Journey
from gm_weather.text.leg_words import typed_length
from gm_weather.text.units import units_of


def choose_land(campaign: Campaign, who: str, terrain: str | None) -> Campaign:
    """They take to a vessel or leave it, if the land calls for that. It does not set them moving."""
    return _in_land(campaign, who, terrain, _means_for(campaign.rule_book, campaign.group(who), terrain))


def choose_means(campaign: Campaign, who: str, by: str) -> Campaign:
    """A ship puts to sea, and those who leave a vessel go ashore."""
    return _in_land(campaign, who, _land_for(campaign.rule_book, campaign.group(who), by), by)


def in_land_of_hex(campaign: Campaign, group: Group, key: str) -> Group:
    """Gives a group that is put in a hex its land. Those who come from the water to dry land go on foot."""
    book = campaign.rule_book
    chart = campaign.map
    if chart is None:
        return group
    terrain = chart.terrain_at(hex_of(key))
    was_on_water = map_terrain(book, group.terrain or "").navigable
    if not (map_terrain(book, terrain).walkable or _means(book, group.by).afloat):
        # At a ford, a bridge or a port.
        terrain = bank_terrain(book, chart) if chart.place_at(hex_of(key)) else terrain
    is_on_water = map_terrain(book, terrain).navigable
    by = _means_for(book, group, terrain) if was_on_water or is_on_water else group.by
    return replace(group, terrain=terrain, by=by)


def set_scene(campaign: Campaign, who: str, scene: Scene) -> Campaign:
    """Give the group the scene's weather, and its land too unless a route gives that."""
    campaign = set_weather(campaign, who, scene.weather)
    if campaign.group(who).is_on_route:
        return campaign
    terrain = find_named(scene.terrain or "", campaign.rule_book.terrains)
    return choose_land(campaign, who, terrain.name if terrain else None)


def journey_request(campaign: Campaign, who: str, journey: Journey) -> tuple[Campaign, AdvanceRequest]:
    """Gives the campaign to play a journey in, and its request. On a route, naming a land is a detour."""
    book = campaign.rule_book
    group = campaign.group(who)
    by = journey.by or _means_for(book, group, journey.terrain or group.terrain)
    terrain = journey.terrain or (_land_for(book, group, by) if journey.by else group.terrain)
    if group.is_on_route and not journey.terrain:
        if journey.by not in (None, group.by):
            raise Refusal(
                f"The route gives their means. For a detour, name the land too: {journey.distance} plain."
            )
        return campaign, distance_request(campaign, group, journey.distance)
    if journey.terrain and not (_means(book, by).afloat or map_terrain(book, journey.terrain).walkable):
        raise Refusal(f"The {terrain} cannot be crossed without a boat or a ship.")
    if journey.terrain and group.is_on_route:
        kilometres = typed_length(units_of(campaign), journey.distance)
        campaign = with_group(campaign, broken_off_in_passing(group, campaign.minute))
        campaign = detour(campaign, who, [Leg("Detour", kilometres, journey.terrain, by, waypoint=True)])
    else:
        campaign = _in_land(campaign, who, terrain, by)
    request = distance_request(campaign, campaign.group(who), journey.distance)
    if journey.terrain:
        aside = ", as a detour" if group.is_on_route else ""
        request = request._replace(name=f"{request.name} of {terrain}{aside}")
    group = campaign.group(who)
    if request.goal and not (group.route or group.pace):
        group = group if group.is_exploring else following_routine(group)
        campaign = replace_group(campaign, group.intending(Intent("explore", km=request.goal.travelled)))
    return campaign, request


def _in_land(campaign: Campaign, who: str, terrain: str | None, by: str) -> Campaign:
    group = campaign.group(who)
    if group.route and not group.is_on_route:
        # So that the map keeps what they saw along it.
        campaign = new_route(campaign, who, ())
    return set_land(campaign, who, terrain, by)


def _means(book: RuleBook, name: str) -> Means:
    return require_named(name, book.means, "means")


def _means_for(book: RuleBook, group: Group, terrain: str | None) -> str:
    if terrain == group.terrain:
        return group.by
    is_afloat = _means(book, group.by).afloat
    if terrain is None or not map_terrain(book, terrain).navigable:
        return book.means[0].name if is_afloat else group.by
    if is_afloat or map_terrain(book, terrain).walkable:
        return group.by
    needs_ship = require_named(terrain, book.terrains, "terrain").no_landing
    vessels = [means for means in book.means if means.afloat]
    suited = [means for means in vessels if means.is_ship == needs_ship] or vessels
    return suited[0].name if suited else group.by


def _land_for(book: RuleBook, group: Group, by: str) -> str | None:
    """Gives the land that they are in, unless `by` cannot go there. Any land may have water for a boat."""
    means = _means(book, by)
    here = map_terrain(book, group.terrain or "")
    if means.is_ship and not here.navigable:
        seas = (terrain.name for terrain in book.terrains if not map_terrain(book, terrain.name).walkable)
        return next(seas, group.terrain)
    if means.afloat or here.walkable:
        return group.terrain
    return usual_land(book)
