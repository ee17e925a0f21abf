"""The interactive table: prompt, completion, guide and status panel."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from platformdirs import user_state_path
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from dantian.campaigns import StoreError
from dantian.cli.post_screen import PostScreen
from dantian.cli.questions import LEAVE
from dantian.cli.rich_screen import RichScreen, plain
from dantian.cli.screens import pointed
from dantian.cli.tables import OpenTable
from dantian.core.names import key
from dantian.core.panels import Panel
from dantian.core.refusal import Refusal
from dantian.core.seats import SPECTATOR
from dantian.core.sentences import counted
from dantian.language.text import split_lines
from dantian.posts.write.markup import Format
from dantian.table.bots import practice
from dantian.table.grammar import grammar_of
from dantian.table.ruling import Ruling
from dantian.table.table import Table

_MOST_PROMPTS = 4
_MOST_CARDS = 4
_LISTEN_SECONDS = 1
_LOG_LINES = 10
_RECALLED_LINES = 2
_OWN_WORDS = "Here too: log lists the last lines, why alone explains the last ruling, quit leaves."


def _history() -> History:
    with suppress(OSError):
        path = user_state_path("dantian", appauthor=False, ensure_exists=True) / "history"
        path.touch()
        return FileHistory(path)
    return InMemoryHistory()


class Terminal(Completer):
    def __init__(
        self, opened: OpenTable, *, guided: bool, coached: bool = False, post: Format | None = None
    ) -> None:
        self._opened, self._coached = opened, coached
        self._screen = RichScreen()
        self._posts = post and PostScreen(post)
        if self._posts:
            self._posts.watch(opened)
        self._guide = list(opened.table.game.first_steps) if guided else []
        self._rules: tuple[str, ...] = ()
        """Those behind the last ruling or refusal."""
        self._told_next = False
        self._session: PromptSession[str] = PromptSession(
            key_bindings=self._guide_keys(),
            history=_history(),
            completer=self,
            complete_while_typing=False,
            reserve_space_for_menu=4,
        )

    def run(self, typed: str = "") -> None:
        """Plays what was `typed` ahead, and then each line until the user leaves."""
        self._say(
            f"{self._table.game.title}. Tab completes, help lists the commands, and Ctrl-D leaves.",
            "dim",
        )
        if self._table.state.cast:
            if not self._coached:
                self._say("\nWhere you left off:", "cyan")
                self._show_log(_RECALLED_LINES)
            self._screen.panels(self._table.panels())
        for text in chain([typed], iter(self._ask, None)):
            self._play_all([line for line in split_lines(text) if line.strip()])

    def _guide_keys(self) -> KeyBindings:
        """A suggestion is only a shadow, so that typing something else needs no erasing."""
        keys = KeyBindings()
        suggesting = Condition(lambda: bool(self._guide) and not self._session.default_buffer.text)

        @keys.add("tab", filter=suggesting)
        @keys.add("right", filter=suggesting)
        def take(event: KeyPressEvent) -> None:
            event.current_buffer.insert_text(self._guide[0][1])

        @keys.add("enter", filter=suggesting)
        def play(event: KeyPressEvent) -> None:
            take(event)
            event.current_buffer.validate_and_handle()

        return keys

    @property
    def _table(self) -> Table:
        return self._opened.table

    @property
    def _speaker(self) -> str | None:
        """Who speaks when a command has no name: whoever has the move, but never the computer."""
        view = self._table.view()
        people = [sheet.name for sheet in view.state.on_stage() if not sheet.autoplay]
        owing = [prompt.character for prompt in view.prompts() if prompt.yours]
        return owing[0] if owing else people[0] if view.prompts() and len(people) == 1 else None

    def _ask(self) -> str | None:
        self._tell_news()
        self._let_computer_move()
        self._say_what_is_next()
        while True:
            try:
                text = self._session.prompt(
                    [("bold", f"{self._speaker or 'GM'}> ")],
                    placeholder=[("italic", self._guide[0][1] if self._guide else "")],
                    pre_run=self._listen,
                )
            except KeyboardInterrupt:
                ended = "The guide is over" if self._guide else "The line is dropped"
                self._say(f"{ended}. Ctrl-D or quit leaves.", "dim")
                self._guide = []
                self._say_what_is_next()
            except EOFError:
                return None
            else:
                return None if key(text) in LEAVE else text

    def _listen(self) -> None:
        """Ends an empty prompt when others play. One that is being typed at keeps its speaker."""
        app = self._session.app

        async def wait() -> None:
            with suppress(StoreError):  # the next line says what is wrong
                while app.current_buffer.text or not self._opened.has_news():
                    await asyncio.sleep(_LISTEN_SECONDS)
                if not app.is_done:
                    app.exit(result="")

        app.create_background_task(wait())

    def _tell_news(self) -> None:
        try:
            news = self._opened.news()
        except StoreError as error:
            self._say(str(error), "red")
            return
        if news:
            self._say("\nFrom the other seats:", "cyan")
            self._told_next = False
        for ruling in news:
            self._screen.logged(ruling)

    def _let_computer_move(self) -> None:
        before, last = self._table.panels(), None
        try:
            for last in self._opened.autoplay():
                self._screen.accepted(0, last.line, last)
        except StoreError as error:
            self._say(str(error), "red")
        except KeyboardInterrupt:
            self._say("The computer has stopped. Enter has it go on.", "dim")
        if last:
            self._rules, self._told_next = last.rules, False
            self._show_status(before)
            if self._posts and (blocks := self._posts.blocks(last.line, last)):
                self._say("To post:", "dim")
                print(blocks)

    def _say_what_is_next(self) -> None:
        prompts = self._table.prompts()
        if self._guide:
            self._say(f"\n{self._guide[0][0]}", "cyan")
            self._say("Enter plays it, Tab edits it, Ctrl-C ends the guide.", "dim")
            return
        told, self._told_next = self._told_next, True
        if told:
            return
        if self._table.computer.is_paused:
            self._say("\nThe computer is waiting. To have it go on, say: autoplay", "cyan")
        elif self._coached and (advice := practice.coaching(self._table.view())):
            self._say(f"\n{advice}", "green")
        if prompts:
            more = [f"And {len(prompts) - _MOST_PROMPTS} more."] if prompts[_MOST_PROMPTS:] else []
            self._say("\n" + " ".join([p.text for p in prompts[:_MOST_PROMPTS]] + more), "cyan")
            self._say(f"Open to {self._speaker or 'the GM'}: {', '.join(self._open())}", "dim")
        elif not self._table.state.cast:
            self._say("\nNobody has joined yet. Say: help join", "cyan")

    def _open(self) -> list[str]:
        options = self._table.options(self._speaker)
        return list(dict.fromkeys(option.verb for option in options if not option.closed))

    def _play_all(self, lines: list[str]) -> None:
        """A paste may hold several lines. It stops at the first that fails."""
        for done, line in enumerate(lines, 1):
            if done > 1:
                self._let_computer_move()
            if len(lines) > 1:
                self._screen.echo(line)
            if not self._answer(key(line)) and not self._play(line):
                if left := len(lines) - done:
                    told = f"Not played: the {counted(left, 'line')} after it."
                    self._say(f"{told} The up arrow brings the whole paste back.", "red")
                return

    def _answer(self, asked: str) -> bool:
        """Answers what people ask of a terminal, though it is no line of the language."""
        if asked in ("log", "history"):
            self._show_log(_LOG_LINES)
        elif asked in ("why", "why?") and self._rules:
            for rule in self._rules:
                self._screen.ruling(self._table.play(f"why {rule}"))
        elif asked == "save" and not grammar_of(self._table.game).find(asked, named=True):
            self._say(self._opened.on_saving, "cyan")
        elif asked.startswith("dantian ") and ":" not in asked:
            self._say("That is for your shell. Leave first, with quit or Ctrl-D.", "cyan")
        else:
            return False
        return True

    def _show_log(self, lines: int) -> None:
        for ruling in self._table.log(after=max(0, self._table.version - lines)):
            self._screen.logged(ruling)
        self._told_next = False

    def _play(self, line: str) -> bool:
        before = self._table.panels()
        try:
            ruling = self._opened.play(line, self._speaker)
        except StoreError as error:
            self._say(str(error), "red")
            return False
        except Refusal as refusal:
            if refusal.position:
                self._say(pointed(line, refusal), "dim")
            self._screen.refusal(refusal)
            self._rules = (refusal.rule,)
            return False
        self._rules, self._told_next = ruling.rules or self._rules, False
        self._tell(line, ruling, before)
        if key(line) in ("help", "?"):
            self._say(_OWN_WORDS, "dim")
        self._follow_guide(line, changed=ruling.number is not None and not ruling.voice)
        return True

    def _tell(self, line: str, ruling: Ruling, before: list[Panel]) -> None:
        blocks = self._posts.blocks(line, ruling) if self._posts else ""
        # A block says it all, unless it had to leave a secret out.
        if not blocks or ruling.number is None or self._table.view(SPECTATOR).keeps_secrets:
            self._screen.ruling(ruling)
        else:
            self._screen.panels(ruling.panels)
        if ruling.number is not None and not ruling.voice:
            self._show_status(before)
        if blocks:
            self._say("To post:", "dim")
            print(blocks)  # not through the console, which would break its long rows
        elif self._posts and ruling.number is not None:
            self._say("Nothing to post: the players see none of this.", "dim")

    def _show_status(self, before: list[Panel]) -> None:
        """Every card if they fit in one row, else those that changed: the ruling stays in view."""
        view = self._table.view()
        cards = list(map(view.card, view.state.on_stage()))
        if len(cards) > self._screen.across:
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
        ways = self._table.complete(text, speaker=self._speaker)
        if " " not in text.strip():
            open_verbs = self._open()
            ways.sort(key=lambda way: way[1] not in open_verbs)
        for start, word in ways:
            yield Completion(word + " ", start - len(text), display=word)
