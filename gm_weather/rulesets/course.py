"""A course plays a character's losses and recovery over time, for the engine."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gm_weather.model import scores
from gm_weather.model.character import Character
from gm_weather.model.entries import Entry
from gm_weather.model.minutes import NEVER
from gm_weather.model.record import Record
from gm_weather.rulesets.dice import DiceRoller
from gm_weather.rulesets.need_timer import NeedDanger, NeedTimer
from gm_weather.rulesets.rule_entries import RolledBy, RunningTotal

Strain = TypeVar("Strain")
State = TypeVar("State", bound=Record)


# How far a strain may take someone. `spent`: further than a careful party would let it. `falling`: so near to
# going down that a wary party would stop. `down`: off their feet, or past their survivable limit.
Limit = Literal["spent", "falling", "down", "dead"]
Strike = Literal[NeedDanger, "water"]


class StateSlot(Struct, Generic[State], frozen=True):
    """A slot keeps a rule set's own record on a character. Each of the record's fields needs a default."""

    key: str
    record: type[State]
    # What play does to them is state. A figure that the GM enters is of their sheet, and outlasts a campaign.
    field: Literal["rule_state", "rule_sheet"] = "rule_state"

    def of(self, character: Character) -> State:
        state: State = getattr(character, self.field).get(self.key) or self.record()
        return state

    def put(self, character: Character, state: State) -> Character:
        """A record that has only its defaults is not kept."""
        records = {key: record for key, record in getattr(character, self.field).items() if key != self.key}
        if state != self.record():
            records[self.key] = state
        return replace(character, **{self.field: dict(sorted(records.items()))})


class Body(Struct, eq=False):
    """A body holds what a course reads and writes as it plays: the dice, the new entries and the needs."""

    character: Character
    roller: DiceRoller
    entries: list[Entry]  # the new log entries, which a course appends to
    chapter: int
    food: NeedTimer
    water: NeedTimer
    dead: bool  # at the start, by whichever rules
    resting: bool = False
    so_far: RunningTotal | None = None  # their line of the log that the course is to go on adding to

    @property
    def can_recover(self) -> bool:
        return self.character.in_water is None and not self.is_deprived

    @property
    def is_deprived(self) -> bool:
        """Says whether hunger or thirst has set in, so that they neither recover nor heal."""
        return self.food.has_set_in or self.water.has_set_in

    def roll_check(self, dice: str, danger: str, now: int) -> tuple[RolledBy, int]:
        """Gives who rolled and what, for a roll that the player may make with their own dice."""
        who = self.character.id
        answer = self.roller.answer(who, now, danger) if self.character.own_dice else "program"
        if answer == "waived":
            return "waived", 0
        return (
            ("program", self.roller.roll(dice, who, now, danger))
            if answer == "program"
            else ("player", answer)
        )


class Course(Generic[Strain]):
    """A course owns one character's condition in play. This base does nothing; rule sets override it."""

    strain: Strain  # the engine keeps it in step with the weather, through `meet`

    def __init__(self, body: Body) -> None:
        self.body = body
        self.dead = body.dead
        self.down = body.dead  # off their feet, which the dead are too
        self.wounded = False  # down to half their hit points

    @property
    def harmful(self) -> bool:
        """Says whether they are past their survivable limit."""
        return False

    @property
    def is_exposed(self) -> bool:
        """Says whether exposure has set in, with a roll every hour or more often."""
        return False

    @property
    def is_spent(self) -> bool:
        """Says whether they are more tired than a careful party would let them get."""
        return False

    @property
    def pace(self) -> float:
        """Gives the share of a day's travel that they can still manage."""
        return 0.0 if self.down else 1.0

    @property
    def survival(self) -> int:
        return self.skill(scores.survival(self.body.character))

    def skill(self, percent: int) -> int:
        """Gives what their fatigue leaves of a skill."""
        return percent

    def meet(self, strain: Strain, now: int) -> None:
        """Take up the strain of the minute that starts now."""
        self.strain = strain

    def wait(self) -> int:
        """Gives the minutes until something can next happen, at least 1."""
        return NEVER

    def play(self, minutes: int, now: int) -> None:
        """Play at most `wait()` minutes, ending at `now`. However time is cut up, the result is the same."""

    def minutes_until(self, limit: Limit, strain: Strain) -> int:
        """Gives how long they could bear a strain from now with the worst dice, and stay short of a limit.

        Under that strain, the answer must fall by one each minute until something happens to them.
        """
        return NEVER

    def could_die_of(self, danger: Strike, *, wounds: bool = True) -> bool:
        """Says whether the next strike of thirst, hunger or water could kill."""
        return False

    def suffer(self, danger: Strike, now: int, *, wounds: bool = True) -> None:
        """Take a strike of thirst, hunger or water. Water `wounds` if it is cold enough to kill."""

    def exert(self, now: int) -> None:
        """Take the cost of another full hour of a forced march."""
        self.roll_for_effort(now)

    def roll_for_effort(self, now: int, grade: str = "") -> None:
        """Make the rule set's check now, if it has one, at the cost of fatigue if it fails.

        `grade` is one of its `check_grades`, or empty for the usual.
        """

    def so_far(self, now: int) -> RunningTotal | None:
        """Gives what they have lost that is not yet in a finished line of the log."""
        return None

    def to_record(self, character: Character) -> Character:
        return character
