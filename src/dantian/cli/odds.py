"""`dantian odds`: exact chances, with no campaign."""

import json
import re
from typing import Annotated

import typer

from dantian.cli.inputs import fail
from dantian.cli.output import show
from dantian.cli.run import AsJson
from dantian.core.panels import Grid, Note, Panel
from dantian.core.refusal import Refusal
from dantian.language.cursor import Cursor, Scope
from dantian.language.forms import Form, form_of
from dantian.language.parts import read_parts
from dantian.language.slots import Flag, Share, Whole
from dantian.language.text import clean_line


def odds(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[QUESTION] [INPUTS]...",
            help="Such as: ritual 8 7 12, or: help ritual. With none, the questions are listed.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Count the exact odds of a roll, a ritual or a duel."""
    try:
        panels = _panels(clean_line(" ".join(words or ())).split())
    except Refusal as refusal:
        refusal.position = None
        if as_json:
            print(json.dumps({"ok": False, "refusal": refusal.to_json()}))
        fail(str(refusal))
    if as_json:
        print(json.dumps({"ok": True, "panels": [panel.to_json() for panel in panels]}))
    else:
        show(*panels)


def _panels(words: list[str]) -> list[Panel]:
    from dantian.calculator import QUESTIONS, find_question

    asked = [word for word in words if word.casefold() != "help"]
    if not asked:
        rows = tuple((q.example, q.game, q.__doc__ or "") for q in QUESTIONS.values())
        more = Note("For a question's inputs: dantian odds help ritual")
        return [Panel("dantian odds", (Grid("", ("Try", "Game", "What it tells"), rows), more))]
    question = find_question(asked[0].rstrip(",:"))
    form = form_of(question)
    if asked != words:
        example = Note(f"For example: dantian odds {question.example}")
        return [Panel(question.verb, (Note(question.__doc__ or ""), _inputs(form), example))]
    panels: list[Panel] = read_parts(form, Cursor(_labelled(form, asked[1:]), Scope())).answer()
    return panels


def _labelled(form: Form, words: list[str]) -> str:
    """The inputs as a line. Bare numbers at the start fill the first inputs in order."""
    line = [
        re.sub(r"^--(?=[a-z])|(?<=[a-z])[-_=]", " ", word, flags=re.IGNORECASE) for word in words
    ]
    for place, (blank, word) in enumerate(zip(form.blanks, words, strict=False)):
        if not word.lstrip("-")[:1].isdigit():
            break
        line[place] = f"{blank.labels[0]} {word}"
        if blank.many:
            break
    return " ".join(line).strip()


def _inputs(form: Form) -> Grid:
    rows = []
    for blank in form.blanks:
        slot = blank.slot.one
        takes = "" if isinstance(slot, Flag) else slot.expects
        if isinstance(slot, Whole | Share):
            takes = f"{blank.bound(slot.low)} to {blank.bound(slot.high)}"
        default = "" if blank.many or isinstance(slot, Flag) else blank.slot.write(blank.default)
        rows.append((blank.title.replace(" ", "-"), takes, default, blank.help))
    return Grid("", ("Input", "Takes", "Default", "What it is"), tuple(rows))
