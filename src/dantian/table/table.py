"""A table of one game: it takes lines, and gives rulings or refusals."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from itertools import tee
from typing import Any

from dantian.core.act import Act, AnyAct
from dantian.core.command import Command, Joining
from dantian.core.dice import Dice, NoDice, RandomDice
from dantian.core.game import AnyGame
from dantian.core.panels import Panel
from dantian.core.refusal import Illegal, Mismatch, NotPermitted, Refusal, Unreadable
from dantian.core.registry import load_game
from dantian.core.rules import LANGUAGE, SECRETS
from dantian.core.seats import COMPUTER, GM, Seat
from dantian.core.state import AnyState
from dantian.core.view import AnyView, Prompt, View
from dantian.language.forms import Cells, form_of
from dantian.language.lines import Line, known_name, plain
from dantian.language.text import normalise, printable
from dantian.table import approvals, engine, entries, story
from dantian.table.bots import hints, review
from dantian.table.bots.autoplay import Computer
from dantian.table.bots.offers import offers
from dantian.table.commands import whole_lines
from dantian.table.commands.autoplay import Hint, Review
from dantian.table.commands.cast import Assign
from dantian.table.commands.show import overview
from dantian.table.commands.talk import Post
from dantian.table.commands.values import EXPECT, find_field
from dantian.table.commands.whole_lines import APPROVAL
from dantian.table.grammar import grammar_of, scope_of
from dantian.table.log.entry import Entry, Log, MemoryLog
from dantian.table.log.landmarks import Landmarks
from dantian.table.options import Option, options
from dantian.table.packs import read_pack
from dantian.table.permit import permit
from dantian.table.record import Record
from dantian.table.ruling import Ruling, ruling_of
from dantian.table.taking_back import TakingBack

_FORK_REACH = 2_000


class Table:
    """A game in progress. Dice come from the system unless there is a `seed`."""

    def __init__(self, game: str, *, seed: int | str | None = None, log: Log | None = None) -> None:
        self.game: AnyGame = load_game(game)
        self.seed = seed
        self._grammar = grammar_of(self.game)
        self._log = MemoryLog() if log is None else log
        self._last_read: tuple[object, Line] | None = None
        if not self._log.version:
            entries.open_log(self.game, self._log)

    @property
    def version(self) -> int:
        """The number of the latest line in the log."""
        return self._log.version

    @property
    def state(self) -> AnyState:
        """The whole truth. What is shown to a seat comes from `view`."""
        return self._log.state(self._log.version)

    @property
    def computer(self) -> Computer:
        """Whether the computer has a move to make, and which."""
        return Computer(self.game, self._log)

    def fork(self, *, seed: int | str | None = None) -> "Table":
        """A table that goes on from this one and leaves it as it is. Its dice are its own."""
        return Table(self.game.name, seed=seed, log=MemoryLog(_FORK_REACH, self._log))

    # Saying things

    def play(
        self,
        line: str,
        seat: Seat = GM,
        *,
        speaker: str | None = None,
        narration: str = "",
        request: str = "",
        dice: Dice | None = None,
    ) -> Ruling:
        """Referees a line, which takes effect whole, or raises a `Refusal` and changes nothing.

        A character's command with no name is spoken by `speaker`, or by a player's only character.
        """
        with self._refusing(seat):
            said = self.read(line, seat, speaker=speaker)
            prose = story.prose_of(said, narration)
            outcome = self._consider(said, line, seat, dice or self._dice(), speaker, prose)
            if not isinstance(outcome, Ruling):
                return self._commit(*self._entry(outcome, said, line, prose), request=request)
            if not (prose if said.speaker else narration.strip()):  # a script may remark on a check
                return outcome
            # What it looked at is answered as ever, and its narration is a post of its own.
            teller = said.speaker or self._default_speaker(seat, speaker)
            act = self._step([Line(teller, (Post(),))], seat, NoDice())
            post = entries.talk(self._log, seat)._replace(speaker=act.speaker, narration=prose)
            posted = self._commit(post, self.state, request=request)
            return posted._replace(paragraphs=outcome.paragraphs, panels=outcome.panels)

    def autoplay(self) -> Iterator[Ruling]:
        """Plays what the computer's characters owe, a line at a time."""
        while line := self.computer.line():
            yield self.play(line, COMPUTER)

    def play_all(
        self, lines: Iterable[Line], title: str, seat: Seat = GM, *, request: str = ""
    ) -> Ruling:
        """Referees several lines as one entry, as for a pack or a roster."""
        with self._refusing(seat):
            said, again = tee(lines)  # one at a time, so that the caller knows which is refused
            act = self._step(said, seat, self._dice())
            if act.proposed:
                raise NotPermitted(APPROVAL, "Here the GM approves such lines.").hint(
                    "Give them the file."
                )
            entry = entries.entry_of(act, self._log)._replace(
                speaker=None, text=printable(title), lines=tuple(map(str, again))
            )
            return self._commit(entry, act.state, act.panels, request=request)

    def load_pack(self, toml: str, seat: Seat = GM, *, request: str = "") -> Ruling:
        """Takes house rules and techniques from the text of a TOML pack, all or none."""
        lines = [Line(None, (command,)) for command in read_pack(self.game, toml)]
        return self.play_all(lines, "(a pack)", seat, request=request)

    def preview(
        self, line: str, seat: Seat = GM, *, speaker: str | None = None, odds: bool = True
    ) -> Ruling:
        """What a line would do, and its odds. Nothing changes and no die is rolled."""
        with self._refusing(seat):
            said = self.read(line, seat, speaker=speaker)
            if _whole_line(said):
                outcome = self._consider(said, line, seat, NoDice(), speaker)
                assert not isinstance(outcome, Act)
                if isinstance(outcome, Ruling):
                    return outcome
                told = ruling_of(outcome.steps, self.view(seat))
                return told._replace(line=str(said), undoes=outcome.undoes)
            act = self._step([said], seat, NoDice(), watcher=_show_odds if odds else None)
            return self._told(act)._replace(line=str(said))

    # Looking

    def view(self, seat: Seat = GM) -> AnyView:
        return View(self.game, self.state, seat)

    def panels(self, seat: Seat = GM) -> list[Panel]:
        """The board, and a card for everyone on stage."""
        return overview(self.view(seat))

    def value(self, character: str, field: str, seat: Seat = GM) -> int | Fraction | str:
        """One of the values that `expect` can check."""
        view = self.view(seat)
        sheet = view.named(known_name(character, scope_of(view)))
        found = find_field(self.game, field)
        if not view.knows(sheet.id, found.name):
            raise NotPermitted(SECRETS, "{}'s {} is hidden from you.", sheet, found.name)
        return found.read(view.state, sheet)

    def prompts(self, seat: Seat = GM) -> list[Prompt]:
        """Who owes what, the most pressing first."""
        return self.view(seat).prompts()

    def options(
        self, character: str | None = None, seat: Seat = GM, *, after: str = ""
    ) -> list[Option]:
        """A character's moves, or the GM's, as they would stand `after` the start of a line."""
        name = known_name(character, scope_of(self.view(seat))) if character else None
        if not name and seat.role != "gm":
            return []
        draft = self.draft(after, seat, speaker=name)
        me, paused = draft.view.known(name) if name else None, not name and self.computer.is_paused
        return options(
            draft, name, () if after else offers(self.game, draft.view, me, paused=paused)
        )

    def draft(self, start: str, seat: Seat = GM, *, speaker: str | None = None) -> AnyAct:
        """The start of a line, worked out with no effect and no dice, and not yet concluded."""
        with self._refusing(seat):
            said = self.read(start, seat, speaker=speaker)
            acting = tuple(command for command in said.commands if not command.looks)
            return self._step([said._replace(commands=acting)], seat, NoDice(), finish=False)

    def log(self, seat: Seat = GM, *, after: int = 0, limit: int | None = None) -> list[Ruling]:
        """The rulings that this seat may read, of up to `limit` lines after that number."""
        return [record.ruling for record in self.records(seat, after=after, limit=limit)]

    def records(
        self, seat: Seat = GM, *, after: int = 0, limit: int | None = None
    ) -> Iterator[Record]:
        """The same lines, with all else that this seat may know of them."""
        view, since = self.view(seat), Landmarks(self._log.landmarks(after))
        log = self._log.walk()
        for entry in log.entries(after, limit):
            record = Record(entry, log, view, since)
            if record.known:
                yield record

    def hid_from(self, seat: Seat, number: int) -> bool:
        """Whether that line hid someone whom the seat could see until then."""
        before, after = (View(self.game, self._log.state(n), seat) for n in (number - 1, number))
        return not all(map(after.sees, before.state.cast))

    def chapters(self) -> dict[int, str]:
        """The story's headings, by the numbers of their lines."""
        return Landmarks(self._log.landmarks(0)).chapters

    def proposals(self, seat: Seat = GM) -> list[Record]:
        """The lines that wait for approval: all for the GM, and their own for a player."""
        view, since = self.view(seat), Landmarks(self._log.landmarks(0))
        waiting = (Record(self._log.entry(n), self._log, view, since) for n in since.proposals)
        return [record for record in waiting if record.known]

    # Between text and commands

    def read(self, line: str, seat: Seat = GM, *, speaker: str | None = None) -> Line:
        """A caller often reads a line just before playing it, so the last one is remembered."""
        asked, last = (line, seat, speaker, self.version), self._last_read
        if last and last[0] == asked:
            return last[1]
        view = self.view(seat)
        scope = scope_of(view)
        said = self._grammar.read(line, scope, (speaker or "").strip() or _only_character(view))
        if said.speaker is not None and not isinstance(said.commands[0], Joining):
            # A `speaker` comes from the caller, who may be guessing at a hidden name.
            said = said._replace(speaker=known_name(said.speaker, scope, crowds=True))
        self._last_read = asked, said
        return said

    def only_looks(self, line: str, seat: Seat = GM, *, speaker: str | None = None) -> bool:
        """Whether a line just asks something, so that its preview is its whole answer."""
        try:
            commands = self.read(line, seat, speaker=speaker).commands
        except Refusal:
            return False
        return bool(commands) and all(command.looks for command in commands)

    def complete(
        self, text: str, seat: Seat = GM, *, speaker: str | None = None
    ) -> list[tuple[int, str]]:
        """Ways to go on from `text`, each with the position from which it replaces the text."""
        view = self.view(seat)
        return list(self._grammar.complete(text, scope_of(view), speaker or _only_character(view)))

    def compose(self, character: str | None, verb: str, values: Cells, seat: Seat = GM) -> str:
        """The line that a filled-in form stands for."""
        return self.compose_all(character, [(verb, values)], seat)

    def compose_all(
        self, character: str | None, forms: Sequence[tuple[str, Cells]], seat: Seat = GM
    ) -> str:
        """The line that several verbs, each with its filled-in form, stand for."""
        name, scope = " ".join((character or "").split()), scope_of(self.view(seat))
        commands = (
            form_of(self._grammar.command(verb, named=bool(name))).fill(cells, scope)
            for verb, cells in forms
        )
        return str(Line(name or None, tuple(commands)))

    # The way of a line

    def _dice(self) -> Dice:
        return RandomDice(None if self.seed is None else f"{self.seed}:{self.version + 1}")

    def _step(self, lines: Iterable[Line], seat: Seat, dice: Dice, **how: Any) -> AnyAct:
        return engine.step(self.game, self.state, lines, dice, seat, number=self.version + 1, **how)

    @contextmanager
    def _refusing(self, seat: Seat) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            refusal.reword(self.view(seat).censor)
            raise

    def _consider(
        self,
        said: Line,
        text: str,
        seat: Seat,
        dice: Dice,
        speaker: str | None = None,
        prose: str = "",
    ) -> AnyAct | Entry | Ruling:
        """Works a line out, with no effect yet. A ruling means that there is nothing to log."""
        match _whole_line(said):
            case whole_lines.Game(name=name):
                if load_game(name) is not self.game:
                    raise Illegal(LANGUAGE, "This table plays {}.", self.game.title).hint(
                        "Another game needs a table of its own."
                    )
                first = self.log(seat, limit=1) if self.version == 1 else [Ruling()]
                return first[0]._replace(number=None)
            case whole_lines.Undo():
                return TakingBack(self.game, self._log, seat, dice).undo()
            case whole_lines.Veto(line=int(n)) if (
                n <= self.version and self._log.entry(n).kind == "talk"
            ):
                return story.strike(self._log, seat, self._log.entry(n))
            case whole_lines.Veto(character=name) as veto:
                named = self.view(seat).named(name) if name else None
                return TakingBack(self.game, self._log, seat, dice).veto(veto, named)
            case whole_lines.Amend(to=inner) as amend:
                permit(self._step([], seat, dice), amend, ())
                return TakingBack(self.game, self._log, seat, dice).amend(
                    amend, _placed(inner, text)
                )
            case whole_lines.Edit(line=number):
                return story.edit(self._log, seat, number, prose)
            case whole_lines.Answer() as answer:
                permit(self._step([], seat, dice), answer, ())
                return approvals.answer(self.game, self._log, seat, answer, dice)
            case whole_lines.Proposals() | Hint() | Review() as asked:
                return Ruling(panels=(self._look(asked, said.speaker, seat),))
            case whole_lines.Preview(line=inner):
                return self.preview(
                    self._inner(inner, text, seat, speaker)[0], seat, speaker=speaker
                )
            case whole_lines.ExpectRefused(line=inner):
                return self._expect_refused(*self._inner(inner, text, seat, None), seat)
        act = self._step([said], seat, dice)
        talks = any(command.talks for command in said.commands)
        return act if act.events or talks else self._told(act)

    def _look(self, asked: Command, speaker: str | None, seat: Seat) -> Panel:
        """Answers what needs the log or the engine, which a command cannot reach."""
        view = self.view(seat)
        name = getattr(asked, "character", None) or speaker
        me = view.named(known_name(name, scope_of(view))) if name else None
        if isinstance(asked, Review):
            records = self.records(seat, after=max(0, self.version - review.REACH))
            return review.review(self.game, records, me)
        if isinstance(asked, Hint) and me:
            return hints.hint(self.game, self.state, seat, self.state.cast[me.id])
        return approvals.listing(record.ruling for record in self.proposals(seat))

    def _inner(self, inner: str, text: str, seat: Seat, speaker: str | None) -> tuple[str, Line]:
        line = _placed(inner, text)
        said = self.read(line, seat, speaker=speaker)
        if isinstance(_whole_line(said), whole_lines.Preview | whole_lines.ExpectRefused):
            raise Unreadable(LANGUAGE, "preview and expect refused do not nest.").hint("Keep one.")
        return line, said

    def _expect_refused(self, line: str, said: Line, seat: Seat) -> Ruling:
        act = self._step([], seat, NoDice())
        try:
            if seat.role == "gm":  # spare dice, so that the real ones stay unknown
                self._consider(said, line, seat, RandomDice("expect refused"))
            else:
                self.preview(line, seat, odds=False)
        except Illegal as refusal:
            refusal.reword(self.view(seat).censor)
            act.say(EXPECT, "As expected. {}", str(refusal))
            return self._told(act)
        raise Mismatch(EXPECT, 'The rules allow "{}".', line.strip())

    def _entry(
        self, outcome: AnyAct | Entry, said: Line, text: str, prose: str
    ) -> tuple[Entry, AnyState, Sequence[Panel]]:
        """What the log keeps of a line, the state after it, and what it showed the asker."""
        quoted = story.without_prose(said)
        text = (
            plain(normalise(text).strip(), said)
            if quoted.commands == said.commands
            else str(quoted)
        )
        if isinstance(outcome, Entry):
            narration = outcome.narration if outcome.edits else f"{outcome.narration}\n{prose}"
            entry = outcome._replace(text=outcome.text or text, narration=narration.strip())
            return entry, entry.apply(self._log.state(entry.base)), ()
        if outcome.proposed:
            entry = approvals.propose(self._log, outcome, said)
            return entry._replace(text=text, narration=prose), self.state, ()
        only_talks = all(command.talks or command.looks for command in said.commands)
        entry = entries.entry_of(outcome, self._log)._replace(
            kind="talk" if only_talks else "line",
            text=text,
            narration=prose,
            voice=story.voice_of(said),
            lasting=all(type(c) is Assign and c.for_good for c in said.commands),
        )
        return entry, outcome.state, outcome.panels

    def _commit(
        self, entry: Entry, state: AnyState, panels: Sequence[Panel] = (), *, request: str
    ) -> Ruling:
        entry = entries.with_secrets(entry._replace(request=request), self.game, self.state, state)
        self._log.append(entry, state)
        ruling = Record(entry, self._log, self.view(entry.seat)).ruling
        return ruling._replace(panels=tuple(panels)) if panels else ruling

    def _told(self, act: AnyAct) -> Ruling:
        """The ruling of a line that is not logged, with the secrets as they stood before it."""
        steps = (*act.steps, approvals.WAITS) if act.proposed else act.steps
        return ruling_of(steps, self.view(act.seat))._replace(panels=tuple(act.panels))

    def _default_speaker(self, seat: Seat, speaker: str | None) -> str | None:
        view = self.view(seat)
        name = (speaker or "").strip() or _only_character(view)
        return name and known_name(name, scope_of(view))


def _whole_line(line: Line) -> Command | None:
    alone = line.commands[0] if len(line.commands) == 1 else None
    return alone if isinstance(alone, whole_lines.WholeLine) else None


def _placed(inner: str, text: str) -> str:
    """The line inside another, padded so that a column still points at the right place."""
    return inner.rjust(len(normalise(text).rstrip()))


def _only_character(view: AnyView) -> str | None:
    if view.seat.role != "player":
        return None
    names = [sheet.name for sheet in view.state.on_stage() if view.seat.plays(sheet)]
    return names[0] if len(names) == 1 else None


def _show_odds(act: AnyAct, command: Command) -> None:
    if act.speaker:
        act.show(*act.game.odds(act.view, act.me, command))
