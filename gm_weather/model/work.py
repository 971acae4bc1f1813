"""Long work is a generator, which can be run in slices or in one go."""

from collections.abc import Callable, Generator
from threading import Thread
from typing import TypeAlias, TypeVar

T = TypeVar("T")
# Long work yields how far it has got, from 0 to 1.
Work: TypeAlias = Generator[float, None, T]


def part_of_work(work: Work[T], start: float, end: float) -> Work[T]:
    """Run work as one stretch of a longer job, and report its progress from `start` to `end`."""
    try:
        while True:
            yield start + (end - start) * next(work)
    except StopIteration as finish:
        result: T = finish.value
        return result
    finally:
        work.close()


def in_thread(call: Callable[[], T], share: float = 0.0) -> Work[T]:
    """Make a call that cannot be sliced, and yield `share` until it returns.

    This is only for calls that let go of the interpreter, such as to the disk, zlib or a picture's codec.
    """
    results: list[T] = []
    faults: list[BaseException] = []

    def run() -> None:
        try:
            results.append(call())
        except BaseException as fault:
            faults.append(fault)

    thread = Thread(target=run)
    thread.start()
    try:
        while thread.is_alive():
            thread.join(0.004)
            yield share
    finally:
        # Work that is given up must not go on writing.
        thread.join()
    if faults:
        raise faults.pop()
    return results.pop()


def run_to_end(work: Generator[object, None, T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result
