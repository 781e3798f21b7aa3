import base64
import math
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whichone.render import plots

NAN = math.nan


def drawn(plot, tag):
    return ElementTree.fromstring(base64.b64decode(plot.address.partition(",")[2])).findall(f".//{{*}}{tag}")


def strokes(plot):
    return [path for path in drawn(plot, "path") if "reactive" in path.get("class")]


def upright_ticks(plot):
    (axis,) = (group for group in drawn(plot, "g") if group.get("class", "").startswith("axis y"))
    return [float(text.text.replace(",", "")) for text in axis.findall(".//{*}text")]


def test_a_missing_value_or_interval_is_left_out():
    spans = [(2, 1, 3), (4, NAN, NAN), (NAN, NAN, NAN)]
    rows = plots.intervals(dict(zip("abc", spans, strict=True)), "x")
    curve = plots.lines_with_intervals({"a": spans}, "x", "y", ["1", "2", "3"])
    assert (len(drawn(rows, "circle")), len(strokes(rows))) == (2, 1)
    assert (len(drawn(curve, "circle")), len(strokes(curve))) == (2, 2)


def test_plots_with_one_scale_have_the_same_axis():
    low, high = [(2, 1, 3), (1, 0, 2)], [(70, 60, 80), (40, 30, 50)]
    one, other = (plots.lines_with_intervals({"a": own}, "x", "y", "12", scale=low + high) for own in (low, high))
    assert upright_ticks(one) == upright_ticks(other)


@pytest.mark.parametrize("plot", [lambda: plots.lines({}, "x", "y"), lambda: plots.reliability([])])
def test_nothing_to_plot_still_gives_a_picture(plot):
    assert not drawn(plot(), "circle") and drawn(plot(), "text")


@settings(max_examples=25)
@given(st.lists(st.integers(-(10**6), 10**6).map(lambda number: number / 100), min_size=1, max_size=5))
def test_every_dot_lies_between_the_outer_ticks(values):
    ticks = upright_ticks(plots.lines({"y": values}, "x", "y"))
    assert len(ticks) <= 11 and min(ticks) <= min(values) and max(values) <= max(ticks)
