"""Templates, scripts and styles, and what fills them. There is no server here."""
