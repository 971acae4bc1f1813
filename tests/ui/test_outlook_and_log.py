import pytest
from PySide6.QtWidgets import QApplication

from gm_weather.engine.advance import advance
from gm_weather.model.character import Character
from gm_weather.model.group import Routine
from gm_weather.model.minutes import HOUR
from tests.campaigns import campaign
from tests.ui.driver import answer, choose, click, control, fill, log_lines, menu, press, roster


@pytest.fixture
def refined(qtbot):
    return lambda window: qtbot.waitUntil(lambda: not window.outlook_runner.busy, timeout=60_000)


def pair():
    people = [
        Character("Ann"),
        Character("Bo", wearing=("Warm Clothes",)),
        Character("Cy", wearing=("Furs", "Wool Cloak")),
    ]
    return campaign(air=-5, wind=25, people=people, routine=Routine(), activity="halt")


def test_the_outlook_reads_in_plain_words_and_a_choice_takes_one_click(open_window, refined):
    game = pair()
    window = open_window(game)
    press(window, "F8")
    refined(window)
    model = control(window, "Outlook table").model()
    assert "in about 5 hours" in model.index(0, 1).data()
    assert window.document.campaign is game
    fill(window, "Party's outlook span", "4h", enter=True)
    refined(window)
    assert model.index(0, 1).data() == "Comes through"
    with pytest.raises(AssertionError, match="0 controls"):
        control(window, "Everyone: Get out of the wind")
    fill(window, "Party's outlook span", "1d", enter=True)
    refined(window)
    click(window, "Everyone: Put on more")
    refined(window)
    click(window, "Everyone: Get out of the wind")
    assert roster(window)["Ann"]["Feels like"] == "10 °C"  # in Cy's Furs


def test_the_whole_partys_choices_stand_side_by_side(open_window, refined):
    window = open_window(pair())
    press(window, "F8")
    fill(window, "Party's outlook span", "1d", enter=True)
    refined(window)
    model = control(window, "Outlook table").model()
    assert [model.index(1, column).data() for column in range(5)] == [
        "Bo",
        "100% down (cold, in about 10 hours)",
        "Comes through (Wool Cloak, from Cy)",
        "Comes through",
        "Comes through",
    ]
    click(window, "Everyone: Make camp")
    assert "camped in a tent with a camp fire" in roster(window)["Party"]["Character"]


def test_the_log_is_filtered_searched_and_copied(open_window, dialogs, qtbot):
    window = open_window(advance(pair(), 2 * HOUR))
    dialogs.expect(answer("Add Note", Note="Wolves <b>howl</b> in Ærø", About="Bo"))
    click(window, "Note…")
    choose(window, "Whose entries", "Bo")
    choose(window, "Kind of entry", "Losses and rolls")
    losses = [
        "Sea 1 09:00\tBo\tFeels like −5 °C, 5 °C below optimal\t−5 FP → 19",
        "Sea 1 10:00\tBo\tFeels like −5 °C, 5 °C below optimal\t−5 FP → 14",
    ]
    assert log_lines(window) == losses
    menu(window, "Edit", "Copy Log Entries")
    assert QApplication.clipboard().text().splitlines() == losses
    choose(window, "Kind of entry", "All events")
    fill(window, "Search the log", "ærø wolves")
    assert log_lines(window) == ["Sea 1 10:00\tBo\tWolves <b>howl</b> in Ærø"]
    fill(window, "Search the log", "-5 fp")
    click(window, "+1 hour")
    assert len(log_lines(window)) == 3


def test_a_removed_characters_entries_stay_readable(open_window):
    window = open_window(advance(pair(), HOUR))
    menu(window, "Party", "Remove")
    choose(window, "Whose entries", "Ann (removed)")
    assert [line.split("\t")[1] for line in log_lines(window)] == ["Ann"] * 3
