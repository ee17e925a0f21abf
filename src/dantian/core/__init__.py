"""What every game is made of. Nothing here does I/O or knows a game."""
