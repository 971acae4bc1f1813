"""The GM's own climates and calendars, which a campaign keeps beside copies of the built-in ones in use."""

from collections.abc import Sequence

from gm_weather.model.base import N, Refusal, find

_MOST_NAMED = 8


def own_rows(kept: Sequence[N], built_in: Sequence[N]) -> tuple[N, ...]:
    return tuple(row for row in kept if not find(row.name, built_in))


def with_own(kept: tuple[N, ...], own: Sequence[N], built_in: Sequence[N], what: str) -> tuple[N, ...]:
    """What the campaign keeps once `own` are all of the GM's."""
    for row in own:
        if find(row.name, built_in):
            raise Refusal(f"“{row.name}” is a built-in {what}. Give yours another name.")
    if tuple(own) == own_rows(kept, built_in):
        return kept
    return (*(row for row in kept if find(row.name, built_in)), *own)


def in_use(name: str, users: Sequence[str]) -> Refusal:
    others = f" and {len(users) - _MOST_NAMED} more" if len(users) > _MOST_NAMED else ""
    return Refusal(f"“{name}” cannot be removed: it is used by {', '.join(users[:_MOST_NAMED])}{others}.")
