"""What every group and character in one stretch of play shares."""

from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Effect
from gm_weather.model.entries import Camp, CampChange, Entry, Kit, KitChange, SkyChange
from gm_weather.model.rule_book import EffectKind, RuleBook
from gm_weather.model.weather import Sky
from gm_weather.play.troubles import Watch
from gm_weather.rules import RULE_SETS
from gm_weather.rules.dice import Cup
from gm_weather.rules.protocol import NEVER
from gm_weather.rules.scores import what_it_does

State = TypeVar("State", Kit, Camp, Sky)


class Stage:
    def __init__(self, campaign: Campaign, cup: Cup, watch: Watch) -> None:
        self.campaign = campaign
        self.book = campaign.rule_book
        self.rules = RULE_SETS[campaign.rules]
        self.chapter = campaign.chapter
        self.cup = cup
        self.watch = watch
        self.entries: list[Entry] = []
        self._logged: dict[tuple[type, str], Any] = {}

    def record(
        self, kind: type[KitChange | CampChange | SkyChange], who: str, now: int, state: State, **extra: float
    ) -> None:
        """Log a state that is not the one last logged, whether a click, the clock or an editor made it."""
        before = self._logged.get((kind, who))
        if before is None and (last := self.campaign.log.last(kind, who)):
            before = last.state
        self._logged[kind, who] = state
        if state == before:
            return
        facts: dict[str, Any] = {"state": state, **extra}
        if before is not None:
            changed = [
                name for name in state.__struct_fields__ if getattr(state, name) != getattr(before, name)
            ]
            facts["changed"] = tuple(changed)
            if "effects" in changed or "plans" in changed:
                old, new = _passing(before), _passing(state)
                facts["began"] = tuple(name for item, name in new.items() if item not in old)
                facts["ended"] = tuple(name for name in old.values() if name not in new.values())
        self.entries.append(kind(now, who, self.chapter, **facts))


def _passing(state: Kit | Camp | Sky) -> dict[object, str]:
    if isinstance(state, Sky):
        return {plan: plan.title for plan in state.plans}
    return {effect: effect.name for effect in state.effects}


class Spells:
    """The effects on a character or a group, as their time runs down."""

    def __init__(self, book: RuleBook, effects: Sequence[Effect], now: int) -> None:
        self._held = [
            (effect, what_it_does(book, effect), NEVER if effect.minutes is None else now + effect.minutes)
            for effect in effects
        ]
        self._sum_up()

    def _sum_up(self) -> None:
        self.active: tuple[EffectKind, ...] = tuple(kind for _, kind, _ in self._held)
        self.due = min((end for _, _, end in self._held), default=NEVER)

    def expire(self, now: int) -> None:
        if now >= self.due:
            self._held = [held for held in self._held if held[2] > now]
            self._sum_up()

    def stored(self, now: int) -> tuple[Effect, ...]:
        return tuple(
            effect if end == NEVER else replace(effect, minutes=end - now) for effect, _, end in self._held
        )
