"""The log, with every secret in it. Nothing above the table and the store imports this."""
