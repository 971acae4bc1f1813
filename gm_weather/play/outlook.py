"""The odds over a coming span: the real engine under the true forecast, with other dice."""

from collections.abc import Collection, Generator
from statistics import median_low
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gm_weather.model.base import HOUR
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character
from gm_weather.model.group import Group, Routine
from gm_weather.model.log import Log
from gm_weather.play.character_edits import with_each
from gm_weather.play.engine import Run
from gm_weather.play.group_edits import with_group
from gm_weather.play.reconcile import reconcile
from gm_weather.play.troubles import Trouble, Watch
from gm_weather.play.weather import sky_of, weather_at
from gm_weather.rules import scores
from gm_weather.rules.dice import Cup

Choice = Literal["as is", "dress", "wind", "camp"]
CHOICES: tuple[Choice, ...] = ("as is", "dress", "wind", "camp")
RUNS = 500


class Odds(NamedTuple):
    down: float
    dead: float
    # Minutes from now, the median of the runs in which it happens.
    down_after: int | None
    dead_after: int | None


class Outlook:
    """Odds that sharpen as `refine` is run."""

    def __init__(self, campaign: Campaign, minutes: int) -> None:
        self._campaign = replace(campaign, log=Log())
        self._end = campaign.minute + minutes
        self._times: dict[Trouble, list[int]] = {}
        self.runs = 0
        self.certain = False  # no die was rolled, so one run says it all

    def refine(self, runs: int = RUNS) -> Generator[int, None, None]:
        """Yields the number of finished runs at every step of every run."""
        campaign = self._campaign
        while self.runs < runs and not self.certain:
            cup, watch = Cup(Cup(campaign.seed).number(f"outlook {self.runs}")), Watch()
            run = Run(campaign, cup, watch)
            for _ in run.play(self._end):
                run.stage.entries.clear()
                yield self.runs
            for trouble, minute in watch.first.items():
                self._times.setdefault(trouble, []).append(minute - campaign.minute)
            self.runs += 1
            self.certain = not cup.used
            yield self.runs

    def odds(self, who: str) -> Odds:
        down, dead = self._times.get(Trouble("down", who), []), self._times.get(Trouble("dead", who), [])
        return Odds(
            len(down) / self.runs,
            len(dead) / self.runs,
            median_low(down) if down else None,
            median_low(dead) if dead else None,
        )


class Choices:
    """What the characters could do about the coming span."""

    def __init__(self, campaign: Campaign, minutes: int) -> None:
        self.campaign, self.minutes = campaign, minutes
        self._extremes = {group.name: self._coldest_and_hottest(group) for group in campaign.groups}

    def _coldest_and_hottest(self, group: Group) -> tuple[float, float]:
        campaign, sky = self.campaign, sky_of(self.campaign, group)
        times = range(campaign.minute, campaign.minute + self.minutes, max(HOUR, self.minutes // 48))
        air = [weather_at(campaign.rule_book, sky, minute).temperature for minute in times]
        return min(air), max(air)

    def fears_heat(self, character: Character) -> bool:
        coldest, hottest = self._extremes[character.group]
        species = scores.species_of(self.campaign.rule_book, character)
        return hottest - species.high_optimal > max(0.0, species.low_optimal - coldest)

    def garment(self, character: Character) -> str | None:
        """The rule book's first garment that would help and that they do not wear yet."""
        heat = self.fears_heat(character)
        return next(
            (
                garment.name
                for garment in self.campaign.rule_book.clothing
                if (garment.warm if heat else garment.cold) > 0
                and not garment.armour
                and garment.name not in character.wearing
            ),
            None,
        )

    def lights_fire(self, group: Group) -> bool:
        return group.firewood != 0 and not any(map(self.fears_heat, self.campaign.members(group)))

    def is_open_to(self, choice: Choice, character: Character) -> bool:
        if choice == "as is":
            return True
        group = self.campaign.group_of(character)
        if character.aside or scores.is_dead(character) or group.shelter == "haven":
            return False
        if choice == "dress":
            return self.garment(character) is not None
        if choice == "wind":
            return group.shelter == "open" and not self.fears_heat(character)
        return group.shelter in ("open", "windbreak") or (not group.fire and self.lights_fire(group))

    def imagined(self, choice: Choice, ids: Collection[str]) -> Campaign:
        """Not reconciled, so that a fire it lights is rolled with the outlook's dice, not the real ones."""
        campaign = self.campaign
        able = [each for each in campaign.characters if each.id in ids and self.is_open_to(choice, each)]
        if choice == "dress":
            return with_each(
                campaign,
                [each.id for each in able],
                lambda each: replace(each, wearing=(*each.wearing, self.garment(each))),
            )
        for group in dict.fromkeys(campaign.group_of(each) for each in able):
            if choice == "wind":
                campaign = with_group(campaign, group.id, shelter="windbreak")
            elif choice == "camp":
                camp = group.routine or Routine()
                campaign = with_group(
                    campaign,
                    group.id,
                    shelter="indoors" if group.shelter == "indoors" else "tent",
                    fire=group.fire or ((camp.fire or Routine().fire) if self.lights_fire(group) else 0),
                    rest_until=campaign.minute + self.minutes,
                )
        return campaign

    def taken(self, choice: Choice, ids: Collection[str]) -> Campaign:
        return reconcile(self.imagined(choice, ids))
