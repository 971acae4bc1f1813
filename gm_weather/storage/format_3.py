"""Migrates a file from format 3 to format 4."""

from gm_weather.model.hex_grid import Grid, hex_key, typed_hex
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.progress_parts import WHOLE, parts_in
from gm_weather.storage.raw_json import (
    Plain,
    add_default_rows,
    number_at,
    object_at,
    objects_at,
    texts_at,
    word_at,
)
from gm_weather.storage.stored_log import StoredLog

_FOR_EVER = 1e9  # km of exploring
_SLOWEST_CYCLES = {"food": DAY, "water": 4 * HOUR}
_SLOWEST_DRYING = 4 * HOUR
_NEW_STOPS = ("news", "push on", "long march", "meeting", "new hex", "fallen beast", "beasts' share")
_NEW_ROWS = {
    "effects": ["In rags"],
    "terrains": ["deep river", "lake"],
    "map_terrains": ["deep river", "lake"],
    "means": ["open ship"],
}


def migrate(plain: Plain, log: StoredLog) -> None:
    for table, names in _NEW_ROWS.items():
        add_default_rows(object_at(plain, "rule_book"), table, names)
    if isinstance(stops := plain.get("stop_at"), list):
        stops += [stop for stop in _NEW_STOPS if stop not in stops]
    chart = object_at(plain, "map")
    _give_places_ids(chart, log)
    _tell_glimpsed_from_explored(chart)
    for group in objects_at(plain, "groups"):
        _gather_intents(group)
        _say_where(object_at(group, "doing"))
    for character in objects_at(plain, "characters"):
        _forgive_whole_points(object_at(object_at(character, "rule_state"), "points"))
        _count_in_parts(object_at(character, "timers"))


def _give_places_ids(chart: Plain, log: StoredLog) -> None:
    """Format 3's log knew a place by its name."""
    ids = {}
    for place in objects_at(chart, "places"):
        name = word_at(place, "name")
        ids[name] = place["id"] = f"place {name[:200]}"
    for entry in log.events("leg", "arrival", "filled") if ids else ():
        if place_id := ids.get(word_at(entry, "to") or word_at(entry, "at")):
            entry["place"] = place_id


def _tell_glimpsed_from_explored(chart: Plain) -> None:
    """Format 3 had one list of hexes seen. What lies beside the players' trails was only glimpsed."""
    trails = [trail for trail in objects_at(chart, "trails") if not trail.get("hidden")]
    entered = {hex_ for trail in trails for key in texts_at(trail, "hexes") if (hex_ := typed_hex(key))}
    grid = Grid(
        columns=int(number_at(chart, "columns", 30)),
        rows=int(number_at(chart, "rows", 20)),
        pointed=word_at(chart, "tops") == "pointed",
        odd_shifted=word_at(chart, "shifted") == "odd",
    )
    beside = {hex_key(other) for hex_ in entered for other in grid.neighbours(hex_) if other not in entered}
    seen = texts_at(chart, "seen")
    if beside and seen == chart.get("seen"):
        chart["glimpsed"] = [key for key in seen if key in beside]
        chart["seen"] = [key for key in seen if key not in beside]


def _gather_intents(group: Plain) -> None:
    """Format 3 had a key for each kind of intent."""
    intents = []
    if order := object_at(group, "order"):
        kind = "press on" if order.get("overrules_caution") else order.get("activity")
        intents.append({"kind": kind, "during": order.get("during")})
    if foraging := object_at(group, "foraging"):
        intents.append({"kind": "forage", **foraging})
    intents += [
        {"kind": kind, "until": until} for kind in ("stay", "rest") if (until := group.get(f"{kind}_until"))
    ]
    if to := group.get("explores_to"):
        intents.append({"kind": "explore", "km": None if to == _FOR_EVER else to})
    march = object_at(group, "march")
    intents += [
        {"kind": kind}
        for key, kind in (("leaving", "leave"), ("waits_today", "wait out"))
        if march.pop(key, None)
    ]
    for key in ("order", "foraging", "stay_until", "rest_until", "explores_to"):
        group.pop(key, None)
    group.setdefault("intents", intents)


def _say_where(doing: Plain) -> None:
    for key, where in (("in_haven", "haven"), ("aboard", "aboard")):
        if doing.pop(key, None):
            doing["where"] = where


def _forgive_whole_points(timers: Plain) -> None:
    """A group may make camp as its file opens. That would take what was owed, with no time passed."""
    for key in ("fatigue", "dice"):
        if number_at(timers, key) >= HOUR:
            timers[key] %= HOUR


def _count_in_parts(timers: Plain) -> None:
    """Format 3 counted the minutes of drying, and those since a strike, whatever the weather in them."""
    if isinstance(minutes := timers.pop("drying", None), int):
        timers["dried"] = min(WHOLE, parts_in(minutes, _SLOWEST_DRYING))
    for provision, cycle in _SLOWEST_CYCLES.items():
        need = object_at(timers, provision)
        if need.get("without") and not need.get("ration"):
            need["empty"] = need["without"]
        if isinstance(minutes := need.pop("since_roll", None), int) and need.get("without"):
            need["set_in"] = True
            need["towards"] = min(WHOLE, parts_in(minutes, cycle))
