"""Effects: spells in force, and the passing of time."""

from collections.abc import Callable
from typing import Annotated, Literal

from dantian.games.ichih.elements import ATTRIBUTES, titled
from dantian.games.ichih.rules import modifiers
from dantian.games.ichih.spells import Spell
from dantian.games.ichih.state import Caster, Effect, IChihAct
from dantian.kit import (
    Character,
    Command,
    Event,
    Help,
    Illegal,
    Mark,
    NothingToDo,
    Rule,
    Whole,
    counted,
    figure,
    openly,
)

EFFECTS = Rule(
    "ichih.effects",
    Mark.READING,
    "A spell that works takes effect on the caster, or on another with `on NAME`, and replaces an "
    "earlier casting of itself. Only the largest raise of an Attribute counts, and the largest "
    "lowering, which stops at 0. One raised past 5 (`attribute-limit`) is flagged to the GM.",
)
LATER_POOLS = Rule(
    "ichih.later-pools",
    Mark.CONTEXT,
    "A changed Attribute counts in later pools. This is one chronicle's house rule.",
)
TIME = Rule(
    "ichih.time",
    Mark.READING,
    "The GM's `turn` ends effects with no Continuance. `scene` also ends those of Continuance 1 "
    "(`scene-continuance`) and every claimed Fortune. Longer effects are ended by hand, with "
    "`dismiss`. No time passes on the bench.",
)


class TimePassed(Event):
    """A turn or a scene ended, which belongs in the log even if nothing ended with it."""

    type = "ichih.time-passed"
    span: Literal["turn", "scene"]

    def touches(self) -> tuple[str, ...]:
        return ("time",)


def begin(act: IChihAct, caster: Caster, bearer: Caster, spell: Spell) -> None:
    effect = Effect(
        name=spell.title,
        caster=caster.id,
        continuance=spell.modifiers.get("continuance", 0),
        dots=spell.dots,
    )
    lasts = modifiers.duration(act.state, effect.continuance)
    act.say(EFFECTS, "It takes effect on {}.", bearer)
    act.say(EFFECTS, "It lasts {}.", caster.secret(lasts))
    others = (e for e in bearer.effects if (e.name, e.caster) != (effect.name, effect.caster))
    after = _replace(act, bearer, (*others, effect))
    for attribute, dots in effect.dots.items():
        name, now = figure(bearer, attribute, titled(attribute)), after.attribute(attribute)
        if now == bearer.attribute(attribute):
            act.say(EFFECTS, "{} does not move.", name)
        elif dots > 0 and now > act.rules.attribute_limit:
            limit = openly(act.rules.attribute_limit)
            act.flag(EFFECTS, "{}'s {} is past {}, for the GM to judge.", bearer, name, limit)


def _replace(act: IChihAct, bearer: Caster, effects: tuple[Effect, ...]) -> Caster:
    """Sets what someone bears, and says which Attributes moved."""
    after = act.change(bearer, effects=effects)
    for attribute in ATTRIBUTES:
        old, new = bearer.attribute(attribute), after.attribute(attribute)
        if old != new:
            was, now = figure(bearer, attribute, old), figure(bearer, attribute, new)
            act.say(LATER_POOLS, "{} {} → {}.", titled(attribute), was, now)
    return after


def _end_where(act: IChihAct, bearer: Caster, is_over: Callable[[Effect], bool]) -> None:
    staying = tuple(effect for effect in bearer.effects if not is_over(effect))
    if over := len(bearer.effects) - len(staying):
        act.paragraph()
        spells = figure(bearer, "effects", counted(over, "spell"))
        act.say(TIME, "{} on {} {}.", spells, bearer, "ends" if over == 1 else "end")
    if over or bearer.hidden != "nothing":  # else the log would show whether a hidden spell ended
        _replace(act, bearer, staying)


class Turn(Command):
    """Let a turn pass, which ends spells with no Continuance."""

    verb = "turn"
    aliases = ("next turn",)
    by = "gm"

    def decide(self, act: IChihAct) -> None:
        act.record(TimePassed(span="turn"))
        act.say(TIME, "A turn passes.")
        for caster in act.state.on_stage():
            _end_where(act, caster, lambda effect: effect.continuance == 0)


class Scene(Command):
    """End the scene, with its spells and its claimed Fortunes."""

    verb = "scene"
    aliases = ("next scene", "end scene")
    by = "gm"

    def decide(self, act: IChihAct) -> None:
        act.record(TimePassed(span="scene"))
        act.say(TIME, "The scene ends, and so does every claim to a Fortune.")
        for caster in act.state.on_stage():
            bearer = act.change(caster, claims=()) if caster.claims else caster
            _end_where(act, bearer, lambda e: e.continuance <= act.rules.scene_continuance)


_Number = Annotated[
    int | None, Whole(1, 1000), Help("Its number on the card; not needed for the only one")
]


def _dismiss(act: IChihAct, bearer: Caster, number: int | None) -> None:
    count = len(bearer.effects)
    if not count:
        raise NothingToDo(TIME, "No spell is in force on {}.", bearer)
    if (number or count) > (count if number else 1):
        raise Illegal(TIME, "{} bears {}.", bearer, counted(count, "spell")).hint(
            "Give the number that it has on the card, from 1 to {}.", count
        )
    meant = bearer.effects[(number or 1) - 1]
    _end_where(act, bearer, lambda effect: effect is meant)


class Dismiss(Command):
    """End a spell that you cast on yourself."""

    verb = "dismiss"
    example = "Yan: dismiss 1"
    number: _Number = None

    def decide(self, act: IChihAct) -> None:
        me = act.me
        meant = me.effects[self.number - 1 : self.number] if self.number else me.effects
        if len(meant) == 1 and meant[0].caster != me.id:
            raise Illegal(TIME, "That spell is not {}'s own.", me).hint("The GM can dismiss it.")
        _dismiss(act, me, self.number)


class DismissFor(Command):
    """End a spell that is in force on someone."""

    verb = "dismiss"
    by = "gm"
    example = "dismiss Yan 1"
    character: Annotated[str, Character()]
    number: _Number = None

    def decide(self, act: IChihAct) -> None:
        _dismiss(act, act.named(self.character, benched=True), self.number)
