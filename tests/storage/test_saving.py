"""Saving under real faults: kills, write errors, other processes and other programs."""

import os

import pytest
from msgspec.structs import replace

from gm_weather.edits.reconcile import with_entries
from gm_weather.engine.advance import advance
from gm_weather.model.entries import Note
from gm_weather.model.record import Refusal
from gm_weather.model.work import run_to_end
from gm_weather.storage.atomic import write_atomically
from gm_weather.storage.backups import backups_of
from gm_weather.storage.campaign_file import CampaignFile, ChangedOnDisk, editing, load
from gm_weather.storage.codec import encode
from gm_weather.storage.lock import InUse
from tests.campaigns import campaign
from tests.storage.samples import kill, posix_only, run, started

OLD = encode(campaign())


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "games" / "game.gmweather"
    path.parent.mkdir()
    path.write_bytes(OLD)
    return path


def alone(path):
    return list(path.parent.iterdir()) == [path]


def test_a_save_leaves_nothing_beside_the_file(path):
    with editing(path) as file:
        assert alone(path)
        file.save(advance(file.campaign, 60))
    assert alone(path)
    assert load(path).minute == 60


KILLS = """
import os, random, signal, sys, time
from msgspec.structs import replace
from gm_weather.storage.backups import backups_of
from gm_weather.storage.campaign_file import editing, load
from gm_weather.model.work import run_to_end

path, chance = sys.argv[1], random.Random(1)
first = load(path)
began = time.perf_counter()
with editing(path) as file:
    file.save(first)
span = time.perf_counter() - began
for _ in range(200):
    before = load(path).seed
    reading, writing = os.pipe()
    child = os.fork()
    if not child:
        try:
            with editing(path) as file:
                while True:
                    os.write(writing, b".")
                    file.save(replace(file.campaign, seed=file.campaign.seed + 1))
        finally:
            os._exit(1)
    os.close(writing)
    with open(reading, "rb", buffering=0) as begun:
        assert begun.read(1), "the dead process's lock did not clear"
        time.sleep(chance.uniform(0, 1.5 * span))
        os.kill(child, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1])
        finished = len(begun.read())
    after = load(path)
    assert after.seed - before in (finished, finished + 1)
    assert after == replace(first, seed=after.seed)
assert all(run_to_end(backup.loading()).log == first.log for backup in backups_of(path))
print(after.seed - first.seed)
"""


@posix_only
def test_200_kills_while_saving_lose_nothing(path):
    path.write_bytes(encode(with_entries(campaign(), *[Note(0, text="snow " * 400)] * 100)))
    assert int(run(KILLS, path)) > 0
    with editing(path) as file:
        file.save(file.campaign)
    assert alone(path)


@posix_only
def test_a_write_error_leaves_the_old_file(path):
    said = run(
        """
import resource, sys
from gm_weather.storage.campaign_file import editing
from gm_weather.model.record import Refusal
with editing(sys.argv[1]) as file:
    resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))
    try:
        file.save(file.campaign)
    except Refusal as refusal:
        print(refusal)
""",
        path,
    )
    assert said.endswith("game.gmweather”: the disk does not take a file so large.")
    assert path.read_bytes() == OLD
    assert alone(path)


def test_a_renamed_folder_is_named_as_the_cause(path):
    with editing(path) as file:
        moved = path.parent.rename(path.parent.with_name("moved"))
        with pytest.raises(Refusal, match="its folder has been moved, renamed or removed"):
            file.save(advance(file.campaign, 60))
    assert (moved / path.name).read_bytes() == OLD


def test_a_read_only_file_is_not_replaced(path):
    path.chmod(0o444)
    with editing(path) as file, pytest.raises(Refusal, match="the file is read-only"):
        file.save(advance(file.campaign, 60))
    assert path.read_bytes() == OLD


@posix_only
def test_a_link_is_followed_and_permissions_are_kept(path, tmp_path):
    path.chmod(0o640)
    link = tmp_path / "link"
    link.symlink_to(path)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o640)
    with pytest.raises(Refusal, match="it is a folder"):
        write_atomically(path.parent, b"new")


def test_an_unusable_data_folder_does_not_stop_a_save(path, profile):
    (profile / "data").write_text("not a folder")
    with editing(path) as file:
        file.save(advance(file.campaign, 60))
    assert load(path).minute == 60
    assert "no backup of it could be kept" in file.backup_fault


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (replace(campaign(), name=""), "Name: must be text"),
        (replace(campaign(), calendar="Martian"), "Unknown calendar"),
        (with_entries(campaign(), Note(0, text="x" * 10_001)), "Log entry 4, text: can be 10,000"),
    ],
)
def test_what_would_not_open_is_not_saved(path, bad, words):
    with editing(path) as file, pytest.raises(Refusal, match=words):
        file.save(bad)
    assert path.read_bytes() == OLD


HOLDER = """
import sys
from gm_weather.storage.campaign_file import editing
from gm_weather.model.record import Refusal
with editing(sys.argv[1]) as file:
    print("ready", flush=True)
    input()
    try:
        file.save(file.campaign)
    except Refusal as refusal:
        print(type(refusal).__name__)
"""


def test_a_second_process_is_told_until_the_first_dies(path):
    holder = started(HOLDER, path)
    try:
        with pytest.raises(InUse, match="open in another"), editing(path.parent / ".." / "games" / path.name):
            pass
    finally:
        kill(holder)
    with editing(path) as file:
        assert file.campaign == campaign()


def test_after_a_take_over_the_first_process_cannot_save(path):
    holder, file = started(HOLDER, path), CampaignFile(path)
    file.lock.acquire(take_over=True)
    file.save(advance(file.load(), 60))
    assert holder.communicate("\n")[0] == "InUse\n"
    file.lock.release()
    assert load(path).minute == 60


def test_a_change_on_disk_is_noticed_by_content_alone(path):
    with editing(path) as file:
        os.utime(path, (5, 5))
        file.save(file.campaign)
        before = path.stat()
        path.write_bytes(theirs := OLD.replace(b"Untitled", b"Retitled"))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        with pytest.raises(ChangedOnDisk):
            file.save(advance(file.campaign, 60))
        assert path.read_bytes() == theirs
        file.save(advance(file.campaign, 60), replacing=True)
    assert "Retitled campaign" in [run_to_end(backup.loading()).name for backup in backups_of(path)]
