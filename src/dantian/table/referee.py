"""Working a line out with no effect, for a preview or before it is logged."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from dantian.core.act import Act, AnyAct
from dantian.core.command import Command
from dantian.core.dice import Dice, NoDice, RandomDice
from dantian.core.panels import Panel
from dantian.core.refusal import Illegal, Mismatch, Refusal, Unreadable
from dantian.core.registry import load_game
from dantian.core.rules import LANGUAGE
from dantian.core.seats import GM, Seat
from dantian.language.lines import Line, known_name
from dantian.language.text import normalise
from dantian.table import approvals, engine, story
from dantian.table.bots import hints, review
from dantian.table.commands import whole_lines
from dantian.table.commands.autoplay import Hint, Review
from dantian.table.commands.values import EXPECT
from dantian.table.grammar import scope_of
from dantian.table.line_reader import LineReader
from dantian.table.log.entry import Entry
from dantian.table.options import Option, options
from dantian.table.permit import permit
from dantian.table.ruling import Ruling, ruling_of
from dantian.table.taking_back import TakingBack


class Referee(LineReader):
    """The part of a `Table` that decides lines. It logs nothing."""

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

    def options(
        self, character: str | None = None, seat: Seat = GM, *, after: str = ""
    ) -> list[Option]:
        """A character's moves, or the GM's, as they would stand `after` the start of a line."""
        name = known_name(character, scope_of(self.view(seat))) if character else None
        if not name and seat.role != "gm":
            return []
        draft, paused = self.draft(after, seat, speaker=name), not name and self.computer.is_paused
        return list(options(self.game, draft, name, begun=bool(after), paused=paused))

    def draft(self, start: str, seat: Seat = GM, *, speaker: str | None = None) -> AnyAct:
        """The start of a line, worked out with no effect and no dice, and not yet concluded."""
        with self._refusing(seat):
            said = self.read(start, seat, speaker=speaker) if start else Line(None, ())
            acting = tuple(command for command in said.commands if not command.looks)
            return self._step([said._replace(commands=acting)], seat, NoDice(), finish=False)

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
        is_logged = act.events or any(command.talks for command in said.commands)
        return act if is_logged else self._told(act)

    def _look(self, asked: Command, speaker: str | None, seat: Seat) -> Panel:
        """Answers what needs the log or the engine, which a command cannot reach."""
        view = self.view(seat)
        name = getattr(asked, "character", None) or speaker
        me = view.named(known_name(name, scope_of(view))) if name else None
        if isinstance(asked, Review):
            return review.review(self.game, list(self.course(seat, review.REACH)), me)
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

    def _told(self, act: AnyAct) -> Ruling:
        """The ruling of a line that is not logged, with the secrets as they stood before it."""
        steps = (*act.steps, approvals.WAITS) if act.proposed else act.steps
        return ruling_of(steps, self.view(act.seat), panels=tuple(act.panels))


def _whole_line(line: Line) -> Command | None:
    alone = line.commands[0] if len(line.commands) == 1 else None
    return alone if isinstance(alone, whole_lines.WholeLine) else None


def _placed(inner: str, text: str) -> str:
    """The line inside another, padded so that a column still points at the right place."""
    return inner.rjust(len(normalise(text).rstrip()))


def _show_odds(act: AnyAct, command: Command) -> None:
    if act.speaker:
        act.show(*act.game.odds(act.view, act.me, command))
