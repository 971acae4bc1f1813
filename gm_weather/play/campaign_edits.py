"""The GM's edits to the campaign as a whole: its date, rules, calendars, climates and log."""

import secrets
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from gm_weather.model.base import DAY, N, Refusal, find, folded, named
from gm_weather.model.calendar import Calendar
from gm_weather.model.campaign import Campaign, RulesName
from gm_weather.model.character import Character, Effect
from gm_weather.model.climate import Climate
from gm_weather.model.defaults import built_in_calendars, built_in_climates
from gm_weather.model.entries import Change, Entry, Note, Turn, Warmth
from gm_weather.model.group import Group
from gm_weather.model.limits import Text
from gm_weather.model.log import Log
from gm_weather.model.rule_book import RuleBook
from gm_weather.model.schema import from_plain
from gm_weather.play.reconcile import logged, reconcile


def new_campaign(**values: Any) -> Campaign:
    return reconcile(Campaign(seed=secrets.randbelow(10**9), **values))


def change_campaign(campaign: Campaign, **values: Any) -> Campaign:
    return reconcile(replace(campaign, **values))


def set_rules(campaign: Campaign, rules: RulesName) -> Campaign:
    if rules == campaign.rules:
        return campaign
    return reconcile(logged(replace(campaign, rules=rules), Turn(0, of="rules", to=rules)))


def add_note(campaign: Campaign, text: str, who: str = "") -> Campaign:
    if not text.strip():
        raise Refusal("The note is empty.")
    return reconcile(logged(campaign, Note(0, who, text=from_plain(text.strip(), Text, "The note"))))


def set_date(campaign: Campaign, date: int) -> Campaign:
    """A new chapter. No minutes are played, so nobody is harmed and timers keep their time."""
    if date == campaign.date:
        return campaign
    chapter = campaign.current_calendar.chapter(date, campaign.minute)
    # Before any play there is no earlier chapter to keep.
    chapters = campaign.chapters if campaign.minute else campaign.chapters[:-1]
    return reconcile(logged(replace(campaign, chapters=(*chapters, chapter)), Turn(0, of="date")))


def set_calendar(campaign: Campaign, calendar: Calendar, replacing: str = "") -> Campaign:
    """Play by a calendar, and keep it in the campaign. `replacing` names the one that it is an edit of.

    An edit keeps today's year and day of the year. Another calendar starts in its first year, at the same
    season. Either way the time of day stays, and earlier dates move with today's.
    """
    old, today = campaign.current_calendar, campaign.date // DAY
    if calendar == old:
        return campaign
    if old.name in (replacing, calendar.name):
        day = old.day(campaign.date)
        target = calendar.new_year(day.year) + min(day.day_of_year, sum(calendar.month_lengths(day.year))) - 1
    else:
        year, first = calendar.solar_year, calendar.new_year(calendar.first_year)
        into_year = (old.solar_year.phase(today) - year.phase(first)) % 1 * year.days
        target = first + round(into_year) % round(year.days)
    shift = (target - today) * DAY
    chapters = tuple(
        calendar.chapter(each.minute + old.offset(each) + shift, each.minute) for each in campaign.chapters
    )
    calendars = _kept(campaign.calendars, calendar, replacing, "calendar")
    changed = replace(campaign, calendar=calendar.name, calendars=calendars, chapters=chapters)
    return reconcile(logged(changed, Turn(0, of="calendar", to=calendar.title)))


def remove_calendar(campaign: Campaign, name: str) -> Campaign:
    if folded(name) == folded(campaign.calendar):
        raise Refusal(f"The campaign is using “{name}”. Choose another calendar first.")
    return change_campaign(
        campaign, calendars=_dropped(campaign.calendars, name, built_in_calendars(), "calendar")
    )


def keep_climate(campaign: Campaign, climate: Climate, replacing: str = "") -> Campaign:
    """Store a climate in the campaign. Groups in the one named by `replacing` follow it to its new name."""
    groups = tuple(
        replace(group, climate=climate.name) if group.climate == replacing else group
        for group in campaign.groups
    )
    return change_campaign(
        campaign, climates=_kept(campaign.climates, climate, replacing, "climate"), groups=groups
    )


def remove_climate(campaign: Campaign, name: str) -> Campaign:
    if users := [group.name for group in campaign.groups if group.climate == name]:
        raise Refusal(f"“{name}” is the climate of {', '.join(users)}.")
    return change_campaign(
        campaign, climates=_dropped(campaign.climates, name, built_in_climates(), "climate")
    )


def _kept(rows: tuple[N, ...], row: N, replacing: str, what: str) -> tuple[N, ...]:
    others = tuple(each for each in rows if each.name != replacing)
    if find(row.name, others) not in (None, row):
        raise Refusal(f"There is already a {what} named “{row.name}”.")
    return others if row in others else (*others, row)


def _dropped(rows: tuple[N, ...], name: str, built_in: tuple[N, ...], what: str) -> tuple[N, ...]:
    gone = named(name, rows + built_in, what)
    return tuple(row for row in rows if row is not gone)


def users_of(campaign: Campaign, table: str, name: str) -> list[str]:
    """Who uses a row of the rule book's species, clothing or effects."""

    def uses(each: Character | Group) -> bool:
        if table == "effects":
            return any(effect.name == name for effect in each.effects)
        return isinstance(each, Character) and name in (
            each.wearing if table == "clothing" else [each.species]
        )

    return [each.name for each in campaign.characters + campaign.groups if uses(each)]


def set_rule_book(
    campaign: Campaign, book: RuleBook, renamed: Mapping[tuple[str, str], str] | None = None
) -> Campaign:
    """Play by a changed rule book. `renamed` gives the new name for a (table, old name)."""
    if book == campaign.rule_book:
        return campaign
    names = renamed or {}
    for table in ("species", "clothing", "effects"):
        for row in getattr(campaign.rule_book, table):
            stays = find(names.get((table, row.name), row.name), getattr(book, table))
            if not stays and (users := users_of(campaign, table, row.name)):
                raise Refusal(f"“{row.name}” cannot be removed: it is used by {', '.join(users)}.")

    def follow(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(replace(each, name=names.get(("effects", each.name), each.name)) for each in effects)

    characters = tuple(
        replace(
            each,
            species=names.get(("species", each.species), each.species),
            wearing=tuple(names.get(("clothing", name), name) for name in each.wearing),
            effects=follow(each.effects),
        )
        for each in campaign.characters
    )
    groups = tuple(replace(group, effects=follow(group.effects)) for group in campaign.groups)
    changed = replace(campaign, rule_book=book, characters=characters, groups=groups)
    return reconcile(logged(changed, Turn(0, of="rule book")))


def set_tolerance(campaign: Campaign, degrees: int) -> Campaign:
    book = campaign.rule_book
    return set_rule_book(campaign, replace(book, runequest=replace(book.runequest, tolerance=degrees)))


def without_log_before(campaign: Campaign, minute: int, archive: str) -> Campaign:
    """Drop entries that have gone to an archive, but for the last states, which names and charts need."""
    cut = campaign.log.index_at(minute)
    states: dict[tuple[type, str], int] = {}
    for index, entry in zip(range(cut), campaign.log, strict=False):
        if isinstance(entry, Change | Warmth):
            states[type(entry), entry.who] = index
    kept: list[Entry] = [campaign.log[index] for index in sorted(states.values())]
    trimmed = replace(campaign, log=Log([*kept, *campaign.log.since(cut)]))
    return reconcile(logged(trimmed, Turn(0, of="archive", to=archive[:200])))
