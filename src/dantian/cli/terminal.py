"""The interactive table: prompt, completion, guide and status panel."""

from collections.abc import Iterator
from contextlib import suppress

from platformdirs import user_state_path
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from dantian.campaigns import StoreError
from dantian.cli.post_screen import PostScreen
from dantian.cli.rich_screen import RichScreen, plain
from dantian.cli.screens import pointed
from dantian.cli.sittings import Sitting
from dantian.core.names import key
from dantian.core.panels import Grid, Panel
from dantian.core.refusal import Refusal
from dantian.core.registry import game_names, load_game
from dantian.core.seats import SPECTATOR
from dantian.language.text import split_lines
from dantian.posts.markup import Format
from dantian.table.ruling import Ruling
from dantian.table.table import Table

_LEAVE = ("quit", "exit", "bye")
_MOST_PROMPTS = 4
_MOST_CARDS = 4


def ask_game() -> str | None:
    """Asks which game to play. None means that the user left."""
    screen = RichScreen()
    names = sorted(game_names(), key=lambda name: name != "ki")
    rows = tuple((str(n), name, load_game(name).summary) for n, name in enumerate(names, 1))
    screen.panels([Panel("Dantian, a referee for martial-arts role-play", (Grid("", (), rows),))])
    session: PromptSession[str] = PromptSession(completer=WordCompleter(names))
    while True:
        try:
            answer = key(session.prompt(f"Which game? [{names[0]}] ")).removeprefix("game ")
        except (EOFError, KeyboardInterrupt):
            return None
        if answer in _LEAVE:
            return None
        try:
            return load_game(dict(row[:2] for row in rows).get(answer or "1", answer)).name
        except Refusal as refusal:
            screen.refusal(refusal)


def _history() -> History:
    with suppress(OSError):
        path = user_state_path("dantian", appauthor=False, ensure_exists=True) / "history"
        path.touch()
        return FileHistory(path)
    return InMemoryHistory()


class Terminal(Completer):
    def __init__(self, sitting: Sitting, *, guided: bool, post: Format | None = None) -> None:
        self._sitting = sitting
        self._screen = RichScreen()
        self._posts = post and PostScreen(post)
        if self._posts:
            self._posts.attend(sitting)
        self._guide = list(sitting.table.game.first_steps) if guided else []
        self._session: PromptSession[str] = PromptSession(
            history=_history(),
            completer=self,
            complete_while_typing=False,
            reserve_space_for_menu=4,
        )

    def run(self) -> None:
        self._say(
            f"{self._table.game.title}. Tab completes, help lists the commands, and Ctrl-D leaves.",
            "dim",
        )
        if self._table.state.cast:
            self._screen.panels(self._table.panels())
        while (text := self._ask()) is not None:
            for line in split_lines(text):  # a paste may hold several
                if not self._play(line):
                    break

    @property
    def _table(self) -> Table:
        return self._sitting.table

    @property
    def _speaker(self) -> str | None:
        """Whoever has the move, who speaks when a character's command has no name."""
        return next((prompt.character for prompt in self._table.prompts()), None)

    def _ask(self) -> str | None:
        self._tell_news()
        self._say_what_is_next()
        suggestion = self._guide[0][1] if self._guide else ""
        while True:
            try:
                text = self._session.prompt(
                    [("bold", f"{self._speaker or 'GM'}> ")], default=suggestion
                )
            except KeyboardInterrupt:
                self._guide, suggestion = [], ""
                self._say("The line is dropped. Ctrl-D or quit leaves.", "dim")
            except EOFError:
                return None
            else:
                return None if key(text) in _LEAVE else text

    def _tell_news(self) -> None:
        try:
            news = self._sitting.news()
        except StoreError as error:
            self._say(str(error), "red")
            return
        if news:
            self._say("\nFrom the other seats:", "cyan")
        for ruling in news:
            self._screen.logged(ruling)

    def _say_what_is_next(self) -> None:
        prompts = self._table.prompts()
        if self._guide:
            self._say(
                f"\n{self._guide[0][0]} (Enter plays the line; Ctrl-C ends the guide.)", "cyan"
            )
        elif prompts:
            more = [f"And {len(prompts) - _MOST_PROMPTS} more."] if prompts[_MOST_PROMPTS:] else []
            self._say("\n" + " ".join([p.text for p in prompts[:_MOST_PROMPTS]] + more), "cyan")
            verbs = dict.fromkeys(
                o.verb for o in self._table.options(self._speaker) if not o.closed
            )
            self._say(f"Open to {self._speaker or 'the GM'}: {', '.join(verbs)}", "dim")
        elif not self._table.state.cast:
            self._say("\nNobody has joined yet. Say: help join", "cyan")

    def _play(self, line: str) -> bool:
        before = self._table.panels()
        try:
            ruling = self._sitting.play(line, self._speaker)
        except StoreError as error:
            self._say(str(error), "red")
            return False
        except Refusal as refusal:
            if refusal.position:
                self._say(pointed(line, refusal), "dim")
            self._screen.refusal(refusal)
            return False
        self._tell(line, ruling, before)
        self._follow_guide(line, changed=ruling.number is not None)
        return True

    def _tell(self, line: str, ruling: Ruling, before: list[Panel]) -> None:
        blocks = self._posts.blocks(line, ruling) if self._posts else ""
        # A block says it all, unless it had to leave a secret out.
        if not blocks or ruling.number is None or self._table.view(SPECTATOR).keeps_secrets:
            self._screen.ruling(ruling)
        if ruling.number is not None:
            self._show_status(before)
        if blocks:
            self._say("To post:", "dim")
            print(blocks)  # not through the console, which would break its long rows

    def _show_status(self, before: list[Panel]) -> None:
        """Every card at a small table; at a large one, those that changed."""
        view = self._table.view()
        cards = list(map(view.card, view.state.on_stage()))
        if len(cards) > _MOST_CARDS:
            cards = [card for card in cards if card not in before][:_MOST_CARDS]
        self._screen.panels(cards)

    def _follow_guide(self, line: str, *, changed: bool) -> None:
        as_suggested = bool(self._guide) and key(line) == key(self._guide[0][1])
        if as_suggested or (self._guide and changed):
            # The later steps lean on the earlier ones, so going one's own way ends the guide.
            self._guide = self._guide[1:] if as_suggested else []
            if not self._guide:
                self._say(
                    "Now play on. undo takes a line back, preview tries one, why explains a rule.",
                    "cyan",
                )

    def _say(self, text: str, style: str) -> None:
        self._screen.console.print(plain(text, style))

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        text = document.text_before_cursor
        for start, word in self._table.complete(text, speaker=self._speaker):
            yield Completion(word + " ", start - len(text), display=word)
