"""Effects that last: how they begin, are kept up and end."""

from collections.abc import Callable
from fractions import Fraction
from operator import attrgetter

from dantian.games.ki.rules import figures, hiding
from dantian.games.ki.state import ZERO, Aspect, Effect, Fighter, KiAct, KiState, who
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
    "A technique used again replaces its earlier effect, but not another's barrier, and one mode "
    "replaces another. Effects end when their owner falls or leaves, or says `end`, and a new "
    "fight ends all but hiding. When raised durability or stamina ends, what is left of the extra "
    "goes; lowered ones come back, up to the full figure.",
)
UPKEEP = Rule(
    "ki.upkeep",
    Mark.READING,
    "`upkeep` is stamina paid as each of its user's posts ends while the technique lasts, once "
    "however many bear it. It goes by PL at the time of use. What cannot be paid for ends.",
)


def begin(
    act: KiAct,
    bearer: Fighter,
    owner: str,
    technique: Technique,
    aspect: Aspect,
    amount: Fraction,
    level: Fraction,
) -> None:
    """Lays an effect on its bearer. `level` is the PL of the technique's user."""
    if aspect == "hiding":  # one hiding takes another's place without a glimpse of the truth
        act.change(bearer, effects=tuple(e for e in bearer.effects if e.figure != aspect))
    end_where(act, bearer, lambda e: _is_replaced(e, technique.name, aspect, owner))
    bearer, before, posts = act.state.cast[bearer.id], ZERO, technique.posts
    if aspect in figures.POOLS:
        before = getattr(bearer, aspect)
        amount = max(amount, -before)
        act.adjust(EFFECTS, bearer, aspect, before + amount)
    if posts is not None and owner == act.speaker and aspect != "burn":
        posts += 1  # the post that begins it is about to end, and does not count
    effect = Effect(
        name=technique.name,
        owner=owner,
        figure=aspect,
        amount=amount,
        posts=posts,
        before=before,
        upkeep=ZERO if aspect == "burn" else figures.part(technique.upkeep or 0, level),
    )
    _replace(act, bearer, (*bearer.effects, effect))
    if technique.posts and aspect not in ("burn", "summon"):
        length = counted(technique.posts, "post")
        act.say(DURATION, "{} lasts {} on {}.", _name(act, effect), length, bearer)


def _is_replaced(effect: Effect, name: str, aspect: Aspect, owner: str) -> bool:
    if aspect == "barrier" and effect.owner != owner:  # or a foe's weak one would erase it
        return False
    is_twin = effect.name == name and (effect.figure == "burn") == (aspect == "burn")
    return is_twin or effect.figure == aspect == "mode"


def kept_by(state: KiState, owner: Fighter) -> dict[str, Fraction]:
    """The techniques that a fighter has in force, each with its upkeep."""
    borne = (effect for bearer in state.cast.values() for effect in bearer.effects)
    return {e.name: e.upkeep for e in borne if e.owner == owner.id and e.figure != "burn"}


def count_post(act: KiAct, owner: Fighter) -> None:
    """One post of `owner` has ended."""
    if not any(map(attrgetter("effects"), act.state.cast.values())):
        return
    for name, upkeep in kept_by(act.state, owner).items():
        stamina, told = act.state.cast[owner.id].stamina, figure(owner, "techniques", name)
        if upkeep > stamina:
            act.flag(UPKEEP, "{} has too little stamina to keep up {}.", owner, told)
            end_kept(act, owner, name)
        elif upkeep:
            act.say(UPKEEP, "{} keeps up {}.", owner, told)
            act.adjust(UPKEEP, owner, "stamina", stamina - upkeep)
    for bearer in act.state.cast.values():
        if due := [e for e in bearer.effects if e.owner == owner.id and e.posts]:
            older = (
                e.but(posts=e.posts - 1) if e.posts and e in due else e for e in bearer.effects
            )
            end_where(act, act.change(bearer, effects=tuple(older)), lambda e: e.posts == 0)


def end_kept(act: KiAct, owner: Fighter, name: str) -> None:
    for bearer in act.state.cast.values():
        end_where(
            act, bearer, lambda e: (e.owner, e.name) == (owner.id, name) and e.figure != "burn"
        )


def end_owned_by(act: KiAct, owner: Fighter) -> None:
    for bearer in act.state.cast.values():
        end_where(act, bearer, lambda e: e.owner == owner.id and e.figure != "hiding")


def end_where(act: KiAct, bearer: Fighter, is_over: Callable[[Effect], bool]) -> None:
    for ending in filter(is_over, act.state.cast[bearer.id].effects):
        bearer = act.state.cast[bearer.id]
        effect = next((e for e in bearer.effects if _which(e) == _which(ending)), ending)
        if effect.figure == "barrier":  # that it gives way tells how strong it was
            act.say(EFFECTS, "{} ends on {}.", figure(bearer, "barrier", effect.name), bearer)
        elif effect.figure != "summon":
            rule, what = DURATION if effect.posts == 0 else EFFECTS, _name(act, effect)
            told = "The burn of {} ends on {}." if effect.figure == "burn" else "{} ends on {}."
            act.say(rule, told, what, bearer)
        if effect.figure == "hiding":
            hiding.show_true_power(act, bearer)
            continue
        if effect.figure in figures.POOLS:
            bearer = _leave_pool(act, bearer, effect)
        _replace(act, bearer, tuple(other for other in bearer.effects if other is not effect))


_which = attrgetter("name", "owner", "figure")
"""What stays the same of an effect while others end around it."""


def _leave_pool(act: KiAct, bearer: Fighter, effect: Effect) -> Fighter:
    """Takes an effect out of durability or stamina. Those laid on since then rest on the change."""
    pool, effects = effect.figure, list(bearer.effects)
    later = [n for n in range(effects.index(effect) + 1, len(effects)) if effects[n].figure == pool]
    amounts, now = [effects[n].amount for n in later], getattr(bearer, pool)
    if effect.amount < 0:
        most = max(effect.before, figures.full(act.rules, bearer, pool))
        most += sum(amount for amount in amounts if amount > 0)
        change, lowered_away = min(-effect.amount, max(ZERO, most - now)), ZERO
    else:
        unlowered = now - sum(amount for amount in amounts if amount < 0)
        left, due = (min(effect.amount, max(ZERO, x - effect.before)) for x in (now, unlowered))
        change, lowered_away = -left, due - left
    for n in later:  # what a lowering took of the extra does not come back
        forgiven = min(lowered_away, max(ZERO, -effects[n].amount))
        before = max(ZERO, effects[n].before + change - lowered_away)
        effects[n] = effects[n].but(amount=effects[n].amount + forgiven, before=before)
        lowered_away -= forgiven
    act.adjust(EFFECTS, bearer, pool, now + change)
    return bearer.but(effects=tuple(effects), **{pool: now + change})


def _replace(act: KiAct, bearer: Fighter, effects: tuple[Effect, ...]) -> None:
    act.change(bearer, effects=effects)
    figures.say_changes(act, EFFECTS, bearer)


def _name(act: KiAct, effect: Effect) -> Value:
    return figure(who(act.state, effect.owner), "techniques", effect.name)
