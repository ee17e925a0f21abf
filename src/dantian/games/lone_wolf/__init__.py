"""Imbalances in Lone Wolf Fists."""
