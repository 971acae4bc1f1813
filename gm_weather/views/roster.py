"""Lays out the roster as a table. The rule set gives its middle columns."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from gm_weather.engine.snapshot import CharacterSnapshot, GroupSnapshot, Snapshot
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.rule_book import RuleBook
from gm_weather.model.scores import species_of
from gm_weather.rulesets.interface import AnyRuleSet
from gm_weather.rulesets.status import Column
from gm_weather.text.cells import NOTHING, SHAPES, Cell, Tone
from gm_weather.text.phrases import joined
from gm_weather.text.spans import span_words
from gm_weather.views.beasts import BeastFold, fold_beasts
from gm_weather.views.group_text import group_line
from gm_weather.views.outfit import armour_not_worn, wearing_words

_FIRST = (Column("Character", stretch=3), Column("Wearing", stretch=5, optional=True))
_STATE = Column("State", stretch=1, tip="The worst that is true of them. Point at one for what it means")
_STATE_MEANINGS = {
    "Fine": "Nothing is being lost",
    "Resting": "Nothing is being lost, and they recover",
    "Cold": "Below their optimal range, and losing fatigue",
    "Hot": "Above their optimal range, and losing fatigue",
    "Freezing": "Past their survivable limit, and losing hit points too",
    "Burning": "Past their survivable limit, and losing hit points too",
    "At risk": "If nothing changes, they will have to roll Endurance",
    "In water": "Cold water harms them far faster than air, whatever they wear",
    "Exposed": "Exposure has set in: each failed Endurance roll costs a level of fatigue",
    "Thirsty": "Going without water, but not yet harmed by it",
    "Hungry": "Going without food, but not yet harmed by it",
    "Rationed": "On half rations, so that thirst or hunger comes on slowly",
    "Parched": "Thirst has set in, and they recover nothing",
    "Starving": "Hunger has set in, and they recover nothing",
    "Tiring": "Walking on a forced march",
    "Worn out": "Safe, but with a penalty from fatigue",
    "Wounded": "At half their hit points or less",
    "Unconscious": "Brought down to 2 hit points or 1",
    "Collapsed": "Out of fatigue, and unable to walk",
    "Down": "Incapacitated or worse, and unable to walk",
    "Set aside": "The weather does nothing to them, and they eat nothing",
}


class Mark(NamedTuple):
    """A mark is an icon in a cell."""

    icon: str
    words: str  # what it means
    tone: Tone = "quiet"
    text: str = ""  # a figure beside it


class CellRow(NamedTuple):
    who: str  # the id of a group, a character or a fold
    cells: tuple[Cell, ...]
    heading: bool = False
    marks: Mapping[int, tuple[Mark, ...]] = {}  # by column
    meanings: Mapping[int, str] = {}  # by column, for its tooltip
    folded: tuple[str, ...] = ()  # the ids of the beasts that it stands for

    @property
    def ids(self) -> tuple[str, ...]:
        """Gives the characters that are selected with this row. A heading has none of its own."""
        return () if self.heading else self.folded or (self.who,)


def roster_rows(snapshot: Snapshot, opened: Container[str]) -> list[CellRow]:
    """Gives each group's heading, people and beasts. A fold in `opened` is followed by its members."""
    rows = []
    for group in snapshot.groups:
        heading = Cell(group.group.name, group_line(snapshot, group))
        rows.append(CellRow(group.group.id, (heading,), heading=True))
        single, folds = fold_beasts(snapshot.campaign.rule_book, group.members)
        rows += [_member_row(snapshot, group, member) for member in single]
        for fold in folds:
            who = f"{group.group.id}: beasts {'' if fold.tone == 'good' else fold.state}"
            rows.append(_fold_row(snapshot, group, fold, who, is_open=who in opened))
            if who in opened:
                rows += [_member_row(snapshot, group, member) for member in fold.members]
    return rows


def _member_row(snapshot: Snapshot, group: GroupSnapshot, member: CharacterSnapshot) -> CellRow:
    cells = roster_cells(snapshot.rules, member)
    last = len(cells) - 1
    return CellRow(
        who=member.character.id,
        cells=cells,
        marks={0: name_marks(snapshot.campaign.rule_book, group, member), last: lack_marks(member)},
        meanings={last: _STATE_MEANINGS.get(member.state[0], "")},
    )


def _fold_row(
    snapshot: Snapshot, group: GroupSnapshot, fold: BeastFold, who: str, *, is_open: bool
) -> CellRow:
    """Beasts that are well need no figures. Those in trouble show what they share, and their lowest bars."""
    rows = [_member_row(snapshot, group, member) for member in fold.members]
    first = rows[0]
    last = len(first.cells) - 1
    title = Cell(f"{'▾' if is_open else '▸'} {fold.title}")
    columns = [[row.cells[column] for row in rows] for column in range(1, last)]
    figures = [Cell("") if fold.tone == "good" else _shared_cell(cells) for cells in columns]
    state = Cell(f"{SHAPES[fold.tone]} {fold.state}", tone=fold.tone, strong=True)
    return CellRow(
        who=who,
        cells=(title, *figures, state),
        marks={
            column: tuple(mark for mark in marks if all(mark in row.marks[column] for row in rows))
            for column, marks in first.marks.items()
        },
        meanings={
            0: "Click to fold them" if is_open else "Click to list them",
            last: _STATE_MEANINGS.get(fold.state, ""),
        },
        folded=tuple(row.who for row in rows),
    )


def _shared_cell(cells: Sequence[Cell]) -> Cell:
    if cells[0].bar is not None:
        return min(cells, key=lambda cell: cell.bar or 0.0)
    return cells[0] if len(set(cells)) == 1 else Cell("")


def roster_columns(rules: AnyRuleSet) -> tuple[Column, ...]:
    """In a narrow roster the figures that foretell give way too, since the character's panel has them."""
    middle = (column._replace(gives_way=column.gives_way or column.foretells) for column in rules.columns)
    return (*_FIRST, *middle, _STATE)


def roster_titles(rules: AnyRuleSet) -> tuple[str, ...]:
    return tuple(column.title for column in roster_columns(rules))


def roster_cells(rules: AnyRuleSet, member: CharacterSnapshot) -> tuple[Cell, ...]:
    character = member.character
    named_for_species = character.name.rstrip("0123456789 ").casefold() == character.species.casefold()
    about = joined(["" if named_for_species else character.species, "own dice" if character.own_dice else ""])
    notes = [word for word, on in (("wet", character.wet), ("kept on", character.keeps_clothes_on)) if on]
    notes += [effect.name for effect in character.effects]
    return (
        Cell(character.name, about, "plain" if member.active else "quiet", strong=True),
        Cell(wearing_words(rules.book, member) or NOTHING, ", ".join(notes)),
        *member.status.cells,
        state_cell(rules, member),
    )


def name_marks(book: RuleBook, group: GroupSnapshot, member: CharacterSnapshot) -> tuple[Mark, ...]:
    character = member.character
    marks = []
    if character.hidden:
        marks.append(Mark("hidden", "Hidden from the players"))
    if armour := armour_not_worn(book, member):
        marks.append(Mark("packed", armour, "warning" if character.armour_packed else "quiet"))
    if member.active and character.wet:
        marks.append(Mark("wet", "Wet", "warning"))
    if member.active and group.marching and member.carried:
        marks.append(Mark("carried", "Carried"))
    elif member.active and member.subject.resting:
        marks.append(Mark("resting", "Resting"))
    elif member.active and group.marching:
        walking = Mark("beast" if species_of(book, character).beast else "travel", "Walking")
        marks.append(Mark("riding", "Riding") if member.riding else walking)
    return tuple(marks)


def lack_marks(member: CharacterSnapshot) -> tuple[Mark, ...]:
    """Gives the state cell's detail as icons, which take so little room that they are always shown."""
    lacks = reversed(dict(member.minutes_without).items()) if member.active else ()
    return tuple(
        Mark(f"no {name}", f"Without {name} for {span_words(minutes, 2)}", "quiet", _briefly(minutes))
        for name, minutes in lacks
    )


def state_cell(rules: AnyRuleSet, member: CharacterSnapshot) -> Cell:
    word, tone = member.state
    lacks = [
        f"no {name} {_roughly(minutes)}" for name, minutes in reversed(dict(member.minutes_without).items())
    ]
    return Cell(f"{SHAPES[tone]} {word}", ", ".join(lacks) if member.active else "", tone, strong=True)


def _briefly(minutes: int) -> str:
    if minutes < HOUR:
        return f"{minutes}m"
    return f"{minutes // HOUR}h" if minutes < 2 * DAY else f"{minutes // DAY}d"


def _roughly(minutes: int) -> str:
    return f"{minutes // HOUR} h" if HOUR <= minutes < 4 * DAY else span_words(minutes, 1)
