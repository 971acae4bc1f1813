"""Enters a leg of a route, which can bring a climate and weather of its own."""

from msgspec.structs import replace

from gm_weather.engine.context import RunContext
from gm_weather.engine.march.travel import Travel
from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import LegStart
from gm_weather.model.group import Group
from gm_weather.model.hex_grid import hex_of
from gm_weather.model.limits import MAX_ROWS
from gm_weather.model.names import require_named
from gm_weather.model.route import bound_for, delayed
from gm_weather.model.weather import Weather


def enter_leg(context: RunContext, group: Group, travel: Travel, now: int, *, is_riding: bool) -> Group:
    """Log the start of the leg, and give the group under the leg's sky."""
    index = travel.progress.leg
    leg = group.route[index]
    is_set_by_hand = group.climate is None and group.weather != Weather()
    climate = group.climate if is_set_by_hand else leg.climate or group.climate
    is_new = climate != group.climate
    travel.enter_leg(now, group.climate if is_new else None)
    plans = [plan for plan in group.plans if not plan.is_over(now)]
    plans += [delayed(plan, now) for plan in leg.plans]
    title = require_named(climate, context.campaign.climates, "climate").title if climate and is_new else ""
    last = bound_for(group.route, index)
    away = sum(ahead.km for ahead in group.route[index : last + 1]) if last > index else 0.0
    start, start_place = ("", "") if index else _start(context.campaign, group)
    context.entries.append(
        LegStart(
            now,
            group.id,
            context.chapter,
            to=group.route[last].to,
            km=leg.km,
            terrain=leg.terrain,
            by=travel.means.name,
            lacks_mounts=travel.means.mounted and not is_riding,
            climate=title,
            away=round(away, 6),
            onward=index > 0 and group.route[index - 1].waypoint,
            secret=group.route[last].secret,
            place=group.route[last].place,
            start=start,
            start_place=start_place,
        )
    )
    return travel.to_record(replace(group, climate=climate, plans=tuple(plans[-MAX_ROWS:])))


def _start(campaign: Campaign, group: Group) -> tuple[str, str]:
    """Gives the name and the id of the place at which a route begins. A lost group knows of none."""
    if group.hex_secret:
        return "", ""
    is_on_map = group.hex is not None and not group.hex_unsure
    if campaign.map and group.hex and is_on_map and (place := campaign.map.place_at(hex_of(group.hex))):
        return place.name, place.id
    return "" if group.route[0].hexes else group.progress.start, ""
