"""Boleda, Padó and Baroni (2016): listeners that learn to point or protest. docs/study-pointing.md is the guide."""
