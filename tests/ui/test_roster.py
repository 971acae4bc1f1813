from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from gm_weather.edits.membership_edits import split_off
from gm_weather.model.character import Character
from tests.campaigns import PARTY, campaign
from tests.ui import driver
from tests.ui.driver import (
    answer,
    answering,
    choose,
    click,
    control,
    fill,
    menu,
    press,
    roster,
    select,
    words,
    write,
)


def trio(rules="runequest", **values):
    return campaign(rules, people=[Character("Ann"), Character("Bo"), Character("Cy")], **values)


def drag(window, name, onto, below=0):
    view, target = window.roster.table.viewport(), driver.row_point(window, onto) + QPoint(30, below)
    QTest.mousePress(view, driver.LEFT, driver.NO_KEYS, driver.row_point(window, name))
    QTest.mouseMove(view, target)
    QTest.mouseRelease(view, driver.LEFT, driver.NO_KEYS, target)


def test_a_name_and_enter_adds_a_character_with_defaults(open_window):
    window = open_window(campaign(people=[]))
    for name in ("Ann", "Bo"):
        driver.write(window, name)
        press(window, "Return")
    assert list(roster(window)) == ["Party", "Ann", "Bo"]
    assert (roster(window)["Bo"]["Fatigue"], roster(window)["Bo"]["Hit points"]) == ("24 / 24", "12 / 12")


def test_edit_duplicate_reorder_and_remove(open_window, dialogs):
    window = open_window(trio())
    select(window, "Bo")
    dialogs.expect(answer("OK", Name="Borin", Species="Dwarf", CON=17, ENC=3))
    press(window, "Return", "Ctrl+D", "Ctrl+Shift+Up")
    select(window, "Ann")
    press(window, "Del")
    assert list(roster(window)) == ["Party", "Borin", "Borin 2", "Cy"]
    assert roster(window)["Borin 2"]["Fatigue"] == "30 / 30"
    assert control(window, "Undo").toolTip().count("Undo removing Ann") == 1


def test_a_bad_figure_keeps_the_form_open_with_its_cause(open_window, dialogs):
    window = open_window(campaign())

    def mistype(form):
        answer("OK", Name="Arlen II", CON="1e3")(form)
        assert "CON must be a number, not “1e3”." in words(form)
        answer("OK", CON="0")(form)
        assert "CON must be from 1 to 999" in words(form)
        answer("OK", CON="14")(form)

    dialogs.expect(mistype)
    click(window, "Edit…")
    assert roster(window)["Arlen II"]["Fatigue"] == "26 / 26"


def test_several_are_dressed_wetted_and_rested_together(open_window):
    window = open_window(trio(air=-5))
    select(window, "Ann", "Cy")
    driver.wear(window, "Furs")
    for name in ("Wet", "Resting"):
        click(window, name)
    shown = [(row["Wearing"], row["Feels like"], row["State"]) for row in list(roster(window).values())[1:]]
    assert shown == [
        ("Furs (wet)", "0 °C", "● Resting"),
        ("—", "−5 °C", "▲ Cold"),
        ("Furs (wet)", "0 °C", "● Resting"),
    ]


def test_a_groups_heading_selects_all_its_members(open_window):
    window = open_window(trio())
    select(window, "Party")
    menu(window, "Party", "Clothing", "Others", "Blubber")
    assert [row["Wearing"] for row in roster(window).values()][1:] == ["Blubber"] * 3


def test_the_character_panel_shows_the_sum_term_by_term(open_window):
    window = open_window(campaign(air=-45, wind=50, wearing=("Furs", "Blubber")))
    sum_ = control(window, "The sum").accessibleDescription()
    assert sum_.splitlines() == [
        "Air: −45",
        "Wind, 50 km/h: −10",
        "Furs: +15",
        "Blubber: +20",
        "Feels like: −20 °C",
    ]
    assert roster(window)["Arlen"]["Each hour"] == "5D6+15 FP (5D3−5 HP)"


def test_the_mythras_roster_gives_the_time_to_each_roll(open_window):
    row = roster(open_window(campaign("mythras", -5, wind=50, wearing=("Warm Clothes",), food=0, water=0)))[
        "Arlen"
    ]
    assert [row[name] for name in ("Rate", "Skills", "Exposure", "Thirst", "Hunger")] == [
        "15 min (Freezing)",
        "Hard (Movement 4)",
        "12h (to roll)",
        "2d (to roll)",
        "6d (to roll)",
    ]


def test_on_the_last_ration_the_time_to_thirst_counts_it_in(open_window):
    window = open_window(campaign("mythras", food=2, water=1))
    click(window, "+1 hour")
    assert (roster(window)["Arlen"]["Thirst"], roster(window)["Arlen"]["Hunger"]) == ("2d 23h (to roll)", "—")


def test_each_of_the_gms_actions_is_logged(open_window, dialogs):
    window = open_window(campaign(food=0, water=0))
    dialogs.expect(
        answer("Harm", Hit_points=5), answer("Heal", Hit_points=2), answer("Set", Fatigue_points="-3")
    )
    dialogs.expect(answering("Add", {"Effect": "Salamander", "Warms by, °C": 8, "Lasts": "15m"}))
    for name in ("Eat", "Drink"):
        driver.pick(window, "More actions", name)
    for name in ("Harm…", "Heal…"):
        click(window, name)
    driver.pick(window, "More actions", "Set Fatigue…")
    driver.pick(window, "+ Clothing or effect", "Effect…")
    assert [line.split("\t", 2)[2] for line in driver.log_lines(window)[-6:]] == [
        "Eats",
        "Drinks",
        "Is harmed\t−5 HP → 7",
        "Is healed\t+2 HP → 9",
        "Loses strength\t−27 FP → −3",
        "Salamander (+8 °C)",
    ]
    assert roster(window)["Arlen"]["Feels like"] == "28 °C"
    click(window, "End Salamander: +8 °C, 15 min left")
    assert roster(window)["Arlen"]["Feels like"] == "20 °C"


def test_a_split_party_shares_the_clock_but_not_the_camp(open_window, dialogs):
    window = open_window(trio(air=-5, food=9))
    select(window, "Cy")
    dialogs.expect(answer("Split Off", Name="Cave"))
    press(window, "Ctrl+G")
    assert control(window, "Food").text() == "3"
    choose(window, "Shelter", "Haven")
    click(window, "+1 hour")
    assert [row["Fatigue"] for row in roster(window).values()] == [
        None,
        "19 / 24",
        "19 / 24",
        None,
        "24 / 24",
    ]
    menu(window, "Group", "Rejoin", "Party")
    assert list(roster(window)) == ["Party", "Ann", "Bo", "Cy"]
    assert control(window, "Food").text() == "7 / 9"


def test_characters_are_dragged_within_and_between_groups(open_window):
    window = open_window(split_off(trio(food=9), PARTY, ["cy"], "Cave"))
    drag(window, "Bo", "Ann")
    assert list(roster(window)) == ["Party", "Bo", "Ann", "Cave", "Cy"]
    select(window, "Bo", "Ann")
    drag(window, "Ann", "Cy", below=18)
    assert list(roster(window)) == ["Party", "Cave", "Cy", "Bo", "Ann"]
    assert control(window, "Food").text() == "9"
    menu(window, "Party", "Move to Group", "Party")
    assert list(roster(window)) == ["Party", "Bo", "Ann", "Cave", "Cy"]


def test_a_character_set_aside_is_left_out_of_time(open_window):
    window = open_window(trio(air=-5))
    menu(window, "Party", "Set Aside")
    click(window, "+1 hour")
    assert (roster(window)["Ann"]["State"], roster(window)["Ann"]["Fatigue"]) == ("○ Set aside", "24 / 24")
    assert roster(window)["Bo"]["Fatigue"] == "19 / 24"


def test_names_are_plain_text_everywhere(open_window):
    name = "<s>B</s> & [*] Co"
    window = open_window(campaign(people=[], top={"name": name}))
    fill(window, "New character", name, enter=True)
    assert window.character.name.text() == name
    assert window.character.name.textFormat() == driver.Qt.TextFormat.PlainText
    index = window.roster.table.model().index(1, 0)
    assert "&lt;s&gt;B&lt;/s&gt; &amp;" in index.data(driver.Qt.ItemDataRole.ToolTipRole)
    assert window.windowHandle().title().startswith(name)
    menu(window, "Edit", f"Undo adding {name}")
    assert list(roster(window)) == ["Party"]


def test_several_beasts_or_a_species_can_be_typed_under_the_roster(open_window):
    window = open_window(campaign())
    for line in ("4 horses", "Pony 1", "Grukk, dark troll"):
        window.roster.new_name.setFocus()
        write(window, line)
        press(window, "Return")
    assert [(each.name, each.species) for each in window.document.campaign.characters[1:]] == [
        *((f"Horse {number}", "Horse") for number in (1, 2, 3, 4)),
        ("Pony 1", "Pony"),
        ("Grukk", "Dark Troll"),
    ]
