"""Conversation: `hear` a line as an act, `reply` to the act, and `update` the state with it."""

from whichone.dialogue.hearing import Line, hear
from whichone.dialogue.interpreting import interpret_pointing
from whichone.dialogue.replies.replying import reply
from whichone.dialogue.state import State
from whichone.dialogue.updating import update

__all__ = ["Line", "State", "hear", "interpret_pointing", "reply", "update"]
