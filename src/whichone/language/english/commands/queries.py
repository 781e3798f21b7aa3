"""Read a question to the robot: where a thing is, whether there is one, how many, whose, and the like."""

import re

from whichone.core.command import Form, Query
from whichone.language.english.commands.phrases import PhraseReader, is_pronoun
from whichone.language.english.commands.vocabulary import WORDS
from whichone.language.english.loose.marking import spans_of
from whichone.language.english.loose.spans import Kind
from whichone.language.english.loose.words import ARTICLES, RELATIONS

_WRAPPING = re.compile(
    rf"^(?:(?:can|could|would|will|you|please|just) )*(?:{'|'.join(WORDS['wondering'])}) (?:if |whether )?"
)
_IS, _SEE = "(?:is|are|was|were)", "(?:(?:do|can) you see|have you seen|do we have|have we got|do you have)"
_CHANGED = "(?:new|gone|changed?|missing|different|disappeared|been (?:added|removed|taken))"
# Each form, and the phrase that it asks about.
_FORMS: list[tuple[Form, str, str]] = [
    ("changes", rf"(?:what|(?:{_IS}|has|did) (?:there )?anything)(?: (?:is|are|has|have|was))? {_CHANGED}\b.*", ""),
    ("where", r"where (?:did|has|have) (.+) (?:go|gone|got to)", r"\1"),
    ("where", rf"where (?:{_IS}|(?:can|do) (?:i|we) find|did \w+ (?:put|leave)) (.+)", r"\1"),
    ("where", rf"where (?:(?:i|we) (?:put|left) (.+)|(.+) {_IS})", r"\1\2"),
    ("where", r"where (?:can|could|do|should) (?:i|we) (.+)", r"something to \1"),
    (
        "how many",
        rf"how many (?:of the )?(.+?) (?:{_IS} there|there {_IS}|{_SEE}|you (?:can )?see)(.*)",
        r"all \1\2",
    ),
    ("how many", r"(?:how many|count) (?:(?:of )?the )?(.+)", r"all \1"),
    ("whether", rf"(?:{_IS} there|there {_IS}|{_SEE}) (.+?)(?: (?:here|anywhere|around|left))?", r"\1"),
    ("whose", rf"(?:whose {_IS}|who owns|to whom does|who does) (.+?)(?: belong(?: to)?)?", r"\1"),
    ("whose", rf"whose (.+) {_IS} (this|that|these|those)", r"\2 \1"),
    ("whose", rf"whose (.+) {_IS} (?:it|they)", "it"),
    ("whose", rf"whose (\w+) {_IS} the (.*\bone\b.*)", r"the \2"),
    ("whose", rf"whose (.+) {_IS} (.+)", r"the \1 \2"),
    ("colour", rf"(?:what|which) colou?r {_IS} (.+)", r"\1"),
    ("colour", rf"what {_IS} the colou?r of (.+)", r"\1"),
    ("what", rf"what (?:(?:do|can) you see|{_IS} (?:there|here))(.*)", r"everything\1"),
    ("what", r"what (?:are you|you are) (?:holding|carrying)", "everything you are holding"),
    ("what", rf"what {_IS} (it|(?:this|that)(?: one| thing)?)", r"\1"),
]


def read_query(words: list[str], read: PhraseReader) -> Query | None:
    """None if it is only a suggestion, as "how about the blue one" is."""
    text = _WRAPPING.sub("", " ".join(words))
    for form, pattern, about in _FORMS:
        if found := re.fullmatch(pattern, text):
            phrase = found.expand(about).split()
            return Query(form, read(phrase) if phrase else None)
    first, verb, *rest = [*text.split(), ""][: max(len(text.split()), 2)]
    is_copula = re.fullmatch(_IS, verb)
    if first in ("what", "who") and is_copula and rest and rest[0] not in ARTICLES:
        is_a_place = RELATIONS.match(rest) or rest[0] in ("to", "left", "right")
        return Query("what", read(["everything", *rest])) if is_a_place else Query("other")
    if first in ("what", "how") and verb == "about":
        return None
    if first == "which" or (first == "what" and is_copula and _is_ranked(rest, read)):
        return Query("which")
    return _claim([verb, *rest], read) if re.fullmatch(_IS, first) else Query("other")


def _is_ranked(words: list[str], read: PhraseReader) -> bool:
    """True of "the largest thing on the desk"."""
    return bool(words) and any(reading.ranks and not reading.unheard for reading in read(words).readings[:1])


def _claim(words: list[str], read: PhraseReader) -> Query:
    """Of "the laptop on" and "the cup on the table". The last modifier is what is asked."""
    spans = [span for span in spans_of(words, read.names) if span.end > span.start]
    if not spans or not (spans[0].kind is Kind.THING or is_pronoun(words[:1])):
        return Query("other")
    later = [span.start for span in spans[1:] if span.kind in (Kind.RELATION, Kind.QUALITY, Kind.WORD)]
    cut = later[-1] if later else len(words) - 1
    if not 0 < cut < len(words):
        return Query("other")
    return Query(
        "is", read(words[:cut]), read(["the", "thing", *["that", "is"] * (len(words) - cut == 1), *words[cut:]])
    )
