"""What a line means, with no scene."""

from whichone.core.errors import InputError
from whichone.core.meaning import Meaning
from whichone.language import ENGLISH


def read(text: str) -> Meaning:
    """Find the likeliest meaning of a line. `point`, `command` and `Conversation.hear` take that in place of text.

    Args:
        text: A phrase, a command, a question, a statement or an answer, in English.

    Returns:
        Its acts and things, and the words that could not be used.

    Example:
        whichone.read("don't touch the kettle").acts[0].mood  # 'ban'
    """
    if not isinstance(text, str):
        raise InputError(f"a line is text, not {type(text).__name__}")
    ENGLISH.read.check(text, "line")
    return ENGLISH.read(text)[0].meaning
