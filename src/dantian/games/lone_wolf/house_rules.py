"""Lone Wolf's house rules. Each default is the text's value, or else our Reading."""

from typing import Annotated, Literal

from dantian.kit import Choice, Help, HouseRules, Whole

Mechanical = Literal["effort", "focus", "chakra"]
LoneAttacks = Literal["all", "physical"]
Flesh = Literal["trained", "anyone"]
Mooks = Literal["off", "novice", "veteran", "master"]
Aggravate = Literal["own", "any"]

_Count = Annotated[int, Whole(0, 100)]
_Divisor = Annotated[int, Whole(1, 100)]


class WolfRules(HouseRules):
    mastery: Annotated[_Count, Help("Ranks that a Mastery adds")] = 1
    lone_armed: Annotated[_Count, Help("Lone-die attacks a roll, with a weapon")] = 1
    lone_unarmed: Annotated[_Count, Help("Lone-die attacks a roll, unarmed")] = 2
    lone_attacks: Annotated[
        LoneAttacks, Choice(LoneAttacks), Help("The attacks that those limits count")
    ] = "all"
    free_benefits: Annotated[_Count, Help("Free uses of a weapon's benefit a round")] = 1
    initiative_die: Annotated[_Divisor, Help("Sides of the initiative die")] = 10
    rest_die: Annotated[_Divisor, Help("Sides of the die for an hour's rest")] = 10
    box: Annotated[_Divisor, Help("Health in a box")] = 10
    flesh: Annotated[Flesh, Choice(Flesh), Help("Who can burn or freeze flesh")] = "trained"
    deadly_loss: Annotated[_Count, Help("Health a round, per Rank of a Deadly Imbalance")] = 1
    aggravation: Annotated[_Divisor, Help("Aggravation that adds a Rank")] = 10
    aggravate: Annotated[
        Aggravate, Choice(Aggravate), Help("The kinds of Imbalance that Heart and Spirit worsen")
    ] = "own"
    choosing_degree: Annotated[_Count, Help("The least Degree that can choose Mechanical")] = 1
    effort_loss: Annotated[_Count, Help("Dice lost per Rank of an Effort Penalty")] = 1
    focus_ranks: Annotated[_Divisor, Help("Ranks that seal a Focus slot")] = 2
    chakra_ranks: Annotated[_Divisor, Help("Ranks that close a Chakra")] = 2
    shift: Annotated[_Count, Help("Ranks more that a hampered skill needs")] = 1
    defence_loss: Annotated[_Count, Help("What an exposed character's defences lose")] = 10
    drag_loss: Annotated[_Count, Help("Ranks lost when dragging oneself")] = 2
    path_kharma: Annotated[_Count, Help("Kharma for following a Path")] = 1
    path_zui: Annotated[_Count, Help("Zui for following the Discordant Path")] = 1
    heal_cost: Annotated[_Divisor, Help("Kharma that heals a Rank")] = 2
    transfer_rank: Annotated[_Divisor, Help("The Spirit result that moves an Imbalance")] = 6
    mooks: Annotated[Mooks, Choice(Mooks), Help("How the computer plays those that add brings")] = (
        "off"
    )
    default_penalty: Annotated[
        Mechanical, Choice(Mechanical), Help("The Mechanical Penalty that settle picks")
    ] = "effort"
