"""Fills in what a campaign leaves to its defaults, and refuses names that lead nowhere."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

import msgspec
from msgspec.structs import replace

from gm_weather.edits.map.map_trails import with_watchers_noted
from gm_weather.edits.normalize.normalize_map import group_on_map, normalize_map
from gm_weather.edits.normalize.normalize_route import climates_of, normalize_route, with_own_skies
from gm_weather.edits.normalize.secret_groups import with_newcomers_hidden, with_secrecy
from gm_weather.edits.normalize.typed_orders import with_typed_orders
from gm_weather.model.calendar import Chapter
from gm_weather.model.campaign import Campaign, RulesPeriod
from gm_weather.model.character import Character, Effect, Need
from gm_weather.model.entries import CampChange, CharacterChange
from gm_weather.model.group import STORES, FullStores, Group
from gm_weather.model.limits import MAX_NAME
from gm_weather.model.names import (
    NamedRow,
    check_distinct,
    find_named,
    new_id,
    normalize_name,
    require_named,
    suggestion,
)
from gm_weather.model.record import Refusal
from gm_weather.model.rule_book import RuleBook
from gm_weather.model.schema import from_plain, quote_value
from gm_weather.model.weather import Air, Plans, Weather
from gm_weather.rulesets.interface import AnyRuleSet
from gm_weather.rulesets.registry import RULE_SETS, all_rules, whole_rule_book


def normalize(campaign: Campaign) -> Campaign:
    campaign = replace(
        campaign, rules=_known_rules(campaign.rules), rule_book=_checked(whole_rule_book(campaign.rule_book))
    )
    if campaign.minute and not campaign.rules_history:
        campaign = replace(campaign, rules_history=(RulesPeriod(0, campaign.rules, campaign.rule_book),))
    check_distinct(campaign.groups, "groups")
    check_distinct(campaign.climates, "climates")
    check_distinct(campaign.calendars, "calendars")
    calendar = require_named(campaign.calendar, campaign.all_calendars, "calendar")
    campaign = replace(
        campaign,
        calendar=calendar.name,
        calendars=_including(campaign.calendars, calendar),
        chapters=campaign.chapters or (Chapter(calendar.first_year),),
        groups=tuple(map(_normalize_sky, campaign.groups)) or (Group("Party"),),
    )
    if campaign.log and campaign.log[-1].minute > campaign.minute:
        raise Refusal(f"“minute” is {campaign.minute}, but the log runs to minute {campaign.log[-1].minute}.")
    if campaign.map:
        campaign = replace(campaign, map=normalize_map(campaign, campaign.map))
    _check_plans(campaign.plans, "Plans")
    ids = _Ids(campaign)
    groups = tuple(_normalize_group(campaign, group, ids) for group in campaign.groups)
    groups = tuple(group_on_map(campaign.map, group) for group in groups)
    groups = with_own_skies(tuple(normalize_route(campaign, group) for group in groups))
    climates = campaign.climates
    for name in dict.fromkeys(name for group in groups for name in climates_of(group)):
        climates = _including(climates, require_named(name, campaign.all_climates, "climate"))
    by_name = {group.name: group for group in groups}
    characters = tuple(
        _normalize_character(campaign, character, by_name, ids) for character in campaign.characters
    )
    for group in groups:
        characters = with_newcomers_hidden(campaign.log, group, characters)
    groups = tuple(with_secrecy(campaign.log, group, characters) for group in groups)
    campaign = replace(campaign, groups=groups, characters=characters, climates=climates)
    return with_watchers_noted(
        replace(campaign, groups=tuple(with_typed_orders(campaign, group) for group in groups))
    )


def _full_stores(group: Group) -> FullStores:
    full = {}
    for store in STORES:
        if (amount := getattr(group, store)) is not None:
            given = getattr(group.full, store)
            full[store] = amount if given is None else given
    return FullStores(**full)


def _known_rules(key: str) -> str:
    if key not in RULE_SETS:
        key = from_plain(key, Literal[tuple(RULE_SETS)], "Rules", lenient=True)
    return key


@lru_cache(maxsize=8)
def _checked(book: RuleBook) -> RuleBook:
    """Equal books come back as one object, which undo steps and the engine's caches then share."""
    book = from_plain(msgspec.to_builtins(book), type(book), "Rule book")
    for rules in all_rules(book):
        rules.book.check()
    return book


def _typed_records(character: Character, where: str) -> Character:
    """The rule sets' own records are plain data until here, since the model does not know their types."""
    every_slot = [slot for kind in RULE_SETS.values() for slot in (kind.state, kind.sheet) if slot]
    typed = replace(character, rule_state={}, rule_sheet={})
    for field in ("rule_state", "rule_sheet"):
        slots = {slot.key: slot for slot in every_slot if slot.field == field}
        for key, plain in getattr(character, field).items():
            if key not in slots:
                raise Refusal(f"{where}, {field}: unknown key {quote_value(key)}. {suggestion(key, slots)}")
            typed = slots[key].put(
                typed, from_plain(plain, slots[key].record, f"{where}, {key}", lenient=True)
            )
    return typed


def _has_marked(rules: AnyRuleSet, character: Character) -> bool:
    is_harmed = any(gauge.read(character) != gauge.range(character).full for gauge in rules.gauges)
    return is_harmed or rules.state.key in character.rule_state


class _Ids:
    """Hands out ids. A new one comes from the name, and is never one that the campaign has or once had."""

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
        stem = ("group " if isinstance(owner, Group) else "") + normalize_name(owner.name)[:MAX_NAME]
        who = new_id(stem, self._is_new)
        self.given.add(who)
        return who

    def _is_new(self, who: str) -> bool:
        return who not in self.claimed and who not in self.given and self._logged_name(who) is None

    def _logged_name(self, who: str) -> str | None:
        last = self.log.last(CharacterChange, who) or self.log.last(CampChange, who)
        return last.state.name if last else None


def _including(rows: tuple[NamedRow, ...], row: NamedRow) -> tuple[NamedRow, ...]:
    return rows if find_named(row.name, rows) else (*rows, row)


def _normalize_effects(book: RuleBook, effects: tuple[Effect, ...], where: str) -> tuple[Effect, ...]:
    def spelt(effect: Effect) -> Effect:
        if effect.degrees is None and effect.gives is None:
            return replace(effect, name=require_named(effect.name, book.effects, "effect", where).name)
        return replace(effect, name=(find_named(effect.name, book.effects) or effect).name)

    return tuple(spelt(effect) for effect in effects)


def _check_plans(plans: Plans, where: str) -> None:
    for plan in plans:
        if plan.is_over(plan.start):
            raise Refusal(f"{where}: the plan “{plan.title}” must end after it starts.")


def _normalize_sky(group: Group) -> Group:
    """A group that shares a sky but has weather written into it gets a sky of its own."""
    if group.sky_of is None:
        return group
    if group.climate is not None or group.weather != Weather():
        return replace(group, sky_of=None)
    if group.plans:
        raise Refusal(
            f"Group “{group.name}” shares the sky of “{group.sky_of}”, so its plans "
            "belong there. To give it its own, set “sky_of” to null."
        )
    return group


def _normalize_group(campaign: Campaign, group: Group, ids: _Ids) -> Group:
    where = f"Group “{group.name}”"
    owner = group
    followed = [group.name]
    while owner.sky_of is not None:
        owner = require_named(owner.sky_of, campaign.groups, "group", where)
        if owner.name in followed:
            raise Refusal(f"{where} cannot share the sky of “{group.sky_of}”, which leads back to itself.")
        followed.append(owner.name)
    _check_plans(group.plans, where)
    if any(not fall.start < fall.end <= campaign.minute for fall in group.rainfall):
        raise Refusal(f"{where}: each of “fallen” must end after it starts, and not in the future.")
    return replace(
        group,
        id=ids.of(group),
        full=_full_stores(group),
        air=None if group.air == Air() else group.air,
        spot=" ".join(group.spot.split()),
        terrain=group.terrain
        and require_named(group.terrain, campaign.rule_book.terrains, "terrain", where).name,
        by=require_named(group.by, campaign.rule_book.means, "means", where).name,
        climate=group.climate and require_named(group.climate, campaign.all_climates, "climate", where).name,
        sky_of=None if owner is group else owner.name,
        effects=_normalize_effects(campaign.rule_book, group.effects, where),
    )


def _normalize_need(need: Need) -> Need:
    return replace(need, half=need.half and need.ration > 0)


def _normalize_character(
    campaign: Campaign, character: Character, groups: Mapping[str, Group], ids: _Ids
) -> Character:
    book = campaign.rule_book
    where = f"Character “{character.name}”"
    if any(find_named(name, [book.soaked]) for name in character.wearing):
        raise Refusal(f"{where}: “{book.soaked.name}” is not worn. Make the character wet instead.")
    group = (
        groups.get(character.group) or require_named(character.group, campaign.groups, "group", where)
        if character.group
        else campaign.groups[0]
    )
    timers = character.timers
    character = _typed_records(character, where)
    character = replace(
        character,
        id=ids.of(character),
        group=group.name,
        species=require_named(character.species, book.species, "species", where).name,
        wearing=tuple(
            dict.fromkeys(
                require_named(name, book.clothing, "garment", where).name for name in character.wearing
            )
        ),
        effects=_normalize_effects(book, character.effects, where),
        timers=replace(timers, food=_normalize_need(timers.food), water=_normalize_need(timers.water)),
    )
    for rules in all_rules(book):
        if rules.key == campaign.rules or _has_marked(rules, character):
            character = rules.normalize(character)
    return character
