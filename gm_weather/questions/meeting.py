"""Asks what two groups do when they meet."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import combinations

from gm_weather.edits.membership_edits import join_as_offered
from gm_weather.edits.order_edits import halt
from gm_weather.engine.group_run import GroupRun
from gm_weather.engine.march.distances import MEETING, Positions, gap_between
from gm_weather.engine.run import Run
from gm_weather.engine.stops.troubles import Trouble
from gm_weather.model.campaign import Campaign
from gm_weather.model.minutes import NEVER
from gm_weather.model.whereabouts import groups_in_sight, is_watched
from gm_weather.questions.question import Answer, Question, QuestionKind, cause
from gm_weather.questions.undecided import halted_to_choose, has_just_camped
from gm_weather.rulesets.registry import is_dead
from gm_weather.text.phrases import listed
from gm_weather.views.beasts import herd_words
from gm_weather.views.players.players_log import shown_group_names
from gm_weather.weather.along_leg import MILLIMETRES

_Pair = tuple[GroupRun, GroupRun]
_APART = 2 * MEETING  # km


class _Meetings:
    """Groups are together from when they meet until they are well apart, or one goes underground."""

    def __init__(self, run: Run) -> None:
        campaign = run.campaign
        self._run = run
        self._detector = run.context.detector
        self._positions = Positions(campaign)
        # The players' groups come first, so that a meeting is theirs to answer.
        peopled = (group for group in run.groups if group.members)
        self._groups = sorted(peopled, key=lambda group: not is_watched(campaign, group.group))
        # These two hold pairs of groups. The stop detector remembers them from one advance to the next.
        self._together: set[_Pair] = set()
        self._parted: set[_Pair] = set()  # one is underground, and the other is not
        self._due = run.now
        self._movement: object = None  # of all the groups, when they were last looked at
        self._recall()

    def watch(self) -> int:
        now = self._run.now
        movement = [(group.travel.speed, group.travel.progress, _is_below(group)) for group in self._groups]
        if now >= self._due or movement != self._movement:
            self._movement = movement
            self._due = now + min((self._look(pair, gap) for pair, gap in self._gaps()), default=NEVER)
        return self._due

    def _gaps(self) -> Iterator[tuple[_Pair, float]]:
        placed = [(group, self._positions.of(group)) for group in self._groups]
        for (one, here), (other, there) in combinations(placed, 2):
            yield (one, other), gap_between(here, there)

    def _recall(self) -> None:
        now = self._run.now
        known = {(trouble.name, trouble.who, trouble.about) for trouble in self._detector.held_last(now)}
        for pair, gap in self._gaps():
            ids = (pair[0].group.id, pair[1].group.id)
            if ("parted", *ids) in known:
                self._parted.add(pair)
                self._detector.assume(_mark("parted", pair), now)
            elif gap <= MEETING or (gap <= _APART and ("meeting", *ids) in known):
                self._together.add(pair)
                self._detector.assume(_mark("meeting", pair), now)

    def _look(self, pair: _Pair, gap: float) -> int:
        """Tell the stop detector of a change in a pair. Gives the minutes in which there can be no other."""
        one, other = pair
        now = self._run.now
        if _is_below(one) != _is_below(other):
            self._parted.add(pair)
            self._detector.assume(_mark("parted", pair), now)
            gap = math.inf
        elif pair in self._parted:
            self._parted.remove(pair)
            self._detector.forget(_mark("parted", pair))
            if gap == math.inf and any(
                all(member.species.beast for member in group.members) for group in pair
            ):
                # Where nothing says otherwise, beasts with no people were left at the door.
                gap = 0.0
        if pair in self._together and gap > _APART:
            self._together.remove(pair)
            self._detector.forget(_mark("meeting", pair))
        elif pair not in self._together and gap <= MEETING:
            self._together.add(pair)
            self._detector.forget(_mark("meeting", pair))
            self._detector.see(_mark("meeting", pair), True, now)
        speed = (one.travel.speed + other.travel.speed) / MILLIMETRES
        if not speed or gap == math.inf:
            return NEVER
        return max(1, int((_APART - gap if pair in self._together else gap - MEETING) / speed))


def _mark(name: str, pair: _Pair) -> Trouble:
    return cause("meeting", pair[0].group.id, pair[1].group.id)._replace(name=name)


def _is_below(group: GroupRun) -> bool:
    return group.activity.shelter == "underground"


def _halt(campaign: Campaign, one: str, other: str) -> Campaign:
    """Those who met as their march ended have not yet made camp."""
    return halt(halted_to_choose(campaign, one) if has_just_camped(campaign, one) else campaign, [one, other])


def _ask(campaign: Campaign, trouble: Trouble) -> Question | None:
    both = [group for group in campaign.groups if group.id in (trouble.who, trouble.about)]
    if len(both) < 2:
        return None
    one = campaign.group(trouble.who)
    other = campaign.group(trouble.about)
    known = shown_group_names(campaign)
    is_known = is_watched(campaign, one) and is_watched(campaign, other)
    halting = Answer(
        "halt", "Halt", partial(_halt, one=one.id, other=other.id), stays=True, note="Stops the clock here"
    )
    rejoin = partial(join_as_offered, one=other.id, other=one.id)
    answers = [Answer("go on", "Go on"), halting, Answer("rejoin", "Rejoin", rejoin, stays=True)]
    in_sight = {group.id for group in groups_in_sight(campaign)}
    text = f"{one.name} and {other.name} meet.{'' if is_known else ' The players have not been told.'}"
    for_players = f"{known[one.id]} and {known[other.id]} meet." if is_known else ""
    if is_known and len(left := [group for group in both if group.id not in in_sight]) == 1:
        # Nobody means to walk past their own beasts, so here the first answer is not to go on.
        herd = [member for member in campaign.members(left[0]) if not member.hidden]
        species = [member.species for member in herd]
        beasts = listed(herd_words(species, species))
        leaving = Answer("go on", f"Leave {'it' if len(herd) == 1 else 'them'}")
        text = for_players = f"They are back with {beasts}."
        answers = [Answer("rejoin", f"Collect {beasts}", rejoin), halting, leaving]
        if all(is_dead(campaign.rule_book, beast) for beast in herd):
            text = for_players = f"They find {beasts} dead."
            answers = [Answer("go on", "Go on"), halting]
    return Question(
        text=text,
        for_players=for_players,
        answers=answers,
        is_race=False,
        about=known[other.id] if is_known else other.name,
    )


MEETING_QUESTION = QuestionKind("meeting", "Two groups meet", lambda run: _Meetings(run).watch, _ask)
