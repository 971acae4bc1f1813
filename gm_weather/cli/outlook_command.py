"""`gm-weather outlook` prints each character's odds over a span."""

import argparse
import sys
from typing import Any

from gm_weather.cli.arguments import add_campaign, add_span, requested_span, whole_number_between
from gm_weather.cli.output import aligned, print_json, print_lines
from gm_weather.edits import order_edits
from gm_weather.engine.odds.outlook import RUNS, Outlook
from gm_weather.model.campaign import Campaign
from gm_weather.model.record import Refusal
from gm_weather.storage import campaign_file
from gm_weather.text.numbers import counted
from gm_weather.text.spans import span_from_now
from gm_weather.views.odds.odds_text import cause_words, chance_words, journey_words
from gm_weather.views.odds.outlook_text import odds_words

ABOUT = "print each character's odds over a span, changing nothing"
_MOST_RUNS = 100_000
_WITHIN = 0.02  # the standard error at which it stops


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_campaign(parser)
    add_span(parser)
    parser.add_argument(
        "--runs", type=whole_number_between(1, _MOST_RUNS), metavar="N", help="play exactly so many runs"
    )
    parser.add_argument("--wait", metavar="SPAN", help="to stay in camp before setting out")
    parser.add_argument("--json", action="store_true", help="for a script")


def run(options: argparse.Namespace) -> None:
    campaign, request = requested_span(campaign_file.load(options.file), options)
    if goal := request.goal:
        wait = span_from_now(campaign, options.wait) if options.wait else 0
        campaign = order_edits.wait_before_going(order_edits.ready_for(campaign, request), goal.group, wait)
    elif options.wait:
        raise Refusal("--wait goes with a route, a place or a distance.")
    outlook = Outlook(campaign, request.minutes, goal)
    _refine(outlook, options.runs)
    if options.json:
        print_json(outlook_data(campaign, outlook, goal.group if goal else None))
    else:
        print_lines([*outlook_lines(campaign, outlook), *(journey_lines(outlook) if goal else [])])


def _refine(outlook: Outlook, runs: int | None) -> None:
    shows_progress = sys.stderr is not None and sys.stderr.isatty()
    shown = 0
    for _ in outlook.refine(runs or RUNS, within=0.0 if runs else _WITHIN, packs=True):
        if shows_progress and outlook.runs > shown:
            shown = outlook.runs
            print(f"\r{counted(shown, 'run')} played", end="", file=sys.stderr, flush=True)
    if shown:
        print(f"\r{'':20}\r", end="", file=sys.stderr, flush=True)


def outlook_lines(campaign: Campaign, outlook: Outlook) -> list[str]:
    rows = [("Character", "Down", "Dead", "Cause", "")]
    for character in campaign.characters:
        odds = outlook.odds(character.id)
        down, dead = (chance_words(chance, certain=outlook.certain) for chance in (odds.down, odds.dead))
        rows.append((character.name, down, dead, cause_words(odds.cause), odds_words(campaign, odds)))
    return aligned(rows)


def journey_lines(outlook: Outlook) -> list[str]:
    words = journey_words(outlook)
    return ["", f"{words.when} {words.chance.text}", *words.costs, words.pack]


def outlook_data(campaign: Campaign, outlook: Outlook, travellers: str | None) -> dict[str, Any]:
    characters = []
    for character in campaign.characters:
        odds = outlook.odds(character.id)
        characters.append(
            {
                "name": character.name,
                "chance_down": odds.down,
                "chance_dead": odds.dead,
                "minutes_to_down": odds.down_after,
                "minutes_to_dead": odds.dead_after,
                "cause": odds.cause.name if odds.cause else None,
            }
        )
    if travellers is None:
        return {"characters": characters}
    journey = outlook.journey()
    to_pack = outlook.to_pack()
    group = {
        "name": campaign.name_of(travellers),
        "chance_arrive": journey.arrive,
        "chance_held_up": journey.held_up,
        "minutes_to_arrive": journey.minutes,
        "food_needed": to_pack["food"],
        "water_needed": to_pack["water"],
        "firewood_needed": to_pack["firewood"],
    }
    return {"characters": characters, "groups": [group]}
