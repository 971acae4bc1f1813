"""Campaigns at the limits that the manual states, and a small one to set beside them."""

import base64
import random

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from gm_weather.edits.reconcile import reconcile
from gm_weather.engine.advance import advance
from gm_weather.model.hex_grid import hex_key, hexes_by_key
from gm_weather.model.limits import FULL_LOG, MAX_CHARACTERS, MAX_GROUPS
from gm_weather.model.map import MAX_PLACES, MAX_SIDE, Land, Map, Origin, Picture, Place
from gm_weather.model.minutes import DAY
from gm_weather.model.route import MAX_LEGS, Leg
from tests.benchmarks.campaigns import marchers, with_log
from tests.map_pictures import file_of

TERRAINS = ("plain", "forest", "hills", "road")
HEX_PIXELS = 32
ROOM = 20_000  # log entries, for the actions that are timed


def maze(side, places):
    """Every other column is sea, with a gap at the top or the foot in turn. Half of it has been explored."""
    dice = random.Random(2)
    hexes = {}
    for key, (column, row) in hexes_by_key(side, side).items():
        is_wall = column % 2 == 0 and row != (side if column % 4 else 1)
        hexes[key] = Land("sea" if is_wall else TERRAINS[column // 10 % 4])
    noise = QImage(dice.randbytes((side * 8) ** 2 * 4), side * 8, side * 8, QImage.Format.Format_RGB32)
    image = noise.scaledToWidth(side * HEX_PIXELS, Qt.TransformationMode.SmoothTransformation)
    keys = tuple(hexes)
    return Map(
        columns=side,
        rows=side,
        hexes=hexes,
        places=tuple(Place(f"Place {number}", key) for number, key in enumerate(dice.sample(keys, places))),
        seen=keys[: len(keys) // 2],
        glimpsed=keys[len(keys) // 2 :],
        picture=Picture(base64.b64encode(file_of(image, "JPEG")).decode(), Origin(16, 16), HEX_PIXELS),
    )


def on_map(game, chart):
    return reconcile(replace(game, map=chart, groups=(replace(game.groups[0], hex="1,1", pace=0),)))


def small():
    return on_map(advance(marchers("runequest"), 10 * DAY), maze(24, 10))


def largest():
    """Eight characters, with a full log and the largest map, under the largest picture."""
    return on_map(with_log("runequest", FULL_LOG - ROOM), maze(MAX_SIDE, MAX_PLACES))


def crowded():
    """The most characters and groups. Each group has a route, and the first has the most legs."""
    game = marchers("runequest")
    legs = [Leg(f"Stage {number}", 30, TERRAINS[number % 4]) for number in range(MAX_LEGS)]
    groups = tuple(
        replace(
            game.groups[0],
            id="",
            name=f"Band {number}",
            pace=0,
            hex=hex_key((1 + number // 24 * 2, 1 + number % 24)),
            route=tuple(legs[: 5 if number else MAX_LEGS]),
        )
        for number in range(MAX_GROUPS)
    )
    people = tuple(
        replace(game.characters[number % 8], id="", name=f"Marcher {number}", group=groups[number // 5].name)
        for number in range(MAX_CHARACTERS)
    )
    return advance(reconcile(replace(game, groups=groups, characters=people, map=maze(24, 10))), 3 * DAY)
