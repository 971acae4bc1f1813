"""Keeps the outlook fresh in the background, for the panels that show it."""

from collections.abc import Generator
from time import perf_counter

from PySide6.QtCore import QObject, Signal

from gm_weather.model.base import DAY, HOUR, Refusal
from gm_weather.play.choices import CHOICES, Choice, Choices
from gm_weather.play.outlook import Odds, Outlook
from gm_weather.play.spans import parse_span
from gm_weather.ui.document import Document
from gm_weather.ui.slices import Slices

_LONGEST = 30 * DAY
_REFRESH_SECONDS = 0.15


class Augur(QObject):
    refined = Signal()

    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent)
        self.minutes = 8 * HOUR
        self._document = document
        self._slices = Slices(self, background=True)
        self._choices: Choices | None = None
        self._outlooks: dict[Choice, Outlook] = {}
        self._shown_at = 0.0
        document.changed.connect(self._forget)

    @property
    def busy(self) -> bool:
        return self._slices.busy

    @property
    def choices(self) -> Choices:
        """Asking starts the work, so that none is done while no panel shows it."""
        if self._choices is None:
            self._choices = Choices(self._document.run, self.minutes)
            self._shown_at = 0.0
            self._slices.start(self._refining(self._choices), lambda _: self.refined.emit(), self._progress)
        return self._choices

    @property
    def runs(self) -> int | None:
        """The fewest runs behind any figure, or None when dice play no part."""
        return min((each.runs for each in self._outlooks.values() if not each.certain), default=None)

    def odds(self, choice: Choice, who: str) -> Odds | None:
        outlook = self._outlooks.get(choice)
        return outlook.odds(who) if outlook and outlook.runs else None

    def set_span(self, text: str) -> None:
        minutes = parse_span(text)
        if minutes > _LONGEST:
            raise Refusal("The outlook reaches 30 days ahead at most.")
        self.minutes = minutes
        self._forget()
        self.refined.emit()

    def take(self, choice: Choice, ids: list[str], name: str) -> None:
        self._document.edit(name, lambda _: self.choices.taken(choice, ids))

    def _forget(self) -> None:
        self._slices.cancel()
        self._choices, self._outlooks = None, {}

    def _refining(self, choices: Choices) -> Generator[None, None, None]:
        everyone = choices.campaign.characters
        for choice in CHOICES:
            if ids := {each.id for each in everyone if choices.is_open_to(choice, each)}:
                self._outlooks[choice] = Outlook(choices.imagined(choice, ids), choices.minutes)
                yield
        # The choices take turns, so that every figure appears early and sharpens together.
        works = [outlook.refine() for outlook in self._outlooks.values()]
        while works := [work for work in works if next(work, None) is not None]:
            yield

    def _progress(self, _: None) -> None:
        if perf_counter() - self._shown_at > _REFRESH_SECONDS and all(
            each.runs for each in self._outlooks.values()
        ):
            self._shown_at = perf_counter()
            self.refined.emit()
