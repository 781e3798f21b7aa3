"""What a description refers to, given what has been said."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from whichone.core.description import RELATED, THE, Description, Determiner
from whichone.dialogue.binding import bind, of_kind, shortens
from whichone.dialogue.memory import Ids, Note
from whichone.dialogue.state import State
from whichone.language import ENGLISH
from whichone.listener.evidence.gestures import as_pointed
from whichone.listener.resolution import Resolution, resolve


@dataclass(frozen=True)
class Meaning:
    resolution: Resolution
    said: Description  # as this line put it
    known: Description  # all that has been said of the thing's looks and place while singling it out
    note: Note | None = None
    borrows_noun: bool = False  # the type in `said` is that of an earlier turn
    is_correction: bool = False  # the last turn meant this, and not what it found
    is_no_help: bool = False  # an answer that ruled nothing out, as "yes" does to "this or that?"
    rejects_all: bool = False  # of what a question offered


def meaning_of(readings: Sequence[Description], state: State, note: Note | None = None) -> Meaning:
    """Of the first reading that finds something."""
    if state.context.gesture:
        readings = [as_pointed(reading) for reading in readings]
    said, bound = readings[0], [bind(reading, state) for reading in readings]
    resolution = resolve(bound, state.context)
    known = _visible(resolution.description if resolution.description in bound else bound[0])
    if resolution.outcome() == "ambiguous" and (meant := _meant_by_pact(resolution, said, state)):
        return replace(picked([meant], known, state, note), said=said)
    return Meaning(resolution, said, known, note)


def picked(ids: Iterable[str], known: Description, state: State, note: Note | None, take: Determiner = THE) -> Meaning:
    """The things are given, and no words were needed."""
    resolution = resolve([Description(take, known.type, among=frozenset(ids))], state.context)
    return Meaning(resolution, Description(), known, note)


def narrowed(said: Description, known: Description, ids: Ids, state: State, note: Note | None) -> Meaning | None:
    """The description applied to these things alone. None if it fits none of them."""
    bound = bind(replace(said, type=said.type or known.type), state)
    allowed = ids if bound.among is None else bound.among.intersection(ids)
    resolution = resolve([replace(bound, among=of_kind(said.type, allowed, state))], state.context)
    if resolution.outcome() == "missing":
        return None
    return Meaning(resolution, said, _visible(bound).plus(known), note)


def widened(said: Description, known: Description, state: State, note: Note | None) -> Meaning:
    """The description applied to all things of the known type."""
    typed = replace(said, type=said.type or known.type)
    to_echo = ENGLISH.realise.undetermined(_visible(typed))
    return meaning_of([replace(typed, words=to_echo)], state, note)


def _meant_by_pact(resolution: Resolution, said: Description, state: State) -> str | None:
    """The one contender of whose earlier name this is a shortened form, or that "this cup" points back to."""
    memory, description = state.memory, resolution.description
    if description.determiner != THE or description.among is not None or state.context.gesture:
        return None
    contenders = [entity.id for entity in resolution.referents("ambiguous")]
    in_focus = [one for one in contenders if said.demonstrative and one in memory.focus]
    meant = in_focus or [one for one in contenders if memory.settled.get(one) and shortens(description, one, state)]
    return meant[0] if len(meant) == 1 else None


def _visible(description: Description) -> Description:
    """The part that could name the thing again, whatever is said in between."""

    def is_free(landmark: Description | None) -> bool:
        return landmark is None or all(part.among is None for part in landmark.parts())

    return Description(
        type=description.type,
        colours=description.colours,
        attributes=description.attributes,
        relations=tuple(
            one for one in description.relations if one.name != RELATED and all(map(is_free, one.landmarks))
        ),
        ranks=tuple(rank for rank in description.ranks if is_free(rank.landmark)),
        number=description.number,
        stance=description.stance,
    )
