"""What can plainly be said of things in a room, by the relations and scales that the listener hears."""
