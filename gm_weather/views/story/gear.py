"""Reads what was lost, worn and handed over for the story."""

from collections.abc import Sequence

from gm_weather.model.entries import Belonging, CharacterChange, GearLost
from gm_weather.text.phrases import listed
from gm_weather.views.story.phrases import BELONGINGS
from gm_weather.views.story.telling import Telling


class GearReader:
    def __init__(self, telling: Telling) -> None:
        self._telling = telling
        self._lost: dict[tuple[int, str, tuple[str, ...]], set[Belonging]] = {}  # by minute, group and losers

    def lost(self, loss: GearLost) -> None:
        """What is taken within a minute is one loss."""
        telling = self._telling
        already = self._lost.setdefault((loss.minute, loss.who, loss.by), set())
        if "ship" in set(loss.lost) - already:
            telling.tell("ship lost")
        already.update(loss.lost)
        untold = set(already)
        names = []
        for things, name in BELONGINGS.items():
            if untold.issuperset(things):
                untold.difference_update(things)
                names.append(name)
        earlier = telling.just_now("gear lost")
        if earlier and tuple(earlier.who) == loss.by:
            earlier.name = listed(names)
        elif names:
            telling.tell("gear lost", listed(names), who=loss.by)

    def was_lost_today(self, store: Belonging) -> bool:
        losses = self._telling.today("gear lost")
        return any(
            store in self._lost.get((loss.minute, loss.situation.group, tuple(loss.who)), ())
            for loss in losses
        )

    def dressed(self, change: CharacterChange, before: Sequence[str]) -> None:
        """`before` is what they wore until now."""
        wearing = change.state.wearing
        if change.minute and not self._telling.just_now("gear lost"):
            for garment in (*before, *wearing):
                if (garment in before) != (garment in wearing):
                    self._garment(change, garment, is_put_on=garment in wearing)

    def _garment(self, change: CharacterChange, garment: str, *, is_put_on: bool) -> None:
        """A garment that one takes off as another puts it on has been handed over."""
        telling = self._telling
        opposites = telling.today("took off" if is_put_on else "put on")
        other = next(
            (told for told in opposites if (told.minute, told.name) == (change.minute, garment)), None
        )
        if other is None:
            telling.tell("put on" if is_put_on else "took off", garment)
            return
        partner = other.who[-1]
        telling.drop(other, partner)
        if partner != change.who:
            giver, taker = (partner, change.who) if is_put_on else (change.who, partner)
            if giver in telling.situation.down:
                telling.tell("took from", garment, who=[taker]).whom.append(giver)
            else:
                telling.tell("gave", garment, who=[giver]).whom.append(taker)
