"""Advances the clock from the window, in slices, stopping at trouble and for the players' dice."""

from collections.abc import Callable, Generator
from time import thread_time
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from gm_weather.edits import order_edits
from gm_weather.engine.advance import AdvanceOrder, AdvanceOutcome, advancing, check_span
from gm_weather.engine.stops.pending_rolls import PendingRolls
from gm_weather.engine.stops.pending_stop import Stop, order_for, share_done, stop_after
from gm_weather.engine.stops.requests import (
    AdvanceRequest,
    camp_request,
    place_request,
    span_request,
    watching_the_water,
)
from gm_weather.model.campaign import Campaign
from gm_weather.model.group import Group
from gm_weather.model.record import Refusal
from gm_weather.model.route import bound_for
from gm_weather.model.whereabouts import beasts_left
from gm_weather.rulesets.dice import RollKey
from gm_weather.text.spans import span_words
from gm_weather.ui.document import Document
from gm_weather.ui.notice import Notice
from gm_weather.ui.stop_display import StopDisplay
from gm_weather.ui.task_runner import SLICE, TaskRunner
from gm_weather.ui.undo_history import EnteredRolls, UndoStep, entered_rolls
from gm_weather.views.stops.stop_text import ending_words

if TYPE_CHECKING:
    from gm_weather.questions.asking import Asked
    from gm_weather.questions.question import Answer


class AdvanceController(QObject):
    """Owns the advance in progress and the prompt for dice."""

    changed = Signal()  # `busy` or `can_continue` may have changed

    def __init__(self, window: QWidget, document: Document, notice: Notice) -> None:
        super().__init__(window)
        self._window = window
        self._document = document
        self._notice = notice
        self._tasks = TaskRunner(self, paused=self._gm_is_editing)
        # What has been typed in the prompt for the present stop, so that closing the prompt loses nothing.
        self._typed: tuple[Stop | None, dict[RollKey, str]] = (None, {})
        # Whether spare rolls are used with no prompt. An advance's first prompt shows those left over.
        self._uses_spares = False
        # Set by Stop Asking: the spare rolls are used up, and then the program rolls.
        self._rolls_the_rest = False
        self._prompt = QTimer(self)  # runs while a prompt for dice is about to open
        self._prompt.setSingleShot(True)
        self._prompt.timeout.connect(self._ask_for_rolls)
        self.display = StopDisplay(window, document, notice, self)
        document.opened.connect(self._tasks.cancel)
        document.changed.connect(self._campaign_changed)
        document.amended.connect(self._show_stop)

    @property
    def busy(self) -> bool:
        return self._tasks.busy or self._prompt.isActive()

    @property
    def can_continue(self) -> bool:
        return self._stop is not None and self._stop.can_continue

    @property
    def is_running(self) -> bool:
        return self._tasks.busy

    @property
    def _stop(self) -> Stop | None:
        """Gives the stop that the clock stands at, or None while the clock is running on from it."""
        return None if self._tasks.busy else self._document.stop

    @property
    def _asked(self) -> "Asked | None":
        return self._document.asked if self._stop else None

    def advance(self, minutes: int, name: str = "") -> None:
        self.begin(span_request(minutes, name))

    def rest(self, minutes: int) -> None:
        self.begin(span_request(minutes, f"rest {span_words(minutes)}", rest=True))

    def to_sun(self, *, dawn: bool) -> None:
        if self._document.finish_typing():
            now = self._document.campaign.minute
            sun = self._document.group_snapshot.sun
            then = sun.next_dawn(now) if dawn else sun.next_dusk(now)
            self.advance(then - now, "to dawn" if dawn else "to dusk")

    def advance_typed(self, text: str) -> None:
        from gm_weather.edits.map.map_routes import routed_request

        document = self._document
        if self.busy or not document.finish_typing():
            return
        try:
            campaign, request = routed_request(document.campaign, document.group.id, text)
        except Refusal as refusal:
            document.refused.emit(str(refusal))
            return
        self.begin(request, campaign)

    def to_next_place(self) -> None:
        self._begin_for_group(lambda group: place_request(group, bound_for(group.route, group.progress.leg)))

    def to_route_end(self) -> None:
        self._begin_for_group(place_request)

    def to_camp(self) -> None:
        self._begin_for_group(camp_request)

    def begin(self, request: AdvanceRequest, edited: Campaign | None = None) -> None:
        """Start an advance. With an `edited` campaign, the edit and the advance are one undo step."""
        if self.busy or not self._document.finish_typing():
            return
        campaign = edited or self._document.campaign
        request = watching_the_water(campaign, request)
        stop = self._stop
        try:
            check_span(campaign, request.minutes)
            if stop and stop.request.rest:
                campaign = order_edits.rest(campaign, 0)
            campaign = order_edits.ready_for(campaign, request)
        except Refusal as refusal:
            self._document.refused.emit(str(refusal))
            return
        self._uses_spares = False
        self._play(replace(self._document.history.present, campaign=campaign), request)

    def resume(self) -> None:
        if self._document.finish_typing() and (stop := self._stop) and self.can_continue and not self.busy:
            if asked := self._asked:
                self.answer(asked.question.answers[0])
                return
            if stop.is_for_dice:
                # The GM may have come back by Undo, to change a spare roll.
                self._uses_spares = False
            self._play(self._document.history.present, stop.request)

    def spend_luck(self) -> None:
        from gm_weather.ui.dialogs import roll_forms

        if not self.busy and self._document.finish_typing():
            roll_forms.spend_luck(self._window, self._document)

    def stay(self) -> None:
        """Give up the rest of the advance. The groups that the stop concerns halt, if they are moving."""
        if (stop := self._stop) is None:
            return
        document = self._document
        document.amend(stop=None)
        if stop.request.rest:
            document.edit("ending the rest", order_edits.rest, 0)
        elif stop.can_continue:
            document.edit(
                "staying here", order_edits.halt, stop.groups(document.campaign) or [document.group.id]
            )

    def answer(self, answer: "Answer") -> None:
        """Answer the question that is being asked. The answer and the time that follows are one undo step."""
        from gm_weather.questions.asking import first_question

        document = self._document
        if (
            self.busy
            or not document.finish_typing()
            or not (stop := self._stop)
            or not (asked := self._asked)
        ):
            return
        try:
            campaign = asked.answered(answer)
            request = asked.request_after(campaign, answer, stop.request)
        except Refusal as refusal:
            document.refused.emit(str(refusal))
            return
        present = document.history.present
        reported = {**present.reported, **asked.risks_taken(campaign)}
        name = f"“{answer.title}”"
        step = replace(present, name=name, campaign=campaign, reported=reported, rolls=None, merge_key=None)
        others = asked.others_to_ask(stop.troubles)
        if first_question(campaign, others):
            left = request or stop.request._replace(minutes=0, goal=None)
            document.add_step(replace(step, stop=replace(stop, troubles=others, request=left)))
            self._announce()
        elif request:
            self._play(step, request, name)
        else:
            document.add_step(replace(step, stop=None))

    def cancel(self) -> None:
        if self._tasks.busy:
            self._tasks.cancel()
            self._campaign_changed()

    def _begin_for_group(self, request: Callable[[Group], AdvanceRequest]) -> None:
        try:
            if self._document.finish_typing():
                self.begin(request(self._document.group))
        except Refusal as refusal:
            self._document.refused.emit(str(refusal))

    def _gm_is_editing(self) -> bool:
        """The clock waits for an edit, which must meet the campaign and selection that it was begun on."""
        return bool(
            QApplication.activeModalWidget() or QApplication.activePopupWidget() or self._document.typing
        )

    def _play(
        self,
        start: UndoStep,
        request: AdvanceRequest,
        name: str = "",
        entered: EnteredRolls | None = None,
    ) -> None:
        """Run the clock on from `start`. The new undo step is called `name`, or else after the request."""
        from gm_weather.questions.asking import watches_for

        answers = entered.rolls.answers() if entered else None
        order = order_for(start.campaign, request, start.reported, answers, watches_for(start.campaign))

        def finish(outcome: AdvanceOutcome) -> None:
            stop = stop_after(request, outcome, start.stop)
            if outcome.campaign == self._document.campaign:
                self._document.amend(stop=stop, reported=outcome.reported)
            else:
                step = UndoStep(
                    name=name or request.name,
                    campaign=outcome.campaign,
                    stop=stop,
                    reported=outcome.reported,
                    rolls=entered,
                    spare_rolls=start.spare_rolls,
                )
                self._document.add_step(step)
            self._tell_how_it_ended(request, outcome)

        def show_progress(done: float) -> None:
            self._notice.progress(f"Advancing: {request.name}", share_done(request, done), self.cancel)

        self.display.clear()
        self._tasks.start(self._advancing(start.campaign, order), finish, show_progress)
        self.changed.emit()

    def _advancing(self, campaign: Campaign, order: AdvanceOrder) -> Generator[float, None, AdvanceOutcome]:
        """Finding a question's answers takes time too, so after a long advance it has a slice of its own."""
        began = thread_time()
        outcome = yield from advancing(campaign, order)
        is_asking = any(trouble.kind == "question" for trouble in outcome.troubles)
        if is_asking and thread_time() - began > 2 * SLICE:
            self._tasks.end_slice()
            yield 1.0
        return outcome

    def _tell_how_it_ended(self, request: AdvanceRequest, outcome: AdvanceOutcome) -> None:
        document = self._document
        if outcome.ending == "dice":
            # From the event loop, so that a span with a thousand prompts does not nest a thousand calls.
            self._prompt.start(0)
        elif document.stop:
            left = beasts_left(document.campaign)
            struck = [each.who for each in outcome.troubles if not (each.rule.is_groups or each.who in left)]
            if struck and not set(struck) & set(document.selection):
                document.select(struck[:1])
            self._announce()
        elif words := ending_words(request, outcome):
            (document.informed if outcome.ending == "arrived" else document.refused).emit(words)

    def _ask_for_rolls(self) -> None:
        from gm_weather.ui.dialogs.roll_prompt import RollPrompt

        if (stop := self._stop) is None:
            return
        if self._typed[0] != stop:
            self._typed = (stop, dict(stop.rolls))
        rolls = PendingRolls(self._document.campaign, self._typed[1], keeps_spares=True)
        rolls.fill_from(self._document.history.present.spare_rolls)
        if self._gm_is_editing() or not rolls.asked:
            self._announce()
            return
        if self._uses_spares and self._rolls_the_rest:
            rolls.roll_the_rest()
        if self._uses_spares and rolls.is_answered:
            self._play_rolls(stop, rolls)
            return
        prompt = RollPrompt(self._window, rolls, "Continue")
        prompt.offer_clock_choices(last_rolls=self._document.last_rolls is not None)
        self._uses_spares = prompt.run(rolls.answers)
        if self._uses_spares:
            self._rolls_the_rest = prompt.choice == "stop asking"
            self._play_rolls(stop, rolls)
        elif prompt.choice == "last rolls":
            self.spend_luck()
            if self._stop is stop:
                self._prompt.start(0)
        else:
            self._announce()

    def _play_rolls(self, stop: Stop, rolls: PendingRolls) -> None:
        """Play the rolls, each as an undo step. The last one takes with it the time that follows."""
        history = self._document.history
        *earlier, last = rolls.entered_since(stop.rolls)
        for key in earlier:
            stop = replace(stop, rolls={**stop.rolls, key: rolls.typed[key]})
            history.add(replace(history.present, name=rolls.name(key), stop=stop, rolls=None, merge_key=None))
        start = history.present

        def play(name: str) -> None:
            _, left = rolls.in_turn()
            spares = {**start.spare_rolls, **left}
            request = stop.request._replace(asks=any(spares.values()) or not self._rolls_the_rest)
            self._play(replace(start, spare_rolls=spares), request, name, entered_rolls(rolls, play))

        self._typed = (None, {})
        play(rolls.name(last))

    def _announce(self) -> None:
        self._show_stop()
        self.display.take_the_keyboard()

    def _show_stop(self) -> None:
        self.changed.emit()
        self.display.show()

    def _campaign_changed(self) -> None:
        if self._tasks.busy:
            self._tasks.cancel()
            self._document.informed.emit("That change cancelled the advance, and no time has passed.")
        self._show_stop()
