"""Works out who walks, who rides and who is carried."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from gm_weather.engine.character_run import CharacterRun
from gm_weather.model.rule_book import Means, RuleBook
from gm_weather.model.tables import fraction_value

_OARS = 2  # the fittest of a boat's crew take them


class MarchingOrder(NamedTuple):
    walkers: list[CharacterRun]  # whose fatigue sets the pace, and whom a forced march tires
    carried: frozenset[str]
    stranded: tuple[str, ...] = ()  # those who can neither walk nor be carried
    by_hand: bool = False  # companions are carrying someone
    riding: bool = False
    in_water: tuple[str, ...] = ()  # those of the stranded who are
    rowers: tuple[CharacterRun, ...] = ()  # of a boat, fit or not, living or dead

    def held_up_by(self) -> tuple[str, ...]:
        return self.stranded or tuple(
            walker.character.id for walker in self.walkers if not walker.course.pace
        )

    def slowest(self) -> float:
        """Gives the share of their pace that fatigue leaves."""
        if self.rowers:
            paces = sorted(rower.course.pace if rower.active else 0.0 for rower in self.rowers)
            return fmean(paces[-_OARS:])
        slowest = 0.0 if self.stranded else 1.0
        for walker in self.walkers:
            if walker.course.pace < slowest:
                slowest = min(slowest, self.pace_of(walker))
        return slowest

    def pace_of(self, walker: CharacterRun) -> float:
        """A beast that is led is faster than its people, and slows them only once it has lost that lead."""
        pace = walker.course.pace
        if self.riding or not walker.species.beast:
            return pace
        moves = [other.species.move for other in self.walkers if not other.species.beast]
        return min(1.0, pace * max(1.0, walker.species.move / (min(moves) or 1))) if moves else pace


class _Mounts:
    """Each bears one person of any size, and others too while all add up to no more than its own SIZ."""

    def __init__(self, beasts: Iterable[CharacterRun]) -> None:
        # The heaviest people go on the smallest, which leaves the most room.
        self._empty = sorted(beast.character.siz for beast in beasts)
        self._room: list[int] = []  # the SIZ that each laden one can still take

    def __len__(self) -> int:
        return len(self._empty) + len(self._room)

    def take(self, siz: int) -> bool:
        if self._empty:
            self._room.append(self._empty.pop(0) - siz)
            return True
        room = min((room for room in self._room if room >= siz), default=None)
        if room is not None:
            self._room[self._room.index(room)] -= siz
        return room is not None


class _Carriers:
    """One companion carries someone who is small enough, and two carry anyone."""

    def __init__(self, book: RuleBook, people: Iterable[CharacterRun]) -> None:
        share = fraction_value(book.travel.carried_alone)
        self._free = sorted(person.character.strength * share for person in people)  # the SIZ that each can

    def take(self, siz: int) -> bool:
        alone = next((most for most in self._free if most >= siz), None)
        if alone is not None:
            self._free.remove(alone)
        elif len(self._free) >= 2:
            del self._free[:2]
        else:
            return False
        return True


def marching_order(
    book: RuleBook, members: Sequence[CharacterRun], means: Means, *, under_way: bool
) -> MarchingOrder:
    """Those who are told to rest are carried once `under_way`. In camp, they would get up to go."""
    present = [member for member in members if member.active]
    if swimmers := tuple(member.character.id for member in present if member.in_water):
        return MarchingOrder([], frozenset(), stranded=swimmers, in_water=swimmers)
    helpless = [
        member
        for member in present
        if member.course.down or (under_way and member.resting and not member.species.beast)
    ]
    fit = [member for member in present if member not in helpless]
    people = [member for member in fit if not member.species.beast]
    ids = tuple(member.character.id for member in helpless)
    if not fit or (not people and any(not member.species.beast for member in helpless)):
        return MarchingOrder([], frozenset(), ids)
    if means.afloat:
        crew = [member for member in members if not (member.species.beast or member.character.aside)]
        return MarchingOrder([], frozenset(ids), rowers=() if means.is_ship else tuple(crew))
    mounts = _Mounts(member for member in fit if member.species.bears_rider)
    riding = means.mounted and len(mounts) >= sum(not member.species.beast for member in present)
    walkers = [member for member in fit if member.species.beast] if riding else fit
    if not helpless:
        return MarchingOrder(walkers, frozenset(), riding=riding)

    for rider in sorted(people, key=_heaviest_first) if riding else ():
        mounts.take(rider.character.siz)
    carriers = _Carriers(book, people)
    carried = set()
    by_hand = False
    for member in sorted(helpless, key=_heaviest_first):
        siz = member.character.siz
        if member.species.beast and (siz > book.travel.heaviest_carried or not people):
            continue
        if means.carries or mounts.take(siz):
            carried.add(member.character.id)
        elif carriers.take(siz):
            carried.add(member.character.id)
            by_hand = True
    stranded = tuple(who for who in ids if who not in carried)
    return MarchingOrder(walkers, frozenset(carried), stranded, by_hand=by_hand, riding=riding)


def worn_out_riders(members: Sequence[CharacterRun]) -> list[CharacterRun]:
    """Gives the walkers who take the fit mounts that the fallen leave free. One is left to lead them."""
    present = [member for member in members if member.active]
    mounts = sum(member.species.bears_rider and not member.course.is_spent for member in present)
    fallen = sum(member.course.down for member in present)
    able = sorted((member for member in present if member.is_able), key=_slowest_first)
    return [member for member in able[:-1] if member.course.is_spent][: max(0, mounts - fallen)]


def _slowest_first(member: CharacterRun) -> tuple[bool, float, str]:
    return not member.course.is_spent, member.course.pace, member.character.id


def _heaviest_first(member: CharacterRun) -> tuple[bool, int, str]:
    """People come before beasts. The id keeps the roster's order out of it."""
    return member.species.beast, -member.character.siz, member.character.id
