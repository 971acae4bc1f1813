"""Tells a group what to do: its routine, and the orders, rests and waits that take its place."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from gm_weather.edits.character_edits import with_characters
from gm_weather.edits.group_edits import replace_group, with_routine
from gm_weather.edits.map.map_trails import leaving_route
from gm_weather.edits.reconcile import reconcile
from gm_weather.engine.march.travel import Travel
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.engine.stops.requests import AdvanceRequest, nowhere_to_go
from gm_weather.model.campaign import Campaign
from gm_weather.model.group import ActivityName, Group, Routine
from gm_weather.model.intent import ORDERS, Intent
from gm_weather.model.record import Refusal
from gm_weather.model.where import HAVEN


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
    party = take_snapshot(campaign).group(who)
    down = tuple(member.character.id for member in party.members if member.down)
    group = party.group.giving_up("press on", "go on warily")
    # A push for water goes on once the danger has passed.
    if group.water != 0 or party.supplies.water:
        group = group.giving_up("travel")
    return replace_group(campaign, group.intending(Intent("wait out", who=down)))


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
