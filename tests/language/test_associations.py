import pytest

from whichone.language.english.associations import closeness, suitability

ROOM = ["bed", "chair", "cup", "door", "lamp", "microwave", "refrigerator", "table", "towel", "trash can", "window"]


@pytest.mark.parametrize(
    ("noun", "label"),
    [
        ("copier", "printer"),
        ("brick", "block"),
        ("bookcase", "bookshelf"),
        ("sofas", "couch"),
        ("whiteboard", "blackboard"),
        ("mug", "Coffee_Cup"),
        ("sack", "bag of coffee beans"),
    ],
)
def test_another_word_for_a_label_is_closest_to_it(noun, label):
    assert closeness(noun, [label, "door", "lamp", "refrigerator", "window"]).argmax() == 0


def test_closeness_is_one_for_the_same_noun_and_near_zero_for_an_unrelated_one():
    assert closeness("lamp", ["lamp", "towel"]) == pytest.approx([1, 0], abs=0.15)


@pytest.mark.parametrize(
    ("description", "label"),
    [
        ("used to keep food cold", "refrigerator"),
        ("something to sit on", "chair"),
        ("where you throw rubbish", "trash can"),
        ("for drying your hands", "towel"),
        ("something to drink from", "cup"),
    ],
)
def test_a_description_by_use_suits_its_thing_best(description, label):
    odds = suitability(description.split(), ROOM)
    assert ROOM[odds.argmax()] == label
    assert odds.max() > 2


@pytest.mark.parametrize(
    ("description", "label"), [("lets in daylight", "window"), ("appliance that heats leftovers", "microwave")]
)
def test_a_thing_stays_about_as_likely_as_a_rival_on_the_same_topic(description, label):
    """A bag of words cannot tell these from the lamp and the refrigerator."""
    odds = suitability(description.split(), ROOM)
    assert ROOM.index(label) in odds.argsort()[-2:]
    assert odds[ROOM.index(label)] > odds.max() - 0.5


@pytest.mark.parametrize(
    ("description", "label"),
    [("for digging a hole", "shovel"), ("keeps the rain off", "umbrella"), ("it cuts the grass", "lawn mower")],
)
def test_uses_are_known_out_of_doors_too(description, label):
    labels = ["bench", "bicycle", "fence", "lawn mower", "shovel", "umbrella"]
    assert labels[suitability(description.split(), labels).argmax()] == label


@pytest.mark.parametrize("description", ["this object", "it is used for something", "the one on the left", "qzxv", ""])
def test_words_that_say_nothing_of_kind_favour_no_label(description):
    assert abs(suitability(description.split(), ROOM)).max() < 1.5


def test_the_odds_of_a_label_do_not_depend_on_the_other_labels():
    assert suitability(["sleep"], ["bed"])[0] == pytest.approx(suitability(["sleep"], ROOM)[0], abs=1e-4)


@pytest.mark.parametrize("label", ["", "qzxv", "42", "椅子"])
def test_an_unknown_label_scores_zero(label):
    assert closeness("chair", [label]).tolist() == [0]
    assert suitability(["sit"], [label]).tolist() == [0]


def test_no_labels_give_no_scores():
    assert closeness("chair", []).shape == suitability(["sit"], []).shape == (0,)
