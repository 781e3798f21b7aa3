"""Find the things for one role of a command, preferring those with which it can be done."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from whichone.core.description import EVERY, THE, Description, Determiner
from whichone.core.scene import Entity
from whichone.dialogue.acts import Reference
from whichone.dialogue.binding import shared_noun
from whichone.dialogue.commands.plan import Role
from whichone.dialogue.commands.tuning import SURENESS
from whichone.dialogue.reference_acts import meant
from whichone.dialogue.referring import Referral, picked
from whichone.dialogue.request import Ids, Slot
from whichone.dialogue.state import State
from whichone.language import ENGLISH
from whichone.listener.resolution import resolve

_LABELS = {"i": ("me", "speaker", "user"), "you": ("you", "yourself", "robot")}  # what a scene may call those two


@dataclass
class Grounder:
    """`answers` are this turn's, and `pins` what earlier turns have settled."""

    answers: Mapping[Slot, Reference] = field(default_factory=dict)
    pins: Mapping[Slot, Ids] = field(default_factory=dict)
    _found: dict[object, Referral] = field(default_factory=dict)  # a command is planned twice over

    def is_given(self, slot: Slot) -> bool:
        return slot in self.answers or slot in self.pins

    def role(self, slot: Slot, said: Description, state: State, unlikely: Sequence[Collection[str]] = ()) -> Role:
        """`unlikely` are sets of things to pass over, the strongest first, as far as the words leave a choice."""
        if slot in self.answers:
            return Role(slot, said, self.answers[slot])
        if slot in self.pins:
            return among(slot, said, self.pins[slot], state, Determiner.exactly(len(self.pins[slot])))
        if said.person:
            listed = [entity.id for entity in state.scene.entities if _is_called(entity, _LABELS[said.person])]
            return among(slot, said, listed, state) if len(listed) == 1 else Role(slot, said, None)
        memory = state.memory
        key = said, state.scene, state.context.gesture, memory.focus, memory.noun
        if key not in self._found:
            self._found[key] = meant(said, state)
        reference = Reference(self._found[key], state)
        for ids in unlikely:
            reference = _passing_over(ids, reference)
        return Role(slot, said, reference)


def among(slot: Slot, said: Description, ids: Iterable[str], state: State, take: Determiner = THE) -> Role:
    """The role, where its things are given and not found by its words."""
    ids = tuple(ids)
    noun = shared_noun(ids, state)
    return Role(slot, said, Reference(picked(ids, Description(type=noun), state, None, take), state))


def every(said: Description) -> Description:
    """As a prohibition or a question means it: "don't touch a cup" is about them all."""
    return replace(said, determiner=EVERY) if said.determiner.most is None else said


def _is_called(entity: Entity, names: Collection[str]) -> bool:
    return any(name.lower() in names for name in (entity.label, *entity.aliases))


def _passing_over(unlikely: Collection[str], reference: Reference) -> Reference:
    """A thing that the words single out is meant, however unlikely. And nothing goes missing by being passed over."""
    referral, state = reference.referral, reference.read_in
    description = referral.resolution.description
    is_any_one = description.determiner.most is None and description.determiner.take is not None
    is_a_guess = description.type is None and ENGLISH.nouns.says_a_use(description.use)  # even at its kind
    has_choice = (reference.outcome == "ambiguous" and not is_a_guess) or (reference.outcome == "found" and is_any_one)
    if not has_choice or not any(entity.id in unlikely for entity in reference.referents):
        return reference
    matched = referral.resolution.match
    if matched.members or matched.unseen_part or not (description.says_which or is_any_one):
        return reference
    if description.ranks and not is_any_one:  # a tie is broken among those that tie, and not by the next in rank
        rest = frozenset(entity.id for entity in reference.referents if entity.id not in unlikely)
        narrower = Description(description.determiner, description.type, among=rest)
    else:
        narrower = replace(description, excluded=(*description.excluded, Description(EVERY, among=frozenset(unlikely))))
    resolution = resolve(narrower, state.context)
    if resolution.outcome() == "missing" or not referral.resolution.is_as_true_of(resolution.best_ids):
        return reference
    passed, instead = ({one.label for one in some} for some in (reference.referents, resolution.referents("found")))
    if description.type in {
        *map(ENGLISH.nouns.name_of, passed - instead)
    }:  # a flask does not stand in for "the bottle"
        return reference
    resolution = resolution.doubted(1 if is_any_one else SURENESS["preference"])
    resolution = replace(resolution, unheard=referral.resolution.unheard)
    by_words, passed_over = referral.by_words or referral.resolution, referral.passed_over.union(unlikely)
    return Reference(replace(referral, resolution=resolution, by_words=by_words, passed_over=passed_over), state)
