"""What goes into a block to paste."""
