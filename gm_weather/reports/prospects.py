"""The outlook and the reasons for a stop, in plain words."""

from collections.abc import Sequence

from gm_weather.model.campaign import Campaign, TroubleKind
from gm_weather.model.character import Character
from gm_weather.play.choices import Choice, Choices
from gm_weather.play.outlook import Odds
from gm_weather.play.party import Party
from gm_weather.play.troubles import Trouble
from gm_weather.reports.log_lines import Tone
from gm_weather.reports.units import listed, rough_span, sentence
from gm_weather.rules import RULE_SETS, scores

CHOICE_TITLES: dict[Choice, str] = {
    "as is": "As things are",
    "dress": "Put on more",
    "wind": "Get out of the wind",
    "camp": "Make camp",
}
STOP_TITLES: dict[TroubleKind, str] = {
    "limit": "Someone passes their survivable limit",
    "down": "Someone collapses or is Incapacitated",
    "wounded": "Someone falls to half their hit points",
    "dead": "Someone dies",
    "stores": "A store runs short or out",
}
_MOST_NAMES = 4


def choice_words(choices: Choices, choice: Choice, character: Character) -> str:
    if choice == "dress" and (garment := choices.garment(character)):
        return f"Put on {garment}"
    if choice == "camp":
        fire = choices.lights_fire(choices.campaign.group_of(character))
        return (
            "Camp with a fire"
            if fire
            else "Camp in the shade"
            if choices.fears_heat(character)
            else "Make camp"
        )
    return CHOICE_TITLES[choice]


def percent(chance: float) -> str:
    """Never 0% for what can happen, nor 100% for what might not."""
    return f"{round(chance * 100) if chance in (0, 1) else min(99, max(1, round(chance * 100)))}%"


def odds_tone(odds: Odds) -> Tone:
    return "good" if not odds.down else "danger" if odds.down >= 0.5 or odds.dead >= 0.1 else "warning"


def odds_words(campaign: Campaign, odds: Odds) -> str:
    """Such as “Collapses in about 3 hours, may die in about 6 hours”."""
    if odds.dead_after == 0:
        return "Dead"
    falls = ("collapses", "collapse") if RULE_SETS[campaign.rules].counts_points else ("goes down", "go down")
    parts = []
    if odds.down_after == 0:
        parts.append("is down already")
    elif odds.down_after is not None and (odds.down, odds.down_after) != (odds.dead, odds.dead_after):
        parts.append(_likelihood(odds.down, *falls, odds.down_after))
    if odds.dead_after is not None:
        parts.append(_likelihood(odds.dead, "dies", "die", odds.dead_after))
    return sentence(", ".join(parts) or "comes through")


def odds_in_brief(odds: Odds) -> tuple[str, str]:
    """The figures, and when the next thing would happen."""
    figures = f"{percent(odds.down)} down, {percent(odds.dead)} dead"
    if odds.down_after:
        return figures, f"down in about {rough_span(odds.down_after)}"
    return figures, f"dead in about {rough_span(odds.dead_after)}" if odds.dead_after else "down already"


def _likelihood(chance: float, does: str, do: str, minutes: int) -> str:
    verb = does if chance >= 0.9 else f"probably {does}" if chance >= 0.5 else f"may {do}"
    return f"{verb} in about {rough_span(minutes)}"


def held_up_words(party: Party) -> str:
    names = [person.character.name for person in party.members if person.active and not person.course.pace]
    return f"{party.group.name} cannot travel until {listed(names)} can." if names else ""


def trouble_words(campaign: Campaign, troubles: Sequence[Trouble]) -> str:
    """Why the clock stopped: the worst news of each character, and each store."""
    down, points = ("has collapsed", "have collapsed"), RULE_SETS[campaign.rules].counts_points
    verbs = {
        Trouble("dead", ""): ("has died", "have died"),
        Trouble("limit", "", grave=True): ("could die within the hour",) * 2,
        Trouble("down", ""): down if points else ("is Incapacitated", "are Incapacitated"),
        Trouble("wounded", ""): ("is down to half their hit points", "are down to half their hit points"),
        Trouble("limit", ""): ("is past their survivable limit", "are past their survivable limit"),
    }
    untold = list(dict.fromkeys(each.who for each in troubles if each.kind != "stores"))
    sentences = []
    for sort, (one, many) in verbs.items():
        if sort.kind == "dead":
            struck = [who for who in untold if scores.is_dead(campaign.character(who))]
        else:
            struck = [who for who in untold if sort._replace(who=who) in troubles]
        untold = [who for who in untold if who not in struck]
        names = [campaign.name_of(who) for who in struck]
        if len(names) > _MOST_NAMES + 1:
            names[_MOST_NAMES:] = [f"{len(names) - _MOST_NAMES} others"]
        if names:
            sentences.append(f"{listed(names)} {one if len(names) == 1 else many}.")
    for trouble in troubles:
        if trouble.kind == "stores":
            state = (
                f"too little {trouble.store} left for everyone"
                if trouble.short
                else f"the {trouble.store} has run out"
            )
            sentences.append(f"{campaign.name_of(trouble.who)}: {state}.")
    return " ".join(sentences)
