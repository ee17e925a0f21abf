"""A table of one game: it takes lines, and gives rulings or refusals."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import tee

from dantian.core.act import AnyAct
from dantian.core.dice import Dice, NoDice, RandomDice
from dantian.core.panels import Panel
from dantian.core.refusal import NotPermitted
from dantian.core.registry import load_game
from dantian.core.seats import COMPUTER, GM, Seat
from dantian.core.state import AnyState
from dantian.language.lines import Line, plain
from dantian.language.text import normalise, printable
from dantian.table import approvals, entries, story
from dantian.table.commands.cast import Assign
from dantian.table.commands.talk import Post
from dantian.table.commands.whole_lines import APPROVAL
from dantian.table.log.entry import Entry, Log, MemoryLog
from dantian.table.packs import read_pack
from dantian.table.record import Record
from dantian.table.referee import Referee
from dantian.table.ruling import Ruling

_FORK_REACH = 2_000


class Table(Referee):
    """A game in progress. Dice come from the system unless there is a `seed`."""

    def __init__(self, game: str, *, seed: int | str | None = None, log: Log | None = None) -> None:
        super().__init__(load_game(game), MemoryLog() if log is None else log)
        self.seed = seed
        if not self._log.version:
            entries.open_log(self.game, self._log)

    def fork(self, *, seed: int | str | None = None) -> "Table":
        """A table that goes on from this one and leaves it as it is. Its dice are its own."""
        return Table(self.game.name, seed=seed, log=MemoryLog(_FORK_REACH, self._log))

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

    def _dice(self) -> Dice:
        return RandomDice(None if self.seed is None else f"{self.seed}:{self.version + 1}")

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
        entry = entries.entry_of(
            outcome,
            self._log,
            text,
            kind="talk" if only_talks else "line",
            narration=prose,
            voice=story.voice_of(said),
            lasting=all(type(c) is Assign and c.for_good for c in said.commands),
        )
        return entry, outcome.state, outcome.panels

    def _commit(
        self, entry: Entry, state: AnyState, panels: Sequence[Panel] = (), *, request: str
    ) -> Ruling:
        entry = entry._replace(request=request) if request else entry
        entry = entries.with_secrets(entry, self.game, self.state, state)
        self._log.append(entry, state)
        ruling = Record(entry, self._log, self.view(entry.seat)).ruling
        return ruling._replace(panels=tuple(panels)) if panels else ruling
