"""Second part: how well each of them fits the rest of a description."""
