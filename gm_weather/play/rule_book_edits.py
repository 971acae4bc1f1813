"""Changing the rule book under characters who use it."""

from collections.abc import Mapping

from msgspec.structs import replace

from gm_weather.model.base import folded
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character, Effect
from gm_weather.model.entries import Turn
from gm_weather.model.group import Group
from gm_weather.model.rule_book import RuleBook
from gm_weather.play.own import in_use
from gm_weather.play.reconcile import logged, reconcile

# The tables whose rows characters and groups refer to by name.
NAMED_TABLES = ("species", "clothing", "effects")


def users_of(campaign: Campaign, table: str, name: str) -> list[str]:
    """Who uses a row of the rule book's species, clothing or effects."""

    def uses(each: Character | Group) -> bool:
        if table == "effects":
            return any(effect.name == name for effect in each.effects)
        return isinstance(each, Character) and name in (
            each.wearing if table == "clothing" else [each.species]
        )

    return [each.name for each in campaign.characters + campaign.groups if uses(each)]


def set_rule_book(
    campaign: Campaign, book: RuleBook, renamed: Mapping[tuple[str, str], str] | None = None
) -> Campaign:
    """Play by a changed rule book. `renamed` gives the new name for a (table, old name)."""
    names = {old: new for old, new in (renamed or {}).items() if old[1] != new}
    if book == campaign.rule_book and not names:
        return campaign
    for table in NAMED_TABLES:
        # A name that another row has been given no longer stands for the row that had it.
        taken = {folded(new) for (where, _), new in names.items() if where == table}
        present = {folded(row.name) for row in getattr(book, table)}
        for row in getattr(campaign.rule_book, table):
            new = names.get((table, row.name))
            stays = folded(new) in present if new else folded(row.name) in present - taken
            if not stays and (users := users_of(campaign, table, row.name)):
                raise in_use(row.name, users)

    def follow(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(replace(each, name=names.get(("effects", each.name), each.name)) for each in effects)

    characters = tuple(
        replace(
            each,
            species=names.get(("species", each.species), each.species),
            wearing=tuple(names.get(("clothing", name), name) for name in each.wearing),
            effects=follow(each.effects),
        )
        for each in campaign.characters
    )
    groups = tuple(replace(group, effects=follow(group.effects)) for group in campaign.groups)
    changed = replace(campaign, rule_book=book, characters=characters, groups=groups)
    return reconcile(logged(changed, Turn(0, of="rule book")))
