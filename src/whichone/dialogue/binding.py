"""Tie a description to the conversation: its pronouns, names, owners and whatever it says was said."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from whichone.core.description import EVERY, Description, Relation, Said
from whichone.core.scene import UNNAMED
from whichone.dialogue.memory import Memory
from whichone.dialogue.state import State
from whichone.language import ENGLISH

ANAPHORA, FACTS, NOUNS = ENGLISH.anaphora, ENGLISH.facts, ENGLISH.nouns

Bearers = frozenset[str]  # the ids of the things of which something is true


def bind(description: Description, state: State) -> Description:
    """What only the conversation can tell leaves the description, and becomes its `among`."""
    memory = state.memory
    if ANAPHORA.is_pronoun(description) and (memory.focus or ANAPHORA.needs_antecedent(description)):
        determiner = EVERY if ANAPHORA.is_plural(description) else description.determiner
        return Description(determiner, among=frozenset(memory.focus), unheard=description.unheard)
    for name, bearer in memory.names.items():
        if name.is_used_by(description):
            return Description(among=frozenset([bearer]))

    allowed = [_recalled(asked, memory) for asked in description.said]
    allowed += [] if description.among is None else [description.among]
    attributes, relations = [], []
    for attribute in description.attributes:
        if bearers := _bearers_of_attribute(attribute, description.type, state):
            allowed.append(bearers)
        elif attribute not in (ANAPHORA.other, ANAPHORA.same):
            attributes.append(attribute)
    for relation in dict.fromkeys(description.relations):
        if (related := _bearers_of_relation(relation, state)) is None:
            relations.append(replace(relation, landmarks=tuple(bind(part, state) for part in relation.landmarks)))
        else:
            allowed.append(related)

    excluded = [bind(part, state) for part in description.excluded]
    if description.owner:
        ownership = FACTS.ownership(description.owner)
        if own := of_kind(description.type, _recalled(ownership, memory), state):
            allowed.append(own)
        elif others := _bearers(FACTS.names_an_owner, memory) | _recalled(FACTS.denial(ownership), memory):
            # "My cup" is any cup that is not known to be otherwise.
            excluded.append(Description(EVERY, among=others))
    wants_another = description.another or ANAPHORA.other in description.attributes
    if wants_another and (last := _latest(description.type, state)):
        excluded.append(Description(EVERY, among=last))

    ranks = (replace(rank, landmark=rank.landmark and bind(rank.landmark, state)) for rank in description.ranks)
    return replace(
        description,
        attributes=tuple(attributes),
        relations=tuple(relations),
        ranks=tuple(ranks),
        excluded=tuple(excluded),
        said=(),
        among=of_kind(description.type, frozenset.intersection(*allowed), state) if allowed else None,
    )


def of_kind(noun: str | None, ids: Iterable[str], state: State) -> Bearers:
    """Those of the things that the noun could mean."""
    return frozenset(one for one in ids if _may_be(noun, one, state))


def shared_noun(ids: Iterable[str], state: State) -> str | None:
    """None unless those of the things that are in view have one label."""
    labels = {entity.label for one in ids if (entity := state.scene.by_id.get(one))}
    return NOUNS.name_of(labels.pop()) if len(labels) == 1 else None


def shortens(description: Description, entity_id: str, state: State) -> bool:
    """Whether it says only what the entity has already been called, if need be by another noun."""
    if not _may_be(description.type, entity_id, state):
        return False
    noun_alone = Description(type=description.type)
    return any(pact.plus(description) == pact.plus(noun_alone) for pact in state.memory.called(entity_id))


def _bearers(holds: Callable[[Said], bool], memory: Memory) -> Bearers:
    return frozenset(
        one for one, notes in memory.notes.items() if any(holds(fact) for note in notes for fact in note.said)
    )


def _recalled(asked: Said, memory: Memory) -> Bearers:
    if bearers := _bearers(lambda fact: FACTS.answers(fact, asked), memory):
        return bearers
    mentioners = FACTS.mentioners(asked)
    return frozenset(one for one, speakers in memory.mentioned_by.items() if not speakers.isdisjoint(mentioners))


def _bearers_of_attribute(attribute: str, noun: str | None, state: State) -> Bearers:
    if attribute == ANAPHORA.same:
        return _latest(noun, state)
    if attribute == ANAPHORA.other:
        return frozenset()
    return _bearers(lambda fact: FACTS.gives_attribute(fact, attribute), state.memory)


def _bearers_of_relation(relation: Relation, state: State) -> Bearers | None:
    """None if it is for the listener to judge."""
    landmark, memory = relation.landmarks[0], state.memory
    if landmark.type is None or ANAPHORA.is_personal(landmark):
        return None
    if holders := _bearers(lambda fact: FACTS.gives_contents(fact, relation), memory):
        return holders
    if theirs := _bearers(lambda fact: FACTS.gives_person(fact, relation), memory):
        return theirs
    if not FACTS.has_possessor(relation):
        return None
    is_in_scene = any(
        NOUNS.is_kin(landmark.type, entity.label) or FACTS.lists_person(entity, relation)
        for entity in state.scene.entities
    )
    return None if is_in_scene else frozenset()


def _latest(noun: str | None, state: State) -> Bearers:
    """What is in focus, or else the thing of this kind that was named last."""
    if in_focus := of_kind(noun, state.memory.focus, state):
        return in_focus
    for one in reversed([*state.memory.pacts]):
        if _may_be(noun, one, state):
            return frozenset([one])
    return frozenset()


def _may_be(noun: str | None, entity_id: str, state: State) -> bool:
    entity = state.scene.by_id.get(entity_id) or state.memory.gone.get(entity_id)
    if entity is None or noun is None:
        return entity is not None
    called = [pact.type for pact in state.memory.called(entity_id) if pact.type]
    if any(not NOUNS.senses(other).isdisjoint(NOUNS.opposites(noun)) for other in called):
        return False
    is_of_no_kind = entity.label == UNNAMED and not called
    return is_of_no_kind or any(NOUNS.is_kin(noun, label) for label in (entity.label, *called))
