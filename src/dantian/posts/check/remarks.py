"""What there is to say of a line that the rules took."""

from collections.abc import Iterator

from dantian.core.audit_hooks import Finding
from dantian.core.command import Command
from dantian.core.sentences import counted
from dantian.language.lines import Line
from dantian.posts.check.posted_lines import Posted, ThreadDice
from dantian.posts.write.evidence import DICE
from dantian.table.commands.house_rules import Preset, SetRule
from dantian.table.commands.values import Gain, GainFor, Set
from dantian.table.ruling import Ruling

_OVERRIDES = (Set, Gain, GainFor, SetRule, Preset)


def on_ruling(line: Line, ruling: Ruling) -> Iterator[Finding]:
    """What a referee would want to see, though it breaks no rule."""
    flags = [paragraph for paragraph in ruling.paragraphs if paragraph.tone == "flag"]
    if ruling.voice == "proposal":
        yield Finding("note", "It waits for the GM, who posts [[ approve ]] or its block.")
    elif any(map(_overrides, line.commands)):
        yield Finding("override", " ".join(told.text for told in flags or ruling.paragraphs))
    else:
        yield from (Finding("note", flag.text, rule=flag.rules[0]) for flag in flags)


def on_dice(move: Posted, dice: ThreadDice) -> Iterator[Finding]:
    if not dice.made_up and len(move.faces) == len(dice.used):
        return
    given, needed = (counted(len(faces), "die", "dice") for faces in (move.faces, dice.used))
    if dice.made_up:
        message = (
            f"The line rolls {needed}, and the post does not give them. Enter real dice in "
            f"the line, or follow it with what the referee rolled: [[ {DICE} 7 3 10 ]]"
        )
        yield Finding("no dice", message, given, needed)
    else:
        message = f"The line rolls {needed}, and the post gives {given}."
        yield Finding("wrong total", message, given, needed)


def _overrides(command: Command) -> bool:
    return isinstance(command, _OVERRIDES) or any(map(vars(command).get, ("bonus", "penalty")))
