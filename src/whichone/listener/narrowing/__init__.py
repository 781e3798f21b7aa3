"""The steps by which a description narrows its candidates: looks, places, exclusions and ranks."""
