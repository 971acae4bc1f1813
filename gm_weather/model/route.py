"""A route is a series of legs from place to place. Progress says how far along them a group has come."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from gm_weather.model.limits import (
    MAX_SPAN,
    Count,
    Elevation,
    HexKey,
    Id,
    Kilometres,
    Minutes,
    Name,
    ShortText,
)
from gm_weather.model.record import Record
from gm_weather.model.weather import Plan, Plans

MAX_LEGS = 500
Share = Annotated[float, Meta(ge=0, le=1)]
TURNING_POINT = "Turning point"  # the end of a leg that was cut short
SHORTEST_LEG = 0.01  # km
LegLength = Annotated[
    float, Meta(ge=SHORTEST_LEG, le=100_000, description="a length from 0.01 to 100,000 km")
]


class Leg(Record, frozen=True, omit_defaults=True):
    """A leg is one stretch of a route.

    Where `by`, `climate` or `elevation` is None, the leg before decides. Where a supply is, the land does.
    """

    to: Name
    km: LegLength
    terrain: Name = "road"
    by: Name | None = None
    climate: Name | None = None
    elevation: Elevation | None = None  # at its end
    stay: Annotated[int, Meta(ge=0, le=MAX_SPAN)] = 0  # minutes, at its end
    haven: bool = False
    passing: bool = False  # the way only leads through that haven, so they stop there only late in the day
    well: bool = False  # water is plenty at its end
    plans: Plans = ()  # timed from setting out on it
    water: bool | None = None
    grazing: bool | None = None
    firewood: bool | None = None
    ford: bool = False  # those on foot are wet at its end
    dry: bool = False  # it ends at a well that has failed
    shore: Name | None = None  # the land that a leg by water ends in. None: they are still on the water
    end_hex: HexKey | None = None  # where on the map a typed leg ends, if that is known
    # The rest is for a leg that the map made.
    waypoint: bool = False  # it ends at no place, only where the land changes
    place: Id = ""  # the place on the map where it ends
    secret: bool = False  # the players do not know the name of where it ends
    hexes: Annotated[tuple[HexKey, ...], Meta(max_length=100_000)] = ()  # from the one that it starts in
    # The shares of its first and last steps that are no part of it, where it starts or ends between hexes.
    starts_past: Share = 0.0
    ends_short: Share = 0.0


Route = Annotated[tuple[Leg, ...], Meta(max_length=MAX_LEGS)]


class Progress(Record, frozen=True, omit_defaults=True):
    # Where the route starts. The group's own climate and elevation change along it.
    start: ShortText = ""
    climate: Name | None = None
    elevation: Elevation = 0.0
    terrain: ShortText | None = None  # empty for no land, and None if it is as on the first leg
    haven: bool = False
    well: bool = False
    leg: Annotated[int, Meta(ge=0, le=MAX_LEGS)] = 0  # how many legs are behind them
    km: Kilometres = 0.0  # along the next
    entered: bool = False  # they have set out on that one
    entered_at: Minutes = 0  # when they did, which its plans are timed from
    blends_from: Name | None = None  # the climate that the last leg entered is leaving behind
    # On a map: how many of the hexes entered are already in its trails, and whether the players were
    # there for the rest.
    recorded: Count = 0
    watched: bool | None = None


def resolved_legs(route: Sequence[Leg], progress: Progress) -> tuple[Leg, ...]:
    """Fill in each leg's means, climate and elevation. The climate stays None until there is one."""
    legs = []
    by = "foot"
    climate = progress.climate
    elevation = progress.elevation
    for leg in route:
        by = leg.by or by
        climate = leg.climate or climate
        elevation = elevation if leg.elevation is None else leg.elevation
        legs.append(replace(leg, by=by, climate=climate, elevation=elevation))
    return tuple(legs)


def bound_for(route: Sequence[Leg], index: int) -> int:
    """Gives the index of the leg to whose end a group says it is going, past waypoints and secret places."""
    last = len(route) - 1
    return next((at for at in range(index, last) if not (route[at].waypoint or route[at].secret)), last)


def elevation_before(route: Sequence[Leg], progress: Progress, index: int) -> float:
    given = (route[earlier].elevation for earlier in range(index - 1, -1, -1))
    return next((elevation for elevation in given if elevation is not None), progress.elevation)


def elevation_reached(route: Sequence[Leg], progress: Progress) -> float:
    start = elevation_before(route, progress, progress.leg)
    if progress.leg == len(route):
        return start
    rise = elevation_before(route, progress, progress.leg + 1) - start
    return round(start + rise * progress.km / route[progress.leg].km, 1) if rise else start


def delayed(plan: Plan, minutes: int) -> Plan:
    return replace(plan, start=plan.start + minutes, end=None if plan.end is None else plan.end + minutes)
