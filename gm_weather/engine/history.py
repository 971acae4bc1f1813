"""Gives the conditions at other times: the past from the log's facts, and the future from the engine."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Generic, NamedTuple

from msgspec.structs import replace

from gm_weather.engine.odds.itinerary import expected_run, may_shelter
from gm_weather.engine.surroundings.environment import environment_of, shelter_in
from gm_weather.engine.surroundings.exposure import subject_of
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character
from gm_weather.model.entries import CampChange, CharacterChange, FireWarmth, SkyChange
from gm_weather.model.group import Group
from gm_weather.model.log import EntryKind, Log
from gm_weather.model.minutes import DAY, NEVER
from gm_weather.model.weather import Weather
from gm_weather.rulesets.inputs import Environment, Subject
from gm_weather.rulesets.interface import AnyRuleSet
from gm_weather.rulesets.registry import rules_for
from gm_weather.weather.sky import next_hour, weather_at


class Moment(NamedTuple):
    """Holds the conditions from `minute` until the next moment."""

    minute: int
    weather: Weather
    environment: Environment
    subject: Subject | None
    rules: AnyRuleSet  # with the rule book of the time


class EntryTrack(Generic[EntryKind]):
    def __init__(self, log: Log, kind: type[EntryKind], who: str, start: int, end: int) -> None:
        before = log.last(kind, who, start)
        self.entries = ([before] if before else []) + log.between(kind, who, start, end)
        self._minutes = [entry.minute for entry in self.entries]

    def at(self, minute: int) -> EntryKind | None:
        index = bisect_right(self._minutes, minute)
        return self.entries[index - 1] if index else None

    def next_after(self, minute: int) -> int:
        index = bisect_right(self._minutes, minute)
        return self._minutes[index] if index < len(self._minutes) else NEVER


def past(
    campaign: Campaign, group: Group, character: Character | None, start: int, end: int
) -> Iterator[Moment]:
    """Gives the moments that the log has, following the character, if any, from group to group."""
    log = campaign.log
    periods = [period.minute for period in campaign.rules_history]
    states = EntryTrack(
        log=log, kind=CharacterChange, who=character.id if character else "", start=start, end=end
    )
    tracks = {
        who: (
            EntryTrack(log=log, kind=SkyChange, who=who, start=start, end=end),
            EntryTrack(log=log, kind=CampChange, who=who, start=start, end=end),
            EntryTrack(log=log, kind=FireWarmth, who=who, start=start, end=end),
        )
        for who in {group.id} | {change.state.group for change in states.entries}
    }
    subjects: dict[object, Subject] = {}
    odometers: dict[object, tuple[tuple[int, float], ...]] = {}
    minute = start
    rules_end = start
    while minute < end:
        if minute >= rules_end:
            period = campaign.rules_at(minute)
            rules = rules_for(period.rules, period.rule_book)
            book = period.rule_book
            rules_end = next((begins for begins in periods if begins > minute), NEVER)
            subjects.clear()
        change = states.at(minute)
        skies, camps, fires = tracks[change.state.group if change else group.id]
        following = min(rules_end, *(track.next_after(minute) for track in (states, skies, camps, fires)))
        sky = skies.at(minute)
        camp = camps.at(minute)
        fire = fires.at(minute)
        if sky and camp:
            state = camp.state
            then = sky.state
            if then.generator and then.generator.leg:
                if skies not in odometers:
                    odometers[skies] = logged_odometer(campaign, sky.who, start, end)
                then = replace(then, odometer=odometers[skies])
            weather = weather_at(book, then, minute)
            burning = 0 if state.fire_out else state.fire
            lit = fire and fire.intensity == burning and fire.minute >= _lit_at(camps, camp)
            warmth = fire.warmth if fire and lit else 0
            environment = environment_of(
                book,
                weather,
                shelter_in(book, state, weather),
                fire=burning,
                warmth=warmth,
                number=sky.state.weather_number,
                air=state.air,
            )
            subject = None
            if change and character:
                if (change.state, state) not in subjects:
                    subjects[change.state, state] = subject_of(book, character, change.state, state)
                subject = subjects[change.state, state]
            yield Moment(
                minute=minute, weather=weather, environment=environment, subject=subject, rules=rules
            )
            following = min(following, next_hour(sky.state, minute))
        minute = following


def logged_odometer(campaign: Campaign, who: str, start: int, end: int) -> tuple[tuple[int, float], ...]:
    """Gives the distance travelled at each halt, camp and new leg. No march lasts a day without one."""
    changes: list[CampChange | SkyChange] = [
        *EntryTrack(log=campaign.log, kind=CampChange, who=who, start=start, end=end + DAY).entries,
        *EntryTrack(log=campaign.log, kind=SkyChange, who=who, start=start, end=end + DAY).entries,
    ]
    readings = {change.minute: change.travelled for change in changes}
    for group in campaign.groups:
        if group.id == who:
            readings[campaign.minute] = group.travelled
    return tuple(sorted(readings.items()))


def _lit_at(camps: EntryTrack[CampChange], camp: CampChange) -> int:
    """Gives the minute at which the camp's fire was lit, or 0 if that was before the span."""
    while not {"shelter", "fire", "fire_out"} & set(camp.changed):
        if (earlier := camps.at(camp.minute - 1)) is None:
            return 0
        camp = earlier
    return camp.minute


def future(campaign: Campaign, group: Group, character: Character | None, end: int) -> Iterator[Moment]:
    """Gives the moments to come if the GM changes nothing. Other dice keep the real ones hidden."""
    run = expected_run(campaign, group, harmless=not may_shelter(group))
    played = run.groups[0]
    followed = run.character(character.id) if character else None

    def moment() -> Moment:
        subject = followed.subject if followed else None
        return Moment(
            minute=run.now,
            weather=played.sky.weather,
            environment=played.surroundings.environment,
            subject=subject,
            rules=run.context.rules,
        )

    last = moment()
    yield last
    for _ in run.play(end):
        if (now := moment())[1:] != last[1:]:
            yield (last := now)
