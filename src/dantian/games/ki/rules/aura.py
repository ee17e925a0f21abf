"""The aura explosion."""

from fractions import Fraction
from typing import Annotated

from dantian.games.ki.house_rules import KiRules
from dantian.games.ki.rules import answers, attacks, figures, hiding, hits, posts
from dantian.games.ki.state import Deed, Fighter, Incoming, KiAct
from dantian.kit import Character, Command, Exact, Help, Illegal, Many, Mark, Number, Rule, openly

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
    then_take: answers.ThenTake = False

    def concerns(self, act: KiAct, sheet: Fighter) -> bool:
        return (
            sheet.id != act.speaker and sheet.standing and sheet.id in posts.require_bout(act).order
        )

    def decide(self, act: KiAct) -> None:
        me, rules = act.me, act.rules
        posts.require_bout(act)
        if me.auras >= rules.aura_uses or Deed.AURA in me.post.did:
            raise Illegal(AURA, "{}'s aura is spent.", me).hint(
                "It comes back with the next fight."
            )
        targets = [attacks.opponent(act, name) for name in dict.fromkeys(self.targets)]
        hiding.show_true_power(act, posts.act_with(act, Deed.AURA, answers_may_follow=True))
        push = Incoming(
            attacker=me.id,
            attack="aura",
            amount=figures.aura_force(rules, me),
            speed=figures.part(rules.aura_speed, figures.pl(me)),
        )
        shown = hiding.notation(act.state, push, targets[0] if len(targets) == 1 else me)
        act.say(AURA, "{}'s aura explodes: {} of force.", me, shown)
        act.gist("{}'s aura explodes.", me)
        hiding.warn(act, "The aura's force")
        most, reached = worst_collision(rules, push), {target.id for target in targets}
        for target in targets:
            attacks.throw(act, target, push)
            act.say(IN_REACH, "{} is in reach; a collision does at most {}.", target, openly(most))
        missed = [blow for blow in me.incoming if blow.melee and blow.attacker in reached]
        for blow in missed:
            act.say(
                IN_REACH,
                "{}'s {} misses.",
                act.state.cast[blow.attacker],
                answers.notation(act, blow),
            )
            act.gist("{}'s {} misses.", act.state.cast[blow.attacker], blow.attack)
        act.change(
            me, auras=me.auras + 1, incoming=tuple(a for a in me.incoming if a not in missed)
        )
        if self.then_take:
            answers.take_all(act)


class Collide(Command):
    """Answer an aura explosion by being thrown into something solid."""

    verb = "collide"
    example = "Mara: collide 500"
    amount: Annotated[Exact, Number(), Help("The damage, at most a third of the force")]

    def decide(self, act: KiAct) -> None:
        push, me = answers.answer(act), act.me
        if not push.pushes:
            refusal = Illegal(COLLISION, "{} is no aura explosion.", answers.notation(act, push)())
            raise refusal.hint("Say {}.", push.answers)
        most = worst_collision(act.rules, push)
        if self.amount > most:
            why = "{} is over the most that a collision does: {} (force {} ÷ {})."
            refusal = Illegal(COLLISION, why, self.amount, most, push.amount, act.rules.collision)
            raise refusal.hint("Use {} or less.", most)
        act.say(COLLISION, "{} is thrown into something solid; {} lands.", me, openly(self.amount))
        hits.land(act, me, self.amount)
