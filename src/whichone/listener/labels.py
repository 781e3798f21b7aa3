"""What an entity's label says about whether a noun applies to it."""

from enum import Enum, auto
from functools import lru_cache

from whichone.core.classes import COCO_CLASSES
from whichone.core.scene import UNNAMED
from whichone.language import lexicon
from whichone.language.tokens import plain, words_of_label

_LONGEST_KNOWN_NOUN = max(len(noun.split()) for noun in lexicon.KNOWN_NOUNS)  # in words


class Kinship(Enum):
    """How a noun stands to a label."""

    EXACT = auto()  # "mug" of a coffee mug
    BROADER = auto()  # "animal" of a cat
    SYNONYM = auto()  # "mug" of a cup
    NARROWER = auto()  # "woman" of a person: only pixels can tell
    UNRELATED = auto()
    UNKNOWN = auto()  # the lexicon lacks one of the two


@lru_cache(maxsize=1 << 16)
def kinship(noun: str, label: str) -> Kinship:
    name = name_of(label)
    head = head_of(name)
    is_spelt_alike = _closed_up(noun) in map(_closed_up, (name, head, plain(label)))
    if is_spelt_alike or (name not in lexicon.KNOWN_NOUNS and name.endswith(f" {noun}")):
        return Kinship.EXACT
    # A detector's "bear" is the animal, although a speaker's may be a toy.
    label_senses = {head} if head in COCO_CLASSES else lexicon.senses(head)
    if lexicon.senses(noun) & lexicon.ancestors(label_senses):
        return Kinship.BROADER
    if lexicon.senses(noun) & label_senses:
        return Kinship.SYNONYM
    if label_senses & lexicon.ancestors(lexicon.senses(noun)):
        return Kinship.NARROWER
    if name.endswith(f" {noun}") and name not in _NOT_WHAT_THEY_SAY:
        return Kinship.BROADER  # "sign" of a stop sign
    known = noun in lexicon.KNOWN_NOUNS and head in lexicon.KNOWN_NOUNS and label != UNNAMED
    return Kinship.UNRELATED if known else Kinship.UNKNOWN


def is_kin(noun: str, label: str) -> bool:
    return kinship(noun, label) not in (Kinship.UNRELATED, Kinship.UNKNOWN)


_NOT_WHAT_THEY_SAY = ("hot dog", "traffic light", "toilet paper")


@lru_cache(maxsize=1 << 14)
def name_of(label: str) -> str:
    """A label as the parser would give it: "Wine_Glasses" is "wine glass", and "003_Cup_2" is "cup"."""
    words = words_of_label(label) or [label.lower()]
    while len(words) > 1 and words[-1].isdecimal():
        words.pop()
    if len(words) > 1 and words[0].isdecimal() and words[0].startswith("0"):  # a catalogue's number, unlike in "7 up"
        words.pop(0)
    if " ".join(words) not in lexicon.KNOWN_NOUNS:
        words[-1] = lexicon.singular(words[-1])
    return " ".join(words)


def head_of(name: str) -> str:
    """The longest ending that the lexicon knows, or else the last word."""
    words = name.split()[-_LONGEST_KNOWN_NOUN:]
    endings = (" ".join(words[start:]) for start in range(len(words)))
    return next((ending for ending in endings if ending in lexicon.KNOWN_NOUNS), words[-1] if words else name)


def _closed_up(name: str) -> str:
    """Whether a compound is written with a space is a matter of taste."""
    return name.replace(" ", "")
