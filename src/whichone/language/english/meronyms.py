"""Which nouns name parts, and of what. `training.words` derives the table from WordNet."""

from functools import partial

from whichone.language.english import dictionary, lexicon, tables
from whichone.language.english.kinds.model import shipped_model

_column = partial(tables.column, "meronyms")


def names_a_part(noun: str) -> bool:
    """Whether its last word often does. WordNet is generous here: to it a cushion and a fan are parts."""
    return bool(tables.rows_of(_head(noun), _column("parts")))


class Meronyms:
    names_a_part = staticmethod(names_a_part)

    def is_part_of(self, noun: str, whole: str) -> bool:
        """Whether WordNet says so of that kind, of a broader one, or of one just below it. It leaves out a lot."""
        spellings = _head(noun), _head(whole) + _head(noun)  # it has "bottlecap"
        rows = (row for spelling in spellings for row in tables.rows_of(spelling, _column("meronyms")))
        holonyms = (_column("holonyms")[row].decode() for row in rows)
        return any(dictionary.is_kind_of(whole, one) or dictionary.link(whole, one) == (0, 1) for one in holonyms)

    def is_made(self, noun: str) -> bool:
        """True of a mug, and not of a dog or of coffee."""
        return _is_a(noun, "artifact") and not (self.is_contents(noun) or lexicon.is_person(noun))

    def is_contents(self, noun: str) -> bool:
        """True of what comes in a cup or by the slice."""
        return _is_a(noun, "food", "nutriment", "beverage", "material") and not _is_a(noun, "container")

    def is_a_likeness(self, noun: str) -> bool:
        """True of a picture and a statue, which show what they are "of"."""
        return _is_a(noun, "representation", "art")

    def is_a_device(self, noun: str) -> bool:
        return _is_a(noun, "device", "appliance", "equipment")

    def stands_alone(self, noun: str) -> bool:
        """Whether it names an everyday thing in its own right, as "lamp" does and "touchpad" does not."""
        return shipped_model().term(_head(noun)).thing is not None

    def wordings(self, noun: str, whole: str) -> tuple[str, str, str]:
        """What to look for: the part, the part of such a whole, and the whole."""
        return noun, f"{whole} {noun}", whole


def _head(noun: str) -> str:
    return noun.rpartition(" ")[2]


def _is_a(noun: str, *kinds: str) -> bool:
    name = noun if dictionary.is_compound(noun) else _head(noun)
    return any(dictionary.is_kind_of(name, kind) for kind in kinds)
