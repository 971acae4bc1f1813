"""Judges the weather as a careful party does: who cannot bear the road, and whether camp is milder."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Protocol

from msgspec import Struct

from gm_weather.engine.character_run import CharacterRun
from gm_weather.engine.march.routine import Obstacle
from gm_weather.engine.surroundings.environment import LocalWeather
from gm_weather.model.minutes import NEVER
from gm_weather.rulesets.interface import AnyRuleSet


class Prospect(Struct):
    """This is the road or a camp, as it is judged without dice."""

    conditions: Hashable  # as the rule set sees them
    soaking: bool
    spray: bool  # which no cloak keeps off
    dries: bool
    resting: bool


class Verdict(Struct):
    danger: Obstacle | None
    to_pack: tuple[CharacterRun, ...]  # those who must pack their armour to go on
    holds_for: int  # minutes on the road, if nothing else changes


class Camps(Protocol):
    """Gives the facts that are needed only once someone cannot bear the road."""

    def camps(self) -> Iterable[Prospect]:
        """Gives the camp that they are in, and the one that the routine would make."""

    def is_hot_day(self) -> bool: ...

    def is_hot_night(self) -> bool: ...

    def is_short_of_stores(self) -> bool: ...

    def can_go_hungry(self) -> bool:
        """Says whether they are in camp with water, and hunger has not set in."""


def judge(
    rules: AnyRuleSet,
    members: Sequence[CharacterRun],
    road: Prospect,
    alternatives: Camps,
    *,
    span: int,
    waiting_for: str,
    now: int,
) -> Verdict:
    """Judge the next `span` minutes. They go on waiting for the same person while there is cause."""
    dangers = []  # each as the minutes that someone can bear, their id and their hardship
    falling = []  # likewise, for the able whom camp would only keep on their feet for longer
    to_pack: tuple[CharacterRun, ...] = ()
    holds_for = NEVER
    harmless = None  # the last strain that cost nothing, which most of a party share
    for member in members:
        if not member.is_in_the_weather:
            continue
        strain = _strain(member, road, packed=member.armour_packed)
        if strain is harmless or not rules.hardship(strain):
            harmless = strain
            continue
        # The fallen cannot be asked to bear anything.
        bears = 0 if member.course.down else member.minutes_bearable(strain, now)
        if bears < span and member.may_pack_armour:
            lighter = _strain(member, road, packed=True)
            if lighter.severity < strain.severity:
                to_pack += (member,)
                strain = lighter
                bears = member.minutes_bearable(strain, now)
        if bears < span:
            if not _camp_would_help(rules, member, strain, alternatives):
                stands = _minutes_standing(member, strain, alternatives, now)
                if stands < span:
                    falling.append((stands, member.character.id, rules.hardship(strain)))
                else:
                    holds_for = min(holds_for, stands - span + 1)
                continue
            if _cannot_afford_to_wait(rules, member, alternatives):
                member.catch_up(now)
                bears = member.course.minutes_until("dead" if member.course.down else "down", strain)
        if bears >= span:
            if bears - span < holds_for:
                holds_for = bears - span + 1
        else:
            who = member.character.id
            dangers.append((-1 if who == waiting_for else bears, who, rules.hardship(strain)))
    if falling and not dangers and len(falling) == sum(member.is_able for member in members):
        # They camp while someone can still pitch a tent.
        dangers = falling
    if not dangers:
        return Verdict(None, to_pack, holds_for)
    _, who, hardship = min(dangers)
    return Verdict(Obstacle(hardship, who), to_pack, holds_for)


def judge_falling(
    rules: AnyRuleSet, members: Iterable[CharacterRun], road: Prospect, alternatives: Camps, now: int
) -> Verdict:
    """Find someone whom the road is about to bring down, and for whom camp would be less hard."""
    falling = []
    holds_for = NEVER
    for member in members:
        if member.is_in_the_weather and not member.course.down:
            member.catch_up(now)
            strain = _strain(member, road, packed=member.armour_packed)
            if minutes := member.course.minutes_until("falling", strain):
                holds_for = min(holds_for, minutes)
            elif any(_strain(member, camp).severity < strain.severity for camp in alternatives.camps()):
                falling.append(Obstacle(rules.hardship(strain), member.character.id))
    return Verdict(min(falling, default=None), (), holds_for)


def _camp_would_help(rules: AnyRuleSet, member: CharacterRun, road: Any, alternatives: Camps) -> bool:
    camps = (_strain(member, camp) for camp in alternatives.camps())
    is_past_harm = member.course.down and member.course.minutes_until("dead", road) == NEVER
    if is_past_harm and not alternatives.is_hot_day():
        # They can fall no further, so only their recovery is worth the time and the stores.
        can_wait = not (member.body.is_deprived or alternatives.is_short_of_stores())
        return can_wait and any(not rules.hardship(camp) for camp in camps)
    return any(rules.is_milder(camp, road) for camp in camps)


def _cannot_afford_to_wait(rules: AnyRuleSet, member: CharacterRun, alternatives: Camps) -> bool:
    """A hot night is as cool as it will get. Only the recovery of the worn out is worth going hungry for."""
    if alternatives.is_hot_night():
        return True
    if not alternatives.is_short_of_stores():
        return False
    if not (member.is_able and member.course.is_spent and alternatives.can_go_hungry()):
        return True
    return not any(rules.allows_recovery(_strain(member, camp)) for camp in alternatives.camps())


def _minutes_standing(member: CharacterRun, road: Any, alternatives: Camps, now: int) -> int:
    """Gives how long an able person would stay on their feet, or NEVER if camp is just as hard on them."""
    if member.is_able and any(
        _strain(member, camp).severity < road.severity for camp in alternatives.camps()
    ):
        member.catch_up(now)
        return member.course.minutes_until("down", road)
    return NEVER


def minutes_all_would_live(members: Iterable[CharacterRun], road: Prospect, now: int) -> int:
    """Gives the minutes on the road that all of them would live through, even with the worst dice."""
    least = NEVER
    for member in members:
        if member.is_in_the_weather:
            member.catch_up(now)
            strain = _strain(member, road, packed=member.armour_packed)
            least = min(least, member.course.minutes_until("dead", strain))
    return least


def anyone_is_worse_off(members: Iterable[CharacterRun], there: Prospect, here: Prospect) -> bool:
    return any(
        _strain(member, there).severity > _strain(member, here).severity
        for member in members
        if member.is_in_the_weather
    )


def anyone_is_wet_or_cold(rules: AnyRuleSet, members: Iterable[CharacterRun], camp: LocalWeather) -> bool:
    for member in members:
        if not member.is_in_the_weather:
            continue
        if member.wetness.wet or (camp.environment.soaking and not member.is_rainproof):
            return True
        strain = member.strain_in(camp.conditions, wet=False, resting=True, armour_packed=False)
        if rules.hardship(strain) == "cold":
            return True
    return False


def _strain(member: CharacterRun, where: Prospect, *, packed: bool = False) -> Any:
    is_soaked = where.spray or (where.soaking and not member.is_rainproof)
    wet = is_soaked or (member.wetness.wet and not where.dries)
    return member.strain_in(where.conditions, wet=wet, resting=where.resting, armour_packed=packed)
