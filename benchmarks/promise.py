"""Calibrate on half of the Nr3D scenes that are set aside, and see whether the promise holds on the other half.

usage, from the repository's root: python -m benchmarks.promise DATA [RISK]
"""

import json
import random
import statistics
import sys
import tempfile
from pathlib import Path

import whichone
from training.auditing import planting

DRAWS = 10


def main(data: Path, risk: float) -> None:
    cases = planting.nr3d(data, set_aside=True)
    shares = [draw(cases, random.Random(seed), risk) for seed in range(DRAWS)]
    print(f"pointed at, as a mean: {statistics.mean(pointed for pointed, _ in shares):.0%}")
    print(f"draws that always ask: {sum(not pointed for pointed, _ in shares)} of {DRAWS}")
    print(f"draws with more than {risk:.0%} wrong: {sum(wrong > risk for _, wrong in shares)} of {DRAWS}")


def draw(cases: list[planting.Pairing], chance: random.Random, risk: float) -> tuple[float, float]:
    """Of the other half: the share that is pointed at, and the share of those that is wrong."""
    scenes = list(dict.fromkeys(case.scene for case in cases))
    own = {scene: f"{number}.json" for number, scene in enumerate(chance.sample(scenes, len(scenes) // 2))}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for scene, file in own.items():
            (folder / file).write_text(json.dumps(scene.to_dict()))
        rows = (
            {"image": own[case.scene], "phrase": case.phrase, "outcome": "found", "referent": case.target.id}
            for case in cases
            if case.scene in own
        )
        (folder / "cases.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        whichone.calibrate(folder / "cases.jsonl", folder / "calibration", risk=risk)
        agent = whichone.Agent(calibration=folder / "calibration")
    answers = [(agent.point(case.scene, case.phrase), case) for case in cases if case.scene not in own]
    are_wrong = [answer.referents[0].id != case.target.id for answer, case in answers if answer.outcome == "found"]
    pointed, wrong = len(are_wrong) / len(answers), statistics.mean(are_wrong or [0])
    print(f"{pointed:.0%} of {len(answers)} are pointed at, and {wrong:.1%} of those wrongly", flush=True)
    return pointed, wrong


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]) if sys.argv[2:] else 0.15)
