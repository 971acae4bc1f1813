"""Asks whether to leave a beast that can neither walk nor be carried."""

from collections.abc import Callable
from functools import partial

from gm_weather.edits.membership_edits import free_group_name, split_off
from gm_weather.edits.order_edits import wait_it_out
from gm_weather.engine.run import Run
from gm_weather.engine.stops.troubles import Trouble
from gm_weather.model.campaign import Campaign
from gm_weather.model.minutes import NEVER
from gm_weather.model.whereabouts import is_watched
from gm_weather.questions.question import Answer, Question, QuestionKind, cause, subject
from gm_weather.views.action_text import few_names

_MOST_NAMES = 2


def _watch(run: Run) -> Callable[[], int]:
    detector = run.context.detector
    watched = [group for group in run.groups if is_watched(run.campaign, group.group)]

    def watch() -> int:
        for group in watched:
            reason = group.activity.doing.reason
            for beast in group.way.fallen_beasts() if reason != "order" else ():
                # One cause for each beast and each day, so that they are asked again after a night.
                fallen = cause(
                    "fallen beast", group.group.id, f"{beast.character.id} {group.activity.clock.day}"
                )
                if reason == "fallen":
                    detector.see(fallen, True, run.now)
                if any(news.kind == "deprived" for news in detector.news) and fallen not in detector.news:
                    # Hunger or thirst may change their minds.
                    detector.happen(fallen)
        return NEVER

    return watch


def _ask(campaign: Campaign, trouble: Trouble) -> Question | None:
    group = Run(campaign).group(trouble.who)
    beasts = [beast.character for beast in group.way.fallen_beasts()]
    if not beasts:
        return None
    names = few_names([beast.name for beast in beasts], _MOST_NAMES)
    words = f"are held up by {names}, who can neither walk nor be carried."
    leave = partial(
        split_off,
        source=trouble.who,
        ids=[beast.id for beast in beasts],
        name=free_group_name(campaign, "Left behind"),
        empty_handed=True,
    )
    answers = [
        Answer("wait", "Wait", partial(wait_it_out, who=trouble.who)),
        Answer("leave", f"Leave {names}", leave),
    ]
    return Question(
        text=f"{subject(campaign, campaign.group(trouble.who))} {words}",
        for_players="" if any(beast.hidden for beast in beasts) else f"They {words}",
        # Those who are short themselves do not wait for a beast.
        answers=answers[::-1] if group.stores.is_short(has_water=group.way.has_water) else answers,
        is_race=False,
        about=names,
    )


FALLEN_BEAST = QuestionKind("fallen beast", "A fallen beast holds them up", _watch, _ask)
