"""The weather and the party as a few lines to paste into a chat, where no table would stay in line."""

from gm_weather.model.campaign import Campaign
from gm_weather.play.engine import standing
from gm_weather.play.person import Person
from gm_weather.reports import roster
from gm_weather.reports.conditions import group_line, lasts, meaning
from gm_weather.reports.handouts.blocks import joined, one_line
from gm_weather.reports.status import now_line

# How each of the roster's columns reads in a sentence.
_PHRASES = {
    "Feels like": "feels like {}",
    "Gap": "gap {}",
    "Each hour": "{} an hour",
    "Fatigue": "fatigue {}",
    "Hit points": "hit points {}",
    "Skills": "skills {}",
    "Exposure": "exposure roll in {}",
    "Thirst": "thirst roll in {}",
    "Hunger": "hunger roll in {}",
}


def chat_text(campaign: Campaign) -> str:
    lines = [f"{campaign.name}: {now_line(campaign)}"]
    for party in standing(campaign).parties:
        if not party.members and campaign.characters:
            continue
        stores = [
            f"{store.capitalize()} for {days}" for store in party.stores if (days := lasts(party, store))
        ]
        lines += ["", f"{party.group.name}: {group_line(party)}", ". ".join([*meaning(party), *stores]) + "."]
        lines += [f"• {_person(campaign, person)}" for person in party.members]
    return "\n".join(map(one_line, lines))


def _person(campaign: Campaign, person: Person) -> str:
    cells = dict(zip(roster.COLUMNS[campaign.rules], roster.cells(person), strict=True))
    parts = [f"{person.character.name}: {cells['State'].words}"]
    if not person.active:
        return parts[0]
    parts.append("wet" * person.wet)
    for column, cell in cells.items():
        if column in _PHRASES and cell.text != roster.NOTHING:
            words = cell.words if column == "Skills" else cell.text
            if column == "Each hour" and not words.startswith("regains"):
                words = f"loses {joined([cell.text, cell.detail], ' and ')}"
            parts.append(_PHRASES[column].format(words))
    return joined(parts, "; ")
