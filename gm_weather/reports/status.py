"""The roster, the log, the outlook and the weather for a terminal or a script."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from gm_weather.model.base import DAY, HOUR, named
from gm_weather.model.campaign import Campaign
from gm_weather.model.defaults import built_in_climates
from gm_weather.model.entries import Entry
from gm_weather.model.group import Group
from gm_weather.play.engine import standing
from gm_weather.play.outlook import Outlook
from gm_weather.play.person import Person
from gm_weather.play.reconcile import reconcile
from gm_weather.play.weather import sky_of, weather_at
from gm_weather.reports import roster
from gm_weather.reports.conditions import group_line
from gm_weather.reports.dates import long_date, short_date, time_of
from gm_weather.reports.log_lines import Narrator
from gm_weather.reports.prospects import odds_words, percent
from gm_weather.rules import RULE_SETS, scores
from gm_weather.rules.levels import LevelCourse
from gm_weather.rules.points import PointCourse
from gm_weather.rules.precipitation import falling
from gm_weather.rules.runequest import Degrees
from gm_weather.rules.weather_number import Gap


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(text.ljust(width) for text, width in zip(row, widths, strict=True)).rstrip() for row in rows
    ]


def now_line(campaign: Campaign) -> str:
    return f"{time_of(campaign.date)}, {long_date(campaign.current_calendar, campaign.date)}"


def status_lines(campaign: Campaign) -> list[str]:
    lines = [f"{campaign.name} ({RULE_SETS[campaign.rules].title})", now_line(campaign)]
    for party in standing(campaign).parties:
        lines += ["", f"{party.group.name}: {group_line(party)}"]
        rows = [[cell.words for cell in roster.cells(person)] for person in party.members]
        lines += aligned([roster.COLUMNS[campaign.rules], *rows]) if rows else []
    return lines


def entry_lines(campaign: Campaign, entries: Iterable[Entry]) -> Iterator[str]:
    """Each entry on a line of its own, with tabs between its parts."""
    narrator, calendar = Narrator(campaign), campaign.current_calendar
    for entry in entries:
        date, line = narrator.date(entry), narrator.line(entry)
        parts = (
            f"{short_date(calendar, date)} {time_of(date)}",
            narrator.name(entry.who),
            line.text,
            line.result,
        )
        yield "\t".join(" ".join(part.split()) for part in parts).rstrip()


def status_data(campaign: Campaign) -> dict[str, Any]:
    return {
        "name": campaign.name,
        "rules": campaign.rules,
        "minute": campaign.minute,
        "date": now_line(campaign),
        "characters": [_character_data(person) for person in standing(campaign).people],
    }


def _character_data(person: Person) -> dict[str, Any]:
    character, course, found = person.character, person.course, person.assessment
    data: dict[str, Any] = {
        "name": character.name,
        "group": character.group,
        "species": character.species,
        "str": character.strength,
        "con": character.con,
        "siz": character.siz,
        "endurance": scores.endurance(character),
        "wearing": character.wearing,
        "wet": character.wet,
        "down": course.down,
        "dead": course.dead,
        "minutes_without_food": character.timers.food.without,
        "minutes_without_water": character.timers.water.without,
    }
    if isinstance(found, Degrees):
        data["effective_temperature"] = found.temperature
    if isinstance(found, Gap):
        data |= {"weather_number": found.weather_number, "gap": found.gap}
    if isinstance(course, PointCourse):
        data |= {
            "hourly_fatigue": course.strain.fatigue if person.active else 0,
            "hourly_dice": course.strain.dice if person.active else 0,
            "fatigue_points": course.fatigue,
            "hit_points": course.hit_points,
        }
    if isinstance(course, LevelCourse):
        wind = person.site.setting.felt_wind
        data |= {
            "fatigue_level": course.row.name,
            "exposure_rate": course.strain.exposure_rate if person.active else None,
            "skill_grade": course.skill_grade(wind),
            "movement": course.movement(wind),
        }
    return data


def outlook_lines(campaign: Campaign, outlook: Outlook) -> list[str]:
    rows = [("Character", "Down", "Dead", "")]
    for character in campaign.characters:
        odds = outlook.odds(character.id)
        rows.append((character.name, percent(odds.down), percent(odds.dead), odds_words(campaign, odds)))
    return aligned(rows)


def outlook_data(campaign: Campaign, outlook: Outlook) -> dict[str, Any]:
    keys = ("name", "chance_down", "chance_dead", "minutes_to_down", "minutes_to_dead")
    rows = [(character.name, *outlook.odds(character.id)) for character in campaign.characters]
    return {"characters": [dict(zip(keys, row, strict=True)) for row in rows]}


def weather_rows(climate: str, days: int, seed: int) -> Iterator[str]:
    """CSV of what a Gregorian campaign with this seed meets from its first day."""
    group = Group("Party", climate=named(climate, built_in_climates(), "climate").name)
    campaign = reconcile(Campaign(seed=seed, calendar="gregorian", groups=(group,)))
    book, sky, midnight = campaign.rule_book, sky_of(campaign, campaign.groups[0]), -(campaign.date % DAY)
    yield "day,hour,temperature,humidity,wind,precipitation,falling"
    for hour in range(days * 24):
        weather = weather_at(book, sky, midnight + hour * HOUR)
        figures = (weather.temperature, weather.humidity, weather.wind, weather.precipitation)
        cells = (f"{each + 0.0:g}" for each in (hour // 24 + 1, hour % 24, *figures))
        yield ",".join([*cells, falling(book, weather)])
