"""Edits a group: what it is doing, its camp, its stores and its effects."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from gm_weather.edits.character_edits import with_characters
from gm_weather.edits.map.map_trails import leaving_route
from gm_weather.edits.reconcile import reconcile, with_entries
from gm_weather.engine.march.travel import Travel
from gm_weather.engine.run import Run
from gm_weather.engine.stops.requests import AdvanceRequest, nowhere_to_go
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Effect
from gm_weather.model.entries import CampChange, StoreChange
from gm_weather.model.group import ActivityName, Group, Routine, StoreName
from gm_weather.model.intent import ORDERS, TRAVEL_ORDERS, Intent, IntentKind
from gm_weather.model.limits import StoreAmount
from gm_weather.model.record import Refusal
from gm_weather.model.rule_book import ShelterName
from gm_weather.model.schema import from_plain
from gm_weather.model.scores import appetite
from gm_weather.model.weather import Air
from gm_weather.model.where import HAVEN
from gm_weather.rulesets.controls import Control


def with_group(campaign: Campaign, changed: Group) -> Campaign:
    """Put in the changed group. Unlike `replace_group`, this does not reconcile."""
    return replace(
        campaign, groups=tuple(changed if group.id == changed.id else group for group in campaign.groups)
    )


def replace_group(campaign: Campaign, changed: Group) -> Campaign:
    return reconcile(with_group(campaign, changed))


def set_shelter(campaign: Campaign, who: str, shelter: ShelterName) -> Campaign:
    changed = replace_group(campaign, with_shelter(campaign, campaign.group(who), shelter))
    if changed.group(who).shelter != shelter and changed.group(who).where.name == "aboard":
        raise Refusal("At sea they have only the shelter that their vessel gives.")
    return changed


def with_shelter(campaign: Campaign, group: Group, shelter: ShelterName) -> Group:
    """Those who go below or come up leave their fire, and a spot that was named before this minute."""
    if (shelter == "underground") == (group.shelter == "underground"):
        return replace(group, shelter=shelter)
    change = campaign.log.last(CampChange, group.id, campaign.minute - 1)
    spot = "" if change and change.state.spot == group.spot else group.spot
    doing = group.doing and replace(group.doing, routine_fire=None)
    if group.shelter == "underground" and shelter != "haven":
        # The routine waits while the scene at the door is played.
        group = group.intending(Intent("halt"))
    return replace(group.giving_up("leave"), shelter=shelter, fire=0, doing=doing, spot=spot)


def set_air(campaign: Campaign, who: str, /, **values: float | None) -> Campaign:
    """Set the `temperature` or the `humidity` underground. None is the rule book's."""
    group = campaign.group(who)
    return replace_group(campaign, replace(group, air=replace(group.air or Air(), **values)))


def set_fire(campaign: Campaign, who: str, intensity: int) -> Campaign:
    """From now until they next set out, the fire is the GM's."""
    group = campaign.group(who)
    doing = group.doing and replace(group.doing, routine_fire=None)
    changed = replace_group(campaign, replace(group, fire=intensity, doing=doing))
    if intensity and not changed.group(who).fire:
        if changed.group(who).where.name == "aboard":
            raise Refusal("No fire can be lit in an open boat.")
        raise Refusal("There is no firewood left to light a fire with.")
    return changed


def set_activity(campaign: Campaign, who: str, activity: ActivityName) -> Campaign:
    """The GM's choice holds until the routine's next switch."""
    group = campaign.group(who)
    if activity == group.activity:
        return campaign
    if activity == "travel":
        return march_on(campaign, who)
    if activity == "halt":
        group = replace(group, shelter="open" if group.where is HAVEN else group.shelter)
        # Those who were bound nowhere in particular stay halted.
        if group.intent("explore") == Intent("explore"):
            group = group.giving_up("explore")
    return replace_group(campaign, group.giving_up("rest", "forage").intending(Intent(activity)))


def halt(campaign: Campaign, groups: Iterable[str]) -> Campaign:
    for who in groups:
        if campaign.group(who).activity == "travel":
            campaign = set_activity(campaign, who, "halt")
    return campaign


def press_on(campaign: Campaign, who: str, *, warily: bool = False) -> Campaign:
    """They go whatever caution says until the routine's next switch, or `warily` until a fall is near."""
    return _send_on(campaign, who, Intent("go on warily" if warily else "press on"))


def march_on(campaign: Campaign, who: str, kilometres: float | None = None) -> Campaign:
    """They go past their hours for so far, or else until the routine's next switch."""
    to = None if kilometres is None else round(campaign.group(who).travelled + kilometres, 6)
    return _send_on(campaign, who, Intent("travel", km=to))


def wait_it_out(campaign: Campaign, who: str) -> Campaign:
    """They give up any order to go on, and the clock does not ask again today unless someone else falls."""
    running = Run(campaign).group(who)
    down = tuple(member.character.id for member in running.members if member.course.down)
    # A push for water goes on once the danger has passed.
    orders: tuple[IntentKind, ...] = (
        ("press on", "go on warily") if running.way.is_out_of_water else TRAVEL_ORDERS
    )
    return replace_group(
        campaign, campaign.group(who).giving_up(*orders).intending(Intent("wait out", who=down))
    )


def _send_on(campaign: Campaign, who: str, order: Intent) -> Campaign:
    group = campaign.group(who)
    if not group.can_travel:
        campaign = leaving_route(campaign, who)
        group = _exploring(campaign.group(who), None)
    sent = replace_group(campaign, replace(group.intending(order), activity="travel"))
    doing = sent.group(who).doing
    if doing and doing.reason == "fallen" and doing.where != "aboard" and group.shelter != "open":
        # Nobody gives up a shelter to stand outside it.
        raise Refusal(
            f"They cannot set out until {campaign.name_of(doing.waiting_for)} can walk or be carried."
        )
    return sent


def _exploring(group: Group, to: float | None) -> Group:
    """Send them over the land until they have come `to` km in all. A finished route is dropped."""
    if group.terrain is None:
        raise nowhere_to_go(group)
    return replace(group.intending(Intent("explore", km=to)), route=())


def set_land(campaign: Campaign, who: str, terrain: str | None, by: str | None = None) -> Campaign:
    """Set the land that a group is in, and its means if given. This does not set them moving."""
    group = campaign.group(who)
    if group.is_on_route:
        raise Refusal("On the way, the land and the means follow the route. Change them there.")
    return replace_group(campaign, replace(group, route=(), terrain=terrain, by=by or group.by))


def set_routine(
    campaign: Campaign, who: str, pace: float, travelled: float, routine: Routine | None
) -> Campaign:
    """A group that now has somewhere to go, or other hours to keep, takes them up at once."""
    old = campaign.group(who)
    group = replace(with_routine(old, routine), pace=pace, travelled=travelled)
    if travelled != old.travelled:
        group = replace(group.giving_up("explore"), march=replace(old.march, last_camp=None))
    if _hours_of(routine) != _hours_of(old.routine):
        # A march that has begun goes on by the new hours, and not by the old.
        group = replace(following_routine(group), march=replace(group.march, phase=None, today=0))
    if group.can_travel != old.can_travel:
        group = following_routine(group)
    return replace_group(campaign, group)


def _hours_of(routine: Routine | None) -> object:
    return routine and (routine.camp, routine.hours)


def with_routine(group: Group, routine: Routine | None) -> Group:
    """A camp that was made with the old routine's shelter is made again with the new one's."""
    old = group.routine
    doing = group.doing
    has_other_shelter = old and routine and old.shelter != routine.shelter and group.shelter == old.shelter
    if has_other_shelter and doing and doing.where != "aboard":
        group = replace(group, shelter="open", doing=replace(doing, unpitched=doing.activity == "camp"))
    return replace(group, routine=routine)


def following_routine(group: Group) -> Group:
    """Drop the GM's orders, so that the routine decides what they do next, unless they are in a haven."""
    return group.giving_up(*ORDERS)


def ready_to_go(campaign: Campaign, who: str) -> Campaign:
    """Have them leave a halt, a camp or a haven as soon as the routine would march."""
    group = campaign.group(who)
    if group.activity == "travel":
        return campaign
    return replace_group(campaign, _sent_on(group))


def _sent_on(group: Group) -> Group:
    return group.giving_up("halt", "camp").intending(Intent("leave"))


def ready_for(campaign: Campaign, request: AdvanceRequest) -> Campaign:
    """Begin the rest that an advance asks for, or send its group on its way."""
    if request.rest:
        return rest(campaign, request.minutes)
    goal = request.goal
    if goal is None:
        return campaign
    group = campaign.group(goal.group)
    if goal.to_camp:
        if group.shelter == "underground" and not group.can_travel:
            raise Refusal(
                f"{group.name} is underground, where the routine makes no camp. Choose Camp or Rest."
            )
        if group.where is HAVEN and not group.can_travel:
            raise Refusal(f"{group.name} is in a haven, with nowhere to go.")
        if not group.route and Travel(campaign.rule_book, group, campaign.minute).sails_on:
            raise Refusal(f"{group.name} is at sea, where nobody makes camp.")
        return ready_to_go(campaign, goal.group) if group.can_travel else campaign
    if not group.can_travel or (group.is_exploring and not group.route):
        campaign = leaving_route(campaign, goal.group)
        group = campaign.group(goal.group)
        # Those who are on the move at the GM's word still have it.
        going = group if group.activity == "travel" else following_routine(group)
        campaign = replace_group(campaign, _exploring(going, goal.travelled))
    return ready_to_go(campaign, goal.group)


def wait_before_going(campaign: Campaign, who: str, minutes: int) -> Campaign:
    """They stay in camp, or in their haven, for so long, and then the routine takes them on."""
    if not minutes:
        return ready_to_go(campaign, who)
    group = following_routine(_sent_on(campaign.group(who)))
    return replace_group(
        campaign, group.giving_up("forage").intending(Intent("stay", campaign.minute + minutes))
    )


def start_foraging(campaign: Campaign, who: str, terrain: str, foragers: Collection[str]) -> Campaign:
    if not foragers:
        raise Refusal("Choose at least one forager.")
    group = campaign.group(who)
    if group.shelter == "underground":
        raise Refusal("There is nothing to forage underground.")
    foraging = Intent(
        "forage", campaign.minute + campaign.rule_book.travel.foraging, terrain=terrain, who=tuple(foragers)
    )
    campaign = with_characters(campaign, foragers, lambda character: replace(character, resting=False))
    if group.activity == "camp":
        others = [member.id for member in campaign.members(group) if member.id not in foragers]
        campaign = with_characters(campaign, others, lambda character: replace(character, resting=True))
    group = group if group.intent("halt", "camp") else _after_a_pause(group)
    return replace_group(campaign, group.giving_up("rest").intending(foraging))


def end_rest(campaign: Campaign, who: str) -> Campaign:
    return replace_group(campaign, campaign.group(who).giving_up("rest", "stay"))


def set_group_control(campaign: Campaign, who: str, control: Control[Group], value: object) -> Campaign:
    """A rule set's figure for the weather goes to every group under that sky."""
    owner = campaign.sky_owner(campaign.group(who))
    groups = tuple(
        control.write(group, value) if campaign.sky_owner(group) is owner else group
        for group in campaign.groups
    )
    return reconcile(replace(campaign, groups=groups))


def rename_group(campaign: Campaign, who: str, name: str) -> Campaign:
    old = campaign.group(who)
    groups = tuple(
        replace(group, sky_of=name) if group.sky_of == old.name else group for group in campaign.groups
    )
    members = [character.id for character in campaign.members(old)]
    campaign = with_characters(
        replace(campaign, groups=groups), members, lambda character: replace(character, group=name)
    )
    return replace_group(campaign, replace(campaign.group(who), name=name))


def set_store(
    campaign: Campaign, who: str, store: StoreName, amount: float | None, full: float | None = None
) -> Campaign:
    """An amount of None means plenty. Unless `full` is given, the store is full at that amount."""
    group = campaign.group(who)
    full = amount if full is None or amount is None else full
    if (store, full) == ("water", 0):
        # Empty skins can be filled again, and anyone has something that holds a day's.
        daily = sum(appetite(campaign.rule_book, member, "water") for member in campaign.members(group))
        full = group.full.water or daily
    before = getattr(group, store)
    if amount == before and full == getattr(group.full, store):
        return campaign
    lowered = tuple(name for name in group.lowered if name != store)
    if amount is not None and full is not None and amount < full:
        # A theft must not undo itself at the stream where they stand.
        lowered += (store,)
    return reconcile(
        with_store(with_group(campaign, replace(group, lowered=lowered)), who, store, amount, full)
    )


def rest(campaign: Campaign, minutes: int) -> Campaign:
    """Have every group rest for the coming minutes. With 0, end that rest. A stay goes on regardless."""
    groups = tuple(
        _after_a_pause(group).intending(Intent("rest", campaign.minute + minutes))
        if minutes
        else group.giving_up("rest")
        for group in campaign.groups
    )
    return reconcile(replace(campaign, groups=groups))


def _after_a_pause(group: Group) -> Group:
    """Hand them back to the routine. With none, a group that is in camp for good stays there."""
    return group if group.activity == "camp" and group.march.phase == "idle" else following_routine(group)


def add_effect(campaign: Campaign, ids: Collection[str], effect: Effect) -> Campaign:
    """`ids` may name both characters and groups."""
    campaign = with_characters(
        campaign, ids, lambda character: replace(character, effects=(*character.effects, effect))
    )
    for group in campaign.groups:
        if group.id in ids:
            campaign = with_group(campaign, replace(group, effects=(*group.effects, effect)))
    return reconcile(campaign)


def end_effect(campaign: Campaign, who: str, index: int) -> Campaign:
    def without(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return effects[:index] + effects[index + 1 :]

    if any(group.id == who for group in campaign.groups):
        group = campaign.group(who)
        return replace_group(campaign, replace(group, effects=without(group.effects)))
    return reconcile(
        with_characters(
            campaign, [who], lambda character: replace(character, effects=without(character.effects))
        )
    )


def with_store(
    campaign: Campaign, who: str, store: StoreName, amount: float | None, full: float | None
) -> Campaign:
    """Set a store and log the change. The caller must reconcile the result."""
    amount, full = (from_plain(figure, StoreAmount | None, store.capitalize()) for figure in (amount, full))
    group = campaign.group(who)
    changed = replace(group, full=replace(group.full, **{store: full}), **{store: amount})
    return with_entries(with_group(campaign, changed), StoreChange(0, who, store=store, left=amount))
