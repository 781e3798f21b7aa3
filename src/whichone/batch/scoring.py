"""Sum up the verdicts on a set of cases, with intervals."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from whichone.batch.intervals import UNKNOWN, Measure, effective_scenes, interval
from whichone.batch.judging import Verdict
from whichone.core.boxes import Floats
from whichone.core.outcome import OUTCOMES
from whichone.formats.fields import Spellings

CALIBRATION_BINS = 10
SURE = 0.8


@dataclass(frozen=True)
class Figure:
    """One measure of an `Evaluation`.

    Attributes:
        value: A share between 0 and 1.
        low: The lower end of its 95% interval, from resampling whole scenes. With too few of those it is 0.
        high: The upper end. With too few scenes it is 1.
        cases: How many cases bear on it.

    Example:
        >>> accuracy = evaluate("cases.jsonl").measures["accuracy"]
        >>> beats_a_half = accuracy.low > 0.5
    """

    value: float
    low: float
    high: float
    cases: int


@dataclass(frozen=True)
class Evaluation:
    """What `evaluate` measured. It prints as a table.

    Attributes:
        cases: How many cases were answered.
        photos: How many scenes they are about.
        measures: A `Figure` for each measure that docs/figures.md defines. One that no case bears on is absent.
        kinds: The accuracy for each `kind` of case.
        confusion: The number of phrases, by the right outcome and then by the stated one.
        reasons: The number of cases with each reason, if they were audited: that is, with `out` or `report`.

    Example:
        >>> overlooked = evaluate("cases.jsonl").confusion["found"]["missing"]
    """

    cases: int
    photos: int
    measures: Mapping[str, Figure]
    kinds: Mapping[str, Figure]
    confusion: Mapping[str, Mapping[str, int]]
    reasons: Mapping[str, int] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as a dictionary that `json.dumps` takes."""
        return asdict(self)

    def __str__(self) -> str:
        figures = {**self.measures, **{f"accuracy, {kind}": figure for kind, figure in self.kinds.items()}}
        lines = [f"{f'Cases: {self.cases}. Scenes: {self.photos}':<32}{'value':>7}   {'95% interval':<16}{'cases':>6}"]
        for name, figure in figures.items():
            style = ".3f" if name.endswith("calibration_error") else ".1%"
            is_known = (figure.low, figure.high) != UNKNOWN
            span = f"{figure.low:{style}} to {figure.high:{style}}" if is_known else "too few scenes"
            lines.append(f"{name.replace('_', ' '):<32}{figure.value:>7{style}}   {span:<16}{figure.cases:>6}")
        if self.reasons:
            lines += ["", *(f"{reason:<32}{count:>7}" for reason, count in self.reasons.items())]
        return "\n".join(lines)


def bin_of(confidence: Floats) -> np.ndarray:
    return np.asarray(np.minimum(confidence * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int))


def summarise(scored: Iterable[Verdict]) -> Evaluation:
    verdicts = list(scored)
    photos, photo = np.unique([str(verdict.case.image) for verdict in verdicts], return_inverse=True)
    truth, stated = np.array([(verdict.case.outcome, verdict.stated) for verdict in verdicts]).T
    spellings = Spellings()
    kind = np.array([spellings.first(verdict.case.kind or "") for verdict in verdicts])
    right = np.array([verdict.is_right for verdict in verdicts])
    guessed = np.array([verdict.best_guess_is_right for verdict in verdicts])
    confidence = np.array([verdict.confidence for verdict in verdicts])
    found_chance = np.array([verdict.found_chance for verdict in verdicts], dtype=float)
    ready = np.array([verdict.is_ready for verdict in verdicts])
    is_phrase = np.array([verdict.case.command is None for verdict in verdicts])
    truth = np.where(is_phrase, truth, "")  # a command has measures of its own

    def share(hit: np.ndarray, among: np.ndarray) -> Measure:
        def measure(counts: Floats) -> float:
            """`counts` says how often a resample holds each case."""
            total = counts @ among
            return float(counts @ (hit & among) / total) if total else np.nan

        return measure

    def figure(measure: Measure, among: np.ndarray, *parts: np.ndarray, is_a_share: bool = True) -> Figure:
        """A mean over `parts` of the cases needs enough scenes in each."""
        scenes = min(effective_scenes(photo[part]) for part in parts or [among])
        low, high = interval(measure, photo, scenes, int(among.sum()) if is_a_share else None)
        return Figure(round(measure(np.ones(len(photo))), 4), round(low, 4), round(high, 4), int(among.sum()))

    def mean_over_outcomes(counts: Floats) -> float:
        return float(np.nanmean([share(right, truth == outcome)(counts) for outcome in OUTCOMES]))

    def calibration_error(chances: Floats, came_true: np.ndarray, among: np.ndarray) -> Figure:
        bins, overconfidence = bin_of(chances), (chances - came_true) * among

        def measure(counts: Floats) -> float:
            total = counts @ among
            return float(np.abs(np.bincount(bins, counts * overconfidence)).sum() / total) if total else np.nan

        return figure(measure, among, is_a_share=False)

    everything, has_referent = np.ones_like(right), truth == "found"
    shares = {
        "found_and_right": (right, has_referent),
        "missing_right": (right, truth == "missing"),
        "ambiguous_right": (right, truth == "ambiguous"),
        "best_guess_right": (guessed, has_referent),
        "wrongly_missing": (stated == "missing", has_referent),
        "sure_and_wrong": (~right, is_phrase & (stated == "found") & (confidence >= SURE)),
        "ready": (ready, ~is_phrase),
        "ready_right": (right, ready),
        "ready_and_wrong": (ready & ~right, ~is_phrase),
    }
    measures = {"accuracy": figure(share(right, everything), everything)}
    if is_phrase.any():
        of_outcomes = [truth == outcome for outcome in OUTCOMES if outcome in truth]
        measures["mean_over_outcomes"] = figure(mean_over_outcomes, is_phrase, *of_outcomes)
    measures |= {name: figure(share(hit, among), among) for name, (hit, among) in shares.items() if among.any()}
    if is_phrase.any():
        measures["calibration_error"] = calibration_error(confidence, right, is_phrase)
    if has_referent.any():
        measures["found_calibration_error"] = calibration_error(found_chance, guessed, has_referent)
    kinds = {str(name): figure(share(right, kind == name), kind == name) for name in np.unique(kind) if name}
    confusion = {
        str(wanted): {str(said): int(((truth == wanted) & (stated == said)).sum()) for said in OUTCOMES}
        for wanted in OUTCOMES
    }
    return Evaluation(len(verdicts), len(photos), measures, kinds, confusion)
