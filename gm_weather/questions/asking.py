"""Lists the kinds of question, and asks and answers them alike."""

from collections.abc import Iterable
from typing import NamedTuple

from gm_weather.edits.reconcile import reconcile, with_entries
from gm_weather.engine.run import WatchMaker
from gm_weather.engine.snapshot import Snapshot, take_snapshot
from gm_weather.engine.stops.requests import AdvanceRequest, camp_request
from gm_weather.engine.stops.troubles import Reported, Trouble
from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import Answered
from gm_weather.model.group import Group
from gm_weather.questions.beasts_share import BEASTS_SHARE
from gm_weather.questions.danger import DANGER
from gm_weather.questions.fallen_beast import FALLEN_BEAST
from gm_weather.questions.long_march import LONG_MARCH
from gm_weather.questions.meeting import MEETING_QUESTION
from gm_weather.questions.new_hex import NEW_HEX
from gm_weather.questions.push_on import PUSH_ON
from gm_weather.questions.question import Answer, Question
from gm_weather.questions.undecided import halted_to_choose, has_just_camped, without_logged_camp
from gm_weather.views.players.players_view import QuestionView

# Of two that come to a group in the same minute, the earlier here is asked first.
KINDS = {
    kind.setting: kind
    for kind in (MEETING_QUESTION, DANGER, FALLEN_BEAST, PUSH_ON, LONG_MARCH, NEW_HEX, BEASTS_SHARE)
}


class Asked(NamedTuple):
    """Holds a question, with its cause and the campaign of which it was asked."""

    campaign: Campaign
    cause: Trouble
    question: Question
    before_choosing: Snapshot | None = None  # the group still on the road, if it is asked whether to camp

    @property
    def for_players(self) -> QuestionView | None:
        question = self.question
        titles = tuple(answer.title for answer in question.answers if not answer.is_secret)
        return QuestionView(question.for_players, titles) if question.for_players else None

    def answered(self, answer: Answer) -> Campaign:
        entry = Answered(
            0,
            self.cause.who,
            question=self.cause.name,
            about=self.question.about,
            answer=answer.key,
            title=answer.title,
            naming=answer.about,
            shown=bool(self.question.for_players) and not answer.is_secret,
        )
        answered = reconcile(answer.edit(with_entries(self.campaign, entry)))
        who = self.cause.who
        if has_just_camped(self.campaign, who) and _travels(answered, who):
            return reconcile(without_logged_camp(answered, who))
        return answered

    def group_in(self, answered: Campaign) -> Group:
        """Gives the group that was asked, or the one that it has joined."""
        members = self.campaign.members(self.campaign.group(self.cause.who))
        stays = next((group for group in answered.groups if group.id == self.cause.who), None)
        return stays or answered.group_of(answered.character(members[0].id))

    def request_after(
        self, answered: Campaign, answer: Answer, left: AdvanceRequest
    ) -> AdvanceRequest | None:
        """Says how the clock goes on, if it does. `left` is the rest of the advance."""
        group = self.group_in(answered)
        if answer.stays or (left.goal and all(other.id != left.goal.group for other in answered.groups)):
            return None
        if answer.request and (left.stops or left.goal):
            return answer.request(group)
        if left.goal and left.goal.to_camp and left.goal.group == group.id and group.activity == "travel":
            # The camp that ended the advance has been struck.
            return camp_request(group)
        return left if left.minutes else None

    def others_to_ask(self, troubles: Iterable[Trouble]) -> tuple[Trouble, ...]:
        """Gives the causes that are left once this is answered. One answer settles the end of a day."""
        kind = self.cause.name
        settled = {"push on": (kind, "long march"), "meeting": (), "beasts' share": ()}.get(kind, (kind,))
        return tuple(
            trouble
            for trouble in troubles
            if trouble.kind == "question"
            and trouble != self.cause
            and not (trouble.who == self.cause.who and trouble.name in settled)
        )

    def risks_taken(self, answered: Campaign) -> Reported:
        """Gives what members were told that an answer would cost, so that the clock does not stop for it."""
        members = {member.id for member in answered.members(self.group_in(answered))}
        troubles = take_snapshot(answered).troubles
        worn_out = {
            Trouble("spent", who): answered.minute
            for who in members
            if answered.group_of(answered.character(who)).intent("press on", "go on warily")
        }
        return worn_out | {
            trouble: answered.minute
            for trouble in troubles
            if trouble.kind == "limit" and trouble.who in members
        }


def _travels(campaign: Campaign, who: str) -> bool:
    return any(group.id == who and group.activity == "travel" for group in campaign.groups)


def watches_for(campaign: Campaign) -> tuple[WatchMaker, ...]:
    return tuple(kind.watch for setting, kind in KINDS.items() if setting in campaign.stop_at)


def first_question(campaign: Campaign, troubles: Iterable[Trouble]) -> Asked | None:
    groups = {group.id for group in campaign.groups}
    causes = [trouble for trouble in troubles if trouble.kind == "question" and trouble.who in groups]
    for setting, kind in KINDS.items():
        for cause in causes:
            if cause.name == setting and (question := kind.ask(campaign, cause)):
                return Asked(campaign, cause, question, _before_choosing(campaign, cause))
    return None


def _before_choosing(campaign: Campaign, cause: Trouble) -> Snapshot | None:
    is_open = cause.name in ("push on", "long march", "meeting") and has_just_camped(campaign, cause.who)
    return take_snapshot(halted_to_choose(campaign, cause.who)) if is_open else None
