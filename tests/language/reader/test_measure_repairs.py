import pytest

import whichone
from whichone import Entity, Scene
from whichone.language import ENGLISH, Names, quantities
from whichone.language.reader.measure_repairs import with_measures_heeded
from whichone.language.reader.reading import graphs_of


@pytest.fixture(autouse=True)
def _some_new_units(monkeypatch):
    for word, meaning in {"firkin": "40.9 liter", "catty": "604.79 gram", "board foot": "board_foot"}.items():
        monkeypatch.setitem(quantities.WORDS["units"], word, [meaning])


def found(phrase, *attributes):
    boxes = [Entity(f"b{n}", "box", (60 * n, 0, 60 * n + 50, 50), own) for n, own in enumerate(attributes)]
    answer = whichone.point(Scene(boxes), phrase)
    return [int(one.id[1:]) for one in answer.referents] if answer.outcome == "found" else answer.outcome


@pytest.mark.parametrize(
    ("phrase", "meant"),
    [
        ("the box with a capacity of at least three gallons", 1),
        ("the box with a capacity of at most one gallon", 0),
        ("the box with a capacity of no more than two gallons", 0),
        ("the box with no less than two gallons", 1),
    ],
)
def test_a_bound_has_its_own_direction(phrase, meant):
    assert found(phrase, {"capacity": "1 gallon"}, {"capacity": "3 gallons"}) == [meant]


@pytest.mark.parametrize("phrase", ["the box over 2 {}s", "the box that holds 3 {}s", "the three {} box"])
@pytest.mark.parametrize("unit", ["firkin", "peck"])
def test_a_unit_that_is_listed_or_rare_needs_no_training(phrase, unit):
    assert found(phrase.format(unit), {"capacity": f"1 {unit}"}, {"capacity": f"3 {unit}s"}) == [1]


@pytest.mark.parametrize(
    ("key", "phrase", "meant"),
    [
        ("weight_catties", "the box over 1 kg", [1]),
        ("capacity_firkin", "the box over 50 litres", [1]),
        ("capacity_board_feet", "the box over 5 litres", [1]),
        ("capacity_cubic_feet", "the box over 50 litres", [1]),
        ("area_square_feet", "the box over 2 feet", "ambiguous"),
        ("price_per_kg", "the box over 2 kg", "ambiguous"),
    ],
)
def test_the_end_of_a_key_is_taken_for_the_unit_that_it_is(key, phrase, meant):
    assert found(phrase, {key: 1}, {key: 3}) == meant


@pytest.mark.parametrize(
    "line",
    [
        "take two cups",
        "take two pints of milk",
        "move it 2 feet left",
        "the box that holds 3 cups",
        "the die with 3 points",
        "the table with two pints",
        "the man who holds two pints",
        "take two pint glasses",
        "the crate that holds 3 firkins",
    ],
)
def test_things_and_distances_stay_so_without_starting_pint(line, monkeypatch):
    monkeypatch.delattr(quantities, "_registry")
    graph = graphs_of(tuple(line.split()))[0][0]
    assert with_measures_heeded(graph, Names(("crate", "firkin"))) == graph


def test_the_article_of_a_key_does_not_ask_for_any_thing():
    long, short = (ENGLISH.read(f"take the box {one}at least two gallons") for one in ("with a capacity of ", ""))
    assert long[0].meaning.acts[0].themes[0].determiner == short[0].meaning.acts[0].themes[0].determiner
