"""Defines the arguments that several commands take."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from gm_weather.model.names import normalize_name, require_named
from gm_weather.model.record import Refusal

if TYPE_CHECKING:
    from gm_weather.engine.stops.requests import AdvanceRequest
    from gm_weather.model.campaign import Campaign


def whole_number_between(least: int, most: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"must be from {least} to {most}")
        return int(text)

    whole_number.__name__ = "whole number"  # argparse puts this in its message for what is not a number
    return whole_number


def add_campaign(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a campaign")


_HELP = "such as 90m, 2h 30m, 3d or 1 season; a date; 200km, or 6 miles forest; route; a place; hex 9,3"


def add_span(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("span", nargs="+", metavar="SPAN", help=_HELP)
    parser.add_argument("--group", metavar="NAME", help="whose distance or route; the default is the first")


def requested_span(campaign: "Campaign", options: argparse.Namespace) -> "tuple[Campaign, AdvanceRequest]":
    """Gives the campaign to play in, and the request. A span that names a spot on the map adds a route."""
    from gm_weather.edits.map.map_routes import routed_request

    group = require_named(options.group, campaign.groups, "group") if options.group else campaign.groups[0]
    text = " ".join(options.span)
    if normalize_name(text) == "route" and group.route and not group.can_travel:
        raise Refusal(
            f"{group.name} has reached the end of its route. "
            "If you have written a new one into the file, remove the group's “progress”."
        )
    return routed_request(campaign, group.id, text)
