"""Describes a character's fatigue points and hit points for the roster, the breakdown and the chat."""

from typing import NamedTuple

from gm_weather.rulesets.ease_words import ease_words
from gm_weather.rulesets.runequest.assessment import DegreeAssessment, Spared
from gm_weather.rulesets.runequest.course import COMFORT, PointCourse
from gm_weather.rulesets.status import Breakdown, BreakdownLine, Column, Standing, Status, term_lines
from gm_weather.text.cells import NOTHING, Cell, Tone
from gm_weather.text.numbers import dice_words, number
from gm_weather.text.phrases import joined

POINT_COLUMNS = (
    Column(
        "Each hour",
        stretch=1,
        gives_way=True,
        tip="What an hour of this costs in fatigue and hit points",
        foretells=True,
    ),
    Column(
        "Fatigue",
        stretch=1,
        tip="Below zero, rolls are harder and the bar fills from the right. When it is full they collapse",
    ),
    Column("Hit points", stretch=1, tip="Lost past the survivable limit, and to thirst and hunger"),
)
_SPARED: dict[Spared, str] = {
    "haven": "Safe in a haven",
    "immune": "Immune: no loss",
    "tolerance": "Within tolerance: no loss",
}


class VariantStatus(NamedTuple):
    """Holds the part of a status that differs between RuneQuest and its variant."""

    cell: Cell
    about: str
    lines: list[BreakdownLine]
    why: str  # the reason for a loss
    spared: Spared
    ease: str  # how they are, if it costs them nothing
    data: dict[str, object]


def degree_judgement(found: DegreeAssessment, standing: Standing) -> VariantStatus:
    units = standing.units
    species = standing.subject.species
    lines = term_lines(found.terms, standing)
    lines.append(BreakdownLine("Feels like", units.temperature(found.feels_like), total=True))
    why = f"{units.degrees(abs(found.beyond))} {'below' if found.beyond < 0 else 'above'} optimal"
    if found.strain.dice:
        why += f", {units.degrees(found.strain.dice)} past survivable"
    return VariantStatus(
        cell=Cell(units.rounded(found.feels_like)),
        about=f"{species.name} · optimal {units.range(species.low_optimal, species.high_optimal)}",
        lines=lines,
        why=why,
        spared=found.spared,
        ease=ease_words(standing.subject, standing.environment),
        data={"effective_temperature": found.feels_like},
    )


def point_status(judgement: VariantStatus, course: PointCourse, active: bool) -> Status:
    strain = course.strain if active else COMFORT
    tone: Tone = "danger" if strain.dice else "good" if strain.reading is None else "warning"
    each_hour = Cell(NOTHING)
    verdict = _SPARED.get(judgement.spared) or judgement.ease
    verdict_tone = tone
    if active and strain.reading is None and (worse := _worse_than_the_weather(course)):
        verdict = worse
        verdict_tone = "danger"
    effects = []
    if strain.reading is not None and course.fatigue <= course.floor and not strain.dice:
        verdict = f"{judgement.why}: they cannot recover"
    elif strain.reading is not None:
        each_hour = Cell(*_hourly_loss(course))
        loss = joined([each_hour.text, each_hour.detail], " and ")
        verdict = f"{judgement.why}: {loss} an hour"
        effects.append(f"losing {loss} an hour")
    elif active and course.recovering:
        each_hour = Cell(f"regains {dice_words(course.rulings.rest_dice)}")
        verdict = f"Resting: {each_hour.text} FP an hour"
    fatigue = _fatigue_cell(course)
    wounds = _bar_cell(course.hit_points, course.max_hit_points)
    notes = [f"{number(-course.skill_penalty)}% on rolls from fatigue"] if course.skill_penalty else []
    if course.skill_penalty and not course.down:
        effects.append(f"{number(-course.skill_penalty)}% on all rolls")
    first = judgement.cell._replace(tone=tone, strong=True) if active else Cell(NOTHING)
    return Status(
        trouble=_trouble(course),
        cells=(first, each_hour, fatigue, wounds),
        breakdown=Breakdown(
            about=judgement.about,
            lines=tuple(judgement.lines),
            verdict=verdict,
            tone=verdict_tone,
            notes=tuple(notes),
        ),
        data=judgement.data
        | {
            "hourly_fatigue": strain.fatigue,
            "hourly_dice": strain.dice,
            "fatigue_points": course.fatigue,
            "hit_points": course.hit_points,
        },
        effects=tuple(effects),
    )


def _worse_than_the_weather(course: PointCourse) -> str:
    if course.down:
        return "Unconscious" if course.unconscious else "Collapsed"
    needs = [need.danger for need in (course.body.food, course.body.water) if need.has_set_in]
    return f"Suffering from {' and '.join(needs)}" if needs else ""


def _hourly_loss(course: PointCourse) -> tuple[str, str]:
    strain = course.strain
    rulings = course.rulings
    if not strain.dice:
        return f"{strain.fatigue} FP", ""
    if course.fatigue <= course.floor:
        return f"{dice_words(rulings.wound_dice, strain.dice)} HP", ""
    return (
        f"{dice_words(rulings.fatigue_dice, strain.dice, strain.fatigue)} FP",
        f"{dice_words(rulings.wound_dice, strain.dice)} HP",
    )


def _trouble(course: PointCourse) -> tuple[str, Tone] | None:
    if course.down:
        return "Unconscious" if course.unconscious else "Collapsed", "danger"
    reading = course.strain.reading
    if reading and course.harmful:
        return "Freezing" if reading.beyond < 0 else "Burning", "danger"
    if course.wounded:
        return "Wounded", "warning"
    if reading:
        return "Cold" if reading.beyond < 0 else "Hot", "warning"
    return ("Worn out", "warning") if course.is_spent else None


def _fatigue_cell(course: PointCourse) -> Cell:
    cell = _bar_cell(course.fatigue, course.max_fatigue)
    if course.fatigue >= 0:
        return cell
    return cell._replace(
        text=f"{cell.text} ({number(-course.skill_penalty)}%)", bar=-course.fatigue / course.floor
    )


def _bar_cell(now: int, most: int) -> Cell:
    full = max(0, now) / most if most > 0 else 0.0
    tone: Tone = "good" if full > 0.5 else "warning" if full > 0.2 else "danger"
    return Cell(f"{number(now)} / {number(most)}", tone=tone, bar=full)
