"""Proposals and evidence where things are placed in metres."""
