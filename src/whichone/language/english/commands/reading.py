"""A line to the Command that stands of it."""

from collections.abc import Collection
from dataclasses import replace

from whichone.core import limits
from whichone.core.command import Command, Query
from whichone.core.errors import InputError
from whichone.language.english.clauses import Clauses, capitalised
from whichone.language.english.commands.clauses import Clause, Mood, clauses_of
from whichone.language.english.commands.phrases import PhraseReader
from whichone.language.english.commands.places import read_place
from whichone.language.english.commands.queries import read_query
from whichone.language.english.commands.roles import instruction_of
from whichone.language.english.commands.spelling import spoken_words
from whichone.language.english.commands.standing import Standing
from whichone.language.english.commands.vocabulary import CUES, WORDS
from whichone.language.english.loose.words import Names
from whichone.language.english.tokens import joined


class Commands:
    speaker_labels, robot_labels = WORDS["speaker_labels"], WORDS["robot_labels"]

    def read(self, text: str, names: Names, people: Collection[str] = ()) -> Command:
        """`people` are those whom the conversation knows by name."""
        known = Clauses({*people, *capitalised(text)})
        names = replace(names, values={*names.values, *known.people}) if known.people else names
        read = PhraseReader(names, known)
        clauses = clauses_of(spoken_words(text, names), names)
        if sum(clause.mood is Mood.DIRECTIVE for clause in clauses) > limits.STEPS:
            raise InputError(f"the command has more than {limits.STEPS} steps, which is the limit")
        standing = Standing(read)
        for clause in clauses:
            standing.take(clause)
        standing.finish()
        return Command(
            tuple(instruction_of(draft, read) for draft in standing.drafts),
            tuple(dict.fromkeys(standing.doubts)) if standing.orders else (),
            None if standing.drafts or standing.withdrawn else _query(clauses, read),
            _talk(clauses),
            is_withdrawn=bool(standing.withdrawn) and not standing.drafts,
            is_revised=standing.is_revised,
            remarks=tuple(map(joined, standing.statements)),
        )

    def is_a_place(self, text: str, names: Names) -> bool:
        """Whether it answers "where to?"."""
        words = [word for word in spoken_words(text, names) if word not in (",", ".", "please")]
        return bool(words) and read_place(words, PhraseReader(names, Clauses()), names) is not None

    def opens_with_a_repair(self, text: str, names: Names) -> bool:
        cue = CUES.match(spoken_words(text, names))
        return cue is not None and cue[0] != "cancel"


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
