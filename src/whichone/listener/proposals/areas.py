"""Candidates for a noun that names a room or another area."""

from whichone.language import ENGLISH
from whichone.listener.areas import areas_in
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context


def by_area(noun: str, context: Context) -> Candidates | None:
    """None if it names none, or if a thing has that very name, as the floor has beside `{"floor": 2}`."""
    areas = areas_in(context.scene)
    called = areas.called(noun)
    if not called or any(
        ENGLISH.nouns.name_of(one.label) == noun and not areas.has(one) for one in context.scene.entities
    ):
        return None
    found = Candidates.of(called, context.weights)
    if called == areas.ending(noun):
        found.leftover = tuple(noun.removesuffix(areas.name_of(called[0])).split())
    return found
