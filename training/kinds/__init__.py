"""Fits the model of what things are, which `whichone.language.english.kinds` runs."""
