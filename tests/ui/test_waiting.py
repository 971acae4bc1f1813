"""Work that the GM waits for shows its progress, and nothing changes the campaign meanwhile."""

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest

from gm_weather.edits.campaign_edits import add_note
from gm_weather.storage.campaign_file import load
from gm_weather.storage.codec import encode
from gm_weather.ui import task_runner, waiting
from tests.campaigns import campaign
from tests.ui.driver import LEFT, answer, press, words


@pytest.fixture
def path(tmp_path):
    (tmp_path / "game.gmweather").write_bytes(encode(campaign(climate="tropical")))
    return tmp_path / "game.gmweather"


@pytest.fixture
def window(open_window, path, monkeypatch):
    """With an hour unsaved. Any work now counts as long, and gives way at every step."""
    window = open_window()
    window.files.open_path(path)
    press(window, "Ctrl+2")
    monkeypatch.setattr(waiting, "perf_counter", iter(range(10**6)).__next__)
    return window


def meanwhile(action):
    """Gives a list that will hold what the action returns, at the window's next turn."""
    results = []
    QTimer.singleShot(0, lambda: results.append(action()))
    return results


def test_saving_and_opening_show_their_progress_until_they_end(window, path):
    shown = meanwhile(lambda: words(window))
    assert window.files.save()
    assert "Saving…" in shown[0]
    shown = meanwhile(lambda: words(window))
    window.files.open_path(path)
    assert "Opening…" in shown[0]
    assert "ing…" not in words(window)
    assert window.document.campaign.minute == 60


def test_an_advance_stands_still_for_a_save_and_then_goes_on(window, path, monkeypatch, qtbot):
    monkeypatch.setattr(task_runner, "perf_counter", iter(range(10**6)).__next__)
    QTest.mouseClick(window.clock.steps[2], LEFT)
    assert window.files.save()
    assert window.advance_controller.busy
    assert load(path).minute == window.document.campaign.minute == 60
    qtbot.waitUntil(lambda: not window.advance_controller.busy)
    assert window.document.campaign.minute == 300
    assert window.isWindowModified()


def test_the_window_does_not_close_in_the_middle_of_a_save(window, path):
    closed = meanwhile(window.close)
    assert window.files.save()
    assert closed == [False]
    assert load(path).minute == 60
    assert window.close()


def test_a_change_that_the_save_came_too_soon_for_is_still_unsaved(window, path):
    meanwhile(lambda: window.document.apply("a note", add_note, "Late"))
    assert window.files.save()
    assert len(load(path).log) == len(window.document.campaign.log) - 1
    assert window.isWindowModified()


def test_the_clock_runs_again_after_a_file_is_refused(window, path, dialogs, monkeypatch, qtbot):
    assert window.files.save()
    (broken := path.with_name("broken.gmweather")).write_bytes(path.read_bytes()[:-20])
    dialogs.expect(answer("OK"))
    window.files.open_path(broken)
    assert "Opening…" not in words(window)
    monkeypatch.setattr(task_runner, "perf_counter", iter(range(10**6)).__next__)
    QTest.mouseClick(window.clock.steps[2], LEFT)
    qtbot.waitUntil(lambda: window.document.campaign.minute == 300)
