"""Derive the content pattern of a referring expression from its words.

Transcripts are too loose for the request parser, and not always English, so this one is shallow:
it asks of each word only which attribute it gives, and whether it is still about the referent.
"""

from collections.abc import Iterable, Sequence

from whichone.core.dialogue import Mention, Pattern
from whichone.language.wordkinds import UNKNOWN, WordKinds

_SAYS_NOTHING = ("silent", "pronoun", "link", "genitive")


class ContentParser:
    """`head` is the attribute that an unknown head noun gives."""

    def __init__(
        self, language: str = "en", types: Iterable[str] = (), others: Iterable[str] = (), head: str = "type"
    ) -> None:
        self._kinds, self._head = WordKinds(language, types, others), head

    def mention(self, words: str, referents: Sequence[str], plural: bool = False) -> Mention:
        kinds = self._kinds.of(words)
        pronoun = "pronoun" in kinds and all(kind in _SAYS_NOTHING for kind in kinds)
        return Mention(tuple(referents), words, self._pattern(kinds), pronoun, plural or len(referents) > 1)

    def modifies(self, following: str) -> bool:
        """Whether these words, straight after a noun, go on describing it: "on the left", "darker than the rest"."""
        kinds = [kind for kind in self._kinds.of(following) if kind != "silent"]
        return kinds[:1] in (["preposition"], ["place"], ["having"]) or (
            kinds[:1] in (["colour"], ["other"]) and kinds[1:2] == ["genitive"]
        )

    def _pattern(self, kinds: list[str]) -> Pattern:
        kinds = [kind for kind in kinds if kind not in ("silent", "pronoun")]
        used: set[str] = set()
        has_head, position = False, 0
        while position < len(kinds):
            before = kinds[position - 1] if position else None
            kind, rest = kinds[position], kinds[position + 1 :]
            position += 1
            if kind in ("type", "empty"):
                used |= {"type"} if kind == "type" else set()
                has_head = True
            elif kind in ("colour", "other"):
                used.add(kind)
            elif kind == "shade":
                used.add("colour" if rest[:1] == ["colour"] else "other")
            elif kind == "side":
                used.add("relation" if before in ("preposition", "place") else "other")
            elif kind == "place":
                used.add("other" if rest[:1] == ["bearing"] and not has_head else "relation")
            elif kind == "bearing":
                used.add("other")
                position += _length(rest, ("place", "side", "link", "genitive", UNKNOWN), lead="preposition")
            elif kind == "preposition" and rest == ["colour"]:  # "in red"
                continue
            elif kind == "preposition" and rest[:1] in (["place"], ["side"]):
                used.add("relation")
            elif kind in ("preposition", "having") or (kind == "genitive" and before not in ("empty", None)):
                used |= self._given_by(kind, rest)
                break  # what follows describes a landmark or a part
            elif kind == UNKNOWN:
                ends_name = not has_head and not {"type", "empty"} & set(rest[: _length(rest, _BEFORE_A_HEAD) + 1])
                is_head = ends_name and rest[:1] != [UNKNOWN]
                used.add(self._head if is_head else "other")
                has_head |= is_head
        return frozenset(used)

    def _given_by(self, opener: str, rest: list[str]) -> set[str]:
        if opener != "having":
            return {"relation"} if opener == "preposition" else set()
        # "With a small dot above it" names a neighbour; "with its back to me", a part.
        is_neighbour = self._head == "type" and "bearing" not in rest and {"type", "empty", "preposition"} & set(rest)
        return {"relation" if is_neighbour else "other"}


_BEFORE_A_HEAD = ("colour", "other", "shade", "link", UNKNOWN)


def _length(kinds: list[str], among: tuple[str, ...], lead: str | None = None) -> int:
    """How many kinds at the start are among these. The first may also be `lead`."""
    others = (number for number, kind in enumerate(kinds) if kind not in among and (number or kind != lead))
    return next(others, len(kinds))
