"""What holds for every rule set."""

from hypothesis import given, settings

from gm_weather.engine.run import Run
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.rulesets.registry import RULE_SETS
from tests.campaigns import campaign, running, with_rulings
from tests.storage.samples import ROOT
from tests.strategies import CAMPAIGNS


def test_nothing_outside_the_rule_sets_names_one():
    """But for a new campaign's default, and for migrations, which name whatever the old format did."""
    source = ROOT / "gm_weather"
    naming = {
        path.relative_to(source).as_posix()
        for path in source.rglob("*.py")
        if "rulesets" not in path.parts
        and any(f'"{key}"' in path.read_text(encoding="utf-8") for key in RULE_SETS)
    }
    assert naming == {"model/campaign.py", "storage/format_1.py"}


@settings(max_examples=60)
@given(CAMPAIGNS)
def test_a_remembered_assessment_equals_a_fresh_one(game):
    run = Run(game)
    fresh = type(run.context.rules)(run.context.rules.book)
    for _ in run.play(2 * DAY):
        for member in run.characters:
            if member.is_in_the_weather:
                conditions = fresh.conditions(member.surroundings.environment)
                assert member.course.strain == fresh.assess(member.subject, conditions).strain


def test_thirst_follows_aridity_within_one_row_of_the_humidity_table():
    """CON 12: four hours a point, or three where it is arid."""
    games = [
        with_rulings(campaign("mythras", humidity=each, water=0), "needs", arid_at=20) for each in (20, 21)
    ]
    assert [running(game).needs.water.until_strike() for game in games] == [36 * HOUR, 48 * HOUR]
