"""How well some lines of print agree with the words that are sought, whatever the slips, the breaks and the case."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, as_box
from whichone.language import ENGLISH
from whichone.language.reader.numbers import with_digits
from whichone.listener.attributes.entries import WORDS
from whichone.vision.ocr import Line

# Set by hand. A score is the share of the letters that are right.
SAME, NEAR = 0.8, 0.6
LEGIBLE, SURE = 0.5, 0.9  # the sureness of a line: less is noise, and more can be held against a thing
FEWEST_LETTERS = 4  # for a word to be known despite a slip
MOST_WORDS = 12  # that are sought

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_AS_LETTERS = str.maketrans("0158l", "oisbi")


@dataclass(frozen=True)
class Agreement:
    score: float = 0
    box: Box | None = None  # round the lines that agree
    is_headline: bool = False  # it ends a large line, as "roasted cashews" does, and so says what the thing is


@dataclass(frozen=True)
class _Word:
    text: str
    line: Line
    is_last: bool


def agreement(sought: str, lines: Sequence[Line]) -> Agreement:
    """The words may run on from line to line. Those of a name may also stand apart, as they do round a picture."""
    words = [word for line in lines if line.sureness >= LEGIBLE for word in _words_on(line)]
    spellings = {tuple(_words_of(text)[:MOST_WORDS]) for text in (sought, with_digits(sought))} - {()}
    tried = [_best_run("".join(spelling), words) for spelling in spellings]
    tried += [_word_by_word(spelling, words) for spelling in spellings if len(spelling) > 1]
    score, agreeing = max(tried, key=lambda pair: pair[0], default=(0, ()))
    if not agreeing:
        return Agreement()
    boxes = box_math.stack(word.line.box for word in agreeing)
    is_large = max(word.line.height for word in agreeing) >= max(word.line.height for word in words) / 2
    before = [word.text for word in words[: words.index(agreeing[0])] if word.line is agreeing[0].line]
    is_headline = is_large and agreeing[-1].is_last and set(before).isdisjoint(WORDS["negations"])
    return Agreement(score, as_box([*boxes[:, :2].min(0), *boxes[:, 2:].max(0)]), is_headline)


def is_plain(sought: str, lines: Sequence[Line]) -> bool:
    """Whether there is print of the sort that is sought, and so clear that the words would have been seen in it."""
    clear = [line for line in lines if line.sureness >= SURE]
    signs = "".join(word for line in clear for word in _words_of(line.text))
    if with_digits(sought).strip().isdecimal():
        is_of_the_sort = any(map(str.isdecimal, signs))
    else:
        is_of_the_sort = sum(map(str.isalpha, signs)) >= min(len(sought), FEWEST_LETTERS)
    return is_of_the_sort and max(line.height for line in clear) >= max(line.height for line in lines) / 2


def _words_on(line: Line) -> list[_Word]:
    texts = _words_of(line.text)
    return [_Word(text, line, place == len(texts)) for place, text in enumerate(texts, 1)]


def _words_of(text: str) -> list[str]:
    bare = "".join(sign for sign in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(sign))
    return _WORD.findall(re.sub("['\u2019]", "", bare))


def _best_run(sought: str, words: Sequence[_Word]) -> tuple[float, Sequence[_Word]]:
    """Spaces are left out, since they are often missed or made up."""
    scored = ((_score(sought, run), run) for run in _runs(words, 1.5 * len(sought) + 1))
    return max(scored, key=lambda pair: (pair[0], pair[1][0].line.height), default=(0, ()))


def _runs(words: Sequence[_Word], most_letters: float) -> Iterator[Sequence[_Word]]:
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            yield words[start:end]
            if sum(len(word.text) for word in words[start:end]) > most_letters:
                break


def _word_by_word(spelling: Sequence[str], words: Sequence[_Word]) -> tuple[float, Sequence[_Word]]:
    """As good as its worst word. With half of its letters there, the rest may be out of sight."""
    if not all(map(str.isalpha, spelling)):  # a code is all of a piece
        return 0, ()
    found = [_best_run(word, words) for word in spelling]
    scores = np.array([score for score, _ in found])
    is_half_there = np.average(scores >= SAME, weights=[len(word) for word in spelling]) >= 0.5
    agreeing = [word for score, run in found if score >= NEAR for word in run]
    return max(float(scores.min()), NEAR * is_half_there), agreeing


def _score(sought: str, run: Sequence[_Word]) -> float:
    from rapidfuzz.distance import Levenshtein

    printed = "".join(word.text for word in run)
    if re.search(r"\d", sought):  # 13 is not 3, nor 18
        is_alike = printed.translate(_AS_LETTERS) == sought.translate(_AS_LETTERS)
        return 1 if _unpadded(printed) == _unpadded(sought) else NEAR * is_alike
    if printed == sought or (len(sought) > 2 and printed.removesuffix("s") == sought.removesuffix("s")):
        return 1
    if ENGLISH.nouns.singular(printed) == sought:
        return 1
    if len(sought) < FEWEST_LETTERS:
        return 0
    likeness = float(Levenshtein.normalized_similarity(sought.translate(_AS_LETTERS), printed.translate(_AS_LETTERS)))
    if likeness >= NEAR and _is_another_word(sought, run):
        return NEAR
    is_run_together = len(sought) > FEWEST_LETTERS and sought in printed
    return max(min(likeness, 0.95), NEAR * is_run_together)


def _is_another_word(sought: str, run: Sequence[_Word]) -> bool:
    """Clearly printed, "batter" is no slip for "butter", nor "unsalted nuts" for "salted nuts"."""
    return any(
        word.line.sureness >= SURE and word.text not in sought and ENGLISH.qualities.is_word(word.text) for word in run
    )


def _unpadded(code: str) -> str:
    return re.sub(r"(?<![\d.,])0+(?=\d)", "", code)
