"""Mythras fatigue levels: Endurance rolls against exposure, thirst and hunger, and recovery."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from gm_weather.model.character import Character, LevelTimers
from gm_weather.model.entries import DANGERS, Danger, Fate, Rested, Roll
from gm_weather.model.rule_book import FatigueLevel, GradeName, RuleBook
from gm_weather.rules import scores
from gm_weather.rules.protocol import NEVER, Body, Want
from gm_weather.rules.tables import GRADES, LEVELS, row_for, share

INCAPACITATED = LEVELS.index("Incapacitated")
DEAD = LEVELS.index("Dead")
ALWAYS_SUCCEEDS, ALWAYS_FAILS = 5, 96


class LevelStrain(NamedTuple):
    """Minutes to each danger's onset, and then between its rolls."""

    exposure_onset: int
    exposure_rate: int | None  # None: not at risk
    thirst_onset: int
    thirst_rate: int
    hunger_onset: int
    hunger_rate: int

    @property
    def severity(self) -> tuple[int, ...]:
        return (-self.exposure_onset, -self.exposure_rate) if self.exposure_rate else (-NEVER,)


def graded(book: RuleBook, skill: int, grade: GradeName) -> int:
    row = book.grades[GRADES.index(grade)]
    if book.mythras.simple_grades:
        return max(0, skill - row.penalty)
    return math.ceil(skill * share(row.share))


def succeeds(roll: int, target: int) -> bool:
    return roll <= ALWAYS_SUCCEEDS or (roll <= target and roll < ALWAYS_FAILS)


def _until_roll(want: Want, onset: int, rate: int) -> int:
    return max(1, onset - want.without if want.since_roll is None else rate - want.since_roll)


class LevelCourse:
    harmful = lethal = wounded = False

    def __init__(self, body: Body) -> None:
        character, timers = body.character, body.character.timers.levels
        self.body = body
        self.rulings = body.book.mythras
        self.strain = LevelStrain(NEVER, None, NEVER, NEVER, NEVER, NEVER)
        self.exposure, self.exposed, self.safe = timers.exposure, timers.exposed, timers.safe
        self.half_rations = timers.half_rations
        self.move = scores.move(body.book, character)
        self.healing_rate = math.ceil(character.con / self.rulings.con_per_healing)
        self._become(LEVELS.index(character.fatigue_level))
        self.rest = timers.rest if timers.rest_level == character.fatigue_level else 0
        self.dead = scores.is_dead(character)
        self.down = self.dead or self.level >= INCAPACITATED

    @property
    def row(self) -> FatigueLevel:
        return self.body.book.fatigue_levels[DEAD if self.dead else self.level]

    @property
    def endurance_grade(self) -> GradeName:
        return self.row.grade if self.rulings.graded_endurance else "Standard"

    @property
    def target(self) -> int | None:
        """What an Endurance roll needs, or None where it fails without dice."""
        if self.level >= LEVELS.index(self.rulings.no_dice_from):
            return None
        return graded(self.body.book, scores.endurance(self.body.character), self.endurance_grade)

    @property
    def recovering(self) -> bool:
        if not self.level or not (self.body.resting or self.level >= LEVELS.index(self.rulings.resting_from)):
            return False
        return not (self.body.food.short or self.body.water.short or any(map(self.has_set_in, DANGERS)))

    def has_set_in(self, danger: Danger) -> bool:
        """Whether a danger has set in and is counting now."""
        if danger == "exposure":
            return self.exposed and self.strain.exposure_rate is not None
        want = self.body.water if danger == "thirst" else self.body.food
        return want.since_roll is not None and want.lacking

    def is_rationed(self, danger: Danger) -> bool:
        """Whether half rations, and not going without, are what the danger's rolls are for."""
        return danger != "exposure" and (self.body.water if danger == "thirst" else self.body.food).short

    def skill_grade(self, wind: int) -> GradeName:
        """For STR and DEX skills: the harder of fatigue's and the wind's."""
        return max(self.row.grade, row_for(self.body.book.winds, wind).grade, key=GRADES.index)

    def movement(self, wind: int) -> int:
        metres = max(0, self.move - self.row.metres_lost) * share(self.row.movement)
        return math.ceil(metres * share(row_for(self.body.book.winds, wind).movement))

    def until_roll(self, danger: Danger) -> int | None:
        """Minutes to the danger's next roll, or None while it is not counting."""
        strain, food, water = self.strain, self.body.food, self.body.water
        if danger == "exposure":
            if strain.exposure_rate is None:
                return None
            return max(1, (strain.exposure_rate if self.exposed else strain.exposure_onset) - self.exposure)
        want = water if danger == "thirst" else food
        if want.lacking:
            if danger == "thirst":
                return _until_roll(want, strain.thirst_onset, strain.thirst_rate)
            return _until_roll(want, strain.hunger_onset, strain.hunger_rate)
        # Half rations cost one roll a day, put down to food when both are halved.
        if want.short and (danger == "hunger" or not food.short):
            return max(1, self.rulings.half_ration_rate - self.half_rations)
        return None

    def until_roll_after_ration(self, danger: Danger) -> int:
        """Minutes to the onset of thirst or hunger, if no ration follows the one that is running."""
        if danger == "thirst":
            return self.body.water.ration + self.strain.thirst_onset
        return self.body.food.ration + self.strain.hunger_onset

    def wait(self) -> int:
        wait = self.until_roll("exposure")
        if wait is None:
            wait = self.rulings.exposure_clears - self.safe if self.exposure or self.exposed else NEVER
        if not self.body.water.supplied:
            wait = min(wait, self.until_roll("thirst") or NEVER)
        if not self.body.food.supplied:
            wait = min(wait, self.until_roll("hunger") or NEVER)
        if self.level and self.recovering:
            wait = min(wait, self.recovery_time - self.rest)
        return wait if wait > 0 else 1

    def play(self, minutes: int, now: int) -> None:
        if self.level and self.recovering:
            self.rest += minutes
            if self.rest >= self.recovery_time:
                self._recover(now)
        self._count_exposure(minutes, now)
        food, water = self.body.food, self.body.water
        if not water.supplied:
            self._count_want(water, "thirst", minutes, now)
        if not food.supplied:
            self._count_want(food, "hunger", minutes, now)
        if food.short or water.short:
            self.half_rations += minutes
            if self.half_rations >= self.rulings.half_ration_rate:
                self.half_rations = 0

    def stored(self, character: Character) -> Character:
        level = LEVELS[self.level]
        rest_level = level if self.rest else LEVELS[0]
        timers = LevelTimers(self.exposure, self.exposed, self.safe, self.half_rations, self.rest, rest_level)
        return replace(character, fatigue_level=level, timers=replace(character.timers, levels=timers))

    def _count_exposure(self, minutes: int, now: int) -> None:
        until = self.until_roll("exposure")
        if until is not None:
            self.safe = 0
            self.exposure += minutes
            if minutes >= until:
                self.exposure, self.exposed = 0, True
                self._roll("exposure", now, half_rations=False)
        elif self.exposure or self.exposed:
            self.safe += minutes
            if self.safe >= self.rulings.exposure_clears:
                self.exposure, self.exposed, self.safe = 0, False, 0

    def _count_want(self, want: Want, danger: Danger, minutes: int, now: int) -> None:
        until = self.until_roll(danger)
        if until is None:
            return
        if minutes >= until:
            if want.lacking:
                want.since_roll = 0
            self._roll(danger, now, half_rations=not want.lacking)
        elif want.lacking and want.since_roll is not None:
            want.since_roll += minutes

    def _become(self, level: int) -> None:
        self.level, self.rest = level, 0
        self.dead = level == DEAD
        self.down = level >= INCAPACITATED
        row = self.row
        self.recovery_time = math.ceil(row.recovery / self.healing_rate) if row.recovery else NEVER
        left = max(0, self.move - row.metres_lost) / self.move if self.move else 1.0
        self.pace = left * float(share(row.movement))

    def _recover(self, now: int) -> None:
        body, rested = self.body, self.rest
        self._become(self.level - 1)
        body.entries.append(Rested(now, body.character.id, body.chapter, minutes=rested, level=self.row.name))
        if self.level == INCAPACITATED - 1:
            body.entries.append(Fate(now, body.character.id, body.chapter, fate="rises"))

    def _roll(self, danger: Danger, now: int, *, half_rations: bool) -> None:
        if self.dead:
            return
        body, who, target = self.body, self.body.character.id, self.target
        entry = Roll(now, who, body.chapter, danger=danger, half_rations=half_rations, level=self.row.name)
        if target is None:
            entry = replace(entry, by="no dice", failed=True)
        else:
            entry = replace(entry, target=target, grade=self.endurance_grade)
            answer = body.cup.answer(who, now, danger) if body.character.own_dice else "program"
            if answer == "waived":
                entry = replace(entry, by="waived")
            else:
                roll = body.cup.roll("1D100", who, now, danger) if answer == "program" else answer
                by = "program" if answer == "program" else "player"
                entry = replace(entry, by=by, roll=roll, failed=not succeeds(roll, target))
        if not entry.failed:
            body.entries.append(entry)
            return
        self._become(self.level + 1)
        body.entries.append(replace(entry, level=self.row.name))
        if self.level == INCAPACITATED:
            body.entries.append(Fate(now, who, body.chapter, fate="incapacitated", cause=danger))
        elif self.level == DEAD:
            body.entries.append(Fate(now, who, body.chapter, fate="dies", cause=danger))
