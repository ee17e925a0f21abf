"""The questions of odds that the installed games can answer with no campaign."""

from collections.abc import Mapping

from dantian.core.names import key, no_such
from dantian.core.questions import Question
from dantian.core.registry import game_names, load_game
from dantian.core.rules import ODDS

QUESTIONS: Mapping[str, type[Question]] = {
    kind.verb: kind for name in game_names() for kind in load_game(name).questions()
}


def find_question(name: str) -> type[Question]:
    question = QUESTIONS.get(key(name).replace("_", "-").replace(" ", "-"))
    if question is None:
        raise no_such(ODDS, "question", name, QUESTIONS)
    return question
