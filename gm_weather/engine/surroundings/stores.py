"""Draws rations from a group's counted stores while the clock runs, and fills them again."""

from collections.abc import Callable

from msgspec.structs import replace

from gm_weather.engine.character_run import CharacterRun
from gm_weather.engine.context import RunContext
from gm_weather.engine.stops.troubles import Trouble
from gm_weather.engine.surroundings.environment import Surroundings
from gm_weather.engine.surroundings.fire import Fire
from gm_weather.engine.surroundings.rations import serve
from gm_weather.model.character import PROVISIONS, Provision
from gm_weather.model.entries import RationsDrawn, StoreFilled
from gm_weather.model.group import STORES, Group, StoreName
from gm_weather.model.limits import MAX_STORE
from gm_weather.model.minutes import HOUR, NEVER
from gm_weather.model.route import Leg


class Stores:
    """Owns what is left of a group's counted food and water. `Fire` owns the wood."""

    def __init__(
        self,
        context: RunContext,
        surroundings: Surroundings,
        members: list[CharacterRun],
        fire: Fire,
        fills_soon: Callable[[Provision, int], bool],
    ) -> None:
        group = surroundings.group
        self._context = context
        self._surroundings = surroundings
        self._who = group.id
        self._people = [member for member in members if not member.species.beast]
        self._beasts = [member for member in members if member.species.beast]
        self._fills_soon = fills_soon
        self._fire = fire  # which holds the wood
        # Person-days, of those that are counted.
        self.left: dict[Provision, float] = {
            provision: left for provision in PROVISIONS if (left := getattr(group, provision)) is not None
        }
        self.lowered = group.lowered
        counted = [store for store in STORES if getattr(group, store) is not None]
        self.full: dict[StoreName, float] = {store: getattr(group.full, store) or 0.0 for store in counted}
        self._last_filled = {store: self.amount(store) for store in counted}  # what each held then
        self._most_used = dict.fromkeys(counted, 0.0)  # between two fillings, but for the last

    def amount(self, store: StoreName) -> float:
        return (self._fire.wood or 0) / HOUR if store == "firewood" else self.left[store]

    def most_used(self, store: StoreName) -> float:
        """Gives the most used of a store between two fillings in this run, less what was foraged."""
        return round(max(self._most_used[store], self._last_filled[store] - self.amount(store)), 6)

    def is_short(self, *, has_water: bool) -> bool:
        """Says whether a store is too short for the people's next ration. Beasts do not count."""
        return self.is_short_of("food") or (not has_water and self.is_short_of("water"))

    def is_short_of(self, provision: Provision) -> bool:
        return provision in self.left and self.left[provision] < self._peoples_ration(provision)

    def minutes_in_store(self, member: CharacterRun, provision: Provision) -> int:
        """Gives how long a member's share of what is left would last. The people are served first."""
        around = self._surroundings
        if not member.serving(provision) or (around.all_are_down and not member.species.beast):
            return 0
        left = self.left.get(provision)
        if left is None:
            return NEVER
        people = self._peoples_ration(provision)
        beasts = sum(beast.serving(provision) for beast in _drawing(self._beasts, provision))
        shared = max(0.0, left - self._kept_from_beasts(provision)) if beasts else 0.0
        rations = shared / (people + beasts)
        if not member.species.beast:
            rations += (left - shared) / people
        return int(round(rations * self._context.book.needs.ration, 6))

    def draw_rations(self, now: int) -> bool:
        """Draw the rations that are due. Gives False if someone begins to go without."""
        self._surroundings.rations_due = False
        fed = [self._draw(provision, now) for provision in self.left]
        return all(fed)

    def add_food(self, amount: float, now: int) -> None:
        if "food" in self.left:
            self._most_used["food"] = self.most_used("food")
            self.left["food"] = min(MAX_STORE, round(self.left["food"] + amount, 6))
            if amount:
                self._see("food", now, out=False, short=False)

    def follow_source(self, store: StoreName, now: int, at: Leg | None, *, is_here: bool) -> None:
        """A store that the GM lowered is kept only from the source that was there at the time."""
        if is_here:
            self.fill(store, now, at)
        elif store in self.lowered:
            self.lowered = tuple(each for each in self.lowered if each != store)

    def fill(self, store: StoreName, now: int, at: Leg | None = None) -> None:
        """Fill a counted store, unless the GM lowered it. `at` is the leg to the well or the haven."""
        if store not in self.full or store in self.lowered or not self._surroundings.has_hands:
            return
        self._most_used[store] = self.most_used(store)
        before = self.amount(store)
        if store == "firewood":
            self._fire.wood = max(self._fire.wood or 0, round(self.full[store] * HOUR))
        else:
            self.left[store] = max(before, self.full[store])
        left = self._last_filled[store] = self.amount(store)
        if left > before:
            self._surroundings.members_changed = True
            added = round(left - before, 6)
            entry = StoreFilled(
                now,
                self._who,
                self._context.chapter,
                store=store,
                added=added,
                left=left,
                at=at.to if at else "",
                place=at.place if at else "",
            )
            self._context.entries.append(entry)
            if store != "firewood":
                # Where a store can be filled nobody is short of it, however little it holds.
                self._see(store, now, out=False, short=False)

    def report(self, provision: Provision, now: int) -> None:
        drawing = _drawing(self._people + self._beasts, provision)
        wanted = round(sum(member.serving(provision) for member in drawing), 6)
        left = self.left[provision]
        if left < wanted and self._fills_soon(provision, NEVER):
            wanted = 0.0
        self._see(provision, now, out=wanted > 0 and not left, short=0 < left < wanted)

    def to_record(self, group: Group) -> Group:
        return replace(
            group,
            food=self.left.get("food"),
            water=self.left.get("water"),
            firewood=None if self._fire.wood is None else self.amount("firewood"),
            lowered=self.lowered,
        )

    def _see(self, provision: Provision, now: int, *, out: bool, short: bool) -> None:
        self._context.detector.see(Trouble("run out", self._who, provision), out, now)
        self._context.detector.see(Trouble("short", self._who, provision), short, now)

    def _draw(self, provision: Provision, now: int) -> bool:
        """People who are all down cannot eat or drink. Beasts have what exceeds the people's next ration."""
        around = self._surroundings
        lasts = self._context.book.needs.ration
        before = self.left[provision]
        people = _drawing(self._people, provision)
        beasts = _drawing(self._beasts, provision)
        if beasts and self._fills_soon(provision, self._context.book.caution.haven_within):
            beasts = []  # who wait for the well
            around.rations_due = True
        for_people = serve([] if around.all_are_down else people, provision, before, lasts, now)
        left = round(before - for_people.amount, 6)
        spare = max(0.0, round(left - self._kept_from_beasts(provision), 6)) if beasts else 0.0
        for_beasts = serve(beasts, provision, spare, lasts, now)
        left = round(left - for_beasts.amount, 6) + 0.0  # which turns −0.0 into 0.0

        without = []
        for member in people + beasts:
            need = member.needs[provision]
            if not need.ration or (need.half and member.course.down):
                around.rations_due = True
            if not (need.ration or need.unfed):
                need.unfed = True
                without.append(member.character.id)
        if left != before or without:
            self.left[provision] = left
            if before and not left:
                around.members_changed = True  # the routine decides otherwise once a store is empty
            shown = (member for member in people if not member.character.hidden)
            self._context.entries.append(
                RationsDrawn(
                    now,
                    self._who,
                    self._context.chapter,
                    store=provision,
                    drawn=round(before - left, 6),
                    left=left,
                    without=tuple(without),
                    divided=for_people.is_divided or for_beasts.is_divided,
                    half=for_people.amount > 0 and any(member.needs[provision].half for member in shown),
                )
            )
            self.report(provision, now)
        return not without

    def _peoples_ration(self, provision: Provision) -> float:
        return round(sum([member.serving(provision) for member in self._people]), 6)

    def _kept_from_beasts(self, provision: Provision) -> float:
        """Gives the people's next full ration, so that what they save by half rations stays theirs."""
        fed = (member for member in self._people if member.serving(provision))
        return round(sum([member.needs.appetites[provision] for member in fed]), 6)


def _drawing(members: list[CharacterRun], provision: Provision) -> list[CharacterRun]:
    """Gives those who live on the store just now."""
    return [member for member in members if member.active and not member.needs[provision].supplied]
