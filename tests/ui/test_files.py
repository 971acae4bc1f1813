"""Opening, saving and closing, as the GM meets them."""

import sys
from types import SimpleNamespace

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QPushButton, QTreeWidget

from gm_weather.edits.campaign_edits import add_note
from gm_weather.engine.advance import advance
from gm_weather.model.defaults import examples
from gm_weather.model.entries import Note
from gm_weather.model.minutes import DAY
from gm_weather.model.work import run_to_end
from gm_weather.storage.backups import backups_of
from gm_weather.storage.campaign_file import CampaignFile, editing, load
from gm_weather.storage.codec import encode
from gm_weather.storage.folders import data_folder, log_folder
from gm_weather.storage.journal import Journal, UnsavedWork, abandoned_journals
from gm_weather.storage.lock import InUse
from tests.campaigns import campaign
from tests.storage.samples import kill, started
from tests.ui.driver import answer, click, control, fill, menu, picking, press, words

FIRST = replace(campaign(), name="<s>Ice & fire")
AN_HOUR = "Ctrl+2"


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "games" / "R&D.gmweather"
    path.parent.mkdir()
    path.write_bytes(encode(FIRST))
    return path


@pytest.fixture
def window(open_window, path):
    """With the file open, and an hour played but not saved."""
    window = open_window()
    window.files.start(path)
    press(window, AN_HOUR)
    assert window.document.campaign.minute == 60
    return window


def told(text, button):
    def respond(dialog):
        assert text in words(dialog)
        assert dialog.textFormat() == Qt.TextFormat.PlainText
        click(dialog, button)

    return respond


def version(place):
    def respond(dialog):
        assert dialog.findChild(QTreeWidget).topLevelItem(place).text(1).endswith("1625, 08:00")
        press(dialog, *["Down"] * place, "Return")

    return respond


def test_a_new_campaign_is_saved_and_found_again_among_recent_files(open_window, dialogs, tmp_path):
    window = open_window()
    dialogs.expect(answer("Create", Name="Ice: <s>"), picking(tmp_path / "A&B"))
    press(window, "Ctrl+N", "Ctrl+S", AN_HOUR)
    assert window.isWindowModified()
    press(window, "Ctrl+S")
    assert not window.isWindowModified()
    assert window.close()
    again = open_window()
    assert control(again, "A&B").isEnabled()
    menu(again, "File")
    press(again, "R", "Return")
    assert (again.document.campaign.name, again.document.campaign.minute) == ("Ice: <s>", 60)


def test_an_example_opens_as_a_copy_with_no_file(open_window, dialogs, tmp_path):
    window = open_window()
    click(window, examples()[0].name)
    assert (window.document.is_open, window.document.path) == (True, None)
    dialogs.expect(picking(tmp_path / "mine.gmweather"))
    press(window, "Ctrl+S")
    assert load(tmp_path / "mine.gmweather") == window.document.campaign


def test_saving_takes_in_what_is_being_typed(window, path):
    fill(window, "Temperature", "-12")
    press(window, "Ctrl+S")
    assert load(path).groups[0].weather.temperature == -12


@pytest.mark.parametrize(
    ("button", "closes", "minute"), [("Save", True, 60), ("Don't Save", True, 0), ("Cancel", False, 0)]
)
def test_closing_asks_about_unsaved_work(window, dialogs, path, button, closes, minute):
    dialogs.expect(told("Save the changes to “<s>Ice & fire”?", button))
    press(window, "Ctrl+Q")
    assert (window.isHidden(), load(path).minute) == (closes, minute)
    assert list(abandoned_journals()) == []


def test_a_failed_save_cancels_the_close(window, dialogs, path):
    path.chmod(0o444)
    dialogs.expect(answer("Save"), told("the file is read-only", "Cancel"))
    press(window, "Ctrl+Q")
    assert window.isVisible() and window.document.modified
    assert load(path) == FIRST


def test_a_failed_save_offers_save_as_and_lets_the_old_file_go(window, dialogs, path, tmp_path):
    moved = path.parent.rename(tmp_path / "moved")
    dialogs.expect(told("folder has been moved", "Save As…"), picking(tmp_path / "safe"))
    press(window, "Ctrl+S")
    assert load(tmp_path / "safe.gmweather").minute == 60
    assert "safe.gmweather" in window.windowTitle()
    moved.rename(path.parent)
    with editing(path) as file:
        assert file.campaign == FIRST


def test_a_damaged_file_leaves_the_open_campaign_alone(window, dialogs, path):
    (bad := path.with_name("bad.gmweather")).write_text('{"format": 1, "nam": "<s>"}')
    dialogs.expect(picking(bad), answer("Don't Save"), told("Did you mean “name”?", "OK"))
    press(window, "Ctrl+O")
    assert (window.document.path, window.document.campaign.minute) == (path, 60)
    assert window.document.modified
    with pytest.raises(InUse), editing(path):
        pass


def test_a_bad_save_is_restored_and_that_can_be_undone(window, dialogs, path):
    dialogs.expect(told("no saved versions yet", "OK"), version(1))
    menu(window, "File", "Restore…")
    press(window, "Ctrl+S")
    menu(window, "File", "Restore…")
    assert (window.document.campaign, load(path).minute) == (FIRST, 60)
    press(window, "Ctrl+Z")
    assert window.document.campaign == load(path)


def test_a_ruined_file_is_offered_its_saved_versions(open_window, dialogs, path):
    with editing(path) as file:
        file.save(file.campaign)
    path.write_bytes(b" ")
    window = open_window()
    dialogs.expect(picking(path), told("There are saved versions", "Restore…"), version(0))
    press(window, "Ctrl+O", "Ctrl+S")
    assert load(path) == FIRST
    assert path.with_stem(f"{path.stem} (damaged)").read_bytes() == b" "
    assert "(damaged)" in words(window.notice)


def test_a_ruined_file_that_is_mended_meanwhile_is_not_saved_over_unasked(open_window, dialogs, path):
    with editing(path) as file:
        file.save(file.campaign)
    whole = path.read_bytes()
    path.write_bytes(b"")
    window = open_window()
    dialogs.expect(picking(path), told("It is empty.", "Restore…"), version(0))
    press(window, "Ctrl+O")
    path.write_bytes(whole)
    dialogs.expect(told("changed outside", "Cancel"))
    press(window, "Ctrl+S")
    assert window.document.modified


def test_a_second_window_can_open_a_copy(window, open_window, dialogs, path, qtbot):
    second = open_window()
    dialogs.expect(told("is open in another", "Open a Copy"))
    second.files.start(path)
    qtbot.waitUntil(lambda: second.document.is_open)
    assert (second.document.campaign, second.document.path) == (FIRST, None)
    press(window, "Ctrl+S")
    assert load(path).minute == 60


def test_after_a_take_over_the_first_window_must_ask_twice(window, open_window, dialogs, path):
    second = open_window()
    dialogs.expect(picking(path), answer("Take Over"))
    press(second, "Ctrl+O", AN_HOUR, AN_HOUR, "Ctrl+S")
    dialogs.expect(told("is open in another", "Take Over"), told("changed outside this window", "Cancel"))
    press(window, "Ctrl+S")
    assert load(path).minute == 120
    assert window.document.modified


@pytest.mark.parametrize(
    ("button", "chosen", "aside", "other"),
    [("This Window's", 60, "from disk", 5), ("The One on Disk", 5, "from window", 60)],
)
def test_a_change_on_disk_loses_neither_version(window, dialogs, path, button, chosen, aside, other):
    path.write_bytes(encode(advance(FIRST, 5)))
    dialogs.expect(told("changed outside this window", button))
    press(window, "Ctrl+S")
    assert load(path).minute == window.document.campaign.minute == chosen
    assert load(path.with_name(f"R&D ({aside}).gmweather")).minute == other
    assert f"R&D ({aside})" in words(window)
    assert not window.document.modified


def test_old_entries_move_to_an_archive(open_window, dialogs, tmp_path):
    window = open_window(add_note(advance(add_note(FIRST, "Old"), 3 * DAY), "New"))

    def respond(dialog):
        fill(dialog, "Days to keep before today", "9")
        click(dialog, "Archive…")
        assert "No log entries are that old." in words(dialog)
        fill(dialog, "Days to keep before today", "1")
        assert "entries will move" in words(dialog)
        click(dialog, "Archive…")

    dialogs.expect(respond, picking(tmp_path / "old"))
    menu(window, "File", "Archive Old Log Entries…")
    for each, text in ((load(tmp_path / "old.gmweather"), "Old"), (window.document.campaign, "New")):
        assert [entry.text for entry in each.log if isinstance(entry, Note)] == [text]


PLAYER = """
import sys
from pathlib import Path
from gm_weather.ui.application import application
from gm_weather.ui.main_window import MainWindow
from tests.campaigns import campaign
from tests.ui.driver import press
app, window = application(), MainWindow()
window.files.start(Path(sys.argv[1]) if sys.argv[1] else None)
if not sys.argv[1]:
    window.document.load(campaign(), None)
for key in ("Ctrl+2", "Ctrl+2", "Ctrl+2", "Ctrl+Z"):
    press(window, key)
    while window.advance_controller.busy:
        app.processEvents()
window.files.recovery.flush()
print("ready", flush=True)
app.exec()
"""


def crash(qtbot, path):
    kill(started(PLAYER, path))
    # Windows lets go of a dead process's locks a moment after it has ended.
    qtbot.waitUntil(lambda: bool(list(abandoned_journals())))


def start(open_window, dialogs, qtbot, *answers, path=None):
    window = open_window()
    dialogs.expect(*answers)
    window.files.start(path)
    qtbot.waitUntil(lambda: not dialogs.expected and window.isVisible())
    return window


def test_a_killed_window_gives_back_a_campaign_never_saved(open_window, dialogs, qtbot):
    crash(qtbot, "")
    assert not start(open_window, dialogs, qtbot, told("Never saved", "Not Now")).document.is_open
    window = start(open_window, dialogs, qtbot, told("1625, 10:00", "Recover"))
    assert window.document.campaign == advance(campaign(), 120)
    assert window.document.modified
    assert list(abandoned_journals()) == []


def test_recovered_work_does_not_overwrite_a_file_changed_since(open_window, dialogs, qtbot, path):
    crash(qtbot, path)
    with editing(path) as file:
        file.save(advance(file.campaign, 5))
    window = start(open_window, dialogs, qtbot, told("<s>Ice & fire", "Recover"), path=path)
    dialogs.expect(told("changed outside this window", "This Window's"))
    press(window, "Ctrl+S")
    assert load(path).minute == 120


def test_recovery_data_can_be_discarded(open_window, dialogs, qtbot, path):
    crash(qtbot, path)
    window = start(open_window, dialogs, qtbot, answer("Discard"), path=path)
    assert (window.document.campaign, list(abandoned_journals())) == (FIRST, [])


def test_the_gm_is_told_when_recovery_data_cannot_be_kept(open_window, profile, qtbot):
    (profile / "data").write_text("not a folder")
    window = open_window(FIRST)
    press(window, AN_HOUR)
    qtbot.waitUntil(lambda: "Recovery data cannot be kept" in words(window))
    assert window.document.campaign.minute == 60


@pytest.mark.qt_no_exception_capture
def test_an_exception_is_logged_and_told_and_the_work_is_kept(window, dialogs, qtbot, monkeypatch, profile):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    window.files.catch_exceptions()
    broken = QPushButton("Broken", window)
    broken.clicked.connect(lambda: 1 / 0)
    broken.show()
    dialogs.expect(told("Your work is kept for recovery", "OK"))
    control(window, "Broken").click()
    qtbot.waitUntil(lambda: not dialogs.expected)
    assert "ZeroDivisionError" in (log_folder() / "errors.log").read_text(encoding="utf-8")
    assert len(list(profile.glob("data/recovery/*.journal"))) == 1
    broken.click()
    assert "That failed through a fault" in words(window)


@pytest.mark.parametrize("name", ["Chapter 1.5", "St. Olaf"])
def test_save_as_adds_the_suffix_after_a_dot_and_asks_about_that_file(window, dialogs, tmp_path, name):
    saved = tmp_path / f"{name}.gmweather"
    saved.write_bytes(encode(FIRST))
    dialogs.expect(picking(tmp_path / name), told("already exists", "Replace"))
    press(window, "Ctrl+Shift+S")
    assert load(saved).minute == 60


def test_an_exception_while_closing_keeps_the_window_open(window, dialogs, qtbot, monkeypatch):
    monkeypatch.setattr(window.files, "save", lambda: 1 / 0)
    dialogs.expect(answer("Save"))
    with qtbot.captureExceptions() as reported:
        window.close()
    assert reported[0][0] is ZeroDivisionError
    assert window.isVisible() and window.document.modified


def test_undo_reaches_what_was_saved(window):
    fill(window, "Temperature", "5", enter=True)
    press(window, "Ctrl+S")
    fill(window, "Temperature", "-40", enter=True)
    click(window, "Undo")
    assert (control(window, "Temperature").text(), window.document.modified) == ("5 °C", False)


@pytest.mark.parametrize(
    ("button", "minutes"), [("Use the New Name", {"new": 60}), ("Use the Old Name", {"new": 0, "R&D": 60})]
)
def test_the_gm_chooses_when_the_file_was_renamed(window, dialogs, path, button, minutes):
    path.rename(path.with_stem("new"))
    dialogs.expect(told("It seems to be “new.gmweather” now.", button))
    press(window, "Ctrl+S")
    assert {each.stem: load(each).minute for each in path.parent.iterdir()} == minutes


def test_saved_versions_follow_a_renamed_file(window, dialogs, path):
    press(window, "Ctrl+S", "Ctrl+2")
    renamed = path.rename(path.with_stem("new"))
    dialogs.expect(told("It seems to be", "Use the New Name"))
    press(window, "Ctrl+S")
    assert [run_to_end(backup.loading()).minute for backup in backups_of(renamed)] == [120, 60, 0]


def test_the_window_says_when_no_backup_is_kept(window, dialogs, path):
    (data_folder() / "backups").write_text("in the way")
    press(window, "Ctrl+S")
    assert load(path).minute == 60
    assert "no backup of it could be kept" in words(window.notice)
    dialogs.expect(told("no backup of it could be kept", "OK"))
    menu(window, "File", "Restore…")


def test_a_damaged_journal_is_recovered_as_far_as_it_goes_and_kept(open_window, dialogs, qtbot):
    journal, game = Journal(print), FIRST
    for text in ("one", "two", "three"):
        journal.record(UnsavedWork(game := add_note(game, text)))
        journal.flush()
    lines = journal.path.read_bytes().split(b"\n")
    journal.close()
    lines[2] = bytes(len(lines[2]))
    journal.path.write_bytes(b"\n".join(lines))
    dialogs.expect(told("its log may lack some entries", "Recover"))
    window = open_window()
    window.files.start(None)
    qtbot.waitUntil(lambda: "The damaged data is kept" in words(window.notice))
    assert [each.text for each in window.document.campaign.log if isinstance(each, Note)] == ["one", "three"]
    assert (data_folder() / "damaged" / journal.path.name).read_bytes() == b"\n".join(lines)


def test_a_file_sent_by_the_system_is_opened(open_window, qapp, path):
    window = open_window()
    qapp.sendEvent(qapp, QFileOpenEvent(str(path)))
    assert window.document.campaign == FIRST


@pytest.mark.parametrize(
    ("button", "minute", "cancelled"), [("Save", 60, []), ("Don't Save", 0, []), ("Cancel", 0, [True])]
)
def test_logging_out_offers_to_save_once(window, dialogs, path, button, minute, cancelled):
    calls = []
    dialogs.expect(answer(button))
    # Only the system can make a real session manager.
    window.files.before_logout(
        SimpleNamespace(allowsInteraction=lambda: True, cancel=lambda: calls.append(True))
    )
    assert (load(path).minute, calls) == (minute, cancelled)
    assert cancelled or window.close()


def test_a_file_opened_at_the_start_is_soon_locked(open_window, path, qtbot):
    window = open_window()
    window.files.start(path)
    qtbot.waitUntil(CampaignFile(path).lock.may_be_held)
    with pytest.raises(InUse), editing(path):
        pass


def test_the_gm_is_told_if_another_takes_the_file_during_the_start(open_window, path, qtbot):
    window = open_window()
    window.files.start(path)
    with editing(path):
        qtbot.waitUntil(lambda: "is open in another" in words(window.notice))
