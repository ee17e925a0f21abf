"""Setting up an experiment: who is on which side, how they fight, and what varies."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from math import prod
from typing import TypeAlias

from dantian.core.dice import RandomDice
from dantian.core.lab_hooks import AnySparring, Strategy
from dantian.core.names import EVERYONE, key
from dantian.core.refusal import Illegal, Refusal
from dantian.core.rules import LAB
from dantian.core.seats import GM
from dantian.core.state import AnyState, Sheet
from dantian.core.view import View
from dantian.lab import workers
from dantian.lab.fights import Matchup
from dantian.lab.results import Results, Trial
from dantian.lab.strategies import Named, find_strategy, sparring_of, strategies_of
from dantian.lab.sweeps import Sweep, require_few
from dantian.lab.tally import Tally
from dantian.language.cursor import Scope
from dantian.language.lines import known_name
from dantian.table import engine
from dantian.table.grammar import grammar_of, scope_of
from dantian.table.table import Table

MOST_FIGHTS = 10_000_000
MOST_ROUNDS = 10_000

Wanted: TypeAlias = str | Strategy | Sequence[str | Strategy]


def simulate(
    table: Table,
    *,
    fights: int = 1000,
    strategies: Mapping[str, Wanted] | None = None,
    sides: Mapping[str, str] | None = None,
    setup: Sequence[str] = (),
    sweep: Sweep | None = None,
    rounds: int = 50,
    shuffle: bool = True,
    seed: int | None = None,
    jobs: int | None = 1,
    progress: Callable[[int, int], object] | None = None,
) -> Results:
    """Plays fights among everyone on stage, on a copy of the table, which does not change.

    `strategies` go by a character's name, a side's, or `all`; a list of them is compared.
    `sides` go by a character's name. `setup` lines are played first, then the sweep's.
    `jobs=None` uses every core, and gives the same results. `progress` hears of the fights
    played so far, and of how many there will be.
    """
    _require_within("fights", fights, MOST_FIGHTS)
    _require_within("rounds", rounds, MOST_ROUNDS)
    sparring = sparring_of(table.game)
    seed = new_seed() if seed is None else seed
    values = list(sweep.lines()) if sweep else [("", "")]
    matchups, trials = [], []
    for value, line in values:
        state = prepared(table, [*setup, line] if line else setup, seed)
        side_of = sides_of(sparring, state, sides or {})
        lineups = _lineups(strategies_of(table.game), state, side_of, strategies or {}, len(values))
        for lineup in lineups:
            matchups.append(Matchup(table.game.name, state, side_of, lineup, rounds, shuffle, seed))
            ways = {state.cast[id_].name: way.name for id_, way in lineup.items()}
            trials.append(
                Trial(value, dict(zip(ways, side_of.values(), strict=True)), ways, Tally())
            )
    played = 0
    for place, tally in workers.run(matchups, fights, jobs or workers.cores()):
        trials[place].tally.add(tally)
        played += tally.fights
        if progress:
            progress(played, fights * len(trials))
    return Results(table.game.title, seed, rounds, sweep.what if sweep else "", tuple(trials))


def new_seed() -> int:
    """Short enough to type again."""
    return secrets.randbelow(1_000_000)


def _require_within(name: str, number: int, most: int) -> None:
    if not 1 <= number <= most:
        raise Illegal(LAB, "{} {} is out of range.", number, name).hint("Use 1 to {}.", most)


def prepared(table: Table, lines: Sequence[str], seed: int) -> AnyState:
    """The state after these lines, with everyone in sight and in a player's seat of their own."""
    game, state, dice = table.game, table.state, RandomDice(f"{seed}:setup")
    for number, line in enumerate(lines, table.version + 1):
        try:
            said = grammar_of(game).read(line, scope_of(View(game, state, GM)))
            state = engine.step(game, state, [said], dice, number=number).state
        except Refusal as refusal:
            raise refusal.about(f'"{line}"') from None
    seated = {
        id_: sheet.but(player=sheet.name, hidden="nothing") for id_, sheet in state.cast.items()
    }
    return state._replace(cast=seated)


def _character(state: AnyState, name: str) -> Sheet:
    on_stage = {sheet.name: sheet for sheet in state.on_stage()}
    sheet: Sheet = on_stage[known_name(name, Scope(tuple(on_stage)))]
    return sheet


def sides_of(sparring: AnySparring, state: AnyState, wanted: Mapping[str, str]) -> dict[str, str]:
    sides = {sheet.id: sparring.side(sheet) for sheet in state.on_stage()}
    sides |= {_character(state, name).id: side.strip() or name for name, side in wanted.items()}
    spellings = {key(side): side for side in reversed(sides.values())}
    if len(spellings) < 2:
        raise Illegal(LAB, "A fight needs two sides.").hint(
            "Have another character join, or put one on another side."
        )
    return {id_: spellings[key(side)] for id_, side in sides.items()}


def _lineups(
    known: Mapping[str, Strategy],
    state: AnyState,
    sides: Mapping[str, str],
    wanted: Mapping[str, Wanted],
    values: int,
) -> list[dict[str, Named]]:
    """Each way to give everyone a strategy. A smaller group's overrules a larger one's."""
    groups: list[tuple[list[str], list[Named]]] = []
    for who, asked in wanted.items():
        members = [id_ for id_, side in sides.items() if key(who) in (key(side), EVERYONE)]
        choices = [asked] if isinstance(asked, str) or callable(asked) else asked
        if choices:
            found = [find_strategy(known, choice) for choice in choices]
            groups.append((members or [_character(state, who).id], found))
    groups.sort(key=lambda group: -len(group[0]))
    require_few(values * prod(len(choices) for _, choices in groups))
    usual = dict.fromkeys(sides, Named(*next(iter(known.items()))))
    lineups: list[dict[str, Named]] = []
    for picks in product(*(choices for _, choices in groups)):
        picked = {id_: pick for (ids, _), pick in zip(groups, picks, strict=True) for id_ in ids}
        if usual | picked not in lineups:
            lineups.append(usual | picked)
    return lineups
