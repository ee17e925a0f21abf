"""The live web table and its JSON API."""
