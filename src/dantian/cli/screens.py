"""Where rulings go: plain text for pipes and files, or JSON for programs."""

import json
import sys
from textwrap import indent

from dantian.cli.tables import OpenTable
from dantian.core.refusal import Refusal
from dantian.language.text import normalise, printable
from dantian.table.ruling import Ruling


class Screen:
    """Plain text."""

    def watch(self, opened: OpenTable) -> None:
        """Learns where the lines that follow are played."""

    def echo(self, line: str) -> None:
        sys.stdout.write(f"> {printable(line.strip())}\n")

    def ruling(self, ruling: Ruling) -> None:
        if text := str(ruling):
            sys.stdout.write(printable(text) + "\n")

    def accepted(self, number: int, line: str, ruling: Ruling) -> None:
        """A line of a script, with its ruling."""
        self.echo(line)
        self.ruling(ruling)

    def logged(self, ruling: Ruling) -> None:
        """A line of a campaign's log, with its number and its seat."""
        marks = " (undone)" * ruling.undone + " (edited)" * ruling.edited
        # Talk is told by its prose, which its line would only repeat.
        line = ruling.voice if ruling.voice not in ("", "proposal") else ruling.line
        self.echo(f"{ruling.number}{marks} [{ruling.seat}] {line}")
        if ruling.narration and not ruling.voice:
            sys.stdout.write(indent(printable(ruling.narration), "  | ") + "\n")
        self.ruling(ruling)

    def refused(self, number: int, line: str, refusal: Refusal) -> None:
        sys.stdout.flush()
        print(printable(f"Line {number}: {refusal}\n{pointed(line, refusal)}"), file=sys.stderr)


class JsonScreen(Screen):
    """One JSON object for each line of the script."""

    def ruling(self, ruling: Ruling) -> None:
        print(json.dumps({"ok": True, "ruling": ruling.to_json()}))

    def accepted(self, number: int, line: str, ruling: Ruling) -> None:
        print(json.dumps({"line": number, "ok": True, "ruling": ruling.to_json()}))

    def logged(self, ruling: Ruling) -> None:
        print(json.dumps(ruling.to_json()))

    def refused(self, number: int, line: str, refusal: Refusal) -> None:
        print(json.dumps({"line": number, "ok": False, "refusal": refusal.to_json()}))


def pointed(line: str, refusal: Refusal) -> str:
    """The part of a line around the trouble, with a mark under it."""
    start = max(0, (refusal.position or 0) - 60)
    text = printable(normalise(line[:5000])[start : start + 100])
    if refusal.position is None:
        return f"  {text}"
    from rich.cells import cell_len

    return f"  {text}\n  {' ' * cell_len(text[: refusal.position - 1 - start])}^"
