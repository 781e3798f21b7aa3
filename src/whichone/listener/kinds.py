"""Which things a noun, or a use, may mean. People's words for things are seldom the labels'."""

from dataclasses import dataclass, replace

import numpy as np

from whichone.core.boxes import Floats
from whichone.language import ENGLISH, KindModel, NounFits, UseFits

Names = tuple[tuple[str, ...], ...]  # each is a label and its aliases

FAINTEST = 0.02  # a kind that is less likely than this is not proposed
DOUBTFUL = 0.55  # the presence of what cannot be told, which leads to a question
GUESS = 0.25  # the chance of the likeliest thing then
CONCEIVABLE = 0.1  # the odds from which a thing that the facts lack may be of a broad kind
LIKELY = 0.5  # the odds from which a thing that is loosely called by the noun is worth a question
RIVAL = 0.5  # that "the chair" is the office chair, where another thing is labelled just "chair"
OUTDONE = 0.05  # the most that a label gets which the noun is only like, beside one that it is plainly true of
STRUCTURE = 0.02  # that "the thing" is a wall or the floor
SUITING = 0.3  # a word that is no likelier than this of anything says nothing of what is there
CONVINCING = 0.75  # the same, for a word that the facts do not use


@dataclass(frozen=True)
class Kinds:
    """Arrays have a value for each entry of the names."""

    chances: Floats  # that a thing so named is of the kind meant, after competition
    presence: float  # that any of them is what is meant
    leftover: tuple[str, ...]  # "plastic" of "plastic cup", for a cup. A habit of naming, as in "coffee mug", is not
    is_narrower: np.ndarray  # the noun says more than the label can confirm, as "woman" does of a person


def kinds_for(
    noun: str | None, use: tuple[str, ...], names: Names, is_plural: bool = False, model: KindModel | None = None
) -> Kinds:
    """Each of the names is a label followed by its aliases. A use counts where the noun is None or broad."""
    model = model or ENGLISH.nouns.kinds
    if not names:
        return Kinds(np.zeros(0), 0.0, (), np.zeros(0, bool))
    if noun is None or model.term(noun).names_no_kind:
        kinds, is_open = _anything(noun, names, model), True
    else:
        fits = model.noun_fits(noun, names)
        kinds = _by_noun(noun, names, fits, _plain_chances(fits, names, is_plural), model)
        kinds = _with_doubts(kinds, noun, fits, bool(use), model)
        is_open = (model.is_broad(noun) or not model.term(noun).is_known) and not fits.is_same.any()
    if use and is_open and kinds.presence > 0.5:
        kinds = _by_use(kinds, model.use_fits(use, names))
    return replace(kinds, chances=np.where(kinds.chances < FAINTEST, 0.0, kinds.chances))


def suits(words: str, names: Names, model: KindModel | None = None) -> Floats:
    """How typical a property is of each entry's kind; NaN where nothing is known."""
    model = model or ENGLISH.nouns.kinds
    chances, weights = model.truths(words.split(), names) if names else (np.zeros(0), np.zeros(0))
    is_listed = any(model.cue(word).is_listed for word in words.split())
    if not len(weights) or not (is_listed or chances.max() >= CONVINCING):
        return np.full(len(names), np.nan)
    typical = weights @ chances / weights.sum()
    is_known = np.array([any(model.term(name).is_known for name in own) for own in names])
    is_denied = np.array(
        [any(model.cue(word).is_denied_of(model.term(own[0])) for word in words.split()) for own in names]
    )
    return np.where((typical >= SUITING) | is_denied | (is_known & (typical.max() >= SUITING)), typical, np.nan)


def _anything(noun: str | None, names: Names, model: KindModel) -> Kinds:
    chances = np.array([STRUCTURE if ENGLISH.nouns.is_structure(label) else 1.0 for label, *_ in names])
    leftover = tuple(model.term(noun).modifiers) if noun else ()
    return Kinds(chances, 1.0, leftover, np.zeros(len(names), bool))


def _plain_chances(fits: NounFits, names: Names, is_plural: bool) -> Floats:
    """For the labels that the noun is plainly true of. Those that account for most of its words win."""
    is_true = fits.is_same | fits.is_kind | fits.is_synonym
    if not is_true.any():
        return np.zeros(len(names))
    unsaid = np.array([len(leftover) for leftover in fits.leftovers])
    is_true &= unsaid == unsaid[is_true].min()
    if is_plural or not fits.is_same.any():
        return np.asarray(is_true, float)
    is_one = fits.is_same & [not ENGLISH.nouns.plural_name(label) for label, *_ in names]  # "cabinet", not "cabinets"
    return np.where(is_one if is_one.any() else fits.is_same, 1.0, RIVAL * is_true)


def _by_noun(noun: str, names: Names, fits: NounFits, plain: Floats, model: KindModel) -> Kinds:
    odds = fits.odds
    if fits.only_ends_alike.any():  # a trash can yields to anything else that "can" may mean
        odds = np.where(fits.only_ends_alike, odds / (1 + odds[~fits.only_ends_alike].max(initial=0)) ** 2, odds)
    if not plain.any():
        plain = _next_best(noun, names, fits, model)
    chances = odds / (1 + odds.max())
    if plain.any():
        unsaid = np.array([len(leftover) for leftover in fits.leftovers])
        is_outdone = (plain == 0) & (unsaid >= unsaid[plain.argmax()])
        chances = np.where(plain > 0, plain, np.where(is_outdone, OUTDONE * chances, chances))
    chances = np.maximum(chances, RIVAL * fits.is_its_container)
    likely = float(odds[odds > FAINTEST].sum())
    presence = 1.0 if plain.any() else max(likely / (1 + likely), DOUBTFUL * fits.is_its_container.any())
    return Kinds(chances, presence, fits.leftovers[int(chances.argmax())], fits.is_narrower)


def _next_best(noun: str, names: Names, fits: NounFits, model: KindModel) -> Floats:
    """Where no label is the noun, it is as good to be a name in one, or a kind or near synonym of the likeliest."""
    if fits.is_in_label.any() and not model.term(noun).is_common_noun:
        return np.asarray(fits.is_in_label, float)
    is_near = fits.is_above | fits.is_near_synonym
    if fits.is_loose.any():
        is_near = is_near | fits.is_loose & _can_go_by_a_loose_name(noun, [label for label, *_ in names])
    return np.asarray(is_near & (fits.odds == fits.odds.max()), float)


def _can_go_by_a_loose_name(noun: str, labels: list[str]) -> np.ndarray:
    """A salt shaker is "the salt", a cutting board "the board", and the only table "the bench". A hot dog is no dog."""
    words = [ENGLISH.nouns.name_of(label).split() for label in labels]
    is_short_for = [noun in own and not ENGLISH.nouns.is_kin("animal", noun) for own in words]
    is_furniture = np.array([*map(ENGLISH.nouns.is_furniture, labels)])
    return np.asarray(is_short_for | (is_furniture & (is_furniture.sum() == 1)))


def _with_doubts(kinds: Kinds, noun: str, fits: NounFits, has_a_use: bool, model: KindModel) -> Kinds:
    """That something is missing is a claim about the scene, which takes knowing the noun and the labels."""
    if kinds.presence >= DOUBTFUL:
        return kinds
    if not model.term(noun).is_known or (has_a_use and ENGLISH.nouns.is_broad(noun)):
        guesses = fits.odds / fits.odds.max()
    else:
        may_be_of_the_kind = fits.is_unknown | (fits.is_unlisted & (fits.odds > CONCEIVABLE))
        is_open = model.is_broad(noun) or fits.is_unknown.all()
        is_alike = fits.is_loose | (fits.is_in_label & ((fits.odds > LIKELY) | fits.only_ends_alike | fits.is_unlisted))
        guesses = 1.0 * (is_alike | (may_be_of_the_kind & is_open))
    if not guesses.any():
        return kinds
    return replace(kinds, chances=np.maximum(kinds.chances, GUESS * guesses), presence=DOUBTFUL)


def _by_use(kinds: Kinds, fits: UseFits) -> Kinds:
    """The use ranks what the noun allows. How well the best one suits says how sure that is."""
    likelihoods = np.exp(fits.scores - fits.scores.max()) * np.where(kinds.chances < FAINTEST, 0, kinds.chances) ** 2
    if not likelihoods.any():
        return kinds
    best = int(likelihoods.argmax())
    support = float(fits.support[best])
    chances = likelihoods / likelihoods[best] * max(GUESS, support * kinds.chances[best])
    if fits.is_ruled_out:
        return replace(kinds, chances=chances * support, presence=support)
    return replace(kinds, chances=chances, presence=min(kinds.presence, DOUBTFUL + (1 - DOUBTFUL) * support))
