"""Why a thing is missing, and what there is instead."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import Enum, auto

from whichone.core.description import Description
from whichone.core.scene import Entity, Scene
from whichone.dialogue.binding import shortens
from whichone.dialogue.referring import Referral
from whichone.dialogue.state import State
from whichone.language import ENGLISH
from whichone.listener.context import Context
from whichone.listener.resolution import resolve
from whichone.speaker.properties import colours_of
from whichone.speaker.questions import MOST_OPTIONS


class Lack(Enum):
    RULED_OUT = auto()  # the user has rejected every contender
    NEVER_SAID = auto()
    NEVER_DONE = auto()  # by the robot
    NO_OTHER = auto()


@dataclass(frozen=True)
class Gone:
    entity: Entity
    is_lost: bool  # it may only be out of view


Absence = Lack | Gone


@dataclass(frozen=True)
class NearMiss:
    """Things of the right kind, described in the terms of the request."""

    things: tuple[Entity, ...]
    kinds: tuple[tuple[Description, int], ...]  # each with the number of things that it covers
    differ_otherwise: bool  # the kinds do not show why they fail


def absence_of(referral: Referral, state: State) -> Absence | None:
    """None where the conversation can add nothing to what the scene shows."""
    if referral.rejects_all:
        return Lack.RULED_OUT
    description, memory = referral.resolution.description, state.memory
    if memory.gone and (gone := _gone(referral.resolution.shortfall().absent_landmark or description, state)):
        return Gone(memory.gone[gone], gone in memory.sightings.lost)
    if any(part.among == frozenset() for part in description.parts()):
        is_a_deed = any(said.subject == "you" for part in referral.said.parts() for said in part.said)
        return Lack.NEVER_DONE if is_a_deed else Lack.NEVER_SAID
    if description.excluded and description.excluded[-1].among and not referral.known.is_modified:
        return Lack.NO_OTHER
    return None


def near_miss(wanted: Description, things: tuple[Entity, ...], context: Context) -> NearMiss:
    kinds: list[Description] = []
    are_colours_cheap = len(things) <= MOST_OPTIONS or not context.likeness  # in a photo, each costs a crop
    if wanted.colours and are_colours_cheap:
        asked = Description(colours=wanted.colours)
        colours = [Description(colours=colours_of(thing, context)) for thing in things]
        alike = tuple(thing for thing, own in zip(things, colours, strict=True) if own == asked)
        if not alike:
            kinds = colours
        elif wanted.pattern - {"type", "colour"}:
            return NearMiss(alike, ((asked, len(alike)),), differ_otherwise=True)
    elif wanted.attributes:
        kinds = [_by_one_word(thing, wanted.type) for thing in things]
    counts = Counter(kinds)
    if 0 < len(counts) <= MOST_OPTIONS and all(kind.is_modified for kind in counts):
        return NearMiss(things, tuple(counts.items()), differ_otherwise=False)
    return NearMiss(things, ((Description(type=wanted.type), len(things)),), differ_otherwise=True)


def _by_one_word(thing: Entity, noun: str | None) -> Description:
    words = [word for word in ENGLISH.qualities.sayable(thing) if " " not in word and word != noun]
    return Description(attributes=tuple(words[:1]))


def _gone(description: Description, state: State) -> str | None:
    """The id of the thing that is meant, if an earlier view had it."""
    gone, context = state.memory.gone, state.context
    if description.among is not None:
        return min(description.among & gone.keys(), default=None)
    if description.type and (named := [one for one in gone if shortens(description, one, state)]):
        return named[-1]
    unplaced = Description(type=description.type, colours=description.colours, attributes=description.attributes)
    is_only_misplaced = "relation" in description.pattern and resolve(unplaced, context).outcome() != "missing"
    if is_only_misplaced:
        return None
    earlier = resolve(unplaced, replace(context, scene=Scene(tuple(gone.values())), likeness=None))
    if earlier.outcome() == "missing":
        return None
    best, _ = earlier.candidates[0]
    return best.id
