"""Loose speech: tidy the words, mark the spans, choose the target, and attach the rest. No word can veto."""
