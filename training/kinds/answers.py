"""Trials from the corpora: the noun that someone said, the names in the scene, and those of the thing meant."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from training.corpora import CASES, Case, cases_of, key_of
from training.reader.examples import Example, Token
from training.reader.labelled import labelled_sentences
from whichone.language.english.inflection import singular
from whichone.language.english.kinds.model import Names
from whichone.language.english.lexicon import GRAMMAR, NOUNS
from whichone.language.reader import tags
from whichone.language.reader.graph import ROOT

_NO_NOUNS = {*GRAMMAR["pronouns"], *GRAMMAR["proforms"], *GRAMMAR["demonstratives"]}


@dataclass(frozen=True)
class Trial:
    source: str
    noun: str
    names: Names
    meant: frozenset[str]  # labels. None if the thing is not there
    is_set_aside: bool = False
    is_plural: bool = False

    def without(self, labels: frozenset[str]) -> "Trial":
        return replace(self, names=tuple(own for own in self.names if own[0] not in labels), meant=self.meant - labels)


def corpus_trials(data: Path) -> list[Trial]:
    examples = {sentence.key: sentence.example for sentence in labelled_sentences(data)}
    cases = (case for corpus in CASES for case in cases_of(corpus, data) if case.scene.suffix == ".json")
    return [trial for case in cases for trial in _trials(case, examples.get(key_of(case.text), []))]


def _trials(case: Case, example: Example) -> Iterator[Trial]:
    first_step = next(iter(case.fields.get("steps", ())), case.fields)
    target, head = first_step.get("referent") or first_step.get("theme"), _head(example)
    if head is None or target is None:
        return
    words = [token.text.lower() for token in example if token is head or (token.head is head and token.tag == "name")]
    said = head.text.lower()
    if said in _NO_NOUNS or said.isdecimal() or target not in _names(case.scene):
        return
    is_plural = head.tag == "things" and said not in NOUNS["pairs"]
    noun = " ".join(singular(word) if word == said and is_plural else word for word in words)
    names = _names(case.scene)
    meant = frozenset(names[target][:1])
    yield Trial(case.corpus, noun, tuple(sorted(set(names.values()))), meant, case.is_set_aside, is_plural)


def _head(example: Example) -> Token | None:
    """The first thing that the line is about, or acts on."""
    things = (token for token in example if token.tag in tags.THINGS)
    return next((one for one in things if one.head == ROOT or getattr(one.head, "tag", "") in tags.ACTS), None)


@cache
def _names(scene: Path) -> dict[str, tuple[str, ...]]:
    entities = json.loads(scene.read_text("utf-8"))["entities"]
    return {entity["id"]: (entity["label"], *entity.get("aliases", ())) for entity in entities}
