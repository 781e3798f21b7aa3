from dataclasses import replace

from scenery import thing

from whichone import Scene
from whichone.listener.judges import JUDGES
from whichone.listener.proposals.perceiving import list_believed
from whichone.listener.weights import zero_weights


def detection(id, label, score, **place):
    return replace(thing(id, label, **place), score=score, class_scores={label: score})


def weights_with(**detected):
    weights = zero_weights(JUDGES)
    weights["detected"].update(detected)
    return weights


def test_belief_alone_decides_what_is_listed_and_the_largest_comes_first():
    proposed = Scene([detection("sure", "cup", 0.95), detection("unsure", "fork", 0.4, x=50, width=90)])
    wary = list_believed(proposed, weights_with(score=1))
    trusting = list_believed(proposed, weights_with(score=1, bias=2.0))
    assert [(entity.id, entity.label) for entity in wary.entities] == [("e1", "cup")]
    assert [entity.id for entity in wary.faint] == ["unsure"]
    assert [(entity.id, entity.label) for entity in trusting.entities] == [("e1", "fork"), ("e2", "cup")]


def test_a_doubtful_detection_is_not_listed_for_being_the_only_one_of_its_kind():
    proposed = Scene([detection("lone", "cup", 0.4)])
    assert list_believed(proposed, weights_with(score=1, first=3)).entities == ()


def test_a_second_box_round_a_thing_is_never_listed():
    proposed = Scene([detection("first", "cup", 0.99)], faint=(detection("double", "cup", 0.98, x=10),))
    assert len(list_believed(proposed, weights_with(bias=5.0)).entities) == 1
