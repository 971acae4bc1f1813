"""Holds the words for each reason that a group has for what it is doing. Every view takes them from here."""

from typing import NamedTuple

from gm_weather.model.group import Reason


class ReasonWords(NamedTuple):
    """`views/reason_text.py` fills in the names in braces."""

    panel: str
    moving: str = ""  # in the panel instead, while they travel
    at_sea: str = ""  # in the panel instead, where they cannot camp
    log: str = ""  # empty for the daily round, which is not worth telling
    players: str = ""  # on their screen, in place of what the group is doing
    odds: str = ""  # why they may be held up
    cause: str = ""  # in the story, of what held them up for days
    staying: str = ""  # in the story, of why they stayed


REASONS: dict[Reason, ReasonWords] = {
    "": ReasonWords(""),
    "march": ReasonWords("{marched} of {hours} hours done", at_sea="going on day and night"),
    "making up": ReasonWords(
        "making up the hours lost to the heat", log="making up the hours lost to the heat"
    ),
    "no water": ReasonWords(
        "marching by night, for want of water", log="marching by night, for want of water"
    ),
    "haven near": ReasonWords("going on, with shelter or water so near"),
    "place near": ReasonWords("going the last few minutes before they camp"),
    "pressing on": ReasonWords("pressing on into danger, at your word", log="pressing on"),
    "lost": ReasonWords(
        "lost{in_fog}, for another {lost_for}", log="lost", players="Lost", cause="losing the way"
    ),
    "storm": ReasonWords(
        "waiting for the wind to drop",
        moving="stopped by the wind",
        at_sea="hove to, until the wind drops",
        log="no headway against the wind",
        players="Stormbound",
        odds="too much wind to sail",
        cause="the wind",
        staying="waiting for the wind to drop",
    ),
    "impassable": ReasonWords(
        "the way is impassable",
        log="the way is impassable",
        players="The way is impassable",
        odds="the way is impassable",
        cause="the impassable way",
        staying="unable to go on",
    ),
    "in water": ReasonWords(
        "held up while {who_are} in the water",
        log="someone is in the water",
        players="Held up, with someone in the water",
        odds="{who} is in the water",
    ),
    "fallen": ReasonWords(
        "{fallen}",
        log="held up by the fallen",
        players="Unable to go on",
        odds="{who} can neither walk nor be carried",
        cause="care for the fallen",
        staying="unable to go on",
    ),
    "recovering": ReasonWords(
        "resting for the day, after all were down",
        log="recovering after all were down",
        odds="all go down",
        cause="care for the fallen",
        staying="getting their strength back",
    ),
    "better off": ReasonWords(
        "keeping to their camp while anyone needs it", staying="getting their strength back"
    ),
    "cold": ReasonWords(
        "waiting out the {cold}, for {who}",
        log="sheltering from the cold",
        players="Sheltering from the cold",
        odds="too cold for {who}",
        cause="the cold",
        staying="sheltering from the cold",
    ),
    "heat": ReasonWords(
        "waiting out the heat, for {who}",
        log="sheltering from the heat",
        players="Sheltering from the heat",
        odds="too hot for {who}",
        cause="the heat",
        staying="sheltering from the heat",
    ),
    "blinded": ReasonWords(
        "waiting out the storm, which hides the way",
        log="sheltering from the storm",
        players="Sheltering from the storm",
        odds="a storm hides the way",
        cause="the storm",
        staying="sheltering from the storm",
    ),
    "day done": ReasonWords("done for the day"),
    "time to camp": ReasonWords("waiting for {march_time}"),
    "midday": ReasonWords("waiting out the heat of the day"),
    "sheltered": ReasonWords("staying until you send them on"),
    "underground": ReasonWords("staying below until you send them on"),
    "stay": ReasonWords("staying until {end}"),
    "rest": ReasonWords("resting until {end}"),
    "forage": ReasonWords("foraging until {end}"),
    "order": ReasonWords("waiting, for now", moving="going on at your word"),
}
TOLD_REASONS = frozenset(reason for reason, words in REASONS.items() if words.log)
