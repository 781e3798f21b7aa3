import numpy as np
import pytest
from scipy.special import log_softmax

from training.reader.notation import faults_of, from_inline
from whichone.language.reader import tags
from whichone.language.reader.building import meaning_of
from whichone.language.reader.decoding import likeliest_graphs
from whichone.language.reader.graph import NOWHERE, ROOT
from whichone.language.reader.network import Scores
from whichone.language.reader.sentence import Sentence
from whichone.language.reader.spelling import Names
from whichone.language.reader.words import words_in

WORDS = "put the red cup it 2 second one both left of not on them two cm big than Anna 's row and".split()  # noqa: SIM905
LOOPING = [tags.TAGS.index(tag) for tag in ("thing", "things", "on", "left", "except", "big", "quality", "put")]


def by_chance(seed):
    """A line and its graphs from random scores, which favour the tags that can hang on one another."""
    draw = np.random.default_rng(seed)
    words = tuple(map(str, draw.choice(WORDS, draw.integers(1, 16))))
    of_tags = draw.normal(size=(len(words), len(tags.TAGS)))
    of_tags[:, LOOPING] += 1.5
    pointers = draw.normal(size=(2, len(words), len(words) + 2))
    scores = Scores(*(log_softmax(3 * table, axis=1) for table in (of_tags, *pointers)))
    return " ".join(words), likeliest_graphs(words, scores)


@pytest.mark.parametrize("seed", range(60))
def test_whatever_the_scores_no_graph_has_a_loop_or_a_head_that_its_tags_forbid(seed):
    _, graphs = by_chance(seed)
    assert [score for _, score in graphs] == sorted((score for _, score in graphs), reverse=True)
    for graph, _ in graphs:
        assert [fault for fault in faults_of(graph) if not fault.endswith("needs a head")] == []


@pytest.mark.parametrize("seed", range(60))
def test_every_graph_has_a_meaning_in_which_what_is_beyond_the_tags_is_unheard(seed):
    line, graphs = by_chance(seed)
    line = line.replace("'s", "s")  # which is a word only after a letter
    for graph, _ in graphs:
        meaning = meaning_of(Sentence(line, words_in(line), graph, Names()))
        assert len(meaning.acts) == len(graph.tagged(tags.ACTS))
        assert meaning.unheard or not graph.tagged([tags.BEYOND])


def test_sure_scores_give_their_graph_and_no_other():
    graph = from_inline("take/take the cup/thing>take and wash/act it/thing>wash=cup")
    count = len(graph.words)

    def sure_of(columns, width):
        return log_softmax(30 * np.eye(width)[list(columns)], axis=1)

    def pointing(words):
        return sure_of(({NOWHERE: count, ROOT: count + 1}.get(word, word) for word in words), count + 2)

    of_tags = sure_of(map(tags.TAGS.index, graph.tags), len(tags.TAGS))
    ((decoded, score),) = likeliest_graphs(graph.words, Scores(of_tags, pointing(graph.heads), pointing(graph.same)))
    assert (decoded, score) == (graph, pytest.approx(0, abs=1e-6))
