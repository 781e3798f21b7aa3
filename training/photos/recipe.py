"""Train the weights from nothing. Listing and evidence depend on the weights, so listening and fitting take turns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from tqdm import tqdm, trange

from training.photos.fitting import fit
from training.photos.loss import Example
from training.photos.trials import Trial
from whichone.core.description import Description
from whichone.core.scene import Scene
from whichone.language import ENGLISH, Names
from whichone.listener.context import Context
from whichone.listener.judges import JUDGES
from whichone.listener.proposals.perceiving import list_believed
from whichone.listener.resolution import Resolution, resolve
from whichone.listener.weights import Weights, zero_weights
from whichone.vision.encoder import Encoder

ROUNDS = 3


@dataclass(frozen=True)
class Heard:
    trial: Trial
    scene: Scene  # as it was listed
    resolution: Resolution


def train(trials: Sequence[Trial], encoder: Encoder) -> Weights:
    weights = zero_weights(JUDGES)
    # Zero weights list nothing. The detector's own class names need no list, and teach how far to believe it.
    if class_names := [trial for trial in trials if trial.is_by_the_detector_alone]:
        weights = improve(weights, class_names, encoder)
    for _ in trange(ROUNDS, desc="Fitting", leave=False, disable=None):
        weights = improve(weights, trials, encoder)
    return weights


def improve(weights: Weights, trials: Sequence[Trial], encoder: Encoder) -> Weights:
    """One round: listen under these weights, and fit new ones to that evidence."""
    counted = [trial for trial in trials if trial.weight]
    examples = [Example(one.trial.case, one.resolution, one.trial.weight) for one in hear(counted, encoder, weights)]
    return fit(examples, weights)


def hear(trials: Sequence[Trial], encoder: Encoder, weights: Weights) -> Iterator[Heard]:
    listed = cache(partial(list_believed, weights=weights))
    for trial in tqdm(trials, "Listening", leave=False, disable=None):
        scene = listed(trial.scene) if trial.is_detected else trial.scene
        context = replace(Context.of(scene, encoder, weights, trial.lessons), heeds_print=False)
        if trial.is_by_the_detector_alone:
            context = replace(context, likeness=None)
        yield Heard(trial, scene, resolve(_description(trial.case.phrase, context.names), context))


@cache
def _description(phrase: str, names: Names) -> Description:
    """Of the likeliest reading. The scene has no say, since its evidence is what is being fitted."""
    meaning = ENGLISH.read(phrase, names)[0].meaning
    return next(meaning.descriptions(), Description(unheard=(phrase,)))
