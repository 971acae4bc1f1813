"""Filling in what a campaign leaves to its defaults, and refusing names that lead nowhere."""

from collections.abc import Iterable, Sequence
from itertools import count, pairwise
from typing import get_args

from msgspec.structs import replace

from gm_weather.model.base import N, Named, Refusal, find, folded, named
from gm_weather.model.calendar import Chapter
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character, Effect, Need
from gm_weather.model.entries import CampChange, KitChange
from gm_weather.model.group import Group
from gm_weather.model.limits import MAX_NAME
from gm_weather.model.rule_book import ClimateRowName, RuleBook, ShelterName
from gm_weather.model.weather import Weather
from gm_weather.rules import scores
from gm_weather.rules.tables import GRADES, LEVELS, Band


def tidy(campaign: Campaign) -> Campaign:
    _check_rule_book(campaign.rule_book)
    _check_distinct(campaign.groups, "groups")
    _check_distinct(campaign.climates, "climates")
    _check_distinct(campaign.calendars, "calendars")
    calendar = named(campaign.calendar, campaign.all_calendars, "calendar")
    campaign = replace(
        campaign,
        calendar=calendar.name,
        calendars=_holding(campaign.calendars, calendar),
        chapters=campaign.chapters or (Chapter(calendar.first_year),),
        groups=tuple(map(_tidy_sky, campaign.groups)) or (Group("Party"),),
    )
    if campaign.log and campaign.log[-1].minute > campaign.minute:
        raise Refusal(f"“minute” is {campaign.minute}, but the log runs to minute {campaign.log[-1].minute}.")
    ids = _Ids(campaign)
    groups = tuple(_tidy_group(campaign, group, ids) for group in campaign.groups)
    climates = campaign.climates
    for group in groups:
        if group.climate is not None:
            climates = _holding(climates, named(group.climate, campaign.all_climates, "climate"))
    characters = tuple(_tidy_character(campaign, character, ids) for character in campaign.characters)
    return replace(campaign, groups=groups, characters=characters, climates=climates)


class _Ids:
    """An id comes from the name, and is never one that the campaign has or once had."""

    def __init__(self, campaign: Campaign) -> None:
        self.log = campaign.log
        # A repeated id is what copying someone in an editor leaves behind. The log knows whose it is.
        self.claimed: dict[str, str] = {}
        for each in campaign.groups + campaign.characters:
            if each.id not in self.claimed or each.name == self._logged_name(each.id):
                self.claimed[each.id] = each.name
        self.given: set[str] = set()

    def of(self, owner: Character | Group) -> str:
        if owner.id and owner.id not in self.given and self.claimed[owner.id] == owner.name:
            self.given.add(owner.id)
            return owner.id
        stem = ("group " if isinstance(owner, Group) else "") + folded(owner.name)[:MAX_NAME]
        candidates = (stem if number == 1 else f"{stem} #{number}" for number in count(1))
        who = next(who for who in candidates if self._is_new(who))
        self.given.add(who)
        return who

    def _is_new(self, who: str) -> bool:
        return who not in self.claimed and who not in self.given and self._logged_name(who) is None

    def _logged_name(self, who: str) -> str | None:
        last = self.log.last(KitChange, who) or self.log.last(CampChange, who)
        return last.state.name if last else None


def _holding(rows: tuple[N, ...], row: N) -> tuple[N, ...]:
    return rows if find(row.name, rows) else (*rows, row)


def _check_distinct(rows: Iterable[Named], what: str) -> None:
    seen: set[str] = set()
    for row in rows:
        if folded(row.name) in seen:
            raise Refusal(f"Two {what} are named “{row.name}”.")
        seen.add(folded(row.name))


def _check_rule_book(book: RuleBook) -> None:
    _check_distinct(book.species, "species")
    _check_distinct((*book.clothing, book.soaked), "garments")
    _check_distinct(book.effects, "effects")
    fixed: dict[str, tuple[Sequence[object], Sequence[object]]] = {
        "shelters": ([row.name for row in book.shelters], get_args(ShelterName)),
        "temperatures": ([row.name for row in book.temperatures], get_args(ClimateRowName)),
        "grades": ([row.name for row in book.grades], GRADES),
        "fatigue levels": ([row.name for row in book.fatigue_levels], LEVELS),
        "weather numbers": ([row.number for row in book.weather_numbers], range(-3, 4)),
        "gaps": ([row.gap for row in book.gaps], range(4)),
    }
    for table, (found, wanted) in fixed.items():
        if list(found) != list(wanted):
            raise Refusal(f"The rule book's {table} must be, in order: {', '.join(map(str, wanted))}.")
    banded: dict[str, Sequence[Band]] = {
        "weather numbers": book.weather_numbers,
        "temperatures": book.temperatures,
        "winds": book.winds,
        "humidities": book.humidities,
    }
    for table, rows in banded.items():
        if any(low.up_to >= high.up_to for low, high in pairwise(rows)):
            raise Refusal(f"In the rule book's {table}, each row must reach higher than the one before.")


def _tidy_effects(book: RuleBook, effects: tuple[Effect, ...], place: str) -> tuple[Effect, ...]:
    def spelt(effect: Effect) -> Effect:
        if effect.degrees is None and effect.gives is None:
            return replace(effect, name=named(effect.name, book.effects, "effect", place).name)
        return replace(effect, name=(find(effect.name, book.effects) or effect).name)

    return tuple(spelt(effect) for effect in effects)


def _tidy_sky(group: Group) -> Group:
    """Weather written into a group that shares a sky is meant, and must not be passed over."""
    if group.sky_of is None:
        return group
    if group.climate is not None or group.weather != Weather():
        return replace(group, sky_of=None)
    if group.plans or group.elevation:
        raise Refusal(
            f"Group “{group.name}” shares the sky of “{group.sky_of}”, so its plans and elevation "
            "belong there. To give it its own, set “sky_of” to null."
        )
    return group


def _tidy_group(campaign: Campaign, group: Group, ids: _Ids) -> Group:
    place = f"Group “{group.name}”"
    owner, followed = group, [group.name]
    while owner.sky_of is not None:
        owner = named(owner.sky_of, campaign.groups, "group", place)
        if owner.name in followed:
            raise Refusal(f"{place} cannot share the sky of “{group.sky_of}”, which leads back to itself.")
        followed.append(owner.name)
    for plan in group.plans:
        if plan.end is not None and plan.end <= plan.start:
            raise Refusal(f"{place}: the plan “{plan.name}” must end after it starts.")
    if any(not fall.start < fall.end <= campaign.minute for fall in group.fallen):
        raise Refusal(f"{place}: each of “fallen” must end after it starts, and not in the future.")
    return replace(
        group,
        id=ids.of(group),
        climate=group.climate and named(group.climate, campaign.all_climates, "climate", place).name,
        sky_of=None if owner is group else owner.name,
        effects=_tidy_effects(campaign.rule_book, group.effects, place),
    )


def _tidy_need(need: Need) -> Need:
    return Need(
        need.ration, need.half and need.ration > 0, need.without, need.since_roll if need.without else None
    )


def _loss_within(loss: int, old_limit: int, limit: int) -> int:
    """Correcting a characteristic neither fells nor raises anyone."""
    if not old_limit or old_limit == limit:
        return min(loss, limit)
    return limit if loss >= old_limit else min(loss, max(0, limit - 1))


def _tidy_character(campaign: Campaign, character: Character, ids: _Ids) -> Character:
    book, place = campaign.rule_book, f"Character “{character.name}”"
    if any(find(name, [book.soaked]) for name in character.wearing):
        raise Refusal(f"{place}: “{book.soaked.name}” is not worn. Make the character wet instead.")
    group = named(character.group, campaign.groups, "group", place) if character.group else campaign.groups[0]
    timers, fatal = character.timers, scores.max_hit_points(character)
    collapsing = scores.max_fatigue(book, character) - scores.collapse_point(book, character)
    fatigue_lost = _loss_within(character.fatigue_lost, timers.collapsing_loss, collapsing)
    damage = _loss_within(character.damage, timers.fatal_damage, fatal)
    timers = replace(timers, fatal_damage=fatal, collapsing_loss=collapsing)
    # Nothing is banked towards a recovery that is no longer needed.
    points = replace(
        timers.points,
        rest=timers.points.rest if fatigue_lost else 0,
        healing=timers.points.healing if damage else 0,
    )
    return replace(
        character,
        id=ids.of(character),
        group=group.name,
        species=named(character.species, book.species, "species", place).name,
        wearing=tuple(
            dict.fromkeys(named(name, book.clothing, "garment", place).name for name in character.wearing)
        ),
        effects=_tidy_effects(book, character.effects, place),
        fatigue_lost=fatigue_lost,
        damage=damage,
        timers=replace(timers, food=_tidy_need(timers.food), water=_tidy_need(timers.water), points=points),
    )
