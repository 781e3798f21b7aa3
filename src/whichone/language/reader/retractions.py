"""What a line takes back can still be leaned on: "the green book, no, the red one"; "shut the lid, I mean open it"."""

from dataclasses import replace

from whichone.core.description import Description
from whichone.core.meaning import Meaning, with_tags
from whichone.language.english.lexicon import GRAMMAR
from whichone.language.reader import tags
from whichone.language.reader.building import meaning_of
from whichone.language.reader.graph import NOWHERE, BestGraph, Graph
from whichone.language.reader.sentence import Sentence

_MOST_LEANING = 3  # words of one line, since each costs a further reading
_PLAIN_ONE = ["one", ""]  # a proform that says nothing of its own, as "other" does


def with_what_is_leaned_on(sentence: Sentence, read: BestGraph) -> Sentence:
    """Undone words have no structure, so the line is read again up to where it was taken back."""
    undone = sentence.graph.tagged([tags.UNDONE])
    leaning = [word for word in sentence.graph.tagged(tags.THINGS) if undone and word > undone[0]]
    for word in [word for word in leaning if _leans_on_nothing(word, sentence)][:_MOST_LEANING]:
        before = read(sentence.graph.words[: max(one for one in undone if one < word) + 1])
        things = [one for one in before.tagged(tags.THINGS) if one in undone and not _is_a_stand_in(one, sentence)]
        in_its_role = [one for one in things if _is_a_landmark(one, before) == _is_a_landmark(word, sentence.graph)]
        if in_its_role and sentence.meant(word) in GRAMMAR["pronouns"]:
            sentence = _pointing_back(sentence, word, in_its_role[-1], before)
        elif in_its_role:
            sentence = _with_noun(sentence, word, in_its_role[-1])
    return sentence


def with_what_is_withdrawn(meaning: Meaning, sentence: Sentence, read: BestGraph) -> Meaning:
    """Said alone, "never mind the book" takes back a thing of an earlier line, and so has to say which."""
    graph = sentence.graph
    undone, withdrawing = graph.tagged([tags.UNDONE]), graph.tagged(["fix", "cancel"])
    says_no_more = meaning == Meaning(signals=meaning.signals)
    if not (undone and withdrawing and withdrawing[0] < undone[0] and says_no_more):
        return meaning
    stretch = slice(withdrawing[0] + 1, undone[-1] + 1)
    named = meaning_of(replace(sentence, words=sentence.words[stretch], graph=read(graph.words[stretch])))
    refused = tuple(Description(excluded=(thing,)) for thing in named.wanted if thing.type or thing.is_modified)
    return with_tags(replace(meaning, things=refused, signals=("cancel",)), meaning.tagged) if refused else meaning


def _is_a_stand_in(word: int, sentence: Sentence) -> bool:
    return sentence.meant(word) in GRAMMAR["pronouns"] or GRAMMAR["proforms"].get(sentence.meant(word)) == _PLAIN_ONE


def _leans_on_nothing(word: int, sentence: Sentence) -> bool:
    return _is_a_stand_in(word, sentence) and sentence.first_mention(word) == word


def _is_a_landmark(word: int, graph: Graph) -> bool:
    return graph.heads[word] >= 0 and graph.tags[graph.heads[word]] not in tags.ACTS


def _with_noun(sentence: Sentence, word: int, noun: int) -> Sentence:
    words = list(sentence.words)
    words[word] = replace(words[word], text=words[noun].text)
    return replace(sentence, words=words)


def _pointing_back(sentence: Sentence, pronoun: int, thing: int, before: Graph) -> Sentence:
    graph = sentence.graph
    own_tags, heads, same = list(graph.tags), list(graph.heads), list(graph.same)
    for word in before.family(thing):
        if graph.tags[word] in (tags.UNDONE, tags.HARMLESS):
            own_tags[word], heads[word] = before.tags[word], before.heads[word]
    heads[thing], same[pronoun] = NOWHERE, thing
    return replace(sentence, graph=replace(graph, tags=tuple(own_tags), heads=tuple(heads), same=tuple(same)))
