"""Tells events in plain past tense. The story, the recap and the players' news take their words here."""

from collections.abc import Sequence
from typing import NamedTuple

from gm_weather.model.campaign import Campaign
from gm_weather.model.minutes import HOUR
from gm_weather.text.phrases import count_word, joined, sentence
from gm_weather.views.story.events import Event
from gm_weather.views.story.names import Names, across_land, place_words, time_of_day, whereabouts
from gm_weather.views.story.phrases import PHRASES

_WENT = {"foot": "walked", "riding": "rode", "wagon": "drove"}
_GOING_BELOW = ("went below", "went down into")
_FOLLOWS_WITHIN = 2 * HOUR  # what comes this soon after a turn of the weather is told as its result
_RESULTS = ("sheltered", "kept in", "lay to", "lost", "soaked", "fire out", "in water")
# Other results, each with what brings it about.
_BROUGHT_BY = {
    "rises": ("restored", "healed", "fire lit", "fire fed"),
    "in water": ("wrecked",),
    "danger: wait": ("held up",),
    "went without": ("ran out",),
}


class Sentence(NamedTuple):
    text: str
    event: Event  # the weightiest that it tells


def sentences_for(
    campaign: Campaign, names: Names, events: Sequence[Event], *, timed: bool = True
) -> list[Sentence]:
    """Words one group's events, as `plot` gave them. Days that are told together are not `timed`."""
    sentences: list[Sentence] = []
    previous: Event | None = None
    last_time = ""
    last_subject = ""
    has_death = False  # someone's has been told
    is_open = False  # the last sentence has one plain clause, and can take another
    for event in events:
        phrase = PHRASES[event.kind]
        sees_sky = event.situation.camp.shelter != "underground" or event.kind in _GOING_BELOW
        time = time_of_day(campaign, event) if timed and sees_sky and "{time}" in phrase.rest else ""
        time, last_time = _time_after(last_time, time), time or last_time
        words = _words(names, event, previous)
        if has_death:
            words = {key: "everyone else" if word == "everyone" else word for key, word in words.items()}
        has_death |= event.kind == "dies" and bool(names.people(event.who))
        subject = phrase.subject.format_map(words)
        # “A gale” is “the gale” the second time.
        is_same = subject in (last_subject, f"the {last_subject.removeprefix('a ')}")
        if previous and previous.who != event.who and " of the " in subject:
            is_same = False  # the same words, but other beasts
        joins = is_open and previous and (is_same or _is_result(event, previous))
        # A time leads its sentence where that saves opening alike twice, or “in the hills in the morning”.
        leads = time and not joins and (is_same or "{where}" in phrase.rest)
        if joins and "{where}" in phrase.rest and words["where"].startswith("in "):
            time = time.replace("in the", "that") if time.endswith(("ing", "noon")) else time
        rest = _filled(phrase.rest, words | {"time": "" if leads else time})
        if event.kind == "note":
            sentences.append(Sentence(event.name, event))
        elif joins and ", and" not in rest:
            last = sentences[-1]
            link = "but" if previous and "press on" in previous.kind and event.role == "stop" else "and"
            text = f"{last.text[:-1]}, {link} {joined(['' if is_same else subject, rest], ' ')}."
            sentences[-1] = Sentence(text, max(event, last.event, key=lambda told: told.weight))
        else:
            joins = False
            sentences.append(
                Sentence(sentence(joined([time if leads else "", subject, f"{rest}."], " ")), event)
            )
        is_open = not (joins or event.kind == "note" or "," in rest or " and " in rest)
        last_subject = "" if event.kind == "note" else subject
        previous = event
    return sentences


def _time_after(last_time: str, time: str) -> str:
    """A time is not said twice, and “in the morning” after dawn would sound like the next day."""
    if time == "in the morning" and last_time.endswith("dawn"):
        return "later that morning"
    return "" if time == last_time else time


def _is_result(event: Event, earlier: Event) -> bool:
    if event.minute - earlier.minute > _FOLLOWS_WITHIN:
        return False
    if earlier.role != "weather":
        return earlier.kind in _BROUGHT_BY.get(event.kind, ())
    if earlier.kind == "died down":
        return event.role == "going on"
    return event.kind in (*_RESULTS, "wind rose") or (
        event.kind == "storm" and earlier.kind != "weather began"
    )


def _filled(template: str, words: dict[str, str]) -> str:
    """Fill a phrase in. A name that is empty takes its space with it."""
    return joined((part.format_map(words) for part in template.split()), " ").replace(" ,", ",")


def _words(names: Names, event: Event, previous: Event | None) -> dict[str, str]:
    situation = event.situation
    camp = situation.camp
    party = names.party(situation)
    is_roll_call = event.kind in ("joined", "parted") or event.role == "fall"
    who = names.some(event.who, situation, name_all=is_roll_call) if event.who else party
    if previous and names.beasts(previous.who):
        if who == "they" and not names.people(previous.who):
            who = "the party"
        elif set(event.who).isdisjoint(previous.who) and who == names.some(previous.who, situation):
            who = who.replace(" of the ", " more of the ")
        elif (event.kind, previous.kind) == ("dies", "dies") and names.beasts(event.who) == event.who:
            is_last = f" of {who}" in names.some(previous.who, previous.situation)
            who = who.replace("the ", "the last ", 1) if is_last else who
    whom = names.some(event.whom, situation)
    if event.kind == "left behind" and previous and previous.whom == event.whom:
        whom = "it" if len(event.whom) == 1 else "them"
    others = names.party(situation._replace(company=tuple(set(situation.company) - set(event.who))))
    went = "sailed" if camp.vessel else _WENT.get(situation.by, "travelled")
    goal = place_words(situation.toward)
    where = whereabouts(situation)
    is_cause_told = previous and previous.cause == event.cause and set(event.who) <= set(previous.who)
    why = "" if is_cause_told else event.cause
    often = f"on {count_word(event.days)} {'more ' if event.again else ''}days" if event.days > 1 else ""
    reached = f"reached {event.name}"
    if previous and previous.kind == "reached":
        reached = f"went on to {event.name}"
    elif previous and (previous.role == "departure" or previous.kind == "broke camp"):
        reached = "got there" if place_words(previous.situation.toward) == event.name else reached
        where = "there" if where == f"at {place_words(previous.situation.toward)}" else where
    elif previous and previous.kind in ("landed", "joined") and whereabouts(previous.situation) == where:
        where = "there"
    is_with_ship = previous and previous.kind == "wrecked" and not event.who
    is_one = len(event.who or names.people(situation.company)) == 1
    is_next_spot = previous and previous.kind in ("spot", "returned", "went down into")
    losses = [loss for each, loss in event.losses.items() if each in event.who]
    began_earlier = previous and not previous.who and any(loss.since < previous.minute for loss in losses)
    is_want_told = previous and (previous.kind, previous.name) == ("ran out", event.name)
    if others == "they":
        others = "the others" if event.kind == "parted" else "them"
    if event.kind == "joined" and previous and (previous.kind, previous.who) == ("parted", event.who):
        others = "them again"
    return {
        "who": who,
        "them": "them" if who == "they" else who,
        "were": "was" if who == "everyone" or (is_one and who != "they") else "were",
        "wore_down": f"wore down {who}" if "," in who else f"wore {'them' if who == 'they' else who} down",
        "lost_their": f"their {event.name} with it" if is_with_ship else f"lost their {event.name}",
        "whom": whom,
        "others": others,
        "name": ("food" if event.found else "nothing") if event.kind == "foraged" else event.name,
        "cause": event.cause,
        "from_cause": why and f"from {why}",
        "of_cause": why and f"of {why}",
        "often": often,
        "again": often or ("again" if event.again else ""),
        "where": "" if previous and previous.name and where.endswith(previous.name) else where,
        "in_camp": where if situation.place or camp.spot else "in camp",
        "vessel": f"the {camp.vessel.split()[-1] if camp.vessel else 'boat'}",
        "got_out": "got into the boat"
        if (camp.vessel, situation.terrain) == ("boat", "open sea")
        else "got out",
        "reached": reached,
        "did": "had done" if began_earlier else "did",
        "returned_to": "went on to" if previous and previous.kind == "returned" else "returned to",
        "came_to": "went on to" if is_next_spot else "came to",
        "wanted": "" if is_want_told else event.name,
        "despite": f", in spite of the danger to {whom}" if event.whom and whom != party else "",
        "it_out": "it out" if previous and previous.role == "stop" else f"out the {event.name}",
        "went": went,
        "left": "set sail from" if camp.vessel else "left",
        "set_out": {"rode": "rode out", "sailed": "set sail"}.get(went, "set out"),
        "for_goal": goal and f"for {goal}",
        "bound": f"for {goal}" if goal else across_land(situation.terrain),
        "towards": goal and f"towards {goal}",
    }
