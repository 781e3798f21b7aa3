"""Many requests at once, and scoring them."""
