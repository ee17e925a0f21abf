"""What the keyboard is asked before a new campaign begins."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter

from dantian.cli.rich_screen import RichScreen, plain
from dantian.cli.tables import OpenTable
from dantian.core.declarations import FirstQuestion
from dantian.core.names import key
from dantian.core.panels import Grid, Panel
from dantian.core.refusal import Refusal
from dantian.core.registry import game_names, load_game
from dantian.core.sentences import listed, spell
from dantian.language.text import split_lines

LEAVE = ("quit", "exit", "bye")

_TITLE = "Dantian, a referee for martial-arts role-play"


def ask_game(names: Sequence[str] = ()) -> str | None:
    """Asks which game to play. None means that the user left."""
    names = names or game_names()
    for place, text in _replies(_TITLE, "Which game?", [(n, load_game(n).summary) for n in names]):
        named = key(text).removeprefix("game ") if place is None else names[place]
        try:
            return load_game(named).name
        except Refusal as refusal:
            RichScreen().refusal(refusal)
    return None


def ask_first(question: FirstQuestion, opened: OpenTable) -> str | None:
    """Asks the game's own question, and plays the answer. None means that the user left.

    Whoever starts to play instead has the usual answer, and what they typed is given back.
    """
    screen, choices = RichScreen(), [(a.label, a.sentence) for a in question.answers]
    for place, text in _replies(question.text, "Which way?", choices):
        if place is not None or _is_a_line(text, opened):
            screen.ruling(opened.play(question.answers[place or 0].line))
            return text if place is None else ""
        numbers = listed([str(number + 1) for number in range(len(choices))], "or")
        screen.console.print(plain(f"Type {spell(numbers)}.", "red"))
    return None


def _is_a_line(text: str, opened: OpenTable) -> bool:
    with suppress(Refusal):
        return bool(opened.table.read(split_lines(text.strip())[0]).commands)
    return False


def _replies(
    title: str, prompt: str, choices: Sequence[tuple[str, str]]
) -> Iterator[tuple[int | None, str]]:
    """Each reply until the user leaves, with the place of the choice that it means, if one."""
    labels = [label for label, _ in choices]
    rows = tuple((str(number), *choice) for number, choice in enumerate(choices, 1))
    RichScreen().panels([Panel(title, (Grid("", (), rows),))])
    session: PromptSession[str] = PromptSession(completer=WordCompleter(labels, ignore_case=True))
    with suppress(EOFError, KeyboardInterrupt):
        while key(text := session.prompt(f"{prompt} [{labels[0]}] ")) not in LEAVE:
            yield _meant(key(text), labels), text


def _meant(reply: str, labels: Sequence[str]) -> int | None:
    """Nothing means the first. Else a number, or the start of a word in just one label."""
    fitting = [
        place
        for place, label in enumerate(labels)
        if reply == str(place + 1) or f" {reply}" in f" {key(label)}"
    ]
    return fitting[0] if len(fitting) == 1 or not reply else None
