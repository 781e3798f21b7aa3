"""The values that every other layer shares. NumPy at most."""
