"""Shows how everyone stands for the coming minute. Views read this, and never the running engine."""

from collections.abc import Mapping

from gm_weather.engine.character_run import CharacterRun
from gm_weather.engine.group_run import GroupRun
from gm_weather.engine.march.pace import Pace
from gm_weather.engine.run import Run
from gm_weather.engine.stops.news import watch_for_news
from gm_weather.engine.stops.troubles import Trouble
from gm_weather.engine.surroundings.environment import Supplies
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character, Provision
from gm_weather.model.entries import CampState
from gm_weather.model.group import ActivityName, Group
from gm_weather.model.minutes import DAY, NEVER
from gm_weather.model.record import Record
from gm_weather.model.route import Leg, bound_for
from gm_weather.model.rule_book import Means, RuleBook
from gm_weather.model.weather import Sky, Weather
from gm_weather.model.where import Where
from gm_weather.rulesets.inputs import Environment, Subject
from gm_weather.rulesets.interface import AnyRuleSet
from gm_weather.rulesets.registry import rules_of
from gm_weather.rulesets.status import Standing, Status
from gm_weather.rulesets.water_status import Immersion, water_status
from gm_weather.text.cells import Tone
from gm_weather.text.units import UnitSystem, units_of
from gm_weather.weather.sun import Sun


class CharacterSnapshot(Record, frozen=True):
    character: Character
    subject: Subject
    status: Status
    state: tuple[str, Tone]  # the one word that matters most
    active: bool  # neither dead nor set aside
    down: bool
    wounded: bool
    dead: bool
    pace: float
    survival: int  # what fatigue leaves of the skill
    carried: bool  # on the march
    riding: bool
    until_dry: int | None  # None while dry, or not drying
    minutes_without: Mapping[Provision, int]  # of what they lack now
    half_rations: tuple[Provision, ...]
    until_water_strikes: int | None  # None unless they are in water cold enough to strike


class GroupSnapshot(Record, frozen=True):
    group: Group
    members: tuple[CharacterSnapshot, ...]
    sky: Sky
    sun: Sun
    weather: Weather
    environment: Environment
    camp: CampState
    snow: float  # cm
    floods: bool
    supplies: Supplies
    pace: Pace  # as things stand, whether or not they are on the move
    marching: bool
    forced: bool  # they are on a forced march
    marched: int  # minutes, today
    march_left: int  # minutes until the routine next makes camp; 0 outside its hours
    means: Means
    where: Where
    has_hands: bool  # someone is able to work
    sails_on: bool  # by day and night, once they set sail
    held_up_by: tuple[str, ...]  # the ids of those who keep the group from moving
    leg: Leg | None  # that lies ahead, with nothing left to its defaults
    land: Leg | None  # whose land they are in
    lacks_mounts: bool
    days_left: Mapping[Provision, float]  # of each counted store that anyone lives on, in land like this

    @property
    def activity(self) -> ActivityName:
        return self.camp.activity

    @property
    def is_in_water(self) -> bool:
        """Says whether all who are in play are."""
        present = [member.character for member in self.members if member.active]
        return bool(present) and all(character.in_water is not None for character in present)

    @property
    def toward(self) -> str | None:
        return self._legs_to_place[-1].to if self.leg else None

    @property
    def set_out_for(self) -> Leg | None:
        """Gives the leg that ends at the next place, once they have set out for it."""
        progress = self.group.progress
        is_under_way = progress.entered or (progress.leg > 0 and self.group.route[progress.leg - 1].waypoint)
        return self._legs_to_place[-1] if self.leg and is_under_way else None

    @property
    def to_go(self) -> float:
        """Gives the kilometres to the next place."""
        return sum(leg.km for leg in self._legs_to_place) - self.group.progress.km if self.leg else 0.0

    @property
    def _legs_to_place(self) -> tuple[Leg, ...]:
        route = self.group.route
        first = self.group.progress.leg
        return route[first : bound_for(route, first) + 1]

    @property
    def ground(self) -> tuple[str, ...]:
        return tuple(cause for cause in self.pace.shares if cause in ("snow", "floods"))


class Snapshot(Record, frozen=True):
    campaign: Campaign
    groups: tuple[GroupSnapshot, ...]
    characters: tuple[CharacterSnapshot, ...]
    troubles: frozenset[Trouble]

    @property
    def rules(self) -> AnyRuleSet:
        return rules_of(self.campaign)

    @property
    def units(self) -> UnitSystem:
        return units_of(self.campaign)

    def character(self, who: str) -> CharacterSnapshot:
        return next(member for member in self.characters if member.character.id == who)

    def group(self, who: str) -> GroupSnapshot:
        return next(group for group in self.groups if group.group.id == who)


def take_snapshot(campaign: Campaign) -> Snapshot:
    """The coming minute's rations are drawn, so that nobody seems to lack what they are about to get."""
    run = Run(campaign, watches=[watch_for_news])
    for group in run.groups:
        group.stores.draw_rations(run.now)
    members = {
        member.character.id: _character(run, group, member)
        for group in run.groups
        for member in group.members
    }
    characters = {character.id: members[character.id] for character in campaign.characters}
    groups = tuple(_group(campaign.rule_book, group, characters) for group in run.groups)
    return Snapshot(campaign, groups, tuple(characters.values()), frozenset(run.context.detector.holding))


def _character(run: Run, group: GroupRun, member: CharacterRun) -> CharacterSnapshot:
    around = member.surroundings
    course = member.course
    for provision, need in member.needs.items():
        if need.ration and not need.supplied:
            need.in_store = group.stores.minutes_in_store(member, provision)
    standing = Standing(
        subject=member.subject,
        environment=around.environment,
        units=units_of(run.campaign),
        active=member.active,
        until_camp=_until_camp(group, run.now),
    )
    status = run.context.rules.status(member.assessment, course, standing)
    if member.active and (water := member.character.in_water) is not None:
        immersion = Immersion(
            water=water,
            hardiness=run.context.book.cold_hardiness(member.species),
            every=member.wetness.strikes.every,
            until_strike=member.wetness.until_strike,
        )
        status = water_status(status, immersion, run.context.rules.columns, standing.units)
    travelling = group.activity.name == "travel"
    clock = group.activity.clock
    trouble = status.trouble
    if not trouble and clock.is_moving and clock.is_forced and member in group.way.order.walkers:
        trouble = "Tiring", "warning"
    return CharacterSnapshot(
        character=member.character,
        subject=member.subject,
        status=status,
        state=_state(run.context.rules, member, trouble),
        active=member.active,
        down=course.down,
        wounded=course.wounded,
        dead=course.dead,
        survival=course.survival,
        pace=group.way.order.pace_of(member),
        carried=travelling
        and not group.travel.means.afloat
        and member.character.id in group.way.order.carried,
        riding=travelling and group.way.order.riding and not member.species.beast,
        until_dry=member.wetness.until_dry,
        minutes_without={
            each: need.empty for each, need in member.needs.items() if need.lacking and need.empty
        },
        half_rations=tuple(each for each, need in member.needs.items() if need.short),
        until_water_strikes=member.wetness.until_strike,
    )


def _until_camp(group: GroupRun, now: int) -> int:
    """Gives the minutes to a camp with a shelter or a fire, or NEVER if they are not marching to one."""
    activity = group.activity
    if activity.name != "travel" or not (activity.where.can_camp and activity.routine.has_gear):
        return NEVER
    return activity.clock.march_left(now) or NEVER


def _state(rules: AnyRuleSet, member: CharacterRun, trouble: tuple[str, Tone] | None) -> tuple[str, Tone]:
    """Gives the rule set's own word, unless something that holds under every rule set is worse."""
    food = member.needs.food
    water = member.needs.water
    if member.character.aside and member.species.beast:
        return "Dead" if member.course.dead else "Left behind", "quiet"
    if member.course.dead:
        return "Dead", "danger"
    if member.character.aside:
        return "Set aside", "quiet"
    if member.in_water and not member.course.down:
        return "In water", "danger" if member.wetness.until_strike else "warning"
    if trouble and trouble[1] == "danger":
        return trouble
    if member.course.down:
        return rules.down_words.state, "danger"
    if member.body.is_deprived:
        return "Parched" if water.has_set_in else "Starving", "danger"
    if trouble:
        return trouble
    if water.lacking or food.lacking:
        return "Thirsty" if water.lacking else "Hungry", "warning"
    if water.short or food.short:
        return "Rationed", "warning"
    return "Resting" if member.subject.resting else "Fine", "good"


def _group(book: RuleBook, run: GroupRun, characters: Mapping[str, CharacterSnapshot]) -> GroupSnapshot:
    floods = run.ground.floods()[0]
    travel = run.travel
    order = run.way.order
    clock = run.activity.clock
    has_no_ground = travel.means.afloat or run.activity.shelter == "underground"
    return GroupSnapshot(
        group=run.group,
        members=tuple(characters[member.character.id] for member in run.members),
        sky=run.sky.sky,
        sun=clock.sun,
        weather=run.sky.weather,
        environment=run.surroundings.environment,
        camp=run.surroundings.camp,
        snow=0.0 if has_no_ground else run.ground.snow,
        floods=floods and not has_no_ground and (travel.terrain is None or travel.terrain.floods),
        supplies=run.surroundings.supplies,
        pace=run.way.pace(),
        marching=clock.is_moving,
        forced=run.activity.name == "travel" and clock.is_forced and run.activity.where.can_camp,
        marched=clock.today,
        march_left=clock.march_left(run.way.now),
        means=travel.means,
        where=run.activity.where,
        has_hands=run.surroundings.has_hands,
        sails_on=travel.sails_on,
        held_up_by=order.held_up_by(),
        leg=travel.leg,
        land=travel.land_here(is_travelling=run.activity.name == "travel"),
        lacks_mounts=travel.means.mounted and not order.riding,
        days_left={
            store: days for store in run.stores.left if (days := _days_left(book, run, store)) is not None
        },
    )


def _days_left(book: RuleBook, run: GroupRun, provision: Provision) -> float | None:
    has_grazing = provision == "food" and run.surroundings.supplies.grazing
    drawing = [member for member in run.members if not (has_grazing and member.species.grazes)]
    daily = sum(member.serving(provision) for member in drawing) * DAY / book.needs.ration
    if not daily:
        return None
    # The ration that they have drawn is still to be eaten.
    in_hand = min(member.needs[provision].ration for member in drawing if member.serving(provision))
    return run.stores.left[provision] / daily + in_hand / DAY
