"""The names under which a browser keeps the decisions on a file and on each of its cases."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from whichone.batch.auditing.stages import Stage
from whichone.formats.cases import Case


def digest_of(cases: Sequence[Case]) -> str:
    """Browsers hold decisions under this name, so it must stay as it is."""
    return _hashed([case.row for case in cases])


def keys_of(cases: Sequence[Case], stages: Mapping[Path, Stage]) -> Iterator[str]:
    """A case keeps its key while its row and its scene stay the same, wherever it moves in the file.

    Equal rows are told apart by their order. If one comes or goes, nothing says which, so all get new keys.
    """
    scenes = {image: _hashed(stage.drawn) for image, stage in stages.items()}
    contents = [_hashed([sorted(case.row.items()), scenes[case.image]]) for case in cases]
    totals, seen = Counter(contents), Counter[str]()
    for content in contents:
        seen[content] += 1
        yield _hashed([content, seen[content], totals[content]])


def _hashed(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
