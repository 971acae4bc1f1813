import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from gm_weather.cli.main import main

GLACIER = {
    "format": 1,
    "name": "Across the glacier",
    "seed": 7,
    "groups": [{"name": "Party", "water": 12, "weather": {"temperature": -45, "wind": 50, "humidity": 40}}],
    "characters": [{"name": "Ærlen", "species": "human", "wearing": ["furs", "BLUBBER"]}],
}


def run(*arguments, **environment):
    """The real process, with no display."""
    bare = {
        key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"
    }
    command = [sys.executable, "-W", "error", "-m", "gm_weather", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=bare | environment, check=False)


def output(*arguments, **environment):
    done = run(*arguments, **environment)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.fixture
def written(tmp_path):
    def write(name="game.gmweather", **changes):
        (path := tmp_path / name).write_text(json.dumps(GLACIER | changes), encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (
            "runequest",
            {"effective_temperature": -20, "hourly_fatigue": 15, "hourly_dice": 5, "fatigue_points": 24},
        ),
        (
            "weather-number",
            {"weather_number": -3, "gap": 0, "hourly_fatigue": 0, "hourly_dice": 0, "hit_points": 12},
        ),
        ("mythras", {"fatigue_level": "Fresh", "exposure_rate": 5, "skill_grade": "Hard", "movement": 4}),
    ],
)
def test_status_as_json(written, rules, expected):
    status = json.loads(output("status", written(rules=rules), "--json"))
    common = {
        "name": "Ærlen",
        "species": "Human",
        "str": 12,
        "con": 12,
        "siz": 12,
        "endurance": 24,
        "wet": False,
    }
    assert status["minute"] == 0
    assert status["characters"][0].items() >= (common | expected).items()


def test_status_prints_the_roster_whatever_the_terminals_encoding(written):
    assert "5D6+15 FP (5D3−5 HP)" in output("status", written(), PYTHONIOENCODING="ascii")


def test_advance_prints_what_happened_and_saves_the_same_however_it_is_cut(written):
    whole, cut = written(), written("cut.json")
    assert "Sea 1 09:00\tÆrlen\tFeels like −20 °C, 20 °C below optimal. 5D6+15: " in output(
        "advance", whole, "1:30"
    )
    for span in (["20m"], ["1h", "10m"]):
        output("advance", cut, *span)
    assert cut.read_bytes() == whole.read_bytes()
    assert json.loads(whole.read_bytes())["minute"] == 90


def test_a_hand_edit_between_advances_does_what_a_click_does(written):
    path = written()
    output("advance", path, "1m")
    saved = json.loads(path.read_bytes())
    saved["groups"][0] |= {"shelter": "indoors", "fire": 2}
    saved["characters"][0]["con"] = 60
    path.write_text(json.dumps(saved), encoding="utf-8")
    assert "The fire warms them. 2D3: " in output("advance", path, "5h")
    assert json.loads(output("status", path, "--json"))["characters"][0]["effective_temperature"] == 0


@pytest.mark.parametrize(("options", "runs"), [((), 66), (("--runs", "7"), 7)])
def test_outlook_stops_once_it_is_sure_and_a_terminal_shows_how_far_it_is(
    written, monkeypatch, capsys, options, runs
):
    # When n runs agree, the standard error is the root of 2 (n + 2) / (n + 4)³, which is 0.02 at 66.
    path = written(groups=[{"name": "Party", "weather": {"temperature": -90}}])
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    main(["outlook", str(path), "5h", *options])
    assert f"\r{runs - 1} runs played\r " in capsys.readouterr().err


def test_outlook_changes_nothing(written):
    path = written(groups=[{"name": "Party", "weather": {"temperature": -45}}])
    before = path.read_bytes()
    (odds,) = json.loads(output("outlook", path, "5h", "--runs", 20, "--json"))["characters"]
    assert (odds["name"], odds["chance_down"], odds["chance_dead"]) == ("Ærlen", 1, 0)
    assert "Collapses in about 5 hours" in output("outlook", path, "5h")
    assert path.read_bytes() == before


def test_weather_is_hourly_csv_from_the_first_of_january():
    rows = list(csv.DictReader(io.StringIO(output("weather", "Boreal", "--days", 31, "--seed", 4))))
    assert (
        ",".join(rows[0])
        == "day,hour,temperature,humidity,wind,precipitation,falling,snow,direction,condition"
    )
    assert all(row["condition"] in ("snow", "blizzard") for row in rows if row["falling"] == "snow")
    assert 5 < float(rows[0]["snow"]) < 150
    assert all(bool(row["direction"]) == (row["wind"] != "0") for row in rows)
    assert [(row["day"], row["hour"]) for row in rows] == [
        (str(d), str(h)) for d in range(1, 32) for h in range(24)
    ]
    assert sum(float(row["temperature"]) for row in rows) / len(rows) < -5
    assert all(bool(row["falling"]) == (float(row["precipitation"]) > 0) for row in rows)


def test_import_adds_characters(written, tmp_path):
    (source := tmp_path / "party.csv").write_text("Name;CON\nBo;15\n", encoding="utf-8")
    output("import", path := written(), source)
    assert [each["con"] for each in json.loads(output("status", path, "--json"))["characters"]] == [12, 15]


def test_a_screenshot_needs_no_display(written, tmp_path):
    output(written(), "--screenshot", picture := tmp_path / "window.png")
    image = QImage(str(picture))
    assert (
        len({image.pixel(x, y) for x in range(0, image.width(), 7) for y in range(0, image.height(), 7)}) > 50
    )


@pytest.mark.parametrize(
    ("arguments", "changes", "cause"),
    [
        (["advance", "FILE", "soon"], {}, "not a span"),
        (["advance", "FILE", "-1h"], {}, "only goes forward"),
        (["advance", "FILE", "13y"], {}, "ten years"),
        (
            ["advance", "FILE", "1h"],
            {"characters": [{"name": "A", "species": "Humna"}]},
            "Did you mean “Human”",
        ),
        (["status", "FILE"], {"sead": 1}, "seed"),
        (["status", "nowhere.gmweather"], {}, "nowhere.gmweather"),
        (["staus", "FILE"], {}, "Did you mean “status”"),
        (["weather", "borel"], {}, "Did you mean “Boreal”"),
        (["weather", "boreal", "--days", "0"], {}, "from 1 to"),
        (["outlook", "FILE", "1h", "--runs", "many"], {}, "whole number"),
        (["FILE", "--screenshot", "FILE"], {}, ".png"),
        (["FILE", "--screenshot", "nowhere/at/all.png"], {}, "all.png"),
    ],
)
def test_bad_input_is_refused_in_a_line_and_changes_nothing(written, arguments, changes, cause):
    path = written(**changes)
    before = path.read_bytes()
    done = run(*(path if each == "FILE" else each for each in arguments))
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr
    assert path.read_bytes() == before


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display")
def test_the_window_says_when_there_is_no_display(written):
    assert "no display" in run(written()).stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["--version"], ["weather", "boreal"]])
def test_output_to_a_full_disk_is_one_line(arguments):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [sys.executable, "-m", "gm_weather", *arguments], stdout=full, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr.strip()) == (
        1,
        b"gm-weather: Cannot write the output: the disk is full.",
    )


def test_a_reader_that_stops_early_is_no_fault():
    command = [sys.executable, "-m", "gm_weather", "weather", "boreal", "--days", "900"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux's Qt depends on the system's libraries")
def test_a_window_that_cannot_open_gives_one_line():
    done = run(QT_QPA_PLATFORM="no-such-platform")
    assert (done.returncode, done.stderr.count("\n"), done.stderr.startswith("gm-weather: ")) == (1, 1, True)


def test_sixty_clicks_leave_the_process_alive(written, tmp_path):
    output(written(), "--screenshot", tmp_path / "window.png", "--clicks", 30)
    assert not QImage(str(tmp_path / "window.png")).isNull()


def test_a_span_may_be_a_date(written):
    path = written(characters=[])
    assert "Freezeday, Death Week, Fire Season 1625" in output("advance", path, "Fire", "15")
    refused = run("advance", path, "Fire 57")
    assert refused.returncode and "Fire Season has no day 57" in refused.stderr


def test_a_screenshots_clicks_do_not_wait_for_a_players_roll(written, tmp_path):
    cold = [{"name": "Party", "weather": {"temperature": -40}}]
    path = written(
        rules="mythras", groups=cold, characters=[{"name": "Arlen", "own_dice": True, "wet": True}]
    )
    output("advance", path, "1m")
    plain = json.loads(path.read_bytes())
    plain["characters"][0]["rule_state"] = {"levels": {"exposure": 10_000}}
    path.write_text(json.dumps(plain))
    output(path, "--screenshot", tmp_path / "window.png", "--clicks", 2)
    assert not QImage(str(tmp_path / "window.png")).isNull()
