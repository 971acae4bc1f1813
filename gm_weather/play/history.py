"""Conditions at other times: the past from the log's facts, and the future from the engine."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Generic, NamedTuple

from msgspec.structs import replace

from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character, Timers
from gm_weather.model.entries import CampChange, Danger, KitChange, SkyChange, Warmth
from gm_weather.model.group import Group
from gm_weather.model.log import E, Log
from gm_weather.model.weather import Weather
from gm_weather.play.engine import Run
from gm_weather.play.person import wearer_of
from gm_weather.play.site import setting_of
from gm_weather.play.weather import next_hour, weather_at
from gm_weather.rules.dice import Answer, Cup
from gm_weather.rules.protocol import NEVER, Setting, Wearer


class Moment(NamedTuple):
    """Conditions from `minute` until the next moment."""

    minute: int
    weather: Weather
    setting: Setting
    wearer: Wearer | None


class Track(Generic[E]):
    """The entries of one kind about someone that bear on a span."""

    def __init__(self, log: Log, kind: type[E], who: str, start: int, end: int) -> None:
        before = log.last(kind, who, start)
        self.entries = ([before] if before else []) + log.between(kind, who, start, end)
        self._minutes = [entry.minute for entry in self.entries]

    def at(self, minute: int) -> E | None:
        place = bisect_right(self._minutes, minute)
        return self.entries[place - 1] if place else None

    def next_after(self, minute: int) -> int:
        place = bisect_right(self._minutes, minute)
        return self._minutes[place] if place < len(self._minutes) else NEVER


def past(
    campaign: Campaign, group: Group, character: Character | None, start: int, end: int
) -> Iterator[Moment]:
    """Following the character from group to group, if there is one. Times that the log lacks are left out."""
    log, book = campaign.log, campaign.rule_book
    kits = Track(log, KitChange, character.id if character else "", start, end)
    tracks = {
        who: (
            Track(log, SkyChange, who, start, end),
            Track(log, CampChange, who, start, end),
            Track(log, Warmth, who, start, end),
        )
        for who in {group.id} | {kit.state.group for kit in kits.entries}
    }
    wearers: dict[object, Wearer] = {}
    minute = start
    while minute < end:
        kit = kits.at(minute)
        skies, camps, fires = tracks[kit.state.group if kit else group.id]
        following = min(track.next_after(minute) for track in (kits, skies, camps, fires))
        sky, camp, fire = skies.at(minute), camps.at(minute), fires.at(minute)
        if sky and camp:
            weather, state = weather_at(book, sky.state, minute), camp.state
            lit = fire and fire.intensity == state.fire and fire.minute >= _lit_at(camps, camp)
            warmth = fire.warmth if fire and lit else 0
            setting = setting_of(
                weather, book.shelter(state.shelter), state.fire, warmth, sky.state.weather_number
            )
            wearer = None
            if kit and character:
                if (kit.state, state) not in wearers:
                    wearers[kit.state, state] = wearer_of(book, character, kit.state, state)
                wearer = wearers[kit.state, state]
            yield Moment(minute, weather, setting, wearer)
            following = min(following, next_hour(sky.state, minute))
        minute = following


def _lit_at(camps: Track[CampChange], camp: CampChange) -> int:
    """When the camp's fire was lit, or 0 if that was before the span."""
    while not {"shelter", "fire"} & set(camp.changed):
        if (earlier := camps.at(camp.minute - 1)) is None:
            return 0
        camp = earlier
    return camp.minute


class _Lenient(Cup):
    def answer(self, who: str, minute: int, danger: Danger) -> Answer:
        return "waived"


def future(campaign: Campaign, group: Group, character: Character | None, end: int) -> Iterator[Moment]:
    """If nobody changes anything. A stand-in who cannot fall plays it, with other dice."""
    stand_ins: tuple[Character, ...] = ()
    if character:
        fresh = replace(
            character,
            fatigue_level="Fresh",
            fatigue_lost=0,
            damage=0,
            timers=Timers(drying=character.timers.drying),
        )
        stand_ins = (replace(fresh, own_dice=True, max_fatigue=NEVER, max_hit_points=NEVER),)
    owner = campaign.sky_owner(group)
    groups = tuple(
        replace(each, pace=0, food=None, water=None) for each in {group.id: group, owner.id: owner}.values()
    )
    cup = _Lenient(Cup(campaign.seed).number("timeline"))
    run = Run(replace(campaign, groups=groups, characters=stand_ins, log=Log()), cup)
    site = run.parties[0].site

    def moment() -> Moment:
        return Moment(run.now, site.weather, site.setting, run.people[0].wearer if character else None)

    last = moment()
    yield last
    for _ in run.play(end):
        if (now := moment())[1:] != last[1:]:
            yield (last := now)
