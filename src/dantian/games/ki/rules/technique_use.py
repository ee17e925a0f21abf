"""Using techniques: learning them, and what each kind does."""

from fractions import Fraction
from typing import Annotated

from dantian.games.ki.rules import attacks, effects, figures, hiding
from dantian.games.ki.state import Fighter, Incoming, KiAct, KiState
from dantian.games.ki.techniques import DAMAGING, HOSTILE, ON_ONESELF, Technique
from dantian.kit import Command, Illegal, Many, Mark, Phrase, Rule, did_you_mean, figure, limits

USING = Rule(
    "ki.using",
    Mark.READING,
    "A fighter must `learn` a technique, or join with it. `use` is one post of charge and its "
    "release, so it takes the whole post. One that attacks, lowers or drains waits for its "
    "answer; a lower or a drain can be taken or dodged, but not blocked or grazed. The others, "
    "and a lower on oneself, work at once.",
)
RESTORING = Rule(
    "ki.restoring",
    Mark.READING,
    "Healing restores durability, and giving and draining move stamina, never above a fighter's "
    "full figure. Either can bring a fallen fighter back into a bout that is still running.",
)


def technique_named(act: KiAct, name: str) -> Technique:
    technique = Technique.find(act.state, name)
    if technique is None:
        names = [known.name for known in Technique.shelf(act.state).values()]
        way_out = did_you_mean(
            name, names, "Say library to see them, or help technique to write one."
        )
        raise Illegal(USING, 'This table has no technique called "{}".', name).hint("{}", way_out)
    return technique


def known_by(state: KiState, fighter: Fighter) -> list[Technique]:
    return [found for name in fighter.techniques if (found := Technique.find(state, name))]


def attacks_of(state: KiState, fighter: Fighter) -> list[Technique]:
    return [known for known in known_by(state, fighter) if known.kind in DAMAGING]


def require_known(act: KiAct, name: str) -> Technique:
    technique = technique_named(act, name)
    if technique not in known_by(act.state, act.me):
        raise Illegal(USING, "{} does not know {}.", act.me, technique.name).hint(
            "Say: learn {}", technique.name
        )
    return technique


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


def cost(fighter: Fighter, technique: Technique | None, amount: Fraction) -> Fraction:
    if technique is None:
        return amount
    if technique.stamina is not None:
        return figures.part(technique.stamina, figures.pl(fighter))
    return amount if technique.kind in (*DAMAGING, "heal", "give") else Fraction(0)


def target_of(act: KiAct, technique: Technique, name: str | None) -> Fighter:
    me, kind, called = act.me, technique.kind, technique.name
    if name is None and kind in (*HOSTILE, "give"):
        raise Illegal(USING, "{} needs a target.", called).hint("Name one.")
    if name is None or (name == me.name and kind not in (*DAMAGING, "drain", "give")):
        return me
    if kind in ON_ONESELF:
        raise Illegal(USING, "{} works on its user alone.", called).hint("Leave out the name.")
    if kind in HOSTILE:
        return attacks.opponent(act, name)
    target = act.named(name)
    if target.id == me.id or act.board.bout_of(target) != act.board.bout_of(me):
        refusal = Illegal(USING, "{} is no target for {}.", target, called)
        raise refusal.hint("Name another fighter of the same bout.")
    return target


def help_with(act: KiAct, technique: Technique, target: Fighter, amount: Fraction) -> None:
    """A technique that needs no answer takes effect."""
    me, kind = act.me, technique.kind
    if kind in ("heal", "give"):
        restore(act, target, "durability" if kind == "heal" else "stamina", amount)
    elif kind == "suppress":
        floor = max(figures.LEAST, figures.part(technique.power, me.normal_pl))
        act.change(me, level=min(me.level, floor))
        figures.say_changes(act, USING, me)
    else:
        strength = technique.power if kind in ON_ONESELF else min(amount, Fraction(limits.AMOUNT))
        effects.begin(act, target, me.id, technique, -strength if kind == "lower" else strength)


def suffer(act: KiAct, attack: Incoming) -> None:
    """A lower or a drain has been taken by the speaker."""
    technique, me = attack.technique, act.me
    assert technique is not None
    owner = act.state.cast.get(attack.attacker)
    owner = owner if owner and owner.standing and not owner.benched else None
    if technique.kind == "drain":
        taken = min(attack.amount, me.stamina)
        act.adjust(RESTORING, me, "stamina", me.stamina - taken)
        if taken < attack.amount:  # what the drainer gains now tells how much there was
            hiding.show_true_power(act, act.me)
        if owner:
            restore(act, owner, "stamina", taken)
    elif owner and act.board.bout_of(owner) == act.board.bout_of(me):
        effects.begin(act, me, attack.attacker, technique, -attack.amount)
    else:
        act.say(effects.EFFECTS, "With its owner gone, {} does nothing to {}.", technique.name, me)


def restore(act: KiAct, fighter: Fighter, pool: str, amount: Fraction) -> None:
    fighter = act.state.cast[fighter.id]
    now = getattr(fighter, pool)
    after = max(now, min(figures.full(act.rules, fighter, pool), now + amount))
    act.change(fighter, **{pool: after})
    act.say(RESTORING, "{}'s {} {} → {}.", fighter, pool, figure(fighter, pool, now), after)
