"""Rulings as blocks to paste into a post. A post is public, so they hold no secret."""

from contextlib import suppress

from dantian.cli.screens import Screen
from dantian.cli.tables import OpenTable
from dantian.core.refusal import Refusal
from dantian.core.seats import SPECTATOR
from dantian.language.lines import Line
from dantian.posts.blocks import post_block, ruling_block, state_block
from dantian.posts.write.markup import Format
from dantian.table.commands.show import Show
from dantian.table.ruling import Ruling


class PostScreen(Screen):
    def __init__(self, style: Format) -> None:
        self._style = style

    def watch(self, opened: OpenTable) -> None:
        self._opened = opened
        version = opened.table.version
        self._told = version if version > 1 else 0  # a new thread needs its `game` line

    def accepted(self, number: int, line: str, ruling: Ruling) -> None:
        if blocks := self.blocks(line, ruling):
            print(blocks, end="\n\n")

    def blocks(self, line: str, ruling: Ruling) -> str:
        """All that the log has gained since the last call, and what a line that looks showed."""
        table = self._opened.table
        numbers, self._told = range(self._told + 1, table.version + 1), table.version
        blocks = [post_block(table, number, self._style) for number in numbers]
        if ruling.panels and ruling.number is None:
            with suppress(Refusal):  # only the GM may see it
                if table.read(line) == Line(None, (Show(),)):
                    blocks.append(state_block(table.view(SPECTATOR), self._style))
                else:
                    blocks.append(ruling_block(table.play(line, SPECTATOR), self._style))
        return "\n\n".join(filter(None, blocks))
