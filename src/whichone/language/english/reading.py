"""A request to its readings: by the grammar where that covers it, and else loosely."""

import re
from collections.abc import Mapping
from dataclasses import replace

from whichone.core import limits
from whichone.core.description import RELATED, Description, Determiner
from whichone.core.errors import InputError
from whichone.language.english import dictionary
from whichone.language.english.clauses import Clauses
from whichone.language.english.commands.vocabulary import SUBJECTS, WORDS
from whichone.language.english.compounds import is_participle
from whichone.language.english.inflection import singular
from whichone.language.english.lexicon import GRAMMAR, KNOWN_NOUNS, NOUNS, REQUESTS
from whichone.language.english.loose import targets, unnamed
from whichone.language.english.loose.attaching import attached
from whichone.language.english.loose.marking import spans_of
from whichone.language.english.loose.spans import Kind, Span
from whichone.language.english.loose.tidying import tidied
from whichone.language.english.loose.words import ARTICLES, LOOSE, Names, is_action, is_quality, is_thing, says_a_use
from whichone.language.english.parser import parse_words, words_within_limit
from whichone.language.english.requests import unwrap, without_goals

PLAUSIBLE_TARGET = 0.3
_LONGEST_LABEL = 6  # words of a terse phrase about a photo, such as "left guy red hat"
_CLOSED_CLASSES = frozenset(
    (
        *(*SUBJECTS, *WORDS["auxiliaries"], *WORDS["question_words"], *LOOSE["pronouns"], "whatever", "whichever"),
        *(alone for _, alone in GRAMMAR["possessives"].values()),
    )
)


class Reader:
    weights_file = targets.SHIPPED

    def __call__(
        self, text: str, names: Names | None = None, target_weights: Mapping[str, float] | None = None
    ) -> list[Description]:
        """The readings of a request, likeliest first. `target_weights` stand in for the shipped ones."""
        names = names or Names()
        found = readings(tidied(words_within_limit(text), names), None, names, None, target_weights)
        return [_other_than_excluded(reading) for reading in found]

    def check(self, text: str) -> None:
        """Refuse what no scene could answer."""
        if all(word in (",", "'s") for word in unwrap(words_within_limit(text))):
            raise InputError(f'the phrase "{text.strip()}" names nothing' if text.strip() else "the phrase is empty")

    def mentions(self, text: str, names: Names) -> list[tuple[Description, list[str]]]:
        """Each thing that is mentioned, with the cues by which the target is told from the others."""
        words = without_goals(tidied(words_within_limit(text), names))
        spans = spans_of(words, names)
        return [(unnamed.mention(words, spans, at), cues) for at, cues in _cues_of(words, spans, True).items()]

    def as_typed(self, stretch: str, text: str) -> str:
        """Some words of a request, with the hyphens and capitals that they had there."""
        found = re.search(r"[\W_]*".join(map(re.escape, stretch.split())), text, re.IGNORECASE)
        return found[0] if found else stretch


def readings(
    words: list[str],
    phrase: list[str] | None,
    names: Names,
    clauses: Clauses | None = None,
    target_weights: Mapping[str, float] | None = None,
) -> list[Description]:
    """`words` are all that was said, tidied, and `phrase` is the part that the grammar takes for the request."""
    said = without_goals(words)
    spans = spans_of(said, names)
    weights = targets.shipped_weights() if target_weights is None else target_weights
    # In a conversation or a command, "this" is something that has been brought up.
    loose = _loosely(said, spans, names, weights, may_be_unnamed=names.in_room and phrase is None)
    is_fragment = not any(span.meaning.type for span in spans) and not says_a_use(loose[0].use)
    may_recall = clauses and any(
        span.kind in (Kind.WORD, Kind.GLUE, Kind.RELATIVE) or span.meaning.attributes for span in spans
    )
    if names.in_room and not (may_recall or is_fragment):
        return loose
    try:
        strict = parse_words(unwrap(words) if phrase is None else phrase, names.nouns, clauses)
    except InputError:
        if not names.in_room:
            raise
        return loose
    if any(part.said for part in strict[0].parts()):
        return strict
    if names.has_pixels and (for_a_use := _by_its_use(strict[0])):
        return [for_a_use]
    is_garbled = _is_garbled(strict[0], loose[0], spans, names)
    if names.in_room:
        return strict if is_fragment and not (_is_spatial(loose[0]) or is_garbled) else loose
    knows_what_it_is = not clauses and _has_pronoun(strict[0]) and not _has_pronoun(loose[0]) and not is_fragment
    return loose if is_garbled or knows_what_it_is or _says_more(loose[0], strict[0], spans) else strict


def brought_up(remark: list[str], is_plural: bool, names: Names) -> list[Description]:
    """What a later "it" or "them" may mean. The rest of the remark need not describe it, so it is not `unheard`."""
    subject = remark[: _finite_verb_in(remark)]  # of "the plant on the right needs water"
    weights = {**targets.shipped_weights(), **targets.SEVERAL} if is_plural else targets.shipped_weights()
    found = _loosely(subject, spans_of(subject, names), names, weights)
    plain = (replace(one, relations=tuple(link for link in one.relations if link.name != RELATED)) for one in found)
    return [replace(one, unheard=(), use=()) for one in plain if _names_a_thing(one, names)]


def _finite_verb_in(words: list[str]) -> int | None:
    """Where one follows a subject of the third person. A copula does not count, since what follows it describes."""
    for at in range(1, len(words) - 1):
        may_be_one = words[at].endswith("s") and words[at] not in _CLOSED_CLASSES and words[at - 1] not in ARTICLES
        if may_be_one and words[at - 1] not in SUBJECTS and dictionary.uses(singular(words[at])).verb >= 0.6:
            return at
    return None


def _names_a_thing(description: Description, names: Names) -> bool:
    noun = description.type
    if noun is None:
        return description.proform is not None and description.is_modified
    return _is_a_name(noun, names) and not _has_a_word_of_grammar(noun.split(), names)


def _has_a_word_of_grammar(words: list[str], names: Names) -> bool:
    return any(word in _CLOSED_CLASSES and word not in KNOWN_NOUNS and word not in names.words for word in words)


def _by_its_use(strict: Description) -> Description | None:
    """The grammar takes the end of "something to sit on" for an attribute, which no picture shows."""
    uses = [text for text in strict.attributes if text.split()[0] in LOOSE["purposes"] and " " in text]
    if not uses or not (strict.proform == "thing" or strict.type in NOUNS["places"]):
        return None
    others = tuple(text for text in strict.attributes if text not in uses)
    determiner = Determiner.any(1) if strict.terse else strict.determiner  # "something": any will do
    use = ("to", *uses[0].removeprefix("to ").split())
    thing = replace(strict, determiner=determiner, type=None, proform="thing", attributes=others)
    return replace(thing, use=use) if says_a_use(use) else replace(thing, unheard=(" ".join(use),))  # "to put it out"


def _other_than_excluded(description: Description) -> Description:
    """Outside a conversation, "not the green one, the other one" says the same thing twice."""
    if not description.excluded:
        return description
    return replace(description, attributes=tuple(word for word in description.attributes if word != "other"))


def _has_pronoun(description: Description) -> bool:
    return any(part.type in LOOSE["pronouns"] for part in description.parts())


def _cues_of(words: list[str], spans: list[Span], may_be_unnamed: bool) -> dict[int, list[str]]:
    return targets.cues_of(words, spans) | (unnamed.cues_of(words, spans) if may_be_unnamed else {})


def _loosely(
    words: list[str], spans: list[Span], names: Names, weights: Mapping[str, float], may_be_unnamed: bool = False
) -> list[Description]:
    ranked = targets.likeliest_targets(_cues_of(words, spans, may_be_unnamed), weights)
    others = [at for at, chance in ranked[1:] if chance >= PLAUSIBLE_TARGET and at != unnamed.NEED]
    plausible = [at for at, _ in ranked[:1]] + [at for at in others if targets.may_stand_in(spans, at)]
    meant = [unnamed.described(words, spans, at, nest) for at in plausible for nest in (True, False)]
    found = [_sensible(one, names) for one in meant or [attached(words, spans, None, nest) for nest in (True, False)]]
    if sum(1 for _ in found[0].parts()) > limits.DESCRIPTION_PARTS:
        raise InputError(f"the phrase mentions too many things; the limit is {limits.DESCRIPTION_PARTS}")
    return list(dict.fromkeys(found))


def _sensible(description: Description, names: Names) -> Description:
    """A noun that names no thing was misread, and is no reason to say that there is none."""
    noun = description.type
    if noun is None or _is_a_name(noun, names) or _may_be_a_name(description):
        return description
    return replace(description, type=None, use=(), unheard=(*description.unheard, noun))


def _may_be_a_name(description: Description) -> bool:
    """After "the", any word that is mostly a noun will do, as will one that no dictionary has: "the calendar"."""
    noun = description.type or ""
    is_a_noun = dictionary.uses(noun).noun >= 0.6 or not dictionary.is_word(noun)
    return is_a_noun and not description.terse and noun not in (*REQUESTS["asides"], *LOOSE["wholes"], *LOOSE["parts"])


def _is_a_name(noun: str, names: Names) -> bool:
    head = noun.rpartition(" ")[2]
    is_physical = max(dictionary.thingness(noun), dictionary.thingness(head)) >= 0.1 and head not in REQUESTS["asides"]
    return noun in names.nouns or head in names.words or head in KNOWN_NOUNS or head in NOUNS["vague"] or is_physical


def _is_spatial(description: Description) -> bool:
    return bool(description.ranks or description.relations or description.stance)


def _says_more(loose: Description, strict: Description, spans: list[Span]) -> bool:
    """Whether it has what the grammar has no place for, or has dropped with another sentence."""
    if loose.stance or loose.number is not None or (loose.type is None and says_a_use(loose.use) and not strict.terse):
        return True
    about_things = [span.kind for span in spans if span.kind in (Kind.THING, Kind.PRONOUN, Kind.COPULA, Kind.STOP)]
    has_several_clauses = Kind.STOP in about_things[:-1] or Kind.COPULA in about_things
    is_fuller = _modifiers(loose) > _modifiers(strict) or strict.type is None
    return has_several_clauses and is_fuller and loose.type is not None


def _modifiers(description: Description) -> int:
    return sum(
        len(part.colours) + len(part.ranks) + len(part.excluded) + sum(one.name != RELATED for one in part.relations)
        for part in description.parts()
    )


def _is_garbled(strict: Description, loose: Description, spans: list[Span], names: Names) -> bool:
    """Whether the grammar has taken the wrong word for the noun, or has left text that nothing could judge."""
    own, other = ((part.type or "").rpartition(" ")[2] for part in (strict, loose))
    if not names.has_pixels and loose.ranks and _has_a_place_as_a_thing(strict, names):
        return True
    if own == other:
        return _has_stray_text(strict, loose, names)
    if not own:
        return other in names.words and not names.has_pixels and _has_stray_text(strict, loose, names)
    is_better = loose.type is not None and (_is_a_name(loose.type, names) or not names.has_pixels)
    is_known = own in names.words or own in KNOWN_NOUNS
    is_no_thing = not (is_known or is_thing(own))
    is_doubtful = is_no_thing or (is_action(own) and not is_known)
    if is_doubtful and (_names_a_thing(loose, names) or says_a_use(loose.use)) and _is_talk(strict, spans, names):
        return True
    if strict.terse and len(strict.words.split()) <= (_LONGEST_LABEL if names.has_pixels else 1):
        return False
    if is_no_thing:
        return is_better or bool(loose.unheard)
    # A thing may be only a landmark, but not where it opens a plain phrase: "a woman hugging an elephant".
    first = next((span for span in spans if span.kind in (Kind.THING, Kind.RELATION, Kind.STANCE)), spans[0])
    has_clauses = any(span.kind in (Kind.COPULA, Kind.STOP, Kind.PRONOUN) for span in spans[:-1])
    opens_with_target = first.meaning.type == loose.type and not first.meaning.terse
    return is_better and (first.kind is not Kind.THING or opens_with_target or (has_clauses and not strict.terse))


def _is_talk(strict: Description, spans: list[Span], names: Names) -> bool:
    """Whether the words are a sentence, and no label such as "left guy red hat"."""
    has_a_lead_in = any(span.kind is Kind.PAUSE and span.name == "," for span in spans[:2])  # "quick, a pen"
    has_an_object = any(text.split()[0] in ARTICLES for text in strict.attributes)  # "telly needs a wipe"
    return has_a_lead_in or has_an_object or _has_a_word_of_grammar((strict.type or "").split(), names)


def _has_a_place_as_a_thing(description: Description, names: Names) -> bool:
    """True of "in the corner" and "of the row"."""
    landmarks = (part.type for relation in description.relations for part in relation.landmarks)
    return any(noun in (*LOOSE["parts"], *LOOSE["groups"]) and noun not in names.nouns for noun in landmarks)


def _has_stray_text(strict: Description, loose: Description, names: Names) -> bool:
    free_text = [text.split() for part in strict.parts() for text in part.attributes]
    is_misread = any(one.name == RELATED and one.marker for one in loose.relations) or bool(loose.unheard)
    if names.has_pixels:  # the encoder can judge any words, unless they are about another thing
        return is_misread and any("the" in text and not names.words.isdisjoint(text) for text in free_text)
    return not all(_is_a_quality(text, names) for text in free_text)


def _is_a_quality(text: list[str], names: Names) -> bool:
    """True of "striped", "cardboard" and "turned off", which a closed scene would have listed."""
    is_listed = text[-1] in names.values
    is_describing = is_quality(text[0]) or is_participle(text[0]) or (len(text) == 1 and is_thing(text[0]))
    return is_listed or (is_describing and ARTICLES.isdisjoint(text))
