"""Apply a correction, such as "no, the blue one" or "sorry, on the shelf", to the instruction that it concerns."""

from collections.abc import Sequence

from whichone.language.english import associations
from whichone.language.english.commands.cutting import goal_cuts
from whichone.language.english.commands.drafts import Draft
from whichone.language.english.commands.phrases import PhraseReader
from whichone.language.english.commands.places import read_place
from whichone.language.english.commands.vocabulary import CLASS_OF, PLACES, WORDS
from whichone.language.english.lexicon import BASIC_COLOUR, senses
from whichone.language.english.loose.marking import spans_of
from whichone.language.english.loose.spans import Kind, Span
from whichone.language.english.loose.words import RANKS, RELATIONS

_SIDES = ("left", "right")


def repair(drafts: Sequence[Draft], new: list[str], read: PhraseReader) -> bool:
    """Whether the words could be fitted into one of the drafts, which then has them."""
    spans = [span for span in spans_of(new, read.names) if span.end > span.start]
    bare = [word for word in new if word not in ("the", "one", "hand")]
    if len(bare) == 1 and "one" not in new and _swap_word(drafts, bare[0]):
        return True
    if spans and spans[0].kind is Kind.THING and not (spans[0].meaning.terse and RELATIONS.match(new)):
        return _swap_thing(drafts, new, spans[0], read)
    if read_place(new, read, read.names) or (spans and spans[0].kind in (Kind.RELATION, Kind.QUALITY)):
        drafts[-1].versions = [_with_place(drafts[-1], words, new, read) for words in drafts[-1].versions]
        return True
    return False


def _swap_word(drafts: Sequence[Draft], new: str) -> bool:
    """For a colour, a side or a particle in the place of its like."""
    classes = (BASIC_COLOUR, _SIDES, ("top", "bottom"), WORDS["particles"])
    alike = next((own for own in classes if new in own), ())
    for draft in reversed(drafts):
        if places := [at for at, word in enumerate(draft.words) if word in alike]:
            draft.versions = [[*draft.words[:at], new, *draft.words[at + 1 :]] for at in reversed(places)]
            return True
    return False


def _with_place(draft: Draft, words: list[str], new: list[str], read: PhraseReader) -> list[str]:
    """It replaces the place that opens with the same word, or else the goal, or else what said where the thing is."""
    cuts = [at for at, _ in goal_cuts(words, read)] or [at for at in range(len(words)) if RELATIONS.match(words, at)]
    alike = [at for at in cuts if words[at] == new[0]]
    moving = [at for at in cuts if words[at] in PLACES["directional"]]
    cut = (moving[:1] or alike[-1:] or (cuts[-1:] if takes_a_goal(draft) else cuts[:1]) or [len(words)])[0]
    return [*words[:cut], *new]


def _swap_thing(drafts: Sequence[Draft], new: list[str], head: Span, read: PhraseReader) -> bool:
    mentions = [
        (draft, span)
        for draft in reversed(drafts)
        for span in reversed(spans_of(draft.words, read.names))
        if span.kind is Kind.THING and span.end > span.start
    ]
    if not mentions:
        return False
    best = max(_likeness(span, head) for _, span in mentions)
    draft = next(draft for draft, span in mentions if _likeness(span, head) == best)
    rivals = [span for own, span in mentions if own is draft and _likeness(span, head) == best]
    if head.meaning.type:  # a drill is likelier to take the place of a hammer than of a tray
        closeness = associations.closeness(head.meaning.type, [span.meaning.type or "thing" for span in rivals])
        rivals = [rivals[at] for at in (-closeness).argsort(kind="stable")]
    draft.versions = [_swapped(draft, old, new, head, read) for old in rivals]
    return True


def _likeness(old: Span, new: Span) -> int:
    was, now = old.meaning, new.meaning
    has_same_noun = bool(was.type and now.type and senses(was.type.split()[-1]) & senses(now.type.split()[-1]))
    is_alike = now.type is None and bool((was.colours and now.colours) or (was.ranks and now.ranks))
    return 2 * has_same_noun + is_alike


def _swapped(draft: Draft, old: Span, new: list[str], head: Span, read: PhraseReader) -> list[str]:
    """The old phrase goes with all its modifiers. Its noun stays if the new one has none."""
    words, noun = draft.words, (old.meaning.type or "").split()
    if head.meaning.type is None and noun and "other" in new[: head.end]:
        new = ["the", *noun, ",", "not", *words[old.start : old.end]]
    elif head.meaning.type is None and noun and head.meaning.proform == "one":
        has_one = new[head.end - 1] in ("one", "ones")
        noun = [words[old.end - 1]] if has_one and new[head.end - 1] == "ones" else noun
        new = [*new[: head.end - has_one], *noun, *new[head.end :]]
    elif head.meaning.terse and not (head.meaning.colours or RANKS.match(new)):
        new = [*old.meaning.opener.split(), *new]
    cuts = [at for at, _ in goal_cuts(words, read) if at >= old.end] if takes_a_goal(draft) else []
    moving = [at for at in cuts if words[at] in PLACES["directional"]]
    is_in_goal = any(at < old.start for at, _ in goal_cuts(words, read)) and not moving
    particles = [len(words) - 1] if words[-1] in WORDS["particles"] and len(words) > old.end else []
    end = (
        len(words) if is_in_goal and takes_a_goal(draft) else (moving[:1] or cuts[-1:] or particles or [len(words)])[0]
    )
    return [*words[: old.start], *new, *words[end:]]


def takes_a_goal(draft: Draft) -> bool:
    has_motion = any(word in PLACES["directional"] for word in draft.words)
    return CLASS_OF.get(draft.verb) in ("putting", "moving", "dropping") or (has_motion and "next" not in draft.words)
