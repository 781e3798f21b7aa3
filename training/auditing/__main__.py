"""Fit the weights of the audit's suspicion, to faults that are planted in sound cases."""

import argparse
import random
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from training.auditing import planting
from training.auditing.planting import Pairing
from whichone.agent.agent import Agent, resources_of
from whichone.batch.auditing.features import FEATURES, signs_of
from whichone.batch.auditing.suspicion import SHIPPED
from whichone.core.errors import InputError
from whichone.core.logistic import fit_logistic
from whichone.formats.files import write_json

FIRMNESS = 0.5  # the precision of a Gaussian prior on every weight


def fit(sound: Sequence[Pairing], agent: Agent) -> dict[str, dict[str, float]]:
    """For each fault, the weights of its log likelihood ratio."""

    def signs(pairing: Pairing) -> Mapping[str, Mapping[str, float]]:
        try:
            return signs_of(pairing.phrase, pairing.target, resources_of(agent).context(pairing.scene)).of_faults
        except InputError:  # such a case gets no second look in an audit either
            return {}

    chance = random.Random(0)
    planted = {
        "moved": [planting.moved(one, chance) for one in sound],
        "vague": [planting.vague(one) for one in sound],
        "foreign": [planting.foreign(one, sound, chance) for one in sound],
    }
    of_sound, weights = list(map(signs, sound)), {}
    for fault, faulty in planted.items():
        of_faulty = [signs(one) for one in faulty if one]
        without, with_it = ([one[fault] for one in own if fault in one] for own in (of_sound, of_faulty))
        weights[fault] = _ratio(without, with_it, FEATURES[fault])
    return weights


def _ratio(
    sound: Sequence[Mapping[str, float]], faulty: Sequence[Mapping[str, float]], names: Sequence[str]
) -> dict[str, float]:
    features = np.array([[1, *(one[name] for name in names)] for one in (*sound, *faulty)])
    is_faulty = np.arange(len(features)) >= len(sound)
    weights = fit_logistic(features, is_faulty, np.zeros(1 + len(names)), FIRMNESS)
    weights[0] -= np.log(len(faulty) / len(sound))  # how many were planted says nothing about a data set
    return {name: round(float(weight), 3) for name, weight in zip(("bias", *names), weights, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.auditing", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of data sets that docs/credits.md describes")
    data, agent = parser.parse_args().data, Agent()
    rooms = planting.nr3d(data, set_aside=False)
    photos = list(planting.refcoco(data / "scenes", agent, set_aside=False))
    write_json(SHIPPED, {"room": fit(rooms, agent), "photo": fit(photos, agent)})


if __name__ == "__main__":
    main()
