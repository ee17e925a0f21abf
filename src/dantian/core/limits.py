"""The stated limits. Anything past one is refused at once."""

DICE = 100
AMOUNT = 10**30
DECIMALS = 12
NAME = 100
LINE = 4_000
CAST = 500
FILE_BYTES = 50_000_000
