"""The computer: whom it plays, and what can be asked of it."""

from typing import Annotated, Literal

from dantian.core.act import AnyAct
from dantian.core.bot_hooks import tactics_of
from dantian.core.command import Command
from dantian.core.events import WentOn
from dantian.core.refusal import Illegal
from dantian.core.rules import AUTOPLAY, Mark, Rule
from dantian.core.state import Level
from dantian.language.slots import Choice, Help, Many
from dantian.language.word_slots import Character
from dantian.table.commands.whole_lines import WholeLine

HINTS = Rule(
    "table.hints",
    Mark.READING,
    "`hint` gives the move that `master` would make, from what that character's player knows, "
    "unless `rule hints off`. `review` charts the latest fight, and names the moves after which "
    "the computer's judgement of it swung the most.",
)

_Setting = Literal[Level, "off"]


class Autoplay(Command):
    """Have the computer play characters, or stop it. With no name, have it go on."""

    verb = "autoplay"
    by = "gm"
    example = "autoplay Mara master"
    characters: Annotated[tuple[str, ...], Many(Character(everyone=True, whole_words=True))] = ()
    level: Annotated[_Setting | None, Choice(_Setting), Help("By default, veteran")] = None

    def decide(self, act: AnyAct) -> None:
        tactics_of(act.game)
        if not self.characters:
            self._go_on(act)
        level = None if self.level == "off" else self.level or "veteran"
        for name in dict.fromkeys(self.characters):
            sheet = act.change(act.named(name, benched=True), autoplay=level)
            if level:
                act.say(AUTOPLAY, "The computer plays {}, as a {}.", sheet, level)
            else:
                act.say(AUTOPLAY, "The computer no longer plays {}.", sheet)

    def _go_on(self, act: AnyAct) -> None:
        if self.level:
            raise Illegal(AUTOPLAY, "Nobody is named.").hint("Say: autoplay all {}", self.level)
        if not any(sheet.autoplay for sheet in act.state.on_stage()):
            raise Illegal(AUTOPLAY, "The computer plays nobody here.").hint("Say: autoplay Name")
        act.record(WentOn())
        act.say(AUTOPLAY, "The computer goes on.")


class Hint(WholeLine):
    """Ask what the computer would do in your place, and why."""

    verb = "hint"
    by = "character"
    looks = True
    example = "Ren: hint"


class Review(WholeLine):
    """Chart the latest fight, and name the moves that decided it."""

    verb = "review"
    looks = True
    example = "review Ren"
    character: Annotated[str | None, Character(), Help("Whose fight, if there are several")] = None
