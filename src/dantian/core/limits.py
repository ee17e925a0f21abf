"""The stated limits. Anything past one is refused at once."""

DICE = 100
AMOUNT = 10**30
DECIMALS = 12
NAME = 100
LINE = 4_000
THOUGHT_SECONDS = 2
"""For one move of the computer's, on a server."""
CAST = 500
A_PLAYERS_CAST = 100
FILE_BYTES = 50_000_000
WORK = 10**9
"""Steps of long multiplication that one question of odds may take: about a second's worth."""
REACH = 200
"""How many lines back a veto or an amend can go."""
PROSE = 20_000
LINE_WORK = 20_000
"""The commands that one line may decide, and the changes that it may make."""
