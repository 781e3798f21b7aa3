"""Readers from outside: a function of the user's, or a language model behind a server."""
