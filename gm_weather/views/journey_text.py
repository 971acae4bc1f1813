"""Says what a group is doing today, how fast it goes, and what slows it."""

from gm_weather.engine.march.pace import SlowingCause
from gm_weather.engine.snapshot import GroupSnapshot, Snapshot
from gm_weather.model.campaign import Campaign
from gm_weather.model.group import DAYS_MARCH, CampTime, Caution, Group
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.where import UNDERGROUND
from gm_weather.text.phrases import joined, listed, sentence
from gm_weather.text.travel_words import FIRE_OUT, shelter_line
from gm_weather.views.action_text import few_names
from gm_weather.views.reason_text import minute_words, reason_words

_CAMP_TIMES: dict[CampTime, str] = {
    "night": "by night",
    "day": "by day",
    "heat": "in the heat",
    "night and heat": "by night and in the heat",
}
_CAUTIONS: dict[Caution, str] = {"careful": "shelter from danger", "press on": "press on in any weather"}
_SLOWED_BY: dict[SlowingCause, str] = {
    "carrying": "carrying",
    "wind": "wind",
    "snow": "snow",
    "floods": "floods",
    "foraging": "foraging",
}


def journey_sentences(snapshot: Snapshot, party: GroupSnapshot) -> list[str]:
    """A rest or a stay is left to `waits`."""
    if party.is_in_water:
        return ["In the water"]
    group = party.group
    phrases = []
    if party.camp.vessel and party.activity != "travel":
        phrases.append("aboard" if party.camp.aboard else "ashore")
    if party.camp.reason not in ("stay", "rest"):
        phrases.append(reason_words(snapshot, party))
    phrases = [joined(phrases), "a forced march" if party.forced and party.marching else ""]
    if party.camp.fire_out:
        phrases.append(FIRE_OUT[party.camp.fire_out])
    elif _saves_wood(snapshot, party):
        phrases.append("they are saving the last of the wood")
    if group.route and not (group.is_on_route or group.route[-1].waypoint):
        phrases.append(f"at {group.route[-1].to}, the end of the route")
    elif (
        (group.can_travel or group.terrain)
        and party.where is not UNDERGROUND
        and (pace := _pace_words(snapshot, party))
    ):
        phrases.append(pace if party.activity == "travel" else f"they could go {pace}")
    if party.has_hands and not (
        party.sails_on or party.camp.reason == "sheltered" or party.where is UNDERGROUND
    ):
        phrases.append(_routine_words(group))
    return [sentence(phrase) for phrase in phrases if phrase]


def _saves_wood(snapshot: Snapshot, party: GroupSnapshot) -> bool:
    group = party.group
    rulings = snapshot.campaign.rule_book.common
    has_little = 0 < (group.firewood or 0) * HOUR <= rulings.last_wood and not party.supplies.firewood
    could_burn = party.camp.routine_fire and group.routine is not None and group.routine.fire > 0
    return (
        has_little and could_burn and not group.fire and party.environment.air <= rulings.routine_fire_up_to
    )


def waits(campaign: Campaign, group: Group) -> list[str]:
    """Tells of the group's rest or its stay, whichever ends later, if it has either."""
    until = group.until("stay", "rest")
    doing = "Staying" if until == group.until("stay") else "Resting"
    return [f"{doing} until {minute_words(campaign, until)}"] if until else []


def _routine_words(group: Group) -> str:
    routine = group.routine
    if routine is None:
        return "with no routine, they sleep in the open" if group.can_travel else ""
    camps = f"they camp {_CAMP_TIMES[routine.camp]}"
    if not group.can_travel:
        return "" if group.where.is_safe else f"{camps}, {shelter_line(routine.shelter, routine.fire)}"
    return f"{camps}, and {_CAUTIONS[routine.caution]}"


def _pace_words(snapshot: Snapshot, party: GroupSnapshot) -> str:
    """Gives "" if they cannot move, since their reason already says so."""
    pace = party.pace
    if party.held_up_by or not pace.kilometres or not any(member.active for member in party.members):
        return ""
    kilometres = pace.kilometres * (DAY / DAYS_MARCH if party.sails_on else 1)
    words = f"{snapshot.units.distance.words(kilometres)} a day"
    if party.lacks_mounts:
        words += " on foot, for want of mounts"
    causes = [listed([_SLOWED_BY[cause] for cause in pace.shares if cause in _SLOWED_BY])]
    if share := pace.shares.get("fatigue"):
        slowest = [
            member.character.name for member in party.members if member.active and member.pace == share
        ]
        causes.insert(0, "fatigue" if party.means.afloat else few_names(slowest, 2))
    slowed_by = joined(causes, ", and by ")
    return f"{words}, slowed by {slowed_by}" if slowed_by else words
