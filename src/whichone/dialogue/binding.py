"""Tie a description to the conversation: its pronouns, names, owners and whatever it says was said."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from whichone.core.description import EVERY, Description, Said
from whichone.core.scene import UNNAMED
from whichone.dialogue.memory import Memory
from whichone.dialogue.state import State
from whichone.language import ENGLISH
from whichone.listener.kinds import kinds_for

ANAPHORA, FACTS, NOUNS = ENGLISH.anaphora, ENGLISH.facts, ENGLISH.nouns

Bearers = frozenset[str]  # the ids of the things of which something is true


def bind(description: Description, state: State) -> Description:
    """What only the conversation can tell leaves the description, and becomes its `among`."""
    memory = state.memory
    if description.among is None and (bearer := memory.bearer_of(description)):
        return Description(among=frozenset([bearer]))
    is_a_pronoun = ANAPHORA.is_personal(description) or ANAPHORA.is_pronoun(description)
    if is_a_pronoun and description.among is None and (memory.focus or ANAPHORA.needs_antecedent(description)):
        determiner = EVERY if ANAPHORA.is_plural(description) and memory.focus else description.determiner
        attributes = tuple(words for words in description.attributes if words != ANAPHORA.same)
        rest = replace(description, type=None, proform=None, demonstrative=False, determiner=determiner, attributes=attributes)
        description = replace(rest, among=frozenset(memory.focus) or None)  # with nothing before it, it is asked about
    if state.is_alone:  # nothing can have been said, so such words are about what the scene does not show
        deeds = tuple(" ".join(filter(None, [one.subject, one.verb])) for one in description.said)
        description = replace(description, said=(), unheard=(*description.unheard, *deeds))

    allowed = [_recalled(asked, memory) for asked in description.said]
    allowed += [] if description.among is None else [description.among]
    noun, attributes, relations = description.type, [], []
    for attribute in description.attributes:
        if bearers := _bearers_of_attribute(attribute, noun, state):
            allowed.append(bearers)
        elif attribute not in (ANAPHORA.other, ANAPHORA.same):
            attributes.append(attribute)
    if noun and " " in noun and (bearers := _bearers_of_attribute(noun.rpartition(" ")[0], None, state)):
        noun = noun.rpartition(" ")[2]  # "the sugar jar"
        allowed.append(bearers)
    for relation in description.relations:
        if related := _bearers(lambda fact, one=relation: FACTS.gives_relation(fact, one), memory):  # type: ignore[misc]
            allowed.append(related)
        else:
            relations.append(relation)

    owner, ruled_out = description.owner, list[Bearers]()
    if owner and (own := of_kind(noun, _recalled(FACTS.ownership(owner), memory), state)):
        allowed, owner = [*allowed, own], None
    elif owner:  # then it is none that is known to be somebody else's
        ruled_out.append(_bearers(FACTS.names_an_owner, memory) | _recalled(FACTS.denial(FACTS.ownership(owner)), memory))
    if description.another or ANAPHORA.other in description.attributes:
        ruled_out.append(_latest(noun, state))

    rest = replace(description, type=noun, attributes=tuple(attributes), relations=tuple(relations), said=(), owner=owner)
    bound = rest.with_parts(lambda part: bind(part, state))
    excluded = (*bound.excluded, *(Description(EVERY, among=ids) for ids in ruled_out if ids))
    among = of_kind(noun, frozenset.intersection(*allowed), state) if allowed else None
    return replace(bound, excluded=excluded, among=among)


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
    names = (entity.label, *entity.aliases, *called)
    return is_of_no_kind or any(NOUNS.is_kin(noun, name) for name in names) or kinds_for(noun, (), (names,)).chances[0] >= 0.5
