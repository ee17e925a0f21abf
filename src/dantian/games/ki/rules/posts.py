"""Posts: answers first, then deeds of one bracket."""

from dantian.games.ki.rules import contests, figures, hiding, hits
from dantian.games.ki.state import ZERO, Bout, Deed, Fighter, KiAct, who
from dantian.kit import Command, Illegal, Mark, NothingToDo, Rule

BRACKETS = Rule(
    "ki.brackets",
    Mark.TEXT,
    "A post uses one bracket only: the aura explosion; or charging and releasing; or any mix of "
    "moving, melee, ki attacks, lowering and recharging.",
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

WHILE_CHARGING = {Deed.CHARGE, Deed.PAUSE, Deed.RELEASE}
MOVEMENT = {Deed.MOVE, Deed.DODGE}
BRACKET = {
    Deed.AURA: "the aura explosion",
    **dict.fromkeys((*WHILE_CHARGING, Deed.TECHNIQUE), "a charge or a technique"),
    **dict.fromkeys(
        (*MOVEMENT, Deed.ATTACK, Deed.BLOCK, Deed.LOWER, Deed.RECHARGE),
        "moving, blocking and plain attacks",
    ),
}


def with_deed(fighter: Fighter, deed: Deed | None) -> tuple[Deed, ...]:
    """The deeds of a fighter's post with one more, if it has room. To pass is no deed."""
    if fighter.charging and deed not in WHILE_CHARGING:
        raise Illegal(ONLY_CHARGING, "{} is charging.", fighter).hint(
            "Take any hit and then charge, release or pause; or else drop the charge first."
        )
    if deed is None:
        return fighter.post.did
    did = (*fighter.post.did, deed)
    if BRACKET[did[0]] != BRACKET[deed]:
        why = "{}'s post has gone to {}, so there is no room for {}."
        is_answer = deed in (Deed.BLOCK, Deed.DODGE)
        raise Illegal(BRACKETS, why, fighter, BRACKET[did[0]], BRACKET[deed]).hint(
            "Take the hit, or answer it first and leave the rest for the next post."
            if is_answer
            else "Do it in the next post."
        )
    if Deed.RECHARGE in did and not MOVEMENT.isdisjoint(did):
        why = "{} cannot both move and recharge in one post."
        raise Illegal(STAND_STILL, why, fighter).hint("Pick one.")
    return did


def answer_with(act: KiAct, deed: Deed) -> Fighter:
    """Enters a block or a dodge in the speaker's post, whoever has the turn."""
    require_standing(act)
    return act.change(act.me, post=act.me.post.but(did=with_deed(act.me, deed)))


def act_with(act: KiAct, deed: Deed | None, *, answers_may_follow: bool = False) -> Fighter:
    """Enters an action in the speaker's post. The first one fixes the post's PL."""
    me = act.me
    require_standing(act)
    if _is_past_the_limit(act):
        refusal = Illegal(contests.POST_LIMIT, "This bout has reached its limit of posts.")
        raise refusal.hint("Only the last attacks are still answered.")
    require_turn(act)
    if not answers_may_follow:
        require_answered(act)
    post, did = me.post, with_deed(me, deed)
    if post.pl is not None:
        return act.change(me, post=post.but(did=did))
    return act.change(me, post=post.but(did=did, pl=figures.pl(me)), fresh_gain=ZERO)


def _is_past_the_limit(act: KiAct) -> bool:
    return contests.posts_left(act.rules, act.board.bout_of(act.me)) == 0


def _felled(act: KiAct) -> bool:
    """By an answer earlier in this line. One whom their own attack exhausts ends the post."""
    me = act.me
    spent = me.post.pl is None and hits.state_of(act.rules, me) != "fighting"
    return me.standing and (spent or not me.durability)


def require_standing(act: KiAct) -> None:
    me = act.me
    if not me.standing:
        raise NothingToDo(TURN, "{} is {}.", me, me.state).hint("A new fight revives the fallen.")
    if _felled(act):
        raise Illegal(POST, "That hit leaves {} {}.", me, hits.state_of(act.rules, me)).hint(
            "End the line with the answers, or answer differently."
        )


def require_bout(act: KiAct) -> Bout:
    if bout := act.board.bout_of(act.me):
        return bout
    raise NothingToDo(TURN, "{} is not in a fight.", act.me).hint("The GM starts one with: fight")


def require_turn(act: KiAct) -> None:
    bout = act.board.bout_of(act.me)
    is_counted = act.rules.post_limit and act.rules.turn_order == "free"
    if bout and is_counted and act.speaker not in bout.waiting:
        why = "{} has posted in this round, and posts are limited."
        raise NothingToDo(contests.POST_LIMIT, why, act.me).hint("Wait for the others.")
    if bout and act.rules.turn_order == "fixed" and bout.waiting[0] != act.speaker:
        # "It is someone's turn" would tell of a hidden fighter.
        if other := act.view.state.cast.get(bout.waiting[0]):
            refusal = NothingToDo(TURN, "It is {}'s turn, not {}'s.", other, act.me)
            raise refusal.hint("Wait, or have the GM say: skip")
        raise NothingToDo(TURN, "It is not {}'s turn.", act.me).hint("The table waits for the GM.")


def require_answered(act: KiAct) -> None:
    for attack in act.me.incoming:
        shown, attacker = (
            hiding.notation(act.state, attack, act.me),
            who(act.state, attack.attacker),
        )
        refusal = Illegal(POST, "{} must first answer {} from {}.", act.me, shown, attacker)
        is_committed = not {Deed.RELEASE, Deed.AURA}.isdisjoint(act.me.post.did)
        raise refusal.hint("Say {}.", "take, in the same line" if is_committed else attack.answers)


class Move(Command):
    """Run or fly. It uses no budget."""

    verb = "move"
    aliases = ("run", "fly")

    def decide(self, act: KiAct) -> None:
        act.say(MOVE, "{} moves.", act_with(act, Deed.MOVE))


class Pass(Command):
    """End your post with no further action."""

    verb = "pass"

    def decide(self, act: KiAct) -> None:
        # `take; pass` stands even when the hit fells them, or the bout has no post left.
        if not (_felled(act) or (_is_past_the_limit(act) and act.events)):
            act.say(POST, "{} passes.", act_with(act, None) if act.me.post.pl is None else act.me)
