"""The shipped reader, and the meanings that may be given in its place."""

from pathlib import Path

import pytest
from conversing import done

import whichone
from whichone.language import ENGLISH
from whichone.language.reader.network import MOST_WORDS
from whichone.language.reader.reading import Reader, graphs_of

TABLE = whichone.look(Path(__file__).parents[3] / "examples" / "table.json")


def taking(theme):
    return {"acts": [{"kind": "take", "verb": "take", "themes": [theme]}]}


def nested(depth):
    return {"relations": [{"name": "on", "landmarks": [nested(depth - 1)]}]} if depth else {}


def test_readings_differ_and_come_likeliest_first():
    readings = ENGLISH.read("put the pyramid on the cube in the corner")
    chances = [reading.probability for reading in readings]
    assert len({reading.meaning for reading in readings}) == len(readings)
    assert chances == sorted(chances, reverse=True) and sum(chances) <= 1 + 1e-9


def test_a_meaning_or_its_json_does_what_its_line_does():
    meaning = whichone.read("put the red cup on the laptop")
    assert [done(whichone.command(TABLE, one)) for one in (meaning, meaning.to_dict())] == ["c1 l1", "c1 l1"]


def test_a_meaning_can_be_written_by_hand():
    assert done(whichone.command(TABLE, taking({"type": "cup", "colours": [{"names": ["blue"]}]}))) == "c2"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (taking({"type": "cup", "colour": "red"}), r"at acts\[0\]\.themes\[0\]\.colour"),
        (taking({"ranks": [{"key": "leftish"}]}), r"at acts\[0\]\.themes\[0\]\.ranks\[0\]\.key"),
        (taking({"determiner": {"least": 0, "most": 1, "take": 1}}), "least"),
        ({"acts": [{"kind": "juggle", "verb": "juggle"}]}, r"at acts\[0\]\.kind"),
        ({"acts": [{"verb": "take"}]}, r"at acts\[0\]\.kind"),
        (taking(nested(30)), "nested too deeply"),
        (taking({"type": "x" * 300_000}), "too large"),
        (7, "text, a list of guesses or a meaning"),
    ],
)
def test_a_faulty_meaning_gets_one_message_that_says_where(given, cause):
    with pytest.raises(whichone.InputError, match=cause):
        whichone.command(TABLE, given)


@pytest.mark.parametrize(
    "line", ["asdf qwer zxcv", "gib mir die rote Tasse", "apporte-moi la tasse rouge", "\u628a\u676f\u5b50\u7ed9\u6211"]
)
def test_nonsense_and_other_languages_are_said_not_to_have_been_followed(line):
    order = whichone.command(TABLE, line)
    assert not order.ready and order.unheard and "I didn't follow" in order.reply


def test_a_long_line_is_read_in_parts_of_bounded_length_and_is_not_acted_on():
    line, lengths = "put the cup" + " between the cup and the book" * 68, []

    def counting(words):
        lengths.append(len(words))
        return graphs_of(words)

    (reading,) = Reader(counting)(line)
    assert sum(lengths) == len(line.split()) and max(lengths) <= MOST_WORDS
    assert reading.probability <= 0.5 and not whichone.command(TABLE, line).ready


@pytest.mark.parametrize(
    ("line", "quoted"),
    [
        ("the book with 'Dune' on it", "Dune"),
        ("the book with \u201cThe Hobbit\u201d on it", "The Hobbit"),
        ("the book with 'The Old Man and the Sea' on it", "The Old Man and the Sea"),
        ("Anna's bowl with the kids' spoon", None),
        ('the box with the "Dune" book', None),
    ],
)
def test_quoted_words_that_a_thing_is_with_are_what_it_says(line, quoted):
    (thing,) = whichone.read(line).things
    assert [(one.key, one.value) for one in thing.measures] == [("says", quoted)] * bool(quoted)


def test_a_long_line_is_asked_about_even_if_every_word_is_followed():
    order = whichone.command(TABLE, "take the laptop " + "and be very careful please " * 25)
    assert (order.ready, order.unheard) == (False, ())


def test_a_bound_before_a_value_is_not_passed_over():
    (measure,) = whichone.read("the box over ten pounds").things[0].measures
    assert (measure.comparison, measure.value) == ("more", "ten pounds")
