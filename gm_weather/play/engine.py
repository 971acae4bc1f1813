"""The engine. It jumps from one minute at which something can happen to the next."""

from collections.abc import Generator
from typing import Literal

from msgspec.structs import replace

from gm_weather.model.base import DAY
from gm_weather.model.campaign import Campaign
from gm_weather.model.limits import FULL_LOG
from gm_weather.play.party import Party
from gm_weather.play.person import Person
from gm_weather.play.site import Site
from gm_weather.play.stage import Stage
from gm_weather.play.troubles import Watch
from gm_weather.rules.dice import Cup

Ending = Literal["done", "trouble", "dice", "full log", "arrived", "stalled"]
STALLED_AFTER = 3 * DAY


class Run:
    """A campaign set in motion."""

    def __init__(self, campaign: Campaign, cup: Cup | None = None, watch: Watch | None = None) -> None:
        self.campaign = campaign
        now = self.now = campaign.minute
        self.stage = stage = Stage(campaign, cup or Cup(campaign.seed), watch or Watch())
        sites = {group.name: Site(stage, group, now) for group in campaign.groups}
        self.people = [Person(stage, sites[each.group], each, now) for each in campaign.characters]
        self.parties = [
            Party(site, [person for person in self.people if person.site is site], now)
            for site in sites.values()
        ]
        self._marchers = [party for party in self.parties if party.group.pace]
        self._settle(now)
        for party in self.parties:
            for provision in party.stores:
                party.check_store(provision, now)
        stage.watch.started = True

    def person(self, who: str) -> Person:
        return next(person for person in self.people if person.character.id == who)

    def party(self, who: str) -> Party:
        return next(party for party in self.parties if party.group.id == who)

    def play(self, end: int, goal: tuple[str, float] | None = None) -> Generator[int, None, Ending]:
        """Play to a minute, or until a group has travelled so far in all. Yields the minute at each step."""
        news, entries = self.stage.watch.news, self.stage.entries
        room = FULL_LOG - len(self.campaign.log)
        stocked = [party for party in self.parties if party.stores]
        timed: list[Site | Party | Person] = [
            *(party.site for party in self.parties),
            *self._marchers,
            *self.people,
        ]
        traveller = self.party(goal[0]) if goal else None
        if traveller and goal:
            traveller.goal = goal[1]
            traveller.set_off(self.now)
        while not news:
            if traveller and traveller.arrived:
                return "arrived"
            if self.now >= end:
                return "done"
            if traveller and self.now - traveller.moved_at >= STALLED_AFTER:
                return "stalled"
            if len(entries) >= room:
                return "full log"
            unfed = [party for party in stocked if not party.draw_rations(self.now)]
            if news and not unfed:
                break
            # Going without is logged in its first minute, which is played so that it is not logged again.
            now = self.now + 1 if news else min(end, *[each.due for each in timed])
            if traveller:
                now = min(now, self.now + DAY)
            self.now = now
            for person in self.people:
                if person.due == now:
                    person.catch_up(now)
            for party in self._marchers:
                party.walk(now)
            self._settle(now)
            yield now
        return "trouble"

    def result(self) -> Campaign:
        now = self.now
        return replace(
            self.campaign,
            minute=now,
            groups=tuple(party.stored(now) for party in self.parties),
            characters=tuple(person.stored(now) for person in self.people),
            log=self.campaign.log.extended(self.stage.entries),
        )

    def _settle(self, now: int) -> None:
        for party in self.parties:
            if party.site.due == now or party.site.may_move_on:
                party.site.settle(now)
        for person in self.people:
            if person.due == now or person.site.changed == now:
                person.settle(now)
        for party in self._marchers:
            party.set_off(now)


def standing(campaign: Campaign) -> Run:
    """How everyone stands for the coming minute, its rations drawn. For looking at, not for playing on."""
    run = Run(campaign)
    for party in run.parties:
        party.draw_rations(run.now)
    return run
