"""Says what a question is made of, and what a kind of question provides."""

from collections.abc import Callable
from typing import NamedTuple

from gm_weather.engine.group_run import GroupRun
from gm_weather.engine.run import Run, WatchMaker
from gm_weather.engine.stops.requests import AdvanceRequest
from gm_weather.engine.stops.troubles import Trouble
from gm_weather.model.campaign import Campaign, StopSetting
from gm_weather.model.group import Group
from gm_weather.model.minutes import NEVER


class Answer(NamedTuple):
    key: str  # by which the log and the story know it
    title: str
    edit: Callable[[Campaign], Campaign] = lambda campaign: campaign
    about: str = ""  # the garment, place or land that it names
    stays: bool = False  # the rest of the advance is given up
    request: Callable[[Group], AdvanceRequest] | None = None  # where they go, if not on as before
    in_menu: bool = False  # it is one of many, which share a button and have no odds
    note: str = ""  # shown in place of its facts
    is_secret: bool = False  # its title would tell the players too much


class Question(NamedTuple):
    text: str
    for_players: str  # empty if only the GM is told
    answers: list[Answer]  # the first is what they do if left alone
    is_race: bool = True  # the other answers are worth giving only if they are sooner or safer
    about: str = ""  # the weather, place or group that it is about


class QuestionKind(NamedTuple):
    setting: StopSetting
    title: str  # under Stop When
    watch: WatchMaker  # which tells the stop detector of each `cause`
    ask: Callable[[Campaign, Trouble], Question | None]  # None if an edit has removed the cause


def cause(setting: StopSetting, who: str, about: str = "") -> Trouble:
    """Gives the cause of a question for a group. `about` tells it from others of its kind."""
    return Trouble("question", who, setting, about)


def subject(campaign: Campaign, group: Group) -> str:
    """Gives the GM's words for a group at the start of a question."""
    return f"{group.name}: they" if len(campaign.groups) > 1 else "They"


def at_days_end(setting: StopSetting, applies: Callable[[Run, GroupRun], object]) -> WatchMaker:
    """Watch for the minute in which a group ends its day's march, if `applies` then."""

    def make(run: Run) -> Callable[[], int]:
        marching: set[GroupRun] = set()  # when they were last looked at

        def watch() -> int:
            for group in run.groups:
                if group.activity.name == "travel":
                    marching.add(group)
                elif group in marching:
                    marching.remove(group)
                    if has_ended_day(group) and applies(run, group):
                        run.context.detector.happen(cause(setting, group.group.id))
            return NEVER

        return watch

    return make


def has_ended_day(group: GroupRun) -> bool:
    doing = group.activity.doing
    return (
        doing.reason in ("day done", "time to camp", "midday")
        and doing.where == "outdoors"
        and group.travel.can_travel
    )
