"""Builds the campaign as the players know it.

Every record is built afresh from the fields that are named here, so a new field or a new kind of entry is
secret until it is added.
"""

from collections.abc import Callable, Iterator
from itertools import chain, takewhile
from operator import attrgetter
from typing import Any, TypeVar

from msgspec.structs import replace

from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import (
    Answered,
    Arrival,
    CampChange,
    CampState,
    CharacterChange,
    CharacterState,
    Entry,
    FireWarmth,
    GearLost,
    GmAction,
    LegStart,
    Note,
    RationsDrawn,
    SkyChange,
    SkyReading,
    StateChange,
    StatusChange,
    StoreChange,
    StoreFilled,
)
from gm_weather.model.group import SHELTERING, Reason
from gm_weather.model.log import CHUNK, Log
from gm_weather.model.names import unused_name
from gm_weather.model.record import Record
from gm_weather.model.rule_book import ActiveEffect
from gm_weather.model.whereabouts import beasts_left, known_place_names, shown_groups
from gm_weather.model.work import Work
from gm_weather.rulesets.rule_entries import CheckRoll, RuleEntry
from gm_weather.text.leg_words import is_bare_hex
from gm_weather.text.reasons import TOLD_REASONS
from gm_weather.views.story.situations import standing_arrival

Kept = TypeVar("Kept", bound=Record)

UNNAMED_GROUP = "Another group"  # one whose name is secret

_CAMPAIGN = "name rules units distances minute calendar chapters calendars rule_book rules_history"
_CHARACTER = (
    "name id species strength con siz enc max_fatigue max_hit_points "
    "fatigue_lost damage fatigue_level rule_state"
)
_CHARACTER_STATE = (
    "group species wearing wet resting keeps_clothes_on aside armour_packed in_water "
    "tended carried armour_off"
)
_CAMP_STATE = "shelter fire activity fire_out routine_fire terrain vessel aboard air spot unpitched"
_PLAN = (
    "start temperature wind humidity precipitation cloud hail temperature_rows wind_rows precipitation_rows"
)
_ENTRIES: dict[type[Entry], str] = {
    StatusChange: "fate cause",
    GmAction: "act gauge change dice roll values",
    RationsDrawn: "store divided half",
    GearLost: "lost",
    StoreChange: "store left burnt",
    StoreFilled: "store",
    FireWarmth: "intensity dice roll warmth",
    Answered: "question about answer title naming shown",
    Note: "text shared",
    SkyReading: "text",
    CharacterChange: "",
    CampChange: "travelled covered slowed_by",
    SkyChange: "travelled weather falling strength",
    LegStart: "terrain by lacks_mounts climate onward",
    Arrival: "dry",
}


def known_reason(camp: CampState, is_shown: Callable[[str], bool]) -> tuple[Reason, str]:
    """Says why a group is held up, and for whom. Neither may tell that someone hidden is with them."""
    if camp.reason not in TOLD_REASONS:
        return "", ""
    if not camp.waiting_for or is_shown(camp.waiting_for):
        return camp.reason, camp.waiting_for
    return camp.reason if camp.reason in SHELTERING else "", ""


def _only(record: Kept, fields: str, **others: Any) -> Kept:
    return type(record)(**{name: getattr(record, name) for name in fields.split()}, **others)


def _copy(entry: Entry, **others: Any) -> Entry:
    return _only(entry, f"minute who chapter {_ENTRIES[type(entry)]}", **others)


def shown_group_names(campaign: Campaign) -> dict[str, str]:
    """Gives what the players call each shown group, by id."""
    groups = shown_groups(campaign)
    names = {group.id: group.name for group in groups if not group.secret}
    for group in groups:
        if group.secret:
            names[group.id] = unused_name(UNNAMED_GROUP, names.values())
    return {group.id: names[group.id] for group in groups}


def players_campaign(campaign: Campaign, since: int = 0) -> Work[Campaign]:
    """Gives a copy to read, which cannot be played. Before `since`, its log has only the last states."""
    log = campaign.log
    witness = _Witness(campaign)
    entries: list[Entry] = []
    recent = log.since(log.index_at(since))
    for count, entry in enumerate(chain(_states_before(campaign, since), recent) if since else recent, 1):
        entries += witness.sees(entry)
        if not count % CHUNK:
            yield count / len(log)
    names = shown_group_names(campaign)
    left = beasts_left(campaign)
    return _only(
        campaign,
        _CAMPAIGN,
        groups=tuple(_only(campaign.group(who), "id travelled", name=name) for who, name in names.items()),
        characters=tuple(
            _only(character, _CHARACTER, group=names[campaign.group_of(character).id])
            for character in campaign.characters
            if not (character.hidden or character.id in left)
        ),
        log=Log(_without_set_up(entries)),
    )


def _without_set_up(entries: list[Entry]) -> list[Entry]:
    """Keeps only the final state of whatever was tried before the clock first moved."""
    opening = list(takewhile(lambda entry: entry.minute == 0, entries))
    removed = {entry.who for entry in opening if isinstance(entry, GmAction) and entry.act == "leaves"}
    states: dict[tuple[type, str], Entry] = {}
    events: list[Entry] = []
    for entry in opening:
        if entry.who in removed:
            continue
        if isinstance(entry, CharacterChange | CampChange):
            states[type(entry), entry.who] = replace(entry, changed=(), began=(), ended=())
        elif isinstance(entry, SkyChange | FireWarmth):
            states[type(entry), entry.who] = entry
        else:
            events.append(entry)
    return [*states.values(), *events, *entries[len(opening) :]]


def _states_before(campaign: Campaign, minute: int) -> list[Entry]:
    """Gives the last states of the groups and characters that remain, or that later entries are about."""
    log = campaign.log
    ids = dict.fromkeys(record.id for record in campaign.characters + campaign.groups)
    ids |= dict.fromkeys(entry.who for entry in log.since(log.index_at(minute)))
    characters = [change for who in ids if (change := log.last(CharacterChange, who, minute - 1))]
    groups = ids.keys() | {change.state.group for change in characters}
    groups -= {change.who for change in characters}
    scenes: list[Entry] = []
    # These are seen only once the characters are in their groups.
    later: list[Entry] = [fate for who in ids if (fate := log.last(StatusChange, who, minute - 1))]
    for who in sorted(groups):
        scenes += [entry for kind in (CampChange, SkyChange) if (entry := log.last(kind, who, minute - 1))]
        leg = log.last(LegStart, who, minute - 1)
        arrival = log.last(Arrival, who, minute - 1)
        if leg and (arrival is None or leg.minute >= arrival.minute):
            later.append(leg)
        elif standing := standing_arrival(log, who, minute - 1):
            later.append(standing)
    characters.sort(key=attrgetter("minute"))
    return [*scenes, *characters, *(replace(entry, minute=minute - 1) for entry in later)]


class _Witness:
    """Reads the log in order, and passes on what befell someone, or their group, while they were shown."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        # By id. Empty for a character who is hidden now.
        self._names = {
            character.id: "" if character.hidden else character.name for character in campaign.characters
        }
        # In a campaign of weather alone, the group that is shown although nobody is in it.
        self._unpeopled = set() if any(self._names.values()) else set(shown_group_names(campaign))
        # An entry can be older than a place's secrecy, or be of a group that was hidden at the time.
        self._place_names = known_place_names(campaign)
        self._beasts = {row.name for row in campaign.rule_book.species if row.beast}
        self._played = {character.id for character in campaign.characters if character.own_dice}
        # The rest is how things stand at this point of the log, by id.
        self._groups: dict[str, str] = {}  # of each character who is shown
        self._people: set[str] = set()  # of those, with any beast that a player plays
        self._hidden: set[str] = set()
        self._secret: set[str] = set()  # groups
        self._met: set[str] = set()  # characters who have been shown at some time
        self._effects: dict[str, tuple[ActiveEffect, ...]] = {}  # as the players were last told
        self._reasons: dict[str, tuple[Reason, str]] = {}  # likewise
        self._unseen: dict[str, dict[type, Entry]] = {}  # the last states of a group that nobody shown is in

    def sees(self, entry: Entry) -> Iterator[Entry]:
        who = entry.who
        if isinstance(entry, CampChange) and entry.state.secret:
            self._unpeopled.discard(who)
            self._secret.add(who)
        elif isinstance(entry, CampChange):
            self._secret.discard(who)
        elif who in self._secret and isinstance(entry, LegStart | Arrival | StoreFilled):
            # A captive's card does not tell the rest of the table where the captors go.
            return
        if isinstance(entry, CharacterChange):
            yield from self._character_change(entry)
        elif isinstance(entry, RuleEntry | StatusChange | RationsDrawn) and self._is_left_alone(who):
            return
        elif not who or self._is_shown(who) or who in self._groups.values() or who in self._unpeopled:
            if (known := self._known_part(entry)) is not None:
                yield known
            if isinstance(entry, GmAction) and entry.act == "leaves":
                self._groups.pop(who, None)
        elif isinstance(entry, SkyChange | CampChange | FireWarmth):
            self._unseen.setdefault(who, {})[type(entry)] = entry

    def _name(self, who: str) -> str:
        """Gives a character's latest name, as an earlier one may unmask them, or "" if they ended hidden."""
        if who not in self._names:
            last = self._campaign.log.last(CharacterChange, who)
            self._names[who] = last.state.name if last and not last.state.hidden else ""
        return self._names[who]

    def _is_left_alone(self, who: str) -> bool:
        """Says whether a beast or a group is where none of their people is there to see what befalls it."""
        if not self._people or who in self._people:
            return False
        group = self._groups.get(who, who)
        return all(self._groups.get(person) != group for person in self._people)

    def _is_shown(self, who: str) -> bool:
        return who in self._groups or (who not in self._hidden and bool(self._name(who)))

    def _character_change(self, change: CharacterChange) -> Iterator[Entry]:
        who = change.who
        state = change.state
        if state.hidden or not self._name(who):
            self._hidden.add(who)
            self._groups.pop(who, None)
            return
        known = _only(state, _CHARACTER_STATE, name=self._name(who), effects=_known_effects(state))
        differences = self._differences(change, _CHARACTER_STATE, known.effects)
        if who in self._groups:
            told = _copy(change, state=known, **differences) if differences["changed"] else None
        else:
            changed = ("group",) if who in self._met else ()
            told = CharacterChange(change.minute, who, change.chapter, state=known, changed=changed)
        self._met.add(who)
        if state.species not in self._beasts or who in self._played:
            self._people.add(who)
        self._hidden.discard(who)
        self._groups[who] = state.group
        yield from self._scene(state.group, change)
        if told:
            yield told

    def _scene(self, group: str, arrival: Entry) -> Iterator[Entry]:
        """Yields a group's sky and camp as the first shown character finds them."""
        for entry in self._unseen.pop(group, {}).values():
            found = replace(entry, minute=arrival.minute, chapter=arrival.chapter)
            if isinstance(found, CampChange):
                found = replace(found, changed=(), covered=0.0, slowed_by="")
            elif isinstance(found, SkyChange) and entry.minute < arrival.minute:
                found = replace(found, weather=None)
            if (known := self._known_part(found)) is not None:
                yield known

    def _known_part(self, entry: Entry) -> Entry | None:
        match entry:
            case CheckRoll(called_for=reason) if reason:
                return replace(entry, called_for="")
            case RuleEntry():
                return entry
            case Note():
                return _copy(entry) if entry.shared else None
            case Answered():
                return _copy(entry) if entry.shown else None
            case SkyReading():
                # The roll would tell how far to trust it.
                return _copy(entry, roll=0, target=0)
            case RationsDrawn():
                # What is drawn, or what is left, would tell how many are eating.
                without = tuple(filter(self._is_shown, entry.without))
                return (
                    _copy(entry, without=without, drawn=0.0, left=0.0 if entry.left == 0 else None)
                    if without or entry.divided or entry.half
                    else None
                )
            case GearLost():
                losers = tuple(filter(self._is_shown, entry.by))
                return _copy(entry, by=losers) if losers or not entry.by else None
            case StoreChange():
                return _copy(entry) if entry.burnt else None
            case Arrival():
                name = self._place_name(entry.place, entry.at)
                return None if entry.place and not name else _copy(entry, at=name)
            case StoreFilled():
                name = self._place_name(entry.place, entry.at)
                was_empty = entry.added == entry.left
                return _copy(entry, at=name, added=0.0, left=None) if name or was_empty else None
            case LegStart():
                return self._leg_start(entry)
            case CampChange():
                return self._camp_change(entry)
            case SkyChange():
                return self._sky_change(entry)
        return _copy(entry) if type(entry) in _ENTRIES else None

    def _place_name(self, place_id: str, logged: str) -> str:
        """Gives a place's latest name, or "" if it is secret. A hex's number would place a lost party."""
        if place_id:
            return self._place_names.get(place_id, "")
        return "" if is_bare_hex(logged) else logged

    def _leg_start(self, start: LegStart) -> Entry:
        """Hides what would tell of the way ahead: where the land changes, and how far a secret place is."""
        name = self._place_name(start.place, start.to)
        origin = self._place_name(start.start_place, start.start)
        if start.secret or not name:
            return _copy(start, to="", km=0.0, start=origin)
        return _copy(start, to=name, km=0.0 if start.away else start.km, away=start.away, start=origin)

    def _camp_change(self, change: CampChange) -> Entry | None:
        state = change.state
        name = UNNAMED_GROUP if state.secret else state.name
        reason, whom = known_reason(state, self._is_shown)
        effects = _known_effects(state)
        known = _only(state, _CAMP_STATE, name=name, effects=effects, reason=reason, waiting_for=whom)
        known = replace(known, spot="") if state.secret else known
        differences = self._differences(change, _CAMP_STATE, known.effects)
        if (reason, whom) != self._reasons.get(change.who, ("", "")):
            differences["changed"] += ("reason",)
        self._reasons[change.who] = reason, whom
        if not change.changed:
            return _copy(change, state=known)
        return _copy(change, state=known, **differences) if differences["changed"] else None

    def _differences(
        self, change: StateChange, fields: str, effects: tuple[ActiveEffect, ...]
    ) -> dict[str, tuple[str, ...]]:
        """Gives a change's `changed`, `began` and `ended`, as far as the players can tell."""
        before = self._effects.get(change.who, effects)
        self._effects[change.who] = effects
        began = tuple(effect.name for effect in effects if effect not in before)
        ended = tuple(effect.name for effect in before if effect not in effects)
        changed = tuple(name for name in change.changed if name in fields.split())
        return {
            "changed": (*changed, "effects") if began or ended else changed,
            "began": began,
            "ended": ended,
        }

    def _sky_change(self, change: SkyChange) -> Entry:
        """Keeps enough to redraw the weather so far. It reads as a change of weather, whatever its cause."""
        now = self._campaign.minute
        plans = tuple(
            _only(plan, _PLAN, end=plan.end if plan.end is not None and plan.end <= now else None)
            for plan in change.state.plans
            if plan.start <= now
        )
        sky = _only(change.state, "source generator weather_number", plans=plans)
        return _copy(change, state=sky, changed=("source",))


def _known_effects(state: CharacterState | CampState) -> tuple[ActiveEffect, ...]:
    """Keeps the names of the effects that are not hidden, and nothing of what they do."""
    return tuple(ActiveEffect(effect.name) for effect in state.effects if not effect.hidden)
