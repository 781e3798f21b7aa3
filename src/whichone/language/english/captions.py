"""The texts that pictures are compared with."""

from collections.abc import Sequence
from itertools import chain

from whichone.core.classes import COCO_CLASSES
from whichone.core.description import Description, Relation
from whichone.language.english import lexicon
from whichone.language.english.lexicon import GRAMMAR, KNOWN_NOUNS, NOUNS
from whichone.language.english.realising import colour_phrase, relation_phrase


class Captions:
    # What a noun has to beat in a picture.
    rivals = tuple(dict.fromkeys((*COCO_CLASSES, *NOUNS["things"], *NOUNS["settings"], *NOUNS["worn_rivals"])))

    brands = tuple(NOUNS["brands"])

    # Rows of ways in which a person may look, each a caption with the words that may be said for it.
    looks = tuple(
        {f"a photo of a person {words}.": None if words.startswith("without") else words for words in row}
        for row in NOUNS["looks"]
    )

    def of_noun(self, noun: str | None) -> str:
        return f"a photo of a {noun or 'thing'}."

    def of_rivals(self) -> tuple[str, ...]:
        return tuple(map(self.of_noun, self.rivals))

    def of_brands(self) -> tuple[str, ...]:
        return tuple(map(self.of_noun, self.brands))

    def of_use(self, use: Sequence[str]) -> str:
        return self.of_noun(" ".join(["thing", *use]))

    def of_colour(self, colour: str, worn: bool) -> str:
        return self.of_noun(f"person wearing {colour}" if worn else f"{colour} object")

    def of_opposites(self, noun: str) -> list[str]:
        """Of the noun's usual word ("man" for "dude"), and then of each that it rules out."""
        usual = min(lexicon.senses(noun), key=lambda word: word not in NOUNS["opposites"])
        return [self.of_noun(word) for word in (usual, *lexicon.opposites(noun))]

    def of_looks(self, description: Description, visible: Sequence[Relation]) -> str:
        """Of a description without what a crop cannot show: its place, its landmarks and what it is not."""
        before = [text for text in description.attributes if " " not in text and not text.endswith("ing")]
        after = [text for text in description.attributes if text not in before] + [*map(self.part, visible)]
        colours = colour_phrase(description.colours)
        if colours and lexicon.is_person(description.type):
            colours, after = "", [f"in {colours}", *after]
        return self.of_noun(" ".join(filter(None, [colours, *before, description.type or "thing", *after])))

    def fuller_name(self, description: Description) -> str:
        """The noun with the words that may stand before it: "yellow lego brick"."""
        before = [text for text in description.attributes if " " not in text]
        return " ".join(filter(None, [colour_phrase(description.colours), *before, description.type]))

    def part(self, relation: Relation) -> str:
        """What a relation adds to a caption. It follows from the meaning alone."""
        return relation_phrase(Description(relations=(relation,)).without_words().relations[0])

    def standing(self) -> list[str]:
        """Those that most photos need, whose vectors are shipped."""
        opposed = [word for noun, others in NOUNS["opposites"].items() for word in (noun, *others)]
        nouns = (*self.rivals, *self.brands, *opposed, *sorted(KNOWN_NOUNS), "thing")
        colours = [self.of_colour(colour, worn) for worn in (False, True) for colour in GRAMMAR["colours"]]
        return list(dict.fromkeys([*map(self.of_noun, nouns), *colours, *chain(*self.looks)]))
