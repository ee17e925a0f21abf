"""Endings: the passing of time, and dismissing a spell."""

from collections.abc import Callable
from typing import Annotated, Literal

from dantian.games.ichih.rules import effects
from dantian.games.ichih.state import Caster, Effect, IChihAct
from dantian.kit import (
    Character,
    Command,
    Event,
    Help,
    Illegal,
    Labelled,
    Mark,
    NothingToDo,
    Phrase,
    Rule,
    Whole,
    counted,
    did_you_mean,
    figure,
    key,
    limits,
    words,
)

TIME = Rule(
    "ichih.time",
    Mark.READING,
    "The GM's `turn` ends effects with no Continuance. `scene` also ends those of Continuance 1 "
    "(`scene-continuance`) and every claimed Fortune. Longer effects are ended by hand, with "
    "`dismiss` and their name, or their number on the card. No time passes on the bench.",
)


class TimePassed(Event):
    """A turn or a scene ended, which belongs in the log even if nothing ended with it."""

    type = "ichih.time-passed"
    span: Literal["turn", "scene"]

    def touches(self) -> tuple[str, ...]:
        return ("time",)


def _end_where(act: IChihAct, bearer: Caster, is_over: Callable[[Effect], bool]) -> None:
    staying = tuple(effect for effect in bearer.effects if not is_over(effect))
    if over := len(bearer.effects) - len(staying):
        act.paragraph()
        spells = figure(bearer, "effects", counted(over, "spell"))
        ending = words("{} on {} {}.", spells, bearer, "ends" if over == 1 else "end")
        act.say(TIME, "{}", ending)
        act.gist("{}", ending)
    if over or bearer.hidden != "nothing":  # else the log would show whether a hidden spell ended
        effects.bear(act, bearer, staying)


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
            lapses = caster.claims or caster.unanswered
            bearer = act.change(caster, claims=(), unanswered=()) if lapses else caster
            _end_where(act, bearer, lambda e: e.continuance <= act.rules.scene_continuance)


def name_of(effect: Effect) -> str:
    """The first stored format kept names of any length."""
    return effect.name[: limits.NAME].rstrip()


_ELSEWHERE = "The GM can dismiss one that is on someone else."


class _Dismissal(Command):
    number: Annotated[int | None, Whole(1, 1000), Help("Its number on the card")] = None
    spell: Annotated[str, Phrase("effect"), Help("Or its name; neither for the only one")] = ""

    def meant(self, act: IChihAct, bearer: Caster, caster: Caster | None) -> Effect:
        """The one effect that fits. With a name, a `caster` narrows the choice to their spells."""
        if not bearer.effects:
            raise NothingToDo(TIME, "No spell is in force on {}.", bearer).hint(_ELSEWHERE)
        found = bearer.effects[self.number - 1 : self.number] if self.number else bearer.effects
        if self.spell:
            theirs = [e for e in found if caster is None or e.caster == caster.id]
            found = tuple(e for e in theirs if key(name_of(e)) == key(self.spell))
            if not found:
                gone = f"It may have ended. {_ELSEWHERE}"
                raise Illegal(TIME, 'There is no "{}" to end on {}.', self.spell, bearer).hint(
                    "{}", did_you_mean(self.spell, map(name_of, theirs), gone)
                )
        if len(found) != 1:
            count = len(bearer.effects)
            raise Illegal(TIME, "{} bears {}.", bearer, counted(count, "spell")).hint(
                "Give its name, or the number that it has on the card, from 1 to {}.", count
            )
        return found[0]


def _dismiss(act: IChihAct, bearer: Caster, effect: Effect) -> None:
    _end_where(act, bearer, lambda other: other is effect)
    # One who has left may have been hidden, and the name is still their secret.
    caster = act.state.cast.get(effect.caster) or Caster(id=effect.caster, name="")
    act.say(TIME, "It was {}{}.", caster.secret(effect.name), figure(bearer, "effects", ""))


class Dismiss(_Dismissal):
    """End a spell that you cast on yourself."""

    verb = "dismiss"
    example = "Yan: dismiss Keen Mind"

    def decide(self, act: IChihAct) -> None:
        me = act.me
        effect = self.meant(act, me, me)
        if effect.caster != me.id:
            raise Illegal(TIME, "That spell is not {}'s own.", me).hint("The GM can dismiss it.")
        _dismiss(act, me, effect)


class _Whose(Command):
    character: Annotated[str, Character()]


class DismissFor(_Dismissal, _Whose):
    """End a spell that is in force on someone."""

    verb = "dismiss"
    by = "gm"
    example = "dismiss Yan Keen Mind"
    caster: Annotated[str | None, Character(), Labelled("by"), Help("If two gave one name")] = None

    def decide(self, act: IChihAct) -> None:
        bearer = act.named(self.character, benched=True)
        caster = act.named(self.caster, benched=True) if self.caster else None
        _dismiss(act, bearer, self.meant(act, bearer, caster))
