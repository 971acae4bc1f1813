"""The roster as a table. Its columns belong to the rule set."""

from typing import NamedTuple

from gm_weather.model.base import DAY, HOUR
from gm_weather.model.campaign import RulesName
from gm_weather.model.entries import DANGERS, Danger
from gm_weather.play.person import Person
from gm_weather.reports.conditions import rate_words
from gm_weather.reports.log_lines import Tone
from gm_weather.reports.units import Scale, dice, number, sentence, signed, span
from gm_weather.rules.levels import DEAD, LevelCourse
from gm_weather.rules.mythras import Risk
from gm_weather.rules.points import PointCourse
from gm_weather.rules.runequest import Degrees, total
from gm_weather.rules.weather_number import Gap

COLUMNS: dict[RulesName, tuple[str, ...]] = {
    "runequest": ("Character", "Wearing", "Feels like", "Each hour", "Fatigue", "Hit points", "State"),
    "weather-number": ("Character", "Wearing", "Gap", "Each hour", "Fatigue", "Hit points", "State"),
    "mythras": ("Character", "Wearing", "Rate", "Fatigue", "Skills", "Exposure", "Thirst", "Hunger", "State"),
}
# State is a shape as well as a word and a colour.
SHAPES: dict[Tone, str] = {"good": "●", "warning": "▲", "danger": "✖", "quiet": "○", "plain": ""}
NOTHING = "—"


class Cell(NamedTuple):
    text: str
    detail: str = ""
    tone: Tone = "plain"
    strong: bool = False
    bar: float | None = None  # how full, drawn in `tone`; below zero, how near to collapse

    @property
    def words(self) -> str:
        return f"{self.text} ({self.detail})" if self.detail else self.text


def cells(person: Person) -> tuple[Cell, ...]:
    character, course, found = person.character, person.course, person.assessment
    if isinstance(course, PointCourse) and isinstance(found, Degrees | Gap):
        middle = _point_cells(person, course, found)
    else:
        assert isinstance(course, LevelCourse) and isinstance(found, Risk)
        middle = _level_cells(person, course, found)
    rolls_own = character.own_dice and isinstance(course, LevelCourse)
    notes = ["wet"] * person.wet + ["kept on"] * character.keeps_clothes_on
    notes += [effect.name for effect in character.effects]
    return (
        Cell(
            character.name,
            character.species + ", own dice" * rolls_own,
            "plain" if person.active else "quiet",
            strong=True,
        ),
        Cell(", ".join(character.wearing) or NOTHING, ", ".join(notes)),
        *middle,
        state(person),
    )


def hourly_loss(person: Person, course: PointCourse) -> tuple[str, str]:
    """The fatigue and the hit points that an hour costs."""
    strain, rulings = course.strain, person.stage.book.runequest
    if not strain.dice:
        return f"{strain.fatigue} FP", ""
    return (
        f"{dice(rulings.fatigue_dice, strain.dice, strain.fatigue)} FP",
        f"{dice(rulings.wound_dice, strain.dice)} HP",
    )


def time_without(person: Person) -> list[str]:
    wants = [(name, want) for name, want in person.wants.items() if want.lacking and want.without]
    return [f"no {name} {_roughly(want.without)}" for name, want in reversed(wants)]


def _roughly(minutes: int) -> str:
    return f"{minutes // HOUR} h" if HOUR <= minutes < 4 * DAY else span(minutes, 1)


def state(person: Person) -> Cell:
    course = person.course
    word: str
    tone: Tone
    if course.dead:
        word, tone = "Dead", "danger"
    elif person.character.aside:
        word, tone = "Set aside", "quiet"
    elif isinstance(course, PointCourse):
        word, tone = _point_state(person, course)
    else:
        assert isinstance(course, LevelCourse)
        word, tone = _level_state(person, course)
    detail = ", ".join(time_without(person)) if person.active else ""
    return Cell(f"{SHAPES[tone]} {word}", detail, tone, strong=True)


def _at_ease(person: Person) -> tuple[str, Tone]:
    return "Resting" if person.body.resting else "Fine", "good"


def _point_state(person: Person, course: PointCourse) -> tuple[str, Tone]:
    if course.down:
        return "Collapsed", "danger"
    if (reading := course.strain.reading) is None:
        return ("Weary", "warning") if course.fatigue < 0 and not person.body.resting else _at_ease(person)
    if course.harmful:
        return "Freezing" if reading.beyond < 0 else "Burning", "danger"
    return "Cold" if reading.beyond < 0 else "Hot", "warning"


def _level_state(person: Person, course: LevelCourse) -> tuple[str, Tone]:
    if course.down:
        return "Down", "danger"
    words: dict[Danger, str] = {"exposure": "Exposed", "thirst": "Parched", "hunger": "Starving"}
    for danger in DANGERS:
        if course.has_set_in(danger):
            return words[danger], "danger"
    if counting := [danger for danger in DANGERS if course.until_roll(danger)]:
        return "Rationed" if all(map(course.is_rationed, counting)) else "At risk", "warning"
    return ("Weary", "warning") if course.level and not person.body.resting else _at_ease(person)


def _point_cells(person: Person, course: PointCourse, found: Degrees | Gap) -> tuple[Cell, ...]:
    tone: Tone = "danger" if course.harmful else "good" if course.strain.reading is None else "warning"
    if isinstance(found, Degrees):
        feels = Cell(Scale(person.stage.campaign.units).rounded(found.temperature), "", tone, strong=True)
    else:
        numbers = f"weather {signed(found.weather_number)}, clothes {signed(total(found.clothing))}"
        feels = Cell(str(found.gap), numbers, tone, strong=True)
    each_hour = Cell(NOTHING)
    if not person.active:
        feels = Cell(NOTHING)
    elif course.strain.reading is not None:
        each_hour = Cell(*hourly_loss(person, course))
    elif course.recovering:
        each_hour = Cell(f"regains {dice(course.rulings.rest_dice)}")
    penalty = f" ({number(-course.skill_penalty)}%)" if course.skill_penalty else ""
    fatigue = _gauge(course.fatigue, course.max_fatigue)
    if course.fatigue < 0:
        fatigue = fatigue._replace(bar=-course.fatigue / course.floor)
    return (
        feels,
        each_hour,
        fatigue._replace(text=fatigue.text + penalty),
        _gauge(course.hit_points, course.max_hit_points),
    )


def _gauge(now: int, most: int) -> Cell:
    full = max(0, now) / most if most > 0 else 0.0
    tone: Tone = "good" if full > 0.5 else "warning" if full > 0.2 else "danger"
    return Cell(f"{number(now)} / {number(most)}", tone=tone, bar=full)


def _level_cells(person: Person, course: LevelCourse, found: Risk) -> tuple[Cell, ...]:
    wind, rate = person.site.setting.felt_wind, found.strain.exposure_rate
    tone: Tone = "danger" if course.down else "warning" if course.level else "good"
    fatigue = Cell(course.row.name, tone=tone, bar=0.0 if course.dead else 1 - course.level / DEAD)
    if not person.active:
        return Cell(NOTHING), fatigue, *[Cell(NOTHING)] * 4
    return (
        Cell(rate_words(rate).removeprefix("Every "), found.row, "warning" if rate else "good", strong=True),
        fatigue,
        Cell(sentence(course.skill_grade(wind)), f"moves {course.movement(wind)} m"),
        *(_next_roll(person, course, danger) for danger in DANGERS),
    )


def _next_roll(person: Person, course: LevelCourse, danger: Danger) -> Cell:
    minutes = course.until_roll(danger)
    if (
        minutes is None
        and danger != "exposure"
        and person.on_last_ration("water" if danger == "thirst" else "food")
    ):
        minutes = course.until_roll_after_ration(danger)
    if minutes is None:
        return Cell(NOTHING)
    short = (
        span(minutes, 2).replace(" days", "d").replace(" day", "d").replace(" h", "h").replace(" min", "m")
    )
    return Cell(short, "to roll", "danger" if course.has_set_in(danger) else "plain")
