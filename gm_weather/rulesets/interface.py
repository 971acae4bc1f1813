"""Defines what every rule set gives. Nothing outside this package knows one from another."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Any, ClassVar, Generic, Literal, Protocol, TypeVar

from gm_weather.model.character import Character
from gm_weather.model.group import Group
from gm_weather.model.rule_book import RuleBook
from gm_weather.rulesets.controls import Control, RuleBookPage, SheetControl, rulings_page
from gm_weather.rulesets.course import Body, Course, StateSlot
from gm_weather.rulesets.gauge import Gauge
from gm_weather.rulesets.inputs import Environment, Subject
from gm_weather.rulesets.rule_entries import RuleEntry
from gm_weather.rulesets.screen_sections import ScreenSection
from gm_weather.rulesets.status import Column, ComfortBands, DownWords, Standing, Status
from gm_weather.text.fields import field_spec
from gm_weather.text.units import UnitSystem

Book = TypeVar("Book", bound=RuleBook)
Conditions = TypeVar("Conditions", bound=Hashable)
Found = TypeVar("Found", bound="Assessment")
Played = TypeVar("Played", bound=Course[Any])

_MOST_SUBJECTS = 256


class Assessment(Protocol):
    """Says how the weather bears on one character. The engine applies `strain`; the rest explains it."""

    @property
    def strain(self) -> Any:
        """A strain can be compared for equality, and has a `severity` by which a worse one sorts later."""

    @property
    def feels_like(self) -> float:
        """Gives the felt temperature in °C, for the timeline."""


class RuleSet(ABC, Generic[Book, Conditions, Found, Played]):
    """The class describes the rule set. An instance plays it by one rule book, and caches its strains."""

    key: ClassVar[str]
    title: ClassVar[str]
    credit: ClassVar[str]
    book_type: ClassVar[type[RuleBook]]  # RuleBook with its own fields added, each with a default
    state: ClassVar[StateSlot[Any]]
    sheet: ClassVar[StateSlot[Any] | None] = None  # for figures of its own that the GM enters for a character
    entries: ClassVar[tuple[type[RuleEntry], ...]]
    columns: ClassVar[tuple[Column, ...]]
    down_words: ClassVar[DownWords]
    has_weather_rows: ClassVar[bool] = False  # its magic moves the weather by rows of its tables
    check_name: ClassVar[str] = ""  # of the roll that a player may make, if there is one
    check_grades: ClassVar[tuple[str, ...]] = ()  # at which the GM can call for that roll, easiest first
    usual_grade: ClassVar[str] = ""  # one of `check_grades`
    has_luck_points: ClassVar[bool] = False  # with which to reroll that roll, or swap its digits
    fire_has_degrees: ClassVar[bool] = False  # whether a fire's roll for warmth counts, and so is logged
    warns_of_death: ClassVar[int] = 10  # the clock stops so many minutes before someone could die
    first_page: ClassVar[str] = ""  # where the rule book's editor opens, if not at its own first page

    def __init__(self, book: Book) -> None:
        self.book = book
        self._strains: dict[Subject, dict[Conditions, Any]] = {}

    @property
    @abstractmethod
    def gauges(self) -> tuple[Gauge, ...]:
        """Gives the rule set's gauges, with fatigue first."""

    @property
    def wounds(self) -> Gauge | None:
        """Gives the gauge that Heal and Harm work on, if there is one."""
        return next((gauge for gauge in self.gauges if gauge.counts_wounds), None)

    @abstractmethod
    def conditions(self, environment: Environment) -> Conditions:
        """Pick out all that `assess` may see. The fewer its values, the more often a result is reused."""

    @abstractmethod
    def assess(self, subject: Subject, conditions: Conditions) -> Found: ...

    @abstractmethod
    def course(self, body: Body) -> Played: ...

    @abstractmethod
    def status(self, found: Found, course: Played, standing: Standing) -> Status: ...

    @abstractmethod
    def comfort_bands(self, subject: Subject, environment: Environment) -> ComfortBands: ...

    @abstractmethod
    def screen(self) -> list[ScreenSection]:
        """Gives the sections of the GM's screen."""

    def hardship(self, strain: Any) -> Literal["", "cold", "heat"]:
        """Says what causes a strain, if it costs anything. By default no strain makes a party careful."""
        return ""

    def allows_recovery(self, strain: Any) -> bool:
        """Says whether someone who rests under a strain can regain their strength."""
        return not self.hardship(strain)

    def is_milder(self, camp: Any, road: Any) -> bool:
        """Says whether the strain in camp is enough milder than on the road to be worth stopping for."""
        return bool(camp.severity < road.severity)

    def weather_lines(self, environment: Environment, units: UnitSystem) -> list[str]:
        """Say what the weather comes to, whoever is in it."""
        return []

    def almanac_lines(self, environment: Environment, units: UnitSystem) -> list[str]:
        """Say what the weather comes to in a word or two, for a narrow column of the almanac."""
        return self.weather_lines(environment, units)

    def pages(self) -> list[RuleBookPage]:
        """Gives its pages in the rule book's editor: by default, one for each record of rulings it adds."""
        own = [name for name in self.book_type.__struct_fields__ if name not in RuleBook.__struct_fields__]
        return [rulings_page(name, f"{self.title} rulings", type(getattr(self.book, name))) for name in own]

    def book_controls(self) -> list[Control[RuleBook]]:
        return []

    def group_controls(self) -> list[Control[Group]]:
        return []

    def character_controls(self) -> list[Control[Character]]:
        """Gives its fields in the character's form: by default, one for each figure of its own sheet."""
        if (slot := self.sheet) is None:
            return []
        return [
            SheetControl(field_spec(slot.record, name), slot=slot) for name in slot.record.__struct_fields__
        ]

    def normalize(self, character: Character) -> Character:
        """Bring a character's state into line after an edit, if these rules are in force or left losses."""
        return character

    def known_strains(self, subject: Subject) -> dict[Conditions, Any]:
        """Gives a cache for the engine to fill, since the same few strains come round day after day."""
        if len(self._strains) > _MOST_SUBJECTS:
            self._strains.clear()
        return self._strains.setdefault(subject, {})


AnyRuleSet = RuleSet[Any, Any, Any, Any]
