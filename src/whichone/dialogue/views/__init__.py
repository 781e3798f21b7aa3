"""Keep track of things from one view of the scene to the next."""
