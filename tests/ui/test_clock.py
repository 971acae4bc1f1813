import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_weather.edits.order_edits import start_foraging
from gm_weather.engine.advance import advance
from gm_weather.model.character import Character, Effect
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.route import Leg
from gm_weather.model.weather import Plan
from gm_weather.rulesets.foraging import ForageRoll
from gm_weather.rulesets.mythras.entries import EnduranceRoll
from gm_weather.ui.document import Document, Merging
from tests.campaigns import ARLEN, PARTY, campaign, entries
from tests.strategies import CAMPAIGNS, EDITS
from tests.ui.driver import (
    answer,
    answering,
    choose,
    click,
    control,
    fill,
    log_lines,
    menu,
    press,
    roster,
    wear,
    words,
    write,
)


@pytest.fixture
def settle(qtbot):
    return lambda window: qtbot.waitUntil(lambda: not window.advance_controller.busy, timeout=60_000)


def test_the_quick_steps_and_a_typed_span(open_window):
    window = open_window(campaign())
    for name in ("+10 min", "+1 hour", "+4 h", "+1 day"):
        click(window, name)
    fill(window, "Span", "2h 30m", enter=True)
    assert "15:40\nWaterday, Disorder Week, Sea 2, 1625" in words(window.clock)
    fill(window, "Span", "soon", enter=True)
    assert "“soon” is not a span of time" in words(window.notice)


def test_to_dusk_and_to_dawn(open_window):
    window = open_window(campaign())
    click(window, "To dusk")
    assert "Dawn in" in words(window.clock)
    assert 17 * HOUR < window.document.campaign.date % DAY < 19 * HOUR
    click(window, "To dawn")
    first = window.document.campaign.minute
    click(window, "To dawn")
    assert window.document.campaign.minute - first == pytest.approx(DAY, abs=3)


def test_resting_six_characters_takes_eight_hours(open_window):
    window = open_window(
        campaign("mythras", people=[Character(name, fatigue_level="Tired") for name in "ABCDEF"])
    )
    click(window, "Rest 8 h")
    assert window.document.campaign.minute == 8 * HOUR
    assert {row["State"] for row in roster(window).values()} == {None, "● Fine"}


def test_set_date_harms_nobody_and_says_so(open_window, dialogs):
    window = open_window(campaign(air=-10))
    dialogs.expect(answer("Set Date", Year=1626, Season="Dark Season", Day=18, Time="2pm"))
    menu(window, "Clock", "Set Date…")
    assert "14:00\nWindsday, Death Week, Dark 18, 1626" in words(window.clock)
    assert roster(window)["Arlen"]["Fatigue"] == "24 / 24"
    assert "The date is set" in log_lines(window)[-1]


def test_undo_brings_everything_back_and_the_same_dice_fall_again(open_window, settle):
    blizzard = campaign(air=-12, wind=25, rain=5, con=200, food=3, top={"stop_at": ()})
    window = open_window(blizzard)
    click(window, "+1 day")
    settle(window)
    first = window.document.campaign
    assert "Undo +1 day" in control(window, "Undo").toolTip()
    click(window, "Undo")
    assert window.document.campaign == blizzard
    click(window, "Redo")
    assert window.document.campaign == first
    press(window, "Ctrl+Z", "Ctrl+4")
    settle(window)
    assert window.document.campaign == first != blizzard


@settings(max_examples=40)
@given(CAMPAIGNS, st.lists(st.tuples(EDITS, st.sampled_from([None, "a", "b"])), max_size=8))
def test_undoing_everything_gives_the_first_campaign_and_redoing_the_last(qapp, first, edits):
    document = Document()
    document.load(first, None)
    for edit, merge in edits:
        document.apply(Merging("an edit", merge), edit)
    last = document.campaign
    while document.undo_name:
        document.undo()
    assert (document.campaign, document.modified) == (first, False)
    while document.redo_name:
        document.redo()
    assert document.campaign == last


def test_the_clock_stops_at_trouble_says_why_and_goes_on_in_one_click(open_window, settle):
    game = campaign(con=200, plans=(Plan("Frost", start=90, end=200, temperature=-16),))
    window = open_window(game)
    click(window, "+1 day")
    assert "Stopped at 09:30. Arlen is past their survivable limit." in words(window.notice)
    click(window, "Continue 22 h 30 min")
    settle(window)
    assert window.document.campaign == advance(game, DAY)
    assert not words(window.notice)


def test_the_offer_to_continue_outlasts_an_edit_but_not_an_undo(open_window):
    window = open_window(campaign(air=-10))
    click(window, "+1 day")
    wear(window, "Furs")
    assert "Arlen is worn out." in words(window.notice)
    press(window, "Ctrl+Z", "Ctrl+Z")
    assert not words(window.notice)
    click(window, "+1 day")
    assert window.document.campaign.minute == 150


def test_undoing_back_to_a_stop_offers_the_rest_again_and_a_mended_trouble_is_not_told(open_window, settle):
    window = open_window(campaign(con=200, plans=(Plan("Frost", start=90, end=200, temperature=-16),)))
    fill(window, "Span", "1d", enter=True)
    press(window, "Return")
    settle(window)
    assert window.document.campaign.minute == DAY
    click(window, "Undo")
    wear(window, "Furs")
    assert "survivable limit" not in words(window.notice)
    click(window, "Continue 22 h 30 min")
    settle(window)
    assert window.document.campaign.minute == DAY


def test_a_stop_selects_who_is_in_trouble_and_says_who_holds_up_a_journey(open_window):
    window = open_window(
        campaign(air=-10, pace=20, people=[Character("Ann", wearing=("Furs",)), Character("Bo")])
    )
    fill(window, "Span", "50 km", enter=True)
    press(window, "Return")
    assert "Bo has collapsed. Party cannot travel until Bo can." in words(window.notice)
    assert window.character.name.text() == "Bo"


def test_the_offer_to_continue_names_all_that_is_left(open_window):
    window = open_window(campaign(air=-10))
    fill(window, "Span", "2d 5h 40m", enter=True)
    assert control(window, "Continue 2 days 3 h 10 min").hasFocus()


def test_the_gm_chooses_what_stops_the_clock(open_window, settle):
    window = open_window(campaign(air=-10))
    menu(window, "Clock", "Stop When", "Someone collapses or is Incapacitated")
    menu(window, "Clock", "Stop When", "Lost, all down, a dry well, or a death is near")
    menu(window, "Clock", "Stop When", "Someone is worn out, or falls to half their hit points")
    click(window, "+1 day")
    settle(window)
    assert window.document.campaign.minute == DAY


def test_a_rest_that_is_broken_off_ends(open_window):
    window = open_window(campaign(air=-10))
    click(window, "Rest 8 h")
    assert "Resting until 16:00" in words(window.camp)
    click(window, "Stay here")
    assert "Resting" not in words(window.camp)


def test_a_long_advance_shows_progress_and_can_be_cancelled(open_window):
    game = campaign(people=[Character("Mob")] * 40, climate="boreal", shelter="haven")
    window = open_window(game)
    fill(window, "Span", "10y", enter=True)
    assert control(window, "Progress").isVisible()
    click(window, "Cancel")
    assert (window.advance_controller.busy, window.document.campaign) == (False, game)


def test_when_stores_run_short_the_gm_picks_who_goes_without(open_window, dialogs, settle):
    window = open_window(campaign(people=[Character("Ann"), Character("Bo")], water=3))
    fill(window, "Span", "2d", enter=True)
    assert "too little water left for the next ration" in words(window.notice)
    dialogs.expect(answering("OK", {"Ann's water": "Goes without"}))
    click(window.notice, "Rations…")
    press(window, "Ctrl+Return")
    assert "there is no water left" in words(window.notice)
    press(window, "Ctrl+Return")
    settle(window)
    assert [row["State"] for row in roster(window).values()][1:] == ["▲ Thirsty (no water 24 h)", "▲ Thirsty"]


def test_a_journey_runs_itself_for_days_or_to_a_distance(open_window, dialogs, settle):
    window = open_window(campaign(food=30, firewood=400))
    fill(window, "Span", "200 km", enter=True)
    assert "has nowhere to go" in words(window.notice)
    dialogs.expect(answering("OK", {"Pace, in 8 hours": 30, "Camp": "By night"}))
    menu(window, "Group", "Routine…")
    fill(window, "Span", "200 km", enter=True)
    settle(window)
    assert "200 km travelled" in roster(window)["Party"]["Character"]
    assert window.document.campaign.minute // DAY == 6
    assert "23 days" in words(window.camp)
    choose(window, "Kind of entry", "All events")
    assert sum("Makes camp in a tent with a camp fire" in line for line in log_lines(window)) == 6


def on_a_route():
    gale = Plan("Gale", start=60, end=120, wind=30)
    return campaign(route=(Leg("Last inn", 7.5), Leg("The ford", 15, plans=(gale,))))


def test_a_span_stops_at_each_place_and_for_planned_weather_on_a_leg(open_window):
    window = open_window(on_a_route())
    click(window, "+1 day")
    assert "Stopped at 10:00. Party reached Last inn." in words(window.notice)
    press(window, "Ctrl+Return")
    assert words(window.notice).endswith("Stopped at 11:00. Planned weather begins: Gale.")


def test_to_the_next_place_and_to_the_end_with_plans_not_stopping_the_clock(open_window, settle):
    window = open_window(on_a_route())
    menu(window, "Clock", "Stop When", "Planned weather begins")
    press(window, "Ctrl+7")
    settle(window)
    assert "Party travelled to Last inn." in words(window.notice)
    menu(window, "Clock", "To the End of the Route")
    settle(window)
    assert (window.document.group.travelled, window.document.campaign.minute) == (22.5, 6 * HOUR)


def test_a_forager_rolls_survival_in_the_prompt_under_rules_with_no_luck_points(open_window, dialogs, settle):
    window = open_window(
        start_foraging(campaign(food=5, own_dice=True, survival=40), PARTY, "forest", [ARLEN])
    )

    def roll(prompt):
        assert prompt.windowTitle() == "Survival Rolls at 12:00"
        assert "needs 40" in words(prompt)
        assert "Luck" not in words(prompt)
        fill(prompt, "Arlen's foraging roll", "41", enter=True)

    dialogs.expect(roll)
    click(window, "+4 h")
    settle(window)
    [foraged] = entries(window.document.campaign, ForageRoll)
    assert (foraged.by, foraged.roll, foraged.found) == ("player", 41, 0)


def players():
    # With CON 2, in arid cold, exposure is hourly and thirst begins at minute 360.
    people = [Character(name, con=2, endurance=60, own_dice=True) for name in ("Ann", "Bo")]
    return campaign("mythras", -5, humidity=10, people=people, water=0, top={"stop_at": ()})


def rolls(window):
    return [(roll.who, roll.by, roll.level) for roll in entries(window.document.campaign, EnduranceRoll)]


def test_players_type_their_rolls_and_the_log_says_who_rolled(open_window, dialogs, settle):
    window = open_window(players())

    def by_keyboard(prompt):
        for text in ("61", "w"):
            write(prompt, text)
            press(prompt, "Return")

    dialogs.expect(by_keyboard)
    click(window, "+1 hour")
    settle(window)
    assert rolls(window) == [("ann", "player", "Winded"), ("bo", "waived", "Fresh")]
    assert "player rolled 61 against Endurance 60" in log_lines(window)[-2]
    assert "roll waived" in log_lines(window)[-1]
    for _ in ("Bo's roll", "Ann's roll", "the hour"):
        click(window, "Undo")
    assert window.document.campaign.minute == 0


def test_targets_in_the_prompt_follow_what_has_been_typed(open_window, dialogs, settle):
    window = open_window(players())

    def sixth_hour(prompt):
        assert words(prompt).count("needs 60") == 4
        write(prompt, "00")
        assert "needs 40 (Hard)" in words(prompt)
        click(prompt, "Roll the Rest")

    waive = answering("Continue", {"Ann's exposure roll": "W", "Bo's exposure roll": "W"})
    dialogs.expect(*[waive] * 5, sixth_hour)
    fill(window, "Span", "6h", enter=True)
    settle(window)
    assert [by for _, by, _ in rolls(window)[-4:]] == ["player", "program", "program", "program"]


def test_the_gm_can_stop_the_clock_at_a_roll_or_stop_asking(open_window, dialogs, settle):
    window = open_window(players())

    def leave(prompt):
        write(prompt, "r")
        press(prompt, "Esc")

    def come_back(prompt):
        assert control(prompt, "Ann's exposure roll").text() == "r"
        click(prompt, "Stop Asking")

    dialogs.expect(leave, come_back)
    click(window, "+4 h")
    settle(window)
    assert window.document.campaign.minute == 59
    click(window, "Continue 3 h 1 min")
    settle(window)
    assert window.document.campaign == advance(players(), 4 * HOUR)


def test_the_field_says_what_it_will_do_and_takes_a_time_of_day(open_window):
    window = open_window(campaign())
    fill(window, "Span", "6:00")
    assert "Advance 6 h, to 14:00 on Sea 1. For that time of day, type “to 6:00”" in words(window)
    fill(window, "Span", "to 6:00")
    assert "Advance 22 h, to 06:00 on Sea 2" in words(window)
    press(window, "Return")
    assert (window.document.campaign.minute, "Advance" in words(window)) == (22 * 60, False)
    fill(window, "Span", "6pm", enter=True)
    assert window.document.campaign.minute == 34 * 60


def test_a_new_effect_starts_blank(open_window, dialogs):
    window = open_window(campaign())
    dialogs.expect(answering("Add", {"Name": "Warm Earth", "Warms by, °C": "5"}))
    click(window, "Add an effect to the group")
    assert window.document.group.effects == (Effect("Warm Earth", degrees=5, gives=()),)
