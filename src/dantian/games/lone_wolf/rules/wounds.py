"""Wounds: the Physical Imbalance that each emptied box leaves."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from dantian.games.lone_wolf.rules import afflictions, imbalances
from dantian.games.lone_wolf.rules.imbalances import Deadly, NewPenalty
from dantian.games.lone_wolf.state import (
    DEADLY,
    Blow,
    Fighter,
    WolfAct,
    WolfState,
    among,
    dealer_of,
    private,
)
from dantian.kit import (
    Character,
    Command,
    Help,
    Illegal,
    Mark,
    NothingToDo,
    Phrase,
    Rule,
    counted,
    did_you_mean,
    key,
    words,
)

WOUNDS = Rule(
    "lone-wolf.wounds",
    Mark.TEXT,
    "Each emptied Health box adds one Rank of Physical Imbalance, fresh or existing. Whoever dealt "
    "the blow chooses it; for the world and for NPCs, the GM.",
)
NAMING = Rule(
    "lone-wolf.naming-wounds",
    Mark.READING,
    "`wound` makes that choice, once per box, and an attack can make it in advance for all its "
    "boxes. A new wound starts at Rank 1. Naming a site that is already hurt worsens it, takes no "
    "training, and keeps its penalty.",
)
SITES = Rule(
    "lone-wolf.sites",
    Mark.TEXT,
    "Anyone can wound an arm, a leg, the eyes, the ears, the head or the torso. Other sites need "
    "training or a Technique, and so does a Deadly Imbalance.",
)
TRAINING = Rule(
    "lone-wolf.training",
    Mark.READING,
    "`training mouth` on a sheet opens that site, and `training deadly` allows a Deadly wound. The "
    "GM needs no training. The text lists flesh both ways: it takes training, unless `flesh "
    "anyone`.",
)

SiteName = Annotated[str, Phrase("site", expects="a site, such as left arm")]
SiteInAdvance = Annotated[SiteName, Help("The wound, if a box empties")]
Training: TypeAlias = Sequence[str] | None
"""What a dealer is trained in. None is the GM's, who needs none."""


def sites_for(state: WolfState, training: Training) -> list[str]:
    flesh = state.rules.flesh == "anyone"
    untrained = [
        site.name
        for name, site in afflictions.Site.shelf(state).items()
        if training is None or site.anyone or (flesh and name == "flesh")
    ]
    if not training:
        return untrained
    named = [name for name in training if key(name) != DEADLY]
    return list(dict.fromkeys([*untrained, *afflictions.that_can_be(state, "physical", named)]))


def require_site(state: WolfState, site: str, training: Training) -> None:
    if among(site, allowed := sites_for(state, training)):
        return
    way_out = f"Pick one of: {', '.join(allowed)}."
    if afflictions.kind_of(state, site) == "physical":
        template = "Wounding the {} takes training or a Technique."
        raise Illegal(TRAINING, template, site).hint("{}", way_out)
    raise Illegal(SITES, '"{}" is no site for a wound.', site).hint(
        "{}", did_you_mean(site, allowed, way_out)
    )


def check(act: WolfAct, target: Fighter, blow: Blow, training: Training) -> None:
    """Refuses a named wound that is beyond its dealer."""
    if not blow.imbalance:
        if blow.deadly or blow.mechanical:
            raise Illegal(NAMING, "The wound has no site.").hint("Name one, as in: torso effort")
        return
    hurt = imbalances.seen_on(act, target, blow)
    if not hurt or hurt.kind != "physical":
        require_site(act.view.state, blow.imbalance, training)
    if not hurt:
        imbalances.require_penalty(act, target, blow.imbalance, blow.mechanical)
    if blow.deadly and training is not None and not among(DEADLY, training):
        raise Illegal(SITES, "A Deadly wound takes training or a Technique.").hint(
            "Leave out deadly."
        )


def inflict(act: WolfAct, target: Fighter, blow: Blow) -> None:
    """Adds a Rank to the named site for each of the blow's boxes."""
    name = afflictions.spelling(act.state, "physical", blow.imbalance)
    dealer = act.state.cast.get(blow.dealer or "") or "The GM"
    # The GM's pick can follow from the wounds that a hidden sheet bears already.
    site = name if blow.dealer else private(target, name)
    act.say(WOUNDS, "{} wounds {}: {}.", dealer, target, site)
    act.gist("{}", private(target, "", words("{} is wounded.", target)))
    wound = imbalances.struck(act, target, "physical", blow)
    imbalances.set_rank(act, NAMING, target, wound, wound.rank + blow.amount)


def owe(act: WolfAct, target: Fighter, blow: Blow) -> None:
    """Places the wounds of a blow that named them, or else leaves the choice to its dealer."""
    if blow.imbalance:
        inflict(act, target, blow)
        return
    act.change(target, wounds=(*act.state.cast[target.id].wounds, blow))
    chooser = dealer_of(act.state, blow) if blow.dealer else "The GM"
    act.say(WOUNDS, "{} must name {}.", chooser, counted(blow.amount, "wound"))


def default_site(fighter: Fighter) -> str:
    hurt = [imbalance for imbalance in fighter.imbalances if imbalance.kind == "physical"]
    return max(hurt, key=lambda imbalance: imbalance.rank).name if hurt else "torso"


class _Wounding(Command):
    target: Annotated[str, Character()]
    site: SiteName
    mechanical: NewPenalty = None
    deadly: Deadly = False

    def decide(self, act: WolfAct) -> None:
        target = act.named(self.target)
        theirs = [blow for blow in target.wounds if act.speaker in (None, blow.dealer)]
        if not theirs:
            by = act.me if act.speaker else "anyone"
            raise NothingToDo(WOUNDS, "No wound on {} is owed by {}.", target, by).hint(
                "A wound comes of an emptied Health box. The GM can afflict at any time."
            )
        # The GM names the world's wounds before any that a character could still name.
        owed = min(theirs, key=lambda blow: blow.dealer is not None)
        named = Blow(
            dealer=act.speaker,
            amount=1,
            imbalance=self.site,
            mechanical=self.mechanical,
            deadly=self.deadly,
        )
        check(act, target, named, (*act.me.training, *owed.opens) if act.speaker else None)
        left, place = list(target.wounds), target.wounds.index(owed)
        left[place : place + 1] = [owed.but(amount=owed.amount - 1)] if owed.amount > 1 else []
        inflict(act, act.change(target, wounds=tuple(left)), named)
        if more := sum(blow.amount for blow in theirs) - 1:
            act.say(WOUNDS, "Still to name: {}.", counted(more, "wound"))


class Wound(_Wounding):
    """Name the wound for a Health box that you emptied."""

    verb = "wound"
    example = "Nuke: wound Crane left arm effort"


class WoundFor(_Wounding):
    """Name a wound that is owed, for the world or for anyone."""

    verb = "wound"
    by = "gm"
    example = "wound Crane flesh focus"
