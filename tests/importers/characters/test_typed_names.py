import pytest

from gm_weather.importers.characters.typed_names import typed_characters
from gm_weather.model.character import Character
from gm_weather.model.record import Refusal
from tests.campaigns import campaign


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("2 ponies", [("Pony 2", "Pony"), ("Pony 3", "Pony")]),
        ("2 Oxen", [("Ox 1", "Ox"), ("Ox 2", "Ox")]),
        ("2 dwarves", [("Dwarf 1", "Dwarf"), ("Dwarf 2", "Dwarf")]),
        ("mule x2", [("Mule 1", "Mule"), ("Mule 2", "Mule")]),
        ("2 pack bison", [("Bison 1", "Bison"), ("Bison 2", "Bison")]),
        ("2 town guards", [("Town guard 1", "Human"), ("Town guard 2", "Human")]),
        ("2 trollkin slaves", [("Trollkin slave 1", "Trollkin"), ("Trollkin slave 2", "Trollkin")]),
        ("2 guards", [("Guard 1", "Human"), ("Guard 2", "Human")]),
        ("Quackjohn the duck", [("Quackjohn", "Duck")]),
        ("Dusty, a mule", [("Dusty", "Mule")]),
        ("Molon (Bison)", [("Molon (Bison)", "Bison")]),
        ("Crazy Horse", [("Crazy Horse", "Human")]),
        ("Orm, the Bold", [("Orm, the Bold", "Human")]),
        ("7 of Cups", [("7 of Cups", "Human")]),
    ],
)
def test_a_typed_line(line, expected):
    added = typed_characters(campaign(people=[Character("Pony 1")]), line, "Party")
    assert [(each.name, each.species) for each in added] == expected


@pytest.mark.parametrize("line", ["0 horses", "900000 horses"])
def test_none_or_too_many_are_refused(line):
    with pytest.raises(Refusal):
        typed_characters(campaign(), line, "Party")


def test_a_species_that_could_be_several_is_not_taken_for_a_surname():
    with pytest.raises(Refusal, match=r"Which kind of elf.*Green Elves"):
        typed_characters(campaign(), "Sefa, elf", "Party")
