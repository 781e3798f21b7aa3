"""Plots for reports. They are drawn at a phone's width, so that their text can be read there."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any, NamedTuple

from whichone.render.page import inline

_OKABE_ITO = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_DASHES = ("none", "8,4", "2,3", "10,3,2,3")  # so that colour is not all that tells lines apart
_INK, _FAINT, _GUIDE = "#16181d", "#8b909b", "#e3e5e9"  # as the page has them
_WIDTH = 360
_DODGE = 0.012  # of the width, so that bars do not hide each other
_MOST_TICKS = 12
_STEPS_UP, _STEPS_ACROSS = 8, 5  # the most between the ends of an axis of numbers

Span = tuple[float, float, float]  # a value, and the ends of its interval


class Stroke(NamedTuple):
    """How the line of one series is drawn."""

    name: str
    colour: str
    dashes: str


@dataclass(frozen=True)
class Plot:
    """The page draws the legend, since its text can wrap there."""

    address: str  # which holds the picture
    legend: Sequence[Stroke] = ()


def lines(series: Mapping[str, Sequence[float]], across: str, up: str, ticks: Sequence[str] | None = None) -> Plot:
    """A line for each series, over the ticks or else over 1, 2, 3, ..."""
    ticks = ticks or [str(place + 1) for place in range(max(map(len, series.values()), default=0))]
    spans = {name: [(value, math.nan, math.nan) for value in values] for name, values in series.items()}
    return _lines(spans, across, up, ticks, scale=[], dodge=0)


def lines_with_intervals(
    series: Mapping[str, Sequence[Span]], across: str, up: str, ticks: Sequence[str], scale: Iterable[Span] = ()
) -> Plot:
    """A line for each series, from zero up, with a bar for each interval. NaN is a point or an interval left out.

    The axis also takes in the spans of `scale`, so that several plots can share it.
    """
    return _lines(series, across, up, ticks, [(0, 0, 0), *scale], _DODGE)


def intervals(rows: Mapping[str, Span], across: str, scale: Iterable[Span] = ()) -> Plot:
    """A dot for each (value, low, high), top down. NaN and `scale` are as in `lines_with_intervals`."""
    colours = _OKABE_ITO[:1] * 2 * len(rows)
    chart = _chart(70 + 22 * len(rows), colours, x_title=across, show_x_guides=True)
    chart.y_labels = [{"label": name, "value": -place} for place, name in enumerate(rows, 1)]
    chart.range = (-0.5 - len(rows), -0.5)
    chart.x_labels, chart.xrange = _ruler((value for span in (*rows.values(), *scale) for value in span), _STEPS_ACROSS)
    for place, (value, low, high) in enumerate(rows.values(), 1):
        if not math.isnan(low + high):
            chart.add(None, [(float(low), -place), (float(high), -place)], show_dots=False)
        if not math.isnan(value):
            chart.add(None, [(float(value), -place)])
    return Plot(_inlined(chart))


def reliability(points: Sequence[tuple[float, float, int]]) -> Plot:
    """A dot for each (stated probability, share that was right, cases)."""
    ideal, found = Stroke("As stated", _FAINT, _DASHES[1]), Stroke("Found (cases)", _OKABE_ITO[0], _DASHES[0])
    titles: dict[str, Any] = {"x_title": "Stated probability of the outcome", "y_title": "Share that was right"}
    chart = _chart(300, (ideal.colour, found.colour), print_labels=True, show_x_guides=True, margin_right=40, **titles)
    chart.x_labels, chart.xrange = _ruler([0.25, 1, *(stated for stated, _, _ in points)], _STEPS_ACROSS)
    chart.y_labels, chart.range = _ruler([0, 1], _STEPS_UP)
    least = chart.xrange[0]
    chart.add(None, [(least, least), (1, 1)], show_dots=False, stroke_style={"dasharray": ideal.dashes})
    chart.add(None, [{"value": (float(stated), float(right)), "label": f"{n:,}"} for stated, right, n in points])
    return Plot(_inlined(chart), (ideal, found))


def _lines(
    series: Mapping[str, Sequence[Span]], across: str, up: str, ticks: Sequence[str], scale: list[Span], dodge: float
) -> Plot:
    strokes = [*map(Stroke, series, cycle(_OKABE_ITO), cycle(_DASHES))]
    curves, bars = [], []
    for number, (stroke, spans) in enumerate(zip(strokes, series.values(), strict=True)):
        aside = dodge * len(ticks) * (number - (len(series) - 1) / 2)
        placed = [(place + aside, *map(float, span)) for place, span in enumerate(spans, 1) if not math.isnan(span[0])]
        curves.append([(x, y) for x, y, _, _ in placed])
        bars += [(stroke.colour, [(x, low), (x, high)]) for x, _, low, high in placed if not math.isnan(low + high)]
    colours = [stroke.colour for stroke in strokes] + [colour for colour, _ in bars]
    chart = _chart(260, colours, x_title=across, y_title=up)
    every = math.ceil(len(ticks) / _MOST_TICKS)
    chart.x_labels = [{"label": tick, "value": place} for place, tick in enumerate(ticks, 1) if place % every == 0]
    chart.xrange = (0.5, len(ticks) + 0.5)
    chart.y_labels, chart.range = _ruler(
        (y for spans in (*series.values(), scale) for span in spans for y in span), _STEPS_UP
    )
    for stroke, curve in zip(strokes, curves, strict=True):
        chart.add(None, curve, show_dots=every == 1, stroke_style={"dasharray": stroke.dashes})
    for _, bar in bars:
        chart.add(None, bar, show_dots=False)
    return Plot(_inlined(chart), strokes)


def _ruler(values: Iterable[float], most_steps: int) -> tuple[list[dict[str, Any]], tuple[float, float]]:
    """Round ticks that take in the values, and their range. pygal's own stop short of the highest."""
    known = [float(value) for value in values if math.isfinite(value)] or [0]
    least, most = min(known), max(known)
    width = most - least or abs(most) or 1
    power = 10 ** math.floor(math.log10(width / 5))
    step = next(power * factor for factor in (1, 2, 5, 10) if width / (power * factor) <= most_steps)
    first = math.floor(least / step + 1e-9)
    last = max(math.ceil(most / step - 1e-9), first + 1)
    ticks = [{"label": f"{count * step:,g}", "value": count * step} for count in range(first, last + 1)]
    return ticks, (first * step, last * step)


def _chart(height: int, colours: Sequence[str], **settings: Any) -> Any:
    """A colour for each series that will be added. pygal draws an axis through 0, so places are counted from 1."""
    import pygal.style

    sizes = {f"{part}_font_size": 13 for part in ("label", "major_label", "title", "value_label", "value")}
    inks = {"foreground": _INK, "foreground_strong": _INK, "foreground_subtle": _GUIDE, "colors": colours or _OKABE_ITO}
    solid = {"opacity": 1, "stroke_opacity": 1, "stroke_width": 2}
    guides = {"guide_stroke_color": _GUIDE, "guide_stroke_dasharray": "none"}
    guides |= {f"major_{name}": value for name, value in guides.items()}
    paper = {"background": "white", "plot_background": "white", "font_family": "sans-serif"}
    style = pygal.style.Style(**paper, **inks, **solid, **guides, **sizes)
    frame = {"width": _WIDTH, "height": height, "explicit_size": True, "margin": 8, "margin_right": 16, "spacing": 6}
    return pygal.XY(style=style, js=[], dots_size=3, show_legend=False, truncate_label=-1, **frame | settings)


def _inlined(chart: Any) -> str:
    if not chart.raw_series:  # pygal cannot draw ticks without one
        chart.add(None, [])
    return inline(chart.render(), "image/svg+xml")
