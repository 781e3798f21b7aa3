"""Acknowledge a phrase, or protest. The language words it."""

from collections.abc import Sequence
from dataclasses import replace
from math import prod

from whichone.core.description import EVERY, THE, Description
from whichone.core.outcome import Outcome
from whichone.core.scene import Entity
from whichone.dialogue.acts import Reference
from whichone.dialogue.replies.absences import Absence, Gone, Lack
from whichone.dialogue.replies.last_seen import in_and_out_of_view, last_place
from whichone.dialogue.replies.offers import Asking, Offer
from whichone.dialogue.replies.unheard_words import admission
from whichone.dialogue.state import State
from whichone.language import ENGLISH
from whichone.listener.context import Context
from whichone.listener.resolution import Resolution, resolve
from whichone.speaker.looks import by_looks
from whichone.speaker.properties import noun_for
from whichone.speaker.questions import MOST_OPTIONS, contrast
from whichone.speaker.unlisted_rivals import can_be_counted

REPLIES = ENGLISH.replies


def reply_to_reference(act: Reference) -> str:
    if act.absence:
        return _absent(act.absence, act)
    if act.outcome == "found":
        return _acknowledgement(act)
    if act.offer and act.offer.asking is Asking.CONFIRM:
        return _confirmation(act.offer)
    if act.offer and act.offer.asking is Asking.UNSURE and act.referral.taken:
        return REPLIES.unsure_if_the_same + _confirmation(replace(act.offer, asking=Asking.CONFIRM))
    return _protest(act.referral.resolution, act.outcome, act.offer)


def reply_to_request(resolution: Resolution, outcome: Outcome, offer: Offer | None) -> str:
    """What to say to a request that stands alone. It echoes no words that were not borne out."""
    if outcome != "found":
        return _protest(resolution, outcome, offer)
    description = Description(type=resolution.description.type) if resolution.unheard else resolution.description
    return _echo(description, [entity.label for entity in resolution.referents(outcome)])


def _echo(said: Description, labels: list[str]) -> str:
    """The user's "my left" is "your left" in the reply."""
    return ENGLISH.wording.turned_round(REPLIES.found(said, labels))


def _acknowledgement(act: Reference) -> str:
    """It names the thing afresh unless the line did, so that the user hears whether it is the right one."""
    referral, labels = act.referral, [entity.label for entity in act.referents]
    said, note = referral.said, referral.note
    shown, unseen = in_and_out_of_view(act.referents, act.read_in)
    if unseen and note is None:
        recalled = last_seen(unseen, referral.known, act.read_in)
        return f"{REPLIES.in_view([thing.label for thing in shown])} {recalled}" if shown else recalled
    if len(labels) > 1:
        return REPLIES.acknowledged_several(labels, is_noted=note is not None)
    if note and note.name:
        return REPLIES.named(note.name.text)
    if referral.is_by_own_name and not note:
        return _echo(said, labels)
    stands_alone = referral.resolution.description == said and said.type is not None and not referral.borrows_noun
    if stands_alone and not (note or said.excluded or said.opener == "which" or referral.resolution.unheard):
        return _echo(referral.resolution.description, labels)
    (thing,), state = act.referents, act.read_in
    which: Description | str | None = state.memory.name_of(thing.id)
    if which is None:
        which = referral.known if stands_alone and note else singled_out(thing, referral.known, state.context)
    return REPLIES.acknowledged(which, is_noted=note is not None)


def last_seen(things: Sequence[Entity], known: Description, state: State) -> str:
    """Where things that are out of view were: one by one, unless they are many or were all in one place."""
    wording, where = ENGLISH.wording, last_place(things, state)
    if len(things) == 1:
        return wording.last_seen(_phrase_for(things[0], known, state), where)
    if where or len(things) > MOST_OPTIONS:
        return wording.last_seen(wording.several([thing.label for thing in things], known.type), where)
    return " ".join(last_seen([thing], known, state) for thing in things)


def _phrase_for(thing: Entity, known: Description, state: State) -> str:
    """One thing that is labelled "keys" is "the keys"."""
    if name := state.memory.name_of(thing.id):
        return REPLIES.name(name)
    phrase, noun = ENGLISH.realise(singled_out(thing, known, state.context)), ENGLISH.nouns.name_of(thing.label)
    plural = ENGLISH.nouns.plural_name(thing.label)
    return phrase.removesuffix(noun) + plural if plural and phrase.endswith(f" {noun}") else phrase


def told_apart(thing: Entity, noun: str | None, context: Context) -> Description:
    looks = by_looks(thing, context) if noun is None and context.likeness is None else Description()
    if looks.is_modified and looks.determiner == THE:
        return looks
    noun = noun or noun_for(thing, context)
    rivals = [other for other in context.scene.entities if other.label == thing.label and other.id != thing.id]
    return contrast(thing, rivals, noun, context) or Description(type=noun)


def singled_out(thing: Entity, known: Description, context: Context) -> Description:
    """By what the user has said of its looks, and by as much more as it takes to tell it from the rest."""
    looks = Description(type=known.type or noun_for(thing, context), colours=known.colours, number=known.number)
    looks = replace(looks, attributes=known.attributes, measures=tuple(one for one in known.measures if one.value))
    if looks.is_modified:
        resolution = resolve(replace(looks, determiner=EVERY), context)
        alike = resolution.referents(resolution.outcome())
        if any(one.id == thing.id for one in alike) and not resolution.unheard:
            rivals = [one for one in alike if one.id != thing.id]
            if not rivals:
                return looks
            further = contrast(thing, rivals, looks.type, context)
            are_marked = all(one.id in context.scene.by_id for one in rivals)
            if further and (are_marked or can_be_counted(further, thing, context.scene)):
                return looks.plus(further)
    return told_apart(thing, known.type, context)


def _absent(absence: Absence, act: Reference) -> str:
    noun, memory = act.referral.resolution.description.type, act.read_in.memory
    match absence:
        case Gone(entity, is_lost):
            return REPLIES.gone(entity.label, memory.name_of(entity.id), reversed(memory.called(entity.id)), is_lost)
        case Lack.RULED_OUT:
            return REPLIES.ruled_out(noun)
        case Lack.NEVER_SAID:
            return REPLIES.never_said(noun)
        case Lack.NEVER_DONE:
            return REPLIES.never_done(noun)
        case Lack.NO_OTHER:
            return REPLIES.no_other(noun)


def _protest(resolution: Resolution, outcome: Outcome, offer: Offer | None) -> str:
    description = resolution.description
    lead = admission(resolution.unheard, [resolution.match])
    if outcome == "ambiguous" and (unseen := resolution.match.unseen_landmark):
        lead += REPLIES.unseen_landmark(unseen)
    if outcome == "ambiguous" and not description.says_which:
        return lead + REPLIES.which_thing
    if offer and description.type and offer.noun is None:
        lead = REPLIES.unsure_of_kind(description.type)
        if not offer.options:
            return lead + REPLIES.which_thing
    if outcome == "ambiguous" and (part := resolution.match.unseen_part):
        if offer and offer.asking is not Asking.WHICH:
            return REPLIES.only_the_whole(description.type, part)
        lead = REPLIES.only_wholes(description.type, part)
    if offer and offer.asking is Asking.UNSURE:
        return lead + _confirmation(replace(offer, asking=Asking.CONFIRM) if lead else offer)
    if offer and offer.asking is Asking.WHICH:
        options = [(option.description, len(option.entities)) for option in offer.options]
        lead = lead or (REPLIES.unsure if _are_doubtful(resolution) else "")
        return lead + REPLIES.which(replace(description, type=offer.noun), len(resolution.referents(outcome)), options)
    if offer and offer.near_miss:
        return REPLIES.near_miss(description, offer.near_miss.kinds, offer.near_miss.differ_otherwise)
    shortfall = resolution.shortfall()
    of_the_kind = len(shortfall.of_the_kind)
    if of_the_kind and shortfall.absent_landmark:
        return REPLIES.no_landmark(description.type, of_the_kind, shortfall.absent_landmark)
    if of_the_kind and shortfall.fitting:
        return REPLIES.too_few(description.type, shortfall.fitting, of_the_kind)
    return REPLIES.none_of_the_kind(description.type)


def _are_doubtful(resolution: Resolution) -> bool:
    """Whether it is more likely than not that even the two best contenders are not both of the kind."""
    matched, offered = resolution.match, {one.id for one in resolution.referents("ambiguous")}
    fits = (fit for thing, fit in zip(matched.found.entities, matched.kind_fit, strict=True) if thing.id in offered)
    return resolution.description.among is None and prod(sorted(fits)[-2:]) < 0.5


def _confirmation(offer: Offer) -> str:
    (option,) = offer.options
    return REPLIES.confirmation(option.description, len(option.entities), offer.noun, offer.asking is Asking.UNSURE)
