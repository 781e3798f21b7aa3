"""The fitted model: how well a noun, a use or a property fits each of a scene's names, before they compete."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.errors import ModelError
from whichone.language.english import associations, dictionary
from whichone.language.english.kinds.features import Cue, CueSigns, NounSigns, cue_signs, noun_signs
from whichone.language.english.kinds.terms import Term
from whichone.language.english.kinds.things import Things, key_of, written_lines
from whichone.language.english.lexicon import NOUNS

SHIPPED = Path(__file__).with_name("weights.json")
USE_SIGNS = ("mean", "mean_log", "best", "association", "association_in_doubt", "consumed", "verb", "patient")
SIGNS = {"noun": NounSigns._fields, "cue": CueSigns._fields, "use": USE_SIGNS}

STATED, FLAVOURED, DENIED = 0.95, 0.8, 0.02  # that a word is true of a thing, where the facts speak
_NOT_SAID_TO_LACK = 0.4  # a sponge has no caffeine, but "something without caffeine" is seldom a sponge
_UNSUITED = 0.1
_LEAST_WEIGHT = 0.5  # of a word that the facts use, however common
_BROAD = 4  # listed kinds just below a noun
_WIDELY_STATED = 20  # things. Where the facts say a word of so many, their silence counts
_NEGATING, _NEGATING_BACKWARDS = {"no", "not", "non", "without", "less", "low", "zero"}, {"free"}
_CONSUMING, _PREPOSITIONS = {"eat", "drink"}, {"with", "from", "in", "into", "on", "off", "out", "of", "at"}
_LEAST_VERB_SHARE = 0.3  # of a word's uses, for it to be a verb at the start of a use
_MOST_CUES = 12

Names = tuple[tuple[str, ...], ...]  # each is a label and its aliases


@dataclass(frozen=True)
class NounFits:
    """A value for each entry, by the name of it that fits best."""

    odds: Floats  # that it is meant, against nothing in the scene being meant
    is_same: np.ndarray
    is_synonym: np.ndarray
    is_kind: np.ndarray  # "fruit" of an apple, and "cup" of a paper cup
    is_above: np.ndarray  # "guy" of a person, and "alarm clock" of a clock
    is_near_synonym: np.ndarray  # "mug" of a cup
    is_loose: np.ndarray  # "dresser" of a cabinet
    is_its_container: np.ndarray  # "can" of a cola
    is_in_label: np.ndarray  # "shell" of a Shell block, where the facts do not have the two words as one name
    only_ends_alike: np.ndarray  # "can" of a trash can
    is_narrower: np.ndarray
    is_unknown: np.ndarray  # nothing is known of what the label names
    is_unlisted: np.ndarray  # the facts have nothing on it
    leftovers: list[tuple[str, ...]]


@dataclass(frozen=True)
class UseFits:
    scores: Floats  # the log odds of one entry against another
    support: Floats  # that the words are true of it
    is_ruled_out: bool  # no entry suits, and the facts would say so if one did


class KindModel:
    def __init__(self, things: Things, weights: Mapping[str, Any]) -> None:
        self.things, self._weights = things, weights
        self._layers = {name: [np.array(layer) for layer in own["layers"]] for name, own in weights.items()}
        self.term = lru_cache(1 << 13)(lambda name: Term(name, things))
        self.cue = lru_cache(1 << 12)(lambda word: Cue(word, things))
        self.noun_fits = lru_cache(1 << 9)(self._noun_fits)
        self.use_fits = lru_cache(1 << 8)(self._use_fits)
        self._truths = lru_cache(1 << 9)(self._truths_of)

    def knowing(self, things: Things) -> "KindModel":
        """The same weights with other facts."""
        return KindModel(things, self._weights)

    def forget(self) -> None:
        for remembering in (self.term, self.cue, self.noun_fits, self.use_fits, self._truths):
            remembering.cache_clear()

    def is_broad(self, noun: str) -> bool:
        """Whether it covers so many kinds that a use has to choose among them."""
        term = self.term(noun)
        below = sum(self.things.kinds_below[key] for key in term.thing.names) if term.thing else 0
        return below >= _BROAD or term.words[-1] in NOUNS["vague"]

    def truths(self, words: Sequence[str], names: Names) -> tuple[Floats, Floats]:
        """The chance that each telling word is true of each entry, and those words' weights."""
        said = self._cues(words)
        chances = [self._truths(word, is_negated, names) for word, is_negated in said]
        cues = [self.cue(word) for word, _ in said]
        weights = [max(cue.weight, _LEAST_WEIGHT * (cue.is_listed or not cue.weight)) for cue in cues]
        return np.array(chances).reshape(len(said), len(names)), np.array(weights)

    def use_signs(self, words: Sequence[str], names: Names) -> Floats:
        """A row for each entry, with the columns of USE_SIGNS."""
        chances, weights = self.truths(words, names)
        if not len(weights):
            return np.zeros((len(names), len(USE_SIGNS)))
        shares = weights / np.linalg.norm(weights)
        wanted = [word for word, is_negated in self._cues(words) if not is_negated]
        association = associations.suitability(wanted, [self._common_name(own[0]) for own in names])
        best = (chances * (weights / weights.max())[:, None]).max(0)
        doubt = 1 - (weights @ chances).max() / weights.sum()
        # Something to eat is food, and something to eat with is not.
        consumed = -1 if words[-1] in _PREPOSITIONS else not _CONSUMING.isdisjoint(words)
        is_consumable = np.array([self.term(own[0]).is_a("consumable") for own in names], float)
        fits = shares @ chances, shares @ np.log(chances + DENIED), best
        roles = self._roles(words, names)
        return np.column_stack([*fits, association, association * doubt, consumed * is_consumable, *roles])

    def _roles(self, words: Sequence[str], names: Names) -> tuple[Floats, Floats]:
        """In "cut bread": how well each entry suits the verb, and whether it is rather what the verb is done to."""
        verb, *rest = [word.lower() for word in words]
        if not rest or verb in _CONSUMING or dictionary.uses(verb).verb < _LEAST_VERB_SHARE:
            return np.zeros(len(names)), np.zeros(len(names))
        labels = [self.term(own[0]) for own in names]
        cues = [self.cue(word) for word in rest[:_MOST_CUES]]
        is_patient = [any(cue.names(label) for cue in cues) for label in labels]
        return self._truths(verb, False, names), np.array(is_patient, float)

    def _noun_fits(self, noun: str, names: Names) -> NounFits:
        said, labels = self.term(noun), [self.term(name) for own in names for name in own]
        signs = [noun_signs(said, label) for label in labels]
        table = np.array(signs, float)
        column = dict(zip(NounSigns._fields, table.T > 0, strict=True))
        scores = self._network("noun", table)

        agrees = ~column["contradicts"] & ~column["other_contents"]
        is_kind = agrees & (column["broader"] | column["same_head"] | (column["same_contents"] & column["container"]))
        is_synonym = agrees & column["synonym"] & ~column["same_head"] & ~column["other_sense"]
        is_true = column["same"] | is_kind | is_synonym
        is_packed = np.array([label.contents is not None for label in labels])
        is_above = column["narrower"] & (column["same_last_word"] | column["both_people"])
        is_above |= column["both_people"] & column["dictionary_narrower"]
        is_more = (
            is_above | column["narrower"] | column["listed_narrower"] | column["worn_by_it"] | column["packed_in_it"]
        )
        is_more |= column["dictionary_narrower"] & ~column["dictionary_broader"] & ~column["loose"]

        ranks = list(zip(column["same"], is_true, table[:, NounSigns._fields.index("accounted")], scores, strict=True))
        starts = np.cumsum([0, *map(len, names)]).tolist()
        best = [max(range(start, end), key=ranks.__getitem__) for start, end in pairwise(starts)]
        return NounFits(
            odds=np.exp(np.maximum.reduceat(scores, starts[:-1])),
            is_same=column["same"][best],
            is_synonym=is_synonym[best],
            is_kind=is_kind[best],
            is_above=(is_above & ~column["label_says_more"])[best],
            is_near_synonym=((column["listed_synonym"] | column["other_sense"]) & agrees)[best],
            is_loose=column["loose_of_its_own"][best],
            is_its_container=(column["usual_container"] & ~column["says_more"] & ~is_packed)[best],
            is_in_label=(column["is_in_the_label"] & ~column["says_more"] & ~column["label_listed"])[best],
            only_ends_alike=column["only_ends_alike"][best],
            is_narrower=(is_more & ~is_true)[best],
            is_unknown=~np.maximum.reduceat(column["label_known"], starts[:-1]),
            is_unlisted=~np.maximum.reduceat(column["label_head_listed"], starts[:-1]),
            leftovers=[self._leftover(said, labels[start:end]) for start, end in pairwise(starts)],
        )

    def _leftover(self, noun: Term, labels: Sequence[Term]) -> tuple[str, ...]:
        """The noun's modifiers that none of an entry's names accounts for, less those that are a habit of naming."""
        if not noun.modifiers:
            return ()
        unsaid = [word for word in noun.modifiers if not any(label.accounts_for(word) for label in labels)]
        is_bare = any(noun.heads & label.heads and not label.modifiers for label in labels)
        return tuple(word for word in unsaid if not (is_bare and self._is_a_habit(word, noun)))

    def _is_a_habit(self, word: str, noun: Term) -> bool:
        """As "soup" is in "soup spoon", which the dictionary has. It has "paper cup" and "orange soda" too."""
        thing = self.things.named(key_of(word))
        is_food = noun.thing is not None and noun.thing.is_a("consumable")
        says_more = thing is not None and (is_food or thing.is_a("material") or thing.is_a("paper"))
        is_a_noun = dictionary.uses(word).adjective < 0.5
        return word in noun.headword.split() and is_a_noun and not says_more

    def _use_fits(self, words: tuple[str, ...], names: Names) -> UseFits:
        signs = self.use_signs(words, names)
        said = self._cues(words)
        are_listed = all(self.term(own[0]).thing and not self.term(own[0]).names_no_kind for own in names)
        is_settled = are_listed and bool(said) and all(not no and self._is_widely_stated(word) for word, no in said)
        chances, weights = self.truths(words, names)
        best = signs[:, USE_SIGNS.index("best")]
        support = (best + weights @ chances / weights.sum()) / 2 if said else best
        is_ruled_out = is_settled and words[-1] not in _PREPOSITIONS and chances.max() < _UNSUITED
        return UseFits(signs @ self._layers["use"][0], support, bool(is_ruled_out))

    def _is_widely_stated(self, word: str) -> bool:
        return max(self.things.spread[form] for form in self.cue(word).forms) >= _WIDELY_STATED

    def _cues(self, words: Sequence[str]) -> list[tuple[str, bool]]:
        """The words that say something, each with whether it is negated."""
        words = " ".join(words).lower().replace("-", " ").split()
        said = {}
        for at, word in enumerate(words):
            cue = self.cue(word)
            is_telling = cue.is_listed or cue.weight > 0 or self.things.named(cue.key) is not None
            if is_telling and word not in _NEGATING | _NEGATING_BACKWARDS:
                is_negated = not _NEGATING.isdisjoint(words[max(0, at - 2) : at])
                said[word] = is_negated or not _NEGATING_BACKWARDS.isdisjoint(words[at + 1 : at + 2])
        return list(said.items())[:_MOST_CUES]

    def _truths_of(self, word: str, is_negated: bool, names: Names) -> Floats:
        cue, labels = self.cue(word), [self.term(name) for own in names for name in own]
        fitted = 1 / (1 + np.exp(-self._network("cue", np.array([cue_signs(cue, label) for label in labels], float))))
        facts = np.array([(cue.is_stated_of(one), cue.is_a_flavour_of(one), cue.is_denied_of(one)) for one in labels])
        is_stated, is_a_flavour, is_denied = facts.T
        chances = np.select([is_stated, is_denied, is_a_flavour], [STATED, DENIED, FLAVOURED], fitted)
        starts = np.cumsum([0, *map(len, names)])[:-1]
        chances = np.maximum.reduceat(chances, starts)
        if is_negated:
            return np.where(np.maximum.reduceat(is_denied, starts), STATED, _NOT_SAID_TO_LACK * (1 - chances))
        return np.asarray(chances)

    def _common_name(self, label: str) -> str:
        term = self.term(label)
        thing = term.contents or term.thing
        return thing.common_name if thing and thing.line.is_brand else term.name

    def _network(self, name: str, signs: Floats) -> Floats:
        """One hidden layer, beside a direct path."""
        direct, bias, hidden, hidden_bias, out = self._layers[name]
        return np.asarray(signs @ direct + bias + np.tanh(signs @ hidden + hidden_bias) @ out)


def read_model(path: Path) -> KindModel:
    weights = json.loads(path.read_text("utf-8"))
    if {name: tuple(own["signs"]) for name, own in weights.items()} != SIGNS:
        raise ModelError(f"{path}: fitted to other signs than are declared; run `python -m training.kinds DATA`")
    return KindModel(Things(written_lines()), weights)


@cache
def shipped_model() -> KindModel:
    return read_model(SHIPPED)
