"""From a saved file to its posts."""
