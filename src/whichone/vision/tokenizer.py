"""Load the tokenizers of SigLIP and OWL-ViT."""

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


def load_query_tokenizer(vocabulary: Path, merges: Path) -> Any:
    """CLIP's. Raises a RuntimeError if a file is not whole."""
    from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors

    start, end = "<|startoftext|>", "<|endoftext|>"
    try:
        tokenizer = Tokenizer(models.BPE.from_file(str(vocabulary), str(merges), end_of_word_suffix="</w>"))
    except Exception as error:  # the library raises nothing narrower
        raise RuntimeError(error) from error
    words = pre_tokenizers.Split(Regex(r"'[a-z]+|\p{L}+|\p{N}|[^\s\p{L}\p{N}]+"), "removed", invert=True)
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([words, pre_tokenizers.ByteLevel(add_prefix_space=False)])
    marks = [(mark, tokenizer.token_to_id(mark)) for mark in (start, end)]
    tokenizer.post_processor = processors.TemplateProcessing(f"{start} $A {end}", special_tokens=marks)
    return tokenizer
