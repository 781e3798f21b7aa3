"""How the names for things shorten and settle in reference games."""
