"""The pad on which one line is worked out. It is thrown away if the line is refused."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeAlias, final

from dantian.core import limits
from dantian.core.command import Command
from dantian.core.dice import Dice, NoDice
from dantian.core.events import (
    BoardChanged,
    Changed,
    Event,
    Joined,
    Removed,
    Rolled,
    VetoGranted,
    Whispered,
)
from dantian.core.names import EVERYONE, free_name, key
from dantian.core.panels import Note, Panel
from dantian.core.refusal import Illegal, Refusal
from dantian.core.rules import CAST, LANGUAGE, LIMITS, NAMES, Rule
from dantian.core.seats import GM, Seat, passes_for_gm
from dantian.core.sentences import Figure, Step, Tone, Value, Words, figure, words
from dantian.core.state import B, H, S, Sheet, State
from dantian.core.view import Display, View

_CHANGED = Changed.model_construct(character="", values={})
_BOARD_CHANGED = BoardChanged.model_construct(values={})
"""Copying these is quicker than validating the commonest events."""

Said: TypeAlias = Value | Sheet | Callable[[], Value]
"""A value that is costly to word can be a function, which is called only if it is read."""


class Act(Generic[S, B, H]):
    """Gathers the events and the working of a line. `state` is always as they leave it."""

    def __init__(
        self,
        game: "Refereeing[S, B, H]",
        state: State[S, B, H],
        dice: Dice,
        number: int,
        seat: Seat = GM,
        earlier: Sequence[Event] | None = None,
    ) -> None:
        self.game = game
        self.before = self.state = state
        self.number = number
        """The number that the line will have in the log."""
        self.seat = seat
        self.speaker: str | None = None
        """The id of the character who speaks, or None for the GM."""
        self.newcomer = ""
        """The name before the colon of a `join`."""
        self.events: list[Event] = []
        self.panels: list[Panel] = []
        self.previewing = earlier is None and isinstance(dice, NoDice)
        self.proposed = False
        """The line is a player's, and holds something that waits for the GM's approval."""
        self._dice = dice
        self._earlier = list(earlier or ())
        self._said: list[tuple[Rule, str, tuple[Said, ...], Tone, int, str | None]] = []
        self._steps: list[Step] = []
        self._reminded: tuple[Words, ...] = ()
        self._paragraph = 0
        self._view: View[S, B, H] | None = None

    # Reading

    @property
    def me(self) -> S:
        """The speaker's sheet as it is now."""
        assert self.speaker is not None, "only a character's command has a `me`"
        return self.state.cast[self.speaker]

    @property
    def rules(self) -> H:
        return self.state.rules

    @property
    def board(self) -> B:
        return self.state.board

    @property
    def view(self) -> View[S, B, H]:
        """What the asking seat may know. Commands that only look read nothing else."""
        return self._view or View(self.game, self.state, self.seat)

    @property
    def steps(self) -> list[Step]:
        """The working. It is put into words only when it is read, which a search never does."""
        for rule, template, values, tone, paragraph, speaker in self._said:
            sentence = words(template, *[value() if callable(value) else value for value in values])
            self._steps.append(Step(rule.id, sentence, tone, paragraph, speaker))
        self._said.clear()
        return self._steps

    def named(self, name: str, *, benched: bool = False) -> S:
        """The character that a command names, who must be on stage unless `benched` will do."""
        for sheet in self.state.cast.values():
            if sheet.name == name:
                if sheet.benched and not benched:
                    raise Illegal(CAST, "{} is on the bench.", sheet).hint(
                        "The GM can say: enter {}", sheet
                    )
                return sheet
        raise Illegal(NAMES, "{} is no longer at the table.", name)

    # Deciding

    def run(self, command: Command, speaker: Sheet | None) -> None:
        """Decides a command in a paragraph of its own, as when a rule moves for a character."""
        outer, self.speaker = self.speaker, speaker.id if speaker else None
        self.paragraph()
        command.decide(self)
        self.speaker = outer

    def record(self, event: Event) -> None:
        self.state = event.apply(self.state)
        self.events.append(event)
        if len(self.events) > limits.LINE_WORK:
            raise _too_much()

    def change(self, sheet: S, /, **values: Any) -> S:
        """Gives fields of a character new values, and returns the new sheet."""
        fields = sheet.__dict__
        assert values.keys() <= fields.keys(), f"no such field in {list(values)}"
        self.record(_CHANGED.but(character=fields["id"], values=values))
        return self.state.cast[fields["id"]]

    def change_board(self, **values: Any) -> None:
        assert values.keys() <= vars(self.board).keys(), f"no such field among {list(values)}"
        self.record(_BOARD_CHANGED.but(values=values))

    def adjust(self, rule: Rule, sheet: S, field: str, value: Any, label: str = "") -> S:
        """Changes one figure and says so: `Stamina 6,000 → 5,550.`"""
        old = getattr(self.state.cast[sheet.id], field)
        name = label or field.replace("_", " ").capitalize()
        self.say(rule, "{} {} → {}.", name, figure(sheet, field, old), figure(sheet, field, value))
        return self.change(sheet, **{field: value})

    def join(self, name: str, /, **values: Any) -> S:
        """Adds a character, who belongs to the player that brought them.

        If they are the `newcomer`, they speak the rest of the line.
        """
        if len(self.state.cast) >= limits.CAST:
            raise Illegal(LIMITS, "A campaign holds {} characters.", limits.CAST).hint(
                "Remove one first."
            )
        self.claim_name(name)
        if self.seat.role == "player" and passes_for_gm(name):
            raise Illegal(NAMES, '"{}" would pass for the GM.', name).hint("Pick another name.")
        joined = self._recall(lambda event: isinstance(event, Joined))
        id_ = joined.sheet.id if joined else f"{self.number}.{len(self.events)}"
        while id_ in self.state.cast:  # a line that is refereed again may bring more than it did
            id_ += "+"
        player = self.seat.name if self.seat.role == "player" else None
        sheet = self.game.sheet(id=id_, name=name, player=player, **values)
        self.record(Joined(sheet=sheet))
        if name == self.newcomer:
            self.speaker = sheet.id
        return sheet

    def remove(self, sheet: S) -> None:
        """Takes a character away for good."""
        if not sheet.benched:
            self.game.leave(self, sheet)
        self.record(Removed(character=sheet.id, secret=self.game.public_fields(sheet) is not None))

    def claim_name(self, name: str, claimant: Sheet | None = None) -> None:
        """Refuses a name that is taken or cannot be one."""
        if len(name) > limits.NAME:
            raise Illegal(LIMITS, "A name has at most {} letters.", limits.NAME).hint("Shorten it.")
        if key(name) == EVERYONE:
            raise Illegal(NAMES, '"{}" stands for everyone.', name).hint("Pick another name.")
        cast = self.state.cast.values()
        twin = next((sheet for sheet in cast if key(sheet.name) == key(name)), None)
        if twin is None or twin is claimant:
            return
        seen = self.view.state.cast
        if twin.id in seen:
            free = free_name(name, (sheet.name for sheet in seen.values()))
            raise Illegal(NAMES, "{} is already here.", twin).hint('"{}" is free.', free)
        # A refusal would give the hidden one away, so it is they who make room.
        renamed = self.change(twin, name=free_name(name, (sheet.name for sheet in cast)))
        self.say(NAMES, "The hidden {} is now called {}.", twin, renamed)

    def roll(self, count: int, entered: Sequence[int] = (), *, sides: int = 10) -> tuple[int, ...]:
        """Rolls a pool, or takes the real dice that were `entered`, whose count the rule checks."""
        if count > limits.DICE:
            raise Illegal(LIMITS, "A pool holds at most {} dice.", limits.DICE).hint("Use fewer.")
        faces = tuple(entered) or self._fall(count, sides)
        self.record(Rolled(faces=faces, sides=sides, entered=bool(entered), character=self.speaker))
        return faces

    def _fall(self, count: int, sides: int) -> tuple[int, ...]:
        """The dice that fell for this speaker before, and new ones only where more are needed."""
        rolled = self._recall(
            lambda e: (
                isinstance(e, Rolled)
                and (e.sides, e.entered) == (sides, False)
                and e.character in (None, self.speaker)
            )
        )
        fallen: tuple[int, ...] = rolled.faces[:count] if rolled else ()
        return fallen + self._dice.roll(count - len(fallen), sides)

    def _recall(self, fits: Callable[[Event], bool]) -> Any:
        """Uses up the first of the `earlier` events that fits."""
        if not self._earlier:
            return None
        found = (index for index, event in enumerate(self._earlier) if fits(event))
        return next(map(self._earlier.pop, found), None)

    @property
    def earlier(self) -> Sequence[Event]:
        """What the line did when it was last refereed, less the dice and ids that it has reused."""
        return self._earlier

    def grant_veto(self, sheet: S) -> None:
        """Lets that character's player veto this line, as the GM can."""
        self.record(VetoGranted(character=sheet.id))

    # Showing the working

    def say(self, rule: Rule, template: str, *values: Said, tone: Tone = "plain") -> None:
        """Adds a sentence. Seats that may not see one of its figures lose the whole sentence."""
        self._said.append((rule, template, values, tone, self._paragraph, self.speaker))

    def flag(self, rule: Rule, template: str, *values: Value | Sheet) -> None:
        """Puts something before the GM, or announces what nobody should miss."""
        self.say(rule, template, *values, tone="flag")

    def remind(self, rule: Rule, template: str, *values: Value | Sheet) -> None:
        """Recalls a rule that people must judge, once in a line."""
        if (sentence := words(template, *values)) not in self._reminded:
            self._reminded += (sentence,)
            self.say(rule, template, *values, tone="reminder")

    def whisper(self, rule: Rule, event: Whispered, text: str) -> None:
        """Adds words that only the GM and the players of the event's characters read."""
        self.record(event)
        self.say(rule, "{}", Figure(event.id, "", text))

    def gist(self, template: str, *values: Value | Sheet) -> None:
        """Tells this paragraph in a few words, for the story. An empty one leaves it out.

        Without a gist, the story shows the paragraph's first sentence.
        """
        self.say(LANGUAGE, template, *values, tone="gist")

    def paragraph(self) -> None:
        self._paragraph += 1
        if self._paragraph > limits.LINE_WORK:
            raise _too_much()

    def show(self, *panels: Panel) -> None:
        """Answers the asker alone. Panels are not logged, and are built from `view`."""
        self.panels.extend(panels)

    def advise(self, template: str, *values: Value | Sheet) -> None:
        """Warns the asker alone. A flag is logged, so all would read it once its secret was out."""
        self.show(Panel("For you alone", (Note(self.view.text(words(template, *values))),)))

    def look(self, command: Command) -> None:
        """Decides a command that only looks, on the seat's own view, where no secret is."""
        view = self.view
        look = Act(self.game, view.state, NoDice(), self.number, self.seat)
        look._view = view
        look.speaker = view.known(self.me.name).id if self.speaker else None
        self.paragraph()
        look._paragraph = self._paragraph
        command.decide(look)
        self.steps.extend(look.steps)
        self._paragraph = look._paragraph
        self.panels.extend(look.panels)


def _too_much() -> Refusal:
    return Illegal(LIMITS, "A line makes at most {} changes.", f"{limits.LINE_WORK:,}").hint(
        "Split it, or name fewer characters."
    )


class Refereeing(Display[S, B, H]):
    """What a game adds to the deciding of every line."""

    def decide(self, act: Act[S, B, H], command: Command) -> None:
        """Decides one command of a line. A game wraps this to add what holds for all of them."""
        command.decide(act)

    def finish(self, act: Act[S, B, H]) -> None:
        """Settles what follows from a line once its commands are decided."""

    def unasked(self, act: Act[S, B, H]) -> Iterable[tuple[S | None, Command]]:
        """Moves that the referee makes for characters. Each is decided before the next is asked."""
        return ()

    def arrive(self, act: Act[S, B, H], sheet: S) -> None:
        """A character has come back from the bench."""

    def leave(self, act: Act[S, B, H], sheet: S) -> None:
        """A character is about to be benched or removed. Nothing may stay owed by or to them."""

    @final
    def evolve(self, state: State[S, B, H], event: Event) -> State[S, B, H]:
        """No game overrides this: a replay must call no rule."""
        return event.apply(state)


AnyAct: TypeAlias = Act[Any, Any, Any]
