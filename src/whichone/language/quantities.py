"""Numbers with units, as they are written and said."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from whichone.language.english.inflection import by_rule
from whichone.language.english.qualities import Qualities
from whichone.language.reader.numbers import with_digits

WORDS = Qualities.attribute_words

_NUMBER = r"\d+ \d+/[1-9]\d*|\d+/[1-9]\d*|\d+(?:[.,]\d+)*|\.\d+"
_UNIT = r"(?:[^\W\d]|[%°\"$€£₹¥])(?:[^\W\d]|[ /°])*[23]?"
_QUANTITY = re.compile(
    rf"(?P<sign>-?)(?P<currency>[$€£₹¥]|[A-Z]{{3}} )? ?(?P<number>{_NUMBER})[ -]*(?P<unit>{_UNIT})?\.?"
)
_WITHIN_A_NAME = re.compile(rf"(?<![^\W_])(?<![.,/])({_NUMBER})[ _-]?([^\W\d_]+|[%\"])(?![^\W_])")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")  # 1,500.5
_WITH_A_DECIMAL_COMMA = re.compile(r"(?:\d+|\d{1,3}(?:\.\d{3})+),\d+")  # 1.500,5
_POWERS = {"square": 2, "sq": 2, "cubic": 3, "cu": 3}
_MOST_DIGITS = 13  # a longer number is a code, which a float would round
_SPOKEN = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"^(?:about|around|roughly|exactly) ", ""),
        (r"^minus ", "-"),
        (r"(\d+) and a half\b", r"\1 1/2"),
        (r"^(\d+) (\w+) and a half$", r"\1 1/2 \2"),
        (r"^(?:a |1 )?half\b(?: an?\b)?", "1/2"),
        (r"^(?:an? )?(?:(\d) )?quarters?\b(?: of)?(?: an?\b)?", lambda match: f"{match[1] or 1}/4"),
        (r"^(\d+) (\d+)ths?\b(?: of)?(?: an?\b)?", r"\1/\2"),
        (r"^an? (?=\d)", ""),
        (r"^an? (?=[a-z]{3})", "1 "),
    ]
]


class Unit(NamedTuple):
    """A number in this unit is `number * factor + offset` in the base unit of its dimension."""

    dimension: str
    factor: float = 1.0
    offset: float = 0.0


class Quantity(NamedTuple):
    """A number, and each unit that its word may mean: a pound is a mass or a price. A bare number has none."""

    number: float
    units: tuple[Unit, ...] = ()

    def in_base(self, unit: Unit) -> float:
        return self.number * unit.factor + unit.offset


METRE, CUBIC_METRE, PERCENT = Unit("[length]"), Unit("[length] ** 3"), Unit("percent")


def quantity_of(text: str, unit: str = "") -> Quantity | None:
    """Of a whole value, such as "1,5 kg" or "$4". `unit` is for a number that has none."""
    if (parts := number_and_unit(text)) is None:
        return None
    number, word = parts[0], parts[1] or unit
    return Quantity(number, (units_of(word) or (Unit(by_rule(word.lower())),)) if word else ())


def number_and_unit(text: str) -> tuple[float, str] | None:
    """The unit as it is spelt, which takes no look-up."""
    text = re.sub(r"(?<=\d)(?=[¼½¾⅛⅜⅝⅞])", " ", text)
    match = _QUANTITY.fullmatch(unicodedata.normalize("NFKC", text).replace("\u2044", "/").replace("\u2212", "-"))
    if match is None or (number := _number_of(match["number"])) is None:
        return None
    currency = (match["currency"] or "").strip()
    if currency and currency.lower() not in WORDS["units"]:
        return None
    return -number if match["sign"] else number, (match["unit"] or currency).strip()


def as_written(said: str) -> str:
    """With digits: "two and a half kilos" is "2 1/2 kilos"."""
    text = with_digits(re.sub(r"(?<=[a-z])-(?=[a-z])", " ", said.strip()))
    for pattern, replacement in _SPOKEN:
        text = pattern.sub(replacement, text)  # type: ignore[call-overload]
    return text


def quantities_within(name: str) -> Iterator[Quantity]:
    """As in "13mm spanner"."""
    for digits, word in _WITHIN_A_NAME.findall(name):
        if (number := _number_of(digits)) is not None and (units := units_of(word)):
            yield Quantity(number, units)


def units_of(word: str) -> tuple[Unit, ...]:
    """Empty if it is no unit."""
    word = re.sub(r"^(?:degrees? |deg |° ?)(?=\w)", "", word)
    if names := listed_unit(word):
        return tuple(Unit(name) if name.isupper() else _unit(name) for name in names)
    power, _, side = word.lower().partition(" ")
    if power in _POWERS and (lengths := [unit for unit in units_of(side) if unit.dimension == METRE.dimension]):
        return tuple(Unit(f"[length] ** {_POWERS[power]}", unit.factor ** _POWERS[power]) for unit in lengths)
    spellings = (re.sub(r"(?<=m)([23])$", r"**\1", one.replace(" ", "_")) for one in (word, word.lower()))
    known = (one for one in spellings if all(map(_registry().parse_unit_name, one.split("**")[0].split("/"))))
    return next(((_unit(name),) for name in known), ())


def listed_unit(word: str) -> list[str]:
    """What the table `[units]` says that it means, in the singular or the plural. This does not start Pint."""
    word = word.lower()
    first, space, last = word.rpartition(" ")
    singulars = (first + space + by_rule(last), word.removesuffix("s")) if len(word) > 3 else ()  # "mas" is no "ma"
    return next(filter(None, map(WORDS["units"].get, (word, *singulars))), [])


def is_full_name_of_a_unit(word: str) -> bool:
    """False of a symbol or an alias, such as "pin", which Pint takes for a pico-inch."""
    return any(prefix + name == word for prefix, name, _ in _registry().parse_unit_name(word))


@lru_cache(maxsize=1 << 10)
def _unit(name: str) -> Unit:
    """By its name in Pint, after a number if it is a multiple of one: "30 milliliter"."""
    if name == "percent":
        return PERCENT
    times, _, own = name.rpartition(" ")
    if times:
        return _unit(own)._replace(factor=float(times) * _unit(own).factor)
    from pint import PintError

    try:
        zero, one = (_registry().Quantity(number, name).to_root_units() for number in (0.0, 1.0))
    except PintError:
        return Unit(name)
    dimension = str(one.dimensionality) if one.dimensionality else str(one.units)  # a byte is no angle
    per_root = 1000 ** one.dimensionality.get("[mass]", 0)  # Pint's root unit is the gram
    return Unit(dimension, (one.magnitude - zero.magnitude) / per_root, zero.magnitude / per_root)


@cache
def _registry() -> Any:
    """Pint is slow to start, so it waits for the first unit. Loaded this way, it works out only the units in use."""
    from importlib.resources import files

    import pint

    registry: Any = pint.UnitRegistry(None)
    registry.load_definitions(str(files("pint") / "default_en.txt"))
    return registry


def _number_of(digits: str) -> float | None:
    if sum(map(str.isdigit, digits)) > _MOST_DIGITS and digits.isdigit():
        return None
    if "/" in digits:
        *whole, above, below = map(float, re.split("[ /]", digits))
        return sum(whole) + above / below
    if _GROUPED.fullmatch(digits):
        digits = digits.replace(",", "")
    elif _WITH_A_DECIMAL_COMMA.fullmatch(digits):
        digits = digits.replace(".", "").replace(",", ".")
    is_number = "," not in digits and digits.count(".") <= 1
    return float(digits) if is_number and math.isfinite(float(digits)) else None
