"""What the outlook offers to do about a coming span."""

from collections.abc import Collection
from typing import Literal

from msgspec.structs import replace

from gm_weather.model.base import HOUR
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character
from gm_weather.model.group import Group, Routine
from gm_weather.play.character_edits import with_each
from gm_weather.play.engine import Run
from gm_weather.play.group_edits import with_group
from gm_weather.play.reconcile import reconcile
from gm_weather.play.site import Site, setting_of
from gm_weather.play.weather import weather_at
from gm_weather.rules import scores
from gm_weather.rules.protocol import Setting, Wearer
from gm_weather.rules.runequest import wind_chill

Choice = Literal["as is", "dress", "wind", "camp"]
CHOICES: tuple[Choice, ...] = ("as is", "dress", "wind", "camp")


class Choices:
    def __init__(self, run: Run, minutes: int) -> None:
        self._run, self.campaign, self.minutes = run, run.campaign, minutes
        self._extremes = {
            party.group.name: self._coldest_and_hottest(party.site) for party in self._run.parties
        }
        self._garments: dict[str, str | None] = {}

    def _coldest_and_hottest(self, site: Site) -> tuple[Setting, Setting]:
        book, now = self.campaign.rule_book, self.campaign.minute
        # A routine will take them out of whatever camp they are in now.
        shelter = book.shelter("open" if site.group.routine else site.shelter)
        settings = [
            setting_of(weather_at(book, site.sky, minute), shelter, 0, 0, site.sky.weather_number)
            for minute in range(now, now + self.minutes, max(HOUR, self.minutes // 48))
        ]
        coldest = min(settings, key=lambda each: each.air - wind_chill(book, each))
        return coldest, max(settings, key=lambda each: each.air)

    def fears_heat(self, character: Character) -> bool:
        coldest, hottest = self._extremes[character.group]
        species = scores.species_of(self.campaign.rule_book, character)
        return hottest.air - species.high_optimal > max(0, species.low_optimal - coldest.air)

    def garment(self, character: Character) -> str | None:
        """What helps most in the worst of the span, if anything does. Of equals, the rule book's first."""
        if character.id not in self._garments:
            book, rules, wearer = (
                self.campaign.rule_book,
                self._run.stage.rules,
                self._run.person(character.id).wearer,
            )
            worst = self._extremes[character.group][self.fears_heat(character)]
            outfits: dict[str | None, Wearer] = {None: wearer}
            for garment in book.clothing:
                if not garment.armour and garment.name not in character.wearing:
                    outfits[garment.name] = replace(wearer, garments=(*wearer.garments, garment))
            self._garments[character.id] = min(
                outfits, key=lambda name: rules.assess(book, outfits[name], worst).strain.severity
            )
        return self._garments[character.id]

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
