"""Says how a store stands, in the words that the GM's field, the odds and the players' screen all use."""

from typing import NamedTuple

from gm_weather.engine.odds.outlook import JourneyOdds, Shortage
from gm_weather.engine.snapshot import GroupSnapshot
from gm_weather.model.campaign import Campaign
from gm_weather.model.group import Group, StoreName
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.rule_book import RuleBook
from gm_weather.text.cells import Tone
from gm_weather.text.dates import short_date
from gm_weather.text.numbers import counted, number
from gm_weather.text.spans import rough_span_words

STORE_NAMES: dict[StoreName, str] = {"food": "food", "water": "water", "firewood": "wood"}
_A_NIGHTS_WOOD = 8  # hours
_NEARLY = 0.1  # of a day, by which a store may fall short of the days that it is said to last
_MAY_RUN_SHORT = 0.05  # a chance
_LIKELY = 0.5


class StoreWords(NamedTuple):
    brief: str  # beside the field, such as “for 6 days”
    whole: str  # such as “Food for 6 days”
    tone: Tone


def store_amount(group: Group, store: StoreName) -> str:
    """Gives text such as “12 / 40”, or "" for plenty."""
    if (amount := getattr(group, store)) is None:
        return ""
    full = getattr(group.full, store)
    left = _rounded(amount, store)
    return left if full is None or full == amount else f"{left} / {_rounded(full, store)}"


def _rounded(amount: float, store: StoreName) -> str:
    """Hundredths matter only when little is left."""
    little = 1 if store == "firewood" else 10
    return number(amount, 2 if amount < little else 1)


def store_words(
    campaign: Campaign, party: GroupSnapshot, store: StoreName, odds: JourneyOdds | None = None
) -> StoreWords | None:
    """Gives None for plenty. Pass `odds` only for the GM, since the odds reveal the weather to come."""
    if getattr(party.group, store) is None:
        return None
    name = STORE_NAMES[store].capitalize()
    present = _as_it_stands(campaign.rule_book, party, store)
    if odds is None or present.tone == "danger":
        return present
    shortage = odds.shortages.get(store)
    if shortage and (words := shortage_words(shortage)):
        day = day_words(campaign, shortage.at.minutes)
        when = day if day == "today" else f"on {day}"
        brief = f"short {when}" if shortage.chance >= _LIKELY else words
        return StoreWords(brief, f"{name} {words} {when}", "warning")
    if present.tone == "plain" and odds.arrive >= _LIKELY and getattr(party.group, store):
        place = party.group.route[-1].to
        return StoreWords(f"to {place}", f"{present.whole}. It will last to {place}", "plain")
    return present


def shortage_words(shortage: Shortage) -> str:
    if shortage.chance < _MAY_RUN_SHORT:
        return ""
    return "runs short" if shortage.chance >= _LIKELY else "may run short"


def day_words(campaign: Campaign, minutes: int) -> str:
    """Names the day that is `minutes` from now."""
    date = campaign.date + minutes
    return "today" if date // DAY == campaign.date // DAY else short_date(campaign.current_calendar, date)


def _as_it_stands(book: RuleBook, party: GroupSnapshot, store: StoreName) -> StoreWords:
    """Says how long a store lasts in land like this, if nothing more is found."""
    name = STORE_NAMES[store]
    amount = getattr(party.group, store)
    if store == "firewood":
        days = amount * HOUR / DAY
    elif store in party.days_left:
        days = party.days_left[store]
    else:
        return StoreWords("not drawn on", f"{name.capitalize()} is not drawn on", "plain")
    is_low = days + _NEARLY < (1 if store == "firewood" else 2)
    if _is_to_be_had(party, store):
        return StoreWords("to be had here", f"{name.capitalize()} to be had here", "plain")
    is_wanted = store != "firewood" or party.environment.air <= book.common.routine_fire_up_to
    if not amount:
        return StoreWords("none left", f"No {name}", "danger" if is_wanted else "plain")
    span = counted(int(days + _NEARLY), "day") if days + _NEARLY >= 1 else "under a day"
    if store == "firewood" and is_low:
        is_low = amount < _A_NIGHTS_WOOD
        span = rough_span_words(round(amount * HOUR)) if is_low else "a night"
    is_rationed = store != "firewood" and any(
        getattr(member.character, f"{store}_ration") == "half" for member in party.members if member.active
    )
    whole = f"{name.capitalize()} for {span}{', on half rations' if is_rationed else ''}"
    return StoreWords(f"for {span}", whole, "warning" if is_low and is_wanted else "plain")


def _is_to_be_had(party: GroupSnapshot, store: StoreName) -> bool:
    found = {"food": False, "water": party.supplies.water, "firewood": party.supplies.firewood}
    return store in party.where.gives or found[store]
