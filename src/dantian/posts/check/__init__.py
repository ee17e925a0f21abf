"""Refereeing the lines of those posts."""
