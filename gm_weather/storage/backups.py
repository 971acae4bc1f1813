"""Keeps saved versions of a campaign file, as zip files in the data folder named by time and digest."""

import io
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from gm_weather.model.calendar import Calendar
from gm_weather.model.campaign import Campaign
from gm_weather.model.record import Refusal
from gm_weather.model.work import Work, in_thread
from gm_weather.storage.atomic import remove_leftovers, write_atomically
from gm_weather.storage.codec import decoding
from gm_weather.storage.folders import data_folder, key_of
from gm_weather.storage.json_text import MEGABYTE
from gm_weather.storage.picture_text import join_picture

MAX_BACKUPS = 60
MAX_BYTES = 200 * MEGABYTE
LATEST = 10  # so many of the newest are not thinned out

_ABOUT = "about.json"
_CAMPAIGN = "campaign.gmweather"
# zipfile has no one exception for a damaged file: one flipped bit can raise any of a dozen.
_DAMAGED = Exception


class BackupSummary(msgspec.Struct, frozen=True):
    """Holds enough to list a version without loading it."""

    calendar: Calendar
    date: int
    characters: int  # how many
    entries: int  # in its log


class Backup(NamedTuple):
    path: Path
    saved: float  # seconds since 1970
    about: BackupSummary | None  # None: it was not a campaign that opens

    def loading(self) -> Work[Campaign]:
        try:
            with zipfile.ZipFile(self.path) as archive:
                data = yield from in_thread(lambda: archive.read(_CAMPAIGN))
        except _DAMAGED:
            raise Refusal("That version is damaged or gone. Choose another.") from None
        return (yield from decoding(_with_picture_beside(self.path, data)))


def backups_of(path: Path) -> list[Backup]:
    """Gives a file's backups that can be read, newest first."""
    found = []
    for version in reversed(_stored(path)):
        with suppress(_DAMAGED), zipfile.ZipFile(version) as archive:
            about = msgspec.json.decode(archive.read(_ABOUT), type=BackupSummary | None)
            found.append(Backup(version, _saved(version), about))
    return found


def is_kept(path: Path, digest: str) -> bool:
    """Says whether there is a backup of a file with just that content."""
    return any(version.stem.endswith(digest) for version in _stored(path))


def keep_backup(path: Path, data: bytes, digest: str, campaign: Campaign | None, saved: float) -> None:
    """Store a version of the file at `path`, and thin the rest."""
    about = campaign and BackupSummary(
        campaign.current_calendar, campaign.date, len(campaign.characters), len(campaign.log)
    )
    folder = _folder(path)
    folder.mkdir(parents=True, exist_ok=True)
    remove_leftovers(folder)
    packed = io.BytesIO()
    # A picture is compressed already, and trying again would hold up every save.
    picture = campaign.map.picture if campaign and campaign.map else None
    is_mostly_picture = picture is not None and len(picture.data) > len(data) / 2
    method = zipfile.ZIP_STORED if is_mostly_picture else zipfile.ZIP_DEFLATED
    with zipfile.ZipFile(packed, "w", method, compresslevel=1) as archive:
        archive.writestr(_ABOUT, msgspec.json.encode(about))
        archive.writestr(_CAMPAIGN, data)
    target = folder / f"{max(int(saved * 1e6), 0):017}-{digest}.zip"
    write_atomically(target, packed.getvalue())
    for same in _stored(path):
        if same != target and same.stem.endswith(digest):
            same.unlink()
    stored = _stored(path)
    kept = versions_to_keep([(_saved(version), version.stat().st_size) for version in stored])
    for index, version in enumerate(stored):
        # With the clock set wrong, the one just made may not be the newest.
        if index not in kept and version != target:
            version.unlink()
    for unused in set(folder.glob("*.picture")) - set(map(_picture_of, _stored(path))):
        unused.unlink()


def move_backups(old: Path, new: Path) -> None:
    """Give a file's versions to the name that it has now. Any that cannot be moved stay where they are."""
    with suppress(OSError):
        _folder(new).mkdir(parents=True, exist_ok=True)
        for version in list(_folder(old).iterdir()):
            version.replace(_folder(new) / version.name)


def versions_to_keep(versions: Sequence[tuple[float, int]]) -> list[int]:
    """Choose which to keep of (time, size), oldest first: the latest few, and gaps that widen with age.

    The one to go is always the one that leaves the smallest gap for its age. So a busy evening pushes
    out its own versions, and never last month's.
    """
    kept = list(range(len(versions)))

    def gap(index: int) -> float:
        before = versions[kept[index - 1]][0]
        after = versions[kept[index + 1]][0]
        return (after - before) / (versions[-1][0] - after + 600)

    while len(kept) > 2 and (len(kept) > MAX_BACKUPS or sum(versions[at][1] for at in kept) > MAX_BYTES):
        del kept[min(range(1, len(kept) - min(LATEST, len(kept) // 2)), key=gap)]
    return kept


def _folder(path: Path) -> Path:
    return data_folder() / "backups" / key_of(path)


def _stored(path: Path) -> list[Path]:
    """Gives a file's backups, oldest first."""
    try:
        return sorted(_folder(path).glob("[0-9]" * 17 + "-*.zip"))
    except OSError:
        return []


def _saved(backup: Path) -> float:
    """Gives the time of saving, in seconds since 1970."""
    return int(backup.name[:17]) / 1e6


def _picture_of(backup: Path) -> Path:
    """Gives the file in which release 3.0 kept a version's picture. Other versions have no such file."""
    return backup.with_name(f"{backup.stem.split('-')[1]}.picture")


def _with_picture_beside(backup: Path, data: bytes) -> bytes:
    with suppress(OSError):
        return join_picture(data, _picture_of(backup).read_bytes())
    return data
