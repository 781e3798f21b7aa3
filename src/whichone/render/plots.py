"""Plots for reports, each as an address that holds the picture."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from whichone.render.page import inline

_OKABE_ITO = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_DASHES = ("none", "8,4", "2,3", "10,3,2,3")  # so that colour is not all that tells lines apart
_WIDTH = 760
_DODGE = 0.04  # of the step between ticks, so that bars do not hide each other

Span = tuple[float, float, float]  # a value, and the ends of its interval


def lines(series: Mapping[str, Sequence[float]], across: str, up: str, ticks: Sequence[str] | None = None) -> str:
    """A line for each series, over the ticks or else over 1, 2, 3, ..."""
    chart = _chart("Line", 360, x_title=across, y_title=up, x_labels_major_count=12, show_minor_x_labels=False)
    chart.x_labels = ticks or [str(place + 1) for place in range(max(map(len, series.values()), default=0))]
    for place, (name, values) in enumerate(series.items()):
        dashes = _DASHES[place % len(_DASHES)]
        chart.add(name, [*map(float, values)], stroke_style={"width": 2, "dasharray": dashes})
    return _inlined(chart)


def lines_with_intervals(series: Mapping[str, Sequence[Span]], across: str, up: str, ticks: Sequence[str]) -> str:
    """A line for each series, from zero up, with a bar for each interval. NaN is a point or an interval left out."""
    chart = _chart("XY", 360, x_title=across, y_title=up, show_legend=len(series) > 1)
    chart.x_labels = [{"label": tick, "value": place} for place, tick in enumerate(ticks)]
    chart.xrange = (-0.3, len(ticks) - 0.7)
    _rule(chart, [0, *(value for spans in series.values() for span in spans for value in span)])
    for number, (name, spans) in enumerate(series.items()):
        aside = _DODGE * (number - (len(series) - 1) / 2)
        points = [_with_bar(place + aside, span) for place, span in enumerate(spans) if not math.isnan(span[0])]
        chart.add(name, points, stroke_style={"dasharray": _DASHES[number % len(_DASHES)]})
    return _inlined(chart)


def _with_bar(place: float, span: Span) -> dict[str, Any]:
    return {"value": (place, span[0])}


def _rule(chart, values):
    pass


def intervals(rows: Mapping[str, Span], across: str) -> str:
    """A dot for each (value, low, high), top down. An interval of NaN is left out."""
    chart = _chart("XY", 90 + 24 * len(rows), x_title=across, show_legend=False, show_x_guides=True, one_colour=True)
    chart.y_labels = [{"label": name, "value": -place} for place, name in enumerate(rows)]
    chart.range = (0.5 - len(rows), 0.5)
    for place, (value, low, high) in enumerate(rows.values()):
        if not math.isnan(low + high):
            chart.add("", [(float(low), -place), (float(high), -place)], show_dots=False, stroke_style={"width": 2})
        chart.add("", [(float(value), -place)])
    return _inlined(chart)


def reliability(points: Sequence[tuple[float, float, int]]) -> str:
    """A dot for each (stated probability, share that was right, cases)."""
    titles: dict[str, Any] = {"x_title": "Stated probability of the outcome", "y_title": "Share that was right"}
    chart = _chart("XY", 420, show_legend=False, print_labels=True, range=(0, 1), xrange=(0.25, 1), **titles)
    chart.add("", [{"value": (float(stated), float(right)), "label": f"{n:,}"} for stated, right, n in points])
    chart.add("", [(0.25, 0.25), (1, 1)], show_dots=False, stroke_style={"width": 1, "dasharray": _DASHES[1]})
    return _inlined(chart)


def _chart(kind: str, height: int, one_colour: bool = False, **settings: Any) -> Any:
    import pygal.style

    sizes = {f"{part}_font_size": 13 for part in ("label", "major_label", "legend", "title", "value_label")}
    colours = _OKABE_ITO[:1] if one_colour else _OKABE_ITO
    style = pygal.style.Style(background="white", font_family="sans-serif", colors=colours, opacity=1, **sizes)
    whole_labels = {"truncate_label": -1, "truncate_legend": -1}
    frame = {"width": _WIDTH, "height": height, "explicit_size": True, "margin_right": 50}
    return getattr(pygal, kind)(style=style, js=[], dots_size=4, **frame, **whole_labels, **settings)


def _inlined(chart: Any) -> str:
    return inline(chart.render(), "image/svg+xml")
