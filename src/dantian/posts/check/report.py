"""What an audit found, as plain data and as text."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from dantian.core.audit_hooks import Fault, Finding
from dantian.core.panels import Note, Panel
from dantian.core.sentences import counted

FAULTS: tuple[str, ...] = get_args(Fault)
_SECTIONS = {
    "Faults": FAULTS,
    "Overrides and gains": ("override",),
    "Could not be verified": ("unverified",),
    "Notes": ("note",),
    "Ignored": ("ignored",),
}


class Report(NamedTuple):
    findings: tuple[Finding, ...]
    """In the order of the posts, and then those about the whole thread."""
    posts: int
    checked: int = 0
    """How many lines or notations were checked."""
    game: str = ""
    known: int = 0
    """How many posts a campaign held already."""
    standing: tuple[Panel, ...] = ()
    """The table as the thread leaves it."""
    unvouched: tuple[str, ...] = ()
    """What the audit cannot vouch for, each with the reason."""

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.kind in FAULTS]

    @property
    def is_whole(self) -> bool:
        return all(finding.kind != "missing" for finding in self.findings)

    @property
    def passed(self) -> bool:
        """A file with nothing to check does not pass."""
        return bool(self.checked or self.known) and not self.faults

    @property
    def verdict(self) -> str:
        """It says first what could not be checked, since that is where a cheat would hide."""
        if not self.is_whole:
            return "Not passed: there is nothing to check until the thread is whole."
        if not (self.faults or self.checked or self.known):
            return "Not passed: there is nothing to check."
        work = f"{counted(self.checked, 'claim')} checked in {counted(self.posts, 'post')}"
        if self.known:
            work += f", of which {self.known:,} skipped as known"
        doubts = "".join(f"Cannot vouch for {what}. " for what in self.unvouched)
        if self.faults:
            return f"{doubts}Not passed: {counted(len(self.faults), 'fault')}. {work}."
        if any(finding.kind == "unverified" for finding in self.findings):
            return f"{doubts}Passed as far as can be known: {work}."
        return f"{doubts}Passed: {work}."

    def panels(self) -> list[Panel]:
        """The findings by kind, the gravest first."""
        return [
            Panel(title, tuple(Note("\n".join(_rows(finding))) for finding in found))
            for title, kinds in _SECTIONS.items()
            if (found := [finding for finding in self.findings if finding.kind in kinds])
        ]

    def __str__(self) -> str:
        return "\n\n".join([*map(str, self.panels()), self.verdict])

    def to_json(self) -> dict[str, object]:
        return self._asdict() | {
            "passed": self.passed,
            "verdict": self.verdict,
            "findings": [finding._asdict() for finding in self.findings],
            "standing": [panel.to_json() for panel in self.standing],
        }


def _rows(finding: Finding) -> Iterator[str]:
    told = f"{finding.message} [{finding.rule}]" if finding.rule else finding.message
    if finding.kind in FAULTS:
        told = f"{finding.kind.capitalize()}: {told}"
    if not finding.post:
        yield told
        return
    author = f" by {finding.author}" if finding.author else ""
    row = f" (line {finding.row})" if finding.row else ""
    place = f"Post {finding.post}{author}{row}"
    yield f"{place}: [[ {finding.text} ]]" if finding.text else f"{place}:"
    if finding.kind != "ignored":
        yield f"  {told}"
