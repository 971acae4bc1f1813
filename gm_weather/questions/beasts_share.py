"""Asks whether the beasts draw on a store that the people will soon need."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from gm_weather.edits.character_edits import with_characters
from gm_weather.edits.reconcile import reconcile
from gm_weather.engine.character_run import CharacterRun
from gm_weather.engine.group_run import GroupRun
from gm_weather.engine.run import Run
from gm_weather.engine.stops.troubles import Trouble
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import PROVISIONS, Provision, Ration
from gm_weather.model.minutes import HOUR, NEVER
from gm_weather.model.whereabouts import is_watched
from gm_weather.questions.question import Answer, Question, QuestionKind, cause, subject

# With this many days of a store left for the people after the beasts have had theirs, there is no choice.
_DAYS_IN_HAND = {"food": 7, "water": 3}
_LACK = {"food": "no grazing", "water": "no water"}


def _watch(run: Run) -> Callable[[], int]:
    causes = [
        (group, provision, cause("beasts' share", group.group.id, provision))
        for group in run.groups
        if is_watched(run.campaign, group.group) and any(member.species.beast for member in group.members)
        for provision in group.stores.left
    ]

    detector = run.context.detector
    for trouble in set(detector.held_last(run.now)) & {share for _, _, share in causes}:
        detector.assume(trouble, run.now)

    def watch() -> int:
        for group, provision, share in causes:
            # It is asked once, and then not again until the land has fed the beasts.
            is_open = bool(_drawing_beasts(group, provision)) and (
                share in detector.holding or _is_choice(group, provision)
            )
            detector.see(share, is_open, run.now)
        return NEVER

    return watch


def _drawing_beasts(group: GroupRun, provision: Provision) -> list[CharacterRun]:
    drawing = (member for member in group.members if member.active and not member.needs[provision].supplied)
    return [member for member in drawing if member.species.beast]


def _is_choice(group: GroupRun, provision: Provision) -> bool:
    """Beasts that go without are asked about however much is left, so that nobody forgets to feed them."""
    beasts = _drawing_beasts(group, provision)
    people = (member for member in group.members if member.active and not member.species.beast)
    for_people = sum(person.needs.appetites[provision] for person in people)
    left = group.stores.left.get(provision, 0)
    if not beasts or not 0 < for_people < left:
        return False
    if not any(beast.serving(provision) for beast in beasts):
        return True
    if all(beast.needs[provision].ration for beast in beasts):
        # It is asked as their next ration falls due, and not just after one.
        return False
    days = (left - sum(beast.serving(provision) for beast in beasts)) / for_people
    return days < _DAYS_IN_HAND[provision] and not _is_filled_within(group, provision, days)


def _is_filled_within(group: GroupRun, provision: Provision, days: float) -> bool:
    """The end of the route counts. They do not know that a well is dry."""
    minutes = max(HOUR, round(days * group.activity.routine.hours * HOUR))
    return any(
        leg is group.travel.legs[-1] or leg.haven or (provision == "water" and (leg.well or leg.dry))
        for leg in group.way.legs_ending_within(minutes)
        if not leg.secret
    )


def _ask(campaign: Campaign, trouble: Trouble) -> Question | None:
    group = Run(campaign).group(trouble.who)
    provision = next(each for each in PROVISIONS if each == trouble.about)
    if not _is_choice(group, provision):
        return None
    beasts = _drawing_beasts(group, provision)
    serve = partial(_serve, ids=[beast.character.id for beast in beasts], provision=provision)
    share = Answer("share", "Share it with the beasts")
    keep = Answer("keep", "Keep it for the people")
    if any(beast.serving(provision) for beast in beasts):
        answers = [share, keep._replace(edit=partial(serve, ration="none"))]
        words = f"find {_LACK[provision]} for the beasts, and have only the {provision} that they carry."
    else:
        answers = [keep, share._replace(edit=partial(serve, ration="full"))]
        words = f"still give the beasts none of the {provision} that they carry, and find {_LACK[provision]}."
    return Question(
        text=f"{subject(campaign, group.group)} {words}",
        for_players="" if all(beast.character.hidden for beast in beasts) else f"They {words}",
        answers=answers,
        is_race=False,
        about=provision,
    )


def _serve(campaign: Campaign, ids: list[str], provision: Provision, ration: Ration) -> Campaign:
    change = {f"{provision}_ration": ration}
    return reconcile(with_characters(campaign, ids, lambda beast: replace(beast, **change)))


BEASTS_SHARE = QuestionKind("beasts' share", "The beasts would use up a store", _watch, _ask)
