"""Put an instruction in the plain form from which its roles are read."""

from dataclasses import replace

from whichone.language.english import dictionary
from whichone.language.english.commands.directives import opens_an_object
from whichone.language.english.commands.drafts import Draft
from whichone.language.english.commands.exceptions import with_each_excepted
from whichone.language.english.commands.vocabulary import CLASS_OF, VERBS, WORDS, word_at
from whichone.language.english.lexicon import KNOWN_NOUNS, NOUNS


def plain(draft: Draft) -> Draft:
    for step in (
        _without_refused_theme,
        _with_plain_exception,
        _with_own_verb,
        _with_full_verb,
        _as_stacking,
        _with_whole_place,
    ):
        draft = step(draft)
    return draft


def _without_refused_theme(draft: Draft) -> Draft:
    """Of "not the cup but the bowl" the bowl is left, and "neither the cup nor the bowl" forbids both."""
    words = draft.words
    at = int(word_at(words, 0) in ("me", "us", *WORDS["particles"]))
    if draft.is_forbidden or word_at(words, at) not in ("not", "neither", "none", "no", "nothing"):
        return draft
    if "but" in words[at:-1]:
        cut = words.index("but", at)
        refused, meant = words[at + 1 : cut], words[cut + 1 :]
        if meant[:2] == ["the", "other"] and meant[2:] in ([], ["one"], refused[-1:]):
            meant = ["the", *refused[-1:], ",", "not", *refused]
        return replace(draft, versions=[[*words[:at], *meant]])
    refused = words[at + 1 + (word_at(words, at + 1) == "of") :]
    refused = refused if opens_an_object(refused, 0) or not refused else ["any", *refused]
    return replace(draft, versions=[[*words[:at], *refused]], is_denied=True, is_forbidden=True)


def _with_plain_exception(draft: Draft) -> Draft:
    return replace(draft, versions=[*map(with_each_excepted, draft.versions)])


def _with_own_verb(draft: Draft) -> Draft:
    """To use a knife to cut the cake is to cut the cake with it."""
    words = draft.words
    purposes = [at for at in range(1, len(words) - 2) if words[at] == "to" and opens_an_object(words, at + 2)]
    if draft.verb != "use" or not purposes or draft.is_forbidden:
        return draft
    at = purposes[0]
    return replace(draft, verb=words[at + 1], versions=[[*words[at + 2 :], "using", *words[:at]]])


def _with_full_verb(draft: Draft) -> Draft:
    """To give the table a quick wipe is to wipe it."""
    words = draft.words
    at = next((at for at in (len(words) - 2, len(words) - 3) if at > 0 and words[at] in ("a", "an")), None)
    if draft.verb != "give" or at is None or words[0] in ("me", "us") or words[-1] in KNOWN_NOUNS:
        return draft
    is_an_act = dictionary.uses(words[-1]).verb >= 0.5
    return replace(draft, verb=words[-1], versions=[words[:at]]) if is_an_act else draft


def _as_stacking(draft: Draft) -> Draft:
    """To build a tower of the blocks is to stack them. The tower is not there to be found."""
    words = draft.words
    if draft.verb not in VERBS["making"] or word_at(words, 0) != "a" or word_at(words, 1) not in NOUNS["stacks"]:
        return draft
    parts = next((at for at in range(2, len(words)) if words[at] not in ("with", "of", "out", "from", "using")), 2)
    return replace(draft, verb="stack", versions=[words[parts:]])


def _with_whole_place(draft: Draft) -> Draft:
    """In "open the fridge and put the milk in", the place is the one just named. Nobody knows where "back" is."""
    if draft.words[-1:] == ["in"] and draft.follows_another and CLASS_OF.get(draft.verb) == "putting":
        return replace(draft, versions=[[*draft.words[:-1], "inside"]])
    is_a_return = draft.verb in ("go", "come") and draft.words == ["back"]
    return replace(draft, versions=[[]]) if is_a_return else draft
