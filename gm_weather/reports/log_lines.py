"""Log entries put into words, in the GM's units."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from gm_weather.model import entries as facts
from gm_weather.model.base import HOUR
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Reading
from gm_weather.model.rule_book import EffectKind
from gm_weather.play.weather import weather_at
from gm_weather.reports import conditions
from gm_weather.reports.units import Scale, counted, dice, listed, number, sentence, signed, span
from gm_weather.rules import RULE_SETS

Tone = Literal["plain", "quiet", "good", "warning", "danger"]

# The kinds of event that the log is filtered by.
KINDS: dict[str, tuple[type[facts.Dated], ...]] = {
    "Losses and rolls": (facts.Loss, facts.Roll, facts.Fate),
    "Recovery": (facts.Recovery, facts.Rested),
    "Collapses and deaths": (facts.Fate,),
    "Weather and camp": (facts.SkyChange, facts.CampChange, facts.Warmth, facts.RainRoll),
    "Clothing and effects": (facts.KitChange,),
    "Stores": (facts.Rations, facts.Stock),
    "GM's actions": (facts.Act, facts.Turn),
    "Notes": (facts.Note,),
}


class Line(NamedTuple):
    cause: str  # one word for a script; only an Endurance roll has exposure, thirst or hunger
    text: str
    result: str = ""
    tone: Tone = "plain"


def reading_words(scale: Scale, reading: Reading) -> str:
    if reading.weather_number is not None:
        return f"weather {signed(reading.weather_number)}, gap {abs(reading.beyond)}"
    side = "below" if reading.beyond < 0 else "above"
    beyond = scale.degrees(abs(reading.beyond))
    return f"feels like {scale.rounded(reading.temperature)}, {beyond} {side} optimal"


class Narrator:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._scale = Scale(campaign.units)
        self._names: dict[str, str] = {}
        self._offsets: dict[int, int] = {}
        self._readings: dict[Reading, str] = {}

    def name(self, who: str) -> str:
        if who not in self._names:
            self._names[who] = self._campaign.name_of(who)
        return self._names[who]

    def date(self, entry: facts.Dated) -> int:
        if entry.chapter not in self._offsets:
            self._offsets[entry.chapter] = self._campaign.date_of(entry) - entry.minute
        return entry.minute + self._offsets[entry.chapter]

    def line(self, entry: facts.Entry) -> Line:
        return _WORDING[type(entry)](self, entry)

    def _loss(self, loss: facts.Loss) -> Line:
        if loss.reading not in self._readings:
            self._readings[loss.reading] = reading_words(self._scale, loss.reading)
        text = sentence(("at worst " if loss.varied else "") + self._readings[loss.reading])
        if loss.minutes != HOUR:
            text += f", for {span(loss.minutes)}"
        result = f"{signed(-loss.fatigue_lost)} FP → {number(loss.fatigue)}"
        if loss.sets:
            text += (
                f". {dice(loss.fatigue_dice, loss.sets, loss.flat)}: {loss.fatigue_roll + loss.flat}"
                f", {dice(loss.wound_dice, loss.sets)}: {loss.wound_roll}"
            )
            result += f", {signed(-loss.hit_points_lost)} HP → {loss.hit_points}"
        return Line("cold" if loss.reading.beyond < 0 else "heat", text, result)

    def _recovery(self, gain: facts.Recovery) -> Line:
        rolled = f"{dice(gain.dice)}: {gain.roll}"
        if gain.of == "fatigue":
            return Line(
                "rest", f"Rests an hour in comfort. {rolled}", f"+{gain.gained} FP → {number(gain.fatigue)}"
            )
        return Line("healing", f"Heals naturally. {rolled}", f"+{gain.gained} HP → {gain.hit_points}")

    def _roll(self, roll: facts.Roll) -> Line:
        danger = "Half rations" if roll.half_rations else roll.danger.capitalize()
        needs = f"{roll.target}{'' if roll.grade == 'Standard' else f' ({roll.grade})'}"
        how = {
            "no dice": "too weak to roll",
            "waived": "roll waived by the GM",
            "player": f"player rolled {roll.roll} against Endurance {needs}",
            "program": f"rolled {roll.roll} against Endurance {needs}",
        }[roll.by]
        result = f"Fails → {roll.level}" if roll.failed else "Waived" if roll.by == "waived" else "Succeeds"
        return Line(roll.danger, f"{danger}: {how}", result, "warning" if roll.failed else "plain")

    def _rested(self, rested: facts.Rested) -> Line:
        return Line("rest", f"Recovers after {span(rested.minutes)} of rest", f"→ {rested.level}")

    def _fate(self, fate: facts.Fate) -> Line:
        if fate.fate == "rises":
            return Line("rising", "Gets up again.", tone="good")
        cause, verb, by = {
            "collapses": ("collapse", "Collapses", "from"),
            "incapacitated": ("collapse", "Is Incapacitated", "by"),
            "dies": ("death", "Dies", "of"),
        }[fate.fate]
        why = f"the {fate.cause}" if fate.cause in ("cold", "heat") else fate.cause
        return Line(cause, f"{verb} {by} {why}." if why else f"{verb}.", tone="danger")

    def _act(self, act: facts.Act) -> Line:
        wounds = f"{signed(act.change)} HP → {act.hit_points}"
        text, result = {
            "eats": ("Eats", ""),
            "drinks": ("Drinks", ""),
            "leaves": ("Leaves the campaign", ""),
            "healed": ("Is healed", wounds),
            "harmed": ("Is harmed", wounds),
            "fatigue": ("The GM sets fatigue", f"{signed(act.change)} FP → {number(act.fatigue)}"),
            "level": ("The GM sets fatigue", f"→ {act.level}"),
        }[act.act]
        return Line("gm", text, result)

    def _rations(self, rations: facts.Rations) -> Line:
        parts = [f"Draws {number(rations.drawn)} {rations.store}"] * bool(rations.drawn)
        if rations.without:
            parts.append(f"No {rations.store} for {listed([self.name(who) for who in rations.without])}")
        tone: Tone = "warning" if rations.without else "quiet"
        return Line("rations", ". ".join(parts), f"{number(rations.left)} left", tone)

    def _stock(self, stock: facts.Stock) -> Line:
        if stock.burnt:
            return Line("stores", "The last firewood burns out", tone="warning")
        unit = "hour" if stock.store == "firewood" else "person-day"
        amount = "plenty" if stock.left is None else counted(stock.left, unit)
        return Line("stores", f"{stock.store.capitalize()}: {amount}", tone="quiet")

    def _warmth(self, fire: facts.Warmth) -> Line:
        text = f"The fire warms them. {dice(fire.dice, fire.intensity)}: {fire.roll}"
        return Line("fire", text, f"fire {self._scale.change(fire.warmth)}", "quiet")

    def _rain_roll(self, rain: facts.RainRoll) -> Line:
        text = f"Roll for rain: {rain.roll} against {rain.chance}%"
        if not rain.falling:
            return Line("weather", text, "None")
        falls = conditions.fall_words(self._campaign.rule_book, rain.rate, rain.falling)
        return Line(
            "weather", f"{text}. {number(rain.rate)} mm an hour for {span(rain.minutes)}", sentence(falls)
        )

    def _note(self, note: facts.Note) -> Line:
        return Line("note", note.text)

    def _turn(self, turn: facts.Turn) -> Line:
        rules = next((each.title for name, each in RULE_SETS.items() if name == turn.to), turn.to)
        text = {
            "date": "The date is set. No time passes for anyone",
            "rules": f"The rules are now {rules}",
            "rule book": "The rule book is changed",
            "calendar": f"The calendar is now {turn.to}",
            "archive": f"Earlier entries are archived in {turn.to}",
        }[turn.of]
        return Line("gm", text)

    def _effects(self, change: facts.Change, effects: tuple[EffectKind, ...]) -> list[str]:
        begun = [effect for effect in effects if effect.name in change.began or not change.changed]
        parts = [
            f"{effect.name} ({does})"
            if (does := conditions.effect_does(self._scale, effect))
            else effect.name
            for effect in begun
        ]
        return parts + [f"{name} ends" for name in change.ended]

    def _kit(self, change: facts.KitChange) -> Line:
        kit = change.state
        wearing = f"wearing {listed(kit.wearing) or 'no protection'}"
        switches = {
            "wet": ("dry", "wet"),
            "resting": ("stops resting", "resting"),
            "keeps_clothes_on": ("dresses for the weather", "keeps all clothes on"),
            "aside": ("back in play", "set aside"),
        }
        if change.changed:
            words = {
                "name": f"now named {kit.name}",
                "group": f"joins {self.name(kit.group)}",
                "species": f"now {kit.species}",
                "wearing": wearing,
            } | {name: pair[getattr(kit, name)] for name, pair in switches.items()}
            parts = [words[name] for name in change.changed if name in words]
        else:
            parts = [f"joins {self.name(kit.group)}: {kit.species}", *[wearing] * bool(kit.wearing)]
            parts += [pair[1] for name, pair in switches.items() if getattr(kit, name)]
        text = ", ".join(parts + self._effects(change, kit.effects)) or "effects change"
        return Line("character", sentence(text), tone="quiet")

    def _camp(self, change: facts.CampChange) -> Line:
        camp, parts, result = change.state, [], ""
        line = conditions.camp_line(camp.shelter, camp.fire, camp.resting)
        if "camped" in change.changed:
            parts.append(f"makes camp: {line}" if camp.camped else f"breaks camp: {line}")
            result = f"{number(change.travelled, 1)} km" if change.travelled else ""
        elif not change.changed or {"shelter", "fire", "resting"} & set(change.changed):
            parts.append(line)
            parts += ["the fire is out"] * ("fire" in change.changed and not camp.fire)
            parts += ["the rest is over"] * ("resting" in change.changed and not camp.resting)
        parts += [f"now named {camp.name}"] * ("name" in change.changed)
        text = ", ".join(parts + self._effects(change, camp.effects)) or "effects change"
        return Line("camp", sentence(text), result, "quiet")

    def _sky(self, change: facts.SkyChange) -> Line:
        sky, book = change.state, self._campaign.rule_book
        parts = [f"{name} ends" for name in change.ended]
        parts += [
            f"{plan.title} begins" for plan in sky.plans if plan.title in change.began or not change.changed
        ]
        if sky.generator and ("generator" in change.changed or not change.changed):
            high = f" at {number(sky.generator.elevation)} m" if sky.generator.elevation else ""
            parts.insert(0, f"{sky.generator.climate.title} climate{high}")
        text = conditions.weather_line(book, self._scale, weather_at(book, sky, change.minute))
        if sky.weather_number is not None:
            text += f", weather number {signed(sky.weather_number)}"
        return Line("weather", f"{', '.join(parts) or 'Weather'}: {text}", tone="quiet")


_WORDING: dict[type, Callable[[Narrator, Any], Line]] = {
    facts.Loss: Narrator._loss,
    facts.Recovery: Narrator._recovery,
    facts.Roll: Narrator._roll,
    facts.Rested: Narrator._rested,
    facts.Fate: Narrator._fate,
    facts.Act: Narrator._act,
    facts.Rations: Narrator._rations,
    facts.Stock: Narrator._stock,
    facts.Warmth: Narrator._warmth,
    facts.RainRoll: Narrator._rain_roll,
    facts.Note: Narrator._note,
    facts.Turn: Narrator._turn,
    facts.KitChange: Narrator._kit,
    facts.CampChange: Narrator._camp,
    facts.SkyChange: Narrator._sky,
}
