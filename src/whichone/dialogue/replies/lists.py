"""The answer to a question about all the things that fit: what they are, how many, and whether there are any."""

from collections.abc import Sequence
from dataclasses import replace

from whichone.core.description import Description
from whichone.core.meaning import Form
from whichone.core.scene import Entity
from whichone.dialogue.acts import Reference
from whichone.dialogue.replies.last_seen import are_out_of_view, in_and_out_of_view
from whichone.dialogue.replies.references import last_seen
from whichone.dialogue.replies.responses import CANNOT_TELL, Response, protest
from whichone.language import ENGLISH
from whichone.listener.areas import areas_in
from whichone.listener.context import Context
from whichone.speaker.looks import by_looks

WORDING = ENGLISH.wording

_DOUBT = 0.3
_FEW = 6  # things, which a list tells apart


def response_about_all(form: Form, reference: Reference) -> Response:
    """For "what", "how many" and "whether"."""
    resolution, said, context = reference.referral.resolution, reference.referral.said, reference.read_in.context
    things = _worth_naming(reference)
    if reference.absence or resolution.shortfall().absent_landmark:
        return _denied(form, reference)
    if resolution.unheard and (things or form == "what"):
        return CANNOT_TELL
    if form == "whether" and things and resolution.description.type and is_a_guess(reference):
        return replace(CANNOT_TELL, text=f"{CANNOT_TELL.text} {_listed(things, reference)}")
    is_of_any_kind = resolution.description.type is None
    if form == "what" or (form == "whether" and (is_of_any_kind or (things and resolution.description.use))):
        seen = _listed(things, reference)
        return Response(WORDING.answered(bool(things), seen) if form == "whether" else seen)
    if form == "whether" and are_out_of_view(things, reference.read_in):
        return Response(last_seen(things, reference.referral.known, reference.read_in))
    if things:
        return Response(WORDING.count(len(things), replace(said, type=resolution.description.type), form == "whether"))
    is_whole = not (context.is_perceived or context.scene.source.is_partial)
    return Response(WORDING.none) if form == "how many" and is_whole else _denied(form, reference)


def phrases_for(things: Sequence[Entity], context: Context) -> list[str]:
    """ "An apple", but "the red block" where there are others. Many things are only counted."""
    areas = areas_in(context.scene)
    if things and all(map(areas.has, things)):
        return [WORDING.area(areas.name_of(area)) for area in things]
    looks = [by_looks(thing, context) for thing in things] if len(things) <= _FEW else []
    plain = [Description(type=ENGLISH.nouns.name_of(thing.label)) for thing in things]
    return WORDING.inventory(
        [own if own.is_modified else bare for own, bare in zip(looks or plain, plain, strict=True)]
    )


def _listed(things: Sequence[Entity], reference: Reference) -> str:
    """What is in view, and then what is only remembered."""
    state, relations = reference.read_in, reference.referral.said.relations
    groups = [group for group in in_and_out_of_view(things, state) if group] or [[]]
    lists = (WORDING.listed(phrases_for(own, state.context), relations, are_out_of_view(own, state)) for own in groups)
    return " ".join(lists)


def is_a_guess(reference: Reference) -> bool:
    """A screwdriver may be what is meant by "a drill", but that is no reason to say that there is one."""
    resolution = reference.referral.resolution
    return not reference.read_in.context.is_perceived and resolution.probabilities["missing"] > _DOUBT


def _denied(form: Form, reference: Reference) -> Response:
    response = protest(reference)
    return replace(response, text=WORDING.denial(response.text)) if form == "whether" else response


def _worth_naming(reference: Reference) -> list[Entity]:
    """Not the floor; nor the table that the landmark stands on, unless nothing else is under that."""
    resolution, context = reference.referral.resolution, reference.read_in.context
    if resolution.description.type:
        return reference.referents
    things = [one for one in reference.referents if not ENGLISH.nouns.is_structure(one.label)]
    if not context.scene.is_room:
        return things
    landmarks = (
        thing
        for match in resolution.match.landmarks
        for thing, chance in zip(match.found.entities, match.contending, strict=True)
        if chance >= 0.5
    )
    below = (one for landmark in landmarks for one in context.room.under(landmark))
    surfaces = {one.id for one in below if ENGLISH.nouns.is_furniture(one.label)}
    others = [one for one in things if one.id not in surfaces]
    is_under = any(relation.name == "under" for relation in resolution.description.relations)
    return others or (things if is_under else [])
