"""What is said with a number, a date or a comparison: "13 mm", "over 100 kg", "the heaviest"."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import Measure
from whichone.core.scene import Entity
from whichone.language.dates import Span, looks_like_a_date, said_dates
from whichone.language.quantities import PERCENT, Quantity, as_written, number_and_unit, quantity_of
from whichone.listener.attributes.codes import has_text
from whichone.listener.attributes.comparing import Comparison
from whichone.listener.attributes.entries import QUALITIES, WORDS, Truth, Words, agreed, as_array, entries_of, words_of
from whichone.listener.attributes.scales import SCALES, Column, Table, Topic, Value, dimensions_of, is_named_for

_SIGNS = {"is": 0, "more": 1, "less": -1}
_LONGEST_VALUE = 200  # characters
_MOST_COMPARED = 50  # different values after "than"


def has_measure(measure: Measure, things: Sequence[Entity], than: Sequence[Entity] = ()) -> Floats:
    """For a measure with a value, or with things to compare with."""
    if than or not measure.value.strip():
        return as_array(_against_things(measure, things, than))
    written = as_written(measure.value[:_LONGEST_VALUE])
    fits = as_array(_against_a_value(measure, written, things))
    if measure.comparison != "is" or not np.isnan(fits).any():
        return fits
    as_text = has_text(measure, things)
    is_measured = _unit_word(written) or (not written.isdecimal() and said_dates(written, ()))
    return np.where(np.isnan(fits) & ((as_text == 1) | (not is_measured)), as_text, fits)


def scale_of(measure: Measure, things: Sequence[Entity]) -> Floats | None:
    """For a superlative: higher is more of what is asked for. None if no thing's attributes say."""
    topic = Topic.of(measure)
    columns = Table(things).about(topic)
    values = [{value for column in columns.values() for value in column.get(row, ())} for row in range(len(things))]
    counts = Counter(dimension for own in values for value in own for dimension in dimensions_of(value))
    if not counts:
        return None
    dimension = counts.most_common(1)[0][0]  # what is in another cannot be compared
    amounts = [{_amount(value, dimension) for value in own} for own in values]
    sign = _sign(measure, topic, next(iter(columns)))
    return np.array([(sign or 1) * own.pop() if len(own) == 1 else math.nan for own in amounts])


def sayable_measures(entity: Entity) -> Iterator[Measure]:
    """Its numbers that have a unit, as in "the 13 mm spanner"."""
    for entry in entries_of(entity):
        number, unit = number_and_unit(entry.text) or (None, "")
        is_short = number is not None and round(number, 2) == number
        if is_short and (unit or entry.unit) and not looks_like_a_date(entry.text):
            yield Measure(value=entry.text if unit else f"{entry.text} {entry.whole_unit}")


def _against_things(measure: Measure, things: Sequence[Entity], than: Sequence[Entity]) -> list[Truth]:
    topic, table = Topic.of(measure), Table([*things, *than])
    columns = table.about(topic) or {(): table.extents(topic.scale)}
    comparison = Comparison(_sign(measure, topic, next(iter(columns))))
    values = [
        [value for column in columns.values() for value in column.get(row, ())] or [None]
        for row in range(len(things) + len(than))
    ]
    others = set(map(tuple, values[len(things) :]))
    if len(others) > _MOST_COMPARED:
        return [None] * len(things)
    return [
        _all(agreed(comparison.holds(*pair) for pair in _paired(own, other)) for other in others) if than else None
        for own in values[: len(things)]
    ]


def _paired(own: Sequence[Value | None], other: Sequence[Value | None]) -> Iterable[tuple[Value | None, Value | None]]:
    """Like with like, where both have as many values."""
    return zip(own, other, strict=True) if len(own) == len(other) else ((a, b) for a in own for b in other)


def _against_a_value(measure: Measure, written: str, things: Sequence[Entity]) -> list[Truth]:
    topic, table = Topic.of(measure), Table(things)
    said = None if looks_like_a_date(written) else quantity_of(written)
    dimensions = [*filter(None, dimensions_of(said)), *(["date"] if said_dates(written, ()) else [])]
    columns = table.about(topic, dimensions) or table.named_for(_unit_word(written))
    if not columns and (topic.scale or (measure.comparison != "is" and not topic.cues)):
        columns = {(): table.extents(topic.scale or "length")} if topic.scale != "size" else {}
    is_inclusive = not set(words_of(measure.scale)).isdisjoint(WORDS["inclusive"])
    judged = {
        key: _judged(column, key, written, topic, Comparison(_sign(measure, topic, key), is_inclusive))
        for key, column in columns.items()
    }
    if measure.comparison == "is":  # "the 13 mm spanner" is about whichever length some spanner has 13 mm of
        judged = {key: truths for key, truths in judged.items() if any(truths.values())} or judged
    rows = ([truths[row] for truths in judged.values() if row in truths] for row in range(len(things)))
    return [True if measure.comparison == "is" and any(own) else agreed(own) for own in rows]


def _judged(column: Column, key: Words, written: str, topic: Topic, comparison: Comparison) -> dict[int, Truth]:
    values = {value for own in column.values() for value in own}
    said = _in_the_unit_of(values, key, written)
    years = {value.start.year for value in values if isinstance(value, Span)}
    is_an_age = topic.scale == "age" and not written.endswith("ago")
    dates = (is_an_age and said_dates(f"{written} ago", years)) or said_dates(written, years)
    if comparison.sign and len({date.start.year for date in dates}) > 2:
        dates = dates[:1]  # "before June" is the nearest June, but "in June" is any

    def judge(value: Value | None) -> Truth:
        if not isinstance(value, Span):
            return comparison.holds(value, said)
        truths = [comparison.holds(value, date) for date in dates]
        return True if any(truths) and not comparison.sign else agreed(truths)

    truths = {value: judge(value) for value in values}
    return {row: agreed(truths[value] for value in own) for row, own in column.items()}


def _in_the_unit_of(values: set[Value | None], key: Words, written: str) -> Quantity | None:
    """What was said, with its unit supplied or dropped where the column leaves no doubt."""
    said, quantities = quantity_of(written), [value for value in values if isinstance(value, Quantity)]
    units = {quantity.units for quantity in quantities}
    if said is None or len(units) != 1:
        return said
    if not said.units:
        return Quantity(said.number, units.pop())
    if units != {()}:
        return said
    is_a_share = said.units == (PERCENT,) and 1 < max(quantity.number for quantity in quantities) <= 100
    return Quantity(said.number) if is_named_for(key, _unit_word(written)) or is_a_share else said


def _unit_word(written: str) -> str:
    return (number_and_unit(written) or (0, ""))[1]


def _sign(measure: Measure, topic: Topic, key: Words) -> int:
    """An older thing has more age, but an earlier date."""
    if topic.scale != "age" or measure.comparison == "is":
        return _SIGNS[measure.comparison]
    words = {QUALITIES.base(word) for word in words_of(f"{measure.scale} {measure.key}")}
    more = _SIGNS[measure.comparison]
    if words.isdisjoint(SCALES["age"]["words"]):
        return -more if "age" in words and "age" not in key else more
    if not measure.key:  # the adjective itself says which way, however the comparison was read
        more = -1 if words & {"less", "least"} else 1
    older = more if "old" in words else -more
    return older if "age" in key else -older


def _amount(value: Value | None, dimension: str) -> float:
    if value is None or dimension not in dimensions_of(value):
        return math.nan
    if isinstance(value, Span):
        return (value.start - datetime(2000, 1, 1)).total_seconds()
    units = [unit for unit in value.units if unit.dimension == dimension]
    return float(f"{value.in_base(units[0]):.13g}") if units else value.number  # so that 1 l ties with 1000 ml


def _all(truths: Iterable[Truth]) -> Truth:
    distinct = set(truths)
    return False if False in distinct else None if None in distinct else True
