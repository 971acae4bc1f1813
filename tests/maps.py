"""Short ways to set up a map. Unless a test says otherwise: 12 by 8 hexes of plain, 10 km across."""

from gm_weather.edits.order_edits import ready_to_go
from gm_weather.engine.advance import AdvanceOrder, advancing
from gm_weather.engine.run import Goal
from gm_weather.model.group import Routine
from gm_weather.model.hex_grid import hex_of
from gm_weather.model.map import Land, Map
from gm_weather.model.minutes import DAY
from gm_weather.model.work import run_to_end
from tests.campaigns import PARTY, campaign


def painted(**terrains):
    """Such as painted(forest="4,3 5,3")."""
    return {key: Land(name.replace("_", " ")) for name, keys in terrains.items() for key in keys.split()}


def chart(**values):
    return Map(**{"columns": 12, "rows": 8} | values)


def on_map(
    hex_="2,4", *, places=(), air=20, people=None, picture=None, settings=None, group=None, **terrains
):
    """A party with the usual routine, at 08:00."""
    sheet = chart(hexes=painted(**terrains), places=tuple(places), picture=picture, **(settings or {}))
    values = {"routine": Routine()} | (group or {})
    return campaign(air=air, people=people, hex=hex_, top={"map": sheet}, **values)


def marched(game, km, who=PARTY):
    """So much further along the route."""
    goal = Goal(who, game.group(who).travelled + km)
    return run_to_end(advancing(ready_to_go(game, who), AdvanceOrder(100 * DAY, goal=goal))).campaign


def pixel_of(sheet, key):
    """Gives the centre of a hex on the map's picture."""
    return sheet.picture.pixel(sheet.grid, sheet.grid.centre(hex_of(key)))
