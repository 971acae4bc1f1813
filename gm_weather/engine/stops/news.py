"""Watches for news, which stops the clock with nothing to choose."""

from collections.abc import Callable

from gm_weather.engine.character_run import CharacterRun
from gm_weather.engine.run import Run
from gm_weather.engine.stops.troubles import Trouble
from gm_weather.model.minutes import NEVER
from gm_weather.model.whereabouts import is_watched


def watch_for_news(run: Run) -> Callable[[], int]:
    detector = run.context.detector
    lead = run.context.rules.warns_of_death
    groups = [
        (group, Trouble("lost", group.group.id), Trouble("all down", group.group.id))
        for group in run.groups
        if is_watched(run.campaign, group.group)
    ]
    members = [(member, Trouble("grave", member.character.id)) for member in run.characters]
    were_grave: set[CharacterRun] = set()  # when they were last looked at

    def watch() -> int:
        now = run.now
        due = NEVER
        for group, lost, all_down in groups:
            detector.see(lost, group.activity.clock.lost > 0, now)
            detector.see(all_down, group.surroundings.all_are_down, now)
            if (place := group.travel.last_place) and place.dry:
                detector.see(Trouble("dry well", group.group.id, place.to), True, now)
        for member, grave in members:
            if not (member.troubles.is_in_peril or member in were_grave):
                continue
            minutes = _minutes_until_could_die(member, now)
            detector.see(grave, minutes <= lead, now)
            (were_grave.add if minutes <= lead else were_grave.discard)(member)
            if lead < minutes < NEVER:
                due = min(due, now + minutes - lead)
        return due

    return watch


def _minutes_until_could_die(member: CharacterRun, now: int) -> int:
    """Gives the minutes to the first roll or strike that could kill them, with the worst dice."""
    if not member.troubles.is_in_peril:
        return NEVER
    member.catch_up(now)
    course = member.course
    soonest = min(NEVER, course.minutes_until("dead", course.strain) + 1)
    for need in member.needs.values():
        if course.could_die_of(need.danger):
            soonest = min(soonest, need.until_strike() or NEVER)
    if course.could_die_of("water", wounds=member.wetness.strikes.wounds):
        soonest = min(soonest, member.wetness.until_strike or NEVER)
    return soonest
