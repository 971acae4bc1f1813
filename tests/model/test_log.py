from hypothesis import given, settings
from hypothesis import strategies as st

from gm_weather.model.entries import Note
from gm_weather.model.log import CHUNK, Log

NOTES = [Note(place // 3, "abc"[place * place % 7 % 3], text=str(place)) for place in range(3 * CHUNK)]
PLACES = st.integers(0, len(NOTES)) | st.sampled_from([CHUNK, 2 * CHUNK])


@settings(max_examples=40)
@given(PLACES, PLACES, st.integers(0, CHUNK))
def test_a_log_behaves_as_a_list_does(first, second, minute):
    keep, length = sorted([first, second])
    notes, log = NOTES[:length], Log(NOTES[:length])
    assert (len(log), list(log), list(log.since(keep))) == (length, notes, notes[keep:])
    assert Log(notes[:keep]).extended(notes[keep:]) == log
    assert log.extended([Note(9999, text="other")], keep=keep).shared_with(log) == keep
    assert log.index_at(minute) == sum(note.minute < minute for note in notes)
    earlier = [note for note in notes if note.who == "a" and note.minute <= minute]
    assert log.last(Note, "a", minute) == (earlier[-1] if earlier else None)
    assert log.between(Note, "a", minute // 2, minute) == [
        note for note in earlier if note.minute > minute // 2
    ]


def test_a_longer_log_shares_the_chunks_of_the_shorter():
    log = Log(NOTES[:-5])
    assert log.extended(NOTES[-5:]).chunks[1] is log.chunks[1]
