"""Apply a correction, such as "no, the blue one" or "sorry, on the shelf", to the instruction that it concerns."""

from collections.abc import Sequence

from whichone.language.english import associations
from whichone.language.english.commands.cutting import conjuncts, goal_cuts
from whichone.language.english.commands.drafts import Draft
from whichone.language.english.commands.phrases import PhraseReader
from whichone.language.english.commands.places import read_place
from whichone.language.english.commands.vocabulary import CLASS_OF, PLACES, SOURCES, WORDS, word_at
from whichone.language.english.determiners import numeral
from whichone.language.english.inflection import plural
from whichone.language.english.lexicon import BASIC_COLOUR, senses
from whichone.language.english.loose.marking import spans_of
from whichone.language.english.loose.spans import Kind, Span
from whichone.language.english.loose.words import ARTICLES, RANKS, RELATIONS

_SIDES = ("left", "right")
_ALL = (["both"], ["both", "of", "them"], ["all", "of", "them"])
_OF_A_PHRASE = (Kind.THING, Kind.RELATION, Kind.QUALITY, Kind.PRONOUN)


def repair(drafts: Sequence[Draft], new: list[str], read: PhraseReader) -> bool:
    """Whether the words could be fitted into one of the drafts, which then has them."""
    spans = _spans(new, read)
    bare = [word for word in new if word not in ("the", "one", "hand")]
    if len(bare) == 1 and "one" not in new and _swap_word(drafts, bare[0]):
        return True
    if _breaks_off_at_a_number(drafts[-1].words) and numeral(new[0]) and new[1:]:
        drafts[-1].versions = [[*words[:-1], *new] for words in drafts[-1].versions]  # "two, no, three bottles"
        return True
    if new[0] in ("a", "an") and not _names_a_thing(new, read):  # "wait, a second"
        return False
    if new in _ALL:
        return _swap_for_all(drafts[-1], new[0], read)
    if SOURCES.match(new) and _swap_source(drafts, new, read):
        return True
    if spans and spans[0].kind is Kind.THING and not (spans[0].meaning.terse and RELATIONS.match(new)):
        return _swap_thing(drafts, new, spans[0], read)
    if read_place(new, read, read.names) or (spans and spans[0].kind in (Kind.RELATION, Kind.QUALITY)):
        drafts[-1].versions = [_with_place(drafts[-1], words, new, read) for words in drafts[-1].versions]
        return True
    return False


def narrow(draft: Draft, new: list[str], read: PhraseReader) -> bool:
    """Whether the words of "just the cup" could be made all that the draft is about."""
    before, things, after = listed(draft, read)
    if not is_plain_phrase(new, read):
        return False
    if len(things) < 2:
        return set(new) <= set(draft.words) or repair([draft], new, read)
    meant = [thing for thing in things if _is_short_for(new, thing)]
    if len(meant) == 1 or read.mentions_a_thing(new):
        draft.versions = [[*before, *(meant[0] if len(meant) == 1 else new), *after]]
        return True
    return False


def drop_conjunct(drafts: Sequence[Draft], unwanted: list[str], read: PhraseReader) -> bool:
    """Whether the words mean one of several things that an order lists. It then lacks that one."""
    for draft in (draft for draft in drafts if not draft.is_forbidden):
        before, things, after = listed(draft, read)
        kept = [thing for thing in things if not _is_short_for(unwanted, thing)]
        if unwanted and kept and len(kept) == len(things) - 1:
            draft.versions = [[*before, *[word for thing in kept for word in ("and", *thing)][1:], *after]]
            return True
    return False


def refused_and_meant(words: list[str], read: PhraseReader) -> tuple[list[str], list[str]]:
    """Of "the red one the blue one", as it follows a "not" without a pause. The second may be empty."""
    first, second, *_ = [*_spans(words, read), None, None]
    is_a_pair = first and second and first.kind is second.kind is Kind.THING
    return (words[: second.start], words[second.start :]) if second and is_a_pair else (words, [])


def is_plain_phrase(words: list[str], read: PhraseReader) -> bool:
    """Whether it names a thing or a place, and says nothing of it."""
    opens_well = bool(words) and (words[0] in ARTICLES or RELATIONS.match(words) is not None)
    return opens_well and _names_a_thing(words, read) and all(span.kind in _OF_A_PHRASE for span in _spans(words, read))


def _names_a_thing(words: list[str], read: PhraseReader) -> bool:
    """Not so of "a second" and "a bad idea"."""
    is_named = any(read.names.name_at(words, at) and words[at] not in WORDS["times"] for at in range(len(words)))
    return is_named or any(word in ("one", "ones", "it", "both") or word in BASIC_COLOUR for word in words)


def listed(draft: Draft, read: PhraseReader) -> tuple[list[str], list[list[str]], list[str]]:
    """The words before a draft's themes, those of each theme, and those after."""
    words = draft.words
    start = next((at for at, word in enumerate(words) if word not in ("me", "us", *WORDS["particles"])), 0)
    end = _end_of_theme(draft, start + 1, read)
    return words[:start], [*conjuncts(words[start:end], read, is_forbidden=False)], words[end:]


def _breaks_off_at_a_number(words: list[str]) -> bool:
    return bool(words) and words[-1] != "one" and numeral(words[-1]) is not None


def _spans(words: list[str], read: PhraseReader) -> list[Span]:
    return [span for span in spans_of(words, read.names) if span.end > span.start]


def _end_of_theme(draft: Draft, earliest: int, read: PhraseReader) -> int:
    words = draft.words
    cuts = [at for at, _ in goal_cuts(words, read) if at >= earliest] if takes_a_goal(draft) else []
    moving = [at for at in cuts if words[at] in PLACES["directional"]]
    particles = [len(words) - 1] if len(words) > earliest and words[-1] in WORDS["particles"] else []
    return (moving[:1] or cuts[-1:] or particles or [len(words)])[0]


def _is_short_for(short: list[str], full: list[str]) -> bool:
    """True of "the cup" and "the red one", for "the red cup"."""
    content = set(short) - {*ARTICLES, "one"}
    return bool(content) and content <= set(full)


def _swap_for_all(draft: Draft, quantifier: str, read: PhraseReader) -> bool:
    before, things, after = listed(draft, read)
    noun = read(things[0]).readings[0].type if len(things) == 1 and read.mentions_a_thing(things[0][:3]) else None
    if noun:
        draft.versions = [[*before, quantifier, "the", *plural(noun).split(), *after]]
    return bool(noun)


def _swap_source(drafts: Sequence[Draft], new: list[str], read: PhraseReader) -> bool:
    for draft in reversed(drafts):
        words = draft.words
        if (at := next((at for at in range(1, len(words)) if SOURCES.match(words, at)), None)) is not None:
            draft.versions = [[*words[:at], *new, *words[_end_of_theme(draft, at + 2, read) :]]]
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
    articles = (at for at in range(cut, len(words) - 1) if words[at] in ARTICLES)
    landmark = next((at for at in articles if words[at + 2 : at + 3] != ["of"]), None)  # not "the left of"
    if new[-1] == "it" and landmark:  # "on the laptop, no, next to it"
        return [*words[:cut], *new[:-1], *words[landmark:]]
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
    if head.meaning.type is None and RELATIONS.match(new, head.end):  # "the one on the shelf" is for one placed so
        placed = [span for span in rivals if _end_of_theme(draft, span.end, read) > span.end]
        rivals = placed[-1:] or rivals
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
    is_in_goal = takes_a_goal(draft) and any(at < old.start for at, _ in goal_cuts(words, read))
    end = _end_of_theme(draft, old.end, read)
    if is_in_goal and word_at(words, end) not in PLACES["directional"]:
        end = len(words)
    if noun and "other" in new[: head.end] and head.meaning.type in (None, old.meaning.type):
        new = ["the", *noun, ",", "not", *words[old.start : end]]
    elif head.meaning.type is None and noun and head.meaning.proform == "one":
        has_one = new[head.end - 1] in ("one", "ones")
        noun = [words[old.end - 1]] if has_one and new[head.end - 1] == "ones" else noun
        new = [*new[: head.end - has_one], *noun, *new[head.end :]]
    elif head.meaning.terse and not (head.meaning.colours or RANKS.match(new)):
        new = [*old.meaning.opener.split(), *new]
    return [*words[: old.start], *new, *words[end:]]


def takes_a_goal(draft: Draft) -> bool:
    has_motion = any(word in PLACES["directional"] for word in draft.words)
    return CLASS_OF.get(draft.verb) in ("putting", "moving", "dropping") or (has_motion and "next" not in draft.words)
