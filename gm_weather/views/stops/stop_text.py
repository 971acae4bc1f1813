"""Says why the clock has stopped, in plain words."""

from collections.abc import Callable, Sequence
from functools import partial
from textwrap import shorten
from typing import NamedTuple

from gm_weather.engine.advance import FULL_LOG_WORDS, AdvanceOutcome
from gm_weather.engine.odds.itinerary import distance_to_place
from gm_weather.engine.snapshot import GroupSnapshot, Snapshot
from gm_weather.engine.stops.pending_rolls import PendingRolls
from gm_weather.engine.stops.pending_stop import Stop
from gm_weather.engine.stops.requests import AdvanceRequest
from gm_weather.engine.stops.scheduled import scheduled_now
from gm_weather.engine.stops.troubles import Trouble, TroubleKind
from gm_weather.model.campaign import Campaign, StopSetting
from gm_weather.model.character import Character
from gm_weather.model.names import find_named
from gm_weather.model.route import bound_for
from gm_weather.model.weather import Plan
from gm_weather.model.where import HAVEN
from gm_weather.model.whereabouts import place_reached, whereabouts
from gm_weather.rulesets.registry import is_dead, is_unconscious, rules_of
from gm_weather.text.dates import clock_time
from gm_weather.text.phrases import joined, listed
from gm_weather.text.spans import span_words
from gm_weather.text.units import units_of
from gm_weather.views.action_text import few_names
from gm_weather.views.stops.reminder_text import scheduled_words

STOP_TITLES: dict[StopSetting, str] = {
    "limit": "Someone is past their limit, exposed, parched or starving",
    "down": "Someone collapses or is Incapacitated",
    "wounded": "Someone is worn out, or falls to half their hit points",
    "dead": "Someone dies",
    "stores": "A store runs short or out",
    "plan": "Planned weather begins",
    "arrival": "A group reaches a place on its route",
    "camp": "A group makes camp",
    "news": "Lost, all down, a dry well, or a death is near",
}
_WANTS = {"short": "too little {} left for the next ration", "run out": "there is no {} left"}
_MOST_NAMES = 4
_LONGEST_NOTE = 120  # letters


def held_up_words(campaign: Campaign, group: GroupSnapshot) -> str:
    names = [campaign.name_of(who) for who in group.held_up_by]
    if group.camp.reason == "in water":
        return f"{group.group.name} waits while anyone is in the water."
    if not group.has_hands:
        return f"{group.group.name} cannot travel until someone is on their feet." if names else ""
    return f"{group.group.name} cannot travel until {listed(names)} can." if names else ""


def trouble_words(campaign: Campaign, troubles: Sequence[Trouble]) -> str:
    """Tells the worst news of each character, and then each group's."""

    def has(kind: TroubleKind) -> Callable[[Character], bool]:
        return lambda character: Trouble(kind, character.id) in troubles

    rolls = rules_of(campaign).check_name
    could_die = "could die at the next roll" if rolls else "could die within minutes"
    worst_first: list[tuple[Callable[[Character], bool], tuple[str, str]]] = [
        (partial(is_dead, campaign.rule_book), ("has died", "have died")),
        (has("grave"), (could_die, could_die)),
        (
            lambda each: has("down")(each) and is_unconscious(campaign, each),
            ("is unconscious", "are unconscious"),
        ),
        (has("down"), rules_of(campaign).down_words.has),
        (has("wounded"), ("is down to half hit points", "are down to half hit points")),
        (has("limit"), ("is past their survivable limit", "are past their survivable limit")),
        (
            lambda each: has("deprived")(each) and each.timers.water.set_in,
            ("is parched", "are parched"),
        ),
        (has("deprived"), ("is starving", "are starving")),
        (has("spent"), ("is worn out", "are worn out")),
        (has("exposed"), ("is suffering from exposure", "are suffering from exposure")),
    ]
    untold = list(dict.fromkeys(trouble.who for trouble in troubles if not trouble.rule.is_groups))
    sentences = []
    for is_struck, (one, many) in worst_first:
        struck = [who for who in untold if is_struck(campaign.character(who))]
        untold = [who for who in untold if who not in struck]
        names = [campaign.name_of(who) for who in struck]
        if names:
            are_in_water = all(campaign.character(who).in_water is not None for who in struck)
            where = " in the cold water" if are_in_water else ""
            sentences.append(f"{few_names(names, _MOST_NAMES)} {one if len(names) == 1 else many}{where}.")
    for trouble in troubles:
        if trouble.kind == "camp":
            sentences.append(_camp_words(campaign, trouble.who))
        elif trouble.kind == "lost":
            sentences.append(f"{campaign.name_of(trouble.who)}: they have lost the way.")
        elif trouble.kind == "all down":
            sentences.append(f"{campaign.name_of(trouble.who)}: nobody is left standing.")
        elif trouble.kind == "dry well":
            is_named_so = "well" in trouble.name.casefold().split()
            sentences.append(f"{'' if is_named_so else 'The well at '}{trouble.name} is dry.")
    for kind, words in _WANTS.items():
        for who in dict.fromkeys(trouble.who for trouble in troubles if trouble.kind == kind):
            stores = [trouble.name for trouble in troubles if (trouble.kind, trouble.who) == (kind, who)]
            sentences.append(f"{campaign.name_of(who)}: {words.format(' or '.join(stores))}.")
    return joined(sentences, " ")


def _camp_words(campaign: Campaign, who: str) -> str:
    group = campaign.group(who)
    place = place_reached(group)
    if group.where is HAVEN:
        return f"{group.name} put up {f'at {place}' if place else 'in a haven'}."
    if place or not (group.route and group.can_travel):
        return f"{joined([f'{group.name} made camp', place], ' at ')}."
    leg = bound_for(group.route, group.progress.leg)
    to_go = units_of(campaign).distance.words(distance_to_place(group, leg))
    return f"{group.name} made camp, {to_go} short of {group.route[leg].to}."


class StopNotice(NamedTuple):
    text: str
    left: str  # of the advance; empty if it is over
    short_of_rations: str  # a group's id, or empty


def stop_notice(snapshot: Snapshot, stop: Stop, *, is_asking: bool = False) -> StopNotice:
    """Words a stop as things now stand, since the GM may have mended the trouble."""
    campaign = snapshot.campaign
    request = stop.request
    troubles = _lasting(snapshot, stop)
    if stop.is_for_dice:
        why = _waiting_words(campaign, stop)
    else:
        events = _event_words(campaign, stop)
        why = joined([*events[:-1], trouble_words(campaign, troubles), events[-1]], " ")
    short = next((trouble.who for trouble in troubles if trouble.kind in ("short", "dry well")), "")
    if is_asking or not request.minutes:
        return StopNotice(why, span_words(request.minutes) if request.minutes else "", short)
    text = (
        f"Stopped at {clock_time(campaign.current_calendar, campaign.date)}. {why or 'That is dealt with.'}"
    )
    left = span_words(request.minutes)
    if request.goal and request.goal.to_camp:
        left = request.name
    elif request.goal:
        group = snapshot.group(request.goal.group)
        left = units_of(campaign).distance.words(max(0, request.goal.travelled - group.group.travelled))
        text = joined([text, held_up_words(campaign, group)], " ")
    return StopNotice(text, left, short)


def _lasting(snapshot: Snapshot, stop: Stop) -> list[Trouble]:
    """Gives the stop's troubles that still hold. A store may have run out since, as the rations are drawn."""
    lasting = []
    for trouble in stop.troubles:
        forms = [trouble, trouble._replace(kind="run out")] if trouble.kind == "short" else [trouble]
        if trouble.kind not in ("plan", "arrival"):
            lasting += [form for form in forms if form in snapshot.troubles]
    # Whoever is nearest to death is named at every stop, though it stops the clock only once.
    graves = [trouble for trouble in snapshot.troubles if trouble.kind == "grave" and trouble not in lasting]
    return lasting + sorted(graves) if lasting else []


def _event_words(campaign: Campaign, stop: Stop) -> list[str]:
    """Words arrivals, reminders and planned weather. A leg's plans are known only once the run meets them."""
    arrivals = [
        joined(
            [f"{campaign.name_of(trouble.who)} reached {trouble.name}.", _note_on(campaign, trouble.name)],
            " ",
        )
        for trouble in stop.troubles
        if trouble.kind == "arrival"
    ]
    titles = {plan.title for _, plan in stop.scheduled.plans}
    met = [
        (trouble.who, Plan(trouble.name))
        for trouble in stop.troubles
        if trouble.kind == "plan" and trouble.name not in titles
    ]
    return [
        *arrivals,
        scheduled_words(campaign, stop.scheduled._replace(plans=(*stop.scheduled.plans, *met))),
    ]


def _note_on(campaign: Campaign, name: str) -> str:
    place = find_named(name, campaign.map.places) if campaign.map else None
    return f"“{shorten(place.note, _LONGEST_NOTE, placeholder='…')}”" if place and place.note else ""


def _waiting_words(campaign: Campaign, stop: Stop) -> str:
    rolls = PendingRolls(campaign)
    if not rolls.asked:
        return "Nobody needs to roll any more."
    missing = [key for key in rolls.asked if key not in stop.rolls] or list(rolls.asked)
    names = [campaign.name_of(who) for who in dict.fromkeys(who for who, _, _ in missing)]
    return f"Waiting for {few_names(names, _MOST_NAMES)} to roll {listed(rolls.skills)}."


def ending_words(request: AdvanceRequest, outcome: AdvanceOutcome) -> str:
    """Words an advance that ended early, with nothing to continue."""
    if outcome.ending == "full log":
        return f"The clock has stopped. {FULL_LOG_WORDS}"
    name = outcome.campaign.name_of(request.goal.group) if request.goal else ""
    if outcome.ending == "stalled":
        return f"The clock has stopped: {name} can get no further."
    if outcome.ending != "arrived":
        return ""
    due = scheduled_words(outcome.campaign, scheduled_now(outcome.campaign))
    if request.goal and request.goal.to_camp:
        return joined([_camp_words(outcome.campaign, request.goal.group), due], " ")
    # The request's name is a distance, or “to” and a place.
    marker = _marker_words(outcome.campaign, request.goal.group) if request.goal else ""
    rations = _rations_words(outcome.campaign, request.goal.group) if request.goal else ""
    return joined([f"{name} travelled {request.name}.", marker, rations, due], " ")


def _rations_words(campaign: Campaign, who: str) -> str:
    group = campaign.group(who)
    is_rationed = any(member.water_ration == "half" for member in campaign.members(group))
    return "They are still on half rations." if is_rationed and group.water == group.full.water else ""


def _marker_words(campaign: Campaign, who: str) -> str:
    """Asks where they are, if the map could not follow them and no route leads on."""
    group = campaign.group(who)
    where = whereabouts(group)
    is_unknown = where and not (where.is_sure or group.is_on_route)
    return "Click the map to say where they are." if is_unknown else ""
