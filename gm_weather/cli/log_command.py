"""`gm-weather log` writes the exposure log to a file."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from gm_weather.cli.arguments import add_campaign
from gm_weather.model.work import Work, run_to_end
from gm_weather.storage import campaign_file

if TYPE_CHECKING:
    from gm_weather.handouts.blocks import Figure
    from gm_weather.views.map.map_view import MapView

ABOUT = "write the exposure log, for the players or the GM"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_campaign(parser)
    parser.add_argument(
        "--output", "-o", type=Path, required=True, metavar="OUT", help=".pdf, .html, .md, .csv or .txt"
    )
    parser.add_argument("--character", metavar="NAME", help="one character, not the whole party")
    parser.add_argument(
        "--from", dest="first", metavar="DAY", help="such as 'Dark 18', or 3 for the third played"
    )
    parser.add_argument("--to", dest="last", metavar="DAY", help="the last day, likewise")
    parser.add_argument("--gm", action="store_true", help="the GM's copy, with its secrets, not the players'")
    detail = parser.add_mutually_exclusive_group()
    detail.add_argument(
        "--by-day", dest="detail", action="store_const", const="days", help="each day's totals, not the story"
    )
    detail.add_argument(
        "--full", dest="detail", action="store_const", const="entries", help="every entry, not the story"
    )
    parser.add_argument(
        "--no-notes", dest="notes", action="store_false", help="leave out all notes, even shared ones"
    )
    parser.add_argument(
        "--no-summary", dest="summary", action="store_false", help="leave out the journey summary"
    )
    parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"), help="default: as the locale")


def run(options: argparse.Namespace) -> None:
    from gm_weather.handouts.exposure_log import exposure_log
    from gm_weather.handouts.formats import log_file, output_format
    from gm_weather.handouts.log_extract import typed_options
    from gm_weather.storage.atomic import write_atomically

    extension = output_format(options.output, options.file)
    campaign = campaign_file.load(options.file)
    choice = typed_options(campaign, options.character, options.first, options.last)
    choice = choice._replace(
        detail=options.detail or "story", gm=options.gm, notes=options.notes, summary=options.summary
    )
    if extension == ".pdf":
        from gm_weather.ui.application import application
        from gm_weather.ui.printing.render import paper_named, pdf_file

        application(offscreen=True)
        work = pdf_file(run_to_end(exposure_log(campaign, choice, _draw_map)), paper_named(options.paper))
    else:
        work = log_file(campaign, choice, extension, draw_map=_draw_map if extension == ".html" else None)
    write_atomically(options.output, run_to_end(work))


def _draw_map(view: "MapView") -> "Work[Figure]":
    from gm_weather.ui.application import application
    from gm_weather.ui.map.players_map import map_figure

    application(offscreen=True)
    return map_figure(view)
