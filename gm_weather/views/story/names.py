"""Names people, beasts, places, land and times of day for the story."""

import re
from collections.abc import Sequence

from gm_weather.model.campaign import Campaign
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.text.phrases import listed
from gm_weather.views.beasts import herd_words
from gm_weather.views.log.log_lines import LogWording
from gm_weather.views.story.events import Event, Situation
from gm_weather.weather.sun import dawn_and_dusk

_MOST_NAMED = 6
_PREPOSITIONS = "above|among|at|behind|below|beneath|beside|between|by|in|inside|near|on|outside|under"
_TWILIGHT = 40  # minutes on each side of dawn and dusk
# Where one is in each land, and how one crosses it.
_LANDS = {
    "road": ("by the road", "along the road"),
    "plain": ("on the plain", "across the plain"),
    "desert": ("in the desert", "across the desert"),
    "ice": ("on the ice", "over the ice"),
    "mountain": ("in the mountains", "through the mountains"),
    "river": ("by the river", "along the river"),
    "deep river": ("by the river", "along the river"),
    "lake": ("by the lake", "across the lake"),
    "sea": ("on the coast", "along the coast"),
    "open sea": ("at sea", "across the open sea"),
}
# Each holds until that time.
_DAYTIME = (
    (10 * HOUR + 30, "in the morning"),
    (11 * HOUR + 40, "before noon"),
    (12 * HOUR + 40, "at noon"),
    (17 * HOUR, "in the afternoon"),
    (DAY, "in the evening"),
)
# Each holds for fewer minutes than that.
_WHILES = ((2, "a moment"), (25, "some minutes"), (45, "half an hour"), (2 * HOUR, "an hour"))


def in_land(terrain: str) -> str:
    return _LANDS[terrain][0] if terrain in _LANDS else terrain and f"in the {terrain}"


def across_land(terrain: str) -> str:
    return _LANDS[terrain][1] if terrain in _LANDS else terrain and f"through the {terrain}"


def across_lands(terrains: Sequence[str]) -> str:
    ways = [across_land(terrain).partition(" ") for terrain in terrains]
    if len({preposition for preposition, _, _ in ways}) == 1:
        return f"{ways[0][0]} {listed([land for _, _, land in ways])}"
    return listed([across_land(terrain) for terrain in terrains])


def while_words(minutes: int) -> str:
    return next((words for under, words in _WHILES if minutes < under), "hours")


def place_words(name: str) -> str:
    """Gives a name as it reads in the middle of a sentence."""
    if name.startswith(("The ", "A ", "An ", "Another ")):
        return name[0].lower() + name[1:]
    # “Lava cave” takes an article, where “Grim's farm” and “Red Rocks” do not.
    return f"the {name}" if re.fullmatch(r"[A-Z][a-z]+(?: (?!the )[a-z]+)+", name) else name


def spot_words(name: str) -> str:
    """A spot is more often described than named: “the ice field”, or “a spot behind a serac”."""
    if re.match(rf"(?i:{_PREPOSITIONS}) ", name):
        return f"a spot {name[0].lower()}{name[1:]}"
    words = place_words(name)
    return words.lower() if words == f"the {name}" else words


def whereabouts(situation: Situation) -> str:
    camp = situation.camp
    if camp.shelter == "underground":
        return f"in {spot_words(camp.spot)}" if camp.spot else "underground"
    if name := spot_words(camp.spot) or place_words(situation.place):
        return f"at {name}"
    if camp.aboard:
        return "at sea" if situation.terrain.endswith("sea") else f"aboard the {camp.vessel or 'boat'}"
    return "ashore" if camp.vessel and situation.terrain in ("", "open sea") else in_land(situation.terrain)


def _clock(campaign: Campaign, event: Event) -> tuple[int, int, int]:
    """Gives the event's time of day, and the times of dawn and dusk."""
    calendar = campaign.current_calendar
    day, time = divmod(event.minute + calendar.offset(campaign.chapters[event.chapter]), DAY)
    dawn, dusk = dawn_and_dusk(event.situation.latitude, calendar.solar_year, day)
    return time, dawn, dusk


def is_at_nightfall(campaign: Campaign, event: Event) -> bool:
    """Says whether it happened between dusk and midnight."""
    time, _, dusk = _clock(campaign, event)
    return time >= dusk - _TWILIGHT


def time_of_day(campaign: Campaign, event: Event) -> str:
    time, dawn, dusk = _clock(campaign, event)
    if abs(time - dawn) <= _TWILIGHT:
        return "at dawn"
    if abs(time - dusk) <= _TWILIGHT:
        return "at dusk" if time >= dusk - _TWILIGHT // 3 else "towards dusk"
    if time < dawn:
        return "in the small hours" if time < 4 * HOUR else "before dawn"
    if time > dusk:
        return "after dark" if time < 22 * HOUR else "late at night"
    return next(words for until, words in _DAYTIME if time < until)


class Names:
    def __init__(self, campaign: Campaign, species: dict[str, str]) -> None:
        """`species` maps each character's id to their species, in the order in which they are named."""
        self.of = LogWording(campaign).name
        self._species = species
        self._beasts = {row.name for row in campaign.rule_book.species if row.beast}

    def people(self, ids: Sequence[str]) -> list[str]:
        chosen = set(ids) - set(self.beasts(ids))
        return [who for who in self._species if who in chosen]

    def beasts(self, ids: Sequence[str]) -> list[str]:
        return [who for who in ids if self._species.get(who) in self._beasts]

    def group(self, name: str) -> str:
        """Gives a group's name as it reads in a sentence: “the Outlaws”, but “Ulf's men”."""
        words = place_words(name)
        is_personal = "'" in name or "’" in name or any(self.of(who) in name for who in self._species)
        return words if words != name or is_personal or name.startswith("the ") else f"the {name}"

    def party(self, situation: Situation) -> str:
        """Gives the subject of a sentence about what a group does."""
        travellers = self.people(situation.company)
        if len(travellers) == 1:
            return self.of(travellers[0])
        return "they" if travellers or not situation.company else self.some(situation.company, situation)

    def some(self, ids: Sequence[str], situation: Situation, *, name_all: bool = False) -> str:
        """Gives words such as “Ysolt and two of the horses”, or “everyone”."""
        people = self.people(ids)
        beasts = self.beasts(ids)
        herd = self.beasts(list(dict.fromkeys([*situation.company, *ids])))
        names = [self.of(who) for who in people]
        is_all = len(people) > 2 and set(self.people(situation.company)) <= set(people)
        if is_all and len(beasts) in (0, len(herd)) and not name_all:
            return "everyone"
        if len(names) > _MOST_NAMED + 1 and not (name_all and len(names) <= 3 * _MOST_NAMED):
            names[_MOST_NAMED - 3 :] = [f"{len(names) - _MOST_NAMED + 3} others"]
        if len(beasts) == 1 and self._species[beasts[0]].casefold() not in self.of(beasts[0]).casefold():
            names.append(f"{self.of(beasts[0])} the {self._species[beasts[0]].lower()}")
        elif beasts:
            names += herd_words([self._species[who] for who in beasts], [self._species[who] for who in herd])
        return listed(names)
