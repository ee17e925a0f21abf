"""Computer players: one search, and all that is made of it."""
