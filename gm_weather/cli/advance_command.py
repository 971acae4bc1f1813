"""`gm-weather advance` plays a span and saves the campaign."""

import argparse
from itertools import chain

from gm_weather.cli.arguments import add_campaign, add_span, requested_span
from gm_weather.cli.output import SAVED, print_lines, save_campaign
from gm_weather.cli.status_command import status_lines
from gm_weather.edits import order_edits
from gm_weather.engine.advance import FULL_LOG_WORDS, AdvanceOrder, advancing
from gm_weather.model.record import Refusal
from gm_weather.model.work import run_to_end
from gm_weather.storage import campaign_file
from gm_weather.views.log.log_lines import entry_lines
from gm_weather.views.stops.reminder_text import passed_reminder_lines
from gm_weather.views.stops.stop_text import ending_words

ABOUT = "play a whole span, print what happened and save"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_campaign(parser)
    add_span(parser)


def run(options: argparse.Namespace) -> None:
    with campaign_file.editing(options.file) as file:
        before = file.campaign
        routed, request = requested_span(before, options)
        goal = request.goal.unattended() if request.goal else None
        start = order_edits.ready_for(routed, request)
        outcome = run_to_end(advancing(start, AdvanceOrder(request.minutes, goal=goal)))
        if outcome.ending == "full log":
            raise Refusal(FULL_LOG_WORDS)
        after = outcome.campaign
        save_campaign(file, after)
    added = list(after.log.added_to(before.log))
    entries = entry_lines(after, added)
    news = list(passed_reminder_lines(before, after))
    if outcome.ending == "stalled":
        news.append(ending_words(request, outcome))
    gap = [""] if news or added else []
    print_lines(chain(entries, news, gap, status_lines(after)), SAVED)
