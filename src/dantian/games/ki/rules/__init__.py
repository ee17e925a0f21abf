"""One file a topic: its rules, commands and decisions together."""
