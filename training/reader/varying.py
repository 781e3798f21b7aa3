"""Make new labelled sentences from old ones: with other things in them, joined together, or as they get mistyped."""

import random
import string
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from training.reader.examples import Example, Token, copied, hangs_on, harmless
from whichone.language.reader import tags
from whichone.language.reader.graph import NOWHERE, ROOT

_LONGEST = 64  # words, past which nothing more is spliced in
_MARKS = (",", ".", "!", "?", ";", "...", "-")
_OPENINGS = ("hey robot", "robot ,", "ok robot", "alexa", "computer ,", "um", "uh ,", "okay", "so", "please", "right ,")
_HESITATIONS = ("um", "uh", ", er ,", "uh ...", ", like ,", "erm")
_JOINTS = ("and", ", and", "then", ", then", "and then", ".", ".", ". Then", ",", "")
_CONTRASTS = (", but", "but", "and", ".", ",", "")
_REPAIRS = ("no", "sorry", "I mean", "no wait", "actually", "or rather", "no sorry", "wait no", "oops", "make that")


@dataclass
class Stock:
    """What sentences are varied with."""

    examples: Sequence[Example]
    words: Mapping[str, Sequence[str]]  # for some tags, other words that may have them
    soundalikes: Mapping[str, Sequence[str]]
    closed: Collection[str]  # words that no other can stand in for, such as "it" and "row"
    phrases: dict[tuple[str, bool], list[Example]] = field(default_factory=dict)
    clauses: list[Example] = field(default_factory=list)
    conditions: list[Example] = field(default_factory=list)

    def __post_init__(self) -> None:
        for tokens in self.examples:
            for head in tokens:
                if (phrase := _phrase_of(head, tokens, self.closed)) and len(phrase) <= 10:
                    self.phrases.setdefault(_sort_of(phrase, head), []).append(copied(phrase))
            is_a_clause = any(token.tag in tags.ACTS for token in tokens) and len(tokens) <= 14
            stands_alone = not any(one.tag in (*tags.SIGNALS, "first", "other", "same") for one in tokens)
            leans_back = any(one.tag in tags.THINGS and one.text.lower() in self.closed for one in tokens)
            if is_a_clause and stands_alone and not leans_back:
                self.clauses.append(tokens)
            if condition := _trailing_condition(tokens):
                self.conditions.append(copied(condition))


class Varier:
    def __init__(self, stock: Stock, seed: int) -> None:
        self._stock, self._random = stock, random.Random(seed)

    def varied(self, example: Example) -> Example:
        tokens = copied(example)
        changes = (
            (0.3, self._with_another_phrase),
            (0.1, self._with_another_clause),
            (0.03, self._with_a_condition),
            (0.45, self._with_other_words),
            (0.04, self._with_a_repair),
            (0.015, self._said_twice),
        )
        for chance, change in changes:
            if self._happens(chance) and len(tokens) < _LONGEST:
                tokens = change(tokens)
        return self.misheard(tokens)

    def misheard(self, tokens: Example) -> Example:
        """As a recogniser, a hurried typist or a learner of English would have it."""
        if self._happens(0.35):
            tokens = [token for token in tokens if not _is_a_mark(token)] or tokens
        if self._happens(0.08):
            tokens = self._with_inserted(tokens, self._random.choice(_MARKS))
        if self._happens(0.05):
            tokens = self._with_inserted(tokens, self._random.choice(_HESITATIONS))
        if self._happens(0.07):
            tokens = [token for token in tokens if token.text.lower() != "the" or token.tag != tags.HARMLESS] or tokens
        if self._happens(0.06):
            tokens = [*harmless(self._random.choice(_OPENINGS)), *tokens]
        if self._happens(0.15) and not _is_a_mark(tokens[-1]):
            tokens = [*tokens, Token(".")]
        slips, confusions = 0.12 * self._happens(0.15), 0.4 * self._happens(0.15)
        for token in tokens:
            if (alike := self._stock.soundalikes.get(token.text.lower())) and self._happens(confusions):
                token.text = self._random.choice(alike)
            elif len(token.text) > 3 and token.text.isalpha() and self._happens(slips):
                token.text = self._mistyped(token.text)
        return tokens

    def nonsense(self) -> Example:
        letters = self._random.choice(
            [string.ascii_lowercase, "asdfghjkl", "aeioulmnrst", "абвгдеклмно", "日本語の机を"]
        )
        words = ("".join(self._random.choices(letters, k=self._random.randint(3, 9))) for _ in range(9))
        return [Token(word, (tags.BEYOND,)) for word in words][: self._random.randint(2, 8)]

    def _with_another_phrase(self, tokens: Example) -> Example:
        pointed_to = [token.same for token in tokens]
        own = [(head, phrase) for head in tokens if (phrase := _phrase_of(head, tokens, self._stock.closed))]
        own = [(head, phrase) for head, phrase in own if all(one is head or one not in pointed_to for one in phrase)]
        if not own:
            return tokens
        head, phrase = self._random.choice(own)
        other = copied(self._random.choice(self._stock.phrases.get(_sort_of(phrase, head)) or [phrase]))
        new_head = next(one for one in other if one.tag == head.tag and isinstance(one.head, int))
        new_head.head, start = head.head, tokens.index(phrase[0])
        for token in tokens:
            token.same = new_head if token.same is head else token.same
        return [*tokens[:start], *other, *tokens[start + len(phrase) :]]

    def _with_another_clause(self, tokens: Example) -> Example:
        has_an_act = any(token.tag in tags.ACTS for token in tokens)
        if not has_an_act or any(token.tag in (*tags.SIGNALS, "first") for token in tokens):
            return tokens
        other = copied(self._random.choice(self._stock.clauses))
        is_a_contrast = any(token.tag in ("not", "avoid") for token in (*tokens, *other))
        joint = harmless(self._random.choice(_CONTRASTS if is_a_contrast else _JOINTS))
        return [*_without_last_mark(tokens), *joint, *other]

    def _with_a_condition(self, tokens: Example) -> Example:
        if not any(token.tag in tags.ACTS for token in tokens):
            return tokens
        return [*_without_last_mark(tokens), *copied(self._random.choice(self._stock.conditions))]

    def _with_other_words(self, tokens: Example) -> Example:
        replaced: dict[str, str] = {}
        for token in filter(self._is_open, tokens):
            said = token.text.lower()
            if said not in replaced:
                replaced[said] = self._random.choice(self._stock.words[token.tag]) if self._happens(0.5) else said
            token.text = replaced[said]
        return tokens

    def _with_a_repair(self, tokens: Example) -> Example:
        """ "The red cup" becomes "the blue, no, the red cup"."""
        open_words = [at for at, token in enumerate(tokens) if at and self._is_open(token) and token.tag != "name"]
        open_words = [at for at in open_words if tokens[at - 1].text.lower() == "the"]
        if not open_words:
            return tokens
        at = self._random.choice(open_words)
        slip = Token(self._random.choice(self._stock.words[tokens[at].tag]), (tags.UNDONE,))
        return [*tokens[:at], slip, *harmless(f", {self._random.choice(_REPAIRS)} , the"), *tokens[at:]]

    def _said_twice(self, tokens: Example) -> Example:
        if len(tokens) > 14 or any(token.tag in tags.SIGNALS for token in tokens):
            return tokens
        is_idle = (tags.HARMLESS, "any", "this")
        first = [Token(one.text, (tags.HARMLESS if one.tag in is_idle else tags.UNDONE,)) for one in tokens]
        return [*first, *tokens]

    def _is_open(self, token: Token) -> bool:
        is_a_leaf = token.tag != "quality" or (isinstance(token.head, Token) and token.head.tag in tags.THINGS)
        is_a_word = token.text.isalpha() and token.text.lower() not in self._stock.closed
        return token.tag in self._stock.words and is_a_word and is_a_leaf

    def _with_inserted(self, tokens: Example, text: str) -> Example:
        at = self._random.randint(1, len(tokens))
        return [*tokens[:at], *harmless(text), *tokens[at:]]

    def _mistyped(self, word: str) -> str:
        at, stray = self._random.randrange(1, len(word) - 1), self._random.choice(string.ascii_lowercase)
        swapped, missed, doubled = word[at + 1] + word[at], word[at + 1], word[at] + word[at : at + 2]
        return word[:at] + self._random.choice([swapped, missed, doubled, stray + word[at + 1]]) + word[at + 2 :]

    def _happens(self, chance: float) -> bool:
        return self._random.random() < chance


def _phrase_of(head: Token, tokens: Example, closed: Collection[str]) -> Example | None:
    """All the words for a thing that hangs on an act or a place, if they stand together and lean on no others."""
    is_a_noun = head.tag in tags.THINGS and head.text.isalpha() and head.text.lower() not in closed
    if not is_a_noun or head.head in (ROOT, NOWHERE):
        return None
    own = [at for at, token in enumerate(tokens) if hangs_on(token, head)]
    phrase = tokens[own[0] : own[-1] + 1]
    is_whole = all(hangs_on(one, head) or (one.tag == tags.HARMLESS and one.text not in ".!?") for one in phrase)
    return phrase if is_whole and all(one.same == NOWHERE for one in phrase) else None


def _sort_of(phrase: Example, head: Token) -> tuple[str, bool]:
    """One phrase can take the place of another of the same number, if both or neither need a "the" before them."""
    return head.tag, phrase[0].tag in ("any", "this", "all", "each", "count", "me", "you", "owner")


def _trailing_condition(tokens: Example) -> Example | None:
    last = max(
        (at for at, one in enumerate(tokens) if one.tag not in (tags.HARMLESS, tags.WHEN, tags.BEYOND)), default=0
    )
    rest = tokens[last + 1 :]
    has_an_act = any(token.tag in tags.ACTS for token in tokens)
    return rest if has_an_act and len(rest) <= 8 and any(one.tag != tags.HARMLESS for one in rest) else None


def _is_a_mark(token: Token) -> bool:
    return token.text.strip(".,!?;:") == "" and token.tag == tags.HARMLESS


def _without_last_mark(tokens: Example) -> Example:
    return tokens[:-1] if len(tokens) > 1 and _is_a_mark(tokens[-1]) else tokens
