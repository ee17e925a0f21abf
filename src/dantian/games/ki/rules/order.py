"""The order of posts: whose turn it is, and how the GM changes that."""

from itertools import dropwhile
from typing import Annotated

from dantian.games.ki.rules import effects, hits, posts
from dantian.games.ki.state import FRESH_POST, Bout, Fighter, KiAct, KiState
from dantian.kit import Character, Command, Event, Illegal, Many, Mark, Rule

REORDERING = Rule(
    "ki.order",
    Mark.READING,
    "The GM can reorder (`order`), `skip`, `add` and remove fighters, and nobody else gains or "
    "loses a turn by it. A newcomer to a fight among everyone posts last. One who leaves a bout, "
    "if only for the bench, loses their charge and the effects that they own.",
)


class BoutChanged(Event):
    """A running bout now stands like this."""

    type = "ki.bout-changed"
    bout: Bout

    def apply(self, state: KiState) -> KiState:
        new, board = self.bout, state.board
        bouts = tuple([new if bout.number == new.number else bout for bout in board.bouts])
        return state.with_board(board.but(bouts=bouts))

    def touches(self) -> tuple[str, ...]:
        return (f"bout {self.bout.number}",)


def update(act: KiAct, bout: Bout, **values: object) -> None:
    """Changes a bout, passes over the fallen, and opens a round when the last is done."""
    new, cast = bout.but(**values), act.state.cast
    waiting, round_ = new.waiting, new.round
    while waiting and not cast[waiting[0]].standing:
        waiting = waiting[1:]
    if not waiting:
        waiting = tuple(dropwhile(lambda id_: not cast[id_].standing, new.order)) or new.order
        round_ += 1
    if waiting is not new.waiting or round_ != new.round:
        new = new.but(waiting=waiting, round=round_)
    act.record(BoutChanged(bout=new))


def without(ids: tuple[str, ...], fighter: Fighter) -> tuple[str, ...]:
    return tuple([id_ for id_ in ids if id_ != fighter.id])


def end_post(act: KiAct, fighter: Fighter) -> None:
    hits.burn(act, act.change(fighter, post=FRESH_POST))
    effects.count_post(act, fighter)
    if bout := act.board.bout_of(fighter):
        update(act, bout, waiting=without(bout.waiting, fighter))


def enter(act: KiAct, bout: Bout, fighter: Fighter) -> None:
    lists = {
        name: without(getattr(bout, name), fighter) for name in ("fighters", "order", "waiting")
    }
    update(act, bout, **{name: (*ids, fighter.id) for name, ids in lists.items()})
    act.say(REORDERING, "{} is in the fight, and posts last.", fighter)


def bout_meant(act: KiAct, name: str | None) -> Bout:
    """The bout of that fighter, or with no name the only one."""
    bouts = act.board.bouts
    if name is not None:
        fighter = act.named(name)
        if bout := act.board.bout_of(fighter):
            return bout
        raise Illegal(REORDERING, "{} is not in a fight.", fighter).hint("Say: add {}", fighter)
    if not bouts:
        raise Illegal(posts.TURN, "No fight is running.").hint("Start one with: fight")
    if len(bouts) > 1:
        raise Illegal(REORDERING, "Several bouts are running.").hint(
            "Name a fighter of the one you mean."
        )
    return bouts[0]


class Skip(Command):
    """Pass over a fighter's post in this round; by default, whoever has the turn."""

    verb = "skip"
    by = "gm"
    example = "skip Ren"
    fighter: Annotated[str | None, Character()] = None

    def decide(self, act: KiAct) -> None:
        bout = bout_meant(act, self.fighter)
        fighter = act.named(self.fighter) if self.fighter else act.state.cast[bout.waiting[0]]
        if fighter.id not in bout.waiting:
            raise Illegal(REORDERING, "{} has already posted in this round.", fighter).hint(
                "Skip them in the next."
            )
        act.say(REORDERING, "{}'s post is skipped.", fighter)
        end_post(act, fighter)


class Order(Command):
    """Put these fighters first, in this order. Nobody posts twice in a round by it."""

    verb = "order"
    by = "gm"
    example = "order Mara, Ren"
    fighters: Annotated[tuple[str, ...], Many(Character())]

    def concerns(self, act: KiAct, sheet: Fighter) -> bool:
        return act.board.bout_of(sheet) is not None

    def decide(self, act: KiAct) -> None:
        bout = bout_meant(act, self.fighters[0])
        for name in self.fighters:
            if bout_meant(act, name) is not bout:
                raise Illegal(REORDERING, "{} is in another bout.", act.named(name)).hint(
                    "Order one bout at a time."
                )
        order = tuple(dict.fromkeys([*(act.named(name).id for name in self.fighters), *bout.order]))
        update(act, bout, order=order, waiting=tuple(id_ for id_ in order if id_ in bout.waiting))
        act.say(REORDERING, "The order is now:")
        for id_ in order:  # a sentence each, so that a hidden fighter leaves no gap
            act.say(REORDERING, "{}.", act.state.cast[id_])
