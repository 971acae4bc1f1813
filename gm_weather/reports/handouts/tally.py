"""Adding up what the log says that a character lost and regained."""

from collections import Counter
from typing import Literal, NamedTuple

from gm_weather.model.entries import Act, Entry, Loss, Recovery, Rested, Roll
from gm_weather.reports.handouts.blocks import joined
from gm_weather.reports.units import counted, number
from gm_weather.rules.tables import LEVELS

Measure = Literal["FP", "HP", "level"]
MEASURES: tuple[Measure, ...] = ("FP", "HP", "level")


class Points(NamedTuple):
    fatigue: int
    hit_points: int

    @property
    def words(self) -> str:
        return f"{number(self.fatigue)} FP, {self.hit_points} HP"


def changes(entry: Entry) -> dict[Measure, int]:
    """What an entry gave, with a loss below zero."""
    match entry:
        case Loss():
            return {"FP": -entry.fatigue_lost, "HP": -entry.hit_points_lost}
        case Recovery():
            return {"FP" if entry.of == "fatigue" else "HP": entry.gained}
        case Roll():
            return {"level": -entry.failed}
        case Rested():
            return {"level": 1}
        case Act(act="healed" | "harmed"):
            return {"HP": entry.change}
        case Act(act="fatigue"):
            return {"FP": entry.change}
        case Act(act="level"):
            return {"level": -entry.change}
    return {}


def points_after(entry: Entry) -> Points | None:
    if isinstance(entry, Loss | Recovery) or (
        isinstance(entry, Act) and entry.act in ("healed", "harmed", "fatigue")
    ):
        return Points(entry.fatigue, entry.hit_points)
    return None


def level_after(entry: Entry) -> int | None:
    if isinstance(entry, Roll | Rested) or (isinstance(entry, Act) and entry.act == "level"):
        return LEVELS.index(entry.level)
    return None


def amounts(counts: Counter[Measure]) -> str:
    return joined(
        counted(counts[each], each) if each == "level" else f"{counts[each]} {each}"
        for each in MEASURES
        if counts[each]
    )


class Tally:
    def __init__(self) -> None:
        self.lost, self.regained = Counter[Measure](), Counter[Measure]()
        self.taken, self.given = Counter[Measure](), Counter[Measure]()  # the GM's part of each
        self.rolls = self.failed = 0
        self.points: Points | None = None
        self.level: int | None = None

    def add(self, entry: Entry) -> None:
        for measure, change in changes(entry).items():
            (self.regained if change > 0 else self.lost)[measure] += abs(change)
            if isinstance(entry, Act):
                (self.given if change > 0 else self.taken)[measure] += abs(change)
        if isinstance(entry, Roll) and entry.by != "waived":
            self.rolls += 1
            self.failed += entry.failed
        self.points = points_after(entry) or self.points
        if (level := level_after(entry)) is not None:
            self.level = level

    @property
    def roll_words(self) -> str:
        return f"{self.failed} of {counted(self.rolls, 'roll')} failed" if self.rolls else ""
