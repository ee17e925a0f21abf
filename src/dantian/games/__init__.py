"""The built-in games. Each is found through the `dantian.games` entry point, like any other."""
