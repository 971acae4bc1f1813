"""Opens a campaign's file under a lock, and saves it only over the version that was seen."""

import hashlib
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from gm_weather.model.campaign import FORMAT, Campaign
from gm_weather.model.record import Refusal
from gm_weather.model.work import Work, in_thread, part_of_work, run_to_end
from gm_weather.storage import backups
from gm_weather.storage.atomic import describe_os_error, remove_leftovers, with_retries, write_atomically
from gm_weather.storage.codec import check_size, decoding, encoding, format_of
from gm_weather.storage.folders import data_folder, real_path
from gm_weather.storage.lock import CampaignLock

SUFFIX = ".gmweather"


class ChangedOnDisk(Refusal):
    """The file is no longer the one that was opened or last saved."""


class GoneFromDisk(Refusal):
    """The file that was opened or last saved has been moved, renamed or deleted."""


def load(path: str | Path) -> Campaign:
    return run_to_end(loading(path))


def loading(path: str | Path) -> Work[Campaign]:
    """Read a campaign without taking its lock."""
    with _naming("open", path):
        data = yield from in_thread(lambda: _read(Path(path)))
        return (yield from decoding(data))


@contextmanager
def editing(path: str | Path) -> Iterator["CampaignFile"]:
    """Lock and load a file, for a command that changes it."""
    file = CampaignFile(path)
    try:
        file.lock.acquire()
        file.load()
        yield file
    finally:
        file.lock.release()


def free_name(path: Path, remark: str) -> Path:
    """Gives an unused name beside a file, such as “Glacier (remark).gmweather”."""
    remarks = (remark if number == 1 else f"{remark}, {number}" for number in count(1))
    names = (path.with_name(f"{path.stem[:60]} ({words}){SUFFIX}") for words in remarks)
    return next(name for name in names if not os.path.lexists(name))


class CampaignFile:
    """Owns the lock on one campaign's file, and what the file held when it was last seen."""

    campaign: Campaign  # as last loaded or saved

    def __init__(self, path: str | Path) -> None:
        self.path = real_path(path)
        self.lock = CampaignLock(self.path)
        self.digest = ""  # of the bytes last loaded or saved
        self.backup_fault = ""  # why the last save kept no backup

    def load(self) -> Campaign:
        return run_to_end(self.loading())

    def save(self, campaign: Campaign, *, replacing: bool = False) -> None:
        run_to_end(self.saving(campaign, replacing=replacing))

    def loading(self) -> Work[Campaign]:
        with _naming("open", self.path):
            data, digest = yield from in_thread(self._on_disk)
            self.campaign = yield from decoding(data)
        self.digest = digest
        return self.campaign

    def saving(self, campaign: Campaign, *, replacing: bool = False) -> Work[None]:
        """Raises InUse after a take-over. Unless `replacing`, it may raise ChangedOnDisk or GoneFromDisk."""
        self.backup_fault = ""
        self.lock.acquire()
        with _naming("save", self.path):
            data = yield from part_of_work(encoding(campaign), 0, 0.4)
        digest = yield from in_thread(lambda: _digest(data), 0.4)
        yield from part_of_work(self._protecting_old_version(replacing), 0.45, 0.6)
        remove_leftovers(self.path.parent, self.path)
        yield from in_thread(lambda: write_atomically(self.path, data), 0.6)
        self.campaign = campaign
        self.digest = digest
        # The new version is backed up too, in case something else ruins the file before the next save.
        yield from in_thread(lambda: self._back_up(data, digest, campaign, time.time()), 0.8)

    def copy_aside(self, remark: str) -> Path:
        """Copy what is on disk now to a file beside it."""
        with _naming("copy", self.path):
            data = _read(self.path)
        write_atomically(copy := free_name(self.path, remark), data)
        return copy

    def renamed_to(self) -> Path | None:
        """Find a campaign in the same folder that holds just what this file last did."""
        with suppress(OSError):
            for other in self.path.parent.glob(f"*{SUFFIX}"):
                with suppress(OSError, Refusal):
                    if _digest(_read(other)) == self.digest:
                        return other
        return None

    def _on_disk(self) -> tuple[bytes, str]:
        """Gives the file's bytes, and their digest."""
        data = _read(self.path)
        return data, _digest(data)

    def _protecting_old_version(self, replacing: bool) -> Work[None]:
        """See that what is about to be overwritten is known, and kept."""
        if not os.path.exists(self.path):
            # Without its folder, the write itself is refused.
            if self.digest and not replacing and os.access(self.path.parent, os.W_OK | os.X_OK):
                raise GoneFromDisk(f"“{self.path}” has been moved, renamed or deleted.")
            return
        with _naming("save", self.path):
            old, digest = yield from in_thread(self._on_disk)
            saved = self.path.stat().st_mtime
        if digest != self.digest and not replacing:
            raise ChangedOnDisk(f"“{self.path}” was changed by another program. It has been left as it is.")
        if digest == self.digest and (number := format_of(old)) < FORMAT:
            # This copy lies beside the file and is never thinned: earlier releases cannot open the new one.
            yield from in_thread(lambda: self.copy_aside(f"format {number}"))
        if not backups.is_kept(self.path, digest):
            before = getattr(self, "campaign", None) if digest == self.digest else None
            with suppress(Refusal):
                before = before or (yield from decoding(old))
            yield from in_thread(lambda: self._back_up(old, digest, before, min(saved, time.time())), 1)

    def _back_up(self, data: bytes, digest: str, campaign: Campaign | None, saved: float) -> None:
        try:
            backups.keep_backup(self.path, data, digest, campaign, saved)
        except (OSError, Refusal) as error:
            # Want of a backup is no reason to leave work unsaved.
            reason = (
                f"Cannot write “{data_folder()}”: {describe_os_error(error)}."
                if isinstance(error, OSError)
                else error
            )
            self.backup_fault = f"The campaign is saved, but no backup of it could be kept. {reason}"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def _read(path: Path) -> bytes:
    facts = path.stat()
    if not stat.S_ISREG(facts.st_mode):
        raise OSError(None, "it is a folder" if path.is_dir() else "it is not an ordinary file")
    check_size(facts.st_size)
    return with_retries(path.read_bytes)


@contextmanager
def _naming(verb: str, path: str | Path) -> Iterator[None]:
    """Turn a fault into a refusal that names the file and what was being done to it."""
    try:
        yield
    except OSError as error:
        raise Refusal(
            f"Cannot {verb} “{path}”: {describe_os_error(error, 'there is no such file')}."
        ) from None
    except Refusal as refusal:
        raise Refusal(f"Cannot {verb} “{path}”. {refusal}") from None
