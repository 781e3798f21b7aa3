"""What the very words of a place say, beyond the name of its relation."""

import re
from typing import Literal

from whichone.core.description import Relation

Cue = Literal["compass", "top", "row", "column", "part", "nearer", "remote", "side", "back", "with", "within"]

_CUES: dict[Cue, str] = {
    "compass": "north|south|east|west",
    "top": r"(a|on)?top\b|above",  # "on top of" may be said of a page, and "onto" is not
    "row": "row|horizontal",
    "column": "column|vertical",
    "part": r"^(on|at|in)\b(?! front)|side\b|half\b|part\b",  # "on the left of the table" is on it
    "nearer": "closer|nearer|toward|more (near|close)",
    "remote": "far|further",  # the far side is the same whichever is the front
    "side": r"the (front|back|rear)\b",
    "with": r"with\b",
    "within": "^(in|within)",  # and not "out of"
    "back": r"back\b",  # "backward" is the opposite of "forward", but a thing that goes "back" goes away
}


def has_cue(place: Relation, cue: Cue) -> bool:
    """The words of its landmarks do not count."""
    words = place.words.lower()
    for landmark in place.landmarks:
        words = words.replace(landmark.words.lower(), "")
    return re.search(rf"\b({_CUES[cue]})", f"{words} {place.marker}".strip()) is not None
