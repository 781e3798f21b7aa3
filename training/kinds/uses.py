"""Trials of requests by use: the written requests, and the descriptions of `cases/uses.jsonl` put to real rooms."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from whichone.language.english.kinds.model import Names

REQUESTS = Path(__file__).with_name("requests.txt")
DESCRIPTIONS = Path(__file__).parents[2] / "cases" / "uses.jsonl"
_SCENES, _OTHERS = 4, 14  # for each request, and things in each that would not do


@dataclass(frozen=True)
class Request:
    source: str
    words: tuple[str, ...]
    names: Names
    meant: frozenset[str]
    is_set_aside: bool


def requests(rooms: Sequence[Names], chance: random.Random) -> list[Request]:
    return [*_written(chance), *_described(rooms, chance)]


def _written(chance: random.Random) -> Iterator[Request]:
    rows = [line.split(" | ") for line in REQUESTS.read_text("utf-8").splitlines() if not line.startswith("#")]
    labels = sorted({label for _, fitting in rows for label in fitting.split(", ")})
    for number, (words, fitting) in enumerate(rows):
        meant = frozenset(fitting.split(", "))
        for _ in range(_SCENES):
            others = chance.sample([label for label in labels if label not in meant], _OTHERS)
            names = tuple((label,) for label in sorted([chance.choice(sorted(meant)), *others]))
            yield Request("requests", tuple(words.split()), names, meant, number % 2 == 1)


def _described(rooms: Sequence[Names], chance: random.Random) -> Iterator[Request]:
    for case in map(json.loads, DESCRIPTIONS.read_text("utf-8").splitlines()):
        holding = [names for names in rooms if (case["labels"][0],) in names]
        for names in chance.sample(holding, min(_SCENES, len(holding))):
            words = tuple(case["description"].split())
            yield Request("descriptions", words, names, frozenset(case["labels"]), case["half"] == "check")
