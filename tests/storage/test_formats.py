"""Every release opens every frozen file whole."""

import json

import msgspec
import pytest

from gm_weather.engine.advance import advance
from gm_weather.model.campaign import FORMAT, Campaign
from gm_weather.model.character import Character
from gm_weather.model.entries import Answered, GearLost, Note
from gm_weather.model.fatigue_levels import LEVELS
from gm_weather.model.group import Group, Routine
from gm_weather.model.minutes import DAY
from gm_weather.model.record import Refusal
from gm_weather.model.route import Leg
from gm_weather.rulesets.registry import entry_types, unused_parts
from gm_weather.rulesets.runequest.entries import PointLoss
from gm_weather.storage.campaign_file import editing, load
from gm_weather.storage.codec import decode, encode
from tests.storage.samples import FROZEN, ROOT, by_hand, frozen, refusal, written

NEW_STOPS = ("news", "push on", "long march", "meeting", "new hex", "fallen beast", "beasts' share")


def holds(whole, part):
    """A later release may add keys, but may lose or change nothing."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def without_intents(old):
    """Format 4 gathers these keys under `intents` and `where`."""
    for group in old["groups"]:
        for holder, keys in (
            (group, "order foraging stay_until rest_until explores_to"),
            (group.get("march") or {}, "leaving waits_today"),
            (group.get("doing") or {}, "in_haven aboard"),
        ):
            for key in keys.split():
                holder.pop(key, None)
    return old | {"format": 4}


def saved_in_full(campaign):
    """Add the tables that a file leaves out for an unused rule set, and take out format 4's new rows."""
    plain = json.loads(encode(campaign))
    assert plain["rule_book"]["terrains"].pop()["name"] == "lake"
    assert plain["rule_book"]["map_terrains"].pop()["name"] == "lake"
    for table, name in (("effects", "In rags"), ("terrains", "deep river"), ("means", "open ship")):
        rows = plain["rule_book"][table]
        rows.remove(next(row for row in rows if row["name"] == name))
    del plain["stop_at"][-len(NEW_STOPS) :]
    assert campaign.stop_at[-len(NEW_STOPS) :] == NEW_STOPS
    assert plain["rule_book"]["map_terrains"].pop()["name"] == "deep river"
    unused = json.loads(msgspec.json.encode(unused_parts(campaign)))
    for holder in (plain, plain["rules_history"][0]):
        holder["rule_book"] = unused | holder["rule_book"]
    return plain


def test_format_1_opens_whole():
    campaign = load(FROZEN)
    assert (campaign.name, campaign.rules, campaign.units) == ("Across the glacier", "mythras", "F")
    assert (campaign.seed, campaign.sky_seed, campaign.minute) == (7, 11, 1175)
    assert [each.name for each in campaign.characters] == ["Arlen", "Þórdís 氷", "Yrsa", "Dobbin"]
    arlen, troll, _, horse = campaign.characters
    assert (arlen.con, arlen.damage, arlen.notes) == (6, 8, "Owes Yrsa a cow.\nFears trolls.")
    assert (troll.species, troll.own_dice, troll.effects[0].gives) == (
        "Snow Troll",
        True,
        ("keeps rain off",),
    )
    assert horse.aside
    party, scouts, baggage = campaign.groups
    fallen = sum((end - start) / 60 * rate for start, end, rate, _ in frozen()["groups"][0]["fallen"])
    assert (party.water, party.plans[0].name, party.snow) == (10.5, "Blizzard", pytest.approx(fallen / 2))
    assert (scouts.climate, scouts.pace, scouts.lit_fire.warmth) == ("boreal", 24, 2)
    assert baggage.sky_of == "Party"
    assert campaign.current_calendar.day(campaign.date) == (900, 0, 27, 27)
    assert "Valind's Glacier" in [each.name for each in campaign.climates]
    assert campaign.rule_book.runequest.tolerance == 5
    duck = next(row for row in frozen()["rule_book"]["species"] if row["name"] == "Duck")
    assert [row.low_optimal for row in campaign.rule_book.species if row.name == "Duck"] == [
        duck["low_optimal"]
    ]
    assert len(campaign.log) == 85
    assert [entry.text for entry in campaign.log if isinstance(entry, Note)] == ["They set out."]
    assert next(entry for entry in campaign.log if isinstance(entry, PointLoss)).fatigue_lost == 32
    assert campaign.name_of("orm") == "Orm"
    assert advance(campaign, 60).minute == 1235


def test_saving_format_1_loses_nothing_but_moves_some_keys():
    new, old = saved_in_full(load(FROZEN)), frozen()
    for key in ("fire_dice", "fire_cap"):
        assert new["rule_book"]["common"][key] == old["rule_book"]["runequest"].pop(key)
    book = old["rule_book"]
    for part in ("needs", "travel"):
        for key, value in new["rule_book"][part].items():
            assert book["common"].pop(key, book["mythras"].pop(key, value)) == value
    assert new["rule_book"]["travel"]["flood_pace"] == book["common"].pop("bad_ground_pace")
    # The rulings that these belonged to are gone.
    del book["common"]["drift"], book["mythras"]["half_ration_rate"]
    for table in ("species", "clothing"):
        rows = {row["name"]: row for row in new["rule_book"][table]}
        assert all(
            holds(rows[row["name"]], row) for row in book.pop(table) if row["name"] not in ("Horse", "Camel")
        )
    assert new["stop_at"] == [*old.pop("stop_at"), "plan", "arrival", "danger"]
    for now, before in zip(new["groups"], old["groups"], strict=True):
        assert now["fallen"] == [fall[:3] for fall in before.pop("fallen") if not fall[3]]
        assert now["activity"] == "camp" or not before["camped"]
        del before["camped"]
        (before["routine"] or {}).pop("resting", None)
    for now, before in zip(new["characters"], old["characters"], strict=True):
        timers, state = before["timers"], now["rule_state"]
        timers.get("levels", {}).pop("half_rations", None)
        limits = {key: timers.pop(key) for key in ("fatal_damage", "collapsing_loss")}
        assert holds(state, {"points": timers.pop("points", {}) | limits})
        assert state.get("levels", {}) == timers.pop("levels", {})
    for now, before in zip(new["log"], old["log"], strict=True):
        if now["event"] == "camp":
            in_camp = before["state"].pop("camped", False) | before["state"].pop("resting", False)
            assert now["state"].get("activity") == "camp" or not in_camp
            assert len(now.get("changed", ())) <= len(before.pop("changed", ()))
        if now.get("gauge"):
            assert abs(now["change"]) == abs(before.pop("change"))
            assert now["values"] == {
                "fatigue_points": before.pop("fatigue", 0),
                "hit_points": before.pop("hit_points", 0),
                "fatigue_level": -LEVELS.index(before.pop("level", "Fresh")),
            }
            del before["act"]
    assert holds(new, without_intents(old))


def test_format_2_opens_whole():
    path = FROZEN.with_name("format-2.gmweather")
    campaign = load(path)
    new, old = saved_in_full(campaign), json.loads(path.read_bytes())
    added = [new["rule_book"][table].pop()["name"] for table in ("species", "terrains", "means")]
    assert added == ["Pony", "open sea", "ship"]
    assert new["stop_at"].pop() == "danger"
    assert old["groups"][2]["march"].pop("phase") == new["groups"][2]["doing"]["reason"] == "forage"
    # Four whole points were still owed, and are forgiven.
    assert old["characters"][5]["rule_state"]["points"].pop("fatigue") == 4 * 60
    assert holds(new, without_intents(old))
    assert {type(entry) for entry in campaign.log} <= set(entry_types())
    assert (campaign.minute, campaign.distances, campaign.rule_book.travel.forced_after) == (
        1645,
        "miles",
        420,
    )
    party, _, watch = campaign.groups
    assert (party.activity, party.progress.leg, party.route[1].plans[0].name) == ("travel", 1, "Blizzard")
    assert (watch.sky_of, watch.intent("forage").terrain) == ("Cave", "forest")
    assert [(each.name, each.every) for each in campaign.reminders] == [
        ("Holy day", "year"),
        ("Pursuers", None),
    ]
    assert [moon.name for moon in campaign.current_calendar.moons] == ["Pale", "Red"]
    assert [period.name for period in campaign.climates[0].periods] == ["Cold", "Warm"]
    assert [each.name for each in campaign.characters if each.hidden] == ["Þórdís 氷"]
    assert advance(campaign, DAY).groups[0].progress.leg == 2


def test_format_3_opens_whole():
    path = FROZEN.with_name("format-3.gmweather")
    campaign = load(path)
    old = json.loads(path.read_bytes())
    # The scouts came by 1,2, 2,2 and 3,2, and the GM revealed 1,6.
    assert sorted(campaign.map.seen) == ["1,2", "1,6", "2,2", "3,2"]
    assert sorted(campaign.map.seen + campaign.map.glimpsed) == sorted(old["map"].pop("seen"))
    assert holds(saved_in_full(campaign), without_intents(old))
    assert {type(entry) for entry in campaign.log} == set(entry_types()) - {GearLost, Answered}
    assert {entry.place for entry in campaign.log if getattr(entry, "at", "") == "Spring"} == {"place spring"}
    party, _, _, scouts, crew, spies, strays = campaign.groups
    assert (party.until("stay"), bool(party.intent("wait out"))) == (campaign.minute - 1 + 2 * DAY, True)
    assert (scouts.water, scouts.full.water, scouts.lowered) == (3, 8, ("water",))
    assert [(leg.passing, leg.waypoint, leg.secret) for leg in scouts.route] == [
        (True, False, False),
        (False, True, False),
        (False, False, True),
    ]
    assert (crew.by, crew.routine.caution, crew.doing.waiting_for) == ("ship", "press on", "cy")
    assert campaign.character("cy").in_water == 9
    assert (spies.secret, spies.intents[0].kind) == (True, "press on")
    assert (strays.terrain, strays.intent("explore").km, strays.doing.reason) == ("marsh", 60, "lost")
    assert [plan.name for plan in campaign.plans] == ["Gale"]
    assert [each.every for each in campaign.reminders if each.name == "Watch"] == [240]
    chart = campaign.map
    assert [place.name for place in chart.places] == ["Birk", "Spring", "Lodge", "Barrow"]
    assert (chart.tops, chart.hexes["5,2"].climate, chart.picture.hex_pixels) == ("pointed", "maritime", 8)
    assert advance(campaign, 2 * DAY).group(scouts.id).progress.leg == 3


def test_format_4_opens_whole():
    path = FROZEN.with_name("format-4.gmweather")
    campaign = load(path)
    assert holds(json.loads(encode(campaign)), json.loads(path.read_bytes()))
    assert {type(entry) for entry in campaign.log} == set(entry_types())
    waders, delvers, castaways, _, fishers = campaign.groups[7:]
    assert [(leg.ford, leg.dry, leg.well) for leg in waders.route] == [
        (True, False, False),
        (False, True, True),
        (False, False, True),
    ]
    assert (delvers.shelter, delvers.spot, delvers.air.temperature) == ("underground", "the barrow", 52)
    assert (delvers.hex, delvers.hex_secret) == ("7,4", True)
    assert (castaways.routine.shelter, campaign.character("ivar").effects[0].name) == ("open", "In rags")
    assert (fishers.intent("forage").who, campaign.character("mundi").in_water) == (("kari",), 12)
    assert any(isinstance(entry, PointLoss) and entry.so_far for entry in campaign.log)
    chart = campaign.map
    assert (chart.first_hex, chart.read["7,5"], chart.picture.lane_pixels) == ("1713", "lake", 7)
    assert [(place.name, place.note) for place in chart.places if place.ford] == [
        ("Wade", "Watched by Grukk.")
    ]
    assert list(campaign.removed_places.values()) == ["Cairn"]
    assert advance(campaign, DAY).group(fishers.id).intent("forage") is None


@pytest.mark.parametrize("camp", [None, "night", "heat", "night and heat"])
@pytest.mark.parametrize("day", [8, 190])
def test_a_format_1_campaign_keeps_its_daily_distance(camp, day):
    group = {"name": "Party", "pace": 27, "routine": camp and {"camp": camp, "resting": True}}
    start = {"calendar": "gregorian", "chapters": [{"year": 2001, "day": day, "time": "00:00"}]}
    old = decode(by_hand(format=1, groups=[group], characters=[{"name": "Arlen"}], **start))
    assert advance(old, 2 * DAY).groups[0].travelled == pytest.approx(54, abs=0.3)


def test_format_1_beasts_take_the_new_figures_unless_the_gm_changed_them():
    limits = ("low_survivable", "low_optimal", "high_optimal", "high_survivable")
    rows = {"Human": (-15, 0, 30, 49), "Horse": (-35, -15, 30, 49), "Camel": (-25, 0, 45, 60)}
    species = [{"name": name, **dict(zip(limits, row, strict=True))} for name, row in rows.items()]
    book = decode(by_hand(format=1, rule_book={"species": species, "mythras": {"arid_at": 30}})).rule_book
    lows = {row.name: row.low_optimal for row in book.species}
    assert (lows["Horse"], lows["Camel"], "Mule" in lows, "Dwarf" in lows) == (-30, 0, True, False)
    assert book.needs.arid_at == 30


def test_a_saved_file_is_stable_and_readable_with_the_log_last():
    data = encode(load(FROZEN))
    assert encode(decode(data)) == data
    lines = data.decode().splitlines()
    assert lines[:3] == ["{", '  "format": 4,', '  "name": "Across the glacier",']
    assert '      "name": "Þórdís 氷",' in lines
    assert lines[-88] == '  "log": ['
    assert [json.loads(line.rstrip(",")) for line in lines[-87:-2]] == json.loads(data)["log"]


def test_a_newer_format_is_refused_as_such_whatever_else_it_holds():
    assert "newer release" in refusal(written({"novelty": [], "log": 5, "format": 5}))


def test_an_earlier_format_is_migrated_and_kept_before_the_first_overwrite(tmp_path):
    old = by_hand(format=1, name="Old", log=[{"event": "note", "minute": 0, "text": "Kept"}])
    assert refusal(by_hand(format=0)) == "Format: must be a whole number from 1 to 4, not 0."
    path = tmp_path / "game.gmweather"
    path.write_bytes(old)
    with editing(path) as file:
        assert (file.campaign.name, file.campaign.log[0].text) == ("Old", "Kept")
        file.save(file.campaign)
        file.save(advance(file.campaign, 5))
    assert json.loads(path.read_bytes())["format"] == 4
    assert {each.name: each.read_bytes() for each in tmp_path.iterdir() if each != path} == {
        "game (format 1).gmweather": old
    }


def test_the_manual_names_every_key_and_its_example_opens():
    page = (ROOT / "docs" / "scripts" / "format.md").read_text(encoding="utf-8")
    keys = [
        key for kind in (Campaign, Group, Routine, Leg, Character) for key in kind.__struct_encode_fields__
    ]
    events = [kind.__struct_config__.tag for kind in entry_types()]
    assert [name for name in keys + events if f"`{name}`" not in page] == []
    assert decode(page.split("```")[1].removeprefix("json").encode()).characters[0].con == 14


@pytest.mark.parametrize("number", [2, 3])
def test_opening_takes_nothing_from_a_party_that_was_saved_part_way_through_a_blizzard(number):
    """They are careful now, and so make camp at once. That must not bring forward the hour's losses."""
    owed = {"outside": 52, "fatigue": 52 * 15, "dice": 52 * 5, "worst": {"temperature": -20, "beyond": -20}}
    group = {"name": "Party", "pace": 30, "routine": {}, "doing": {"activity": "travel"}}
    group["weather"] = {"temperature": -12, "wind": 60, "precipitation": 3}
    person = {"name": "Arlen", "damage": 3, "fatigue_lost": 40, "rule_state": {"points": owed}}
    opened = decode(by_hand(format=number, minute=52, groups=[group], characters=[person]))
    assert (opened.groups[0].activity, opened.minute) == ("camp", 52)
    assert (opened.characters[0].damage, opened.characters[0].fatigue_lost) == (3, 40)
    assert not [entry for entry in opened.log if isinstance(entry, PointLoss)]


def test_no_migration_plays_the_campaign():
    sources = [path.read_text("utf-8") for path in (ROOT / "gm_weather" / "storage").glob("format_*.py")]
    assert len(sources) == FORMAT - 1
    assert not any("reconcile" in text or "gm_weather.engine" in text for text in sources)


@pytest.mark.parametrize("number", [1, 2, 3])
@pytest.mark.parametrize("junk", [None, 5, "x", [], [5], {"x": 1}])
def test_a_value_of_the_wrong_type_in_an_old_file_is_refused_or_harmless(number, junk):
    whole = json.loads(FROZEN.with_name(f"format-{number}.gmweather").read_bytes())
    small = {key: whole[key] for key in ("format", "minute", "groups", "characters", "map") if key in whole}
    small |= {key: whole[key] for key in ("climates", "chapters")} | {"log": whole["log"][:12]}
    holders = [small["groups"][0], small["groups"][0].get("progress", {}), small.get("map", {})]
    holders += [entry for entry in small["log"] if entry["event"] in ("camp", "kit")][:2]
    outcomes = set()
    for holder in holders:
        for key, value in list(holder.items()):
            holder[key] = junk
            try:
                outcomes.add(type(decode(written(small))))
            except Refusal:
                outcomes.add(Refusal)
            holder[key] = value
    assert Refusal in outcomes
