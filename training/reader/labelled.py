"""All the labelled sentences: those that were written, those of the corpora, and those in the earlier scheme."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from pathlib import Path

from training.corpora import key_of, sentences_of
from training.reader.examples import UNKNOWN, Example, Token, example_of, hangs_on
from training.reader.notation import LabelError, faults_of, from_inline, from_numbers
from whichone.language.reader import tags
from whichone.language.reader.graph import NOWHERE, ROOT, Graph
from whichone.language.reader.words import words_in

FOLDER = Path(__file__).parent
WRITTEN = "written"

_ARTICLES = {"a": "any", "an": "any", **dict.fromkeys(("this", "that", "these", "those"), "this")}
_EARLIER_CORPORA = {"rooms": "nr3d", "scenes": "refcoco"}
# A tag of the earlier scheme, and the tags of today's that it may stand for.
_WIDENED = {
    "take": ("take", "bring", "find", "choose"),
    "put": ("put", "bring"),
    "go": ("go", "follow"),
    "act": ("act", "open", "close", "switch", "follow", "find", "handle"),
    "view": tags.STANCES,
    "with": tags.ADJUNCTS,
    "amount": ("amount", "bit"),
    "on": ("on", "from", "to"),
    "in": ("in", "from", "to", "wear"),
    "near": ("near", "to", "around"),
    "not": ("not", "except"),
}
# A word without a label there is harmless, or does what that scheme could not say.
_UNSAID = (
    *("-", "x", "undone", "particle", "me", "you", "bit", "unit", "to", "from", "use", "of", "doing", "or"),
    *("any", "this", "all", "each", "choose", "find"),
)


@dataclass(frozen=True)
class Labelled:
    corpus: str
    key: str
    example: Example


def labelled_sentences(data: Path) -> list[Labelled]:
    sentences = [*written_sentences(), *_of_corpora(data), *_earlier(data / "meanings" / "graphs.jsonl")]
    return list({sentence.key: sentence for sentence in reversed(sentences)}.values())


def written_sentences(files: Sequence[Path] = ()) -> Iterator[Labelled]:
    """Of these files, or else of all."""
    for path, number, line in _lines(files or _files("written")):
        graph = _checked(partial(from_inline, line), f"{path}, line {number}")
        yield Labelled(WRITTEN, key_of(" ".join(graph.words)), _with_articles(example_of(graph)))


def digest() -> str:
    """Of all the labels that the project holds. The weights record it."""
    lines = [line for folder in ("written", "labels") for _, _, line in _lines(_files(folder))]
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


def _of_corpora(data: Path) -> Iterator[Labelled]:
    texts = {path.stem: sentences_of(path.stem, data) for path in _files("labels")}
    for path, number, line in _lines(_files("labels")):
        key, _, labels = line.partition(" ")
        words = [word.text for word in words_in(texts[path.stem][key])]
        graph = _checked(partial(from_numbers, words, labels), f"{path}, line {number}")
        yield Labelled(path.stem, key, _with_articles(example_of(graph)))


def _files(folder: str) -> list[Path]:
    return sorted((FOLDER / folder).glob("*.txt"))


def _lines(files: Sequence[Path]) -> Iterator[tuple[Path, int, str]]:
    for path in files:
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            if line.strip() and not line.startswith("#"):
                yield path, number, line.strip()


def _checked(read: Callable[[], Graph], place: str) -> Graph:
    try:
        graph = read()
    except LabelError as error:
        raise LabelError(f"{place}: {error}") from error
    if fault := next(faults_of(graph), None):
        raise LabelError(f"{place}: {fault}")
    return graph


def _with_articles(tokens: Example) -> Example:
    """An article hangs on the next thing, if all that stands between the two is about that thing."""
    for at, article in enumerate(tokens):
        tag, is_a_conjunction = (
            _ARTICLES.get(article.text.lower()),
            at > 0 and tokens[at - 1].text.lower() in ("so", "scratch", "make"),
        )
        if tag is None or article.tag != tags.HARMLESS or is_a_conjunction:
            continue
        ahead = tokens[at + 1 : at + 8]
        thing = next((token for token in ahead if token.tag in (*tags.THINGS, "receiver")), None)
        between = ahead[: ahead.index(thing)] if thing else []
        if thing and all(
            hangs_on(one, thing) or one.tag == tags.UNDONE or one.text in ("of", "-", ",") for one in between
        ):
            article.tags, article.head = (tag,), thing
        else:
            article.tags = (tags.HARMLESS, tag)
            article.head = UNKNOWN
    return tokens


def _earlier(path: Path) -> Iterator[Labelled]:
    for row in map(json.loads, path.read_text("utf-8").splitlines()):
        words = words_in(row["text"])
        tokens = [Token(word.text, _UNSAID, UNKNOWN) for word in words]
        # The two schemes cut some words differently, so a word is known by the letters before it.
        ours = dict(zip(accumulate((len(word.text) for word in words), initial=0), tokens, strict=False))
        theirs = [ours.get(start) for start in accumulate(map(len, row["words"]), initial=0)]
        labels = [label.replace("=", ":").replace(">", ":>").split(":") for label in row["graph"].split()]
        for number, tag, *pointers in labels:
            if token := theirs[int(number)]:
                token.tags, token.head = _WIDENED.get(tag, (tag,)), NOWHERE
                for pointer in pointers:
                    word = ROOT if pointer == ">*" else theirs[int(pointer.lstrip(">"))] or UNKNOWN
                    token.head, token.same = (word, token.same) if pointer[0] == ">" else (token.head, word)
        yield Labelled(_EARLIER_CORPORA.get(row["from"], row["from"]), key_of(row["text"]), _with_articles(tokens))
