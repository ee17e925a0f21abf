"""Fights and bouts: how they start and how they are decided."""

from collections.abc import Iterable
from typing import Annotated

from dantian.games.ki.rules import contests, effects, figures, order, posts
from dantian.games.ki.state import FRESH_POST, ZERO, Bout, Fighter, KiAct, KiState, Result
from dantian.kit import (
    Character,
    Command,
    Event,
    Grid,
    Illegal,
    Labelled,
    Many,
    Mark,
    Note,
    Panel,
    Rule,
    figure,
    listed,
    openly,
)

FRESH_START = Rule(
    "ki.fresh-start", Mark.TEXT, "A fight starts with full stamina and the aura unspent."
)
FIGHT = Rule(
    "ki.fight",
    Mark.READING,
    "`fight` starts one among everyone, at any time. It ends any that is running, revives the "
    "fallen, restores durability (`wounds-carry-over` does not), clears charges and restarts the "
    "order. Lowered power carries in.",
)
BOUTS = Rule(
    "ki.bouts",
    Mark.READING,
    "`fight Ren, Mara` starts one of several bouts that run at once, each with its own order. A "
    "fighter is in one at most.",
)
DECIDED = Rule(
    "ki.decided",
    Mark.READING,
    "A bout is decided when one side is left, or by `yield`, `forfeit` or `draw`. A side is a "
    "team, or a fighter with none; one that is out before a draw has lost. Attacks in flight are "
    "still answered. `standings` lists every fighter's tally and the last 200 results.",
)

_RESULTS_KEPT = 200


class BoutBegan(Event):
    """A bout began, and those with the numbers that it `replaces` ended with no result."""

    type = "ki.bout-began"
    bout: Bout
    replaces: tuple[int, ...] = ()

    def apply(self, state: KiState) -> KiState:
        others = (bout for bout in state.board.bouts if bout.number not in self.replaces)
        board = state.board.but(bouts=(*others, self.bout), begun=self.bout.number)
        return state._replace(board=board)

    def touches(self) -> tuple[str, ...]:
        return tuple(f"bout {number}" for number in (self.bout.number, *self.replaces))


class BoutEnded(Event):
    """A bout was decided. The list of results then kept only its latest `kept`."""

    type = "ki.bout-ended"
    result: Result
    kept: int

    def apply(self, state: KiState) -> KiState:
        bouts = tuple(bout for bout in state.board.bouts if bout.number != self.result.bout)
        results = (*state.board.results, self.result)[-self.kept :]
        return state._replace(board=state.board.but(bouts=bouts, results=results))

    def touches(self) -> tuple[str, ...]:
        return (f"bout {self.result.bout}",)


def sides(fighters: Iterable[Fighter]) -> set[str]:
    return {fighter.side for fighter in fighters if fighter.standing}


def refresh(act: KiAct, fighter: Fighter) -> Fighter:
    """Readies a fighter for a new fight."""
    effects.end_where(act, fighter, lambda effect: effect.figure != "hiding")
    fighter = act.state.cast[fighter.id]
    durability, stamina = (figures.full(act.rules, fighter, pool) for pool in figures.POOLS)
    durability = fighter.durability if act.rules.wounds_carry_over else durability
    told = "{} has durability {} and stamina {}."
    act.say(FRESH_START, told, fighter, figure(fighter, "durability", durability), stamina)
    return act.change(
        fighter,
        durability=durability,
        stamina=stamina,
        state="fighting" if durability else "incapacitated",
        incoming=(),
        post=FRESH_POST,
        charge=None,
        has_paused=False,
        fresh_gain=ZERO,
        auras=0,
        dodges=0,
        used=(),
        challenging="",
    )


def _require_free(act: KiAct, fighter: Fighter) -> None:
    if act.board.bout_of(fighter):
        raise Illegal(BOUTS, "{} is already in a bout.", fighter).hint(
            "End it first, with: draw {}, or forfeit {}", fighter, fighter
        )


class Fight(Command):
    """Start a fight among everyone, or a bout among those you name."""

    verb = "fight"
    by = "gm"
    example = "fight Ren, Mara"
    fighters: Annotated[tuple[str, ...], Many(Character(after=("vs", "vs.", "and")))] = ()

    def decide(self, act: KiAct) -> None:
        named = {act.named(name).id for name in self.fighters}
        stage = (fighter for fighter in act.state.on_stage() if not fighter.fleeting)
        fighters = [fighter for fighter in stage if not named or fighter.id in named]
        for fighter in fighters if named else ():
            _require_free(act, fighter)
        for running in () if named else act.board.bouts:
            _say_what_is_lost(act, running)
        number = act.board.begun + 1
        act.say(
            *((BOUTS, "Bout {} begins.", openly(number)) if named else (FIGHT, "A fight begins."))
        )
        begin(act, fighters, among_all=not named)


def begin(act: KiAct, fighters: list[Fighter], *, among_all: bool = False) -> None:
    fighters = [refresh(act, fighter) for fighter in fighters]
    if len(sides(fighters)) < 2:
        raise Illegal(FIGHT, "A fight needs two sides that can stand.").hint(
            "Add a fighter with: Name: join pl 1500"
        )
    ids = tuple(fighter.id for fighter in fighters)
    bout = Bout(number=act.board.begun + 1, fighters=ids, order=ids, waiting=ids, open=among_all)
    replaces = tuple(running.number for running in act.board.bouts) if among_all else ()
    act.record(BoutBegan(bout=bout, replaces=replaces))


def _say_what_is_lost(act: KiAct, bout: Bout) -> None:
    fighters = [act.state.cast[id_] for id_ in bout.order]
    seen = [fighter for fighter in fighters if fighter.hidden != "everything"] or fighters
    told = "This wipes bout {} ({}) in round {}, with no result."
    act.flag(FIGHT, told, openly(bout.number), listed(seen), openly(bout.round))


class Add(Command):
    """Bring a fighter into a running bout, fresh."""

    verb = "add"
    by = "gm"
    example = "add Kai with Ren"
    fighter: Annotated[str, Character()]
    with_: Annotated[str | None, Character(), Labelled("with", "to")] = None

    def decide(self, act: KiAct) -> None:
        fighter = act.named(self.fighter)
        _require_free(act, fighter)
        order.enter(act, order.bout_meant(act, self.with_), refresh(act, fighter))


def welcome(act: KiAct, sheet: Fighter) -> None:
    for bout in act.board.bouts:
        if bout.open:
            order.enter(act, bout, sheet)


def withdraw(act: KiAct, fighter: Fighter) -> None:
    if bout := act.board.bout_of(fighter):
        act.change(fighter, charge=None, post=FRESH_POST)
        remaining = order.without(bout.order, fighter)
        order.update(act, bout, order=remaining, waiting=order.without(bout.waiting, fighter))
    effects.end_owned_by(act, fighter)


class Yield(Command):
    """Give up your bout."""

    verb = "yield"
    aliases = ("forfeit",)

    def decide(self, act: KiAct) -> None:
        posts.require_bout(act)
        act.say(DECIDED, "{} yields.", act.me)
        withdraw(act, act.me)


class Forfeit(Command):
    """Put a fighter out of their bout, as a loser."""

    verb = "forfeit"
    by = "gm"
    example = "forfeit Ren"
    fighter: Annotated[str, Character()]

    def decide(self, act: KiAct) -> None:
        order.bout_meant(act, self.fighter)
        fighter = act.named(self.fighter)
        act.say(DECIDED, "{} forfeits.", fighter)
        withdraw(act, fighter)


class Draw(Command):
    """End a bout with no winner."""

    verb = "draw"
    by = "gm"
    example = "draw Ren"
    fighter: Annotated[str | None, Character()] = None

    def decide(self, act: KiAct) -> None:
        _end(act, order.bout_meant(act, self.fighter))


def settle(act: KiAct) -> None:
    """Ends each bout that has one side or no post left, and moves the turn on from the fallen."""
    for bout in act.board.bouts:
        cast = act.state.cast
        fighters = [cast[id_] for id_ in bout.order]
        standing = sides(fighters)
        if len(standing) < 2:
            _end(act, bout, standing)
        elif contests.posts_left(act.rules, bout) == 0 and not any(f.incoming for f in fighters):
            _end(act, bout, contests.leaders(act, bout, standing))
        elif not cast[bout.waiting[0]].standing:
            order.update(act, bout)


def _end(act: KiAct, bout: Bout, leaders: set[str] | None = None) -> None:
    """One leading side wins. Several draw, as do all who are left if none leads."""
    fighters = [act.state.cast[id_] for id_ in bout.fighters if id_ in act.state.cast]
    remaining = [fighter for fighter in fighters if fighter.id in bout.order]
    unbeaten = leaders or sides(remaining) or {fighter.side for fighter in remaining}
    winners = [f for f in fighters if {f.side} == leaders and not f.fleeting]
    ids, rounds = (
        tuple(f.id for f in winners),
        bout.round - (contests.posts_left(act.rules, bout) == 0),
    )
    result = Result(bout=bout.number, fighters=bout.fighters, winners=ids, rounds=rounds)
    act.record(BoutEnded(result=result, kept=_RESULTS_KEPT))
    act.flag(DECIDED, "Bout {} is over{}.", openly(bout.number), "" if winners else ": a draw")
    for fighter in winners:
        act.flag(DECIDED, "{} wins.", fighter)
    for fighter in fighters:
        tally = "losses" if fighter.side not in unbeaten else "wins" if winners else "draws"
        act.change(fighter, **{tally: getattr(fighter, tally) + 1})
    for fighter in remaining:
        act.change(fighter, charge=None, post=fighter.post if fighter.incoming else FRESH_POST)
        effects.end_where(act, fighter, lambda effect: effect.figure in ("burn", "summon"))


class Standings(Command):
    """List each fighter's wins and losses, and the results."""

    verb = "standings"
    by = "anyone"
    looks = True

    def decide(self, act: KiAct) -> None:
        cast = act.state.cast
        ranked = sorted(cast.values(), key=lambda fighter: (-fighter.wins, fighter.losses))
        tallies = tuple((f.name, str(f.wins), str(f.losses), str(f.draws)) for f in ranked)

        def names(ids: tuple[str, ...]) -> str:
            return ", ".join(cast[id_].name for id_ in ids if id_ in cast)

        results = []
        for r in act.board.results:
            if fighters := names(r.fighters):
                won = names(r.winners) if r.winners else "a draw"
                results.append((str(r.bout), fighters, won, str(r.rounds)))
        past = Grid("Results", ("Bout", "Fighters", "Won by", "Rounds"), tuple(results))
        table = Grid("", ("Fighter", "Won", "Lost", "Drawn"), tallies)
        nothing = Note("No bout has been decided yet.")
        act.show(Panel("Standings", (table, past if results else nothing)))
