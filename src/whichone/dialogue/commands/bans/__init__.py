"""What the user has forbidden: how it limits orders, how long it holds, and how it is lifted."""
