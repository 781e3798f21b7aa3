"""Fit the listener in rooms: what a noun may mean, what each word weighs, and how sure a lead makes it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from whichone.calibration.rooms.optimising import group_log_softmax, group_sum, minimise
from whichone.calibration.rooms.trials import Trial
from whichone.core.description import Description
from whichone.core.scene import Scene
from whichone.language import ENGLISH
from whichone.listener.context import Context
from whichone.listener.fit import Evidence
from whichone.listener.rooms.kinds import kind_evidence
from whichone.listener.rooms.matcher import RoomMatch
from whichone.listener.rooms.matching import match_in_room
from whichone.listener.rooms.model import FEATURES, KIND, OWN, RIVAL, RoomModel
from whichone.listener.rooms.room import Room

ABSENT = 0.08  # the weight of a phrase whose kind has been taken out of its room
FEWEST_USES = 5  # of a cue
# Gaussian priors: a relation is free to mean what it will, a word less so, and neither should hang on a thing's looks.
SHRINKAGE = {"general": 3.0, "word": 4.0, "looks": 40.0}
STYLE_WEIGHT = {"nr3d": 1.0, "sr3d": 0.6, "own": 2.0}


@dataclass(frozen=True)
class Heard:
    trial: Trial
    description: Description


class Rooms:
    """Each scene's room, measured once and heard under any model."""

    def __init__(self) -> None:
        self._rooms: dict[Scene, Room] = {}

    def of(self, scene: Scene, model: RoomModel) -> Room:
        room = self._rooms.get(scene) or self._rooms.setdefault(scene, Room(scene, model))
        room.model = model
        return room


def read(trials: Iterable[Trial], target_weights: Mapping[str, float]) -> list[Heard]:
    return [
        Heard(one, ENGLISH.read(one.phrase, Context(one.scene, None, {}).names, target_weights)[0]) for one in trials
    ]


def fit_rooms(heard: Sequence[Heard], rooms: Rooms) -> RoomModel:
    model = RoomModel.unfitted()
    model = replace(model, judges={**model.judges, KIND.name: _fit_kinds(heard, rooms, model)})
    # Landmarks and ranks depend on the weights, so there are two rounds. The first leaves some places out, where
    # leads are no larger than they will be in users' rooms, and how sure a lead makes the listener is fitted there.
    last_fold = max(one.trial.fold for one in heard)
    model = _fit_cues(_matches([one for one in heard if one.trial.fold != last_fold], rooms, model), model)
    matches = _matches(heard, rooms, model)
    rivals = _fit_rivals([pair for pair in matches if pair[0].fold == last_fold and pair[0].source != "sr3d"])
    return replace(_fit_cues(matches, model), judges={**model.judges, RIVAL.name: rivals})


def _matches(heard: Sequence[Heard], rooms: Rooms, model: RoomModel) -> list[tuple[Trial, RoomMatch]]:
    matched = ((one.trial, match_in_room(one.description, rooms.of(one.trial.scene, model))) for one in heard)
    return [(trial, match) for trial, match in matched if match.choice.evidence and len(match.rows) > 1]


def _fit_kinds(heard: Sequence[Heard], rooms: Rooms, model: RoomModel) -> dict[str, float]:
    tables, truths, importance = [], [], []
    for one in heard:
        noun, trial = one.description.type, one.trial
        if noun is None or ENGLISH.nouns.is_broad(noun):
            continue
        for room, weight in ((rooms.of(trial.scene, model), 1), (Room(trial.without_its_kind().scene, model), ABSENT)):
            tables.append(_table(kind_evidence(noun, one.description.determiner.take != 1, room)))
            truths += [label == trial.target.label for label, _ in room.kinds]
            importance += [weight * STYLE_WEIGHT[trial.source]] * len(room.kinds)
    table, is_meant, weights = torch.tensor(np.vstack(tables)), torch.tensor(truths) * 1.0, torch.tensor(importance)

    def loss(values: Tensor) -> Tensor:
        surprise = torch.nn.functional.binary_cross_entropy_with_logits(
            table @ values, is_meant, weights, reduction="sum"
        )
        return surprise + 0.1 * (values**2).sum()

    return _named(KIND.weight_names, minimise(loss, torch.zeros(len(KIND.weight_names))))


def _fit_cues(matches: Sequence[tuple[Trial, RoomMatch]], model: RoomModel) -> RoomModel:
    batch = _Batch([(trial, match) for trial, match in matches if match.parts and trial.target in match.found.entities])
    start = np.array([model.cues.get(cue, np.zeros(len(FEATURES))) for cue in batch.cues], dtype=np.float32)
    shrinkage = torch.tensor([[_shrinkage(cue, feature) for feature in FEATURES] for cue in batch.cues])
    scale = (shrinkage + batch.uses[:, None] / 20).rsqrt()  # so that rare and common cues settle equally fast

    def loss(values: Tensor) -> Tensor:
        weights, reliabilities = values[: start.size].view(start.shape) * scale, values[start.size :]
        return (
            batch.loss(weights, reliabilities.sigmoid())
            + (shrinkage * weights**2).sum()
            + ((reliabilities - 2) ** 2).sum()
        )

    fitted = minimise(loss, torch.cat([(torch.tensor(start) / scale).ravel(), torch.full([len(batch.sorts)], 2.0)]), 80)
    weights = (fitted[: start.size].reshape(start.shape) * scale.numpy()).astype(float).round(2)
    cues = {cue: own for cue, own in zip(batch.cues, weights, strict=True) if not _is_meaningless(cue, own)}
    return replace(model, cues=cues, reliability=_named(batch.sorts, 1 / (1 + np.exp(-fitted[start.size :]))))


def _shrinkage(cue: str, feature: str) -> float:
    if cue.startswith(("word", "place")):
        return SHRINKAGE["word"]
    if feature not in OWN:
        return SHRINKAGE["general"] * (1 if len(cue.split()) <= 2 else 2)
    is_tone = feature in OWN[-4:]
    is_about_it = is_tone if cue.startswith("colour") else cue.endswith(" own") and not is_tone
    return SHRINKAGE["word"] if is_about_it else SHRINKAGE["looks"]


def _is_meaningless(cue: str, weights: np.ndarray) -> bool:
    """Such a word is better reported as unheard."""
    return cue.startswith(("word", "place")) and np.abs(weights).max() < 0.1


def _fit_rivals(matches: Sequence[tuple[Trial, RoomMatch]]) -> dict[str, float]:
    """So that the chance that of `found` is the chance that the best guess is right."""
    matches = [(trial, match) for trial, match in matches if (match.presence or 0) > 0.5]
    tables = [_table(match.choice.evidence[0]) for _, match in matches]
    table, case_of = torch.tensor(np.vstack(tables)), torch.tensor(np.repeat(range(len(tables)), [*map(len, tables)]))
    is_right = torch.tensor(
        [match.found.entities[match.choice.standing.argmax()] == trial.target for trial, match in matches]
    )
    presence = torch.tensor([match.presence for _, match in matches])

    def loss(values: Tensor) -> Tensor:
        found = presence / (1 + group_sum((table @ values).clamp(max=0).exp(), case_of, len(tables)))
        return -(torch.where(is_right, found, 1 - found) + 0.003).log().sum() + 0.1 * (values**2).sum()

    return _named(
        RIVAL.weight_names, minimise(loss, torch.tensor([-1.0 * (name == "gap") for name in RIVAL.weight_names]))
    )


def _table(evidence: Evidence) -> np.ndarray:
    columns = (evidence.features.get(name, name == "bias") for name in evidence.judge.weight_names)
    return np.column_stack([np.broadcast_to(column, len(evidence.rows)) for column in columns]).astype(np.float32)


def _named(names: Sequence[str], values: np.ndarray) -> dict[str, float]:
    return dict(zip(names, values.astype(float).round(3).tolist(), strict=True))


class _Batch:
    """All parts of all cases as one table, with a row for each part and candidate. It mirrors `Part.log_odds`."""

    def __init__(self, matches: Sequence[tuple[Trial, RoomMatch]]) -> None:
        parts = [
            (number, part) for number, (_, match) in enumerate(matches) for part in match.parts if part.sort != "listed"
        ]
        counts = Counter(cue for _, part in parts for cue in part.cues)
        self.cues = sorted(cue for cue in counts if counts[cue] >= FEWEST_USES)
        self.sorts = sorted({part.name for _, part in parts})
        self.uses = torch.tensor([counts[cue] for cue in self.cues])
        column = {cue: number for number, cue in enumerate(self.cues)}
        entries = [(row, column[cue]) for row, (_, part) in enumerate(parts) for cue in part.cues if cue in column]
        self.part_of_entry, self.cue_of_entry = torch.tensor(entries).T

        sizes = np.array([len(match.rows) for _, match in matches])
        firsts, part_sizes = np.cumsum(sizes) - sizes, [sizes[number] for number, _ in parts]
        self.case_of = torch.tensor(np.repeat(range(len(matches)), sizes))
        self.part_of = torch.tensor(np.repeat(range(len(parts)), part_sizes))
        self.candidate_of = torch.tensor(np.concatenate([firsts[n] + np.arange(sizes[n]) for n, _ in parts]))
        signed = [part.matrix * (-1 if part.is_denied else 1) * part.boost for _, part in parts]
        self.table = torch.tensor(np.vstack(signed), dtype=torch.float32)
        self.sort_of = torch.tensor([self.sorts.index(part.name) for _, part in parts])[self.part_of]
        priors = [match.found.prior / match.found.prior.sum() for _, match in matches]
        self.log_prior = torch.tensor(np.log(np.concatenate(priors)), dtype=torch.float32)
        fits = np.concatenate([match.found.fit.value for _, match in matches])
        self.log_fit = torch.tensor(np.log(fits + 1e-6), dtype=torch.float32)
        self.targets = torch.tensor([match.found.entities.index(trial.target) for trial, match in matches] + firsts)
        self.importance = torch.tensor([STYLE_WEIGHT[trial.source] for trial, _ in matches])
        self.part_count = len(parts)

    def loss(self, weights: Tensor, reliabilities: Tensor) -> Tensor:
        of_parts = group_sum(weights[self.cue_of_entry], self.part_of_entry, self.part_count)
        scores = (self.table * of_parts.index_select(0, self.part_of)).sum(1)
        log_prior, reliability = self.log_prior[self.candidate_of], reliabilities[self.sort_of]
        ratios = (group_log_softmax(scores + log_prior, self.part_of) - log_prior).exp()
        odds = group_sum((reliability * ratios + 1 - reliability).log(), self.candidate_of, len(self.log_fit))
        chances = group_log_softmax(self.log_fit + odds, self.case_of)[self.targets].exp()
        return -(self.importance * (chances + 0.01).log()).sum()
