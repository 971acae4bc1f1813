import re
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QApplication, QComboBox, QLineEdit, QMenu

from gm_weather.model.defaults import examples
from gm_weather.ui import manual
from tests.campaigns import campaign
from tests.ui.driver import LEFT, NO_KEYS, click, control, menu, press, roster, unmarked, words

DOCS = Path(__file__).parents[2] / "docs" / "manual"


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.file)
def test_each_example_is_a_click_away_and_plays(open_window, example):
    window = open_window()
    click(window, example.name)
    click(window, "+1 hour")
    assert (window.document.campaign.name, window.document.campaign.minute) == (example.name, 60)
    assert len(roster(window)) > 3


def test_there_is_an_example_for_each_rule_set(open_window):
    window, found = open_window(), []
    for example in examples():
        menu(window, "File", "Open Example", example.name)
        found.append(window.document.campaign.rules)
    assert set(found) == {"runequest", "weather-number", "mythras"}


def test_the_roster_can_be_resized_in_the_middle_of_a_change_of_columns(open_window):
    window = open_window(campaign())
    table = window.roster.table
    table.cells.modelReset.connect(lambda: table.resize(table.width() - 15, table.height()))
    window.document.load(campaign("mythras"), None)
    assert roster(window)["Arlen"]["Fatigue"] == "Fresh"


def test_the_columns_follow_the_rule_set(open_window):
    window = open_window(campaign(air=-5))
    menu(window, "Rules", "Weather number")
    assert roster(window)["Arlen"]["Gap"] == "2 (weather −2, clothes 0)"
    menu(window, "Rules", "Mythras")
    assert roster(window)["Arlen"]["Rate"] == "Hourly (Cold)"


def test_the_layout_is_remembered_and_view_restores_it(open_window):
    window = open_window(campaign())
    menu(window, "View", "Panels", "Weather")
    menu(window, "View", "Panels", "Roster")
    for name in ("Character", "Log"):
        click(window, f"Close {name}")
    window.move(9000, 9000)
    window.close()
    window = open_window(campaign())
    assert window.screen().geometry().intersects(window.geometry())
    assert not any(dock.isVisible() for dock in window.docks.values())
    menu(window, "View", "Panels", "Log")
    assert control(window, "Log").isVisible()
    menu(window, "View", "Restore the Layout")
    assert all(dock.isVisible() and dock.height() > 100 for dock in window.docks.values())


def test_the_dark_theme_reaches_every_label_and_is_remembered(open_window):
    window = open_window(campaign(air=-5))
    menu(window, "View", "Dark")
    QApplication.processEvents()
    for label in (window.clock.time, window.clock.sun.label, window.character.verdict):
        assert label.palette().color(label.foregroundRole()).lightness() > 128
    assert open_window(campaign()).grab().toImage().pixelColor(700, 300).lightness() < 64
    menu(window, "View", "Light")


@pytest.mark.parametrize("rules", ["runequest", "weather-number", "mythras"])
def test_the_window_fits_a_small_laptop_even_at_150_percent(open_window, rules):
    window = open_window(campaign(rules))
    assert not window.roster.table.horizontalScrollBar().maximum()
    window.resize(910, 470)
    QApplication.processEvents()
    menu(window, "View", "Restore the Layout")
    QApplication.processEvents()
    assert (window.width(), window.height()) == (910, 470)
    assert window.roster.width() > 600
    assert not window.roster.table.horizontalScrollBar().maximum()


def test_the_windows_shortcuts_work_from_inside_a_field(open_window):
    window = open_window(campaign())
    # Qt's own line edit takes Ctrl+D for deleting a letter.
    press(window, "Ctrl+Shift+N", "Ctrl+D")
    assert list(roster(window)) == ["Party", "Arlen", "Arlen 2"]


def test_every_field_has_an_accessible_name(open_window):
    window = open_window(campaign())
    fields = [
        each for kind in (QLineEdit, QComboBox, QAbstractItemView) for each in window.findChildren(kind)
    ]
    assert [
        each for each in fields if each.isVisible() and not each.accessibleName() and each.focusPolicy().value
    ] == []


def test_no_two_entries_share_a_key_and_the_manual_lists_each(open_window):
    window = open_window(campaign())
    keys = [key.toString() for action in window.findChildren(QAction) for key in action.shortcuts()]
    assert len(keys) == len(set(keys))
    listed = (DOCS / "keyboard.md").read_text(encoding="utf-8")
    assert [key for key in keys if f"`{key.replace('Return', 'Enter')}`" not in listed] == []
    for holder in [window.menuBar(), *window.findChildren(QMenu)]:
        marks = Counter(re.findall(r"&(\w)", " ".join(action.text().lower() for action in holder.actions())))
        assert max(marks.values(), default=1) == 1, [unmarked(action.text()) for action in holder.actions()]


def test_the_manual_opens_every_page_and_about_carries_the_notice(open_window, dialogs):
    window = open_window()
    press(window, "F1")
    book = window.findChild(manual.Manual)
    book.contents.setFocus()
    for name in manual.PAGES:
        heading = (DOCS / name).read_text(encoding="utf-8").splitlines()[0].removeprefix("# ")
        assert book.page.toPlainText().startswith(heading)
        press(book, "Down")
    book.close()

    def read(about):
        assert all(name in control(about, "Page").toPlainText() for name in ("ORC License", "Simon E. Phipp"))
        click(about, "Close")

    dialogs.expect(read)
    menu(window, "Help", "About GM Weather")
    assert "Examples" in words(window)


def links_in(page):
    """Each as the file that it leads to, and its anchor."""
    links = re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text("utf-8"))
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in links]


def test_every_link_in_the_docs_leads_somewhere():
    pages = [*DOCS.parent.rglob("*.md"), *DOCS.parents[1].glob("*.md")]
    links = [link for page in pages for link in links_in(page)]
    assert len(links) > 50
    for target, anchor in links:
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in map(manual.anchor_of, headings), target


def test_help_has_every_page_of_the_manual_and_no_link_leaves_it():
    pages = set(DOCS.resolve().glob("*.md"))
    assert {page.name for page in pages} == set(manual.PAGES)
    targets = {target for page in pages for target, _ in links_in(page)}
    assert targets - pages == set(DOCS.resolve().glob("pictures/*")) - {
        DOCS.resolve() / "pictures/window.png"
    }


@pytest.mark.parametrize(
    ("page", "words", "heading"),
    [("table.md", "cannot bear the road", "Caution"), ("scene.md", "grade", "Mythras")],
)
def test_a_link_in_help_goes_to_its_heading(open_window, page, words, heading):
    window = open_window()
    manual.show_manual(window, page)
    view = window.findChild(manual.Manual).page
    # Qt lays a long page out bit by bit.
    view.document().documentLayout().documentSize()
    assert view.find(words)
    inside = view.textCursor()
    inside.setPosition(inside.position() - 3)
    view.setTextCursor(inside)
    QTest.mouseClick(view.viewport(), LEFT, NO_KEYS, view.cursorRect().center())
    assert view.cursorForPosition(QPoint(20, 8)).block().text() == heading


def test_help_draws_every_paragraph_of_a_long_page(open_window):
    window = open_window()
    manual.show_manual(window, "rules.md")
    document = window.findChild(manual.Manual).page.document()
    document.documentLayout().documentSize()
    blocks = [document.findBlockByNumber(number) for number in range(document.blockCount())]
    assert [block.text() for block in blocks if block.text() and not block.layout().lineCount()] == []
