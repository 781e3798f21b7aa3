"""The words of an explanation."""

from collections import Counter
from collections.abc import Iterable, Sequence

from whichone.core.description import Colour, Description, Measure, Rank, Relation
from whichone.core.explanation import Cause, Effect, MarkedWord, Search
from whichone.core.meaning import Meaning
from whichone.core.outcome import Outcome
from whichone.language.english.amounts import counted, listing
from whichone.language.english.realising import Realiser, colour_phrase
from whichone.language.english.word_roles import marked_words

_ROLES = {"theme": "thing", "about": "thing", "goal": "landmark", "instrument": "tool"}
_SUBJECTS: dict[Cause, str] = {
    "pixels": "Looking closely for “{words}”",
    "conversation": "What has been said and done",
    "answer": "Your answer",
    "gesture": "Your pointing",
    "ban": "A ban",
    "act": "What is to be done",
    "prominence": "What people tend to mean",
}
_SENTENCES: dict[Effect, str] = {
    "matched": "{subject} matched {things}.",
    "may match": "{subject} might match {things}.",
    "ruled out": "{subject} ruled out {things}.",
    "less likely": "{subject} made {things} less likely.",
    "none": "{subject} ruled nothing out.",
    "unchecked": "{subject} could not be checked.",
    "forbidden": "{subject} stands in the way.",
    "left": "{subject} narrowed it to {things}.",
}
_REMARKS: dict[Cause, str] = {
    "search": "The detector has no such label, so I searched the photo.",
    "speck": "I did not look closely at {things}: too small, or too doubtful.",
    "print": "I read “{words}” on {things}.",
    "question": "My question was about {things}.",
    "count": "That is too few: only {things}.",
    "any": "It could as well have been {things}.",
    "viewpoint": "From another point of view it would be {things}.",
}

_realise = Realiser()


class Explaining:
    def words(self, meaning: Meaning) -> tuple[MarkedWord, ...]:
        return marked_words(meaning)

    def role(self, name: str) -> str:
        return _ROLES.get(name, name)

    def noun(self, description: Description) -> str:
        """With what it is for, or the group that it makes. Nothing, if it names no kind."""
        if description.shape:
            return _realise.undetermined(Description(type=description.type, shape=description.shape))
        return description.type or " ".join(description.use)

    def parts(self, spoken: Iterable[str | Colour | Measure | Rank | Relation | Description]) -> str:
        """Of those that were judged together. A description is one that is excluded."""
        return " ".join(dict.fromkeys(map(_part, spoken)))

    def several(self, count: int, noun: str) -> str:
        return counted(count, noun)

    def things(self, names: Sequence[tuple[str, str]], count: int) -> str:
        """`names` are a phrase and a noun for each of the first few. Those with none of their own are counted."""
        alike = Counter(names).items()
        phrases = [phrase if phrase and same == 1 else counted(same, noun) for (phrase, noun), same in alike]
        rest = [f"{count - len(names):,} more"] if count > len(names) else []
        return listing([*phrases, *rest] or ["nothing"], "and")

    def finding(self, cause: Cause, words: str, effect: Effect, things: str) -> str:
        if cause == "noun" and not words:
            return f"With no noun to go by, it could be {things}."
        subject = _SUBJECTS.get(cause, "“{words}”").format(words=words)
        return _REMARKS.get(cause, _SENTENCES[effect]).format(subject=subject, words=words, things=things)

    def conclusion(self, things: str, outcome: Outcome | None, chance: float) -> str:
        """`chance` is that of a find. A landmark within a phrase has no outcome of its own."""
        endings = {"found": f", and I am {chance:.0%} sure", "ambiguous": ", and I cannot be sure what is meant"}
        return f"That leaves {things}{endings.get(outcome or '', '')}."

    def sentences(self, searches: Iterable[Search]) -> tuple[str, ...]:
        return tuple(
            sentence
            for search in searches
            for sentence in (f"I looked for “{search.phrase}”.", *(one.text for one in search.findings))
        )


def _part(spoken: str | Colour | Measure | Rank | Relation | Description) -> str:
    match spoken:
        case Colour():
            return colour_phrase([spoken])
        case Measure():
            return _realise.measure(spoken)
        case Rank():
            return _realise.rank(spoken)
        case Relation():
            return _realise.relation(spoken)
        case Description():
            return f"not {spoken.words}" if spoken.among is not None else _realise.denial(spoken)
    return spoken
