"""Plots for reports, each as an address that holds the picture."""

import io
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

from whichone.render.page import inline

# Okabe and Ito's colours. Each line also has a marker of its own.
_STYLES = tuple(zip(("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555"), "osD^vPX", strict=True))


def lines(series: Mapping[str, Sequence[float]], across: str, up: str, ticks: Sequence[str] | None = None) -> str:
    """A line for each series, over the ticks or else over 1, 2, 3, ..."""
    axes = _axes(3.6)
    for (name, values), (colour, marker) in zip(series.items(), cycle(_STYLES)):
        axes.plot(ticks or range(1, len(values) + 1), values, color=colour, marker=marker, markersize=5, label=name)
    if not ticks:
        axes.xaxis.get_major_locator().set_params(integer=True)
    axes.set(xlabel=across, ylabel=up)
    axes.grid(axis="y", color="#e3e5e9")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
    return _inlined(axes)


def intervals(rows: Mapping[str, tuple[float, float, float]], across: str) -> str:
    """A dot for each (value, low, high), top down."""
    axes = _axes(0.8 + 0.24 * len(rows))
    for place, (value, low, high) in enumerate(rows.values()):
        axes.plot([low, high], [place, place], color=_STYLES[0][0])
        axes.plot(value, place, "o", color=_STYLES[0][0], markersize=5)
    axes.set(yticks=range(len(rows)), yticklabels=list(rows), xlabel=across, ylim=(len(rows) - 0.4, -0.6))
    axes.grid(axis="x", color="#e3e5e9")
    return _inlined(axes)


def reliability(points: Sequence[tuple[float, float, int]]) -> str:
    """A dot for each (stated probability, share that was right, cases)."""
    axes = _axes(4.2)
    stated, right, cases = zip(*points, strict=True)
    axes.plot([0, 1], [0, 1], color="#999", linestyle="--", linewidth=1)
    axes.plot(stated, right, color=_STYLES[0][0], marker="o")
    for point in zip(stated, right, cases, strict=True):
        axes.annotate(f"{point[2]:,}", point[:2], xytext=(6, -12), textcoords="offset points", fontsize=8)
    axes.set(
        xlabel="Stated probability of the outcome", ylabel="Share that was right", xlim=(0.25, 1.05), ylim=(-0.05, 1.05)
    )
    return _inlined(axes)


def _axes(height: float) -> Any:
    from matplotlib.figure import Figure

    axes = Figure((7.5, height), layout="constrained").subplots()
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _inlined(axes: Any) -> str:
    buffer = io.BytesIO()
    axes.figure.savefig(buffer, format="png", dpi=150, metadata={"Software": None})
    return inline(buffer.getvalue(), "image/png")
