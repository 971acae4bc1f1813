"""Does to a group's members what the march does: setting out, making camp, and what they meet on the way."""

from collections.abc import Collection, Iterable

from gm_weather.engine.character_run import CharacterRun
from gm_weather.engine.march.carrying import worn_out_riders
from gm_weather.model.route import Leg
from gm_weather.model.rule_book import Means, RuleBook, Terrain
from gm_weather.rulesets.foraging import forage
from gm_weather.rulesets.getting_lost import keep_the_way


class Company:
    """Owns who is being carried, and passes each event of the march on to the members that it touches."""

    def __init__(self, book: RuleBook, members: list[CharacterRun]) -> None:
        self._book = book
        self._members = members
        self._carried: frozenset[str] = frozenset()  # as the members were last told

    def set_out(self, now: int, means: Means) -> None:
        riders = [] if means.mounted or means.afloat or means.carries else worn_out_riders(self._members)
        for member in self._members:
            member.set_resting(now, resting=member in riders)
            if member.species.beast and member.course.dead and not member.character.aside:
                member.leave_behind(now)

    def make_camp(self, now: int) -> None:
        for member in self._members:
            member.set_armour(now, packed=False)

    def carry(self, carried: frozenset[str], now: int) -> None:
        if carried != self._carried:
            self._carried = carried
            for member in self._members:
                member.set_carried(now, carried=member.character.id in carried)

    def finish(self, leg: Leg, walkers: Iterable[CharacterRun], now: int) -> None:
        """They drink at a well even if they go straight on, and a ford wets those on foot."""
        for member in self._members if leg.well or leg.haven else ():
            member.drink_fill(now)
        for walker in walkers if leg.ford else ():
            walker.get_wet(now)

    def forage(
        self, terrain: Terrain, who: Collection[str] | None, now: int, *, under_snow: bool
    ) -> list[float]:
        """Gives the food that each forager finds. With `who` as None, all who are able forage."""
        return [
            forage(member.body, member.course.survival, terrain, now, under_snow=under_snow)
            for member in self._members
            if member.is_able and not member.resting and (who is None or member.character.id in who)
        ]

    def minutes_lost(self, now: int) -> int:
        """Have the best guide roll to keep the way. Gives the minutes that a failure costs, or 0."""
        people = [member for member in self._members if member.is_able]
        guide = max(people, key=lambda member: (member.course.survival, member.character.id), default=None)
        return keep_the_way(self._book, guide.body, guide.course.survival, now) if guide else 0

    def take_up_effects(self, now: int) -> None:
        """Call this after a change in the group's effects."""
        for member in self._members:
            member.catch_up(now)
            member.take_up_effects()
