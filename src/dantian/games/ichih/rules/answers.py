"""Answers: what the GM says of a spell whose effect has no number."""

from typing import Annotated

from dantian.games.ichih.spells import Spell
from dantian.games.ichih.state import Caster, IChihAct
from dantian.kit import (
    Character,
    Command,
    Help,
    Illegal,
    Mark,
    Rule,
    Text,
    listed,
    spell,
    words,
)

ANSWERS = Rule(
    "ichih.answers",
    Mark.READING,
    "When a spell works whose effect has no number, such as reading a Soul, the GM is asked to "
    "`answer` with what happens or what is learnt, or to `whisper` it. The game does not wait for "
    "the answer, and the question lapses with the scene.",
)


def ask(act: IChihAct, caster: Caster, bearer: Caster, cast: Spell) -> None:
    """Asks the GM about the parts of a spell that raise or lower nothing."""
    open_parts = [part.title for part in cast.parts if not part.change]
    if not open_parts:
        return
    what = spell(listed(open_parts))
    caster = act.state.cast[caster.id]
    act.change(caster, unanswered=tuple(dict.fromkeys((*caster.unanswered, what))))
    act.paragraph()
    on = "" if bearer.id == caster.id else words(" on {}", bearer)
    question = "The GM is asked what happens, or what {} learns, by {}{}."
    act.flag(ANSWERS, question, caster, caster.secret(what), on)


class Answer(Command):
    """Say what happens, or what is learnt, by a spell that worked."""

    verb = "answer"
    by = "gm"
    example = "answer Yan The shopkeeper believes every word that he says."
    character: Annotated[str, Character(), Help("Who cast it")]
    text: Annotated[str, Text(), Help("Empty, if you whispered it or said it aloud")] = ""

    def decide(self, act: IChihAct) -> None:
        caster = act.named(self.character, benched=True)
        if not (caster.unanswered or self.text):
            raise Illegal(ANSWERS, "No spell of {}'s waits for an answer.", caster).hint(
                "To add to an answer, give its words."
            )
        act.change(caster, unanswered=())
        if self.text:
            act.say(ANSWERS, "The GM answers {}: {}", caster, self.text)
        else:
            act.say(ANSWERS, "The GM has answered {}.", caster)
