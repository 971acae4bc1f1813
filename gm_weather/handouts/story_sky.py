"""Words the weather of a day, or of a run of days, for its heading in the story."""

from collections import Counter
from collections.abc import Sequence

from gm_weather.engine.history import EntryTrack
from gm_weather.engine.surroundings.environment import air_underground
from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import CampChange
from gm_weather.text.phrases import joined, listed, sentence
from gm_weather.text.units import units_of
from gm_weather.views.story.weather import FOUL, GALE, STORM, WINDY, DayWeather, wind_name
from gm_weather.weather.conditions import Condition


def usual_and_worst(days: Sequence[DayWeather]) -> tuple[Condition, Condition]:
    """A clear day and a partly cloudy one count as alike."""
    counts = Counter("clear" if day.condition == "partly cloudy" else day.condition for day in days)
    usual = max(counts, key=lambda condition: (counts[condition], condition not in FOUL))
    worst = min((condition for condition in counts if condition in FOUL), key=list(FOUL).index, default=usual)
    return usual, worst


def sky_words(campaign: Campaign, days: Sequence[DayWeather], *, figures: bool) -> str:
    """Gives a heading's words, such as “Rain with a strong gale, 2 to 4 °C”."""
    usual, worst = usual_and_worst(days)
    wind = max(day.wind for day in days)
    name: str = "fair" if usual == "clear" else usual
    also = [FOUL[worst][0] if " " in FOUL[worst][0] else f"some {worst}"] if worst != usual else []
    if wind >= STORM and len(days) == 1:
        name = wind_name(wind)
        also = [FOUL[usual][0]] if usual in FOUL else []
    elif wind >= STORM or (wind >= GALE and worst not in WINDY):
        also.append(f"a {wind_name(wind)}")
    air = air_words(campaign, min(day.low for day in days), max(day.high for day in days))
    return sentence(joined([joined([name, listed(also)], " with "), air if figures else ""]))


def airs_below(campaign: Campaign, group: str, start: int, end: int) -> list[float]:
    """Gives each temperature that a group lived through underground."""
    changes = EntryTrack(log=campaign.log, kind=CampChange, who=group, start=start, end=end).entries
    # Of several within a minute, only the last was lived through.
    camps = {max(start, change.minute): change.state for change in changes}
    return [
        air_underground(campaign.rules_at(minute).rule_book, camp.air).temperature
        for minute, camp in camps.items()
        if camp.shelter == "underground" and (minute < end or minute == start)
    ]


def air_words(campaign: Campaign, low: float, high: float) -> str:
    units = units_of(campaign)
    return units.rounded(low) if units.rounded(low) == units.rounded(high) else units.range(low, high)
