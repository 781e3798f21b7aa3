"""Conversation: `interpret` a line as an act, `reply` to the act, and `update` the state with it."""

from whichone.dialogue.interpreting import interpret, interpret_pointing
from whichone.dialogue.replying import reply
from whichone.dialogue.state import State
from whichone.dialogue.updating import update

__all__ = ["State", "interpret", "interpret_pointing", "reply", "update"]
