"""Ki in a thread audit."""
