"""What must hold of every question, in any campaign."""

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gm_weather.edits.character_edits import with_characters
from gm_weather.engine.advance import advance
from gm_weather.model.minutes import DAY
from gm_weather.model.work import run_to_end
from gm_weather.questions.facts import answer_facts, answer_outlook
from tests.questions.table import Table
from tests.strategies import CAMPAIGNS, EDITS, edited


def without_own_dice(game):
    ids = [character.id for character in game.characters]
    return with_characters(game, ids, lambda character: replace(character, own_dice=False))


@settings(max_examples=40)
@given(CAMPAIGNS, st.lists(EDITS, max_size=2))
def test_every_answer_can_be_given_and_the_first_changes_nothing(game, edits):
    game = without_own_dice(edited(game, edits))
    table = Table(game).advance("3d")
    while asked := table.to_question().asked:
        for answer in asked.question.answers:
            outlook = answer_outlook(asked, answer)
            run_to_end(outlook.refine(1))
            assert all(cell.text for cell in answer_facts(outlook, answer, None)[:2])
        # Only where beasts are concerned may the routine's own answer not come first.
        table.answer(
            next((title for title in ("Leave them", "Leave it", "Wait") if title in table.titles), None)
        )
    left_alone = advance(game, 3 * DAY)
    assert table.game.characters == left_alone.characters
    assert [group.travelled for group in table.game.groups] == [
        group.travelled for group in left_alone.groups
    ]
