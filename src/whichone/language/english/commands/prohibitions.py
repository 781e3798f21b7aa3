"""Put a prohibition in its plain form, "do not touch the kettle", however it is wrapped up."""

import re
from collections.abc import Sequence

from whichone.language.english import dictionary
from whichone.language.english.commands.vocabulary import CLASS_OF, CONDITIONS, REASONS, VERBS, WORDS
from whichone.language.english.loose.words import ARTICLES, FUNCTION_WORDS, Names

_OPENING = r"(?:^|(?<=[.,] ))"
_ADVERB = r"(?:(?:still|also|just|ever|\w+ly) )?"
_PASSIVE = re.compile(_OPENING + r"([^.,]+?) (?:must|should|may|can|is|are) (?:not|never) (?:to )?be (\w+(?:ed|en))\b")
_AS_A_FACT = re.compile(
    _OPENING + r"((?:the|my|that|this|those|these) [^.,]+?) "
    r"(?:(?:is|are) (?:off limits|out of bounds)"
    r"|(?:stays?|(?:must|should) stay) (?:put|there|where (?:it is|they are)))\b"
)
_OF_A_PLACE = re.compile(_OPENING + r"nothing (?:goes|(?:must|should|may|can|is to) go)\b")
_OF_EVERYBODY = re.compile(_OPENING + r"(?:nobody|no one) (?:(?:must|should|may|is(?: allowed)? to) )?(\w+)")
_WRAPPED = re.compile(
    r"(?:^|(?<=[.,] )|(?<= but | and ))(?P<frame>(?:(?! but | and )[^.,])*?)\b"
    r"(?:(?:not|never) to|to (?:not|never)"
    rf"|you {_ADVERB}are {_ADVERB}(?:not|never) \w+(?:ed|t) to"
    rf"|you {_ADVERB}(?P<modal>can|may|must|should|will|would|do|did) {_ADVERB}(?:not|never)) (?P<verb>\w+)"
)
_NO_ACTS = ("thinking", "finding", "avoiding")


def with_plain_bans(spelt: str, names: Names) -> str:
    spelt = _PASSIVE.sub(lambda found: f"do not {dictionary.lemma(found[2], 'verb')} {found[1]}", spelt)
    spelt = _AS_A_FACT.sub(r"do not touch \1", spelt)
    spelt = _OF_A_PLACE.sub("do not put anything", spelt)
    spelt = _OF_EVERYBODY.sub(_for_the_robot, spelt)
    return _WRAPPED.sub(lambda found: _unwrapped(found, names), spelt)


def _for_the_robot(found: re.Match[str]) -> str:
    """ "Nobody touches the kettle" forbids, while "nobody touched it" and "nobody likes it" only tell."""
    verb = dictionary.lemma(found[1], "verb")
    return (
        f"do not {verb}"
        if found[1].startswith(verb) and not found[1].endswith("ed") and _is_known_act(verb)
        else found[0]
    )


def _unwrapped(found: re.Match[str], names: Names) -> str:
    frame, verb = found["frame"].split(), found["verb"]
    if not frame:  # "you can't miss it" and "you didn't bring it" forbid nothing
        is_a_ban = _is_known_act(verb) and found["modal"] not in ("did", "would")
    else:
        is_a_verb = verb not in FUNCTION_WORDS and dictionary.uses(verb).verb > 0 and CLASS_OF.get(verb) not in _NO_ACTS
        is_a_condition = "if" in frame and found["modal"] != "did"  # as against "it would be best if you didn't"
        is_a_ban = is_a_verb and not is_a_condition and _only_leads_up(frame, names)
    return f"do not {verb}" if is_a_ban else found[0]


def _is_known_act(verb: str) -> bool:
    return verb in VERBS["handling"] or CLASS_OF.get(verb, "thinking") not in _NO_ACTS


def _only_leads_up(frame: Sequence[str], names: Names) -> bool:
    """True of "I told you" and "it is important that". It names no thing, asks nothing and orders no act."""
    is_an_aside = frame[0] in (*WORDS["question_words"], "do", "did") or CONDITIONS.match(frame) or REASONS.match(frame)
    has_a_thing = any(word in ARTICLES - {"that"} or word in names.words or word.endswith("thing") for word in frame)
    has_a_verb = any(word == "is" or dictionary.uses(word).verb >= 0.3 for word in frame)
    is_denied = "not" in frame or "never" in frame
    return has_a_verb and not (is_an_aside or has_a_thing or is_denied or any(map(_is_known_act, frame)))
