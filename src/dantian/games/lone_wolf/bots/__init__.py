"""Ways of playing with nobody at the table."""
