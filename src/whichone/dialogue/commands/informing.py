"""The reply to a question from the user."""

from dataclasses import replace

from whichone.core.description import EVERY, Description
from whichone.core.scene import Entity
from whichone.dialogue.acknowledging import reply_to_reference
from whichone.dialogue.acts import Reference
from whichone.dialogue.commands.plan import Inquiry
from whichone.dialogue.commands.reporting import called
from whichone.dialogue.referring import meaning_of
from whichone.dialogue.state import State
from whichone.dialogue.views import changes
from whichone.language import ENGLISH
from whichone.speaker.properties import colours_of
from whichone.speaker.whereabouts import whereabouts

WORDING = ENGLISH.wording


def reply_to_inquiry(inquiry: Inquiry) -> str:
    query, about, state = inquiry.query, inquiry.about, inquiry.read_in
    if query.form == "changes":
        changed = changes(next(iter(state.earlier_views), state.scene), state.scene)
        return ENGLISH.replies.changes([one.label for one in changed.new], [one.label for one in changed.gone])
    if query.form == "other" or about is None or about.reference is None:
        return WORDING.cannot_answer
    reference, things = about.reference, about.reference.referents
    if query.form == "whether" and things and reference.meaning.resolution.description.use:
        return _listed(reference)  # "is there anything to eat?"
    if query.form in ("whether", "how many") and things:
        return WORDING.count(len(things), reference.meaning.known, is_yes_or_no=query.form == "whether")
    if query.form == "what" and reference.outcome != "ambiguous" and not reference.absence:
        return _listed(reference)
    if reference.outcome != "found":
        return (
            WORDING.denial(reply_to_reference(reference)) if query.form == "whether" else reply_to_reference(reference)
        )
    if query.form == "where":
        return WORDING.whereabouts(called([about]), len(things) > 1, whereabouts(things, state.context))
    if query.claim:
        return _verdict(query.claim.readings, things, state)
    if len(things) > 1:
        return WORDING.cannot_tell
    if query.form == "colour":
        return WORDING.colour(Description(colours=colours_of(things[0], state.context)))
    return WORDING.owner(_owner(things[0], state))


def _listed(reference: Reference) -> str:
    if reference.meaning.resolution.shortfall().absent_landmark:
        return reply_to_reference(reference)
    if reference.meaning.resolution.unheard:
        return WORDING.cannot_tell
    labels = [one.label for one in reference.referents if not ENGLISH.nouns.is_structure(one.label)]
    return WORDING.listed(labels, reference.meaning.said.relations)


def _verdict(claims: tuple[Description, ...], things: list[Entity], state: State) -> str:
    """A scene that lists no state of a thing does not show that it is off, or shut."""
    if not claims:
        return WORDING.cannot_tell
    claim = replace(claims[0], determiner=EVERY)
    resolution = meaning_of([claim], state).resolution
    fitting = {entity.id for entity in resolution.referents(resolution.outcome())}
    is_so = all(thing.id in fitting for thing in things)
    is_denied = any(ENGLISH.qualities.is_denied(word, thing, ()) for word in claim.attributes for thing in things)
    is_unknown = bool(claim.attributes) and not (is_so or is_denied)
    is_about_owner = claim.owner and any(_owner(thing, state) is None for thing in things)
    if resolution.unheard or is_unknown or is_about_owner or not (claim.is_modified or claim.owner):
        return WORDING.cannot_tell
    return WORDING.verdict(is_so)


def _owner(thing: Entity, state: State) -> str | None:
    facts = (fact for note in reversed(state.memory.notes.get(thing.id, ())) for fact in note.said)
    listed = thing.attributes.get("owner")
    stated = next((fact.subject for fact in facts if ENGLISH.facts.names_an_owner(fact)), None)
    return stated or (listed if isinstance(listed, str) else None)
