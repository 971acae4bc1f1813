"""Shows a route from the side: its places, where the group is, and what lies in wait."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import NamedTuple

from gm_weather.engine.odds.outlook import Outlook
from gm_weather.model.campaign import Campaign
from gm_weather.model.group import Group
from gm_weather.model.minutes import DAY
from gm_weather.model.route import TURNING_POINT, Leg, resolved_legs
from gm_weather.text.dates import clock_time, moment_words, short_date
from gm_weather.text.phrases import joined, listed
from gm_weather.text.spans import span_words
from gm_weather.text.travel_words import means_words
from gm_weather.text.units import units_of
from gm_weather.views.odds.odds_text import fall_words, likely_falls


class ProfilePlace(NamedTuple):
    name: str
    km: float  # from the start
    elevation: float
    when: str  # they should get there
    about: str
    leg: int | None  # that ends here, while it lies ahead
    haven: bool = False
    secret: str = ""  # the weather planned on the way here

    @property
    def is_turning(self) -> bool:
        """Says whether this is only where a detour or the way back began, which is no place."""
        return self.name == TURNING_POINT


class LikelyDown(NamedTuple):
    km: float
    words: str


class RouteProfile(NamedTuple):
    places: tuple[ProfilePlace, ...]  # the start comes first
    here: float  # km
    elevation: float
    here_words: str
    downs: tuple[LikelyDown, ...] = ()

    @property
    def description(self) -> str:
        ahead = [place.about for place in self.places if place.leg is not None]
        shown = ahead if len(ahead) <= 10 else [*ahead[:9], ahead[-1]]
        return " ".join([f"{self.here_words}.", *shown])

    def elevation_at(self, km: float) -> float:
        index = max(1, min(len(self.places) - 1, bisect_left(self.places, km, key=lambda place: place.km)))
        low, high = self.places[index - 1 : index + 1]
        return low.elevation + (high.elevation - low.elevation) * (km - low.km) / (high.km - low.km)


def route_profile(campaign: Campaign, group: Group, arrivals: Mapping[int, int]) -> RouteProfile:
    """`arrivals` are the expected minutes, by leg."""
    progress = group.progress
    units = units_of(campaign)
    calendar = campaign.current_calendar
    legs = resolved_legs(group.route, progress)
    here = sum(leg.km for leg in legs[: progress.leg]) + progress.km
    start = progress.start or "Start"
    places = [ProfilePlace(name=start, km=0.0, elevation=progress.elevation, when="", about=start, leg=None)]
    km = 0.0
    for index, leg in enumerate(legs):
        km += leg.km
        when = ""
        about = f"{leg.to}, {units.elevation.words(leg.elevation or 0)}"
        ahead = index >= progress.leg
        if ahead:
            about += f", {units.distance.words(km - here)} on"
            if index in arrivals:
                date = arrivals[index] + campaign.offset
                when = _day_words(campaign, date)
                about += f", expected {moment_words(calendar, date, campaign.date)}"
        secret = listed([plan.title for plan in leg.plans]) if ahead else ""
        about = f"{about}. {_leg_words(leg)}.{f' Secret: {secret}.' if secret else ''}"
        places.append(
            ProfilePlace(
                name=leg.to,
                km=km,
                elevation=leg.elevation or 0,
                when=when,
                about=about,
                leg=index if ahead else None,
                haven=leg.haven,
                secret=secret,
            )
        )
    return RouteProfile(
        tuple(places), here, group.elevation, f"Here: {units.elevation.words(group.elevation)}"
    )


def as_the_odds_have_it(arrivals: Mapping[int, int], outlook: Outlook) -> Mapping[int, int]:
    """The itinerary is a single run, so its dates give way to the odds that are shown beside them."""
    odds = outlook.journey()
    if odds.minutes is None or odds.get_there < 0.5:
        return {}
    end = outlook.campaign.minute + odds.minutes
    last = max(arrivals, default=0)
    return {leg: end if leg == last else min(minute, end) for leg, minute in arrivals.items()}


def likely_downs(group: Group, profile: RouteProfile, outlook: Outlook) -> tuple[LikelyDown, ...]:
    return tuple(
        LikelyDown(
            min(profile.here + odds.down_at, profile.places[-1].km), fall_words(outlook, group, name, odds)
        )
        for name, odds in likely_falls(outlook, group)
        if odds.down_after and odds.down_at is not None
    )


def _day_words(campaign: Campaign, date: int) -> str:
    calendar = campaign.current_calendar
    if date // DAY == campaign.date // DAY:
        return f"today {clock_time(calendar, date)}"
    return short_date(calendar, date)


def _leg_words(leg: Leg) -> str:
    where = "in a haven" if leg.haven else "in camp"
    stay = f"then {span_words(leg.stay)} {where}" if leg.stay else "to a haven" if leg.haven else ""
    return joined([leg.terrain.capitalize(), means_words(leg.by or ""), stay])
