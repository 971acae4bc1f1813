"""What stops a long advance, and remembering what the GM has been told."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from gm_weather.model.base import DAY
from gm_weather.model.campaign import TroubleKind
from gm_weather.model.group import StoreName


class Trouble(NamedTuple):
    kind: TroubleKind
    who: str
    store: StoreName | Literal[""] = ""
    short: bool = False  # some is left, but not enough for everyone


# The last minute at which each trouble held.
Told = Mapping[Trouble, int]


class Watch:
    """A trouble is news when it begins, unless it also held within the last day."""

    def __init__(self, stop_at: Collection[TroubleKind] = (), told: Told | None = None) -> None:
        self.stop_at = stop_at
        self.started = False
        self.news: list[Trouble] = []
        self.first: dict[Trouble, int] = {}
        self._last = dict(told or {})
        self._holding: set[Trouble] = set()

    def see(self, trouble: Trouble, holds: bool, now: int) -> None:
        if holds == (trouble in self._holding):
            return
        if not holds:
            self._holding.remove(trouble)
            self._last[trouble] = now
            return
        self._holding.add(trouble)
        self.first.setdefault(trouble, now)
        # The GM can see how things stand at the start; only damage still to come is worth a stop then.
        worth_it = trouble.kind in self.stop_at and (self.started or trouble.kind == "limit")
        if worth_it and (trouble not in self._last or now - self._last[trouble] > DAY):
            self.news.append(trouble)

    def holds(self, trouble: Trouble) -> bool:
        return trouble in self._holding

    def told(self, now: int) -> Told:
        return self._last | dict.fromkeys(self._holding, now)
