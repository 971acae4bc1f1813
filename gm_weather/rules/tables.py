"""Looking things up in the rule book's tables."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Protocol, TypeVar, get_args

from gm_weather.model.levels import LevelName
from gm_weather.model.rule_book import GradeName

GRADES: tuple[GradeName, ...] = get_args(GradeName)
LEVELS: tuple[LevelName, ...] = get_args(LevelName)


class Band(Protocol):
    @property
    def up_to(self) -> int: ...


B = TypeVar("B", bound=Band)


def row_index(rows: Sequence[Band], value: int) -> int:
    for index, row in enumerate(rows):
        if value <= row.up_to:
            return index
    return len(rows) - 1


def row_for(rows: Sequence[B], value: int) -> B:
    return rows[row_index(rows, value)]


@lru_cache(maxsize=256)
def share(text: str) -> Fraction:
    return Fraction(text)
