"""Checks a group's route, and brings its progress into line with it."""

from collections.abc import Iterable

from msgspec.structs import replace

from gm_weather.edits.normalize.route_shores import with_shores
from gm_weather.model.campaign import Campaign
from gm_weather.model.group import Group
from gm_weather.model.names import Named, require_named
from gm_weather.model.record import Refusal
from gm_weather.model.route import Leg, Progress, elevation_reached
from gm_weather.model.rule_book import RuleBook
from gm_weather.model.waters import suited_means
from gm_weather.model.weather import Weather


def normalize_route(campaign: Campaign, group: Group) -> Group:
    book = campaign.rule_book
    label = f"Group “{group.name}”"
    if foraging := group.intent("forage"):
        terrain = require_named(foraging.terrain or "", book.terrains, "terrain", label).name
        group = group.intending(
            replace(foraging, terrain=terrain, until=max(foraging.until, campaign.minute + 1))
        )
    if not group.route:
        return replace(group, progress=Progress())
    climates = campaign.all_climates

    def spelt(name: str | None, rows: Iterable[Named], what: str, where: str = label) -> str | None:
        return name and require_named(name, rows, what, where).name

    route = []
    for leg in group.route:
        where = f"{label}, leg “{leg.to}”"
        for plan in leg.plans:
            if plan.end is not None and plan.end <= plan.start:
                raise Refusal(f"{where}: the plan “{plan.title}” must end after it starts.")
        terrain = require_named(leg.terrain, book.terrains, "terrain", where).name
        by = spelt(leg.by, book.means, "means", where)
        climate = spelt(leg.climate, climates, "climate", where)
        route.append(replace(leg, km=round(leg.km, 6), terrain=terrain, by=by, climate=climate))
    progress = group.progress
    route = _with_suited_means(book, route, progress)
    if progress.leg >= len(route):
        progress = replace(progress, leg=len(route), km=0.0, entered=False)
    elif progress.km:
        # A leg that a hand-written file makes shorter than they have come ends at the next step.
        progress = replace(
            progress, km=min(progress.km, round(route[progress.leg].km - 0.001, 6)), entered=True
        )
    if not (progress.leg or progress.entered):
        if group.climate is None and group.sky_of is None and group.weather == Weather():
            group = replace(group, climate=route[0].climate)
        # A group that is about to set out has left its shelter, gone aboard or made its routine's camp.
        nightly = group.routine.shelter if group.routine else None
        is_aboard = group.where.name == "aboard"
        from_haven = (group.shelter == "haven" and nightly != "haven") or (
            progress.haven and (is_aboard or group.shelter in ("open", "haven", nightly))
        )
        progress = Progress(
            start=progress.start,
            climate=group.climate,
            elevation=group.elevation,
            terrain=progress.terrain,
            haven=from_haven,
            well=progress.well,
        )
    progress = replace(
        progress,
        climate=spelt(progress.climate, climates, "climate"),
        blends_from=spelt(progress.blends_from, climates, "climate"),
    )
    route = with_shores(campaign, route, progress)
    return replace(group, route=tuple(route), progress=progress, elevation=elevation_reached(route, progress))


def climates_of(group: Group) -> list[str]:
    names = (
        group.climate,
        group.progress.climate,
        group.progress.blends_from,
        *(leg.climate for leg in group.route),
    )
    return [name for name in names if name]


def brings_weather(group: Group) -> bool:
    return any(leg.climate or leg.plans for leg in group.route[group.progress.leg :])


def with_own_skies(groups: tuple[Group, ...], also_leaving: str = "") -> tuple[Group, ...]:
    """A route that brings weather of its own must not bring it on anyone who stays behind."""
    leaving = {also_leaving, *(group.name for group in groups if brings_weather(group))}
    by_name = {group.name: group for group in groups}
    apart = []
    for group in groups:
        if group.sky_of and leaving & {group.name, group.sky_of}:
            owner = by_name[group.sky_of]
            group = replace(
                group, sky_of=None, weather=owner.weather, climate=owner.climate, plans=owner.plans
            )
            if group.route and not (group.progress.leg or group.progress.entered):
                group = replace(group, progress=replace(group.progress, climate=owner.climate))
        apart.append(group)
    return tuple(apart)


def _with_suited_means(book: RuleBook, route: list[Leg], progress: Progress) -> list[Leg]:
    """A leg ahead spells out its means where that of the leg before does not suit it."""
    legs = []
    before = replace(route[0], by=book.means[0].name)
    for index, leg in enumerate(route):
        is_ahead = index >= progress.leg + progress.entered
        by = suited_means(book, leg, before) if is_ahead else leg.by or before.by
        legs.append(leg if by == before.by else replace(leg, by=by))
        before = replace(leg, by=by)
    return legs
