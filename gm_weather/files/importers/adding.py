"""From drafts to members of a campaign, by way of the names that it does not know."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from gm_weather.files.importers.draft import Draft
from gm_weather.model.base import Record, Refusal, find, suggestion
from gm_weather.model.campaign import Campaign
from gm_weather.model.group import Group
from gm_weather.model.limits import MAX_GROUPS
from gm_weather.model.rule_book import RuleBook
from gm_weather.play.character_edits import add_characters


class Unknown(Record, frozen=True):
    kind: Literal["species", "garment"]
    name: str

    def choices(self, book: RuleBook) -> list[str]:
        return [row.name for row in (book.species if self.kind == "species" else book.clothing)]


def unknowns(book: RuleBook, draft: Draft) -> list[Unknown]:
    character = draft.character
    species = [] if find(character.species, book.species) else [Unknown("species", character.species)]
    return species + [Unknown("garment", name) for name in character.wearing if not find(name, book.clothing)]


def corrected(draft: Draft, corrections: Mapping[Unknown, str]) -> Draft:
    """A garment corrected to "" is left off."""
    character = draft.character
    worn = (corrections.get(Unknown("garment", name), name) for name in character.wearing)
    species = corrections.get(Unknown("species", character.species), character.species)
    return replace(draft, character=replace(character, species=species, wearing=tuple(filter(None, worn))))


def remarks_on(campaign: Campaign, draft: Draft) -> list[str]:
    remarks, character = list(draft.remarks), draft.character
    if character.group and not find(character.group, campaign.groups):
        remarks.append(f"In the new group “{character.group}”, under the sky of “{campaign.groups[0].name}”.")
    if find(character.name, campaign.characters):
        remarks.append("The campaign already has someone of this name.")
    return remarks


def add_drafts(campaign: Campaign, drafts: Sequence[Draft]) -> Campaign:
    _refuse_unknowns(campaign.rule_book, drafts)
    groups = list(campaign.groups)
    for draft in drafts:
        if draft.character.group and not find(draft.character.group, groups):
            groups.append(Group(draft.character.group, sky_of=groups[0].name))
    if len(groups) > MAX_GROUPS:
        raise Refusal(f"A campaign holds {MAX_GROUPS} groups at most.")
    return add_characters(replace(campaign, groups=tuple(groups)), (draft.character for draft in drafts))


def _refuse_unknowns(book: RuleBook, drafts: Iterable[Draft]) -> None:
    found = [(unknown, draft) for draft in drafts for unknown in unknowns(book, draft)]
    if not found:
        return
    first, draft = found[0]
    others = list(dict.fromkeys(f"“{unknown.name}”" for unknown, _ in found if unknown != first))
    rest = f"\nAlso unknown: {', '.join(others[:10])}{'…' if len(others) > 10 else '.'}" if others else ""
    raise Refusal(
        f"{draft.place} ({draft.character.name}): unknown {first.kind} “{first.name}”. "
        f"{suggestion(first.name, first.choices(book))}{rest}"
    )
