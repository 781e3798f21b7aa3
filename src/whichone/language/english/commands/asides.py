"""What the other words of a line mean for its request: whether they postpone it, add to it or are harmless."""

from itertools import dropwhile

from whichone.language.english import dictionary
from whichone.language.english.commands.clauses import Clause, Mood
from whichone.language.english.commands.cutting import without_manner
from whichone.language.english.commands.phrases import PhraseReader, is_pronoun
from whichone.language.english.commands.vocabulary import CONDITIONS, OBJECTS, SUBJECTS, WORDS, word_at
from whichone.language.english.inflection import singular
from whichone.language.english.lexicon import TALK
from whichone.language.english.loose.marking import spans_of
from whichone.language.english.loose.spans import Kind
from whichone.language.english.loose.words import FUNCTION_WORDS, LOOSE, NEGATIONS, RELATIONS

_POINTING_BACK = frozenset((*OBJECTS, "that", "this", "which", "mind", "you"))


def reservation_in(answer: list[Clause], read: PhraseReader) -> list[str] | None:
    """The words of an answer that may put off its request, or take that back: "the blue one, but not yet"."""
    said = [*dropwhile(lambda clause: clause.mood in (Mood.CUE, Mood.COURTESY), answer)]
    if said and (start := time_in(said[0].words, read)):
        return said[0].words[start:]
    if said and is_unreal(said[0], read):
        return said[0].words
    rest = [clause for clause in said[1:] if clause.mood is not Mood.COURTESY]
    return next((clause.words for clause in rest if _holds_back(clause, clause is rest[-1], read)), None)


def _holds_back(clause: Clause, is_last: bool, read: PhraseReader) -> bool:
    if clause.mood is Mood.CUE:
        return clause.name == "cancel" or (is_last and clause.name == "repair")
    if clause.mood is Mood.DIRECTIVE:
        return clause.directive is not None and not clause.directive.verb
    if clause.mood is Mood.FRAGMENT:
        return is_unreal(clause, read) or without_manner(clause.words) == ["not"]
    return is_unreal(clause, read) or not (describes_it(clause.words, read) or is_harmless(clause, False, read))


def time_in(words: list[str], read: PhraseReader) -> int | None:
    """Where words such as "in ten minutes" begin."""
    at = next((at for at, word in enumerate(words) if word in WORDS["times"] and word not in read.names.words), None)
    if at is None or words[at + 1 : at + 2] == ["'s"] or (words[at] == "night" and _names_a_thing(words[at:], read)):
        return None
    leads = [start for start in range(max(at - 3, 1), at) if words[start] in ("in", "at", "on", "by", "next", "every")]
    is_counted = leads and not read.mentions_a_thing(words[leads[-1] : at])
    return leads[-1] if is_counted else at or None


def _names_a_thing(words: list[str], read: PhraseReader) -> bool:
    """True of "night stand" and "night light"."""
    return any(read.names.name_at(words, start) for start in (0, 1) if len(words) > 1)


def afterthought_in(words: list[str]) -> int | None:
    """Where a last clause begins that no list has: "take the cup cancle that", "take it, but not right now"."""
    if (main := without_manner(words))[-1:] == ["not"]:
        return len(main) - 1
    if denial := next((at for at in range(1, len(words)) if words[at : at + 2] == ["not", "to"]), None):
        return denial if dictionary.uses(word_at(words, denial + 2)).verb >= 0.3 else None
    is_a_clause = len(words) > 3 and is_pronoun(words[-1:]) and words[-2] not in FUNCTION_WORDS
    is_relative = any(word in (*LOOSE["relatives"], "to", *SUBJECTS) for word in words[1:-2])
    return len(words) - 2 if is_a_clause and not (is_relative or RELATIONS.match(words[-2:])) else None


def is_unreal(clause: Clause, read: PhraseReader) -> bool:
    """Whether it makes a request depend on something, or makes it only imagined."""
    words = clause.words
    if clause.mood is Mood.CONDITION:
        opening = CONDITIONS.match(words)
        return not (
            opening and words[0] in ("if", "when", "whenever") and set(words[opening[1] :]) <= set(WORDS["polite"])
        )
    is_inverted = words[0] in ("should", "were", "had") and word_at(words, 1) not in ("i", "we")  # "should it rain"
    is_timed = clause.mood is Mood.FRAGMENT and any(word in WORDS["times"] for word in words)
    is_supposed = any(word in WORDS["supposing"] for word in words[:3]) or words[:2] in (
        ["what", "if"],
        ["let's", "say"],
    )
    return is_inverted or is_timed or is_supposed or (clause.mood is not Mood.STANCE and "if" in words)


def describes_it(words: list[str], read: PhraseReader) -> bool:
    """True of "it is the blue one" and "they are by the sink"."""
    if words[0] not in ("it", "they", "its") or word_at(words, words[0] != "its") not in LOOSE["copulas"]:
        return False
    said = [span for span in spans_of(words, read.names) if span.kind not in (Kind.PRONOUN, Kind.COPULA)]
    first = next((span for span in said if span.kind is not Kind.GLUE), None)
    is_placed = first is not None and (
        first.kind in (Kind.RELATION, Kind.THING) or first.meaning.colours or first.meaning.ranks
    )
    return bool(is_placed) and not any(span.kind in (Kind.WORD, Kind.NOT) for span in said)


def is_harmless(clause: Clause, is_statement: bool, read: PhraseReader) -> bool:
    """Whether a clause that follows a request, and is not `is_unreal`, cannot be taking it back."""
    words = clause.words
    if clause.mood in (Mood.REASON, Mood.STANCE, Mood.CONDITION):
        return True
    if clause.mood is not Mood.REMARK or any(NEGATIONS.match(words, at) for at in range(len(words))):
        return False
    state = words[-1]
    is_a_need = words[:2] == ["i", "am"] and len(words) <= 4 and dictionary.uses(state).adjective >= 0.5
    is_content = state in TALK["remarks"] or state in ("ok", "okay", "done", "full", "enough", "wrong", "sorry")
    is_a_wish = words[:3] in (["i", "want", "to"], ["i", "need", "to"], ["i", "need", "it"], ["i", "want", "it"])
    names_one = any(singular(word) in read.names.words for word in words)
    is_about_another_thing = is_statement and names_one and _POINTING_BACK.isdisjoint(words)
    return (is_a_need and not is_content) or (is_a_wish and "myself" not in words) or is_about_another_thing
