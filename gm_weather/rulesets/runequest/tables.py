"""Holds RuneQuest's part of the rule book."""

from typing import Annotated

from msgspec import Meta

from gm_weather.model.limits import Dice, Percent, Span, WholeCelsius
from gm_weather.model.record import Record
from gm_weather.model.rule_book import RuleBook
from gm_weather.model.rulings import Factor, Positive, SmallCount, from_source, ours


class RuneQuestRulings(Record, frozen=True):
    tolerance: Annotated[Annotated[int, Meta(ge=0, le=100)], ours("Tolerance", "degrees")] = 0
    wind_per_degree: Annotated[Positive, from_source("Wind STR for each step of wind chill")] = 5
    hot_wind_chill: Annotated[SmallCount, ours("In hot air, wind takes off up to", "degrees")] = 5
    shade: Annotated[SmallCount, ours("Shade takes off up to", "degrees")] = 10
    haven: Annotated[WholeCelsius, ours("A haven feels as near as is optimal to", "temperature")] = 20
    fatigue_dice: Annotated[Dice, from_source("Fatigue for each step past survivable")] = "1D6"
    wound_dice: Annotated[Dice, from_source("Hit points for each step past survivable")] = "1D3-1"
    water_dice: Annotated[Dice, ours("Fatigue for each strike of cold water")] = "2D6"
    rest_dice: Annotated[Dice, from_source("Fatigue regained in an hour's rest")] = "1D3-1"
    healing_dice: Annotated[Dice, ours("Natural healing")] = "1D3"
    healing_period: Annotated[Span, ours("Natural healing comes every", "minutes")] = 10080
    collapse: Annotated[Factor, ours("Collapse at minus STR + CON times")] = 1
    unconscious_at: Annotated[SmallCount, ours("Unconscious when brought down to hit points")] = 2
    coming_round: Annotated[Span, ours("The unconscious come round, with no new wound, after", "minutes")] = (
        1440
    )
    forced_march: Annotated[SmallCount, ours("Fatigue for each hour of a forced march")] = 2
    slowing: Annotated[Percent, ours("Pace lost for each fatigue point below zero", "%")] = 1
    mild: Annotated[WholeCelsius, ours("Weather number: fire and shade stop at", "temperature")] = 21


class RuneQuestBook(RuleBook, frozen=True):
    runequest: RuneQuestRulings = RuneQuestRulings()
