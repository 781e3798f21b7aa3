"""Score answers against cases, with intervals."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from whichone.agent.answer import Answer
from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.core.outcome import OUTCOMES
from whichone.formats.cases import Case

RESAMPLES = 1000
CALIBRATION_BINS = 10


@dataclass(frozen=True)
class Figure:
    """One measure of an `Evaluation`.

    Attributes:
        value: A share between 0 and 1.
        low: The lower end of its 95% interval, from resampling whole photos.
        high: The upper end.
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
        confusion: The number of cases, by the right outcome and then by the stated one.

    Example:
        >>> overlooked = evaluate("cases.jsonl").confusion["found"]["missing"]
    """

    cases: int
    photos: int
    measures: Mapping[str, Figure]
    kinds: Mapping[str, Figure]
    confusion: Mapping[str, Mapping[str, int]]

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as a dictionary that `json.dumps` takes."""
        return asdict(self)

    def __str__(self) -> str:
        figures = {**self.measures, **{f"accuracy, {kind}": figure for kind, figure in self.kinds.items()}}
        lines = [f"{f'Cases: {self.cases}. Photos: {self.photos}':<32}{'value':>7}   {'95% interval':<16}{'cases':>6}"]
        for name, figure in figures.items():
            style = ".3f" if name == "calibration_error" else ".1%"
            interval = f"{figure.low:{style}} to {figure.high:{style}}"
            lines.append(f"{name.replace('_', ' '):<32}{figure.value:>7{style}}   {interval:<16}{figure.cases:>6}")
        return "\n".join(lines)


@dataclass(frozen=True)
class Verdict:
    case: Case
    stated: str
    confidence: float
    best_guess_is_right: bool
    is_right: bool


def judge(case: Case, answer: Answer) -> Verdict:
    """`found` is right only if the referents are the case's boxes, no more and no fewer."""
    guesses = box_math.stack(candidate.xyxy for candidate in answer.candidates)
    hits = box_math.iou(guesses, box_math.stack(case.boxes)) >= box_math.SAME_THING_IOU
    named = hits[: len(answer.referents)]
    boxes_agree = len(named) == len(case.boxes) and named.any(0).all() and named.any(1).all()
    is_right = answer.outcome == case.outcome and (case.outcome != "found" or boxes_agree)
    return Verdict(case, answer.outcome, answer.probabilities[answer.outcome], bool(hits[:1].any()), bool(is_right))


def bin_of(confidence: Floats) -> np.ndarray:
    return np.asarray(np.minimum(confidence * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int))


def summarise(scored: Iterable[Verdict]) -> Evaluation:
    verdicts = list(scored)
    photos, photo = np.unique([str(verdict.case.image) for verdict in verdicts], return_inverse=True)
    truth, stated = np.array([(verdict.case.outcome, verdict.stated) for verdict in verdicts]).T
    kind = np.array([verdict.case.kind or "" for verdict in verdicts])
    right = np.array([verdict.is_right for verdict in verdicts])
    guessed = np.array([verdict.best_guess_is_right for verdict in verdicts])
    confidence = np.array([verdict.confidence for verdict in verdicts])
    bins = bin_of(confidence)

    def share(hit: np.ndarray, among: np.ndarray) -> Callable[[Floats], float]:
        def measure(counts: Floats) -> float:
            """`counts` says how often a resample holds each case."""
            total = counts @ among
            return float(counts @ (hit & among) / total) if total else np.nan

        return measure

    def figure(measure: Callable[[Floats], float], among: np.ndarray) -> Figure:
        random = np.random.default_rng(0)
        draws = (
            np.bincount(random.integers(len(photos), size=len(photos)), minlength=len(photos)) for _ in range(RESAMPLES)
        )
        low, high = np.nanpercentile([measure(counts[photo].astype(float)) for counts in draws], (2.5, 97.5))
        return Figure(
            round(measure(np.ones(len(photo))), 4), round(float(low), 4), round(float(high), 4), int(among.sum())
        )

    def mean_over_outcomes(counts: Floats) -> float:
        return float(np.nanmean([share(right, truth == outcome)(counts) for outcome in OUTCOMES]))

    def calibration_error(counts: Floats) -> float:
        overconfidence = confidence - (stated == truth).astype(float)
        by_bin = np.bincount(bins, counts * overconfidence)
        return float(np.abs(by_bin).sum() / counts.sum())

    everything = np.ones_like(right)
    shares = {
        "found_and_right": (right, truth == "found"),
        "missing_right": (right, truth == "missing"),
        "ambiguous_right": (right, truth == "ambiguous"),
        "best_guess_right": (guessed, truth == "found"),
    }
    measures = {
        "accuracy": figure(share(right, everything), everything),
        "mean_over_outcomes": figure(mean_over_outcomes, everything),
        **{name: figure(share(hit, among), among) for name, (hit, among) in shares.items() if among.any()},
        "calibration_error": figure(calibration_error, everything),
    }
    kinds = {str(name): figure(share(right, kind == name), kind == name) for name in np.unique(kind) if name}
    confusion = {
        str(wanted): {str(said): int(((truth == wanted) & (stated == said)).sum()) for said in OUTCOMES}
        for wanted in OUTCOMES
    }
    return Evaluation(len(verdicts), len(photos), measures, kinds, confusion)
