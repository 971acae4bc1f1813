import pytest
from msgspec.structs import replace

from gm_weather.edits.calendar_edits import set_calendars
from gm_weather.edits.campaign_edits import set_date
from gm_weather.edits.climate_edits import set_climates
from gm_weather.edits.order_edits import start_foraging
from gm_weather.edits.rule_book_edits import set_rule_book
from gm_weather.engine.advance import advance
from gm_weather.model.calendar import Calendar, Chapter, Month
from gm_weather.model.character import Character, Effect
from gm_weather.model.defaults import built_in_calendars, built_in_climates
from gm_weather.model.entries import CampaignEvent
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.names import require_named
from gm_weather.model.record import Refusal
from gm_weather.model.rule_book import Species
from gm_weather.rulesets.runequest.entries import PointLoss
from gm_weather.storage.codec import decode, encode
from gm_weather.text.dates import long_date, time_of
from tests.campaigns import ARLEN, PARTY, campaign, entries

ASH = replace(require_named("steppe", built_in_climates(), "climate"), name="Ash")
GLORANTHA = require_named("glorantha", built_in_calendars(), "calendar")
HALVES = Calendar("Halves", (Month("Light", 50), Month("Dark", 50)), first_year=7, shortest_day=76)
MIDWINTER = {"chapters": (Chapter(1625, 215, "14:30"),)}


def today(game):
    return f"{long_date(game.current_calendar, game.date)} {time_of(game.date)}"


def renaming(game, table, names):
    rows = tuple(replace(row, name=names.get(row.name, row.name)) for row in getattr(game.rule_book, table))
    renamed = {(table, old): new for old, new in names.items()}
    return set_rule_book(game, replace(game.rule_book, **{table: rows}), renamed)


def without(game, table, name):
    return replace(
        game.rule_book, **{table: tuple(r for r in getattr(game.rule_book, table) if r.name != name)}
    )


def test_characters_and_groups_follow_renamed_rows():
    warmth = (Effect("Warmth"),)
    game = campaign(people=[Character("Arlen", wearing=("Furs", "Fan"), effects=warmth)], effects=warmth)
    game = renaming(game, "species", {"Human": "Mortal"})
    game = renaming(game, "clothing", {"Furs": "Pelts"})
    game = renaming(game, "effects", {"Warmth": "Glow"})
    arlen = game.character(ARLEN)
    assert (arlen.species, arlen.wearing) == ("Mortal", ("Pelts", "Fan"))
    assert arlen.effects == game.groups[0].effects == (Effect("Glow"),)


def test_two_rows_can_swap_names():
    game = renaming(campaign(), "species", {"Human": "Dwarf", "Dwarf": "Human"})
    assert game.character(ARLEN).species == "Dwarf"


@pytest.mark.parametrize(
    ("table", "name", "user"),
    [("species", "Human", "Arlen"), ("clothing", "Furs", "Arlen"), ("effects", "Warmth", "Party")],
)
def test_removing_a_row_in_use_says_who_uses_it(table, name, user):
    game = campaign(wearing=("Furs",), effects=(Effect("Warmth"),))
    with pytest.raises(Refusal, match=f"“{name}” cannot be removed: it is used by {user}."):
        set_rule_book(game, without(game, table, name))


def test_a_row_in_use_is_not_replaced_by_another_that_takes_its_name():
    game = campaign()
    book = without(game, "species", "Human")
    book = replace(book, species=(replace(book.species[0], name="Human"), *book.species[1:]))
    with pytest.raises(Refusal, match="used by Arlen"):
        set_rule_book(game, book, {("species", "Agimori"): "Human"})


def test_a_crowd_of_users_is_counted():
    game = campaign(people=[Character(f"Guard {number}") for number in range(1, 31)])
    with pytest.raises(Refusal, match=r"Guard 8 and 22 more\.$"):
        set_rule_book(game, without(game, "species", "Human"))


def test_what_changes_nothing_gives_the_same_campaign():
    game = set_climates(set_calendars(campaign(), [HALVES], "glorantha"), [ASH], moves=(PARTY, "boreal"))
    assert set_rule_book(game, game.rule_book, {("species", "Human"): "Human"}) is game
    assert set_climates(game, [ASH], {"Ash": "Ash"}) is game
    assert set_calendars(game, [HALVES], "glorantha") is game


def test_a_group_follows_its_climate_to_a_new_name():
    game = set_climates(campaign(), [ASH], moves=(PARTY, "Ash"))
    game = set_climates(game, [replace(ASH, name="Cinders")], {"Ash": "Cinders"})
    assert [game.groups[0].climate] == [each.name for each in game.climates] == ["Cinders"]


def test_a_climate_can_be_removed_only_once_its_group_has_left():
    game = set_climates(campaign(), [ASH], moves=(PARTY, "Ash"))
    with pytest.raises(Refusal, match="“Ash” cannot be removed: it is used by Party"):
        set_climates(game, [])
    assert [each.name for each in set_climates(game, [], moves=(PARTY, "tundra")).climates] == ["tundra"]


def test_built_in_names_are_not_for_taking():
    with pytest.raises(Refusal, match="“Tundra” is a built-in climate"):
        set_climates(campaign(), [replace(ASH, name="Tundra")])
    with pytest.raises(Refusal, match="“Gregorian” is a built-in calendar"):
        set_calendars(campaign(), [replace(HALVES, name="Gregorian")], "glorantha")


@pytest.mark.parametrize(
    ("name", "date"),
    [("gregorian", "Friday, 21 December 2001"), ("day-count", "Day 275"), ("Halves", "26 Dark 7")],
)
def test_another_calendar_starts_at_the_same_season_and_hour(name, date):
    assert today(set_calendars(campaign(top=MIDWINTER), [HALVES], name)) == f"{date} 14:30"


def test_an_edited_calendar_keeps_the_date_as_nearly_as_it_can():
    game = set_calendars(campaign(top=MIDWINTER), [HALVES], "Halves")

    def edited(**values):
        return today(set_calendars(game, [replace(HALVES, **values)], "Halves", edit=True))

    assert edited(months=(Month("Light", 80), Month("Dark", 50))) == "26 Dark 7 14:30"
    assert edited(months=(Month("Light", 80), Month("Dark", 20))) == "20 Dark 7 14:30"
    assert edited(months=(Month("Light", 50), Month("Gloom", 50))) == "26 Gloom 7 14:30"
    assert edited(first_year=300) == "26 Dark 300 14:30"


def test_changing_calendar_harms_nobody_and_the_log_keeps_its_distances():
    game = advance(campaign(air=-5, top=MIDWINTER), 90)
    game = advance(set_date(game, game.date + 10 * DAY), 45)
    changed = set_calendars(game, [], "gregorian")
    assert (changed.characters, changed.minute) == (game.characters, game.minute)
    ago = [changed.date - changed.date_of(loss) for loss in entries(changed, PointLoss)]
    assert ago == [10 * DAY + 75, 10 * DAY + 45, 0]
    assert entries(changed, CampaignEvent)[-1].to == "Gregorian"


def test_a_campaign_with_its_own_species_climate_and_calendar_is_saved_whole():
    game = campaign()
    book = replace(game.rule_book, species=(*game.rule_book.species, Species("Keet", -9, 3, 25, 40)))
    game = set_climates(set_rule_book(game, book), [ASH], moves=(PARTY, "Ash"))
    game = advance(set_calendars(game, [HALVES, replace(GLORANTHA, name="Lunar")], "Halves"), 5 * HOUR)
    assert decode(encode(game)) == game


def test_a_terrain_is_renamed_under_those_who_forage_in_it():
    game = start_foraging(campaign(), PARTY, "forest", [ARLEN])
    book = game.rule_book
    terrains = tuple(replace(row, name="taiga") if row.name == "forest" else row for row in book.terrains)
    renamed = set_rule_book(game, replace(book, terrains=terrains), {("terrains", "forest"): "taiga"})
    assert renamed.groups[0].intent("forage").terrain == "taiga"
    with pytest.raises(Refusal, match="used by Party"):
        set_rule_book(game, replace(book, terrains=terrains))
