"""Dates, as they are written and said. Each is a span of time: a moment, a day, a week, a month or a year."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from whichone.language.language import ENGLISH

WORDS = ENGLISH.qualities.attribute_words

_MONTH = r"(?<![a-z])(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_IN_DIGITS = r"^\d{1,4}([-/.])\d\d?\1\d{1,4}(?![\d.])|^\d{4}[-/]\d\d$|^\d\d?/\d{4}$"
_LOOKS_LIKE_A_DATE = re.compile(rf"{_IN_DIGITS}|{_MONTH}\W*\d|\d\w*\W*(?:of )?{_MONTH}", re.IGNORECASE)
_PERIOD = r"(day|week|month|year)s?"
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_YEARS = range(1800, 2200)
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 2)  # a field in which two parses differ was not stated


class Span(NamedTuple):
    start: datetime
    end: datetime  # the first moment after it


def today() -> datetime:
    return datetime.combine(date.today(), datetime.min.time())


def looks_like_a_date(text: str) -> bool:
    return bool(_LOOKS_LIKE_A_DATE.search(text))


def stated_date(text: str) -> Span | None:
    """None if it has no year, or if it could be read in two ways, as 03/04/2026 can."""
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(text)
        if moment.year in _YEARS:
            return _span(_local(moment), "second" if ":" in text else "day")
    return _parsed(text, None)


def said_dates(text: str, years: Collection[int]) -> list[Span]:
    """Each that the words may mean, the likeliest first. `years` are those of the dates that the scene states."""
    text = re.sub(r"^(?:on |in (?=\D)|the )+", "", text.lower())
    if relative := _relative(text):
        return relative
    if re.fullmatch(r"\d{4}", text):
        return [_span(datetime(int(text), 1, 1), "year")] if int(text) in _YEARS else []
    if not (looks_like_a_date(text) or re.fullmatch(_MONTH, text)):
        return []
    if whole := stated_date(text):
        return [whole]
    near = years if len(years) == 1 else {*years, *range(today().year - 1, today().year + 2)}
    spans = filter(None, (_parsed(text, year) for year in near))
    return sorted(spans, key=lambda span: abs(span.start - today()))


def _relative(text: str) -> list[Span]:
    now = today()
    if text in WORDS["days"]:
        return [_span(_moved(now, "day", WORDS["days"][text]), "day")]
    step, _, name = text.rpartition(" ")
    if name in _WEEKDAYS and step in ("", *WORDS["steps"]):
        coming = _moved(now, "day", (_WEEKDAYS.index(name) - now.weekday()) % 7)
        weeks = {"": (0, -1), "last": (-1,), "this": (0,), "next": (int(coming == now),)}[step]
        return [_span(_moved(coming, "week", count), "day") for count in weeks]
    firsts = {"week": _moved(now, "day", -now.weekday()), "month": now.replace(day=1), "year": datetime(now.year, 1, 1)}
    if name in firsts and step in WORDS["steps"]:
        return [_span(_moved(firsts[name], name, WORDS["steps"][step]), name)]
    if match := re.fullmatch(rf"(?:in )?(\d{{1,3}}) {_PERIOD}( ago)?", text):
        return [_span(_moved(now, match[2], int(match[1]) * (-1 if match[3] else 1)), "day")]
    return []


def _parsed(text: str, year: int | None) -> Span | None:
    """`year` stands in for one that is not stated."""
    from dateutil import parser

    is_in_order = re.match(r"\d{4}", text) or re.search(_MONTH, text, re.IGNORECASE)
    try:
        one, other = (parser.parse(text, default=default, ignoretz=True) for default in _DEFAULTS)
        orders = () if is_in_order else ({"dayfirst": True}, {"yearfirst": True})
        if one.month != other.month or any(
            parser.parse(text, default=_DEFAULTS[0], ignoretz=True, **order) != one for order in orders
        ):
            return None
        start = one.replace(year=one.year if one.year == other.year else year or 1)
    except (ValueError, ArithmeticError):
        return None
    period = "month" if one.day != other.day else "second" if ":" in text else "day"
    return _span(start, period) if start.year in _YEARS else None


def _local(moment: datetime) -> datetime:
    return moment.astimezone().replace(tzinfo=None) if moment.tzinfo else moment


def _span(start: datetime, period: str) -> Span:
    return Span(start, _moved(start, period, 1))


def _moved(moment: datetime, period: str, count: int) -> datetime:
    if period not in ("month", "year"):
        return moment + timedelta(**{f"{period}s": count})
    from dateutil.relativedelta import relativedelta

    moved: datetime = moment + relativedelta(months=count * (12 if period == "year" else 1))
    return moved
