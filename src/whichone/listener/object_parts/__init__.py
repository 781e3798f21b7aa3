"""Parts of things, such as the handle of a mug: find the whole, zoom in on it, and box the part."""
