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
    """How many cases were written, and what was left out."""

    cases: int = 0
    not_distinguished: int = 0
    in_a_crowd: int = 0
    absent_photos: int = 0

    def to_dict(self) -> dict[str, int]:
        return asdict(self)

    def __str__(self) -> str:
        return (
            f"Wrote {self.cases:,} cases. Left out {self.not_distinguished:,} objects that no phrase singles out, "
            f"{self.in_a_crowd:,} whose kind has a crowd region, and {self.absent_photos:,} photos that are absent."
        )


def describe_coco(coco: StrPath, images: StrPath, out: StrPath, *, agent: Agent | None = None) -> Annotating:
    """Write a case file for `evaluate`. Each phrase singles out its object among the annotated ones."""
    boxes, target, counts, agent = CocoBoxes(Path(coco)), Path(out), Counter[str](), agent or default_agent()
    files = boxes.photos_in(Path(images))
    present = [file for file in files if file.is_file()]
    if not present:
        raise InputError(f"{images}: none of the {len(files):,} photos that {coco} lists is here")
    keep_apart(out, "the annotations", coco)
    with replacing(target) as draft, draft.open("w", encoding="utf-8") as lines:
        for file in tqdm(present, unit="photo", disable=None, leave=False):
            photo, image = read_photo(file), Path(os.path.relpath(file.resolve(), target.resolve().parent)).as_posix()
            scene, crowds = Scene(boxes.entities(photo, file), photo), boxes.crowds(file)
            for entity in scene.entities:
                if entity.label in crowds:
                    counts["in_a_crowd"] += 1
                elif (said := agent.describe(scene, entity)).distinguishing:
                    case = {"image": image, "phrase": said.phrase, "outcome": "found", "xyxy": entity.xyxy}
                    print(
                        json.dumps({**case, "id": entity.id, "kind": pattern_name(said.pattern), "version": VERSION}),
                        file=lines,
                    )
                    counts["cases"] += 1
                else:
                    counts["not_distinguished"] += 1
    return Annotating(absent_photos=len(files) - len(present), **counts)
