"""The reply to a question from the user."""

from dataclasses import replace

from whichone.core.description import EVERY, THE, Description
from whichone.core.scene import Entity
from whichone.dialogue.acknowledging import reply_to_reference
from whichone.dialogue.acts import Reference
from whichone.dialogue.commands.plan import Inquiry
from whichone.dialogue.commands.reporting import called
from whichone.dialogue.recalling import are_out_of_view, last_place
from whichone.dialogue.referring import referral_of
from whichone.dialogue.state import State
from whichone.language import ENGLISH
from whichone.speaker.properties import colours_of

WORDING = ENGLISH.wording


def reply_to_inquiry(inquiry: Inquiry) -> str:
    query, about, state = inquiry.query, next(iter(inquiry.subject), None), inquiry.read_in
    if query.form == "which":
        unsettled = [role.reference for role in inquiry.subject if role.reference and role.outcome != "found"]
        if unsettled:
            return reply_to_reference(unsettled[0])
        return WORDING.whereabouts(called(inquiry.subject), True, None)
    if query.form == "changes":
        return ENGLISH.replies.changes(state.memory.sightings.new_labels, state.memory.sightings.gone_labels)
    if query.form == "other" or about is None or about.reference is None:
        return WORDING.cannot_answer
    reference, things = about.reference, about.reference.referents
    if query.form == "whether" and things and reference.referral.resolution.description.use:
        return _listed(reference)  # "is there anything to eat?"
    if query.form in ("whether", "how many") and reference.referral.resolution.unheard and things:
        return WORDING.cannot_tell
    if query.form in ("whether", "how many") and things:
        return WORDING.count(len(things), reference.referral.known, is_yes_or_no=query.form == "whether")
    if query.form == "what" and not reference.absence:
        return _listed(reference)
    if reference.outcome != "found":
        return (
            WORDING.denial(reply_to_reference(reference)) if query.form == "whether" else reply_to_reference(reference)
        )
    if query.form == "where":
        return _located(called([about]), reference)
    if query.claim:
        return _verdict(query.claim, things, state)
    if len(things) > 1:
        return WORDING.cannot_tell
    if query.form == "colour":
        return WORDING.colour(Description(colours=colours_of(things[0], state.context)))
    return WORDING.owner(_owner(things[0], state))


def _located(phrase: str, reference: Reference) -> str:
    """The answer does not also serve to name the thing, as in "the book on the shelf is on the shelf"."""
    things = reference.referents
    where = last_place(things, reference.read_in)
    landmarks = [part.type for part in where.parts() if part.type] if where else []
    if len(things) == 1 and any(f" {noun} " in f"{phrase} " for noun in landmarks):
        known = reference.referral.known
        noun = known.type or ENGLISH.nouns.name_of(things[0].label)
        phrase = ENGLISH.realise(Description(type=noun, colours=known.colours))
    if are_out_of_view(things, reference.read_in):
        return WORDING.last_seen(phrase, where)
    return WORDING.whereabouts(phrase, len(things) > 1, where)


def _listed(reference: Reference) -> str:
    if reference.referral.resolution.shortfall().absent_landmark:
        return reply_to_reference(reference)
    if reference.referral.resolution.unheard:
        return WORDING.cannot_tell
    labels = [one.label for one in reference.referents if not ENGLISH.nouns.is_structure(one.label)]
    return WORDING.listed(labels, reference.referral.said.relations)


def _verdict(claim: Description, things: list[Entity], state: State) -> str:
    """A scene that lists no state of a thing does not show that it is off, or shut."""
    ids = frozenset(thing.id for thing in things)
    if claim.ranks:  # it is the biggest only among its like
        asked = replace(claim, type=ENGLISH.nouns.name_of(things[0].label), determiner=THE)
    else:
        asked = replace(claim, among=ids, determiner=EVERY)
    resolution = referral_of(asked, state).resolution
    is_about_owner = claim.owner and any(_owner(thing, state) is None for thing in things)
    if resolution.unheard or is_about_owner or not claim.is_modified:
        return WORDING.cannot_tell
    return WORDING.verdict(ids <= {entity.id for entity in resolution.referents(resolution.outcome())})


def _owner(thing: Entity, state: State) -> str | None:
    facts = (fact for note in reversed(state.memory.notes.get(thing.id, ())) for fact in note.said)
    listed = thing.attributes.get("owner")
    stated = next((fact.subject for fact in facts if ENGLISH.facts.names_an_owner(fact)), None)
    return stated or (listed if isinstance(listed, str) else None)
