"""Runs gm-weather map."""

import argparse
import sys
from pathlib import Path

from gm_weather.cli.arguments import add_campaign
from gm_weather.cli.output import SAVED, print_lines, save_campaign
from gm_weather.edits.map import map_edits
from gm_weather.model.campaign import Campaign
from gm_weather.model.map import LONGEST_HEX, SHORTEST_HEX
from gm_weather.model.record import Refusal
from gm_weather.model.work import run_to_end
from gm_weather.storage import campaign_file

ABOUT = "write the players' map as a picture, or the GM's; or give the map a picture, and read it"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_campaign(parser)
    parser.add_argument("--output", "-o", type=Path, metavar="OUT.png")
    parser.add_argument("--gm", action="store_true", help="the whole map, with its secrets and routes")
    parser.add_argument(
        "--picture", type=Path, metavar="IN", help="take it as the map, with its printed hexes"
    )
    parser.add_argument("--hex-km", type=float, metavar="N", help="the size of the picture's hexes")
    parser.add_argument(
        "--across", metavar="DISTANCE", help="the picture's width, if it has no printed hexes"
    )
    parser.add_argument("--read-land", action="store_true", help="read unpainted hexes by the painted ones")


def run(options: argparse.Namespace) -> None:
    from gm_weather.handouts.formats import output_format
    from gm_weather.ui.application import application

    _check(options)
    if options.output:
        output_format(options.output, options.file, (".png",))
    application(offscreen=True)
    campaign = _edit(options) if options.picture or options.read_land else campaign_file.load(options.file)
    if options.output:
        _write_picture(campaign, options)


def _check(options: argparse.Namespace) -> None:
    if not (options.output or options.picture or options.read_land):
        raise Refusal("Give --output, --picture or --read-land.")
    if options.gm and not options.output:
        raise Refusal("--gm goes with --output.")
    if (options.hex_km is not None or options.across) and not options.picture:
        raise Refusal("--hex-km and --across go with --picture.")
    if options.hex_km is not None and not SHORTEST_HEX <= options.hex_km <= LONGEST_HEX:
        raise Refusal(f"--hex-km must be from {SHORTEST_HEX} to {LONGEST_HEX}.")


def _edit(options: argparse.Namespace) -> Campaign:
    from gm_weather.views.map.map_text import cut_route_words, read_words

    lines: list[str] = []
    with campaign_file.editing(options.file) as file:
        before = campaign = file.campaign
        if options.picture:
            campaign, lines = _with_picture(campaign, options)
        if options.read_land:
            campaign = _with_land_read(campaign)
            lines.append(read_words(map_edits.require_map(campaign)))
        save_campaign(file, campaign)
    print_lines(filter(None, [*lines, cut_route_words(before, campaign)]), SAVED)
    return campaign


def _with_picture(campaign: Campaign, options: argparse.Namespace) -> tuple[Campaign, list[str]]:
    from gm_weather.drafts.picture_fit import PictureFit
    from gm_weather.picture_reading.grid_search import find_grid
    from gm_weather.ui.map.picture import image_of, read_picture, size_of_picture
    from gm_weather.views.map.map_text import grid_words, refit_words

    data = read_picture(options.picture)
    image = image_of(data)
    assert image
    fit = PictureFit(campaign, data, image.size, size_of_picture(campaign.map))
    hex_km = options.hex_km
    if printed := run_to_end(find_grid(image)):
        if options.across and not hex_km:
            hex_km = fit.hex_km_across(printed, options.across)
        chart = fit.as_printed(hex_km, printed)
        found = "Found a printed grid:"
    elif options.across:
        chart = fit.by_distance(hex_km, options.across, [])
        found = "Found no printed grid, and laid one:"
    elif fit.is_same_map:
        chart = fit.under_same_grid(hex_km)
        found = "Found no printed grid, and kept the map's own:"
    else:
        raise Refusal(
            "Found no printed grid. Give the picture's width with --across, such as --across 300km."
        )
    lines = [f"{found} {grid_words(campaign, chart)}", refit_words(campaign, chart, fit.scale)]
    return map_edits.set_map(campaign, chart, fit.scale), lines


def _with_land_read(campaign: Campaign) -> Campaign:
    from gm_weather.picture_reading.land import hex_traits, read_land
    from gm_weather.ui.map.picture import image_of, picture_fault

    chart = map_edits.require_map(campaign)
    if chart.picture is None:
        raise Refusal("The map has no picture to read. Give it one with --picture.")
    image = image_of(chart.picture.data)
    if image is None:
        raise Refusal(picture_fault(chart))
    traits = run_to_end(hex_traits(image, chart.grid, chart.picture))
    return map_edits.read_land(campaign, lambda painted: read_land(painted, traits))


def _write_picture(campaign: Campaign, options: argparse.Namespace) -> None:
    from gm_weather.storage.atomic import write_atomically
    from gm_weather.ui.map.picture import picture_fault, png_of
    from gm_weather.ui.map.players_map import NOTHING_SEEN, map_picture
    from gm_weather.views.map.map_view import gm_map, players_map

    chart = map_edits.require_map(campaign)
    view = gm_map(campaign, chart) if options.gm else players_map(campaign)
    if view is None:
        raise Refusal(NOTHING_SEEN)
    write_atomically(options.output, png_of(run_to_end(map_picture(view))))
    if fault := picture_fault(chart):
        print(f"gm-weather: {fault}", file=sys.stderr)
