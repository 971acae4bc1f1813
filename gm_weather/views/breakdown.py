"""Gives one character's sum from the rule set, and adds what holds under every rule set."""

from gm_weather.engine.snapshot import CharacterSnapshot
from gm_weather.rulesets.status import Breakdown
from gm_weather.text.spans import span_words


def breakdown_of(member: CharacterSnapshot) -> Breakdown:
    breakdown = member.status.breakdown
    if member.dead:
        return breakdown._replace(verdict="Dead", tone="danger", notes=())
    if member.character.aside:
        return breakdown._replace(verdict="Set aside: time does not touch them", tone="quiet", notes=())
    notes = list(breakdown.notes)
    if member.character.wet and member.character.in_water is None:
        notes.append(
            f"Dry in {span_words(member.until_dry, 2)}" if member.until_dry else "Wet, and not drying"
        )
    notes += [
        f"Without {name} for {span_words(minutes, 2)}" for name, minutes in member.minutes_without.items()
    ]
    notes += [f"On half rations of {name}" for name in member.half_rations]
    return breakdown._replace(notes=tuple(notes))
