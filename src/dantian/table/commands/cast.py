"""The cast: who is on stage, who plays them, and what is hidden."""

import re
from typing import Annotated

from dantian.core.act import AnyAct
from dantian.core.command import Command
from dantian.core.names import free_name
from dantian.core.refusal import Illegal, Unreadable
from dantian.core.rules import CAST, SEATS, SECRETS
from dantian.core.state import Hidden, Sheet
from dantian.language.slots import Flag, Help, Labelled, Many, OrNone
from dantian.language.word_slots import Character, Phrase, Text


class _AboutSome(Command):
    by = "gm"
    characters: Annotated[tuple[str, ...], Many(Character())]

    def decide(self, act: AnyAct) -> None:
        for name in dict.fromkeys(self.characters):
            self.each(act, act.named(name, benched=True))

    def each(self, act: AnyAct, sheet: Sheet) -> None:
        raise NotImplementedError


class Bench(_AboutSome):
    """Take characters off stage, with all their state."""

    verb = "bench"
    example = "bench Ren"

    def each(self, act: AnyAct, sheet: Sheet) -> None:
        if sheet.benched:
            raise Illegal(CAST, "{} is already on the bench.", sheet).hint("Say: enter {}", sheet)
        act.say(CAST, "{} goes off stage.", sheet)
        act.game.leave(act, sheet)
        act.change(sheet, benched=True)


class Enter(_AboutSome):
    """Bring characters back from the bench."""

    verb = "enter"
    example = "enter Ren"

    def concerns(self, act: AnyAct, sheet: Sheet) -> bool:
        return sheet.benched

    def each(self, act: AnyAct, sheet: Sheet) -> None:
        if not sheet.benched:
            raise Illegal(CAST, "{} is already on stage.", sheet)
        act.say(CAST, "{} is back on stage.", sheet)
        act.game.arrive(act, act.change(sheet, benched=False))


class Remove(_AboutSome):
    """Delete characters. Undo brings them back."""

    verb = "remove"
    example = "remove Ren"

    def concerns(self, act: AnyAct, sheet: Sheet) -> bool:
        return True

    def each(self, act: AnyAct, sheet: Sheet) -> None:
        act.say(CAST, "{} leaves the table.", sheet)
        act.remove(sheet)


class Rename(Command):
    """Give a character another name."""

    verb = "rename"
    by = "gm"
    example = "rename Ren to Ren Ishida"
    character: Annotated[str, Character()]
    to: Annotated[str, Text(prose=False), Labelled("to", "as")]

    def decide(self, act: AnyAct) -> None:
        sheet = act.named(self.character, benched=True)
        act.claim_name(self.to, sheet)
        act.say(CAST, "{} is now called {}.", sheet, act.change(sheet, name=self.to))


class Copy(Command):
    """Make a new character from a sheet, as if they had just joined."""

    verb = "copy"
    by = "gm"
    example = "copy Ren as Shadow"
    character: Annotated[str, Character()]
    as_: Annotated[str, Text(), Labelled("as", "to"), Help("By default, the next number")] = ""

    def decide(self, act: AnyAct) -> None:
        model = act.named(self.character, benched=True)
        join = act.game.rejoin(model)
        if join is None:
            raise Illegal(CAST, "This game's sheets cannot be copied.").hint("Use join.")
        names = (sheet.name for sheet in act.state.cast.values())
        act.newcomer = self.as_ or free_name(re.sub(r" #[0-9]+$", "", model.name), names)
        act.run(join, None)
        twin, kept = act.named(act.newcomer), act.game.copied_fields
        act.change(twin, **{field: getattr(model, field) for field in kept})
        if act.game.public_fields(model) is not None:  # or the copy would give its secrets away
            act.change(twin, hidden="everything" if model.hidden == "everything" else "figures")
        act.say(CAST, "{} is a copy of {}.", twin, model)


class Assign(Command):
    """Give a character to a player's seat, or to none."""

    verb = "assign"
    by = "gm"
    example = "assign Ren to Player One"
    character: Annotated[str, Character()]
    to: Annotated[str | None, OrNone(Phrase(expects="a seat's name")), Labelled()]
    for_good: Annotated[bool, Flag(), Help("Undo passes over it, as over an invitation")] = False

    def decide(self, act: AnyAct) -> None:
        sheet = act.change(act.named(self.character, benched=True), player=self.to)
        player = "their own player" if self.to == sheet.name else self.to or "the GM"
        act.say(SEATS, "{} is now played by {}.", sheet, player)


class _Secrecy(Command):
    by = "anyone"  # so that `Ninja: join …; hide` never shows the newcomer
    characters: Annotated[tuple[str, ...], Many(Character())] = ()

    def concerns(self, act: AnyAct, sheet: Sheet) -> bool:
        return True

    def conceal(self, act: AnyAct, hidden: Hidden, template: str) -> None:
        if not self.characters and act.speaker is None:
            raise Unreadable(SECRETS, "Nobody is named.").hint("Say: {} Name", self.verb)
        for name in self.characters or (act.me.name,):
            was = act.named(name, benched=True)
            if (was.hidden, hidden) == ("everything", "figures"):
                act.flag(SECRETS, "{} comes into sight.", was)
            act.say(SECRETS, template, act.change(was, hidden=hidden))


class Hide(_Secrecy):
    """Hide characters from the players, or only their figures."""

    verb = "hide"
    example = "hide Ren figures"
    figures: Annotated[bool, Flag()] = False

    def decide(self, act: AnyAct) -> None:
        if self.figures:
            self.conceal(act, "figures", "{}'s figures are hidden.")
        else:
            self.conceal(act, "everything", "{} is hidden from the players.")


class Reveal(_Secrecy):
    """Show hidden characters, with their figures."""

    verb = "reveal"
    example = "reveal Ren"

    def decide(self, act: AnyAct) -> None:
        self.conceal(act, "nothing", "{} is in plain sight.")
