"""Whether a request or a prohibition begins at some word, and what its verb is."""

from dataclasses import dataclass

from whichone.language.english import dictionary
from whichone.language.english.commands.vocabulary import (
    CLASS_OF,
    CONDITIONS,
    CUES,
    LEADS,
    OBJECTS,
    PAUSES,
    VERBS,
    WISHES,
    WORDS,
    word_at,
)
from whichone.language.english.determiners import numeral
from whichone.language.english.lexicon import BASIC_COLOUR, GRAMMAR, KNOWN_NOUNS, Phrases
from whichone.language.english.loose.words import ARTICLES, FUNCTION_WORDS, RANKS, RELATIONS, STANCES, Names

_AVOIDING = Phrases(VERBS["avoiding"])
_MOSTLY = 0.5  # the share of a word's uses that makes it a verb without more evidence


@dataclass(frozen=True)
class Directive:
    verb: str  # the lemma. It is empty in a bare "don't"
    end: int  # where the verb's own words begin
    is_denied: bool = False
    is_asked: bool = False  # something such as "could you" or "please" marks it as a request
    is_wish: bool = False  # "I need the cup"


def directive_at(words: list[str], start: int, names: Names) -> Directive | None:
    if wish := _wish_at(words, start):
        return wish
    at, leads = _after_leads(words, start, names)
    word = word_at(words, at)
    is_denied = "denying" in leads or ("denying_gerund" in leads and word.endswith("ing"))
    is_asked = "asking" in leads or "please" in words[start:at]
    if wish := _wish_at(words, at) if not is_denied else None:
        return wish
    if avoiding := _avoiding_at(words, start, at, names) if not is_denied else None:
        return avoiding
    is_a_ban = is_denied and words[start:at] != ["not"]  # and no modifier, as in "not holding a cup"
    takes_a_gerund = is_a_ban or not {"mind", "about"}.isdisjoint(words[start:at]) or (at == 0 and _is_a_title(words))
    verb = dictionary.lemma(word, "verb") if takes_a_gerund and word.endswith("ing") else word
    if is_a_ban and word in ("", *PAUSES):
        return Directive("", at, is_denied=True)
    if "denying_gerund" in leads and not is_denied:
        return Directive("stop", start + 1) if words[start] == "stop" and word in ARTICLES - {"that"} else None
    if CLASS_OF.get(verb) == "thinking" or ("allowing" in leads and verb not in CLASS_OF and not is_denied):
        return None
    is_due = "asking" in leads or "allowing" in leads or is_a_ban
    if not _is_a_verb(verb, words, at + 1, is_due, names):
        return None
    return Directive(verb, at + 1, is_denied, is_asked or "allowing" in leads)


def opens_an_object(words: list[str], at: int) -> bool:
    word = word_at(words, at)
    is_counted = numeral(word) is not None and word_at(words, at + 1) not in ("", *PAUSES)
    return word in ARTICLES or word in OBJECTS or is_counted or word_at(words, at + 1) == "'s"


def _wish_at(words: list[str], at: int) -> Directive | None:
    found = WISHES.match(words, at)
    if found is None or word_at(words, found[1]) in ("to", "you", "help", "", *PAUSES):
        return None
    return Directive(found[0], found[1], is_asked=True, is_wish=True)


def _after_leads(words: list[str], at: int, names: Names) -> tuple[int, set[str]]:
    leads = set()
    while True:
        word, following = word_at(words, at), word_at(words, at + 1)
        is_a_first_verb = word in ("go", "come") and _is_a_second_verb(following, words, at + 2, names)
        is_inverted = "denying" in leads and word in ("you", "are", "should", "must")  # "on no account should you"
        if found := LEADS.match(words, at):
            leads.add(found[0])
            at = found[1]
        elif word == "mind" and following.endswith("ing") and not leads:  # "mind passing the salt?"
            leads.add("asking")
            at += 1
        elif (_is_an_adverb(word) and (leads or not CUES.match([word]))) or is_a_first_verb or is_inverted:
            at += 1
        else:
            return at, leads


def _is_an_adverb(word: str) -> bool:
    return word.endswith("ly") and dictionary.uses(word).adverb >= _MOSTLY


def _is_a_second_verb(word: str, words: list[str], after: int, names: Names) -> bool:
    """True of "get" in "go get the cup"."""
    return dictionary.uses(word).verb >= _MOSTLY and _is_a_verb(word, words, after, False, names)


def _avoiding_at(words: list[str], start: int, at: int, names: Names) -> Directive | None:
    """A verb such as "avoid" may have been passed over as a lead, as it is in "avoid touching"."""
    for first in range(start, at + 1):
        if (found := _AVOIDING.match(words, first)) and found[1] >= at:
            following = word_at(words, found[1])
            if found[0] in ("careful", "be careful") and following in ("", *PAUSES):
                return None
            if not (following.endswith("ing") and dictionary.uses(following).verb >= _MOSTLY):
                return None if found[0] in names.nouns else Directive(found[0], found[1])
    return None


def _is_a_title(words: list[str]) -> bool:
    """True of "putting the cup in the sink", where that is all."""
    has_subject_or_verb = any(word in (*WORDS["auxiliaries"], "'s", "i") for word in words)
    return CLASS_OF.get(dictionary.lemma(words[0], "verb")) in ("putting", "moving") and not has_subject_or_verb


def _is_a_verb(verb: str, words: list[str], after: int, is_due: bool, names: Names) -> bool:
    """Where none is due, a word gives itself away as a verb by what follows: "water the plant"."""
    if not verb.isalpha() or verb in FUNCTION_WORDS or verb in WORDS["auxiliaries"] or verb in BASIC_COLOUR:
        return False
    if CONDITIONS.match([verb]):
        return False
    share, following = dictionary.uses(verb).verb, word_at(words, after)
    is_plain = dictionary.lemma(verb, "verb") == verb or verb in CLASS_OF
    if not is_plain or (dictionary.is_word(verb) and not share):
        return False
    if is_due:
        return True
    if verb not in CLASS_OF and (RANKS.match([verb]) or RELATIONS.match(words, after - 1) or numeral(verb)):
        return False
    if opens_an_object(words, after) and not (following in ("that", "which") and _is_a_noun(verb, names)):
        return bool(share) or following in ("the", "it", "them")
    is_a_name = (names.name_at(words, after - 1) or ("", False, 0))[2] > after
    if _is_a_noun(verb, names) or is_a_name or following in ("", *PAUSES, "of", "'s", *WORDS["auxiliaries"]):
        return False
    if following in WORDS["particles"] and opens_an_object(words, after + 1) and not RELATIONS.match(words, after):
        return bool(share)  # "dust off the lamp"
    if verb in GRAMMAR["adjectives"] or (verb == "close" and following in ("to", "by")):
        return False
    return verb in CLASS_OF or (share >= _MOSTLY and not STANCES.match(words, after - 1))


def _is_a_noun(word: str, names: Names) -> bool:
    return word in names.nouns or (word in KNOWN_NOUNS and word not in CLASS_OF)
