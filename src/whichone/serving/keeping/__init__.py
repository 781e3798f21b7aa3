"""Scenes and conversations that a long-running process holds for its clients, within bounds."""
