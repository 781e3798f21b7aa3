from pathlib import Path

import pytest
from conversing import done, last_of

import whichone

EXAMPLES = Path(__file__).parents[2] / "examples"
TABLE, ROOM = (whichone.look(EXAMPLES / name) for name in ("table.json", "room.json"))


@pytest.mark.parametrize(
    "said",
    [
        "get the laptop actually get the blue cup",
        "get the laptop, scratch that, the blue cup",
        "get the laptop, no sorry, how about the blue cup",
        "get the laptop. Actually I'd rather have the blue cup",
        "get the laptop, the blue cup I mean",
        "get the red cup... the blue one instead",
        "get the red cup, wrong cup, the blue one",
        "get the red cup no not the red one the blue one",
        "get the red cup, no, the other cup",
        "get not the red cup but the other",
    ],
)
def test_a_loose_correction_replaces_the_thing(said):
    assert done(whichone.command(TABLE, said)) == "c2"


@pytest.mark.parametrize(
    "said",
    [
        "get both cups, well, only the blue one",
        "get the laptop and the blue cup, no, just the cup",
        "get the laptop and the blue cup, actually not the laptop",
        "get the red cup and the blue cup. Never mind the red one",
    ],
)
def test_a_correction_may_drop_some_of_the_things(said):
    assert done(whichone.command(TABLE, said)) == "c2"


@pytest.mark.parametrize(
    "said",
    [
        "get the laptop, never mind the laptop",
        "get the laptop, scratch that, too heavy",
        "get the laptop, scrap that, the red cup spilled on it",
        "get the laptop, stop, the red cup!",
        "get the laptop, no, just kidding",
        "get the red cup, wait, just a second",
        "get the laptop - sorry, I was dreaming of the red cup",
    ],
)
def test_what_may_not_be_a_replacement_is_not_acted_on(said):
    assert done(whichone.command(TABLE, said)) is None


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("put the apple in the sink, no, the bin", "apple bin"),
        ("put the apple in the bin, hold on, use the sink instead", "apple sink"),
        ("put the apple on the counter, no, next to it", "apple counter"),
        ("take the cup from the counter, no, from the dining table", "cup2"),
        ("put the cup by the kettle in the sink, no, the one on the dining table", "cup2 sink"),
        ("get the red book, actually both", "book2 book1"),
    ],
)
def test_a_correction_goes_to_the_role_that_it_fits(said, meant):
    assert done(whichone.command(ROOM, said)) == meant


@pytest.mark.parametrize(
    "lines",
    [
        ("bring me the cushion", "the yellow one, but not yet"),
        ("bring me the cushion", "the yellow one tomorrow"),
        ("bring me the cushion", "later, the yellow one"),
        ("bring me the cushion", "the yellow one, but don't"),
        ("put the apple", "on the sofa, but not yet"),
        ("bring me the yellow cushion", "no, the blue one, but later"),
        ("put the cushion on the chair", "yellow, later", "the black one"),
    ],
)
def test_an_answer_that_holds_its_request_back_needs_a_yes(lines):
    assert not last_of(ROOM, *lines).ready
    assert last_of(ROOM, *lines, "yes").ready


@pytest.mark.parametrize("answer", ["yellow, please", "hmm, the yellow one, it's on the sofa", "blue, no wait, yellow"])
def test_harmless_words_in_an_answer_hold_nothing_back(answer):
    assert done(last_of(ROOM, "bring me the cushion", answer)) == "cushion1"


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("bring me the apple, the kettle and the bowl", "apple kettle bowl"),
        ("bring me the apple, the kettle", None),
        ("bring me the apple and the kettle, scratch the kettle", "apple"),
        ("put all the cups in the sink, but leave the red one", "cup3 cup2 sink"),
        ("only touch the books", None),
    ],
)
def test_a_list_and_what_is_struck_from_it(said, meant):
    assert done(whichone.command(ROOM, said)) == meant


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("there is a red book on the bookcase, bring it to me", "book2"),
        ("drop that last job", None),
        ("put the red book on the sofa, no, tell you what, on the cabinet", "book2 cabinet"),
    ],
)
def test_a_theme_that_is_only_guessed_is_not_acted_on(said, meant):
    assert done(whichone.command(ROOM, said)) == meant


@pytest.mark.parametrize(
    ("scene", "said", "meant"),
    [
        (TABLE, "get the cup, but the blue one", "c2"),
        (TABLE, "get the red cup and open the laptop, no, just the cup", "c1"),
        (ROOM, "you have the blue cushion. It was the yellow one I was after, could you get that?", "cushion1"),
    ],
)
def test_a_roundabout_correction_is_followed_or_asked_about(scene, said, meant):
    assert done(whichone.command(scene, said)) in (meant, None)


def test_a_thing_that_is_struck_from_a_list_is_in_no_step_even_if_the_reader_asks():
    order = whichone.command(TABLE, "get the blue cup and the green book on the left, wait, leave the book")
    assert [[thing.id for thing in step.theme.referents] for step in order.steps if not step.forbidden] == [["c2"]]
