"""The corpora in a data folder: their cases with known answers, their sentences, and what is set aside of each."""

import csv
import gzip
import hashlib
import json
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from training.parts import ONE_IN, is_set_aside
from whichone.formats.corpora.reading import read_corpus
from whichone.language.reader.words import words_in

# Each corpus of cases, and the pattern of a scene's name that says which world it shows. A photo has none.
CASES = {
    "nr3d": ("rooms/nr3d.jsonl", r"scene\d+"),
    "sr3d": ("rooms/sr3d.jsonl", r"scene\d+"),
    "scanrefer": ("scanrefer/phrases.jsonl", r"scene\d+"),
    "blocks": ("blocks/commands.jsonl", r"\d+"),
    "patterns": ("patterns/commands.jsonl", r".+(?=-)"),
    "house": ("house/commands.jsonl", r".+"),
    "alfred": ("alfred/commands.jsonl", r".+(?=-)"),
    "boxes": ("boxes/phrases.jsonl", r".+"),
    "refcoco": ("scenes/refcoco.jsonl", None),
    "refcocos": ("scenes/refcocos.jsonl", None),
    "nyu": ("nyu/phrases.jsonl", None),
}


@dataclass(frozen=True)
class Case:
    corpus: str
    scene: Path
    text: str
    fields: dict[str, Any]
    is_set_aside: bool


def cases_of(corpus: str, data: Path) -> list[Case]:
    file, world = CASES[corpus]
    cases = []
    for fields in map(json.loads, _lines(data / file)):
        scene = (data / file).parent / fields["image"]
        is_aside = _is_world_set_aside(re.findall(world, scene.stem)[0]) if world else is_set_aside(scene)
        cases.append(Case(corpus, scene, fields.get("phrase") or fields["command"], fields, is_aside))
    return cases


def key_of(sentence: str) -> str:
    """What a sentence's label is kept under. Letter case and spacing do not count."""
    words = " ".join(word.lower for word in words_in(sentence))
    return hashlib.sha256(words.encode()).hexdigest()[:12]


@cache
def sentences_of(corpus: str, data: Path) -> dict[str, str]:
    """By their keys."""
    texts = (case.text for case in cases_of(corpus, data)) if corpus in CASES else TEXTS[corpus](data)
    return {key_of(text): text for text in texts}


@cache
def keys_set_aside(data: Path) -> frozenset[str]:
    """Of the sentences that only cases in scenes that are set aside have. Nothing may be trained on these."""
    cases = [case for corpus in CASES for case in cases_of(corpus, data)]
    aside = {key_of(case.text) for case in cases if case.is_set_aside}
    return frozenset(aside - {key_of(case.text) for case in cases if not case.is_set_aside})


def _is_world_set_aside(world: str) -> bool:
    return zlib.crc32(f"aside{world}".encode()) % ONE_IN == 0


def _lines(path: Path) -> list[str]:
    text = gzip.decompress(path.read_bytes()).decode() if path.suffix == ".gz" else path.read_text("utf-8")
    return [line for line in text.split("\n") if line.strip()]


def _column(file: str, column: int) -> Callable[[Path], Iterator[str]]:
    return lambda data: (line.split("\t")[column] for line in _lines(data / file))


def _heading(file: str, heading: str) -> Callable[[Path], Iterator[str]]:
    return lambda data: (row[heading] for row in csv.DictReader(_lines(data / file)))


def _field(file: str, field: str) -> Callable[[Path], Iterator[str]]:
    return lambda data: (json.loads(line)[field] for line in _lines(data / file))


def _utterances(folder: str, format: str | None = None) -> Callable[[Path], Iterator[str]]:
    def spoken(data: Path) -> Iterator[str]:
        dialogues = read_corpus(data / folder, format=format).dialogues
        utterances = (one for dialogue in dialogues for one in dialogue.utterances)
        return (one.text or " ".join(mention.words for mention in one.mentions) for one in utterances)

    return spoken


def _scout(data: Path) -> Iterator[str]:
    """What the person said to the robot, without the transcriber's marks."""
    turns = map(json.loads, _lines(data / "commands/scout.jsonl.gz"))
    return (" ".join(re.sub(r"<[^>]*>", " ", turn["text"]).split()) for turn in turns if turn["stream"] == "CMD")


def _disfluent(data: Path) -> Iterator[str]:
    (line,) = _lines(data / "commands/disfl-qa.json.gz")
    return (question["disfluent"] for question in json.loads(line).values())


# The corpora that have wordings without scenes.
TEXTS: dict[str, Callable[[Path], Iterator[str]]] = {
    "alfred-goals": _column("commands/alfred-goals.tsv.gz", 0),
    "alfred-steps": _column("commands/alfred-steps.tsv.gz", 2),
    "gpsr": _column("commands/gpsr.tsv.gz", 0),
    "scout": _scout,
    "reverie": _field("commands/reverie.jsonl.gz", "command"),
    "roborefit": _field("commands/roborefit.jsonl.gz", "command"),
    "iglu": _heading("commands/iglu.csv.gz", "InputInstruction"),
    "factual": _heading("commands/factual.csv.gz", "caption"),
    "disfl-qa": _disfluent,
    "slurp": _field("commands/slurp.jsonl.gz", "sentence"),
    "onecommon": _utterances("dialogues/onecommon", "onecommon"),
    "sorts": _utterances("dialogues/a-game-of-sorts", "sorts"),
    "tangrams": _utterances("dialogues/tangrams"),
    "pentoref": _utterances("dialogues/pentoref", "pentoref"),
    "tuna": _utterances("descriptions/tuna-furniture", "tuna"),
}
