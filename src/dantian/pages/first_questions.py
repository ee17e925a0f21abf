"""What the GM of a new campaign is asked."""

from dantian.core.declarations import Answer, AnyDeclarations, FirstQuestion

_TRUST = FirstQuestion(
    "Among friends, or open?",
    (
        Answer(
            "Among friends", "Players make and change their own characters, and may use real dice."
        ),
        Answer(
            "Open",
            "For strangers: what changes a sheet waits for your approval, and the referee rolls.",
            "rule approval on; rule real-dice off",
        ),
    ),
)


def first_questions(game: AnyDeclarations) -> list[FirstQuestion]:
    return [game.first_question, _TRUST] if game.first_question else [_TRUST]
