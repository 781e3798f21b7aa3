import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenery import row

from whichone.core.description import EVERY, PLURAL, THE, Colour, Description, Determiner, Rank, Relation
from whichone.language import ENGLISH
from whichone.listener.context import Context
from whichone.listener.resolution import resolve
from whichone.listener.weights import shipped_weights

NOUNS = st.sampled_from(["cup", "book", "knife", "wine glass", "mouse"])
COLOURS = st.builds(
    Colour, st.sampled_from([("red",), ("blue",), ("green", "yellow")]), st.sampled_from([None, "light", "dark"])
)
LANDMARKS = st.builds(
    Description, st.sampled_from([THE, Determiner.any(1), PLURAL]), NOUNS, st.lists(COLOURS, max_size=1).map(tuple)
)
SIDES = st.sampled_from(["left", "right", "top", "bottom"])
RANKS = st.one_of(
    st.builds(Rank, SIDES, strict=st.booleans()),
    st.builds(Rank, st.sampled_from(["middle", "front", "back"])),
    st.builds(Rank, st.sampled_from(["big", "small", "tall"]), strict=st.booleans()),
    st.builds(Rank, SIDES, st.integers(1, 30), st.just(True), counted=st.just(True)),
    st.builds(Rank, st.sampled_from(["closest", "farthest"]), strict=st.just(True), landmark=LANDMARKS),
)
RELATIONS = st.one_of(
    st.builds(Relation, st.sampled_from(["on", "under", "near", "left", "behind", "with"]), st.tuples(LANDMARKS)),
    st.builds(Relation, st.just("between"), st.tuples(LANDMARKS, LANDMARKS)),
    st.builds(Relation, st.just("touching"), st.tuples(LANDMARKS)),
)
OPENINGS = st.sampled_from(
    [
        *map(Description, (THE, PLURAL, EVERY, Determiner.any(1), Determiner.any(3), Determiner.exactly(2))),
        Description(Determiner(3, None, None)),
        Description(Determiner.any(1), another=True),
        Description(owner="i"),
        Description(demonstrative=True),
        Description(terse=True),
    ]
)
PLACES = st.one_of(
    st.just(Description()),
    st.builds(Description, ranks=st.tuples(RANKS)),
    st.builds(Description, relations=st.tuples(RELATIONS)),
    st.builds(Description, excluded=st.tuples(st.builds(Description, colours=st.tuples(COLOURS)))),
)
LOOKS = st.builds(
    Description,
    type=NOUNS,
    colours=st.lists(COLOURS, max_size=1).map(tuple),
    attributes=st.sampled_from([(), ("wooden",), ("empty", "striped")]),
)
DESCRIPTIONS = st.builds(lambda opening, looks, place: opening.plus(looks).plus(place), OPENINGS, LOOKS, PLACES)


def read(text):
    (thing,) = ENGLISH.read(text)[0].meaning.things
    return thing


def test_most_realised_descriptions_are_read_as_themselves():
    """The reader is trained, so no phrase is certain. The speaker has its own read back before it says one."""
    are_same = []

    @given(DESCRIPTIONS)
    def read_back(description):
        are_same.append(ENGLISH.read(ENGLISH.realise(description))[0].meaning.things == (description,))

    read_back()
    assert sum(are_same) >= 0.8 * len(are_same)


@given(DESCRIPTIONS)
def test_the_typed_words_decide_no_answer(description):
    things = row("light blue:cup", "red:book", "dark blue:cup", "green:knife", "red:cup")
    meaning, context = ENGLISH.read(ENGLISH.realise(description))[0].meaning, Context(things, None, shipped_weights())
    typed = next(meaning.descriptions(), description)
    with_words, without = (resolve(one, context) for one in (typed, typed.without_words()))
    assert (with_words.probabilities, with_words.candidates) == (without.probabilities, without.candidates)


@pytest.mark.parametrize(
    "phrases",
    [
        ("the light blue cup", "the dark blue cup", "the blue cup"),
        ("my cup", "your cup", "the cup", "that cup", "cup", "a cup", "another cup"),
        ("the man riding a horse", "the man feeding a horse"),
        ("the red one", "the red thing"),
    ],
)
def test_phrases_that_are_answered_differently_are_different_descriptions(phrases):
    assert len(set(map(read, phrases))) == len(phrases)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("the cup that is pale blue", "the light blue cup"),
        ("the 2nd knife from the left", "the second knife from the left"),
        ("both of my knives", "my two knives"),
        ("anna's mug", "Anna's mug"),
        ("the red woman", "the woman in red"),
        ("the apple left of the mice", "the apple to the left of the mice"),
    ],
)
def test_a_meaning_is_said_in_plain_words(typed, said):
    assert ENGLISH.realise(read(typed).without_words()) == said
