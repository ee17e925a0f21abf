"""The amounts and targets that the computer tries in Ki."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import ceil

from dantian.games.ki.rules import (
    answers,
    attacks,
    aura,
    charging,
    contests,
    figures,
    posts,
    power,
    releasing,
    technique_use,
)
from dantian.games.ki.state import Fighter, KiState
from dantian.games.ki.techniques import FOR_ANOTHER, UNAIMED, Technique
from dantian.kit import Amount, Command, Move, Offer

_TARGETS = 3
_ENDING = 3
"""With so many posts or budgets left, smaller amounts are tried too."""
_NO_USE_IN_A_FIGHT = ("suppress", "hide", "scan")


def candidates(state: KiState, me: Fighter, offers: Iterable[Offer]) -> Iterator[Move]:
    bout = state.board.bout_of(me)
    fighters = [state.cast[id_] for id_ in bout.order] if bout else [me]
    if bout and me.charging and _waits_for_turn(state, me, bout.waiting):
        return  # to answer now would give up the chance to release first
    post, later = _Post(state, me, fighters), list[Move]()
    for offer in offers:
        if isinstance(offer.command, answers.Take):  # seldom the best, so it is tried last
            later.append((offer.command,))
        else:
            yield from post.moves(offer.command)
        if isinstance(offer.command, aura.Aura if me.incoming else posts.Pass):
            break  # the rest is no part of a fight
    yield from later
    yield from post.savings()


def _waits_for_turn(state: KiState, me: Fighter, waiting: Sequence[str]) -> bool:
    has_a_post = contests.posts_left(state.rules, state.board.bout_of(me)) != 0
    return has_a_post and state.rules.turn_order == "fixed" and waiting[0] != me.id


class _Post:
    def __init__(self, state: KiState, me: Fighter, fighters: Sequence[Fighter]) -> None:
        self.state, self.rules, self.me = state, state.rules, me
        self.friends = [f for f in fighters if f.side == me.side]
        foes = (f for f in fighters if f.side != me.side and f.standing)
        self.foes = sorted(foes, key=lambda f: (not f.charging, f.durability))[:_TARGETS]
        self.left = figures.left(self.rules, me)
        self.free: Move = (charging.Drop(),) if me.charging else ()
        """What must be said before anything but charging."""
        self.spare = me.stamina - figures.LEAST * (self.rules.empty_stamina == "faints")

    def moves(self, command: Command) -> Iterator[Move]:
        match command:
            case answers.Block():
                yield from self._blocks()
            case answers.Graze():
                yield from self._grazes()
            case answers.Dodge() if answers.dodges_left(self.rules, self.me) != 0:
                yield *self.free, command
            case posts.Pass():
                yield *self.free, command
            case attacks.Blast():
                yield from self._attacks()
            case charging.ChargeUp():
                yield from self._charges(command)
            case releasing.Release():
                yield from zip(self._aimed(command, self._held()))
            case releasing.Use(technique=name):
                yield from zip(self._aimed(command, Technique.find(self.state, name)))
            case charging.Pause() if self.me.charging:
                yield (command,)
            case power.Recharge() if self.me.level < self.me.normal_pl:
                yield (command,)
            case aura.Aura() if any(attack.melee for attack in self.me.incoming):
                yield (command,)

    def savings(self) -> Iterator[Move]:
        """Letting go of what the fighter can hardly keep up."""
        for effect in self.me.effects:
            if effect.owner == self.me.id and effect.upkeep * _ENDING > self.me.stamina:
                yield (technique_use.End(technique=effect.name),)

    def _is_ending(self) -> bool:
        posts_left = contests.posts_left(self.rules, self.state.board.bout_of(self.me))
        if posts_left is not None and posts_left <= _ENDING:
            return True
        reach = figures.budget(self.rules, self.me) * (_ENDING - 1)
        return any(f.durability <= reach for f in (self.me, *self.foes))

    def _amounts(self, most: Fraction, cost: Fraction) -> list[Fraction]:
        """All that leaves the fighter awake; in an ending, thirds of the budget too."""
        amounts = [figures.payable(most, cost, self.spare)]
        if self._is_ending():
            third = figures.budget(self.rules, self.me) / 3
            amounts += [figures.rounded(n * third) for n in (2, 1) if n * third < amounts[0]]
        return [amount for amount in dict.fromkeys(amounts) if amount > 0]

    def _blocks(self) -> Iterator[Move]:
        most = answers.most_block(self.rules, self.me, self.me.incoming[0])
        for amount in self._amounts(most, self.rules.block_cost):
            yield *self.free, answers.Block(amount=None if amount == most else Amount(amount))

    def _grazes(self) -> Iterator[Move]:
        """What is too big to dodge may still be dodged in part."""
        lands = self.me.incoming[0].amount - self.left
        if self.left and lands > 0 and answers.dodges_left(self.rules, self.me) != 0:
            yield *self.free, answers.Graze(amount=Amount(lands))

    def _attacks(self) -> Iterator[Move]:
        amounts = self._amounts(self.left, figures.cost_share(self.me))
        for foe in self.foes:
            for amount in amounts:
                asked = None if amount == self.left else Amount(amount)
                yield *self.free, attacks.Blast(target=foe.name, amount=asked)
            if answers.dodges_left(self.rules, foe):  # then each dodge stops only one blow of many
                yield from ((*self.free, *blows) for blows in self._flurries(foe, amounts))

    def _flurries(self, foe: Fighter, amounts: Sequence[Fraction]) -> Iterator[Move]:
        """Two blows, or in an ending one for each third of the budget."""
        budget = figures.budget(self.rules, self.me)
        for amount in amounts:
            count = min(3, ceil(3 * amount / budget)) if self._is_ending() else 2
            blow = figures.rounded(amount / count)
            sizes = [*[blow] * (count - 1), amount - blow * (count - 1)]
            kinds = (attacks.Punch, attacks.Kick, attacks.Blast)[-count:]
            if count > 1 and blow:
                pairs = zip(kinds, sizes, strict=True)
                yield tuple(kind(target=foe.name, amount=Amount(size)) for kind, size in pairs)

    def _held(self) -> Technique | None:
        return self.me.charge.technique if self.me.charge else None

    def _charges(self, charge: charging.ChargeUp) -> Iterator[Move]:
        if self.me.post.did or (self.me.charge and self.me.charge.paused):
            return
        if self.me.charge:
            yield from ((charge, move) for move in self._aimed(releasing.Release(), self._held()))
        yield (charge,)

    def _aimed(self, command: Command, technique: Technique | None) -> Iterator[Command]:
        if technique and technique.kind in _NO_USE_IN_A_FIGHT:
            return
        if technique and technique.kind in UNAIMED:
            yield command
            return
        targets = self.foes
        if technique and not technique.hostile:
            others = technique.kind in FOR_ANOTHER
            friends = (f for f in self.friends if not (others and f.id == self.me.id))
            targets = sorted(friends, key=lambda f: f.durability / f.normal_pl)[:_TARGETS]
        names = [target.name for target in targets]
        if technique and technique.area and names[1:]:
            yield command.but(target=names[0], others=tuple(names[1:]))
        yield from (command.but(target=name) for name in names)
