"""Push hands: a tiny game of our own invention, which shows how to add one to Dantian."""
