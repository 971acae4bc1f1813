"""Advancing the clock: an order goes in, and an outcome comes back."""

from collections.abc import Generator
from typing import NamedTuple, TypeVar

from gm_weather.model.base import Refusal
from gm_weather.model.campaign import Campaign, TroubleKind
from gm_weather.model.entries import DANGERS, Roll
from gm_weather.model.limits import MAX_MINUTE, MAX_SPAN
from gm_weather.play.engine import Ending, Run
from gm_weather.play.troubles import Told, Trouble, Watch
from gm_weather.rules.dice import Answers, Cup, Unanswered

T = TypeVar("T")
FULL_LOG_WORDS = "The log holds a million entries at most. Archive old ones from the File menu."


class Order(NamedTuple):
    minutes: int
    stop_at: tuple[TroubleKind, ...] = ()
    told: Told | None = None
    answers: Answers | None = None
    asks: bool = False  # whether to wait for a player's roll that has no answer, or to roll it
    goal: tuple[str, float] | None = None  # a group, and the kilometres in all at which to stop


class Outcome(NamedTuple):
    campaign: Campaign
    left: int
    ending: Ending
    troubles: tuple[Trouble, ...]
    told: Told


def finished(work: Generator[object, None, T]) -> T:
    """The result of long work, done in one go."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result


def check_span(campaign: Campaign, minutes: int) -> None:
    if not 0 <= minutes <= MAX_SPAN:
        raise Refusal("The clock advances by ten years at most at a time.")
    if campaign.minute + minutes > MAX_MINUTE:
        raise Refusal("A campaign can run for 10,000 years at most.")


def advancing(campaign: Campaign, order: Order) -> Generator[float, None, Outcome]:
    """Play an order in small steps, yielding the share of it that is done."""
    start, end = campaign.minute, campaign.minute + order.minutes
    check_span(campaign, order.minutes)
    watch = Watch(order.stop_at, order.told)
    run = Run(campaign, Cup(campaign.seed, order.answers, asks=order.asks), watch)
    steps = run.play(end, order.goal)
    traveller = run.party(order.goal[0]) if order.goal else None
    try:
        while True:
            done = (next(steps) - start) / order.minutes
            if traveller and traveller.goal:
                origin = traveller.group.travelled
                done = max(done, (traveller.site.travelled - origin) / (traveller.goal - origin))
            yield done
    except StopIteration as stop:
        return Outcome(run.result(), end - run.now, stop.value, tuple(watch.news), watch.told(run.now))
    except Unanswered as wait:
        minutes = wait.minute - 1 - start
    # That minute was left half played, so play again to the one before it.
    outcome = yield from advancing(campaign, order._replace(minutes=minutes))
    return outcome._replace(left=order.minutes - minutes, ending="dice")


def advance(campaign: Campaign, minutes: int) -> Campaign:
    """The whole span, with no stops and every die rolled by the program."""
    outcome = finished(advancing(campaign, Order(minutes)))
    if outcome.ending == "full log":
        raise Refusal(FULL_LOG_WORDS)
    return outcome.campaign


def rolls_due(campaign: Campaign, answers: Answers) -> list[Roll]:
    """The players' rolls in the coming minute, as they turn out with the answers given so far.

    A roll with no answer yet counts as waived, so the program's own dice stay hidden.
    """
    minute = campaign.minute + 1
    players = {character.id for character in campaign.characters if character.own_dice}
    assumed: Answers = {
        (who, minute, danger): answers.get((who, minute, danger), "waived")
        for who in players
        for danger in DANGERS
    }
    run = Run(campaign, Cup(campaign.seed, assumed))
    finished(run.play(minute))
    return [entry for entry in run.stage.entries if isinstance(entry, Roll) and entry.who in players]
