"""A campaign as the bytes of its file, and back. docs/format.md describes them."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from gm_weather.files.json_text import faults_in_words, parsed
from gm_weather.files.migrations import Plain, known_format, migrated
from gm_weather.model.base import Refusal
from gm_weather.model.campaign import FORMAT, Campaign
from gm_weather.model.defaults import default_rule_book
from gm_weather.model.entries import Entry
from gm_weather.model.limits import MAX_LOG
from gm_weather.model.log import CHUNK, Log
from gm_weather.model.schema import from_plain, to_plain
from gm_weather.play.reconcile import reconcile

MEGABYTE = 1_000_000
MAX_FILE = 500 * MEGABYTE
# Of all but the log, and of any one entry. These are read as plain data, which takes far more memory.
MAX_STATE = 50 * MEGABYTE
MAX_VALUES = 2_000_000


class _Outline(msgspec.Struct):
    """A first look at a file, which checks its syntax and builds nothing."""

    format: Raw = Raw()
    log: Raw = Raw()


class _Unread(msgspec.Struct, gc=False):
    """A log entry, only to be counted."""


_encoder = msgspec.json.Encoder()
_entry_decoder: msgspec.json.Decoder[Entry] = msgspec.json.Decoder(Entry)


def decode(data: bytes) -> Campaign:
    """The campaign in a file's bytes, reconciled."""
    check_size(len(data))
    data = data.removeprefix(codecs.BOM_UTF8)
    with faults_in_words(data):
        outline = msgspec.json.decode(data, type=_Outline)
        if (number := _format(outline)) < FORMAT:
            plain = migrated(parsed(data), number)
            return assembled(plain, _plain_entries(plain.pop("log", [])))
        start = _start_of_log(data, outline.log)
        if start is None:
            plain = _bounded(data)
            return assembled(plain, _plain_entries(plain.pop("log", [])))
        plain = _bounded(data[:start] + b"[]" + data[start + len(outline.log) :])
        del plain["log"]
        _check_count(outline.log, data.count(b"{"))
        return assembled(plain, _raw_entries(outline.log))


def encode(campaign: Campaign) -> bytes:
    """The bytes of a campaign's file. Refuses what `decode` would refuse."""
    plain = to_plain(campaign)
    _check_order(campaign.log, len(campaign.chapters))
    reconcile(campaign)
    state = msgspec.json.format(_encoder.encode(plain), indent=2)
    _check_bounds(state + b',\n  "log": []\n')
    parts, before = [state.removesuffix(b"\n}"), b',\n  "log": ['], b"\n    "
    for chunk in campaign.log.chunks:
        try:
            lines = _encoder.encode_lines(chunk.entries)
            _entry_decoder.decode_lines(lines)
        except (msgspec.DecodeError, UnicodeError):
            _plain_entries(msgspec.to_builtins(list(campaign.log)))  # to have the fault in words
            raise
        parts += before, lines[:-1].replace(b"\n", b",\n    ")
        before = b",\n    "
    parts.append(b"\n  ]\n}\n" if campaign.log else b"]\n}\n")
    check_size(sum(map(len, parts)))
    return b"".join(parts)


def format_of(data: bytes) -> int:
    """The format of a file that is known to open."""
    return _format(msgspec.json.decode(data.removeprefix(codecs.BOM_UTF8), type=_Outline))


def check_size(size: int) -> None:
    if size > MAX_FILE:
        raise Refusal(f"It is larger than {MAX_FILE // MEGABYTE} MB, the most that a campaign file can be.")


def assembled(plain: Plain, entries: Iterable[Entry]) -> Campaign:
    """A campaign from all but its log as plain data, and its entries."""
    if "rule_book" in plain:
        book = _laid_over(msgspec.to_builtins(default_rule_book()), plain["rule_book"])
        plain = {**plain, "rule_book": book}
    campaign = from_plain(plain, Campaign, lenient=True)
    log = Log(entries)
    _check_order(log, len(campaign.chapters))
    return reconcile(replace(campaign, log=log))


def _format(outline: _Outline) -> int:
    if not outline.format:
        raise Refusal(
            f'It is not a GM Weather campaign: it has no “format”. A campaign has "format": {FORMAT}.'
        )
    return known_format(_bounded(bytes(outline.format)))


def _laid_over(under: object, over: object) -> object:
    if not isinstance(under, dict) or not isinstance(over, dict):
        return over
    return under | {key: _laid_over(under.get(key), value) for key, value in over.items()}


def _check_bounds(text: bytes) -> None:
    if len(text) > MAX_STATE or text.count(b",") + text.count(b"[") + text.count(b"{") > MAX_VALUES:
        raise Refusal(
            f"It holds too much. Apart from its log, a campaign can have {MAX_STATE // MEGABYTE} MB "
            f"and {MAX_VALUES:,} values."
        )


def _bounded(text: bytes, place: str = "") -> Any:
    _check_bounds(text)
    return parsed(text, place)


def _start_of_log(data: bytes, log: Raw) -> int | None:
    """Where the log stands, if it is a list that begins with an entry."""
    starts = (found.end() for found in re.finditer(rb'"log"\s*:\s*(?=\[\s*\{)', data))
    return next((start for start in starts if log and data.startswith(log, start)), None)


def _check_count(log: Raw, braces: int) -> None:
    try:
        # Counting takes memory too, so a hopeless file is not counted.
        full = braces > 10 * MAX_LOG or len(msgspec.json.decode(log, type=list[_Unread])) > MAX_LOG
    except msgspec.ValidationError as fault:
        number = int(re.findall(r"\d+", str(fault))[-1]) + 1
        raise Refusal(f"Log entry {number:,}: must be an object in {{ }}.") from None
    if full:
        raise Refusal(f"The log can have {MAX_LOG:,} entries at most.")


def _raw_entries(log: Raw) -> Iterator[Entry]:
    texts = msgspec.json.decode(log, type=list[Raw])
    for start in range(0, len(texts), CHUNK):
        batch = texts[start : start + CHUNK]
        lines = b"\n".join([*batch, b""])
        with suppress(msgspec.DecodeError):
            entries = _entry_decoder.decode_lines(lines)
            # Entries that read back as they were written have no repeated key. Only others need a close look.
            if _encoder.encode_lines(entries) == lines:
                yield from entries
                continue
        for number, text in enumerate(batch, start + 1):
            place = f"Log entry {number:,}"
            yield from_plain(_bounded(bytes(text), place), Entry, place, lenient=True)


def _plain_entries(log: object) -> list[Entry]:
    if not isinstance(log, list):
        raise Refusal("Log: must be a list in [ ].")
    return [from_plain(each, Entry, f"Log entry {at:,}", lenient=True) for at, each in enumerate(log, 1)]


def _check_order(log: Log, chapters: int) -> None:
    minute, last = 0, max(chapters - 1, 0)
    for number, entry in enumerate(log, 1):
        if entry.minute < minute:
            raise Refusal(
                f"Log entry {number:,}: its minute, {entry.minute}, is earlier than the one before, {minute}."
            )
        if entry.chapter > last:
            raise Refusal(
                f"Log entry {number:,}, chapter: must be from 0 to {last}, to be one of “chapters”, "
                f"not {entry.chapter}."
            )
        minute = entry.minute
