"""Find the referring phrase in a request: "could you pass me the cup, thanks" holds "the cup"."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from whichone.core.description import ADJUNCTS
from whichone.language.english import dictionary
from whichone.language.english.inflection import singular
from whichone.language.english.lexicon import BASIC_COLOUR, GRAMMAR, KNOWN_NOUNS, REQUESTS, Phrases, is_person

_OPENERS, _SOFTENERS, _WISHES = (Phrases(REQUESTS[name]) for name in ("openers", "softeners", "wishes"))
_PARTICLES, _COURTESIES, _ENDERS = (Phrases(REQUESTS[name]) for name in ("particles", "courtesies", "enders"))
_ARTICLES = {"the", "a", "an", "my", "your", "both", "all", "every", "some", "these", "those", "this"}
_MOVING = frozenset((*REQUESTS["giving"], *REQUESTS["moving"], *REQUESTS["placing"]))
_SUBJECTS = ("i", "you", "we", "it", "he", "she", "they", "what")
_NOT_VERBS = {
    *_ARTICLES,
    *BASIC_COLOUR,
    *(word for name in ("links", "negations", "place_leads", "portions", "fillers") for word in GRAMMAR[name]),
    *(phrase.split()[0] for name in ("relations", "distances") for group in GRAMMAR[name].values() for phrase in group),
    *(word for lists in GRAMMAR["places"].values() for group in lists for word in group),
    *_SUBJECTS,
    *REQUESTS["enders"],
    "to",
}
_PLACES = Phrases(
    phrase for name, own in GRAMMAR["relations"].items() if name not in (*ADJUNCTS, "without") for phrase in own
)


def unwrap(words: list[str]) -> list[str]:
    """The words of the phrase itself. Empty if the text is all courtesy."""
    if phrase := requested(words):
        return phrase
    bare = [
        phrase for sentence in sentences_of(words) if (phrase := _without_cue(sentence[_after_courtesies(sentence) :]))
    ]
    with_noun = [phrase for phrase in bare if any(singular(word) in KNOWN_NOUNS for word in phrase)]
    return (with_noun or bare or [[]])[-1]


def requested(words: list[str]) -> list[str]:
    """The phrase that the plainest request asks for. Empty if the words hold no request."""
    asked = [request for sentence in sentences_of(words) for request in _requests(sentence)]
    for _, phrase in sorted(asked, key=lambda request: -request[0]):
        if phrase and not (phrase[-1] in REQUESTS["asides"] and phrase[0] in ("a", "some", "your")):
            return phrase
    return []


def without_goals(words: list[str]) -> list[str]:
    """The same words, but that a request to move a thing ends with the thing."""
    kept = []
    for sentence in sentences_of(words):
        verbs = [word for word, following in pairwise(sentence) if following in (*_ARTICLES, *REQUESTS["particles"])]
        moves = not _MOVING.isdisjoint(verbs)
        phrase = requested(sentence) if moves else []
        starts = (at for at in range(len(sentence)) if phrase and sentence[at : at + len(phrase)] == phrase)
        start = next(starts, None)
        kept += [*(sentence if start is None else sentence[: start + len(phrase)]), "."]
    return kept


def sentences_of(words: list[str]) -> list[list[str]]:
    return [list(run) for is_end, run in groupby(words, lambda word: word == ".") if not is_end]


def _requests(sentence: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Every reading of a part of the sentence as a request, with how plainly it is one."""
    for start in range(len(sentence)):
        opens_clause = start == 0 or sentence[start - 1] in (",", "please", "so", "then", "and", "but", "robot", "now")
        opens_sentence = start == _after_courtesies(sentence)
        verb = _SOFTENERS.skip(sentence, start)
        if opener := _OPENERS.match(sentence, start):
            verb = _SOFTENERS.skip(sentence, opener[1])
            if not _ends_noun_phrase(sentence, start):
                yield 3, _object_of(sentence, verb)
        elif (opens_clause or opens_sentence) and _is_imperative(sentence, verb, opens_sentence):
            yield 2, _object_of(sentence, verb)
        elif (opens_clause or opens_sentence) and (wish := _WISHES.match(sentence, start)):
            is_relative = sentence[start] in ("which", "where") and not _is_preamble(sentence[:start])
            if opens_sentence or not is_relative:
                yield 1, _trimmed(sentence[wish[1] :])


def _without_cue(sentence: list[str]) -> list[str]:
    """The phrase in a sentence that has no known form of request: all of it, or what somebody talks their way up to."""
    if sentence and sentence[0].split("'")[0] in _SUBJECTS:
        for start in range(len(sentence) - 1, 0, -1):
            before = sentence[start - 1]
            is_landmark = before not in ("is", "are") and (before in _NOT_VERBS or before.endswith("ing"))
            if sentence[start] in _ARTICLES and not is_landmark:
                return _trimmed(sentence[start:])
    return _trimmed(sentence)


def _ends_noun_phrase(sentence: list[str], start: int) -> bool:
    """Whether "you can" here begins a relative clause, as in "the cup that you can reach"."""
    return start > 0 and sentence[start] == "you" and sentence[start - 1] in {"that", "which", "one", *KNOWN_NOUNS}


def _is_preamble(words: list[str]) -> bool:
    return not words or words[0] not in _ARTICLES


def _is_imperative(sentence: list[str], verb: int, opens_sentence: bool) -> bool:
    if verb + 1 >= len(sentence):
        return False
    word, after = sentence[verb], _PARTICLES.skip(sentence, verb + 1)
    if word in REQUESTS["verbs"] and (word not in KNOWN_NOUNS or sentence[verb + 1] in ("me", "us", "over")):
        return True
    # Any other verb gives itself away by the article or pronoun that follows: "water the plant", "wash it".
    if word in _NOT_VERBS or word.endswith("ing") or is_person(word) or word.isdigit():
        return False
    is_phrasal = dictionary.uses(word).verb > 0.3 and not _PLACES.match(sentence, verb + 1)  # "rinse out"
    if after > verb + 1 and not (is_phrasal or word in ("turn", "switch", "go", "walk", "reach", "search", "clean")):
        return False
    has_object = after < len(sentence) and sentence[after] in (*_ARTICLES, "it", "them")
    return has_object and (opens_sentence or sentence[verb - 1] == "please")


def _object_of(sentence: list[str], verb: int) -> list[str]:
    start, action = _PARTICLES.skip(sentence, verb + 1), "".join(sentence[verb : verb + 1])
    if action in REQUESTS["giving"] and sentence[start + 1 : start + 2] in (["the"], ["a"], ["my"]):
        start += sentence[start] not in (*_NOT_VERBS, "half")  # "give Anna the cup"
    phrase = _trimmed(sentence[start:])
    if phrase[:1] in (["is"], ["are"]):  # "tell me where is the cup"
        phrase = phrase[1:]
    if action in (*REQUESTS["giving"], *REQUESTS["moving"], *REQUESTS["placing"]):
        for position, word in enumerate(phrase[1:-1], 1):
            if word in ("into", "onto") or (word == "to" and _is_goal(phrase, position, action)):
                return phrase[:position]
    if action in REQUESTS["placing"] and not {"away", "down", "back", "aside", "here", "there"} & set(sentence[verb:]):
        return phrase[: _last_place(phrase)]
    return [word for word in phrase if action not in REQUESTS["placing"] or word not in ("away", "aside")]


def _is_goal(phrase: list[str], to: int, action: str) -> bool:
    """Whether this "to" says where the thing is to go, unlike in "next to" or "give me the cup to the left"."""
    is_side = bool({"left", "right"} & set(phrase[to + 1 : to + 4]))
    is_bound = _PLACES.match(phrase, to - 1) or phrase[to - 1] in ("closest", "nearest", "closer", "nearer")
    opens_a_purpose = (
        phrase[to - 1].endswith("thing") and dictionary.uses(phrase[to + 1]).verb > 0.5
    )  # "something to eat"
    return not (is_bound or opens_a_purpose or (is_side and action in REQUESTS["giving"]))


def _last_place(phrase: list[str]) -> int:
    """Where the last place starts. With "put", that is where the thing is to go."""
    at, last = 1, len(phrase)
    while at < len(phrase):
        place = _PLACES.match(phrase, at)
        is_noun = phrase[at - 1] == "the"  # "right", in "on the right in front of it"
        at, last = (place[1], at) if place and not is_noun else (at + 1, last)
    return last


def _after_courtesies(sentence: list[str]) -> int:
    start = 0
    while start < len(sentence) and not _OPENERS.match(sentence, start):
        if sentence[start] in (",", *REQUESTS["connectives"]):
            start += 1
        elif courtesy := _COURTESIES.match(sentence, start):
            start = courtesy[1]
        else:
            break
    return start


def _trimmed(words: list[str]) -> list[str]:
    """Cut off what follows the phrase: thanks, reasons, a second thing to do."""
    for position, word in enumerate(words):
        following = words[position + 1 : position + 3]
        next_step = word == "and" and (following[1:] in (["it"], ["them"]) or following[:1] == ["then"])
        new_clause = word == "," and following[:1] in (["i"], ["it"], ["you"], ["we"], ["they"])
        courtesy = _COURTESIES.match(words, position)
        # "To me" closes a request unless it belongs to "closest to me".
        polite = courtesy and not (word == "to" and words[position - 1] in _NOT_VERBS)
        if position and (next_step or new_clause or polite or _ENDERS.match(words, position)):
            words = words[:position]
            break
    while words and words[-1] in (",", "is", "are", "and", "up", "over", "down", "off", "please", "then"):
        if words[-1] in ("up", "down", "off", "over") and len(words) > 1 and words[-2].endswith(("ing", "ed", "cut")):
            break
        words = words[:-1]
    return words
