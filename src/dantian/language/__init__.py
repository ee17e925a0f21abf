"""The line language: text to commands, and back."""
