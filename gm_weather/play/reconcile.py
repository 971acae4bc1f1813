"""The one step after every load and edit, so that a hand edit and a click leave the same state."""

from msgspec.structs import replace

from gm_weather.model.base import Refusal
from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import Change, Entry
from gm_weather.model.limits import MAX_LOG
from gm_weather.model.schema import from_plain, to_plain
from gm_weather.play.engine import Run
from gm_weather.play.tidy import tidy


def reconcile(campaign: Campaign) -> Campaign:
    """Check a campaign, bring what is derived into line with its inputs, and log what has changed."""
    # What would not open again is refused now, before it can be saved.
    checked: Campaign = from_plain(to_plain(campaign), Campaign)
    # Keeping the same rule book object lets snapshots and the engine's memory share it.
    settled = Run(tidy(replace(checked, rule_book=campaign.rule_book, log=campaign.log))).result()
    log, kept = settled.log, len(campaign.log)
    if kept and len(log) == kept + 1 and _same_change(log[-2], log[-1]):
        # Trying one figure after another within a minute is one change, or none.
        settled = Run(replace(settled, log=log.extended((), keep=kept - 1))).result()
    if len(settled.log) > MAX_LOG:
        raise Refusal("The log is full. Archive old entries from the File menu.")
    return settled


def logged(campaign: Campaign, *entries: Entry) -> Campaign:
    """The campaign with entries of the GM's doing, dated now."""
    dated = (replace(entry, minute=campaign.minute, chapter=campaign.chapter) for entry in entries)
    return replace(campaign, log=campaign.log.extended(dated))


def _same_change(first: Entry, second: Entry) -> bool:
    if not isinstance(first, Change) or type(first) is not type(second):
        return False
    return (first.minute, first.chapter, first.who) == (second.minute, second.chapter, second.who)
