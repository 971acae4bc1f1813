"""Keeps a character's hunger and thirst in step with the weather, the land and their rations."""

from collections.abc import Container

from gm_weather.engine.surroundings.environment import Surroundings
from gm_weather.model.arithmetic import round_up
from gm_weather.model.character import Character, Provision
from gm_weather.model.minutes import DAY, HOUR, NEVER
from gm_weather.model.rule_book import RuleBook
from gm_weather.model.scores import appetite, species_of
from gm_weather.rulesets.need_timer import NeedTimer, ThirstRates


class Needs(dict[Provision, NeedTimer]):
    """Owns a character's two timers, and says what supplies each and how much they draw."""

    def __init__(self, book: RuleBook, character: Character) -> None:
        rulings = book.needs
        self.food = NeedTimer("hunger", character.timers.food, rulings.half_ration_slowing)
        self.food.time_by(round_up(character.con * rulings.hunger_onset) * DAY, rulings.hunger_rate)
        self.water = NeedTimer("thirst", character.timers.water, rulings.half_ration_slowing)
        super().__init__({"food": self.food, "water": self.water})
        self._species = species_of(book, character)
        self._con = character.con
        # How many times longer than a human they can go without water.
        self._thirst_onset = character.thirst_onset or self._species.thirst_onset
        self._thirst: ThirstRates | None = None  # the weather's, from which `water` was last timed
        shares = {"full": 1, "half": rulings.half_ration, "none": 0}
        self._shares = {"food": shares[character.food_ration], "water": shares[character.water_ration]}
        self._usual = {provision: appetite(book, character, provision) for provision in self}
        self.appetites = self._usual  # person-days in a full ration; 0 while an effect removes the need

    @property
    def are_all_met(self) -> bool:
        """Says whether each has a ration or needs none."""
        return bool((self.food.ration or self.food.supplied) and (self.water.ration or self.water.supplied))

    def serving(self, provision: Provision) -> float:
        return self.appetites[provision] * self._shares[provision]

    def take_up(self, gifts: Container[str]) -> None:
        self.appetites = {
            provision: 0.0 if f"no {provision}" in gifts else usual
            for provision, usual in self._usual.items()
        }

    def supply_from(self, around: Surroundings) -> None:
        """Say which are met without a store. People who are all down can take nothing outside a haven."""
        where = around.camp.where
        supplies = around.supplies
        can_feed = self._species.beast or where.is_safe or not around.all_are_down
        fed = (
            around.group.food is None or "food" in where.gives or (supplies.grazing and self._species.grazes)
        )
        self.food.supplied = (can_feed and fed) or not self.appetites["food"]
        watered = around.group.water is None or "water" in where.gives or supplies.water
        self.water.supplied = (can_feed and watered) or not self.appetites["water"]

    def wait(self, thirst: ThirstRates) -> int:
        """Take up the weather's thirst, and give the minutes until a ration ends or a need strikes."""
        if not self.water.supplied and thirst is not self._thirst:
            self._thirst = thirst
            onset = round_up(self._con * HOUR * self._thirst_onset * thirst.hours)
            self.water.time_by(onset, round_up(thirst.cycle * self._thirst_onset))
        wait = NEVER
        for need in (self.food, self.water):
            if 0 < need.ration < wait:
                wait = need.ration
            if not need.supplied and (need.half or not need.ration):
                wait = min(wait, need.until_strike() or NEVER)
        return wait
