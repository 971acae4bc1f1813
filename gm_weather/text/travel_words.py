"""Says what a group is doing, and how it travels."""

from gm_weather.model.entries import Belonging, CampState
from gm_weather.model.group import ActivityName
from gm_weather.model.limits import MAX_FIRE
from gm_weather.model.rule_book import ShelterName

ACTIVITIES: dict[ActivityName, str] = {"travel": "Travel", "halt": "Halt", "camp": "Camp"}
FIRE_OUT = {"rain": "the rain drowns the fire", "wind": "the wind blows the fire out"}
BELONGING_WORDS: dict[Belonging, str] = {
    "shelter": "tents",
    "fire": "tinder",
    "food": "food",
    "water": "water",
    "firewood": "firewood",
    "clothing": "clothing",
    "bedding": "bedding",
    "armour": "armour",
    "beasts": "beasts",
    "ship": "ship",
}
_FIRE_NAMES = ("no fire", "small fire", "camp fire", "large fire", "bonfire")
USUAL_FIRES = {size: name.capitalize() for size, name in enumerate(_FIRE_NAMES)}
FIRES = USUAL_FIRES | {size: f"Bonfire, size {size}" for size in range(len(_FIRE_NAMES), MAX_FIRE + 1)}
_DOING: dict[ActivityName, tuple[str, str]] = {
    "travel": ("sets out", "travelling"),
    "halt": ("halts", "halted"),
    "camp": ("makes camp", "camped"),
}
_PLACES: dict[ShelterName, str] = {
    "open": "in the open",
    "windbreak": "behind a windbreak",
    "tent": "in a tent",
    "indoors": "indoors",
    "haven": "in a haven",
    "underground": "underground",
}


def fire_name(intensity: int) -> str:
    return _FIRE_NAMES[min(intensity, len(_FIRE_NAMES) - 1)]


def shelter_line(shelter: ShelterName, fire: int) -> str:
    """Gives words such as “in a tent with a camp fire”."""
    if fire and shelter != "haven":
        return f"{_PLACES[shelter]} with a {fire_name(fire)}"
    return _PLACES[shelter]


def activity_line(camp: CampState, *, starting: bool = False) -> str:
    """Gives words such as “halted in a tent”, or when it is `starting`, “halts in a tent”."""
    begins, doing = _DOING[camp.activity]
    if camp.activity == "travel" and camp.aboard and not starting:
        return "hove to" if camp.reason == "storm" else "under way"
    if camp.activity == "travel":
        return begins if starting else doing
    if camp.aboard:
        return "stops, with all aboard" if starting else "resting aboard"
    if camp.shelter == "haven":
        return "rests in a haven" if starting else "resting in a haven"
    if camp.reason == "fallen" and camp.activity == "halt":
        begins, doing = "lies", "lying"
    elif camp.unpitched:
        begins, doing = "rests", "resting"
    elif camp.shelter == "underground" and camp.activity == "halt":
        return f"{'halts ' if starting else ''}{shelter_line(camp.shelter, camp.fire)}"
    ashore = " ashore" if camp.vessel and camp.shelter != "underground" else ""
    return f"{begins if starting else doing}{ashore} {shelter_line(camp.shelter, camp.fire)}"


def means_words(means: str) -> str:
    return {"foot": "on foot", "riding": "riding"}.get(means, f"by {means}")
