"""Finds a character's row in the temperature table, which sets how often Endurance is rolled."""

from typing import NamedTuple

from gm_weather.model.arithmetic import round_up
from gm_weather.model.minutes import HOUR
from gm_weather.model.record import Record
from gm_weather.model.rule_book import RAGS, ClimateRowName, Species
from gm_weather.model.tables import row_for, row_index
from gm_weather.rulesets.inputs import Environment, Subject, Term, is_immune, total
from gm_weather.rulesets.mythras.course import LevelStrain
from gm_weather.rulesets.mythras.tables import MythrasBook
from gm_weather.weather.magic import shifted_temperature

# Indexes in the temperature table.
GLACIAL = 0
CHILL = 3
COOL = 4
WARM = 5
HOT = 6


class RowMove(NamedTuple):
    cause: str
    row: ClimateRowName


class RowConditions(Record, frozen=True, gc=False, cache_hash=True):
    air: int
    wind: str  # its name, if it shifts the row
    wind_rows: int  # by which the wind cools
    shade: bool
    holds_warmth: bool  # of a fire
    haven: bool
    fire: bool


class RowAssessment(NamedTuple):
    terms: tuple[Term, ...]
    temperature: int  # air and effects
    feels_like: float  # that, moved into the final row
    first_row: ClimateRowName  # before the shifts
    shifts: tuple[RowMove, ...]
    row: ClimateRowName
    protection: int  # the clothing's total in the column that counts
    needed: int | None  # the protection that is suitable, or None if any is
    suitable: bool
    strain: LevelStrain


def _protection(subject: Subject, row: int) -> int:
    values = [
        (garment.warm if row == HOT else garment.cold, subject.loosens(garment))
        for garment in subject.garments
        if not garment.armour
    ]
    rags = sum(effect.degrees for effect in subject.effects if effect.name == RAGS and row != HOT)
    return rags + sum(value for value, loose in values if value > 0 or not loose)


def unclothed_human(environment: Environment) -> Subject:
    return Subject(
        species=Species(name="", low_survivable=0, low_optimal=0, high_optimal=0, high_survivable=0),
        garments=(),
        effects=(),
        wet=environment.soaking,
        resting=False,
        keeps_clothes_on=False,
        sheds_armour=False,
        suitably_dressed=None,
        con=12,
    )


def row_conditions(book: MythrasBook, environment: Environment) -> RowConditions:
    wind = row_for(book.winds, environment.felt_wind)
    shelter = environment.shelter
    return RowConditions(
        air=environment.air,
        wind=wind.name if wind.cooler else "",
        wind_rows=wind.cooler,
        shade=shelter.shade,
        holds_warmth=shelter.shade or shelter.indoor_fire,
        haven=environment.is_safe,
        fire=environment.fire > 0,
    )


def _shifts(
    book: MythrasBook, subject: Subject, conditions: RowConditions, temperature: int, suitable: bool
) -> list[tuple[str, int]]:
    """Gives each cause that moves the row, with the row that it leads to."""
    if conditions.haven:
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
        if subject.wet:
            move("Wet", max(coolest, row - rulings.wet_rows))
        move(conditions.wind, max(coolest, row - conditions.wind_rows))
    if row == HOT and conditions.shade and temperature <= rulings.shade_up_to:
        move("Shelter", WARM)
    bearable = rulings.shade_up_to if conditions.shade else book.temperatures[WARM].up_to
    if row == HOT and temperature - book.heat_hardiness(subject.species) <= bearable:
        move("Hardiness", WARM)
    if row <= CHILL and conditions.fire:
        snug = conditions.holds_warmth or (suitable and row != GLACIAL)
        move("Fire", COOL if snug else min(COOL, row + rulings.fire_rows))
    is_in_bed = conditions.holds_warmth and any(garment.only_resting for garment in subject.garments)
    if row <= CHILL and is_in_bed and suitable and not subject.wet:
        move("Bedding", min(COOL, row + rulings.bedding_rows))
    if not COOL <= row <= WARM and is_immune(subject, cold=row < COOL):
        move("Immunity", COOL if row < COOL else WARM)
    return shifts


def assess_row(book: MythrasBook, subject: Subject, conditions: RowConditions) -> RowAssessment:
    rulings = book.mythras
    rows = book.temperatures
    terms = [Term("Air", conditions.air)]
    terms += [Term(effect.name, effect.degrees) for effect in subject.effects if effect.degrees]
    # The table is about humans. A hardier species reads it from a warmer place, as far as Cool.
    if (hardiness := min(book.cold_hardiness(subject.species), rows[CHILL].up_to + 1 - total(terms))) > 0:
        terms.append(Term("Hardiness", hardiness))
    temperature = total(terms)
    first = row_index(rows, temperature)
    protection = _protection(subject, first)
    if subject.wet and first != HOT:
        protection += book.soaked.cold
    needed = rows[first].clothing
    suitable = subject.suitably_dressed
    if suitable is None:
        suitable = needed is None or protection >= needed
    shifts = _shifts(book, subject, conditions, temperature, suitable)
    last = shifts[-1][1] if shifts else first
    rate = None if conditions.haven else rows[last].rate
    if not suitable and first == GLACIAL and rate:
        onset = rate
    else:
        onset = round_up(
            subject.con * HOUR * (rulings.exposure_onset if suitable else rulings.ill_dressed_onset)
        )
    strain = LevelStrain(onset, None)
    if rate:
        is_snug = suitable and not (subject.wet and last < COOL)
        prevents_recovery = rate < rulings.no_recovery_rate or (
            rate == rulings.no_recovery_rate and not is_snug
        )
        strain = LevelStrain(onset, rate, heat=last > COOL, prevents_recovery=prevents_recovery)
    return RowAssessment(
        terms=tuple(terms),
        temperature=temperature,
        feels_like=temperature if last == first else shifted_temperature(book, temperature, last - first),
        first_row=rows[first].name,
        shifts=tuple(RowMove(cause, rows[to].name) for cause, to in shifts),
        row=rows[last].name,
        protection=protection,
        needed=needed,
        suitable=suitable,
        strain=strain,
    )
