"""The exact chances of Sets, by counting the rolls that give each.

Counts stay whole numbers until the last step, which divides by the number of all rolls.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import comb
from operator import mul, sub

from dantian.kit import afford

FACES = 10


def best_set(dice: int, held: Sequence[int] = (), *, rank_value: int = 10) -> dict[int, Fraction]:
    """The chance of each value of the best Set, where `held` faces join the rolled dice.

    A Set is worth `rank_value` × Rank + Facing. With no dice at all the value is 0.
    """
    afford(_work_of_sets(dice), "Ask about fewer dice.")
    return _chances(_sets(dice, held, rank_value).items(), FACES**dice)


def margin(
    attack_dice: int,
    defence_dice: int,
    *,
    attack_bonus: int = 0,
    defence_bonus: int = 0,
    attack_held: Sequence[int] = (),
    defence_held: Sequence[int] = (),
    rank_value: int = 10,
) -> dict[int, Fraction]:
    """The chance of each value of attack minus defence, best Set against best Set.

    A bonus is in points and may be negative. It needs a Set to add to, and no side goes below 0.
    """
    work = _work_of_margin(attack_dice, defence_dice, rank_value, attack_bonus, defence_bonus)
    afford(work, "Ask about fewer dice.")
    attack = _shifted(_sets(attack_dice, attack_held, rank_value), attack_bonus)
    defence = _shifted(_sets(defence_dice, defence_held, rank_value), defence_bonus)
    counts = enumerate(_product(attack, defence[::-1]), 1 - len(defence))
    return _chances(counts, FACES ** (attack_dice + defence_dice))


def ranks_gained(
    attack_dice: int,
    defence_dice: int,
    attacks: int,
    *,
    attack_bonus: int = 0,
    defence_bonus: int = 0,
    aggravation: int = 0,
    rank_value: int = 10,
    per_rank: int = 10,
) -> dict[int, Fraction]:
    """The chance of each number of Ranks that so many Heart or Spirit attacks add in one scene.

    Each is a fresh best Set against a fresh best Set. `aggravation` is what is there already, and
    each full `per_rank` of it is a Rank. Bonuses are as in `margin`.
    """
    digits = _digits((attack_dice + defence_dice) * (attacks + 1) // 2)
    values = ((attack_dice + 1) * rank_value + FACES + max(attack_bonus, 0)) * (attacks + 1) // 2
    afford(
        _work_of_margin(attack_dice, defence_dice, rank_value, attack_bonus, defence_bonus)
        + _work_of_product(values * digits // 2) * 2
        + values * values // per_rank * (digits * digits + 50)
        + values // per_rank * digits * digits * 20,
        "Ask about fewer dice or fewer attacks.",
    )
    attack = _shifted(_sets(attack_dice, (), rank_value), attack_bonus)
    defence = _shifted(_sets(defence_dice, (), rank_value), defence_bonus)
    margins = _product(attack, defence[::-1])
    left = [sum(margins[: len(defence)]), *margins[len(defence) :]]
    while not left[-1]:
        left.pop()

    # Only one total in ten is a Rank's edge, so the two halves of the scene meet only there.
    early = _power(left, attacks // 2)
    late = _product(early, left) if attacks % 2 else early
    most = len(early) + len(late) - 2
    at_least = [*accumulate(reversed(late))]  # from the highest total down
    sure = [0, *accumulate(reversed(early))]
    whole = FACES ** ((attack_dice + defence_dice) * attacks)
    reaching = [whole]
    for edge in range(per_rank - aggravation % per_rank, most + 1, per_rank):
        first = edge - len(late) + 1  # the least early total from which the edge can be reached
        ways = sum(map(mul, early[max(first, 0) : edge + 1], at_least[max(-first, 0) :]))
        reaching.append(ways + sure[max(len(early) - edge - 1, 0)] * at_least[-1])
    exactly = map(sub, reaching, [*reaching[1:], 0])
    return _chances(enumerate(exactly), whole)


def chance_that(chances: Mapping[int, Fraction], holds: Callable[[int], object]) -> Fraction:
    return sum((share for value, share in chances.items() if holds(value)), Fraction(0))


def mean(chances: Mapping[int, Fraction]) -> Fraction:
    return sum((value * share for value, share in chances.items()), Fraction(0))


def _chances(counts: Iterable[tuple[int, int]], whole: int) -> dict[int, Fraction]:
    chances, last, share = {}, 0, Fraction(0)
    for value, count in counts:
        if count:
            if count != last:  # a high Set's Facings are equally likely, and a Fraction is dear
                last, share = count, Fraction(count, whole)
            chances[value] = share
    return chances


# Sets


def _sets(dice: int, held: Sequence[int], rank_value: int) -> dict[int, int]:
    """How many rolls give each best value, the lowest first."""
    if dice and not held and rank_value >= FACES:
        return _sets_by_rank(dice, rank_value)
    return _sets_by_cap(dice, [face % FACES for face in held], rank_value)


def _sets_by_rank(dice: int, rank_value: int) -> dict[int, int]:
    """The usual case: all faces are alike, and a higher Rank always wins."""
    counts: dict[int, int] = {}
    for rank in range(-(-dice // FACES), dice + 1):
        # Each lower face may tie with the best Set or fall short, as in Pascal's triangle.
        ways = [0] * FACES
        for tie in _ties(dice, rank):
            ways = [*accumulate(ways[:-1], initial=tie)]
        counts.update(enumerate(ways, rank * rank_value))
    return counts


def _ties(dice: int, rank: int) -> list[int]:
    """The rolls in which …3, 2, 1 given faces show `rank` times, and all the others less often."""
    if 2 * rank > dice:
        return [comb(dice, rank) * (FACES - 1) ** (dice - rank)]
    cap = rank - 1
    fills = [comb(count, cap) for count in range(cap, dice - rank)]
    ties = []
    fewer: list[int] = []
    for tied in range(min(dice // rank, FACES), 0, -1):
        # within[n] counts the ways for n dice to fall on the other faces with none over the cap.
        # One more die may fall anywhere, but for a face that is full already.
        faces, rest = FACES - tied, dice - tied * rank
        within = [faces**count for count in range(min(cap, rest) + 1)]
        ways = within[-1]
        for full in map(mul, fills, fewer or [0] * (rest - cap)):
            ways = faces * (ways - full)
            within.append(ways)
        fewer = within
        for placed in range(1, tied + 1):
            ways *= comb(rest + placed * rank, rank)
        ties.append(ways)
    return ties


def _sets_by_cap(dice: int, held: Sequence[int], rank_value: int) -> dict[int, int]:
    """Any case. Goes up through the possible Sets, letting one face show once more each time."""
    in_hand = max((held.count(face) * rank_value + face for face in held), default=0)
    if not dice:
        return {in_hand: 1}
    pascal = [[comb(count, some) for some in range(1, count + 1)] for count in range(dice + 1)]
    within = [1] + [0] * dice  # the ways for n dice to fall with no face over its cap
    counts: dict[int, int] = {}
    for value, rolled in sorted(
        ((rolled + held.count(face)) * rank_value + face, rolled)
        for face in range(FACES)
        for rolled in range(1, dice + 1)
    ):
        others: list[int] = []  # the same with this face taken out, the most dice first
        for count in range(dice - rolled + 1):
            others.insert(0, within[count] - sum(map(mul, pascal[count], others[: rolled - 1])))
        for count, ways in enumerate(reversed(others), rolled):
            within[count] += pascal[count][rolled - 1] * ways
        best = max(value, in_hand)
        counts[best] = counts.get(best, 0) + pascal[dice][rolled - 1] * others[0]
    return counts


def _shifted(counts: Mapping[int, int], bonus: int) -> list[int]:
    """The counts of one side's totals, from 0 up."""
    totals = [0] * (max(counts) + max(bonus, 0) + 1)
    for value, count in counts.items():
        totals[value + bonus if value and value + bonus > 0 else 0] += count
    return totals


# Sums. A list of counts is packed into one integer, so that one multiplication adds two rolls.


def _product(first: list[int], second: list[int]) -> list[int]:
    width = (sum(first) * sum(second)).bit_length() // 8 + 1
    product = _packed(first, width) * _packed(second, width)
    return _unpacked(product, width, len(first) + len(second) - 1)


def _power(counts: list[int], times: int) -> list[int]:
    width = (sum(counts) ** max(times, 1)).bit_length() // 8 + 1
    return _unpacked(_packed(counts, width) ** times, width, (len(counts) - 1) * times + 1)


def _packed(counts: list[int], width: int) -> int:
    return int.from_bytes(b"".join([count.to_bytes(width) for count in counts]))


def _unpacked(number: int, width: int, length: int) -> list[int]:
    data, read = number.to_bytes(width * length), int.from_bytes
    return [read(data[start : start + width]) for start in range(0, len(data), width)]


# Work, in steps of long multiplication


def _digits(dice: int) -> int:
    """The machine digits, of nine decimal ones each, in a count of that many dice."""
    return dice // 9 + 1


def _work_of_sets(dice: int) -> int:
    return 200 * dice**3


def _work_of_margin(attack: int, defence: int, rank_value: int, *bonuses: int) -> int:
    values = (max(attack, defence) + 1) * rank_value + FACES + max(0, *bonuses)
    product = _work_of_product(values * _digits(attack + defence))
    return _work_of_sets(attack) + _work_of_sets(defence) + product


def _work_of_product(digits: int) -> int:
    """Karatsuba's method takes three times as long for twice the digits."""
    return 8 * int(min(digits, 10**12) ** 1.585)
