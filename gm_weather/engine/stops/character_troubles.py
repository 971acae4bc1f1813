"""Tells the stop detector when a character's troubles begin and end."""

from typing import Any

from gm_weather.engine.stops.troubles import StopDetector, Trouble, TroubleKind
from gm_weather.rulesets.course import Course

_KINDS: tuple[TroubleKind, ...] = ("limit", "deprived", "exposed", "spent", "down", "wounded", "dead")


class CharacterTroubles:
    """Remembers what the detector was last told, so that an unchanged character costs it nothing."""

    def __init__(self, detector: StopDetector, course: Course[Any]) -> None:
        self._detector = detector
        self._course = course
        self._told: tuple[bool, ...] = (False,) * len(_KINDS)
        self.is_in_peril = False  # a roll or a strike might kill them, so the news must keep watch

    def report(self, now: int, *, active: bool) -> None:
        course = self._course
        harmful = active and course.harmful
        deprived = active and course.body.is_deprived
        exposed = active and course.is_exposed
        troubles = (harmful, deprived, exposed, course.is_spent, course.down, course.wounded, course.dead)
        self.is_in_peril = active and (
            harmful or course.down or course.wounded or course.could_die_of("thirst")
        )
        if troubles != self._told:
            self._told = troubles
            for kind, holds in zip(_KINDS, troubles, strict=True):
                self._detector.see(Trouble(kind, course.body.character.id), holds, now)
