"""Runs long work as a generator, a slice at a time. A Python thread would starve the window instead."""

from collections.abc import Callable, Generator
from time import perf_counter
from typing import Any, ClassVar

from PySide6.QtCore import QObject, QTimer

SLICE = 0.008  # seconds
_GIVE_WAY_MS = 50  # how long work waits before it tries again


class TaskRunner(QObject):
    """Runs one piece of work at a time. Background work waits while the GM is waiting for other work."""

    _awaited: ClassVar[set[int]] = set()  # the id() of each runner with foreground work in progress
    held_by: ClassVar[list[str]] = []  # what `wait_for` is waiting for. All runners stand still meanwhile

    def __init__(
        self, parent: QObject, *, background: bool = False, paused: Callable[[], bool] | None = None
    ) -> None:
        """Work that has outlasted its first slice waits while `paused`."""
        super().__init__(parent)
        self._paused = paused
        self._background = background
        self._work: Generator[Any, None, Any] | None = None  # None while idle
        self._done: Callable[[Any], None] | None = None  # takes what the work returns
        self._progress: Callable[[Any], None] | None = None  # takes the last value yielded in each slice
        self._deadline = 0.0  # of the present slice
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._next_slice)
        # The slot must not refer to `self`, which is gone by the time that it runs.
        key = id(self)
        awaited = self._awaited
        self.destroyed.connect(lambda: awaited.discard(key))

    @property
    def busy(self) -> bool:
        return self._work is not None

    def start(
        self,
        work: Generator[Any, None, Any],
        done: Callable[[Any], None] | None = None,
        progress: Callable[[Any], None] | None = None,
        *,
        first_slice: float = 4 * SLICE,
    ) -> None:
        """Foreground work starts at once, so that what is quick is done before this returns."""
        self._work = work
        self._done = done
        self._progress = progress
        if self._background:
            # The window repaints first.
            self._timer.start(_GIVE_WAY_MS)
        else:
            self._awaited.add(id(self))
            self._slice(first_slice)

    def end_slice(self) -> None:
        """Work that calls this gives way to the window at its next yield."""
        self._deadline = 0.0

    def cancel(self) -> None:
        self._timer.stop()
        self._work = None
        self._awaited.discard(id(self))

    def _next_slice(self) -> None:
        if self.held_by or (self._background and self._awaited) or (self._paused and self._paused()):
            self._timer.start(_GIVE_WAY_MS)
        else:
            self._slice(SLICE)

    def _slice(self, seconds: float) -> None:
        if (work := self._work) is None:
            return
        self._deadline = perf_counter() + seconds
        try:
            value = next(work)
            while perf_counter() < self._deadline:
                value = next(work)
        except StopIteration as finish:
            result = finish.value
        except BaseException:
            self.cancel()
            raise
        else:
            self._timer.start(0)
            if self._progress:
                self._progress(value)
            return
        self.cancel()
        if self._done:
            self._done(result)
