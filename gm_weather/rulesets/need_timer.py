"""Times rations, hunger and thirst while the clock runs, alike under every rule set."""

from typing import Literal, NamedTuple

from gm_weather.model.character import Need
from gm_weather.model.minutes import NEVER
from gm_weather.model.progress_parts import WHOLE, minutes_to_whole, parts_in
from gm_weather.model.rule_book import RuleBook
from gm_weather.model.tables import row_for
from gm_weather.rulesets.inputs import Environment

NeedDanger = Literal["thirst", "hunger"]


class ThirstRates(NamedTuple):
    hours: float  # to the onset, for each point of CON
    cycle: int  # minutes


def thirst_rates(book: RuleBook, environment: Environment) -> ThirstRates:
    rulings = book.needs
    arid = environment.humidity <= rulings.arid_at
    hot = environment.air >= rulings.hot_at
    hours = rulings.thirst_onset_harsh if arid or hot else rulings.thirst_onset
    cycle = row_for(book.humidities, environment.humidity).dehydration
    return ThirstRates(rulings.thirst_onset_desert if arid and hot else hours, cycle)


class NeedTimer:
    """A timer owns one character's ration of food or of water, and the time that they have gone without."""

    __slots__ = (
        "_cycle",
        "_on_half",
        "_onset",
        "_slowing",
        "_towards",
        "danger",
        "empty",
        "half",
        "in_store",
        "part",
        "ration",
        "set_in",
        "supplied",
        "unfed",
        "without",
    )

    def __init__(self, danger: NeedDanger, need: Need, slowing: int) -> None:
        """On half rations, `slowing` minutes count as one without."""
        self.danger = danger
        self._slowing = slowing
        # These are explained in `Need`.
        self.ration = need.ration
        self.half = need.half
        self.part = need.part
        self.unfed = need.unfed
        self.without = need.without
        self.empty = need.empty
        self.set_in = need.set_in
        self._on_half = min(need.on_half, slowing - 1)
        self._towards = need.towards
        self._onset = NEVER  # minutes without until the first strike
        self._cycle = NEVER  # minutes between later strikes
        self.supplied = False  # by plenty, the land, a haven or having no need
        self.in_store = NEVER  # minutes of rations that the store holds for them; set only for a snapshot

    @property
    def lacking(self) -> bool:
        return not (self.supplied or self.ration)

    @property
    def is_idle(self) -> bool:
        """Says whether there is plenty and nothing to count, as there is most of the time."""
        return self.supplied and not (
            self.ration or self.without or self._towards or self.set_in or self.unfed
        )

    @property
    def short(self) -> bool:
        return self.half and not self.supplied

    @property
    def counting(self) -> bool:
        """Says whether time is running towards a strike."""
        return not self.supplied and (self.half or not self.ration)

    @property
    def has_set_in(self) -> bool:
        return self.set_in and self.counting

    def time_by(self, onset: int, cycle: int) -> None:
        """Take up the weather's rates. They count from now, so harsher weather calls in no past hours."""
        self._onset = onset
        self._cycle = cycle
        if not (self._towards or self.set_in):
            self._towards = min(WHOLE, parts_in(self.without, onset))

    def until_strike(self) -> int | None:
        """Gives the minutes to the onset or to the next cycle, or None while nothing is counting."""
        return minutes_to_whole(self._towards, self._span(half=self.half)) if self.counting else None

    def countdown(self) -> int | None:
        """Gives the minutes to the next strike, allowing for the store, or None if that is not in sight."""
        until = self.until_strike()
        fed_for = self.ration + self.part + self.in_store
        if self.supplied or not self.ration or (until is not None and until <= fed_for):
            return until
        if self.half:
            towards = self._towards + parts_in(fed_for, self._span(half=True))
            return fed_for + minutes_to_whole(towards, self._span(half=False))
        return None if self.in_store else fed_for + minutes_to_whole(self._towards, self._span(half=False))

    def serve(self, minutes: int, *, half: bool) -> None:
        """Give them a ration that lasts so long. Only a full one clears the time without."""
        self.ration = minutes
        self.half = half
        self.unfed = False
        self.empty = 0
        if not half:
            self.satisfy()

    def begin_part(self, *, half: bool) -> None:
        """A part of a short store holds the time without where it is."""
        self.ration = self.part
        self.part = 0
        self.half = half
        self.unfed = False
        self.empty = 0

    def satisfy(self) -> None:
        self.without = 0
        self._on_half = 0
        self.set_in = False
        self._towards = 0
        self.unfed = False
        self.empty = 0

    def play(self, minutes: int) -> bool:
        """Says whether the danger strikes. Play no more than `until_strike()`, nor past the ration's end."""
        if self.ration > minutes and not (self.half or self.supplied):
            self.ration -= minutes
            return False
        strikes = False
        if self.supplied:
            self.satisfy()
        elif (until := self.until_strike()) is not None:
            strikes = minutes >= until
            counted = minutes
            if self.half:
                counted, self._on_half = divmod(self._on_half + minutes, self._slowing)
            else:
                self.empty += minutes
            self.without += counted
            self._towards = 0 if strikes else self._towards + parts_in(minutes, self._span(half=self.half))
            self.set_in = self.set_in or strikes
        if self.ration:
            self.ration = max(0, self.ration - minutes)
            self.half = self.half and self.ration > 0
        return strikes

    def to_record(self) -> Need:
        return Need(
            ration=self.ration,
            half=self.half,
            part=self.part,
            without=self.without,
            empty=self.empty,
            on_half=self._on_half,
            set_in=self.set_in,
            towards=self._towards,
            unfed=self.unfed,
        )

    def _span(self, *, half: bool) -> int:
        """Gives the whole time that the next strike takes to come, as things are."""
        span = self._cycle if self.set_in else self._onset
        return span * self._slowing if half else span
