"""Dialogue corpora: our own format, published corpora in their own layouts, and users' transcripts."""
