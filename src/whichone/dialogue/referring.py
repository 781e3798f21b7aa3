"""What a description refers to, given what has been said."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from whichone.core.description import RELATED, THE, Description, Determiner
from whichone.dialogue import own_names
from whichone.dialogue.binding import bind, of_kind, shortens
from whichone.dialogue.memory import Note
from whichone.dialogue.request import Ids
from whichone.dialogue.state import State
from whichone.dialogue.views.identity_doubts import Taken, resolve_in_doubt
from whichone.language import ENGLISH
from whichone.listener.conventions import Habits
from whichone.listener.evidence.gestures import as_pointed
from whichone.listener.resolution import Resolution, resolve

_RECENT = 3  # things


@dataclass(frozen=True)
class Referral:
    """What a phrase has been found to mean."""

    resolution: Resolution
    said: Description  # as this line put it
    known: Description  # all that has been said of the thing's looks and place while singling it out
    note: Note | None = None
    borrows_noun: bool = False  # the type in `said` is that of an earlier turn
    is_correction: bool = False  # the last turn meant this, and not what it found
    habits: Habits | None = None  # as the answer to a question has shown them to be
    is_no_help: bool = False  # an answer that ruled nothing out, as "yes" does to "this or that?"
    numbers: tuple[Ids, ...] = ()  # what "1", "2" and so on meant in the question that it answers
    rejects_all: bool = False  # of what a question offered
    by_words: Resolution | None = None  # where the words left a choice, which the talk or the act has then made
    is_by_own_name: bool = False  # the words are a name that whichone has given to the thing
    passed_over: frozenset[str] = frozenset()  # in that choice, as forbidden or as unsuited to the act
    taken: Taken = field(default_factory=dict)  # the things that are known again only by their looks
    verdicts: Mapping[str, str | None] = field(default_factory=dict)  # on those, in an answer: None for "not that one"


def referral_of(said: Description, state: State, note: Note | None = None) -> Referral:
    said = as_pointed(said) if state.context.gesture else said
    bound = bind(said, state)
    resolution, taken = resolve_in_doubt(bound, state)
    bearer = own_names.bearer_of(bound, state)
    if bearer and not _is_sure_of(bearer, resolution, state):
        return _by_own_name(bearer, said, state, note)
    if resolution.match.unseen_part:  # what is offered is the whole, and no earlier talk can settle for that
        return Referral(resolution, said, _visible(resolution.description), note)
    if resolution.outcome() == "ambiguous" and (meant := _meant_by_pact(resolution, said, state)):
        by_pact, taken = resolve_in_doubt(Description(THE, bound.type, among=frozenset([meant])), state)
        return Referral(by_pact, said, _visible(bound), note, by_words=resolution, taken=taken)
    return Referral(resolution, said, _visible(bound), note, taken=taken)


def picked(ids: Iterable[str], known: Description, state: State, note: Note | None, take: Determiner = THE) -> Referral:
    """The things are given, and no words were needed."""
    resolution = resolve(Description(take, known.type, among=frozenset(ids)), state.context)
    return Referral(resolution, Description(), known, note)


def narrowed(said: Description, known: Description, ids: Ids, state: State, note: Note | None) -> Referral | None:
    """The description applied to these things alone. None if it fits none of them."""
    bound = bind(replace(said, type=said.type or known.type), state)
    allowed = ids if bound.among is None else bound.among.intersection(ids)
    resolution = resolve(replace(bound, among=of_kind(said.type, allowed, state)), state.context)
    if resolution.outcome() == "missing":
        return None
    return Referral(resolution, said, _visible(bound).plus(known), note)


def widened(said: Description, known: Description, state: State, note: Note | None) -> Referral:
    """The description applied to all things of the known type."""
    typed = replace(said, type=said.type or known.type)
    to_echo = ENGLISH.realise.undetermined(_visible(typed))
    return referral_of(replace(typed, words=to_echo), state, note)


def _is_sure_of(entity_id: str, resolution: Resolution, state: State) -> bool:
    return resolution.outcome(state.least_for_ready) == "found" and resolution.best_ids == (entity_id,)


def _by_own_name(bearer: str, said: Description, state: State, note: Note | None) -> Referral:
    """A name is no evidence of what a thing is. So where the user has set a risk, the thing has to be confirmed."""
    referral = replace(picked([bearer], _visible(said), state, note), said=said, is_by_own_name=True)
    if not (state.caution or state.threshold):
        return referral
    return replace(referral, resolution=replace(referral.resolution.doubted(0.5), must_ask=True))


def _meant_by_pact(resolution: Resolution, said: Description, state: State) -> str | None:
    """The one contender of whose earlier name this is a shortened form, or that "this cup" points back to."""
    memory, description = state.memory, resolution.description
    if description.determiner != THE or description.among is not None or state.context.gesture:
        return None
    if not (description.says_which or said.demonstrative):  # an "it" that has lost its antecedent shortens no name
        return None
    contenders = [entity.id for entity in resolution.referents("ambiguous")]
    in_focus = [one for one in contenders if said.demonstrative and one in memory.focus]
    if said.demonstrative and not in_focus:  # "that book" is the one that was named last
        in_focus = [one for one in memory.pacts if one in contenders and said.type][-1:]
    named = [one for one in contenders if memory.settled.get(one) and shortens(description, one, state)]
    if state.has_a_robot:  # in the course of a job everything gets named, so only a recent name counts
        named = [one for one in named if one in (*memory.focus, *[*memory.pacts][-_RECENT:])]
    meant = in_focus or named
    return meant[0] if len(meant) == 1 else None


def _visible(description: Description) -> Description:
    """The part that could name the thing again, whatever is said in between."""

    def is_free(landmark: Description | None) -> bool:
        return landmark is None or all(part.among is None for part in landmark.parts())

    return Description(
        type=description.type,
        colours=description.colours,
        attributes=description.attributes,
        relations=tuple(
            one for one in description.relations if one.name != RELATED and all(map(is_free, one.landmarks))
        ),
        ranks=tuple(rank for rank in description.ranks if is_free(rank.landmark)),
        measures=tuple(measure for measure in description.measures if is_free(measure.than)),
        number=description.number,
        owner=description.owner,
        stance=description.stance,
    )
