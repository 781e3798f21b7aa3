"""The reply to a user's question, with what it amounts to."""

from dataclasses import dataclass

from whichone.dialogue.acts import Reference
from whichone.dialogue.replies.references import reply_to_reference
from whichone.language import ENGLISH


@dataclass(frozen=True)
class Response:
    text: str
    is_known: bool = True  # false if it admits that the scene does not say
    protests_at: Reference | None = None  # a phrase of the question, in place of an answer


CANNOT_TELL = Response(ENGLISH.wording.cannot_tell, is_known=False)
CANNOT_ANSWER = Response(ENGLISH.wording.cannot_answer, is_known=False)


def protest(reference: Reference) -> Response:
    return Response(reply_to_reference(reference), protests_at=reference)
