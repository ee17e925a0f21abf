"""Who owes what, and the moves to offer."""
