"""Mend the graphs of lines that name a part and its whole, where the network has taken them for something else."""

from dataclasses import replace

from whichone.language.english.lexicon import GRAMMAR, KNOWN_NOUNS, SHAPE_OF
from whichone.language.english.meronyms import names_a_part
from whichone.language.reader import tags
from whichone.language.reader.graph import NOWHERE, ROOT, Graph

_EXTREMITIES = ("above", "below", "front", "behind", "end")  # the tags of places whose words may also name parts


def with_parts_of_wholes(graph: Graph) -> Graph:
    for word in range(1, len(graph.words) - 1):
        if graph.words[word].lower() == "of" and graph.tags[word] == tags.HARMLESS:
            graph = _with_part_of(graph, word)
        elif graph.tags[word] == "of":
            graph = _with_whole_as_a_thing(graph, word)
        elif graph.tags[word] == tags.UNDONE:
            graph = _with_whole_as_a_name(graph, word)
        elif graph.words[word].lower() == "by":
            graph = _with_part_to_hold(graph, word)
    return graph


def _with_part_of(graph: Graph, of: int) -> Graph:
    """ "The top of the bottle" is not the topmost bottle, and "the base of the lamp" is not two things."""
    part = of - 1
    whole = next((word for word in graph.tagged(tags.THINGS) if word > of), None)
    if whole is None or graph.tags[whole] != "thing" or graph.words[whole].lower() in SHAPE_OF:
        return graph
    is_definite = part > 0 and graph.words[part - 1].lower() == "the"
    is_taken_for_a_rank = graph.tags[part] in _EXTREMITIES and graph.heads[part] == whole and not graph.under(part)
    is_taken_for_another = graph.tags[part] == "thing" and graph.heads[part] == graph.heads[whole]
    is_misread = (is_definite and is_taken_for_a_rank) or is_taken_for_another
    if graph.heads[whole] == part and _is_a_tip(graph, part):
        return _joined(_with_word(graph, whole, "thing", ROOT), part, of, whole)
    is_counted = graph.words[whole].lower() == "one" or graph.under(whole, ["count"])  # "the top of the two"
    if not is_misread or is_counted or not _is_asked_for(graph, whole) or not names_a_part(graph.words[part].lower()):
        return graph
    return _joined(graph, part, of, whole)


def _is_a_tip(graph: Graph, word: int) -> bool:
    """A line that is just "the end of the table" or "the edge of the table" says where, and asks for no part."""
    said = graph.words[word].lower()
    is_all = graph.tags[word] == "end" and graph.heads[word] == ROOT and graph.under(ROOT) == [word]
    return is_all and names_a_part(said) and said not in ("end", *GRAMMAR["portions"])


def _with_whole_as_a_thing(graph: Graph, of: int) -> Graph:
    """The camera is mostly the viewer, but not in "the lens of the camera"."""
    whole = of + 2
    if whole not in graph.under(of, ["me"]) or graph.words[of + 1].lower() != "the" or graph.heads[of] != of - 1:
        return graph
    return _with_word(graph, whole, "thing", of)


def _with_whole_as_a_name(graph: Graph, whole: int) -> Graph:
    """Whoever says "the door handle" has not taken "door" back."""
    part = whole + 1
    is_compound = graph.words[whole - 1].lower() == "the" and graph.tags[part] in tags.THINGS
    is_unbroken = graph.tagged([tags.UNDONE]) == [whole] and graph.words[whole].lower() in KNOWN_NOUNS
    if (
        is_compound
        and is_unbroken
        and graph.words[whole] != graph.words[part]
        and names_a_part(graph.words[part].lower())
    ):
        return _with_word(graph, whole, "name", part)
    return graph


def _with_part_to_hold(graph: Graph, by: int) -> Graph:
    """ "Take the mug by its handle" asks for the handle. A line that goes on to move the mug is left alone."""
    part, acts = by + 2, graph.tagged(tags.ACTS)
    if part >= len(graph.words) or len(acts) != 1 or graph.tags[acts[0]] != "take" or graph.tagged(["not"]):
        return graph
    themes, article = graph.under(acts[0], ["thing"]), graph.words[by + 1].lower()
    is_last = not any(word.isalpha() and word.lower() != "please" for word in graph.words[part + 1 :])
    is_unplaced = graph.tags[part] == tags.BEYOND and names_a_part(graph.words[part].lower())
    is_its_own = article == "its" or (article == "the" and is_unplaced)
    if len(themes) != 1 or themes[0] > by or not (is_last and is_its_own):
        return graph
    graph = _with_word(graph, by + 1, tags.HARMLESS, NOWHERE)
    return _joined(graph, part, by, themes[0])


def _is_asked_for(graph: Graph, thing: int) -> bool:
    head = graph.heads[thing]
    return head == ROOT or (head >= 0 and graph.tags[head] in (*tags.ACTS, *tags.QUESTIONS))


def _joined(graph: Graph, part: int, link: int, whole: int) -> Graph:
    """The part takes the place of the whole, which then hangs on it."""
    graph = _with_word(graph, part, "thing", graph.heads[whole])
    graph = _with_word(graph, link, "of", part)
    return _with_word(graph, whole, "thing", link)


def _with_word(graph: Graph, word: int, tag: str, head: int) -> Graph:
    own_tags, heads = list(graph.tags), list(graph.heads)
    own_tags[word], heads[word] = tag, head
    return replace(graph, tags=tuple(own_tags), heads=tuple(heads))
