"""Looking: the table, a sheet and the library."""

from typing import Annotated

from dantian.core.act import AnyAct
from dantian.core.command import Command
from dantian.core.names import key
from dantian.core.panels import Note, Panel, Part
from dantian.core.view import AnyView
from dantian.language.forms import written
from dantian.language.word_slots import Character, Text


class Look(Command):
    by = "anyone"
    looks = True


def overview(view: AnyView) -> list[Panel]:
    """The board and everyone on stage."""
    return [*view.game.scene(view), *map(view.card, view.state.on_stage())]


class Show(Look):
    """Show the table, or one character's whole sheet."""

    verb = "show"
    aliases = ("status", "sheet")
    example = "show Ren"
    character: Annotated[str | None, Character(crowds=True)] = None

    def decide(self, act: AnyAct) -> None:
        view = act.view
        if self.character or act.speaker:
            act.show(view.card(view.named(self.character or act.me.name), whole=True))
            return
        notes = [Note(prompt.text) for prompt in view.prompts()]
        if not view.state.cast:
            notes.append(Note("Nobody has joined yet. Say: help join"))
        if benched := [sheet.name for sheet in view.state.cast.values() if sheet.benched]:
            notes.append(Note(f"On the bench: {', '.join(benched)}."))
        act.show(*overview(view), *([Panel("Next", tuple(notes))] if notes else []))


class Library(Look):
    """List the techniques and whatever else the table has defined, or spell out one."""

    verb = "library"
    aliases = ("techniques",)
    name: Annotated[str, Text(prose=False)] = ""

    def decide(self, act: AnyAct) -> None:
        wanted = key(self.name)
        parts: list[Part] = [
            Note(written(definition))
            for kind, shelf in act.state.library.items()
            for name, definition in shelf.items()
            if wanted in name or wanted == kind
        ]
        act.show(Panel("Library", tuple(parts) or (Note("There is nothing of the kind."),)))
