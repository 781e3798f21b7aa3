"""What a speaker leaves unsaid about directions: whose left is meant, and which side is the front."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from whichone.core.description import Anchor, Description, Relation
from whichone.core.scene import Scene

Whose = Literal["i", "you"]

CONFIRMED = 0.97  # the chance of a convention once the speaker has been found to use it
WORTH_ASKING = 0.15  # a convention that is this likely, and picks another thing, leads to a question

_LATERAL = ("left", "right")
_IN_DEPTH = ("front", "back", "before", "behind")


@dataclass(frozen=True)
class Convention:
    whose: Whose = "you"  # left, where the words do not say. "You" is the hearer
    is_front_far: bool = False  # as for pieces that face the way that their player does

    def anchor(self, said: Anchor | None) -> Anchor:
        return said or self.whose


@dataclass(frozen=True)
class Habits:
    """How likely each convention is. People who face each other mostly take the hearer's side, but far from always."""

    own_left: float = 0.3
    far_front: float = 0.06

    def conventions(self, scene: Scene, directions: set[str]) -> list[tuple[Convention, float]]:
        """Those that could matter to these words for directions, the likeliest first."""
        has_two_views = scene.is_room and scene.speaker is not None and scene.viewpoint is not None
        own = self.own_left if has_two_views and not directions.isdisjoint(_LATERAL) else 0
        has_a_view = scene.is_room and (scene.speaker or scene.viewpoint) is not None
        far = self.far_front if has_a_view and not directions.isdisjoint(_IN_DEPTH) else 0
        sides: list[tuple[Whose, float]] = [("you", 1 - own), ("i", own)]
        both = product(sides, [(False, 1 - far), (True, far)])
        likely = [(Convention(whose, is_far), one * other) for (whose, one), (is_far, other) in both if one * other]
        return sorted(likely, key=lambda pair: -pair[1])

    def confirming(self, used: list[Convention], others: list[Convention]) -> "Habits":
        """The speaker turned out to mean what follows from those that are `used`, and not from the `others`."""
        habits = self
        if len(whose := {one.whose for one in used}) == 1 and any(one.whose not in whose for one in others):
            habits = replace(habits, own_left=CONFIRMED if "i" in whose else 1 - CONFIRMED)
        if len(front := {one.is_front_far for one in used}) == 1 and any(o.is_front_far not in front for o in others):
            habits = replace(habits, far_front=CONFIRMED if True in front else 1 - CONFIRMED)
        return habits


def open_directions(description: Description) -> set[str]:
    """Those in it for which nobody's point of view is given."""
    if description.stance:
        return set()
    parts = list(description.parts())
    ranks = {rank.key for part in parts for rank in part.ranks if not rank.anchor}
    return ranks | directions_of([relation for part in parts for relation in part.relations])


def directions_of(relations: list[Relation] | tuple[Relation, ...]) -> set[str]:
    return {relation.name for relation in relations if not relation.anchor}
