"""Recovery data."""

import shutil

import pytest
from msgspec.structs import replace

from gm_weather.edits.campaign_edits import add_note
from gm_weather.edits.reconcile import with_entries
from gm_weather.engine.advance import advance
from gm_weather.model.entries import Note
from gm_weather.model.record import Refusal
from gm_weather.model.work import run_to_end
from gm_weather.storage import journal as journals
from gm_weather.storage.codec import encode
from gm_weather.storage.journal import AbandonedJournal, Journal, UnsavedWork, abandoned_journals
from tests.campaigns import campaign
from tests.storage.samples import kill, posix_only, run, started

LONG = with_entries(campaign(), *(Note(0, text=f"Note {number}") for number in range(2045)))


@pytest.fixture
def faults():
    return []


@pytest.fixture
def journal(faults):
    journal = Journal(faults.append)
    yield journal
    journal.close()


def kept(journal, state):
    journal.record(UnsavedWork(state))
    assert journal.flush()
    return run_to_end(AbandonedJournal(journal.path, 0).reading()).campaign


def test_only_a_killed_process_has_its_work_offered_back():
    process = started("""
from pathlib import Path
from gm_weather.storage.journal import Journal, UnsavedWork
from gm_weather.engine.advance import advance
from tests.campaigns import campaign
journal = Journal(print)
for hours in range(4):
    journal.record(UnsavedWork(advance(campaign(air=-20), hours * 60), Path("é.gmweather"), "abc"))
journal.flush()
print("ready", flush=True)
input()
""")
    offered_early = list(abandoned_journals())
    kill(process)
    assert offered_early == []
    works = []
    for found in abandoned_journals():
        assert list(abandoned_journals()) == []
        works.append(run_to_end(found.reading()))
        found.discard()
    assert [(work.campaign, work.path.name, work.digest) for work in works] == [
        (advance(campaign(air=-20), 180), "é.gmweather", "abc")
    ]
    assert list(abandoned_journals()) == []


def test_undo_and_a_replaced_tail_are_followed(journal):
    one, other = add_note(LONG, "One"), add_note(LONG, "Other")
    for state in (LONG, add_note(one, "Two"), one, other, campaign(), LONG):
        assert kept(journal, state) == state


def test_an_action_adds_only_its_own_entries_even_after_a_save(journal):
    kept(journal, LONG)
    before = journal.path.read_bytes()
    journal.record(None)
    journal.flush()
    assert not journal.path.exists()
    kept(journal, add_note(LONG, "More"))
    after = journal.path.read_bytes()
    assert after.startswith(before)
    assert after[len(before) :].count(b'"event"') == 1


def test_a_torn_last_record_gives_the_action_before(journal, tmp_path):
    first = kept(journal, add_note(campaign(), "First"))
    size = journal.path.stat().st_size
    kept(journal, add_note(campaign(), "Second"))
    data, torn = journal.path.read_bytes(), AbandonedJournal(tmp_path / "torn", 0)
    for end in [*range(size, size + 120, 7), *range(size, len(data) - 1, 500)]:
        torn.path.write_bytes(data[:end] + b"\0" * (end % 3))
        assert run_to_end(torn.reading()).campaign == first
    torn.path.write_bytes(data[:50])
    with pytest.raises(Refusal, match="damaged"):
        run_to_end(torn.reading())


def test_the_journal_stays_bounded(journal, monkeypatch):
    monkeypatch.setattr(journals, "SLACK", 20_000)
    for seed in range(40):
        assert kept(journal, replace(campaign(), seed=seed)).seed == seed
        assert journal.path.stat().st_size < 20_000 + 3 * len(encode(campaign()))


@posix_only
def test_a_cleared_data_folder_is_written_afresh(journal):
    kept(journal, LONG)
    shutil.rmtree(journal.path.parent)
    assert kept(journal, add_note(LONG, "More")) == add_note(LONG, "More")


def test_closing_leaves_nothing(faults):
    journal = Journal(faults.append)
    kept(journal, campaign())
    journal.close()
    assert (list(journal.path.parent.iterdir()), faults) == ([], [])


@posix_only
def test_a_write_error_is_told_once_and_recovered_from():
    said = run("""
from gm_weather.model.work import run_to_end
import resource
from gm_weather.storage.journal import AbandonedJournal, Journal, UnsavedWork
from gm_weather.edits.campaign_edits import add_note
from tests.campaigns import campaign
journal, usual = Journal(print), resource.getrlimit(resource.RLIMIT_FSIZE)
def note(text):
    journal.record(UnsavedWork(add_note(campaign(), text)))
    print(journal.flush(), run_to_end(AbandonedJournal(journal.path, 0).reading()).campaign.log[-1].text)
note("one")
resource.setrlimit(resource.RLIMIT_FSIZE, (journal.path.stat().st_size + 999, usual[1]))
note("two")
note("three")
resource.setrlimit(resource.RLIMIT_FSIZE, usual)
note("four")
""")
    fault = "The disk does not take a file so large."
    assert said.splitlines() == ["True one", fault, "False one", "False one", "True four"]
