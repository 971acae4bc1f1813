"""Turns a campaign into the bytes of its file, and back. docs/scripts/format.md describes them."""

import codecs
import re
from weakref import WeakSet

import msgspec
from msgspec import Raw
from msgspec.structs import asdict, replace

from gm_weather.edits.reconcile import reconcile
from gm_weather.model.campaign import FORMAT, Campaign
from gm_weather.model.limits import MAX_LOG
from gm_weather.model.log import CHUNK, Chunk, Log
from gm_weather.model.map import Map
from gm_weather.model.record import Refusal
from gm_weather.model.work import Work, in_thread, part_of_work, run_to_end
from gm_weather.rulesets.registry import entry_types
from gm_weather.storage.json_text import MEGABYTE, check_bounds, faults_in_words, parse_bounded
from gm_weather.storage.migrations import known_format, migrate, with_camps_restated
from gm_weather.storage.picture_text import join_picture, picture_data, split_picture, with_picture_data
from gm_weather.storage.plain_campaign import campaign_from_plain, campaign_to_plain
from gm_weather.storage.stored_log import StoredLog, entry_decoder, entry_from_plain

MAX_FILE = 500 * MEGABYTE


class _Outline(msgspec.Struct):
    """Takes a first look at a file, which checks its syntax and builds nothing."""

    format: Raw = Raw()
    log: Raw = Raw()


class _Unread(msgspec.Struct, gc=False):
    """Stands for a log entry that is only to be counted."""


_encoder = msgspec.json.Encoder()
_read_back: WeakSet[Chunk] = WeakSet()  # chunks whose text is known to open. A chunk never changes


def decode(data: bytes) -> Campaign:
    return run_to_end(decoding(data))


def encode(campaign: Campaign) -> bytes:
    return run_to_end(encoding(campaign))


def decoding(data: bytes) -> Work[Campaign]:
    """Read the campaign in a file's bytes, and reconcile it."""
    check_size(len(data))
    data, picture = split_picture(data.removeprefix(codecs.BOM_UTF8))
    yield 0.05
    with faults_in_words(data):
        outline = msgspec.json.decode(data, type=_Outline)
        yield 0.1
        number = _format(outline)
        start = _start_of_log(data, outline.log)
        if start is None:
            plain = parse_bounded(data)
            log_text: Raw | bytes = _listed(plain.pop("log", []))
        else:
            plain = parse_bounded(data[:start] + b"[]" + data[start + len(outline.log) :])
            del plain["log"]
            log_text = outline.log
        braces = data.count(b"{")
        yield 0.15
        _check_count(log_text, braces)
        yield 0.2
        stored = StoredLog(log_text)
        yield 0.25
        migrate(plain, stored, number)
        campaign = campaign_from_plain(plain)
        log = yield from part_of_work(stored.reading(), 0.3, 0.9)
    yield from part_of_work(_checking_order(log, len(campaign.chapters)), 0.9, 1)
    campaign = with_picture_data(replace(campaign, log=log), picture_data(picture))
    opened = reconcile(campaign)
    return opened if number == FORMAT else with_camps_restated(opened, since=len(log))


def encoding(campaign: Campaign) -> Work[bytes]:
    """Gives the bytes of a campaign's file. Refuses what `decode` would refuse."""
    yield from part_of_work(_checking_order(campaign.log, len(campaign.chapters)), 0, 0.1)
    reconcile(campaign)
    yield 0.1
    plain = campaign_to_plain(campaign)
    # On one line, so that nobody mistakes it for the rule book in force.
    history = b',\n  "rules_history": ' + _encoder.encode(plain.pop("rules_history"))
    state = msgspec.json.format(_encoder.encode(plain), indent=2).removesuffix(b"\n}") + history
    chart = campaign.map
    if chart:
        state += _map_text(chart)
    check_bounds(state + b',\n  "log": []\n}\n')
    if chart and chart.picture:
        state = join_picture(state, _encoder.encode(chart.picture.data)[1:-1])
    parts = [state, b',\n  "log": [']
    before = b"\n    "
    decoder = entry_decoder(entry_types())
    for number, chunk in enumerate(campaign.log.chunks):
        yield 0.1 + 0.9 * number / len(campaign.log.chunks)
        try:
            lines = _encoder.encode_lines(chunk.entries)
            if chunk not in _read_back:
                decoder.decode_lines(lines)
                _read_back.add(chunk)
        except (msgspec.DecodeError, UnicodeError):
            # This raises the fault again, in words.
            for index, entry in enumerate(campaign.log):
                entry_from_plain(msgspec.to_builtins(entry), index)
            raise
        parts += before, lines[:-1].replace(b"\n", b",\n    ")
        before = b",\n    "
    parts.append(b"\n  ]\n}\n" if campaign.log else b"]\n}\n")
    check_size(sum(map(len, parts)))
    return (yield from in_thread(lambda: b"".join(parts), 1))


def format_of(data: bytes) -> int:
    """Gives the format of a file that is known to open."""
    if first_key := re.match(rb'\{\s*"format": (\d+),', data):
        return int(first_key[1])
    rest, _ = split_picture(data.removeprefix(codecs.BOM_UTF8))
    return _format(msgspec.json.decode(rest, type=_Outline))


def check_size(size: int) -> None:
    if size > MAX_FILE:
        raise Refusal(f"It is larger than {MAX_FILE // MEGABYTE} MB, the most that a campaign file can be.")


def _map_text(chart: Map) -> bytes:
    """Write the map with each key on one line, and the picture's data left empty."""
    parts = asdict(replace(chart, picture=chart.picture and replace(chart.picture, data="")))
    lines = (b'\n    "%s": %s' % (key.encode(), _encoder.encode(part)) for key, part in parts.items())
    return b',\n  "map": {' + b",".join(lines) + b"\n  }"


def _format(outline: _Outline) -> int:
    if not outline.format:
        raise Refusal(
            f'It is not a GM Weather campaign: it has no “format”. A campaign has "format": {FORMAT}.'
        )
    return known_format(parse_bounded(bytes(outline.format)))


def _listed(log: object) -> bytes:
    if not isinstance(log, list):
        raise Refusal("Log: must be a list in [ ].")
    return _encoder.encode(log)


def _start_of_log(data: bytes, log: Raw) -> int | None:
    """Gives the offset of the log, if it is a list that begins with an entry."""
    starts = (found.end() for found in re.finditer(rb'"log"\s*:\s*(?=\[\s*\{)', data))
    return next((start for start in starts if log and data.startswith(log, start)), None)


def _check_count(log: Raw | bytes, braces: int) -> None:
    """Refuse a log that is too long. `braces`, those of the whole file, is a quick bound on its work."""
    try:
        # Counting takes memory too, so a hopeless file is not counted.
        full = braces > 10 * MAX_LOG or len(msgspec.json.decode(log, type=list[_Unread])) > MAX_LOG
    except msgspec.ValidationError as fault:
        number = int(re.findall(r"\d+", str(fault))[-1]) + 1
        raise Refusal(f"Log entry {number:,}: must be an object in {{ }}.") from None
    if full:
        raise Refusal(f"The log can have {MAX_LOG:,} entries at most.")


def _checking_order(log: Log, chapters: int) -> Work[None]:
    """Refuse a log that goes back in time, or that names a chapter which is not there."""
    minute = 0
    last = max(chapters - 1, 0)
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
        if not number % CHUNK:
            yield number / len(log)
