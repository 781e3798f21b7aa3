"""A click in a photo: the things that lie under it, listed or not, and which of them is meant."""
