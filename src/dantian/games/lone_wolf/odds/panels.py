"""Odds: what a choice of penalty costs, and the chance of a box, a Rank or a transfer."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Annotated

from dantian.games.lone_wolf.odds import set_odds
from dantian.games.lone_wolf.odds.exchanges import (
    Hand,
    Outcomes,
    defence_now,
    exchange,
    getting_through,
    next_hand,
)
from dantian.games.lone_wolf.rules import (
    aggravation,
    attacks,
    choosing,
    damage,
    figures,
    healing_others,
    penalties,
    rolling,
    techniques,
)
from dantian.games.lone_wolf.rules.sets import RANK
from dantian.games.lone_wolf.state import (
    PENALTIES,
    Fighter,
    Imbalance,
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
    Refusal,
    Rule,
    afford,
    chance,
    counted,
    grouped,
    key,
    shown,
    suppose,
)

ODDS = Rule(
    "lone-wolf.odds",
    Mark.READING,
    "`odds` sets the best Set of one side's next roll against the other's, with held dice, "
    "Masteries, Dramatic effects and a weapon's free benefit, no Prana spent, and Aura absorbing "
    "first. A preview of an attack uses the dice that the target has in hand, if they have rolled. "
    "A foe whose figures are hidden is guessed to be like the middling character in sight, unhurt.",
)

_LEAST_DRAWN = Fraction(1, 10_000)
_ASSUMING = Note("Best Set against best Set on the next roll, with no Prana spent.")
_NOBODY = Fighter(id="", name="no defence")


def _average(outcomes: Outcomes) -> str:
    return shown(round(set_odds.mean(outcomes), 1))


def _chance(outcomes: Outcomes, holds: Callable[[int], object] = bool) -> str:
    return chance(set_odds.chance_that(outcomes, holds))


def _guessed(view: WolfView, foe: Fighter) -> Iterator[Note]:
    if not view.knows(foe.id):
        guess = f"Effort {foe.full_effort}, Aura {foe.aura}, Health {foe.health}"
        yield Note(f"{foe.name}'s figures are hidden, so this is a guess: {guess}.")


def _afford(questions: int, *fighters: Fighter) -> None:
    """Each question is bounded by itself, but a panel asks many."""
    work = sum(200 * fighter.full_effort**3 + 10**6 for fighter in fighters)
    afford(questions * work, "Ask about fewer dice, or preview one move.")


def _damage(state: WolfState, left: Outcomes, target: Fighter) -> Iterator[Fact]:
    def empties(amount: int) -> int:
        _, health = damage.aura_first(target, amount) or (0, 0)
        return figures.boxes_emptied(state.rules, target, health)

    yield Fact("Chance to hit", _chance(left))
    yield Fact("Expected damage", _average(left))
    if target is not _NOBODY:
        yield Fact("Empties a box, and they stand", _chance(left, empties))
        yield Fact("Vanquishes", _chance(left, lambda n: not damage.aura_first(target, n)))


def _adds_a_rank(state: WolfState, left: Outcomes, fed: Imbalance | None = None) -> str:
    already = fed.aggravation if fed else 0
    return _chance(left, lambda more: aggravation.ranks_added(state.rules, already, more))


def _matchup(state: WolfState, me: Fighter, foe: Fighter, *notes: Note) -> Panel:
    parts = [*_damage(state, exchange(state, me, foe, None), foe)]
    for attack in (aggravation.Sway, aggravation.LayCurse):
        borne = [i for i in foe.imbalances if i.kind == aggravation.FEEDS[attack.skill]]
        if borne or me.curses or attack is aggravation.Sway:
            left, label = (
                exchange(state, me, foe, attack.skill),
                f"{attack.verb.title()} adds a Rank",
            )
            parts.append(Fact(label, _adds_a_rank(state, left)))
            begun = [imbalance for imbalance in borne if imbalance.aggravation]
            parts += [Fact(f"{label} to {i.title}", _adds_a_rank(state, left, i)) for i in begun]
    return Panel(f"{me.name} against {foe.name}", (*parts, *notes))


def _choice(state: WolfState, me: Fighter, imbalance: Imbalance, foe: Fighter) -> Panel:
    """The two penalties of one Imbalance, side by side."""
    rules, both = state.rules, PENALTIES[::-1]
    sheets = [penalties.picking(rules, me, imbalance, penalty) for penalty in both]
    dealt = [exchange(state, sheet, foe, None) for sheet in sheets]
    rows = [
        ("Dice", *(str(figures.effort(rules, sheet)) for sheet in sheets)),
        ("Chance to hit", *map(_chance, dealt)),
        ("Expected damage", *map(_average, dealt)),
    ]
    if foe is not _NOBODY:
        taken = [exchange(state, foe, sheet, None) for sheet in sheets]
        rows += [
            ("Chance to be hit", *map(_chance, taken)),
            ("Damage taken", *map(_average, taken)),
        ]
    if weapon := techniques.Weapon.find(state, me.weapon):
        rows.append((weapon.name, *(_access(state, sheet, weapon) for sheet in sheets)))
    if imbalance.mechanical == "focus":
        rows.append(("Focus slots", *(str(figures.focus(rules, sheet)) for sheet in sheets)))
    if imbalance.mechanical == "chakra":
        rows.append(("Prana in hand", *(str(sheet.prana) for sheet in sheets)))
        rows.append(("Prana a round", *(str(figures.recovery(rules, sheet)) for sheet in sheets)))
    parts: tuple[Part, ...] = (
        Grid("", ("", *map(str.title, both)), tuple(rows)),
        *(Fact(p.title(), penalties.text(state, me, imbalance, p)) for p in both),
    )
    title = f"{me.name}'s {imbalance.title}, Rank {imbalance.rank}"
    return Panel(title, parts, f"against {foe.name}")


def _access(state: WolfState, me: Fighter, weapon: techniques.Weapon) -> str:
    if not techniques.armed(state, me):
        return "unusable"
    cost = techniques.price(state, me.but(benefits_used=0), weapon)[0]
    return f"{cost} Prana, not counted" if cost else "free"


def _next_roll(state: WolfState, me: Fighter, extra: int = 0) -> Panel:
    """The Rank of the best Set, and the chance of a transfer."""
    hand = next_hand(state, me, "attack", None, extra)._replace(bonus=0)
    ranks = grouped(getting_through(hand, Hand()), lambda value: value // RANK)
    rows = tuple((f"Rank {rank}", share) for rank, share in ranks.items() if share >= _LEAST_DRAWN)
    parts: list[Part] = [Chart("Best Set", rows)]
    spirit = next_hand(state, me, "action", "spirit", extra)
    boosts = {f"Spirit Rank {state.rules.transfer_rank}, for a transfer": 0}
    for benefit in techniques.boosting(state, me, "spirit"):
        if isinstance(benefit, techniques.Technique):
            boosts[f"With {benefit.name}"] = RANK * benefit.ranks
    for label, points in boosts.items():
        totals = getting_through(spirit._replace(bonus=spirit.bonus + points), Hand())
        parts.append(
            Fact(label, _chance(totals, lambda n: healing_others.suffices(state.rules, n)))
        )
    return Panel(f"{me.name}'s next roll", tuple(parts), counted(hand.dice, "die", "dice"))


def _first_foe(view: WolfView, me: Fighter) -> Fighter:
    return next((foe for foe in rivals(view.state, me) if view.knows(foe.id)), _NOBODY)


class Odds(Command):
    """Show your chances against a foe, and what each choice of penalty costs."""

    verb = "odds"
    looks = True
    example = "Crane: odds against Nuke"
    foe: Annotated[
        str | None, Character(after=("against", "vs", "vs.")), Help("By default, the first foe")
    ] = None

    def decide(self, act: WolfAct) -> None:
        view, me, state = act.view, act.me, act.view.guessed()
        foe = state.cast[view.named(self.foe).id] if self.foe else _first_foe(view, me)
        choosable = choosing.choosable(state.rules, me)
        _afford(4 + 2 * len(choosable), me, foe)
        act.say(ODDS, "The odds for {}.", me)
        act.show(_matchup(state, me, foe, *_guessed(view, foe), _ASSUMING))
        if foe is not _NOBODY:
            act.show(_matchup(state, foe, me))
        act.show(*(_choice(state, me, imbalance, foe) for imbalance in choosable))
        act.show(_next_roll(state, me))


def previewed(view: WolfView, sheet: Fighter, command: Command) -> list[Panel]:
    """The odds of a move that is being previewed. A question too large does not spoil it."""
    try:
        return list(_previewed(view, sheet, command))
    except Refusal as refusal:
        return [Panel("Odds", (Note(refusal.reason),))]


def _previewed(view: WolfView, me: Fighter, command: Command) -> Iterator[Panel]:
    state = view.state
    match command:
        case rolling.Roll(dice=(), bonus=bonus, penalty=penalty):
            yield _next_roll(state, me, bonus - penalty)
        case choosing.Choose(imbalance=name):
            choosable, foe = choosing.choosable(state.rules, me), _first_foe(view, me)
            meant = [i for i in choosable if key(name) == EVERYONE or i.answers_to(name, "")]
            _afford(2 * len(meant), me, foe)
            yield from (_choice(state, me, imbalance, foe) for imbalance in meant)
        case attacks.Attack(target=name) | aggravation.Manipulation(target=name):
            state = suppose(view, me, command).state
            yield _blow(view, state, state.cast[view.named(name).id])


def _blow(view: WolfView, state: WolfState, target: Fighter) -> Panel:
    """What will come of the latest attack on a target."""
    blow = target.incoming[-1]
    defence = defence_now(state, target, blow.skill)
    left = getting_through(Hand.worth(blow.amount), defence)
    if blow.skill:
        adds = _adds_a_rank(state, left, target.imbalance(blow.imbalance, blow.about))
        facts = [Fact("Expected Aggravation", _average(left)), Fact("Adds a Rank", adds)]
    else:
        facts = [*_damage(state, left, target)]
    source = f"of {counted(defence.dice, 'die', 'dice')}" if defence.dice else "in hand"
    assuming = Note(f"If they defend with their best Set {source}.")
    return Panel(f"Against {target.name}", (*facts, *_guessed(view, target), assuming))
