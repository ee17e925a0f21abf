"""Effects: spells in force."""

from dantian.games.ichih.elements import ATTRIBUTES, SOULS, TRAITS, Trait, titled
from dantian.games.ichih.rules import answers, modifiers
from dantian.games.ichih.spells import SOUL_DOTS, Spell
from dantian.games.ichih.state import Caster, Effect, IChihAct
from dantian.kit import Mark, Rule, figure, free_name, key, limits, openly, words

EFFECTS = Rule(
    "ichih.effects",
    Mark.READING,
    "A spell that works takes effect on the caster, or on another with `on NAME`, and replaces an "
    "earlier casting of itself, by whatever name. Only the largest raise counts, and the largest "
    "lowering. An Attribute stops at 0, and one raised past 5 (`attribute-limit`) is flagged to "
    "the GM.",
)
LATER_POOLS = Rule(
    "ichih.later-pools",
    Mark.CONTEXT,
    "A changed Attribute counts in later pools. This is one chronicle's house rule.",
)


def begin(act: IChihAct, caster: Caster, bearer: Caster, spell: Spell) -> None:
    effect = Effect(
        name=spell.title,
        caster=caster.id,
        continuance=spell.modifiers.get("continuance", 0),
        dots=spell.dots,
        work=spell.work,
    )
    lasts = modifiers.duration(act.state, effect.continuance)
    act.say(EFFECTS, "It takes effect on {}.", bearer)
    act.say(EFFECTS, "It lasts {}.", caster.secret(lasts))
    on = "" if bearer.id == caster.id else words(" on {}", bearer)
    act.gist("{}'s spell works{}.", caster, on)
    others = [old for old in bearer.effects if not _renews(effect, old)]
    after = bear(act, bearer, (*others, _named_apart(effect, others)))
    limit = act.rules.attribute_limit
    for trait, dots in effect.dots.items():
        name = figure(bearer, trait, titled(trait))
        if _standing(after, trait) == _standing(bearer, trait):
            act.say(EFFECTS, "{} does not move.", name)
        elif dots > 0 and trait in ATTRIBUTES and _standing(after, trait) > limit:
            act.flag(
                EFFECTS, "{}'s {} is past {}, for the GM to judge.", bearer, name, openly(limit)
            )
    answers.ask(act, caster, bearer, spell)


def _renews(new: Effect, old: Effect) -> bool:
    if not old.work:
        return old == new.but(work="")
    return (old.caster, old.work) == (new.caster, new.work)


def _named_apart(effect: Effect, others: list[Effect]) -> Effect:
    """A spell is dismissed by its name, which must be short enough to type and mean one spell."""
    name = effect.name[: limits.NAME].rstrip()
    taken = [other.name for other in others if other.caster == effect.caster]
    return effect.but(name=free_name(name, taken) if key(name) in map(key, taken) else name)


def rename(act: IChihAct, spell: Spell, name: str) -> None:
    """Gives the speaker's castings of a spell its new name, on whomever they are."""
    for bearer in act.state.cast.values():
        for place, effect in enumerate(bearer.effects):
            if (effect.caster, effect.name, effect.work) == (act.speaker, spell.name, spell.work):
                others = [other for other in bearer.effects if other is not effect]
                others.insert(place, _named_apart(effect.but(name=name), others))
                act.change(bearer, effects=tuple(others))


def _standing(bearer: Caster, trait: Trait) -> int:
    """A Soul has no rating of its own, so it stands at what spells make of it."""
    return bearer.attribute(trait) if trait in ATTRIBUTES else bearer.shift(trait)


def bear(act: IChihAct, bearer: Caster, effects: tuple[Effect, ...]) -> Caster:
    """Sets what someone bears, and says what moved."""
    after = act.change(bearer, effects=effects)
    for trait in TRAITS:
        old, new = _standing(bearer, trait), _standing(after, trait)
        if old != new:
            rule, style = (SOUL_DOTS, "+") if trait in SOULS else (LATER_POOLS, "")
            was, now = (figure(bearer, trait, format(n, style if n else "")) for n in (old, new))
            act.say(rule, "{} {} → {}.", titled(trait), was, now)
            act.gist("{} {} → {}.", titled(trait), was, now)
    return after
