"""The log is an immutable sequence in chunks, so that undo's snapshots share nearly all of it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import TypeVar, cast

from gm_weather.model.entries import Entry
from gm_weather.model.work import Work

CHUNK = 512
EntryKind = TypeVar("EntryKind", bound=Entry)
_minute = attrgetter("minute")


class Chunk:
    """A chunk holds up to CHUNK entries, and an index of them that serves every log that shares it."""

    def __init__(self, entries: tuple[Entry, ...]) -> None:
        self.entries = entries

    @cached_property
    def by_subject(self) -> dict[tuple[type, str], tuple[Entry, ...]]:
        found: dict[tuple[type, str], list[Entry]] = {}
        for entry in self.entries:
            found.setdefault((type(entry), entry.who), []).append(entry)
        # The garbage collector passes over a tuple of entries, but looks through a list every time.
        return {subject: tuple(entries) for subject, entries in found.items()}


def _first_minute(chunk: Chunk) -> int:
    return chunk.entries[0].minute


def _chunked(entries: tuple[Entry, ...]) -> tuple[Chunk, ...]:
    return tuple(Chunk(entries[start : start + CHUNK]) for start in range(0, len(entries), CHUNK))


class Log:
    """A log holds entries in the order of their minutes."""

    def __init__(self, entries: Iterable[Entry] = (), *, after: tuple[Chunk, ...] = ()) -> None:
        """The entries follow the chunks in `after`, which must be full."""
        self.chunks = after + _chunked(tuple(entries))

    def __len__(self) -> int:
        return (len(self.chunks) - 1) * CHUNK + len(self.chunks[-1].entries) if self.chunks else 0

    def __iter__(self) -> Iterator[Entry]:
        return chain.from_iterable(chunk.entries for chunk in self.chunks)

    def __getitem__(self, index: int) -> Entry:
        chunk, within = divmod(index if index >= 0 else len(self) + index, CHUNK)
        return self.chunks[chunk].entries[within]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Log) and len(self) == len(other) == self.shared_with(other)

    def __repr__(self) -> str:
        return f"Log({list(self)!r})" if len(self) < CHUNK else f"<Log of {len(self)} entries>"

    def extended(self, entries: Iterable[Entry], *, keep: int | None = None) -> "Log":
        """Gives a log of the first `keep` entries, or all of them, and then the new ones."""
        added = tuple(entries)
        keep = len(self) if keep is None else keep
        if not added and keep == len(self):
            return self
        full, part = divmod(keep, CHUNK)
        tail = self.chunks[full].entries[:part] if part else ()
        return Log(tail + added, after=self.chunks[:full])

    def shared_with(self, other: "Log") -> int:
        """Count the entries at the start that the two logs have in common."""
        count = 0
        for mine, theirs in zip(self.chunks, other.chunks, strict=False):
            if mine is not theirs and mine.entries != theirs.entries:
                pairs = enumerate(zip(mine.entries, theirs.entries, strict=False))
                shorter = min(len(mine.entries), len(theirs.entries))
                return count + next((index for index, (one, other) in pairs if one != other), shorter)
            count += len(mine.entries)
        return count

    def since(self, index: int) -> Iterator[Entry]:
        full, part = divmod(index, CHUNK)
        for chunk in self.chunks[full:]:
            yield from chunk.entries[part:]
            part = 0

    def added_to(self, earlier: "Log") -> Iterator[Entry]:
        """Gives the entries that an earlier log lacks, whose last few may have been replaced or moved up."""
        shared = self.shared_with(earlier)
        old = {id(entry) for entry in earlier.since(shared)}
        return (entry for entry in self.since(shared) if id(entry) not in old)

    def index_at(self, minute: int) -> int:
        """Gives the index of the first entry at or after a minute."""
        return bisect_left(self, minute, key=_minute)

    def last(self, kind: type[EntryKind], who: str, until: int | None = None) -> EntryKind | None:
        """Gives the latest entry of a kind about someone, up to and including a minute."""
        chunks = self.chunks
        end = len(chunks) if until is None else bisect_right(chunks, until, key=_first_minute)
        for place in reversed(range(end)):
            if found := chunks[place].by_subject.get((kind, who)):
                index = len(found) if until is None else bisect_right(found, until, key=_minute)
                if index:
                    return cast(EntryKind, found[index - 1])
        return None

    def between(self, kind: type[EntryKind], who: str, start: int, end: int) -> list[EntryKind]:
        """Gives the entries of a kind about someone after minute `start`, up to and including `end`."""
        first = bisect_right(self.chunks, start, key=lambda chunk: chunk.entries[-1].minute)
        found: list[Entry] = []
        for chunk in self.chunks[first:]:
            if chunk.entries[0].minute > end:
                break
            found += [entry for entry in chunk.by_subject.get((kind, who), ()) if start < entry.minute <= end]
        return cast(list[EntryKind], found)

    def first(self, kind: type[EntryKind], who: str, after: int) -> EntryKind | None:
        start = bisect_right(self.chunks, after, key=lambda chunk: chunk.entries[-1].minute)
        for chunk in self.chunks[start:]:
            found = chunk.by_subject.get((kind, who), ())
            if (index := bisect_right(found, after, key=_minute)) < len(found):
                return cast(EntryKind, found[index])
        return None

    def indexing(self) -> Work[None]:
        """Index every chunk, which the first look at all of a long log would otherwise do in one go."""
        for number, chunk in enumerate(self.chunks):
            _ = chunk.by_subject
            yield number / len(self.chunks)

    def subjects(self, kind: type[Entry]) -> list[str]:
        keys = dict.fromkeys(chain.from_iterable(chunk.by_subject for chunk in self.chunks))
        return [who for found, who in keys if found is kind]
