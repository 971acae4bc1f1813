"""Dice that depend only on the seed, who rolls, the minute and the purpose."""

import re
import struct
from collections.abc import Mapping
from functools import lru_cache
from hashlib import shake_128
from typing import Literal

from gm_weather.model.entries import Danger
from gm_weather.model.limits import DICE_PATTERN

# What a player's roll came to: the number, or the GM's choice to have it rolled or to waive it.
Answer = int | Literal["program", "waived"]
Answers = Mapping[tuple[str, int, Danger], Answer]


class Unanswered(Exception):
    """A player has to roll before this minute can be played."""

    def __init__(self, minute: int) -> None:
        self.minute = minute


@lru_cache(maxsize=256)
def parsed(dice: str) -> tuple[int, int, int]:
    """The count, sides and addition of dice such as 1D3-1."""
    match = re.match(DICE_PATTERN, dice)
    assert match
    return int(match[1]), int(match[2]), int(match[3] or 0)


class Cup:
    """The dice of one stretch of play. If it `asks`, a player's roll with no answer is waited for."""

    def __init__(self, seed: int, answers: Answers | None = None, *, asks: bool = False) -> None:
        self.seed = seed
        self.answers, self.asks = answers or {}, asks
        self.used = False

    def roll(self, dice: str, who: str, minute: int, purpose: str, times: int = 1) -> int:
        self.used = True
        count, sides, addition = parsed(dice)
        count *= times
        noise = shake_128(f"{self.seed}|{minute}|{purpose}|{who}".encode()).digest(4 * count)
        faces: int = sum([word % sides for word in struct.unpack(f"<{count}I", noise)])
        return max(0, faces + count + addition * times)

    def number(self, purpose: str) -> int:
        """A seed for other dice."""
        return int.from_bytes(shake_128(f"{self.seed}|{purpose}".encode()).digest(6))

    def answer(self, who: str, minute: int, danger: Danger) -> Answer:
        if self.asks and (who, minute, danger) not in self.answers:
            raise Unanswered(minute)
        return self.answers.get((who, minute, danger), "program")
