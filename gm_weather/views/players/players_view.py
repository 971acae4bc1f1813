"""Holds all that the players may know of this moment, as plain data with no way back to the campaign."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from gm_weather.edits.sky_reading import reading_lapses
from gm_weather.engine.snapshot import CharacterSnapshot, GroupSnapshot, Snapshot
from gm_weather.engine.surroundings.environment import air_underground
from gm_weather.model.arithmetic import round_half_away
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character
from gm_weather.model.entries import SkyReading
from gm_weather.model.group import STORES, ActivityName, StoreName
from gm_weather.model.minutes import DAY
from gm_weather.model.record import Record
from gm_weather.model.tables import row_for
from gm_weather.model.where import UNDERGROUND
from gm_weather.model.whereabouts import groups_in_sight, known_place_names
from gm_weather.rulesets.ease_words import ease_words
from gm_weather.rulesets.gauge import Gauge
from gm_weather.rulesets.interface import AnyRuleSet
from gm_weather.text.cells import Tone
from gm_weather.text.condition_words import weather_name
from gm_weather.text.dates import clock_time, long_date
from gm_weather.text.leg_words import place_name
from gm_weather.text.numbers import number
from gm_weather.text.phrases import joined, listed, sentence
from gm_weather.text.reasons import REASONS
from gm_weather.text.spans import rough_span_words, span_words
from gm_weather.text.travel_words import activity_line, shelter_line
from gm_weather.text.units import UnitSystem
from gm_weather.text.weather_words import air_words
from gm_weather.views.beasts import BeastFold, fold_beasts, herd_words
from gm_weather.views.players.players_log import known_reason, shown_group_names
from gm_weather.views.players.players_news import EventView, players_news
from gm_weather.views.sky.moon_picture import MoonPicture, moon_picture
from gm_weather.views.sky.sky_picture import SkyPicture, sky_picture
from gm_weather.views.stops.reminder_text import next_reminder_words
from gm_weather.views.store_text import store_words
from gm_weather.views.story.names import across_land, in_land
from gm_weather.weather.direction import direction_at

# By depth in cm.
_SNOW = (
    (180, "snow deeper than a man"),
    (80, "waist-deep snow"),
    (35, "knee-deep snow"),
    (8, "ankle-deep snow"),
    (1, "thin snow underfoot"),
)


class GaugeView(Record, frozen=True):
    title: str
    text: str  # such as 9 / 26 FP, or a level's name; empty for points in words alone
    share: float  # from 0 to 1 when full
    tone: Tone


class CharacterView(Record, frozen=True):
    name: str
    species: str
    state: str  # one word, such as Fine or Freezing
    tone: Tone
    line: str  # such as “Soaked. Losing 6 FP an hour”
    gauges: tuple[GaugeView, ...]  # the first is fatigue
    wearing: tuple[str, ...]
    effects: tuple[str, ...]
    active: bool  # neither dead nor set aside
    folded: bool = False  # a beast for which a line of its group's `beasts` speaks


class BeastsView(Record, frozen=True):
    text: str  # such as “The horses and the mule are well.”
    tone: Tone


class StoreView(Record, frozen=True):
    store: StoreName
    text: str  # such as Food for 6 days
    tone: Tone


class SkyView(Record, frozen=True):
    temperature: str  # −14 °C, or in words alone Freezing
    words: str
    underfoot: str
    daylight: str  # such as Dusk in about 3 hours
    picture: SkyPicture
    moon: MoonPicture | None


class GroupView(Record, frozen=True):
    name: str
    sky: SkyView
    activity: ActivityName
    doing: str  # such as On the way to the saddle
    stores: tuple[StoreView, ...]
    characters: tuple[CharacterView, ...]  # the people first
    beasts: tuple[BeastsView, ...]

    @property
    def unfolded(self) -> list[CharacterView]:
        return [character for character in self.characters if not character.folded]


class QuestionView(Record, frozen=True):
    text: str
    answers: tuple[str, ...]


class PlayersView(Record, frozen=True):
    name: str
    time: str
    date: str
    groups: tuple[GroupView, ...]  # none if everyone is hidden
    reading: str  # the last reading of the sky, while it holds
    reminder: str  # the next that is shared
    events: tuple[EventView, ...]  # the latest last
    question: QuestionView | None = None  # that the clock has stopped to ask them


def players_view(
    snapshot: Snapshot, *, figures: bool = True, question: QuestionView | None = None
) -> PlayersView:
    """Without `figures`, the view is in words alone."""
    campaign = snapshot.campaign
    names = shown_group_names(campaign)
    in_sight = {group.id: names[group.id] for group in groups_in_sight(campaign)}
    out_of_sight = set(names.values()) - set(in_sight.values())
    return PlayersView(
        name=campaign.name,
        time=clock_time(campaign.current_calendar, campaign.date),
        date=long_date(campaign.current_calendar, campaign.date),
        groups=tuple(_group(snapshot, snapshot.group(who), name, figures) for who, name in in_sight.items()),
        reading=_reading(snapshot),
        reminder=next_reminder_words(campaign, shared_only=True),
        events=tuple(
            event if len(in_sight) > 1 else replace(event, who="")
            for event in players_news(campaign)
            if event.who not in out_of_sight
        ),
        question=question,
    )


def _group(snapshot: Snapshot, group: GroupSnapshot, name: str, figures: bool) -> GroupView:
    shown = [member for member in group.members if not (member.character.hidden or _is_left_behind(member))]
    single, folds = fold_beasts(snapshot.campaign.rule_book, shown, least=1)
    characters = [_character(snapshot.rules, group, member, figures) for member in single]
    characters += [
        replace(_character(snapshot.rules, group, beast, figures), folded=True)
        for fold in folds
        for beast in fold.members
    ]
    place = goal = ""
    if not group.group.secret:
        place = group.camp.spot or _known_place(snapshot.campaign, group)
        goal = _known_goal(snapshot.campaign, group)
    return GroupView(
        name=name,
        sky=_sky(snapshot, group, figures),
        activity=group.activity,
        doing=joined([sentence(place), _doing(snapshot.units, group, goal, figures)], ". "),
        stores=tuple(_stores(snapshot.campaign, group)),
        characters=tuple(characters),
        beasts=tuple(_beasts(fold, shown) for fold in folds),
    )


def _is_left_behind(member: CharacterSnapshot) -> bool:
    return member.character.aside and member.subject.species.beast


def _beasts(fold: BeastFold, shown: Sequence[CharacterSnapshot]) -> BeastsView:
    herd = [member.character.species for member in shown]
    who = listed(herd_words([beast.character.species for beast in fold.members], herd))
    is_hurt = any(beast.character.damage for beast in fold.members)
    state = fold.state.lower() if fold.tone != "good" else "bearing up" if is_hurt else "well"
    return BeastsView(sentence(f"{who} {'is' if len(fold.members) == 1 else 'are'} {state}."), fold.tone)


def _known_goal(campaign: Campaign, group: GroupSnapshot) -> str:
    leg = group.set_out_for
    if leg is None or leg.secret:
        return ""
    return known_place_names(campaign).get(leg.place, "") if leg.place else place_name(leg.to)


def _known_place(campaign: Campaign, party: GroupSnapshot) -> str:
    """Names the place on their route at which they have stopped."""
    group = party.group
    if party.activity == "travel" or not group.progress.leg or group.progress.entered:
        return ""
    leg = group.route[group.progress.leg - 1]
    if leg.waypoint:
        return ""
    return known_place_names(campaign).get(leg.place, "") if leg.place else place_name(leg.to)


def _doing(units: UnitSystem, group: GroupSnapshot, goal: str, figures: bool) -> str:
    camp = group.camp
    shown = {member.character.id for member in group.members if not member.character.hidden}
    reason, _ = known_reason(camp, shown.__contains__)
    land = "in an open boat" if camp.aboard and camp.vessel == "boat" else in_land(camp.terrain)
    if group.is_in_water or (reason == "in water" and not group.has_hands):
        doing = "In the water"
    elif held_up := REASONS[reason].players:
        doing = joined([held_up, "" if camp.where.is_safe or reason in ("fallen", "in water") else land], " ")
    elif camp.activity == "travel" and group.held_up_by:
        doing = "Unable to go on"
    elif camp.activity == "travel":
        to_go = f"{units.distance.words(group.to_go)} to go" if figures else ""
        return (
            joined([f"On the way to {goal}", to_go])
            if goal
            else joined(["On the way", across_land(camp.terrain)], " ")
        )
    else:
        burning = camp.fire and not camp.fire_out and not camp.where.is_safe
        # In a scene, a halt is all that they do on foot.
        is_in_scene = (
            camp.activity == "halt" and group.has_hands and not (group.group.can_travel or camp.aboard)
        )
        where = shelter_line(camp.shelter, 0) if is_in_scene else activity_line(replace(camp, fire=0))
        doing = joined([where, "by a fire" if burning else ""])
        if group.land and group.land.shore and camp.where.name == "outdoors" and not camp.vessel:
            doing = f"{doing}, ashore {land}"
    return sentence(joined([doing, f"bound for {goal}" if goal else ""]))


def _sky(snapshot: Snapshot, group: GroupSnapshot, figures: bool) -> SkyView:
    book = snapshot.campaign.rule_book
    now = snapshot.campaign.minute
    if group.where is UNDERGROUND:
        air = air_underground(book, group.group.air)
        warmth = row_for(book.temperatures, group.environment.air).name
        temperature = air_words(snapshot.units, air) if figures else warmth
        return SkyView(temperature, "Still air", "", "", sky_picture(book, group, now), None)
    sun = group.sun
    weather = group.weather
    turn, then = ("Dusk", sun.next_dusk(now)) if sun.is_up(now) else ("Dawn", sun.next_dawn(now))
    snow = next((words for depth, words in _SNOW if group.snow >= depth), "")
    picture = sky_picture(book, group, now)
    row = row_for(book.temperatures, round_half_away(weather.temperature))
    return SkyView(
        temperature=air_words(snapshot.units, weather) if figures else row.name,
        words=sentence(weather_name(book, weather, picture.condition, direction_at(book, group.sky, now))),
        underfoot=sentence(listed([ground for ground in (snow, "floods" if group.floods else "") if ground])),
        daylight=f"{turn} in about {rough_span_words(then - now)}",
        picture=picture,
        moon=moon_picture(snapshot.campaign.current_calendar, snapshot.campaign.date),
    )


def _stores(campaign: Campaign, group: GroupSnapshot) -> Iterator[StoreView]:
    for store in () if group.group.secret else STORES:
        if words := store_words(campaign, group, store):
            yield StoreView(store, words.whole, words.tone)


def _character(
    rules: AnyRuleSet, group: GroupSnapshot, member: CharacterSnapshot, figures: bool
) -> CharacterView:
    character = member.character
    state, tone = member.state
    wet = "in the water" if character.in_water is not None else "soaked" if character.wet else ""
    if wet and tone == "good":
        state = sentence(wet)
        tone = "warning"
        wet = "drying" if member.until_dry is not None else ""
    elif wet == "soaked" and member.until_dry is not None:
        wet = "soaked, and drying"
    parts = [
        "carried" if member.carried else "",
        wet,
        "armour packed" if character.armour_packed else "",
        *(
            f"no {store} for {span_words(minutes, 1)}" if figures and minutes >= DAY else f"without {store}"
            for store, minutes in member.minutes_without.items()
            if store not in member.half_rations
        ),
        f"on half rations of {listed(member.half_rations)}" if member.half_rations else "",
        *(member.status.effects if figures else ()),
    ]
    return CharacterView(
        name=character.name,
        species=character.species,
        state=state,
        tone=tone,
        line=(joined(map(sentence, parts), ". ") or _untroubled(group, member)) if member.active else "",
        gauges=tuple(_gauge(gauge, character, figures) for gauge in rules.gauges),
        wearing=character.wearing,
        effects=tuple(effect.name for effect in character.effects if not effect.hidden),
        active=member.active,
    )


def _untroubled(group: GroupSnapshot, member: CharacterSnapshot) -> str:
    if member.state[1] != "good" or member.character.wet:
        return ""
    return ease_words(member.subject, group.environment)


def _gauge(gauge: Gauge, character: Character, figures: bool) -> GaugeView:
    value = gauge.read(character)
    limits = gauge.range(character)
    # Points are spent at zero, though a character can go on below it.
    share = gauge.share(character, value) if gauge.levels else max(0, value) / max(1, limits.full)
    points = f"{number(value)} / {gauge.words(limits.full)}" if figures else ""
    good, low = (0.99, 0.5) if gauge.levels else (0.5, 0.2)
    tone: Tone = "good" if share > good else "warning" if share > low else "danger"
    return GaugeView(gauge.title, gauge.words(value) if gauge.levels else points, share, tone)


def _reading(snapshot: Snapshot) -> str:
    campaign = snapshot.campaign
    log = campaign.log
    now = campaign.minute
    holding = {
        reading: member.character.name
        for group in snapshot.groups
        for member in group.members
        if not member.character.hidden
        for reading in log.between(SkyReading, member.character.id, now - 2 * DAY, now)
        if reading.chapter == campaign.chapter and campaign.date < reading_lapses(campaign.date_of(reading))
    }
    if not holding:
        return ""
    minute = max(reading.minute for reading in holding)
    entries = takewhile(lambda entry: entry.minute == minute, log.since(log.index_at(minute)))
    last = [entry for entry in entries if isinstance(entry, SkyReading) and entry in holding][-1]
    return f"{holding[last]}: {last.text}"
