import pytest

from whichone.core.description import Said
from whichone.language import ENGLISH, Statement


def statements(text):
    return ENGLISH.lines.read(text, ()).statements


@pytest.mark.parametrize(
    ("text", "about", "fact"),
    [
        ("I bought the red cup", "the red cup", Said("buy", "i")),
        ("Anna did not buy the cup yesterday", "the cup", Said("buy", "anna", True, ("yesterday",))),
        ("I bought the cup for Anna", "the cup", Said("buy", "i", extras=("anna",))),
        ("the blue cup is Anna's", "the blue cup", Said("own", "anna")),
        ("the cup belongs to me", "the cup", Said("own", "i")),
        ("the red cup is not mine", "the red cup", Said("own", "i", negated=True)),
        ("my cup is the red one", "the red cup", Said("own", "i")),
        ("the left jar holds sugar", "the left jar", Said("contain", extras=("sugar",))),
        ("the cup is hot", "the cup", Said("be", extras=("hot",))),
    ],
)
def test_a_statement_gives_its_phrase_and_its_fact(text, about, fact):
    assert statements(text) == [Statement(about.split(), (fact,))]


@pytest.mark.parametrize(
    ("text", "about", "name"),
    [("call it the spice jar", "it", "the spice jar"), ("let's call the red cup Hal", "the red cup", "hal")],
)
def test_naming_gives_the_name_with_its_article(text, about, name):
    assert statements(text) == [Statement(about.split(), name=name)]


@pytest.mark.parametrize("text", ["I want the cup", "the cup I bought", "the cup is on the left", "it is the red one"])
def test_a_request_is_no_statement(text):
    assert statements(text) == []


def test_a_line_may_hold_a_statement_and_a_request():
    line = ENGLISH.lines.read("I bought the cup. Give me the laptop", ())
    assert (line.statements[0].about, line.phrase, line.is_request) == (["the", "cup"], ["the", "laptop"], True)
