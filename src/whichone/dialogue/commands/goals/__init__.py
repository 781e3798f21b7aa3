"""From the words of a goal to the spot where a thing is to end up."""
