"""Advances the clock: an order goes in, and an outcome comes back."""

from collections.abc import Generator
from typing import Literal, NamedTuple

from gm_weather.engine.run import Ending, Goal, Run, WatchMaker
from gm_weather.engine.stops.news import watch_for_news
from gm_weather.engine.stops.pending_rolls import note_luck
from gm_weather.engine.stops.scheduled import next_plan_minute, next_reminder_minute
from gm_weather.engine.stops.troubles import Reported, StopDetector, Trouble
from gm_weather.model.campaign import Campaign, StopSetting
from gm_weather.model.limits import MAX_MINUTE, MAX_SPAN
from gm_weather.model.minutes import NEVER
from gm_weather.model.record import Refusal
from gm_weather.model.whereabouts import beasts_left, is_watched
from gm_weather.model.work import run_to_end
from gm_weather.rulesets.dice import Answers, DiceRoller, Unanswered

AdvanceEnding = Ending | Literal["scheduled"]
FULL_LOG_WORDS = "The log holds a million entries at most. Archive old ones from the File menu."


class AdvanceOrder(NamedTuple):
    minutes: int
    stop_at: tuple[StopSetting, ...] = ()
    reported: Reported | None = None
    answers: Answers | None = None
    asks: bool = False  # whether to wait for a player's roll that has no answer, or to roll it
    goal: Goal | None = None
    stops_for_reminders: bool = False
    stops_for_plans: bool = False
    tell_of: tuple[StopSetting, ...] = ()  # afterwards, without stopping
    watches: tuple[WatchMaker, ...] = ()  # for the causes of questions
    attended: bool = False  # a GM is there to ask


class AdvanceOutcome(NamedTuple):
    campaign: Campaign
    left: int
    ending: AdvanceEnding
    troubles: tuple[Trouble, ...]
    reported: Reported
    has_arrived: bool = False  # at the order's goal, even if trouble came in the same minute


def check_span(campaign: Campaign, minutes: int) -> None:
    if not 0 <= minutes <= MAX_SPAN:
        raise Refusal("The clock advances by ten years at most at a time.")
    if campaign.minute + minutes > MAX_MINUTE:
        raise Refusal("A campaign can run for 10,000 years at most.")


def advancing(campaign: Campaign, order: AdvanceOrder) -> Generator[float, None, AdvanceOutcome]:
    """Play an order in small steps, yielding the share of it that is done."""
    start = campaign.minute
    end = campaign.minute + order.minutes
    check_span(campaign, order.minutes)
    hidden = [group.id for group in campaign.groups if not is_watched(campaign, group)]
    detector = StopDetector(
        order.stop_at, order.reported, tell_of=order.tell_of, hidden=hidden, left=beasts_left(campaign)
    )
    roller = DiceRoller(campaign.seed, order.answers, "wait" if order.asks else "program")
    watches = (watch_for_news, *order.watches) if "news" in order.stop_at else order.watches
    run = Run(campaign, roller, detector, attended=order.attended, watches=watches)
    # However a span is cut, the campaign comes out the same, so the run need not know why it ends here.
    cut = min(
        next_reminder_minute(campaign) if order.stops_for_reminders else NEVER,
        next_plan_minute(campaign) if order.stops_for_plans else NEVER,
    )
    steps = run.play(min(end, cut), order.goal)
    traveller = run.group(order.goal.group) if order.goal else None
    origin = traveller.travel.travelled if traveller else 0.0
    try:
        while True:
            done = (next(steps) - start) / order.minutes
            if traveller and order.goal:
                done = max(done, (traveller.travel.travelled - origin) / (order.goal.travelled - origin))
            yield done
    except StopIteration as stop:
        note_luck(run.context.entries, order.answers or {})
        ending: AdvanceEnding = "scheduled" if (stop.value, run.now) == ("done", cut) else stop.value
        return AdvanceOutcome(
            campaign=run.result(),
            left=end - run.now,
            ending=ending,
            troubles=(*detector.told, *detector.news),
            reported=detector.reported(run.now),
            has_arrived=order.goal is not None and run.has_reached(order.goal),
        )
    except Unanswered as wait:
        minutes = wait.minute - 1 - start
    # That minute was left half played, so play again to the one before it.
    outcome = yield from advancing(campaign, order._replace(minutes=minutes))
    return outcome._replace(left=order.minutes - minutes, ending="dice")


def advance(campaign: Campaign, minutes: int) -> Campaign:
    """Play the whole span, with no stops and every die rolled by the program."""
    outcome = run_to_end(advancing(campaign, AdvanceOrder(minutes)))
    if outcome.ending == "full log":
        raise Refusal(FULL_LOG_WORDS)
    return outcome.campaign
