"""Words what the map says of a hex and of the way to it, and marks each night's camp."""

import math
import textwrap
from collections import Counter
from collections.abc import Sequence

from gm_weather.edits.map.map_refit import Refit
from gm_weather.engine.odds.itinerary import FairPace
from gm_weather.model.campaign import Campaign
from gm_weather.model.group import Group
from gm_weather.model.hex_grid import Hex, hex_key, hex_of
from gm_weather.model.leg_hexes import point_of
from gm_weather.model.map import FEWEST_EXAMPLES, Map, Place
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.names import find_named
from gm_weather.model.route import Leg, resolved_legs
from gm_weather.model.sight import players_sight
from gm_weather.model.whereabouts import secrets_unfound, spot_ahead, sure_spot
from gm_weather.text.leg_words import is_bare_hex
from gm_weather.text.numbers import counted
from gm_weather.text.phrases import joined, listed, sentence
from gm_weather.text.spans import rough_span_words
from gm_weather.text.units import units_of
from gm_weather.views.map.map_view import Camp, MapView

_MOST_NAMED = 4
_NOTE_SHOWN = 120  # characters


def hex_words(campaign: Campaign, chart: Map, hex_: Hex) -> str:
    """Tells the GM such as “The barrow · secret · plain · 1407”, with a note, and a painted climate."""
    place = chart.place_at(hex_)
    climate = chart.climate_at(hex_)
    painted = find_named(climate, campaign.all_climates) if climate and climate != chart.climate else None
    kinds = _kinds(place) if place else []
    if place and place.secret and place in secrets_unfound(campaign):
        kinds.append("secret")
    parts = [
        chart.hex_name(hex_) if place else "",
        ", ".join(kinds),
        chart.terrain_at(hex_) if place else chart.terrain_at(hex_).capitalize(),
        painted.title if painted else "",
        chart.label(hex_),
        textwrap.shorten(place.note, _NOTE_SHOWN, placeholder="…") if place else "",
    ]
    return " · ".join(filter(None, parts))


def _kinds(place: Place) -> list[str]:
    well = "dry well" if place.dry else "well"
    kinds = {"haven": place.haven, well: place.well, "ford": place.ford, "bridge": place.bridge}
    return [kind for kind, is_so in kinds.items() if is_so]


def grid_words(campaign: Campaign, chart: Map) -> str:
    """Gives such as “30 × 20 hexes of 10 km, from 0101 to 3020.”"""
    size = units_of(campaign).distance.words(chart.hex_km, 2)
    last = chart.label((chart.columns, chart.rows))
    return f"{chart.columns} × {chart.rows} hexes of {size}, from {chart.label((1, 1))} to {last}."


def read_words(chart: Map) -> str:
    """Gives such as “Read 412 hexes: 300 forest and 112 sea.”"""
    counts = [f"{count} {name}" for name, count in Counter(chart.read.values()).most_common()]
    return f"Read {counted(len(chart.read), 'hex')}" + (f": {listed(counts)}." if counts else ".")


def example_prompt(chart: Map) -> str:
    """Says what to paint next, for the land to be read from the picture."""
    shown = len(chart.examples())
    if not shown:
        return "Show it the land: choose a terrain, and drag through some of that on the picture."
    if shown < FEWEST_EXAMPLES:
        return "Now choose another terrain and drag through some of that. The rest will fill in."
    return "Add a stroke for each other terrain, and wherever it is wrong. Click Paint to finish."


def known_hex_words(view: MapView, hex_: Hex) -> str:
    """Gives what the players' map shows of a hex. Over a picture it names no terrain."""
    chart = view.chart
    label = chart.label(hex_)
    if view.sight is None or hex_key(hex_) not in view.sight.seen:
        return f"Unexplored · {label}"
    place = chart.place_at(hex_)
    terrain = "" if chart.picture else chart.terrain_at(hex_)
    looked = "" if hex_key(hex_) in view.sight.explored else "only looked into"
    return sentence(joined([place.name if place else "", terrain, looked, label], " · "))


def refit_words(campaign: Campaign, chart: Map, scale: float | None) -> str:
    """Says what another grid or picture would cost, and what it would show the players."""
    old = campaign.map
    if old is None:
        return ""
    refit = Refit(old, chart, scale)
    losses = refit.losses(campaign.groups)
    explored = players_sight(campaign, old).explored
    parts = []
    if losses.moved:
        names = (
            losses.moved if len(losses.moved) <= _MOST_NAMED else [*losses.moved[: _MOST_NAMED - 1], "others"]
        )
        parts.append(f"{listed(names)} would be moved to the edge of the grid.")
    if losses.painted:
        parts.append(f"The paint of {counted(losses.painted, 'hex')} would be lost.")
    if explored and not refit.keeps_numbers:
        parts.append("A hex that the players have seen only a part of goes back under the fog.")
    is_new_picture = chart.picture and (old.picture is None or old.picture.data != chart.picture.data)
    if is_new_picture and explored:
        where = "what they have explored" if scale else "the numbers that they have explored"
        parts.append(f"The players would see this picture in {where}: {counted(len(explored), 'hex')}.")
    return " ".join(parts)


def cut_route_words(before: Campaign, after: Campaign) -> str:
    """Says which routes a change to the map has left with no way to their ends."""
    return " ".join(
        f"{old.name} no longer has a way to {old.route[-1].to}."
        for old, new in zip(before.groups, after.groups, strict=True)
        if old.is_on_route and not (new.is_on_route and _ends_alike(old.route[-1], new.route[-1]))
    )


def _ends_alike(one: Leg, other: Leg) -> bool:
    """A bare hex has another number on another grid."""
    return one.to == other.to or (is_bare_hex(one.to) and is_bare_hex(other.to))


def way_words(campaign: Campaign, group: Group, legs: Sequence[Leg]) -> str:
    """Gives such as “64 km, about 3 days”, in fair weather."""
    pace = FairPace(campaign, group)
    filled = resolved_legs(legs, group.progress)
    days = sum(map(pace.days, filled))
    distance = units_of(campaign).distance.words(sum(leg.km for leg in legs))
    if days > 1:
        halves = math.ceil(round(2 * days, 1))
        time = f"{halves // 2}½ days" if halves % 2 and days < 5 else counted(math.ceil(halves / 2), "day")
    else:
        minutes = sum(map(pace.minutes, filled))
        time = rough_span_words(max(1, round(minutes)))
    return f"{distance}, about {time}"


def gap_words(campaign: Campaign, group: Group, legs: Sequence[Leg], other: Group) -> str:
    """Gives such as “Scouts: 7 hours' march away”. The legs end at a hex near the other."""
    chart = campaign.map
    here = sure_spot(group)
    there = sure_spot(other)
    assert chart and here and there
    start = point_of(chart.grid, here)
    middle = chart.grid.centre(hex_of(legs[-1].hexes[-1] if legs else there.nearest))
    beyond = chart.hex_km * (math.dist(start, point_of(chart.grid, there)) - math.dist(start, middle))
    kilometres = sum(leg.km for leg in legs)
    minutes = sum(map(FairPace(campaign, group).minutes, resolved_legs(legs, group.progress)))
    hours = minutes / HOUR * (1 + beyond / kilometres) if kilometres else 0
    gap = "under an hour's" if hours < 1 else "an hour's" if round(hours) == 1 else f"{round(hours)} hours'"
    return f"{other.name}: {gap} march away"


def night_camps(
    campaign: Campaign, chart: Map, group: Group, camps: Sequence[tuple[int, float]]
) -> list[Camp]:
    """`camps` has the minute at which each is made, and the distance travelled by then."""
    calendar = campaign.current_calendar
    marks = []
    for minute, travelled in camps:
        spot = spot_ahead(group, travelled - group.travelled) if travelled > group.travelled else None
        if spot:
            date = minute + campaign.offset
            day = date // DAY + 1 if calendar.style == "count" else calendar.day(date).day
            marks.append(Camp(point_of(chart.grid, spot), str(day)))
    return marks
