"""The table: whole lines, the log, undo, veto, preview and seats. Pure, for any game."""
