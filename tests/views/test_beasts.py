import pytest

from gm_weather.engine.snapshot import take_snapshot
from gm_weather.model.character import Character
from gm_weather.text.phrases import plural
from gm_weather.views.beasts import fold_beasts, herd_words
from tests.campaigns import campaign


def folded(*beasts, least=2):
    game = campaign(people=[*beasts, Character("Arlen")])
    single, folds = fold_beasts(game.rule_book, take_snapshot(game).characters, least)
    return [member.character.name for member in single], [(fold.title, fold.state) for fold in folds]


def herd(species, count, start=1, **values):
    return [Character(f"{species} {start + number}", species=species, **values) for number in range(count)]


def test_beasts_that_are_well_share_a_line():
    assert folded(*herd("Horse", 3), *herd("Mule", 1)) == (["Arlen"], [("3 Horses, 1 Mule", "Fine")])


def test_a_beast_in_trouble_comes_out_of_the_fold_after_the_people():
    wounded = herd("Camel", 1, start=8, damage=9)
    assert folded(*wounded, *herd("Camel", 7)) == (["Arlen", "Camel 8"], [("7 Camels", "Fine")])


def test_many_beasts_in_one_trouble_share_a_line_that_names_it():
    assert folded(*herd("Camel", 8, damage=9)) == (["Arlen"], [("8 Camels", "Wounded")])


def test_a_lone_beast_is_folded_only_on_request():
    assert folded(*herd("Mule", 1)) == (["Arlen", "Mule 1"], [])
    assert folded(*herd("Mule", 1), least=1) == (["Arlen"], [("1 Mule", "Fine")])


def test_a_players_own_beast_is_never_folded():
    assert folded(*herd("Dog", 2, own_dice=True)) == (["Dog 1", "Dog 2", "Arlen"], [])


def test_a_herd_in_words():
    whole = ["Horse"] * 3 + ["Mule"]
    assert herd_words(whole, whole) == ["the horses", "the mule"]
    assert herd_words(["Horse"] * 2, whole) == ["two of the horses"]


@pytest.mark.parametrize(
    "pair", ["Ox Oxen", "Pony Ponies", "Donkey Donkeys", "Bison Bison", "Wolf Wolves", "Fox Foxes"]
)
def test_plurals(pair):
    one, several = pair.split()
    assert plural(one) == several


def test_beasts_in_lesser_trouble_have_no_more_room_than_those_in_danger():
    wounded = herd("Camel", 2, damage=9)
    single, folds = folded(*wounded, *herd("Mule", 3, fatigue_lost=999))
    assert (single, [title for title, _ in folds]) == (["Arlen"], ["2 Camels", "3 Mules"])
