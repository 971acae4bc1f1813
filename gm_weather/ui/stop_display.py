"""Shows why the clock has stopped: as a notice, or as a question on its card."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from gm_weather.engine.stops.pending_rolls import has_luck_points
from gm_weather.engine.stops.pending_stop import Stop
from gm_weather.model.minutes import HOUR
from gm_weather.text.phrases import joined
from gm_weather.ui.document import Document
from gm_weather.ui.notice import Notice, NoticeButton
from gm_weather.views.stops.stop_text import stop_notice

if TYPE_CHECKING:
    from gm_weather.questions.asking import Asked
    from gm_weather.questions.question import Answer
    from gm_weather.ui.answer_odds import AnswerOdds
    from gm_weather.ui.question_card import QuestionCard

_PREPARES_AFTER_MS = 300  # so that neither the first paint nor the first click waits for the imports


class Clock(Protocol):
    """This is what the display needs of the advance controller."""

    @property
    def is_running(self) -> bool: ...

    def resume(self) -> None: ...

    def stay(self) -> None: ...

    def answer(self, answer: "Answer") -> None: ...

    def spend_luck(self) -> None: ...


class StopDisplay(QObject):
    """Owns the question's card, the odds of its answers, and what the notice says about a stop."""

    def __init__(self, window: QWidget, document: Document, notice: Notice, clock: Clock) -> None:
        super().__init__(window)
        self._window = window
        self._document = document
        self._notice = notice
        self._clock = clock
        # These two are made soon after a campaign is opened, or for the first question.
        self.card: QuestionCard | None = None
        self._odds: AnswerOdds | None = None
        self._card_parent = window
        self._card_anchors: Sequence[QWidget] = ()  # what it lies over
        document.opened.connect(lambda: QTimer.singleShot(_PREPARES_AFTER_MS, self, self._prepare))

    @property
    def is_weighing(self) -> bool:
        """Says whether the facts of a question's answers are still being worked out."""
        return self._odds is not None and self._odds.busy

    def float_questions_over(self, parent: QWidget, anchors: Sequence[QWidget]) -> None:
        self._card_parent = parent
        self._card_anchors = anchors

    def clear(self) -> None:
        self._show_question(None, None)
        self._notice.withdraw()

    def take_the_keyboard(self) -> None:
        if self._document.typing is not None:
            return
        if self.card and not self.card.isHidden():
            self.card.focus_first()
        elif not self._notice.clock.isHidden():
            self._notice.lead_with_the_keyboard()

    def show(self) -> None:
        clock = self._clock
        stop = None if clock.is_running else self._document.stop
        asked = self._document.asked if stop else None
        failure = "" if clock.is_running else self._recent_failure()
        luck = [NoticeButton("Luck Point…", clock.spend_luck)] if failure else []
        self._show_question(stop, asked)
        notice = stop_notice(self._document.snapshot, stop) if stop and not asked else None
        if notice and notice.text:
            text, left, short = notice
            buttons = [NoticeButton(f"Continue {left}", clock.resume, lead=True)] if left else []
            rations = NoticeButton("Rations…", partial(self._share_rations, short))
            buttons += [rations] if short else luck
            self._notice.announce(
                text, [*buttons, NoticeButton("Stay here" if left else "Close", clock.stay)]
            )
        elif failure:
            self._notice.announce(failure, [*luck, NoticeButton("Close", self._notice.withdraw)])
        else:
            self._notice.withdraw()

    def _prepare(self) -> None:
        if self.card is None:
            from gm_weather.ui.answer_odds import AnswerOdds
            from gm_weather.ui.question_card import QuestionCard

            clock = self._clock
            self.card = QuestionCard(self._card_parent, self._card_anchors, clock.answer, clock.stay)
            self._odds = AnswerOdds(self)
            self._odds.refined.connect(self.show)

    def _show_question(self, stop: Stop | None, asked: "Asked | None") -> None:
        if asked:
            self._prepare()
        if self.card is None or self._odds is None:
            return
        self._odds.follow(asked)
        if asked and stop:
            news = stop_notice(self._document.snapshot, stop, is_asking=True)
            text = joined([news.text, asked.question.text], " ")
            self.card.put(
                text, asked.question.answers, self._odds.facts, "Stay here" if news.left else "Close"
            )
        else:
            self.card.hide()

    def _recent_failure(self) -> str:
        """Words a failed roll that is worth a Luck Point. After an hour it may no longer be true."""
        campaign = self._document.campaign
        entered = self._document.last_rolls
        is_recent = entered is not None and campaign.minute - entered.rolls.campaign.minute <= HOUR
        return entered.failures if entered and is_recent and has_luck_points(campaign) else ""

    def _share_rations(self, group: str) -> None:
        from gm_weather.ui.dialogs import group_forms

        group_forms.share_rations(self._window, self._document, group)
