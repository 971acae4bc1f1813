"""Matches names, whatever their letter case or Unicode form."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import count
from typing import Protocol, TypeVar

from gm_weather.model.limits import MAX_NAME
from gm_weather.model.record import Refusal


class Named(Protocol):
    @property
    def name(self) -> str: ...


NamedRow = TypeVar("NamedRow", bound=Named)


@lru_cache(maxsize=4096)
def normalize_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def unaccented(text: str) -> str:
    return "".join(
        letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter)
    )


def find_named(name: str, rows: Iterable[NamedRow]) -> NamedRow | None:
    wanted = normalize_name(name)
    for row in rows:
        if row.name == name or normalize_name(row.name) == wanted:
            return row
    return None


def nearest_name(name: str, names: Iterable[str]) -> str | None:
    import difflib

    by_fold = {normalize_name(known): known for known in names}
    close = difflib.get_close_matches(normalize_name(name), by_fold, n=1)
    return by_fold[close[0]] if close else None


def suggestion(name: str, names: Iterable[str]) -> str:
    """Gives the sentence that follows an unknown name: the nearest right one, or else a list of them."""
    known = list(names)
    if close := nearest_name(name, known):
        return f"Did you mean “{close}”?"
    return f"Known: {', '.join(known[:20])}{'…' if len(known) > 20 else '.'}"


def require_named(name: str, rows: Iterable[NamedRow], what: str, where: str = "") -> NamedRow:
    """Gives the row of that name, or raises a refusal that says where the name stands."""
    rows = tuple(rows)
    if (row := find_named(name, rows)) is not None:
        return row
    fault = f"{where}: unknown" if where else "Unknown"
    raise Refusal(f"{fault} {what} “{name}”. {suggestion(name, (row.name for row in rows))}")


def check_distinct(rows: Iterable[Named], what: str) -> None:
    """Refuse two rows of one name. `what` is their plural."""
    seen: set[str] = set()
    for row in rows:
        if normalize_name(row.name) in seen:
            raise Refusal(f"Two {what} are named “{row.name}”.")
        seen.add(normalize_name(row.name))


def new_id(stem: str, is_free: Callable[[str], bool]) -> str:
    """Gives the stem, or else the first of “stem #2”, “stem #3” and so on that is free."""
    return next(filter(is_free, (stem if number == 1 else f"{stem} #{number}" for number in count(1))))


def unused_name(stem: str, taken: Iterable[str], ending: str = "") -> str:
    """Gives the stem with its ending, and adds a number if that name is taken."""
    used = {normalize_name(name) for name in taken}
    stem = stem[: MAX_NAME - 12] + ending
    names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    return next(name for name in names if normalize_name(name) not in used)
