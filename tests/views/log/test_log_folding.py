import random

from msgspec.structs import replace

from gm_weather.engine.advance import advance
from gm_weather.model.character import Character
from gm_weather.model.entries import CharacterChange
from gm_weather.model.group import Routine
from gm_weather.model.log import CHUNK, Log
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.route import Leg
from gm_weather.model.weather import Plan
from gm_weather.model.work import run_to_end
from gm_weather.rulesets.foraging import ForageRoll
from gm_weather.rulesets.runequest.entries import PointLoss
from gm_weather.views.log.fold_lines import fold_line
from gm_weather.views.log.log_folding import Fold, FoldedLog, Folder, is_bookkeeping
from gm_weather.views.log.log_lines import LogWording, entry_lines
from gm_weather.views.log.log_rows import LogRows
from tests.campaigns import ARLEN, campaign, entries, heal, with_rulings


def folded(game):
    return run_to_end(FoldedLog().folding(game.log))


def shown(game):
    """After the set-up."""
    rows = LogRows(game, [fold for fold in folded(game) if game.log[fold.indexes[-1]].minute])
    return [(row.when, row.who, row.line.text, row.line.result) for row in map(rows.row, range(len(rows)))]


def line_of(game, kind, folded_entries):
    game = replace(game, log=Log([*game.log, *folded_entries]))
    indexes = tuple(range(len(game.log)))[-len(folded_entries) :]
    return fold_line(game, LogWording(game), Fold(kind, "", 0, indexes))


def journey(days):
    people = [Character(f"Guard {at}", wearing=("Warm Clothes",), food_appetite=1) for at in range(8)]
    game = campaign(climate="boreal", routine=Routine(), food=900, people=people)
    return advance(game, days * DAY)


def test_five_hours_of_cold_are_one_row():
    assert shown(advance(campaign(air=-2), 5 * HOUR)) == [
        (
            "Sea 1 08:00–13:00",
            "Arlen",
            "5 hours of cold. At worst feels like −2 °C, 2 °C below optimal",
            "−10 FP → 14",
        )
    ]


def test_what_else_befalls_a_character_ends_their_fold():
    game = advance(heal(advance(campaign(air=-2), 2 * HOUR), [ARLEN], -1), 2 * HOUR)
    assert [row[3] for row in shown(game)] == ["−4 FP → 20", "−1 HP → 11", "−4 FP → 16"]


def test_failed_rolls_are_counted():
    game = advance(campaign("mythras", air=-30, fatigue_level="Semi-Conscious"), HOUR)
    assert [row[2:] for row in shown(game)] == [
        ("Exposure to cold: 2 of 2 rolls failed", "→ Dead"),
        ("Dies of exposure.", ""),
    ]


def test_a_night_in_camp_is_one_row_for_the_party():
    people = [Character(name, fatigue_lost=6) for name in ("Arlen", "Yanna", "Snik", "Bo")]
    game = with_rulings(campaign(routine=Routine(), pace=20, people=people), "runequest", rest_dice="1D1")
    nights = [row[1:] for row in shown(advance(game, DAY)) if "camp" in row[2].lower()]
    assert nights == [("Party", "20 km, then camped in a tent with a camp fire. Four recover", "+24 FP")]


def test_every_entry_is_in_exactly_one_row_and_rows_end_in_order():
    game = journey(30)
    folds = folded(game)
    assert sorted(index for fold in folds for index in fold.indexes) == [
        index for index, entry in enumerate(game.log) if not is_bookkeeping(entry)
    ]
    assert [fold.indexes[-1] for fold in folds] == sorted(fold.indexes[-1] for fold in folds)
    assert len(folds) < len(game.log) / 3


def test_folding_through_advances_undos_and_edits_is_the_same_as_folding_afresh():
    entries, dice, folding = list(journey(30).log), random.Random(1), FoldedLog()
    assert len(entries) > 2 * CHUNK
    size, given = 0, []
    for _ in range(80):
        size = max(0, min(len(entries), size + dice.choice([1, 9, 90, CHUNK, -3, -CHUNK, -size % CHUNK])))
        if dice.random() < 0.1:
            del entries[dice.randrange(len(entries))]
        log = Log(entries[:size])
        if dice.random() < 0.2:
            next(folding.folding(log), None)  # as when the next change comes before it is done
            continue
        given.append((run_to_end(folding.folding(log)), log))
    for rows, log in given:
        assert [row.indexes for row in rows] == [row.indexes for row in run_to_end(FoldedLog().folding(log))]


def test_an_advance_folds_only_its_own_entries(monkeypatch):
    game, folding, added = journey(30), FoldedLog(), []
    run_to_end(folding.folding(game.log))
    later = advance(game, DAY)
    monkeypatch.setattr(Folder, "add", lambda self, index, entry: added.append(index))
    run_to_end(folding.folding(later.log))
    assert added == list(range(len(game.log), len(later.log))) != []


def test_a_ships_cabin_is_not_called_a_tent():
    gale = Plan("Gale", start=HOUR, end=4 * HOUR, wind=70)
    voyage = campaign(
        wet=True, route=(Leg("Isle", 900, "open sea", by="ship"),), routine=Routine(), top={"plans": (gale,)}
    )
    voyage = advance(voyage, 6 * HOUR)
    lines = "\n".join(entry_lines(voyage, [entry for entry in voyage.log if entry.minute]))
    assert "Aboard, no headway against the wind" in lines
    assert "tent" not in lines


def herd(**values):
    camels = [Character(f"Camel {number}", species="Camel", **values) for number in range(1, 9)]
    return [Character("Arlen", wearing=("Furs",)), *camels]


def test_a_herd_joins_in_one_row():
    game = campaign(people=herd())
    rows = LogRows(game, folded(game))
    assert [row.who for row in map(rows.row, range(len(rows))) if "Joins" in row.line.text] == [
        "Arlen",
        "8 Camels",
    ]


def test_a_herds_hardship_is_one_row_and_so_is_its_collapse():
    # A camel is at ease down to −20 °C.
    game = advance(campaign(air=-24, people=herd(strength=5, con=5)), 5 * HOUR)
    rows = [row[1:] for row in shown(game) if row[1] != "Arlen"]
    assert rows == [
        ("8 Camels", "5 hours of cold. At worst feels like −24 °C, 4 °C below optimal", "−20 FP → −10"),
        ("8 Camels", "Collapses from the cold.", ""),
    ]


def test_a_herd_that_fares_unevenly_shows_its_worst():
    people = [*herd(), Character("Camel 9", species="Camel", fatigue_lost=1)]
    (row,) = [row for row in shown(advance(campaign(air=-22, people=people), 2 * HOUR)) if row[1] != "Arlen"]
    assert (row[1], row[3][:12]) == ("9 Camels", "Worst: −4 FP")


def test_a_herd_that_goes_without_is_counted():
    game = advance(campaign(people=herd(), water=0), HOUR)
    assert "No water for Arlen and 8 Camels" in "\n".join(entry_lines(game, game.log))


def test_the_worst_of_a_herd_is_the_one_left_weakest():
    game = advance(campaign(air=-22, people=herd()), HOUR)
    first, second = [loss for loss in entries(game, PointLoss) if loss.who != ARLEN][:2]
    losses = [
        replace(first, fatigue_lost=9, hit_points_lost=5, hit_points=16),
        replace(second, hit_points_lost=1, hit_points=10, sets=1),
    ]
    assert line_of(game, "hardship", losses).result.endswith("−1 HP → 10")


def test_several_causes_are_not_given_the_time_of_one():
    game = advance(campaign(air=-2), HOUR)
    (cold,) = entries(game, PointLoss)
    assert line_of(game, "hardship", [cold, replace(cold, cause="thirst")]).text == "Cold and thirst"


def test_one_who_is_taken_up_is_not_said_to_stop_resting():
    game = campaign()
    (joins,) = entries(game, CharacterChange)
    carried = replace(joins, state=replace(joins.state, carried=True), changed=("resting", "carried"))
    assert line_of(game, "entry", [carried]).text == "Carried"


def test_what_several_forage_is_found_by_no_one_of_them():
    game = campaign(people=herd())
    rolls = [ForageRoll(0, each.id, danger="forage", found=2) for each in game.characters[:2]]
    assert line_of(game, "forage", rolls).result == "4 food found"
