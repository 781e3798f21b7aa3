"""A line to the Command that stands of it."""

from collections.abc import Collection
from dataclasses import replace
from itertools import takewhile
from typing import Literal

from whichone.core import limits
from whichone.core.command import Command, Instruction, Place, Query
from whichone.core.errors import InputError
from whichone.language.english import dictionary
from whichone.language.english.clauses import Clauses, capitalised
from whichone.language.english.commands.asides import reservation_in
from whichone.language.english.commands.clauses import Clause, Mood, clauses_of
from whichone.language.english.commands.cutting import conjuncts
from whichone.language.english.commands.phrases import PhraseReader
from whichone.language.english.commands.places import read_place
from whichone.language.english.commands.queries import read_query
from whichone.language.english.commands.repeating import further_thing, repeated
from whichone.language.english.commands.roles import instruction_of
from whichone.language.english.commands.spelling import spoken_words
from whichone.language.english.commands.standing import Standing
from whichone.language.english.commands.vocabulary import PAUSES, VERBS, WORDS
from whichone.language.english.lexicon import REQUESTS, TALK, Phrases
from whichone.language.english.loose.words import ARTICLES, RANKS, RELATIONS, Names
from whichone.language.english.parser import words_within_limit
from whichone.language.english.tokens import joined, words_of

_PERMITTING = Phrases(WORDS["permitting"])
_OPENINGS = Phrases([*REQUESTS["courtesies"], *REQUESTS["connectives"], *TALK["remarks"], *PAUSES])


class Commands:
    speaker_labels, robot_labels = WORDS["speaker_labels"], WORDS["robot_labels"]

    def check(self, text: str) -> None:
        """Refuse what no scene could make a command of."""
        if not words_within_limit(text, "command"):
            raise InputError("the command is empty")

    def read(self, text: str, names: Names, people: Collection[str] = ()) -> Command:
        """`people` are those whom the conversation knows by name."""
        known = Clauses({*people, *capitalised(text)})
        names = replace(names, values={*names.values, *known.people}) if known.people else names
        read = PhraseReader(names, known)
        clauses = clauses_of(spoken_words(text, names), names)
        if sum(clause.mood is Mood.DIRECTIVE for clause in clauses) > limits.STEPS:
            raise InputError(f"the command has more than {limits.STEPS} steps, which is the limit")
        standing = _standing(clauses, read)
        return Command(
            tuple(instruction_of(draft, read) for draft in standing.drafts),
            tuple(dict.fromkeys(standing.doubts)) if standing.orders else (),
            None if standing.drafts or standing.withdrawn else _query(clauses, read),
            _talk(clauses),
            is_withdrawn=bool(standing.withdrawn) and not standing.drafts,
            is_revised=standing.is_revised,
            remarks=tuple(map(joined, standing.statements)),
            cue=_opening_cue(clauses),
            is_empty=all(clause.mood in (Mood.CUE, Mood.COURTESY) for clause in clauses),
        )

    def for_each_of(self, text: str, names: Names) -> str | None:
        """A request for the things of a bare list, such as "the cup and the laptop". None if the text is no list."""
        words = spoken_words(text, names)
        if "and" not in words:
            return None
        things = list(conjuncts(words, PhraseReader(names, Clauses()), is_forbidden=False))
        may_be_landmarks = any(RELATIONS.match(thing, at) for thing in things[:-1] for at in range(len(thing)))
        is_a_list = len(things) > 1 and all(thing[0] in ARTICLES for thing in things) and not may_be_landmarks
        return f"get {text}" if is_a_list else None

    def said_again(self, earlier: str, text: str, names: Names) -> str | None:
        """The earlier request, of the thing that "and the bread too" names. None if the text is not of that kind."""
        read = PhraseReader(names, Clauses())
        thing = further_thing(spoken_words(text, names), read)
        if thing is None:
            return None
        standing = _standing(clauses_of(spoken_words(earlier, names), names), read)
        return repeated(standing.drafts[0], thing, read) if len(standing.drafts) == 1 and not standing.doubts else None

    def reservation(self, answer: str, names: Names) -> str | None:
        """Of "the blue one, but not yet", the words "not yet"."""
        words = reservation_in(clauses_of(spoken_words(answer, names), names), PhraseReader(names, Clauses()))
        return joined(words) if words else None

    def allowed_by(self, text: str) -> str | None:
        """Of "you can touch it now", the order "touch it now". None if the line does not open by allowing."""
        words = words_of(text)
        found = _PERMITTING.match(words, _OPENINGS.skip(words, 0))
        return joined(words[found[1] :]) if found and words[found[1] :] and "?" not in text else None

    def only_handles(self, instruction: Instruction) -> bool:
        """Then to allow it is to ask for nothing: "you can move it now"."""
        return instruction.verb in VERBS["handling"] and instruction.readings[0].goal is None

    def only_assents(self, words: list[str]) -> bool:
        """Of what follows a "yes": "do it" does, but "the blue one" and "later" do not."""
        return set(words) <= {*WORDS["assent"], *PAUSES}

    def chooses(self, instruction: Instruction) -> bool:
        """Whether its verb may only say which is meant, as in "take the left one"."""
        return instruction.verb in VERBS["choosing"] and instruction.particle is None

    def may_open_a_phrase(self, instruction: Instruction) -> bool:
        """Whether its verb may be none, as in "hand on hip" and "lower box"."""
        roles, verb = instruction.readings[0], instruction.verb
        is_terse = all(reading.terse for theme in roles.themes for reading in theme.readings[:1])
        has_other_use = dictionary.uses(verb).verb < 0.3 or RANKS.match([verb]) is not None
        return has_other_use and is_terse and not (roles.recipient or instruction.particle or instruction.forbidden)

    def relation_in(self, there: Place) -> str:
        """Of a place with no landmark of its own: "on top", "inside", or plain "there"."""
        return next((name for name in ("on", "in") if there.words.startswith(name)), "to")

    def place(self, text: str, names: Names, vague: Place | None) -> Place | None:
        """The answer to "where to?", or to "which corner?" about a `vague` place. None if the text is neither."""
        words = [word for word in spoken_words(text, names) if word not in (*PAUSES, "please")]
        read = PhraseReader(names, Clauses())
        if vague is None:
            is_a_thing = read.mentions_a_thing(words) and words[0] in ARTICLES
            return read_place(["to"] * is_a_thing + words, read.of_goal, names) if words else None
        sides = [word for word in words if word not in ("and", "one", "in", "at", "on", "the", vague.relation)]
        region = read_place(["in", "the", *sides, vague.relation], read.of_goal, names)
        return replace(region, landmarks=vague.landmarks) if region and region.sides else None


def _standing(clauses: list[Clause], read: PhraseReader) -> Standing:
    standing = Standing(read)
    for clause in clauses:
        standing.take(clause)
    standing.finish()
    return standing


def _opening_cue(clauses: list[Clause]) -> Literal["cancel", "repair"] | None:
    opening = takewhile(lambda clause: clause.mood in (Mood.CUE, Mood.COURTESY), clauses)
    cues = {clause.name for clause in opening if clause.mood is Mood.CUE and clause.words[0] not in WORDS["surprise"]}
    return "cancel" if "cancel" in cues else "repair" if cues - {"hesitation"} else None


def _query(clauses: list[Clause], read: PhraseReader) -> Query | None:
    """Of the last question, with any fragments that go on from it."""
    start = next((at for at in reversed(range(len(clauses))) if clauses[at].mood is Mood.QUESTION), None)
    if start is None:
        return None
    words = list(clauses[start].words)
    for clause in clauses[start + 1 :]:
        if clause.mood is not Mood.FRAGMENT or clause.opens_sentence:
            break
        words += [*clause.link, *clause.words]
    return read_query(words, read)


def _talk(clauses: list[Clause]) -> str | None:
    if any(clause.mood is not Mood.COURTESY for clause in clauses):
        return None
    return next((clause.name for clause in reversed(clauses) if clause.name), None)
