"""Times the program against its targets. Run with `python -m tests.benchmarks`, on Linux."""

import compileall
import gc
import itertools
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

from msgspec.structs import replace
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest

import gm_weather
from gm_weather.edits.order_edits import ready_for, set_routine
from gm_weather.edits.outlook_choices import CHOICES, OutlookChoices
from gm_weather.edits.weather_edits import set_elevation
from gm_weather.engine.advance import advance
from gm_weather.engine.odds.outlook import Outlook
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.engine.stops.requests import place_request
from gm_weather.model.defaults import built_in_calendars, built_in_climates, examples, resource
from gm_weather.model.group import Routine
from gm_weather.model.minutes import DAY
from gm_weather.model.work import run_to_end
from gm_weather.questions.asking import KINDS
from gm_weather.storage.campaign_file import load
from gm_weather.storage.codec import encode
from gm_weather.storage.folders import data_folder
from gm_weather.ui.application import application
from gm_weather.ui.main_window import MainWindow
from gm_weather.ui.outlook_runner import GOOD_TO
from gm_weather.weather.generate import generated_day
from tests.benchmarks.campaigns import (
    RULES,
    YEAR,
    alive,
    crossing,
    kestrel_pass,
    marchers,
    safe_road,
    wandering,
    with_log,
)
from tests.benchmarks.questions import each_example, twelve
from tests.ui.driver import LEFT, choose, control, fill, press, words

LONG_LOG = 100_000
MOST_STOPS = 4  # that are played on one route
SKY_SEEDS = itertools.count(100)


def seconds(work, clock=perf_counter):
    start = clock()
    work()
    return clock() - start


def child(module, *arguments):
    command = [sys.executable, "-m", f"tests.benchmarks.{module}", *map(str, arguments)]
    start = perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        figures = [float(each) for each in process.stdout.readline().split()]
        return perf_counter() - start, *figures


def start_up(rules, folder):
    files = (resource(f"examples/{each.file}") for each in examples())
    path = shutil.copy(
        next(file for file in files if load(file).rules == rules and not load(file).map), folder
    )
    runs = []
    for _ in range(7):
        runs.append(child("start") + child("start", path))
        # A run ends abruptly, and a lock left behind would make the next a start after a crash.
        shutil.rmtree(data_folder() / "locks", ignore_errors=True)
    empty, empty_memory, ours, memory = map(median, zip(*runs, strict=True))
    yield "Start to first paint, s", "", ours
    yield "… against an empty window, ×", 2.5, ours / empty
    yield "… peak memory against it, ×", 2, memory / empty_memory


def shown(game):
    window = MainWindow()
    window.resize(1366, 768)
    window.document.load(game, None)
    window.show()
    QTest.qWaitForWindowExposed(window)
    window.activateWindow()
    # A key does nothing until the window is active, and its menus have their entries.
    until(lambda: window.isActiveWindow() and window.menuBar().actions()[0].menu().actions())
    gc.freeze()  # as the program does once it has started
    return window


def until(done, clock=perf_counter):
    """The longest that the window went without answering."""
    longest = seconds(app.processEvents, clock)
    deadline = perf_counter() + 120
    while not done():
        assert perf_counter() < deadline, "The window never showed what was waited for."
        longest = max(longest, seconds(app.processEvents, clock))
    return longest


def close(window):
    window.document.mark_saved(None)
    window.close()
    window.deleteLater()
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def clicks(window, name):
    target = control(window, name)

    def click():
        QTest.mouseClick(target, LEFT)
        # Once to lay out, and once to paint.
        app.processEvents()
        app.processEvents()

    return median(seconds(click) for _ in range(48)) * 1000


def stepping(rules, long):
    figures = []
    for game in (with_log(rules, 100), long):
        window = shown(game)
        until(lambda window=window: not window.log.busy and not window.outlook_runner.busy)
        figures.append((clicks(window, "+1 hour"), clicks(window, "Undo")))
        close(window)
    (step, undo), (long_step, long_undo) = figures
    yield "+1 hour, click to repaint, ms", 16, step
    yield "… with 100,000 entries, ms", 16, long_step
    yield "… against 100 entries, ×", 1.5, long_step / step
    yield "Undo, ms", 16, undo
    yield "… with 100,000 entries, ms ", 16, long_undo
    yield "… against 100 entries, × ", 1.5, long_undo / undo


def a_year_and_ten(make):
    def fresh(years):
        # Under a sky of its own, so that it does not find its weather already generated.
        game = replace(make(years), sky_seed=next(SKY_SEEDS))
        return seconds(lambda: alive(advance(game, years * YEAR)))

    return median(fresh(1) for _ in range(3)), fresh(10)


def advancing(rules):
    year, decade = a_year_and_ten(lambda years: marchers(rules))
    yield "Advance a year, s", 1, year
    yield "Ten years against one, ×", 11, decade / year


def files(long, folder):
    path = folder / "long.gmweather"
    path.write_bytes(encode(long))
    _, opening, saving, memory = map(
        median, zip(*(child("open_and_save", path) for _ in range(3)), strict=True)
    )
    yield "Open 100,000 entries, s", 0.5, opening
    yield "Save them, s", 0.5, saving
    yield "… peak memory, MB", 250, memory


def searching(long):
    window = shown(long)
    yield (
        "Index them in the background after opening, s",
        "",
        seconds(lambda: until(lambda: not window.log.busy)),
    )

    def timed(act, *arguments):
        return seconds(lambda: (act(window, *arguments), until(lambda: not window.log.busy))) * 1000

    yield (
        "Filter them, ms",
        100,
        max(timed(choose, "Whose entries", name) for name in ("Marcher 2", "Everyone")),
    )
    yield "Search them, slowest key, ms", 100, max(timed(fill, "Search the log", text) for text in "eq5")
    close(window)


def outlook(rules):
    # High enough up that everyone suffers. Only under RuneQuest does that take dice within a day.
    game = set_routine(marchers(rules), "group party", 25, 0, Routine(caution="press on"))
    game = set_elevation(game, "group party", 4500)
    choices, everyone = (
        OutlookChoices(take_snapshot(game), DAY),
        [character.id for character in game.characters],
    )
    slowest = max(
        seconds(lambda c=c: run_to_end(Outlook(choices.imagined(c, everyone), DAY).refine())) for c in CHOICES
    )
    window = shown(game)
    until(lambda: not window.outlook_runner.busy)

    def has_figures():
        return window.ahead.outlook.table.model().index(0, 1).data() != "…"

    def first_figures():
        press(window, "F8")
        window.outlook_runner.set_span("24h")
        until(has_figures)

    yield "Outlook, first figures, s", 0.2, seconds(first_figures)
    yield "… 500 runs of the slowest choice, s", 3, slowest
    yield "… longest block of the window, ms", 50, until(lambda: not window.outlook_runner.busy) * 1000
    close(window)


def routes(rules):
    year, decade = a_year_and_ten(lambda years: wandering(rules, years))
    yield "A year on a route, careful, with snow, s", 0.5, year
    yield "… ten years against one, ×", 11, decade / year
    game = crossing(rules)
    window = shown(game)

    def has_figure():
        return "All arrive" in words(window.ahead)

    yield "A route's odds, first figure, s", 0.2, seconds(lambda: (press(window, "F9"), until(has_figure)))
    deadline = perf_counter() + 3
    yield "… longest block of the window, ms ", 50, until(lambda: perf_counter() > deadline) * 1000
    yield "+1 hour on a route, click to repaint, ms", 16, clicks(window, "+1 hour")
    close(window)


def route_odds(game):
    """Seconds until each figure is good to 5 points, with what to pack."""
    request = place_request(game.groups[0])
    outlook = Outlook(ready_for(game, request), request.minutes, request.goal)
    return seconds(lambda: run_to_end(outlook.refine(within=GOOD_TO, packs=True))), outlook


def odds(rules):
    yield "A route's odds, each figure within 5 points, s", 1.5, route_odds(crossing(rules))[0]
    yield "… Over Kestrel Pass, careful, s", 1.5, route_odds(kestrel_pass(rules, "careful"))[0]
    yield "… Over Kestrel Pass, pressing on, s", 1.5, route_odds(kestrel_pass(rules, "press on"))[0]
    safe, outlook = route_odds(safe_road(rules))
    assert outlook.certain
    command = [sys.executable, "-m", "gm_weather", "outlook", resource("examples/pass.gmweather"), "route"]
    if rules == "runequest":
        took = seconds(lambda: subprocess.run(command, check=True, capture_output=True))
        yield "`outlook` for Over Kestrel Pass, the whole command, s", 1.5, took
    yield "A route on which nobody is at risk, settled, s", 0.1, safe


def timed_questions(game):
    """Plays the route, giving first answers. Yields each question's kind, seconds, and longest block.

    The seconds run from the click that leads to it until every answer has its facts. All are process time.
    """
    window = shown(game)
    controller = window.advance_controller
    # The card is made a moment after opening, sooner than a GM could click.
    until(lambda: controller.display.card is not None)
    go_on = controller.to_route_end

    def has_facts():
        return "…" not in (
            column.time.text() for column in controller.display.card.columns if column.isVisible()
        )

    for _ in range(MOST_STOPS):
        start = process_time()
        longest = seconds(go_on, process_time)
        longest = max(longest, until(lambda: not controller.busy, process_time))
        if asked := window.document.asked:
            longest = max(longest, until(has_facts, process_time))
            yield asked.cause.name, process_time() - start, longest
        if not controller.can_continue:
            break
        go_on = controller.resume
    close(window)


def questions(rules):
    on_examples = [timing for game in each_example(rules) for timing in timed_questions(game)]
    yield "The examples' slowest question, with all its facts, s", 0.5, max(each[1] for each in on_examples)
    yield "… longest block of the window, ms  ", 50, max(each[2] for each in on_examples) * 1000
    blocks = []
    for kind in KINDS:
        timings = list(timed_questions(twelve(rules, kind)))
        blocks += [block for _, _, block in timings]
        yield f"… twelve on a long route: {kind}, s", 0.5, timings[0][1]
    yield "… longest block of the window, ms   ", 50, max(blocks) * 1000


def weather(rules):
    climate, year = built_in_climates()[RULES.index(rules)], built_in_calendars()[1].solar_year
    times = [
        seconds(lambda s=seed: [generated_day(climate, s, 0, year, day) for day in range(365)])
        for seed in range(5)
    ]
    yield "Generate a year of hourly weather, ms", 60, median(times) * 1000


def main(folder):
    # As an installation does.
    compileall.compile_dir(Path(gm_weather.__file__).parent, quiet=1)
    table = {}
    for rules in RULES:
        long = with_log(rules, LONG_LOG)
        parts = {
            "start": start_up(rules, folder),
            "step": stepping(rules, long),
            "advance": advancing(rules),
            "file": files(long, folder),
            "search": searching(long),
            "outlook": outlook(rules),
            "routes": routes(rules),
            "odds": odds(rules),
            "questions": questions(rules),
            "weather": weather(rules),
        }
        for part in sys.argv[1:] or parts:
            for work, target, figure in parts[part]:
                missed = " (missed)" if target and figure > target else ""
                table.setdefault((work, target), []).append(f"{figure:.3g}{missed}")
    print(f"| Work | Target | {' | '.join(RULES)} |\n|---|---|---|---|---|")
    for (work, target), figures in table.items():
        print(f"| {work.strip()} | {target} | {' | '.join(figures)} |")


with tempfile.TemporaryDirectory() as scratch:
    os.environ["GM_WEATHER_HOME"] = scratch
    app = application()
    main(Path(scratch))
