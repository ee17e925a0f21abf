"""What is drawn of the state."""
