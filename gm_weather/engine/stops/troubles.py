"""Notices what stops a long advance, and remembers what the GM has been told."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from gm_weather.model.campaign import StopSetting
from gm_weather.model.minutes import DAY


class TroubleRule(NamedTuple):
    setting: StopSetting | None  # that makes the clock stop for it; None if it is watched for only then
    is_groups: bool = False  # and otherwise a character's
    always_news: bool = False  # and otherwise not again until it has been gone for a day
    stops_at_start: bool = False  # the GM can see how things stand, so only a harm or a choice to come does
    is_players: bool = False  # it stops nothing in a hidden group


TroubleKind = Literal[
    "limit",
    "deprived",
    "exposed",
    "spent",
    "grave",
    "down",
    "wounded",
    "dead",
    "short",
    "run out",
    "plan",
    "arrival",
    "camp",
    "lost",
    "all down",
    "dry well",
    "question",
]
TROUBLES: dict[TroubleKind, TroubleRule] = {
    "limit": TroubleRule("limit", stops_at_start=True),
    # Hunger or thirst has set in.
    "deprived": TroubleRule("limit"),
    "exposed": TroubleRule("limit"),
    # They could die at their next roll, or within minutes.
    "grave": TroubleRule("news", always_news=True, stops_at_start=True),
    "down": TroubleRule("down", always_news=True),
    "spent": TroubleRule("wounded"),
    "wounded": TroubleRule("wounded"),
    "dead": TroubleRule("dead"),
    # Some of a store is left, but not enough for everyone.
    "short": TroubleRule("stores", is_groups=True, stops_at_start=True, is_players=True),
    "run out": TroubleRule("stores", is_groups=True, is_players=True),
    "plan": TroubleRule("plan", is_groups=True, always_news=True),
    "arrival": TroubleRule("arrival", is_groups=True, always_news=True, is_players=True),
    "camp": TroubleRule("camp", is_groups=True, always_news=True),
    "lost": TroubleRule("news", is_groups=True, always_news=True),
    "all down": TroubleRule("news", is_groups=True),
    "dry well": TroubleRule("news", is_groups=True),
    "question": TroubleRule(None, is_groups=True, always_news=True, stops_at_start=True),
}


class Trouble(NamedTuple):
    kind: TroubleKind
    who: str
    name: str = ""  # of a store, a plan, a place or a kind of question
    about: str = ""  # what tells a question from others of its kind

    @property
    def rule(self) -> TroubleRule:
        return TROUBLES[self.kind]


# Each trouble that the clock has stopped for, with the last minute at which it held.
Reported = Mapping[Trouble, int]


class StopDetector:
    """Owns the troubles that hold. A reported one is usually news again only after a day without it."""

    def __init__(
        self,
        stop_at: Collection[StopSetting] = (),
        reported: Reported | None = None,
        *,
        tell_of: Collection[StopSetting] = (),
        hidden: Collection[str] = (),
        left: Collection[str] = (),
    ) -> None:
        """What is in `tell_of` does not stop the clock, but is told afterwards.

        `hidden` has groups' ids. `left` has those of beasts with no people, of whom only a fall is news.
        """
        self._stop_at = {*stop_at, None}
        self._tell_of = tell_of
        self._hidden = hidden
        self._left = left
        self.told: list[Trouble] = []
        self.started = False  # the run has taken in how things stood at its start
        self.news: list[Trouble] = []  # that the clock is to stop for
        self.first: dict[Trouble, int] = {}  # the minute at which each first held
        self._last = dict(reported or {})
        self.holding: set[Trouble] = set()  # now

    def see(self, trouble: Trouble, holds: bool, now: int) -> None:
        if holds == (trouble in self.holding):
            return
        if not holds:
            self.holding.remove(trouble)
            if trouble in self._last:
                self._last[trouble] = now
            # What has passed before the GM could be told of it is no cause for a stop.
            for unsaid in (self.news, self.told):
                if trouble in unsaid:
                    unsaid.remove(trouble)
                    del self._last[trouble]
            return
        self.holding.add(trouble)
        self.first.setdefault(trouble, now)
        rule = trouble.rule
        is_always_news = rule.always_news or (
            rule.setting in self._tell_of and rule.setting not in self._stop_at
        )
        if trouble in self._last and now - self._last[trouble] <= (0 if is_always_news else DAY):
            return
        self._last.pop(trouble, None)
        if not (self.started or rule.stops_at_start) or (rule.is_players and trouble.who in self._hidden):
            return
        if trouble.who in self._left and trouble.kind not in ("down", "dead"):
            return
        if rule.setting in self._stop_at or rule.setting in self._tell_of:
            (self.news if rule.setting in self._stop_at else self.told).append(trouble)
            self._last[trouble] = now

    def happen(self, trouble: Trouble) -> None:
        """Stop for something that takes no time."""
        self.news.append(trouble)

    def assume(self, trouble: Trouble, now: int) -> None:
        """Note that a trouble holds already, and that the GM knows."""
        self.holding.add(trouble)
        self._last[trouble] = now

    def forget(self, trouble: Trouble) -> None:
        self.holding.discard(trouble)
        self._last.pop(trouble, None)

    def held_last(self, now: int) -> list[Trouble]:
        """Gives the troubles that the GM knew of, and that still held when the last advance ended."""
        return [trouble for trouble, minute in self._last.items() if minute == now]

    def reported(self, now: int) -> Reported:
        return {trouble: now if trouble in self.holding else last for trouble, last in self._last.items()}
