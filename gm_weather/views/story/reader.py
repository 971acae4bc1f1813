"""Reads the log for the story: many entries become a few events, and the GM's bookkeeping none."""

from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import (
    Answered,
    Arrival,
    CampChange,
    CharacterChange,
    Entry,
    GearLost,
    GmAction,
    LegStart,
    Note,
    RationsDrawn,
    SkyChange,
    StatusChange,
    StoreChange,
    StoreFilled,
)
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.rulesets.foraging import ForageRoll
from gm_weather.rulesets.registry import all_gauges
from gm_weather.rulesets.rule_entries import CheckRoll, RuleEntry, RunningTotal
from gm_weather.text.phrases import joined
from gm_weather.text.units import units_of
from gm_weather.views.log.log_lines import LogWording
from gm_weather.views.story.events import Event, Loss
from gm_weather.views.story.gear import GearReader
from gm_weather.views.story.names import Names, place_words, while_words
from gm_weather.views.story.phrases import CAUSES, PHRASES
from gm_weather.views.story.situations import Situations
from gm_weather.views.story.telling import Telling
from gm_weather.views.story.travel import CHOICES_TO_PRESS_ON, TravelReader

_HARDSHIPS = ("withstood", "tired", "worn", "spent", "harmed")  # from the least to the worst
# A day's loss of so many points, or sinking by so many levels, wears someone down.
_WORN_POINTS = 10
_WORN_LEVELS = 2
_RELAPSE_WITHIN = 2 * HOUR  # of getting up, a fall is part of the last one
_BRIEF_WANT = 4 * HOUR  # a want that is made good so soon is not told
_SPENT = 0.8  # of the way from full strength to a fall
_HARMED = 0.25  # of their hit points, once so many are gone


class StoryReader:
    """Takes entries in the log's order from the minute `start`, and owns the events and situations found."""

    def __init__(self, campaign: Campaign, start: int, characters: list[str]) -> None:
        self._units = units_of(campaign)
        self._gauges = all_gauges(campaign.rule_book)
        self._dates = LogWording(campaign)
        self._characters = {character.id: character for character in campaign.characters}
        self.situations = Situations(campaign, start, characters)
        self.names = Names(campaign, self.situations.species)
        self._telling = Telling(self.situations, next((group.id for group in campaign.groups), ""))
        self._tell = self._telling.tell
        self._travel = TravelReader(campaign, self._telling)
        self._gear = GearReader(self._telling)
        self._last_fall: dict[str, tuple[str, str]] = {}  # each character's fate and its cause
        self._rose_at: dict[str, int] = {}  # the minute at which each last got up
        self._in_water_at: dict[str, int] = {}  # the minute at which each last went in
        self._exposed_to: dict[str, str] = {}  # cold or heat, whichever each character last met

    def events(self) -> list[Event]:
        """Lists events by time."""
        return sorted(filter(self._still_holds, self._telling.events), key=lambda told: told.minute)

    def _still_holds(self, event: Event) -> bool:
        """When a whole group moves into another, nobody is left for its members to have parted from."""
        return event.kind != "parted" or bool(self.situations.at(event.situation.group, event.minute).company)

    def add(self, entry: Entry) -> None:
        self._telling.turn_to(entry, self._dates.date(entry) // DAY)
        if isinstance(entry, CampChange | LegStart | Arrival):
            before = self.situations.now(entry.who)
            self.situations.follow(entry)
            self._travel.add(entry, before)
            if isinstance(entry, CampChange) and entry.changed:
                self._effects(entry)
        elif isinstance(entry, CharacterChange) and entry.who not in self.situations.dead:
            self._character(entry)
        else:
            self._other(entry)
            self.situations.follow(entry)

    def _other(self, entry: Entry) -> None:
        match entry:
            case ForageRoll():
                self._tell("foraged", who=()).found += entry.found
            case RuleEntry() if entry.is_recovery:
                if not self._telling.situation.down:
                    self._tell("recovered", who=()).minute = entry.minute
            case RuleEntry() if entry.changes():
                self._hardship(entry)
            case CheckRoll(failed=False):
                self._tell("kept the way")
            case StatusChange():
                self._fate(entry)
            case StoreFilled():
                self._travel.filled(entry)
                for want in self._telling.today("ran out", "went without"):
                    if want.name == entry.store and entry.minute - want.minute <= _BRIEF_WANT:
                        self._telling.drop(want)
            case RationsDrawn() if entry.without:
                if entry.left == 0 and not self._gear.was_lost_today(entry.store):
                    self._tell("ran out", entry.store)
                self._tell("went without", entry.store, who=entry.without)
            case RationsDrawn(divided=True):
                self._tell("divided", entry.store)
            case RationsDrawn(half=True):
                self._tell("half rations", entry.store)
            case StoreChange(burnt=True):
                self._tell("no wood")
            case GearLost():
                self._gear.lost(entry)
            case Answered():
                self._answer(entry)
            case Note():
                self._note(entry)
            case GmAction():
                self._gm_action(entry)
            case SkyChange():
                for plan in entry.state.plans:
                    if plan.name in entry.began and plan.kind in ("planned", "magic"):
                        self._tell("plan began", plan.name)

    def _answer(self, answer: Answered) -> None:
        kind = f"{answer.question}: {answer.answer}"
        if kind in CHOICES_TO_PRESS_ON:
            self._travel.chose_to_go(kind, place_words(answer.naming or answer.about))
        elif kind in PHRASES:
            about = self.names.group(answer.about) if answer.question == "meeting" else answer.about
            self._tell(kind, place_words(answer.naming or about))

    def _note(self, note: Note) -> None:
        text = note.text.strip()
        about = self.names.of(note.who) if note.who in self.situations.group_of else ""
        label = joined(["" if note.shared else "GM's note", about], " on ")
        self._tell("note", joined([label, f"{text}." if text[-1:].isalnum() else text], ": "))

    def _hardship(self, entry: RuleEntry) -> None:
        """A day tells each character's hardship from each cause once, at its worst."""
        who = entry.who
        harm = entry.harm(self._units)
        if harm in ("cold", "heat"):
            self._exposed_to[who] = harm
        cause = CAUSES.get(harm, harm)
        if isinstance(entry, CheckRoll) and entry.called_for:
            cause = f"{CAUSES['effort']} ({entry.called_for})"
        elif harm == "effort" and not isinstance(entry, CheckRoll):
            cause = "the extra hours of marching"  # only a roll can be called for without them
        today = self._telling.hardships()
        earlier = next((told for told in today if told.cause == cause and who in told.who), None)
        loss = earlier.losses.pop(who) if earlier else Loss()
        for key, change in entry.changes().items():
            if change < 0:
                loss.add(key, -change, entry.values()[key])
        kind = max(
            (self._severity(who, key, loss) for key in loss.amounts),
            key=_HARDSHIPS.index,
            default="withstood",
        )
        if earlier and earlier.kind != kind:
            self._telling.drop(earlier, who)
        if not earlier or earlier.kind != kind:
            loss.minute = entry.minute
            loss.since = entry.minute - (entry.span if isinstance(entry, RunningTotal) else 0)
        self._tell(kind, cause=cause).losses[who] = loss

    def _severity(self, who: str, key: str, loss: Loss) -> str:
        gauge = self._gauges[key]
        limits = gauge.range(self._characters[who]) if who in self._characters else None
        lowest = loss.lowest[key]
        if gauge.counts_wounds:
            return "worn" if limits and limits.full - lowest < _HARMED * limits.full else "harmed"
        is_worn = -lowest >= _WORN_LEVELS if gauge.levels else loss.amounts[key] >= _WORN_POINTS
        if (
            is_worn
            and limits
            and limits.down
            and limits.full - lowest >= _SPENT * (limits.full - limits.down)
        ):
            can_stand = lowest > limits.down and who not in self._telling.situation.down
            return "spent" if can_stand else "worn"
        return "worn" if is_worn else "tired"

    def _fate(self, change: StatusChange) -> None:
        """A rising is not told if the same fall follows it, and a day does not tell that fall twice."""
        who = change.who
        cause = self._exposed_to.get(who, change.cause) if change.cause == "exposure" else change.cause
        last_fate, last_cause = self._last_fall.get(who, ("", ""))
        today = [told for told in self._telling.today("fall", "rising") if who in told.who]
        stayed_up = change.minute - self._rose_at.get(who, change.minute) > _RELAPSE_WITHIN
        is_relapse = (change.fate, cause) == (last_fate, last_cause) and not stayed_up
        if change.fate == "rises":
            self._rose_at[who] = change.minute
        if is_relapse and today and today[0].kind == "rises":
            self._telling.drop(today.pop(0), who)
        if change.fate == "collapses" and last_fate == "faints" and who in self._telling.situation.down:
            self._tell("came round")
        elif not (is_relapse and today):
            self._tell(change.fate, cause=CAUSES.get(cause, cause))
        if change.fate != "rises":
            self._last_fall[who] = change.fate, cause

    def _gm_action(self, action: GmAction) -> None:
        if action.act == "leaves":
            if action.minute and action.who in self._telling.situation.company:
                self._tell("removed")
        elif action.change and (gauge := self._gauges.get(action.gauge)):
            worse = "hurt" if gauge.counts_wounds else "wearied"
            better = "healed" if gauge.counts_wounds else "restored"
            event = self._tell(
                worse if action.change < 0 else better, cause=action.reason and f"({action.reason})"
            )
            if action.change < 0:
                loss = event.losses.setdefault(action.who, Loss())
                loss.add(action.gauge, -action.change, action.values.get(action.gauge, 0))

    def _character(self, change: CharacterChange) -> None:
        situations = self.situations
        state = change.state
        changed = change.changed
        origin = situations.group_of.get(change.who)
        moves = bool(change.minute) and origin != state.group and not state.aside
        if moves and origin:
            self._tell("parted")
        was_peopled = moves and situations.at(state.group, change.minute - 1).company
        was_untended = origin and not situations.at(origin, change.minute - 1).has_people
        worn = situations.wearing.get(change.who, ())
        situations.follow(change)
        is_beast = bool(self.names.beasts([change.who]))
        if was_peopled and was_untended and is_beast and self._telling.situation.has_people:
            if meeting := self._telling.just_now("meeting: rejoin"):
                self._telling.drop(meeting)
            self._tell("collected", who=()).whom.append(change.who)
        elif was_peopled:
            self._tell("joined")
        if state.in_water is not None and ("in_water" in changed or not changed):
            self._in_water_at[change.who] = change.minute
            self._telling.take_back("out of water", "soaked", who=change.who)
            self._tell("in water", "sea" if self._telling.situation.terrain.endswith("sea") else "water")
        elif "in_water" in changed:
            since = self._in_water_at.get(change.who)
            self._tell("out of water", "a time" if since is None else while_words(change.minute - since))
        elif "wet" in changed and state.wet and not is_beast:
            self._tell("soaked")
        if "armour_packed" in changed and state.armour_packed:
            self._tell("armour packed")
        if "carried" in changed and state.carried and not self._telling.situation.camp.aboard:
            self._tell("carried")
        if "aside" in changed and state.aside and is_beast and not self._telling.just_now("gear lost"):
            self._tell("left behind", who=()).whom.append(change.who)
        if change.minute and changed and not self._telling.just_now("gear lost"):
            self._effects(change)
        if "wearing" in changed and not is_beast:
            self._gear.dressed(change, worn)

    def _effects(self, change: CharacterChange | CampChange) -> None:
        for name in change.began if change.minute else ():
            self._tell("effect began", name)
        for name in change.ended:
            self._tell("effect ended", name)
