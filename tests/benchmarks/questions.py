"""The campaigns in which each kind of question is timed. Each is played until it asks that kind."""

from msgspec.structs import replace

from gm_weather.edits.map.map_routes import go_to
from gm_weather.edits.reconcile import reconcile
from gm_weather.model.calendar import Chapter
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character
from gm_weather.model.defaults import examples, resource
from gm_weather.model.group import Group, Routine
from gm_weather.model.map import Map
from gm_weather.model.minutes import HOUR
from gm_weather.model.route import Leg
from gm_weather.model.weather import Plan
from gm_weather.storage.campaign_file import load

# Where the party of an example that has no route is sent: to the beacon, and on into the blank land.
HEXCRAWL_POINTS = ["8,2", "16,4"]


def each_example(rules):
    for example in examples():
        game = reconcile(replace(load(resource(f"examples/{example.file}")), rules=rules))
        party = game.groups[0]
        yield game if party.route else go_to(game, party.id, HEXCRAWL_POINTS)


def twelve(rules, kind):
    """Twelve people, unequally dressed, with more than a month of a continental winter ahead of them."""
    wardrobes = (("Furs", "Warm Clothes"), ("Furs",), ("Warm Clothes", "Wool Cloak"))
    people = tuple(
        Character(
            f"Walker {number}", group="Party", con=8 + number, wearing=(*wardrobes[number % 3], "Bedroll")
        )
        for number in range(12)
    )
    route = (
        Leg("Inn", 25, haven=True),  # two hours beyond the first camp, in the snow
        Leg("Pass", 160, "hills", elevation=900),
        Leg("Ford", 240, "forest", elevation=200),
        Leg("City", 450, "plain", haven=True),
    )
    party = Group("Party", climate="continental", routine=Routine(), route=route, food=700, firewood=200)
    game = Campaign(
        rules=rules,
        seed=41,
        calendar="gregorian",
        chapters=(Chapter(2001, 20),),
        stop_at=(kind,),
        groups=(party,),
        characters=people,
    )
    match kind:
        case "danger":
            storm = Plan("Storm", start=4 * HOUR, end=40 * HOUR, temperature=-30, wind=60, precipitation=1)
            thinly_dressed = replace(people[-1], wearing=("Warm Clothes", "Bedroll"))
            game = replace(game, plans=(storm,), characters=(*people[:-1], thinly_dressed))
        case "push on":
            game = replace(
                game, plans=(Plan("Thaw", end=12 * HOUR, temperature=12, wind=0, precipitation=2),)
            )
        case "fallen beast":
            # It is down under any rules.
            horse = Character(
                "Horse", species="Horse", siz=30, fatigue_lost=48, fatigue_level="Incapacitated"
            )
            game = replace(game, characters=(*people, horse))
        case "beasts' share":
            horses = tuple(Character(f"Horse {number}", species="Horse") for number in range(4))
            game = replace(game, groups=(replace(party, food=60),), characters=(*people, *horses))
        case "long march":
            game = replace(game, groups=(replace(party, routine=None),))
        case "meeting" | "new hex":
            return on_a_map(game, invented=kind == "new hex")
    return reconcile(game)


def on_a_map(game, *, invented):
    """A pedlar stands in their way."""
    party = replace(game.groups[0], route=(), hex="1,3")
    game = replace(
        game,
        map=Map(columns=90, rows=5, invented=invented),
        groups=(party, Group("Pedlars", hex="2,3", sky_of="Party")),
        characters=(*game.characters, Character("Pedlar", group="Pedlars", wearing=("Furs", "Bedroll"))),
    )
    game = reconcile(game)
    return go_to(game, game.groups[0].id, ["2,3", "90,3"])
