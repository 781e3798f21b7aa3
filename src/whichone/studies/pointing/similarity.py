"""Characterisation, which all learned listeners share: how alike the query is to each object."""

from dataclasses import dataclass
from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn import functional

from whichone.core.boxes import Floats
from whichone.studies.pointing.sequences import Sequences
from whichone.studies.pointing.settings import Setting

Words = Literal["frozen", "tuned", "one-hot"]


@dataclass(frozen=True)
class Inputs:
    """Unit vectors, one a row. `verbs` is None in Object-Only."""

    pictures: Floats
    names: Floats
    verbs: Floats | None = None


class Similarity(nn.Module):
    """The paper's linear maps into one space, V for entities and L for queries, and the products there."""

    def __init__(self, inputs: Inputs, setting: Setting, words: Words = "frozen", cosine: bool = False) -> None:
        super().__init__()
        self.pictures = torch.tensor(inputs.pictures, dtype=torch.float32)
        self.names = _table(inputs.names, words)
        self.verbs = None if inputs.verbs is None else _table(inputs.verbs, words)
        verb_size = 0 if self.verbs is None else self.verbs.shape[1]
        self.V = nn.Linear(self.pictures.shape[1] + verb_size, setting.embedding, bias=False)
        self.L = nn.Linear(self.names.shape[1] + verb_size, setting.embedding, bias=False)
        self.dropout, self.cosine = setting.dropout, cosine

    def forward(self, acts: Sequences) -> Tensor:
        """Shape (acts, slots). The values past the end of a sequence mean nothing."""
        objects, query = self._objects(acts), self.names[acts.query]
        if self.verbs is not None:
            objects = torch.cat([objects, self.verbs[acts.attributes]], -1)
            query = torch.cat([query, self.verbs[acts.query_attribute]], -1)
        query = self.L(query)
        if self.cosine:
            entities: Tensor = self.V(objects)
            lengths: Tensor = entities.norm(dim=-1)
            return torch.einsum("bsd,bd->bs", entities, functional.normalize(query)) / (lengths + 1e-6)
        return torch.einsum("bsd,bd->bs", objects, query @ self.V.weight)  # (Vx)·q as x·(Vᵀq), a fifth of the work

    def with_every_name(self, acts: Sequences) -> Tensor:
        """Cosines of shape (acts, slots, names), in Object-Only."""
        return functional.normalize(self.V(self._objects(acts)), dim=-1) @ functional.normalize(self.L(self.names)).T

    def _objects(self, acts: Sequences) -> Tensor:
        objects = self.pictures[acts.pictures]
        # One mask a sequence: drawing one for each object would take longer than the rest of the step.
        return objects * functional.dropout(torch.ones_like(objects[:, :1]), self.dropout, self.training)


def _table(vectors: Floats, words: Words) -> Tensor:
    table = torch.eye(len(vectors)) if words == "one-hot" else torch.tensor(vectors, dtype=torch.float32)
    return nn.Parameter(table) if words == "tuned" else table
