"""One character's sum, term by term, and what it comes to."""

from typing import NamedTuple

from gm_weather.model.entries import DANGERS
from gm_weather.play.person import Person
from gm_weather.reports.conditions import rate_words
from gm_weather.reports.log_lines import Tone
from gm_weather.reports.roster import hourly_loss
from gm_weather.reports.units import Scale, dice, number, signed, span
from gm_weather.rules import scores
from gm_weather.rules.levels import LevelCourse
from gm_weather.rules.mythras import Risk
from gm_weather.rules.points import PointCourse
from gm_weather.rules.protocol import Term
from gm_weather.rules.runequest import Degrees, total
from gm_weather.rules.weather_number import Gap

_SPARED = {
    "": "Comfortable",
    "haven": "Safe in a haven",
    "immune": "Immune: no loss",
    "tolerance": "Within tolerance: no loss",
}


class SumLine(NamedTuple):
    label: str
    value: str
    total: bool = False


class Sum(NamedTuple):
    about: str  # the line under the name
    lines: tuple[SumLine, ...]
    verdict: str
    tone: Tone
    notes: tuple[str, ...]


def sum_for(person: Person) -> Sum:
    scale, found, course = Scale(person.stage.campaign.units), person.assessment, person.course
    if isinstance(course, PointCourse) and isinstance(found, Degrees | Gap):
        result = _points(person, scale, course, found)
    else:
        assert isinstance(course, LevelCourse) and isinstance(found, Risk)
        result = _levels(person, scale, course, found)
    if course.dead:
        return result._replace(verdict="Dead", tone="danger", notes=())
    if person.character.aside:
        return result._replace(verdict="Set aside: time does not touch them", tone="quiet", notes=())
    return result._replace(notes=(*result.notes, *_needs(person)))


def _degree_lines(scale: Scale, terms: tuple[Term, ...]) -> list[SumLine]:
    first, *others = terms
    lines = [SumLine(first.name, number(scale.reading(first.value)))]
    for term in others:
        loosened = (
            f", loosened from {signed(scale.difference(term.value + term.loosened))}" if term.loosened else ""
        )
        lines.append(SumLine(term.name + loosened, signed(scale.difference(term.value))))
    return lines


def _points(person: Person, scale: Scale, course: PointCourse, found: Degrees | Gap) -> Sum:
    species = person.wearer.species
    lines = _degree_lines(scale, found.terms)
    if isinstance(found, Degrees):
        about = f"{species.name} · optimal {scale.range(species.low_optimal, species.high_optimal)}"
        lines.append(SumLine("Feels like", scale.temperature(found.temperature), total=True))
        why = f"{scale.degrees(abs(found.beyond))} {'below' if found.beyond < 0 else 'above'} optimal"
        why += f", {scale.degrees(course.strain.dice)} past survivable" if course.harmful else ""
    else:
        about, why = species.name, f"Gap {found.gap}"
        by_gm = person.site.setting.weather_number is not None and found.spared != "haven"
        lines = [] if by_gm else lines
        label = (
            "Weather number, as set" if by_gm else f"Weather number for {scale.rounded(found.temperature)}"
        )
        lines.append(SumLine(label, signed(found.weather_number), total=True))
        lines += [
            SumLine(term.name + ", left off" * bool(term.loosened), signed(term.value))
            for term in found.clothing
        ]
        lines.append(SumLine("Clothing number", signed(total(found.clothing)), total=True))
    notes = [f"{number(-course.skill_penalty)}% on rolls from fatigue"] * bool(course.skill_penalty)
    if course.strain.reading is None:
        regains = f": regains {dice(course.rulings.rest_dice)} FP an hour" if course.recovering else ""
        verdict = _SPARED[found.spared] if not regains else f"Resting{regains}"
        return Sum(about, tuple(lines), verdict, "good", tuple(notes))
    loss = " and ".join(filter(None, hourly_loss(person, course)))
    return Sum(
        about, tuple(lines), f"{why}: {loss} an hour", "danger" if course.harmful else "warning", tuple(notes)
    )


def _levels(person: Person, scale: Scale, course: LevelCourse, found: Risk) -> Sum:
    character, row, rate = person.character, course.row, found.strain.exposure_rate
    about = f"{character.species} · CON {character.con} · Endurance {scores.endurance(character)}%"
    lines = _degree_lines(scale, found.terms) if len(found.terms) > 1 else []
    lines.append(
        SumLine(
            f"{'Air' if not lines else 'Comes to'} {scale.temperature(found.temperature)}", found.first_row
        )
    )
    lines += [SumLine(shift.cause, f"→ {shift.row}") for shift in found.shifts]
    if rate and found.needed is not None:
        has, needs = (signed(scale.difference(each)) for each in (found.protection, found.needed))
        judged = f"Clothing {has}, needs {needs}"
        label = judged if character.suitably_dressed is None else "Clothing, by the GM's word"
        lines.append(SumLine(label, "suitable" if found.suitable else "unsuitable"))
    lines.append(SumLine("Exposure rate", rate_words(rate), total=True))

    notes = []
    if course.level:
        penalties = [f"initiative {number(-row.initiative_lost)}"] * bool(row.initiative_lost)
        penalties += [f"action points {number(-row.action_points_lost)}"] * bool(row.action_points_lost)
        needs = "rolls fail" if course.target is None else f"Endurance rolls need {course.target}"
        notes.append(f"{row.name}: {', '.join([needs, *penalties])}")
    if course.recovering:
        notes.append(f"Recovers a level in {span(max(1, course.recovery_time - course.rest), 2)}")
    return Sum(about, tuple(lines), *_nearest_danger(course), tuple(notes))


def _nearest_danger(course: LevelCourse) -> tuple[str, Tone]:
    counting = {each: minutes for each in DANGERS if (minutes := course.until_roll(each))}
    if not counting:
        return "In no danger", "good"
    danger = min(counting, key=lambda each: (not course.has_set_in(each), counting[each]))
    until = span(counting[danger], 2)
    if course.has_set_in(danger):
        return f"{danger.capitalize()} has set in: next roll in {until}", "danger"
    if course.is_rationed(danger):
        return f"Half rations: next roll in {until}", "warning"
    return f"First roll against {danger} in {until}", "warning"


def _needs(person: Person) -> list[str]:
    notes = []
    if person.wet:
        left = person.until_dry
        notes.append(f"Dry in {span(left, 2)}" if left else "Wet, and not drying")
    for name, want in person.wants.items():
        if want.lacking and want.without:
            notes.append(f"Without {name} for {span(want.without, 2)}")
        elif want.short:
            notes.append(f"On half rations of {name}")
    return notes
