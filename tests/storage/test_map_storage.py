import base64
import json
import random
import zipfile

import pytest
from msgspec.structs import replace

from gm_weather.edits.reconcile import reconcile
from gm_weather.model.map import Land, Origin, Picture, Place
from gm_weather.model.record import Refusal
from gm_weather.model.work import run_to_end
from gm_weather.storage import backups
from gm_weather.storage.backups import backups_of
from gm_weather.storage.campaign_file import CampaignFile
from gm_weather.storage.codec import decode, encode
from gm_weather.storage.folders import data_folder
from gm_weather.storage.journal import AbandonedJournal, Journal, UnsavedWork
from tests.campaigns import campaign, changed_campaign
from tests.maps import chart, painted

DATA = base64.b64encode(random.Random(1).randbytes(600_000)).decode()


def pictured():
    places = (Place("Saltmarket", "9,3", haven=True),)
    picture = Picture(DATA, Origin(20, 20), 40)
    return campaign(top={"map": chart(hexes=painted(forest="4,3 5,3"), places=places, picture=picture)})


def written(**keys):
    return json.dumps({"format": 3, "map": keys}).encode()


def test_a_map_comes_back_from_its_file():
    game = pictured()
    assert decode(encode(game)) == game
    assert json.loads(encode(game))["map"]["picture"] == {"data": DATA, "origin": [20, 20], "hex_pixels": 40}


def test_a_map_written_by_hand_is_spelt_as_the_program_spells_it():
    game = decode(written(hexes={"04, 3": {"terrain": "Forest"}, "1,1": {}}, seen=["0903"], terrain="HILLS"))
    assert (game.map.hexes, game.map.seen, game.map.terrain) == ({"4,3": Land("forest")}, ("9,3",), "hills")


def test_escapes_in_the_picture_are_read_as_json_has_them():
    text = written(picture={"origin": [1, 2], "data": "ab/c\nde=="}).replace(b"/", b"\\/")
    assert decode(text).map.picture.data == "ab/c\nde=="


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"columns": 251}, "columns: must be a whole number from 1 to 250"),
        ({"hexes": {"31,1": {"terrain": "forest"}}}, "hex 31,1 is off the map"),
        ({"hexes": {"north": {"terrain": "forest"}}}, "“north” is not a hex"),
        ({"hexes": {"1,1": {"terrain": "forrest"}}}, "hex 1,1: unknown terrain “forrest”. Did you mean"),
        ({"hexes": {"1,1": {"terrain": "sea"}, "0101": {"terrain": "ice"}}}, "given twice"),
        ({"places": [{"name": "A", "hex": "1,1"}, {"name": "B", "hex": "1,1"}]}, "both in hex 1,1"),
        ({"places": [{"name": "A", "hex": "1,1"}] * 501}, "500 at most"),
        ({"picture": {"data": "AAAA" * 10_000_001}}, "30 MB at most"),
    ],
)
def test_a_fault_in_a_map_is_named(keys, words):
    with pytest.raises(Refusal, match=words):
        decode(written(**keys))


@pytest.mark.parametrize("damage", [b"\x00\xff\n", b"\\x", b'"', b"!!"])
def test_damage_inside_the_picture_does_not_keep_a_campaign_from_opening(damage):
    game = pictured()
    opened = decode(encode(game).replace(DATA[500:520].encode(), damage))
    assert replace(opened.map, picture=None) == replace(game.map, picture=None)
    assert decode(encode(opened)) == opened


def test_an_edit_shares_the_map_with_the_step_before():
    game = pictured()
    assert changed_campaign(game, name="Other").map is game.map


def saved_in_turn(path, versions):
    file = CampaignFile(path)
    for version in versions:
        file.save(version)
    file.lock.release()
    return backups_of(file.path)


def test_a_saved_version_unzips_to_a_whole_campaign(tmp_path):
    (backup,) = saved_in_turn(tmp_path / "a.gmweather", [pictured()])
    with zipfile.ZipFile(backup.path) as archive:
        assert decode(archive.read("campaign.gmweather")) == run_to_end(backup.loading()) == pictured()


def test_pictures_count_towards_the_limit_on_saved_versions(tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "MAX_BYTES", 4 * len(DATA))
    game = pictured()
    pictures = [replace(game.map.picture, data=DATA[4 * cut :]) for cut in range(8)]
    kept = saved_in_turn(
        tmp_path / "a.gmweather", [replace(game, map=replace(game.map, picture=each)) for each in pictures]
    )
    assert sum(path.stat().st_size for path in (data_folder() / "backups").rglob("*.*")) <= 4 * len(DATA)
    assert run_to_end(kept[0].loading()).map.picture == pictures[-1]


def test_a_version_that_3_0_kept_has_its_picture_from_beside_it(tmp_path):
    (backup,) = saved_in_turn(tmp_path / "a.gmweather", [pictured()])
    time, digest = backup.path.stem.split("-")
    old = backup.path.with_name(f"{time}-abc-{digest}.zip")
    with zipfile.ZipFile(old, "w") as archive:
        archive.writestr("campaign.gmweather", encode(pictured()).replace(DATA.encode(), b""))
    old.with_name("abc.picture").write_text(DATA)
    assert run_to_end(backup._replace(path=old).loading()) == pictured()


def test_the_journal_holds_the_picture_once_and_gives_back_every_change():
    first = pictured()
    stroke = reconcile(replace(first, map=replace(first.map, hexes=painted(sea="4,3 1,1"), seen=("2,2",))))
    stroke = reconcile(replace(stroke, map=replace(stroke.map, read={"2,1": "sea", "3,1": "sea"})))
    more = reconcile(
        replace(stroke, map=replace(stroke.map, seen=("2,2", "3,3"), places=(), read={"2,1": "ice"}))
    )
    journal = Journal(pytest.fail)
    for game in (first, stroke, more, replace(more, map=None), first, more):
        journal.record(UnsavedWork(game))
        assert journal.flush()
        assert run_to_end(AbandonedJournal(journal.path, 0).reading()).campaign == game
    assert journal.path.stat().st_size < 1.3 * len(DATA)
    journal.close()
