"""Compare what a phrase says of a thing with what statements have said."""

import re
from collections.abc import Collection
from dataclasses import replace

from whichone.core.description import Description, Relation, Said
from whichone.core.meaning import Act, Statement
from whichone.language.english import dictionary
from whichone.language.english.inflection import singular
from whichone.language.english.lexicon import GRAMMAR
from whichone.language.english.place_words import has_cue


def stem(word: str) -> str:
    """The same for all its forms. It need not be a word: "liked" and "likes" give "lik"."""
    lemma = dictionary.lemma(word, "verb")
    base = lemma if dictionary.uses(word).verb else singular(word)
    return base if base == IS else re.sub(r"(.)\1$", r"\1", base.removesuffix("e"))


IS, OWNS = "be", "own"
LEAVING = ("leave", "exit")
_REMOVING = ("off", "out")
_PRONOUNS, _SOMEBODY = ("i", "we", "you"), ("he", "she", "they")


class Facts:
    """A `fact` is what a statement has said."""

    def ownership(self, owner: str) -> Said:
        return Said(OWNS, owner)

    def denial(self, fact: Said) -> Said:
        return replace(fact, negated=not fact.negated)

    def names_an_owner(self, fact: Said) -> bool:
        return fact.verb == OWNS and not fact.negated

    def is_a_name(self, person: str) -> bool:
        return person not in (*_PRONOUNS, *_SOMEBODY)

    def as_described(self, statement: Statement) -> Description:
        """The thing, with what it is said to be."""
        states = (word for fact in statement.said if fact.verb == IS and not fact.negated for word in fact.extras)
        return statement.about.plus(Description(attributes=tuple(states)))

    def is_a_mishap(self, verb: str) -> bool:
        """True of "drop". To forbid that leaves one free to move the thing with care."""
        return verb in GRAMMAR["mishaps"]

    def needs_a_place(self, act: Act) -> bool:
        """Not so of "drop it" and "put it down"."""
        return act.particle not in ("down", *_REMOVING) and act.verb not in ("drop", "release", "lower")

    def is_leaving(self, act: Act) -> bool:
        """If its theme is a room."""
        return act.verb in LEAVING and act.kind != "handle"

    def without_staying(self, act: Act) -> Act:
        """ "Stay in the kitchen" is a ban on leaving it, and "stay here" one on going anywhere."""
        if (act.kind, act.mood) not in (("go", "order"), ("handle", "ban")) or act.verb not in ("stay", "remain"):
            return act
        if not (act.landmarks or act.themes):
            return Act("go", "go", mood="ban")
        is_within = any(one.name == "in" and (act.kind == "go" or has_cue(one, "within")) for one in act.goal)
        return Act("other", "leave", act.landmarks, mood="ban") if is_within else act

    def only_removes(self, act: Act) -> bool:
        """True of "take it off the tray" and "get it out", but not of "take one from the tray"."""
        says_so = act.particle in _REMOVING or (act.source and set(act.words.lower().split()) & set(_REMOVING))
        return act.kind in ("take", "bring") and bool(says_so) and not (act.goal or act.recipient)

    def state_after(self, act: Act) -> str | None:
        """The word for what its theme then is."""
        return {"open": "open", "close": "closed", "switch": act.particle}.get(act.action)

    def verb_of(self, deed: Said) -> str:
        """The dictionary form of its stem."""
        spellings = (deed.verb, f"{deed.verb}e", deed.verb + deed.verb[-1:])
        return max(spellings, key=lambda word: dictionary.uses(word).verb * (stem(word) == stem(deed.verb)))

    def is_any_deed(self, deed: Said) -> bool:
        """True of "what did you do?"."""
        return self.verb_of(deed) == "do"

    def is_holding(self, deed: Said) -> bool:
        return stem(deed.verb) in map(stem, GRAMMAR["relations"]["holding"])

    def turn_of(self, deed: Said) -> int | None:
        """Which of several deeds it is: 0 for "first", -1 for "last" and -2 for "the one before"."""
        turns = {stem(word): turn for turn, word in enumerate(GRAMMAR["ordinals"])}
        turns |= {stem(word): -count for word, count in GRAMMAR["from_the_end"].items()} | {stem("before"): -2}
        said = [turns[word] for word in map(stem, deed.extras) if word in turns]
        return None if not said else said[0] if len(said) == 1 else -max(*said, 1) - 1  # "second to last"

    def is_recent(self, deed: Said) -> bool:
        return "just" in deed.extras

    def answers(self, fact: Said, asked: Said) -> bool:
        """Whether "Anna bought it yesterday" makes a thing "the one that she has bought"."""
        is_anybody = asked.subject is None or (asked.subject in _SOMEBODY and fact.subject not in (None, *_PRONOUNS))
        same_deed = fact.verb == asked.verb and fact.negated == asked.negated
        # "For Anna" is not "for Bob", but a detail that only one of the two has contradicts nothing.
        details_differ = fact.extras and asked.extras and set(fact.extras).isdisjoint(asked.extras)
        return (is_anybody or _is_same_person(fact.subject, asked.subject)) and same_deed and not details_differ

    def mentioners(self, asked: Said) -> Collection[str | None]:
        """Whose mentions make "the one you talked about" true. Nobody's, for any other kind of verb."""
        if asked.negated or asked.verb not in map(stem, GRAMMAR["mentioning"]):
            return ()
        return ("i", "you") if asked.subject == "we" else (asked.subject,)

    def gives_attribute(self, fact: Said, attribute: str) -> bool:
        """For "the broken cup", "the sugar jar" and "the recommended book"."""
        wanted = {stem(word) for word in attribute.split() if word not in GRAMMAR["glue"]}
        stated = (fact.verb,) if fact.subject else (fact.verb, *fact.extras)
        return bool(wanted) and not fact.negated and wanted <= {*stated, *map(stem, stated)}

    def gives_relation(self, fact: Said, relation: Relation) -> bool:
        """For "the jar with the sugar", and for "the cup from Anna", with which she may have done anything."""
        noun = next((landmark.type or "" for landmark in relation.landmarks), "")
        if relation.name in ("of", "from") and fact.subject:
            return _is_same_person(fact.subject, noun.rpartition(" ")[2])
        return relation.name in ("with", "holding", "of") and not fact.subject and self.gives_attribute(fact, noun)


def _is_same_person(first: str | None, second: str | None) -> bool:
    """A name that has been read as a noun has lost what looked like a plural ending: "James"."""
    return singular(first or "") == singular(second or "")
