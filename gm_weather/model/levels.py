"""The Mythras fatigue levels, from best to worst."""

from typing import Literal

LevelName = Literal[
    "Fresh",
    "Winded",
    "Tired",
    "Wearied",
    "Exhausted",
    "Debilitated",
    "Incapacitated",
    "Semi-Conscious",
    "Comatose",
    "Dead",
]
