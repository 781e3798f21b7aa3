"""Write a referring expression for each annotated object of a COCO file."""

import json
import logging
import os
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path

from tqdm import tqdm

from whichone.agent.agent import Agent
from whichone.agent.functions import default_agent
from whichone.batch.case_making import Recipe, cases_about
from whichone.batch.evaluation import check_outputs, evaluate
from whichone.core.errors import InputError
from whichone.core.limits import LEAST_DESCRIBED
from whichone.formats.cases import VERSION
from whichone.formats.coco import CocoBoxes
from whichone.formats.files import StrPath, keep_apart, replacing
from whichone.formats.results import check_named_as_json_lines


@dataclass(frozen=True)
class Annotating:
    """What `describe_coco` wrote and left out. It prints as two sentences.

    Attributes:
        cases: The cases that were written.
        not_distinguished: Objects that no phrase singles out.
        in_a_crowd: Objects whose kind has a crowd region in their photo.
        absent_photos: Photos that the annotations list and the folder lacks.
        too_small: Objects under the least size.

    Example:
        >>> Annotating(cases=3).to_dict()
        {'cases': 3, 'not_distinguished': 0, 'in_a_crowd': 0, 'absent_photos': 0, 'too_small': 0}
    """

    cases: int = 0
    not_distinguished: int = 0
    in_a_crowd: int = 0
    absent_photos: int = 0
    too_small: int = 0

    def to_dict(self) -> dict[str, int]:
        """Return the fields as a dictionary that `json.dumps` takes."""
        return asdict(self)

    def __str__(self) -> str:
        return (
            f"Wrote {self.cases:,} cases. Left out {self.not_distinguished:,} objects that no phrase singles out, "
            f"{self.too_small:,} that are too small, {self.in_a_crowd:,} whose kind has a crowd region, "
            f"and {self.absent_photos:,} photos that are absent."
        )


def describe_coco(
    coco: StrPath,
    images: StrPath,
    out: StrPath,
    *,
    agent: Agent | None = None,
    least_size: float = LEAST_DESCRIBED,
    phrasings: int = 1,
    places: bool = True,
    missing: int = 0,
    ambiguous: int = 0,
    report: StrPath | None = None,
) -> Annotating:
    """Write a case file for `evaluate`. Each phrase singles out its object among the annotated ones.

    Args:
        coco: A file of COCO annotations.
        images: The folder of its photos. Those that are absent are counted and left out.
        out: The JSON Lines file to write.
        agent: The agent that speaks. The default is the shared one.
        least_size: In pixels. A box with less area than a square of this side gets no case, but is still a distractor.
        phrasings: The most phrases for one object.
        places: Whether a phrase may say where its object is.
        missing: The most cases for each photo whose phrase fits nothing.
        ambiguous: The most cases for each photo whose phrase fits several things.
        report: A page to write, in which a person reviews the cases.

    Returns:
        An `Annotating`: how many cases were written, and what was left out.

    Example:
        >>> written = describe_coco("instances.json", "photos", "cases.jsonl", phrasings=3, missing=1).cases
    """
    recipe = Recipe(least_size, phrasings, places, missing, ambiguous)
    boxes, target = CocoBoxes(Path(coco)), Path(out)
    agent = agent or default_agent()
    counts = Counter[str]()
    files = boxes.photos_in(Path(images))
    present = [file for file in files if file.is_file()]
    if not present:
        raise InputError(f"{images}: none of the {len(files):,} photos that {coco} lists is here")
    keep_apart(out, "the annotations", coco)
    check_outputs(target, None if report is None else Path(report), coco, *present)
    check_named_as_json_lines(target)
    with replacing(target) as draft, draft.open("w", encoding="utf-8") as lines:
        for file in tqdm(present, unit="photo", disable=None, leave=False):
            image = Path(os.path.relpath(file.resolve(), target.resolve().parent)).as_posix()
            for case in cases_about(file, boxes, recipe, agent, counts):
                counts["cases"] += 1
                named = {"image": image, "id": f"{case['outcome']}-{counts['cases']}"} | case
                print(json.dumps({**named, "version": VERSION}), file=lines)
    if report is not None and not counts["cases"]:
        logging.getLogger("whichone").warning("%s: not written, since there is no case to review", report)
    elif report is not None:
        evaluate(target, boxes=coco, agent=agent, report=report)
    return Annotating(absent_photos=len(files) - len(present), **counts)
