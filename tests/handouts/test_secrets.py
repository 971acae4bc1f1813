"""Nothing made for the players holds a secret."""

import re

import msgspec
import pytest
from msgspec.structs import replace

from gm_weather.edits.campaign_edits import add_note, without_log_before
from gm_weather.edits.character_edits import add_characters, remove_characters, wear
from gm_weather.edits.group_edits import add_effect, rename_group, set_store
from gm_weather.edits.membership_edits import join_groups, move_characters, split_off
from gm_weather.edits.reconcile import reconcile
from gm_weather.edits.route.route_edits import new_route
from gm_weather.edits.weather_edits import add_plan
from gm_weather.engine.advance import advance
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.handouts.chat import chat_text, players_lines
from gm_weather.handouts.exposure_log import exposure_log
from gm_weather.handouts.formats import log_file
from gm_weather.handouts.log_extract import LogOptions
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character, Effect
from gm_weather.model.entries import CampChange, CampState, Entry, StoreFilled
from gm_weather.model.group import Group
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.record import Refusal
from gm_weather.model.route import Leg
from gm_weather.model.weather import Plan
from gm_weather.model.work import run_to_end
from gm_weather.storage.codec import decode, encode
from gm_weather.views.players import players_news
from gm_weather.views.players.players_log import players_campaign
from gm_weather.views.players.players_view import players_view
from tests.campaigns import ARLEN, PARTY, campaign, changed_characters
from tests.planted_secrets import (
    CHARM_DEGREES,
    FUTURE_HEAT,
    MARKER,
    SHARED_NOTE,
    TRIED_STORE,
    campaign_with_secrets,
)

# Beside the marker: a reading's roll, the set-up, and words that come only of a plan or of hiding someone.
TELLTALES = [
    MARKER,
    "9871",
    "9872",
    f"{-CHARM_DEGREES} °",
    "immun",
    str(TRIED_STORE),
    "86,421",
    "draws",
    "rules are now",
    "date is set",
    "archived",
    "begins",
    "hidden",
    "roll for rain",
    "to roll",
]


def view_of(game, **options):
    return players_view(take_snapshot(game), **options)


def written(game, extension=".md", **choice):
    return run_to_end(log_file(game, LogOptions(**choice), extension)).decode()


def leaks(text):
    # That a roll failed without dice is no secret, and the time until the next one is.
    text = text.lower().replace("too weak to roll", "")
    return [word for word in TELLTALES if word.lower() in text]


@pytest.mark.parametrize("seed", range(30))
def test_no_output_for_the_players_holds_a_secret(seed, monkeypatch):
    game = campaign_with_secrets(seed)
    outputs = [written(game, ".csv"), written(game, ".html"), written(game, who="yanna", detail="entries")]
    outputs += [written(game, detail=detail) for detail in ("story", "days", "entries")]
    # Only the end of the log is read for the view, wherever that cuts it, and here all of that is shown.
    monkeypatch.setattr(players_news, "_SENTENCES", 10_000)
    for busy_day in (0, 10_000):
        monkeypatch.setattr(players_news, "_BUSY_DAY", busy_day)
        view = view_of(game, figures=bool(seed % 3))
        outputs += [msgspec.json.encode(view).decode(), "\n".join(players_lines(view))]
    for text in outputs:
        assert leaks(text) == []
        assert SHARED_NOTE in text
    assert (
        leaks(chat_text(view) + written(game, ".txt") + written(game, first=1, last=1, detail="entries"))
        == []
    )
    assert str(FUTURE_HEAT) not in repr(list(run_to_end(players_campaign(game)).log))


@pytest.mark.parametrize("extension", [".md", ".html", ".csv"])
def test_the_gms_copy_has_the_secrets_and_says_whose_it_is(extension):
    game = campaign_with_secrets(1, archives=False)
    text = written(game, extension, gm=True)
    assert [
        what for what in ("storm", "alias", "curse", "note", "poison") if f"{MARKER} {what}" not in text
    ] == []
    assert "GM's copy" in text
    assert "GM's copy" not in written(game, extension)


def test_a_new_kind_of_entry_is_secret():
    class Omen(Entry, frozen=True, kw_only=True, tag="omen"):
        pass

    game = campaign()
    game = replace(game, log=game.log.extended([Omen(0, ARLEN), Omen(0)]))
    assert not any(isinstance(entry, Omen) for entry in run_to_end(players_campaign(game)).log)


def test_what_befell_someone_while_hidden_stays_secret_once_they_are_shown():
    game = advance(campaign(air=-5, people=[Character("Arlen"), Character("Snik", hidden=True)]), 2 * HOUR)
    game = advance(changed_characters(game, ["snik"], hidden=False), HOUR)
    text = written(game, who="snik")
    assert "<sub>Snik: −5 FP</sub>" in text
    assert "15 FP" not in text


def test_a_hidden_character_has_no_players_copy():
    game = campaign(hidden=True)
    with pytest.raises(Refusal, match="Arlen is hidden from the players"):
        run_to_end(exposure_log(game, LogOptions(ARLEN)))
    assert "Arlen" in written(game, who=ARLEN, gm=True)


def test_with_everyone_hidden_there_is_nothing_to_see():
    game = add_note(advance(campaign(air=-5, hidden=True), DAY), "Snow", "group party", shared=True)
    assert (view_of(game).groups, view_of(game).events) == ((), ())
    assert not {"Arlen", "Party", "−5"} & set(written(game).replace(":", " ").split())


def test_a_campaign_of_weather_alone_shows_its_sky():
    assert view_of(campaign(air=-5, people=[])).groups[0].sky.temperature == "−5 °C"


def test_preparing_something_changes_nothing_that_the_players_see():
    def all_they_see(game):
        return view_of(game), written(game), written(game, ".csv")

    plain = advance(campaign(climate="boreal"), 5 * HOUR)
    prepared = add_plan(add_note(plain, "Ambush at noon"), PARTY, Plan("Storm", start=2 * DAY, wind=90))
    prepared = add_characters(prepared, [Character("The spy", hidden=True)])
    prepared = split_off(prepared, PARTY, [prepared.characters[-1].id], "Pursuers")
    assert all_they_see(advance(prepared, DAY)) == all_they_see(advance(plain, DAY))


def ambush():
    people = (Character("Bob"), Character("Ann"), Character("Snik", group="Secret ambush", hidden=True))
    return reconcile(Campaign(groups=(Group("Party"), Group("Secret ambush")), characters=people))


def all_they_read(game):
    view = msgspec.json.encode(view_of(game)).decode()
    return view + written(game, ".csv") + written(game) + written(game, detail="entries")


AFTERWARDS = {
    "removed": lambda game: remove_characters(game, ["snik"]),
    "rejoined": lambda game: join_groups(game, "group secret ambush", PARTY),
    "archived": lambda game: run_to_end(without_log_before(remove_characters(game, ["snik"]), 90, "old")),
}


@pytest.mark.parametrize("afterwards", AFTERWARDS)
@pytest.mark.parametrize("saved_by_2_0", [False, True])
def test_a_visited_group_stays_nameless(afterwards, saved_by_2_0):
    game = advance(move_characters(advance(ambush(), HOUR), ["bob"], "group secret ambush"), HOUR)
    assert [group.name for group in view_of(game).groups] == ["Party", "Another group"]
    game = advance(move_characters(game, ["bob"], PARTY), HOUR)
    if saved_by_2_0:
        old = re.sub(rb',\s*"secret": ?(true|false)', b"", encode(game))
        game = decode(old.replace(b'"format": 4', b'"format": 2'))
    text = all_they_read(AFTERWARDS[afterwards](game))
    assert "Joins Another group" in text
    assert "ambush" not in text


def test_showing_a_member_or_renaming_it_in_the_open_tells_a_groups_name():
    assert view_of(changed_characters(ambush(), ["snik"], hidden=False)).groups[1].name == "Secret ambush"
    visited = move_characters(ambush(), ["bob"], "group secret ambush")
    assert view_of(rename_group(visited, "group secret ambush", "Tinkers")).groups[1].name == "Tinkers"


def test_a_party_that_leaves_a_spy_behind_keeps_its_name():
    game = campaign(people=[Character("Arlen"), Character("Snik", hidden=True)])
    game = advance(split_off(game, PARTY, [ARLEN], "Scouts"), HOUR)
    assert [group.name for group in view_of(join_groups(game, "group scouts", PARTY)).groups] == ["Party"]


def test_an_effect_is_told_by_its_name_alone_and_a_hidden_one_not_at_all():
    plain = advance(campaign(), HOUR)
    charmed = advance(add_effect(plain, [ARLEN], Effect("Lucky charm", -15)), 1)
    assert view_of(charmed, figures=False).events[-1].text == "Lucky charm took effect on Arlen."
    assert "15" not in all_they_read(charmed)
    cursed = add_effect(plain, [ARLEN, PARTY], Effect("Curse", -1, minutes=5, hidden=True))
    assert all_they_read(advance(cursed, HOUR)) == all_they_read(advance(plain, HOUR))


def test_the_players_log_is_the_same_however_many_hidden_mouths_there_are():
    def log_with(*hidden):
        game = advance(campaign(food=30, people=[Character("Ann"), Character("Bob"), *hidden]), 3 * DAY)
        return written(game, ".csv"), written(game, detail="entries").partition("## The log")[2]

    assert log_with(Character("Snik", hidden=True)) == log_with()


def test_what_was_tried_before_setting_out_is_not_told():
    tried = campaign()
    for amount in (11, 77, 40):
        tried = wear(set_store(tried, PARTY, "food", amount), [ARLEN], "Furs", amount == 77)
        tried = add_note(tried, "Hm")
    tried = remove_characters(add_characters(tried, [Character("Orm")]), ["orm"])
    assert all_they_read(advance(tried, DAY)) == all_they_read(advance(campaign(food=40), DAY))


def test_archiving_does_not_leave_one_who_has_gone_watching_a_secret_group():
    game = advance(move_characters(ambush(), ["bob"], "group secret ambush"), HOUR)
    game = run_to_end(without_log_before(advance(remove_characters(game, ["bob"]), HOUR), 2 * HOUR, "old"))
    game = advance(new_route(game, "group secret ambush", [Leg("The lair", 1)]), DAY)
    assert "lair" not in all_they_read(game)


@pytest.mark.parametrize(("reason", "known"), [("cold", "cold"), ("fallen", ""), ("in water", "")])
def test_a_stop_for_someone_hidden_does_not_betray_them(reason, known):
    game = advance(campaign(people=[Character("Arlen"), Character("Snik", hidden=True)]), HOUR)
    camp = CampState("Party", "tent", activity="camp", reason=reason, waiting_for="snik")
    stop = CampChange(HOUR, PARTY, state=camp, changed=("shelter", "activity", "reason", "waiting_for"))
    game = replace(game, log=game.log.extended([stop]))
    seen = run_to_end(players_campaign(game)).log[-1]
    assert (seen.state.reason, seen.state.waiting_for) == (known, "")
    assert "snik" not in (all_they_read(game) + repr(seen)).lower()


def test_filling_a_store_is_told_without_its_amount():
    game = advance(campaign(), HOUR)
    filled = StoreFilled(HOUR, PARTY, store="water", added=731.0, left=964.0, at="Bitter Spring")
    text = all_they_read(replace(game, log=game.log.extended([filled])))
    assert "Bitter Spring" in text
    assert not re.search("731|964", text)
