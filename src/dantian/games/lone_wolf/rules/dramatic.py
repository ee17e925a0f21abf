"""Dramatic Penalties: what they forbid, and what people must judge."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from dantian.games.lone_wolf.house_rules import WolfRules
from dantian.games.lone_wolf.rules import figures
from dantian.games.lone_wolf.rules.afflictions import FORM_OF, Dramatic, Pair, Site
from dantian.games.lone_wolf.state import (
    Deed,
    Fighter,
    Imbalance,
    Skill,
    WolfAct,
    WolfState,
    among,
    private,
)
from dantian.kit import Command, Help, Illegal, Mark, Rule, Switch, counted, key

DRAMATIC = Rule(
    "lone-wolf.dramatic",
    Mark.TEXT,
    "A Dramatic Penalty does not grow with Rank, and gives the GM a veto over actions within its "
    "scope. An arm costs the Power Mastery and the weapon's free benefit; both arms forbid Power "
    "and weapons. A leg costs the Agility Mastery and a Rank; both legs forbid Agility and lower "
    "every defence by 10. Flesh, torso and head make Senses, Endurance and Intellect need a Rank "
    "more. Eyes blind, ears deafen, and each emotion or curse has a hold of its own.",
)
PAIRS = Rule(
    "lone-wolf.pairs",
    Mark.READING,
    '"Both" means two Imbalances, each Dramatic now. The 10 off a defence counts once, against '
    "Heart and Spirit attacks too, and no defence is below 0.",
)
RECALLING = Rule(
    "lone-wolf.recalling",
    Mark.READING,
    "An effect that has no number is recalled at the moves that it `bears on`. If its definition "
    "names none, that is any action but a defence. The GM's veto is not bound by this.",
)
CLUTCH = Rule(
    "lone-wolf.clutch",
    Mark.READING,
    "`clutch` holds a hurt torso with a working arm, so as not to stagger. That arm is not free, "
    "and with no free arm there is no weapon. `clutch off` lets go.",
)

_UNWRITTEN = Dramatic.model_construct(name="", effect="as the GM rules")


class Effect(NamedTuple):
    """A Dramatic Penalty in force, under the name of its Imbalance or pair."""

    name: str
    form: Dramatic


def form_of(state: WolfState, imbalance: Imbalance) -> Dramatic:
    return FORM_OF[imbalance.kind].find(state, imbalance.name) or _UNWRITTEN


def _dramatic_now(state: WolfState, fighter: Fighter) -> dict[str, Imbalance]:
    return {
        key(imbalance.label): imbalance
        for imbalance in fighter.imbalances
        if figures.in_force(state.rules, fighter, imbalance) == "dramatic"
    }


def effects(state: WolfState, fighter: Fighter) -> list[Effect]:
    """The Dramatic Penalties in force, with each pair in place of its sites."""
    if not fighter.imbalances:
        return []
    now = _dramatic_now(state, fighter)
    if len(now) < 2:
        return [Effect(i.title, form_of(state, i)) for i in now.values()]
    pairs = [pair for pair in Pair.shelf(state).values() if now.keys() >= {*map(key, pair.sites)}]
    paired = {key(site) for pair in pairs for site in pair.sites}
    return [
        *(Effect(pair.name, pair) for pair in pairs),
        *(Effect(i.title, form_of(state, i)) for name, i in now.items() if name not in paired),
    ]


def pairs_with(state: WolfState, fighter: Fighter, imbalance: Imbalance) -> list[Dramatic]:
    """The pairs in force that an Imbalance is a part of."""
    forms = (form for _, form in effects(state, fighter))
    return [form for form in forms if among(imbalance.name, getattr(form, "sites", ()))]


def dramatic_text(rules: WolfRules, form: Dramatic) -> str:
    """All that a Dramatic Penalty does, in a line."""
    return "; ".join(_clauses(rules, form)) or _UNWRITTEN.effect


def _clauses(rules: WolfRules, form: Dramatic) -> Iterator[str]:
    yield from (f"no {skill.title()} actions" for skill in form.forbids)
    yield from (f"no {skill.title()} Mastery" for skill in form.no_mastery)
    for skill in dict.fromkeys(form.hampers):
        ranks = counted(rules.shift * form.hampers.count(skill), "Rank")
        yield f"{skill.title()} needs {ranks} more"
    if form.weapons:
        yield "no weapons" if form.weapons == "barred" else "the weapon's benefit is never free"
    if form.exposed:
        yield f"every defence is {rules.defence_loss} lower"
    if form.clutched:
        yield "clutch it, or stagger unless moving by Agility"
    if form.effect:
        yield form.effect.rstrip(".")


def forbidding(state: WolfState, fighter: Fighter, skill: Skill | None) -> str | None:
    """The name of what rules a skill out, if anything does."""
    if skill is None:
        return None
    return next((name for name, form in effects(state, fighter) if skill in form.forbids), None)


def working_arms(state: WolfState, fighter: Fighter) -> int:
    hurt = _dramatic_now(state, fighter)
    return sum(site.arm and name not in hurt for name, site in Site.shelf(state).items())


def must_clutch(state: WolfState, fighter: Fighter) -> bool:
    return any(form.clutched for _, form in effects(state, fighter))


def clutches(state: WolfState, fighter: Fighter) -> bool:
    return fighter.clutching and must_clutch(state, fighter) and working_arms(state, fighter) > 0


def disarming(state: WolfState, fighter: Fighter) -> str | None:
    """The name of what keeps a weapon out of their hands, if anything does."""
    if clutches(state, fighter) and working_arms(state, fighter) == 1:
        return "the one good arm clutches a wound"
    return next((name for name, form in effects(state, fighter) if form.weapons == "barred"), None)


def remind(act: WolfAct, fighter: Fighter, deed: Deed | None = None) -> None:
    """Puts before the table the effects that have no number and bear on a deed, or on any."""
    reminders = []
    for name, form in effects(act.state, fighter):
        if deed and not (deed in form.bears_on if form.bears_on else deed != "defence"):
            continue
        clauses = [form.effect.rstrip(".")] if form.effect else []
        if form.clutched:
            held = clutches(act.state, fighter)
            clauses.append("one arm clutches it" if held else "staggers unless moving by Agility")
        if clauses:
            reminders.append(f"{name[0].upper()}{name[1:]}: {'; '.join(clauses)}.")
    if reminders:
        told = private(fighter, " ".join(reminders))
        act.remind(RECALLING, "Dramatic for {}. {} The GM has a veto.", fighter, told)


class Clutch(Command):
    """Hold a hurt torso with a working arm, or let go."""

    verb = "clutch"
    example = "Crane: clutch"
    holding: Annotated[bool, Switch(), Help("Off lets go")] = True

    def decide(self, act: WolfAct) -> None:
        me = act.me
        if self.holding and not must_clutch(act.state, me):
            raise Illegal(CLUTCH, "{} has no Dramatic wound to clutch.", me).hint(
                "Both arms are free for other things."
            )
        if self.holding and not working_arms(act.state, me):
            raise Illegal(CLUTCH, "{} has no working arm.", me).hint(
                "Stagger, or choose Mechanical for an arm or for the wound."
            )
        act.change(me, clutching=self.holding)
        act.say(CLUTCH, "{} {} the wound.", me, "clutches" if self.holding else "lets go of")
