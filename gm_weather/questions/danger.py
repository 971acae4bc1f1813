"""Asks what a careful party does when someone cannot bear the road."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from gm_weather.edits.character_edits import hand_over_garment, with_garment
from gm_weather.edits.order_edits import press_on, wait_it_out
from gm_weather.edits.route.route_edits import go_back_to_haven
from gm_weather.edits.route.way_back import haven_behind
from gm_weather.engine.group_run import GroupRun
from gm_weather.engine.run import Run
from gm_weather.engine.stops.requests import AdvanceRequest, place_request
from gm_weather.engine.stops.troubles import Trouble
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character
from gm_weather.model.group import SHELTERING, Group
from gm_weather.model.intent import find_intent
from gm_weather.model.minutes import NEVER
from gm_weather.model.scores import species_of
from gm_weather.model.whereabouts import is_watched
from gm_weather.questions.question import Answer, Question, QuestionKind, cause, subject
from gm_weather.rulesets.course import Course
from gm_weather.rulesets.suited_clothing import can_put_on
from gm_weather.text.leg_words import place_name
from gm_weather.text.phrases import joined
from gm_weather.text.units import units_of
from gm_weather.views.action_text import few_names
from gm_weather.views.odds.odds_text import danger_name
from gm_weather.weather.conditions import condition_at
from gm_weather.weather.sky import sky_of

_MOST_NAMES = 2
_FURTHEST_BACK = 30  # km, which is a day's march on a road
_MOST_HANDOVERS_TRIED = 12  # each is a run of the engine
_PAST_LIMIT = {"cold": "freeze", "heat": "risk heatstroke"}


class _Risk(NamedTuple):
    character: Character
    fate: str  # on the road


def _watch(run: Run) -> Callable[[], int]:
    causes = [(group, cause("danger", group.group.id)) for group in run.groups]

    def watch() -> int:
        for group, danger in causes:
            is_open = _has_choice(group) and not find_intent(group.activity.intents, "wait out")
            run.context.detector.see(danger, is_open, run.now)
        return NEVER

    return watch


def _has_choice(group: GroupRun) -> bool:
    """They shelter from the weather, and could otherwise move."""
    is_sheltering = group.activity.doing.reason in SHELTERING
    return is_sheltering and group.travel.can_travel and group.way.kilometres() > 0


def _ask(campaign: Campaign, trouble: Trouble) -> Question | None:
    who = trouble.who
    group = campaign.group(who)
    running = Run(campaign).group(who)
    if group.doing is None or not _has_choice(running):
        return None
    reason = group.doing.reason
    weather = danger_name(reason, condition_at(campaign.rule_book, sky_of(campaign, group), campaign.minute))
    doing = "stay in, out of" if group.where.is_safe else "shelter from"
    shelter = f"{doing} the {weather}{_short_of(campaign, running)}."
    shelter += " They could lose the way in it." if reason == "blinded" else ""
    shelter += " They have no water." if running.way.is_out_of_water else ""
    at_risk = _at_risk(campaign, group, group.doing.waiting_for)
    shown = [risk for risk in at_risk if not risk.character.hidden]
    answers = [Answer("wait", "Wait it out", partial(wait_it_out, who=who))]
    if group.doing.waiting_for:
        answers += islice(_handovers(campaign, group, campaign.character(group.doing.waiting_for)), 1)
    if _can_go_on_warily(campaign, who):
        answers.append(Answer("press on", "Press on", partial(press_on, who=who, warily=True)))
    else:
        answers.append(Answer("press on regardless", "Press on regardless", partial(press_on, who=who)))
    if (haven := haven_behind(group)) and haven.km <= _FURTHEST_BACK:
        back = partial(_go_back, who=who)
        answers.append(Answer("go back", f"Back to {haven.name}", back, haven.name, request=_to_next_haven))
    return Question(
        text=joined([subject(campaign, group), shelter, _fates(at_risk)], " "),
        for_players=joined([f"They {shelter}", _fates(shown)], " ") if is_watched(campaign, group) else "",
        answers=answers,
        about=weather,
    )


def _short_of(campaign: Campaign, group: GroupRun) -> str:
    """Tells of a place that is only minutes away."""
    if not group.way.place_is_near():
        return ""
    leg, kilometres = next(group.travel.legs_ahead())
    name = "" if leg.waypoint or leg.secret else place_name(leg.to)
    return f", {units_of(campaign).distance.words(kilometres)} short of {name}" if name else ""


def _can_go_on_warily(campaign: Campaign, who: str) -> bool:
    """Nobody strikes camp for a few minutes' march."""
    group = Run(press_on(campaign, who, warily=True)).group(who)
    if not find_intent(group.activity.intents, "go on warily"):
        return False
    standing = [
        member.course for member in group.members if member.is_in_the_weather and not member.course.down
    ]
    waits = [course.minutes_until("falling", course.strain) for course in standing]
    return not any(0 < wait < campaign.rule_book.caution.shortest_march for wait in waits)


def _at_risk(campaign: Campaign, group: Group, waiting_for: str) -> list[_Risk]:
    """Says what the road would do to each who cannot bear it, beginning with the one who is waited for."""
    span = campaign.rule_book.caution.bears
    on_the_road = Run(press_on(campaign, group.id))
    members = sorted(
        on_the_road.group(group.id).members, key=lambda member: member.character.id != waiting_for
    )
    risks = []
    for member in members:
        course = member.course
        cannot_bear = member.is_in_the_weather and course.minutes_until("spent", course.strain) < span
        if cannot_bear or member.character.id == waiting_for:
            hardship = on_the_road.context.rules.hardship(course.strain)
            fate = _PAST_LIMIT[hardship] if course.harmful and hardship else _lesser_fate(course)
            risks.append(_Risk(member.character, fate))
    return risks


def _lesser_fate(course: Course[Any]) -> str:
    if course.down:
        return (
            "not recover" if course.minutes_until("dead", course.strain) == NEVER else "be in danger of death"
        )
    return "weaken further" if course.is_spent else "soon be worn out"


def _fates(at_risk: list[_Risk]) -> str:
    parts = []
    for fate in dict.fromkeys([*_PAST_LIMIT.values(), *(risk.fate for risk in at_risk)]):
        if names := [risk.character.name for risk in at_risk if risk.fate == fate]:
            parts.append(f"{few_names(names, _MOST_NAMES)} would {fate}")
    return f"On the road {', and '.join(parts)}." if parts else ""


def _handovers(campaign: Campaign, group: Group, taker: Character) -> Iterator[Answer]:
    """Gives each garment that a companion could hand over, so that all could then bear the road."""
    book = campaign.rule_book
    if species_of(book, taker).beast:
        return
    useful = [
        garment.name
        for garment in book.clothing
        if garment.name not in taker.wearing
        and can_put_on(garment.name, taker.species)
        and not (garment.armour or garment.only_resting)
    ]
    givers = [member for member in campaign.members(group) if not member.aside]
    offers = ((giver, name) for name in useful for giver in givers if name in giver.wearing)
    for giver, name in islice(offers, _MOST_HANDOVERS_TRIED):
        dressed = with_garment(with_garment(campaign, [giver.id], name, False), [taker.id], name, True)
        if Run(dressed).group(group.id).activity.name == "travel":
            yield Answer(
                "hand over",
                f"{giver.name}'s {name} to {taker.name}",
                partial(hand_over_garment, giver=giver.id, garment=name, taker=taker.id),
                about=name,
                is_secret=giver.hidden or taker.hidden,
            )


def _go_back(campaign: Campaign, who: str) -> Campaign:
    return press_on(go_back_to_haven(campaign, who), who)


def _to_next_haven(group: Group) -> AdvanceRequest:
    ahead = range(group.progress.leg, len(group.route))
    return place_request(group, next(index for index in ahead if group.route[index].haven))


DANGER = QuestionKind("danger", "Someone cannot bear the road", _watch, _ask)
