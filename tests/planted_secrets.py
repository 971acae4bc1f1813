"""Campaigns with a marker in everything that the players must not see, played through random edits."""

import random

from msgspec.structs import replace

from gm_weather.edits import campaign_edits, character_edits, group_edits, membership_edits, weather_edits
from gm_weather.edits.campaign_edits import add_note
from gm_weather.edits.gauge_edits import change_gauges, roll_check
from gm_weather.edits.reconcile import reconcile, with_entries
from gm_weather.engine.advance import advance
from gm_weather.engine.called_rolls import RollCall
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character, Effect
from gm_weather.model.entries import SkyReading
from gm_weather.model.group import Group, Routine
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.reminder import Reminder
from gm_weather.model.route import Leg
from gm_weather.model.weather import Plan
from gm_weather.model.work import run_to_end
from gm_weather.rulesets.registry import rules_of
from tests.campaigns import changed_characters

MARKER = "Xyzzy"
SHARED_NOTE = "They swore an oath"
# Planned for after the end of play, and warmer than anything that they meet.
FUTURE_HEAT = 57.3
# Figures that no weather or dice give: an effect's degrees, and an amount that the GM tried in a store.
CHARM_DEGREES = -437
TRIED_STORE = 86421


def secret(what):
    return f"{MARKER} {what}"


def campaign_with_secrets(seed, archives=True):
    """Arlen and Yanna are always shown, and the last thing logged is SHARED_NOTE."""
    dice = random.Random(seed)
    game = _start(dice)
    for edit in dice.sample(_EDITS, len(_EDITS)) + dice.choices(_COVERING_EDITS, k=6):
        if archives or edit is not _archive:
            game = edit(game, dice)
        if dice.random() < 0.7:
            game = advance(game, dice.choice([1, 40, 3 * HOUR, 11 * HOUR]))
    return add_note(game, SHARED_NOTE, shared=True)


def _start(dice):
    plans = (
        Plan(secret("storm"), start=dice.randrange(6 * HOUR), end=dice.randrange(7, 90) * HOUR, wind=50),
        Plan(secret("spell"), "magic", start=2 * HOUR, precipitation_rows=1),
        Plan(secret("heat"), start=30 * DAY, temperature=FUTURE_HEAT),
    )
    lair = Group(secret("lair"), climate=dice.choice(["oceanic", "continental"]), plans=plans, food=1)
    party = Group(
        "Party", sky_of=lair.name, food=dice.choice([1, 4, 30]), water=30, routine=Routine(), pace=20
    )
    party = replace(
        party, route=(Leg("The ford", 8), Leg("The pass", 900, "hills", elevation=900), _secret_leg())
    )
    lair = replace(lair, route=(Leg("The cave", 900), _secret_leg()))
    spy = {"hidden": True, "notes": secret("notes"), "effects": (Effect(secret("charm"), 3, minutes=500),)}
    characters = (
        Character("Arlen", group="Party", notes=secret("past"), wearing=("Furs",), con=18),
        Character("Yanna", group="Party", wearing=("Warm Clothes",), con=18),
        Character(secret("spy"), id="spy", group="Party", **spy),
        Character(secret("doomed"), id="doomed", group="Party", **spy),
        Character(secret("prince"), id=secret("prince").lower(), group="Party", hidden=True),
        Character(secret("troll"), id="troll", group=lair.name, **spy),
        Character(secret("deserter"), id="deserter", group="Party"),
    )
    reminders = (Reminder(secret("ambush"), 20 * DAY), Reminder("Holy day", 25 * DAY, shared=True))
    rules = dice.choice(["runequest", "weather-number", "mythras"])
    return reconcile(
        Campaign(
            rules=rules,
            seed=dice.randrange(10**6),
            groups=tuple(dice.sample([party, lair], 2)),
            characters=characters,
            plans=(
                Plan(secret("fog"), start=3 * HOUR, end=50 * HOUR, humidity=99),
                Plan(secret("drought"), start=31 * DAY, temperature=FUTURE_HEAT),
            ),
            reminders=reminders,
        )
    )


def _secret_leg():
    return Leg(secret("city"), 50, plans=(Plan(secret("welcome"), temperature=FUTURE_HEAT),))


def _group_of(game, who):
    return game.group_of(game.character(who)).id


def _unmask(game, dice):
    """Under a new name, which is all that the players learn."""
    prince = secret("prince").lower()
    return changed_characters(changed_characters(game, [prince], name="Beggar"), [prince], hidden=False)


def _secret_groups(game):
    return [group.id for group in game.groups if MARKER in group.name]


def _visit_the_lair(game, dice):
    """She may stay."""
    for lair in _secret_groups(game)[:1]:
        game = advance(membership_edits.move_characters(game, ["yanna"], lair), 2 * HOUR)
    if dice.random() < 0.3:
        return game
    return membership_edits.move_characters(game, ["yanna"], _group_of(game, "arlen"))


def _empty_a_secret_group(game, dice):
    for lair in _secret_groups(game)[-1:]:
        hidden = [member.id for member in game.members(game.group(lair)) if member.hidden]
        game = character_edits.remove_characters(game, hidden)
    return game


def _rejoin_a_secret_group(game, dice):
    for lair in _secret_groups(game)[:1]:
        game = membership_edits.join_groups(game, lair, _group_of(game, "arlen"))
    return game


def _rename_a_hidden_group(game, dice):
    for lair in _secret_groups(game):
        if all(member.hidden for member in game.members(game.group(lair))):
            game = group_edits.rename_group(game, lair, secret(f"den {dice.randrange(10**9)}"))
    return game


def _lay_an_ambush(game, dice):
    """As in the window: added, split off, and only then hidden."""
    game = character_edits.add_characters(game, [Character(secret("bandit"), group="Party")])
    bandit = game.characters[-1].id
    name = secret(f"ambush {dice.randrange(10**9)}")
    game = membership_edits.split_off(game, _group_of(game, bandit), [bandit], name)
    return changed_characters(game, [bandit], hidden=True)


def _archive(game, dice):
    return run_to_end(
        campaign_edits.without_log_before(game, dice.randint(0, game.minute), secret("archive"))
    )


def _enchant(game, dice):
    who = [dice.choice(["arlen", _group_of(game, "arlen")])]
    game = group_edits.add_effect(game, who, Effect("Lucky charm", CHARM_DEGREES, ("cold immunity",), 30))
    return group_edits.add_effect(game, who, Effect(secret("curse"), 1, minutes=50, hidden=True))


def _try_a_store(game, dice):
    party = _group_of(game, "arlen")
    return group_edits.set_store(group_edits.set_store(game, party, "water", TRIED_STORE), party, "water", 30)


def _split_and_rejoin(game, dice):
    game = advance(membership_edits.split_off(game, _group_of(game, "spy"), ["spy"], secret("errand")), HOUR)
    return membership_edits.join_groups(game, _group_of(game, "spy"), _group_of(game, "arlen"))


def _harm(game, dice):
    return change_gauges(game, ["arlen", "spy"], {rules_of(game).gauges[0].key: 1}, -1, secret("poison"))


def _call_for_a_roll(game, dice):
    return roll_check(game, ["arlen", "spy"], {}, RollCall("Very Easy", secret("poisoned wine")))


def _note(game, dice):
    game = add_note(game, secret("note"), dice.choice(["", "arlen", _group_of(game, "arlen")]))
    return add_note(game, secret("note on the spy"), "spy", shared=True)


def _read_the_sky(game, dice):
    readings = [
        SkyReading(0, "arlen", text="Rain by evening", roll=9871, target=9872),
        SkyReading(0, "spy", text=secret("reading"), roll=1, target=2),
    ]
    return reconcile(with_entries(game, *readings))


# What a GM does afterwards, none of which may bring a secret out.
_COVERING_EDITS = [
    _visit_the_lair,
    _empty_a_secret_group,
    _rejoin_a_secret_group,
    _rename_a_hidden_group,
    _lay_an_ambush,
    _archive,
]
_EDITS = [
    _enchant,
    _try_a_store,
    _unmask,
    _visit_the_lair,
    _split_and_rejoin,
    _harm,
    _call_for_a_roll,
    _note,
    _read_the_sky,
    lambda game, dice: character_edits.remove_characters(game, ["doomed"]),
    lambda game, dice: changed_characters(game, ["deserter"], hidden=True),
    lambda game, dice: changed_characters(game, ["spy"], name=secret("alias")),
    lambda game, dice: weather_edits.roll_for_rain(game, _group_of(game, "arlen")),
    lambda game, dice: campaign_edits.set_rules(game, dice.choice(["runequest", "mythras"])),
    lambda game, dice: campaign_edits.set_date(game, game.date + dice.choice([-DAY, 2 * DAY])),
]
