"""The parts of a description that relate things to landmarks, which are themselves uncertain."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.core.description import DIRECTIONS, Relation
from whichone.core.scene import Entity
from whichone.listener.evidence.measurements import Part, contrast
from whichone.listener.geometry.bodies import Bodies, Geometry, Outlook, Pairing
from whichone.listener.geometry.picture import InPicture
from whichone.listener.odds import likely, log
from whichone.space import room as solid_relations
from whichone.space.relations import RELATIONS, Strictness
from whichone.space.solids import Pairs, Solids, dot, nearest_rows, norm
from whichone.space.tuning import ROOM

SAME_BOX = 0.8  # IoU above which what a search has found and a detection are one thing
_BY_NEARNESS = ("near", "far", "touching", "to", "middle", "end", "corner", "opposite", "facing", *DIRECTIONS)
_MOST_ENDS = 8  # that are tried for each landmark of "between"


@dataclass(frozen=True)
class Landmark:
    entities: list[Entity]
    chances: Floats  # that each is meant
    is_searched: bool = False
    members: dict[str, tuple[Entity, ...]] | None = None  # of each, if they are groups

    @property
    def presence(self) -> float:
        return float(1 - np.prod(1 - self.chances))

    @property
    def likeliest(self) -> list[Entity]:
        return list(compress(self.entities, likely(self.chances)))


@dataclass
class Relating:
    """One relation between the candidates and its landmarks."""

    relation: Relation
    landmarks: list[Landmark]
    things: Bodies
    geometry: Geometry
    outlook: Outlook
    are_searched: bool = False

    @cached_property
    def truth(self) -> Floats | None:
        """The probability that each candidate stands so to some landmark. None if the geometry cannot show it."""
        if self._degrees is None:
            return None
        if self._ends is not None:
            return np.asarray((solid_relations.between(*self._ends[0], self._is_in_a_picture) * self._ends[1]).max(1))
        if self.relation.name == "around":
            return self._enclosure
        return np.asarray(1 - np.prod(1 - self._degrees * self._chances, axis=1))

    @cached_property
    def touching(self) -> Floats:
        degrees = self.geometry.degrees(Relation("touching"), self._pairing, self.outlook)
        assert degrees is not None, "every geometry can show it"
        return np.asarray(1 - np.prod(1 - degrees * self._chances, axis=1))

    @cached_property
    def carries(self) -> Floats:
        """The probability that each candidate is what a landmark rests on."""
        pairs = self._pairing.pairs
        return np.asarray((solid_relations.on(Pairs(pairs.landmarks, pairs.things)) * self._chances).max(1))

    @cached_property
    def distance(self) -> Floats:
        """To the nearest of the likely landmarks, other than itself."""
        is_likely = self._chances >= self.landmarks[0].chances.max() / 2
        return np.asarray(np.where(is_likely, self._pairing.pairs.distance, np.inf).min(1))

    @cached_property
    def is_landmark(self) -> Floats:
        """The probability that each candidate is itself what a landmark's words mean."""
        return np.asarray((self.landmarks[0].chances[self._pairing.columns] * self._are_same).max(1))

    def part(self, prior: Floats, cues: list[str], is_by_distance: bool = False) -> Part:
        """Each candidate is measured against the landmark that it is likeliest to be described by."""
        all_pairs, surest = self._pairing.pairs, self.landmarks[0].chances.max()
        degrees = 1 if self._degrees is None else self._degrees
        merit = 2 * log(self._chances) + log(degrees + 0.15) - np.log(all_pairs.distance + all_pairs.scale / 4)
        if is_by_distance:
            merit = np.where(self._chances >= surest / 2, -all_pairs.distance, merit - 1e3)
        best = np.arange(len(prior)), merit.argmax(1)
        others = self._pairing.columns[best]
        pairs = Pairs(self.things.solids, self._pairing.landmarks.solids[others])
        nearby = solid_relations.near(all_pairs) * np.maximum(solid_relations.touching(all_pairs), 0.5)
        features = {
            "sure": log(self._chances[best] / surest).clip(min=-3) / 2,
            "is_landmark": self.is_landmark,
            **_distances(pairs, prior),
            **_contacts(pairs),
            **self._directions(pairs, others),
            **self._counts((nearby * np.minimum(2 * self._chances, 1)).sum(1)),
            **self._betweenness(),
        }
        truth = None if self.truth is None else np.minimum(self.truth / surest, 1)
        margin = ROOM["clearly_nearer"] * float(np.median(self.things.solids.size))
        is_graded = self.relation.name in _BY_NEARNESS or (truth is not None and truth[likely(prior)].max() < 0.5)
        order = pairs.distance / margin if is_graded else None
        return Part(cues, features, truth, order, self._contradicted(), is_by_nearness=self.relation.name == "near")

    @property
    def _is_in_a_picture(self) -> bool:
        return isinstance(self.geometry, InPicture)

    @cached_property
    def _pairing(self) -> Pairing:
        return Pairing(self.things, self.geometry.bodies(self.landmarks[0].entities))

    @cached_property
    def _are_same(self) -> np.ndarray:
        return self._same(self.landmarks[0], self._pairing.columns)

    @cached_property
    def _chances(self) -> Floats:
        return np.asarray(self.landmarks[0].chances[self._pairing.columns] * ~self._are_same)

    @cached_property
    def _degrees(self) -> Floats | None:
        degrees = self.geometry.degrees(self.relation, self._pairing, self.outlook)
        if self.relation.name == "aligned" and self.relation.marker in ("row", "column"):
            across = self.geometry.axes(self.things, self.outlook)[int(self.relation.marker == "row")]
            pairs = self._pairing.pairs
            return ROOM.ramp("aligned", 2 * np.abs(pairs.offset @ across) / pairs.scale)
        return degrees

    def _same(self, landmark: Landmark, columns: np.ndarray) -> np.ndarray:
        """Whether each candidate is each of its landmarks, or one of that group."""
        things = self.things.entities
        if (self.are_searched or landmark.is_searched) and all(one.xyxy for one in (*things, *landmark.entities)):
            own, theirs = (box_math.stack(one.box for one in group) for group in (things, landmark.entities))
            return np.asarray(np.take_along_axis(box_math.iou(own, theirs), columns, 1) > SAME_BOX)
        groups = [(landmark.members or {}).get(one.id, (one,)) for one in landmark.entities]
        column_of = {member.id: column for column, group in reversed([*enumerate(groups)]) for member in group}
        return np.asarray(columns == np.array([column_of.get(one.id, -1) for one in things])[:, None])

    def _contradicted(self) -> Floats:
        """Which candidates are nowhere near what should carry them, or plainly on its other side."""
        pairs, spatial = self._pairing.pairs, RELATIONS[self.relation.name]
        is_strict = spatial.strictness in (Strictness.STRICT, Strictness.CARRIED)
        if self.truth is None or self.landmarks[0].chances.max() < 0.8:
            return np.zeros(len(self.things.entities))
        are_points = pairs.things.is_point | pairs.landmarks.is_point
        is_ruled_out = (pairs.gap > pairs.scale) & ~are_points & (spatial.strictness is Strictness.CARRIED)
        if "closed" in self.geometry.cues:
            is_far = (pairs.gap > 3 * pairs.scale) & (spatial.strictness is Strictness.NEARBY)
            is_ruled_out |= (is_far | is_strict) & ~are_points
        if spatial.opposite and (is_strict or self.geometry.is_settled(self.relation, self._pairing, self.outlook)):
            opposite = self.geometry.degrees(replace(self.relation, name=spatial.opposite), self._pairing, self.outlook)
            is_ruled_out |= np.asarray(opposite) > 0.9
        return np.asarray((is_ruled_out | (self._chances <= 0.05)).all(1) * (self.truth < 0.05), dtype=float)

    def _directions(self, pairs: Pairs, others: np.ndarray) -> dict[str, Floats]:
        length, fronts = norm(pairs.offset) + pairs.scale / 4, self.geometry.fronts(self._pairing.landmarks)[others]
        in_plane = np.abs(dot(pairs.offset, fronts)) - pairs.landmarks.reach(fronts) - pairs.things.reach(fronts)
        is_parallel = dot(self.geometry.fronts(self.things), fronts) > 0.9
        features = {
            "in_front": dot(pairs.offset, fronts) / length,
            "same_wall": is_parallel * (in_plane < pairs.scale / 4),
            "aligned": np.exp(-np.maximum(pairs.gaps[:, :2].min(1), 0) / pairs.scale * 2),
            "off_its_centre": np.tanh(norm(pairs.off_centre) / 2),
        }
        is_directed = self.relation.name in DIRECTIONS
        for way, towards in enumerate(
            self.geometry.ways(self.relation, self._pairing, self.outlook) if is_directed else ()
        ):
            along = (pairs.offset * towards[others]).sum(1)
            features[f"towards_{way}"] = along / length
            features[f"aside_{way}"] = np.tanh(norm(pairs.offset - along[:, None] * towards[others]) / pairs.scale / 2)
        if (distance := self.relation.distance) and distance.unit != "degree":
            wanted = distance.amount * (pairs.things.size if distance.unit == "width" else 1)
            measured = pairs.gap if distance.is_gap or distance.unit == "metre" else norm(pairs.offset)
            features["off_the_distance"] = np.tanh(np.abs(measured - wanted) / pairs.scale)
        return features

    def _counts(self, count: Floats) -> dict[str, Floats]:
        """For "the desk with two monitors"."""
        determiner = self.relation.landmarks[0].determiner
        is_counted = determiner.take is not None and determiner.take > 1
        return {"count": np.log1p(count), "miscount": np.log1p(np.abs(count - determiner.least)) * is_counted}

    @cached_property
    def _enclosure(self) -> Floats:
        """How evenly the landmarks that are near lie round each thing."""
        pairs = self._pairing.pairs
        weights = solid_relations.near(pairs) * self._chances
        pull = norm((pairs.offset / (norm(pairs.offset)[..., None] + 1e-9) * weights[..., None]).sum(1))
        return np.asarray(np.clip(weights.sum(1) - pull, 0, 2) / 2)

    def _betweenness(self) -> dict[str, Floats]:
        if self._ends is None:
            return {}
        along, aside = solid_relations.along_and_aside(*self._ends[0], self._is_in_a_picture)
        centred, off = -np.minimum(np.abs(along - 0.5), 1.5), -np.minimum(aside, 1.5)
        best = np.arange(len(along)), (centred + off + log(self._ends[1]) / 3).argmax(1)
        return {"centred": 3 * centred[best], "off_the_line": 3 * off[best]}

    @cached_property
    def _ends(self) -> tuple[tuple[Solids, Solids, Solids], Floats] | None:
        """For "between": the candidates and every two landmarks, and the probability that each two are meant."""
        if self.relation.name != "between":
            return None
        (first, ones, own), (second, others, theirs) = map(self._nearest_ends, (self.landmarks[0], self.landmarks[-1]))
        ones, own = (np.repeat(values, others.shape[1], 1) for values in (ones, own))
        others, theirs = (np.tile(values, ones.shape[1] // values.shape[1]) for values in (others, theirs))
        chances = own * theirs * (norm(first.centre[ones] - second.centre[others]) > 0)
        things = self.things.solids[np.arange(len(chances))[:, None]]
        return ((things, first[ones], second[others]), chances) if chances.any() else None

    def _nearest_ends(self, landmark: Landmark) -> tuple[Solids, np.ndarray, Floats]:
        things, solids = self.things.solids, self.geometry.bodies(landmark.entities).solids
        columns = nearest_rows(things, solids)
        chances = landmark.chances[columns] * ~self._same(landmark, columns)
        nearest = np.argsort(
            norm(things.centre[:, None] - solids.centre[columns]) / (chances + 1e-9) + (chances == 0) * 1e12
        )
        kept = nearest[:, :_MOST_ENDS]
        return solids, np.take_along_axis(columns, kept, 1), np.take_along_axis(chances, kept, 1)


def _distances(pairs: Pairs, prior: Floats) -> dict[str, Floats]:
    """In ratios, so that what is learned in rooms holds on a table too."""
    unit_length = float(prior @ pairs.scale)
    gap, centres = np.log(pairs.gap / unit_length + 0.15), np.log(norm(pairs.offset) / unit_length + 0.15)
    level_gap, counted = np.log(pairs.level_gap / unit_length + 0.15), likely(prior)
    both = np.log(pairs.distance / unit_length + 0.05)
    return {
        "gap": gap.clip(max=4),
        "level_gap": level_gap.clip(max=4),
        "centres": centres.clip(max=4),
        "gap_behind": np.tanh(3 * (level_gap - level_gap[counted].min()).clip(min=0)),
        "centres_behind": np.tanh(3 * (centres - centres[counted].min()).clip(min=0)),
        "gap_ahead": np.tanh(5 * (level_gap[counted].max() - level_gap).clip(min=0)),
        "centres_ahead": np.tanh(5 * (centres[counted].max() - centres).clip(min=0)),
        "nearest_on_the_level": np.exp(-60 * (level_gap - level_gap[counted].min()).clip(min=0)),
        "farthest_on_the_level": np.exp(-60 * (level_gap[counted].max() - level_gap).clip(min=0)),
        "nearest": np.exp(-12 * (both - both[counted].min()).clip(min=0)),
        "farthest": np.exp(-20 * (both[counted].max() - both).clip(min=0)),
        "larger": contrast(np.log(pairs.things.size / pairs.landmarks.size), prior, 0.2),
    }


def _contacts(pairs: Pairs) -> dict[str, Floats]:
    return {
        "touching": solid_relations.touching(pairs),
        "near": solid_relations.near(pairs),
        "on": solid_relations.on(pairs),
        "above": solid_relations.above(pairs),
        "below": solid_relations.under(pairs),
        "inside": pairs.shares.prod(-1),
        "over": pairs.shared_footprint,
        "rise": np.tanh(2 * pairs.offset[:, 2] / pairs.scale),
        "foot_rise": np.tanh(3 * (pairs.things.bottom - pairs.landmarks.bottom) / pairs.scale),
    }
