"""The GM's edits to the campaign as a whole: its date, rules, settings and log."""

import secrets
from typing import Any

from msgspec.structs import replace

from gm_weather.model.base import Refusal
from gm_weather.model.campaign import Campaign, RulesName
from gm_weather.model.entries import Change, Entry, Note, Turn, Warmth
from gm_weather.model.limits import Text
from gm_weather.model.log import Log
from gm_weather.model.schema import from_plain
from gm_weather.play.reconcile import logged, reconcile
from gm_weather.play.rule_book_edits import set_rule_book


def new_campaign(**values: Any) -> Campaign:
    return reconcile(Campaign(seed=secrets.randbelow(10**9), **values))


def change_campaign(campaign: Campaign, **values: Any) -> Campaign:
    return reconcile(replace(campaign, **values))


def set_rules(campaign: Campaign, rules: RulesName) -> Campaign:
    if rules == campaign.rules:
        return campaign
    return reconcile(
        logged(replace(campaign, rules=rules), Turn(0, of="rules", to=rules, was=campaign.rules))
    )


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
