"""Words the entries that record a whole new state, by what has changed in it."""

from collections.abc import Callable

from gm_weather.engine.surroundings.environment import air_underground
from gm_weather.model.arithmetic import round_half_away
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import CHARACTER_FIELDS
from gm_weather.model.entries import (
    CampChange,
    CharacterChange,
    SkyChange,
    StateChange,
)
from gm_weather.model.names import find_named
from gm_weather.model.rule_book import EffectKind
from gm_weather.text.cells import LogLine
from gm_weather.text.numbers import number, signed
from gm_weather.text.phrases import joined, listed, sentence
from gm_weather.text.reasons import REASONS, TOLD_REASONS
from gm_weather.text.travel_words import FIRE_OUT, shelter_line
from gm_weather.text.units import units_of
from gm_weather.text.weather_words import air_line, air_words, effect_does, fall_words, weather_line
from gm_weather.views.group_text import camp_words
from gm_weather.weather.sky import weather_at

_DRESSED = {None: "judged by what they wear", True: "suitably dressed", False: "unsuitably dressed"}


class ChangeWording:
    def __init__(self, campaign: Campaign, name: Callable[[str], str]) -> None:
        """`name` gives the name for an id."""
        self._campaign = campaign
        self._units = units_of(campaign)
        self._name = name

    def _effects(self, change: StateChange, effects: tuple[EffectKind, ...]) -> list[str]:
        """Words the effects that begin or end with a change."""
        begun = [effect for effect in effects if effect.name in change.began or not change.changed]
        parts = [
            f"{effect.name} ({does})" if (does := effect_does(self._units, effect)) else effect.name
            for effect in begun
        ]
        return parts + [f"{name} ends" for name in change.ended]

    def character(self, change: CharacterChange) -> LogLine:
        state = change.state
        wearing = f"wearing {listed(state.wearing) or 'ordinary clothes'}"
        switches = {name: info.words for name, info in CHARACTER_FIELDS.items() if info.words}
        if change.changed:
            words = {
                "name": f"now named {state.name}",
                "group": f"joins {self._name(state.group)}",
                "species": f"now {state.species}",
                "wearing": wearing,
                "in_water": "out of the water"
                if state.in_water is None
                else f"in water of {self._units.temperature(round_half_away(state.in_water))}",
                "suitably_dressed": _DRESSED[state.suitably_dressed],
                "tended": "bedded down" if state.tended else "no longer bedded down",
                "carried": "carried" if state.carried else "no longer carried",
                "armour_off": "armour taken off" if state.armour_off else "armour on again",
            } | {name: pair[getattr(state, name)] for name, pair in switches.items()}
            species = find_named(state.species, self._campaign.rule_book.species)
            if state.aside and species and species.beast:
                words["aside"] = "left behind"
            implied = ("tended", "resting") if "carried" in change.changed else ()
            parts = [words[name] for name in change.changed if name in words and name not in implied]
        else:
            parts = [f"joins {self._name(state.group)}: {state.species}", wearing if state.wearing else ""]
            parts += [pair[1] for name, pair in switches.items() if getattr(state, name)]
        text = joined(parts + self._effects(change, state.effects)) or "effects change"
        return LogLine("character", sentence(text), tone="quiet")

    def camp(self, change: CampChange) -> LogLine:
        camp = change.state
        parts = []
        changed = set(change.changed)
        if "vessel" in changed and camp.terrain and not camp.vessel:
            parts.append(f"goes ashore ({camp.terrain})")
        if not changed or "activity" in changed:
            # Setting out is what the start of a leg says.
            parts.append(camp_words(camp, starting=bool(changed) and camp.activity != "travel"))
        elif camp.aboard and changed & {"shelter", "fire"}:
            # The rules count a cabin as a tent, which is no word for it.
            parts.append(
                FIRE_OUT[camp.fire_out] if camp.fire_out else "aboard, by a fire" if camp.fire else "aboard"
            )
        elif changed & {"shelter", "fire"}:
            parts.append(shelter_line(camp.shelter, 0 if camp.fire_out else camp.fire))
            if camp.fire_out:
                parts.append(FIRE_OUT[camp.fire_out])
            elif "fire" in changed and not camp.fire:
                parts.append("the fire is out")
        elif camp.fire_out and "fire_out" in changed:
            parts.append(FIRE_OUT[camp.fire_out])
        elif changed == {"fire_out"}:
            parts.append("the fire burns again")
        if changed & {"reason", "waiting_for"} and (camp.reason in TOLD_REASONS or not parts):
            whom = self._name(camp.waiting_for)
            why = REASONS[camp.reason].log or camp_words(camp)
            if (camp.reason, camp.activity) == ("fallen", "halt"):
                why, whom = "nobody is left standing", ""
            elif camp.reason in ("in water", "fallen"):
                whom = ""
            parts.append(f"{why} ({whom})" if whom else why)
        if "terrain" in changed and camp.terrain and (camp.reason == "march" or not parts):
            parts.append(f"the land is {camp.terrain}")
        if "shelter" in changed and camp.shelter != "underground" and self._was_underground(change):
            parts.insert(0, "comes up")
        elif "shelter" in changed and camp.shelter == "underground":
            parts = ["goes underground"]
        if camp.spot and "spot" in changed:
            parts.append(f"at {camp.spot}")
        if "air" in changed and camp.shelter == "underground":
            air = air_underground(self._campaign.rules_at(change.minute).rule_book, camp.air)
            parts.append(f"the air is {air_words(self._units, air)}, humidity {number(air.humidity)}%")
        result = self._units.distance.words(change.covered) if change.covered else ""
        if "name" in change.changed:
            parts.append(f"now named {camp.name}")
        if "secret" in change.changed:
            parts.append(f"its name is {'kept from' if camp.secret else 'shown to'} the players")
        text = ", ".join(parts + self._effects(change, camp.effects)) or camp_words(camp)
        return LogLine("camp", sentence(text), result, "quiet")

    def _was_underground(self, change: CampChange) -> bool:
        before = self._campaign.log.last(CampChange, change.who, change.minute - 1)
        return before is not None and before.state.shelter == "underground"

    def sky(self, change: SkyChange) -> LogLine:
        sky = change.state
        parts = [f"{name} ends" for name in change.ended]
        parts += [
            f"{plan.title} begins" for plan in sky.plans if plan.title in change.began or not change.changed
        ]
        if sky.generator and ("generator" in change.changed or not change.changed):
            high = (
                f" at {self._units.elevation.words(sky.generator.elevation)}"
                if sky.generator.elevation
                else ""
            )
            parts.insert(0, f"{sky.generator.climate.title} climate{high}")
        if change.weather is None:
            book = self._campaign.rules_at(change.minute).rule_book
            text = weather_line(book, self._units, weather_at(book, sky, change.minute))
        else:
            falls = fall_words(change.strength, change.falling) if change.falling else ""
            text = joined([air_line(self._units, change.weather), falls])
        if sky.weather_number is not None:
            text += f", weather number {signed(sky.weather_number)}"
        return LogLine("weather", f"{', '.join(parts) or 'Weather'}: {text}", tone="quiet")
