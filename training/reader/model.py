"""The reader's network in torch, for training. `whichone/language/reader/network.py` runs it without torch."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from whichone.language.reader.network import ATTENTION_HEADS, FARTHEST, distances
from whichone.language.reader.tags import TAGS

WIDTH, PAIRED, DROPOUT = 384, 128, 0.1
NEW_TAG_BIAS = -1.0
_BY_TAG = ("tags.weight", "tags.bias", "tag_vectors")  # these have a row for each tag
_LEVELS = {"pieces.weight": 31}  # each side of zero. The rest have 127. Fewer levels make a smaller wheel


class Batch(NamedTuple):
    pieces: Tensor  # padded with 0
    firsts: Tensor  # each word's first piece, padded with 0
    tags: Tensor  # for each word and tag, whether the label allows it
    heads: Tensor
    same: Tensor


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attend, self.mix = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.first_norm, self.second_norm = nn.LayerNorm(WIDTH, 1e-12), nn.LayerNorm(WIDTH, 1e-12)
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, vectors: Tensor, is_real: Tensor) -> Tensor:
        queries, keys, values = self.attend(vectors).unflatten(-1, (3, ATTENTION_HEADS, -1)).permute(2, 0, 3, 1, 4)
        gathered = functional.scaled_dot_product_attention(queries, keys, values, is_real, DROPOUT * self.training)
        vectors = self.first_norm(vectors + self.dropout(self.mix(gathered.transpose(1, 2).flatten(2))))
        widened = functional.gelu(self.widen(vectors), approximate="tanh")
        return torch.as_tensor(self.second_norm(vectors + self.dropout(self.narrow(widened))))


class Pointer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.source, self.target = nn.Linear(WIDTH, 2 * PAIRED), nn.Linear(WIDTH, 2 * PAIRED)
        self.distances = nn.Embedding(2 * FARTHEST + 2, PAIRED)
        self.beyond, self.score = nn.Parameter(torch.randn(2, WIDTH) / 2), nn.Parameter(torch.randn(PAIRED) / 20)
        nn.init.normal_(self.distances.weight, std=0.2)

    def forward(self, vectors: Tensor, is_a_column: Tensor, apart: Tensor) -> Tensor:
        own, query = self.source(vectors).chunk(2, -1)
        theirs, key = self.target(torch.cat([vectors, self.beyond.expand(len(vectors), -1, -1)], 1)).chunk(2, -1)
        paired = (own[:, :, None] + theirs[:, None] + self.distances(apart).to(own.dtype)).relu() @ self.score
        return torch.add(paired, query @ key.mT * PAIRED**-0.5).float().masked_fill(~is_a_column[:, None], -1e4)


class Model(nn.Module):
    def __init__(self, pieces: int, layers: int) -> None:
        super().__init__()
        self.pieces, self.positions = nn.Embedding(pieces, WIDTH), nn.Embedding(512, WIDTH)
        self.norm, self.dropout = nn.LayerNorm(WIDTH, 1e-12), nn.Dropout(DROPOUT)
        self.layers = nn.ModuleList(Layer() for _ in range(layers))
        self.tags, self.tag_vectors = nn.Linear(WIDTH, len(TAGS)), nn.Parameter(torch.randn(len(TAGS), WIDTH) / 5)
        self.heads, self.same = Pointer(), Pointer()
        self.pieces.requires_grad_(False)  # so that a word that training never met stays near those that it did

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """The scores of tags, heads and antecedents."""
        vectors = self.dropout(self.norm(self.pieces(batch.pieces) + self.positions.weight[: batch.pieces.shape[1]]))
        is_real = (batch.pieces > 0)[:, None, None]
        for layer in self.layers:
            vectors = layer(vectors, is_real)
        vectors = self.dropout(vectors.gather(1, batch.firsts[..., None].expand(-1, -1, WIDTH)))
        tags = self.tags(vectors).float()
        vectors = vectors + tags.softmax(-1) @ self.tag_vectors
        is_a_column = functional.pad(batch.firsts > 0, (0, 2), value=True)
        apart = torch.from_numpy(distances(vectors.shape[1])).to(vectors.device, non_blocking=True)
        return tags, self.heads(vectors, is_a_column, apart), self.same(vectors, is_a_column, apart)

    def in_bytes(self) -> dict[str, np.ndarray]:
        """As the shipped file has them."""
        tensors = {}
        for name, tensor in self.state_dict().items():
            values = tensor.float().cpu().numpy()
            if values.ndim == 2 and name.startswith(("pieces", "layers")):
                steps = np.abs(values).max(1, keepdims=True) / _LEVELS.get(name, 127)
                tensors[f"{name}.steps"], values = steps, (values / steps).round().astype(np.int8)
            tensors[name] = values
        return tensors


def from_shipped(tensors: Mapping[str, np.ndarray], tags: Sequence[str], layers: int) -> Model:
    """The reverse of `Model.in_bytes`. `tags` are those that it was trained for; any new one starts as unlikely."""
    values = {name: own * tensors.get(f"{name}.steps", np.float32(1)) for name, own in tensors.items()}
    model = Model(len(values["pieces.weight"]), layers)
    weights = model.state_dict()
    weights["tags.bias"].fill_(NEW_TAG_BIAS)
    kept = [tag for tag in TAGS if tag in tags]
    for name, own in weights.items():
        if name in _BY_TAG:
            own[[*map(TAGS.index, kept)]] = torch.from_numpy(values[name][[*map(tags.index, kept)]])
        else:
            own.copy_(torch.from_numpy(values[name]))
    return model.eval()


def pretrained(bert: Mapping[str, Tensor]) -> Model:
    """From the weights of a BERT, as transformers names them."""
    vectors = bert["embeddings.word_embeddings.weight"]
    model = Model(len(vectors), layers=sum(name.endswith("query.weight") for name in bert))
    places = bert["embeddings.position_embeddings.weight"] + bert["embeddings.token_type_embeddings.weight"][0]
    weights = {"pieces.weight": vectors, "positions.weight": places}
    theirs = {"mix": "attention.output.dense", "first_norm": "attention.output.LayerNorm"}
    theirs |= {"widen": "intermediate.dense", "narrow": "output.dense", "second_norm": "output.LayerNorm"}
    for part in ("weight", "bias"):
        weights[f"norm.{part}"] = bert[f"embeddings.LayerNorm.{part}"]
        for layer in range(len(model.layers)):
            prefix = f"encoder.layer.{layer}"
            attending = [bert[f"{prefix}.attention.self.{name}.{part}"] for name in ("query", "key", "value")]
            weights[f"layers.{layer}.attend.{part}"] = torch.cat(attending)
            weights |= {f"layers.{layer}.{own}.{part}": bert[f"{prefix}.{name}.{part}"] for own, name in theirs.items()}
    model.load_state_dict(weights, strict=False)
    return model
