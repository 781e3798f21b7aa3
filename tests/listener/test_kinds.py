import random

import numpy as np
import pytest

from whichone.language import ENGLISH
from whichone.language.english.kinds.things import Things, key_of, written_lines
from whichone.listener.kinds import Kinds, kinds_for, suits

KITCHEN = "Pepsi, coke can, 7up can, water bottle, jalapeno chips, multigrain chips, apple, sponge, fork, trash can"


def names_of(labels: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(entry.split("/")) for entry in labels.split(", "))


def judged(noun: str | None, labels: str, use: str = "", is_plural: bool = False) -> Kinds:
    return kinds_for(noun, tuple(use.split()), names_of(labels), is_plural)


def likely(noun: str | None, labels: str, use: str = "") -> set[str]:
    chances = judged(noun, labels, use).chances
    return {label for label, chance in zip(labels.split(", "), chances, strict=True) if chance >= 0.5}


@pytest.mark.parametrize(
    ("noun", "label"),
    [
        ("remote", "RemoteControl"),
        ("mug", "mug.n.04"),
        ("counter", "countertop"),
        ("rag", "cloth"),
        ("brick", "cube"),
        ("soda", "Pepsi"),
        ("drink", "coke can"),
        ("snack", "jalapeno chips"),
        ("chip", "bag of chips"),
        ("apple", "AppleSliced"),
        ("coffee mug", "cup"),
        ("kettle", "item 7/kettle"),
    ],
)
def test_a_synonym_or_a_broader_word_is_certain(noun: str, label: str) -> None:
    kinds = judged(noun, f"{label}, pillow")
    assert (kinds.chances.tolist(), kinds.presence, kinds.leftover) == ([1, 0], 1, ())


@pytest.mark.parametrize(
    ("noun", "label"),
    [("can", "Pepsi"), ("box", "cube"), ("fruit", "papaya"), ("timepiece", "clock"), ("animal", "otter")],
)
def test_a_container_a_loose_word_or_one_from_the_dictionary_is_likely(noun: str, label: str) -> None:
    assert likely(noun, f"{label}, pillow") == {label}


@pytest.mark.parametrize("noun", ["guy", "lady", "batter", "plumber"])
def test_a_narrower_word_fits_and_is_marked(noun: str) -> None:
    kinds = judged(noun, "person, dog")
    assert kinds.chances[0] > 0.9
    assert kinds.is_narrower[0]


@pytest.mark.parametrize(
    ("noun", "labels"),
    [
        ("spoon", "fork, plate"),
        ("coke", "Pepsi, Sprite"),
        ("coke can", "pepsi can"),
        ("woman", "man, dog"),
        ("banana", KITCHEN),
        ("toilet", "toilet paper, sink"),
    ],
)
def test_another_kind_leaves_the_thing_missing(noun: str, labels: str) -> None:
    assert judged(noun, labels).presence < 0.5


@pytest.mark.parametrize(
    ("noun", "labels"),
    [
        ("mug", "mug, cup"),
        ("can", "can, trash can"),
        ("box", "cardboard box, cube"),
        ("pepsi can", "Pepsi, coke can, Sprite"),
    ],
)
def test_the_better_name_wins(noun: str, labels: str) -> None:
    first, *others = judged(noun, labels).chances
    assert first == 1
    assert max(others) <= 0.05


def test_a_plural_takes_in_the_narrower_kinds() -> None:
    assert judged("chair", "chair, office chair, table", is_plural=True).chances.tolist() == [1, 1, 0]


@pytest.mark.parametrize(
    ("noun", "label", "leftover"),
    [
        ("plastic cup", "cup", ("plastic",)),
        ("paper cup", "cup", ("paper",)),
        ("bedroom mug", "cup", ("bedroom",)),
        ("orange soda", "Pepsi", ("orange",)),
        ("alarm clock", "clock", ()),
        ("water bottle", "bottle", ()),
    ],
)
def test_words_that_the_label_does_not_account_for_are_left_over(
    noun: str, label: str, leftover: tuple[str, ...]
) -> None:
    kinds = judged(noun, label)
    assert kinds.presence > 0.5
    assert kinds.leftover == leftover


@pytest.mark.parametrize(
    ("noun", "use", "meant"),
    [
        (None, "caffeine", {"Pepsi", "coke can"}),
        (None, "fizzy", {"Pepsi", "coke can", "7up can"}),
        (None, "spicy", {"jalapeno chips"}),
        (None, "wipe up spill", {"sponge"}),
        (None, "eat with", {"fork"}),
        ("drink", "without caffeine", {"7up can", "water bottle"}),
        ("apple", "wipe spill", {"apple"}),
    ],
)
def test_a_use_chooses_among_kinds_unless_the_noun_has(noun: str | None, use: str, meant: set[str]) -> None:
    assert likely(noun, KITCHEN, use) == meant


@pytest.mark.parametrize(
    ("noun", "use", "labels"), [("zorp", "", KITCHEN), (None, "flurble", KITCHEN), ("soda", "", "Zevia, apple")]
)
def test_what_cannot_be_told_is_neither_missing_nor_sure(noun: str | None, use: str, labels: str) -> None:
    kinds = judged(noun, labels, use)
    assert kinds.presence > 0.5
    assert 0 < kinds.chances.max() < 0.5


def test_nothing_to_eat_is_missing_where_no_thing_is_food() -> None:
    assert judged(None, "hammer, pillow, lamp", "eat").presence < 0.5


def test_a_property_is_typical_untypical_or_unknown() -> None:
    salty, sweet, unknown = suits("salty", names_of("pretzels, apple, Zevia"))
    assert salty > 0.9 > 0.1 > sweet
    assert np.isnan(unknown)
    assert np.isnan(suits("flurble", names_of(KITCHEN))).all()


def test_only_real_words_say_a_use() -> None:
    assert ENGLISH.nouns.says_a_use(["sit"])
    assert not ENGLISH.nouns.says_a_use(["flurble"])


def test_every_kind_in_the_facts_has_a_line() -> None:
    things = Things(written_lines())
    assert [kind for line in things.lines for kind in line.kinds if not things.named(key_of(kind))] == []


def test_any_words_give_chances_that_do_not_depend_on_the_order_of_the_labels() -> None:
    chance = random.Random(0)
    words = ["", "?", "7", "of", "can", "Pepsi", "no", "free", "slice", "thing", "é", "x" * 300, "chips", "cut", "'s"]

    def phrase() -> str:
        return " ".join(chance.choices(words, k=chance.randint(1, 3)))

    for _ in range(200):
        names = tuple((phrase(),) for _ in range(chance.randint(0, 4)))
        noun, use = chance.choice([None, phrase()]), tuple(chance.sample(words, chance.randint(0, 2)))
        kinds, backwards = kinds_for(noun, use, names), kinds_for(noun, use, names[::-1])
        assert ((kinds.chances >= 0) & (kinds.chances <= 1)).all()
        assert 0 <= kinds.presence <= 1
        assert kinds.chances == pytest.approx(backwards.chances[::-1], abs=1e-4)
        assert len(suits(phrase(), names)) == len(names)
