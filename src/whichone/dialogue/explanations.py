"""Explain a turn from what the listener has recorded. Nothing is read or resolved again."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress, islice

import numpy as np

from whichone.core.description import Description
from whichone.core.explanation import Cause, Effect, Explanation, Finding, Search
from whichone.core.meaning import Meaning
from whichone.core.outcome import Outcome
from whichone.core.scene import Entity, Scene
from whichone.dialogue import questions
from whichone.dialogue.acts import Reference
from whichone.dialogue.commands.bans.enforcement import broken_by, closed_off, disturbed
from whichone.dialogue.commands.plan import Inquiry, Plan, Snag, Task
from whichone.dialogue.heard import Heard
from whichone.dialogue.referring import Referral
from whichone.dialogue.replies.display_names import Namer
from whichone.dialogue.state import State
from whichone.language import ENGLISH
from whichone.listener.context import Context
from whichone.listener.match import Match
from whichone.listener.narrowing.shortlist import GLIMPSED, PRESENT
from whichone.listener.part_effects import LIKELY, Change, Flags, changes_in, in_the_running
from whichone.listener.resolution import Resolution

WORDING = ENGLISH.explaining
MOST_SEARCHES, MOST_NAMED, MOST_IDS = 20, 4, 50


@dataclass(frozen=True)
class _Named:
    """A thing that the line names."""

    role: str
    phrase: str
    reference: Reference
    banned: frozenset[str] = frozenset()  # by the line itself
    is_refused: bool = False  # a ban forbids what is to be done with it
    was_asked_for: bool = True  # if a question is open
    is_chosen: bool = False  # by pointing alone


def explanation_of(heard: Heard, scene: Scene) -> Explanation:
    searches = chain.from_iterable(_searches(named, scene) for named in _named_in(heard))
    return Explanation(WORDING.words(heard.meaning), tuple(islice(searches, MOST_SEARCHES)), heard.meaning)


def explanation_within_a_kind(resolution: Resolution, context: Context) -> Explanation:
    """For a description that was resolved outside any turn, among things that were all taken to suit its noun."""
    matched, teller = resolution.match, _Teller(context.scene)
    best, noun = resolution.referents("found"), WORDING.noun(matched.description)
    given = [teller.finding("noun", "matched", matched.found.entities, noun)]
    findings = (*teller.of_match(matched, best, given), *_unchecked(resolution, teller), teller.conclusion(best))
    search = Search(WORDING.role("about"), _echo(matched.description), findings)
    return Explanation(things=(search, *_landmark_searches(matched, context, teller)))


def _named_in(heard: Heard) -> Iterator[_Named]:
    last, is_wordless = heard.last, heard.meaning == Meaning()
    for reference in (*heard.earlier, last, heard.unsettled):
        if isinstance(reference, Reference):
            yield _Named("about", _phrase_of(reference.referral), reference, is_chosen=is_wordless)
    if not isinstance(last, Plan | Inquiry):
        return
    tasks = last.tasks if isinstance(last, Plan) else ()
    banned = frozenset(one for task in tasks if task.act.forbidden for role in task.themes for one in role.ids)
    refused = {role for task in tasks if _is_refused(task, last.read_in) for role in task.themes or task.landmarks}
    request = last.read_in.memory.request
    for role in last.roles if isinstance(last, Plan) else last.subject:
        if role.reference and not role.said.person:
            was_asked_for = request is not None and role.slot == request.asked
            is_chosen = is_wordless and was_asked_for
            yield _Named(role.slot.role, role.words, role.reference, banned, role in refused, was_asked_for, is_chosen)


def _is_refused(task: Task, state: State) -> bool:
    if task.act.forbidden or task.snag is not Snag.DOUBT:
        return task.snag is Snag.CONFLICT
    disturbs = any(thing.id in state.memory.forbidden for thing in disturbed(task, state.scene))
    return disturbs or bool(broken_by(task, state.memory.bans, state.scene))


def _phrase_of(referral: Referral) -> str:
    said = referral.said
    if referral.borrows_noun:
        return ENGLISH.realise(said)
    return _echo(said if said.words or said.says_which else referral.known)


def _echo(said: Description) -> str:
    return ENGLISH.replies.echo(said) if said.words else ENGLISH.realise(said)


def _searches(named: _Named, scene: Scene) -> Iterator[Search]:
    """For the thing, and then for the landmarks within its phrase."""
    reference = named.reference
    referral, teller = reference.referral, _Teller(scene)
    by_words = referral.by_words or referral.resolution
    left = _contenders(by_words) if referral.by_words else reference.referents
    findings = [
        *teller.of_match(by_words.match, left, _given(named, by_words.match, teller)),
        *_unchecked(by_words, teller),
        *_from_other_views(by_words, reference, teller),
        *_preferences(named, left, teller),
        teller.conclusion(reference.referents, reference.outcome, referral.resolution.probabilities["found"]),
        *([teller.finding("ban", "forbidden", reference.referents)] if named.is_refused else []),
    ]
    yield Search(WORDING.role(named.role), named.phrase, tuple(findings))
    yield from _landmark_searches(by_words.match, reference.read_in.context, teller)


def _landmark_searches(matched: Match, context: Context, teller: "_Teller") -> Iterator[Search]:
    least = GLIMPSED if context.is_perceived else PRESENT
    for landmark in _landmarks_in(matched):
        chances = landmark.contending
        meant = _things(landmark, chances >= max(LIKELY * chances.max(initial=0), least))
        findings = [*teller.of_match(landmark, meant), teller.conclusion(meant)]
        yield Search(WORDING.role("goal"), _echo(landmark.description), tuple(findings))


def _given(named: _Named, matched: Match, teller: "_Teller") -> list[Finding]:
    """What the things were first narrowed to, where that was by a question or by pointing, and not by a noun."""
    state, among = named.reference.read_in, matched.description.among
    asked_about = questions.contenders(state.memory) if named.was_asked_for else ()
    if among is None or not (asked_about and among.issubset(asked_about)):
        return [teller.finding("gesture", "left", matched.found.entities)] if named.is_chosen else []
    things = [state.scene.by_id[one] for one in asked_about if one in state.scene.by_id]
    findings = [teller.finding("question", "left", things)]
    if refused := [thing for thing in things if thing.id not in among]:
        findings.append(teller.finding("gesture" if named.is_chosen else "answer", "ruled out", refused))
    return findings


def _landmarks_in(matched: Match) -> Iterator[Match]:
    """Those that are already settled, as a command's source is, were not looked for."""
    for landmark in matched.landmarks:
        if landmark.description.among is None or landmark.description.is_modified:
            yield landmark
            yield from _landmarks_in(landmark)


def _contenders(resolution: Resolution) -> list[Entity]:
    """Those that the words leave a choice between."""
    likely = (entity for entity, fit in resolution.candidates if fit >= LIKELY)
    return list({entity.id: entity for entity in (*resolution.referents(resolution.outcome()), *likely)}.values())


def _unchecked(resolution: Resolution, teller: "_Teller") -> Iterator[Finding]:
    """The words that were never a step of the narrowing."""
    matched = resolution.match
    of_steps = matched.unused[matched.trail[0].unused : matched.trail[-1].unused]
    for words in resolution.unheard:
        if words not in of_steps and words in (*matched.unused, *matched.description.unheard):
            yield teller.finding("part", "unchecked", [], words)


def _from_other_views(resolution: Resolution, reference: Reference, teller: "_Teller") -> Iterator[Finding]:
    others = {one for ids in resolution.by_convention.values() for one in ids} - {*resolution.best_ids}
    if rivals := [thing for thing in reference.referents if thing.id in others]:
        yield teller.finding("viewpoint", "may match", rivals)


def _preferences(named: _Named, contenders: Sequence[Entity], teller: "_Teller") -> Iterator[Finding]:
    """What chose among the things that the words left."""
    referral, state = named.reference.referral, named.reference.read_in
    if referral.by_words is None:
        return
    if not referral.passed_over:
        yield teller.finding("conversation", "left", named.reference.referents)
    passed = [thing for thing in contenders if thing.id in referral.passed_over]
    banned = named.banned | state.memory.forbidden | closed_off(state)
    if forbidden := [thing for thing in passed if thing.id in banned]:
        yield teller.finding("ban", "ruled out", forbidden)
    if unsuited := [thing for thing in passed if thing.id not in banned]:
        yield teller.finding("act", "less likely", unsuited)


def _is_recalled(change: Change) -> bool:
    """Whether it leaves out things that only the conversation names, as "another cup" does."""
    return any(isinstance(one, Description) and one.among and not one.words for one in change.spoken)


def _things(matched: Match, flags: Flags) -> list[Entity]:
    """Where the candidates are groups, their members."""
    chosen, members = compress(matched.found.entities, flags), matched.members or {}
    return list({thing.id: thing for one in chosen for thing in members.get(one.id, (one,))}.values())


def _flags(matched: Match, ids: Collection[str]) -> Flags:
    members = matched.members or {}
    groups = (members.get(one.id, (one,)) for one in matched.found.entities)
    return np.array([all(thing.id in ids for thing in group) for group in groups], dtype=bool)


class _Teller:
    """Words the findings. A thing has the name that it has in the scene as it is shown."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._namer = scene, Namer(scene.entities, scene)

    def of_match(self, matched: Match, left: Sequence[Entity], given: Sequence[Finding] = ()) -> Iterator[Finding]:
        """What is `given` stands in for what the noun matched."""
        ids = {thing.id for thing in left}
        are_left = _flags(matched, ids)
        yield from given or self._of_noun(matched, in_the_running(matched, are_left))
        for words, bear_them in matched.printed.items():
            yield self.finding("print", "matched", _things(matched, bear_them), words)
        for change in changes_in(matched, are_left):
            things = _things(matched, change.things)
            if matched.members and things and not (things := [one for one in things if one.id not in ids]):
                continue  # they are only smaller groups within the one that is meant
            if not _is_recalled(change):
                yield self.finding(change.cause, change.effect, things, WORDING.parts(change.spoken))
            elif things:
                yield self.finding("conversation", change.effect, things)

    def conclusion(self, left: Sequence[Entity], outcome: Outcome | None = None, chance: float = 0) -> Finding:
        text = WORDING.conclusion(self._listed(left), outcome, chance)
        return Finding("all", "", "left", _first_ids(left), len(left), text)

    def finding(self, cause: Cause, effect: Effect, things: Sequence[Entity], words: str = "") -> Finding:
        text = WORDING.finding(cause, words, effect, self._listed(things))
        return Finding(cause, words, effect, _first_ids(things), len(things), text)

    def _of_noun(self, matched: Match, running: Flags) -> Iterator[Finding]:
        if matched.description.among is not None:
            yield self.finding("conversation", "left", _things(matched, running))
            return
        noun = WORDING.noun(matched.description)
        if matched.found.searched:
            yield self.finding("search", "none", [], noun)
        is_likely = matched.kind_fit >= LIKELY if noun else running
        likely, doubtful = _things(matched, running & is_likely), _things(matched, running & ~is_likely)
        if likely or not doubtful:
            yield self.finding("noun", "matched", likely, noun)
        if doubtful:
            yield self.finding("noun", "may match", doubtful, noun)

    def _listed(self, things: Sequence[Entity]) -> str:
        if len(things) > MOST_NAMED and len({thing.label for thing in things}) == 1:
            return WORDING.several(len(things), ENGLISH.nouns.name_of(things[0].label))
        first = things if len(things) <= MOST_NAMED + 1 else things[:MOST_NAMED]
        return WORDING.things([(self._phrase(one), ENGLISH.nouns.name_of(one.label)) for one in first], len(things))

    def _phrase(self, thing: Entity) -> str:
        """Nothing, for what the scene does not list: a faint detection, or a thing beyond the picture."""
        listed = self._scene.by_id.get(thing.id)
        return self._namer.phrase(listed) if listed else ""


def _first_ids(things: Sequence[Entity]) -> tuple[str, ...]:
    return tuple(thing.id for thing in things[:MOST_IDS])
