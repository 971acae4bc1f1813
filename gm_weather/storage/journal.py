"""Writes unsaved work to a journal after every action, and offers it back if the program dies.

A journal is lines of JSON. Lines of log entries say how many earlier entries stay, so undo is covered. A
line of state then completes the action, and whatever follows the last such line is ignored. Changes to the
map have lines of their own before it.
"""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from gm_weather.model.campaign import Campaign
from gm_weather.model.log import CHUNK, Log
from gm_weather.model.map import Map
from gm_weather.model.record import Refusal
from gm_weather.model.work import Work
from gm_weather.storage.atomic import (
    describe_os_error,
    remove_leftovers,
    sync_to_disk,
    with_retries,
    write_atomically,
)
from gm_weather.storage.codec import decoding
from gm_weather.storage.folders import data_folder
from gm_weather.storage.journal_map import MapChange, MapReader, map_changes, map_settings
from gm_weather.storage.json_text import MEGABYTE
from gm_weather.storage.lock import remove_lock, try_lock
from gm_weather.storage.picture_text import with_picture_data
from gm_weather.storage.plain_campaign import campaign_to_plain
from gm_weather.storage.raw_json import object_at

if TYPE_CHECKING:
    from filelock import BaseFileLock

# A journal is rewritten when it has grown to twice its first size and this much more.
SLACK = 4 * MEGABYTE


class UnsavedWork(NamedTuple):
    campaign: Campaign
    path: Path | None = None  # None: never saved
    digest: str = ""  # of the file that the work began from
    lost: str = ""  # what a damaged journal could not give back


class _Entries(msgspec.Struct, tag=True):
    keep: int  # how many earlier entries stay
    entries: list[Any]


class _ReadEntries(msgspec.Struct, tag="_Entries"):
    """Holds an `_Entries` line as it is read back, with its entries left for the codec to check."""

    keep: int
    entries: list[msgspec.Raw]


class _State(msgspec.Struct, tag=True):
    path: bytes  # a file's name need not be Unicode
    digest: str
    state: dict[str, Any]


def _folder() -> Path:
    return data_folder() / "recovery"


class Journal:
    """Owns one window's journal. Its methods return at once, and a thread does the writing, in order."""

    def __init__(self, on_fault: Callable[[str], None]) -> None:
        """`on_fault` is called from that thread, when writing stops working."""
        from concurrent.futures import ThreadPoolExecutor  # slow to import, so it waits for the first edit

        self.path = _folder() / f"{os.urandom(8).hex()}.journal"
        self._on_fault = on_fault
        self._thread = ThreadPoolExecutor(1, "journal")
        self._wanted: UnsavedWork | None = None  # the latest work recorded
        # The rest belongs to the thread.
        self._done: UnsavedWork | None = None  # the latest work written
        self._lock: BaseFileLock | None = None
        self._log: Log | None = None  # as the file has it; None if the file must be written whole
        self._map = Map()  # the last that was written
        self._file = self.path  # where it is now: under another suffix while all is saved
        self._size = 0  # of the file's good part, in bytes
        self._limit = 0  # the size past which it is rewritten
        self._failing = False  # the last write failed, and `on_fault` has been told

    def record(self, work: UnsavedWork | None) -> None:
        """Have the unsaved work written as it now stands. None says that all is saved."""
        self._wanted = work
        self._thread.submit(self._catch_up)

    def flush(self) -> bool:
        """Wait for the disk, and say whether the last work recorded reached it."""
        self._thread.submit(self._catch_up).result()
        return not self._failing

    def close(self) -> None:
        """Remove the journal: the window has closed in good order, so there is nothing to offer back."""
        self._wanted = None
        self._thread.shutdown()
        with suppress(OSError):
            with_retries(self._file.unlink)
        if self._lock:
            remove_lock(self._lock)

    def _catch_up(self) -> None:
        """Write the latest work, passing over any that it has overtaken. This runs in the thread."""
        work = self._wanted
        if work is self._done and not self._failing:
            return
        try:
            self._write(work)
            self._done = work
            self._failing = False
        except Exception as error:  # nobody waits on this thread, so it would pass unseen
            if not self._failing:
                self._on_fault(
                    f"{describe_os_error(error).capitalize()}." if isinstance(error, OSError) else str(error)
                )
            self._failing = True

    def _write(self, work: UnsavedWork | None) -> None:
        if not self._file.exists():
            self._log = None
        if work is None:
            # Set aside and not removed, so that the next action need not write the whole log again.
            if self._log is not None:
                self._rename(self.path.with_suffix(".saved"))
            return
        self._lock = self._lock or try_lock(self.path.with_suffix(".lock"))
        if self._log is None or self._size > self._limit:
            data = _lines(work, 0, Map())
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._file, data)
            self._map = Map()
            self._size = len(data)
            self._limit = 2 * len(data) + SLACK
        else:
            data = _lines(work, work.campaign.log.shared_with(self._log), self._map)
            with with_retries(lambda: self._file.open("r+b")) as file:
                file.truncate(self._size)  # whatever a failed write left
                file.seek(self._size)
                file.write(data)
                file.flush()
                sync_to_disk(file.fileno())
            self._size += len(data)
        self._log = work.campaign.log
        self._map = work.campaign.map or self._map
        if self._file != self.path:
            self._rename(self.path)

    def _rename(self, path: Path) -> None:
        self._file = with_retries(lambda: self._file.replace(path))


def _lines(work: UnsavedWork, keep: int, written_map: Map) -> bytes:
    """Encode one action: the log after its first `keep` entries, the changes to the map, and the state."""
    lines = []
    fresh = work.campaign.log.since(keep)
    while True:
        entries = list(islice(fresh, CHUNK))
        lines.append(msgspec.json.encode(_Entries(keep, entries)))
        if len(entries) < CHUNK:
            break
        keep += CHUNK
        time.sleep(0)  # lets the window's thread run
    plain = campaign_to_plain(work.campaign)
    if chart := work.campaign.map:
        lines += map(msgspec.json.encode, map_changes(written_map, chart))
        plain["map"] = map_settings(chart)
    state = _State(os.fsencode(work.path or ""), work.digest, plain)
    return b"\n".join([*lines, msgspec.json.encode(state), b""])


class AbandonedJournal(NamedTuple):
    """Reads the journal of a process that died."""

    path: Path
    written: float  # seconds since 1970

    def reading(self) -> Work[UnsavedWork]:
        """Read as much as can be read. Each action's state is whole, so a damaged line costs only its own."""
        decoder = msgspec.json.Decoder(_ReadEntries | MapChange | _State)
        log: list[msgspec.Raw] = []
        chart = MapReader()
        pending: list[_ReadEntries | MapChange] = []
        last: _State | None = None
        lost = ""
        with suppress(OSError), with_retries(lambda: self.path.open("rb")) as file:
            for line in file:
                yield 0
                try:
                    record = decoder.decode(line)
                except (msgspec.DecodeError, UnicodeError):
                    # A last line that is only cut short was being written as the program stopped.
                    if line.endswith(b"\n") or b"\0" in line:
                        lost = "Your last actions could not be read."
                    continue
                if not isinstance(record, _State):
                    pending.append(record)
                    continue
                for change in pending:
                    if isinstance(change, MapChange):
                        chart.add(change)
                    else:
                        log[change.keep :] = change.entries
                last = record
                pending = []
                if lost:
                    lost = "The campaign is as you left it, but its log may lack some entries."
                    lost += " Its map may lack some changes." if last.state.get("map") else ""
        if last is None:
            raise Refusal("The recovery data is damaged.")
        if settings := object_at(last.state, "map"):
            last.state["map"] = chart.whole(settings)
        # By way of a file's bytes, so that a journal from an earlier release is migrated like one.
        data = msgspec.json.encode({**last.state, "log": log})
        yield 0
        campaign = yield from decoding(data)
        campaign = with_picture_data(campaign, chart.picture)
        return UnsavedWork(campaign, Path(os.fsdecode(last.path)) if last.path else None, last.digest, lost)

    def discard(self) -> None:
        with suppress(OSError):
            with_retries(self.path.unlink)

    def keep_aside(self) -> Path:
        """Move the journal to where it is not offered again, if it can be moved, and give its path."""
        try:
            (folder := data_folder() / "damaged").mkdir(exist_ok=True)
            return with_retries(lambda: self.path.replace(folder / self.path.name))
        except OSError:
            return self.path


def abandoned_journals() -> Iterator[AbandonedJournal]:
    """Yields the newest first. Each is locked while it is looked at, so no two windows offer the same one."""
    with suppress(OSError):
        locks = {file.with_suffix(".lock") for file in _folder().glob("[!.]*")}
        for name in sorted(locks, key=_written, reverse=True):
            if lock := try_lock(name):
                try:
                    journal = name.with_suffix(".journal")
                    saved = name.with_suffix(".saved")
                    saved.unlink(missing_ok=True)
                    remove_leftovers(name.parent, journal)
                    remove_leftovers(name.parent, saved)
                    if journal.exists():
                        yield AbandonedJournal(journal, _written(name))
                finally:
                    remove_lock(lock)


def _written(name: Path) -> float:
    try:
        return name.with_suffix(".journal").stat().st_mtime
    except OSError:
        return 0
