"""Cut a line into clauses, with or without punctuation, and say what each does."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from whichone.language.english import dictionary
from whichone.language.english.commands.cutting import trimmed
from whichone.language.english.commands.directives import Directive, directive_at, opens_an_object
from whichone.language.english.commands.vocabulary import (
    CLASS_OF,
    CONDITIONS,
    CORRECTIONS,
    CUES,
    HESITATION,
    MANNER,
    OBJECTS,
    PAUSES,
    REASONS,
    SUBJECTS,
    TALK,
    WORDS,
    word_at,
)
from whichone.language.english.determiners import numeral
from whichone.language.english.lexicon import BASIC_COLOUR, GRAMMAR, REQUESTS, Phrases
from whichone.language.english.lexicon import TALK as ANSWERS
from whichone.language.english.loose.words import ARTICLES, FUNCTION_WORDS, LOOSE, RANKS, RELATIONS, STANCES, Names

_LINKS = (*PAUSES, "and", "but", "or", "nor", "then", "so")
_COURTESIES = Phrases([*REQUESTS["courtesies"], *WORDS["manner"], *ANSWERS["remarks"], *ANSWERS["yes"], "anyway"])
_WONDERING = Phrases(WORDS["wondering"])
_FRAMES, _CLOSING_CUES = Phrases([*CORRECTIONS["frames"], *CORRECTIONS["narrowing"]]), Phrases(CORRECTIONS["closing"])
_POLITE = ("can", "could", "would", "will", "you", "please", "just")


class Mood(Enum):
    DIRECTIVE = auto()
    QUESTION = auto()
    REMARK = auto()  # it has a subject and a verb
    FRAGMENT = auto()  # it has neither
    CONDITION = auto()
    REASON = auto()
    STANCE = auto()
    COURTESY = auto()
    CUE = auto()  # of a correction or a cancellation


@dataclass(frozen=True)
class Clause:
    mood: Mood
    words: list[str]
    link: list[str]  # the pauses and conjunctions before it
    directive: Directive | None = None  # its `end` counts from the clause's start
    name: str = ""  # of a cue or a courtesy

    @property
    def opens_sentence(self) -> bool:
        return "." in self.link


def clauses_of(words: list[str], names: Names) -> list[Clause]:
    clauses: list[Clause] = []
    words, at = _with_cue_in_front(words), 0
    while True:
        start = at
        while word_at(words, at) in _LINKS and not (CUES.match(words, at) or (at and REASONS.match(words, at))):
            at += 1
        if at == len(words):
            return clauses
        rest, link = words[at:], words[start:at]
        clauses.append(_lead_to_a_correction(rest, link, clauses) or _clause(rest, link, names))
        at += len(clauses[-1].words)


def has_verb(words: list[str]) -> bool:
    """Whether some verb is the main one, and not that of "which is red"."""
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if word in LOOSE["relatives"] and (before or word == "which" or RELATIONS.match(words, 2)):
            return False
        is_modal = word in WORDS["auxiliaries"] and not (word == "can" and after not in ("be", "not", "wait"))
        is_finite = bool(before) and word.endswith("s") and dictionary.uses(word).verb >= 0.7
        if is_modal or is_finite or (word in SUBJECTS and not before):
            return True
    return False


def _with_cue_in_front(words: list[str]) -> list[str]:
    """ "The red cup, the blue one rather" becomes "the red cup, I mean the blue one"."""
    said = trimmed(words)
    at = next((at for at in range(len(said)) if (cue := _CLOSING_CUES.match(said, at)) and cue[1] == len(said)), 0)
    before = trimmed(said[:at])
    start = max((after for after, word in enumerate(before, 1) if word in PAUSES), default=0)
    new = before[start:]
    is_a_phrase = start > 1 and (_opens_a_phrase(new, 0) or RELATIONS.match(new)) and not has_verb(new)
    return [*before[: start - 1], ",", "i", "mean", *new] if is_a_phrase and not CUES.match(new) else words


def _lead_to_a_correction(words: list[str], link: list[str], earlier: list[Clause]) -> Clause | None:
    """Words that are a cue only after a request: "no, how about the blue one", "wrong cup, the blue one"."""
    if not any(clause.mood is Mood.DIRECTIVE for clause in earlier):
        return None
    if words[0] == "wrong" and word_at(words, 2) in PAUSES:
        return Clause(Mood.CUE, words[:2], link, name="repair")
    frame = _FRAMES.match(words)
    if not (frame and _opens_a_phrase(words, frame[1])):
        return None
    last = next(clause for clause in reversed(earlier) if clause.mood is not Mood.COURTESY)
    if last.mood is Mood.CUE and last.name != "hesitation":
        return Clause(Mood.CUE, words[: frame[1]], link, name="repair")
    narrows = frame[0] in CORRECTIONS["narrowing"] and set(link) <= set(PAUSES)
    return Clause(Mood.CUE, words[:1], link, name="hesitation") if narrows else None


def _opens_a_phrase(words: list[str], at: int) -> bool:
    return word_at(words, at) in ARTICLES or word_at(words, at) in BASIC_COLOUR


def _clause(words: list[str], link: list[str], names: Names) -> Clause:
    """The clause that the words begin with."""

    def until_next(mood: Mood, skipped: int = 1, directive: Directive | None = None) -> Clause:
        end = next((at for at in range(skipped, len(words)) if _begins(words, at, mood, names)), len(words))
        return Clause(mood, words[:end], link, directive)

    asked = next((at for at, word in enumerate(words) if word not in _POLITE), 0)
    if (talk := TALK.match(words)) and word_at(words, talk[1]) in ("", *PAUSES, "robot", "please"):
        return Clause(Mood.COURTESY, words[: talk[1]], link, name=talk[0])
    if talk and talk[0] == "thanks" and word_at(words, talk[1]) in ("for", "a"):
        return replace(until_next(Mood.COURTESY, talk[1] + 1), name=talk[0])
    directive, cue = directive_at(words, 0, names), _cue_at(words, 0, names)
    if not cue and (lead := _COURTESIES.match(words)) and (CUES.match(words, lead[1]) or ("",))[0] == "cancel":
        return Clause(Mood.COURTESY, words[: lead[1]], link)  # in "okay never mind", nobody is told not to mind
    wondering = _WONDERING.match(words, asked)
    if wondering and not (directive and directive.end > wondering[1]):  # but "I wonder if you could open it"
        return until_next(Mood.QUESTION, wondering[1] + 2)
    if cue and directive and CUES.match(words, cue[1]):  # "actually make that the cup"
        directive = None
    if cue and not (directive and (directive.end > cue[1] or _has_own_words(words, cue))):
        return Clause(Mood.CUE, words[: cue[1]], link, name=cue[0])
    if directive:
        return until_next(Mood.DIRECTIVE, directive.end, directive)
    if _is_a_stance(words):
        return until_next(Mood.STANCE, 3)
    if reason := REASONS.match(words):
        return until_next(Mood.REASON, reason[1] + 1)
    if (condition := CONDITIONS.match(words)) and not (condition[0] == "when" and words[1:2] in (["is"], ["did"])):
        return until_next(Mood.CONDITION, condition[1] + 2)
    courtesy = _COURTESIES.match(words)
    is_tag = courtesy and words[0] in WORDS["auxiliaries"] and word_at(words, courtesy[1]) not in ("", *PAUSES)
    if courtesy and not is_tag:
        return Clause(Mood.COURTESY, words[: courtesy[1]], link)
    if _is_a_question(words, link):
        return until_next(Mood.QUESTION, 2)
    clause = until_next(Mood.FRAGMENT)
    return until_next(Mood.REMARK) if has_verb(clause.words) else clause


def _has_own_words(words: list[str], cue: tuple[str, int]) -> bool:
    """True of "wait by the door", where "wait" is no cue."""
    return cue[0] != "cancel" and cue[1] == 1 and word_at(words, 1) in ("by", "for", "at", "here", "there", "near")


def _is_a_stance(words: list[str]) -> bool:
    opening = next((at for at, word in enumerate(words) if word not in ("if", "when", "while", "as", "you", "are")), 0)
    found = STANCES.match(words, opening)
    return (
        found is not None
        and words[opening] not in ("from", "in")
        and (opening == 0 or "you" in words[:opening] or words[opening].endswith("ing"))
    )


def _is_a_question(words: list[str], link: list[str]) -> bool:
    if words[0] == "which" and link == [","]:  # ", which is red"
        return False
    if words[0] in (*WORDS["question_words"], "when") or words[:2] == ["count", "the"]:
        return True
    if words[0] in ("is", "has") and link[-1:] == ["and"]:  # "it is red and is the nearest"
        return False
    has_subject = opens_an_object(words, 1) or word_at(words, 1) in (*SUBJECTS, "there", "anyone", "anybody", "not")
    return words[0] in WORDS["auxiliaries"] and (has_subject or words[0] in ("is", "are", "did", "does"))


def _cue_at(words: list[str], at: int, names: Names) -> tuple[str, int] | None:
    if words[at] == HESITATION:
        return "hesitation", at + 1
    found = CUES.match(words, at)
    if found is None:
        return None
    before, following = word_at(words, at - 1), word_at(words, found[1])
    is_in_a_phrase = before in (*ARTICLES - {"that", "this"}, "with", "has", "have", "is", "bus") or following == "than"
    is_a_name = (names.name_at(words, at) or ("", False, 0))[2] > found[1] or " ".join(
        words[at : found[1]]
    ) in names.nouns
    lacks_something = (
        words[at : found[1]] == ["no"]
        and following not in BASIC_COLOUR
        and not (numeral(before) and numeral(following))
        and (following.isdecimal() or (names.name_at(words, found[1]) and not directive_at(words, found[1], names)))
    )
    is_relative = at > 0 and before not in PAUSES and words[at] == "i" and following in ("", *PAUSES)
    if is_in_a_phrase or is_a_name or lacks_something or is_relative:
        return None
    return found[0], found[1] + (found[0] == "cancel" and words[found[1] :][:1] in (["that"], ["it"]))


def _begins(words: list[str], at: int, mood: Mood, names: Names) -> bool:
    """Whether the next clause begins here. `mood` is that of the one that would end."""
    word, before = words[at], words[at - 1]
    if word in _LINKS or _cue_at(words, at, names):
        return True
    is_governed = before in ARTICLES - {"that", "this"} or before in (*LOOSE["relatives"], "to", "of", "'s")
    if before == "that" and at > 1 and _is_verb_or_particle(words[at - 2]):
        is_governed = False  # "forget that"
    if is_governed or (before in BASIC_COLOUR and word not in ("do", "i")):
        return False
    if mood is Mood.DIRECTIVE and (CONDITIONS.match(words, at) or REASONS.match(words, at)):
        return True
    directive = directive_at(words, at, names) if _may_follow(before, names) or _is_a_state(words[:at]) else None
    if directive and _is_unmistakable(directive, words, at, mood):
        return True
    return mood is Mood.DIRECTIVE and _has_new_subject(words, at)


def _is_verb_or_particle(word: str) -> bool:
    return word in CLASS_OF or word in WORDS["particles"]


def _may_follow(before: str, names: Names) -> bool:
    """Whether a request can begin after this word without a pause. After "says" or "will" it cannot."""
    if before in ("you", *SUBJECTS, "not", "never", *WORDS["auxiliaries"]) and before != "can":
        return False
    if before in names.words or before in OBJECTS:
        return True
    return dictionary.uses(before).verb < 0.5 and not (RELATIONS.match([before]) and before not in WORDS["particles"])


def _is_unmistakable(directive: Directive, words: list[str], at: int, mood: Mood) -> bool:
    """Without a pause, "pick up the cup" may be what somebody was seen to do, and "place" the end of a name."""
    if MANNER.match(words, at) and not directive.verb:
        return False
    if directive.is_wish or words[at] == "you":  # "the cup you can see", "the one I want"
        follows_a_refusal = directive.is_wish and words[:3] == ["i", "do", "not"] and words[at + 1] == words[3]
        return opens_an_object(words, directive.end) and (mood is Mood.DIRECTIVE or follows_a_refusal)
    is_complete = _is_a_state(words[:at]) or (mood is Mood.CONDITION and at > 2)
    if directive.is_denied:
        return words[at] != "not" and (mood in (Mood.DIRECTIVE, Mood.FRAGMENT) or words[at] == "please" or is_complete)
    after = directive.end + (word_at(words, directive.end) in (*WORDS["particles"], "to", "for"))
    if words[at] == "to" or not opens_an_object(words, after):
        return False
    is_direct = after == directive.end and dictionary.uses(directive.verb).verb >= 0.5
    is_plain = directive.verb in CLASS_OF or (is_direct and directive.verb not in GRAMMAR["adjectives"])
    if mood is Mood.DIRECTIVE:
        return is_plain and not (
            RANKS.match(words, at) or words[at] in ("rest", "stand", "stack", "set", "pile", "step", "head")
        )
    is_for_the_speaker = word_at(words, directive.end) in ("me", "us") and directive.verb in CLASS_OF
    follows_a_refusal = words[0] == "of" and at > 2  # "instead of the saw get the drill"
    is_marked = directive.is_asked or words[at] == "just"
    is_due = is_for_the_speaker or is_complete or follows_a_refusal
    return is_marked or (is_plain and is_due and mood is not Mood.QUESTION)


def _is_a_state(words: list[str]) -> bool:
    """True of "the saw is broken" and "I am done with the drill", which no verb can go on from."""
    at = next((at for at, word in enumerate(words) if word in ("am", "is", "are")), 0)
    state = words[at + 1 :]
    if not (at and state) or state[-1] in (*FUNCTION_WORDS, *SUBJECTS, "me"):
        return False
    takes_a_verb = any(word == "to" or word.endswith("ing") or word in LOOSE["relatives"] for word in state)
    is_quoting = any(dictionary.lemma(word, "verb") in (*WORDS["saying"], "call", "name") for word in words)
    return not (takes_a_verb or is_quoting)


def _has_new_subject(words: list[str], at: int) -> bool:
    """True in "get the cup I changed my mind", but not in "get the cup I bought"."""
    word, following = words[at], word_at(words, at + 1)
    if word in ("it", "they", "there", "he", "she") and following in WORDS["auxiliaries"]:
        return True
    if word not in ("i", "we"):
        return False
    for later in range(at + 1, len(words)):
        if words[later] in _LINKS or RELATIONS.match(words, later):
            return following == "am"
        if later > at + 1 and opens_an_object(words, later):
            return True
    return following == "am" and word_at(words, at + 2) not in ("holding", "pointing", "after", "looking")
