"""Posts: answers first, then one bracket of action, within a budget."""

from fractions import Fraction

from dantian.games.ki.rules import figures, hiding, hits
from dantian.games.ki.state import ZERO, Bout, Bracket, Fighter, KiAct, Post, who
from dantian.kit import Command, Illegal, Mark, Refusal, Rule, figure, percent

BRACKETS = Rule(
    "ki.brackets",
    Mark.TEXT,
    "A post uses one bracket only: the aura explosion; or charging and releasing; or any mix of "
    "moving, melee, ki attacks, lowering and recharging.",
)
BUDGET = Rule("ki.budget", Mark.TEXT, "A mixed post is worth up to 30% of PL in damage (`budget`).")
BUDGET_TIMING = Rule(
    "ki.budget-timing",
    Mark.READING,
    "The budget goes by effective PL as the post's acting begins. A `lower` earlier in the line "
    "shrinks it; a `recharge` raises it only from the next post. A percentage in an attack or a "
    "block is of that same PL.",
)
POST = Rule(
    "ki.post",
    Mark.READING,
    "A post first answers each attack that waits on the fighter, oldest first, and then acts. "
    "Answers and `drop` may stand on lines of their own, even before the fighter's turn. The line "
    "that acts, or `pass`, ends the post.",
)
TURN = Rule(
    "ki.turn",
    Mark.READING,
    "Fighters post in the order of joining, and the fallen are passed over (`turn-order free` "
    "lets anyone post). Outside a bout a fighter can change their power and use techniques that "
    "harm nobody, but not attack or charge.",
)
MOVE = Rule(
    "ki.move", Mark.READING, "`move` (run, fly) is in the mixed bracket and uses no budget."
)
ONLY_CHARGING = Rule(
    "ki.while-charging",
    Mark.TEXT,
    "A fighter who is charging can only `charge`, `drop`, `pause` or `release`.",
)
STAND_STILL = Rule(
    "ki.stand-still",
    Mark.TEXT,
    "A fighter stands still to recharge: no `move`, `dodge` or `graze` in that post.",
)

_BRACKET_NAMES = {
    "mixed": "moving, blocking and plain attacks",
    "charging": "a charge or a technique",
    "aura": "the aura explosion",
}


def _felled(act: KiAct) -> bool:
    """By an answer earlier in this line. One whom their own attack exhausts ends the post."""
    me = act.me
    spent = me.post.pl is None and hits.state_of(act.rules, me) != "fighting"
    return me.standing and (spent or not me.durability)


def require_standing(act: KiAct) -> None:
    me = act.me
    if not me.standing:
        raise Illegal(TURN, "{} is {}.", me, me.state).hint("A new fight revives the fallen.")
    if _felled(act):
        raise Illegal(POST, "That hit leaves {} {}.", me, hits.state_of(act.rules, me)).hint(
            "End the line with the answers, or answer differently."
        )


def require_bout(act: KiAct) -> Bout:
    bout = act.board.bout_of(act.me)
    if bout is None:
        raise Illegal(TURN, "{} is not in a fight.", act.me).hint("The GM starts one with: fight")
    return bout


def require_answered(act: KiAct, fighter: Fighter) -> None:
    if fighter.incoming:
        first = fighter.incoming[0]
        raise Illegal(
            POST,
            "{} must first answer {} from {}.",
            fighter,
            first.notation,
            who(act.state, first.attacker),
        ).hint(
            "Say {}.", "take, dodge or collide" if first.pushes else "take, block, dodge or graze"
        )


def require_turn(act: KiAct) -> None:
    bout = act.board.bout_of(act.me)
    if bout and act.rules.turn_order == "fixed" and bout.waiting[0] != act.speaker:
        # "It is someone's turn" would tell of a hidden fighter.
        if other := act.view.state.cast.get(bout.waiting[0]):
            refusal = Illegal(TURN, "It is {}'s turn, not {}'s.", other, act.me)
            raise refusal.hint("Wait, or have the GM say: skip")
        raise Illegal(TURN, "It is not {}'s turn.", act.me).hint("The table waits for the GM.")


def start_acting(act: KiAct, bracket: Bracket, deed: str) -> Fighter:
    """The checks that come before any action, and the action's entry in the post."""
    require_standing(act)
    require_turn(act)
    require_answered(act, act.me)
    return note(act, bracket, deed, acting=True)


def note(act: KiAct, bracket: Bracket, deed: str, *, acting: bool = False) -> Fighter:
    """Enters an action or an answer in the speaker's post, if its bracket allows."""
    me, post = act.me, act.me.post
    if me.charging and bracket != "charging":
        raise while_charging(me)
    if post.bracket not in (None, bracket):
        raise Illegal(
            BRACKETS,
            "{}'s post has gone to {}, so there is no room for {}.",
            me,
            _BRACKET_NAMES[post.bracket],
            _BRACKET_NAMES[bracket],
        ).hint("Do it in the next post.")
    did = (*post.did, deed)
    if "recharge" in did and not {"move", "dodge"}.isdisjoint(did):
        raise Illegal(STAND_STILL, "{} cannot both move and recharge in one post.", me).hint(
            "Pick one."
        )
    if acting and post.pl is None:
        begun = Post(bracket=bracket, used=post.used, pl=figures.pl(me), did=did)
        return (
            act.change(me, post=begun, fresh_gain=ZERO)
            if me.fresh_gain
            else act.change(me, post=begun)
        )
    return act.change(me, post=Post(bracket=bracket, used=post.used, pl=post.pl, did=did))


def while_charging(fighter: Fighter) -> Refusal:
    return Illegal(ONLY_CHARGING, "{} is charging.", fighter).hint(
        "Take any hit and then charge, release or pause; or else drop the charge first."
    )


def over_budget(act: KiAct, amount: Fraction) -> Refusal:
    me, rules = act.me, act.rules
    whole, level = figures.budget(rules, me), figures.post_pl(me)
    if me.post.used:
        return Illegal(
            BUDGET,
            "{} is over the {} left of {}'s budget of {}.",
            amount,
            figure(me, "budget", figures.left(rules, me)),
            me,
            figure(me, "budget", whole),
        )
    return Illegal(
        BUDGET,
        "{} is over {}'s budget of {} ({} of PL {}).",
        amount,
        me,
        figure(me, "budget", whole),
        percent(rules.budget),
        figure(me, "pl", level),
    )


def nothing_left(fighter: Fighter) -> Refusal:
    return Illegal(BUDGET, "{} has no budget left in this post.", fighter)


def use_budget(act: KiAct, amount: Fraction) -> None:
    post = act.me.post
    act.change(
        act.me, post=Post(bracket=post.bracket, used=post.used + amount, pl=post.pl, did=post.did)
    )
    hiding.check_disguise(act)


def say_what_is_left(act: KiAct) -> None:
    me = act.me
    left, whole = figures.left(act.rules, me), figures.budget(act.rules, me)
    act.say(
        BUDGET,
        "{} of {} is left for this post.",
        figure(me, "budget", left),
        figure(me, "budget", whole),
    )


class Move(Command):
    """Run or fly. It uses no budget."""

    verb = "move"
    aliases = ("run", "fly")

    def decide(self, act: KiAct) -> None:
        act.say(MOVE, "{} moves.", start_acting(act, "mixed", "move"))


class Pass(Command):
    """End your post with no further action."""

    verb = "pass"

    def decide(self, act: KiAct) -> None:
        me = act.me
        if _felled(act):
            return  # `take; pass` stands even when the hit fells them
        if me.post.pl is None:
            require_standing(act)
            require_turn(act)
            require_answered(act, me)
            if me.charging:
                raise while_charging(me)
            act.change(me, post=me.post.but(pl=figures.pl(me)), fresh_gain=ZERO)
        act.say(POST, "{} passes.", me)
