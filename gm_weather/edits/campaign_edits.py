"""Edits the campaign as a whole: its date, rules, settings and log."""

from msgspec.structs import replace

from gm_weather.edits.reconcile import reconcile, with_entries
from gm_weather.edits.reminder_edits import follow_date
from gm_weather.model.campaign import STOP_SETTINGS, Campaign, Distances, StopSetting, Units
from gm_weather.model.entries import CampaignEvent, Entry, FireWarmth, GmAction, Note, StateChange
from gm_weather.model.group import Group
from gm_weather.model.intent import ORDERS, Intent
from gm_weather.model.limits import LongText
from gm_weather.model.log import CHUNK, Log
from gm_weather.model.record import Refusal
from gm_weather.model.schema import from_plain
from gm_weather.model.work import Work


def rename_campaign(campaign: Campaign, name: str) -> Campaign:
    return reconcile(replace(campaign, name=name))


def set_units(campaign: Campaign, units: Units) -> Campaign:
    return reconcile(replace(campaign, units=units))


def set_distances(campaign: Campaign, distances: Distances) -> Campaign:
    return reconcile(replace(campaign, distances=distances))


def set_stop(campaign: Campaign, kind: StopSetting, stops: bool) -> Campaign:
    chosen = {*campaign.stop_at, kind} if stops else set(campaign.stop_at) - {kind}
    return reconcile(replace(campaign, stop_at=tuple(each for each in STOP_SETTINGS if each in chosen)))


def set_rules(campaign: Campaign, rules: str) -> Campaign:
    if rules == campaign.rules:
        return campaign
    return reconcile(
        with_entries(
            replace(campaign, rules=rules), CampaignEvent(0, of="rules", to=rules, was=campaign.rules)
        )
    )


def note_at(campaign: Campaign, index: int) -> Note:
    if not isinstance(note := campaign.log[index], Note):
        raise Refusal("Only a note can be changed. The rest of the log is what happened.")
    return note


def add_note(campaign: Campaign, text: str, who: str = "", *, shared: bool = False) -> Campaign:
    return reconcile(with_entries(campaign, Note(0, who, text=_note_text(text), shared=shared)))


def edit_note(campaign: Campaign, index: int, text: str, who: str = "", *, shared: bool = False) -> Campaign:
    note = replace(note_at(campaign, index), who=who, text=_note_text(text), shared=shared)
    return _with_in_place(campaign, index, note)


def remove_note(campaign: Campaign, index: int) -> Campaign:
    note_at(campaign, index)
    return _with_in_place(campaign, index)


def _at_another_hour(group: Group) -> Group:
    """Make a halt or a camp hold from the new hour. Whether to travel then is for the routine to judge."""
    order = group.intent(*ORDERS)
    group = replace(group.giving_up(*ORDERS), march=replace(group.march, phase=None))
    if order is None or group.activity == "travel":
        return group
    return group.intending(Intent("travel" if order.kind == "press on" else order.kind))


def set_date(campaign: Campaign, date: int) -> Campaign:
    """Start a new chapter at `date`. No minutes are played, so nobody is harmed and timers hold."""
    if date == campaign.date:
        return campaign
    chapter = campaign.current_calendar.chapter(date, campaign.minute)
    # Before any play there is no earlier chapter to keep.
    chapters = campaign.chapters if campaign.minute else campaign.chapters[:-1]
    groups = tuple(map(_at_another_hour, campaign.groups))
    moved = follow_date(campaign, replace(campaign, chapters=(*chapters, chapter), groups=groups))
    return reconcile(with_entries(moved, CampaignEvent(0, of="date")))


def without_log_before(campaign: Campaign, minute: int, archive: str) -> Work[Campaign]:
    """Drop entries that have gone to an archive, but for the last states, which names and charts need."""
    cut = campaign.log.index_at(minute)
    states: dict[tuple[type, str], int] = {}
    for index, entry in zip(range(cut), campaign.log, strict=False):
        if not index % CHUNK:
            yield index / cut
        # One who had left must not seem to be still in their last group.
        has_left = isinstance(entry, GmAction) and entry.act == "leaves"
        if has_left or isinstance(entry, StateChange | FireWarmth):
            states[type(entry), entry.who] = index
    kept: list[Entry] = [campaign.log[index] for index in sorted(states.values())]
    trimmed = replace(campaign, log=Log([*kept, *campaign.log.since(cut)]))
    return reconcile(with_entries(trimmed, CampaignEvent(0, of="archive", to=archive[:200])))


def _with_in_place(campaign: Campaign, index: int, *notes: Note) -> Campaign:
    log = campaign.log
    return reconcile(replace(campaign, log=log.extended([*notes, *log.since(index + 1)], keep=index)))


def _note_text(text: str) -> str:
    if not text.strip():
        raise Refusal("The note is empty.")
    checked: str = from_plain(text.strip(), LongText, "The note")
    return checked
