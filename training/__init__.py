"""All that makes the shipped weights. It is no part of the wheel."""
