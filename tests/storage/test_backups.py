import pytest

from gm_weather.engine.advance import advance
from gm_weather.model.record import Refusal
from gm_weather.model.work import run_to_end
from gm_weather.storage.backups import LATEST, MAX_BACKUPS, MAX_BYTES, backups_of, versions_to_keep
from gm_weather.storage.campaign_file import editing
from gm_weather.storage.codec import encode
from tests.campaigns import campaign

DAY = 86_400


def saved(path, times):
    path.write_bytes(encode(campaign()))
    with editing(path) as file:
        for _ in range(times):
            file.save(advance(file.campaign, 60))
    return backups_of(path)


def test_every_version_is_listed_by_game_date_and_opens(tmp_path):
    found, start = saved(tmp_path / "game", 2), campaign().date
    assert [each.about.date - start for each in found] == [120, 60, 0]
    assert run_to_end(found[-1].loading()) == campaign()
    assert backups_of(tmp_path / "another") == []


def test_the_number_on_disk_is_bounded(tmp_path):
    minutes = [run_to_end(each.loading()).minute for each in saved(tmp_path / "game", 70)]
    assert len(minutes) == MAX_BACKUPS
    assert (minutes[:LATEST], minutes[-1]) == (list(range(4200, 3600, -60)), 0)


def test_a_damaged_backup_hides_no_others(tmp_path):
    newest, older = saved(tmp_path / "game", 1)
    newest.path.write_bytes(newest.path.read_bytes()[:100])
    assert backups_of(tmp_path / "game") == [older]
    with pytest.raises(Refusal, match="damaged"):
        run_to_end(newest.loading())


@pytest.mark.parametrize("size", [1000, MAX_BYTES // 20])
def test_a_busy_evening_does_not_push_out_last_month(size):
    weekly = [week * 7 * DAY + save * 600 for week in range(52) for save in range(10)]
    busy = [52 * 7 * DAY + save * 30 for save in range(500)]
    versions = []
    for time in weekly + busy:
        versions.append((time, size))
        versions = [versions[index] for index in versions_to_keep(versions)]
    ages = [(busy[-1] - time) / DAY for time, _ in versions]
    assert len(versions) * size <= MAX_BYTES
    assert (versions[0][0], versions[-1][0]) == (0, busy[-1])
    assert any(6 < age < 15 for age in ages)
    assert any(20 < age < 100 for age in ages)
