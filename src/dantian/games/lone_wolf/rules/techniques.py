"""Techniques and weapons: data that a table writes, and what using one costs."""

from collections.abc import Iterator
from typing import Annotated, TypeVar

from dantian.games.lone_wolf.rules import dramatic
from dantian.games.lone_wolf.rules.afflictions import DEEDS
from dantian.games.lone_wolf.state import (
    DEADLY,
    Deed,
    Fighter,
    Kind,
    WolfAct,
    WolfState,
    among,
    private,
)
from dantian.kit import (
    Choice,
    Command,
    Definition,
    Flag,
    Help,
    Illegal,
    Labelled,
    Many,
    Mark,
    NothingToDo,
    OrNone,
    Phrase,
    Rule,
    Text,
    Title,
    Whole,
    counted,
    did_you_mean,
    key,
)

TECHNIQUES = Rule(
    "lone-wolf.techniques",
    Mark.CONTEXT,
    "A Technique costs Prana, and adds Ranks to one skill, to attacks or to defences.",
)
WEAPONS = Rule(
    "lone-wolf.weapons",
    Mark.CONTEXT,
    "A weapon has one benefit, which is free once a round and costs Prana after that.",
)
TECHNIQUE_DATA = Rule(
    "lone-wolf.technique-data",
    Mark.READING,
    "A table writes its own Techniques and weapons, and an action names each with `using`. They "
    "add up. Outside Action scenes a weapon's benefit is free once a roll. The Techniques, "
    "weapons, curses and templates of the starter pack are our own invention.",
)


class Benefit(Definition):
    """What Techniques and weapons have in common."""

    name: Annotated[str, Title()]
    cost: Annotated[int, Whole(), Labelled("cost", "prana"), Help("In Prana")] = 0
    boosts: Annotated[
        Deed | None, DEEDS, Labelled(), Help("Physical attacks or defences, or one skill")
    ] = None
    ranks: Annotated[int, Whole(0, 100), Labelled(), Help("The Ranks that it adds")] = 1
    sites: Annotated[
        tuple[str, ...],
        Many(Phrase("site")),
        Labelled("site", "sites"),
        Help("A site that its attack can wound without training"),
    ] = ()
    deadly: Annotated[bool, Flag(), Help("Its attack can leave a Deadly Imbalance")] = False
    note: Annotated[str, Text(), Labelled(), Help("What it looks like")] = ""

    @property
    def opens(self) -> tuple[str, ...]:
        return (*self.sites, DEADLY) if self.deadly else self.sites

    def clauses(self) -> Iterator[str]:
        if self.boosts and self.ranks:
            yield f"+{counted(self.ranks, 'Rank')} to {self.boosts}"
        yield from (f"can wound {site}" for site in self.sites)
        if self.deadly:
            yield "can be Deadly"

    @property
    def summary(self) -> str:
        return f"{self.cost} Prana: {', '.join(self.clauses())}"

    def check(self, act: WolfAct) -> None:
        twin = Weapon.find(act.state, self.name) or Technique.find(act.state, self.name)
        faults = (
            (twin and twin.verb != self.verb, "A Technique and a weapon cannot share a name."),
            (self.opens and self.boosts != "attack", "A special wound needs: boosts attack."),
            (not any(self.clauses()), "It does nothing."),
        )
        for faulty, why in faults:
            if faulty:
                raise Illegal(TECHNIQUE_DATA, "{}: {}", self.name, why).hint(
                    "See: help {}", self.verb
                )


class Technique(Benefit):
    """Define a Technique, which characters can then learn."""

    verb = "technique"
    held_in = ("techniques",)
    example = "technique Ember Fist: cost 4, boosts attack, ranks 1, site flesh"
    heals: Annotated[int, Whole(), Labelled(), Help("Health that it restores")] = 0
    mends: Annotated[int, Whole(0, 100), Labelled(), Help("Ranks it takes off an Imbalance")] = 0
    only: Annotated[Kind | None, Choice(Kind), Labelled(), Help("The one kind that it mends")] = (
        None
    )

    def clauses(self) -> Iterator[str]:
        yield from super().clauses()
        if self.heals:
            yield f"restores {self.heals} Health"
        if self.mends:
            kind = f"one {self.only.title()}" if self.only else "any one"
            yield f"takes {counted(self.mends, 'Rank')} off {kind} Imbalance"


class Weapon(Benefit):
    """Define a weapon, which characters can then wield."""

    verb = "weapon"
    held_in = ("weapon",)
    example = "weapon Iron Fan: cost 2, boosts defence, ranks 1"


D = TypeVar("D", bound=Definition)


def from_library(act: WolfAct, kind: type[D], name: str) -> D:
    state = act.view.state
    found = kind.find(state, name)
    if found is None:
        known = [definition.name for definition in kind.shelf(state).values()]
        raise Illegal(TECHNIQUE_DATA, 'The table has no {} called "{}".', kind.verb, name).hint(
            "{}", did_you_mean(name, known, f"See them with: library {kind.verb}")
        )
    return found


def benefits_of(state: WolfState, fighter: Fighter) -> list[Benefit]:
    found = [Weapon.find(state, fighter.weapon)] if fighter.weapon else []
    return list(filter(None, [*found, *(Technique.find(state, t) for t in fighter.techniques)]))


def boosting(state: WolfState, fighter: Fighter, what: str) -> list[Benefit]:
    return [benefit for benefit in benefits_of(state, fighter) if benefit.boosts == what]


def benefit_named(state: WolfState, fighter: Fighter, name: str) -> Benefit:
    """One of a character's own. `weapon` stands for the one in hand."""
    own = benefits_of(state, fighter)
    for benefit in own:
        if key(name) == key(benefit.name) or key(name) == benefit.verb == "weapon":
            return benefit
    names = [benefit.name for benefit in own]
    raise Illegal(TECHNIQUES, '{} has no Technique or weapon called "{}".', fighter, name).hint(
        "{}", did_you_mean(name, names, "Learn it or wield it first.")
    )


def armed(state: WolfState, fighter: Fighter) -> bool:
    return bool(fighter.weapon) and dramatic.disarming(state, fighter) is None


def price(state: WolfState, fighter: Fighter, benefit: Benefit) -> tuple[int, str]:
    """The Prana that it would cost now, and for a weapon the reason."""
    if not isinstance(benefit, Weapon):
        return benefit.cost, ""
    for name, form in dramatic.effects(state, fighter):
        if form.weapons:
            return benefit.cost, f" ({name}: never free)"
    if fighter.benefits_used < state.rules.free_benefits:
        return 0, ""
    return benefit.cost, " (its free use is spent)"


def pay(act: WolfAct, benefit: Benefit) -> None:
    me, weapon = act.me, isinstance(benefit, Weapon)
    rule = WEAPONS if weapon else TECHNIQUES
    if weapon and (cause := dramatic.disarming(act.state, me)):
        raise Illegal(dramatic.DRAMATIC, "{} can use no weapon ({}).", me, cause).hint(
            "Fight unarmed, or choose Mechanical for an arm."
        )
    cost, why = price(act.state, me, benefit)
    if cost > me.prana:
        raise Illegal(
            rule, "{} costs {} Prana{}, and {} has {}.", benefit.name, cost, why, me, me.prana
        ).hint("Do without it, or wait for more Prana.")
    if weapon:
        act.change(me, benefits_used=me.benefits_used + 1)
    told = f"costs {cost} Prana{why}, leaving {me.prana - cost}" if cost else "is free"
    act.say(rule, "{} {}.", benefit.name, private(me, told))
    act.change(me, prana=me.prana - cost)


class Learn(Command):
    """Learn Techniques from the table's library."""

    verb = "learn"
    changes_sheet = True
    aliases = ("learn technique",)
    example = "Nuke: learn Ember Fist"
    techniques: Annotated[tuple[str, ...], Many(Phrase("technique"))]

    def decide(self, act: WolfAct) -> None:
        for name in self.techniques:
            me, technique = act.me, from_library(act, Technique, name)
            if among(name, me.techniques):
                raise NothingToDo(TECHNIQUE_DATA, "{} knows {} already.", me, technique.name).hint(
                    "Add it to an action: using {}", technique.name
                )
            act.change(me, techniques=(*me.techniques, technique.name))
            told = private(me, f"{technique.name} ({technique.summary})")
            act.say(TECHNIQUE_DATA, "{} learns {}.", me, told)


class Wield(Command):
    """Take up a weapon from the table's library, or none."""

    verb = "wield"
    example = "Nuke: wield Iron Fan"
    weapon: Annotated[str | None, OrNone(Phrase("weapon"))]

    def decide(self, act: WolfAct) -> None:
        if self.weapon is None:
            act.say(WEAPONS, "{} is unarmed.", act.change(act.me, weapon=""))
            return
        weapon = from_library(act, Weapon, self.weapon)
        me = act.change(act.me, weapon=weapon.name)
        does = private(me, f" ({weapon.summary})", "")
        act.say(WEAPONS, "{} wields {}{}.", me, weapon.name, does)
