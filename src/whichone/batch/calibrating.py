"""Fit the probabilities to a user's own cases, and choose a threshold that keeps a promise."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from whichone.agent.agent import Agent, calibrated, resources_of
from whichone.agent.answer import Answer
from whichone.agent.functions import default_agent
from whichone.agent.order import Order
from whichone.batch import risk as risks
from whichone.batch.duplicate_scenes import distinct_scenes
from whichone.batch.grouping import answer_cases
from whichone.batch.judging import Verdict, judge
from whichone.core.calibration import AS_PRESENT, AS_RIGHT, NEVER, Calibration, Coefficients, kind_of
from whichone.core.errors import InputError
from whichone.core.logistic import fit_logistic
from whichone.formats.calibrations import write_calibration
from whichone.formats.cases import Case, read_case_file
from whichone.formats.files import StrPath, make_folder
from whichone.listener.recalibration import Signs

ONE_IN = 4  # scenes is fitted to; the others test the thresholds
LEAST_GROWTH = 1.2  # in the number of scenes, that is worth advising
FIRMNESS = 0.1  # of the belief that the probabilities are right as they are. A few scenes must be able to overrule it

Answered = Iterable[tuple[Case, Answer | Order]]
Scenes = Sequence[Sequence[Case]]  # the cases of each


@dataclass(frozen=True)
class Promise:
    """What `calibrate` has found. It prints as a few sentences.

    Attributes:
        risk: With 90% confidence, at most this share of `found` answers and `ready` commands is wrong.
        threshold: The probability that they need. None if no threshold keeps the promise, so that all become questions.
        fitted: How many distinct cases the probabilities were fitted to.
        tested: How many others, about other scenes, chose the threshold.
        pointed: How many of those are still `found` or `ready`.
        wrong: How many of these are wrong.
        needed: Without a threshold, about how many scenes might give one. None if the answers are too often wrong.
        kinds: The kinds of scene that the promise is for. About any other, every find becomes a question.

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
    kinds: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as a dictionary that `json.dumps` takes."""
        return asdict(self)

    def __str__(self) -> str:
        kinds = " and ".join(self.kinds)
        used = f"Fitted to {self.fitted:,} cases, and tested on {self.tested:,} about other scenes: {kinds}."
        risk = f"{100 * self.risk:g}%"
        if self.threshold is None:
            cure = f"About {self.needed:,} such scenes are needed" if self.needed else "More scenes would not help"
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
        InputError: If the scenes are too few, even were every answer right.

    Example:
        >>> print(calibrate("cases.jsonl", "calibration", risk=0.05))
    """
    if not (isinstance(risk, int | float) and 0 < risk < 1):
        raise InputError(f"the risk is a share between 0 and 1, such as 0.05, and not {risk!r}")
    agent = agent or default_agent()
    folder, coco = Path(scenes) if scenes else None, Path(boxes) if boxes else None
    listed = read_case_file(Path(cases), folder, columns, coco, resources_of(agent).settings.labels)
    distinct = distinct_scenes(listed.cases)
    to_fit = distinct[ONE_IN - 1 :: ONE_IN]
    to_test = [scene for number, scene in enumerate(distinct, 1) if number % ONE_IN]
    if len(to_test) < risks.fewest_scenes(risk):
        raise _too_few(cases, risk, f"these cases are about {len(distinct):,}")
    make_folder(Path(out))

    calibration = _fitted(answer_cases(_cases_in(to_fit), calibrated(agent, None), boxes))
    corrected = calibrated(agent, calibration)
    pilot = _sample([one for of_a_kind in _judged(to_fit, corrected, boxes).values() for one in of_a_kind])
    samples = {kind: _sample(judged) for kind, judged in sorted(_judged(to_test, corrected, boxes).items())}
    samples = {kind: sample for kind, sample in samples.items() if sample.scene_count >= risks.fewest_scenes(risk)}
    if not samples:
        raise _too_few(cases, risk, f"the {len(distinct):,} here are of several kinds")
    promise = _promise(pilot, samples, risk, len(distinct))

    # An answer's probability is shown to four places, and the threshold is compared with the exact one.
    threshold = NEVER if promise.threshold is None else promise.threshold - 5e-5
    calibration = replace(calibration, threshold=threshold, kinds=promise.kinds)
    write_calibration(Path(out), calibration, resources_of(agent).identity, promise.to_dict())
    return promise


def _too_few(cases: StrPath, risk: float, found: str) -> InputError:
    needed = math.ceil(risks.fewest_scenes(risk) * ONE_IN / (ONE_IN - 1))
    return InputError(
        f"{cases}: too few scenes to promise a risk of {risk:g}. At least {needed:,} different scenes of one kind are "
        f"needed, even without an error, and {found}. Copies of a scene count once, and more cases about it do not help"
    )


def _promise(pilot: risks.Sample, by_kind: Mapping[str, risks.Sample], risk: float, scenes: int) -> Promise:
    """It has to hold for each kind of scene by itself."""
    samples = list(by_kind.values())
    thresholds = risks.thresholds_to_test(pilot, min(sample.scene_count for sample in samples), risk)
    threshold = risks.threshold_for(samples, thresholds, risk)
    promise = Promise(
        risk,
        threshold,
        fitted=len(pilot.chances),
        tested=sum(len(sample.chances) for sample in samples),
        pointed=sum(int(sample.finds(threshold).sum()) for sample in samples),
        wrong=sum(int(sample.errors(threshold).sum()) for sample in samples),
        kinds=tuple(by_kind),
    )
    if threshold != NEVER:
        return promise
    growth = max(LEAST_GROWTH, *(risks.growth_needed(sample, thresholds, risk) for sample in samples))
    return replace(promise, threshold=None, needed=math.ceil(scenes * growth) if math.isfinite(growth) else None)


def _cases_in(scenes: Scenes) -> list[Case]:
    return [case for scene in scenes for case in scene]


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
    presence = _regressed(presences, AS_PRESENT) if has_both else AS_PRESENT
    is_a_fluke = presence["odds"] <= 0  # of a few cases: the plainest things would be the likeliest to be missing
    return Calibration(AS_PRESENT if is_a_fluke else presence, _regressed(rights, AS_RIGHT))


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


def _judged(scenes: Scenes, agent: Agent, boxes: StrPath | None) -> dict[str, list[tuple[int, Verdict]]]:
    """By kind of scene, each verdict with the number of its scene."""
    number_of = {case.image: number for number, scene in enumerate(scenes) for case in scene}
    judged = defaultdict(list)
    for case, answer in answer_cases(_cases_in(scenes), agent, boxes):
        judged[kind_of(answer.scene)].append((number_of[case.image], judge(case, answer)))
    return judged


def _sample(judged: Sequence[tuple[int, Verdict]]) -> risks.Sample:
    def acts(verdict: Verdict) -> bool:
        return verdict.is_ready if verdict.case.command else verdict.stated == "found"

    return risks.Sample(
        np.array([verdict.found_chance if acts(verdict) else risks.NO_FIND for _, verdict in judged], float),
        np.array([not verdict.is_right for _, verdict in judged], bool),
        np.array([scene for scene, _ in judged], int),
    )
