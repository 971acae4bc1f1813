"""Turns the text of a file's log into entries, with any changes that migrations make."""

from contextlib import suppress
from functools import cache, cached_property, reduce
from operator import or_
from typing import Any

import msgspec
from msgspec import Raw

from gm_weather.model.entries import Entry
from gm_weather.model.log import CHUNK, Log
from gm_weather.model.names import normalize_name
from gm_weather.model.schema import from_plain
from gm_weather.model.work import Work
from gm_weather.rulesets.registry import entry_types
from gm_weather.storage.json_text import parse_bounded
from gm_weather.storage.raw_json import Plain

_encoder = msgspec.json.Encoder()


class _Kind(msgspec.Struct, gc=False):
    event: Any = ""


class StoredLog:
    """Owns the text of each entry, and the plain data of those that a migration has asked for."""

    def __init__(self, text: Raw | bytes) -> None:
        """`text` is a JSON list of objects."""
        self._text = text
        self._texts = msgspec.json.decode(text, type=list[Raw])
        self._parsed: dict[int, Plain] = {}  # by index

    def events(self, *names: str) -> list[Plain]:
        """Gives the entries of those kinds in order, as plain data. What is changed in them is kept."""
        indexes = sorted(index for name in names for index in self._indexes.get(name, ()))
        for index in indexes:
            if index not in self._parsed:
                self._parsed[index] = self._plain(index)
        return [self._parsed[index] for index in indexes]

    def reading(self) -> Work[Log]:
        """Reads a chunk at a time, straight from its text if it can."""
        decoder = entry_decoder(entry_types())
        log = Log()
        for start in range(0, len(self._texts), CHUNK):
            yield start / len(self._texts)
            texts = self._texts[start : start + CHUNK]
            indexes = range(start, start + len(texts))
            lines = b"\n".join([*texts, b""])
            quick: list[Entry] = []
            with suppress(msgspec.DecodeError):
                quick = decoder.decode_lines(lines)
            # Entries that read back as they were written have no repeated key. Others need a close look.
            if _encoder.encode_lines(quick) != lines:
                quick = list(map(self._checked, indexes))
            elif self._parsed:
                for index in filter(self._parsed.__contains__, indexes):
                    quick[index - start] = self._checked(index)
            log = log.extended(quick)
        return log

    @cached_property
    def _indexes(self) -> dict[str, list[int]]:
        by_spelling: dict[str, list[int]] = {}
        for index, kind in enumerate(msgspec.json.decode(self._text, type=list[_Kind])):
            by_spelling.setdefault(str(kind.event), []).append(index)
        indexes: dict[str, list[int]] = {}
        for spelling, found in by_spelling.items():
            indexes.setdefault(normalize_name(spelling), []).extend(found)
        return indexes

    def _plain(self, index: int) -> Plain:
        plain: Plain = parse_bounded(bytes(self._texts[index]), f"Log entry {index + 1:,}")
        return plain

    def _checked(self, index: int) -> Entry:
        return entry_from_plain(self._parsed.get(index) or self._plain(index), index)


def entry_from_plain(plain: object, index: int) -> Entry:
    kind = entry_decoder(entry_types()).type
    entry: Entry = from_plain(plain, kind, f"Log entry {index + 1:,}", lenient=True)
    return entry


@cache
def entry_decoder(kinds: tuple[type[Entry], ...]) -> msgspec.json.Decoder[Entry]:
    return msgspec.json.Decoder(reduce(or_, kinds))
