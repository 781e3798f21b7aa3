"""First part: which things could be meant by a noun."""
