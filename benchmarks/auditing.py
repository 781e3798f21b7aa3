"""How well `suspicion` ranks planted faults, on the places and photos that are set aside.

usage, from the repository's root: python -m benchmarks.auditing DATA

Each case is audited as it is, and with each fault. A case's suspicion does not depend on the other cases, so the AUROC
is the one to expect when a tenth of them is faulty. The listener was not fitted to these places, but its judges of
pixels have seen these photos.
"""

import random
import sys
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

import whichone
from training.auditing import planting
from whichone.agent.agent import resources_of
from whichone.batch.auditing.suspicion import BLAMED, Doubt, doubt_about
from whichone.batch.intervals import UNKNOWN, effective_scenes, interval
from whichone.batch.judging import judge
from whichone.formats.cases import Case


def main(data: Path) -> None:
    agent = whichone.Agent()
    measure("Nr3D", planting.nr3d(data, set_aside=True), agent)
    for name, set_aside in {"RefCOCO": True, "RefCOCO, on the photos that the audit was fitted to": False}.items():
        measure(name, list(planting.refcoco(data / "scenes", agent, set_aside)), agent)


def measure(name: str, cases: list[planting.Pairing], agent: whichone.Agent) -> None:
    chance, sound = random.Random(1), [audited(one, agent) for one in cases]
    wrong, blamed = np.mean([(not is_right, doubt.suspicion >= BLAMED) for doubt, is_right in sound], axis=0)
    print(f"{name}: {len(cases)} cases in {len({id(one.scene) for one in cases})} scenes")
    print(f"  as published: {wrong:.1%} are answered wrongly or with a question, and {blamed:.1%} are blamed")
    faults = {
        "target moved": [planting.moved(one, chance) for one in cases],
        "bare noun": [planting.vague(one) for one in cases],
        "another kind's phrase": [planting.foreign(one, cases, chance) for one in cases],
    }
    for fault, planted in faults.items():
        faulty = [one for one in planted if one]
        suspicions = np.array([doubt.suspicion for doubt, _ in (*sound, *(audited(one, agent) for one in faulty))])
        is_planted = np.arange(len(suspicions)) >= len(sound)
        _, scene = np.unique([id(one.scene) for one in (*cases, *faulty)], return_inverse=True)
        auroc = partial(weighted_auroc, is_planted, suspicions)
        low, high = interval(auroc, scene, effective_scenes(scene), None)
        span = "too few scenes" if (low, high) == UNKNOWN else f"{low:.3f}, {high:.3f}"
        caught = np.mean(suspicions[is_planted] >= BLAMED)
        print(f"  {fault}: AUROC {auroc(None):.3f} [{span}]; {caught:.0%} are blamed", flush=True)


def weighted_auroc(is_planted: np.ndarray, suspicions: np.ndarray, counts: np.ndarray | None) -> float:
    return roc_auc_score(is_planted, suspicions, sample_weight=counts)


def audited(pairing: planting.Pairing, agent: whichone.Agent) -> tuple[Doubt, bool]:
    answer = agent.point(pairing.scene, pairing.phrase)
    verdict = judge(Case(Path(), pairing.phrase, "found", referents=(pairing.target.id,)), answer)
    return doubt_about(verdict, answer, resources_of(agent).context(answer.scene)), verdict.is_right


if __name__ == "__main__":
    main(Path(sys.argv[1]))
