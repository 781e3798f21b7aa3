"""Conversation: `interpret` a line as an act, `reply` to the act, and `update` the state with it."""
