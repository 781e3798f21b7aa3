"""Carry the doubt about which thing is which, from one photo to the next, into the answers that rest on it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from whichone.core.description import Description
from whichone.dialogue.memory import Memory
from whichone.dialogue.state import State
from whichone.dialogue.views.sightings import Doubt
from whichone.listener.resolution import Resolution, resolve

Taken = Mapping[str, str]  # for each thing that was spoken of, the id of the thing in view that is taken for it
Said = TypeVar("Said")


def resolve_in_doubt(bound: Description, state: State) -> tuple[Resolution, Taken]:
    """A thing's double stands in for it, and is always asked about."""
    doubts = state.memory.sightings.doubts
    recalled = {one: doubts[one] for one in _recalled(bound) if one in doubts} if doubts else {}
    if not recalled:
        return _unless_rejected(resolve(bound, state.context), state), {}
    doubles = {
        one: doubt.double for one, doubt in recalled.items() if doubt.double and doubt.double in state.scene.by_id
    }
    resolution = resolve(_with_doubles(bound, doubles), state.context)
    if resolution.outcome() == "missing":
        unseen = (doubt.sureness for one, doubt in recalled.items() if one in state.memory.gone and not doubt.double)
        return resolution.doubted(min(unseen, default=1), "missing"), {}

    in_view = {one: one for one in recalled if one in state.scene.by_id} | doubles
    referents = {entity.id for entity in resolution.referents(resolution.outcome())}
    taken = {one: now for one, now in in_view.items() if one in (bound.among or ()) and now in referents}
    relied_on = [*taken, *in_view.keys() - (bound.among or ())]  # the others are landmarks
    resolution = resolution.doubted(min((recalled[one].sureness for one in relied_on), default=1))
    return replace(resolution, must_ask=resolution.must_ask or not doubles.keys().isdisjoint(relied_on)), taken


def confirmed(memory: Memory, one: str, now: str) -> Memory:
    """The user has said that the thing in view is the one that was spoken of."""
    memory = _with_doubt(memory, one, None)
    if one == now:
        return memory
    mentioners = memory.mentioned_by.get(one, frozenset()) | memory.mentioned_by.get(now, frozenset())
    return replace(
        _with_doubt(memory, now, None),
        names={name: now if bearer == one else bearer for name, bearer in memory.names.items()},
        notes=_passed_on(memory.notes, one, now),
        pacts=_passed_on(memory.pacts, one, now),
        mentioned_by={other: who for other, who in memory.mentioned_by.items() if other != one} | {now: mentioners},
    )


def denied(memory: Memory, one: str) -> Memory:
    """The user has said that it is not."""
    doubt = memory.sightings.doubts.get(one)
    if doubt is None:
        return memory
    return _with_doubt(memory, one, Doubt(1, doubt.is_lost) if doubt.double else replace(doubt, sureness=0))


def singled_out_afresh(memory: Memory, one: str) -> Memory:
    """Then it no longer matters whether it is the thing of an earlier photo, unless something was said of that."""
    return memory if memory.notes.get(one) else _with_doubt(memory, one, None)


def _unless_rejected(resolution: Resolution, state: State) -> Resolution:
    """Weak evidence does not bring back a thing that the user has said no to."""
    doubts = state.memory.sightings.doubts
    is_rejected = any(one in doubts and doubts[one].sureness == 0 for one in resolution.best_ids)
    is_weak = resolution.probabilities["found"] < state.least_for_ready
    return replace(resolution, must_ask=True) if is_rejected and is_weak else resolution


def _recalled(bound: Description) -> Iterator[str]:
    """The things that only the conversation has supplied, apart from those that are ruled out."""
    return (one for part in replace(bound, excluded=()).parts() for one in part.among or ())


def _with_doubles(bound: Description, doubles: Taken) -> Description:
    among = bound.among and frozenset(doubles.get(one, one) for one in bound.among)
    return replace(bound.with_parts(lambda part: _with_doubles(part, doubles)), among=among)


def _with_doubt(memory: Memory, one: str, doubt: Doubt | None) -> Memory:
    if one not in memory.sightings.doubts:
        return memory
    doubts = {other: own for other, own in memory.sightings.doubts.items() if other != one}
    return replace(memory, sightings=replace(memory.sightings, doubts=doubts | ({one: doubt} if doubt else {})))


def _passed_on(said: Mapping[str, tuple[Said, ...]], one: str, now: str) -> dict[str, tuple[Said, ...]]:
    others = {other: own for other, own in said.items() if other not in (one, now)}
    both = (*said.get(one, ()), *said.get(now, ()))
    return others | {now: both} if both else others
