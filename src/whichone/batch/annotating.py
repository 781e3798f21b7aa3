"""Write a referring expression for each annotated object of a COCO file."""

import json
import os
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path

from tqdm import tqdm

from whichone.agent.agent import Agent
from whichone.agent.default import default_agent
from whichone.core.dialogue import pattern_name
from whichone.core.errors import InputError
from whichone.core.scene import Scene
from whichone.formats.cases import VERSION
from whichone.formats.coco import CocoBoxes
from whichone.formats.files import StrPath, keep_apart, replacing
from whichone.formats.photos import read_photo


@dataclass(frozen=True)
class Annotating:
    """What `describe_coco` wrote and left out. It prints as two sentences.

    Attributes:
        cases: Objects that got a phrase.
        not_distinguished: Objects that no phrase singles out.
        in_a_crowd: Objects whose kind has a crowd region in their photo.
        absent_photos: Photos that the annotations list and the folder lacks.

    Example:
        >>> Annotating(cases=3).to_dict()
        {'cases': 3, 'not_distinguished': 0, 'in_a_crowd': 0, 'absent_photos': 0}
    """

    cases: int = 0
    not_distinguished: int = 0
    in_a_crowd: int = 0
    absent_photos: int = 0

    def to_dict(self) -> dict[str, int]:
        """Return the fields as a dictionary that `json.dumps` takes."""
        return asdict(self)

    def __str__(self) -> str:
        return (
            f"Wrote {self.cases:,} cases. Left out {self.not_distinguished:,} objects that no phrase singles out, "
            f"{self.in_a_crowd:,} whose kind has a crowd region, and {self.absent_photos:,} photos that are absent."
        )


def describe_coco(coco: StrPath, images: StrPath, out: StrPath, *, agent: Agent | None = None) -> Annotating:
    """Write a case file for `evaluate`. Each phrase singles out its object among the annotated ones.

    Args:
        coco: A file of COCO annotations.
        images: The folder of its photos. Those that are absent are counted and left out.
        out: The JSON Lines file to write.
        agent: The agent that speaks. The default is the shared one.

    Returns:
        An `Annotating`: how many cases were written, and what was left out.

    Example:
        >>> written = describe_coco("instances.json", "photos", "cases.jsonl").cases
    """
    boxes, target = CocoBoxes(Path(coco)), Path(out)
    agent = agent or default_agent()
    counts = Counter[str]()
    files = boxes.photos_in(Path(images))
    present = [file for file in files if file.is_file()]
    if not present:
        raise InputError(f"{images}: none of the {len(files):,} photos that {coco} lists is here")
    keep_apart(out, "the annotations", coco)
    with replacing(target) as draft, draft.open("w", encoding="utf-8") as lines:
        for file in tqdm(present, unit="photo", disable=None, leave=False):
            photo = read_photo(file)
            image = Path(os.path.relpath(file.resolve(), target.resolve().parent)).as_posix()
            scene, crowds = Scene(boxes.entities(photo, file), photo), boxes.crowds(file)
            for entity in scene.entities:
                if entity.label in crowds:
                    counts["in_a_crowd"] += 1
                elif (said := agent.describe(scene, entity)).distinguishing:
                    case: dict[str, object] = {
                        "image": image,
                        "phrase": said.phrase,
                        "outcome": "found",
                        "xyxy": entity.xyxy,
                    }
                    case |= {"id": entity.id, "kind": pattern_name(said.pattern), "version": VERSION}
                    print(json.dumps(case), file=lines)
                    counts["cases"] += 1
                else:
                    counts["not_distinguished"] += 1
    return Annotating(absent_photos=len(files) - len(present), **counts)
