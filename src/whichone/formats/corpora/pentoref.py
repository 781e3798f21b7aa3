"""PentoCV in PentoRef (Zarrieß et al. 2016): spoken German about pentomino pieces. Each game is a dialogue."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from whichone.core.dialogue import Corpus, Dialogue, Utterance
from whichone.core.errors import InputError
from whichone.core.scene import Entity, Scene
from whichone.formats import fields
from whichone.formats.corpora.annotations import Span
from whichone.formats.corpora.elan import elan_tiers
from whichone.formats.corpora.markup import read_marked
from whichone.formats.files import files_in, naming, read_xml, without_gz
from whichone.language.content import ContentParser

# Each shape exists once, in this colour.
COLOURS = {
    **{"F": "gray", "I": "blue", "L": "orange", "N": "purple", "P": "pink", "T": "green"},
    **{"U": "yellow", "V": "blue", "W": "green", "X": "red", "Y": "brown", "Z": "blue"},
}
FRAME_AGE = 10_000  # ms: a scene frame further from an utterance says nothing of what was seen then
_GAME = re.compile(r"(\d+_\d+)_[sb]")  # a game's two phases: selecting and building
# Fillers, and the part of a repair that is taken back: "(das bla- + das grüne)". A hyphen ends a broken-off word.
_DISFLUENT = re.compile(r"\{F[^{}]*\}|\([^()+]*\+|\w+-(?!\w)")


def read_pentoref(path: Path) -> Corpus:
    root = path if path.is_dir() else path.absolute().parent.parent.parent
    frames: dict[str, list[tuple[float, Path]]] = defaultdict(list)
    for file in files_in(root, "**/scene_information/*/*_*.xml"):
        with naming(file):
            time = fields.number(without_gz(file).stem.rpartition("_")[2], "the time in its name")
        frames[file.parent.name].append((time, file))
    faults = Counter[str]()
    games: list[Dialogue] = []
    for file in files_in(path, "**/*.eaf"):
        games += _games(file, sorted(frames[without_gz(file).stem]), faults)
    return Corpus(games, [f"{count:,} {fault}." for fault, count in faults.items() if count])


def _games(file: Path, frames: list[tuple[float, Path]], faults: Counter[str]) -> Iterator[Dialogue]:
    tiers, parser, view_in = elan_tiers(file), ContentParser("de"), cache(_view)
    with naming(file):
        parts = fields.required(tiers, "Part")
        said = sorted((span, speaker) for speaker in "AB" for span in fields.required(tiers, f"{speaker}-utts"))
    games: dict[str, list[Utterance]] = defaultdict(list)
    for span, speaker in said:
        marked, game = read_marked(span.text), _GAME.fullmatch(_text_at(span, parts))
        faults["<ref> tags lack a partner; an open one is read to the end of its utterance"] += marked.faults
        if not game:
            faults["utterances lie outside every game, and are left out"] += 1
            faults["references are among them"] += len(marked.references)
            continue
        mentions = tuple(
            parser.mention(_fluent(words), [piece for piece in ids if piece in COLOURS])
            for words, ids in marked.references
        )
        frame = _nearest(frames, span.start) if mentions else None
        view = view_in(frame) if frame else None
        role = re.search(rf"\b{speaker} (\w+)", _text_at(span, tiers.get("Roles", [])))
        utterances = games[game[1]]
        utterances.append(Utterance(len(utterances) + 1, speaker, marked.text, mentions, view, view, role and role[1]))
    dyad = without_gz(file).stem
    people = {speaker: f"{dyad}-{speaker}" for speaker in "AB"}
    for number, (name, utterances) in enumerate(games.items(), 1):
        yield Dialogue(f"{dyad}-{name}", utterances, people, dyad, number, language="de")


def _text_at(span: Span, tier: list[Span]) -> str:
    middle = (span.start + span.end) / 2
    return next((other.text for other in tier if other.start <= middle < other.end), "")


def _fluent(words: str) -> str:
    """A colon marks a drawn-out sound. A letter after $ is said as a letter: it names a shape and is no article."""
    spelt = re.sub(r"\$(\w+)", r"\1Form", _DISFLUENT.sub(" ", words).replace(":", ""))
    return " ".join(re.sub(r"[().]", " ", spelt).split())


def _nearest(frames: list[tuple[float, Path]], time: float) -> Path | None:
    after = bisect(frames, time, key=lambda frame: frame[0])
    neighbours = frames[max(after - 1, 0) : after + 1]
    when, file = min(neighbours, key=lambda frame: abs(frame[0] - time), default=(0, None))
    return file if abs(when - time) <= FRAME_AGE else None


def _view(file: Path) -> Scene:
    """The tracker's ids swap, so its objects are assigned to the pieces by the likeliest shapes and colours."""
    from scipy.optimize import linear_sum_assignment

    places, fits = [], []
    for tracked in read_xml(file).findall("object"):
        with naming(file):
            place, shapes, colours = (
                tracked.find(tag) for tag in ("position", "shape/distribution", "colour/distribution")
            )
            if place is None or shapes is None or colours is None:
                raise InputError("an object lacks its position, shape or colour")
            places.append([fields.number(place.get(axis), axis) for axis in "xy"])
            fits.append(
                [
                    (fields.number(shapes.get(shape, 0), shape) + 0.01)
                    * (fields.number(colours.get(colour.title(), 0), colour) + 0.001)
                    for shape, colour in COLOURS.items()
                ]
            )
    pairs = zip(*linear_sum_assignment(-np.log(np.reshape(fits, (-1, len(COLOURS))))), strict=True)
    found = sorted((list(COLOURS)[column], *places[row]) for row, column in pairs)
    return Scene(tuple(Entity(shape, shape, (x, y, x, y), {"colour": COLOURS[shape]}) for shape, x, y in found))
