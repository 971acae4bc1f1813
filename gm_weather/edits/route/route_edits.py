"""Edits a group's route."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_weather.edits.group_edits import replace_group
from gm_weather.edits.map.map_trails import leaving_route, with_trails_recorded
from gm_weather.edits.normalize.normalize_route import brings_weather, with_own_skies
from gm_weather.edits.order_edits import end_rest, following_routine, wait_before_going
from gm_weather.edits.route.leg_weather import (
    leg_weather_to_come,
    with_changed_leg_weather,
    without_leg_weather,
    without_leg_weather_to_come,
)
from gm_weather.edits.route.way_back import (
    haven_behind,
    part_travelled,
    start_of,
    way_back,
    without_returns,
)
from gm_weather.model.campaign import Campaign
from gm_weather.model.group import Group, Routine
from gm_weather.model.leg_hexes import with_hexes_between
from gm_weather.model.minutes import DAY
from gm_weather.model.record import Refusal
from gm_weather.model.route import SHORTEST_LEG, TURNING_POINT, Leg, Progress, delayed, resolved_legs
from gm_weather.model.where import HAVEN
from gm_weather.model.whereabouts import place_reached, present_hex
from gm_weather.text.units import units_of


def set_route(campaign: Campaign, who: str, route: Sequence[Leg], start: str | None = None) -> Campaign:
    """Replace the whole route, which must still hold the legs behind them. `start` names its start."""
    campaign = _with_sky_for(campaign, who, route)
    old = campaign.group(who)
    group = old
    if old.progress.entered and old.progress.leg < len(route):
        group = with_changed_leg(campaign, old, route[old.progress.leg])
    elif old.progress.entered:
        group = without_leg_weather(old)
    return _with_route(campaign, _rerouted(group, route, start))


def set_route_leaving_leg(
    campaign: Campaign, who: str, route: Sequence[Leg], start: str, leg: Leg
) -> Campaign:
    """Set a route in which `broken_off` has cut the present leg. `leg` is that leg before the cut."""
    campaign = _with_sky_for(campaign, who, [*route, leg])
    old = campaign.group(who)
    group = with_changed_leg(campaign, old, leg)
    if all(ahead.to != leg.to for ahead in route[old.progress.leg :]):
        group = without_leg_weather(group)
    return _with_route(campaign, _rerouted(broken_off(group, campaign.minute), route, start))


def new_route(
    campaign: Campaign, who: str, route: Sequence[Leg], start: str = "", elevation: float | None = None
) -> Campaign:
    """Start a route where the group stands. With its first, it gets the usual routine if it has none."""
    campaign = leaving_route(campaign, who)
    old = campaign.group(who)
    here = _place_at(old)
    group = replace(
        without_leg_weather(old),
        route=tuple(route),
        progress=Progress(
            start,
            terrain=_terrain_here(old),
            haven=bool(here and here.haven),
            well=bool(here and here.well and not here.dry),
        ),
        elevation=old.elevation if elevation is None else elevation,
        routine=old.routine or (Routine() if route and not old.route else None),
    )
    has_begun = old.progress.leg or old.progress.entered
    is_same = start == old.progress.start and replace(group, progress=old.progress) == old
    if route and is_same and not has_begun:
        return campaign
    return replace_group(campaign, following_routine(group) if group.can_travel else group)


def _terrain_here(group: Group) -> str:
    """A group's own terrain follows its route, even one that it has not set out on."""
    progress = group.progress
    is_at_start = group.route and not (progress.leg or progress.entered) and progress.terrain is not None
    return (progress.terrain if is_at_start else group.terrain) or ""


def detour(campaign: Campaign, who: str, legs: Sequence[Leg]) -> Campaign:
    """They take these legs from where they stand, and then what was left of their route."""
    old = campaign.group(who)
    if not old.route:
        return new_route(campaign, who, legs)
    group = broken_off(old, campaign.minute)
    index = group.progress.leg
    route = (*group.route[:index], *legs, *_unchanged_by(legs, group))
    return _with_route(campaign, replace(group, route=route))


def go_back_to_haven(campaign: Campaign, who: str) -> Campaign:
    """Send them to the haven behind. The route goes on from there, so that they can try again."""
    campaign = with_trails_recorded(campaign)
    old = campaign.group(who)
    haven = haven_behind(old)
    if haven is None:
        raise Refusal(f"{old.name} has no haven behind it to go back to.")
    back = way_back(old, haven.first_leg)
    back[-1] = replace(back[-1], passing=False)
    # What they have met on the way, and the stays that they have made, do not come again.
    again = [replace(leg, stay=0, plans=()) for leg in old.route[haven.first_leg : old.progress.leg]]
    ahead = list(old.route[old.progress.leg :])
    if old.progress.entered:
        to_come = leg_weather_to_come(old, campaign.minute)
        elapsed = campaign.minute - old.progress.entered_at
        ahead[0] = replace(ahead[0], plans=tuple(delayed(plan, elapsed) for plan in to_come))
    group = broken_off(old, campaign.minute)
    route = (*group.route[: group.progress.leg], *back, *again, *ahead)
    return _with_route(campaign, replace(group, route=route))


def broken_off(group: Group, now: int) -> Group:
    """Cut the present leg in two where they stand, so that others can go between. Nothing is reconciled.

    Its weather that has begun runs its course, and the rest waits for them on the second part.
    """
    progress = group.progress
    if not progress.entered:
        return group
    leg = group.route[progress.leg]
    behind = list(group.route[: progress.leg])
    if progress.km >= SHORTEST_LEG:
        behind.append(part_travelled(group, leg))
    rest = replace(
        with_hexes_between(leg, progress.km, leg.km),
        km=max(SHORTEST_LEG, round(leg.km - progress.km, 6)),
        plans=leg_weather_to_come(group, now),
    )
    return replace(
        without_leg_weather_to_come(group, now),
        route=(*behind, rest, *group.route[progress.leg + 1 :]),
        progress=replace(progress, leg=len(behind), km=0.0, entered=False),
    )


def broken_off_in_passing(group: Group, now: int) -> Group:
    """Cut the leg as `broken_off` does, but at a waypoint, so the log tells of new land, not a start."""
    index = group.progress.leg
    group = broken_off(group, now)
    if group.progress.leg == index:
        return group
    return replace(
        group,
        route=(*group.route[:index], replace(group.route[index], waypoint=True), *group.route[index + 1 :]),
    )


def with_changed_leg(campaign: Campaign, group: Group, leg: Leg) -> Group:
    """The leg that they are on has already brought its climate and plans, so a change comes in too."""
    index = group.progress.leg
    require_room(campaign, group, leg.km)
    if leg.climate and leg.climate != group.route[index].climate and group.climate:
        group = replace(group, climate=leg.climate)
    group = with_changed_leg_weather(group, leg.plans, campaign.minute)
    return replace(group, route=(*group.route[:index], leg, *group.route[index + 1 :]))


def leave_in(campaign: Campaign, who: str, days: int) -> Campaign:
    """Have them set out in so many days, in place of any wait or rest that they had begun."""
    return wait_before_going(campaign if days else end_rest(campaign, who), who, days * DAY)


def stays_in_haven(group: Group) -> bool:
    """Unless they are told to go, the routine takes them on only from a haven on their route."""
    progress = group.progress
    passing = (
        progress.leg and not progress.entered and group.route[progress.leg - 1].haven and group.can_travel
    )
    return group.where is HAVEN and not (passing or group.intent("leave"))


def require_room(campaign: Campaign, group: Group, kilometres: float) -> None:
    if kilometres <= group.progress.km:
        come = units_of(campaign).distance.words(group.progress.km, 2)
        raise Refusal(f"They have already come {come} along this leg, so it must be longer than that.")


def _place_at(group: Group) -> Leg | None:
    progress = group.progress
    if progress.km:
        return None
    return group.route[progress.leg - 1] if progress.leg else start_of(group)


def _with_sky_for(campaign: Campaign, who: str, route: Sequence[Leg]) -> Campaign:
    """A shared sky is parted before the present leg lays any weather on it."""
    group = campaign.group(who)
    if not brings_weather(replace(group, route=tuple(route))):
        return campaign
    return replace(campaign, groups=with_own_skies(campaign.groups, also_leaving=group.name))


def _rerouted(group: Group, route: Sequence[Leg], start: str | None) -> Group:
    progress = group.progress if start is None else replace(group.progress, start=start)
    return replace(group, route=tuple(route), progress=progress)


def _with_route(campaign: Campaign, group: Group) -> Campaign:
    had_no_way = not campaign.group(group.id).can_travel
    return replace_group(campaign, following_routine(group) if group.can_travel and had_no_way else group)


def _unchanged_by(detour_legs: Sequence[Leg], group: Group) -> list[Leg]:
    """Gives the legs ahead. The first spells out whatever it would otherwise take over from a detour."""
    index = group.progress.leg
    ahead = list(group.route[index:])
    if ahead:
        filled = resolved_legs(group.route, group.progress)[index]
        for key in ("by", "climate", "elevation"):
            if any(getattr(leg, key) is not None for leg in detour_legs):
                ahead[0] = replace(ahead[0], **{key: getattr(filled, key)})
    return ahead


def turn_back(campaign: Campaign, who: str) -> Campaign:
    """Give them a new route back to where they began, without stays or planned weather."""
    group = campaign.group(who)
    back = way_back(group)
    if not back:
        raise Refusal(f"{group.name} has not come any way along a route.")
    return new_route(campaign, who, back, place_reached(group) or TURNING_POINT)


def copy_route(campaign: Campaign, source: str, target: str) -> Campaign:
    """Give `target` the route of `source` from where `target` stands, so that no place moves."""
    group = campaign.group(source)
    if group.progress.leg >= len(group.route):
        raise Refusal(f"{group.name} has no route left to copy.")
    index, kilometres = _position_on_route(campaign.group(target), group)
    rest = list(group.route[index:])
    first = resolved_legs(group.route, group.progress)[index]
    rest[0] = replace(
        with_hexes_between(first, kilometres, first.km),
        km=max(SHORTEST_LEG, round(first.km - kilometres, 6)),
        plans=() if kilometres else first.plans,
    )
    if rest[0].hexes and present_hex(campaign.group(target)) not in rest[0].hexes[:2]:
        raise Refusal(f"{campaign.group(target).name} is not on that way. Send it there on the map.")
    places = [group.progress.start, *(leg.to for leg in group.route)]
    return new_route(campaign, target, without_returns(rest), "" if kilometres else places[index])


def _position_on_route(other: Group, group: Group) -> tuple[int, float]:
    """Gives where `other` stands on the group's route: the index of a leg, and the kilometres along it."""
    places = [group.progress.start, *(leg.to for leg in group.route[:-1])]
    if (place := place_reached(other)) and place in places:
        return places.index(place), 0.0
    if other.progress.entered and other.route[other.progress.leg].to not in (leg.to for leg in group.route):
        return 0, 0.0
    # Groups that have split count their distance from the same point.
    come = sum(leg.km for leg in group.route[: group.progress.leg]) + group.progress.km
    along = round(come - (group.travelled - other.travelled), 6)
    for index, leg in enumerate(group.route):
        if along < leg.km:
            return index, max(0.0, along)
        along = round(along - leg.km, 6)
    return 0, 0.0
