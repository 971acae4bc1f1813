"""Reads the figures and words of written legs into the legs of a route."""

import re
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from gm_weather.importers.routes.written import WrittenLeg, WrittenRoute
from gm_weather.importers.tables.values import Unreadable, excerpt, is_nothing, read_tick
from gm_weather.model.campaign import Campaign
from gm_weather.model.defaults import shared_rule_book
from gm_weather.model.names import find_named, normalize_name, suggestion
from gm_weather.model.record import Refusal
from gm_weather.model.route import Leg
from gm_weather.text.climate_words import typed_climate
from gm_weather.text.distances import HEXES, Distance, distances_in, read_distance, unit_named
from gm_weather.text.fields import checked_name
from gm_weather.text.land_words import find_means, find_terrain
from gm_weather.text.leg_words import typed_elevation, typed_length, typed_stay
from gm_weather.text.spans import span_from_now
from gm_weather.text.units import units_of

_SEAS = ("sea", "open sea")
_WATERS = ("river", "deep river", "lake", *_SEAS)


class LegReader:
    """Owns the terrain, means and distance so far, and notes in the route what it guesses or leaves out."""

    def __init__(self, campaign: Campaign, route: WrittenRoute, hex_km: float | None, before: Leg) -> None:
        self._campaign = campaign
        self._book = campaign.rule_book
        self._units = units_of(campaign)
        self._route = route
        self._hex_km = hex_km  # as the source gives it
        self._terrain = before.terrain  # of the last leg
        self._by = before.by or self._book.means[0].name
        self._so_far = 0.0  # km, where the source gives running totals
        self._other_words: dict[str, str] = {}  # everyday words that were met, and the name for each
        named_units = {leg.unit or unit_named(leg.distance) for leg in route.legs} - {""}
        self._usual_unit = named_units.pop() if len(named_units) == 1 else self._units.distance.symbol

    def read(self) -> list[Leg]:
        route = self._route
        self._weigh_totals()
        legs: list[Leg] = []
        for written in route.legs:
            try:
                if legs and (stay := self._stay(written)):
                    legs[-1] = replace(legs[-1], stay=legs[-1].stay + stay)
                else:
                    legs.append(self._leg(written))
            except Refusal as refusal:
                route.left_out.append(written.left_out(str(refusal)))
        if self._other_words:
            pairs = ", ".join(f"“{excerpt(word)}” as {name}" for word, name in self._other_words.items())
            route.remarks.append(f"Read {pairs}.")
        return legs

    def _weigh_totals(self) -> None:
        """Figures that only ever rise may each be from the start. Counted from a 0, they are taken to be."""
        route = self._route
        found = [re.match(r"\d+", leg.distance.replace(",", "")) for leg in route.legs if not leg.origin]
        rises = [one and other and int(one[0]) < int(other[0]) for one, other in pairwise(found)]
        if route.running_total or not all(rises) or len(rises) + route.starts_at_zero < 2:
            return
        route.running_total = route.starts_at_zero and len(rises) > 1
        if not route.running_total:
            self._say("The distances are taken as legs. If they are running totals, head their column Total.")

    def _stay(self, written: WrittenLeg) -> int:
        """A row that takes time and goes nowhere is a stay at the place before it."""
        is_stay = normalize_name(written.cells.get("by", "")) == "stay" or not written.distance.strip("0.,")
        time = written.cells.get("time", "")
        return span_from_now(self._campaign, time) if is_stay and written.distance and time else 0

    def _leg(self, written: WrittenLeg) -> Leg:
        kilometres = self._length(written)
        if not written.to:
            raise Refusal("It names no place.")
        leg = self._with_land(Leg(checked_name(written.to), kilometres), written)
        for field, text in written.cells.items():
            try:
                leg = replace(leg, **self._fields_from(field, text))
            except Refusal as refusal:
                self._say(f"{written.where}: the {field} is left blank. {refusal}")
            except Unreadable as fault:
                self._say(f"{written.where}: {field} is left blank, since “{excerpt(text)}” {fault}.")
        return leg

    def _length(self, written: WrittenLeg) -> float:
        if not written.distance.strip("0.,"):
            raise Refusal("It gives no distance.")
        distance = self._distance(written)
        unit = distance.unit or written.unit or self._usual_unit
        if not (distance.unit or written.unit):
            self._say(f"Distances with no unit are taken as {unit}.")
        hex_km = self._hex_km or self._units.distance.hex_km
        kilometres = distance.kilometres(unit, hex_km)
        if unit == HEXES and hex_km:
            source = "as the text says" if self._hex_km else "as on the map"
            self._say(f"A hex is {self._units.distance.words(hex_km)}, {source}.")
        if unit == "leagues":
            self._say("A league is taken as 3 miles.")
        if distance.is_range:
            self._say(f"{written.where}: the middle of “{excerpt(written.distance)}” is taken.")
        if not self._route.running_total:
            return typed_length(self._units, f"{kilometres:.6f} km")
        if kilometres <= self._so_far:
            raise Refusal("It is no further from the start than the place before it.")
        length = typed_length(self._units, f"{kilometres - self._so_far:.6f} km")
        self._so_far = kilometres
        self._say("The distances are taken to be running totals, from the start.")
        return length

    def _distance(self, written: WrittenLeg) -> Distance:
        """A cell may say more, as “2 days (40 miles)”, “3 hexes (18 miles)” and “12 miles by road” do."""
        text = written.distance[:200]
        found = [read_distance(match[0], "The distance") for match in distances_in(text)]
        if not found and re.search(r"(?i)\b(?:day|hour|hr|week)s?\b", text):
            raise Refusal("It gives a time, but no distance.")
        if not found or text.startswith(("-", "−")):
            return read_distance(text, "The distance")
        best = min(found, key=lambda distance: distance.unit == HEXES)
        parts = [distance.amount for distance in found if distance.unit == best.unit]
        if len(parts) > 1 and "+" in text:
            return best._replace(amount=sum(parts))
        if len(parts) > 1:
            self._say(f"{written.where}: the first distance in “{excerpt(text)}” is taken.")
        return best

    def _with_land(self, leg: Leg, written: WrittenLeg) -> Leg:
        """What is not said is as on the leg before, unless that would sail on land or walk on the sea."""
        book = self._book
        terrain = self._named(written, "terrain") or find_terrain(book, _other_cells(written, "terrain"))
        by = self._named(written, "by") or find_means(book, _other_cells(written, "by"))
        means = find_named(by or self._by, book.means) or book.means[0]
        if "off road" in written.cells and not (terrain or means.afloat):
            terrain = find_terrain(book, "road" if is_nothing(written.cells["off road"]) else "off road")
        land = terrain or self._terrain
        # A terrain of the GM's own may well be water.
        if means.afloat and land not in _WATERS and find_named(land, shared_rule_book().terrains):
            if terrain and not by:
                by = self._guess(written, "means", book.means[0].name)
            elif water := find_named("sea" if means.is_ship else "river", book.terrains):
                terrain = self._guess(written, "terrain", water.name)
        elif not means.afloat and land in _WATERS and by and not terrain:
            terrain = self._guess(written, "terrain", book.terrains[0].name)
        elif not (means.afloat or by) and land in _SEAS and (ship := find_named("ship", book.means)):
            by = self._guess(written, "means", ship.name)
        elif means.afloat and not (by or terrain):
            self._guess(written, "means", means.name)
        self._terrain = terrain or self._terrain
        self._by = by or self._by
        return replace(leg, terrain=self._terrain, by=by)

    def _named(self, written: WrittenLeg, field: str) -> str | None:
        """Gives the terrain or the means in the cell that is meant for it."""
        text = written.cells.get(field, "")[:200]
        if not text:
            return None
        terrain = find_terrain(self._book, text)
        means = find_means(self._book, text)
        name = terrain if field == "terrain" else means
        if name and normalize_name(text).removesuffix("s") != normalize_name(name).removesuffix("s"):
            self._other_words[text] = name
        if not (terrain or means):
            rows = self._book.terrains if field == "terrain" else self._book.means
            hint = suggestion(text, (row.name for row in rows))
            what = "means" if field == "by" else field
            self._say(f"{written.where}: the {what} “{excerpt(text)}” is unknown, and is not used. {hint}")
        return name

    def _guess(self, written: WrittenLeg, what: str, name: str) -> str:
        self._say(f"{written.where}: the {what} is taken to be {name}.")
        return name

    def _fields_from(self, field: str, text: str) -> dict[str, Any]:
        match field:
            case "climate":
                return {"climate": typed_climate(self._campaign.all_climates, text[:200]).name}
            case "elevation":
                return {"elevation": typed_elevation(self._units, text)}
            case "stay" if not is_nothing(text):
                stay = typed_stay(self._campaign, text[:200])
                return {"stay": stay.minutes, "haven": stay.haven, "well": stay.well, "dry": stay.dry}
            case "haven" | "well":
                return {field: True} if _is_there(text) else {}
            case "water" | "grazing" | "firewood":
                return {field: read_tick(text)}
        return {}

    def _say(self, remark: str) -> None:
        if remark not in self._route.remarks:
            self._route.remarks.append(remark)


def _other_cells(written: WrittenLeg, field: str) -> str:
    """“Sea” may stand under Means, and “by road” after a distance."""
    other = "by" if field == "terrain" else "terrain"
    return ", ".join([written.cells.get(other, ""), written.cells.get("land", ""), written.distance])[:400]


def _is_there(text: str) -> bool:
    """A column of inns may have ticks, or their names."""
    try:
        return read_tick(text)
    except Unreadable:
        return not is_nothing(text)
