import pytest
from hypothesis import given
from hypothesis import strategies as st

from whichone import InputError
from whichone.core.description import PLURAL, Colour, Description, Determiner, Rank, Relation
from whichone.language.english.inflection import plural, singular
from whichone.language.english.lexicon import GRAMMAR, KNOWN_NOUNS, NOUNS, REQUESTS
from whichone.language.english.parser import parse

RED_CUP = Description(type="cup", colours=(Colour(("red",)),))


def reading(text, nouns=()):
    return parse(text, nouns)[0]


@pytest.mark.parametrize(
    "request_",
    [
        "THE RED CUP",
        "red cup",
        "Could you pass me the red cup, thanks",
        "Where\u2019s my red cup?",
        "show me where the red cup is",
        "pick the red cup up",
        "wash the red cup",
        "bring the red cup to the kitchen",
        "the cup that is red",
        "the cup, the red one",
        "Hey robot, I need a favour: please bring this red cup to me!",
        "My hands are full. Can you grab the red cup? Thank you very much.",
        "I've been at this desk for hours and what I would really love now is the red cup",
        "hand me the red cup so I can take my pills",
    ],
)
def test_the_request_round_a_phrase_is_dropped(request_):
    assert reading(request_).content == RED_CUP and reading(request_).determiner == RED_CUP.determiner


def test_a_long_request_is_not_cut_off_before_its_noun():
    preamble = "I know that you have a great deal to do today and I hate to ask, " * 25
    assert reading(preamble + "but could you possibly hand me the red cup") == RED_CUP


@pytest.mark.parametrize(
    ("phrase", "determiner"),
    [
        ("that cup", Determiner(1, 1, 1)),
        ("the scissors", Determiner(1, 1, 1)),
        ("a cup", Determiner(1, None, 1)),
        ("one of the cups", Determiner(1, None, 1)),
        ("2 cups", Determiner(2, None, 2)),
        ("both of the cups", Determiner(2, 2, 2)),
        ("all three cups", Determiner(3, 3, 3)),
        ("those cups", PLURAL),
        ("the knives", PLURAL),
        ("the people", PLURAL),
        ("every cup", Determiner(1, None, None)),
        ("many cups", Determiner(4, None, None)),
    ],
)
def test_determiners_state_a_count(phrase, determiner):
    assert reading(phrase).determiner == determiner


@pytest.mark.parametrize(
    ("phrase", "noun"),
    [
        ("the orange", "orange"),
        ("the orange cup", "cup"),
        ("the green traffic light", "traffic light"),
        ("the wine glasses", "wine glass"),
        ("the glasses", "glasses"),
        ("both glasses", "glass"),
        ("a slice of pizza", "pizza"),
        ("the cardboard box", "cardboard box"),
        ("the baby giraffe", "giraffe"),
        ("the woman's handbag", "handbag"),
        ("the red one", None),
    ],
)
def test_the_noun_is_found(phrase, noun):
    assert reading(phrase).type == noun


def test_a_terse_phrase_names_a_thing_and_what_it_has():
    hat = Description(type="hat", colours=(Colour(("red",)),), terse=True)
    assert reading("left guy red hat") == Description(
        type="guy", ranks=(Rank("left"),), relations=(Relation("with", (hat,)),), terse=True
    )


@pytest.mark.parametrize(
    ("phrase", "rank"),
    [
        ("the cup on the left hand side of the picture", Rank("left")),
        ("the far right cup", Rank("right", strict=True)),
        ("the 2nd cup from the top", Rank("top", 2, strict=True, counted=True)),
        ("the second to last cup", Rank("right", 2, strict=True, counted=True)),
        ("the cup closest to me", Rank("front")),
        ("the closest cup to the lamp", Rank("closest", strict=True, landmark=Description(type="lamp"))),
    ],
)
def test_ranks(phrase, rank):
    assert reading(phrase) == Description(type="cup", ranks=(rank,))


def test_a_place_before_a_landmark_is_the_landmarks():
    horse = Description(type="horse", ranks=(Rank("left"),))
    assert reading("the person on the left horse").relations == (Relation("on", (horse,)),)


def test_a_modifier_after_a_landmark_gives_two_readings():
    of_the_bowl, of_the_cup = parse("the cup by the bowl on the left")
    assert of_the_bowl.relations[0].landmarks[0].ranks == of_the_cup.ranks == (Rank("left"),)


def test_what_the_grammar_does_not_cover_is_kept():
    assert reading("the truck that is partially cut off").attributes == ("partially cut off",)


def test_a_scenes_own_names_stay_whole():
    assert reading("the left arm controller", {"left arm controller"}) == Description(type="left arm controller")


@pytest.mark.parametrize(
    ("phrase", "cause"),
    [
        ("  ", "empty"),
        ("?!", "names nothing"),
        ("thanks", "names nothing"),
        ("cup " * 501, "limit is 2,000"),
        ("the cup" + " next to the book" * 7, "too deeply"),
        ("the cup" + " on the book" * 30, "limit"),
    ],
)
def test_unusable_phrases_are_refused(phrase, cause):
    with pytest.raises(InputError, match=cause):
        parse(phrase)


def _strings(value):
    if isinstance(value, str):
        return [value]
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return [text for item in items for text in _strings(item)]


_WORDS = sorted({*_strings(GRAMMAR), *_strings(REQUESTS), "cup", "cups", "man", "hat", "orange", "'s", "3", "."})


@given(st.lists(st.sampled_from(_WORDS), max_size=10).map(" ".join) | st.text(max_size=40))
def test_any_text_is_parsed_or_refused_alike_in_either_case(text):
    def result(written):
        try:
            return parse(written)
        except InputError:
            return None

    assert result(text) != []
    if text.isascii():
        assert result(text) == result(text.upper())


def test_every_known_noun_comes_back_from_its_plural():
    nouns = KNOWN_NOUNS - set(NOUNS["pairs"])
    assert [noun for noun in nouns if " " not in noun and plural(singular(plural(noun))) != plural(noun)] == []
