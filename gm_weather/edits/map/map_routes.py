"""Sends a group somewhere on the map."""

import math
import re
from collections.abc import Sequence

from msgspec.structs import replace

from gm_weather.edits.group_edits import replace_group, with_group
from gm_weather.edits.map.map_edits import require_map, with_seen
from gm_weather.edits.map.map_legs import legs_along
from gm_weather.edits.map.map_trails import with_trails_recorded
from gm_weather.edits.map.way_finding import WayFinder
from gm_weather.edits.normalize.normalize_map import destination_hex
from gm_weather.edits.reconcile import reconcile, with_entries
from gm_weather.edits.route.exploring import in_land_of_hex, journey_request
from gm_weather.edits.route.route_edits import broken_off_in_passing, new_route
from gm_weather.engine.march.distances import MEETING
from gm_weather.engine.stops.requests import AdvanceRequest, place_request, typed_request
from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import Arrival
from gm_weather.model.group import Group
from gm_weather.model.hex_grid import Point, hex_of
from gm_weather.model.leg_hexes import point_of
from gm_weather.model.map import Place
from gm_weather.model.names import find_named, normalize_name
from gm_weather.model.record import Refusal
from gm_weather.model.route import MAX_LEGS, Leg
from gm_weather.model.rule_book import RuleBook
from gm_weather.model.waters import is_deep_river, map_terrain
from gm_weather.model.whereabouts import is_watched, sure_spot, whereabouts
from gm_weather.model.work import Work, part_of_work, run_to_end
from gm_weather.text.land_words import typed_journey


def go_to(campaign: Campaign, who: str, points: Sequence[str]) -> Campaign:
    return run_to_end(going_to(campaign, who, points))


def going_to(campaign: Campaign, who: str, points: Sequence[str]) -> Work[Campaign]:
    """Make the group's route the quickest way through each of these hexes in turn."""
    chart = require_map(campaign)
    group = campaign.group(who)
    finder = WayFinder(campaign, chart, group)
    way = yield from part_of_work(finder.finding(points), 0, 0.3)
    name = chart.hex_name(hex_of(points[-1]))
    if way is None:
        raise Refusal(f"There is no way to {name}. {no_way_cause(campaign.rule_book, finder)}")
    legs = yield from part_of_work(legs_along(campaign, chart, group, way, points), 0.3, 0.9)
    if not legs:
        raise Refusal(f"{group.name} is already at {name}.")
    if fault := length_fault(legs):
        raise Refusal(fault)
    start = None if way.starts_past else chart.place_at(way.hexes[0])
    campaign = new_route(campaign, who, legs, start.name if start else "")
    return _starting_from(campaign, who, start) if start else campaign


def length_fault(legs: Sequence[Leg]) -> str:
    if len(legs) <= MAX_LEGS:
        return ""
    return f"That way has {len(legs)} legs, and a route can have {MAX_LEGS}. Go part of it first."


def _starting_from(campaign: Campaign, who: str, start: Place) -> Campaign:
    """A haven is one to turn back to, even if they were put there and did not travel to it."""
    group = campaign.group(who)
    progress = replace(
        group.progress, haven=start.haven or group.progress.haven, well=start.well and not start.dry
    )
    if progress == group.progress:
        return campaign
    return replace_group(campaign, replace(group, progress=progress))


def with_points(campaign: Campaign, who: str, points: Sequence[str], added: Sequence[str]) -> Work[list[str]]:
    """Gives the points of a way, with each added one where it adds least."""
    if not added:
        return list(points)
    finder = WayFinder(campaign, require_map(campaign), campaign.group(who))
    return (yield from finder.adding(points, added))


def no_way_cause(book: RuleBook, finder: WayFinder) -> str:
    """Says why the finder's last search found no way."""
    if finder.means.afloat:
        return f"Going by {finder.means.name}, they keep to the water, and stop where they land."
    if is_deep_river(book, finder.obstacle):
        return f"The {finder.obstacle} cannot be crossed without a boat, or a known ford or bridge."
    if not map_terrain(book, finder.obstacle).walkable:
        return f"The {finder.obstacle} cannot be crossed without a boat or a ship."
    return "Land with a pace of 0 cannot be crossed."


def put_group(campaign: Campaign, who: str, key: str, *, lost: bool = False) -> Campaign:
    """Move a group with no journey. If it is `lost`, the players are not shown where it is."""
    before = whereabouts(campaign.group(who))
    campaign = with_trails_recorded(campaign)
    group = campaign.group(who)
    # A route over the map would no longer lead from there, and nor would they be at the end of any.
    if group.route and (any(leg.hexes for leg in group.route) or not group.is_on_route):
        campaign = new_route(campaign, who, ())
    chart = require_map(campaign)
    if not lost and key in chart.glimpsed and is_watched(campaign, campaign.group(who)):
        campaign = with_seen(campaign, [key], seen=True)
    group = replace(_standing_in(campaign, campaign.group(who), key), hex_secret=lost)
    place = chart.place_at(hex_of(key))
    left = chart.place_at(hex_of(before.hex)) if before and before.is_sure else None
    if place:
        group = group.giving_up("explore")
    if place and place.haven:
        group = replace(group, shelter="haven", fire=0)
    elif left and left.haven and group.shelter == "haven":
        group = replace(group, shelter="open")
    campaign = with_group(campaign, group)
    # The log and the story must not go on telling of the last place, or miss this one.
    if campaign.minute and place != left:
        told = None if lost else place
        name = told.name if told else chart.bare_name(hex_of(key))
        is_dry = told is not None and told.well and told.dry
        campaign = with_entries(campaign, Arrival(0, who, at=name, dry=is_dry, place=told.id if told else ""))
    return reconcile(campaign)


def _standing_in(campaign: Campaign, group: Group, key: str) -> Group:
    """With no route they take the hex's land. A typed route goes on from there."""
    if not group.route:
        return replace(in_land_of_hex(campaign, group, key), hex=key, hex_unsure=False)
    group = broken_off_in_passing(group, campaign.minute)
    behind = group.route[: group.progress.leg]
    if not behind:
        return replace(group, hex=key, hex_unsure=False)
    route = (*behind[:-1], replace(behind[-1], end_hex=key), *group.route[len(behind) :])
    group = replace(group, route=route)
    # They did not come by a straight line, so none is added to their trail.
    where = whereabouts(group)
    return replace(group, progress=replace(group.progress, recorded=len(where.entered) - 1 if where else 0))


def show_where(campaign: Campaign, who: str) -> Campaign:
    """Put a lost group on the players' map. The way that it came while it was lost stays hidden."""
    campaign = with_trails_recorded(campaign)
    return replace_group(campaign, replace(campaign.group(who), hex_secret=False))


def typed_destination(campaign: Campaign, text: str) -> str | None:
    """Gives the hex of a place on the map, or of text such as “hex 0903”, or else None."""
    chart = campaign.map
    if place := chart and find_named(text, chart.places):
        return place.hex
    found = re.fullmatch(r"hex ?(\d.*|[a-z]{1,3}[. -]?\d+)", normalize_name(text))
    return destination_hex(require_map(campaign), found[1]) if found else None


def routed_request(campaign: Campaign, who: str, text: str) -> tuple[Campaign, AdvanceRequest]:
    """Read the text as `typed_request` does, or as a land to cross or a place on the map to go to.

    A route that already leads there is kept, with its stays and its weather.
    """
    group = campaign.group(who)
    key = None if normalize_name(text) in ("route", "camp") else typed_destination(campaign, text)
    if key is None:
        is_on_the_way = any(normalize_name(leg.to) == normalize_name(text) for leg in group.route)
        if not is_on_the_way and (journey := typed_journey(campaign.rule_book, text)):
            return journey_request(campaign, who, journey)
        return campaign, typed_request(campaign, group, text)
    for index in range(group.progress.leg, len(group.route)):
        leg = group.route[index]
        ends_there = leg.hexes[-1:] == (key,) and not leg.ends_short
        if ends_there or normalize_name(leg.to) == normalize_name(text):
            return campaign, place_request(group, index)
    campaign = go_to(campaign, who, [key])
    return campaign, place_request(campaign.group(who))


def groups_in(campaign: Campaign, key: str) -> list[Group]:
    return [group for group in campaign.groups if (spot := sure_spot(group)) and spot.nearest == key]


def groups_beside(campaign: Campaign, who: str) -> list[str]:
    chart = campaign.map
    here = sure_spot(campaign.group(who))
    if not (chart and here):
        return []
    point = point_of(chart.grid, here)
    return [
        group.id
        for group in groups_in(campaign, here.nearest)
        if group.id != who
        and (there := sure_spot(group))
        and math.dist(point, point_of(chart.grid, there)) * chart.hex_km <= 2 * MEETING
    ]


def points_for(campaign: Campaign, who: str, key: str) -> list[str]:
    """Gives the hex, or both ends of the step on which another group has stopped, so that they meet."""
    chart = require_map(campaign)
    here = sure_spot(campaign.group(who))
    spots = (sure_spot(group) for group in groups_in(campaign, key) if group.id != who)
    there = next((spot for spot in spots if spot and 0 < spot.share < 1), None)
    if not (here and there) or chart.place_at(hex_of(key)) or groups_beside(campaign, who):
        return [key]
    point = point_of(chart.grid, here)
    ends = sorted(
        (there.behind, there.ahead), key=lambda end: math.dist(point, chart.grid.centre(hex_of(end)))
    )
    if {here.behind, here.ahead} <= set(ends):
        # They are on that step already, so only the end beyond the others is left.
        beyond = point_of(chart.grid, there)
        return [end for end in ends if _is_beyond(point, beyond, chart.grid.centre(hex_of(end)))][-1:] or [
            key
        ]
    return ends


def _is_beyond(start: Point, middle: Point, end: Point) -> bool:
    return math.dist(middle, end) < math.dist(start, end)
