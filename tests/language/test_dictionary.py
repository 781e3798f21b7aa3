import pytest

from whichone.language.english import tables
from whichone.language.english.dictionary import is_compound, is_word, lemma, link, respelt, thingness, uses


@pytest.mark.parametrize("word", ["chair", "shelves", "facing", "darkest", "broke", "quickly"])
def test_any_form_of_a_word_is_a_word_whose_uses_sum_to_one(word):
    assert is_word(word)
    assert sum(uses(word)) == pytest.approx(1)


@pytest.mark.parametrize("word", ["", "chiar", "the", "стул", "chair\0", "chair" * 1000])
def test_an_unknown_word_has_no_uses_and_stays_as_it_is(word):
    assert not is_word(word)
    assert uses(word) == (0, 0, 0, 0)
    assert thingness(word) == 0
    assert lemma(word, "noun") == word
    assert link(word, "chair") is None


@pytest.mark.parametrize(
    ("word", "part"), [("chairs", "noun"), ("facing", "verb"), ("white", "adjective"), ("directly", "adverb")]
)
def test_the_usual_part_of_speech_has_most_of_the_uses(word, part):
    assert getattr(uses(word), part) > 0.7


@pytest.mark.parametrize(
    ("word", "part", "expected"),
    [
        ("feet", "noun", "foot"),
        ("lens", "noun", "lens"),
        ("lenses", "noun", "lens"),
        ("glass", "noun", "glass"),
        ("broke", "verb", "break"),
        ("facing", "verb", "face"),
        ("taping", "verb", "tape"),
        ("tapping", "verb", "tap"),
        ("darkest", "adjective", "dark"),
        ("bigger", "adjective", "big"),
    ],
)
def test_a_lemma_is_the_dictionary_form(word, part, expected):
    assert lemma(word, part) == expected


@pytest.mark.parametrize("noun", ["chair", "trash can", "book", "toilet", "banana", "dog"])
def test_what_can_be_touched_is_a_thing(noun):
    assert thingness(noun) > 0.6


@pytest.mark.parametrize("noun", ["idea", "kitchen", "direction", "london"])
def test_places_and_abstractions_are_not_things(noun):
    assert thingness(noun) < 0.1


def test_a_compound_is_several_words_that_make_one_noun():
    assert is_compound("trash can") and is_compound("coffee tables")
    assert not is_compound("red chair") and not is_compound("chair")


def test_a_link_counts_the_steps_up_from_each_noun():
    assert link("chalkboard", "blackboard") == (0, 0)
    assert link("seat", "armchair") == (0, 2)
    assert link("armchair", "seat") == (2, 0)
    assert link("dog", "lamp") is None


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("teh", "the"), ("cabnet", "cabinet"), ("bookshlef", "bookshelf"), ("refridgerater", "refrigerator")],
)
def test_a_slip_is_respelt_as_a_common_word(typed, meant):
    assert respelt(typed, ()) == meant


def test_words_that_ran_together_are_parted():
    assert respelt("nextto", {"next", "to"}) == "next to"
    assert respelt("ofthe", ()) == "of the"


def test_a_preferred_word_outranks_a_commoner_one():
    assert respelt("tabel", ()) == "table"
    assert respelt("tabel", {"label"}) == "label"


def test_a_real_word_is_changed_only_into_a_preferred_one():
    assert respelt("char", {"chair"}) == "chair"
    assert respelt("char", {"table"}) is None


@pytest.mark.parametrize("typed", ["xqzzy", "zq", "b12", "cxaxr", "chair", "a" * 1000])
def test_what_is_far_short_or_already_right_is_not_respelt(typed):
    assert respelt(typed, {"chair"}) is None


def test_the_tables_are_small_and_come_with_their_licence():
    assert sum(path.stat().st_size for path in tables.FOLDER.glob("*.npz")) < 6e6
    assert "Princeton University" in (tables.FOLDER / "WORDNET-LICENSE.txt").read_text()
