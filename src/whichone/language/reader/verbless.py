"""A phrase that ends in a place may be an order with no verb: "carrot in the pot", "a bit to the left"."""

from dataclasses import replace

from whichone.language.reader import tags
from whichone.language.reader.graph import NOWHERE, ROOT
from whichone.language.reader.sentence import Sentence
from whichone.language.reader.words import Word

_NO_GOALS = ("from", "among", "closest", "farthest", "alone", "facing", "around")


def as_an_order(sentence: Sentence) -> Sentence | None:
    """With a "put" for each thing that has a place after it. None if there is none, or the line has a verb for it."""
    graph = sentence.graph
    only_permits = all(sentence.under(verb, ["may"]) for verb in graph.tagged(tags.CLAUSES))
    if not only_permits:
        return None
    groups, things = list[tuple[list[int], list[int]]](), list[int]()
    for thing in sentence.under(ROOT, tags.THINGS):
        things = things if sentence.is_denied(thing) else [*things, thing]
        if things and (goal := _goal_of(thing, sentence)):
            groups.append((things, goal))
            things = []
    if goal := [place for place in _places_on(ROOT, sentence) if not sentence.is_denied(place)]:
        groups.append((things, goal))
    elif things or not groups:
        return None
    for themes, goal in groups:
        sentence = _with_a_verb(sentence, themes, goal)
    return _without_retractions(sentence)


def _without_retractions(sentence: Sentence) -> Sentence:
    """ "Red cube in red mug, blue cube in blue mug" looks like a correction. So what seems taken back is unheard."""
    graph = sentence.graph
    undone = graph.tagged([tags.UNDONE])
    own_tags = tuple("name" if word in undone else tag for word, tag in enumerate(graph.tags))
    heads = tuple(NOWHERE if word in undone else head for word, head in enumerate(graph.heads))
    return replace(sentence, graph=replace(graph, tags=own_tags, heads=heads))


def _places_on(head: int, sentence: Sentence) -> list[int]:
    return [place for place in sentence.under(head, tags.PLACES) if sentence.tag(place) not in _NO_GOALS]


def _goal_of(thing: int, sentence: Sentence) -> list[int]:
    """The last place with a landmark, and all that have none. In "the pen on the book in the bin", the bin."""
    after = [place for place in _places_on(thing, sentence) if place > thing and not sentence.is_denied(place)]
    related = [place for place in after if sentence.under(place, tags.THINGS)]
    return [place for place in after if place not in related[:-1]]


def _with_a_verb(sentence: Sentence, themes: list[int], goal: list[int]) -> Sentence:
    graph, verb, end = sentence.graph, len(sentence.words), len(sentence.line)
    heads = [verb if word in (*themes, *goal) else head for word, head in enumerate(graph.heads)]
    is_on_top = len(goal) == 1 and sentence.meant(goal[0]) == "top" and graph.tags[goal[0]] == "above"
    own_tags = ["on" if is_on_top and word in goal else tag for word, tag in enumerate(graph.tags)]
    graph = replace(
        graph, words=(*graph.words, "put"), tags=(*own_tags, "put"), heads=(*heads, ROOT), same=(*graph.same, NOWHERE)
    )
    return replace(sentence, words=[*sentence.words, Word("put", end, end)], graph=graph)
