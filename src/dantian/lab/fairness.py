"""Is this encounter fair? The computer plays every side, a few fights at a time."""

from collections.abc import Sequence
from time import process_time

from dantian.core.panels import Grid, Note, Panel
from dantian.core.sentences import counted
from dantian.lab import experiment
from dantian.lab.fights import Matchup, play
from dantian.lab.strategies import find_strategy, sparring_of, strategies_of
from dantian.lab.tally import Rate, Tally
from dantian.table.table import Table

FIGHTS = 200

_ROUNDS = 30
_BATCH_SECONDS = 0.5
_ONE_SIDED, _NARROW = 0.8, 0.3


def encounter(table: Table, level: str, seed: int) -> Matchup:
    """Everyone on stage, as they are now. Those with no team are put on the likeliest sides."""
    sparring, on_stage = sparring_of(table.game), table.view().state.on_stage()
    loose = [sheet for sheet in on_stage if sparring.side(sheet) == sheet.name]
    teams = {sparring.side(sheet).casefold() for sheet in on_stage if sheet not in loose}
    sides = {s.name: "The players" if s.player else "The GM" for s in loose}
    if len(teams) == 1:
        rest = "The players" if all(sheet.player for sheet in loose) else "The others"
        sides = dict.fromkeys(sides, rest if loose[1:] else "")
    elif len({*sides.values(), *teams}) < 2 or not on_stage[2:]:
        sides = {}
    state = experiment.prepared(table, (), seed)
    side_of = experiment.sides_of(sparring, state, sides)
    lineup = dict.fromkeys(side_of, find_strategy(strategies_of(table.game), level))
    return Matchup(table.game.name, state, side_of, lineup, _ROUNDS, shuffle=True, seed=seed)


def play_on(matchup: Matchup, played: int) -> Tally:
    """The next fights: as many as fit in a moment, and at least one."""
    start, tally = process_time(), Tally()
    for number in range(played, FIGHTS):
        tally.add(play(matchup, range(number, number + 1)))
        if process_time() - start > _BATCH_SECONDS:
            break
    return tally


def verdict(sides: Sequence[str], tally: Tally) -> str:
    """It says no more than the 95% interval of the decided fights bears out."""
    decided = tally.wins.total()
    if Rate.of(tally.fights - decided, tally.fights).low > 0.5:
        return "Most of these fights have no winner."
    if decided:
        leader, wins = tally.wins.most_common(1)[0]
        rate = Rate.of(wins, decided)
        if rate.low > _ONE_SIDED:
            return f"One-sided, in favour of {leader}."
        if rate.low > 1 / len(sides):
            return f"It leans to {leader}."
        if rate.high - rate.low < _NARROW:
            return "A fair fight: no side is clearly ahead."
    return "Too few fights to tell."


def report(matchup: Matchup, tally: Tally) -> Panel:
    members: dict[str, list[str]] = {}
    for id_, side in matchup.sides.items():
        members.setdefault(side, []).append(matchup.state.cast[id_].name)
    rows = tuple(
        (side, f"{rate.share:.0%}", f"{rate.low:.0%} to {rate.high:.0%}")
        for side in members
        for rate in [tally.win_rate(side)]
    )
    notes = [f"{side}: {', '.join(names)}." for side, names in members.items() if names != [side]]
    if tally.mean_rounds:
        notes.append(f"A fight takes {tally.mean_rounds:.1f} rounds.")
    if undecided := tally.fights - tally.wins.total():
        notes.append(f"Drawn, or not over in {_ROUNDS} rounds: {counted(undecided, 'fight')}.")
    grid = Grid("", ("Side", "Wins", "95% interval"), rows)
    title = verdict(list(members), tally)
    return Panel(title, (grid, *map(Note, notes)), counted(tally.fights, "fight"))
