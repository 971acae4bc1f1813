"""Plays fatigue points and hit points, as RuneQuest and the weather-number variant both keep them."""

import math
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gm_weather.model.arithmetic import parse_dice
from gm_weather.model.character import Character
from gm_weather.model.entries import StatusChange
from gm_weather.model.minutes import HOUR, NEVER
from gm_weather.model.scores import max_hit_points
from gm_weather.rulesets.course import Body, Course, Limit, Strike
from gm_weather.rulesets.runequest.entries import PointLoss, PointRecovery
from gm_weather.rulesets.runequest.hour import Losses, hour_in_progress
from gm_weather.rulesets.runequest.state import (
    POINT_TIMERS,
    Discomfort,
    collapse_point,
    max_fatigue,
    unconscious_at,
)
from gm_weather.rulesets.runequest.tables import RuneQuestBook


class PointStrain(NamedTuple):
    """Holds the loss in an hour."""

    fatigue: int
    dice: int  # sets of the dice for fatigue and for hit points
    reading: Discomfort | None  # None in comfort

    @property
    def severity(self) -> tuple[int, ...]:
        return self.dice, self.fatigue


_Cause = Literal["weather", Strike, "effort"]
_Fate = Literal["dies", "faints", "collapses"]
_NO_DISCOMFORT = Discomfort()
COMFORT = PointStrain(0, 0, None)


class PointCourse(Course[PointStrain]):
    def __init__(self, book: RuneQuestBook, body: Body) -> None:
        super().__init__(body)
        character = body.character
        timers = POINT_TIMERS.of(body.character)
        self.rulings = book.runequest
        self.strain = COMFORT
        self.max_fatigue = max_fatigue(book, character)
        self.max_hit_points = max_hit_points(character)
        self.floor = collapse_point(book, character)  # the fatigue at which they collapse
        self.fatigue = self.max_fatigue - character.fatigue_lost
        self.hit_points = self.max_hit_points - character.damage
        # These are explained in `PointTimers`.
        self.part_point = timers.fatigue % HOUR  # a file may hold whole ones, which are forgiven
        self.part_set = timers.dice % HOUR
        self.rest = timers.rest
        self.healing = timers.healing
        self._hour = hour_in_progress(timers, body.so_far)  # None in comfort, and between hours
        self._unconscious_at = unconscious_at(book, character)
        self._update_state()

    @property
    def unconscious(self) -> bool:
        return self.hit_points <= self._unconscious_at

    @property
    def harmful(self) -> bool:
        return self.strain.dice > 0

    @property
    def is_spent(self) -> bool:
        return self.fatigue < 0

    @property
    def skill_penalty(self) -> int:
        return max(0, -self.fatigue)

    @property
    def pace(self) -> float:
        if self.down:
            return 0.0
        return 1.0 if self.fatigue >= 0 else max(0.0, 1 + self.fatigue * self.rulings.slowing / 100)

    @property
    def recovering(self) -> bool:
        return (
            self.fatigue < self.max_fatigue
            and (self.body.resting or self.down)
            and self.strain.reading is None
            and self.body.can_recover
        )

    def meet(self, strain: PointStrain, now: int) -> None:
        self.strain = strain
        hour = self._hour
        if hour is not None and (strain.reading is None or strain.reading.beyond * hour.reading.beyond < 0):
            self._end_hour(now)

    def wait(self) -> int:
        fatigue, dice, reading = self.strain
        if reading is None:
            wait = HOUR - self.rest if self.recovering else NEVER
        elif self._has_nothing_to_lose():
            wait = NEVER
        else:
            wait = HOUR - self._hour.minutes if self._hour else HOUR
            if dice:
                wait = min(wait, math.ceil((HOUR - self.part_set) / dice))
            if fatigue and self.fatigue > self.floor:
                # Nothing follows from a point until it slows or fells them, so `play` takes the rest in bulk.
                points = min(max(0, self.fatigue) + 1, self.fatigue - self.floor)
                wait = min(wait, math.ceil((points * HOUR - self.part_point) / fatigue))
        if self.hit_points < self.max_hit_points and self.body.can_recover:
            wait = min(wait, self._healing_takes() - self.healing)
        return wait if wait > 0 else 1

    def play(self, minutes: int, now: int) -> None:
        reading = self.strain.reading
        is_healing = self.hit_points < self.max_hit_points and self.body.can_recover
        if is_healing:
            self.healing += minutes
        if reading is not None:
            if not self._has_nothing_to_lose():
                self._endure(reading, minutes, now)
        elif self.recovering:
            self.rest += minutes
            if self.rest >= HOUR:
                self._regain_fatigue(now)
        if is_healing and self.healing >= self._healing_takes():
            self._heal(now)

    def minutes_until(self, limit: Limit, strain: PointStrain) -> int:
        if limit == "falling":
            return max(0, self._minutes_standing(strain) - HOUR)
        if limit == "dead":
            worst = self._worst_wound()
            if not strain.dice or worst <= 0:
                return NEVER
            fatal_sets = math.ceil(self.hit_points / worst)
            return max(0, (fatal_sets * HOUR - 1 - self.part_set) // strain.dice)
        if strain.dice:
            return 0
        if not strain.fatigue:
            return NEVER
        spare = self.fatigue if limit == "spent" else self.fatigue - self.floor - 1
        return max(0, (spare * HOUR - self.part_point) // strain.fatigue)

    def could_die_of(self, danger: Strike, *, wounds: bool = True) -> bool:
        return wounds and (self.down or danger != "water") and self._worst_wound() >= self.hit_points

    def suffer(self, danger: Strike, now: int, *, wounds: bool = True) -> None:
        rulings = self.rulings
        if danger == "water" and wounds:
            self._strike(now, danger, 0, 1, rulings.water_dice, rulings.wound_dice if self.down else None)
        else:
            self._strike(now, danger, 0, 1, rulings.fatigue_dice, rulings.wound_dice if wounds else None)

    def exert(self, now: int) -> None:
        rulings = self.rulings
        self._strike(now, "effort", rulings.forced_march, 0, rulings.fatigue_dice, rulings.wound_dice)

    def so_far(self, now: int) -> PointLoss | None:
        if self._hour is None or not self._hour.is_worth_logging:
            return None
        entry = self._entry(now, self._hour, "weather", self.rulings.fatigue_dice, self.rulings.wound_dice)
        return replace(entry, so_far=True)

    def to_record(self, character: Character) -> Character:
        unlogged = self._hour if self._hour and not self._hour.is_worth_logging else None
        timers = replace(
            POINT_TIMERS.of(character),
            fatigue=self.part_point,
            dice=self.part_set,
            outside=unlogged.minutes if unlogged else 0,
            worst=unlogged.reading if unlogged else None,
            varied=unlogged.varied if unlogged else False,
            rest=self.rest,
            healing=self.healing,
        )
        lost = self.max_fatigue - self.fatigue
        damage = self.max_hit_points - self.hit_points
        return POINT_TIMERS.put(replace(character, fatigue_lost=lost, damage=damage), timers)

    def _worst_wound(self) -> int:
        count, sides, addition = parse_dice(self.rulings.wound_dice)
        return count * sides + addition

    def _minutes_standing(self, strain: PointStrain) -> int:
        """Gives how long they would stay on their feet with average dice."""
        least = NEVER
        for spare, flat, part, dice in (
            (self.fatigue - self.floor, strain.fatigue, self.part_point, self.rulings.fatigue_dice),
            (self.hit_points - self._unconscious_at, 0, 0, self.rulings.wound_dice),
        ):
            # All is doubled, so that an average such as 3½ is a whole number.
            count, sides, addition = parse_dice(dice)
            average = max(0, count * (sides + 1) + 2 * addition)
            if hourly := 2 * flat + strain.dice * average:
                least = min(least, (2 * (spare * HOUR - part) - self.part_set * average) // hourly)
        return least

    def _regain_fatigue(self, now: int) -> None:
        dice = self.rulings.rest_dice
        roll = self.body.roller.roll(dice, self.body.character.id, now, "rest")
        gained = min(roll, self.max_fatigue - self.fatigue)
        self.fatigue += gained
        self.rest = 0
        self._log_recovery(now, "fatigue", dice, roll, gained)

    def _healing_takes(self) -> int:
        rulings = self.rulings
        return (
            min(rulings.coming_round, rulings.healing_period) if self.unconscious else rulings.healing_period
        )

    def _heal(self, now: int) -> None:
        self._end_hour(now)
        dice = self.rulings.healing_dice
        roll = self.body.roller.roll(dice, self.body.character.id, now, "healing")
        gained = min(roll, self.max_hit_points - self.hit_points)
        self.hit_points += gained
        self.healing = 0
        self._log_recovery(now, "hit points", dice, roll, gained)

    def _log_recovery(
        self, now: int, of: Literal["fatigue", "hit points"], dice: str, roll: int, gained: int
    ) -> None:
        body = self.body
        body.entries.append(
            PointRecovery(
                now,
                body.character.id,
                body.chapter,
                of=of,
                dice=dice,
                roll=roll,
                gained=gained,
                fatigue=self.fatigue,
                hit_points=self.hit_points,
            )
        )
        if self.down:
            self._update_state()
            if not self.down:
                body.entries.append(StatusChange(now, body.character.id, body.chapter, fate="rises"))
        elif of == "hit points":
            self._update_state()

    def _update_state(self) -> None:
        self.dead = self.dead or self.hit_points == 0
        self.down = self.dead or self.fatigue <= self.floor or self.hit_points <= self._unconscious_at
        self.wounded = self.hit_points * 2 <= self.max_hit_points

    def _has_nothing_to_lose(self) -> bool:
        """The collapsed lose no more within their survivable range, so their hours need no counting."""
        return self._hour is None and self.fatigue <= self.floor and not self.strain.dice

    def _endure(self, reading: Discomfort, minutes: int, now: int) -> None:
        """Take the whole points and sets of dice that have built up. The fractions are carried over."""
        hour = self._hour
        if hour is None:
            hour = self._hour = Losses(reading)
        elif reading is not hour.reading:
            hour.add_reading(reading)
        hour.minutes += minutes
        flat, self.part_point = divmod(self.part_point + self.strain.fatigue * minutes, HOUR)
        sets = 0
        if self.strain.dice:
            sets, self.part_set = divmod(self.part_set + self.strain.dice * minutes, HOUR)
        fate = None
        if sets or (flat and self.fatigue > self.floor):
            rulings = self.rulings
            fate = self._lose(now, hour, flat, sets, "weather", rulings.fatigue_dice, rulings.wound_dice)
        if fate:
            self._end_hour(now)
            self._log_fate(now, fate, "cold" if reading.beyond < 0 else "heat")
        elif hour.minutes >= HOUR:
            self._end_hour(now)

    def _end_hour(self, now: int) -> None:
        """It ends early before any other change to their points, so that the log's figures follow on."""
        hour = self._hour
        self._hour = None
        if hour is not None and hour.is_worth_logging:
            rulings = self.rulings
            self.body.entries.append(
                self._entry(now, hour, "weather", rulings.fatigue_dice, rulings.wound_dice)
            )

    def _strike(
        self, now: int, cause: _Cause, flat: int, sets: int, fatigue_dice: str, wound_dice: str | None
    ) -> None:
        self._end_hour(now)
        losses = Losses(_NO_DISCOMFORT, HOUR)
        fate = self._lose(now, losses, flat, sets, cause, fatigue_dice, wound_dice)
        if losses.is_worth_logging:
            self.body.entries.append(self._entry(now, losses, cause, fatigue_dice, wound_dice))
        if fate:
            self._log_fate(now, fate, cause)

    def _lose(
        self,
        now: int,
        losses: Losses,
        flat: int,
        sets: int,
        cause: _Cause,
        fatigue_dice: str,
        wound_dice: str | None,
    ) -> _Fate | None:
        """Take `flat` points and `sets` sets of the dice, and add them to `losses`. Gives any fall."""
        spare = self.fatigue - self.floor
        fatigue_lost = flat = min(flat, spare)
        wound_roll = 0
        if sets:
            roller = self.body.roller
            who = self.body.character.id
            purpose = "" if cause == "weather" else f" from {cause}"
            fatigue_roll = roller.roll(fatigue_dice, who, now, "fatigue" + purpose, sets)
            if wound_dice:
                wound_roll = roller.roll(wound_dice, who, now, "wounds" + purpose, sets)
            fatigue_lost += fatigue_roll
            losses.sets += sets
            losses.fatigue_roll += fatigue_roll
            losses.wound_roll += wound_roll
        fatigue_lost = min(fatigue_lost, spare)
        self.fatigue -= fatigue_lost
        losses.flat += flat
        losses.fatigue_lost += fatigue_lost
        if not wound_roll and (self.down or self.fatigue > self.floor):
            return None
        was_down = self.down
        was_unconscious = self.unconscious
        if hit_points_lost := min(wound_roll, self.hit_points):
            self.hit_points -= hit_points_lost
            losses.hit_points_lost += hit_points_lost
            self.healing = 0
        self._update_state()
        if self.dead:
            return "dies"
        if self.unconscious and not was_unconscious:
            return "faints"
        return "collapses" if self.down and not was_down else None

    def _log_fate(self, now: int, fate: _Fate, cause: str) -> None:
        body = self.body
        body.entries.append(StatusChange(now, body.character.id, body.chapter, fate=fate, cause=cause))

    def _entry(
        self, now: int, losses: Losses, cause: _Cause, fatigue_dice: str, wound_dice: str | None
    ) -> PointLoss:
        return PointLoss(
            now,
            self.body.character.id,
            self.body.chapter,
            reading=losses.reading,
            cause=cause,
            minutes=losses.minutes,
            varied=losses.varied,
            flat=losses.flat,
            sets=losses.sets,
            fatigue_dice=fatigue_dice,
            wound_dice=wound_dice,
            fatigue_roll=losses.fatigue_roll,
            wound_roll=losses.wound_roll,
            fatigue_lost=losses.fatigue_lost,
            hit_points_lost=losses.hit_points_lost,
            fatigue=self.fatigue,
            hit_points=self.hit_points,
        )
