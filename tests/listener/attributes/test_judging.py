"""Each expectation has a sign for each thing: 1 for true, 0 for false and ? for unknown."""

import random
import subprocess
import sys
from datetime import datetime

import numpy as np
import pytest

from whichone.core.description import Measure
from whichone.core.scene import Entity
from whichone.language import ENGLISH, dates, quantities
from whichone.listener import attributes
from whichone.listener.attributes import has_measure, has_number, has_owner, has_quality, is_in_area, scale_of


@pytest.fixture(autouse=True)
def _a_wednesday_in_march(monkeypatch):
    monkeypatch.setattr(dates, "today", lambda: datetime(2026, 3, 11))


def things(*stated):
    """From labels, or from attributes."""
    pairs = [(one, {}) if isinstance(one, str) else ("box", one) for one in stated]
    return [Entity(f"e{row}", label, (0, 0, 1, 1), own) for row, (label, own) in enumerate(pairs)]


def under(key, *values):
    return things(*({key: value} for value in values))


def signs(fits):
    return "".join("?" if np.isnan(fit) else str(int(fit)) for fit in fits)


@pytest.mark.parametrize(
    ("words", "listed", "expected"),
    [
        ("wooden", under("material", "wood", "oak", "plastic", None), "110?"),
        ("wooden", things({"material": "steel"}, "plastic spoon", "wooden spoon", "spoon", "wine glass"), "001??"),
        ("steel", under("material", "stainless steel", "metal", "brass"), "1?0"),
        ("made of metal", under("material", "steel", "brass", "glass", ["wood", "metal"]), "1101"),
        ("closed", things({"open": False}, {"isOpen": True}, {"state": "closed"}, {"state": "dirty"}, {}), "101??"),
        ("switched off", things({"isOn": False}, {"is_on": "yes"}, {"power": "OFF"}, {"on_sale": False}), "101?"),
        ("unlocked", things({"locked": False}, {"isLocked": True}, {"state": "locked"}), "100"),
        ("empty", things({"full": False}, {"full": True}, {"fill_pct": 0}, {"fill_pct": 40}), "?010"),
        ("full", under("fill_level", "100%", "40%"), "10"),
        ("fragile", things({"tags": ["fragile"]}, {"note": "not fragile"}, {"fragile": False}, {}), "100?"),
        ("charged", under("state", "charging"), "?"),
        ("latex", things("latex-free gloves", "latex gloves", {"latex_free": True}), "010"),
        ("facing left", under("facing", "right", "up"), "00"),
        ("facing left", under("orientation", "left", "right"), "10"),
        ("chicken soup", under("text", "chicken soup", "tomato soup"), "10"),
        ("sprite", things({"text": "Sprite Zero"}, {"text": "Fanta"}, {"weight": 3}), "10?"),
        ("a", things("box A", "box B", "box"), "10?"),
        ("expired", under("expiry_date", "2026-03-10", "11 March 2026", "03/04/2026", "25/12/2025", "soon"), "10?1?"),
        ("expired", things({"made": "2020-01-01"}, {"expired": True}), "?1"),
        ("shiny", things({"material": "wood"}, {}), "??"),
    ],
)
def test_a_quality_is_false_only_where_the_scene_says_otherwise(words, listed, expected):
    assert signs(has_quality(words, listed, listed)) == expected


def test_other_things_show_under_which_key_a_quality_is_listed():
    plain, striped = under("pattern", "plain", "striped")
    assert signs(has_quality("striped", [plain], [plain, striped])) == "0"


@pytest.mark.parametrize(
    ("measure", "listed", "expected"),
    [
        (Measure(value="13 mm"), things("13mm spanner", "Spanner 10 mm", "spanner"), "10?"),
        (Measure(value="thirteen millimetres"), things({"size_mm": 13, "lengthMm": 150}, {"lengthMm": 9}), "1?"),
        (Measure(value="half inch"), under("size", '1/2"', "12.7 mm", "13 mm", "½ in"), "1101"),
        (Measure(value="two-litre"), things({"volume_ml": 2000}, {"volume_ml": 250}), "10"),
        (Measure(value="one and a half kilos"), under("weight", "1,5 kg", "1,500 g", "15 kg", 1.5), "110?"),
        (Measure(value="five pound"), under("weight", {"value": 2.27, "unit": "kg"}, "5 lbs", "5 kg"), "110"),
        (Measure(value="nine volt"), under("voltage", 9, 1.5), "10"),
        (Measure(value="18 gauge"), under("size", "18 gauge", "21 gauge"), "10"),
        (Measure(key="size", value="9"), under("size", 9, "10"), "10"),
        (Measure(value="2019"), under("vintage", 2019, 2020), "10"),
        (Measure("more", "over", value="100 kg"), under("weight", "18.5 kg", "300 lb", "heavy", 120), "01??"),
        (Measure("more", "at least", "holds", "3 litres"), under("capacity_ml", 3000, 2999), "10"),
        (Measure("more", "over", value="3 litres"), under("capacity_ml", 3000, 3001), "01"),
        (Measure("more", "heavier", value="20 mm"), things({"weight": "5 kg", "length": "30 mm"}), "?"),
        (Measure("less", "shorter", value="20 mm"), things({"length_mm": 30, "diameter_mm": 4}), "0"),
        (Measure("more", "longer", value="20 mm"), things({"diameter_mm": 4}), "?"),
        (Measure("less", "under", value="20 mm"), things({"length_mm": 30, "diameter_mm": 4}), "?"),
        (Measure("less", "cheaper", value="ten dollars"), under("price", "$4", "12 USD", "€3"), "10?"),
        (Measure("less", "under", value="5 pounds"), under("price", "£4.50", "£6"), "10"),
        (Measure("more", "above", "ph", "8"), under("pH", 7.5, 9), "01"),
        (Measure("less", "under", "battery", "20 percent"), under("battery", 15, 80), "10"),
        (Measure("less", "less", value="100 calories"), under("calories", 90, 180), "10"),
        (Measure("less", "colder", value="5 degrees celsius"), under("temp", "4 °C", "50°F", "-18 C"), "101"),
        (Measure("more", "older", value="2 years"), under("made", "2020-01-01", "2025-06-01"), "10"),
        (
            Measure(key="expires", value="March 3"),
            under("best_before", "2026-03-03", "4 Mar 2026", "03/04/2026"),
            "10?",
        ),
        (Measure(key="arrived", value="fifth of April"), under("arrived", "2025-04-05", "2025-05-04"), "10"),
        (Measure(key="expires", value="next week"), under("expiry", "2026-03-16", "2026-03-15"), "10"),
        (Measure(key="due", value="Friday"), under("dueDate", "2026-03-13T09:00", "2026-03-14"), "10"),
        (Measure("less", "before", "expiring", "June 2026"), under("expires", "2026-05", "2026-06-01"), "10"),
        (Measure("less", "before", "expires", "03/04/2026"), under("expires", "2026-03-20"), "?"),
        (Measure("less", "before", "manufactured", "2015"), under("manufactured", 2012, "2016-02-01"), "10"),
        (Measure(key="sku", value="AB-12"), under("SKU", "ab12", "AB-123", "AB-12-X", None), "100?"),
        (Measure(key="skew", value="ay bee twelve"), under("sku", "AB-12", "AB-13"), "10"),
        (Measure(key="batch", value="double four two"), things({"batch": 442}, {"batch": 42, "lot": 442}), "10"),
        (Measure(key="tracking number", value="one oh seven"), under("tracking", "107", "17"), "10"),
        (Measure(key="barcode", value="4006381333931"), under("barcode", 4006381333931, 4006381333932), "10"),
        (Measure(value="M8"), things("M8 bolt", {"thread": "M8"}, "bolt"), "11?"),
        (Measure(key="says", value="poison"), things({"text": "Rat POISON"}, {"text": "salt"}, {}), "10?"),
        (Measure(key="says", value="poison"), things({"text": "salt"}, {"material": "tin"}), "0?"),
    ],
)
def test_a_measure_is_judged_in_any_unit_and_unknown_where_it_cannot_be(measure, listed, expected):
    assert signs(has_measure(measure, listed, ())) == expected


def test_things_are_compared_with_another():
    *bolts, brass = under("length", "3 cm", "10 mm", "long", "20 mm")
    assert signs(has_measure(Measure("more", "longer"), bolts, [brass])) == "10?"


def test_a_size_in_metres_stands_in_for_a_length_but_not_in_a_superlative():
    rods = [Entity(str(length), "rod", centre=(0, 0, 0), size=(length, 0.01, 0.01)) for length in (0.2, 0.5)]
    assert signs(has_measure(Measure("more", "longer", value="30 cm"), rods, ())) == "01"
    assert scale_of(Measure("more", "longest"), rods) is None


@pytest.mark.parametrize(
    ("measure", "listed"),
    [
        (Measure("more", "heaviest"), things({"weight": "2 kg"}, {"mass_g": 900})),
        (Measure("less", "lightest"), under("net", "900 g", "2 kg")),
        (Measure("less", "cheapest"), things({"price": 3, "weight": 9}, {"price": 4, "weight": 1})),
        (Measure("more", "longest"), things({"length": 9, "diameter": 1}, {"length": 4, "diameter": 2})),
        (Measure("more", "fullest"), under("fill_level", 0.9, 0.2)),
        (Measure("more", "newest"), under("purchased", "2025-01-01", "2020-01-01")),
        (Measure("less", "oldest"), under("age", 9, 2)),
        (Measure("less", "oldest"), under("year", 1999, 2020)),
        (Measure("less", "soonest", "expires"), under("use_by", "2026-04-01", "2026-05-01")),
        (Measure("less", "least", "sugar"), under("sugar_g", 2, 20)),
        (Measure("more", "fastest"), things({"speed": 9, "price": 1}, {"speed": 2, "price": 2})),
        (Measure("more", "best", "rating"), under("rating", 4.5, 3)),
        (Measure("less", "small"), under("size", "small", "large")),
    ],
)
def test_a_superlative_finds_its_attribute(measure, listed):
    first, second, silent = scale_of(measure, [*listed, *things({})])
    assert first > second
    assert np.isnan(silent)


def test_a_superlative_takes_no_attribute_that_is_about_something_else():
    listed = under("capacity_kg", 1, 2)
    assert scale_of(Measure("more", "heaviest"), listed) is None
    assert scale_of(Measure("more", "prettiest"), listed) is None


def test_an_owner_is_stated_or_in_the_label():
    listed = things({"owner": "Anna Berg"}, {"belongsTo": "Ben"}, "Anna's keys", {})
    assert signs(has_owner("anna", listed)) == "101?"
    assert signs(has_owner("i", listed)) == "????"
    assert signs(has_owner("i", under("owner", "me", "Ben"))) == "10"


def test_an_area_rules_out_only_other_areas():
    listed = things({"room": "DiningRoom"}, {"room": "dining"}, {"room": "kitchen"}, {"zone": "C"}, {})
    assert signs(is_in_area("dining room", listed)) == "110??"
    assert signs(is_in_area("zone c", listed)) == "???1?"
    assert signs(is_in_area("bathroom", listed)) == "000??"
    assert signs(is_in_area("box", listed)) == "?????"


def test_nothing_goes_by_its_weight():
    assert signs(has_number(2, things("bin 2", {"number": 2}, {"weight": 2}, "bin 3"))) == "1100"
    assert signs(has_number(2, things("bin", {"weight": "2 kg"}))) == "??"
    assert signs(has_number(2, [Entity("bin_2", "bin", (0, 0, 1, 1))])) == "1"


def test_a_thing_is_held_only_if_the_scene_says_so():
    listed = things({"isHeld": True}, {"state": "held"}, {"held": False}, {"state": "not held"})
    assert [attributes.is_held(thing) for thing in listed] == [True, True, False, False]


def test_what_can_be_said_of_a_thing_is_true_of_it():
    (thing,) = things({"isOpen": True, "is_on": False, "owner": "Anna", "size_mm": 13, "made": "2020-01-01"})
    assert list(ENGLISH.qualities.sayable(thing)) == ["open", "off"]
    assert attributes.sayable_owner(thing) == "anna"
    assert list(attributes.sayable_measures(thing)) == [Measure(value="13 mm")]


def test_odd_values_raise_nothing():
    chance = random.Random(0)
    numbers = ["0", "1", "13", "2026", "99999999999", "²", "half", "nan", "e5"]
    pieces = [*numbers, *"/-.,:%$° aé", "kg", "m2", "in", "March", "next", "ago", "days"]
    odd = [None, float("inf"), 10**400, [], {}, [[[[1]]]], {1: 2}, True]

    def text():
        return "".join(chance.choices(pieces, k=chance.randint(0, 5)))

    for _ in range(400):
        listed = things(*({chance.choice(["weight", "expires", text()]): one} for one in (text(), chance.choice(odd))))
        measure = Measure(
            chance.choice(["is", "more"]), chance.choice(["", "older"]), chance.choice(["", "expires"]), text()
        )
        scale_of(measure, listed)
        for fits in (has_measure(measure, listed, ()), has_quality(text(), listed, listed), is_in_area(text(), listed)):
            assert len(fits) == 2
            assert set(signs(fits)) <= set("01?")


def test_pint_is_not_loaded_until_a_unit_is_judged():
    program = "import sys, whichone.listener.attributes; sys.exit('pint' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_a_new_unit_may_be_a_multiple_of_a_known_one(monkeypatch):
    monkeypatch.setitem(quantities.WORDS["units"], "punnet", ["250 gram"])
    said = quantities.quantity_of("2 punnets")
    assert said.in_base(said.units[0]) == pytest.approx(0.5)
