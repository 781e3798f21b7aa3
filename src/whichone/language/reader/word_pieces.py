"""Words to the pieces that the network has vectors for."""

from collections.abc import Sequence

from tokenizers import Tokenizer
from tokenizers.models import WordPiece
from tokenizers.normalizers import BertNormalizer
from tokenizers.pre_tokenizers import BertPreTokenizer

_MOST_PIECES = 4  # of one word. A long code is told by its start


class Pieces:
    def __init__(self, vocabulary: Sequence[str]) -> None:
        numbers = {piece: number for number, piece in enumerate(vocabulary)}
        self._tokenizer = Tokenizer(WordPiece(numbers, unk_token="[UNK]"))
        self._tokenizer.normalizer, self._tokenizer.pre_tokenizer = BertNormalizer(lowercase=True), BertPreTokenizer()
        self._start, self._end, self._unknown = (numbers[name] for name in ("[CLS]", "[SEP]", "[UNK]"))

    def of(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        """The pieces of a line, and where each word's first piece stands among them."""
        pieces, firsts = [self._start], []
        for word in words:
            firsts.append(len(pieces))
            pieces += self._of_word(word)
        return [*pieces, self._end], firsts

    def is_whole(self, word: str) -> bool:
        """Whether it is common enough to be one piece."""
        return self._tokenizer.token_to_id(word) is not None

    def _of_word(self, word: str) -> list[int]:
        well_formed = word.encode(errors="replace").decode()  # JSON can bring half of a surrogate pair
        return self._tokenizer.encode(well_formed).ids[:_MOST_PIECES] or [self._unknown]
