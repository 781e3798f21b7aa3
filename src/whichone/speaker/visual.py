"""The features that a view gives a referent, whatever has been said."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeGuard

from whichone.core.boxes import Box
from whichone.core.colours import names_of, rgb_of
from whichone.core.dialogue import ATTRIBUTES, NOT_OTHER, Pattern
from whichone.core.scene import UNNAMED, Entity, Scene
from whichone.speaker.features import Value

_ROWS, _COLUMNS = ("top", "middle", "bottom"), ("left", "centre", "right")

Values = Mapping[str, Mapping[str, Any]]  # attribute -> its parts. "Other" may have several: size and orientation


@dataclass(frozen=True)
class Standing:
    """How a referent stands among the distractors."""

    features: Mapping[str, Value]
    known: Pattern = frozenset()  # the attributes whose values the view gives
    shared: Mapping[str, Pattern] = field(default_factory=dict)  # for each distractor, those in which it is the same
    centre: tuple[float, float] | None = None  # in diagonals of the view

    @property
    def confusions(self) -> frozenset[Pattern]:
        return frozenset(same | (frozenset(ATTRIBUTES) - self.known) for same in self.shared.values())


class View:
    """A scene as values of the four attributes."""

    def __init__(self, scene: Scene, tolerances: Mapping[str, float]) -> None:
        self._scene, self._tolerances = scene, tolerances
        boxes = ((entity.id, _seen_from_above(entity) if scene.is_room else entity.xyxy) for entity in scene.entities)
        placed = tuple(Entity(entity_id, UNNAMED, box) for entity_id, box in boxes if box and not math.isnan(box[0]))
        left, top, right, bottom = Scene(placed, scene.photo).frame
        diagonal = math.hypot(right - left, bottom - top) or 1
        middles = {e.id: ((e.box[0] + e.box[2]) / 2, (e.box[1] + e.box[3]) / 2) for e in placed}
        self._centres = {entity_id: (x / diagonal, y / diagonal) for entity_id, (x, y) in middles.items()}
        places = {
            entity_id: f"{_ROWS[_third(y, top, bottom)]} {_COLUMNS[_third(x, left, right)]}"
            for entity_id, (x, y) in middles.items()
        }
        self._values = {entity.id: _values(entity, places.get(entity.id)) for entity in scene.entities}

    def standing(self, referent: str, partners: "View | None") -> Standing:
        features = self._map_features()
        if partners:
            features["Missing"] = referent not in self._values or referent not in partners._values
        if referent not in self._values:
            return Standing(features)
        own = self._values[referent]
        shared = {other: self._shared(own, values) for other, values in self._values.items() if other != referent}
        features |= self._own_features(referent, partners) | self._distractor_features(referent, shared)
        return Standing(features, frozenset(own), shared, self._centres.get(referent))

    def _map_features(self) -> dict[str, Value]:
        types = Counter(entity.label for entity in self._scene.entities if entity.label != UNNAMED)
        if not types:
            return {}
        main = min(types, key=lambda label: (-types[label], label))
        example = next(entity for entity in self._scene.entities if entity.label == main)
        other = "+".join(self._values[example.id].get("other", ())) or None
        return {"Main_Map_type": main, "Main_Map_other": other, "Mixedness": len(types) > 1}

    def _own_features(self, referent: str, partners: "View | None") -> dict[str, Value]:
        own, theirs = self._values[referent], partners._values.get(referent) if partners else None
        features: dict[str, Value] = {"other_Att": "+".join(own.get("other", ())) or None}
        for attribute, parts in own.items():
            value, *more = parts.values()
            features[f"{attribute}_Value"] = value if _is_number(value) and not more else _text(list(parts.values()))
            if theirs and attribute in theirs:
                features[f"{attribute}_Difference"] = attribute not in self._shared(own, theirs)
            if _is_number(value):
                key = next(iter(parts))
                of_all = [values.get(attribute, {}).get(key) for values in self._values.values()]
                scale = [one for one in of_all if _is_number(one)]
                features[f"Extreme_{attribute}"] = value in (min(scale), max(scale))
        views = [view._scene for view in (self, partners) if view]
        if any("obscured" in entity.attributes for view in views for entity in view.entities):
            seen = (view.by_id[referent] for view in views if referent in view.by_id)
            features["Inked_Out"] = any(entity.attributes.get("obscured") for entity in seen)
        return features

    def _distractor_features(self, referent: str, shared: Mapping[str, Pattern]) -> dict[str, Value]:
        centres = self._centres if referent in self._centres else {}
        nearest = sorted(
            (math.dist(centres[referent], at), other) for other, at in centres.items() if other != referent
        )
        of_its_type = next((other for _, other in nearest if "type" in shared[other]), None)
        features: dict[str, Value] = {"Count_Vis_Distractors": len(shared)}
        features["Dist_Closest"] = round(nearest[0][0], 3) if nearest else None
        for attribute in self._values[referent]:
            alike = next((distance for distance, other in nearest if attribute in shared[other]), None)
            features |= {
                f"Prop_Vis_Same_{attribute}": share([attribute in same for same in shared.values()]),
                f"Closest_Same_{attribute}": attribute in shared[nearest[0][1]] if nearest else None,
                f"Dist_Closest_Same_{attribute}": None if alike is None else round(alike, 3),
                f"Cl_Same_type_Same_{attribute}": None if of_its_type is None else attribute in shared[of_its_type],
            }
        return features

    def _shared(self, own: Values, theirs: Values) -> Pattern:
        def are_same(key: str, first: Any, second: Any) -> bool:
            if _is_number(first) and _is_number(second):
                return abs(first - second) <= self._tolerances.get(key, 0)
            return bool(first == second)

        return frozenset(
            attribute
            for attribute, parts in own.items()
            if all(are_same(key, value, theirs.get(attribute, {}).get(key)) for key, value in parts.items())
        )


def share(truths: Sequence[bool]) -> float:
    """A proportion of nothing is 0."""
    return round(sum(truths) / len(truths), 3) if truths else 0.0


def _seen_from_above(entity: Entity) -> Box | None:
    if entity.centre is None:
        return None
    (x, y, _), (length, width, _) = entity.centre, entity.size or (0, 0, 0)
    return x - length / 2, -y - width / 2, x + length / 2, -y + width / 2


def _values(entity: Entity, place: str | None) -> Values:
    listed = {key: value for key, value in sorted(entity.attributes.items()) if value is not None}
    rgb = rgb_of(listed.get("colour"))
    single = {
        "type": None if entity.label == UNNAMED else entity.label,
        "colour": names_of(rgb)[0] if rgb else listed.get("colour"),
        "relation": listed.get("relation", place),
    }
    others = {key: value for key, value in listed.items() if key not in NOT_OTHER}
    known = {name: {name: value} for name, value in single.items() if value is not None}
    return known | ({"other": others} if others else {})


def _third(value: float, start: float, end: float) -> int:
    return min(max(int(3 * (value - start) / (end - start)), 0), 2) if end > start else 1


def _is_number(value: Any) -> TypeGuard[float]:
    return type(value) in (int, float)


def _text(parts: Sequence[Any]) -> str:
    return "+".join(map(str, parts))
