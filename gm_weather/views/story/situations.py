"""Follows where each group was, and who was in it, through the log."""

from bisect import bisect_right
from operator import itemgetter

from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import (
    Arrival,
    CampChange,
    CampState,
    CharacterChange,
    Entry,
    GmAction,
    LegStart,
    SkyChange,
    StatusChange,
)
from gm_weather.model.group import HOLD_UPS
from gm_weather.model.log import Log
from gm_weather.text.leg_words import place_name
from gm_weather.views.story.events import Situation
from gm_weather.weather.sun import sky_latitude


def standing_arrival(log: Log, group: str, minute: int) -> Arrival | None:
    """Gives their last arrival by that minute, unless they have since left by exploring, which has no leg."""
    arrival = log.last(Arrival, group, minute)
    if arrival is None:
        return None
    then = log.first(CampChange, group, arrival.minute - 1)
    latest = log.last(CampChange, group, minute)
    return None if then and latest and latest.travelled > then.travelled else arrival


class Situations:
    """Owns each group's history, from how `characters` stood before the minute `start`."""

    def __init__(self, campaign: Campaign, start: int, characters: list[str]) -> None:
        self._campaign = campaign
        self._history: dict[str, list[tuple[int, Situation]]] = {}  # by group, each with its first minute
        self.group_of: dict[str, str] = {}  # by character, living or dead
        self.species: dict[str, str] = {}
        self.wearing: dict[str, tuple[str, ...]] = {}  # by character
        self.dead: set[str] = set()
        self._down: set[str] = set()
        self._beasts = {row.name for row in campaign.rule_book.species if row.beast}
        self._aside: set[str] = set()
        self._start = start
        log = campaign.log
        for who in characters:
            for kind in (CharacterChange, StatusChange, GmAction):
                if entry := log.last(kind, who, start - 1):
                    self._follow_character(entry)

    def now(self, group: str) -> Situation:
        if group not in self._history:
            self._history[group] = [(self._start, self._from_log(group, self._start - 1))]
        return self._history[group][-1][1]

    def at(self, group: str, minute: int) -> Situation:
        """Gives the group's situation as that minute ends."""
        return self.between(group, minute, minute)[0]

    def between(self, group: str, start: int, end: int) -> list[Situation]:
        self.now(group)
        history = self._history[group]
        first = max(0, bisect_right(history, start, key=itemgetter(0)) - 1)
        last = max(first + 1, bisect_right(history, end - 1, key=itemgetter(0)))
        # Of several within a minute, only the last was lived through.
        return list(dict(history[first:last]).values())

    def follow(self, entry: Entry) -> None:
        if isinstance(entry, CampChange | SkyChange | LegStart | Arrival):
            self._put(entry.minute, self._after(self.now(entry.who), entry))
        elif isinstance(entry, CharacterChange | StatusChange | GmAction):
            self._update_companies(entry)

    def _update_companies(self, entry: Entry) -> None:
        origin = self.group_of.get(entry.who, "")
        group = entry.state.group if isinstance(entry, CharacterChange) else origin
        before = {name: self.now(name) for name in (origin, group) if name}
        self._follow_character(entry)
        if origin and origin != group and not before[group].company and self._is_split(entry, origin, group):
            camp = self._from_log(group, entry.minute).camp
            before[group] = before[origin]._replace(group=group, camp=camp)
        for situation in before.values():
            self._put(entry.minute, self._with_company(situation))

    def _is_split(self, entry: Entry, origin: str, group: str) -> bool:
        """A group that is split off begins where its people stand. Any other has whereabouts of its own."""
        log = self._campaign.log
        if self.now(group).place or log.last(CampChange, group, entry.minute - 1):
            return False
        old = log.last(CampChange, origin, entry.minute)
        new = log.last(CampChange, group, entry.minute)
        return not (old and new and self.now(origin).place) or old.travelled == new.travelled

    def _put(self, minute: int, situation: Situation) -> None:
        if situation != self.now(situation.group):
            self._history[situation.group].append((minute, situation))

    def _follow_character(self, entry: Entry) -> None:
        who = entry.who
        match entry:
            case CharacterChange(state=state):
                self.group_of[who] = state.group
                self.species[who] = state.species
                self.wearing[who] = state.wearing
                (self._aside.add if state.aside else self._aside.discard)(who)
            case StatusChange(fate=fate):
                (self.dead.add if fate == "dies" else self.dead.discard)(who)
                (self._down.discard if fate == "rises" else self._down.add)(who)
            case GmAction(act="leaves"):
                self.group_of.pop(who, None)

    def _with_company(self, situation: Situation) -> Situation:
        absent = self.dead | self._aside
        company = [
            who for who, group in self.group_of.items() if group == situation.group and who not in absent
        ]
        people = {who for who in company if self.species[who] not in self._beasts}
        return situation._replace(
            company=tuple(company),
            down=frozenset(self._down.intersection(company)),
            all_are_down=bool(people) and people <= self._down,
            has_people=bool(people) or not self.species,
        )

    def _from_log(self, group: str, minute: int) -> Situation:
        latitude = self._campaign.rule_book.common.latitude
        situation = self._with_company(Situation(group, CampState(""), latitude))
        kinds = (SkyChange, Arrival, LegStart, CampChange)
        found = [entry for kind in kinds if (entry := self._campaign.log.last(kind, group, minute))]
        for entry in sorted(found, key=lambda entry: entry.minute):
            situation = self._after(situation, entry)
        has_left = situation.place and not standing_arrival(self._campaign.log, group, minute)
        return situation._replace(place="") if has_left else situation

    def _after(self, situation: Situation, entry: Entry) -> Situation:
        match entry:
            case CampChange(state=camp):
                is_moving = camp.activity == "travel" and camp.reason not in HOLD_UPS
                # A march that has just brought them here has not taken them away again.
                goes_on = entry.changed and not {"activity", "reason"}.intersection(entry.changed)
                place = "" if is_moving and not goes_on else situation.place
                return situation._replace(camp=camp, terrain=camp.terrain or situation.terrain, place=place)
            case SkyChange(state=sky):
                return situation._replace(latitude=sky_latitude(self._campaign.rule_book, sky))
            case LegStart():
                by = "foot" if entry.lacks_mounts else entry.by
                return situation._replace(place="", toward=place_name(entry.to), terrain=entry.terrain, by=by)
            case Arrival():
                return situation._replace(place=place_name(entry.at), toward="")
        return situation
