import pytest
from pypdf import PdfReader

from gm_weather.storage.campaign_file import load
from gm_weather.ui.map.overlay import INK
from tests.pictures import first_evening
from tests.ui.driver import (
    answer,
    choose,
    click,
    control,
    fill,
    menu,
    picking,
    press,
    roster,
    select,
    wear,
    words,
)
from tests.ui.mapping import drawn, point_at

# Three hours at −5 °C in a wind of 25. Ann has Warm Clothes; Bo has none, CON 4 and Endurance 0.
EVENINGS = {
    "RuneQuest": (
        {"Ann": "9 / 24", "Bo": "−14 / 16 (−14%)"},
        ["5 °C below optimal", "−5 FP → 9", "−10 FP → −14"],
    ),
    "Weather number": ({"Ann": "21 / 24", "Bo": "1 / 16"}, ["Weather −2, gap 1", "−1 FP → 21", "−5 FP → 1"]),
    "Mythras": ({"Ann": "Fresh", "Bo": "Tired"}, ["player rolled 77 against Endurance 0", "Fails → Tired"]),
}


@pytest.mark.parametrize("rules", EVENINGS)
def test_an_evening_from_a_new_campaign_to_a_printed_log(open_window, dialogs, qtbot, tmp_path, rules):
    fatigue, printed = EVENINGS[rules]
    window, path = open_window(), tmp_path / "evening.gmweather"
    dialogs.expect(answer("Create", Name="Æ <i>cold</i> night", Rules=rules))
    click(window, "New campaign…")
    for name in ("Ann", "Bo"):
        fill(window, "New character", name, enter=True)
    dialogs.expect(answer("OK", CON=4, **({"Endurance": 0} if rules == "Mythras" else {})))
    press(window, "Ctrl+E")
    menu(window, "Party", "Rolls Own Dice")
    select(window, "Ann")
    wear(window, "Warm Clothes")
    fill(window, "Temperature", "-5")
    fill(window, "Wind STR", "25")

    def roll(prompt):
        fill(prompt, "Bo's exposure roll", "77", enter=True)

    dialogs.expect(*[roll] * 3 * (rules == "Mythras"))
    for _ in range(4):
        click(window, "+1 hour")
        qtbot.waitUntil(lambda: not window.advance_controller.busy)
    # The last hour's roll is an undo step of its own.
    press(window, *["Ctrl+Z"] * (2 if rules == "Mythras" else 1))
    dialogs.expect(picking(path))
    press(window, "Ctrl+S")
    assert window.close()

    window = open_window()
    click(window, "evening")
    assert "11:00" in words(window.clock)
    assert {name: roster(window)[name]["Fatigue"] for name in fatigue} == fatigue
    choose(window, "Shelter", "Haven")

    def save_pdf(dialog):
        choose(dialog, "Detail", "In full")
        click(dialog, "Save PDF…")
        qtbot.waitUntil(lambda: not dialog.isVisible(), timeout=60_000)

    dialogs.expect(save_pdf, picking(tmp_path / "log.pdf"))
    press(window, "Ctrl+P")
    text = " ".join(" ".join(page.extract_text() for page in PdfReader(tmp_path / "log.pdf").pages).split())
    assert [each for each in ["Æ <i>cold</i> night", *printed] if each not in text] == []
    assert "12:00" not in text


# A GM's seed is left to chance. With 18 the climate's own weather slows them.
@pytest.mark.parametrize("seed", [2, 18])
def test_the_manuals_first_evening_goes_as_it_says(open_window, dialogs, qtbot, tmp_path, seed):
    window = open_window()
    steps = first_evening(window, dialogs.expect, seed)

    assert next(steps) == "route"
    qtbot.waitUntil(lambda: "All arrive" in words(window), timeout=60_000)
    assert "To Stony Ford, 80 km" in words(window)
    assert "Pack" in words(window)

    assert next(steps) == "stop"
    assert "10:00" in words(window.clock)
    assert "They shelter from the blizzard" in words(window)
    assert window.document.group.shelter == "tent"
    qtbot.waitUntil(
        lambda: "death" in control(window, "Press on regardless").accessibleDescription(), timeout=60_000
    )

    assert next(steps) == "players"
    assert (window.document.group.travelled, window.document.group.shelter) == (80, "haven")
    assert window.players.is_open

    def save_story(dialog):
        click(dialog, "Save PDF…")
        qtbot.waitUntil(lambda: not dialog.isVisible(), timeout=60_000)

    dialogs.expect(save_story, picking(tmp_path / "story.pdf"))
    press(window, "Ctrl+P")
    assert "Stony Ford" in PdfReader(tmp_path / "story.pdf").pages[0].extract_text()
    dialogs.expect(picking(tmp_path / "crossing.gmweather"))
    press(window, "Ctrl+S")
    assert load(tmp_path / "crossing.gmweather").name == "The crossing"


def test_the_manuals_scene_goes_as_it_says(open_window, dialogs):
    window = open_window()
    dialogs.expect(answer("Create"))
    click(window, "New campaign…")
    for typed in ("Arlen", "Grukk, dark troll"):
        fill(window, "New character", typed, enter=True)
    select(window, "Arlen", "Grukk")
    wear(window, "Warm Clothes")
    fill(window, "Temperature", "-12", enter=True)
    fill(window, "Wind STR", "30", enter=True)
    # Both feel −12 − 6 + 5, which is 13 below a Human's range and 7 below a Dark Troll's.
    for _ in range(6):
        click(window, "+10 min")
    assert [row["Fatigue"] for row in map(roster(window).get, ("Arlen", "Grukk"))] == ["11 / 24", "22 / 29"]
    choose(window, "Shelter", "Underground")
    fill(window, "Spot", "The ice cave", enter=True)
    click(window, "Rest 8 h")
    assert "17:00" in words(window.clock)
    for name in ("Harm…", "Tire…", "Heal…", "+ Count food and water", "+ Plan a journey", "Players"):
        assert control(window, name).isVisible()


def test_the_maps_tip_leaves_the_new_route_in_view(open_window, dialogs):
    window = open_window()
    next(first_evening(window, dialogs.expect))
    point_at(window, "12,4")
    canvas = drawn(window)
    picture = canvas.grab().toImage()
    on_the_way = [canvas.pixel_of((column, 4)) for column in range(4, 12)]
    assert INK not in [picture.pixelColor(pixel).name() for pixel in on_the_way]
