"""The descriptions of rooms that the fit learns from, and the places that it may not see."""

import zlib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from whichone.core.scene import Entity, Scene
from whichone.formats.scenes import read_scene
from whichone.formats.tables import read_rows
from whichone.language import ENGLISH

FOLDS = 4
SET_ASIDE = 0  # the fold that no choice looks at


@dataclass(frozen=True)
class Trial:
    source: str
    phrase: str
    scene: Scene
    target: Entity
    fold: int
    is_named: bool = True  # whether the phrase says what kind of thing the target is

    def without_its_kind(self) -> "Trial":
        """The same phrase where it should find nothing."""
        kind = ENGLISH.nouns.name_of(self.target.label)
        rest = tuple(entity for entity in self.scene.entities if ENGLISH.nouns.name_of(entity.label) != kind)
        return replace(self, scene=replace(self.scene, entities=rest))


def read_trials(rooms: Path, own_cases: Path) -> list[Trial]:
    """Two scans of one place are in the same fold."""
    scene_at, trials = cache(read_scene), []
    for source, path in {"nr3d": rooms / "nr3d.jsonl", "sr3d": rooms / "sr3d.jsonl", "own": own_cases}.items():
        for row in read_rows(path, ("image", "phrase", "referent")):
            scene, place = scene_at(rooms / row["image"]), Path(row["image"]).stem.partition("_")[0]
            fold, is_named = (
                zlib.crc32(f"aside{place}".encode()) % FOLDS,
                row.cells.get("kind") not in ("use", "generic"),
            )
            trials.append(Trial(source, row["phrase"], scene, scene.by_id[row["referent"]], fold, is_named))
    return trials
