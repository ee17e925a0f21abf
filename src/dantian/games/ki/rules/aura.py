"""The aura explosion."""

from fractions import Fraction
from typing import Annotated

from dantian.games.ki.house_rules import KiRules
from dantian.games.ki.rules import answers, attacks, figures, hiding, hits, posts
from dantian.games.ki.state import Incoming, KiAct
from dantian.kit import Character, Command, Exact, Help, Illegal, Many, Mark, Number, Rule

AURA = Rule(
    "ki.aura",
    Mark.TEXT,
    "Once a fight, as the whole post, a fighter's aura bursts about 10 feet out, at 50% of PL in "
    "speed and 100% in force (`aura-uses`, `aura-speed`, `aura-force`). It pushes, and does no "
    "damage.",
)
COLLISION = Rule(
    "ki.collision",
    Mark.TEXT,
    "Being pushed into something solid does at most a third of the force in damage (`collision`). "
    "How much depends on the distance and on the victim's ability.",
)
IN_REACH = Rule(
    "ki.aura-reach",
    Mark.READING,
    "The poster names who is in reach; a bare `aura` is an air brake. Each answers `take`, `dodge` "
    "or `collide`. It costs no stamina, and only a collision can break a charge. The waiting melee "
    "attacks of those it names miss; any others are taken in the same line.",
)


def worst_collision(rules: KiRules, push: Incoming) -> Fraction:
    return figures.rounded(push.amount / rules.collision)


class Aura(Command):
    """Explode your aura, once a fight. It pushes those you name, and their waiting blows miss."""

    verb = "aura"
    example = "Ren: aura Mara"
    targets: Annotated[tuple[str, ...], Many(Character()), Help("Who is within about 10 feet")] = ()

    def decide(self, act: KiAct) -> None:
        me, rules = act.me, act.rules
        posts.require_standing(act)
        posts.require_bout(act)
        posts.require_turn(act)
        if me.auras >= rules.aura_uses or me.post.bracket == "aura":
            raise Illegal(AURA, "{}'s aura is spent.", me).hint(
                "It comes back with the next fight."
            )
        targets = [attacks.opponent(act, name) for name in dict.fromkeys(self.targets)]
        hiding.show_true_power(act, posts.note(act, "aura", "aura", acting=True))
        push = Incoming(
            attacker=me.id,
            attack="aura",
            amount=figures.aura_force(rules, me),
            speed=figures.part(rules.aura_speed, figures.pl(me)),
        )
        act.say(AURA, "{}'s aura explodes: {} of force.", me, push.notation)
        waiting = me.incoming
        for target in targets:
            attacks.throw(act, target, push)
            act.say(
                IN_REACH,
                "{} is in reach; a collision does at most {}.",
                target,
                worst_collision(rules, push),
            )
            for blow in (a for a in me.incoming if a.melee and a.attacker == target.id):
                act.say(IN_REACH, "{}'s {} misses.", target, blow.notation)
            waiting = tuple(a for a in waiting if not (a.melee and a.attacker == target.id))
        act.change(me, auras=me.auras + 1, incoming=waiting)


class Collide(Command):
    """Answer an aura explosion by being thrown into something solid."""

    verb = "collide"
    example = "Mara: collide 500"
    amount: Annotated[Exact, Number(), Help("The damage, at most a third of the force")]

    def decide(self, act: KiAct) -> None:
        push, me = answers.answer(act), act.me
        if not push.pushes:
            raise Illegal(COLLISION, "{} is no aura explosion.", push.notation).hint(
                "Say take, block, dodge or graze."
            )
        most = worst_collision(act.rules, push)
        if self.amount > most:
            raise Illegal(
                COLLISION,
                "{} is over the most that a collision does: {} (force {} ÷ {}).",
                self.amount,
                most,
                push.amount,
                act.rules.collision,
            ).hint("Use {} or less.", most)
        act.say(COLLISION, "{} is thrown into something solid; {} lands.", me, self.amount)
        hits.land(act, me, self.amount)
