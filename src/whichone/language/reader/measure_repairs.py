"""Correct the network where a measure has an exact reading: a number before a unit, and the direction of a bound."""

from collections.abc import Iterator
from typing import NamedTuple

from whichone.language.english import dictionary
from whichone.language.english.facts import stem
from whichone.language.english.inflection import singular
from whichone.language.english.lexicon import GRAMMAR, KNOWN_NOUNS, is_person
from whichone.language.quantities import WORDS, as_written, is_full_name_of_a_unit, listed_unit, number_and_unit
from whichone.language.reader import tags
from whichone.language.reader.graph import NOWHERE, Graph
from whichone.language.reader.spelling import Names

Labels = dict[int, tuple[str, int]]  # a new tag and head for some words

_IDLE = (tags.HARMLESS, NOWHERE)
_LONGEST_NUMBER = 5  # words: "twenty two and a half"
_SHORTEST_UNIT = 3  # letters. Shorter ones also stand in codes: "shelf 2 c"
_LINKING = (tags.HARMLESS, "with", "of", "among", "any", "key")  # the tags of "with a capacity of"
_MEASURING = frozenset(stem(word) for scale in WORDS["scales"].values() for word in scale["words"])


class _Amount(NamedTuple):
    """The words of a number, and those of its unit."""

    number: range
    unit: range


def with_measures_heeded(graph: Graph, names: Names) -> Graph:
    for amount in _amounts(graph, names):
        mended = graph.relabelled(_as_a_value(amount, graph, names))
        # Pint is slow to start, so it is asked last.
        if mended != graph and _is_a_unit(" ".join(graph.words[word].lower() for word in amount.unit)):
            graph = mended
    for value in graph.tagged(["value"]):
        graph = graph.relabelled(_as_a_bound(value, graph))
    # The article of "the box with a capacity of two litres" does not ask for any box.
    return graph.relabelled({key - 1: _IDLE for key in graph.tagged(["key"]) if _is_its_article(key, graph)})


def _amounts(graph: Graph, names: Names) -> Iterator[_Amount]:
    """Each number before a word that may be a unit."""
    words = [word.lower() for word in graph.words]
    for at in range(1, len(words)):
        units = (range(at, stop) for stop in (at + 2, at + 1) if stop <= len(words))
        if unit := next((one for one in units if _may_be_a_unit(words[at : one.stop], names)), None):
            end = at - (words[at - 1] == "-")
            starts = range(max(end - _LONGEST_NUMBER, 0), end)
            if number := next((range(start, end) for start in starts if _is_a_number(words[start:end])), None):
                yield _Amount(number, unit)


def _is_a_number(words: list[str]) -> bool:
    parts = None if words[0] in GRAMMAR["glue"] else number_and_unit(as_written(" ".join(words)))
    return parts is not None and not parts[1]


def _may_be_a_unit(words: list[str], names: Names) -> bool:
    """Unless it is listed, it must be a rare noun and no thing: Pint also has "cup", "point" and "gray" as units."""
    said, noun = " ".join(words), dictionary.lemma(words[-1], "noun")
    if len(said) < _SHORTEST_UNIT:
        return False
    uses = dictionary.uses(noun)
    is_rare = len(words) == 1 and uses.noun > uses.adjective and not dictionary.is_common(noun)
    is_no_thing = is_rare and noun not in KNOWN_NOUNS and dictionary.thingness(noun) < 0.5
    return bool(is_no_thing or listed_unit(said)) and not any(singular(said) in name.split() for name in names.nouns)


def _is_a_unit(said: str) -> bool:
    return bool(listed_unit(said)) or is_full_name_of_a_unit(singular(said))


def _as_a_value(amount: _Amount, graph: Graph, names: Names) -> Labels:
    """Nothing where the amount describes no thing, as in "take two pints" and "move it two furlongs left"."""
    own, first = range(amount.number.start, amount.unit.stop), amount.number.start
    is_set_aside = any(graph.tags[word] in (tags.UNDONE, tags.WHEN) for word in own)
    is_a_distance = graph.heads[first] >= own.stop and graph.tags[graph.heads[first]] in tags.PLACES
    if is_set_aside or is_a_distance or graph.words[own.stop : own.stop + 1] == ("of",):
        return {}
    if not (labels := _before_its_noun(own, graph) or _after_its_noun(own, graph, names)):
        return {}
    head = labels[first][1]
    thing = head if graph.tags[head] in tags.THINGS else labels.get(head, ("", graph.heads[head]))[1]
    for word in (one for part in own for one in graph.under(part) if one not in own and one not in labels):
        labels[word] = _IDLE if graph.tags[word] in tags.DETERMINERS else (graph.tags[word], thing)
    return labels | dict.fromkeys(amount.number[1:], ("value", first)) | dict.fromkeys(amount.unit, ("unit", first))


def _before_its_noun(own: range, graph: Graph) -> Labels:
    """As in "the three firkin box". The number may be a count in "two pint glasses" and "one pint glass"."""
    thing = max(graph.heads[word] for word in own)
    may_count = graph.words[own.start].lower() in ("one", "1") and graph.tags[own.start] == "count"
    return {own.start: ("value", thing)} if thing >= own.stop and graph.tags[thing] == "thing" and not may_count else {}


def _after_its_noun(own: range, graph: Graph, names: Names) -> Labels:
    """As in "the box over 2 firkins", "the box heavier than 2 catties" and "the box that holds 3 firkins"."""
    bound, _ = _bound_before(own.start, graph)
    if bound and (labels := _after_a_bound(own, bound, graph)):
        return labels
    leads = [word for word in (*bound, *(graph.heads[one] for one in own)) if 0 <= word < own.start]
    if scale := next((word for word in leads if graph.tags[word] in tags.SCALES), None):
        return {own.start: ("value", scale)}
    link = next((word for word in leads if graph.tags[word] in ("with", "of")), None)
    if link is None or not _can_be_measured(thing := graph.heads[link], graph) or graph.under(link, ["not"]):
        return {}
    is_stated = singular(graph.words[own[-1]].lower()) in map(singular, names.values)
    is_a_measure = _is_a_key(link, graph) or is_stated  # "the table with two pints" may have things on it
    return {own.start: ("value", thing), link: _as_a_link(link, thing, graph)} if is_a_measure else {}


def _after_a_bound(own: range, bound: range, graph: Graph) -> Labels:
    """The value goes to the noun just before the bound, and `_as_a_bound` then puts the bound between the two."""
    start = bound.start - _is_denied(bound, graph)
    thing = next((word for word in reversed(range(start)) if graph.tags[word] not in _LINKING), NOWHERE)
    is_about_another = any(0 <= graph.heads[word] < thing for word in bound)  # "lift it over two pints" has a goal
    if is_about_another or not _can_be_measured(thing, graph):
        return {}
    links = {word: _as_a_link(word, thing, graph) for word in range(thing + 1, start)}
    return {**links, **dict.fromkeys(range(start, own.start), _IDLE), own.start: ("value", thing)}


def _can_be_measured(word: int, graph: Graph) -> bool:
    """A man who holds two pints has no capacity."""
    return word >= 0 and graph.tags[word] in tags.THINGS and not is_person(singular(graph.words[word].lower()))


def _as_a_link(word: int, thing: int, graph: Graph) -> tuple[str, int]:
    return ("key", thing) if _is_a_key(word, graph) else _IDLE


def _is_a_key(word: int, graph: Graph) -> bool:
    return graph.tags[word] == "key" or stem(graph.words[word].lower()) in _MEASURING


def _as_a_bound(value: int, graph: Graph) -> Labels:
    """To pass over "at least" would be to ask for exactly so much, and to mistake its direction for the opposite."""
    bound, direction = _bound_before(value, graph)
    head = graph.heads[value]
    if not bound or not 0 <= head < value:
        return {}
    word = max(bound, key=lambda one: len(graph.words[one]))  # "least" and not "at"; "more" and not "than"
    if head in bound and graph.tags[head] in tags.SCALES:
        thing, details = graph.heads[head], graph.under(head)
    elif graph.tags[head] in tags.THINGS and all(graph.tags[one] == tags.HARMLESS for one in bound):
        thing, details = head, [value, *(key for key in graph.under(head, ["key"]) if head < key < word)]
    else:
        return {}
    labels = {one: (graph.tags[one], word) for one in details} | dict.fromkeys(bound, _IDLE)
    labels[word] = direction, thing
    return labels | ({bound.start - 1: ("not", word)} if _is_denied(bound, graph) else {})


def _is_denied(bound: range, graph: Graph) -> bool:
    is_an_answer = bound.start == 1 and graph.tags[0] == "no"  # "no over two kilos" lacks only its comma
    return bound.start > 0 and graph.words[bound.start - 1].lower() in ("no", "not") and not is_an_answer


def _bound_before(value: int, graph: Graph) -> tuple[range, str]:
    """Its words, which are none if there is no bound, and the tag for its direction."""
    for start in range(max(value - 2, 0), value):
        if direction := GRAMMAR["bounds"].get(" ".join(graph.words[start:value]).lower()):
            return range(start, value), direction
    return range(0), ""


def _is_its_article(key: int, graph: Graph) -> bool:
    return key > 0 and graph.tags[key - 1] == "any" and graph.heads[key - 1] < key
