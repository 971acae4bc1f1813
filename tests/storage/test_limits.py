"""Past a limit comes a refusal, in a process with little memory and time to spend on it."""

import sys

import pytest
from msgspec.structs import replace

from gm_weather.engine.advance import AdvanceOrder, advance, advancing
from gm_weather.model.entries import Note
from gm_weather.model.limits import FULL_LOG, MAX_LOG
from gm_weather.model.log import Log
from gm_weather.model.record import Refusal
from gm_weather.model.work import run_to_end
from gm_weather.rulesets.runequest.entries import PointLoss
from gm_weather.storage.archive import archiving
from gm_weather.storage.campaign_file import load
from gm_weather.storage.codec import MAX_FILE, encode
from tests.campaigns import campaign
from tests.storage.samples import FROZEN, run

CAPPED = """
import resource, sys
from gm_weather.storage.campaign_file import load
from gm_weather.model.record import Refusal
resource.setrlimit(resource.RLIMIT_AS, (400_000_000, 400_000_000))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
try:
    load(sys.argv[1])
except Refusal as refusal:
    print(refusal)
"""
NOTE = b'{"event":"note","minute":0,"text":""}'
capped = pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")


@capped
@pytest.mark.parametrize(
    ("key", "row", "count", "words"),
    [
        ("log", NOTE, MAX_LOG + 1, "1,100,000 entries at most"),
        ("log", b"{}", 12_000_000, "1,100,000 entries at most"),
        ("log", b"0", 10_000_000, "It holds too much"),
        ("characters", b'{"name":"A"}', 400_000, "500 at most"),
        ("characters", b"[]", 10_000_000, "It holds too much"),
        ("name", b"[" * 1_000_000, 1, "nested far deeper"),
    ],
    ids=range(6),
)
def test_too_many_of_something(tmp_path, key, row, count, words):
    path = tmp_path / "vast"
    path.write_bytes(b'{"format":1,"%s":[%s%s]}' % (key.encode(), (row + b",") * (count - 1), row))
    said = run(CAPPED, path)
    path.unlink()
    assert words in said


@capped
def test_an_oversized_file_is_not_even_read(tmp_path):
    with (tmp_path / "vast").open("wb") as file:
        file.truncate(MAX_FILE + 1)
    assert "larger than 500 MB" in run(CAPPED, tmp_path / "vast")


def test_the_size_limit_admits_a_full_log_of_long_entries():
    sample = load(FROZEN)
    losses = [entry for entry in sample.log if isinstance(entry, PointLoss)]
    size = len(encode(replace(sample, log=Log(losses)))) - len(encode(replace(sample, log=Log())))
    assert size / len(losses) * MAX_LOG * 1.5 < MAX_FILE


def test_an_advance_stops_cleanly_at_a_full_log():
    start = campaign(air=-10)
    full = replace(start, log=start.log.extended([Note(0, text="")] * (FULL_LOG - len(start.log) - 2)))
    outcome = run_to_end(advancing(full, AdvanceOrder(600)))
    assert (outcome.ending, len(outcome.campaign.log)) == ("full log", FULL_LOG)


def test_an_archive_opens_as_a_campaign_and_play_goes_on_the_same(tmp_path):
    whole, path = advance(campaign(air=-7), 600), tmp_path / "old.gmweather"
    trimmed = run_to_end(archiving(whole, 300, path))
    losses = [
        [entry for entry in each.log if isinstance(entry, PointLoss)] for each in (whole, load(path), trimmed)
    ]
    assert losses[1] and losses[2] and losses[1] + losses[2] == losses[0]
    assert advance(trimmed, 120).characters == advance(whole, 120).characters
    with pytest.raises(Refusal, match="No log entries are that old"):
        run_to_end(archiving(whole, 0, path))
