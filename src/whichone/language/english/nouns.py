"""What nouns mean, and what an entity's label says about whether one applies to it."""

from collections.abc import Container, Iterable, Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache

from whichone.core.boxes import Floats
from whichone.core.classes import COCO_CLASSES
from whichone.core.scene import UNNAMED
from whichone.language.english import associations, dictionary, inflection, lexicon, typos
from whichone.language.english.kinds import other_names
from whichone.language.english.kinds.model import KindModel, shipped_model
from whichone.language.english.lexicon import KNOWN_NOUNS, NOUNS, ancestors, senses
from whichone.language.english.tokens import plain, words_of_label

_LONGEST_KNOWN_NOUN = max(len(noun.split()) for noun in KNOWN_NOUNS)  # in words
_LONGEST_NAME = 100  # characters of a label that are looked up


class Kinship(Enum):
    """How a noun stands to a label."""

    EXACT = auto()  # "mug" of a coffee mug
    BROADER = auto()  # "animal" of a cat
    SYNONYM = auto()  # "mug" of a cup
    NARROWER = auto()  # "woman" of a person: only pixels can tell
    UNRELATED = auto()
    UNKNOWN = auto()  # the lexicon lacks one of the two


class Nouns:
    person = "person"
    packages = tuple[str, ...](NOUNS["packages"])
    is_person = staticmethod(lexicon.is_person)
    is_worn = staticmethod(lexicon.is_worn)
    opposites = staticmethod(lexicon.opposites)
    senses = staticmethod(senses)
    spelt = staticmethod(plain)

    @property
    def kinds(self) -> KindModel:
        """What words are true of what labels. It is read on first use."""
        return shipped_model()

    def singular(self, word: str, known: Container[str] = KNOWN_NOUNS) -> str:
        return inflection.singular(word, known)

    def kinship(self, noun: str, label: str, derived: bool = False) -> Kinship:
        """With `derived`, the dictionary is asked where our own lists do not know."""
        listed = _kinship(noun, label)
        if listed is not Kinship.UNKNOWN or not derived:
            return listed
        up, down = _link(noun, name_of(label)) or (1, 1)
        return Kinship.SYNONYM if up == down == 0 else Kinship.BROADER if up == 0 else Kinship.UNKNOWN

    def closeness(self, noun: str, labels: Sequence[str]) -> Floats:
        """The cosine of word vectors, which is high for related things too."""
        return associations.closeness(noun, [name_of(label)[-_LONGEST_NAME:] for label in labels])

    def suitability(self, words: Sequence[str], labels: Sequence[str]) -> Floats:
        """Roughly the log odds that a thing of each label is what words about its use mean."""
        return associations.suitability(words, labels)

    def says_a_use(self, words: Sequence[str]) -> bool:
        """Whether any of these content words could say what a thing is for."""
        return any(map(dictionary.is_word, words))

    def guises(self, noun: str) -> tuple[str, ...]:
        """What else a thing so called may look like: a spoon for "utensil", and a bag of candy for "candy"."""
        return other_names.of(noun, self.kinds)

    def are_apart(self, noun: str, label: str) -> bool:
        """Whether nobody would say the one for the other. Our lists keep coats from jackets, but the dictionary not."""
        name = name_of(label)
        overlap = dictionary.is_kind_of(noun, name) or dictionary.is_kind_of(name, noun)
        return _kinship(noun, label) is Kinship.UNRELATED and not overlap

    def is_kin(self, noun: str, label: str) -> bool:
        return _kinship(noun, label) not in (Kinship.UNRELATED, Kinship.UNKNOWN)

    def name_of(self, label: str) -> str:
        """A label as a description has it: "Wine_Glasses" is "wine glass", and "003_Cup_2" is "cup"."""
        return name_of(label)

    def plural_name(self, label: str) -> str | None:
        """The label as it is spelt, if that is a plural: "keys"."""
        return plain(label) if plain(label).endswith("s") else None

    def everyday(self, label: str) -> str:
        """What people call one of the detector's classes."""
        return str(NOUNS["everyday"].get(label, label))

    def covering(self, scores: Mapping[str, float], least: float) -> str | None:
        """The narrowest broad noun whose kinds have this much of the scores between them."""
        for noun in NOUNS["broader"]:
            if sum(score for label, score in scores.items() if noun in ancestors([label])) >= least:
                return str(noun)
        return None

    def brands_in(self, words: str) -> list[str]:
        """In the singular too, as the reader leaves "Pringles"."""
        said = f" {plain(words)} "
        return [one for one in NOUNS["brands"] if any(f" {one.rstrip('s')}{end} " in said for end in ("", "s"))]

    def is_known(self, noun: str) -> bool:
        return noun in KNOWN_NOUNS

    def is_compound(self, noun: str) -> bool:
        """True of "kitchen table", which names a kind."""
        return noun in KNOWN_NOUNS or dictionary.is_compound(noun)

    def is_everyday_thing(self, noun: str) -> bool:
        return noun in NOUNS["things"]

    def is_portion(self, noun: str) -> bool:
        """True of "slice" and "piece"."""
        return noun in lexicon.GRAMMAR["portions"]

    def is_physical(self, noun: str) -> bool:
        return noun in KNOWN_NOUNS or dictionary.thingness(noun.rpartition(" ")[2]) >= 0.5

    def is_never_a_thing(self, noun: str) -> bool:
        """True of "Heinz" and "pedigree", which can only be what something is called."""
        return noun not in KNOWN_NOUNS and dictionary.thingness(noun.rpartition(" ")[2]) == 0

    def is_setting(self, noun: str) -> bool:
        """True of the floor and the sky, which have no box."""
        return noun in lexicon.SETTINGS

    def is_wall(self, label: str) -> bool:
        return _head_of(name_of(label)) == "wall"

    def is_floor(self, label: str) -> bool:
        return _head_of(name_of(label)) in NOUNS["floors"]

    def is_pointed(self, label: str) -> bool:
        return any(_is_a(noun, label) for noun in NOUNS["pointed"])

    def is_container(self, label: str) -> bool:
        return _is_a("container", label)

    def is_package(self, label: str) -> bool:
        return _head_of(name_of(label)) in self.packages

    def is_goods(self, noun: str) -> bool:
        """True of what is sold in a package that names it, but for what a detector knows by sight."""
        name = noun if dictionary.is_compound(noun) else noun.rpartition(" ")[2]
        is_detectable = any(_kinship(noun, label) in (Kinship.EXACT, Kinship.SYNONYM) for label in COCO_CLASSES)
        return not is_detectable and any(dictionary.is_kind_of(name, kind) for kind in NOUNS["goods"])

    def is_structure(self, label: str) -> bool:
        """True of what a room is made of."""
        return bool(label) and _head_of(name_of(label)) in (*NOUNS["floors"], "wall", "ceiling")

    def is_broad(self, noun: str) -> bool:
        """True of "fixture" and "appliance", which say little more than "thing"."""
        return noun in NOUNS["vague"]

    def has_front(self, label: str) -> bool:
        return not any(_is_a(noun, label) for noun in NOUNS["frontless"])

    def is_furniture(self, label: str) -> bool:
        return _kinship("furniture", label) is Kinship.BROADER

    def is_support(self, label: str) -> bool:
        own = senses(name_of(label))
        return not (own | ancestors(own)).isdisjoint(NOUNS["supports"])

    def nearly(self, noun: str, names: Iterable[str]) -> str | None:
        """The name that a recogniser may have turned into this word, which is no everyday thing's: "bowel" for bowl."""
        if len(noun) < 4 or self.kinds.term(noun).thing is not None:
            return None
        return next((name for name in names if typos.slip_cost(noun, name, 1) < float("inf")), None)

    def forget(self) -> None:
        """Drop the users' words that are remembered for speed."""
        self.kinds.forget()
        own = (_kinship, name_of, plain, inflection.by_rule, lexicon.ancestors_of, typos.letter_set)
        for remembering in (*own, *dictionary.REMEMBERING, *associations.REMEMBERING):
            remembering.cache_clear()


@lru_cache(maxsize=1 << 14)
def name_of(label: str) -> str:
    words = words_of_label(label) or [label.lower()]
    while len(words) > 1 and words[-1].isdecimal():
        words.pop()
    if len(words) > 1 and words[0].isdecimal() and words[0].startswith("0"):  # a catalogue's number, unlike in "7 up"
        words.pop(0)
    if " ".join(words) not in KNOWN_NOUNS:
        words[-1] = inflection.singular(words[-1])
    return " ".join(words)


@lru_cache(maxsize=1 << 16)
def _kinship(noun: str, label: str) -> Kinship:
    name = name_of(label)
    head = _head_of(name)
    is_spelt_alike = _closed_up(noun) in map(_closed_up, (name, head, plain(label)))
    if is_spelt_alike or (name not in KNOWN_NOUNS and name.endswith(f" {noun}")):
        return Kinship.EXACT
    # A detector's "bear" is the animal, although a speaker's may be a toy.
    label_senses = {head} if head in COCO_CLASSES else senses(head)
    if senses(noun) & ancestors(label_senses):
        return Kinship.BROADER
    if name.endswith(f" {noun}") and name not in NOUNS["idioms"]:
        return Kinship.BROADER  # "sign" of a stop sign
    if senses(noun) & label_senses:
        return Kinship.SYNONYM
    if label_senses & ancestors(senses(noun)):
        return Kinship.NARROWER
    are_known = noun in KNOWN_NOUNS and head in KNOWN_NOUNS and label != UNNAMED
    return Kinship.UNRELATED if are_known else Kinship.UNKNOWN


def _link(noun: str, name: str) -> tuple[int, int] | None:
    """By the whole name if the dictionary has it, and else by its last word."""
    return dictionary.link(noun, name if dictionary.is_compound(name) else name.rpartition(" ")[2])


def _is_a(noun: str, label: str) -> bool:
    steps = _link(noun, name_of(label))
    return _kinship(noun, label) in (Kinship.EXACT, Kinship.BROADER, Kinship.SYNONYM) or (
        steps is not None and steps[0] == 0
    )


def _head_of(name: str) -> str:
    """The longest ending that the lexicon knows, or else the last word."""
    words = name.split()[-_LONGEST_KNOWN_NOUN:]
    endings = (" ".join(words[start:]) for start in range(len(words)))
    return next((ending for ending in endings if ending in KNOWN_NOUNS), words[-1] if words else name)


def _closed_up(name: str) -> str:
    """Whether a compound is written with a space is a matter of taste."""
    return name.replace(" ", "")
