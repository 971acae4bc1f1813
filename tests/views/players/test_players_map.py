import json

import pytest

from gm_weather.edits.character_edits import add_characters, remove_characters, set_switch
from gm_weather.edits.map import map_edits
from gm_weather.edits.map.map_routes import go_to, put_group, show_where
from gm_weather.edits.membership_edits import join_groups, split_off
from gm_weather.edits.route import route_edits
from gm_weather.importers.characters.typed_names import typed_characters
from gm_weather.model.character import Character
from gm_weather.model.defaults import resource
from gm_weather.model.entries import Arrival
from gm_weather.model.map import Place
from gm_weather.model.work import run_to_end
from gm_weather.storage.campaign_file import load
from gm_weather.storage.codec import decode, encode
from gm_weather.views.map.map_view import gm_map, players_map
from gm_weather.views.players.players_log import players_campaign
from tests.campaigns import PARTY
from tests.maps import marched, on_map

SCOUTS = "group scouts"
LANE = {"columns": 1, "rows": 12}


def seen_rows(game):
    return sorted(int(key.partition(",")[2]) for key in players_map(game).sight.seen)


def names(game):
    return [place.name for place in players_map(game).chart.places]


def with_scouts(*, hidden):
    game = on_map("1,1", settings=LANE, people=[Character("Arlen"), Character("Bree", hidden=hidden)])
    return put_group(split_off(game, PARTY, ["bree"], "Scouts"), SCOUTS, "1,6")


def test_they_have_seen_each_hex_entered_and_its_neighbours():
    game = on_map("4,4")
    assert players_map(game).sight.seen == {"4,4", "4,3", "4,5", "3,4", "3,5", "5,4", "5,5"}
    game = go_to(on_map("1,2", settings=LANE, forest="1,3 1,9"), PARTY, ["1,9"])
    assert [seen_rows(marched(game, km))[-1] for km in (9, 10, 25)] == [3, 4, 5]
    view = players_map(marched(game, 25))
    assert (view.ahead, list(view.chart.hexes)) == ((), ["1,3"])
    assert max(y for line in view.trails for _, y in line) == view.markers[0].point[1] < 3.6


def test_what_they_saw_outlasts_the_route_and_the_group():
    game = marched(go_to(with_scouts(hidden=False), SCOUTS, ["1,9"]), 30, SCOUTS)
    whole = [1, 2, 5, 6, 7, 8, 9, 10]
    assert seen_rows(game) == whole
    assert seen_rows(route_edits.new_route(game, SCOUTS, ())) == whole
    assert seen_rows(join_groups(game, SCOUTS, PARTY)) == whole
    assert seen_rows(remove_characters(game, ["bree"])) == whole
    assert seen_rows(marched(set_switch(game, ["bree"], "hidden", True), 1, SCOUTS)) == whole


def test_a_hidden_groups_way_stays_hidden_when_it_is_revealed_or_joins_them():
    game = marched(go_to(with_scouts(hidden=True), SCOUTS, ["1,12"]), 30, SCOUTS)
    assert (seen_rows(game), len(players_map(game).markers), len(gm_map(game, game.map).markers)) == (
        [1, 2],
        1,
        2,
    )
    assert seen_rows(join_groups(game, SCOUTS, PARTY)) == [1, 2]
    revealed = set_switch(game, ["bree"], "hidden", False)
    assert seen_rows(revealed) == [1, 2, 8, 9, 10]
    uncovered = players_map(map_edits.set_seen(revealed, ["1,6", "1,7"], seen=True))
    assert {round(y) + 1 for line in uncovered.trails for _, y in line} == {1, 9}


def test_a_secret_place_shows_once_it_is_entered_or_revealed():
    lair = Place("The lair", "1,3", secret=True)
    game = on_map("1,1", settings=LANE, places=[lair, Place("Mill", "1,2"), Place("Town", "1,8")])
    game = go_to(game, PARTY, ["1,5"])
    assert names(marched(game, 19)) == ["Mill"]
    assert names(map_edits.set_seen(game, ["1,3"], seen=True)) == ["Mill"]
    assert sorted(names(map_edits.reveal_place(game, lair))) == ["Mill", "The lair"]
    assert names(route_edits.new_route(marched(game, 40), PARTY, ())) == ["The lair", "Mill"]


def test_the_brush_hides_what_they_have_walked_but_not_where_they_stand():
    game = marched(go_to(on_map("1,1", settings=LANE), PARTY, ["1,9"]), 50)
    hidden = map_edits.set_seen(game, [f"1,{row}" for row in range(2, 9)], seen=False)
    assert seen_rows(hidden) == [1, 5, 6, 7]
    assert seen_rows(marched(hidden, 10)) == [1, 5, 6, 7, 8]


def test_they_have_explored_what_they_entered_or_were_shown_and_only_looked_into_the_rest():
    game = marched(go_to(on_map("1,2", settings=LANE), PARTY, ["1,9"]), 20)
    for state in (game, route_edits.new_route(game, PARTY, ())):
        assert players_map(state).sight == ({"1,2", "1,3", "1,4"}, {"1,1", "1,2", "1,3", "1,4", "1,5"})
    assert "1,5" in players_map(map_edits.set_seen(game, ["1,5"], seen=True)).sight.explored
    assert "1,5" in players_map(put_group(game, PARTY, "1,5")).sight.explored


def test_a_lost_party_is_on_their_map_only_once_the_gm_shows_where_it_is():
    hut = Place("Hut", "1,9", secret=True)
    game = marched(go_to(on_map("1,1", settings=LANE, places=[hut]), PARTY, ["1,2"]), 10)
    lost = marched(go_to(put_group(game, PARTY, "1,8", lost=True), PARTY, ["1,11"]), 30)
    assert (seen_rows(lost), players_map(lost).markers, names(lost)) == ([1, 2, 3], (), [])
    reached = [entry.at for entry in run_to_end(players_campaign(lost)).log if isinstance(entry, Arrival)]
    assert reached == ["", "Hut", ""]
    found = show_where(lost, PARTY)
    assert (seen_rows(found), len(players_map(found).markers)) == ([1, 2, 3, 10, 11, 12], 1)


@pytest.mark.parametrize("by_hand", [False, True])
def test_whoever_is_added_to_a_hidden_group_starts_hidden(by_hand):
    game = load(resource("examples/hexcrawl.gmweather"))
    if by_hand:
        plain = json.loads(encode(game))
        plain["characters"] += [{"name": "Bandit", "group": "outlaws"}, {"name": "Porter"}]
        added = decode(json.dumps(plain).encode())
    else:
        added = add_characters(game, [*typed_characters(game, "3 bandits", "Outlaws"), Character("Porter")])
    assert [each.hidden for each in added.characters[5:]] == [True] * (1 if by_hand else 3) + [False]
    assert players_map(added) == players_map(game)


def test_a_fill_of_the_fog_stops_only_at_what_is_explored():
    game = on_map("1,1", settings={"columns": 8, "rows": 3}, forest="3,1 3,2 3,3", hills="6,1 6,2 6,3")
    revealed = map_edits.set_seen(game, run_to_end(map_edits.region(game, "8,2", "sight")), seen=True)
    assert len(players_map(revealed).sight.explored) == 24
    hidden = map_edits.set_seen(revealed, run_to_end(map_edits.region(revealed, "8,2", "sight")), seen=False)
    assert players_map(hidden).sight == players_map(game).sight
