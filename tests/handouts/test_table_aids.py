"""The almanac, the GM's screen and the text for a chat."""

import pytest
from msgspec.structs import replace

from gm_weather.edits.rule_book_edits import set_rule_book
from gm_weather.engine.advance import advance
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.handouts.almanac import almanac, spans
from gm_weather.handouts.blocks import Paragraph
from gm_weather.handouts.chat import chat_text
from gm_weather.handouts.gm_screen import gm_screen
from gm_weather.handouts.web_page import as_html
from gm_weather.model.arithmetic import round_half_away
from gm_weather.model.group import Routine
from gm_weather.model.minutes import HOUR
from gm_weather.model.route import Leg
from gm_weather.model.rule_book import Species
from gm_weather.model.weather import Plan
from gm_weather.model.work import run_to_end
from gm_weather.views.players.players_view import players_view
from tests.campaigns import campaign, shown_group
from tests.handouts.reading import all_rows, rows, tables

RULES = ["runequest", "weather-number", "mythras"]


def days_of(played, days, hours=3):
    return run_to_end(almanac(played, played.groups[0], days, hours))


def screen_sentences(played):
    blocks = run_to_end(gm_screen(played)).blocks
    return " ".join(block.text for block in blocks if isinstance(block, Paragraph)).replace("\xa0", " ")


def screen_rows(played):
    return all_rows(run_to_end(gm_screen(played)))


def test_the_almanac_gives_the_weather_that_play_then_meets():
    played = campaign(climate="boreal", people=[])
    tomorrow = rows(tables(days_of(played, 2))[-1])[5]
    played = advance(played, 16 * HOUR)
    for reading in tomorrow:
        weather = shown_group(played).weather
        air = str(round_half_away(weather.temperature)).replace("-", "−")
        assert reading.startswith(
            f"{air} °C [{round_half_away(weather.wind)} · {round_half_away(weather.humidity)}%"
        )
        played = advance(played, 3 * HOUR)


def test_the_almanac_shows_a_planned_storm_in_its_hours():
    # The campaign starts at 08:00, so this is tomorrow from 14:00 to 20:00.
    storm = Plan("Storm", start=30 * HOUR, end=36 * HOUR, wind=80, precipitation=4)
    planned, days = map(rows, tables(days_of(campaign(plans=(storm,)), 2, hours=6)))
    assert planned[0][0] == "Storm"
    assert days[2][:2] == ["", "20 °C [0 · 45%\nat 08:00]"]
    assert days[5][2:] == ["20 °C [0 · 45%\nrain 16 mm]", "20 °C [80 · 75%\nfeels 4 °C\nrain 8 mm]"]


def test_the_almanac_follows_the_route():
    played = campaign(climate="tropical", route=(Leg("The saddle", 25, elevation=2000),), routine=Routine())
    handout = days_of(played, 2)
    noon = rows(tables(handout)[-1])[5][4]
    assert noon.startswith(
        f"{round_half_away(shown_group(advance(played, 28 * HOUR)).weather.temperature)} °C"
    )
    assert "at the expected pace" in handout.subtitle


def test_the_almanac_has_the_sun_and_the_red_moon():
    heading, _ = rows(tables(days_of(campaign(), 1, hours=0))[-1])
    assert heading[0].startswith("Freezeday, Disorder Week, Sea Season")
    assert all(words in heading[0] for words in ("dawn 0", "dusk 1", "moon: Crescent-go"))


def test_a_gloranthan_season_and_year_are_on_offer():
    assert {56, 294} <= set(spans(campaign()))


@pytest.mark.parametrize(
    ("rules", "row", "credit"),
    [
        ("runequest", ["Human, Hot Troll", "0 to 30", "−15 to 49"], "Simon E. Phipp"),
        ("weather-number", ["3 or more", "1D6+10", "1D3−1"], "Jason Brownlee"),
        ("mythras", ["Exhausted", "Formidable", "half", "−4", "−1", "12 h"], "The Design Mechanism"),
    ],
)
def test_the_screen_has_the_rule_sets_tables_and_no_marks(rules, row, credit):
    screen = run_to_end(gm_screen(campaign(rules)))
    assert row in all_rows(screen)
    assert credit in screen.subtitle
    assert "†" not in run_to_end(as_html(screen))


def test_house_rules_are_marked():
    book = campaign().rule_book
    human, *others = book.species
    house = replace(
        book,
        species=(replace(human, low_optimal=5), *others, Species("Newtling", -10, 0, 25, 40)),
        runequest=replace(book.runequest, shade=7),
        common=replace(book.common, latitude=60),
    )
    assert [row for row in screen_rows(set_rule_book(campaign(), house)) if "†" in str(row)] == [
        ["Human", "5 to 30 †", "−15 to 49"],
        ["Newtling †", "0 to 25", "−10 to 40"],
        ["Latitude of the sun without a climate", "60° †"],
    ]
    assert "takes up to 7 °C † off the heat" in screen_sentences(set_rule_book(campaign(), house))


@pytest.mark.parametrize("rules", RULES)
def test_with_fahrenheit_there_is_no_celsius(rules):
    played = campaign(rules, climate="boreal", fire=2, top={"units": "F"})
    text = chat_text(players_view(take_snapshot(played))) + run_to_end(as_html(days_of(played, 20)))
    text += run_to_end(as_html(run_to_end(gm_screen(played))))
    assert "°F" in text
    assert "°C" not in text


def test_the_screen_converts_temperatures_and_differences_each_in_their_way():
    found = screen_rows(campaign(top={"units": "F"}))
    assert ["Human, Hot Troll", "32 to 86", "5 to 120.2"] in found
    assert ["Furs, Cloak 2", "+27", "−54"] in found
    assert "takes up to 18 °F off the heat" in screen_sentences(campaign(top={"units": "F"}))
    # 49 °F rounds to 9 °C and 71 °F to 22 °C.
    assert ["0", "50 to 70"] in screen_rows(campaign("weather-number", top={"units": "F"}))


def test_the_screen_reads_as_rules():
    said = screen_sentences(campaign())
    assert "Half rations use 50% of the stores" in said
    assert "Thirst sets in after CON × 4 hours" in said
    assert "Hunger sets in after CON / 2 days, and then strikes every day." in said
    assert "Exposure sets in after CON hours" in screen_sentences(campaign("mythras"))
    assert not [table for table in tables(run_to_end(gm_screen(campaign()))) if "Figure" in table.columns]


@pytest.mark.parametrize(
    ("rules", "meaning"),
    [
        ("runequest", "feels −5 °C"),
        ("weather-number", "weather −2"),
        # 5 °C is Chill, and being wet and the wind are a row each.
        ("mythras", "Freezing: 15 min\nskills Hard"),
    ],
)
def test_the_almanac_says_what_a_reading_means(rules, meaning):
    tomorrow = rows(tables(days_of(campaign(rules, air=5, wind=50, rain=2), 2))[-1])[5]
    assert tomorrow[0] == f"5 °C [50 · 45%\n{meaning}\nrain 6 mm]"


@pytest.mark.parametrize("rules", ["runequest", "mythras"])
def test_the_screen_gives_wind_in_the_campaigns_units(rules):
    screen = run_to_end(gm_screen(campaign(rules, top={"distances": "miles"})))
    # 46 to 60 km/h.
    assert ["Light Gale", "29–37 (46–60)"] in [row[:2] for row in all_rows(screen)]
    words = " ".join(block.text for block in screen.blocks if isinstance(block, Paragraph))
    assert "Wind of 29\xa0mph soaks an open boat" in words
