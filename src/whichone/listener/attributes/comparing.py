"""Whether one quantity or date is the same as another, more or less."""

import math
from dataclasses import dataclass
from itertools import product

from whichone.language.dates import Span
from whichone.language.quantities import Quantity
from whichone.listener.attributes.entries import Truth, agreed
from whichone.listener.attributes.scales import Value

# Relative differences: that of floating point, that of a converted and rounded value, and one that might be that.
_EXACT, _ROUNDED, _DOUBTFUL = 1e-14, 0.002, 0.02


@dataclass(frozen=True)
class Comparison:
    sign: int  # 1 for more or later, -1 for less or earlier, and 0 for the same
    is_inclusive: bool = False  # as "at least" is

    def holds(self, value: Value | None, other: Value | None) -> Truth:
        """Unknown if they cannot be compared."""
        if isinstance(value, Span) and isinstance(other, Span):
            return self._of_dates(value, other)
        if not (isinstance(value, Quantity) and isinstance(other, Quantity)):
            return None
        if value.units == other.units:
            return self._of_numbers(value.number, other.number)
        pairs = [(own, its) for own, its in product(value.units, other.units) if own.dimension == its.dimension]
        return agreed(
            self._of_numbers(value.in_base(own), other.in_base(its), _is_rounded(own.factor / its.factor))
            for own, its in pairs
        )

    def _of_numbers(self, number: float, other: float, is_rounded: bool = False) -> Truth:
        if math.isclose(number, other, rel_tol=_ROUNDED if is_rounded else _EXACT):
            return self.is_inclusive or not self.sign
        if self.sign:
            return (number - other) * self.sign > 0
        return None if is_rounded and math.isclose(number, other, rel_tol=_DOUBTFUL) else False

    def _of_dates(self, span: Span, other: Span) -> Truth:
        if span.end <= other.start or span.start >= other.end:
            return self.sign == (1 if span.start >= other.end else -1)
        is_within = other.start <= span.start and span.end <= other.end
        return (self.is_inclusive or not self.sign) if is_within else None


def _is_rounded(ratio: float) -> bool:
    """Whether nobody would write the conversion in full, as from pounds to kilograms."""
    return not any(math.isclose(own, round(own)) for own in (ratio, 1 / ratio))
