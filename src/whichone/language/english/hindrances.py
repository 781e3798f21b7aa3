"""The wording for what keeps a step from being carried out."""

from collections.abc import Sequence
from enum import Enum

from whichone.core import limits
from whichone.language.english.amounts import listing


class Cause(Enum):
    """Each has its sentence, with a place for the things that it is about."""

    TOO_BIG = "{0} won't fit in {1}."
    NO_THING = "{0} is a place, and not a thing that I can move."
    NO_HOLD = "{0} would not stay on {1}."
    UNSTEADY = "{0} may not stay on {1}."
    LOADED = "{1} is on {0}, and would go with it."
    IN_THE_WAY = "{1} is in the way of {0}."
    TOO_FAR = "{0} can go only a part of that way."
    NO_SPACE = "There is no room for {0} there."
    NO_LONGER_THERE = "What {0} stood on is no longer there."
    NOT_MOVED = "I haven't moved {0}."
    NOTHING_DONE = "I haven't moved anything, so there is nothing to put back."
    ALL_UNDONE = "All that I moved is back where it was, so there is nothing to undo."
    NOT_YET_DONE = "I haven't carried out the last order."
    NOT_UNDOABLE = "I can't undo that."
    FORGOTTEN = "I no longer know where everything was at the start."
    NOTHING_TO_REPEAT = "I haven't done anything that I could go on with."
    NO_OTHER_WAY = "I don't know what to turn round. Tell me where each thing is to go."
    NO_UNIT = "How far is that? Say it with its unit."
    NOT_TWO = "I can only swap two things. Tell me which two."
    NOT_SEVERAL = "That takes at least two things."
    NOT_ENOUGH = "There are not enough to go round."
    NO_PLACE_OF_ITS_OWN = "I don't know where {0} belongs."
    UNORDERED = "I can't tell what order that is."
    TOO_MANY = f"I can move at most {limits.MOVES} things at once."
    UNPLACED = "I don't know where {0} is."


def hindered(cause: Cause, things: Sequence[str]) -> str:
    sentence = cause.value.format(*things)
    return sentence[:1].upper() + sentence[1:]


def unable(verb: str, actions: Sequence[str]) -> str:
    return f"I can't {verb}. {abilities(actions)}"


def abilities(actions: Sequence[str]) -> str:
    named = [action for action in actions if action != "other"]
    return f"I can {listing(named, 'and')}." if named else "I can answer questions."
