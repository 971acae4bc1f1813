"""Plays a character while the clock runs, but only up to the minutes that matter to them."""

from collections.abc import Hashable
from typing import Any

from msgspec.structs import replace

from gm_weather.engine.context import RunContext
from gm_weather.engine.stops.character_troubles import CharacterTroubles
from gm_weather.engine.surroundings.active_effects import ActiveEffects
from gm_weather.engine.surroundings.environment import Surroundings, local_weather
from gm_weather.engine.surroundings.exposure import Exposure, ExposureKey, exposure_of, may_go_unarmoured
from gm_weather.engine.surroundings.needs import Needs
from gm_weather.engine.surroundings.wetness import Wetness, water_strikes
from gm_weather.model.character import Character, Provision, Timers
from gm_weather.model.entries import CharacterChange, CharacterState
from gm_weather.model.minutes import NEVER
from gm_weather.model.rule_book import Gift
from gm_weather.model.scores import species_of
from gm_weather.model.weather import Weather
from gm_weather.rulesets.course import Body, Course
from gm_weather.rulesets.inputs import Subject
from gm_weather.rulesets.registry import is_dead


class CharacterRun:
    """Owns what play changes in one character: their course, needs, wetness and effects."""

    # From the present exposure. They are first set by `update`.
    subject: Subject
    strains: dict[Hashable, Any]
    _state: CharacterState

    def __init__(
        self, context: RunContext, surroundings: Surroundings, character: Character, now: int
    ) -> None:
        book = context.book
        self._context = context
        self.surroundings = surroundings  # their group's weather and camp
        self.character = character  # as the run began; `to_record` gives them as they now are
        self.species = species_of(book, character)

        self.needs = Needs(book, character)

        # What the rule set plays, and what it may read and write in doing so.
        self.body = Body(
            character=character,
            roller=context.roller,
            entries=context.entries,
            chapter=context.chapter,
            food=self.needs.food,
            water=self.needs.water,
            dead=is_dead(book, character),
            so_far=context.totals.resumed.get(character.id),
        )
        self.course: Course[Any] = Course(self.body) if context.harmless else context.rules.course(self.body)
        self.troubles = CharacterTroubles(context.detector, self.course)

        # What play changes, beside the course and the needs.
        self.active = not (character.aside or self.course.dead)  # time does nothing to anyone else
        self.wetness = Wetness(book, character)
        self.resting = character.resting  # by the GM's word; a camp's rest is in `subject`
        self._may_go_unarmoured = may_go_unarmoured(book, character)
        self.armour_packed = character.armour_packed and self._may_go_unarmoured
        self._is_carried = False
        self._effects = ActiveEffects(book, character.effects, now)
        self.in_water = character.in_water is not None
        self.is_in_the_weather = self.active and not self.in_water

        # The clock.
        self._played_until = now
        self.due = now  # the next minute at which something can happen to them
        self.is_sensitive = False  # whether more than their strain follows the weather just now

        # Kept so that an hour in which nothing changes costs nothing.
        self._gifts: set[Gift] = set()  # of their own effects and their group's
        self._exposures: dict[ExposureKey, Exposure] = {}  # each that has been needed under those effects
        self._exposure_key: ExposureKey | None = None  # of the present one
        self._is_logged = True  # whether the log has had the present one's state
        self._supplies = surroundings.supplies  # with `_camp`, what their needs' `supplied` was set from
        self._camp = surroundings.camp
        self._all_were_down = False
        # The minute until which they can bear their present strain. It holds until they are next updated.
        self._bears_until: int | None = None
        self.take_up_effects()

    @property
    def assessment(self) -> Any:
        return self._context.rules.assess(self.subject, self._conditions())

    @property
    def is_rainproof(self) -> bool:
        return "keeps rain off" in self._gifts

    @property
    def is_able(self) -> bool:
        """Says whether they can work: pitch a tent, light a fire, forage or carry."""
        return self.is_in_the_weather and not (self.species.beast or self.course.down)

    @property
    def may_pack_armour(self) -> bool:
        return not self.armour_packed and self._may_go_unarmoured

    def serving(self, provision: Provision) -> float:
        """Gives the person-days that they draw from a store at a time."""
        return self.needs.serving(provision) if self.active else 0.0

    def strain_in(self, conditions: Hashable, *, wet: bool, resting: bool, armour_packed: bool) -> Any:
        """Gives the strain that they would meet there. `resting` says whether the whole group rests."""
        down = self.course.down
        key = (wet, False, resting, armour_packed, down, down, down)
        exposure = self._exposures.get(key) or self._exposure(key)
        strain = exposure.strains.get(conditions)
        if strain is None:
            strain = exposure.strains[conditions] = self._context.rules.assess(
                exposure.subject, conditions
            ).strain
        return strain

    def minutes_bearable(self, strain: Any, now: int) -> int:
        """Gives the minutes for which a careful party would let them bear that strain."""
        is_present = self.due > now and strain == self.course.strain
        if is_present and self._bears_until is not None:
            return max(0, self._bears_until - now)
        bears = NEVER
        if self._context.rules.hardship(strain):
            self.catch_up(now)
            bears = self.course.minutes_until("spent", strain)
        if is_present:
            self._bears_until = now + bears
        return bears

    def catch_up(self, now: int) -> None:
        """Play the minutes since they were last played, which all had the same conditions."""
        minutes = now - self._played_until
        if not minutes or not self.active:
            return
        self._played_until = now
        was_down = self.course.down
        self.course.play(minutes, now)
        for need in (self.needs.water, self.needs.food):
            if not need.is_idle and need.play(minutes) and not self.course.dead:
                self.course.suffer(need.danger, now)
        wetness = self.wetness
        if wetness.wet and wetness.play(minutes) and not self.course.dead:
            self.course.suffer("water", now, wounds=wetness.strikes.wounds)
        if now >= self._effects.due:
            self._effects.expire(now)
            self.take_up_effects()
        if was_down and not self.course.down and self.surroundings.camp.activity == "halt":
            self.resting = True
        if self.course.down != was_down or self.course.dead:
            self._tell_the_group()

    def take_up_effects(self) -> None:
        """Call this after a change in their own effects or their group's."""
        effects = self._effects.active + self.surroundings.effects
        self._gifts = {gift for effect in effects for gift in effect.gives}
        self.needs.take_up(self._gifts)
        self._exposures.clear()
        self._exposure_key = None

    def exert(self, now: int) -> None:
        """Pay for an hour of forced march."""
        self._wake(now)
        if self.active and not self.course.down:
            self.course.exert(now)
            if self.course.down:
                self._tell_the_group()

    def set_resting(self, now: int, *, resting: bool) -> None:
        if self.active and resting != self.resting:
            self._wake(now)
            self.resting = resting

    def drink_fill(self, now: int) -> None:
        if self.active:
            self._wake(now)
            self.needs.water.satisfy()

    def get_wet(self, now: int) -> None:
        self._wake(now)
        self.wetness.soak()

    def set_carried(self, now: int, *, carried: bool) -> None:
        if self.active and carried != self._is_carried:
            self._wake(now)
            self._is_carried = carried

    def leave_behind(self, now: int) -> None:
        self._wake(now)
        self.character = replace(self.character, aside=True)
        self.take_up_effects()
        self._tell_the_group()

    def set_armour(self, now: int, *, packed: bool) -> None:
        if self.active and packed != self.armour_packed:
            self._wake(now)
            self.armour_packed = packed

    def update(self, now: int) -> None:
        """Take up the conditions for the minute that starts now."""
        around = self.surroundings
        if self.due != now:
            if not self.active:
                return
            self.catch_up(now)
        is_soaked = self.in_water or around.spray or (around.environment.soaking and not self.is_rainproof)
        wetness = self.wetness
        if is_soaked and self.active:
            wetness.soak()
        elif wetness.wet and not is_soaked:
            wetness.dry_in(around.environment)
        self._update_subject()
        conditions = self._conditions() if self.in_water else around.conditions
        strain = self.strains.get(conditions)
        if strain is None:
            strain = self.strains[conditions] = self.assessment.strain
        self.course.meet(strain, now)
        self._bears_until = None
        if not self._is_logged:
            self._is_logged = True
            self._context.record(CharacterChange, self.character.id, now, self._state)
        needs = self.needs
        self.is_sensitive = wetness.wet or needs.water.counting
        # Nobody keeps the fallen on half rations.
        if not needs.are_all_met or (self.course.down and (needs.food.half or needs.water.half)):
            around.rations_due = True
        self.schedule(now)
        self.troubles.report(now, active=self.active)

    def schedule(self, now: int) -> None:
        if not self.active:
            self.due = NEVER
            return
        wait = min(self.course.wait(), self.needs.wait(self.surroundings.thirst))
        if self.wetness.wet:
            wait = min(wait, self.wetness.until_dry or NEVER, self.wetness.until_strike or NEVER)
        self.due = min(now + wait, self._effects.due)

    def to_record(self, now: int) -> Character:
        self.catch_up(now)
        timers = Timers(
            dried=self.wetness.dried,
            food=self.needs.food.to_record(),
            water=self.needs.water.to_record(),
            in_water=self.wetness.minutes_in_water,
        )
        character = replace(
            self.character,
            wet=self.wetness.wet,
            resting=self.resting,
            armour_packed=self.armour_packed,
            effects=self._effects.to_record(self._played_until),
            timers=timers,
        )
        return self.course.to_record(character)

    def _wake(self, now: int) -> None:
        """Bring them up to now, so that they can be changed in a minute in which they were not due."""
        self.catch_up(now)
        self.due = now

    def _tell_the_group(self) -> None:
        """Have the group decide afresh, because they have fallen, risen, died or been left."""
        self.active = not (self.course.dead or self.character.aside)
        self.is_in_the_weather = self.active and not self.in_water
        self.surroundings.members_changed = True
        self.surroundings.rations_due = True

    def _conditions(self) -> Hashable:
        """In water the weather does nothing to them, as it does nothing in a haven."""
        if self.in_water:
            return local_weather(self._context.rules, Weather(), "haven", 0, 0, None).conditions
        return self.surroundings.conditions

    def _update_subject(self) -> None:
        """Bring their exposure, and which needs are supplied, into line with them, the camp and the land."""
        around = self.surroundings
        camp = around.camp
        down = self.active and self.course.down
        is_carried = down and self._is_carried
        has_carer = around.has_hands or around.has_help
        is_tended = down and has_carer and (is_carried or not self.species.beast)
        key = (self.wetness.wet, self.resting, camp.resting, self.armour_packed, down, is_tended, is_carried)
        if key != self._exposure_key:
            self._exposure_key = key
            self._state, self.subject, self.strains = self._exposure(key)
            self.body.resting = self.subject.resting
            self._is_logged = False
            if self.character.in_water is not None:
                self.wetness.strikes = water_strikes(
                    self._context.book, self.subject, self.character.in_water
                )
        elif (
            self._supplies is around.supplies
            and self._camp is camp
            and self._all_were_down == around.all_are_down
        ):
            return
        self._supplies = around.supplies
        self._camp = camp
        self._all_were_down = around.all_are_down
        self.needs.supply_from(around)

    def _exposure(self, key: ExposureKey) -> Exposure:
        if (exposure := self._exposures.get(key)) is None:
            exposure = exposure_of(
                self._context, self.character, self._effects.active, self.surroundings, key
            )
            self._exposures[key] = exposure
        return exposure
