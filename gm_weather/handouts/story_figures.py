"""Sums up what some days cost, in the small line that stands under their prose."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from gm_weather.rulesets.gauge import Gauge
from gm_weather.text.numbers import counted
from gm_weather.text.phrases import joined, sentence
from gm_weather.views.story.events import Event, Loss
from gm_weather.views.story.names import Names


def figures_line(gauges: Mapping[str, Gauge], names: Names, events: Sequence[Event]) -> str:
    """Gives the points that each lost, or the worst level reached. The beasts share their worst one's."""
    losses: dict[str, Loss] = defaultdict(Loss)
    for event in events:
        for who, loss in event.losses.items():
            for key, amount in loss.amounts.items():
                losses[who].add(key, amount, loss.lowest[key])

    def words(who: str) -> str:
        loss = losses[who]
        return joined(
            gauge.words(loss.lowest[key]) if gauge.levels else f"−{gauge.amount_words(loss.amounts[key])}"
            for key, gauge in gauges.items()
            if key in loss.amounts
        )

    def severity(who: str) -> tuple[int, int]:
        loss = losses[who]
        wounds = sum(amount for key, amount in loss.amounts.items() if gauges[key].counts_wounds)
        levels = [value for key, value in loss.lowest.items() if gauges[key].levels]
        return -wounds, min(levels, default=-loss.amounts.total())

    alike: dict[str, list[str]] = defaultdict(list)
    for who in sorted(names.people(list(losses)), key=severity):
        alike[words(who)].append(names.of(who))
    parts = [f"{joined(people)}: {lost}" for lost, people in alike.items()]
    if beasts := sorted(names.beasts(list(losses)), key=severity):
        herd = sentence(
            names.some(beasts, next(told for told in events if beasts[0] in told.losses).situation)
        )
        parts.append(f"{herd}: {words(beasts[0])}{' at worst' if len(set(map(words, beasts))) > 1 else ''}")
    if found := sum(event.found for event in events):
        parts.append(f"Foraged: {counted(found, 'ration')}")
    return joined(parts, " · ")
