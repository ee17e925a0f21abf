"""Multi-element I Chih: the spells of the hsien."""
