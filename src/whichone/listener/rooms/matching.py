"""How well each thing of a room fits a description."""

from dataclasses import replace

from whichone.core.description import PLURAL, THE, Description
from whichone.language import ENGLISH
from whichone.listener.rooms.exact import Exact
from whichone.listener.rooms.matcher import RoomMatch
from whichone.listener.rooms.places import Standpoint
from whichone.listener.rooms.room import Room
from whichone.listener.rooms.stacks import Stacked, may_be_a_stack, names_a_stack
from whichone.listener.rooms.weighed import Weighed


def match_in_room(description: Description, room: Room, standpoint: Standpoint | None = None) -> RoomMatch:
    """`standpoint` is given for a landmark."""
    is_plural, is_landmark = description.determiner.take != 1, standpoint is not None
    if may_be_a_stack(description, room, is_landmark):
        stack = _narrowed(Stacked(description, room, standpoint, match_in_room))
        if stack.contending.any() or names_a_stack(description, room):
            return stack
    way = Weighed if room.is_partial and (is_landmark or not is_plural) else Exact
    matched = _narrowed(way(description, room, standpoint, is_plural, match_in_room))
    if room.is_partial and not is_landmark and description.determiner == PLURAL and _is_one_entity(matched):
        return _narrowed(Weighed(replace(description, determiner=THE), room, None, is_plural, match_in_room))
    return matched


def _narrowed(matcher: Exact | Weighed) -> RoomMatch:
    if len(matcher.rows):
        matcher.narrow()
    return matcher.result


def _is_one_entity(matched: RoomMatch) -> bool:
    """A scan often has "the shoes" or "the curtains" as one thing."""
    labels = (entity.label for entity in matched.found.entities[:1])
    return (matched.contending >= 0.5).sum() < 2 or any(map(ENGLISH.nouns.plural_name, labels))
