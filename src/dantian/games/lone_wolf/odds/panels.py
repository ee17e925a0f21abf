"""Odds: what a choice of penalty costs, and the chance of a box, a Rank or a transfer."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated, get_args

from dantian.games.lone_wolf.odds import exchanges
from dantian.games.lone_wolf.odds.exchanges import Hand, Outcomes, fresh_hand, getting_through
from dantian.games.lone_wolf.rules import (
    aggravation,
    attacks,
    choosing,
    figures,
    rolling,
    sets,
    techniques,
)
from dantian.games.lone_wolf.rules.sets import RANK
from dantian.games.lone_wolf.state import (
    Fighter,
    Imbalance,
    Penalty,
    Skill,
    WolfAct,
    WolfState,
    WolfView,
    rivals,
)
from dantian.kit import (
    EVERYONE,
    Character,
    Chart,
    Command,
    Fact,
    Grid,
    Help,
    Mark,
    Note,
    Panel,
    Part,
    Rule,
    Uncountable,
    afford,
    chance,
    counted,
    key,
    shown,
)

ODDS = Rule(
    "lone-wolf.odds",
    Mark.READING,
    "`odds` sets the best Set of one side's next roll against the other's, with held dice, "
    "Masteries, Dramatic effects and a weapon's free benefit, no Prana spent, and Aura absorbing "
    "first. A preview of an attack uses the dice that the target has in hand, if they have rolled. "
    "A foe whose figures are hidden is counted as not defending.",
)

_LEAST_DRAWN = Fraction(1, 10_000)
_ASSUMING = Note("Best Set against best Set on the next roll, with no Prana spent.")


def _average(outcomes: Outcomes) -> str:
    return shown(round(exchanges.expected(outcomes), 1))


def _hits(outcomes: Outcomes) -> str:
    return chance(exchanges.at_least(outcomes, 1))


def _unknown(foe: Fighter) -> Note:
    return Note(f"{foe.name}'s figures are hidden, so this counts on no defence.")


def _exchange(
    state: WolfState, one: Fighter, other: Fighter | None, skill: Skill | None
) -> Outcomes:
    defence = fresh_hand(state, other, "defence", skill) if other else Hand()
    return getting_through(fresh_hand(state, one, "attack", skill), defence)


def _afford(questions: int, *fighters: Fighter | None) -> None:
    """Each question is bounded by itself, but a panel asks many."""
    work = sum(200 * fighter.full_effort**3 + 10**6 for fighter in fighters if fighter)
    afford(questions * work, "Ask about fewer dice, or preview one move.")


def _damage(state: WolfState, damage: Outcomes, target: Fighter | None) -> Iterator[Fact]:
    yield Fact("Chance to hit", _hits(damage))
    yield Fact("Expected damage", _average(damage))
    if target:
        yield Fact(
            "Empties a box, and they stand",
            chance(exchanges.emptying_a_box(state.rules, damage, target)),
        )
        yield Fact("Vanquishes", chance(exchanges.vanquishing(damage, target)))


def matchup(state: WolfState, me: Fighter, foe: Fighter | None, title: str) -> Panel:
    """One character's attacks on another, or on no defence at all."""
    parts: list[Part] = [*_damage(state, _exchange(state, me, foe, None), foe)]
    parts.extend(_ranks(state, me, foe, "heart"))
    if me.curses or (foe and any(i.kind == "spiritual" for i in foe.imbalances)):
        parts.extend(_ranks(state, me, foe, "spirit"))
    return Panel(title, tuple(parts))


def _ranks(state: WolfState, me: Fighter, foe: Fighter | None, skill: Skill) -> Iterator[Fact]:
    left, verb = _exchange(state, me, foe, skill), "Sway" if skill == "heart" else "Curse"
    yield Fact(f"{verb} adds a Rank", chance(exchanges.adding_a_rank(state.rules, left)))
    for imbalance in foe.imbalances if foe else ():
        if imbalance.aggravation and imbalance.kind == aggravation.FEEDS[skill]:
            sooner = exchanges.adding_a_rank(state.rules, left, imbalance.aggravation)
            yield Fact(f"{verb} adds a Rank to {imbalance.name}", chance(sooner))


def choice(state: WolfState, me: Fighter, imbalance: Imbalance, foe: Fighter | None) -> Panel:
    """The two penalties of one Imbalance, side by side."""
    penalties: Sequence[Penalty] = get_args(Penalty)[::-1]
    sheets = [figures.as_chosen(exchanges.with_penalty(me, imbalance, p)) for p in penalties]
    dealt = [_exchange(state, sheet, foe, None) for sheet in sheets]
    rows = [
        ("Dice", *(str(figures.effort(state.rules, sheet)) for sheet in sheets)),
        ("Chance to hit", *map(_hits, dealt)),
        ("Expected damage", *map(_average, dealt)),
    ]
    if foe:
        taken = [_exchange(state, foe, sheet, None) for sheet in sheets]
        rows += [("Chance to be hit", *map(_hits, taken)), ("Damage taken", *map(_average, taken))]
    if weapon := techniques.Weapon.find(state, me.weapon):
        rows.append((weapon.name, *(_access(state, sheet, weapon) for sheet in sheets)))
    if imbalance.mechanical == "focus":
        rows.append(("Focus slots", *(str(figures.focus(state.rules, s)) for s in sheets)))
    if imbalance.mechanical == "chakra":
        recovered = (figures.chakra(state.rules, sheet) * sheet.recovery for sheet in sheets)
        rows.append(("Prana a round", *map(str, recovered)))
    parts: tuple[Part, ...] = (
        Grid("", ("", *map(str.title, penalties)), tuple(rows)),
        *(Fact(p.title(), choosing.penalty_text(state, imbalance, p)) for p in penalties),
    )
    against = f"against {foe.name}" if foe else "against no defence"
    return Panel(f"{me.name}'s {imbalance.name}, Rank {imbalance.rank}", parts, against)


def _access(state: WolfState, me: Fighter, weapon: techniques.Weapon) -> str:
    if not techniques.armed(state, me):
        return "unusable"
    cost = techniques.price(state, me.but(benefits_used=0), weapon)[0]
    return f"{cost} Prana, not counted" if cost else "free"


def _transfer(state: WolfState, me: Fighter, spirit: Hand) -> Iterator[Fact]:
    label = f"Spirit Rank {state.rules.transfer_rank}, for a transfer"
    yield Fact(label, chance(exchanges.transferring(state.rules, spirit)))
    for benefit in techniques.benefits_of(state, me):
        if benefit.boosts == "spirit" and isinstance(benefit, techniques.Technique):
            boosted = spirit._replace(bonus=spirit.bonus + RANK * benefit.ranks)
            yield Fact(f"With {benefit.name}", chance(exchanges.transferring(state.rules, boosted)))


def next_roll(state: WolfState, me: Fighter, extra: int = 0) -> Panel:
    """The Rank of the best Set, and the chance of a transfer."""
    hand = fresh_hand(state, me, "attack", None, extra)._replace(bonus=0)
    ranks = exchanges.grouped(exchanges.totals(hand), lambda value: value // RANK)
    rows = tuple((f"Rank {rank}", share) for rank, share in ranks.items() if share >= _LEAST_DRAWN)
    spirit = fresh_hand(state, me, "action", "spirit", extra)
    parts: tuple[Part, ...] = (Chart("Best Set", rows), *_transfer(state, me, spirit))
    return Panel(f"{me.name}'s next roll", parts, counted(hand.dice, "die", "dice"))


def _first_foe(view: WolfView, me: Fighter) -> Fighter | None:
    return next((foe for foe in rivals(view.state, me) if view.knows(foe.id)), None)


class Odds(Command):
    """Show your chances against a foe, and what each choice of penalty costs."""

    verb = "odds"
    looks = True
    example = "Crane: odds against Nuke"
    foe: Annotated[
        str | None, Character(after=("against", "vs", "vs.")), Help("By default, the first foe")
    ] = None

    def decide(self, act: WolfAct) -> None:
        view, me = act.view, act.me
        state, named = view.state, view.named(self.foe) if self.foe else _first_foe(view, me)
        foe = named if named and view.knows(named.id) else None
        choosable = choosing.choosable(state.rules, me)
        _afford(4 + 2 * len(choosable), me, foe)
        attack = matchup(
            state, me, foe, f"{me.name} against {named.name if named else 'no defence'}"
        )
        notes = (_unknown(named), _ASSUMING) if named and not foe else (_ASSUMING,)
        act.say(ODDS, "The odds for {}.", me)
        act.show(attack._replace(parts=(*attack.parts, *notes)))
        if foe:
            act.show(matchup(state, foe, me, f"{foe.name} against {me.name}"))
        act.show(*(choice(state, me, imbalance, foe) for imbalance in choosable))
        act.show(next_roll(state, me))


def previewed(view: WolfView, me: Fighter, command: Command) -> list[Panel]:
    """The odds of a move that is being previewed. A question too large does not spoil it."""
    try:
        return list(_previewed(view, me, command))
    except Uncountable as refusal:
        return [Panel("Odds", (Note(refusal.reason),))]


def _previewed(view: WolfView, me: Fighter, command: Command) -> Iterator[Panel]:
    state = view.state
    match command:
        case rolling.Roll(dice=(), bonus=bonus, penalty=penalty):
            yield next_roll(state, me, bonus - penalty)
        case choosing.Choose(imbalance=name):
            meant = [
                i
                for i in choosing.choosable(state.rules, me)
                if key(name) in (EVERYONE, key(i.name))
            ]
            foe = _first_foe(view, me)
            _afford(2 * len(meant), me, foe)
            yield from (choice(state, me, imbalance, foe) for imbalance in meant)
        case attacks.Attack() | aggravation.Sway() | aggravation.LayCurse() if sets.sets_of(me):
            yield _blow(view, me, command)


def _blow(
    view: WolfView, me: Fighter, command: attacks.Attack | aggravation.Sway | aggravation.LayCurse
) -> Panel:
    state, named = view.state, view.named(command.target)
    target = named if view.knows(named.id) else None
    skill = None if isinstance(command, attacks.Attack) else command.skill
    terms, _ = command.adjustments(state, me, "attack", skill)
    value = sets.sets_of(me)[0] if command.set == sets.BEST else command.set
    defence = exchanges.defence_now(state, target, skill) if target else Hand()
    left = exchanges.left_of(value + sum(term.points for term in terms), defence)
    parts: list[Part] = []
    if isinstance(command, attacks.Attack):
        parts.extend(_damage(state, left, target))
    else:
        fed = named.imbalance(
            command.emotion if isinstance(command, aggravation.Sway) else command.curse
        )
        adds = exchanges.adding_a_rank(state.rules, left, fed.aggravation if fed else 0)
        parts += [Fact("Expected Aggravation", _average(left)), Fact("Adds a Rank", chance(adds))]
    source = f"of {counted(defence.dice, 'die', 'dice')}" if defence.dice else "in hand"
    parts.append(
        Note(f"If they defend with their best Set {source}.") if target else _unknown(named)
    )
    return Panel(f"Against {named.name}", tuple(parts))
