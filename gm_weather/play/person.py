"""A character while the clock runs. Each is played only up to the minutes that matter to them."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from gm_weather.model.campaign import RulesName
from gm_weather.model.character import Character, Provision
from gm_weather.model.entries import Camp, Kit, KitChange
from gm_weather.model.rule_book import RuleBook
from gm_weather.play.site import Site
from gm_weather.play.stage import Spells, Stage
from gm_weather.play.troubles import Trouble
from gm_weather.rules import scores
from gm_weather.rules.protocol import NEVER, Assessment, Body, Want, Wearer


def wearer_of(book: RuleBook, character: Character, kit: Kit, camp: Camp) -> Wearer:
    """Names in a past kit that the rule book has since lost are passed over."""
    garments = {garment.name: garment for garment in book.clothing}
    return Wearer(
        species=next((row for row in book.species if row.name == kit.species), None)
        or scores.species_of(book, character),
        garments=tuple(garments[name] for name in kit.wearing if name in garments),
        effects=kit.effects + camp.effects,
        wet=kit.wet,
        resting=kit.resting or camp.resting,
        keeps_clothes_on=kit.keeps_clothes_on,
        suitably_dressed=character.suitably_dressed,
        con=character.con,
        thirst_onset=scores.thirst_onset(book, character),
    )


@lru_cache(maxsize=256)
def _known_strains(rules: RulesName, book: RuleBook, wearer: Wearer) -> dict[Hashable, Any]:
    """Filled as play goes: the same few strains come round day after day."""
    return {}


class Person:
    wearer: Wearer

    def __init__(self, stage: Stage, site: Site, character: Character, now: int) -> None:
        self.stage, self.site, self.character = stage, site, character
        timers = character.timers
        self.food, self.water = Want(timers.food), Want(timers.water)
        self.wants: dict[Provision, Want] = {"food": self.food, "water": self.water}
        self.body = Body(
            character, stage.book, stage.cup, stage.entries, stage.chapter, self.food, self.water
        )
        self.course = stage.rules.course(self.body)
        self.spells = Spells(stage.book, character.effects, now)
        self.appetites = {each: scores.appetite(stage.book, character, each) for each in self.wants}
        self.wet, self.drying = character.wet, timers.drying if character.wet else 0
        self.drying_takes = NEVER
        self.active = not (character.aside or self.course.dead)
        self.at = self.due = now
        self._dressed_for: tuple[object, ...] = ()
        self._wearers: dict[tuple[object, ...], tuple[Kit, Wearer, dict[Hashable, Any], bool]] = {}
        self._rainproof = False
        self._troubles: tuple[bool, ...] = (False,) * 5

    @property
    def assessment(self) -> Assessment:
        return self.stage.rules.assess(self.stage.book, self.wearer, self.site.setting)

    @property
    def until_dry(self) -> int | None:
        return None if self.drying_takes == NEVER else max(1, self.drying_takes - self.drying)

    def needs(self, provision: Provision) -> bool:
        return self.appetites[provision] > 0 and not self.wearer.has(
            "no food" if provision == "food" else "no water"
        )

    def serving(self, provision: Provision) -> float:
        """What they draw from a store at a time."""
        if not self.active or not self.needs(provision):
            return 0.0
        ration = getattr(self.character, f"{provision}_ration")
        return self.appetites[provision] * {"full": 1, "half": self.stage.book.common.half_ration}.get(
            ration, 0
        )

    def on_last_ration(self, provision: Provision) -> bool:
        want, left = self.wants[provision], getattr(self.site.group, provision)
        return bool(want.ration) and not want.supplied and not 0 < self.serving(provision) <= left

    def catch_up(self, now: int) -> None:
        """Play the minutes since they were last played, which all had the same conditions."""
        minutes = now - self.at
        if not minutes or not self.active:
            return
        self.at = now
        self.course.play(minutes, now)
        self.food.pass_time(minutes)
        self.water.pass_time(minutes)
        if self.drying_takes != NEVER:
            self.drying += minutes
            if self.drying >= self.drying_takes:
                self.wet, self.drying = False, 0
        self.active = not self.course.dead

    def settle(self, now: int) -> None:
        """Take up the conditions for the minute that starts now."""
        site = self.site
        if self.due != now:
            if not self.active:
                return
            # Most hours change the weather and nothing about this character.
            quiet = not (self.wet or site.soaking or site.camp_changed == now)
            if quiet and self._strains.get(site.gist) == self.course.strain:
                return
            self.catch_up(now)
        self.spells.expire(self.at)
        if site.soaking and self.active:
            self._dress(now, log=False)
            if not self._rainproof:
                self.wet, self.drying = True, 0
        self._dress(now, log=True)
        strain = self._strains.get(site.gist)
        if strain is None:
            strain = self._strains[site.gist] = self.assessment.strain
        self.course.strain = strain
        self.drying_takes = self._drying_takes() if self.wet else NEVER
        self.schedule(now)
        self._report(now)

    def schedule(self, now: int) -> None:
        if not self.active:
            self.due = NEVER
            return
        wait = self.course.wait()
        if self.wet:
            wait = min(wait, self.until_dry or NEVER)
        if self.food.ration or self.water.ration:
            wait = min(wait, self.food.ration or NEVER, self.water.ration or NEVER)
        self.due = min(now + wait, self.spells.due)

    def stored(self, now: int) -> Character:
        self.catch_up(now)
        timers = replace(
            self.character.timers, drying=self.drying, food=self.food.stored(), water=self.water.stored()
        )
        character = replace(self.character, wet=self.wet, effects=self.spells.stored(self.at), timers=timers)
        return self.course.stored(character)

    def _dress(self, now: int, *, log: bool) -> None:
        stage, site, character = self.stage, self.site, self.character
        state = (self.wet, self.spells.active, site.camp)
        if state != self._dressed_for:
            self._dressed_for = state
            if state not in self._wearers:
                kit = Kit(
                    character.name,
                    site.group.id,
                    character.species,
                    character.wearing,
                    self.wet,
                    character.resting,
                    character.keeps_clothes_on,
                    character.aside,
                    self.spells.active,
                )
                wearer = wearer_of(stage.book, character, kit, site.camp)
                strains = _known_strains(stage.campaign.rules, stage.book, wearer)
                self._wearers[state] = kit, wearer, strains, wearer.has("keeps rain off")
            self._kit, self.wearer, self._strains, self._rainproof = self._wearers[state]
            self.body.resting = self.wearer.resting
            for provision, want in self.wants.items():
                plenty = getattr(site.group, provision) is None or site.shelter == "haven"
                want.supplied = plenty or not self.needs(provision)
            self._unlogged = True
        if log and self._unlogged:
            self._unlogged = False
            stage.record(KitChange, character.id, now, self._kit)

    def _drying_takes(self) -> int:
        """The minutes that drying takes as things are, or NEVER while they do not count."""
        site, rulings = self.site, self.stage.book.common
        if site.soaking and not self._rainproof:
            return NEVER
        if site.fire or site.shelter == "haven":
            return rulings.drying_by_fire
        return rulings.drying if site.setting.air > rulings.no_drying_at else NEVER

    def _report(self, now: int) -> None:
        course = self.course
        harmful = self.active and course.harmful
        troubles = (harmful, harmful and course.lethal, course.down, course.wounded, course.dead)
        if troubles != self._troubles:
            self._troubles = troubles
            watch, who = self.stage.watch, self.character.id
            watch.see(Trouble("limit", who), harmful, now)
            watch.see(Trouble("limit", who, grave=True), troubles[1], now)
            watch.see(Trouble("down", who), course.down, now)
            watch.see(Trouble("wounded", who), course.wounded, now)
            watch.see(Trouble("dead", who), course.dead, now)
