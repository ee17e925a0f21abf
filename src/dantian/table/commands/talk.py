"""Talk: the lines that tell the story, and change nothing."""

from typing import Annotated, Any, ClassVar

from dantian.core.act import AnyAct
from dantian.core.command import Command, Speaker
from dantian.core.events import Whispered
from dantian.core.names import key
from dantian.core.rules import Mark, Rule
from dantian.language.cursor import Cursor, Scope
from dantian.language.slots import MISS
from dantian.language.word_slots import Character, Prose

TALK = Rule(
    "table.talk",
    Mark.READING,
    "`say`, `emote`, `narrate`, `chapter` and `ooc` run to the end of the line. Talk takes no "
    "turn, makes no waiting move stale, and is passed over by `undo`. Its author can `edit` it, "
    "and they or the GM can `veto` it by its number, which takes it from the others' sight until "
    "that is vetoed in turn.",
)
WHISPERS = Rule(
    "table.whispers",
    Mark.READING,
    "A `whisper` is read by the GM, the seat that sent it, and whoever plays its two characters "
    "now. Others see only a gap in the numbers of the log.",
)

THE_GM = "gm"


class Talk(Command):
    talks = True
    alone: ClassVar[bool] = False
    """It is not for the story's eyes, so it cannot be a part of a move."""
    text: Annotated[str, Prose()] = ""

    def decide(self, act: AnyAct) -> None:
        """The table keeps the words with the line."""


class Post(Talk):
    """Narration that comes with no move. It has no line of its own."""

    by = "anyone"


class Say(Talk):
    """Speak in character."""

    verb = "say"
    example = "Ren: say You first."


class Emote(Talk):
    """Tell what your character does."""

    verb = "emote"
    aliases = ("me",)
    example = "Ren: emote lands badly."


class Narrate(Talk):
    """Tell the story."""

    verb = "narrate"
    by = "gm"
    example = "narrate Rain drums on the tiles."


class Chapter(Talk):
    """Put a heading in the story."""

    verb = "chapter"
    by = "gm"
    alone = True
    example = "chapter The rooftop"


class OutOfCharacter(Talk):
    """Talk at the table, outside the story."""

    verb = "ooc"
    by: ClassVar[Speaker] = "anyone"
    alone = open_to_players = True
    example = "ooc back in five minutes"

    def decide(self, act: AnyAct) -> None:
        act.speaker = None  # it is the person who talks, even one who plays a hidden character


class _Hearer(Character):
    """Whole words only, so that a forgotten name never sends a secret to the wrong ear."""

    expects = "a character's name, or gm"

    def __init__(self) -> None:
        super().__init__(whole_words=True, after=("to",))

    def read(self, cursor: Cursor) -> Any:
        if (name := super().read(cursor)) is not MISS:
            return name
        is_gm = cursor.skip((THE_GM, "to gm", "the gm", "to the gm"))
        return THE_GM if is_gm or key(cursor.quoted() or "") == THE_GM else MISS  # forms quote it

    def suggest(self, scope: Scope) -> list[str]:
        return [THE_GM, *super().suggest(scope)]


class Whisper(Talk):
    """Tell one character, or the GM, what the others must not read."""

    verb = "whisper"
    by = "anyone"
    alone = open_to_players = True
    example = "Ren: whisper gm I only pretend to fall."
    to: Annotated[str, _Hearer()]

    def decide(self, act: AnyAct) -> None:
        hearer = None if key(self.to) == THE_GM else act.named(self.to, benched=True).id
        act.record(Whispered(characters=tuple(filter(None, (act.speaker, hearer)))))
