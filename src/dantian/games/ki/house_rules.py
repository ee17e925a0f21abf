"""Ki's house rules. Each default is the text's value, or else our Reading."""

from fractions import Fraction
from typing import Annotated, Literal

from dantian.kit import Choice, Exact, Help, HouseRules, OrNone, Share, Switch, Whole

TurnOrder = Literal["fixed", "free"]
EmptyStamina = Literal["faints", "winded"]
Dodging = Literal["flagged", "strict", "rolled"]
SecondCharge = Literal["afterwards", "never"]

PausedRelease = Literal["charging", "free"]

Portion = Annotated[Exact, Share(Fraction(1, 100), 1)]
Multiple = Annotated[Exact, Share(Fraction(1, 100), 100)]


class KiRules(HouseRules):
    budget: Annotated[Multiple, Help("A post's worth, of PL")] = Fraction(3, 10)
    speed: Annotated[Multiple, Help("Speed, of PL")] = Fraction(1, 2)
    durability: Annotated[Multiple, Help("Durability, of normal PL")] = Fraction(2)
    stamina: Annotated[Multiple, Help("Stamina, of normal PL")] = Fraction(4)
    natural_charge: Annotated[Multiple, Help("The first post of a charge, of PL")] = Fraction(3, 10)
    charge_rate: Annotated[Multiple, Help("Each further post of a charge, of PL")] = Fraction(1, 10)
    charge_cap: Annotated[Multiple, Help("The most for a basic charge, of PL")] = Fraction(7, 10)
    concentration: Annotated[Exact, Share(), Help("A significant hit, of the victim's PL")] = (
        Fraction(1, 10)
    )
    second_charge: Annotated[
        SecondCharge, Choice(SecondCharge), Help("Charging again once a paused charge is gone")
    ] = "afterwards"
    paused_release: Annotated[
        PausedRelease, Choice(PausedRelease), Help("The bracket of a paused charge's release")
    ] = "charging"
    aura_force: Annotated[Multiple, Help("The aura's force, of PL")] = Fraction(1)
    aura_speed: Annotated[Multiple, Help("The aura's speed, of PL")] = Fraction(1, 2)
    aura_uses: Annotated[int, Whole(0, 100), Help("Aura explosions in a fight")] = 1
    collision: Annotated[int, Whole(1, 100), Help("Force ÷ this caps collision damage")] = 3
    lowest_power: Annotated[Portion, Help("How low one can go unaided, of normal PL")] = Fraction(
        1, 10
    )
    recharge: Annotated[Portion, Help("A whole post's recharge, of normal PL")] = Fraction(1, 4)
    block_cost: Annotated[Exact, Share(0, 100), Help("Stamina for a block, of what it absorbs")] = (
        Fraction(0)
    )
    graze: Annotated[
        Exact, Share(Fraction(1, 100), Fraction(99, 100)), Help("What a bare graze lets through")
    ] = Fraction(1, 2)
    dodging: Annotated[Dodging, Choice(Dodging), Help("What becomes of a doubtful dodge")] = (
        "flagged"
    )
    dodge_limit: Annotated[
        int | None, OrNone(Whole(0, 1000)), Help("Dodges and grazes in a fight")
    ] = None
    empty_stamina: Annotated[EmptyStamina, Choice(EmptyStamina), Help("A fighter at 0 stamina")] = (
        "faints"
    )
    turn_order: Annotated[TurnOrder, Choice(TurnOrder), Help("Whether posts go in order")] = "fixed"
    post_limit: Annotated[
        int | None, OrNone(Whole(1, 1000)), Help("Posts each, before a bout is decided on damage")
    ] = None
    wounds_carry_over: Annotated[bool, Switch(), Help("A new fight keeps lost durability")] = False


_TOURNAMENT = {"dodging": "strict", "dodge_limit": 3}
PRESETS = {
    "tournament": _TOURNAMENT,
    "contest": {"block_cost": Fraction(1), **_TOURNAMENT, "post_limit": 20},
}
