"""Decides which groups' names are kept from the players.

A name such as “Ambush” that was given to hidden characters must not come out because someone visits them,
or because they are removed. So secrecy is kept on the group and in its log, and is not judged afresh.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gm_weather.model.character import Character
from gm_weather.model.entries import CampChange, CharacterChange
from gm_weather.model.group import Group
from gm_weather.model.log import Log


class Membership(NamedTuple):
    group: str
    hidden: bool


class Member(NamedTuple):
    hidden: bool
    before: Membership | None  # as last logged; None for a new character


def is_secret(group: str, members: Sequence[Member], *, was_secret: bool, renamed: bool) -> bool:
    """Says whether the group with that id is secret after an edit."""
    stayed = [member for member in members if member.before and member.before.group == group]
    switched = [member for member in stayed if member.before and member.before.hidden != member.hidden]
    shown = [member for member in members if not member.hidden]
    if shown:
        is_revealed = renamed or any(member.before is None or member in switched for member in shown)
        return was_secret and not is_revealed
    # A group that the players' characters have only walked out of is still known to them.
    return was_secret or (bool(members) and (renamed or bool(switched) or not stayed))


def with_newcomers_hidden(log: Log, group: Group, characters: tuple[Character, ...]) -> tuple[Character, ...]:
    """Whoever is added to a hidden group starts hidden, or their arrival would show it to the players."""
    present = [character for character in characters if character.group == group.name]
    if not (group.secret or any(character.hidden for character in present)):
        return characters
    newcomers = {character.id for character in present if not log.last(CharacterChange, character.id)}
    hidden = [character.hidden for character in present if character.id not in newcomers]
    if hidden:
        # One of the players' characters may only be visiting, or a captive.
        is_hidden_group = all(hidden) or group.secret
    else:
        is_hidden_group = group.secret and log.last(CampChange, group.id) is not None
    if not (newcomers and is_hidden_group):
        return characters
    return tuple(replace(each, hidden=True) if each.id in newcomers else each for each in characters)


def with_secrecy(log: Log, group: Group, characters: Sequence[Character]) -> Group:
    present = [character for character in characters if character.group == group.name]
    if not group.secret and not all(character.hidden for character in present):
        return group
    members = []
    for character in present:
        change = log.last(CharacterChange, character.id)
        before = Membership(change.state.group, change.state.hidden) if change else None
        members.append(Member(character.hidden, before))
    camp = log.last(CampChange, group.id)
    renamed = camp is not None and camp.state.name != group.name
    return replace(group, secret=is_secret(group.id, members, was_secret=group.secret, renamed=renamed))
