"""What whichone says back. These modules choose the content, and the language words it."""
