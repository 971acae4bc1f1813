"""Plays a campaign, jumping from one minute at which something can happen to the next."""

from collections.abc import Callable, Generator, Iterable
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gm_weather.engine.character_run import CharacterRun
from gm_weather.engine.context import RunContext
from gm_weather.engine.group_run import GroupRun
from gm_weather.engine.stops.troubles import StopDetector
from gm_weather.model.campaign import Campaign, RulesPeriod
from gm_weather.model.limits import FULL_LOG, MAX_RULES_PERIODS
from gm_weather.model.minutes import DAY, NEVER
from gm_weather.rulesets.dice import DiceRoller
from gm_weather.weather.along_leg import MILLIMETRES

Ending = Literal["done", "trouble", "dice", "full log", "arrived", "stalled"]


# Given a run, it makes a function that looks at it after every step and tells the stop detector what it
# sees. That function gives the next minute at which it must look, if nothing happens sooner.
WatchMaker = Callable[["Run"], Callable[[], int]]


class Goal(NamedTuple):
    group: str
    travelled: float  # the kilometres in all at which to stop
    give_up_after: int = 7 * DAY  # how long they may stand still before it is given up

    to_camp: bool = False  # they stop when they next make camp, however far they have come

    def unattended(self) -> "Goal":
        """Gives the goal with more patience: with no GM to say go on, the wounded need time to heal."""
        return self._replace(give_up_after=30 * DAY)


class Run:
    """Owns the clock, the groups and the characters of a campaign in play. `result` gives it back."""

    def __init__(
        self,
        campaign: Campaign,
        roller: DiceRoller | None = None,
        detector: StopDetector | None = None,
        *,
        harmless: bool = False,
        attended: bool = False,
        watches: Iterable[WatchMaker] = (),
    ) -> None:
        """An `attended` run has a GM to ask whether to leave a fallen beast."""
        self.campaign = campaign
        self._attended = attended
        now = self.now = campaign.minute
        self.context = RunContext(
            campaign, roller or DiceRoller(campaign.seed), detector or StopDetector(), harmless=harmless
        )
        self.groups = [GroupRun(self.context, group, now) for group in campaign.groups]
        self._groups_by_id = {group.group.id: group for group in self.groups}
        members = {member.character.id: member for group in self.groups for member in group.members}
        self.characters = [members[character.id] for character in campaign.characters]
        self._with_neighbours = _introduced(self.groups)
        for group in self._with_neighbours:
            group.look_for_help()
        self._watches: list[Callable[[], int]] = []
        self._watches_due = NEVER
        self._update(now)
        self._watches = [make(self) for make in watches]
        self._watch()
        self._report_stores()
        self.context.detector.started = True
        for group in self.groups:
            group.camps_made = 0

    def character(self, who: str) -> CharacterRun:
        return next(member for member in self.characters if member.character.id == who)

    def group(self, who: str) -> GroupRun:
        return self._groups_by_id[who]

    def has_reached(self, goal: Goal) -> bool:
        group = self.group(goal.group)
        return group.camps_made > 0 if goal.to_camp else group.travel.at_goal

    def draw_rations(self) -> bool:
        """Draw the coming minute's rations. Gives True if someone begins to go without."""
        logged = len(self.context.entries)
        all_are_fed = True
        for group in self.groups:
            if group.surroundings.rations_due and group.stores.left:
                all_are_fed &= group.stores.draw_rations(self.now)
        if len(self.context.entries) > logged:
            # What is left in the stores can change what a group decides, and its pace.
            self._update(self.now)
            self._report_stores()
        return not all_are_fed

    def play(self, end: int, goal: Goal | None = None) -> Generator[int, None, Ending]:
        """Play to a minute, or until a goal is reached. Yields the minute at each step."""
        news = self.context.detector.news
        entries = self.context.entries
        room = FULL_LOG - len(self.campaign.log)
        counted_stores = any(group.stores.left for group in self.groups)
        timed: list[GroupRun | CharacterRun] = [*self.groups, *self.characters]
        on_routes = [group for group in self.groups if group.travel.legs]
        travellers = self.group(goal.group) if goal else None
        journey = travellers.travel if travellers else None
        if goal and travellers and journey and not goal.to_camp:
            journey.goal = round(goal.travelled * MILLIMETRES)
            travellers.update_speed(self.now)
        while not news:
            if goal and self.has_reached(goal):
                return "arrived"
            if self.now >= end:
                return "done"
            if goal and travellers and travellers.has_stalled(self.now, goal.give_up_after):
                return "stalled"
            if len(entries) >= room:
                return "full log"
            for group in () if self._attended else self.groups:
                if group.leave_fallen_beasts(self.now):
                    self._update(self.now)
            entering = [group for group in on_routes if group.must_enter_leg]
            for group in entering:
                group.enter_leg(self.now)
            if entering:
                self._update(self.now)
            unfed = counted_stores and not news and self.draw_rations()
            if news and not unfed:
                break
            # Going without is logged in its first minute, which is played so that it is not logged again.
            now = self.now + 1 if news else min(end, self._watches_due, *[each.due for each in timed])
            if journey:
                now = min(now, self.now + DAY)
            self.now = now
            for character in self.characters:
                if character.due == now:
                    character.catch_up(now)
            for group in self.groups:
                group.catch_up(now)
            self._update(now)
            yield now
        return "trouble"

    def result(self) -> Campaign:
        campaign = self.campaign
        now = self.now
        for character in self.characters:
            character.catch_up(now)
        so_far = [total for character in self.characters if (total := character.course.so_far(now))]
        return replace(
            campaign,
            minute=now,
            groups=tuple(group.to_record(now) for group in self.groups),
            characters=tuple(character.to_record(now) for character in self.characters),
            plans=tuple(plan for plan in campaign.plans if not plan.is_over(now)),
            rules_history=campaign.rules_history if now == campaign.minute else _with_present_rules(campaign),
            log=self.context.totals.log_with([*self.context.entries, *so_far]),
        )

    def _update(self, now: int) -> None:
        is_settled = False
        while not is_settled:
            for group in self.groups:
                group.update(now)
            for character in self.characters:
                around = character.surroundings
                # Most hours change the weather and nothing about this character.
                if character.due == now or (
                    around.changed_at == now
                    and (
                        character.is_sensitive
                        or around.camp_changed_at == now
                        or around.environment.soaking
                        or character.strains.get(around.conditions) != character.course.strain
                    )
                ):
                    character.update(now)
            # A fire that burns out or a store that is filled can change what a group decides.
            is_settled = True
            for group in self._with_neighbours:
                group.look_for_help()
            for group in self.groups:
                if group.surroundings.members_changed:
                    is_settled = False
        for group in self.groups:
            group.update_speed(now)
        if self._watches:
            self._watch()

    def _report_stores(self) -> None:
        for group in self.groups:
            for provision in group.stores.left:
                group.stores.report(provision, self.now)

    def _watch(self) -> None:
        self._watches_due = min([watch() for watch in self._watches], default=NEVER)


def _introduced(groups: list[GroupRun]) -> list[GroupRun]:
    """Tell each group of the others at its named spot. Gives those that have any."""
    by_spot: dict[str, list[GroupRun]] = {}
    for group in groups:
        if group.group.spot:
            by_spot.setdefault(group.group.spot.casefold(), []).append(group)
    for together in by_spot.values():
        for group in together:
            group.neighbours = [other for other in together if other is not group]
    return [group for group in groups if group.neighbours]


def _with_present_rules(campaign: Campaign) -> tuple[RulesPeriod, ...]:
    history = campaign.rules_history
    if history and (history[-1].rules, history[-1].rule_book) == (campaign.rules, campaign.rule_book):
        return history
    return (*history, RulesPeriod(campaign.minute, campaign.rules, campaign.rule_book))[-MAX_RULES_PERIODS:]
