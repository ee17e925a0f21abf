"""Effects that last: how they begin and end."""

from collections.abc import Callable
from fractions import Fraction

from dantian.games.ki.rules import figures, hiding
from dantian.games.ki.state import ZERO, Effect, Fighter, KiAct, who
from dantian.games.ki.techniques import Technique
from dantian.kit import Mark, Rule, Value, counted, figure

DURATION = Rule(
    "ki.duration",
    Mark.CONTEXT,
    "An effect of N posts ends with its owner's Nth post after the one that began it.",
)
EFFECTS = Rule(
    "ki.effects",
    Mark.READING,
    "A technique used again replaces its earlier effect, and one mode replaces another. Effects "
    "end when their owner falls or leaves, and a new fight ends all but hiding. When raised "
    "durability or stamina ends, what is left of the extra goes; lowered ones come back, up to "
    "the full figure.",
)


def begin(act: KiAct, bearer: Fighter, owner: str, technique: Technique, amount: Fraction) -> None:
    kind = technique.figure or ("mode" if technique.kind == "mode" else "hiding")

    if kind == "hiding":  # one hiding takes another's place without a glimpse of the truth
        act.change(bearer, effects=tuple(e for e in bearer.effects if e.figure != kind))
    end_where(act, bearer, lambda e: e.name == technique.name or e.figure == kind == "mode")
    bearer, before = act.state.cast[bearer.id], ZERO
    if kind in figures.POOLS:
        before = getattr(bearer, kind)
        amount = max(amount, -before)
        act.adjust(EFFECTS, bearer, kind, before + amount)
    posts = technique.posts
    if posts is not None and owner == act.speaker:
        posts += 1  # the post that begins it is about to end, and does not count
    effect = Effect(
        name=technique.name, owner=owner, figure=kind, amount=amount, posts=posts, before=before
    )
    _replace(act, bearer, (*bearer.effects, effect))
    if technique.posts:
        act.say(
            DURATION,
            "{} lasts {} on {}.",
            _name(act, effect),
            counted(technique.posts, "post"),
            bearer,
        )


def count_post(act: KiAct, owner: Fighter) -> None:
    """One post of `owner` has ended."""
    for bearer in act.state.cast.values():
        if due := [e for e in bearer.effects if e.owner == owner.id and e.posts]:
            older = tuple(
                e.but(posts=e.posts - 1) if e.posts and e in due else e for e in bearer.effects
            )
            end_where(act, act.change(bearer, effects=older), lambda e: e.posts == 0)


def end_owned_by(act: KiAct, owner: Fighter) -> None:
    for bearer in act.state.cast.values():
        end_where(act, bearer, lambda e: e.owner == owner.id and e.figure != "hiding")


def end_where(act: KiAct, bearer: Fighter, is_over: Callable[[Effect], bool]) -> None:
    for effect in filter(is_over, act.state.cast[bearer.id].effects):
        bearer = act.state.cast[bearer.id]
        act.say(
            DURATION if effect.posts == 0 else EFFECTS, "{} ends on {}.", _name(act, effect), bearer
        )
        if effect.figure == "hiding":
            hiding.show_true_power(act, bearer)
            continue
        if effect.figure in figures.POOLS:
            now = getattr(bearer, effect.figure)
            if effect.amount < 0:
                full = figures.full(act.rules, bearer, effect.figure)
                after = min(now - effect.amount, max(now, effect.before, full))
            else:
                after = now - min(effect.amount, max(ZERO, now - effect.before))
            act.adjust(EFFECTS, bearer, effect.figure, after)
        _replace(act, bearer, tuple(other for other in bearer.effects if other is not effect))


def _replace(act: KiAct, bearer: Fighter, effects: tuple[Effect, ...]) -> None:
    act.change(bearer, effects=effects)
    figures.say_changes(act, EFFECTS, bearer)


def _name(act: KiAct, effect: Effect) -> Value:
    return figure(who(act.state, effect.owner), "techniques", effect.name)
