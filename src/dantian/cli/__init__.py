"""The command line: parse, call, render. Heavy imports wait for the command that needs them."""
