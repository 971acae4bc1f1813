"""A campaign is all that its file holds."""

from bisect import bisect_right
from collections.abc import Mapping
from operator import attrgetter
from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from gm_weather.model.calendar import Calendar, Chapter
from gm_weather.model.character import Character
from gm_weather.model.climate import Climate
from gm_weather.model.defaults import built_in_calendars, built_in_climates, shared_rule_book
from gm_weather.model.entries import CampChange, CharacterChange, Entry
from gm_weather.model.group import Group
from gm_weather.model.limits import MAX_CHARACTERS, MAX_GROUPS, MAX_ROWS, Id, Minutes, Name, Seed, ShortText
from gm_weather.model.log import Log
from gm_weather.model.map import Map
from gm_weather.model.names import find_named, require_named
from gm_weather.model.record import Record
from gm_weather.model.reminder import Reminder
from gm_weather.model.rule_book import RuleBook
from gm_weather.model.weather import Plans

FORMAT = 4

Units = Literal["C", "F"]
Distances = Literal["km", "miles"]
StopSetting = Literal[
    "limit",
    "down",
    "wounded",
    "dead",
    "stores",
    "plan",
    "arrival",
    "danger",
    "camp",
    "news",
    "push on",
    "long march",
    "meeting",
    "new hex",
    "fallen beast",
    "beasts' share",
]
STOP_SETTINGS: tuple[StopSetting, ...] = get_args(StopSetting)
# A stop at every camp would keep a journey from being played in a click, so that one is the GM's to choose.
USUAL_STOPS = tuple(kind for kind in STOP_SETTINGS if kind != "camp")


class RulesPeriod(Record, frozen=True):
    """Holds the rules that were played by from a minute on, so that later edits leave the past alone."""

    minute: Minutes
    rules: Name
    rule_book: RuleBook


class Campaign(Record, frozen=True):
    format: int = FORMAT
    name: Name = "Untitled campaign"
    rules: Name = "runequest"  # a rule set's key
    seed: Seed = 0  # of the dice
    sky_seed: Seed | None = None  # None: `seed`, until the weather is rerolled
    units: Units = "C"
    distances: Distances = "km"
    minute: Minutes = 0  # played so far
    calendar: Name = "glorantha"
    chapters: Annotated[tuple[Chapter, ...], Meta(max_length=10_000)] = ()  # one for each setting of the date
    stop_at: Annotated[tuple[StopSetting, ...], Meta(max_length=len(STOP_SETTINGS))] = USUAL_STOPS
    groups: Annotated[tuple[Group, ...], Meta(max_length=MAX_GROUPS)] = ()
    characters: Annotated[tuple[Character, ...], Meta(max_length=MAX_CHARACTERS)] = ()
    plans: Plans = ()  # weather that falls on every group
    reminders: Annotated[tuple[Reminder, ...], Meta(max_length=MAX_ROWS)] = ()
    map: Map | None = None
    # The log still speaks of these. By id, each has the name that the players know, or "" if it was secret.
    removed_places: Mapping[Id, ShortText] = {}
    # The GM's own, and copies of the built-in ones in use.
    climates: Annotated[tuple[Climate, ...], Meta(max_length=MAX_ROWS)] = ()
    calendars: Annotated[tuple[Calendar, ...], Meta(max_length=MAX_ROWS)] = ()
    rule_book: RuleBook = field(default_factory=shared_rule_book)
    rules_history: tuple[RulesPeriod, ...] = ()
    log: Log = field(default_factory=Log)

    def character(self, who: str) -> Character:
        return next(character for character in self.characters if character.id == who)

    def group(self, who: str) -> Group:
        return next(group for group in self.groups if group.id == who)

    def group_of(self, character: Character) -> Group:
        return next(group for group in self.groups if group.name == character.group)

    def members(self, group: Group) -> tuple[Character, ...]:
        return tuple([character for character in self.characters if character.group == group.name])

    def sky_owner(self, group: Group) -> Group:
        return next((other for other in self.groups if other.name == group.sky_of), group)

    def name_of(self, who: str) -> str:
        """Gives the name of a character or group, even after it has been removed."""
        for present in self.characters + self.groups:
            if present.id == who:
                return present.name
        last = who and (self.log.last(CharacterChange, who) or self.log.last(CampChange, who))
        return last.state.name if last else who

    @property
    def all_climates(self) -> tuple[Climate, ...]:
        """Gives the built-in climates, or this campaign's copies of them, and then the GM's own."""
        built_in = tuple(
            find_named(climate.name, self.climates) or climate for climate in built_in_climates()
        )
        return built_in + tuple(climate for climate in self.climates if climate not in built_in)

    @property
    def all_calendars(self) -> tuple[Calendar, ...]:
        """Gives the built-in calendars, or this campaign's copies of them, and then the GM's own."""
        built_in = tuple(
            find_named(calendar.name, self.calendars) or calendar for calendar in built_in_calendars()
        )
        return built_in + tuple(calendar for calendar in self.calendars if calendar not in built_in)

    @property
    def current_calendar(self) -> Calendar:
        return find_named(self.calendar, self.calendars) or require_named(
            self.calendar, built_in_calendars(), "calendar"
        )

    @property
    def chapter(self) -> int:
        return len(self.chapters) - 1

    @property
    def offset(self) -> int:
        """Gives what to add to a minute of this chapter to get its date."""
        return self.current_calendar.offset(self.chapters[-1])

    @property
    def date(self) -> int:
        return self.minute + self.offset

    def rules_at(self, minute: int) -> RulesPeriod:
        if minute >= self.minute or not self.rules_history:
            return RulesPeriod(self.minute, self.rules, self.rule_book)
        return self.rules_history[
            max(0, bisect_right(self.rules_history, minute, key=attrgetter("minute")) - 1)
        ]

    def date_of(self, entry: Entry) -> int:
        return entry.minute + self.current_calendar.offset(self.chapters[entry.chapter])
