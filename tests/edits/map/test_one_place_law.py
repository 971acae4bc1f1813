"""The panel, the marker, the log, the story and the players' screen agree on where a group is."""

import random
from contextlib import suppress

import pytest

from gm_weather.edits import membership_edits, order_edits
from gm_weather.edits.map import map_edits
from gm_weather.edits.map.map_routes import go_to, put_group, routed_request
from gm_weather.edits.route import exploring, route_edits
from gm_weather.engine.advance import advance
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.model.character import Character
from gm_weather.model.entries import Arrival, CampChange
from gm_weather.model.hex_grid import hex_of, hexes_by_key
from gm_weather.model.leg_hexes import point_of
from gm_weather.model.map import Place
from gm_weather.model.record import Refusal
from gm_weather.model.route import Leg
from gm_weather.model.whereabouts import sure_spot, whereabouts
from gm_weather.storage.codec import decode, encode
from gm_weather.views.journey_text import journey_sentences
from gm_weather.views.map.map_view import gm_map, players_map
from gm_weather.views.players.players_view import players_view
from gm_weather.views.story.situations import Situations
from tests.maps import marched, on_map

KEYS = list(hexes_by_key(7, 5))
SEA = [key for key in KEYS if key.startswith("7,")]
RIVER = [key for key in KEYS if key.startswith("4,")]
LAND = [key for key in KEYS if key not in SEA + RIVER]


def random_campaign(dice):
    keys = dice.sample(LAND, 14)
    places = [Place(f"Place {name}", key, haven=name < "C") for name, key in zip("ABCDE", keys, strict=False)]
    places.append(Place("Ford", dice.choice(RIVER), ford=True))
    land = {"forest": keys[3:8], "hills": keys[8:], "sea": SEA, "deep_river": RIVER}
    return on_map(
        dice.choice(LAND),
        places=places,
        people=[Character("Arlen"), Character("Bree"), Character("Cade")],
        settings={"columns": 7, "rows": 5},
        **{name: " ".join(hexes) for name, hexes in land.items()},
    )


def edited(game, dice):
    who = dice.choice(game.groups).id
    other = dice.choice(game.groups).id
    place = dice.choice(game.map.places)
    scout = dice.choice(game.characters)
    edits = [
        lambda: go_to(game, who, [dice.choice(KEYS)]),
        lambda: go_to(game, who, [place.hex]),
        lambda: go_to(
            exploring.choose_means(game, who, dice.choice(["boat", "open ship"])), who, [place.hex]
        ),
        lambda: route_edits.new_route(game, who, [Leg(place.name, 12)]),
        lambda: route_edits.new_route(game, who, [Leg("A cave", 4), Leg(place.name, 6)]),
        lambda: route_edits.detour(game, who, [Leg("A cave", 3)]),
        lambda: route_edits.turn_back(game, who),
        lambda: order_edits.ready_for(*routed_request(game, who, "3 km forest")),
        lambda: order_edits.set_activity(game, who, "travel"),
        lambda: put_group(game, who, dice.choice([place.hex, dice.choice(KEYS)])),
        lambda: put_group(game, who, dice.choice(LAND)),
        lambda: map_edits.paint(game, [dice.choice(LAND)], "terrain", "marsh"),
        lambda: membership_edits.split_off(
            game, game.group_of(scout).id, [scout.id], f"Scouts {dice.randrange(10**6)}"
        ),
        lambda: (
            membership_edits.join_groups(game, other, who)
            if other != who and game.members(game.group(who))
            else game
        ),
    ]
    with suppress(Refusal):
        return dice.choice(edits)()
    return game


def played(game, dice):
    group = dice.choice(game.groups)
    if group.is_on_route and game.members(group):
        left = sum(leg.km for leg in group.route[group.progress.leg :]) - group.progress.km
        return marched(game, dice.choice([left, left, dice.uniform(0, left)]), group.id)
    return advance(game, dice.randint(1, 400))


def check_agreement(game):
    """Gives how many groups stand at a place, so that the test can tell that it tried some."""
    snapshot = take_snapshot(game)
    story = Situations(game, 0, [])
    for entry in game.log:
        story.follow(entry)
    places = {place.name: place.hex for place in game.map.places}
    markers = {marker.who: marker for marker in gm_map(game, game.map).markers}
    peopled = [party for party in snapshot.groups if party.members]
    screens = players_view(snapshot).groups
    at_places = 0
    for party, screen, shown in zip(peopled, screens, players_map(game).markers, strict=True):
        group = party.group
        marker = markers[group.id]
        spot = sure_spot(group)
        told = story.now(group.id)
        logged = game.log.last(CampChange, group.id).state
        assert marker.point == point_of(game.map.grid, whereabouts(group).spot)
        assert (shown.point, shown.hollow) == (marker.point, marker.hollow)
        assert (logged.terrain, logged.aboard) == (party.camp.terrain, party.camp.aboard)
        assert told.camp.aboard == party.camp.aboard
        if party.activity != "travel":
            assert ("aboard" in screen.doing) == party.camp.aboard
        if told.place in places:
            at_places += 1
            assert marker.point == game.map.grid.centre(hex_of(places[told.place]))
            assert not marker.hollow
        if group.route and not group.is_on_route:
            end = group.route[-1].to
            assert f"At {end}, the end of the route" in " ".join(journey_sentences(snapshot, party))
            if end in places:
                assert (told.place, spot.nearest) == (end, places[end])
                assert (game.log.last(Arrival, group.id) or Arrival(0, "", at=end)).at == end
            if spot and party.camp.aboard:
                assert spot.nearest in SEA + RIVER
            if spot and spot.nearest in SEA:
                assert party.camp.aboard
    return at_places


@pytest.mark.parametrize("seed", range(12))
def test_all_that_tells_where_a_group_is_agrees(seed):
    dice = random.Random(seed)
    game = random_campaign(dice)
    at_places = 0
    for _ in range(30):
        game = edited(game, dice)
        check_agreement(game)
        game = played(game, dice)
        at_places += check_agreement(game)
    assert at_places
    assert decode(encode(game)) == game
