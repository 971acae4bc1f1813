"""Folds the log's routine, so that a night's rest or five hours of cold is one row."""

from collections.abc import Generator, Mapping
from copy import copy
from itertools import takewhile
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gm_weather.model.entries import (
    CampChange,
    CharacterChange,
    Entry,
    FireWarmth,
    GmAction,
    LegStart,
    RainRoll,
    RationsDrawn,
    SkyChange,
    StatusChange,
    StoreFilled,
)
from gm_weather.model.log import CHUNK, Log
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.rulesets.foraging import ForageRoll
from gm_weather.rulesets.rule_entries import CheckRoll, RuleEntry
from gm_weather.text.reasons import TOLD_REASONS
from gm_weather.views.beasts import is_numbered

# alike: the same thing befalls several of a herd in one minute.
FoldKind = Literal["entry", "hardship", "rest", "rations", "forage", "wet", "dry", "alike"]

# How long a fold waits for its next entry. Rolls against thirst come hours apart.
_WAITS: dict[FoldKind, int] = {"hardship": HOUR, "rest": HOUR, "rations": 0, "forage": 0, "wet": 0, "dry": 0}
_WAIT_FOR_ROLL = 6 * HOUR


def is_bookkeeping(entry: Entry) -> bool:
    """Says whether an entry only tends the routine's fire or the fallen, or changes a note about a camp."""
    if isinstance(entry, CharacterChange):
        noted = {"tended", "armour_off"} if entry.state.carried else {"tended", "armour_off", "carried"}
        return bool(entry.changed) and set(entry.changed) <= noted
    if not (isinstance(entry, CampChange) and entry.changed):
        return False
    camp = entry.state
    noted = {"routine_fire", "waiting_for", "terrain", "vessel", "aboard"}
    if camp.routine_fire:
        noted.add("fire")
    if camp.reason not in TOLD_REASONS:
        noted.add("reason")
    return set(entry.changed) <= noted


def matters(entry: Entry) -> bool:
    """Says whether an entry is worth telling alone. Set-up, losses, rests and the daily round are not."""
    match entry:
        case CharacterChange():
            joins_late = not entry.changed and entry.minute > 0
            return joins_late or bool(set(entry.changed) - {"wet", "resting"})
        case CampChange():
            if (
                entry.began
                or entry.ended
                or (entry.state.shelter == "underground" and "shelter" in entry.changed)
                or (entry.state.spot and "spot" in entry.changed)
                or ("shelter" in entry.changed and entry.state.reason == "order")
                or ("reason" in entry.changed and entry.state.reason in TOLD_REASONS)
            ):
                return True
            return bool(entry.changed) and "activity" not in entry.changed and not is_bookkeeping(entry)
        case SkyChange():
            return bool(entry.began or entry.ended)
        case RationsDrawn():
            return bool(entry.without)
        case StoreFilled():
            return bool(entry.at)
        case LegStart():
            return not entry.onward
        case RainRoll():
            return bool(entry.falling)
    return not isinstance(entry, RuleEntry | FireWarmth)


# A long log has so many that the garbage collector would hold the window to look through them.
class Fold(Struct, eq=False, gc=False):
    """Holds one row: entries that belong together, or a single one. `who` is a character, group or herd."""

    kind: FoldKind
    who: str
    limit: int  # `until` goes no further, so that no fold is longer than a day
    indexes: tuple[int, ...] = ()  # of its entries, in the log
    until: int = -1  # the last minute at which it takes another entry


class Folder:
    """Folds entries given in the log's order. It owns the rows, kept in the order of their last entries."""

    def __init__(self, groups: Mapping[str, str]) -> None:
        self._groups = dict(groups)  # each character's group, by id
        self._herds: dict[str, str] = {}  # by character, for those with only a name like Camel 3
        self._rows: dict[int, Fold] = {}  # by the log index of their first entry
        # Each one's latest fold of a kind, as a key of `_rows`.
        self._latest: dict[tuple[FoldKind, str], int] = {}
        self._chapter = 0  # of the last entry
        self._minute = 0

    def __copy__(self) -> "Folder":
        folder = Folder(self._groups)
        folder._herds = dict(self._herds)
        folder._rows = {first: copy(fold) for first, fold in self._rows.items()}
        folder._latest = dict(self._latest)
        folder._chapter = self._chapter
        folder._minute = self._minute
        return folder

    @property
    def rows(self) -> list[Fold]:
        return list(self._rows.values())

    def take_finished(self) -> list[Fold]:
        """Remove the first rows, as far as no later entry could change them."""
        finished = list(takewhile(lambda fold: fold.until < self._minute, self._rows.values()))
        for fold in finished:
            del self._rows[fold.indexes[0]]
        return finished

    def add(self, index: int, entry: Entry) -> None:
        if is_bookkeeping(entry):
            return
        if entry.chapter != self._chapter:
            self._latest.clear()
        self._chapter = entry.chapter
        self._minute = entry.minute
        if isinstance(entry, CharacterChange):
            state = entry.state
            self._groups[entry.who] = state.group
            self._herds[entry.who] = (
                f"{state.group} {state.species}" if is_numbered(state.name, state.species) else ""
            )
        kind, who, wait = self._sort(entry)
        if kind == "entry" and isinstance(entry, CampChange) and {"activity", "shelter"} & set(entry.changed):
            self._latest.pop(("rest", entry.who), None)
        if kind in ("entry", "rest"):
            self._latest.pop(("hardship", entry.who), None)
        if (fold := self._open(kind, who)) is None:
            fold = Fold(kind, who, limit=entry.minute + DAY - 1)
        else:
            del self._rows[fold.indexes[0]]
        fold.indexes += (index,)
        self._rows[fold.indexes[0]] = fold
        if kind == "entry":
            return
        self._latest[kind, who] = fold.indexes[0]
        fold.until = min(fold.limit, max(fold.until, entry.minute + wait))
        if isinstance(entry, CampChange) and not entry.state.resting:
            fold.until = -1

    def _open(self, kind: FoldKind, who: str) -> Fold | None:
        """Gives someone's fold of that kind, if it still takes entries."""
        fold = self._rows.get(self._latest.get((kind, who), -1))
        return fold if fold and self._minute <= fold.until else None

    def _sort(self, entry: Entry) -> tuple[FoldKind, str, int]:
        """Gives the kind of fold that an entry goes in, whose that is, and the minutes it then waits."""
        who = entry.who
        group = self._groups.get(who, who)
        herd = self._herds.get(who)
        kind: FoldKind = "entry"
        match entry:
            case RuleEntry() if entry.is_recovery:
                kind = "rest"
                who = group
            case ForageRoll():
                kind = "forage"
                who = group
            case CheckRoll() if not entry.changes():
                pass
            case CheckRoll():
                return "hardship", herd or who, _WAIT_FOR_ROLL
            case RuleEntry():
                kind = "hardship"
                who = herd or who
            case CampChange() if "activity" in entry.changed and not matters(entry):
                if entry.state.resting:
                    self._latest.pop(("rest", who), None)
                if entry.state.resting or self._open("rest", who):
                    return "rest", who, DAY
            case FireWarmth():
                kind = "rest"
            case RationsDrawn() if not entry.without:
                kind = "rest" if self._open("rest", who) else "rations"
            case CharacterChange(changed=("wet",)):
                kind = "wet" if entry.state.wet else "dry"
                who = group
                if kind == "dry" and self._open("rest", group):
                    kind = "rest"
            case CharacterChange() if herd and "name" not in entry.changed:
                return (
                    "alike",
                    f"{herd} {replace(entry, minute=0, who='', state=replace(entry.state, name=''))}",
                    0,
                )
            case StatusChange() | GmAction() if herd:
                return "alike", f"{herd} {replace(entry, minute=0, who='')}", 0
        return kind, who, _WAITS.get(kind, 0)


class FoldedLog:
    """Owns the rows of a log that keeps changing. It folds only what is new, or after an undo, a chunk."""

    def __init__(self, who: str = "") -> None:
        self.who = who  # if given, only the entries about this character or group are folded
        self._log = Log()  # as it was last folded
        self._done = 0  # how many of its entries are folded
        self._finished: list[Fold] = []  # rows that no later entry can change
        self._folder = Folder({})
        # For going back after an undo: how many rows were finished as each chunk began, and the folder then.
        self._starts = [(0, Folder({}))]

    def folding(self, log: Log) -> Generator[None, None, list[Fold]]:
        """Brings the rows up to date with `log`. Rows that it gave before are never changed."""
        same = min(self._done, log.shared_with(self._log))
        if same < self._done:
            del self._starts[same // CHUNK + 1 :]
            count, self._folder = self._starts[-1]
            del self._finished[count:]
            self._done = same - same % CHUNK
        self._log = log
        self._folder = copy(self._folder)
        for entry in log.since(self._done):
            if self.who in ("", entry.who):
                self._folder.add(self._done, entry)
            self._done += 1
            if not self._done % CHUNK:
                self._finished += self._folder.take_finished()
                self._starts.append((len(self._finished), copy(self._folder)))
                yield
        self._finished += self._folder.take_finished()
        return self._finished + self._folder.rows
