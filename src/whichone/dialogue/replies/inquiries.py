"""The reply to a question from the user."""

from dataclasses import replace

from whichone.core.description import EVERY, THE, Description, Relation
from whichone.core.scene import Entity
from whichone.dialogue.acts import Reference
from whichone.dialogue.commands.plan import Inquiry, Role
from whichone.dialogue.commands.tuning import SURENESS
from whichone.dialogue.referring import referral_of
from whichone.dialogue.replies.last_seen import are_out_of_view, last_place
from whichone.dialogue.replies.lists import is_a_guess, phrases_for, response_about_all
from whichone.dialogue.replies.orders import called
from whichone.dialogue.replies.references import reply_to_reference
from whichone.dialogue.replies.responses import CANNOT_ANSWER, CANNOT_TELL, Response, protest
from whichone.dialogue.state import State
from whichone.language import ENGLISH
from whichone.listener.attributes import is_held
from whichone.speaker.looks import by_looks
from whichone.speaker.properties import colours_of

WORDING = ENGLISH.wording

_FEW = 3  # things, whose places are said one by one


def reply_to_inquiry(inquiry: Inquiry) -> str:
    """What was not followed may have changed the question, so the answer owns up to it."""
    response, unheard = response_to(inquiry), inquiry.request.meaning.unheard
    if unheard and response != CANNOT_ANSWER:
        return f"{WORDING.not_followed(unheard[0])} {response.text}"
    return response.text


def response_to(inquiry: Inquiry) -> Response:
    query, about, state = inquiry.query, next(iter(inquiry.subject), None), inquiry.read_in
    if query.form == "which":
        unsettled = [role.reference for role in inquiry.subject if role.reference and role.outcome != "found"]
        return (
            protest(unsettled[0]) if unsettled else Response(WORDING.whereabouts(called(inquiry.subject), True, None))
        )
    if query.form == "changes":
        return Response(ENGLISH.replies.changes(*state.memory.sightings.changed_labels))
    if query.form == "other" or about is None or about.reference is None:
        return CANNOT_ANSWER
    reference, things = about.reference, about.reference.referents
    if query.form in ("what", "how many", "whether"):
        return response_about_all(query.form, reference)
    if reference.outcome != "found":
        return protest(reference)
    if query.form == "where" and is_a_guess(reference):
        return protest(reference.doubted(SURENESS["guess"]))
    if query.form == "where":
        return Response(_whereabouts(about, reference))
    if query.claim:
        return _verdict(query.claim, things, state)
    if query.form == "colour":
        colours = [colours_of(thing, state.context) for thing in things]
        return Response(WORDING.colour(colours), is_known=all(colours))
    if len(things) > 1:
        return CANNOT_TELL
    owner = _owner(things[0], state)
    return Response(WORDING.owner(owner), is_known=owner is not None)


def _whereabouts(about: Role, reference: Reference) -> str:
    """Of each of a few things alone, if their looks tell them apart or they are in no one place."""
    things, state = reference.referents, reference.read_in
    if (
        len(things) > _FEW
        and any(are_out_of_view([thing], state) for thing in things)
        and not last_place(things, state)
    ):
        return reply_to_reference(reference)
    looks = [by_looks(thing, state.context) for thing in things] if 1 < len(things) <= _FEW else []
    if looks and (all(one.determiner == THE for one in looks) or last_place(things, state) is None):
        each = zip(things, looks, strict=True)
        return " ".join(_located(ENGLISH.realise(own), own, [thing], state) for thing, own in each)
    return _located(called([about]), reference.referral.known, things, state)


def _located(phrase: str, known: Description, things: list[Entity], state: State) -> str:
    where, is_plural = last_place(things, state), len(things) > 1
    if not is_plural:
        phrase, is_plural = _as_subject(phrase, known, things[0], where)
    if all(map(is_held, things)):
        return WORDING.holding(phrase)
    if are_out_of_view(things, state):
        return WORDING.last_seen(phrase, where)
    return WORDING.whereabouts(phrase, is_plural, where)


def _as_subject(phrase: str, known: Description, thing: Entity, where: Description | None) -> tuple[str, bool]:
    """And whether it is a plural, as "the keys" is. The answer does not also serve to name the thing."""
    name, plural = ENGLISH.nouns.name_of(thing.label), ENGLISH.nouns.plural_name(thing.label)
    own, landmarks = known.type or name, [part.type for part in where.parts() if part.type] if where else []
    if any(f"{phrase} ".count(f" {noun} ") > (noun == own) for noun in landmarks):  # "the book on the shelf is on ..."
        phrase = ENGLISH.realise(Description(type=own, colours=known.colours))
    if plural not in (None, name) and phrase.endswith(f" {name}"):
        return f"{phrase.removesuffix(name)}{plural}", True
    return phrase, plural not in (None, name) and phrase.endswith(f" {plural}")


def _verdict(claim: Description, things: list[Entity], state: State) -> Response:
    """A scene that lists no state of a thing does not show that it is off, or shut."""
    ids = frozenset(thing.id for thing in things)
    if claim.ranks:  # it is the biggest only among its like
        asked = replace(claim, type=ENGLISH.nouns.name_of(things[0].label), determiner=THE)
    else:
        asked = replace(claim, among=ids, determiner=EVERY)
    resolution = referral_of(asked, state).resolution
    is_about_owner = claim.owner and any(_owner(thing, state) is None for thing in things)
    if resolution.unheard and claim.attributes == (WORDING.empty,) and state.scene.is_room:
        return Response(_contents(ids, state))
    if resolution.unheard or is_about_owner or not claim.is_modified:
        return CANNOT_TELL
    is_so = ids <= {entity.id for entity in resolution.referents(resolution.outcome())}
    is_elsewhere = not is_so and any(one.name in ("in", "on") for one in claim.relations)
    return Response(WORDING.verdict(is_so, len(things), last_place(things, state) if is_elsewhere else None))


def _contents(ids: frozenset[str], state: State) -> str:
    """Whether it is empty, as far as things go: a scene does not list what has been poured in."""
    inside = Relation("from", (Description(EVERY, among=ids),))
    resolution = referral_of(Description(EVERY, proform="thing", relations=(inside,)), state).resolution
    return WORDING.contents(phrases_for(resolution.referents(resolution.outcome()), state.context), len(ids))


def _owner(thing: Entity, state: State) -> str | None:
    facts = (fact for note in reversed(state.memory.notes.get(thing.id, ())) for fact in note.said)
    listed = thing.attributes.get("owner")
    stated = next((fact.subject for fact in facts if ENGLISH.facts.names_an_owner(fact)), None)
    return stated or (listed if isinstance(listed, str) else None)
