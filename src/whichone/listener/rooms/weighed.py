"""Match in a scanned room, where things and attributes are missing and people misname what is there.

Each part only shifts the odds, as far as it has been seen to be reliable.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import RELATED, SIZES, Description, Relation
from whichone.language import ENGLISH
from whichone.listener.evidence.choice import Choice
from whichone.listener.fit import Evidence
from whichone.listener.odds import log, logit, sigmoid
from whichone.listener.rooms.looks import own_features, part_of_use, parts_of_looks
from whichone.listener.rooms.matcher import GUESS, Matcher, as_relation
from whichone.listener.rooms.model import RIVAL
from whichone.listener.rooms.parts import Part
from whichone.listener.rooms.places import part_of_rank
from whichone.listener.rooms.relations import DISTANCES, SUPPORTS

LEVEL = 0.12  # log odds: a lead this small tells two things apart for nobody
UNSUITED = 0.05  # the odds, against the thing that best suits a use, of one that only its place or colour speaks for
CONFIRMED = 6.0  # how much likelier a thing of a doubtful kind is meant, if it is just where it is said to be
ELSEWHERE = 0.08  # what is left of the fit of each other thing, where no noun is given and one is in the place named
CONTRADICTED = 0.25  # what is left of the fit of a thing that the geometry or a measured colour flatly contradicts


class Weighed(Matcher):
    def narrow(self) -> None:
        description, result = self.description, self.result
        standing = log(self.prior)
        parts = list(self._parts(description))
        if self._is_vague and (hints := self._hints(parts)):
            standing += self._weighed(part_of_use(hints, self.rows, self.room))
        for part in parts:
            standing += self._weighed(part)
        for excluded in description.excluded:
            standing += self._denial(excluded)
        # A rank is among the things that fit the rest.
        chances = np.exp((standing - standing.max()) / 2) * np.sqrt(self.prior)
        for rank in (rank for rank in description.ranks if rank.landmark is None):
            standing += self._weighed(part_of_rank(rank, self.rows, chances, self.standpoint, self.room))
            result.nth = max(result.nth, rank.nth)
        uncontradicted = self.fit.value / result.found.prior
        standing += log(uncontradicted)
        result.choice = self._rivalry(standing)
        best = int(standing.argmax())
        result.presence = self._presence(best, parts) * float(uncontradicted[best])
        if result.nth > len(self.rows):
            result.presence *= CONTRADICTED

    @cached_property
    def _is_vague(self) -> bool:
        """Whether the noun leaves the kind open, so that the other words must tell it."""
        noun = self.description.type
        return self.description.among is None and (noun is None or ENGLISH.nouns.is_broad(noun))

    def _hints(self, parts: list[Part]) -> list[str]:
        """The words that say what kind of thing it is. What the scene cannot check does: "soft", "with wheels"."""
        description = self.description
        unchecked = [word for part in parts if part.sort == "word" for word in part.words.split()]
        placed_by = {word for part in parts if part.sort == "relation" for word in part.words.split()}
        said = [word for word in (*description.use, *unchecked) if word not in placed_by]
        return [*(description.type or "").split(), *said] if description.type or ENGLISH.nouns.says_a_use(said) else []

    def _presence(self, best: int, parts: list[Part]) -> float:
        """A cabinet is likelier to be "the dresser with the television on it" if that is where the television is."""
        if not self.proposal.is_a_stretch:
            return self.proposal.presence
        confirmed = sum(part.rarity for part in parts if part.truth is not None and part.truth[best] > 0.7)
        own = sigmoid(logit(self.proposal.chances[best]) + min(confirmed, 2) * np.log(CONFIRMED))
        return max(self.proposal.presence, float(own))

    def _parts(self, description: Description) -> Iterator[Part]:
        yield from parts_of_looks(description, self.rows, self.prior, self.room)
        for words in description.unheard:
            yield Part("word", [f"word {word}" for word in words.split()], {}, words)
        for relation in _relations_of(description):
            yield self._part_of_relation(relation)
            # What is said after a landmark is often about the thing itself: "the chair at the desk by the window".
            for landmark in relation.landmarks if not self.is_landmark else ():
                for further in _relations_of(landmark):
                    yield replace(self._part_of_relation(further), sort="secondhand", contradicted=None, words="")
                for rank in (rank for rank in landmark.ranks if not rank.landmark and rank.key not in SIZES):
                    part = part_of_rank(rank, self.rows, self.prior, self.standpoint, self.room)
                    yield replace(part, sort="secondhand rank", words="")

    def _part_of_relation(self, relation: Relation) -> Part:
        name, noun = relation.name, (relation.landmarks[0].type or "").rpartition(" ")[2]
        is_turned_round = relation.marker.startswith("has ")  # so that nobody said its preposition
        words = ENGLISH.realise(relation.landmarks[0]) if is_turned_round else ENGLISH.realise.relation(relation)
        relating = self.relating(relation)
        is_setting = ENGLISH.nouns.is_structure(noun) or relating is None
        is_remote = name in ("farthest", "opposite")
        of_the_place = [f"place {noun}"] if is_setting and not is_remote else []
        if relating is None:
            return Part("word", of_the_place, {}, "" if name == RELATED and not relation.marker else words)
        group = "side" if name in ("left", "right") else name
        marked = [f"relation {group} {word}" for word in relation.marker.split()[:3] if name == RELATED]
        marked = marked or [f"relation {group} {relation.marker}"]
        cues = [f"relation {group}", *marked, *of_the_place]
        if not is_remote:
            cues += ["relation", "relation to structure"] if is_setting else ["relation"]
        if relation.landmarks[0].type == self.description.type:
            cues.append("relation to its like")
        part = relating.part(self.prior, cues, words)
        if name == RELATED:
            part.sort, part.truth = "mention", None
            if relation.marker and marked[0] not in self.room.model.cues:
                self.result.unused.append(relation.marker)
        elif name in ("on", "in", "under") and not is_setting:
            part.is_flat = bool(np.sum(relating.truth > 0.8) > 1)
        elif name in DISTANCES:
            part.sort = "distance"
        part.rarity = 0 if is_setting or name in DISTANCES else 1 if name in (*SUPPORTS, "between") else 0.5
        if self.description.type is None:
            self.fit.require(np.where(self.is_no_landmark(relating.relation, relating.landmarks), 1, 0.01))
            if name in SUPPORTS and relating.truth.max() > 0.8:  # with no noun, the place is all that there is to go by
                self.fit.require(np.maximum(relating.truth, ELSEWHERE))
        return part

    def _denial(self, excluded: Description) -> Floats:
        if excluded.among is not None or (
            excluded.type and not ENGLISH.nouns.is_kin(excluded.type, self.description.type or excluded.type)
        ):
            self.fit.require(1 - self.fits_of(excluded))
            return np.zeros(len(self.rows))
        if not excluded.is_modified:
            self.fit.require(1 - self.fits_of(excluded) * (excluded.type != self.description.type))
        ranks = (rank for rank in excluded.ranks if rank.landmark is None)
        parts = [
            *self._parts(excluded),
            *(part_of_rank(rank, self.rows, self.prior, self.standpoint, self.room) for rank in ranks),
        ]
        for part in parts:
            is_stated = part.sort == "listed" and part.truth is not None
            part.is_denied, part.contradicted = True, part.truth if is_stated else None
        return sum(map(self._weighed, parts), np.zeros(len(self.rows)))

    def _weighed(self, part: Part) -> Floats:
        if part.contradicted is not None:
            is_measured = part.sort == "relation" or (
                part.sort == "colour" and any(self.room.colours[row] for row in self.rows)
            )
            self.fit.require(1 - part.contradicted * (1 - CONTRADICTED * is_measured))
        is_mute = part.sort in ("word", "listed", "colour") and part.truth is None
        is_a_hint = self._is_vague and ENGLISH.nouns.says_a_use(self.description.use)
        is_known = part.sort == "word" and (is_a_hint or bool(self.room.model.cues.keys() & set(part.cues)))
        if is_mute and part.words and not is_known:
            self.result.unused.append(part.words)
        elif part.sort == "word" and part.words in self.description.unheard:
            self.result.heard.append(part.words)
        if len(self.rows) == 1:
            return np.zeros(1)
        self.result.parts.append(part.with_own(self._own))
        return part.log_odds(self.prior, self.room.model)

    def _rivalry(self, standing: Floats) -> Choice:
        others = np.delete(np.arange(len(standing)), standing.argmax())
        gap = (standing.max() - standing[others]).clip(max=12)
        features = {
            "gap": gap,
            "small_gap": np.minimum(gap, 1.5),
            "middling_gap": np.minimum(gap, 4),
            "crowd": np.log(max(len(others), 1)),  # thirty poor rivals are not thirty times as likely as one
            "unheard": min(len(self.result.unused), 2),
            "typeless": self.description.type is None,
            "strict": any(rank.strict for rank in self.description.ranks),
        }
        rivalry, contention = Evidence(RIVAL, others, features), np.ones(len(standing))
        if self.is_landmark:
            contention[others] = np.exp(-gap)
        else:
            odds = np.exp(rivalry.scores(self.room.model.judges))  # that it is meant, and not the best
            contention[others] = np.where(gap < LEVEL, 1, np.minimum(odds, 0.99))
        is_level, is_a_guess = bool((gap < LEVEL).any()), self._is_a_guess(standing)
        surest = GUESS if is_level or is_a_guess else 1.0
        if is_level and not self.result.unused and all(part.is_flat for part in self.result.parts):
            surest = 0  # all was understood, and is as true of two things
        return Choice(standing, contention, (rivalry,), surest)

    def _is_a_guess(self, standing: Floats) -> bool:
        """Whether the best does not suit the use, or all that the scene confirms of it is as true of the runner-up."""
        if len(standing) < 2:
            return False
        best, second = np.argsort(-standing, kind="stable")[:2]
        if any(part.sort == "use" and part.features["suits_best"][best] < UNSUITED for part in self.result.parts):
            return True
        if self.result.found.prior[second] < self.result.found.prior[best] / 2:
            return False
        parts = [part for part in self.result.parts if part.sort not in ("word", "mention")]
        return not any(part.tells_apart(int(best), int(second)) for part in parts)

    @cached_property
    def _own(self) -> Floats:
        return own_features(self.rows, self.prior, self.room)


def _relations_of(description: Description) -> list[Relation]:
    return [*description.relations, *(as_relation(rank) for rank in description.ranks if rank.landmark)]
