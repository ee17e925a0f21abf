"""Using techniques: who knows them, what they cost and whom they can be aimed at."""

from fractions import Fraction
from typing import Annotated

from dantian.games.ki.rules import attacks, effects, figures
from dantian.games.ki.state import ZERO, Fighter, KiAct, KiState
from dantian.games.ki.techniques import DAMAGING, FOR_ANOTHER, UNAIMED, Technique
from dantian.kit import (
    Command,
    Illegal,
    Many,
    Mark,
    Phrase,
    Rule,
    counted,
    did_you_mean,
    figure,
    key,
)

USING = Rule(
    "ki.using",
    Mark.READING,
    "A fighter must `learn` a technique, or join with it. `use` is one post of charge and its "
    "release, so it takes the whole post. One that does harm waits for its answer; if it deals no "
    "damage it can be taken or dodged, but not blocked or grazed. The others, and any on oneself, "
    "work at once.",
)
AREA = Rule(
    "ki.area",
    Mark.READING,
    "An `area` technique can name several targets, and each answers their own share. Its stamina "
    "is paid once.",
)
EQUAL_SHARES = Rule(
    "ki.area-shares", Mark.CONTEXT, "The targets of an area share its amount equally."
)
USES = Rule(
    "ki.uses",
    Mark.READING,
    "`uses` is how often a technique can be used or released in a fight. A lost charge uses none.",
)


def technique_named(act: KiAct, name: str) -> Technique:
    seen = act.view.state  # to a player, one that is kept secret is not there
    technique = Technique.find(seen, name)
    if technique is None:
        names = [known.name for known in Technique.shelf(seen).values()]
        way_out = "Say library to see them, or help technique to write one."
        refusal = Illegal(USING, 'This table has no technique called "{}".', name)
        raise refusal.hint("{}", did_you_mean(name, names, way_out))
    return technique


def known_by(state: KiState, fighter: Fighter) -> list[Technique]:
    return [found for name in fighter.techniques if (found := Technique.find(state, name))]


def uses_left(fighter: Fighter, technique: Technique | None) -> int | None:
    if technique is None or technique.uses is None:
        return None
    return max(0, technique.uses - [*map(key, fighter.used)].count(key(technique.name)))


def attacks_of(state: KiState, fighter: Fighter) -> list[Technique]:
    """Those that deal damage, and are not spent."""
    known = known_by(state, fighter)
    return [t for t in known if t.kind in DAMAGING and uses_left(fighter, t) != 0]


def require_usable(act: KiAct, name: str) -> Technique:
    technique = technique_named(act, name)
    me, name = act.me, technique.name
    if technique not in known_by(act.state, me):
        raise Illegal(USING, "{} does not know {}.", me, name).hint("Say: learn {}", name)
    require_a_use(me, technique)
    return technique


def require_a_use(me: Fighter, technique: Technique | None) -> None:
    if technique and uses_left(me, technique) == 0:
        why = "{} has no use of {} left."
        raise Illegal(USES, why, me, technique.name).hint("It comes back with the next fight.")


def count_use(act: KiAct, technique: Technique) -> None:
    if technique.uses:
        me = act.change(act.me, used=(*act.me.used, technique.name))
        left = figure(me, "used", counted(uses_left(me, technique) or 0, "use"))
        act.say(USES, "That leaves {} in this fight.", left)


def cost(fighter: Fighter, technique: Technique | None, amount: Fraction) -> Fraction:
    if technique and technique.stamina is not None:
        amount = figures.part(technique.stamina, figures.pl(fighter))
    elif technique and technique.kind not in (*DAMAGING, "heal", "give", "barrier", "summon"):
        return ZERO
    is_attack = technique is None or technique.kind in DAMAGING
    return figures.attack_cost(fighter, amount) if is_attack else amount


def targets_of(act: KiAct, technique: Technique | None, names: list[str]) -> list[Fighter]:
    if len(names) > 1 and not (technique and technique.area):
        what = technique.name if technique else "A plain attack"
        raise Illegal(AREA, "{} has no area, so it takes one target.", what).hint("Name one.")
    if names or technique is None:
        return [_target(act, technique, name) for name in names]
    if technique.hostile or technique.kind in FOR_ANOTHER:
        refusal = Illegal(USING, "{} needs a target.", technique.name)
        raise refusal.hint("Name another fighter of the same bout.")
    return [act.me]


def _target(act: KiAct, technique: Technique | None, name: str) -> Fighter:
    me = act.me
    if technique and name == me.name and technique.kind not in FOR_ANOTHER:
        return me
    if technique is None or technique.hostile:
        return attacks.opponent(act, name)
    if technique.kind in UNAIMED:
        raise Illegal(USING, "{} takes no target.", technique.name).hint("Leave out the name.")
    target = act.named(name)
    if target.id == me.id or act.board.bout_of(target) != act.board.bout_of(me):
        refusal = Illegal(USING, "{} is no target for {}.", target, technique.name)
        raise refusal.hint("Name another fighter of the same bout.")
    return target


def learn(act: KiAct, name: str) -> None:
    technique, me = technique_named(act, name), act.me
    if technique in known_by(act.state, me):
        raise Illegal(USING, "{} already knows {}.", me, technique.name)
    act.change(me, techniques=(*me.techniques, technique.name))
    act.say(USING, "{} knows {}.", me, figure(me, "techniques", technique.name))


class Learn(Command):
    """Learn techniques from the table's library."""

    verb = "learn"
    changes_sheet = True
    example = "Ren: learn Sun Spear"
    techniques: Annotated[tuple[str, ...], Many(Phrase("technique"))]

    def decide(self, act: KiAct) -> None:
        for name in self.techniques:
            learn(act, name)
        names = ", ".join(technique_named(act, name).name for name in self.techniques)
        act.gist("{} learns {}.", act.me, figure(act.me, "techniques", names))


class End(Command):
    """End a technique of yours that is in force, and so its upkeep. It is free, at any time."""

    verb = "end"
    example = "Ren: end Iron Wind"
    technique: Annotated[str, Phrase("technique")]

    def decide(self, act: KiAct) -> None:
        me, kept = act.me, {key(name): name for name in effects.kept_by(act.state, act.me)}
        if (name := kept.get(key(self.technique))) is None:
            raise Illegal(effects.EFFECTS, '{} has no "{}" in force.', me, self.technique)
        act.say(effects.EFFECTS, "{} lets {} go.", me, figure(me, "techniques", name))
        effects.end_kept(act, me, name)
