import numpy as np
import pytest
from scenery import scene, thing

import whichone
from whichone.core.boxes import stack
from whichone.core.description import RELATIONS as NAMES
from whichone.core.description import Description, Relation
from whichone.language import ENGLISH
from whichone.language.reader import place_phrases, tags
from whichone.space import picture
from whichone.space.relations import RELATIONS

random = np.random.default_rng(0)
CUPS, BOOKS = (
    [thing(f"{label}{n}", label, *random.uniform(0, 2500, 2), *random.uniform(5, 120, 2)) for n in range(400)]
    for label in ("cup", "book")
)
BOXES = stack(cup.xyxy for cup in CUPS), stack(book.xyxy for book in BOOKS)


def test_the_farthest_in_a_crowd_is_that_of_comparing_all_pairs():
    answer = whichone.point(scene(*CUPS, *BOOKS), "the cup farthest from a book")
    distances = dict(zip((cup.id for cup in CUPS), picture.distances(*BOXES).min(1), strict=True))
    assert distances[answer.candidates[0].id] == pytest.approx(max(distances.values()), rel=0.05)


@pytest.mark.parametrize(("words", "name"), [("next to", "near"), ("on", "on"), ("in", "in"), ("left of", "left")])
def test_skipping_pairs_in_a_crowd_changes_no_fit(words, name):
    degrees = RELATIONS[name].in_picture(*BOXES)
    wanted = {cup.id for cup, support in zip(CUPS, 1 - (1 - degrees).prod(1), strict=True) if support >= 0.5}
    answer = whichone.point(scene(*CUPS, *BOOKS), f"all cups {words} a book")
    assert len(wanted) > 10 and {referent.id for referent in answer.referents} == wanted


def test_each_relation_is_in_every_table_that_needs_it():
    only_in_goals = {"there", "former"}
    assert set(RELATIONS) == set(NAMES) - only_in_goals, "see space/relations.py and core/description.py"
    tagged = {name for tag in (*tags.PLACES, *tags.ADJUNCTS) for name in place_phrases.relation_names(tag)}
    assert tagged - {"alone"} <= set(NAMES), "a tag in language/reader/tags.py names no relation"
    for name in NAMES:  # whose words are in grammar.toml
        assert "book" in ENGLISH.realise.relation(Relation(name, (Description(type="book"),))) or name == "there"
