import math

import pytest
from msgspec.structs import replace

from gm_weather.edits.group_edits import set_fire
from gm_weather.edits.order_edits import set_activity
from gm_weather.edits.outlook_choices import CHOICES, Advice, OutlookChoices
from gm_weather.engine.advance import advance
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.model.character import Character, Effect
from gm_weather.model.group import Routine
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.work import run_to_end
from tests.campaigns import ARLEN, PARTY, campaign

# She is never cold or hot, and so can spare anything.
PEDLAR = Character(
    "Pedlar",
    wearing=("Warm Clothes", "Cool Clothing", "Furs", "Cloak 3"),
    effects=(Effect("Warmth"), Effect("Cool")),
)


def choices_in(game, minutes=DAY):
    return OutlookChoices(take_snapshot(game), minutes)


def offered(game, who=ARLEN):
    return [each for each in CHOICES if choices_in(game).is_open_to(each, game.character(who))]


def down_after(choices, choice):
    outlook = choices.outlook(choice, [ARLEN])
    run_to_end(outlook.refine(20))
    return outlook.odds(ARLEN).down_after


def test_each_choice_is_judged_by_the_rules():
    people = [Character("Arlen", wearing=("Furs",)), PEDLAR]
    game = campaign(air=-12, wind=50, people=people, routine=Routine())
    choices = choices_in(game)
    # 7 an hour as things are, against 48 points. Warm Clothes would leave 2, and Cloak 3 leaves none.
    assert choices.garment(game.character(ARLEN)) == Advice("Cloak 3", "pedlar")
    assert {choice: down_after(choices, choice) for choice in offered(game)} == {
        "as is": math.ceil(48 / 7 * HOUR),
        "dress": None,
        "wind": None,
        "camp": None,
    }
    (camp,) = choices.taken("camp", [ARLEN]).groups
    assert (camp.shelter, camp.fire, camp.until("rest")) == ("tent", 2, DAY)


@pytest.mark.parametrize(
    ("rules", "air", "garment"),
    [
        ("runequest", -4, "Warm Clothes"),
        ("runequest", 15, None),
        ("weather-number", -20, "Cloak 3"),
        ("mythras", -12, "Furs"),
    ],
)
def test_the_garment_offered_is_the_first_that_helps_most(rules, air, garment):
    game = campaign(rules, air, people=[Character("Arlen"), PEDLAR])
    assert choices_in(game).garment(game.character(ARLEN)) == (garment and Advice(garment, "pedlar"))


def test_a_human_is_handed_furs_and_never_blubber():
    game = campaign(
        air=-30,
        people=[Character("Arlen"), Character("Bo", species="Snow Troll", wearing=("Blubber", "Furs"))],
    )
    dressed = choices_in(game).taken("dress", [ARLEN])
    assert [each.wearing for each in dressed.characters] == [("Furs",), ("Blubber",)]


def test_nobody_is_offered_what_nobody_can_spare_and_a_beast_is_offered_no_clothes():
    assert "dress" not in offered(campaign(air=-20))
    assert "dress" not in offered(
        campaign(air=-20, people=[Character("Arlen"), Character("Bo", wearing=("Furs",))])
    )
    assert "dress" not in offered(campaign(air=-40, people=[Character("Arlen", species="Horse"), PEDLAR]))


def test_one_garment_is_not_handed_to_two():
    people = [Character("Arlen"), Character("Bo"), replace(PEDLAR, wearing=("Furs",))]
    dressed = choices_in(campaign(air=-20, people=people)).taken("dress", [ARLEN, "bo"])
    assert [each.wearing for each in dressed.characters] == [("Furs",), (), ()]


def test_only_a_haven_has_a_garment_to_add():
    game = campaign(air=-15, shelter="haven", pace=20)
    assert choices_in(game).garment(game.character(ARLEN)) == Advice("Furs")


def test_those_with_no_gear_are_not_advised_into_a_tent_or_to_a_fire():
    game = campaign(air=-12, routine=Routine(shelter="open", fire=0))
    (camp,) = choices_in(game).taken("camp", [ARLEN]).groups
    assert (camp.activity, camp.shelter, camp.fire) == ("camp", "open", 0)
    assert "fire" not in offered(set_activity(game, PARTY, "camp"))


def test_in_the_heat_the_choices_are_cool_clothes_and_shade():
    game = campaign(air=42, people=[Character("Arlen"), Character("Dune", species="Camel"), PEDLAR])
    assert offered(game) == ["as is", "dress", "camp"]
    assert choices_in(game).taken("dress", [ARLEN]).character(ARLEN).wearing == ("Cool Clothing",)
    assert choices_in(game).taken("camp", [ARLEN]).groups[0].fire == 0


def test_armour_comes_off_only_where_it_does_harm():
    game = campaign(air=-3, wearing=("Bronze Armour", "Warm Clothes"))
    assert choices_in(game).taken("disarm", [ARLEN]).character(ARLEN).wearing == ("Warm Clothes",)
    assert "disarm" not in offered(campaign(air=-3, wearing=("Lead Armour",)))


def test_nothing_is_offered_in_mild_still_weather():
    assert offered(campaign()) == ["as is"]


def test_those_in_camp_may_stay_or_light_a_fire_but_not_make_camp():
    game = set_fire(set_activity(campaign(air=-1, pace=20, routine=Routine()), PARTY, "camp"), PARTY, 0)
    assert offered(game) == ["as is", "fire", "stay"]
    assert advance(choices_in(game, 2 * DAY).taken("stay", [ARLEN]), 2 * DAY).group(PARTY).travelled == 0
    assert advance(game, 2 * DAY).group(PARTY).travelled > 0
