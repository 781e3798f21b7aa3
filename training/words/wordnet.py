"""WordNet 3.0's database files, as its manual pages wndb(5) and cntlist(5) describe them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from whichone.core.errors import InputError

FILE_OF_PART = {"noun": "noun", "verb": "verb", "adjective": "adj", "adverb": "adv"}
_PART_OF_LETTER = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}
_PART_OF_DIGIT = {"1": "noun", "2": "verb", "3": "adjective", "4": "adverb", "5": "adjective"}

Key = tuple[str, int]  # a synset's part of speech and its offset in that part's file


@dataclass(frozen=True)
class Synset:
    topic: int  # the number of its lexicographer file, as in lexnames(5)
    words: tuple[str, ...]
    pointers: tuple[tuple[str, Key], ...]
    definition: str
    examples: tuple[str, ...]

    def related(self, *symbols: str) -> list[Key]:
        return [key for symbol, key in self.pointers if symbol in symbols]


@dataclass(frozen=True)
class WordNet:
    synsets: dict[Key, Synset]
    senses: dict[tuple[str, str], dict[Key, float]]  # by word and part: how often each sense is meant, commonest first
    irregular: dict[tuple[str, str], list[str]]  # by form and part: its lemmas
    licence: str

    def ancestors(self, key: Key) -> set[Key]:
        """The synset and all that are broader."""
        return {key}.union(*map(self.ancestors, self.synsets[key].related("@")))


def read_wordnet(folder: Path) -> WordNet:
    if not (folder / "data.noun").is_file():
        raise InputError(f"{folder}: no data.noun here; name WordNet 3.0's dict folder (Debian: wordnet-base)")
    tagged = {}
    for key, number, count in map(str.split, _lines(folder / "cntlist.rev")):
        word, code = key.split("%")
        tagged[word, _PART_OF_DIGIT[code[0]], int(number)] = int(count)

    synsets, senses, irregular = {}, {}, {}
    for part, name in FILE_OF_PART.items():
        for line in _lines(folder / f"data.{name}"):
            synsets[part, int(line[:8])] = _synset(line)
        for word, _, count, *rest in map(str.split, _lines(folder / f"index.{name}")):
            # Most senses were never tagged, so each also gets a share that falls with its rank.
            senses[_spaced(word), part] = {
                (part, int(offset)): tagged.get((word, part, rank), 0) + 1 / rank
                for rank, offset in enumerate(rest[-int(count) :], 1)
            }
        for form, *lemmas in map(str.split, _lines(folder / f"{name}.exc")):
            irregular[_spaced(form), part] = [_spaced(lemma) for lemma in lemmas]
    return WordNet(synsets, senses, irregular, _licence(folder / "data.adv"))


def _lines(path: Path) -> Iterator[str]:
    return (line for line in path.read_text("utf-8").splitlines() if not line.startswith(" "))


def _licence(path: Path) -> str:
    """It opens each data file, on lines that are indented and numbered."""
    lines = [line for line in path.read_text("utf-8").splitlines() if line.startswith(" ")]
    return "".join(re.sub(r"^ +\d+", "", line).strip() + "\n" for line in lines)


def _synset(line: str) -> Synset:
    head, _, gloss = line.partition(" | ")
    _, topic, _, word_count, *rest = head.split()
    words_end = 2 * int(word_count, 16)
    pointer_count, *rest_after_words = rest[words_end:]
    fields = rest_after_words[: 4 * int(pointer_count)]
    pointers = zip(fields[::4], fields[1::4], fields[2::4], strict=True)
    return Synset(
        topic=int(topic),
        words=tuple(_spaced(word.partition("(")[0]) for word in rest[:words_end:2]),
        pointers=tuple((symbol, (_PART_OF_LETTER[letter], int(offset))) for symbol, offset, letter in pointers),
        definition=gloss.partition('"')[0].strip(" ;:"),
        examples=tuple(re.findall(r'"([^"]+)"', gloss)),
    )


def _spaced(word: str) -> str:
    return word.replace("_", " ")
