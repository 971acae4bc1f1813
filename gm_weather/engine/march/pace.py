"""Works out how far a group goes in a day's march, and what slows it."""

import math
from typing import Literal, NamedTuple

from msgspec import Struct

from gm_weather.model.entries import BadGround
from gm_weather.model.rule_book import Means, RuleBook, Terrain
from gm_weather.model.tables import fraction_value, row_for

SlowingCause = Literal["terrain", "fatigue", "carrying", "wind", "snow", "floods", "foraging"]


class PaceFacts(Struct, frozen=True):
    """This is all that a pace depends on, and so is its own key. `WayAhead.pace_facts` gathers it."""

    book: RuleBook
    own: float  # the group's own pace, or 0 to go by the means
    terrain: Terrain | None
    means: Means
    riding: bool
    foraging: bool  # as they go
    # The rest is as it is for a fit party in fair weather, unless it is given.
    slowest: float = 1.0  # the share of their pace that fatigue leaves
    by_hand: bool = False  # companions are carrying someone
    wind: int = 0
    snow_pace: str = "1"
    floods: bool = False


class Pace(NamedTuple):
    full: float  # kilometres, on a road in good weather
    shares: dict[SlowingCause, float]  # only those below 1

    @property
    def kilometres(self) -> float:
        return self.full * math.prod(self.shares.values())


def pace_of(facts: PaceFacts) -> Pace:
    book = facts.book
    terrain = facts.terrain
    means = facts.means
    rulings = book.travel
    on_foot = book.means[0].km
    full = facts.own or (on_foot if means.mounted and not facts.riding else means.km)
    shares: dict[SlowingCause, float] = {}
    if terrain:
        shares["terrain"] = fraction_value(terrain.pace)
        if shares["terrain"] <= fraction_value(rulings.rough_terrain):
            full = min(full, on_foot)
    shares["fatigue"] = facts.slowest
    if facts.by_hand:
        shares["carrying"] = fraction_value(rulings.carrying_pace)
    if means.afloat and facts.wind >= book.sea.no_headway_wind:
        shares["wind"] = 0.0
    elif not means.is_ship:
        shares["wind"] = fraction_value(row_for(book.winds, facts.wind).movement)
    if not means.afloat:
        snow = fraction_value(facts.snow_pace) if terrain is None or terrain.snow_slows else 1.0
        # Only the worse of the two counts.
        if facts.floods and (terrain is None or terrain.floods) and fraction_value(rulings.flood_pace) < snow:
            shares["floods"] = fraction_value(rulings.flood_pace)
        else:
            shares["snow"] = snow
    if facts.foraging and terrain:
        shares["foraging"] = fraction_value(rulings.foraging_pace)
    return Pace(full, {cause: share for cause, share in shares.items() if share != 1})


def bad_ground(
    book: RuleBook, terrain: Terrain | None, means: Means, snow_pace: str, floods: bool
) -> BadGround:
    """Names what lies on the ground, if it at least halves the pace."""
    facts = PaceFacts(
        book, 0, terrain, means, riding=False, foraging=False, snow_pace=snow_pace, floods=floods
    )
    shares = pace_of(facts).shares
    if shares.get("floods", 1) <= 0.5:
        return "floods"
    return "deep snow" if shares.get("snow", 1) <= 0.5 else ""
