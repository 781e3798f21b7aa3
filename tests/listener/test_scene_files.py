"""What phrases mean where the entities are known."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenery import DESK, heard, row, scene, thing

import whichone
from whichone.core import limits


@pytest.mark.parametrize(
    ("phrase", "with_none_to_four_cups"),
    [
        ("the cup", "missing|found a|ambiguous a b|ambiguous a b c|ambiguous a b c d"),
        ("a cup", "missing|found a|found a|found a|found a"),
        ("two cups", "missing|missing|found a b|found a b|found a b"),
        ("both cups", "missing|missing|found a b|ambiguous a b c|ambiguous a b c d"),
        ("the three cups", "missing|missing|missing|found a b c|ambiguous a b c d"),
        ("some cups", "missing|missing|found a b|found a b c|found a b c d"),
        ("every cup", "missing|found a|found a b|found a b c|found a b c d"),
        ("many cups", "missing|missing|missing|missing|found a b c d"),
    ],
)
def test_determiners_count(phrase, with_none_to_four_cups):
    assert "|".join(heard(row(*["cup"] * cups, "book"), phrase) for cups in range(5)) == with_none_to_four_cups


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("the left cup", "found a"),
        ("the cup on the right", "found d"),
        ("the middle cup", "found b"),
        ("the second cup from the right", "found b"),
        ("the second blue cup", "found d"),
        ("the fourth cup from the left", "missing"),
        ("the two leftmost cups", "found a b"),
        ("the cups on the left", "found a b"),
        ("the top cup", "ambiguous a b d"),
        ("the red one", "found a"),
        ("the blue cup", "ambiguous b d"),
        ("the navy cup", "found d"),
        ("the green cup", "missing"),
        ("the green or red cup", "found a"),
        ("the striped cup", "ambiguous a b d"),
        ("the red book", "ambiguous c"),
        ("the cup that isn't blue", "found a"),
        ("all cups except the red one", "found b d"),
        ("the thing that is not a cup", "found c"),
        ("the cup to the right of the book", "found d"),
        ("the cup left of the book", "ambiguous a b"),
        ("the blue cup that is not left of the book", "found d"),
        ("the cup next to the red cup", "found b"),
        ("the cup between the red cup and the book", "found b"),
        ("the thing between the blue cups", "found c"),
        ("the cup closest to the book", "ambiguous b d"),
        ("the cup farthest from the book", "found a"),
        ("the cup closest to the red cup", "found b"),
        ("the cup next to the lamp", "missing"),
        ("the cup closest to the lamp", "missing"),
        ("the cup next to the green book", "ambiguous b d"),
    ],
)
def test_a_row_of_cups_and_a_book(phrase, expected):
    assert heard(row("red:cup", "blue:cup", "book", "navy:cup"), phrase) == expected


ROOM = scene(
    thing("table", "table", 100, 200, 300, 200),
    thing("up", "cat", 120, 150, 80, 60),
    thing("down", "cat", 220, 330, 80, 65),
    thing("bowl", "bowl", 300, 180, 80, 40),
    thing("held", "apple", 585, 240, 20, 20),
    thing("kept", "apple", 325, 175, 20, 25),
    thing("ann", "woman", 520, 100, 70, 300),
    thing("hat", "hat", 535, 85, 40, 30),
    thing("bob", "man", 660, 60, 60, 240),
)


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("the cat on the table", "found up"),
        ("the cat under the table", "found down"),
        ("the apple in the bowl", "found kept"),
        ("the bowl with an apple in it", "found bowl"),
        ("the person holding an apple", "found ann"),
        ("the person wearing a hat", "found ann"),
        ("the person without a hat", "found bob"),
        ("the person behind the woman", "found bob"),
        ("the person in front", "found ann"),
        ("the tallest person", "found ann"),
        ("the woman's apple", "found held"),
        ("the animal above the table", "found up"),
        ("the fruit in the bowl on the table", "found kept"),
        ("the man on the table", "missing"),
    ],
)
def test_relations_in_a_room(phrase, expected):
    assert heard(ROOM, phrase) == expected


def test_a_landmark_is_never_a_referent_or_a_candidate():
    assert heard(row("cup", "laptop"), "the thing next to the laptop") == "found a"
    assert heard(row("laptop"), "the thing next to the laptop") == "missing"
    assert [each.id for each in whichone.point(row("cup", "laptop"), "the one closest to the laptop").candidates] == [
        "a"
    ]


def test_next_to_means_the_nearer_of_two():
    assert heard(DESK, "the cup next to the laptop") == "found c2"


@pytest.mark.parametrize(
    ("labels", "phrase", "expected"),
    [
        (("cup", "book"), "the mug", "found a"),
        (("cup", "mug"), "the mug", "found b"),
        (("Coffee_Mug", "book"), "the cup", "found a"),
        (("cat", "book"), "the animal", "found a"),
        (("woman", "book"), "the person", "found a"),
        (("person", "book"), "the woman", "found a"),
        (("hot dog", "book"), "the dog", "ambiguous a"),
        (("teddy bear", "bear"), "the bear", "found b"),
        (("spice jar", "jam jar"), "the spice jar", "found a"),
        (("spice jar", "jam jar"), "both jars", "found a b"),
        (("Sch\u00fcssel", "blicket"), "the SCH\u00dcSSEL", "found a"),
        (("scissors", "book"), "the scissors", "found a"),
    ],
)
def test_nouns_and_labels(labels, phrase, expected):
    assert heard(row(*labels), phrase) == expected


def test_listed_attributes_fit_and_others_do_not():
    chairs = scene(
        thing("a", "chair", orientation="left", material="wooden", size="large", broken=True),
        thing("b", "chair", x=60, width=90, orientation="right", size="small", broken=False),
    )
    phrases = ("the chair facing left", "the wooden chair", "the big chair", "the broken chair")
    assert {heard(chairs, phrase) for phrase in phrases} == {"found a"}
    assert heard(chairs, "the wooden chair facing right") == "missing"


def test_scores_become_the_probabilities_of_the_outcomes():
    cups = scene(replace(thing("a", "cup"), score=0.9), replace(thing("b", "cup", x=60), score=0.2))
    expected = {"found": 0.9 * 0.8 + 0.1 * 0.2, "missing": 0.1 * 0.8, "ambiguous": 0.9 * 0.2}
    assert whichone.point(cups, "the cup").probabilities == pytest.approx(expected)


def test_the_largest_scene_is_answered():
    cups = scene(*(thing(str(n), "cup", x=50 * n, colour="red" if n == 77 else "blue") for n in range(limits.ENTITIES)))
    answer = whichone.point(cups, "the cup next to the red cup")
    assert answer.outcome == "ambiguous" and {one.id for one in answer.candidates[:2]} == {"76", "78"}
    assert heard(cups, "the 40th cup from the left") == "found 39"


ROWS = st.lists(st.sampled_from(["red:cup", "blue:cup", "book", "red:book"]), max_size=6).map(lambda names: row(*names))
PHRASES = st.tuples(
    st.sampled_from(["the", "a", "both", "every", "the second", "the left", "the biggest"]),
    st.sampled_from(["", "red"]),
    st.sampled_from(["cup", "cups", "one"]),
    st.sampled_from(
        ["", "next to the book", "left of a cup", "closest to a book", "that is not red", "between the books"]
    ),
).map(" ".join)


@given(ROWS, PHRASES)
def test_answers_are_well_formed_and_ignore_the_order_of_entities(things, phrase):
    answer = whichone.point(things, phrase)
    chances = [candidate.probability for candidate in answer.candidates]
    assert sum(answer.probabilities.values()) == pytest.approx(1)
    assert chances == sorted(chances, reverse=True)
    assert len(answer.referents) in {"missing": [0], "found": range(1, 7), "ambiguous": range(1, 7)}[answer.outcome]
    assert whichone.point(scene(*things.entities[::-1]), phrase).outcome == answer.outcome


@pytest.mark.parametrize(
    ("phrase", "wanted"),
    [
        ("move the cup to the right", "ambiguous a c"),
        ("put the cup next to the book", "ambiguous a c"),
        ("put the red cup on the book", "found a"),
        ("put the cup on the right in front of the book", "found c"),
        ("move the cup on the left to the book", "found a"),
        ("put the cup on the left away", "found a"),
        ("give me the cup to the right of the book", "found c"),
        ("give Anna the red cup quickly", "found a"),
        ("the red or the green cup", "found a"),
        ("everything left of the blue cup", "found a b"),
    ],
)
def test_where_a_thing_is_to_go_does_not_say_which_it_is(phrase, wanted):
    assert heard(row("red:cup", "book", "blue:cup"), phrase) == wanted


def test_listed_shades_materials_and_plural_labels_are_understood():
    seen = scene(
        thing("a", "cup", colour="light blue"),
        thing("b", "cup", x=60, colour="dark blue", material="wood"),
        thing("c", "keys", x=120, lost="yes"),
    )
    phrases = ("the light blue cup", "the dark blue cup", "the wooden cup", "my lost keys", "the key")
    assert [heard(seen, phrase) for phrase in phrases] == ["found a", "found b", "found b", "found c", "found c"]


@given(ROWS, PHRASES, st.randoms())
def test_shuffling_the_entities_changes_no_referent(things, phrase, random):
    shuffled = scene(*random.sample(things.entities, len(things.entities)))
    assert whichone.point(shuffled, phrase) == whichone.point(things, phrase)


@pytest.mark.parametrize(
    ("label", "phrase"),
    [
        ("RemoteControl", "the remote control"),
        ("RemoteControl", "the remote"),
        ("RemoteControl", "the RemoteControl"),
        ("remoteControl_2", "the remote control"),
        ("TVStand", "the tv stand"),
        ("BasketBall", "the basketball"),
        ("iPhone", "the iphone"),
        ("Mug3", "the mug"),
        ("Mug (Clone)", "the mug"),
        ("Mug.001", "the mug"),
        ("mug.n.04_1", "the mug"),
        ("Mug|-01.76|+00.90|-00.62", "the mug"),
        ("003_cracker_box", "the cracker box"),
    ],
)
def test_labels_as_simulators_spell_them(label, phrase):
    assert heard(scene(thing("a", label), thing("b", "book", x=60)), phrase) == "found a"


def test_a_label_of_200_kilobytes_is_still_a_label():
    assert heard(scene(thing("a", "very " * 40_000 + "cup"), thing("b", "book", x=60)), "the cup") == "found a"


def test_keys_in_camel_case_keep_their_words_when_they_come_from_a_file(write):
    def box(id, x, **attributes):
        return {"id": id, "label": "box", "xyxy": [x, 0, x + 9, 9], "attributes": attributes}

    boxes = [box("a", 0, isOpen=True, weightKg=5), box("b", 20, isOpen=False, weightKg=15)]
    file = write("scene.json", {"version": 2, "entities": boxes})
    assert [heard(file, f"the {words}") for words in ("open box", "closed box", "box over 10 kg")] == [
        "found a",
        "found b",
        "found b",
    ]


def test_a_denial_that_the_scene_cannot_confirm_is_not_ready():
    order = whichone.command(row("red:cup", "blue:cup"), "take a cup that doesn't have coffee in it")
    assert not order.ready and order.unheard


@pytest.mark.parametrize(("scores", "outcome"), [((0.45, 0.45), "ambiguous"), ((0.7, 0.1), "found")])
def test_of_two_doubtful_things_one_is_found_only_if_it_is_the_likelier(scores, outcome):
    drills = [
        whichone.Entity(f"d{at}", "drill", (at, 0, at + 9, 9), score=own)
        for at, own in zip((0, 30), scores, strict=True)
    ]
    assert whichone.point(whichone.Scene(drills), "the drill").outcome == outcome
