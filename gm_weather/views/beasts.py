"""Folds beasts into a line, so that a string of camels leaves room for the people."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gm_weather.engine.snapshot import CharacterSnapshot
from gm_weather.model.rule_book import RuleBook
from gm_weather.model.scores import species_of
from gm_weather.text.cells import Tone
from gm_weather.text.phrases import count_word, joined, plural

# When more beasts than this are in the same trouble, they have a line between them.
_MOST_UNFOLDED = 2
_WELL = "Fine"


class BeastFold(NamedTuple):
    members: tuple[CharacterSnapshot, ...]
    state: str  # the word for them all, such as Resting or Thirsty
    tone: Tone

    @property
    def title(self) -> str:
        return herd_title(member.character.species for member in self.members)


class FoldedMembers(NamedTuple):
    # Each has a line of their own: the people, and then the beasts that are out of the folds.
    single: tuple[CharacterSnapshot, ...]
    folds: tuple[BeastFold, ...]  # the beasts that are well come last


def fold_beasts(book: RuleBook, members: Iterable[CharacterSnapshot], least: int = 2) -> FoldedMembers:
    """Well beasts are folded if there are at least `least`. One that rolls its own dice is a player's."""
    people = []
    well = []
    troubled: dict[tuple[str, Tone], list[CharacterSnapshot]] = {}
    for member in members:
        if member.character.own_dice or not species_of(book, member.character).beast:
            people.append(member)
        elif member.state[1] == "good":
            well.append(member)
        else:
            troubled.setdefault(member.state, []).append(member)

    single = people
    folds = []
    # Beasts in lesser trouble never have more room than those in danger.
    is_danger_folded = any(
        tone == "danger" and len(troubled[state, tone]) > _MOST_UNFOLDED for state, tone in troubled
    )
    for (state, tone), beasts in troubled.items():
        if len(beasts) > (1 if is_danger_folded and tone != "danger" else _MOST_UNFOLDED):
            folds.append(BeastFold(tuple(beasts), state, tone))
        else:
            single += beasts
    if len(well) >= max(1, least):
        states = {beast.state[0] for beast in well}
        folds.append(BeastFold(tuple(well), states.pop() if len(states) == 1 else _WELL, "good"))
    else:
        single += well
    return FoldedMembers(tuple(single), tuple(folds))


def is_numbered(name: str, species: str) -> bool:
    """Says whether a name is only the species and a number, like Camel 3, and so not one to read aloud."""
    return re.fullmatch(rf"{re.escape(species)}(?: \d+)?", name, re.IGNORECASE) is not None


def herd_title(species: Iterable[str]) -> str:
    return joined(
        f"{count} {name if count == 1 else plural(name)}" for name, count in Counter(species).items()
    )


def herd_words(species: Sequence[str], whole_herd: Sequence[str]) -> list[str]:
    """Gives a phrase for each species, such as “the mule”, “the horses” or “three of the camels”."""
    totals = Counter(whole_herd)
    parts = []
    for name, count in Counter(species).items():
        noun = name.lower() if totals[name] == 1 else plural(name.lower())
        parts.append(f"the {noun}" if count >= totals[name] else f"{count_word(count)} of the {noun}")
    return parts
