"""Tie a description to the conversation: its pronouns, names, owners and whatever it says was said."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from whichone.core.description import EVERY, PLURAL, Description, Relation, Said
from whichone.core.scene import UNNAMED
from whichone.dialogue import handled_things
from whichone.dialogue.memory import BY_AGENT, Memory
from whichone.dialogue.state import State
from whichone.language import ENGLISH
from whichone.listener.areas import areas_in
from whichone.listener.kinds import kinds_for
from whichone.space.stacks import NOTHING

ANAPHORA, FACTS, NOUNS = ENGLISH.anaphora, ENGLISH.facts, ENGLISH.nouns

Bearers = frozenset[str]  # the ids of the things of which something is true


def bind(description: Description, state: State) -> Description:
    """What only the conversation can tell leaves the description, and becomes its `among`."""
    if description.among is None and (bearer := state.memory.bearer_of(description)):
        return Description(among=frozenset([bearer]))
    description = _with_the_last_holder(_with_antecedent(_as_the_last_pair(description, state), state.memory), state)
    description = _as_the_last_row(_as_the_one_left(description, state), state)
    if state.is_alone:  # nothing can have been said, so such words are about what the scene does not show
        claims = tuple(" ".join(filter(None, [one.subject, one.verb])) for one in description.said)
        description = replace(description, said=(), unheard=(*description.unheard, *claims))
    rest, allowed = _by_statements(_by_deeds(description, state), state)
    ruled_out: list[Bearers] = []
    if rest.owner and (own := of_kind(rest.type, _recalled(FACTS.ownership(rest.owner), state.memory), state)):
        rest, allowed = replace(rest, owner=None), [*allowed, own]
    elif rest.owner:
        ruled_out.append(_not_owned_by(rest.owner, state.memory))
    if description.another or ANAPHORA.other in description.attributes:
        ruled_out.append(_latest(rest.type, state))
    if ANAPHORA.other in description.attributes and rest.determiner in (PLURAL, EVERY) and state.memory.history.latest:
        rest, ruled_out = replace(rest, determiner=EVERY), [*ruled_out, handled_things.dealt_with(state)]
    is_empty = ENGLISH.wording.empty in rest.attributes and description.among is None
    if is_empty and (filled := of_kind(rest.type, _bearing(state), state)):
        rest = replace(rest, attributes=tuple(one for one in rest.attributes if one != ENGLISH.wording.empty))
        ruled_out.append(filled)
    bound = rest.with_parts(lambda part: bind(part, state))
    excluded = (*bound.excluded, *(Description(EVERY, among=ids) for ids in ruled_out if ids))
    among = of_kind(rest.type, frozenset.intersection(*allowed), state) if allowed else None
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


def _with_antecedent(said: Description, memory: Memory) -> Description:
    """A pronoun becomes what is in focus. With nothing before it, it says nothing, and so is asked about."""
    is_a_pronoun = ANAPHORA.is_personal(said) or ANAPHORA.is_pronoun(said)
    if not is_a_pronoun or said.among is not None or not (memory.focus or ANAPHORA.needs_antecedent(said)):
        return said
    if said.type == "them" and said.determiner == EVERY and len(memory.focus) == 1 and memory.noun:
        return replace(said, type=memory.noun)  # after one bolt, "all of them" are all the bolts
    return replace(
        said,
        determiner=EVERY if ANAPHORA.is_plural(said) and memory.focus else said.determiner,
        type=None,
        proform=None,
        demonstrative=False,
        attributes=tuple(words for words in said.attributes if words != ANAPHORA.same),
        among=frozenset(memory.focus) or None,
    )


def _with_the_last_holder(said: Description, state: State) -> Description:
    """ "In there" is in what something was last put into."""
    open_places = [one for one in said.relations if one.name in ("on", "in") and not one.landmarks]
    if not open_places:
        return said
    rest, holder = tuple(one for one in said.relations if one not in open_places), handled_things.last_holder(state)
    if not holder:
        return replace(said, relations=rest, unheard=(*said.unheard, open_places[0].words))
    there = Description(EVERY, among=frozenset(holder))
    return replace(said, relations=(*rest, Relation("from", (there,), words=open_places[0].words)))


def _as_the_one_left(said: Description, state: State) -> Description:
    """In the middle of a job, "the last one" is the only one of its kind that has not been dealt with."""
    ordinals = [(rank.key, rank.nth) for rank in said.ranks if rank.key in ("first", "last")]
    if len(said.ranks) != 1 or not ordinals or said.said or not state.memory.history.latest:
        return said
    alike, dealt_with = of_kind(said.type, state.scene.by_id, state), handled_things.dealt_with(state)
    if ordinals[0] not in (("last", 1), ("first", len(alike))):
        return said
    untouched = alike.difference(*(job.handled for job in state.memory.history.in_force))
    left = next((ids for ids in (alike - dealt_with, untouched) if len(ids) == 1 < len(alike)), None)
    return replace(said, ranks=(), among=left) if left and said.type else said


def _as_the_last_pair(said: Description, state: State) -> Description:
    """For "both of them", where only one thing is in focus."""
    is_open = said.type == "them" and said.determiner.take == 2 and len(state.memory.focus) == 1
    pair = handled_things.last_pair(state) if is_open else ()
    return replace(said, type=None, among=frozenset(pair)) if pair else said


def _as_the_last_row(said: Description, state: State) -> Description:
    """ "The row" is what was lined up last."""
    is_a_row = said.shape in ("row", "line") and not (said.type or said.is_modified or said.among)
    jobs = state.memory.history.in_force if is_a_row else ()
    lined_up = next((job for job in jobs if any(act.kind == "line" for act in job.request.meaning.acts)), None)
    return replace(said, determiner=EVERY, shape=None, among=frozenset(lined_up.handled)) if lined_up else said


def _bearing(state: State) -> list[str]:
    """What has something on or in it is not empty, whatever has been poured into the others."""
    if not state.scene.is_room:
        return []
    room = state.context.room
    return [room.entities[row].id for row in room.bearers if row != NOTHING]


def _by_deeds(description: Description, state: State) -> Description:
    """What the robot is said to have done with it becomes its `among`, unless the user has told of that."""
    for asked in description.said:
        if asked.subject != BY_AGENT or FACTS.mentioners(asked) or _recalled(asked, state.memory):
            continue
        turn, ranks = FACTS.turn_of(asked), description.ranks
        if counted := next(
            (rank for rank in ranks if rank.key in ("first", "last")), None
        ):  # "the first one you moved"
            turn = counted.nth - 1 if counted.key == "first" else -counted.nth
        things = handled_things.done_with(asked, turn, partial(_may_be, description.type, state=state), state)
        description = replace(
            description,
            said=tuple(one for one in description.said if one != asked),
            ranks=tuple(rank for rank in ranks if rank != counted),
            among=things if description.among is None else things & description.among,
        )
    return description


def _by_statements(description: Description, state: State) -> tuple[Description, list[Bearers]]:
    """What is left of it for the listener; and for each of its other parts, the things that it has been said of."""
    allowed = [_recalled(asked, state.memory) for asked in description.said]
    allowed += [] if description.among is None else [description.among]
    noun, attributes, relations = description.type, [], []
    for attribute in description.attributes:
        if bearers := _bearers_of_attribute(attribute, noun, state):
            allowed.append(bearers)
        elif attribute not in (ANAPHORA.other, ANAPHORA.same):
            attributes.append(attribute)
    lead, _, head = (noun or "").rpartition(" ")
    if lead and (bearers := _bearers_of_attribute(lead, None, state)):  # "the sugar jar"
        noun = head
        allowed.append(bearers)
    for relation in description.relations:
        if bearers := _bearers_of_relation(relation, state.memory):
            allowed.append(bearers)
        else:
            relations.append(relation)
    return replace(description, type=noun, attributes=tuple(attributes), relations=tuple(relations), said=()), allowed


def _not_owned_by(owner: str, memory: Memory) -> Bearers:
    """What has been said to be somebody else's, or not to be theirs."""
    return _bearers(FACTS.names_an_owner, memory) | _recalled(FACTS.denial(FACTS.ownership(owner)), memory)


def _bearers_of_relation(relation: Relation, memory: Memory) -> Bearers:
    return _bearers(lambda fact: FACTS.gives_relation(fact, relation), memory)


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
    entity = entity or areas_in(state.scene).by_id.get(entity_id)
    if entity is None or noun is None:
        return entity is not None
    called = [pact.type for pact in state.memory.called(entity_id) if pact.type]
    if any(not NOUNS.senses(other).isdisjoint(NOUNS.opposites(noun)) for other in called):
        return False
    is_of_no_kind = entity.label == UNNAMED and not called
    names = (entity.label, *entity.aliases, *called)
    if is_of_no_kind or any(NOUNS.is_kin(noun, name) for name in names):
        return True
    return bool(kinds_for(noun, (), (names,)).chances[0] >= 0.5)
