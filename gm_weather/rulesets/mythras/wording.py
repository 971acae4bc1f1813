"""Describes a character's fatigue level and dangers for the roster, the breakdown and the chat."""

from collections.abc import Iterator

from gm_weather.model.minutes import DAY, HOUR, NEVER
from gm_weather.model.scores import endurance
from gm_weather.rulesets.mythras.assessment import RowAssessment
from gm_weather.rulesets.mythras.course import LevelCourse
from gm_weather.rulesets.mythras.entries import DANGERS, Danger
from gm_weather.rulesets.mythras.state import DEAD
from gm_weather.rulesets.status import Breakdown, BreakdownLine, Column, Standing, Status, term_lines
from gm_weather.text.cells import NOTHING, Cell, Tone
from gm_weather.text.numbers import number
from gm_weather.text.phrases import joined, sentence
from gm_weather.text.spans import short_span_words, span_words
from gm_weather.text.weather_words import rate_words, short_rate_words

LEVEL_COLUMNS = (
    Column("Rate", tip="How often they roll Endurance once exposure has set in"),
    Column(
        "Fatigue", stretch=1, tip="Each failed Endurance roll costs a level, and rest in safety gives it back"
    ),
    Column("Skills", gives_way=True, tip="The grade of all their skill rolls, from fatigue and the wind"),
    Column("Exposure", tip="The time until their next Endurance roll against cold or heat", foretells=True),
    Column("Thirst", gives_way=True, tip="The time until their next Endurance roll against thirst"),
    Column("Hunger", gives_way=True, tip="The time until their next Endurance roll against hunger"),
)
_SET_IN: dict[Danger, str] = {"exposure": "Exposed", "thirst": "Parched", "hunger": "Starving"}


def level_status(found: RowAssessment, course: LevelCourse, standing: Standing) -> Status:
    wind = standing.environment.felt_wind
    rate = found.strain.exposure_rate
    grade = course.skill_grade(wind)
    metres = course.movement(wind)
    tone: Tone = "danger" if course.down else "warning" if course.level else "good"
    fatigue = Cell(course.row.name, tone=tone, bar=0.0 if course.dead else 1 - course.level / DEAD)
    skills = Cell(sentence(grade), f"Movement {metres}")
    rolls = {danger: _next_roll(course, danger) for danger in DANGERS}
    if standing.active:
        rate_tone: Tone = (
            "warning" if "exposure" in _threats(course, standing) else "plain" if rate else "good"
        )
        how_often = Cell(short_rate_words(rate), found.row, rate_tone, strong=True)
        cells = (how_often, fatigue, skills, *(roll or Cell(NOTHING) for roll in rolls.values()))
    else:
        cells = (Cell(NOTHING), fatigue, *[Cell(NOTHING)] * 4)
    feels = "suffering from" if course.exposed else "feeling"
    return Status(
        trouble=_trouble(course, standing),
        cells=cells,
        breakdown=_breakdown(found, course, standing),
        data={
            "fatigue_level": course.row.name,
            "exposure_rate": rate if standing.active else None,
            "skill_grade": grade,
            "movement": metres,
        },
        effects=(
            *(
                [f"{feels} the {'heat' if course.strain.heat else 'cold'}"]
                if rate and not course.down
                else []
            ),
            *([] if grade == "Standard" or course.down else [f"skills {sentence(grade)}"]),
        ),
    )


def _threats(course: LevelCourse, standing: Standing) -> dict[Danger, int]:
    """Gives the minutes to each danger's next roll that is a cause for alarm."""
    threats = {danger: minutes for danger in DANGERS if (minutes := course.until_roll(danger))}
    for danger in threats.keys() - {"exposure"}:
        threats[danger] = course.need(danger).countdown() or threats[danger]
    is_mild = (course.strain.exposure_rate or 0) >= DAY
    in_sight = min(standing.until_camp, 2 * HOUR if is_mild else NEVER)
    if threats.get("exposure", 0) > in_sight and not course.has_set_in("exposure"):
        del threats["exposure"]
    return threats


def _trouble(course: LevelCourse, standing: Standing) -> tuple[str, Tone] | None:
    if course.down:
        return "Down", "danger"
    for danger in DANGERS:
        if course.has_set_in(danger):
            return _SET_IN[danger], "danger"
    if threats := _threats(course, standing):
        is_rationed = all(danger != "exposure" and course.need(danger).short for danger in threats)
        return "Rationed" if is_rationed else "At risk", "warning"
    is_shown = course.is_spent or (course.level and not course.recovering)
    return (course.row.name, "warning") if is_shown else None


def _next_roll(course: LevelCourse, danger: Danger) -> Cell | None:
    minutes = course.until_roll(danger) if danger == "exposure" else course.need(danger).countdown()
    if minutes is None:
        return None
    return Cell(short_span_words(minutes), "to roll", "danger" if course.has_set_in(danger) else "plain")


def _breakdown(found: RowAssessment, course: LevelCourse, standing: Standing) -> Breakdown:
    character = course.body.character
    units = standing.units
    rate = found.strain.exposure_rate
    about = f"{character.species} · CON {character.con} · Endurance {endurance(character)}%"
    lines = term_lines(found.terms, standing) if len(found.terms) > 1 else []
    lines.append(
        BreakdownLine(f"{'Comes to' if lines else 'Air'} {units.rounded(found.temperature)}", found.first_row)
    )
    lines += [BreakdownLine(shift.cause, f"→ {shift.row}") for shift in found.shifts]
    if rate and found.needed is not None:
        if character.suitably_dressed is not None:
            lines.append(
                BreakdownLine("Clothing, as you rule", "suitable" if found.suitable else "unsuitable")
            )
        elif found.suitable:
            lines.append(BreakdownLine("Clothing", "suitable"))
        else:
            fault = "too hot" if found.first_row == "Hot" else "too thin"
            lines.append(
                BreakdownLine("Clothing", f"{fault} by {units.degrees(found.needed - found.protection)}")
            )
    lines.append(BreakdownLine("Exposure rate", rate_words(rate), total=True))
    return Breakdown(about, tuple(lines), *_nearest_danger(course, standing), tuple(_notes(course)))


def _notes(course: LevelCourse) -> Iterator[str]:
    if course.level:
        lost = {"initiative": course.row.initiative_lost, "action points": course.row.action_points_lost}
        needs = "rolls fail" if course.target is None else f"Endurance rolls need {course.target}"
        yield f"{course.row.name}: " + joined(
            [needs, *(f"{name} {number(-by)}" for name, by in lost.items() if by)]
        )
    if course.recovering:
        yield f"Recovers a level in {span_words(max(1, course.recovery_time - course.rest), 2)}"
    elif course.level and not course.dead and course.strain.prevents_recovery:
        yield f"Too {'hot' if course.strain.heat else 'cold'} to recover"


def _nearest_danger(course: LevelCourse, standing: Standing) -> tuple[str, Tone]:
    threats = _threats(course, standing)
    minutes = course.until_roll("exposure")
    if not threats or (
        minutes
        and minutes <= standing.until_camp
        and minutes < min(threats.values())
        and "exposure" not in threats
        and not course.body.is_deprived
    ):
        if minutes is None:
            return "In no danger", "good"
        if minutes > standing.until_camp:
            return "They camp before any roll falls due", "good"
        return f"First roll against exposure in {span_words(minutes, 2)}", "plain"
    danger = min(threats, key=lambda threat: (not course.has_set_in(threat), threats[threat]))
    until = span_words(threats[danger], 2)
    if course.has_set_in(danger):
        return f"{danger.capitalize()} has set in: next roll in {until}", "danger"
    return f"First roll against {danger} in {until}", "warning"
