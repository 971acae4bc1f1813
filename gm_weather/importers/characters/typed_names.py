"""Reads characters from a line typed under the roster, such as “4 horses” or “Grukk, dark troll”."""

import itertools
import re

from gm_weather.importers.characters.draft import check_count
from gm_weather.importers.characters.matching import people_in, singulars, species_called, species_ending
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character
from gm_weather.model.limits import MAX_NAME
from gm_weather.model.names import normalize_name
from gm_weather.model.record import Refusal
from gm_weather.model.rule_book import RuleBook, Species
from gm_weather.text.phrases import listed, sentence

_COUNTED = re.compile(r"(?P<count>\d{1,9})(?: ?[x×])? (?P<what>.+)")
_TIMES = re.compile(r"(?P<what>.+) [x×] ?(?P<count>\d{1,9})")
_DESCRIBED = re.compile(
    r"(?P<name>.+?)(?:,| [-–—]| (?=the ))\s*(?:(?:an?|the) )?(?P<what>[^,]+)", re.IGNORECASE
)


def typed_characters(campaign: Campaign, text: str, group: str) -> list[Character]:
    """Each character has the typical characteristics of their species."""
    book = campaign.rule_book
    if several := _COUNTED.fullmatch(text) or _TIMES.fullmatch(text):
        what = several["what"]
        species = species_called(what, book) or species_ending(what, book)
        # “3 guards” are three people, but “7 of Cups” is a name.
        if species or several.re is _TIMES or re.fullmatch(r"(?!of )[^\W\d][\w '’-]*s", what):
            stem = species.name if species else sentence(what if several.re is _TIMES else singulars(what)[0])
            names = _numbered(campaign, stem, int(several["count"]))
            return [_typical(book, name, species or people_in(what, book), group) for name in names]
    described = _DESCRIBED.fullmatch(text)
    if described and (species := species_called(described["what"], book)):
        return [_typical(book, described["name"], species, group)]
    if described and "," in text:
        _refuse_unclear_species(described["what"], book)
    return [_typical(book, text, species_called(text, book), group)]


def _refuse_unclear_species(what: str, book: RuleBook) -> None:
    """“Sefa, elf” is no Human of that name."""
    word = normalize_name(what)
    last_words = {species.name: normalize_name(species.name).split()[-1] for species in book.species}
    if kinds := [name for name, last in last_words.items() if word in (last, *singulars(last))]:
        raise Refusal(f"Which kind of {what}? The rule book has {listed(kinds)}.")


def _numbered(campaign: Campaign, stem: str, how_many: int) -> list[str]:
    """Gives names such as Horse 3 and Horse 4, where the roster has the first two."""
    if not how_many:
        raise Refusal("That adds nobody. Type a number from 1.")
    check_count(how_many)
    taken = {normalize_name(character.name) for character in campaign.characters}
    names = (f"{stem[: MAX_NAME - 5]} {number}" for number in itertools.count(1))
    return list(itertools.islice((name for name in names if normalize_name(name) not in taken), how_many))


def _typical(book: RuleBook, name: str, species: Species | None, group: str) -> Character:
    # The first is Human, unless the GM has renamed or removed it.
    species = species or book.species[0]
    return Character(
        name, group=group, species=species.name, strength=species.strength, con=species.con, siz=species.siz
    )
