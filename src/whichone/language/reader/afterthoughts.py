"""A line may end by naming again some things of its own list: "…, no, only the fork", "…, never mind the knife".

Which things those are has an exact answer, so the network only reads the list and the afterthought, each by itself.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from whichone.language.english.inflection import singular
from whichone.language.english.lexicon import GRAMMAR
from whichone.language.english.nouns import Nouns
from whichone.language.reader import tags
from whichone.language.reader.graph import NOWHERE, BestGraph, Graph
from whichone.language.reader.network import MOST_WORDS

_NOUNS = Nouns()
_LONGEST_NAME = 4  # words after "the"


@dataclass(frozen=True)
class _Afterthought:
    start: int  # its first word
    lead: list[str]  # "no , only"
    name: list[str]  # the words after "the"
    is_passed_over: bool  # the network has given its name no part in the line


def with_list_cut_short(graph: Graph, read: BestGraph) -> Graph:
    """With the things that an afterthought drops tagged as undone. One that is unclear becomes unheard."""
    if len(graph.words) > MOST_WORDS or (thought := _afterthought_in(graph)) is None:
        return graph
    before = read(graph.words[: thought.start])
    act = max(before.tagged(tags.ACTS), default=None)
    if act is None or len(listed := before.under(act, tags.THINGS)) < 2:
        return graph
    named = [thing for thing in listed if _goes_by(thought.name, thing, before)]
    restricts = not set(thought.lead).isdisjoint(GRAMMAR["restricting"])
    is_denied = restricts and not set(thought.lead).isdisjoint(GRAMMAR["denials"])  # "not just the fork"
    is_clear = len(named) == 1 and not (is_denied or before.under(act, ["not"]))
    if is_clear and (restricts or (thought.is_passed_over and _withdraws(thought, read))):
        return _without([thing for thing in listed if (thing in named) != restricts], before, graph, tags.HARMLESS)
    if not (thought.is_passed_over and (named or restricts)):
        return graph
    probably_dropped = [thing for thing in named if graph.tags[thing] == tags.UNDONE and is_clear]
    return _without(probably_dropped, before, graph, tags.BEYOND)


def may_replace_the_theme(graph: Graph) -> bool:
    """True of "put the fork on the tray, no, the knife", where the new goal is nothing that things are put on."""
    undone = graph.tagged([tags.UNDONE])
    for place in graph.tagged(["on"]):
        is_a_goal = graph.heads[place] >= 0 and graph.tags[graph.heads[place]] in tags.ACTS
        for landmark in graph.under(place, tags.THINGS) if is_a_goal else ():
            noun, replaced = singular(graph.words[landmark].lower()), [at for at in undone if place < at < landmark]
            is_of_that_kind = noun in GRAMMAR["proforms"] or noun in (graph.words[at].lower() for at in replaced)
            if replaced and not (is_of_that_kind or _NOUNS.is_support(noun)):
                return True
    return False


def _afterthought_in(graph: Graph) -> _Afterthought | None:
    """The last "the" and a short name that end the line, after some words that only lead up to them."""
    words = [word.lower() for word in graph.words]
    article = max((at for at, word in enumerate(words) if word == "the"), default=0)
    name = list(takewhile(str.isalnum, words[article + 1 :]))
    end = article + 1 + len(name)
    leading = takewhile(lambda at: graph.tags[at] in (tags.HARMLESS, *tags.SIGNALS), reversed(range(article)))
    start = min(leading, default=article)
    follows_a_list = start < article and "and" in words[:start]
    if not (follows_a_list and 0 < len(name) <= _LONGEST_NAME) or any(map(str.isalnum, words[end:])):
        return None
    is_passed_over = set(graph.tags[article + 1 : end]) <= {tags.HARMLESS, tags.UNDONE}
    return _Afterthought(start, words[start:article], name, is_passed_over)


def _withdraws(thought: _Afterthought, read: BestGraph) -> bool:
    """Whether its last clause, said alone, would take something back. It might only repeat it."""
    last_clause = reversed([*takewhile(str.isalnum, reversed(thought.lead))])
    return bool(read((*last_clause, "the", *thought.name)).tagged(["cancel", "not", "avoid", tags.UNDONE]))


def _goes_by(name: Sequence[str], thing: int, graph: Graph) -> bool:
    """A bare "the apple" names "the red apple", and so does "the red one"."""
    *modifiers, noun = name
    is_its_noun = noun == graph.words[thing].lower() or (noun in GRAMMAR["proforms"] and bool(modifiers))
    return is_its_noun and set(modifiers) <= {graph.words[at].lower() for at in graph.family(thing)}


def _without(things: list[int], before: Graph, whole: Graph, tag_of_the_rest: str) -> Graph:
    """The graph of the list, and after it the words of the afterthought."""
    dropped = {word for thing in things for word in before.family(thing)}
    words, rest = whole.words, len(whole.words) - len(before.words)

    def unless_dropped(pointers: tuple[int, ...]) -> tuple[int, ...]:
        return (*(NOWHERE if at in dropped else one for at, one in enumerate(pointers)), *[NOWHERE] * rest)

    of_the_list = (tags.UNDONE if at in dropped else tag for at, tag in enumerate(before.tags))
    of_the_rest = (tag_of_the_rest if word.isalnum() else tags.HARMLESS for word in words[-rest:])
    own_tags = (*of_the_list, *of_the_rest)
    return replace(
        before, words=words, tags=own_tags, heads=unless_dropped(before.heads), same=unless_dropped(before.same)
    )
