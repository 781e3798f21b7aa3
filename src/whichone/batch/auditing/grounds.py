"""Why a case is suspect, taken from the explanation of its phrase, so that a reviewer can check it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from whichone.agent.answer import Answer
from whichone.agent.order import Order
from whichone.batch.auditing.findings import Finding
from whichone.batch.auditing.quoting import as_said
from whichone.batch.auditing.suspicion import Reason, theme_of
from whichone.core.explanation import Explanation, Search
from whichone.core.scene import Entity, Scene
from whichone.dialogue import State
from whichone.dialogue.explanations import explanation_of
from whichone.dialogue.single_turn import commanded, pointed_at
from whichone.dialogue.state import LineReader
from whichone.language import ENGLISH
from whichone.language.reader.words import words_in
from whichone.listener.context import Context
from whichone.speaker.properties import likely_colours

_AGAINST = ("ruled out", "less likely")
_WORTH_NAMING = 0.25  # the share that a colour's name has of a measured colour


class Failure(NamedTuple):
    how: str  # the effect that the words had; or "noun"; or else the cause, if no words were at work
    words: str


@dataclass(frozen=True)
class Grounds:
    picked: Sequence[Entity]  # what whichone found or, if it asked, the things that it asked about
    best_of_the_kind: Entity | None  # at the second look, if the searches are those of the second look
    searches: Sequence[Search]  # for each thing that the phrase is about
    landmarks: Mapping[str, Sequence[Entity]]  # by their words
    unheard: tuple[str, ...]
    colours: Mapping[str, Sequence[str]]  # of the things, by their ids, if the phrase has a colour

    @property
    def checked(self) -> list[str]:
        """The noun and the other parts that things were held against."""
        steps = (step for search in self.searches for step in search.findings)
        return list(dict.fromkeys(step.words for step in steps if step.words and step.words not in self.unheard))

    def failures_of(self, thing: Entity) -> list[Failure] | None:
        """None if the explanation does not tell."""
        steps = next(
            (one.findings for one in self.searches if any(thing.id in step.ids for step in one.findings)), None
        )
        if steps is None:
            return self._failure_of_the_noun()
        against = [step for step in steps if step.effect in _AGAINST and step.words not in self.unheard]
        own = [
            Failure(step.effect if step.words else step.cause, step.words) for step in against if thing.id in step.ids
        ]
        return own if own or all(step.count == len(step.ids) for step in against) else None

    def _failure_of_the_noun(self) -> list[Failure] | None:
        """For a thing that was never a candidate. The second look does not judge the noun."""
        nouns = [step for search in self.searches for step in search.findings if step.cause == "noun"]
        if self.best_of_the_kind or not nouns or any(step.count > len(step.ids) for step in nouns):
            return None
        return [Failure("noun", nouns[0].words)] if nouns[0].words in self.checked else None


def grounds_of(finding: Finding, answer: Answer | Order, context: Context, reader: LineReader | None) -> Grounds:
    second_look = _of_the_second_look(finding)
    explanation = second_look or _of_the_answer(answer, context, reader)
    role = ENGLISH.explaining.role("about")
    searches = [search for search in explanation.things if search.role == role]
    others = [search for search in explanation.things if search.role != role]
    unchecked = (step.words for search in searches for step in search.findings if step.effect == "unchecked")
    about = theme_of(answer) if isinstance(answer, Order) else answer
    picked = about.referents if about else ()
    phrase = finding.verdict.case.phrase
    unheard = tuple(dict.fromkeys((*finding.doubt.gaps.unheard, *answer.unheard, *unchecked)))
    has_a_colour = any(ENGLISH.qualities.is_colour(word.lower) for word in words_in(phrase))
    judged = (*picked, *finding.doubt.ranking, *filter(None, finding.targets))
    return Grounds(
        picked=picked,
        best_of_the_kind=finding.doubt.ranking[0] if second_look else None,
        searches=[as_said(search, phrase, unheard) for search in searches],
        landmarks={search.phrase: _found_by(search, context.scene) for search in others},
        unheard=unheard,
        colours=_colours_of(judged, context) if has_a_colour else {},
    )


def _colours_of(things: Sequence[Entity], context: Context) -> dict[str, list[str]]:
    """Those that the scene states. A photo shows its own."""
    stated = (thing for thing in things if thing.attributes.get("colour"))
    return {thing.id: sorted(likely_colours(thing, context, _WORTH_NAMING)) for thing in stated}


def _of_the_second_look(finding: Finding) -> Explanation | None:
    """Unless it prefers the target and the answer does not. Then it is the answer that needs explaining."""
    doubt = finding.doubt
    prefers_the_target = bool(doubt.ranking) and doubt.ranking[0] in finding.targets
    return None if prefers_the_target and doubt.reason not in (Reason.SOUND, Reason.SEVERAL) else doubt.explanation


def _of_the_answer(answer: Answer | Order, context: Context, reader: LineReader | None) -> Explanation:
    state = State(context, reader=reader)
    heard = commanded(answer.command, state)[0] if isinstance(answer, Order) else pointed_at(answer.phrase, state)[2]
    return explanation_of(heard, context.scene)


def _found_by(search: Search, scene: Scene) -> list[Entity]:
    """A faint detection may have served as a landmark too."""
    known = {thing.id: thing for thing in scene.faint} | dict(scene.by_id)
    ids = next(step.ids for step in search.findings if step.cause == "all")
    return [known[one] for one in ids if one in known]
