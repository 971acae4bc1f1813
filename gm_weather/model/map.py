"""Holds the GM's map: a grid of hexes, with or without a picture under it."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from gm_weather.model.hex_grid import LANE_GAP, Grid, Hex, Point, hex_key
from gm_weather.model.hex_numbers import HexNumber, hex_number
from gm_weather.model.limits import Elevation, HexKey, Id, Name
from gm_weather.model.record import Record, Refusal

MAX_SIDE = 250  # hexes
MAX_HEXES = MAX_SIDE**2
MAX_PLACES = 500
MAX_PICTURE_BYTES = 30_000_000
MAX_PICTURE_PIXELS = 64_000_000
SHORTEST_HEX = 0.1  # km
LONGEST_HEX = 300
MAX_NOTE = 2000  # characters
USUAL_FIRST_HEX = "0101"
FEWEST_EXAMPLES = 2  # terrains that must be painted for the rest to be read
# These run through the land of a hex, so they cannot be read from a picture.
LINE_TERRAINS = ("road", "river", "deep river")

Layer = Literal["terrain", "climate"]
Side = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
Pixel = Annotated[float, Meta(ge=-1e6, le=1e6)]
Pixels = Annotated[float, Meta(ge=2, le=100_000)]
HexKeys = Annotated[tuple[HexKey, ...], Meta(max_length=MAX_HEXES)]


class Land(Record, frozen=True, omit_defaults=True, gc=False):
    """Holds what has been painted on a hex. What it leaves as None is the map's own."""

    terrain: Name | None = None
    climate: Name | None = None


class Place(Record, frozen=True, omit_defaults=True):
    name: Name
    hex: HexKey
    haven: bool = False
    well: bool = False
    secret: bool = False  # until the players have entered its hex
    elevation: Elevation | None = None  # None: as is usual for its terrain
    ford: bool = False  # where a deep river can be waded
    bridge: bool = False
    dry: bool = False  # its well is, which the players learn on reaching it
    note: Annotated[str, Meta(max_length=MAX_NOTE)] = ""  # for the GM alone
    id: Id = ""  # by which legs and the log know it, whatever it is called


class Origin(Record, frozen=True, array_like=True):
    """This pixel of a picture is at the centre of hex 1,1."""

    x: Pixel = 0.0
    y: Pixel = 0.0


class Picture(Record, frozen=True, omit_defaults=True):
    # The picture's file in base 64. It stays as the file has it, so that a damaged one is saved unchanged.
    data: str
    origin: Origin = Origin()
    hex_pixels: Pixels = 40.0  # between neighbouring centres in a lane
    lane_pixels: Annotated[float, Meta(ge=1, le=100_000)] | None = None  # between lanes. None: regular hexes

    def unit(self, grid: Grid) -> Point:
        """Gives the pixels in one of the grid's steps, across and down."""
        between_lanes = self.lane_pixels / LANE_GAP if self.lane_pixels else self.hex_pixels
        return (self.hex_pixels, between_lanes) if grid.pointed else (between_lanes, self.hex_pixels)

    def pixel(self, grid: Grid, point: Point) -> Point:
        across, down = self.unit(grid)
        return self.origin.x + point[0] * across, self.origin.y + point[1] * down

    def point(self, grid: Grid, pixel: Point) -> Point:
        across, down = self.unit(grid)
        return (pixel[0] - self.origin.x) / across, (pixel[1] - self.origin.y) / down


class Trail(Record, frozen=True, omit_defaults=True):
    """A group came this way before its present route."""

    group: Id
    hexes: HexKeys
    hidden: bool = False  # the players do not know of it


class Map(Record, frozen=True):
    hex_km: Annotated[float, Meta(ge=SHORTEST_HEX, le=LONGEST_HEX)] = 10.0
    columns: Side = 30
    rows: Side = 20
    tops: Literal["flat", "pointed"] = "flat"
    shifted: Literal["even", "odd"] = "even"  # the columns that stand lower, or the rows further right
    terrain: Name = "plain"
    climate: Name | None = None  # None leaves each group's sky alone
    invented: bool = False  # as they go: a hex that is not painted does not exist yet
    first_hex: Name = USUAL_FIRST_HEX  # what the picture prints on hex 1,1
    hexes: Mapping[str, Land] = {}
    read: Mapping[str, str] = {}  # the terrains that were read from the picture, over which paint wins
    places: Annotated[tuple[Place, ...], Meta(max_length=MAX_PLACES)] = ()
    # What the players have explored, and what they have only looked into from the next hex. What they have
    # seen from their present routes is added to these when those routes go.
    seen: HexKeys = ()
    glimpsed: HexKeys = ()
    trails: tuple[Trail, ...] = ()
    picture: Picture | None = None

    @property
    def grid(self) -> Grid:
        return Grid(self.columns, self.rows, self.tops == "pointed", self.shifted == "odd")

    def terrain_at(self, hex_: Hex) -> str:
        key = hex_key(hex_)
        return self.hexes.get(key, UNPAINTED).terrain or self.read.get(key) or self.terrain

    def climate_at(self, hex_: Hex) -> str | None:
        return self.hexes.get(hex_key(hex_), UNPAINTED).climate or self.climate

    def place_at(self, hex_: Hex) -> Place | None:
        key = hex_key(hex_)
        return next((place for place in self.places if place.hex == key), None)

    def hex_name(self, hex_: Hex) -> str:
        """Gives the name of its place, or else such as “hex 0403”."""
        place = self.place_at(hex_)
        return place.name if place else self.bare_name(hex_)

    def bare_name(self, hex_: Hex) -> str:
        return f"hex {self.label(hex_)}"

    def label(self, hex_: Hex) -> str:
        """Gives the number that the map prints on a hex, such as 0403."""
        first = typed_hex_number(self.first_hex)
        last = first.moved(self.columns - 1, self.rows - 1)
        if not (first.lettered or first.separator) and max(last.column, last.row) > 99:
            first = first._replace(digits=3)
        return str(first.moved(hex_[0] - 1, hex_[1] - 1))

    def numbered(self, text: str) -> Hex:
        """Gives the hex that has this number printed on it."""
        first = typed_hex_number(self.first_hex)
        number = hex_number(text)
        if number is None or number.lettered != first.lettered:
            raise Refusal(f"That is not a hex of this map. Give its number, such as {self.label((1, 1))}.")
        hex_ = (number.column - first.column + 1, number.row - first.row + 1)
        if not self.grid.holds(hex_):
            span = f"{self.label((1, 1))} to {self.label((self.columns, self.rows))}"
            raise Refusal(f"Hex {number} is off the map, which runs from {span}.")
        return hex_

    def examples(self) -> dict[str, list[str]]:
        """Gives the painted hexes of each terrain that could be read from a picture."""
        found: dict[str, list[str]] = {}
        for key, land in self.hexes.items():
            if land.terrain and land.terrain not in LINE_TERRAINS:
                found.setdefault(land.terrain, []).append(key)
        return dict(sorted(found.items()))

    def hexes_unlike(self, other: "Map") -> set[str]:
        """Gives the hexes that are painted or read differently on another map."""
        return changed_keys(self.hexes, other.hexes) | changed_keys(self.read, other.read)

    def names_used(self, layer: Layer) -> list[str]:
        names = {getattr(land, layer) for land in set(self.hexes.values())} | {getattr(self, layer)}
        if layer == "terrain":
            names.update(self.read.values())
        return sorted(filter(None, names))

    def renamed(self, layer: Layer, names: Mapping[str, str]) -> "Map":
        """Gives the map after terrains or climates have been given new names."""
        if not names.keys() & self.names_used(layer):
            return self

        def follow(holder: Land | Map) -> dict[str, str | None]:
            old = getattr(holder, layer)
            return {layer: names.get(old, old)}

        hexes = {key: replace(land, **follow(land)) for key, land in self.hexes.items()}
        read = self.read
        if layer == "terrain":
            read = {key: names.get(name, name) for key, name in read.items()}
        return replace(self, hexes=hexes, read=read, **follow(self))


def changed_keys(was: Mapping[str, object], now: Mapping[str, object]) -> set[str]:
    if was is now:
        return set()
    changed = {key for key, land in now.items() if was.get(key) is not land and was.get(key) != land}
    return changed | (was.keys() - now.keys())


def typed_hex_number(text: str) -> HexNumber:
    number = hex_number(text)
    if number is None:
        raise Refusal(f"“{text[:20]}” is not a hex's number. Give one such as 1713, 17.13 or H8.")
    return number


UNPAINTED = Land()
