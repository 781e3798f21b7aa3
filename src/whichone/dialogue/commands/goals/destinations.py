"""Where a goal is. Each sense of its words gives a spot, and the scene weighs the senses by how well those suit."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import A_BIT, DIRECTIONS, REGIONS, Description, Relation
from whichone.core.pose import Point
from whichone.core.scene import Entity
from whichone.dialogue.commands.goals.confidence import signs_of, sureness_of
from whichone.dialogue.commands.goals.implied_landmarks import completed
from whichone.dialogue.commands.goals.senses import senses_of
from whichone.dialogue.commands.goals.solids import Packing, Setting
from whichone.dialogue.commands.goals.spot_search import SpotSearch
from whichone.dialogue.commands.grounding import among
from whichone.dialogue.commands.plan import Destination, Role, Snag
from whichone.dialogue.commands.planned_scene import PlannedScene
from whichone.listener.conventions import WORTH_ASKING
from whichone.space.placing import Spot
from whichone.space.solids import norm

_NO_ROOM = 0.05  # how likely it is that somebody asks for a place that cannot be, beside one that can
_WORST_COST = 2.5  # a spot that suits worse than this tells no more against its sense


@dataclass(frozen=True)
class _Guess:
    search: SpotSearch
    spot: Spot | None
    weight: float

    def agrees_with(self, other: "_Guess") -> bool:
        if self.spot is None or other.spot is None:
            return self.spot is other.spot
        return bool(norm(self.spot.position - other.spot.position) < self.search.setting.site.width / 2)


def destination(
    goal: Destination,
    themes: tuple[Role, ...],
    stage: PlannedScene,
    thing: Entity | None = None,
    packing: Packing = Packing.HEAPED,
) -> Destination:
    """With the position for one `thing` of the themes. Without a theme, it is the robot that goes there."""
    places, roles = goal.places, goal.roles
    if not stage.has_positions:
        is_in_a_picture = thing is not None and thing.xyxy is not None
        measured = [place for place in places if place.distance and not (is_in_a_picture and place.distance == A_BIT)]
        is_a_region = goal.place.name in REGIONS and not roles
        if measured or (is_a_region and not is_in_a_picture):
            return replace(goal, snag=Snag.UNMEASURABLE)
        return replace(goal, snag=Snag.WHICH_REGION if is_in_a_picture and _is_some_region(places) else None)
    if _is_some_region(places):
        return replace(goal, snag=Snag.WHICH_REGION)
    if not roles and not any(place.name in (*DIRECTIONS, *REGIONS, "on") or place.distance for place in places):
        return replace(goal, snag=Snag.NO_GOAL)
    lengths = [place.distance for place in places if place.distance and place.distance.unit != "degree"]
    if not (themes or roles or goal.pointed) and goal.place.name not in REGIONS:  # "turn left" has no position
        if not lengths or not stage.state.scene.viewpoint:
            return replace(goal, snag=Snag.UNMEASURABLE if lengths else None)
    elif any(place.distance and place.distance.unit == "degree" for place in places):
        return replace(goal, snag=Snag.UNMEASURABLE)
    whole = completed(goal, themes, stage)
    pointed = np.array(goal.pointed[:2]) if isinstance(goal.pointed, tuple) else None
    setting = Setting(whole.roles, themes, stage, thing, pointed, packing)
    return _placed(goal, whole.places, setting) if setting.is_measurable else goal


def _placed(goal: Destination, places: tuple[Relation, ...], setting: Setting) -> Destination:
    guesses = [_guess(SpotSearch(places, setting, sense), chance) for sense, chance in senses_of(places, setting)]
    total = sum(guess.weight for guess in guesses)

    def share(guess: _Guess) -> float:
        return sum(other.weight for other in guesses if other.agrees_with(guess)) / total

    best = max(guesses, key=lambda guess: (share(guess), guess.weight))
    if best.spot is None:
        return replace(goal, snag=Snag.NO_ROOM)
    whose = best.search.sense.convention.whose
    rivals = [one for one in guesses if one.search.sense.convention.whose != whose and not one.agrees_with(best)]
    is_whose_open = sum(one.weight for one in rivals) / total >= WORTH_ASKING
    signs = signs_of(best.search, best.spot)
    return replace(
        goal,
        places=_as_meant(goal.places, best.search),
        roles=_with_tops(goal.roles, best.search),
        position=rounded(best.spot.position),
        snag=Snag.WHOSE_SIDE if is_whose_open else None,
        sureness=float(share(best)) * sureness_of(signs),
        signs=signs,
    )


def _guess(search: SpotSearch, chance: float) -> _Guess:
    spot = search.spot()
    return _Guess(search, spot, chance * (_NO_ROOM if spot is None else np.exp(-min(spot.cost, _WORST_COST))))


def _is_some_region(places: tuple[Relation, ...]) -> bool:
    """True of "in the corner" and "at the left corner", where nothing says which."""
    needed = max({"corner": 2, "end": 1}.get(place.name, 0) for place in places)
    regions = [place.landmarks for place in places if place.name in REGIONS]
    telling = [place for place in places if place.name not in (*REGIONS, "on", "in", "to")]
    is_by_another = any(place.landmarks not in ((), *regions) for place in telling)
    return len(telling) < needed and not is_by_another and all(len(landmarks) < 2 for landmarks in regions)


def _as_meant(places: tuple[Relation, ...], search: SpotSearch) -> tuple[Relation, ...]:
    """Where "on top of" is taken as on a page, the reply must not promise a stack."""
    flattened = [
        said
        for said, meant in zip(search.said, search.places, strict=True)
        if (said.name, meant.name) == ("on", "above")
    ]
    return tuple(replace(place, name="behind", words="") if place in flattened else place for place in places)


def _with_tops(roles: Mapping[Description, Role], search: SpotSearch) -> Mapping[Description, Role]:
    """What goes on a stack goes on its top."""
    stage, tops = search.setting.stage, dict(roles)
    for said in (said for place in search.places if place.name in ("on", "over") for said in place.landmarks):
        ids = set(roles[said].ids) if said in roles else set()
        uncovered = ids - {stage.supports.get(one) for one in ids}
        if 1 < len(uncovered) < len(ids) and roles[said].said.shape == "stack":
            uncovered = {max(sorted(uncovered), key=lambda one: len(stage.beneath(one)))}
        if len(ids) > 1 and len(uncovered) == 1:
            role = roles[said]
            top = among(role.slot, role.said, uncovered, stage.state)
            tops[said] = _as_sure_as(role, top)
    return tops


def _as_sure_as(group: Role, member: Role) -> Role:
    assert group.reference and member.reference
    referral, chance = member.reference.referral, group.reference.referral.resolution.probabilities["found"]
    resolution = replace(referral.resolution.doubted(chance), unheard=group.reference.referral.resolution.unheard)
    return replace(member, reference=replace(member.reference, referral=replace(referral, resolution=resolution)))


def rounded(position: Floats) -> Point:
    x, y, z = (round(float(value), 4) + 0.0 for value in position)
    return x, y, z
