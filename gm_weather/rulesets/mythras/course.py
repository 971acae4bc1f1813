"""Plays Mythras fatigue levels: Endurance rolls against exposure, thirst and hunger, and recovery."""

import math
from fractions import Fraction
from typing import Literal, NamedTuple, cast

from msgspec.structs import replace

from gm_weather.model import scores
from gm_weather.model.character import Character
from gm_weather.model.entries import StatusChange
from gm_weather.model.fatigue_levels import LEVELS
from gm_weather.model.minutes import HOUR, NEVER
from gm_weather.model.progress_parts import minutes_to_whole, parts_in
from gm_weather.model.rule_book import GradeName
from gm_weather.model.tables import parse_fraction, row_for
from gm_weather.rulesets.course import Body, Course, Limit, Strike
from gm_weather.rulesets.dice import succeeds
from gm_weather.rulesets.mythras.entries import Danger, EnduranceRoll, LevelRecovery
from gm_weather.rulesets.mythras.state import DEAD, INCAPACITATED, LEVEL_TIMERS, LevelTimers
from gm_weather.rulesets.mythras.tables import GRADES, ROLL_GRADES, FatigueLevel, MythrasBook, RollGrade
from gm_weather.rulesets.need_timer import NeedTimer


class LevelStrain(NamedTuple):
    """Holds the minutes to the onset of exposure, and then between its rolls."""

    exposure_onset: int
    exposure_rate: int | None  # None: not at risk
    heat: bool = False
    prevents_recovery: bool = False  # even before exposure has set in

    @property
    def severity(self) -> tuple[int, ...]:
        return (-self.exposure_onset, -self.exposure_rate) if self.exposure_rate else (-NEVER,)


def graded(book: MythrasBook, skill: int, grade: RollGrade) -> int:
    rulings = book.mythras
    if grade == "Very Easy":
        bonus = rulings.very_easy_bonus
        factor = Fraction(str(rulings.very_easy_factor))
    elif grade == "Easy":
        bonus = rulings.easy_bonus
        factor = Fraction(str(rulings.easy_factor))
    else:
        row = book.grades[GRADES.index(grade)]
        bonus = -row.penalty
        factor = parse_fraction(row.share)
    return max(0, skill + bonus) if rulings.simple_grades else math.ceil(skill * factor)


class LevelCourse(Course[LevelStrain]):
    def __init__(self, book: MythrasBook, body: Body) -> None:
        super().__init__(body)
        character = body.character
        timers = LEVEL_TIMERS.of(body.character)
        self.book = book
        self.rulings = book.mythras
        self.strain = LevelStrain(NEVER, None)
        # These five and `rest` are explained in `LevelTimers`.
        self.exposure = timers.exposure
        self._towards = timers.towards
        self.exposed = timers.exposed
        self.safe = timers.safe
        self.chill = timers.chill
        self._bearable = LEVELS.index(self.rulings.bearable)
        self.move = scores.move(book, character)
        self.healing_rate = math.ceil(character.con / self.rulings.con_per_healing)
        self._become(LEVELS.index(character.fatigue_level))
        self.rest = timers.rest if timers.rest_level == character.fatigue_level else 0
        self.dead = body.dead
        self.down = self.dead or self.level >= INCAPACITATED

    @property
    def pace(self) -> float:
        return self._pace

    @property
    def is_spent(self) -> bool:
        return self.level > self._bearable

    @property
    def is_exposed(self) -> bool:
        return self.exposed and (self.strain.exposure_rate or NEVER) <= HOUR

    @property
    def row(self) -> FatigueLevel:
        return self.book.fatigue_levels[DEAD if self.dead else self.level]

    @property
    def endurance_grade(self) -> GradeName:
        return self.row.grade if self.rulings.graded_endurance else "Standard"

    @property
    def target(self) -> int | None:
        """Gives what an Endurance roll needs, or None where it fails without dice."""
        return self._target_at(self.endurance_grade)

    @property
    def recovering(self) -> bool:
        if not self.level or not (self.body.resting or self.level >= LEVELS.index(self.rulings.resting_from)):
            return False
        return self.body.can_recover and not (self.strain.prevents_recovery or self.has_set_in("exposure"))

    def skill(self, percent: int) -> int:
        return graded(self.book, percent, self.row.grade)

    def need(self, danger: Danger) -> NeedTimer:
        return self.body.water if danger == "thirst" else self.body.food

    def has_set_in(self, danger: Danger) -> bool:
        if danger == "exposure":
            return self.exposed and self.strain.exposure_rate is not None
        return self.need(danger).has_set_in

    def skill_grade(self, wind: int) -> GradeName:
        """Gives the grade of STR and DEX skills, which is the harder of fatigue's and the wind's."""
        return max(self.row.grade, row_for(self.book.winds, wind).grade, key=GRADES.index)

    def movement(self, wind: int) -> int:
        metres = max(0, self.move - self.row.metres_lost) * parse_fraction(self.row.movement)
        return math.ceil(metres * parse_fraction(row_for(self.book.winds, wind).movement))

    def until_roll(self, danger: Danger) -> int | None:
        """Gives the minutes to the danger's next roll, or None while it is not counting."""
        if danger != "exposure":
            return self.need(danger).until_strike()
        rate = self.strain.exposure_rate
        return None if rate is None else self._until_exposure_roll(self.strain, rate)

    def wait(self) -> int:
        wait = self.until_roll("exposure")
        if wait is None:
            wait = (
                self.rulings.exposure_clears - self.safe
                if self.exposure or self.exposed or self.chill
                else NEVER
            )
        if self.level and self.recovering:
            wait = min(wait, self.recovery_time - self.rest)
        return wait if wait > 0 else 1

    def play(self, minutes: int, now: int) -> None:
        if self.level and self.recovering:
            self.rest += minutes
            if self.rest >= self.recovery_time:
                self._recover(now)
        self._count_exposure(minutes, now)

    def minutes_until(self, limit: Limit, strain: LevelStrain) -> int:
        if strain.exposure_rate is None:
            return NEVER
        if limit == "falling":
            is_next = self.level >= INCAPACITATED - 1
            return (
                max(0, self._until_exposure_roll(strain, strain.exposure_rate) - HOUR) if is_next else NEVER
            )
        if limit == "spent" and self.is_spent and strain.exposure_rate <= HOUR:
            return 0
        worst_level = {
            "spent": self._bearable,
            "down": INCAPACITATED - 1,
            "dead": DEAD - 1,
        }
        failures = max(0, worst_level[limit] - self.level)
        return self._until_exposure_roll(strain, strain.exposure_rate) + failures * strain.exposure_rate - 1

    def could_die_of(self, danger: Strike, *, wounds: bool = True) -> bool:
        return self.level == DEAD - 1

    def suffer(self, danger: Strike, now: int, *, wounds: bool = True) -> None:
        if danger == "water" and wounds:
            self.safe = 0
            self.chill = 0 if self.exposed else self.chill or self.rulings.onset_after_water
        self._roll(danger, now)

    def roll_for_effort(self, now: int, grade: str = "") -> None:
        self._roll("effort", now, cast(RollGrade, grade or "Standard"))

    def to_record(self, character: Character) -> Character:
        level = LEVELS[self.level]
        rest_level = level if self.rest else LEVELS[0]
        timers = LevelTimers(
            exposure=self.exposure,
            towards=self._towards,
            exposed=self.exposed,
            safe=self.safe,
            chill=self.chill,
            rest=self.rest,
            rest_level=rest_level,
        )
        return LEVEL_TIMERS.put(replace(character, fatigue_level=level), timers)

    def _target_at(self, grade: RollGrade) -> int | None:
        if self.level >= LEVELS.index(self.rulings.no_dice_from):
            return None
        return graded(self.book, scores.endurance(self.body.character), grade)

    def _grade_with_fatigue(self, grade: RollGrade) -> RollGrade:
        """Grades do not add up: where fatigue has one of its own, the harder of the two counts."""
        if self.endurance_grade == "Standard":
            return grade
        return max(grade, self.endurance_grade, key=ROLL_GRADES.index)

    def _progress(self, span: int) -> int:
        """Gives how near the next roll is. Once exposure has set in, help eases the past minutes too."""
        at_this_rate = parts_in(self.exposure, span)
        towards = self._towards or at_this_rate
        return min(towards, at_this_rate) if self.exposed else towards

    def _until_exposure_roll(self, strain: LevelStrain, rate: int) -> int:
        span = rate if self.exposed else strain.exposure_onset
        left = minutes_to_whole(self._progress(span), span)
        if self.chill and not strain.heat:
            left = min(left, self.chill)
        return left

    def _count_exposure(self, minutes: int, now: int) -> None:
        if (rate := self.strain.exposure_rate) is not None:
            until = self._until_exposure_roll(self.strain, rate)
            span = rate if self.exposed else self.strain.exposure_onset
            self.safe = 0
            self._towards = self._progress(span) + parts_in(minutes, span)
            self.exposure += minutes
            if self.chill:
                self.chill = 0 if self.strain.heat or minutes >= until else self.chill - minutes
            if minutes >= until:
                self.exposure = 0
                self._towards = 0
                self.exposed = True
                self._roll("exposure", now)
        elif self.exposure or self.exposed or self.chill:
            self.safe += minutes
            if self.safe >= self.rulings.exposure_clears:
                self.exposure = 0
                self._towards = 0
                self.exposed = False
                self.safe = 0
                self.chill = 0

    def _become(self, level: int) -> None:
        """Take on a fatigue level, given by its index, with all that follows from it."""
        self.level = level
        self.rest = 0
        self.dead = level == DEAD
        self.down = level >= INCAPACITATED
        row = self.row
        self.recovery_time = math.ceil(row.recovery / self.healing_rate) if row.recovery else NEVER
        left = max(0, self.move - row.metres_lost) / self.move if self.move else 1.0
        self._pace = left * float(parse_fraction(row.movement))

    def _recover(self, now: int) -> None:
        body = self.body
        rested = self.rest
        self._become(self.level - 1)
        body.entries.append(
            LevelRecovery(now, body.character.id, body.chapter, minutes=rested, level=self.row.name)
        )
        if self.level == INCAPACITATED - 1:
            body.entries.append(StatusChange(now, body.character.id, body.chapter, fate="rises"))

    def _roll(
        self, danger: Literal[Danger, "water", "effort"], now: int, grade: RollGrade = "Standard"
    ) -> None:
        if self.dead:
            return
        body = self.body
        who = self.body.character.id
        grade = self._grade_with_fatigue(grade)
        target = self._target_at(grade)
        entry = EnduranceRoll(
            now,
            who,
            body.chapter,
            danger=danger,
            heat=self.strain.heat if danger == "exposure" else None,
            level=self.row.name,
        )
        if target is None:
            entry = replace(entry, by="no dice", failed=True)
        else:
            by, roll = body.roll_check("1D100", danger, now)
            failed = by != "waived" and not succeeds(roll, target)
            entry = replace(entry, target=target, grade=grade, by=by, roll=roll, failed=failed)
        if not entry.failed:
            body.entries.append(entry)
            return
        self._become(self.level + 1)
        body.entries.append(replace(entry, level=self.row.name))
        if self.level == INCAPACITATED:
            body.entries.append(StatusChange(now, who, body.chapter, fate="incapacitated", cause=danger))
        elif self.level == DEAD:
            body.entries.append(StatusChange(now, who, body.chapter, fate="dies", cause=danger))
