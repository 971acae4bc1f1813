"""Works out, a slice at a time, the facts of each answer to a question."""

from collections.abc import Generator

from PySide6.QtCore import QObject, QTimer, Signal

from gm_weather.engine.odds.outlook import Outlook
from gm_weather.questions.asking import Asked
from gm_weather.questions.facts import AnswerFacts, answer_facts, answer_outlook
from gm_weather.ui.outlook_runner import GOOD_TO
from gm_weather.ui.task_runner import TaskRunner

_FIRST_TO = 0.1  # the standard error at which an answer's facts are shown


class AnswerOdds(QObject):
    """Owns the runs for one question's answers."""

    refined = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.facts: dict[str, AnswerFacts] = {}  # by the answer's key, as far as they are known
        # The players are waiting for the first figures, so other odds give way to those.
        self._first = TaskRunner(self)
        self._sharpening = TaskRunner(self, background=True)
        self._asked: Asked | None = None
        self._outlooks: dict[str, Outlook] = {}
        self._starter = QTimer(self)  # lets the question be painted first
        self._starter.setSingleShot(True)
        self._starter.timeout.connect(self._start)

    @property
    def busy(self) -> bool:
        return self._starter.isActive() or self._first.busy or self._sharpening.busy

    def follow(self, asked: Asked | None) -> None:
        if asked is self._asked:
            return
        self._starter.stop()
        self._first.cancel()
        self._sharpening.cancel()
        self._asked = asked
        self._outlooks = {}
        self.facts = {}
        if asked:
            self._starter.start(0)

    def _start(self) -> None:
        self._first.start(
            self._refining(_FIRST_TO),
            lambda _: self._sharpening.start(self._refining(GOOD_TO)),
            first_slice=0,
        )

    def _refining(self, within: float) -> Generator[None, None, None]:
        assert self._asked is not None
        question = self._asked.question
        first = question.answers[0]
        for answer in question.answers:
            if answer.in_menu or answer.note:
                continue
            if answer.key not in self._outlooks:
                self._outlooks[answer.key] = answer_outlook(self._asked, answer)
                yield
            outlook = self._outlooks[answer.key]
            yield from outlook.refine(within=within)
            to_beat = self._outlooks[first.key] if question.is_race and answer is not first else None
            self.facts[answer.key] = answer_facts(outlook, answer, to_beat)
            self.refined.emit()
