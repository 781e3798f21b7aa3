"""The reply to a line, whatever it does."""

from whichone.dialogue.acts import Forget, Reference, Remark
from whichone.dialogue.commands.plan import Inquiry, Permit, Plan
from whichone.dialogue.heard import Heard
from whichone.dialogue.replies.inquiries import reply_to_inquiry
from whichone.dialogue.replies.orders import reply_to_plan, worded
from whichone.dialogue.replies.references import reply_to_reference
from whichone.language import ENGLISH


def reply(act: Heard) -> str:
    if act.rival_guess and isinstance(act.last, Remark) and not act.last.is_understood:
        return with_what_else_was_heard(ENGLISH.wording.say_it_again, act)
    return with_what_else_was_heard(_reply_to_line(act), act)


def with_what_else_was_heard(text: str, act: Heard) -> str:
    """A reply, after the reason why a recogniser's guess is not simply followed."""
    if act.guess is None or act.rival_guess is None:
        return text
    avoided = [step for plan in act.rival_bans for step in worded(plan.prohibitions)]
    return f"{ENGLISH.wording.heard_either(act.guess, act.rival_guess, avoided)} {text}"


def _reply_to_line(act: Heard) -> str:
    match last := act.last:
        case Reference():
            text = reply_to_reference(last)
        case Plan():
            text = reply_to_plan(last)
        case Inquiry():
            text = reply_to_inquiry(last)
        case Remark() if any(isinstance(earlier, Permit) for earlier in act.earlier):
            text = ENGLISH.wording.allowed_again
        case Remark():
            text = ENGLISH.wording.forgotten if Forget() in act.earlier else _reply_to_remark(last)
    if isinstance(last, Reference | Plan):
        text = excused(text, last)
    if act.unsettled:
        return f"{text} {ENGLISH.wording.also_asking(reply_to_reference(act.unsettled))}"
    return text


def excused(text: str, act: Reference | Plan) -> str:
    """A question, after the reason for it if that is a calibration that does not hold here."""
    calibration = act.read_in.context.calibration
    excuse = calibration.excuse if calibration and act.outcome == "ambiguous" else None
    return f"{excuse} {text}" if excuse else text


def _reply_to_remark(remark: Remark) -> str:
    if remark.unoffered:
        return ENGLISH.wording.no_such_option(*remark.unoffered)
    if remark.talk == "help" and remark.actions is not None:
        return f"{ENGLISH.wording.abilities(remark.actions)} {ENGLISH.wording.talk('orders', remark.example_label)}"
    if remark.talk:
        return ENGLISH.wording.talk(remark.talk, remark.example_label)
    if remark.unheard and not remark.is_understood:
        return ENGLISH.wording.not_followed(remark.unheard[0])
    return ENGLISH.replies.all_right if remark.is_understood else ENGLISH.replies.unclear(remark.example_label)
