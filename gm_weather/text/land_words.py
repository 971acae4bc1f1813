"""Reads terrains and means of travel in everyday words: woods, swamp, on horseback, by cart."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple, NoReturn

from gm_weather.model.names import find_named, normalize_name, suggestion
from gm_weather.model.record import Refusal
from gm_weather.model.rule_book import RuleBook
from gm_weather.text.distances import split_distance

# Other words for the rule book's own rows. A plural needs no entry.
_TERRAIN_WORDS = {
    "road": "highway, highroad, roadway, trail, track, path, lane, street, paved, causeway, turnpike, bridge",
    "plain": "grass, grassland, steppe, prairie, savanna, savannah, veldt, meadow, field, farm, farmland, "
    "pasture, heath, heathland, scrub, scrubland, chaparral, tundra, valley, vale, lowland, flat, flatland, "
    "plateau, clear, open, open country, cross country, off road, offroad, coast, coastal, beach, shore",
    "hills": "hill, hilly, foothill, highland, upland, downs, moor, moorland, ridge, rough, broken, rocky, "
    "badland, canyon, gorge",
    "desert": "dune, sand, sandy, waste, wasteland, barren, arid, erg, salt flat, salt pan",
    "forest": "wood, wooded, woodland, forested, tree, jungle, rainforest, taiga, thicket, grove",
    "ice": "glacier, glacial, icefield, ice field, ice sheet, ice cap, sea ice, pack ice, snow, snowfield",
    "mountain": "mountainous, mtn, mt, peak, pass, alpine, alps, crag, cliff",
    "marsh": "marshy, marshland, swamp, swampy, swampland, bog, boggy, fen, fenland, mire, wetland, bayou",
    "river": "stream, canal, upriver, downriver, upstream, downstream, waterway, riverbank",
    "deep river": "great river, wide river, broad river",
    "lake": "loch, lough, mere, tarn",
    "sea": "coastal water, coastal sea, inshore, bay, strait, gulf, fjord",
    "open sea": "ocean, open ocean, open water, high sea, deep sea, deep water, offshore",
}
_MEANS_WORDS = {
    "foot": "walk, walking, walked, afoot, feet, march, marching, hike, hiking, trek, trekking",
    "riding": "ride, rode, ridden, rider, mount, mounted, horse, horseback, pony, ponies, camel, mule, "
    "donkey, bison, cavalry",
    "wagon": "waggon, cart, oxcart, wain, carriage, coach, chariot, caravan, sled, sledge, sleigh",
    "boat": "rowboat, row, rowing, canoe, kayak, raft, barge, ferry, skiff, punt, riverboat, keelboat, "
    "paddle, paddling",
    "ship": "sail, sailing, sailed, galley, trireme, cog, caravel, galleon, merchantman, vessel",
    "open ship": "longship, long ship, dragon ship, dragonship, drakkar, knarr, karve, birlinn",
}
_JOINING_WORDS = re.compile(r"\b(?:of|on|by|in|at|a|an|the|and|through|across|over|along|via|into)\b")
# These say how hard the land is only when nothing else does: “open woods” are woods.
_VAGUE_WORDS = {"open", "clear", "flat", "rough", "broken", "rocky", "coastal", "sandy", "barren", "snow"}
_MADE_WAYS = {"road", "highway", "highroad", "roadway", "paved", "causeway", "turnpike"}


class Journey(NamedTuple):
    distance: str  # as it was typed
    terrain: str | None
    by: str | None


class _Vocabulary(NamedTuple):
    names: dict[str, str]  # by each of their spellings
    pattern: re.Pattern[str]  # which finds any spelling, or its plural

    def names_in(self, text: str) -> dict[str, str]:
        """Gives each word or phrase of the text that stands for a name, in order, with that name."""
        return {found[1]: self.names[found[1]] for found in self.pattern.finditer(_plain(text))}


def find_terrain(book: RuleBook, text: str) -> str | None:
    """Gives the rule book's name. A “forest road” is a road; of other mixtures, the slowest counts."""
    if named := find_named(text, book.terrains):
        return named.name
    paces = {terrain.name: Fraction(terrain.pace) for terrain in book.terrains}
    definite: list[str] = []
    vague: list[str] = []
    for part in re.split(r"[,;/&+]|\b(?:and|then|or)\b", text):
        found = _terrains(book).names_in(_without_long_means(book, part))
        ways = [name for word, name in found.items() if word in _MADE_WAYS]
        definite += ways or [name for word, name in found.items() if word not in _VAGUE_WORDS]
        vague += found.values()
    return min(definite or vague, key=paces.__getitem__, default=None)


def find_means(book: RuleBook, text: str) -> str | None:
    """Gives the rule book's name. The last word for a means counts: a “horse and cart” is a wagon."""
    if means := find_named(text, book.means):
        return means.name
    without_remarks = re.sub(r"\([^()]*\)", " ", text)
    found = _means(book).names_in(without_remarks) or _means(book).names_in(text)
    return next(reversed(found.values()), None)


def typed_terrain(book: RuleBook, text: str) -> str:
    names = [terrain.name for terrain in book.terrains]
    return find_terrain(book, text) or _begun(text, names) or _refuse("terrain", text, names)


def typed_means(book: RuleBook, text: str) -> str:
    names = [means.name for means in book.means]
    return find_means(book, text) or _begun(text, names) or _refuse("means", text, names)


def typed_journey(book: RuleBook, text: str) -> Journey | None:
    """Read “6 miles forest” or “ride 2 leagues through the hills”. Gives None if there is no distance."""
    parts = split_distance(text)
    if parts is None:
        return None
    before, distance, after = parts
    words = f"{before} {after}".strip(" ,.")
    terrain = find_terrain(book, words)
    by = find_means(book, words)
    unknown = other_words(book, words)
    # Beside a terrain, an unknown word only describes it. Without one, it may be a terrain misspelt.
    if unknown and terrain is None:
        _refuse("terrain", unknown, [row.name for row in book.terrains])
    return Journey(distance, terrain, by)


def other_words(book: RuleBook, text: str) -> str:
    """Gives the words that say nothing of a terrain or a means."""
    rest = _terrains(book).pattern.sub(" ", _without_long_means(book, text))
    rest = _means(book).pattern.sub(" ", rest)
    return " ".join(_JOINING_WORDS.sub(" ", rest).split())


def _without_long_means(book: RuleBook, text: str) -> str:
    """A word in the name of a means is no terrain: an “open ship” is not in open country."""
    return _means(book).pattern.sub(lambda found: " " if " " in found[1] else found[0], _plain(text))


def _terrains(book: RuleBook) -> _Vocabulary:
    return _vocabulary(tuple(terrain.name for terrain in book.terrains), "terrain")


def _means(book: RuleBook) -> _Vocabulary:
    return _vocabulary(tuple(means.name for means in book.means), "means")


@lru_cache(maxsize=8)
def _vocabulary(names: tuple[str, ...], kind: Literal["terrain", "means"]) -> _Vocabulary:
    """A name in the rule book comes before an everyday word, so a GM's own “jungle” is not forest."""
    everyday = _TERRAIN_WORDS if kind == "terrain" else _MEANS_WORDS
    spellings = {word: name for name in names for word in everyday.get(normalize_name(name), "").split(", ")}
    spellings |= {_plain(name).removesuffix("s"): name for name in names}
    spellings |= {_plain(name): name for name in names}
    spellings.pop("", None)
    phrases = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True))) or "(?!)"
    return _Vocabulary(spellings, re.compile(rf"\b({phrases})(?:e?s)?\b"))


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", normalize_name(text)))


def _begun(text: str, names: Sequence[str]) -> str | None:
    begun = [name for name in names if normalize_name(name).startswith(normalize_name(text))]
    return begun[0] if len(begun) == 1 else None


def _refuse(what: str, text: str, names: Sequence[str]) -> NoReturn:
    raise Refusal(f"Unknown {what} “{text.strip()[:40]}”. {suggestion(text, names)}")
