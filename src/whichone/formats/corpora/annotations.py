"""The tiers of an ELAN or Praat file, as spans of time with text."""

from collections.abc import Iterable
from typing import NamedTuple


class Span(NamedTuple):
    start: float  # ms
    end: float
    text: str


Tiers = dict[str, list[Span]]  # each in order of time, without its blank spans


def as_tier(spans: Iterable[Span]) -> list[Span]:
    trimmed = (span._replace(text=span.text.strip()) for span in spans)
    return sorted((span for span in trimmed if span.text), key=lambda span: span.start)
