"""A call that is made in a thread."""

from threading import Event, Timer

import pytest

from gm_weather.model.work import in_thread, run_to_end


def test_what_the_call_raises_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        run_to_end(in_thread(lambda: 1 / 0))


def test_work_that_is_given_up_waits_for_its_call_to_end():
    released = Event()
    ended = []
    work = in_thread(lambda: ended.append(released.wait()), 0.5)
    assert next(work) == 0.5
    Timer(0.02, released.set).start()
    work.close()
    assert ended == [True]
