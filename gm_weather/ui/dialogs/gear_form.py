"""This form takes a group's things from it, after a wreck, a capture or a robbery."""

from PySide6.QtWidgets import QWidget

from gm_weather.edits import gear_edits
from gm_weather.model.entries import Belonging
from gm_weather.text.travel_words import BELONGING_WORDS
from gm_weather.ui.dialogs.form import Form
from gm_weather.ui.document import Document
from gm_weather.ui.widgets.controls import button

_SHARED: tuple[Belonging, ...] = ("shelter", "fire", "ship")
_NOTES: dict[Belonging, str] = {
    "clothing": "Clothing, but for ordinary clothes",
    "ship": "Ship: they take to a boat",
}


def lose_gear(parent: QWidget, document: Document) -> None:
    group = document.group
    members = {member.id for member in document.campaign.members(group)}
    selected = [who for who in document.selection if who in members]
    about = "A store is lost with its sacks and casks, so afterwards they can carry only a day's supply."
    form = Form(parent, "Lose Gear", "Lose", about=about)
    losers = {False: f"All of {group.name}"}
    if selected and len(selected) < len(members):
        losers[True] = f"Only {document.selection_words}"
    only_selected = form.combo("From", losers, False)
    boxes = {
        each: form.check(_NOTES.get(each, words.capitalize())) for each, words in BELONGING_WORDS.items()
    }
    form.rows.setRowVisible(boxes["ship"], document.group_snapshot.means.is_ship)
    in_rags = form.check("They are left in rags")

    def tick_all() -> None:
        for box in boxes.values():
            box.setChecked(box.isEnabled())

    def enable() -> None:
        """A party has several tents, so the rest of it keeps one."""
        for shared in _SHARED:
            boxes[shared].setEnabled(not only_selected.value)

    def apply() -> None:
        lost = [each for each, box in boxes.items() if box.isChecked() and box.isEnabled()]
        ids = selected if only_selected.value else []
        document.apply("losing gear", gear_edits.lose_gear, group.id, lost, ids, in_rags=in_rags.isChecked())

    form.rows.addRow(button("Everything", tick_all))
    only_selected.chosen.connect(enable)
    form.run(apply)
