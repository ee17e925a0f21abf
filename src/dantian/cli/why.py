"""`dantian why`: look up a rule with no table open."""

from typing import Annotated

import typer

from dantian.cli.inputs import REFUSED, fail
from dantian.cli.output import choose_screen
from dantian.core.refusal import Refusal
from dantian.core.registry import game_names
from dantian.language.cursor import quote
from dantian.table.table import Table


def why(
    rule: Annotated[str, typer.Argument(metavar="RULE", help="An id such as ki.budget.")],
) -> None:
    """Explain a rule, and say whether it is the author's or our Reading."""
    games, prefix = game_names(), rule.strip("[").partition(".")[0].casefold()
    refusal = None
    for game in [prefix] if prefix in games else games:
        try:
            choose_screen().ruling(Table(game).play(f"why {quote(rule, always=True)}"))
        except Refusal as error:
            refusal = error
        else:
            return
    fail(str(refusal), REFUSED)
