"""Load SigLIP's tokenizer."""

from pathlib import Path
from typing import Any


def load_tokenizer(path: Path) -> Any:
    """Raises a RuntimeError if the file is not whole."""
    from sentencepiece import SentencePieceProcessor

    tokenizer = SentencePieceProcessor()
    tokenizer.load_from_serialized_proto(path.read_bytes())
    # Cut between two fields, the file still parses. Its last field is the one that says to keep repeated spaces.
    if tokenizer.decode(tokenizer.encode("a  b")) != "a  b":
        raise RuntimeError("the tokenizer's settings are missing")
    return tokenizer
