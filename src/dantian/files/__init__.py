"""Rosters and exports, as people save them. There is no SQL here."""
