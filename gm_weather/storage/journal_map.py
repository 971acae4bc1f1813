"""Keeps the map in a recovery journal. Its large parts are written only where they have changed."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from gm_weather.model.map import Map, changed_keys
from gm_weather.storage.raw_json import Plain

_LISTS = ("places", "seen", "glimpsed", "trails")


class MapChange(msgspec.Struct, tag=True, omit_defaults=True):
    hexes: dict[str, Any] = {}  # None for one that is no longer painted
    read: dict[str, Any] = {}  # likewise
    # For each list that has changed: how many items stay at its start, and what follows them.
    lists: dict[str, tuple[int, Any]] = {}
    picture: str | None = None


def map_settings(chart: Map) -> Map:
    """Gives the map's small parts, which go in every line of state."""
    picture = chart.picture and replace(chart.picture, data="")
    return replace(chart, hexes={}, read={}, places=(), seen=(), glimpsed=(), trails=(), picture=picture)


def map_changes(old: Map, new: Map) -> list[MapChange]:
    """The picture has a line to itself, so that damage to it costs nothing else."""
    change = MapChange(hexes=_differences(old.hexes, new.hexes), read=_differences(old.read, new.read))
    for key in _LISTS:
        before = getattr(old, key)
        after = getattr(new, key)
        if after is not before and after != before:
            differences = (
                index for index, pair in enumerate(zip(before, after, strict=False)) if pair[0] != pair[1]
            )
            keep = next(differences, min(len(before), len(after)))
            change.lists[key] = (keep, after[keep:])
    changes = [change] if change.hexes or change.read or change.lists else []
    if new.picture and not (old.picture and old.picture.data == new.picture.data):
        changes.append(MapChange(picture=new.picture.data))
    return changes


def _differences(old: Mapping[str, object], new: Mapping[str, object]) -> dict[str, Any]:
    return {key: new.get(key) for key in sorted(changed_keys(old, new))}


class MapReader:
    """Owns the map's large parts, as the journal's changes so far add up."""

    def __init__(self) -> None:
        self.picture = ""
        self._hexes: dict[str, Any] = {}
        self._read: dict[str, Any] = {}
        self._lists: dict[str, list[Any]] = {key: [] for key in _LISTS}

    def add(self, change: MapChange) -> None:
        self._hexes |= change.hexes
        self._read |= change.read
        for key, (keep, items) in change.lists.items():
            self._lists.setdefault(key, [])[keep:] = items
        if change.picture is not None:
            self.picture = change.picture

    def whole(self, settings: Plain) -> Plain:
        hexes = {key: land for key, land in self._hexes.items() if land is not None}
        read = {key: name for key, name in self._read.items() if name is not None}
        return settings | self._lists | {"hexes": hexes, "read": read}
