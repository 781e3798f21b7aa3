"""The listener with words round it: agents, answers and replies."""
