"""Tell the faults of a data set from whichone's own failures, and let a person review them."""
