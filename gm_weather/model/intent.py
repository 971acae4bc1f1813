"""An intent is what a group means to do in place of its routine, and until when."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from gm_weather.model.limits import MAX_CHARACTERS, Id, Kilometres, Minutes, Name, SignedCount
from gm_weather.model.record import Record

# The routine's time of day. `done`: the day's hours are marched. `off`: it is the time for camp.
# `heat`: the middle of the day, for a routine that avoids it. `idle`: there is no routine to follow.
Phase = Literal["march", "done", "off", "heat", "idle"]

# In order of precedence. One that is outranked waits its turn, so that a rest does not cut a stay short.
IntentKind = Literal[
    "forage",
    "halt",
    "camp",
    "stay",  # at a place, or before setting out
    "rest",
    "press on",  # travel, whatever caution says
    "go on warily",  # likewise, but only until someone is about to fall
    "travel",
    "leave",  # a haven or a shelter, when it is next time to march. It ends as they set out
    "wait out",  # the danger, about which the clock need not ask again. It ends with the day, or a fall
    "explore",  # the land that they are in, with no route
]
_KINDS: tuple[IntentKind, ...] = get_args(IntentKind)
# The GM's orders. A group has one at most, which ends when the routine's phase next changes.
ORDERS: tuple[IntentKind, ...] = ("halt", "camp", "press on", "go on warily", "travel")
TRAVEL_ORDERS: tuple[IntentKind, ...] = ("press on", "go on warily", "travel")


class Intent(Record, frozen=True, omit_defaults=True):
    kind: IntentKind
    until: Minutes = 0  # the end of foraging, a stay or a rest
    during: tuple[SignedCount, Phase] | None = (
        None  # the routine's day and phase, once the engine has seen it
    )
    km: Kilometres | None = None  # the distance travelled at which exploring or pushing on ends, if any
    terrain: Name | None = None  # that is foraged
    who: Annotated[tuple[Id, ...], Meta(max_length=MAX_CHARACTERS)] = ()  # who forage, or were already down


Intents = Annotated[tuple[Intent, ...], Meta(max_length=len(_KINDS))]


def find_intent(intents: Intents, *kinds: IntentKind) -> Intent | None:
    for intent in intents:
        if intent.kind in kinds:
            return intent
    return None


def without_intents(intents: Intents, *kinds: IntentKind) -> Intents:
    return tuple(intent for intent in intents if intent.kind not in kinds)


def with_intent(intents: Intents, new: Intent) -> Intents:
    """Put an intent in its turn, in place of any that is of its kind."""
    others = without_intents(intents, *ORDERS if new.kind in ORDERS else (new.kind,))
    return tuple(sorted((*others, new), key=lambda intent: _KINDS.index(intent.kind)))
