"""Mythras's Survival and Weather: the temperature's row sets how often Endurance is rolled."""

import math
from collections.abc import Hashable
from typing import NamedTuple

from gm_weather.model.base import DAY, HOUR
from gm_weather.model.rule_book import ClimateRowName, RuleBook
from gm_weather.rules.levels import LevelCourse, LevelStrain
from gm_weather.rules.protocol import Body, Setting, Term, Wearer
from gm_weather.rules.runequest import is_immune, total
from gm_weather.rules.tables import row_for, row_index

GLACIAL, CHILL, COOL, WARM, HOT = 0, 3, 4, 5, 6


class Shift(NamedTuple):
    cause: str
    row: ClimateRowName


class Risk(NamedTuple):
    terms: tuple[Term, ...]
    temperature: int  # air and effects
    first_row: ClimateRowName
    shifts: tuple[Shift, ...]
    row: ClimateRowName
    protection: int  # the clothing's total in the column that counts
    needed: int | None
    suitable: bool
    strain: LevelStrain


def _up(minutes: float) -> int:
    # Rounding first keeps 0.1 × 30 from coming to more than 3.
    return max(1, math.ceil(round(minutes, 6)))


def _protection(wearer: Wearer, row: int) -> int:
    values = [
        (garment.warm if row == HOT else garment.cold, wearer.loosens(garment))
        for garment in wearer.garments
        if not garment.armour
    ]
    return sum(value for value, loose in values if value > 0 or not loose)


def _shifts(
    book: RuleBook, wearer: Wearer, setting: Setting, temperature: int, suitable: bool
) -> list[tuple[str, int]]:
    """Each cause that moves the row, with the row that it leads to."""
    if setting.shelter.name == "haven":
        return [("Haven", COOL)]
    rulings = book.mythras
    row = row_index(book.temperatures, temperature)
    shifts = []

    def move(cause: str, to: int) -> None:
        nonlocal row
        if to != row:
            row = to
            shifts.append((cause, to))

    if temperature <= rulings.cooling_up_to:
        coolest = COOL if row == HOT else GLACIAL
        wind = row_for(book.winds, setting.felt_wind)
        move("Wet", max(coolest, row - rulings.wet_rows * wearer.wet))
        move(wind.name, max(coolest, row - wind.cooler))
    if row == HOT and setting.shelter.shade and temperature <= rulings.shade_up_to:
        move("Shade", WARM)
    if row <= CHILL and setting.fire:
        snug = setting.shelter.shade or (suitable and row != GLACIAL)
        move("Fire", COOL if snug else min(COOL, row + rulings.fire_rows))
    if not COOL <= row <= WARM and is_immune(wearer, cold=row < COOL):
        move("Immunity", COOL if row < COOL else WARM)
    return shifts


def _thirst_hours(book: RuleBook, setting: Setting) -> float:
    rulings = book.mythras
    hardships = (setting.humidity <= rulings.arid_at) + (setting.air >= rulings.hot_at)
    return (rulings.thirst_onset, rulings.thirst_onset_harsh, rulings.thirst_onset_desert)[hardships]


class Mythras:
    title = "Mythras"
    counts_points = False

    def gist(self, book: RuleBook, setting: Setting) -> Hashable:
        return (
            setting.air,
            row_for(book.winds, setting.felt_wind).cooler,
            row_for(book.humidities, setting.humidity).dehydration,
            setting.humidity <= book.mythras.arid_at,
            setting.shelter.name,
            setting.fire > 0,
        )

    def assess(self, book: RuleBook, wearer: Wearer, setting: Setting) -> Risk:
        rulings, rows = book.mythras, book.temperatures
        terms = [Term("Air", setting.air)]
        terms += [Term(effect.name, effect.degrees) for effect in wearer.effects if effect.degrees]
        temperature = total(terms)
        first = row_index(rows, temperature)

        protection, needed = _protection(wearer, first), rows[first].clothing
        suitable = wearer.suitably_dressed
        if suitable is None:
            suitable = needed is None or protection >= needed

        shifts = _shifts(book, wearer, setting, temperature, suitable)
        row = rows[shifts[-1][1] if shifts else first]
        rate = None if setting.shelter.name == "haven" else row.rate
        if not suitable and first == GLACIAL and rate:
            onset = rate
        else:
            onset = _up(
                wearer.con * HOUR * (rulings.exposure_onset if suitable else rulings.ill_dressed_onset)
            )
        strain = LevelStrain(
            exposure_onset=onset,
            exposure_rate=rate,
            thirst_onset=_up(wearer.con * HOUR * _thirst_hours(book, setting) * wearer.thirst_onset),
            thirst_rate=row_for(book.humidities, setting.humidity).dehydration,
            hunger_onset=_up(wearer.con * rulings.hunger_onset) * DAY,
            hunger_rate=rulings.hunger_rate,
        )
        named_shifts = tuple(Shift(cause, rows[to].name) for cause, to in shifts)
        return Risk(
            tuple(terms),
            temperature,
            rows[first].name,
            named_shifts,
            row.name,
            protection,
            needed,
            suitable,
            strain,
        )

    def course(self, body: Body) -> LevelCourse:
        return LevelCourse(body)
