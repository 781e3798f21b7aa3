"""Say a request again of another thing: "and the bread too", "now do the same with the plate"."""

import re

from whichone.language.english.commands.cutting import goal_cuts
from whichone.language.english.commands.drafts import Draft
from whichone.language.english.commands.phrases import PhraseReader
from whichone.language.english.commands.repairs import is_plain_phrase, listed, takes_a_goal
from whichone.language.english.commands.vocabulary import CLASS_OF, PAUSES
from whichone.language.english.loose.words import ARTICLES, FUNCTION_WORDS, RELATIONS
from whichone.language.english.tokens import joined

_AGAIN = re.compile(
    r"(?:(?:ok|okay|thanks|good|great) )*"
    r"(?P<opening>(?:(?:and|now|then|next|also) )*(?:(?:do )?(?:the )?same (?:thing )?(?:with|for|to|goes for) )?)"
    r"(?P<thing>.+?)(?P<closing> (?:too|as well|also|next|then))?(?: please)?"
)


def further_thing(words: list[str], read: PhraseReader) -> list[str] | None:
    """None unless the words are a phrase with some mark that it adds to the last request."""
    found = _AGAIN.fullmatch(" ".join(word for word in words if word not in PAUSES))
    if found is None or not (found["opening"] or found["closing"]):
        return None
    thing = found["thing"].split()
    return thing if thing[0] in ARTICLES and is_plain_phrase(thing, read) else None


def repeated(draft: Draft, thing: list[str], read: PhraseReader) -> str | None:
    """None where that could be misread: the thing may bring its own goal, or the old roles cannot be told apart."""
    if draft.is_forbidden and not draft.is_denied:
        return f"do not touch {joined(thing)}"
    before, themes, after = listed(draft, read)
    has_own_goal = takes_a_goal(draft) and goal_cuts(thing, read)
    has_theme = bool(themes) and not any(at == 0 for at, _ in goal_cuts(draft.words, read))
    has_receiver = CLASS_OF.get(draft.verb) in ("giving", "carrying") and any(map(_is_two_phrases, themes))
    may_lose_a_role = has_receiver or any(word in ("with", "using") for words in themes for word in words)
    if has_own_goal or may_lose_a_role or not has_theme or len(draft.versions) > 1 or {"it", "them"} & set(after):
        return None
    verb = "bring me" if draft.is_wish else f"{'do not ' * draft.is_denied}{draft.verb}"
    return joined([verb, *before, *thing, *after])


def _is_two_phrases(words: list[str]) -> bool:
    """True of "Anna the bread"."""
    return any(
        words[at] in ARTICLES and not (RELATIONS.match(words, at - 1) or words[at - 1] in FUNCTION_WORDS)
        for at in range(1, len(words))
    )
