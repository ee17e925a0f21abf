"""The commands of every game."""
