"""Puts a journey's odds into words: when they arrive, what costs them most, and what to pack."""

import math
from typing import NamedTuple

from gm_weather.engine.odds.outlook import Delay, JourneyOdds, Odds, Outlook
from gm_weather.engine.odds.trial import Cause, HoldUp, Point
from gm_weather.model.campaign import Campaign
from gm_weather.model.group import SHELTERING, Group, StoreName
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.reminder import Reminder
from gm_weather.model.route import Leg
from gm_weather.rulesets.registry import is_dead
from gm_weather.text.cells import Cell, Tone
from gm_weather.text.dates import clock_time, short_date
from gm_weather.text.leg_words import place_name
from gm_weather.text.numbers import number
from gm_weather.text.phrases import count_word, joined, listed, sentence
from gm_weather.text.reasons import REASONS
from gm_weather.text.spans import rough_span_words
from gm_weather.text.units import units_of
from gm_weather.views.store_text import STORE_NAMES, day_words, shortage_words

WORTH_TELLING = 0.05  # a chance
_LIKELY = 0.5
_LEAST_DELAY = 2 * HOUR
_LEAST_PACKED_FOR = 12 * HOUR
_NEAR_A_PLACE = 12  # km
_NEAR_A_DEADLINE = 7 * DAY
_CAUSES = {"water": "the cold water", "effort": "the forced march"}
_NAMED_WEATHER = ("blizzard", "dust storm", "thunderstorm")


class JourneyWords(NamedTuple):
    when: str  # such as “To Saltmarket, 142 km: about Earth 52.”
    chance: Cell  # that all arrive
    costs: list[str]  # sentences, the worst first
    pack: str


def chance_words(chance: float, *, certain: bool) -> str:
    """A figure from a sample never passes for a certainty."""
    if not certain and chance < WORTH_TELLING:
        return "under 5%"
    if not certain and chance > 1 - WORTH_TELLING:
        return "over 95%"
    return f"{round(chance * 100)}%"


def journey_words(outlook: Outlook) -> JourneyWords:
    """The outlook must have a goal."""
    assert outlook.goal is not None
    campaign = outlook.campaign
    group = campaign.group(outlook.goal.group)
    odds = outlook.journey()
    kilometres = outlook.goal.travelled - group.travelled
    has_dead = any(is_dead(campaign.rule_book, member) for member in campaign.members(group))
    chance = (
        f"{'The rest' if has_dead else 'All'} arrive: {chance_words(odds.arrive, certain=outlook.certain)}."
    )
    if odds.someone_falls >= WORTH_TELLING and odds.arrive >= _LIKELY:
        chance += f" Someone goes down: {chance_words(odds.someone_falls, certain=outlook.certain)}."
    where = "To camp"
    if not outlook.goal.to_camp:
        place = _nearest_place(group, kilometres, within=0.01)
        where = joined([place and f"To {place}", units_of(campaign).distance.words(kilometres)])
    return JourneyWords(
        when=f"{where}: {arrival_words(campaign, odds)}.",
        chance=Cell(chance, tone=_tone(odds)),
        costs=[f"{sentence(cost)}." for cost in _costs(outlook, group, odds)],
        pack=""
        if odds.minutes is not None and odds.minutes < _LEAST_PACKED_FOR
        else _pack_words(outlook.to_pack()),
    )


def arrival_words(campaign: Campaign, odds: JourneyOdds) -> str:
    if odds.minutes is None or odds.get_there < _LIKELY:
        return f"they {'do not' if odds.get_there < WORTH_TELLING else 'are unlikely to'} get there"
    calendar = campaign.current_calendar
    date = campaign.date + odds.minutes
    days = date // DAY - campaign.date // DAY
    when = f"about {short_date(calendar, date)}"
    if days <= 1:
        when = f"{'tomorrow' if days else 'today'}, about {clock_time(calendar, date)}"
    if deadline := deadline_near(campaign, odds.minutes):
        is_in_time = campaign.minute + odds.minutes <= deadline.minute
        return f"{when}, {'before' if is_in_time else 'after'} “{deadline.name}”"
    return when


def cause_words(cause: Cause | None) -> str:
    return (cause.hardship or _CAUSES.get(cause.name, cause.name)) if cause else ""


def fall_words(outlook: Outlook, group: Group, name: str, odds: Odds) -> str:
    """Gives a line such as “Grukk: heat, near Pimper's Block, day 8 (down 60%, dies 20%)”."""
    down = f"down {chance_words(odds.down, certain=outlook.certain)}"
    dies = f"dies {chance_words(odds.dead, certain=outlook.certain)}" if odds.dead >= WORTH_TELLING else ""
    if not odds.down_after:
        return f"{name}: down already ({dies})"
    # The place and the day are those of going down.
    dies_there = dies and odds.dead == odds.down and (odds.dead_after or 0) - odds.down_after < DAY
    at = point_words(outlook.campaign, group, Point(odds.down_after, odds.down_at or 0.0))
    return f"{name}: {joined([cause_words(odds.cause), at])} ({dies if dies_there else joined([down, dies])})"


def likely_falls(outlook: Outlook, group: Group) -> list[tuple[str, Odds]]:
    """Lists those at risk, the likeliest to die first. It omits the dead, and any who will only get up."""
    members = [(member.name, outlook.odds(member.id)) for member in outlook.campaign.members(group)]
    at_risk = [
        (name, odds)
        for name, odds in members
        if odds.dead_after != 0 and (odds.down if odds.down_after else odds.dead) >= WORTH_TELLING
    ]

    def worst_first(pair: tuple[str, Odds]) -> tuple[float, float, int | None]:
        odds = pair[1]
        return -odds.dead if odds.dead >= WORTH_TELLING else 0, -odds.down, odds.down_after

    return sorted(at_risk, key=worst_first)


def point_words(campaign: Campaign, group: Group, at: Point) -> str:
    return joined([_near_words(group, at.km), day_words(campaign, at.minutes)])


def _tone(odds: JourneyOdds) -> Tone:
    is_safe = odds.arrive > 1 - WORTH_TELLING and odds.someone_falls < WORTH_TELLING
    return "good" if is_safe else "warning" if odds.arrive >= 0.8 else "danger"


def _costs(outlook: Outlook, group: Group, odds: JourneyOdds) -> list[str]:
    campaign = outlook.campaign
    costs = []
    if odds.stuck and odds.held_up >= WORTH_TELLING:
        chance = chance_words(odds.held_up, certain=outlook.certain)
        where = joined(["held up", _near_words(group, odds.stuck.at.km)], " ")
        costs.append(f"{joined([where, _hold_up_words(campaign, odds.stuck)], ': ')} ({chance})")
    by_cause: dict[str, list[tuple[str, Odds]]] = {}
    for name, fall in likely_falls(outlook, group):
        by_cause.setdefault(cause_words(fall.cause), []).append((name, fall))
    for worst, *others in by_cause.values():
        costs.append(joined([fall_words(outlook, group, *worst), _others_words(worst[1], others)], "; "))
    for store, shortage in odds.shortages.items():
        if getattr(group, store) == 0 and shortage.at.minutes < DAY:
            costs.append(f"they have no {STORE_NAMES[store]}")
        elif words := shortage_words(shortage):
            costs.append(f"{STORE_NAMES[store]} {words} {point_words(campaign, group, shortage.at)}")
    if odds.delay and odds.delay.minutes >= _LEAST_DELAY and odds.get_there >= _LIKELY:
        costs.append(_delay_words(campaign, odds.delay))
    return costs


def _others_words(worst: Odds, others: list[tuple[str, Odds]]) -> str:
    """Names the others who fall to the same cause. It avoids “too” where only the worst may die."""
    if not others:
        return ""
    who = others[0][0] if len(others) == 1 else f"{count_word(len(others))} others"
    are_spared = worst.dead >= WORTH_TELLING and any(odds.dead < WORTH_TELLING for _, odds in others)
    return f"{who} may go down" if are_spared else f"{who} too"


def _delay_words(campaign: Campaign, delay: Delay) -> str:
    hold_up = delay.chiefly
    cause = f"for the {danger_name(hold_up.reason, hold_up.weather)}"
    if hold_up.reason == "lost":
        cause = "for losing the way"
    elif hold_up.reason in ("fallen", "in water"):
        cause = f"held up by {campaign.name_of(hold_up.who)}"
    elif hold_up.reason not in (*SHELTERING, "storm"):
        cause = f"for {REASONS[hold_up.reason].cause}"
    return f"Delayed {rough_span_words(delay.minutes)}, {cause}"


def danger_name(reason: str, weather: str) -> str:
    return weather if weather in _NAMED_WEATHER and reason != "heat" else reason


def _hold_up_words(campaign: Campaign, hold_up: HoldUp) -> str:
    name = campaign.name_of(hold_up.who) if hold_up.who else ""
    return REASONS[hold_up.reason].odds.format(who=name)


def _pack_words(amounts: dict[StoreName, float]) -> str:
    parts = [
        f"{number(math.ceil(amount))} {STORE_NAMES[store]}" for store, amount in amounts.items() if amount
    ]
    if not amounts:
        return ""
    return f"Pack {listed(parts)}." if parts else "Nothing need be packed."


def deadline_near(campaign: Campaign, minutes: int) -> Reminder | None:
    """Finds the deadline nearest to `minutes` from now. A deadline is a shared reminder that falls once."""
    arrival = campaign.minute + minutes
    near = [
        reminder
        for reminder in campaign.reminders
        if reminder.shared
        and reminder.every is None
        and campaign.minute < reminder.minute < arrival + _NEAR_A_DEADLINE
    ]
    return min(near, key=lambda reminder: abs(reminder.minute - arrival), default=None)


def _near_words(group: Group, kilometres: float) -> str:
    if place := _nearest_place(group, kilometres, within=_NEAR_A_PLACE):
        return f"near {place}"
    along = -group.progress.km
    for leg in group.route[group.progress.leg :]:
        along += leg.km
        if along >= kilometres and _is_a_place(group, leg):
            return f"on the way to {leg.to}"
    return ""


def _is_a_place(group: Group, leg: Leg) -> bool:
    return bool(place_name(leg.to) and not leg.waypoint) or leg is group.route[-1]


def _nearest_place(group: Group, kilometres: float, within: float) -> str:
    """Names the place nearest to `kilometres` further on, or gives "" if none is `within` so many km."""
    along = -sum(leg.km for leg in group.route[: group.progress.leg]) - group.progress.km
    places = [(abs(along - kilometres), group.progress.start)] if group.route else []
    for leg in group.route:
        along += leg.km
        if _is_a_place(group, leg):
            places.append((abs(along - kilometres), leg.to))
    return min((place for place in places if place[1] and place[0] <= within), default=(0, ""))[1]
