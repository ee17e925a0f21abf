"""`dantian why`: look up a rule with no table open."""

from contextlib import suppress
from typing import Annotated

import typer

from dantian.cli.inputs import refusal_ends
from dantian.cli.output import choose_screen
from dantian.core.refusal import Refusal
from dantian.core.registry import game_names
from dantian.language.cursor import quote
from dantian.table.table import Table


def why(
    rule: Annotated[str, typer.Argument(metavar="RULE", help="An id such as ki.budget.")],
) -> None:
    """Explain a rule, and say whether it is the author's or our Reading."""
    line, prefix = f"why {quote(rule, always=True)}", rule.strip("[").partition(".")[0].casefold()
    *others, last = [prefix] if prefix in game_names() else game_names()
    for game in others:
        with suppress(Refusal):
            return choose_screen().ruling(Table(game).play(line))
    with refusal_ends():
        return choose_screen().ruling(Table(last).play(line))
