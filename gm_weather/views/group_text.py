"""Puts a group's conditions, camp, effects and plans into words."""

from fractions import Fraction

from msgspec.structs import replace

from gm_weather.engine.snapshot import GroupSnapshot, Snapshot
from gm_weather.engine.surroundings.environment import air_underground
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Effect
from gm_weather.model.entries import CampState
from gm_weather.model.scores import resolve_effect
from gm_weather.model.weather import Plan
from gm_weather.model.where import UNDERGROUND
from gm_weather.text.dates import moment_words
from gm_weather.text.phrases import joined
from gm_weather.text.spans import span_words
from gm_weather.text.travel_words import FIRE_OUT, activity_line
from gm_weather.text.units import units_of
from gm_weather.text.weather_words import (
    air_words,
    effect_does,
    plan_does,
    share_words,
    sky_words,
    weather_line,
    wind_words,
)
from gm_weather.views.reason_text import reason_words

_LEAST_SNOW = 1.3  # cm that are worth telling, and that do not round to 0 inches


def group_line(snapshot: Snapshot, group: GroupSnapshot) -> str:
    camp = group.camp
    record = group.group
    units = snapshot.units
    book = snapshot.campaign.rule_book
    weather = air_underground(book, camp.air) if group.where is UNDERGROUND else group.weather
    parts = [
        camp.spot,
        air_words(units, weather, typed=True)
        if group.where is UNDERGROUND
        else weather_line(book, units, weather, humidity=False),
        _doing_words(snapshot, group),
        *(effect.name for effect in camp.effects),
    ]
    if group.snow >= _LEAST_SNOW:
        parts.append(f"{units.snow.words(group.snow)} of snow")
    if group.floods:
        parts.append("floods")
    if group.toward:
        parts.append(f"{units.distance.words(group.to_go)} to {group.toward}")
    elif record.pace or record.travelled:
        parts.append(f"{units.distance.words(record.travelled)} travelled")
    return joined(parts)


def _doing_words(snapshot: Snapshot, group: GroupSnapshot) -> str:
    """Says what they are doing, and why unless it is the day's usual march."""
    camp = group.camp
    if group.is_in_water:
        return "in the water"
    if camp.reason == "march":
        return camp_words(camp)
    if camp.activity == "travel":
        return reason_words(snapshot, group)
    return joined([camp_words(camp), reason_words(snapshot, group)])


def camp_words(camp: CampState, *, starting: bool = False) -> str:
    """Says what a group is doing, with no credit for a fire that the weather has put out."""
    if camp.fire_out:
        return f"{activity_line(replace(camp, fire=0), starting=starting)}, {FIRE_OUT[camp.fire_out]}"
    return activity_line(camp, starting=starting)


def weather_meaning(snapshot: Snapshot, group: GroupSnapshot) -> list[str]:
    """Says what a group's weather comes to under the campaign's rules."""
    book = snapshot.campaign.rule_book
    lines = [f"{wind_words(book, group.environment.wind)}, {sky_words(book, group.weather)}"]
    lines += snapshot.rules.weather_lines(group.environment, snapshot.units)
    shares = group.pace.shares
    if group.snow >= _LEAST_SNOW:
        slows = f": {_share(shares['snow'])} pace" if "snow" in shares else ""
        lines.append(f"{snapshot.units.snow.words(group.snow)} of snow lies{slows}")
    if group.floods and "floods" in shares:
        lines.append(f"Floods: {_share(shares['floods'])} pace")
    return lines


def _share(share: float) -> str:
    return share_words(str(Fraction(share).limit_denominator(100)))


def effect_words(campaign: Campaign, effect: Effect) -> str:
    does = effect_does(units_of(campaign), resolve_effect(campaign.rule_book, effect))
    left = f"{span_words(effect.minutes, 2)} left" if effect.minutes else ""
    detail = joined([does, left, "hidden from the players" if effect.hidden else ""])
    return f"{effect.name}: {detail}" if detail else effect.name


def plan_words(campaign: Campaign, plan: Plan) -> str:
    calendar = campaign.current_calendar
    offset = campaign.offset
    now = campaign.date
    when = "until released" if plan.end is None else f"until {moment_words(calendar, plan.end + offset, now)}"
    if plan.start > campaign.minute:
        when = f"from {moment_words(calendar, plan.start + offset, now)} {when}"
    does = plan_does(campaign.rule_book, units_of(campaign), plan)
    title = "Held" if plan.kind == "override" else plan.title
    if len(campaign.groups) > 1 and plan in campaign.plans:
        title += ", on every group"
    return f"{title}: {does}, {when}"
