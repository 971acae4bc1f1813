"""Finds the odds over a span or journey, by playing the real engine and forecast with other dice."""

import math
from collections import Counter
from collections.abc import Generator, Iterable
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from gm_weather.engine.odds.trial import Cause, HoldUp, Opening, Point, Trial, opening, playing
from gm_weather.engine.run import Goal
from gm_weather.model.arithmetic import parse_dice
from gm_weather.model.campaign import Campaign
from gm_weather.model.group import STORES, FullStores, StoreName
from gm_weather.model.limits import MAX_MINUTE, MAX_STORE
from gm_weather.model.log import Log
from gm_weather.model.minutes import DAY, HOUR, NEVER
from gm_weather.model.scores import species_of
from gm_weather.rulesets.dice import DiceRoller
from gm_weather.rulesets.registry import is_dead

Value = TypeVar("Value", int, float, Point)
RUNS = 500
_ENOUGH_IN = 0.9  # the share of runs in which what is packed should be enough
_RUNS_FOR_EACH_PACKING = 25
_HELPFUL = frozenset({"fire", "rest"})  # the purposes of dice that can only help, and the more the better
_LEAST_OPENING = 6 * HOUR  # that is worth playing only once
_LONGEST_WAIT = 30 * DAY  # that anyone packs for
_AMPLE = MAX_STORE / 2  # which leaves room for what is foraged


class Odds(NamedTuple):
    down: float
    dead: float
    # The median of the runs in which it happens: minutes from now, and kilometres from here.
    down_after: int | None
    dead_after: int | None
    down_at: float | None = None
    cause: Cause | None = None  # the commonest, of going down


class Delay(NamedTuple):
    minutes: int  # by which they arrive later, from all causes
    chiefly: HoldUp


class Shortage(NamedTuple):
    chance: float
    at: Point


class JourneyOdds(NamedTuple):
    arrive: float  # with nobody dead
    arrive_unhurt: float  # and with nobody down on the way
    get_there: float  # whoever is left of them
    held_up: float  # for good, with someone still alive
    minutes: int | None  # the median of the runs that get there
    sets_out_after: int | None  # the median; None if in most runs they never do
    delay: Delay | None  # in the median run of those that get there
    stuck: HoldUp | None  # in the median run of those that are held up
    shortages: dict[StoreName, Shortage]
    kilometres: float  # the median that they come
    # These are of the people who are now alive, or of the beasts if there are none.
    someone_falls: float
    fallen: int  # how many, in the median run of those in which any do
    someone_dies: float
    beast_falls: float  # one that goes with those people
    some_are_down: bool  # of the people, already


class _Dice(DiceRoller):
    """Notes what is rolled. `face` makes every helpful die show its least (0) or greatest (-1)."""

    def __init__(self, seed: int, face: int | None = None) -> None:
        super().__init__(seed)
        self._face = face
        self.purposes: set[str] = set()
        self.first_minute = NEVER

    def roll(self, dice: str, who: str, minute: int, purpose: str, times: int = 1) -> int:
        self.purposes.add(purpose)
        if minute < self.first_minute:
            self.first_minute = minute
        if purpose not in _HELPFUL or self._face is None:
            return super().roll(dice, who, minute, purpose, times)
        count, sides, addition = parse_dice(dice)
        return max(0, (count * range(1, sides + 1)[self._face] + addition) * times)


class Outlook:
    """Owns the runs so far, whose odds `refine` sharpens. With a goal, a run ends when it is reached."""

    def __init__(self, campaign: Campaign, minutes: int, goal: Goal | None = None) -> None:
        self.campaign = replace(campaign, log=Log())
        self.goal = goal.unattended() if goal else None
        self.certain = False  # the dice make no difference, so one run says it all
        self._end = min(MAX_MINUTE, campaign.minute + minutes)
        self._opening: Opening | None = None  # which runs after the first begin from
        self._trials: list[Trial] = []
        self._packings: list[Trial] = []  # by a party that never runs short
        # How many runs had each outcome: everyone arriving, or a character going down or dying.
        self._counts: Counter[tuple[str, str]] = Counter()

    @property
    def runs(self) -> int:
        return len(self._trials)

    @property
    def error(self) -> float:
        """Gives the standard error of the least sure chance."""
        if self.certain or not self.runs:
            return 0.0 if self.certain else math.inf
        # Agresti and Coull's: two successes and two failures are added, or runs that agree would have none.
        runs = self.runs + 4
        chances = ((count + 2) / runs for count in (0, *self._counts.values()))
        return math.sqrt(max(chance * (1 - chance) for chance in chances) / runs)

    def refine(
        self, runs: int = RUNS, *, within: float = 0.0, packs: bool = False
    ) -> Generator[None, None, None]:
        """Play up to `runs` runs, or until the error is `within` that. `packs` also finds what to pack."""
        while True:
            if packs and self.goal and len(self._packings) * _RUNS_FOR_EACH_PACKING < self.runs:
                yield from self._pack(self.goal)
            elif self.runs < runs and self.error > within:
                yield from self._run_once()
            else:
                return

    def odds(self, who: str) -> Odds:
        falls = [trial.falls[who] for trial in self._trials if who in trial.falls]
        deaths = [trial.deaths[who] for trial in self._trials if who in trial.deaths]
        causes = Counter(fall.cause for fall in falls if fall.cause)
        at = _median(fall.at for fall in falls)
        return Odds(
            down=len(falls) / self.runs,
            dead=len(deaths) / self.runs,
            down_after=at.minutes if at else None,
            dead_after=_median(deaths),
            down_at=at.km if at and self.goal else None,
            cause=causes.most_common(1)[0][0] if causes else None,
        )

    def journey(self) -> JourneyOdds:
        trials = self._trials
        arrived = sorted((trial for trial in trials if trial.minutes is not None), key=_minutes)
        typical = arrived[(len(arrived) - 1) // 2] if arrived else None
        stuck = sorted((trial.stuck for trial in trials if trial.stuck), key=lambda hold_up: hold_up.at.km)
        waits = [trial.sets_out_after for trial in trials if trial.sets_out_after is not None]
        shortages = {}
        for store in STORES:
            points = [trial.shortages[store] for trial in trials if store in trial.shortages]
            if at := _median(points):
                shortages[store] = Shortage(len(points) / self.runs, at)
        people, beasts = self._people_and_beasts()
        fallen = [_falls_among(trial, people) for trial in trials]
        return JourneyOdds(
            arrive=sum(trial.all_alive for trial in arrived) / self.runs,
            arrive_unhurt=sum(trial.all_alive and trial.none_down for trial in arrived) / self.runs,
            get_there=len(arrived) / self.runs,
            held_up=len(stuck) / self.runs,
            minutes=typical.minutes if typical else None,
            sets_out_after=_median(waits) if 2 * len(waits) >= self.runs else None,
            delay=_delay(typical) if typical else None,
            stuck=stuck[len(stuck) // 2] if stuck else None,
            shortages=shortages,
            kilometres=_median(trial.kilometres for trial in trials) or 0.0,
            someone_falls=sum(map(bool, fallen)) / self.runs,
            fallen=_median(filter(None, fallen)) or 0,
            someone_dies=sum(any(who in trial.deaths for who in people) for trial in trials) / self.runs,
            some_are_down=any(trials[0].falls[who].cause is None for who in people if who in trials[0].falls),
            beast_falls=sum(bool(_falls_among(trial, beasts)) for trial in trials) / self.runs,
        )

    def _people_and_beasts(self) -> tuple[list[str], list[str]]:
        campaign = self.campaign
        book = campaign.rule_book
        members = campaign.members(campaign.group(self.goal.group)) if self.goal else campaign.characters
        living = [member for member in members if not (member.aside or is_dead(book, member))]
        beasts = [member.id for member in living if species_of(book, member).beast]
        people = [member.id for member in living if member.id not in beasts]
        return (people, beasts) if people else (beasts, [])

    def chance_within(self, minutes: int, *, pushing_on: bool = False) -> float:
        """Gives the chance of getting there in so long, if need be by pushing on past the last camp."""
        times = ((trial.pushing_on if pushing_on else None) or trial.minutes for trial in self._trials)
        return sum(time is not None and time <= minutes for time in times) / self.runs

    def to_pack(self) -> dict[StoreName, float]:
        """Gives the most used between two fillings. It is empty until `refine` is run with `packs`."""
        if not self._packings:
            return {}
        return {
            store: round(_percentile([trial.used[store] for trial in self._packings], _ENOUGH_IN), 2)
            for store in STORES
        }

    def _dice(self, run: int, face: int | None = None) -> _Dice:
        return _Dice(DiceRoller(self.campaign.seed).number(f"outlook {run}"), face)

    def _run_once(self) -> Generator[None, None, None]:
        dice = self._dice(self.runs)
        trial = yield from playing(self.campaign, dice, self._end, self.goal, after=self._opening)
        if not self._trials:
            self.certain = not dice.purposes or (yield from self._help_changes_nothing(dice, trial))
            if not self.certain and dice.first_minute - self.campaign.minute > _LEAST_OPENING:
                self._opening = yield from opening(self.campaign, dice.first_minute - 1, self.goal)
        self._trials.append(trial)
        self._counts.update(("down", who) for who in trial.falls)
        self._counts.update(("dead", who) for who in trial.deaths)
        if trial.minutes is not None and trial.all_alive:
            self._counts["arrive", ""] += 1

    def _help_changes_nothing(self, dice: _Dice, trial: Trial) -> Generator[None, None, bool]:
        """Says whether all the dice are helpful, and their least and greatest rolls end as this run did."""
        if not dice.purposes <= _HELPFUL:
            return False
        for face in (0, -1):
            extreme = self._dice(0, face)
            other = yield from playing(self.campaign, extreme, self._end, self.goal)
            if not extreme.purposes <= _HELPFUL or other != trial:
                return False
        return True

    def _pack(self, goal: Goal) -> Generator[None, None, None]:
        campaign = _never_short(self.campaign, goal.group)
        dice = self._dice(len(self._packings))
        trial = yield from playing(campaign, dice, self._end, goal)
        if trial.minutes is None or not trial.all_alive or trial.late > _LONGEST_WAIT:
            # The dead eat nothing, and those who never run short would wait for the season to change.
            ashore = tuple(replace(character, in_water=None) for character in campaign.characters)
            fit = replace(campaign, characters=ashore)
            trial = yield from playing(fit, dice, self._end, goal, harmless=True)
        self._packings.append(trial)


def _never_short(campaign: Campaign, who: str) -> Campaign:
    """Make every store counted and ample. Where one was plenty, everyone takes full rations."""
    group = campaign.group(who)
    ample = dict.fromkeys(STORES, _AMPLE)
    stocked = replace(group, full=FullStores(**ample), lowered=(), **ample)
    rations = {f"{store}_ration": "full" for store in ("food", "water") if getattr(group, store) is None}
    return replace(
        campaign,
        groups=tuple(stocked if other is group else other for other in campaign.groups),
        characters=tuple(
            replace(character, **rations) if character.group == group.name else character
            for character in campaign.characters
        ),
    )


def _falls_among(trial: Trial, ids: list[str]) -> int:
    return sum(trial.falls[who].cause is not None for who in ids if who in trial.falls)


def _delay(trial: Trial) -> Delay | None:
    by_cause: Counter[HoldUp] = Counter()
    for hold_up, minutes in trial.lost:
        by_cause[hold_up] += minutes
    return Delay(trial.late, by_cause.most_common(1)[0][0]) if by_cause else None


def _minutes(trial: Trial) -> int:
    return trial.minutes or 0


def _median(values: Iterable[Value]) -> Value | None:
    listed = list(values)
    return _percentile(listed, 0.5) if listed else None


def _percentile(values: list[Value], share: float) -> Value:
    return sorted(values)[math.ceil(share * len(values)) - 1]
