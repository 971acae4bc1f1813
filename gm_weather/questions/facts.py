"""Gives the same facts for each answer: when they arrive, and the chances that someone falls or dies."""

from typing import NamedTuple

from gm_weather.edits.order_edits import ready_for
from gm_weather.engine.odds.outlook import JourneyOdds, Outlook
from gm_weather.engine.run import Goal
from gm_weather.engine.stops.requests import place_request
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import PROVISIONS
from gm_weather.model.group import DAYS_MARCH, Group
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.route import resolved_legs
from gm_weather.questions.asking import Asked
from gm_weather.questions.question import Answer
from gm_weather.text.cells import Cell
from gm_weather.text.dates import clock_time, short_date
from gm_weather.text.phrases import count_word, joined, listed, sentence
from gm_weather.text.spans import rough_span_words
from gm_weather.text.units import units_of
from gm_weather.views.odds.odds_text import WORTH_TELLING, chance_words, deadline_near, journey_words

# So that a long route does not keep the players waiting.
_JUDGED_OVER = 14 * DAY
_OUT_OF_REACH = 7 * DAY  # if the route is too long to end in that time
_WITHOUT_A_ROUTE = 2 * DAY
_NO_END = 1e12  # kilometres, for a goal that is never reached


class AnswerFacts(NamedTuple):
    time: Cell  # such as “In time: Earth 50, 16:05”
    harm: Cell  # such as “Two fall, 80%; a death, 15%”. Its detail says who, where and why
    wait: str = ""  # such as “3 hours”, for an answer that is to wait


def answer_outlook(asked: Asked, answer: Answer) -> Outlook:
    """They take the first answer to any later question."""
    campaign = asked.answered(answer)
    group = asked.group_in(campaign)
    if not group.is_on_route:
        return Outlook(campaign, _WITHOUT_A_ROUTE, Goal(group.id, _NO_END))
    request = (answer.request or place_request)(group)
    # A halt is for a scene, and its length is not known, so it is judged as if they went straight on.
    campaign = ready_for(campaign, request)
    if answer.request is None and _is_out_of_reach(campaign, group):
        return Outlook(campaign, _OUT_OF_REACH, Goal(group.id, _NO_END))
    return Outlook(campaign, _JUDGED_OVER, request.goal)


def _is_out_of_reach(campaign: Campaign, group: Group) -> bool:
    """Says whether the route would outlast the time that is judged, even on good roads in fair weather."""
    legs = resolved_legs(group.route, group.progress)[group.progress.leg :]
    used = [means for means in campaign.rule_book.means if any(leg.by == means.name for leg in legs)]
    pace = max([group.pace, *(means.km for means in used)])
    marching = group.routine.hours * HOUR if group.routine else DAYS_MARCH
    daily = pace * (DAY if any(means.is_ship for means in used) else marching) / DAYS_MARCH
    return sum(leg.km for leg in legs) - group.progress.km > daily * _JUDGED_OVER / DAY


def answer_facts(outlook: Outlook, answer: Answer, first: Outlook | None) -> AnswerFacts:
    """`first` is the outlook of the first answer, if this one is worth giving only if it beats that."""
    odds = outlook.journey()
    time = _time(outlook, odds, answer)
    if first and not _gains(outlook, odds, first, is_same_way=answer.request is None):
        time = Cell(f"Gains nothing. {time.text}", tone="quiet")
    detail = "\n".join(journey_words(outlook).costs) if odds.minutes is not None else ""
    wait = rough_span_words(odds.sets_out_after) if answer.key == "wait" and odds.sets_out_after else ""
    return AnswerFacts(time, _harm(odds, certain=outlook.certain)._replace(detail=detail), wait)


def _time(outlook: Outlook, odds: JourneyOdds, answer: Answer) -> Cell:
    campaign = outlook.campaign
    assert outlook.goal is not None
    if outlook.goal.travelled == _NO_END:
        span = _OUT_OF_REACH if campaign.group(outlook.goal.group).is_on_route else _WITHOUT_A_ROUTE
        distance = units_of(campaign).distance.words(odds.kilometres)
        return Cell(f"{distance} in {count_word(span // DAY)} days")
    if odds.minutes is None or odds.get_there < 0.5:
        words = (
            "Unlikely to arrive" if odds.someone_dies >= 0.5 else f"Not there in {_JUDGED_OVER // DAY} days"
        )
        return Cell(words, tone="warning")
    when = _when(campaign, odds.minutes)
    if answer.request:
        return Cell(f"Back {when}")
    if (deadline := deadline_near(campaign, odds.minutes)) is None:
        return Cell(sentence(when))
    # The verdict comes first, since a narrow card cuts the end off.
    left = deadline.minute - campaign.minute
    chance = outlook.chance_within(left)
    verdict = f"In time {chance_words(chance, certain=outlook.certain)}"
    if chance > 1 - WORTH_TELLING:
        verdict = "In time"
    elif chance < 0.5 <= outlook.chance_within(left, pushing_on=True):
        verdict = "Needs a push"
    elif chance < WORTH_TELLING:
        verdict = "Too late"
    return Cell(f"{verdict}: {when}", f"For “{deadline.name}”", "plain" if chance >= 0.5 else "warning")


def _when(campaign: Campaign, minutes: int) -> str:
    calendar = campaign.current_calendar
    date = campaign.date + minutes
    days = date // DAY - campaign.date // DAY
    day = "today" if not days else "tomorrow" if days == 1 else short_date(calendar, date)
    return f"{day}, {clock_time(calendar, date)}"


def _harm(odds: JourneyOdds, *, certain: bool) -> Cell:
    if max(odds.someone_falls, odds.someone_dies) < WORTH_TELLING:
        short = [
            store for store in PROVISIONS if store in odds.shortages and odds.shortages[store].chance >= 0.5
        ]
        falls = "Nobody else falls" if odds.some_are_down else "Nobody falls"
        if odds.beast_falls >= WORTH_TELLING:
            falls = f"Only a beast falls, {chance_words(odds.beast_falls, certain=certain)}"
        elif not short:
            return Cell(falls, tone="good")
        return Cell(joined([falls, f"short of {listed(short)}" if short else ""], "; "))
    who = "one falls" if odds.fallen == 1 else f"{count_word(odds.fallen)} fall"
    falls = f"{who}, {chance_words(odds.someone_falls, certain=certain)}" if odds.fallen else ""
    if odds.someone_dies < WORTH_TELLING:
        return Cell(sentence(falls), tone="warning")
    dies = f"a death, {chance_words(odds.someone_dies, certain=certain)}"
    return Cell(sentence(joined([falls, dies], "; ")), tone="danger")


def _gains(outlook: Outlook, odds: JourneyOdds, to_beat: Outlook, *, is_same_way: bool) -> bool:
    campaign = outlook.campaign
    first = to_beat.journey()
    if odds.someone_falls <= first.someone_falls - WORTH_TELLING:
        return True
    if odds.someone_dies <= first.someone_dies - WORTH_TELLING:
        return True
    if odds.minutes is None:
        return is_same_way and first.minutes is None and odds.kilometres > first.kilometres + 3
    if not is_same_way:
        return False
    if first.minutes is None or first.get_there < 0.5 or odds.minutes <= first.minutes - HOUR:
        return True
    # A few minutes are a gain if they are the ones that meet a deadline.
    deadline = deadline_near(campaign, odds.minutes)
    left = deadline.minute - campaign.minute if deadline else 0
    return outlook.chance_within(left) >= to_beat.chance_within(left) + WORTH_TELLING
