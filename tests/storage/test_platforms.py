"""Files on Windows and macOS, and folders that cannot be read."""

import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from gm_weather.importers.characters import source
from gm_weather.model.record import Refusal
from gm_weather.model.work import run_to_end
from gm_weather.rulesets.registry import default_rule_book
from gm_weather.storage import atomic, folders
from gm_weather.storage.backups import Backup, backups_of
from gm_weather.storage.campaign_file import CampaignFile, load
from tests.campaigns import campaign
from tests.storage.samples import ROOT, command, posix_only

windows_only = pytest.mark.skipif(sys.platform != "win32", reason="only Windows holds an open file")


@pytest.fixture
def file(tmp_path):
    file = CampaignFile(tmp_path / "game.gmweather")
    file.save(campaign())
    yield file
    file.lock.release()


@pytest.fixture
def held_for(monkeypatch):
    """Has so many renames fail as they do on Windows while a scanner has the file."""

    def hold(tries):
        failures, rename = iter(range(tries)), Path.replace

        def replace(path, target):
            if next(failures, None) is not None:
                raise PermissionError(13, "Access is denied")
            return rename(path, target)

        monkeypatch.setattr(atomic, "_WINDOWS", True)
        monkeypatch.setattr(atomic, "_WAITS", (0, 0, 0))
        monkeypatch.setattr(Path, "replace", replace)

    return hold


def test_a_file_held_for_a_moment_is_saved(file, held_for):
    held_for(3)
    file.save(campaign(air=5))
    assert load(file.path) == campaign(air=5)


def test_a_file_held_for_long_is_said_to_be_open_elsewhere(file, held_for):
    held_for(99)
    with pytest.raises(Refusal, match="open in another program"):
        file.save(campaign(air=5))
    assert load(file.path) == campaign()


@windows_only
def test_a_file_that_is_really_held(file):
    reader = file.path.open("rb")
    with pytest.raises(Refusal, match="open in another program"):
        atomic.write_atomically(file.path, b"new")
    threading.Timer(0.05, reader.close).start()
    atomic.write_atomically(file.path, b"new")
    assert file.path.read_bytes() == b"new"


def test_macos_flushes_the_drives_cache(tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr(atomic, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(
        sys.modules, "fcntl", SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, what: calls.append(what))
    )
    atomic.write_atomically(tmp_path / "file", b"data")
    assert calls[0] == 51


def test_macos_has_one_lock_whatever_the_case_and_unicode_form(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "sys", SimpleNamespace(platform="darwin"))
    assert folders.lock_key_of(tmp_path / "Été") == folders.lock_key_of(tmp_path / "e\u0301te\u0301")


def test_a_backup_with_any_bit_of_its_headers_flipped_is_refused_or_whole(file):
    (backup,) = backups_of(file.path)
    whole = backup.path.read_bytes()
    start, refused = whole.rindex(b"PK\x01\x02"), 0
    for place in range(start, start + 14):
        for bit in range(8):
            backup.path.write_bytes(whole[:place] + bytes([whole[place] ^ 1 << bit]) + whole[place + 1 :])
            backups_of(file.path)
            try:
                assert run_to_end(Backup(backup.path, 0, None).loading()) == campaign()
            except Refusal:
                refused += 1
    assert refused


@posix_only
def test_unreadable_folders_stop_no_save(tmp_path, profile):
    (closed := tmp_path / "closed").mkdir()
    (backups := profile / "data" / "backups").mkdir(parents=True)
    code = """
import sys
from pathlib import Path
from gm_weather.storage.campaign_file import CampaignFile
from gm_weather.storage.settings import remember_file
from gm_weather.ui.dialogs.file_dialogs import path_for
from tests.campaigns import campaign
folder = Path(sys.argv[1])
remember_file(folder / "closed" / "inner" / "last.gmweather")
assert "closed" not in path_for("New").parts
file = CampaignFile(folder / "new.gmweather")
file.save(campaign())
file.save(campaign(air=5))
print(file.backup_fault)
"""
    # Root obeys permissions only without these two capabilities.
    obeying = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    if obeying and not shutil.which("setpriv"):
        pytest.skip("root needs setpriv to obey permissions")
    for folder in (closed, backups):
        folder.chmod(0)
    done = subprocess.run([*obeying, *command(code, tmp_path)], capture_output=True, text=True, cwd=ROOT)
    for folder in (closed, backups):
        folder.chmod(0o700)
    assert (done.stderr, "permission is denied" in done.stdout) == ("", True)
    assert load(tmp_path / "new.gmweather") == campaign(air=5)


@pytest.mark.parametrize(("system", "name"), [("cp1251", "Борис"), ("utf-8", "Áîðèñ")])
def test_a_sheet_in_a_code_page_is_read_in_the_systems_and_says_so(tmp_path, monkeypatch, system, name):
    monkeypatch.setattr("locale.getencoding", lambda: system)
    (path := tmp_path / "party.csv").write_bytes("Name,STR\nБорис,12\n".encode("cp1251"))
    found = source.read_file(path, default_rule_book())
    assert found.drafts[0].character.name == name
    assert "read as Windows-125" in found.remarks[0] and "UTF-8" in found.remarks[0]


def test_a_long_run_of_spaces_is_refused():
    """A pattern that backtracks would never finish this."""
    with pytest.raises(Refusal, match="No characters were found"):
        source.read_text("//" + " " * 2_000_000 + "x", default_rule_book())
