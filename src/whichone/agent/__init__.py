"""The public face: Agent, Conversation and their results."""
