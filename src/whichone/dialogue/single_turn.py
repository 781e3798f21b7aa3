"""A phrase or a command that stands alone, with no talk before or after it."""

from dataclasses import replace

from whichone.dialogue.acts import Reference
from whichone.dialogue.commands.plan import Plan
from whichone.dialogue.heard import Heard
from whichone.dialogue.hearing import hear, subject_of
from whichone.dialogue.replies.references import reply_to_request
from whichone.dialogue.replies.replying import excused, reply, with_what_else_was_heard
from whichone.dialogue.speech_guesses import Said, hear_best
from whichone.dialogue.state import State
from whichone.language import ENGLISH


def commanded(said: Said, state: State) -> tuple[Heard, str]:
    """What the line does, and the reply. No statement can be noted, nor asked about later."""
    alone = replace(state, is_alone=True)
    heard = hear_best(said, lambda line: hear(line, alone))
    if heard.meaning.statements and not (heard.meaning.acts or heard.meaning.query):
        return heard, ENGLISH.wording.nothing_to_do
    return heard, reply(replace(heard, earlier=(), unsettled=None))


def pointed_at(said: Said, state: State) -> tuple[tuple[Reference, ...], str, Heard]:
    """What a phrase denotes, or what a command or a question is about; the reply; and how the line was taken."""
    alone = replace(state, is_alone=True)
    heard = hear_best(said, lambda line: hear(line, alone, subject_of), only_things=True)
    subject = heard.subject
    if isinstance(plan := heard.last, Plan) and subject:
        subject = tuple(_as_a_phrase(one, plan, state) for one in subject)
    elif not isinstance(heard.last, Reference):
        return subject, reply(Heard(heard.last, meaning=heard.meaning)), heard
    spoken = [one for one in subject if one.outcome != "found"][:1] or subject
    replies = (excused(reply_to_request(one.referral.resolution, one.outcome, one.offer), one) for one in spoken)
    return subject, with_what_else_was_heard(" ".join(replies), replace(heard, rival_bans=())), heard


def _as_a_phrase(reference: Reference, plan: Plan, state: State) -> Reference:
    """A plan's roles are not held to a threshold one by one, nor do they bear the doubts about the whole."""
    held = replace(reference, read_in=replace(reference.read_in, threshold=state.threshold))
    held = held.contested() if plan.request.is_contested else held.doubted(plan.request.sureness)
    return held.having_missed(plan.request.meaning.unheard)
