"""The routine says what a group does next and why. Every rule of it is here, in order of precedence."""

from typing import NamedTuple, Protocol

from msgspec import Struct

from gm_weather.model.group import SHELTERING, ActivityName, Doing, Reason, Routine
from gm_weather.model.intent import TRAVEL_ORDERS, Intents, Phase, find_intent
from gm_weather.model.minutes import HOUR, NEVER
from gm_weather.model.route import Leg
from gm_weather.model.rule_book import RuleBook, ShelterName
from gm_weather.model.where import HAVEN, OUTDOORS, UNDERGROUND, Where

# A group that has somewhere to go and no routine marches by day, and sleeps where it stops.
NO_ROUTINE = Routine(camp="night", shelter="open", fire=0, caution="press on", restock=False)

_CAMP_BY_THE_CLOCK: dict[Phase, Reason] = {"done": "day done", "off": "time to camp", "heat": "midday"}
_ONE_NIGHT: tuple[Reason, ...] = ("day done", "time to camp")
_DELAYS: tuple[Reason, ...] = ("stay", "rest", "cold", "blinded", "fallen", "storm")


class Obstacle(NamedTuple):
    """Something keeps a group from the road."""

    reason: Reason
    who: str = ""  # the character on whose account, if any


class Road(Protocol):
    """Judging the road ahead takes time, so only a group that would travel asks these."""

    @property
    def is_out_of_water(self) -> bool: ...

    def hindrance(self) -> Obstacle | None:
        """Gives the reason why they cannot move at all."""

    def danger(self) -> Obstacle | None:
        """Finds someone who cannot bear the road, and for whom camp would be milder."""

    def danger_in_setting_out(self) -> bool:
        """Says whether there would be such a danger if they were in camp."""

    def about_to_fall(self) -> Obstacle | None:
        """Finds someone whom the road is about to bring down, and for whom camp would be less hard."""

    def haven_is_near(self) -> bool:
        """Says whether one is near, or a well if they have no water, and no dice could kill before then."""

    def place_is_near(self) -> bool:
        """Says whether one that they know of is only minutes away."""

    def is_hidden_by_storm(self) -> bool:
        """Says whether a blizzard or a dust storm could lose them, and they have the stores to wait."""

    def anyone_is_spent(self) -> bool:
        """Says whether someone is worn out or down."""

    def is_colder_out_of_bed(self) -> bool:
        """Says whether someone would lose more at a halt here than in camp."""

    def anyone_is_deprived(self) -> bool:
        """Says whether hunger or thirst has set in for someone."""

    def camp_shelter(self) -> ShelterName:
        """Gives what they would camp in here: a haven, their gear, or a windbreak that they find."""


class Facts(Struct):
    """This is all that a decision depends on."""

    book: RuleBook
    routine: Routine  # NO_ROUTINE if they have none
    doing: Doing
    intents: Intents  # none of which has ended
    where: Where
    road: Road
    phase: Phase
    march_left: int  # minutes, until the routine would camp
    makes_up_hours: bool = False  # after dark, because the heat took some
    is_unrested: bool = False  # the last march has left them only a short one
    all_are_dead: bool = False
    helpless: Obstacle | None = None  # none of their people is able, because they are down or in water
    can_travel: bool = True  # they have somewhere to go
    sails_on: bool = False  # the way ahead is sailed by day and night
    at_routes_haven: bool = False  # they stand at a haven that their route leads on from
    at_well: bool = False
    shelter: ShelterName = "open"
    has_fire: bool = False
    is_lost: bool = False
    camp_at: int = 0  # the minute at which they give up, if they are still unable to move


class Decision(NamedTuple):
    activity: ActivityName
    reason: Reason
    waiting_for: str = ""
    until: int = NEVER  # when to ask again, beside the routine's next switch by the clock

    @property
    def watches_road(self) -> bool:
        """Says whether it depends on the road ahead, and so must be asked again whenever anything happens."""
        return self.activity == "travel" or self.reason in (
            *SHELTERING,
            "fallen",
            "in water",
            "storm",
            "impassable",
            "better off",
        )


def decide(facts: Facts, now: int) -> Decision:
    decision = _standing_still(facts) or _without_hands(facts) or _by_the_clock(facts, now)
    # Nobody stands about in a haven.
    return (
        decision._replace(activity="camp")
        if decision.activity == "halt" and facts.where is HAVEN
        else decision
    )


def overrules_caution(facts: Facts) -> bool:
    """An order to travel that is given in the face of a danger is an order to press on."""
    return facts.routine.caution == "careful" and facts.road.danger_in_setting_out()


def marches_by_night(routine: Routine, road: Road) -> bool:
    """A careful party that has no water does not wait for the morning."""
    return routine.caution == "careful" and road.is_out_of_water


def puts_up_at(leg: Leg, march_left: int, book: RuleBook) -> bool:
    """Nobody walks past an inn to camp in a field an hour later."""
    return leg.haven and (not leg.passing or leg.stay > 0 or march_left < book.caution.passing_haven)


def _standing_still(facts: Facts) -> Decision | None:
    """Decide for a group that will not travel, whatever the time of day."""
    if facts.all_are_dead:
        return Decision("camp" if facts.doing.activity == "camp" else "halt", "")
    for intent in facts.intents:
        match intent.kind:
            case "forage":
                return Decision("halt", "forage", until=intent.until)
            case "halt" | "camp":
                return Decision(intent.kind, "order")
            case "stay" | "rest" if intent.kind == "stay" or facts.where.can_camp:
                return Decision("camp", intent.kind, until=intent.until)
    stays_below = facts.where is UNDERGROUND and facts.phase == "idle"
    return Decision("halt", "underground") if stays_below else None


def _without_hands(facts: Facts) -> Decision | None:
    """With nobody able, they lie where they are. The first to rise makes camp, and ends the day's march."""
    doing = facts.doing
    if facts.phase == "idle":
        return None
    if facts.helpless:
        stays_as_it_is = doing.activity == "camp" or doing.where == "aboard"
        return Decision(doing.activity if stays_as_it_is else "halt", *facts.helpless)
    has_risen = doing.activity == "halt" and doing.reason == "fallen" and doing.where != "aboard"
    is_recovering = has_risen or (doing.reason == "recovering" and facts.phase == "march")
    if is_recovering and not find_intent(facts.intents, *TRAVEL_ORDERS):
        return Decision("camp", "recovering")
    return None


def _by_the_clock(facts: Facts, now: int) -> Decision:
    present = facts.doing.activity
    time_to_camp = _CAMP_BY_THE_CLOCK.get(facts.phase)
    if time_to_camp in _ONE_NIGHT and facts.doing.reason in _ONE_NIGHT:
        time_to_camp = facts.doing.reason
    if not facts.can_travel:
        if time_to_camp and facts.where.can_camp:
            return Decision("camp", time_to_camp)
        if danger := _danger_on_arriving(facts):
            return Decision("camp", *danger)
        return Decision("camp", "better off") if _is_better_off_in_camp(facts) else Decision("halt", "")
    if _must_be_sent_on(facts):
        return Decision("camp" if time_to_camp or present == "camp" else "halt", "sheltered")
    if (
        not time_to_camp
        or facts.sails_on
        or facts.makes_up_hours
        or find_intent(facts.intents, *TRAVEL_ORDERS)
    ):
        return _on_the_way(facts, now)
    if present == "travel" and facts.road.haven_is_near():
        return Decision("travel", "haven near")
    is_nearly_there = present == "travel" and facts.road.place_is_near()
    if is_nearly_there and not (facts.routine.caution == "careful" and facts.road.danger()):
        return Decision("travel", "place near")
    return Decision("camp", time_to_camp)


def _is_better_off_in_camp(facts: Facts) -> bool:
    """With nowhere to go, the routine gets nobody up by day for nothing."""
    present = facts.doing.activity
    is_up = present == "halt" and facts.doing.reason != "forage"
    if facts.phase != "march" or facts.where is not OUTDOORS or is_up:
        return False
    return facts.road.anyone_is_spent() or (present == "camp" and facts.road.is_colder_out_of_bed())


def _danger_on_arriving(facts: Facts) -> Obstacle | None:
    """A careful party that ends its route in weather that it cannot bear makes camp, until that passes."""
    doing = facts.doing
    has_just_come = doing.activity == "travel" or doing.reason in ("cold", "heat")
    is_careful = facts.routine.caution == "careful" and facts.where is OUTDOORS
    return facts.road.danger() if has_just_come and is_careful else None


def _must_be_sent_on(facts: Facts) -> bool:
    """The routine never gives up a shelter or a fire that it has no gear to make again."""
    routine = facts.routine
    if facts.doing.where == "aboard" or find_intent(facts.intents, "leave"):
        return False
    if facts.where is HAVEN:
        return routine.shelter != "haven" and not facts.at_routes_haven
    return _could_not_replace_camp(facts)


def _could_not_replace_camp(facts: Facts) -> bool:
    routine = facts.routine
    # A careful party can find another windbreak.
    replaceable = ("open", "windbreak") if routine.caution == "careful" else ("open",)
    lacks_shelter = routine.shelter == "open" and facts.shelter not in replaceable
    return lacks_shelter or (facts.has_fire and not routine.fire)


def _on_the_way(facts: Facts, now: int) -> Decision:
    """Decide for a group whose time it is to travel."""
    doing = facts.doing
    road = facts.road
    hindrance = road.hindrance()
    if hindrance and not facts.where.can_camp:
        return Decision("travel", hindrance.reason, hindrance.who)
    order = find_intent(facts.intents, *TRAVEL_ORDERS)
    presses_on = order is not None and order.kind != "travel"
    is_careful = facts.routine.caution == "careful" and facts.where.can_camp and not presses_on
    is_wary = order is not None and order.kind == "go on warily" and facts.where.can_camp
    if danger := road.danger() if is_careful else road.about_to_fall() if is_wary else None:
        if doing.where != "haven" and road.haven_is_near():
            return Decision("travel", "haven near")
        return Decision("camp", danger.reason, danger.who)
    may_stay = is_careful and not order
    has_refuge = facts.where is OUTDOORS and (facts.at_well or _could_not_replace_camp(facts))
    if may_stay and has_refuge and road.anyone_is_spent() and not road.anyone_is_deprived():
        return Decision("camp", "better off")
    if hindrance:
        camp_at = facts.camp_at or now + facts.book.travel.making_camp
        if doing.activity == "travel" and now < camp_at:
            return Decision("travel", hindrance.reason, hindrance.who, until=camp_at)
        return Decision("camp", hindrance.reason, hindrance.who)
    if not order and doing.activity == "camp" and facts.is_unrested and facts.where.can_camp:
        return Decision("camp", "better off")
    if not order and doing.activity == "camp" and _is_too_late_to_set_out(facts):
        return Decision("camp", "day done")
    if may_stay and doing.activity == "camp" and road.is_hidden_by_storm():
        return Decision("camp", "blinded")
    if facts.is_lost:
        return Decision("travel", "lost")
    if presses_on:
        return Decision("travel", "pressing on")
    if facts.makes_up_hours:
        return Decision("travel", "no water" if road.is_out_of_water else "making up")
    return Decision("travel", "march" if facts.phase == "march" or facts.sails_on else "order")


def _is_too_late_to_set_out(facts: Facts) -> bool:
    """Nobody leaves an inn to pitch a tent an hour later, or strikes a tent for a few minutes' march."""
    was_delayed_at_inn = (
        facts.where is HAVEN and facts.doing.where == "haven" and facts.doing.reason in _DELAYS
    )
    march_left = 0 if facts.makes_up_hours else facts.march_left
    if was_delayed_at_inn and march_left < facts.routine.hours * HOUR // 2:
        return True
    caution = facts.book.caution
    least = caution.bears_to_set_out if facts.makes_up_hours else caution.shortest_march
    return 0 < facts.march_left < least and not (facts.sails_on or facts.road.place_is_near())
