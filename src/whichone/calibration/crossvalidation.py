"""Train the weights, and measure them on photos that they were not fitted to."""

import zlib
from collections import defaultdict
from collections.abc import Sequence

from tqdm import tqdm, trange

from whichone.agent.answer import answer_of
from whichone.batch.scoring import Verdict, judge
from whichone.calibration.fitting import Example, fit
from whichone.calibration.material import Trial
from whichone.language.english.parser import parse
from whichone.listener.context import Context
from whichone.listener.resolution import Resolution, resolve
from whichone.listener.weights import Weights
from whichone.vision.encoder import Encoder

FOLDS = 4
ROUNDS = 3  # landmarks and contrasts depend on the weights, so evidence and weights are refreshed in turn


def train(trials: Sequence[Trial], encoder: Encoder) -> Weights:
    weights: Weights = {}
    for _ in trange(ROUNDS, desc="Fitting", leave=False, disable=None):
        counted = tqdm([trial for trial in trials if trial.weight], "Listening", leave=False, disable=None)
        weights = fit([Example(trial.case, hear(trial, encoder, weights), trial.weight) for trial in counted], weights)
    return weights


def cross_validate(trials: Sequence[Trial], encoder: Encoder) -> dict[str, list[Verdict]]:
    """Verdicts by source. A photo that is in several sources is held out of all of them together."""
    verdicts = defaultdict(list)
    for fold in range(FOLDS):
        weights = train([trial for trial in trials if fold_of(trial) != fold], encoder)
        for trial in trials:
            if fold_of(trial) == fold:
                heard = hear(trial, encoder, weights)
                answer = answer_of(trial.case.phrase, heard, heard.outcome(), "", trial.scene)
                verdicts[trial.source].append(judge(trial.case, answer))
    return verdicts


def fold_of(trial: Trial) -> int:
    return zlib.crc32(trial.case.image.name.encode()) % FOLDS


def hear(trial: Trial, encoder: Encoder, weights: Weights) -> Resolution:
    context = Context.of(trial.scene, encoder, weights, trial.lessons)
    return resolve(parse(trial.case.phrase, context.nouns), context)
