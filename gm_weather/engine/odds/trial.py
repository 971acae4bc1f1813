"""Plays one of the outlook's runs, with other dice, and notes what came of it."""

from collections.abc import Generator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from gm_weather.engine.run import Goal, Run
from gm_weather.engine.stops.troubles import Trouble
from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import RationsDrawn, StatusChange
from gm_weather.model.group import HOLD_UPS, Reason, StoreName
from gm_weather.model.log import Log
from gm_weather.model.minutes import DAY
from gm_weather.rulesets.dice import DiceRoller
from gm_weather.weather.conditions import Condition, condition_at


class Point(NamedTuple):
    """Marks a point on the way, counted from now and from here."""

    minutes: int
    km: float


class Cause(NamedTuple):
    name: str  # as the CSV has it
    hardship: str = ""  # cold or heat, for a cause such as exposure that does not say which


class Fall(NamedTuple):
    at: Point
    cause: Cause | None  # None for someone who was down already


class HoldUp(NamedTuple):
    reason: Reason
    who: str  # on whose account, if anyone's
    weather: Condition  # as it began
    at: Point


@dataclass
class Trial:
    falls: dict[str, Fall] = field(default_factory=dict)  # each character's first
    deaths: dict[str, int] = field(default_factory=dict)  # minutes from now

    # The rest is of the goal's group.
    minutes: int | None = None  # None if they do not get there
    all_alive: bool = True  # and with the group
    none_down: bool = True
    sets_out_after: int | None = None
    lost: list[tuple[HoldUp, int]] = field(default_factory=list)  # with the minutes of marching that it cost
    pushing_on: int | None = None  # when they would have got there without the last camp
    late: int = 0  # the minutes by which that put back their arrival
    kilometres: float = 0.0  # that they came
    stuck: HoldUp | None = None  # what they were given up at, with someone still alive
    shortages: dict[StoreName, Point] = field(default_factory=dict)  # where a store first failed someone
    used: dict[StoreName, float] = field(default_factory=dict)  # the most between two fillings, if counted


class Opening(NamedTuple):
    """Holds the uneventful stretch before any die is rolled, which every run would play alike."""

    campaign: Campaign  # at its end
    sets_out_after: int | None


def opening(campaign: Campaign, end: int, goal: Goal | None) -> Generator[None, None, Opening | None]:
    """Play the opening up to `end`. Gives None if anything happens that a trial has to note."""
    run = Run(campaign)
    trial = yield from _following(run, campaign, end, goal, Trial())
    if trial.falls or trial.lost or trial.shortages or run.now < end:
        return None
    return Opening(replace(run.result(), log=Log()), trial.sets_out_after)


def playing(
    campaign: Campaign,
    roller: DiceRoller,
    end: int,
    goal: Goal | None,
    *,
    after: Opening | None = None,
    harmless: bool = False,
) -> Generator[None, None, Trial]:
    run = Run(after.campaign if after else campaign, roller, harmless=harmless)
    return _following(run, campaign, end, goal, Trial(sets_out_after=after.sets_out_after if after else None))


def _following(
    run: Run, start: Campaign, end: int, goal: Goal | None, trial: Trial
) -> Generator[None, None, Trial]:
    """Times and distances are counted from `start`."""
    journey = _Journey(run, start, goal, trial) if goal else None
    entries = run.context.entries
    first = run.context.detector.first
    for trouble in first:
        if trouble.kind == "down":
            trial.falls[trouble.who] = Fall(Point(0, 0.0), None)
    for now in run.play(end, goal):
        for entry in entries:
            if type(entry) is StatusChange and entry.fate != "rises" and entry.who not in trial.falls:
                at = Point(entry.minute - start.minute, journey.here.km if journey else 0.0)
                trial.falls[entry.who] = Fall(at, _cause(run, entry))
            elif journey and type(entry) is RationsDrawn and entry.without:
                journey.note_rations(entry)
        entries.clear()
        if journey:
            journey.follow(now)
        yield
    trial.deaths = {
        trouble.who: minute - start.minute for trouble, minute in first.items() if trouble.kind == "dead"
    }
    if journey:
        journey.finish()
    return trial


def _cause(run: Run, entry: StatusChange) -> Cause:
    if entry.cause != "exposure":
        return Cause(entry.cause)
    return Cause(entry.cause, run.context.rules.hardship(run.character(entry.who).course.strain))


class _Journey:
    def __init__(self, run: Run, start: Campaign, goal: Goal, trial: Trial) -> None:
        group = run.group(goal.group)
        self._run = run
        self._goal = goal
        self._group = group
        self._trial = trial
        self._start = start.minute
        self._origin = start.group(goal.group).travelled
        self._living = [member for member in group.members if member.active]
        self._no_wood = Trouble("run out", group.group.id, "firewood")

        self._hold_up: HoldUp | None = None  # the last, until they move again
        self._held_since: int | None = None  # None unless it holds them just now
        self._marches: list[list[int]] = []  # the first and last minute of each stretch of moving
        self._lost_marches: list[list[int]] = []  # likewise, of those that they would have made
        self._is_moving = False
        self._hold_up_ended = -1  # the minute at which the last did
        self._first_held_at = 0  # today
        self._day = group.activity.clock.day
        self._held_today = 0  # minutes
        self._first_today: HoldUp | None = None
        self._hours_left = 0  # of today's march, in minutes. Hours that are made up are not lost
        for store in group.stores.left:
            needs = (member.needs[store] for member in self._living if member.serving(store))
            if group.stores.left[store] == 0 and any(need.lacking for need in needs):
                trial.shortages[store] = self.here
        self.follow(run.now)

    @property
    def here(self) -> Point:
        return Point(self._run.now - self._start, self._group.travel.travelled - self._origin)

    def follow(self, now: int) -> None:
        group = self._group
        clock = group.activity.clock
        doing = group.activity.doing
        if self._held_since is not None:
            self._held_today += now - self._held_since
            self._held_since = None
        if clock.day != self._day:
            self._end_day()
            self._day = clock.day
        if self._is_moving:
            self._marches[-1][1] = now
        elif group.travel.speed:
            self._marches.append([now, now])
        self._is_moving = group.travel.speed > 0
        if self._is_moving:
            self._hold_up_ended = now if self._hold_up else self._hold_up_ended
            self._hold_up = None
            if self._trial.sets_out_after is None:
                self._trial.sets_out_after = now - self._start
        elif doing.reason in HOLD_UPS:
            if self._hold_up is None or self._hold_up.reason != doing.reason:
                weather = condition_at(self._run.context.book, group.sky.sky, now)
                self._hold_up = HoldUp(doing.reason, doing.waiting_for, weather, self.here)
            self._held_since = now
            if self._first_today is None:
                self._first_today = self._hold_up
                self._first_held_at = now
        if self._first_today:
            self._hours_left = clock.hours_left if group.activity.where.can_camp else DAY
        if group.fire.wood == 0 and self._goes_without_fire():
            self._trial.shortages.setdefault("firewood", self.here)

    def note_rations(self, entry: RationsDrawn) -> None:
        """It is no shortage if they are too weak to eat, or if the GM told them to go without."""
        group = self._group
        if entry.who != group.group.id:
            return
        is_short = (entry.left or 0) < sum(member.serving(entry.store) for member in group.members)
        if is_short and any(self._run.character(who).serving(entry.store) for who in entry.without):
            at = self.here._replace(minutes=entry.minute - self._start)
            self._trial.shortages.setdefault(entry.store, at)

    def finish(self) -> None:
        trial = self._trial
        stores = self._group.stores
        if self._run.has_reached(self._goal):
            trial.minutes = self.here.minutes
            trial.pushing_on = self._without_last_camp()
            # None of today's hours are lost for good, but they have put back the arrival.
            self._hours_left = DAY
            self._end_day()
            trial.late = self._lateness(sum(minutes for _, minutes in trial.lost))
        else:
            self._end_day()
            if self._group.way.has_travellers and self._group.has_stalled(
                self._run.now, self._goal.give_up_after
            ):
                trial.stuck = self._hold_up or HoldUp("", "", "clear", self.here)
        trial.kilometres = self.here.km
        trial.all_alive = all(member.active for member in self._living)
        trial.none_down = not any(member.character.id in trial.falls for member in self._living)
        trial.used = {store: stores.most_used(store) for store in stores.full}

    def _without_last_camp(self) -> int | None:
        if len(self._marches) < 2 or self._hold_up_ended == self._marches[-1][0]:
            return None
        (_, camped_at), (start, end) = self._marches[-2:]
        return camped_at + end - start - self._start

    def _lateness(self, lost: int) -> int:
        """Had they marched in the lost minutes too, they would have arrived that many from the end."""
        for start, end in sorted(self._marches + self._lost_marches, reverse=True):
            if lost < end - start:
                return self._run.now - (end - lost)
            lost -= end - start
        return self._run.now - self._start

    def _end_day(self) -> None:
        if self._first_today:
            # Wandering uses up the day's hours, so none of it is made up.
            wandered = self._first_today.reason == "lost"
            lost = self._held_today if wandered else min(self._held_today, self._hours_left)
            if lost > 0:
                self._trial.lost.append((self._first_today, lost))
                self._lost_marches.append([self._first_held_at, self._first_held_at + lost])
        self._first_today = None
        self._held_today = 0

    def _goes_without_fire(self) -> bool:
        group = self._group
        context = self._run.context
        return (
            group.activity.name == "camp"
            and group.surroundings.has_hands
            and group.activity.routine.fire > 0
            and group.surroundings.environment.air <= context.book.common.routine_fire_up_to
            and self._no_wood in context.detector.holding
        )
