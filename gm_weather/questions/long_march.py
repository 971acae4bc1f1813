"""Asks whether a group with no routine camps, when it has marched its hours."""

from functools import partial

from gm_weather.edits.order_edits import march_on
from gm_weather.engine.group_run import GroupRun
from gm_weather.engine.run import Run
from gm_weather.engine.stops.troubles import Trouble
from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import Answered
from gm_weather.model.whereabouts import is_watched
from gm_weather.questions.question import Answer, Question, QuestionKind, at_days_end, has_ended_day, subject

_WORDS = "have marched all day, and have no routine."


def _is_unsettled(run: Run, group: GroupRun) -> bool:
    if not is_watched(run.campaign, group.group):
        return False
    if group.group.routine is not None or group.activity.doing.reason != "day done":
        return False
    answers = run.campaign.log.between(Answered, group.group.id, -1, run.now + 1)
    return not any((entry.question, entry.answer) == ("long march", "camp") for entry in answers)


def _ask(campaign: Campaign, trouble: Trouble) -> Question | None:
    run = Run(campaign)
    group = run.group(trouble.who)
    if not (has_ended_day(group) and _is_unsettled(run, group)):
        return None
    return Question(
        text=f"{subject(campaign, group.group)} {_WORDS}",
        for_players="They have marched all day.",
        answers=[
            Answer("camp", "Camp, now and from now on"),
            Answer("march on", "March on", partial(march_on, who=trouble.who)),
        ],
    )


LONG_MARCH = QuestionKind(
    "long march",
    "A group with no routine has marched its hours",
    at_days_end("long march", _is_unsettled),
    _ask,
)
