"""The signs that a noun is true of a label, and that a purpose or a property is. The networks weigh them."""

from typing import NamedTuple

from whichone.language.english import associations, dictionary
from whichone.language.english.kinds.terms import Term
from whichone.language.english.kinds.things import Line, Things, key_of

_NO_THING = Things([]).thing_of(Line(("",)))
_SHORTEST_ENDING = 3  # letters, of a word that ends a closed compound
_FAR = 9  # steps in the dictionary


class NounSigns(NamedTuple):
    # By spelling
    same: bool
    same_head: bool
    same_last_word: bool
    ends_the_label: bool
    ends_in_the_label: bool
    is_in_the_label: bool
    has_the_label: bool
    accounted: float  # the share of the noun's modifiers that the label accounts for
    says_more: bool
    label_says_more: bool
    says_otherwise: bool  # each has a modifier that the other lacks
    # By the facts
    contradicts: bool  # as "lime soda" does a cherry soda
    synonym: bool
    other_sense: bool  # as a synonym, the noun is not in its usual sense: "box" of a cube
    broader: bool
    loose: bool
    loose_of_its_own: bool
    loose_in_reverse: bool
    narrower: bool
    just_narrower: bool
    sibling: bool
    related: bool
    usual_container: bool
    container: bool
    contents: bool
    packed_in_it: bool
    same_contents: bool
    other_contents: bool
    purpose: bool
    only_ends_alike: bool  # "can" of a trash can
    # By the word lists of photos
    listed_synonym: bool
    listed_broader: bool
    listed_narrower: bool
    worn_by_it: bool
    both_people: bool
    # By the dictionary. Each is 0 for no link, and greater the fewer its steps
    dictionary_broader: float
    dictionary_narrower: float
    first_sense_broader: bool
    first_sense_narrower: bool
    dictionary_cousin: float
    # By the vectors
    cosine: float
    cosine_to_its_names: float
    cosine_from_its_names: float
    true_of_neighbours: float
    # How much is known
    noun_listed: bool
    noun_head_listed: bool
    noun_is_brand: bool
    noun_thingness: float
    label_listed: bool
    label_head_listed: bool
    label_known: bool
    label_unnamed: bool


def noun_signs(noun: Term, label: Term) -> NounSigns:
    said, seen = noun.thing or _NO_THING, label.thing or _NO_THING
    head, modifiers = noun.head, noun.modifiers
    accounted = sum(map(label.accounts_for, modifiers))
    says_more = accounted < len(modifiers)
    label_says_more = not all(map(noun.accounts_for, label.modifiers))
    broader = head not in seen.names and label.is_a(head)
    goods = label.contents or (seen if seen.containers else None)
    same_contents = bool(noun.contents and goods and not noun.contents.names.isdisjoint(goods.names | goods.kinds))
    shared = noun.above.keys() & label.above.keys()
    steps = [(noun.above[kind], label.above[kind]) for kind in shared]
    return NounSigns(
        same=noun.key == label.key and not says_more,
        same_head=head == label.head,
        same_last_word=noun.last == label.last,
        ends_the_label=noun.last != label.last
        and len(noun.last) >= _SHORTEST_ENDING
        and label.last.endswith(noun.last),
        ends_in_the_label=noun.last != label.last
        and len(label.last) >= _SHORTEST_ENDING
        and noun.last.endswith(label.last),
        is_in_the_label=noun.last != label.last and noun.last in label.keys and not _is_within_a_name(noun, label),
        has_the_label=noun.last != label.last and label.last in noun.keys,
        accounted=accounted / max(len(modifiers), 1),
        says_more=says_more,
        label_says_more=label_says_more,
        says_otherwise=says_more and label_says_more,
        contradicts=noun.mentions_more_than(label) and label.mentions_more_than(noun),
        synonym=head in seen.names,
        other_sense=head in seen.names and said is not seen and noun.heads == {head} and head != label.head,
        broader=broader,
        loose=not noun.heads.isdisjoint(seen.loose) or bool(label.contents and head in label.contents.loose),
        loose_of_its_own=not noun.heads.isdisjoint(seen.own_loose),
        loose_in_reverse=not label.heads.isdisjoint(said.loose),
        narrower=label.head in said.kinds,
        just_narrower=any(label.head in parent.names for parent in said.parents),
        sibling=said is not seen and any(parent in seen.parents for parent in said.parents),
        related=not said.kinds.isdisjoint(seen.kinds),
        usual_container=head in seen.containers[:1],
        container=head in seen.containers,
        contents=bool(label.contents and label.contents.is_a(head)),
        packed_in_it=label.contents is None and label.head in said.containers,
        same_contents=same_contents,
        other_contents=bool(noun.contents and goods) and not same_contents,
        purpose=noun.words[-1] in label.true,
        only_ends_alike=head == label.last != label.head and not label.is_a(head),
        listed_synonym=not noun.listed_senses.isdisjoint(label.listed_senses),
        listed_broader=not noun.listed_senses.isdisjoint(label.listed_kinds),
        listed_narrower=not label.listed_senses.isdisjoint(noun.listed_kinds),
        worn_by_it=noun.is_worn and label.is_person,
        both_people=noun.is_person and label.is_person and (noun.thing is None or label.head in said.kinds),
        dictionary_broader=_nearness([down for up, down in steps if up == 0]),
        dictionary_narrower=_nearness([up for up, down in steps if down == 0]),
        first_sense_broader=noun.first_sense in label.above,
        first_sense_narrower=label.first_sense in noun.above,
        dictionary_cousin=_nearness([up + down for up, down in steps]),
        cosine=float(noun.vector @ label.vector),
        cosine_to_its_names=max((label.name_vectors @ noun.vector).tolist()),
        cosine_from_its_names=float(noun.name_vectors[0] @ label.vector),
        true_of_neighbours=label.neighbourly[head],
        noun_listed=noun.is_listed,
        noun_head_listed=noun.thing is not None,
        noun_is_brand=noun.thing is not None and noun.thing.line.is_brand,
        noun_thingness=noun.thingness,
        label_listed=label.is_listed,
        label_head_listed=label.thing is not None,
        label_known=label.is_known,
        label_unnamed=label.names_no_kind,
    )


def _is_within_a_name(noun: Term, label: Term) -> bool:
    """As "toilet" is in "toilet paper dispenser"."""
    return noun.thing is not None and noun.thing not in (*label.mentioned, *label.identities)


def _nearness(steps: list[int]) -> float:
    return max(0.0, 1 - min(steps, default=_FAR) / _FAR)


class Cue:
    """A word of a purpose or a property."""

    def __init__(self, word: str, things: Things) -> None:
        word = word if word in things.vocabulary else _without_suffix(word)
        self.forms = {word, *(dictionary.lemma(word, part) for part in dictionary.PARTS)}
        self.key = key_of(dictionary.lemma(word, "noun"))
        self.is_listed = not self.forms.isdisjoint(things.vocabulary)
        self.weight, self.vector = associations.cue(associations.base_form(word))
        self.senses = [sense for sense, steps in dictionary.kinds_above(word).items() if steps == 0]

    def names(self, label: Term) -> bool:
        return self.key in label.keys or label.is_a(self.key)

    def is_stated_of(self, label: Term) -> bool:
        return not self.is_denied_of(label) and (self.names(label) or not self.forms.isdisjoint(label.true))

    def is_denied_of(self, label: Term) -> bool:
        return not self.forms.isdisjoint(label.denied)

    def is_a_flavour_of(self, label: Term) -> bool:
        return not self.forms.isdisjoint(label.flavours)


def _without_suffix(word: str) -> str:
    """Anyone may coin "citrusy" or "sweetish"."""
    stems = (word.removesuffix(suffix) for suffix in ("", "y", "ish"))
    return next((stem for stem in stems if associations.cue(associations.base_form(stem))[0]), word)


class CueSigns(NamedTuple):
    """Of a word that the facts neither state nor deny of a label."""

    cosine: float
    cosine_to_true: float
    cosine_to_denied: float
    true_of_neighbours: float
    dictionary_broader: bool
    weight: float
    word_listed: bool
    label_listed: bool
    label_head_listed: bool


def cue_signs(cue: Cue, label: Term) -> CueSigns:
    true, denied = label.word_vectors
    return CueSigns(
        cosine=float(cue.vector @ label.vector),
        cosine_to_true=max((true @ cue.vector).tolist()),
        cosine_to_denied=max((denied @ cue.vector).tolist()),
        true_of_neighbours=max(label.neighbourly[form] for form in cue.forms),
        dictionary_broader=any(sense in label.above for sense in cue.senses),
        weight=cue.weight,
        word_listed=cue.is_listed,
        label_listed=label.is_listed,
        label_head_listed=label.thing is not None,
    )
