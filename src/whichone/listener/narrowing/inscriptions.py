"""Narrow the candidates by what is printed on them. Print that cannot be read is doubt, and no proof of absence."""

import numpy as np

from whichone.core.boxes import Floats
from whichone.listener.evidence.printed import Reading, Sought, reading_of, sought_in
from whichone.listener.narrowing.shortlist import Shortlist
from whichone.vision.ocr import can_read, say_what_to_install

# Set by hand: what is left of a thing's fit.
OTHERWISE = 0.02  # it plainly says something else
UNREAD = 0.1  # nothing can be made of it, and another is seen to say the words. Several share this
NEARLY = 0.5  # likewise, but its own print comes near
UNREAD_BESIDE_NEAR = 0.3


def by_print(shortlist: Shortlist) -> list[Sought]:
    """Returns the parts that it has dealt with. The others are left to what the scene lists."""
    likeness, heard = shortlist.context.likeness, list[Sought]()
    if likeness is None or shortlist.result.members:
        return heard
    for sought in sought_in(shortlist.description, shortlist.things):
        fit = shortlist.found.fit.value
        reading = reading_of(sought.text, shortlist.things, fit, likeness.photo) if can_read() else None
        if reading and reading.says_it.any():
            _keep_those_that_say_it(shortlist, reading, sought)
        elif sought.is_stated:
            _doubt(shortlist, reading, sought)
        else:
            continue
        shortlist.note(sought.part)
        heard.append(sought)
    return heard


def _keep_those_that_say_it(shortlist: Shortlist, reading: Reading, sought: Sought) -> None:
    fit = shortlist.found.fit
    is_unread = ~(reading.says_it | reading.may_say_it | reading.says_otherwise)
    is_in_doubt = reading.may_say_it | (is_unread & sought.is_stated)
    if shortlist.description.determiner.take is None and (fit.value[is_in_doubt] >= 0.5).any():
        shortlist.pass_over(sought.words)  # of "all", none may be left in doubt
    each_unread = UNREAD / max(fit.value[is_unread].sum(), 1)
    fit.require(np.select([reading.says_it, reading.may_say_it, is_unread], [1, NEARLY, each_unread], OTHERWISE))
    shortlist.result.printed[sought.text] = reading.says_it


def _doubt(shortlist: Shortlist, reading: Reading | None, sought: Sought) -> None:
    """No thing is seen to say it. Only if all of them plainly say otherwise has it been heard."""
    if reading is None:
        say_what_to_install()
    else:
        shortlist.found.fit.require(_left_without_a_match(reading))
    if reading is None or not reading.says_otherwise[_likely(shortlist.result.kind_fit)].all():
        shortlist.pass_over(sought.words)


def _left_without_a_match(reading: Reading) -> Floats:
    unread = UNREAD_BESIDE_NEAR if reading.may_say_it.any() else 1
    return np.select([reading.may_say_it, reading.says_otherwise], [1, OTHERWISE], unread)


def _likely(fit: Floats) -> np.ndarray:
    return np.asarray(fit >= fit.max() / 4)
