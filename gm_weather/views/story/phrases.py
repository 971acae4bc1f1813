"""Lists each kind of event that the story tells, with its words and its weight."""

from enum import IntEnum
from typing import Literal, NamedTuple

from gm_weather.model.entries import Belonging
from gm_weather.model.minutes import DAY, HOUR


class Weight(IntEnum):
    """A recap that is too long loses its lightest sentences first."""

    ROUTINE = 0  # news while it is fresh, and no part of the story
    MINOR = 1  # told, but the day is still a quiet one
    NOTABLE = 2
    ARRIVAL = 3  # which leaves the day a quiet one too
    FALL = 4
    DEATH = 5


ROUTINE, MINOR, NOTABLE, ARRIVAL, FALL, DEATH = Weight
Role = Literal["", "departure", "arrival", "stop", "going on", "weather", "hardship", "fall", "rising"]


class Phrase(NamedTuple):
    """`words.py` fills in the names in braces. {who} is those whom it befell, or else the party."""

    rest: str
    weight: Weight = MINOR
    repeated: Weight | None = None  # its weight if it has happened lately, where that is less
    role: Role = ""
    within: int = DAY  # minutes, in which the same again on that day is told with it
    subject: str = "{who}"


# fmt: off
PHRASES: dict[str, Phrase] = {
    # The way
    "left": Phrase("{left} {name} {time} {for_goal}", role="departure", within=0),
    "set out": Phrase("{set_out} {time} {bound}", role="departure", within=0),
    "turned": Phrase("turned {towards} {time}", role="departure", within=0),
    "started": Phrase("{set_out} {name} {towards}"),
    "broke camp": Phrase("{went} on {time} {towards}", ROUTINE, role="going on"),
    "went on": Phrase("{went} on {time}", role="going on"),
    "night march": Phrase("{set_out} {time} to travel by night", NOTABLE, ROUTINE, "going on"),
    "made up": Phrase("{went} on {time} to make up the lost hours", role="going on"),
    "found the way": Phrase("found the way again {time}", role="going on"),
    "travelled": Phrase("{went} on {name} {towards}"),
    "travelled from there": Phrase("went on {name} {towards}", subject="from there {who}"),
    "slowed": Phrase("slowed {them} badly {often}", subject="{cause}"),
    "reached": Phrase("{reached} {time}", ARRIVAL, role="arrival", within=0),
    "came by": Phrase("came by way of {cause} to {name}", ARRIVAL, role="arrival"),
    "restocked": Phrase("{reached} {time}, and took on food", ARRIVAL, role="arrival"),
    "watered": Phrase("{reached} {time}, and filled their waterskins", ARRIVAL, role="arrival"),
    "dry well": Phrase("reached {name} {time}, and found the well dry", FALL, role="arrival", within=0),
    "embarked": Phrase("went aboard {vessel} {time}", NOTABLE, MINOR),
    "landed": Phrase("came ashore {where} {time}", FALL, within=0),
    "spot": Phrase("{came_to} {name} {time}", NOTABLE, within=0),
    "returned": Phrase("{returned_to} {name} {time}", NOTABLE, within=0),
    "went below": Phrase("went underground {time}", NOTABLE, within=0),
    "went down into": Phrase("went down into {name} {time}", NOTABLE),
    "came up": Phrase("climbed to the surface {time}", NOTABLE, within=0),
    "began at": Phrase("{were} {where} {time}"),
    "stayed": Phrase("stayed {name}"),
    # Stops
    "camped": Phrase("made camp {where} {time}", ROUTINE),
    "camped by a fire": Phrase("made camp {where} {time}, with a fire {name}", NOTABLE, within=0),
    "stopped": Phrase("stopped {where} {time}", ROUTINE),
    "sheltered": Phrase("made camp {where} {time} to shelter from {cause}", NOTABLE, MINOR, "stop"),
    "kept in": Phrase("stayed {in_camp} to shelter from {cause}", NOTABLE, MINOR, "stop"),
    "lay to": Phrase("lay to {time} to shelter from {cause}", NOTABLE, MINOR, "stop"),
    "lost": Phrase("lost the way {again} {where} {time}", NOTABLE, MINOR, "stop"),
    "storm": Phrase("could make no headway against the wind", NOTABLE, MINOR, "stop", subject="{vessel}"),
    "impassable": Phrase("found the way impassable {where} {time}", NOTABLE, MINOR, "stop"),
    "fallen": Phrase("could not go on without {whom}", NOTABLE, MINOR, "stop"),
    "all fallen": Phrase("lay where they fell", NOTABLE, MINOR, "stop"),
    "recovering": Phrase("rested for what was left of the day", NOTABLE, MINOR, "stop"),
    "held up": Phrase("held {them} up {often}", role="stop", subject="{cause}"),
    "pressed on": Phrase("pressed on through the {name}{despite}", NOTABLE, MINOR),
    # Answers, by the question and the answer's key
    "danger: wait": Phrase("chose to wait {it_out}", NOTABLE, MINOR),
    "danger: press on": Phrase("chose to press on through the {name}{despite}", NOTABLE, MINOR),
    "danger: press on regardless": Phrase("chose to press on through the {name}, come what might", NOTABLE),
    "danger: go back": Phrase("chose to turn back for {name}", NOTABLE),
    "fallen beast: wait": Phrase("chose to wait", NOTABLE, MINOR),  # to leave it is "left behind"
    "beasts' share: share": Phrase("chose to share their {name} with the beasts", NOTABLE, MINOR),
    "beasts' share: keep": Phrase("chose to keep their {name} from the beasts", NOTABLE, MINOR),
    "push on: camp": Phrase("chose to camp short of {name} {time}"),
    "push on: push on": Phrase("chose to push on for {name} rather than camp", NOTABLE),
    "long march: camp": Phrase("chose to camp after a full day's march"),
    "long march: march on": Phrase("chose to march on after a full day on the road", NOTABLE, MINOR),
    "meeting: go on": Phrase("met {name} {where} {time}, and went on", NOTABLE),
    "meeting: halt": Phrase("met {name} {where} {time}, and halted", NOTABLE),
    "meeting: rejoin": Phrase("met {name} {where} {time}", NOTABLE),
    # The weather
    "storm began": Phrase("{cause} {time}", NOTABLE, role="weather", subject="{name}"),
    "weather began": Phrase("{cause} {time}", role="weather", subject="{name}"),
    "wind rose": Phrase("rose to {name} {time}", NOTABLE, role="weather", subject="the wind"),
    "blowing": Phrase("was blowing", NOTABLE, role="weather", subject="{name}"),
    "blew on": Phrase("blew on", role="weather", subject="{name}"),
    "died down": Phrase("died down {time}", role="weather", subject="{name}"),
    "plan began": Phrase("began {time}", subject="“{name}”"),
    # What it did to them
    "withstood": Phrase("withstood {cause}", ROUTINE, role="hardship"),
    "tired": Phrase("began to tell on {them}", MINOR, ROUTINE, "hardship", subject="{cause}"),
    "worn": Phrase("{wore_down} {again}", NOTABLE, MINOR, "hardship", subject="{cause}"),
    "harmed": Phrase("{did} {them} real harm {again}", NOTABLE, MINOR, "hardship", subject="{cause}"),
    "spent": Phrase("left {them} barely able to stand", NOTABLE, MINOR, "hardship", subject="{cause}"),
    "collapses": Phrase("collapsed {from_cause} {again} {time}", FALL, MINOR, "fall", 2 * HOUR),
    "incapacitated": Phrase("went down {from_cause} {again} {time}", FALL, MINOR, "fall", 2 * HOUR),
    "faints": Phrase("fell unconscious {from_cause} {again} {time}", FALL, None, "fall", 2 * HOUR),
    "dies": Phrase("died {of_cause} {time}", DEATH, None, "fall", 2 * HOUR),
    "came round": Phrase("came round {time}, too weak to stand", NOTABLE, MINOR, "rising", 2 * HOUR),
    "rises": Phrase("got up again {time}", NOTABLE, MINOR, "rising", 2 * HOUR),
    "carried": Phrase("had to be carried", NOTABLE, ROUTINE, within=0),
    "recovered": Phrase("got some rest", ROUTINE),
    "hurt": Phrase("got hurt {time} {cause}", NOTABLE, within=HOUR),
    "wearied": Phrase("lost strength {cause}", NOTABLE),
    "restored": Phrase("regained some strength {time} {cause}", within=HOUR),
    "healed": Phrase("{were} healed {time} {cause}", within=HOUR),
    "in water": Phrase("went into the {name} {time}", NOTABLE),
    "out of water": Phrase("{got_out}", NOTABLE, subject="after {name} in the water {who}"),
    "soaked": Phrase("got soaked", MINOR, ROUTINE),
    # Gear, stores and company
    "gear lost": Phrase("{lost_their}", FALL, within=0),
    "ship lost": Phrase("lost the ship {time}, and took to a boat", FALL, within=0),
    "wrecked": Phrase("lost the ship {time}", FALL),  # with people in the water
    "collected": Phrase("collected {whom}", NOTABLE, within=0),
    "left behind": Phrase("left {whom} behind", NOTABLE, within=0),
    "armour packed": Phrase("had to pack their armour", MINOR, ROUTINE),
    "put on": Phrase("put on the {name}", ROUTINE, within=0),
    "took off": Phrase("no longer wore the {name}", ROUTINE, within=0),
    "gave": Phrase("gave {whom} the {name}", NOTABLE, within=0),
    "took from": Phrase("took the {name} from {whom}", NOTABLE, within=0),
    "effect began": Phrase("took effect on {them}", subject="{name}"),
    "effect ended": Phrase("wore off", ROUTINE, subject="{name}"),
    "windbreak": Phrase("got out of the wind", MINOR, ROUTINE),
    "fire lit": Phrase("lit a fire", MINOR, ROUTINE),
    "fire fed": Phrase("built up the fire", MINOR, ROUTINE),
    "fire out": Phrase("put the fire out", subject="the {cause}"),
    "no wood": Phrase("burnt out {time}", NOTABLE, subject="the last of the firewood"),
    "ran out": Phrase("had run out", NOTABLE, ROUTINE, subject="their {name}"),
    "divided": Phrase("shared out what little {name} there was", NOTABLE, ROUTINE),
    "half rations": Phrase("lived on half rations of {name}", NOTABLE, ROUTINE),
    "went without": Phrase("went without {wanted} {again}", NOTABLE, MINOR),
    "foraged": Phrase("brought in {name}", subject="foraging"),
    "kept the way": Phrase("kept them from getting lost"),
    "joined": Phrase("joined {others} {where} {time}", NOTABLE, within=0),
    "parted": Phrase("parted from {others} {time}", NOTABLE, within=0),
    "removed": Phrase("left the party", NOTABLE, within=0),
    "note": Phrase("{name}", NOTABLE, within=0),
}
# A crowded day does without these, the first soonest.
DETAILS = ("weather began", "all fallen", "tired", "soaked", "wearied", "worn")
REGROUPINGS = ("joined", "parted")
# Each role or kind is told after these kinds of the same minute, in whatever order they were logged.
TOLD_AFTER = {
    "weather": ("came up",),
    "departure": ("collected", "left behind"),
    "going on": ("collected", "left behind"),
    "in water": ("wrecked",),
    "slowed": ("left", "set out", "turned"),
    "fire lit": ("spot", "returned", "went down into", "landed"),
}
# fmt: on
CAUSES = {"cold": "the cold", "heat": "the heat", "effort": "the effort", "water": "the cold water"}
# Things that are lost together go by one name, so those come first.
BELONGINGS: dict[tuple[Belonging, ...], str] = {
    ("shelter", "fire"): "camping gear",
    ("food", "water", "firewood"): "stores",
    ("shelter",): "tent",
    ("fire",): "means of making fire",
    ("food",): "food",
    ("water",): "water",
    ("firewood",): "firewood",
    ("clothing",): "clothes",
    ("bedding",): "bedding",
    ("armour",): "armour",
    ("beasts",): "beasts",
}
