"""Who owes what: a defence, an absorb, a wound, a choice or a roll."""

from collections.abc import Iterator

from dantian.games.lone_wolf.rules import choosing, scenes, settling
from dantian.games.lone_wolf.state import Fighter, WolfState, dealer_of, private
from dantian.kit import Duty, counted, openly, words


def duties(state: WolfState) -> Iterator[Duty]:
    on_stage, scene = state.on_stage(), state.board
    for fighter in on_stage:
        if fighter.damage or fighter.incoming or fighter.wounds:
            yield from _from_blows(state, fighter)
    if scene.choosing:
        yield from _choices(state, on_stage)
        calls = words("The GM calls initiative once the penalties are chosen.")
        yield Duty(None, calls, (scenes.Initiative(),))
    elif scene.in_round:
        yield from _turns(state)
    elif scene.action:
        yield Duty(None, words("The GM starts the first round."), (scenes.Round(),))


def _from_blows(state: WolfState, fighter: Fighter) -> Iterator[Duty]:
    for blow in fighter.damage[:1]:
        amount = openly(blow.amount)
        yield Duty(fighter.id, words("{} must absorb {} damage, or yield.", fighter, amount))
    for blow in fighter.incoming[:1]:
        more = f", and {len(fighter.incoming) - 1} more" if fighter.incoming[1:] else ""
        attack = words("{} from {}{}", blow.worth, dealer_of(state, blow), more)
        yield Duty(fighter.id, words("{} must defend against {}.", fighter, attack))
    for dealer in dict.fromkeys([blow.dealer for blow in fighter.wounds]):
        owed = counted(sum(b.amount for b in fighter.wounds if b.dealer == dealer), "wound")
        chooser = state.cast[dealer] if dealer else "The GM"
        names = words("{} must name {} on {}.", chooser, owed, fighter)
        yield Duty(dealer, names, (settling.Settle(),))


def _choices(state: WolfState, on_stage: list[Fighter]) -> Iterator[Duty]:
    # Other seats see a hidden sheet's choice as a wait for the GM, which must not stand out.
    for fighter in sorted(on_stage, key=lambda fighter: fighter.hidden != "nothing"):
        if undecided := choosing.owed(state.rules, fighter):
            names = private(fighter, ", ".join(imbalance.title for imbalance in undecided))
            # That a choice is owed at all would give away a hidden sheet's Imbalances.
            secret = fighter.hidden != "nothing" and fighter.player is None
            sentence = words("{} chooses Mechanical or Dramatic for {}.", fighter, names)
            yield Duty(None if secret else fighter.id, sentence, behind=fighter.id)


def _turns(state: WolfState) -> Iterator[Duty]:
    acting = [fighter for fighter in scenes.in_order(state) if not fighter.passed]
    unrolled = [fighter for fighter in acting if not fighter.rolled]
    for fighter in unrolled:
        yield Duty(fighter.id, words("{} must roll.", fighter))
    for place, fighter in enumerate(acting):
        if fighter.autoplay and not all(quicker.rolled for quicker in acting[:place]):
            return  # the order is not enforced, but the computer keeps to it
        yield Duty(
            fighter.id, words("It is {}'s turn to act, or pass.", fighter), idle=not fighter.dice
        )
        if fighter.dice:
            return
    if not unrolled:
        yield Duty(None, words("The GM starts the next round, or a new scene."), (scenes.Round(),))
