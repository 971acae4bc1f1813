"""Serves rations from a store, and divides one that is too short."""

from typing import NamedTuple

from gm_weather.engine.character_run import CharacterRun
from gm_weather.model.character import Provision


class Served(NamedTuple):
    amount: float  # person-days
    is_divided: bool = False


def serve(
    members: list[CharacterRun], provision: Provision, available: float, lasts: int, now: int
) -> Served:
    """Give each a ration that `lasts` so long when theirs ends, or a part if there is not one for all."""
    due = [member for member in members if _is_due(member, provision)]
    for member in due:
        member.catch_up(now)
    hungry = [member for member in due if _portion(member, provision) and not member.needs[provision].part]
    wanted = round(sum(_portion(member, provision) for member in members), 6)
    served = Served(0.0)
    if hungry and wanted <= available:
        for member in hungry:
            portion = _portion(member, provision)
            member.needs[provision].serve(lasts, half=portion < member.needs.appetites[provision])
        served = Served(sum(_portion(member, provision) for member in hungry))
    elif any(not member.needs[provision].ration for member in hungry):
        minutes = int(round(lasts * available / wanted, 6))
        for member in members:
            if _portion(member, provision):
                member.needs[provision].part += minutes
        served = Served(available if minutes else 0.0, is_divided=minutes > 0)
    for member in due:
        need = member.needs[provision]
        if need.part and not need.ration:
            need.begin_part(half=_portion(member, provision) < member.needs.appetites[provision])
        member.schedule(now)
    return served


def _is_due(member: CharacterRun, provision: Provision) -> bool:
    need = member.needs[provision]
    return not need.ration or (need.half and member.course.down)


def _portion(member: CharacterRun, provision: Provision) -> float:
    """Nobody keeps the fallen on half rations."""
    serving = member.serving(provision)
    return member.needs.appetites[provision] if serving and member.course.down else serving
