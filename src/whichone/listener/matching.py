"""Characterisation: how well each thing fits a description, part by part. It serves photos, boxes and rooms alike."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import ADJUNCTS, PLURAL, RELATED, SIZES, THE, Description, Measure, Rank, Relation
from whichone.core.errors import InputError
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.listener import attributes, judges, rewording
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.evidence import choice, listed, ranks
from whichone.listener.evidence.appearance import judge_appearance
from whichone.listener.evidence.brands import judge_brands
from whichone.listener.evidence.choice import Choice
from whichone.listener.evidence.own import own_features
from whichone.listener.evidence.parts import Part
from whichone.listener.evidence.ranks import Scale
from whichone.listener.evidence.relations import SUPPORTS, Landmark, Relating
from whichone.listener.fit import Fit
from whichone.listener.geometry.bodies import WAYS, Bodies, Geometry, Outlook, Standpoint
from whichone.listener.geometry.picture import InPicture
from whichone.listener.geometry.room import InRoom
from whichone.listener.match import Match
from whichone.listener.odds import behind_best, likely, log
from whichone.listener.proposals.grouped import as_groups
from whichone.listener.proposals.proposing import candidates_for
from whichone.listener.verdicts import conclude
from whichone.space.relations import RELATIONS
from whichone.space.tuning import ROOM

NOUNS, REALISE = ENGLISH.nouns, ENGLISH.realise

PRESENT = 0.3  # a landmark that is less likely to be listed is taken as absent
MISMEASURED = 0.1  # that a relation holds although the depth of perceived boxes says otherwise
_BY_DISTANCE = ("front", "back", "ahead", "astern", "closest", "farthest")


def match(description: Description, context: Context, outlook: Outlook, is_landmark: bool = False) -> Match:
    """Of the first way to put the description that finds anything."""
    tried = []
    for worded, unused in rewording.ways_to_put(description, context, is_landmark):
        tried.append(_Matcher(worded, context, outlook, is_landmark).matched())
        tried[-1].unused += unused
        if tried[-1].contending.max(initial=0) >= PRESENT:
            return tried[-1]
    return tried[0]


class _Matcher:
    """One thing is chosen by weighing, since any part may be loosely meant. Several are those that all is true of."""

    def __init__(
        self, description: Description, context: Context, outlook: Outlook, is_landmark: bool, found: Candidates | None = None
    ) -> None:
        self.context, self.is_landmark, self.outlook = context, is_landmark, outlook
        self.result = Match(description, found or candidates_for(description, context), np.zeros(0), Choice.among(0))
        self.description = description
        self.odds = np.zeros(0)  # for each candidate, from the parts so far
        self.cues: dict[str, Floats] = {}  # how far each falls short of the best, on what pixels show
        self.sets: np.ndarray | None = None  # the group that each belongs to, within which it is ranked

    @property
    def found(self) -> Candidates:
        return self.result.found

    def matched(self) -> Match:
        result = self.result
        self.outlook = self._with_stance(self.outlook)
        if self.description.shape and self.found.entities:
            result.found, result.members = as_groups(self.description, self.found, self.context, self._geometry(), self.outlook)
            self.description = replace(self.description, type=None, colours=(), attributes=(), measures=(), number=None)
        judge_brands([self.description.type], self.description, self.found, self.context)
        count = len(self.found.entities)
        result.kind_fit, result.choice, self.odds = self.found.fit.value.copy(), Choice.among(count), np.zeros(count)
        if count:
            self._narrow(self.description)
            for excluded in self.description.excluded:
                self._exclude(excluded)
        if self.found.fit.value.any():
            self._rank(self.description)
            self._conclude()
        return result

    def _narrow(self, description: Description) -> None:
        located = [relation for relation in description.relations if not rewording.is_a_look(relation, self.context)]
        self._by_looks(description, [relation for relation in description.relations if relation not in located])
        for relation in sorted(located, key=lambda relation: relation.name != "among"):
            if self.found.fit.value.any():
                self._by_relation(relation)

    def _by_looks(self, description: Description, worn: Sequence[Relation]) -> None:
        """`worn` are the relations that are part of how a thing looks, as a hat is."""
        found, context, things = self.found, self.context, self.found.entities
        qualities = [words for words in description.attributes if words not in ("other", "same")]
        for words, truth in self._stated(description):
            self._require(truth, words)
        if context.likeness and not self.result.members:
            seen = [*worn, *(one for one in description.relations if one.name in ADJUNCTS and context.is_perceived)]
            looks = replace(description, attributes=tuple(qualities))
            self.cues = judge_appearance(looks, list(dict.fromkeys(seen)), found, context)
            owners = [part.type for one in description.relations if one.name == "of" for part in one.landmarks]
            judge_brands([*qualities, *owners], description, found, context)
            return
        for colour in description.colours:
            truth, is_scanned = listed.has_colour(colour, things, context.scene), context.scene.source.is_partial
            if self._is_weighed and is_scanned and (part := listed.part_of_measured_colour(colour, things, self._prior, truth)):
                self._weigh(part)
            else:
                self._require(truth, " or ".join(colour.names))
        for words in qualities:
            self._require(attributes.has_quality(words, things, context.scene.entities), words, words.split())
        for word in found.leftover:  # "the bathroom door" may well be the one that is labelled "closet door"
            truth = attributes.has_quality(word, things, context.scene.entities)
            is_telling = (truth == 1).any() or not context.scene.source.is_partial
            self._require(truth if is_telling else np.full(len(things), np.nan), word, [word])
        for relation in worn:
            stated = attributes.has_quality(REALISE.undetermined(relation.landmarks[0]), things, context.scene.entities)
            self._require(stated, REALISE.relation(relation), [f"with {_head(relation.landmarks[0])}"])

    def _stated(self, description: Description) -> Iterator[tuple[str, Floats]]:
        """What only the scene's own attributes can tell, with the words for each."""
        things = self.found.entities
        if description.number is not None:
            yield str(description.number), attributes.has_number(description.number, things)
        if description.owner:
            truth = attributes.has_owner(description.owner, things)
            if ENGLISH.facts.is_a_name(description.owner):
                yield f"{description.owner.title()}'s", truth
            else:  # "my cup" is any cup that is not known to be otherwise
                yield "", listed.settled(truth, likely(self.found.fit.value))[0]
        for measure in (one for one in description.measures if one.value or one.than):
            than = self._landmark(measure.than) if measure.than else None
            others = [one for one, is_likely in zip(than.entities, likely(than.chances), strict=True) if is_likely] if than else []
            truth = attributes.has_measure(measure, things, others) if others or measure.value else np.full(len(things), np.nan)
            if np.isnan(truth[self.found.fit.value > 0]).any() and self.description.determiner.take is None:
                self.result.unused.append(REALISE.measure(measure))  # of "all", none may be left in doubt
            yield REALISE.measure(measure), truth

    def _require(self, truth: Floats, words: str, habits: Sequence[str] = ()) -> None:
        """Where the scene is silent, what such words (`habits`) have been found to go with still shifts the odds."""
        if not self.found.fit.value.any():
            return
        fits, is_told = listed.settled(truth, self.found.fit.value > 0)
        self.found.fit.require(fits)
        if not is_told:
            self._pass_over(words, [f"word {word}" for word in habits])

    def _pass_over(self, words: str, cues: Sequence[str] = ()) -> None:
        self.result.unused += [words] if words else []
        if cues and self._is_weighed and self._can_be_placed:
            self._weigh(Part(["word", *cues]))

    def _by_relation(self, relation: Relation) -> None:
        words = "" if relation.name == RELATED else REALISE.relation(relation)
        if relation.name not in RELATIONS or not relation.landmarks:
            return self._pass_over(words)
        in_area = attributes.is_in_area(relation.landmarks[0].type or "", self.found.entities)
        if relation.name in ("in", "from", "of") and not np.isnan(in_area).all():
            return self._require(in_area, words)
        landmarks = [self._landmark(part, relation.name) for part in relation.landmarks]
        present = [landmark for landmark in landmarks if landmark]
        if len(present) < len(landmarks):
            self._lack(relation, relation.landmarks[landmarks.index(None)], words, is_all=not present)
        if present and relation.name == "among":
            self._within(present[0])
        elif present:
            self._place(relation, present, words)
        return None

    def _lack(self, relation: Relation, landmark: Description, words: str, is_all: bool) -> None:
        """Only a complete scene can say that there is no such landmark. Every room has a floor and walls."""
        noun, is_remote = _head(landmark), relation.name in ("far", "opposite")
        truth = self._truth_of_setting(noun) if relation.name != RELATED and not is_remote else None
        if truth is not None:
            self._narrow_by(Part(["setting", f"place {noun}"], truth=truth))
        elif rewording.would_be_listed(relation, landmark, self.description, self.context):
            self.result.absent_landmark = self.result.landmarks[-1].absent_landmark or landmark
            self.found.fit.require(0)
        else:
            self._pass_over(words, [f"place {noun}"] * (is_all and not is_remote))

    def _truth_of_setting(self, noun: str) -> Floats | None:
        if not (self.context.scene.is_room and self._can_be_placed):
            return None
        solids, layout = self._bodies(self._geometry()).solids, self.context.room.layout
        if NOUNS.is_wall(noun):
            return ROOM.ramp("at_wall", layout.wall_gaps(solids).min(1))
        return ROOM.ramp("on_floor", solids.bottom - layout.floor) if NOUNS.is_floor(noun) else None

    def _within(self, groups: Landmark) -> None:
        """For "the middle one of the three"."""
        best: dict[str, tuple[float, int]] = {}
        for number, (group, chance) in enumerate(zip(groups.entities, groups.chances / groups.chances.max(), strict=True)):
            for member in (groups.members or {}).get(group.id, (group,)):
                best[member.id] = max(best.get(member.id, (0, -1)), (chance, number if groups.members else 0))
        chances, sets = np.array([best.get(entity.id, (0, -1)) for entity in self.found.entities]).T
        self.sets = np.where(chances >= 0.1, sets, -1)
        self._narrow_by(Part(["among", "among a group" if groups.members else "among some"], truth=chances))

    def _place(self, relation: Relation, landmarks: list[Landmark], words: str) -> None:
        found, noun = self.found, _head(relation.landmarks[0])
        relating = self._relating(relation, landmarks, RELATIONS[relation.name].is_metric)
        if relating.truth is None:
            return self._pass_over(words)
        is_like_it = relation.landmarks[0].type in (None, self.description.type) and relation.landmarks[0].among is None
        if not (is_like_it or landmarks[0].members or (relating.is_landmark > 0.5).all()):
            found.fit.require(1 - relating.is_landmark)  # in "the cup next to a cup" either may be the landmark
        group = "side" if relation.name in ("left", "right") else relation.name
        cues = [f"relation {group}", "relation", *["relation to its like"] * is_like_it, *["relation to a group"] * bool(landmarks[0].members)]
        cues += ["relation to structure", f"place {noun}"] * NOUNS.is_structure(noun)
        cues += [f"relation {group} facing"] * self.outlook.standpoint.is_set
        part = relating.part(self._prior, cues)
        if self.context.is_perceived:
            self._judge_loosely(relating, min(landmark.presence for landmark in landmarks))
        if relation.name == RELATED:
            part.truth = part.order = part.contradicted = None
        return self._narrow_by(part)

    def _judge_loosely(self, relating: Relating, presence: float) -> None:
        """Perceived boxes say little about depth and contact, so how much they count is fitted with the pixels."""
        found, name = self.found, relating.relation.name
        support = np.asarray(relating.truth)
        if name == RELATED:
            return
        if RELATIONS[name].is_plain:
            return found.fit.require(support / max(presence, 0.5))
        found.fit.require(min(1, presence / 0.5))
        if isinstance(relating.geometry, InRoom):
            return found.fit.require(MISMEASURED + (1 - MISMEASURED) * np.minimum(support / presence, 1))
        behind = behind_best(log(support + 0.02), found.prior)
        return found.fit.judge(judges.RELATION, found.rows, support=support / presence, behind=behind, touching=relating.touching)

    def _narrow_by(self, part: Part) -> None:
        if self._is_weighed:
            self._weigh(part)
        elif part.fit is not None and not self.context.is_perceived:
            self.found.fit.require(part.fit)

    def _weigh(self, part: Part) -> None:
        setting = (*self._geometry().cues, *["landmark"] * self.is_landmark)
        self.result.parts.append(part)
        if len(self.odds) > 1:
            self.odds = self.odds + part.log_odds(self._own, setting, self.context.model)

    def _exclude(self, excluded: Description) -> None:
        found = self.found
        is_like_it = excluded.type is not None and NOUNS.is_kin(excluded.type, self.description.type or "?")
        if excluded.among is not None or (excluded.type is not None and not (is_like_it and excluded.is_modified)):
            return self._exclude_things(excluded)
        if not found.fit.value.any():
            return None
        same = replace(found, fit=Fit(len(found.entities), self.context.weights), leftover=())
        same.fit.require(found.fit.value > 0)
        noun = found.entities[0].label if len({entity.label for entity in found.entities}) == 1 else None
        determiner = excluded.determiner if excluded.ranks else PLURAL
        denied = _Matcher(replace(excluded, type=noun, determiner=determiner), self.context, self.outlook, True, same).matched()
        if denied.unused or not (excluded.is_modified or excluded.owner):
            self.result.unused += [REALISE.denial(excluded)] * (excluded.is_modified or bool(excluded.owner))
        elif self.context.is_perceived and not excluded.ranks:
            rest = log(1.02 - denied.contending)
            found.fit.judge(judges.NEGATION, found.rows, rest=rest, behind=behind_best(rest, found.prior))
        elif self._is_weighed and self.context.scene.source.is_partial and (excluded.relations or excluded.ranks):
            self._weigh_denial(excluded, same)
        else:
            found.fit.require(1 - np.where(denied.contending > 0.5, 1, denied.contending))
        return None

    def _weigh_denial(self, excluded: Description, same: Candidates) -> None:
        """In a scan, what a thing is not is as loosely meant as what it is."""
        same = replace(same, fit=Fit(len(same.entities), self.context.weights))
        denied = _Matcher(replace(excluded, type=None, determiner=THE), self.context, self.outlook, True, same).matched()
        for part in denied.parts:
            self._weigh(Part(part.cues[:2], part.features, part.truth, part.order, is_denied=True))

    def _exclude_things(self, excluded: Description) -> None:
        every = excluded if excluded.ranks or excluded.among else replace(excluded, determiner=PLURAL)
        matched = match(every, self.context, self.outlook, is_landmark=True)
        is_unclear = bool(matched.unused) or (not matched.contending.any() and excluded.among is None and self._is_broad)
        self.result.unused += [REALISE.denial(excluded)] * is_unclear
        if matched.contending.any() and not matched.unused:
            landmark = Landmark(matched.found.entities, matched.contending, matched.found.searched, matched.members)
            self.found.fit.require(1 - self._relating(Relation("near"), [landmark], False, check=False).is_landmark)

    def _rank(self, description: Description) -> None:
        """One rank chooses, together with its equals ("top left"); the others filter ("the biggest cup on the left")."""
        take, is_flat = description.determiner.take, ranks.names_a_corner(description.ranks)
        extremes = [one for one in description.measures if not (one.value or one.than)]
        said = [*description.ranks, *(Rank("big", one.nth, strict=True) for one in extremes)]
        measures: list[Measure | None] = [*[None] * len(description.ranks), *extremes]
        in_order = sorted(zip(said, measures, strict=True), key=lambda pair: ranks.strength(pair[0]))
        levels = [[*equals] for _, equals in groupby(in_order, key=lambda pair: ranks.strength(pair[0]))]
        for equals in levels:
            scales = [scale for pair in equals if self.found.fit.value.any() and (scale := self._scale(*pair, is_flat))]
            if scales and self.found.fit.value.any():
                self._apply(scales, chooses=equals is levels[-1] and take is not None)

    def _apply(self, scales: list[Scale], chooses: bool) -> None:
        sided = [scale for scale in scales if scale.rank.key not in ("corner", "end", "middle")]
        joint, weights = ranks.jointly(sided if len(sided) > 1 else scales), self._weights
        self.result.nth = joint.rank.nth if chooses else self.result.nth
        is_exact = joint.is_stated or (self.context.is_perceived and joint.rank.strict)
        if self._is_weighed and not is_exact:
            sizes, sets = self._bodies(self._geometry()).solids.size, np.zeros(len(weights)) if self.sets is None else self.sets
            roles = [(scale, "filters") for scale in scales] * (len(scales) > 1 or not chooses)
            for scale, role in [*roles, *[(joint, "joins" if len(scales) > 1 else "chooses")] * chooses]:
                self._weigh(ranks.part_of_rank(scale, weights, sizes, sets, role, self.outlook))
        elif chooses and (take := self.description.determiner.take):
            standing = self.found.fit.value * likely(weights) if self.result.parts else self.found.fit.value
            self.result.choice = choice.choose_exactly(joint.ways[0], standing, joint.rank.nth, take)
        else:
            for scale in scales:
                self.found.fit.require(ranks.better_half(scale, weights))

    def _scale(self, rank: Rank, measure: Measure | None, is_flat: bool) -> Scale | None:
        """By the scene's own attributes where they tell, and else by geometry."""
        things = self.found.entities
        if measure or rank.key in SIZES:
            stated = attributes.scale_of(measure or REALISE.as_measure(rank), things)
            if stated is not None:
                is_unknown = np.isnan(stated)
                self.result.unused += [rank.words or REALISE.measure(measure or Measure())] * bool(rank.strict and (is_unknown & likely(self._weights)).any())
                steps = np.unique(np.where(is_unknown, -np.inf, stated), return_inverse=True)[1]
                return Scale(rank, [2.0 * steps] * WAYS, is_stated=True)
            if measure:
                return self._pass_over(REALISE.measure(measure), [f"word {word}" for word in measure.scale.split()])
        if rank.landmark is not None:
            return self._scale_of_distance(rank, rank.landmark)
        geometry = self._geometry(is_metric=rank.key in (*SIZES, *_BY_DISTANCE), needs_view=rank.key not in SIZES)
        bodies = self._bodies(geometry, REALISE.rank(rank))
        if rank.key in ("closest", "farthest"):
            rank = replace(rank, key="front" if rank.key == "closest" else "back")
        if (rank.key in SIZES and bodies.solids.is_point.all()) or (rank.key == "astern" and isinstance(geometry, InPicture)):
            return self._pass_over(REALISE.rank(rank))
        if rank.key == "astern":
            self.found.fit.require(geometry.scales(rank, bodies, likely(self._weights), self.outlook, False)[0] > -np.pi / 2)
        return ranks.scale_for(rank, bodies, self._weights, geometry, self.outlook, is_flat) if self.found.fit.value.any() else None

    def _scale_of_distance(self, rank: Rank, part: Description) -> Scale | None:
        relation = Relation("near" if rank.key == "closest" else "far", (part,), words=REALISE.rank(rank))
        if (landmark := self._landmark(part)) is None:
            return self._lack(relation, part, relation.words, is_all=True)
        relating = self._relating(relation, [landmark], is_metric=True)
        self.found.fit.require(np.isfinite(relating.distance) * min(1, landmark.presence / 0.5))
        if part.type not in (None, self.description.type) and not (relating.is_landmark > 0.5).all():
            self.found.fit.require(1 - relating.is_landmark)
        tie = ROOM["tie"] * float(np.median(relating.things.solids.size))
        scale = np.nan_to_num(relating.distance, posinf=0) / tie * (-1 if rank.key == "closest" else 1)
        return Scale(rank, [scale] * WAYS, related=relating.part(self._prior, [], is_by_distance=True))

    def _conclude(self) -> None:
        result, description = self.result, self.description
        if not self._is_weighed or result.choice.is_made:
            result.presence = None
        elif self.context.is_perceived or "words" in self.cues:
            if description.is_modified:
                result.choice = choice.choose_by_prominence(description, self.odds, self.cues, self.found, result.kind_fit, self.context)
        else:
            if not self.is_landmark and self._can_be_placed and self.found.fit.value.astype(bool).sum() > 1:
                self._weigh(Part(["prior"]))
            conclude(result, self.odds, self.context, self.is_landmark)

    def _landmark(self, part: Description, relation: str = "") -> Landmark | None:
        """None if it is absent."""
        if part.person:
            return None
        is_like_it = part.type is None and part.among is None and (part.proform == "one" or part.shape or part.number)
        typed = replace(part, type=self.description.type) if is_like_it and part.number is None else part
        matched = match(rewording.as_landmark(typed, relation), self.context, self.outlook, is_landmark=True)
        self.result.landmarks.append(matched)
        chances = matched.contending * (matched.nth == 1 or (matched.found.fit.value > 0).sum() >= matched.nth)
        kept = np.flatnonzero(chances > 0.02 * chances.max(initial=0))
        if chances.max(initial=0) < (1e-3 if self.context.is_perceived else PRESENT):
            return None
        return Landmark([matched.found.entities[row] for row in kept], chances[kept], matched.found.searched, matched.members)

    def _with_stance(self, outlook: Outlook) -> Outlook:
        stance = self.description.stance
        if stance is None or self.is_landmark or not self.context.scene.is_room:
            return outlook

        def rows_of(part: Description | None) -> np.ndarray | None:
            if part is None or part.type is None or NOUNS.is_kin(part.type, self.description.type or "?"):
                return None
            is_any_wall = NOUNS.is_wall(part.type) and not part.is_modified
            if is_any_wall or (landmark := self._landmark(replace(part, shape=None))) is None:
                self.result.unused += [] if is_any_wall or NOUNS.is_setting(part.type) else [REALISE(part)]
                return None
            return np.array([self.context.room.row_of[one.id] for one in landmark.entities])[likely(landmark.chances)]

        return replace(outlook, standpoint=Standpoint(rows_of(stance.facing), rows_of(stance.at), stance.turned_away))

    def _relating(self, relation: Relation, landmarks: list[Landmark], is_metric: bool, check: bool = True) -> Relating:
        others = [one for landmark in landmarks for one, keeps in zip(landmark.entities, likely(landmark.chances), strict=True) if keeps]
        geometry = self._geometry(is_metric, needs_view=relation.name in ("before", "behind"), others=others)
        things = self._bodies(geometry, REALISE.relation(relation) if check else "", others)
        return Relating(relation, landmarks, things, geometry, self.outlook, self.found.searched)

    def _geometry(self, is_metric: bool = False, needs_view: bool = False, others: Sequence[Entity] = ()) -> Geometry:
        """In a picture, metres serve only for what they show better, and only if all that matters has been measured."""
        scene = self.context.scene
        if scene.is_room:
            return self.context.in_room
        can_be_measured = is_metric and (scene.viewpoint is not None or not needs_view)
        is_measured = can_be_measured and self.found.is_placed[likely(self.found.fit.value)].all()
        return self.context.in_room if is_measured and all(one.centre for one in others) else self.context.in_picture

    def _bodies(self, geometry: Geometry, needed_for: str = "", others: Sequence[Entity] = ()) -> Bodies:
        if needed_for and self.context.scene.is_room and not (self._can_be_placed and all(one.centre for one in others)):
            likeliest = (self.found.entities[row] for row in np.argsort(-self.found.fit.value, kind="stable"))
            unplaced = next(one for one in (*others, *likeliest) if not one.centre)
            raise InputError(f'the entity "{unplaced.id}" has no "centre", as others do, and "{needed_for}" needs it')
        return self.found.bodies_in(geometry)

    @property
    def _can_be_placed(self) -> bool:
        return not self.context.scene.is_room or bool(self.found.is_placed[likely(self.found.fit.value)].all())

    @property
    def _is_weighed(self) -> bool:
        return self.description.determiner.take == 1

    @property
    def _is_broad(self) -> bool:
        return self.description.type is None or NOUNS.is_broad(self.description.type)

    @property
    def _prior(self) -> Floats:
        fit = self.found.fit.value + 1e-9
        return np.asarray(fit / fit.sum())

    @property
    def _weights(self) -> Floats:
        """How far each is in the running so far. A rank is among the things that fit the rest."""
        odds = np.where(self.found.fit.value > 0, self.odds, -np.inf)
        return np.asarray(self.found.fit.value * np.exp((odds - odds.max()) / 2))

    @cached_property
    def _own(self) -> Floats:
        geometry = self._geometry()
        return own_features(self._bodies(geometry), self._prior, geometry)


def _head(description: Description) -> str:
    return (description.type or "").rpartition(" ")[2]
