"""Asks whether to push on at the end of the day, when a few more hours would reach something."""

from functools import partial
from typing import NamedTuple

from gm_weather.edits.order_edits import march_on
from gm_weather.engine.group_run import GroupRun
from gm_weather.engine.march.distances import kilometres_to_group
from gm_weather.engine.run import Run
from gm_weather.engine.stops.troubles import Trouble
from gm_weather.model.campaign import Campaign
from gm_weather.model.group import DAYS_MARCH
from gm_weather.model.minutes import DAY, HOUR, NEVER
from gm_weather.model.whereabouts import is_watched, known_place_names
from gm_weather.questions.question import Answer, Question, QuestionKind, at_days_end, has_ended_day, subject
from gm_weather.text.leg_words import place_name
from gm_weather.text.units import units_of
from gm_weather.views.players.players_log import shown_group_names

_CLOSE_CALL = 2 * HOUR  # to spare before a deadline, which a late dawn or a slow day could take


class _Target(NamedTuple):
    name: str  # as the players know it
    kilometres: float


def _target(run: Run, group: GroupRun) -> _Target | None:
    campaign = run.campaign
    hardship = run.context.rules.hardship
    people = [member for member in group.members if member.active and not member.species.beast]
    needs_haven = any(person.wetness.wet or hardship(person.course.strain) for person in people)
    needs_water = group.way.is_out_of_water
    reach = group.way.kilometres_within(campaign.rule_book.caution.push_on)
    in_time, if_they_camp = _reach_by_deadline(run, group)
    targets = []
    kilometres = 0.0
    for leg, left in group.travel.legs_ahead():
        kilometres += left
        if kilometres > max(reach, in_time) and not needs_water:
            break
        name = known_place_names(campaign).get(leg.place, "") if leg.place else place_name(leg.to)
        is_worth_it = kilometres <= reach and (leg is group.travel.legs[-1] or (leg.haven and needs_haven))
        is_worth_it |= leg is group.travel.legs[-1] and if_they_camp < kilometres <= in_time
        # For water, any distance is worth asking about. They do not know that a well is dry.
        is_worth_it |= needs_water and (leg.haven or leg.well or leg.dry)
        if is_worth_it and name and not (leg.secret or leg.waypoint):
            targets.append(_Target(name, kilometres))
    for other in run.groups:
        stands = other is not group and other.activity.name != "travel"
        is_found = not other.group.hex_secret
        if stands and is_found and (away := kilometres_to_group(campaign, group, other, reach)):
            known = shown_group_names(campaign)
            if is_watched(campaign, group.group) and is_watched(campaign, other.group):
                targets.append(_Target(known[other.group.id], away))
    return min(targets, key=lambda target: target.kilometres, default=None)


def _reach_by_deadline(run: Run, group: GroupRun) -> tuple[float, float]:
    """Gives how far a second march would take them by the next deadline, and how far tomorrow's would."""
    campaign = run.campaign
    deadlines = (each.minute for each in campaign.reminders if each.shared and not each.every)
    left = min((minute - run.now for minute in deadlines if minute > run.now), default=NEVER)
    if left > DAY:
        return 0.0, 0.0
    night = DAY - group.activity.routine.hours * HOUR
    tomorrow = max(0, left - night - _CLOSE_CALL)
    return group.way.kilometres_within(min(left, DAYS_MARCH)), group.way.kilometres_within(tomorrow)


def _ask(campaign: Campaign, trouble: Trouble) -> Question | None:
    run = Run(campaign)
    group = run.group(trouble.who)
    if not has_ended_day(group) or (target := _target(run, group)) is None:
        return None
    done = "have marched their hours" if group.activity.doing.reason == "day done" else "would camp now"
    words = f"{done}, {units_of(campaign).distance.words(target.kilometres)} short of {target.name}."
    if target.kilometres > group.way.kilometres_within(DAYS_MARCH):
        words += " That is more than another day's march."
    words += " They have no water." if group.way.is_out_of_water else ""
    go = partial(march_on, who=trouble.who, kilometres=target.kilometres)
    return Question(
        text=f"{subject(campaign, group.group)} {words}",
        for_players=f"They {words}" if is_watched(campaign, group.group) else "",
        answers=[Answer("camp", "Camp"), Answer("push on", "Push on", go)],
        about=target.name,
    )


PUSH_ON = QuestionKind(
    "push on", "A few more hours would get them there", at_days_end("push on", _target), _ask
)
