"""Vectors of short texts from a sentence encoder, kept on disk because they take minutes to compute."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from tqdm import tqdm

from whichone.core.boxes import Floats
from whichone.formats.files import make_folder, replacing

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_BATCH = 128
_MOST_TOKENS = 32


def sentence_vectors(texts: Sequence[str], folder: Path) -> Floats:
    """A unit vector for each text. Only those that the folder lacks are computed."""
    path = make_folder(folder) / "sentences.npz"
    known: dict[str, Floats] = {}
    if path.exists():
        with np.load(path) as kept:
            known = dict(zip(kept["texts"].tobytes().decode().split("\n"), kept["vectors"], strict=True))
    if missing := set(texts) - known.keys():
        known |= _encoded(sorted(missing))
        with replacing(path) as draft:
            joined = np.frombuffer("\n".join(known).encode(), np.uint8)
            np.savez(draft, texts=joined, vectors=np.array(list(known.values())))
    return np.array([known[text] for text in texts], np.float32)


@cache
def encoder_words() -> frozenset[str]:
    """The words that the encoder has a token for."""
    from transformers import AutoTokenizer

    tokens = AutoTokenizer.from_pretrained(MODEL).get_vocab()
    return frozenset(token for token in tokens if re.fullmatch("[a-z]{3,}", token))


def _encoded(texts: list[str]) -> dict[str, Floats]:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModel.from_pretrained(MODEL).eval()
    texts = sorted(texts, key=lambda text: len(tokenizer.tokenize(text)))  # so that batches need little padding
    vectors: dict[str, Floats] = {}
    for start in tqdm(range(0, len(texts), _BATCH), "Encoding", unit="batch"):
        batch = texts[start : start + _BATCH]
        tokens = tokenizer(batch, padding=True, truncation=True, max_length=_MOST_TOKENS, return_tensors="pt")
        with torch.inference_mode():
            summed = (model(**tokens).last_hidden_state * tokens["attention_mask"][..., None]).sum(1)
        vectors |= dict(zip(batch, torch.nn.functional.normalize(summed).half().numpy(), strict=True))
    return vectors
