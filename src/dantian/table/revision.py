"""Refereeing lines again, with the dice that fell. Undo, veto and amend all do it here."""

from collections.abc import Iterable, Sequence

from dantian.core.act import AnyAct
from dantian.core.dice import Dice, DiceNeeded
from dantian.core.events import Rolled, compacted, evolve
from dantian.core.game import AnyGame
from dantian.core.refusal import Refusal
from dantian.core.seats import GM
from dantian.core.sentences import Step
from dantian.core.state import AnyState
from dantian.core.view import View
from dantian.language.lines import Line
from dantian.table import engine
from dantian.table.commands.talk import Talk
from dantian.table.grammar import grammar_of, scope_of
from dantian.table.log import restating
from dantian.table.log.entry import Played


class Revision:
    """The way on from an earlier `state`, as it is worked out line by line."""

    def __init__(self, game: AnyGame, state: AnyState, dice: Dice) -> None:
        self.game, self.state, self._dice = game, state, dice
        self.lines: list[Played] = []
        self.struck: dict[int, Refusal] = {}
        """The lines that no longer hold, by number."""
        self.rolled: list[Rolled] = []
        """The dice that were needed beyond those that had fallen."""
        self.reworked: dict[int, Sequence[Step]] = {}
        """The new working of the lines that needed them."""
        self.undecided = False
        """A preview came to a line that needs them, and went no further."""

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        if faces := self._dice.roll(count, sides):
            self.rolled.append(Rolled(faces=faces, sides=sides, entered=False))
        return faces

    def put(self, said: Sequence[Line], line: Played) -> AnyAct | None:
        """Plays what is `said` in the place of a line, whose dice and ids it takes over."""
        try:
            act = engine.step(
                self.game,
                self.state,
                said,
                self,
                line.seat,
                number=line.number,
                earlier=line.events,
            )
        except DiceNeeded:
            self.undecided = True
            return None
        self.state = act.state
        outcome = line._replace(events=compacted(act.events), steps=tuple(act.steps))
        self.lines.append(outcome._replace(lines=tuple(map(str, said)), text=""))
        return act

    def go_on(self, lines: Iterable[Played], was: AnyState) -> None:
        """Referees again the lines that followed the state that `was`, and strikes what fails."""
        for line in lines:
            if self.undecided:
                return
            try:
                self._again(line, was)
            except Refusal as refusal:
                if line.number:
                    self.struck[line.number] = refusal.with_traceback(None)
                self._keep_seating(line)
            was = evolve(was, line.events)

    def _again(self, line: Played, was: AnyState) -> None:
        if not line.number:
            self._keep_seating(line)
            return
        rolls = len(self.rolled)
        act = self.put(self._read(line, was), line)
        if act and len(self.rolled) > rolls:
            self.reworked[line.number] = act.steps

    def _read(self, line: Played, was: AnyState) -> list[Line]:
        """Read among the names of its own time, so that a short name means whom it meant."""
        seat, speaker = line.seat, was.cast.get(line.speaker or "")
        if line.lines:  # in full words, and a roster's may name those whom it brings
            after = evolve(was, line.events)
            seat, speaker, was = GM, None, after._replace(cast={**after.cast, **was.cast})
        read, scope = grammar_of(self.game).read, scope_of(View(self.game, was, seat))
        texts = line.lines or (line.text,)
        return [moves_alone(read(text, scope, speaker and speaker.name)) for text in texts]

    def _keep_seating(self, line: Played) -> None:
        """A line that falls gives no secret away, and takes nobody's character."""
        if said := list(restating.seating(line.events, self.state)):
            self.put(said, Played())


def moves_alone(line: Line) -> Line:
    """What a line showed, expected or told was of its own time."""
    moves = (c for c in line.commands if not (c.looks or isinstance(c, Talk)))
    return line._replace(commands=tuple(moves))
