"""Ki in a thread audit: its notation, and the ways on from a line that the rules refuse."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import takewhile
from math import ceil

from dantian.games.ki.audit.notation import audit, spelt
from dantian.games.ki.house_rules import KiRules
from dantian.games.ki.rules import (
    answers,
    attacks,
    aura,
    budget,
    charging,
    contests,
    figures,
    hits,
    order,
    posts,
    power,
    releasing,
    technique_use,
)
from dantian.games.ki.state import ZERO, Arena, Fighter, KiState
from dantian.kit import Allowance, Auditing, Command, limits

_ANSWERS = (answers.Take, answers.Block, answers.Dodge, answers.Graze, aura.Collide)
_UNLIMITED, _TYPABLE = Fraction(100), Fraction(1, 10**limits.DECIMALS)
_WAIVERS: Mapping[str, Mapping[str, object]] = {
    budget.BUDGET.id: {"budget": _UNLIMITED},
    posts.TURN.id: {"turn_order": "free"},
    answers.DOUBTFUL.id: {"dodging": "flagged", "dodge_limit": None},
    contests.POST_LIMIT.id: {"post_limit": None},
    contests.BLOCK_COST.id: {"block_cost": ZERO},
    aura.AURA.id: {"aura_uses": 100},
    aura.COLLISION.id: {"collision": 1},
    charging.SECOND_CHARGE.id: {"second_charge": "afterwards"},
    power.LOWER.id: {"lowest_power": Fraction(1, 100)},
    power.RECHARGE.id: {"recharge": Fraction(1)},
    power.RECHARGE_SHARE.id: {"recharge": Fraction(1)},
}


class KiAuditing(Auditing[Fighter, Arena, KiRules]):
    timing = frozenset({posts.TURN.id})
    notation = staticmethod(spelt)
    audit = staticmethod(audit)

    def may_conceal(self, state: KiState, sheet: Fighter) -> bool:
        return any(technique.kind == "hide" for technique in technique_use.known_by(state, sheet))

    def allowances(
        self, state: KiState, sheet: Fighter, commands: tuple[Command, ...], rule: str
    ) -> Iterator[Allowance]:
        answered = tuple(command for command in commands if isinstance(command, _ANSWERS))
        acts = tuple(command for command in commands if not isinstance(command, _ANSWERS))
        owed = sheet.incoming[len(answered) :]
        takes = (answers.Take(),) * len(sheet.incoming)
        if rule in _WAIVERS:
            yield Allowance(commands, _WAIVERS[rule])
        if rule == posts.TURN.id and (bout := state.board.bout_of(sheet)):
            late = takewhile(lambda id_: id_ != sheet.id, bout.waiting)
            skips = tuple(order.Skip(fighter=state.cast[id_].name) for id_ in late)
            yield Allowance(commands, first=skips)
        elif rule == posts.POST.id and owed and isinstance(commands[0], releasing.Release):
            yield Allowance((*commands, *takes[len(answered) :]))
        elif rule == hits.CHARGE_BROKEN.id and acts and isinstance(acts[-1], releasing.Release):
            yield Allowance((acts[-1], *answered))
        elif rule == posts.POST.id and owed:
            yield Allowance((*answered, *takes[len(answered) :], *acts))
            missed = sum(attack.amount for attack in owed) / figures.pl(sheet)
            room = min(_UNLIMITED, state.rules.budget + ceil(missed / _TYPABLE) * _TYPABLE)
            yield Allowance((*answered, *[answers.Dodge()] * len(owed), *acts), {"budget": room})
        elif rule == posts.ONLY_CHARGING.id:
            yield Allowance((charging.Drop(), *commands))
        elif rule == attacks.PAYING.id:
            if state.rules.block_cost:
                yield Allowance(commands, _WAIVERS[contests.BLOCK_COST.id])
            yield Allowance(
                commands, granted={"stamina": figures.attack_cost(sheet, _cost(sheet, acts))}
            )
        elif rule == charging.CHARGING.id and sheet.charge is None:
            rest = (c for c in acts if not isinstance(c, charging.ChargeUp | charging.Pause))
            yield Allowance((*answered, charging.ChargeUp(attack="blast"), *rest))
        if acts and takes != answered:
            yield Allowance((*takes, *acts))
        idle = charging.ChargeUp() if sheet.charging else posts.Pass()
        if acts and acts != (idle,):
            yield Allowance((*answered, idle))


def _cost(fighter: Fighter, acts: Sequence[Command]) -> Fraction:
    """Enough stamina for a line's attacks, and no more if their amounts are given."""
    level = figures.pl(fighter)
    amounts = [act.amount for act in acts if isinstance(act, attacks.Attack)]
    if amounts and None not in amounts:
        return sum((figures.worked_out(amount, level) for amount in amounts if amount), ZERO)
    return fighter.charge.amount if fighter.charge and not amounts else level
