"""What all of the model shares: the frozen record, the refusal, and matching by name."""

import difflib
import math
import unicodedata
from collections.abc import Iterable
from typing import Protocol, TypeVar

import msgspec

HOUR = 60
DAY = 24 * HOUR
WEEK = 7 * DAY


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Immutable, so that snapshots share it; strict, so that a misspelt key is never dropped."""


class Refusal(Exception):
    """Something that cannot be done, in words for the GM. Nothing has been changed."""


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def whole(value: float) -> int:
    """Round as the rules do: halves away from zero."""
    return math.floor(value + 0.5) if value >= 0 else -math.floor(0.5 - value)


def folded(name: str) -> str:
    """A name without its letter case, Unicode form and stray spaces."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def find(name: str, rows: Iterable[N]) -> N | None:
    wanted = folded(name)
    return next((row for row in rows if row.name == name or folded(row.name) == wanted), None)


def nearest(name: str, names: Iterable[str]) -> str | None:
    by_fold = {folded(each): each for each in names}
    close = difflib.get_close_matches(folded(name), by_fold, n=1)
    return by_fold[close[0]] if close else None


def suggestion(name: str, names: Iterable[str]) -> str:
    """The sentence that follows an unknown name: the nearest right one, or else the choice."""
    known = list(names)
    if close := nearest(name, known):
        return f"Did you mean “{close}”?"
    return f"Known: {', '.join(known[:20])}{'…' if len(known) > 20 else '.'}"


def named(name: str, rows: Iterable[N], what: str, place: str = "") -> N:
    """The row of that name, or a refusal that says where the name stands."""
    rows = tuple(rows)
    if (row := find(name, rows)) is not None:
        return row
    fault = f"{place}: unknown" if place else "Unknown"
    raise Refusal(f"{fault} {what} “{name}”. {suggestion(name, (row.name for row in rows))}")
