"""Reads a file or pasted text, whose kind is told from what it holds."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from gm_weather.importers.calendars.source import is_calendar
from gm_weather.importers.characters.documents import read_document
from gm_weather.importers.characters.draft import ImportResult, combined
from gm_weather.importers.characters.json_creatures import read_json
from gm_weather.importers.characters.json_values import parse_records
from gm_weather.importers.characters.other_campaign import read_campaign
from gm_weather.importers.file_text import decoded, is_workbook, opening_of, plain_text, reading
from gm_weather.importers.map_files import OPENING
from gm_weather.model.campaign import Campaign
from gm_weather.model.record import Refusal
from gm_weather.model.rule_book import RuleBook
from gm_weather.storage import campaign_file, codec

Load = Callable[[Path], Campaign]


def is_campaign(path: Path) -> bool:
    has_suffix = path.suffix.lower() == campaign_file.SUFFIX
    return has_suffix or _begins_as_campaign(opening_of(path).decode("utf-8-sig", "replace"))


def _begins_as_campaign(text: str) -> bool:
    start = text[:OPENING]
    return bool(re.match(r'\s*\{[^\[]*"format"\s*:\s*\d', start)) and '"characteristics":' not in start


def _is_written_campaign(text: str) -> bool:
    """A campaign written by hand, or by a tool that sorts keys, may give its format anywhere."""
    if not re.match(r"\s*\{", text) or '"format"' not in text or '"characteristics"' in text:
        return False
    with suppress(Refusal):
        match parse_records(text)[0]:
            case {"format": str(number), "characters": list()}:
                return number[:1].isdigit()
    return False


def read_files(paths: Sequence[Path], book: RuleBook, load: Load = campaign_file.load) -> ImportResult:
    """A file that cannot be read is listed, and costs none of the others."""

    def read(path: Path) -> ImportResult:
        try:
            found = read_file(path, book, load)
            return found.within(f"“{path.name}”") if len(paths) > 1 else found
        except Refusal as refusal:
            return ImportResult((), unread=(str(refusal),))

    found = combined(map(read, paths))
    if not found.drafts:
        raise Refusal("\n".join(found.unread[:5]))
    return found


def read_file(path: Path, book: RuleBook, load: Load = campaign_file.load) -> ImportResult:
    if is_calendar(path):
        raise Refusal(f"“{path.name}” is a calendar. Import it on its own.")
    if is_campaign(path):
        return read_campaign(load(path), book)
    with reading(path) as data:
        if is_workbook(data):
            from gm_weather.importers.tables.workbook import read_workbook

            return read_workbook(data, book)
        text, remarks = decoded(data, path.name)
        found = read_text(text, book)
    return replace(found, remarks=(*remarks, *found.remarks))


def read_text(text: str, book: RuleBook) -> ImportResult:
    text = plain_text(text)
    if _begins_as_campaign(text) or _is_written_campaign(text):
        return read_campaign(codec.decode(text.encode(errors="replace")), book)
    # A Markdown link starts with a bracket too, and a wiki's table or template with a brace.
    if re.match(r"\s*+(//.*+\s*+)?(\{(?![{|])|\[\s*+([\]{]|\[(?!\w)|$))", text):
        return read_json(text, book)
    return read_document(text, book)
