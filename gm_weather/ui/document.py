"""Holds the open campaign, its undo history and the selection. Every panel draws from here."""

from collections.abc import Callable, Hashable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, NamedTuple, ParamSpec, Protocol

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from gm_weather.edits.reconcile import reconcile
from gm_weather.engine.snapshot import CharacterSnapshot, GroupSnapshot, Snapshot, take_snapshot
from gm_weather.engine.stops.pending_stop import Stop
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character
from gm_weather.model.group import Group
from gm_weather.model.record import Refusal
from gm_weather.ui.undo_history import EnteredRolls, UndoHistory, UndoStep

if TYPE_CHECKING:
    from gm_weather.questions.asking import Asked


class Merging(NamedTuple):
    """Names a step that undoes as one with those just before it that have the same `key`."""

    name: str
    key: Hashable


Arguments = ParamSpec("Arguments")


class PendingText(Protocol):
    def commit(self) -> bool: ...


class Document(QObject):
    """Owns the undo history, the selection, and the snapshot, which is dropped at each change."""

    changed = Signal()  # the campaign has changed
    opened = Signal()  # another campaign was opened; `changed` follows
    filed = Signal()  # the campaign was saved, perhaps to a new path
    amended = Signal()  # the stop or the last rolls changed, and the campaign did not
    selected = Signal()
    froze = Signal()  # the players' view was frozen, or is live again
    refused = Signal(str)
    informed = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = UndoHistory(reconcile(Campaign()))
        self.is_open = False  # until then the window shows its welcome
        self.path: Path | None = None
        self.selection: tuple[str, ...] = ()  # characters' ids
        self.typing: PendingText | None = None  # a field whose text is not yet in the campaign
        self._group = ""  # the id of the selected group
        self._saved: Campaign | None = self.campaign  # as the file has it; None if no file does
        self._snapshot: Snapshot | None = None  # taken when it is first asked for
        self._asked: tuple[Stop, Campaign, Asked | None] | None = None  # with what it was found from
        self._frozen: Snapshot | None = None  # what the players go on seeing, whatever the GM does

    @property
    def campaign(self) -> Campaign:
        return self.history.present.campaign

    @property
    def stop(self) -> Stop | None:
        return self.history.present.stop

    @property
    def asked(self) -> "Asked | None":
        """Gives the question that the clock has stopped to ask, if it has."""
        stop = self.stop
        if stop is None or not any(trouble.kind == "question" for trouble in stop.troubles):
            return None
        if self._asked is None or self._asked[0] is not stop or self._asked[1] is not self.campaign:
            from gm_weather.questions.asking import first_question

            self._asked = (stop, self.campaign, first_question(self.campaign, stop.troubles))
        return self._asked[2]

    @property
    def last_rolls(self) -> EnteredRolls | None:
        """Gives the last rolls, or None once anything else has been done, which replaying them would lose."""
        return self.history.present.rolls

    @property
    def selection_words(self) -> str:
        chosen = self.characters
        return chosen[0].name if len(chosen) == 1 else f"{len(chosen)} characters"

    @property
    def modified(self) -> bool:
        return self.campaign is not self._saved

    @property
    def snapshot(self) -> Snapshot:
        if self._snapshot is None:
            self._snapshot = take_snapshot(self.campaign)
        return self._snapshot

    @property
    def shown(self) -> Snapshot:
        """Gives how things stand on both screens. Those who are asked whether to camp have not yet."""
        asked = self.asked
        return (asked and asked.before_choosing) or self.snapshot

    @property
    def is_frozen(self) -> bool:
        return self._frozen is not None

    @property
    def players_snapshot(self) -> Snapshot:
        """Gives the snapshot that everything for the players is made from. It may be a frozen one."""
        return self._frozen or self.shown

    @property
    def players_campaign(self) -> Campaign:
        return self._frozen.campaign if self._frozen else self.campaign

    def set_frozen(self, frozen: bool) -> None:
        self._frozen = self.shown if frozen else None
        self.froze.emit()

    @property
    def group(self) -> Group:
        """Gives the selected group, whose weather and camp are shown."""
        return next(
            (group for group in self.campaign.groups if group.id == self._group), self.campaign.groups[0]
        )

    @property
    def group_snapshot(self) -> GroupSnapshot:
        return self.shown.group(self.group.id)

    @property
    def characters(self) -> list[Character]:
        return [character for character in self.campaign.characters if character.id in self.selection]

    @property
    def character_snapshot(self) -> CharacterSnapshot | None:
        return self.shown.character(self.selection[0]) if self.selection else None

    @property
    def undo_name(self) -> str:
        return self.history.present.name

    @property
    def redo_name(self) -> str:
        return self.history.steps[self.history.index + 1].name if self.history.can_redo else ""

    def load(self, campaign: Campaign, path: Path | None, *, modified: bool = False) -> None:
        self.history = UndoHistory(campaign)
        self.path = path
        self.is_open = True
        self._saved = None if modified else campaign
        self._snapshot = None
        self.selection = ()
        self._group = ""
        self.typing = None
        self._keep_selection()
        self.opened.emit()
        self.changed.emit()

    def mark_saved(self, path: Path, written: Campaign | None = None) -> None:
        """`written` is what the file now holds, which by default is the present campaign."""
        self.path = path
        self._saved = written or self.campaign
        self.filed.emit()

    def finish_typing(self) -> bool:
        """Take in what is being typed. Gives False if it is refused, and the GM has then been told why."""
        return self.typing is None or self.typing.commit()

    def select(self, ids: Iterable[str], group: str | None = None) -> None:
        ids = tuple(ids)
        if group is None:
            group = self.campaign.group_of(self.campaign.character(ids[0])).id if ids else self._group
        if (ids, group) != (self.selection, self._group):
            self.selection = ids
            self._group = group
            self.selected.emit()

    def push(self, step: str | Merging, campaign: Campaign) -> None:
        """Make an edit's result the current campaign, as a step that Undo names."""
        if campaign == self.campaign:
            return
        name, merge_key = step if isinstance(step, Merging) else (step, None)
        stop = self.stop if self.stop and self.stop.stands_in(campaign) else None
        present = self.history.present
        self.add_step(
            replace(present, name=name, campaign=campaign, stop=stop, rolls=None, merge_key=merge_key)
        )

    def add_step(self, step: UndoStep) -> None:
        follows_group = self._selection_is_in_group()
        # What was saved stays a step of its own, so that Undo can reach it.
        self.history.add(step, may_merge=self.modified)
        self._show(follows_group)

    def amend(self, **changes: object) -> None:
        """Change the present undo step's stop or rolls."""
        self.history.amend(**changes)
        self.amended.emit()

    def apply(
        self,
        step: str | Merging,
        edit: Callable[Concatenate[Campaign, Arguments], Campaign],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Make an edit from edits/. A refusal is the caller's to show."""
        self.push(step, edit(self.campaign, *args, **kwargs))

    def edit(
        self,
        step: str | Merging,
        edit: Callable[Concatenate[Campaign, Arguments], Campaign],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> bool:
        """Make an edit as `apply` does, but show a refusal in the window and give False."""
        if not self.finish_typing():
            return False
        try:
            self.apply(step, edit, *args, **kwargs)
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return False
        return True

    def undo(self) -> None:
        if self.finish_typing():
            self.go_to_step(self.history.index - 1)

    def go_to_step(self, index: int) -> None:
        if self.finish_typing() and 0 <= index < len(self.history.steps):
            follows_group = self._selection_is_in_group()
            self.history.index = index
            self._show(follows_group)

    def redo(self) -> None:
        if self.finish_typing():
            self.go_to_step(self.history.index + 1)

    def _selection_is_in_group(self) -> bool:
        return bool(self.selection) and self.campaign.character(self.selection[0]).group == self.group.name

    def _show(self, follows_group: bool) -> None:
        """Announce the present step. With `follows_group`, the selected character's group stays selected."""
        self._snapshot = None
        self._keep_selection(follows_group)
        self.changed.emit()

    def _keep_selection(self, follow: bool = False) -> None:
        campaign = self.campaign
        present = {character.id for character in campaign.characters}
        self.selection = tuple(who for who in self.selection if who in present)
        if not self.selection:
            self.selection = tuple(member.id for member in campaign.members(self.group)[:1])
        elif follow:
            self._group = campaign.group_of(campaign.character(self.selection[0])).id
