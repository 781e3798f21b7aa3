"""Fit the probabilities to a user's own cases, and choose a threshold that keeps a promise."""

import hashlib
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from whichone.agent.agent import Agent, calibrated, resources_of
from whichone.agent.answer import Answer
from whichone.agent.default import default_agent
from whichone.agent.order import Order
from whichone.batch import risk as risks
from whichone.batch.grouping import answer_cases
from whichone.batch.judging import judge
from whichone.core.calibration import AS_PRESENT, AS_RIGHT, NEVER, Calibration, Coefficients
from whichone.core.errors import InputError
from whichone.core.logistic import fit_logistic
from whichone.formats.calibrations import write_calibration
from whichone.formats.cases import Case, read_case_file
from whichone.formats.files import StrPath, make_folder
from whichone.listener.recalibration import Signs

ONE_IN = 4  # scenes is fitted to; the others test the thresholds
FIRMNESS = 0.1  # of the belief that the probabilities are right as they are. A few scenes must be able to overrule it

Answered = Iterable[tuple[Case, Answer | Order]]


@dataclass(frozen=True)
class Promise:
    """What `calibrate` has found. It prints as a few sentences.

    Attributes:
        risk: With 90% confidence, at most this share of `found` answers and `ready` commands is wrong.
        threshold: The probability that they need. None if no threshold keeps the promise, so that all become questions.
        fitted: How many cases the probabilities were fitted to.
        tested: How many others, about other scenes, chose the threshold.
        pointed: How many of those are still `found` or `ready`.
        wrong: How many of these are wrong.
        needed: Without a threshold, about how many cases might give one. None if the answers are too often wrong.

    Example:
        >>> promise = calibrate("cases.jsonl", "calibration", risk=0.05)
        >>> share_pointed_at = promise.pointed / promise.tested
    """

    risk: float
    threshold: float | None
    fitted: int
    tested: int
    pointed: int
    wrong: int
    needed: int | None = None

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as a dictionary that `json.dumps` takes."""
        return asdict(self)

    def __str__(self) -> str:
        used = f"Fitted to {self.fitted:,} cases, and tested on {self.tested:,} about other scenes."
        risk = f"{100 * self.risk:g}%"
        if self.threshold is None:
            cure = f"About {self.needed:,} such cases are needed" if self.needed else "Even the surest answers err more"
            return f"{used}\nNo threshold promises {risk}, so it will always ask, and point at 0% of cases. {cure}."
        return (
            f"{used}\nWith {risks.CONFIDENCE:.0%} confidence, at most {risk} of found answers and ready commands are "
            f"wrong.\nIt asks below a probability of {self.threshold:.3f}, and still points at "
            f"{self.pointed / self.tested:.0%} of cases: {self.pointed:,}, of which {self.wrong:,} were wrong."
        )


def calibrate(
    cases: StrPath,
    out: StrPath,
    *,
    risk: float = 0.05,
    boxes: StrPath | None = None,
    agent: Agent | None = None,
    columns: Mapping[str, str] | None = None,
    scenes: StrPath | None = None,
) -> Promise:
    """Fit the probabilities to your own cases, and bound the share of finds that are wrong.

    Args:
        cases: As for `evaluate`. The promise holds for scenes and requests like these.
        out: The folder to write, for `Agent(calibration=...)`.
        risk: The largest share of `found` answers and `ready` commands that may be wrong.
        boxes: A COCO file or a folder of YOLO labels, to use in place of the detector.
        agent: The agent to calibrate, with its detector or finder. The default is the shared one.
        columns: As for `evaluate`.
        scenes: As for `evaluate`.

    Returns:
        A `Promise`, which says how often the agent will still point.

    Raises:
        InputError: If the cases are too few, even were every answer right.

    Example:
        >>> print(calibrate("cases.jsonl", "calibration", risk=0.05))
    """
    if not (isinstance(risk, int | float) and 0 < risk < 1):
        raise InputError(f"the risk is a share between 0 and 1, such as 0.05, and not {risk!r}")
    agent = agent or default_agent()
    folder, coco = Path(scenes) if scenes else None, Path(boxes) if boxes else None
    listed = read_case_file(Path(cases), folder, columns, coco, resources_of(agent).settings.labels)
    to_fit, to_test = _split(listed.cases)
    _check_enough(Path(cases), to_test, len(to_fit) + len(to_test), risk)
    make_folder(Path(out))
    calibration = _fitted(answer_cases(to_fit, calibrated(agent, None), boxes))
    finds = _finds(answer_cases(to_test, calibrated(agent, calibration), boxes))
    threshold = risks.threshold_for(finds, risk)
    kept = finds.above(threshold)
    promise = Promise(risk, threshold, len(to_fit), len(to_test), len(kept.chances), int(kept.are_wrong.sum()))
    if threshold == NEVER:
        promise = replace(promise, threshold=None, needed=_needed(finds, risk, len(to_fit) + len(to_test)))
    # An answer's probability is shown to four places, and the threshold is compared with the exact one.
    calibration = replace(calibration, threshold=threshold - 5e-5)
    write_calibration(Path(out), calibration, resources_of(agent).identity, promise.to_dict())
    return promise


def _split(cases: Sequence[Case]) -> tuple[list[Case], list[Case]]:
    """By scene, whatever the order of the rows."""
    scenes = sorted(
        {case.image for case in cases}, key=lambda path: (hashlib.sha256(path.name.encode()).digest(), path)
    )
    to_fit = set(scenes[ONE_IN - 1 :: ONE_IN])
    return [case for case in cases if case.image in to_fit], [case for case in cases if case.image not in to_fit]


def _check_enough(path: Path, to_test: Sequence[Case], count: int, risk: float) -> None:
    scenes = np.array([str(case.image) for case in to_test])
    worth, fewest = risks.effective_size(scenes), risks.fewest_cases(risk)
    if worth < fewest:
        needed = max(math.ceil(fewest * ONE_IN / (ONE_IN - 1)), count + 1)
        raise InputError(
            f"{path}: too few cases or scenes to promise a risk of {risk:g}. Those left to test it ({len(to_test):,} "
            f"about {len(set(scenes)):,} scenes) are worth {worth:.0f} independent ones, and it takes {fewest:,} even "
            f"without an error. At least {needed:,} cases are needed, about as many scenes as you can"
        )


def _fitted(answered: Answered) -> Calibration:
    presences, rights = [], []
    for case, answer in answered:
        if (weakest := _weakest_part(answer)) is None:
            continue
        candidates = [(one, one.probability) for one in weakest.candidates]
        signs = Signs.of(weakest.probabilities, candidates, weakest.unheard, weakest.scene)
        if isinstance(answer, Answer):
            presences.append((signs.of_presence, case.outcome != "missing"))
        if isinstance(answer, Order) or case.outcome != "missing":
            verdict = judge(case, answer)
            would_be_right = verdict.is_right if answer.outcome == "found" else verdict.best_guess_is_right
            rights.append((signs.of_rightness, would_be_right and case.outcome == "found"))
    # Cases that all have a referent say nothing of when to believe that there is none.
    has_both = len({is_present for _, is_present in presences}) == 2
    return Calibration(_regressed(presences, AS_PRESENT) if has_both else AS_PRESENT, _regressed(rights, AS_RIGHT))


def _weakest_part(answer: Answer | Order) -> Answer | None:
    """The answer itself, or the least sure role of a command that is ready. None if nothing could be pointed at."""
    if isinstance(answer, Order):
        steps = answer.steps if answer.ready else ()
        parts = [role for step in steps for role in vars(step).values() if isinstance(role, Answer)]
    else:
        parts = [answer]
    return min((part for part in parts if part.candidates), key=lambda part: part.probabilities["found"], default=None)


def _regressed(examples: Sequence[tuple[Coefficients, bool]], prior: Coefficients) -> Coefficients:
    features = np.array([[signs[name] for name in prior] for signs, _ in examples], float).reshape(-1, len(prior))
    weights = fit_logistic(features, np.array([truth for _, truth in examples]), np.array([*prior.values()]), FIRMNESS)
    return dict(zip(prior, weights.round(4).tolist(), strict=True))


def _finds(answered: Answered) -> risks.Finds:
    verdicts = [judge(case, answer) for case, answer in answered]
    acting = [one for one in verdicts if (one.is_ready if one.case.command else one.stated == "found")]
    return risks.Finds(
        np.array([one.found_chance for one in acting], float),
        np.array([not one.is_right for one in acting], bool),
        np.array([str(one.case.image) for one in acting]),
    )


def _needed(finds: risks.Finds, risk: float, count: int) -> int | None:
    """Were the surer half of the finds to go on as it has."""
    if not len(finds.chances):
        return None
    surer = finds.above(float(np.median(finds.chances)))
    if (error_rate := float(surer.are_wrong.mean())) >= 0.9 * risk:
        return None
    worth = risks.effective_size(surer.scenes, risks.correlation_of(finds))
    return math.ceil(count * max(1.2, risks.fewest_cases(risk, error_rate) / worth))
