"""Releasing a charge, and using a technique at once."""

from fractions import Fraction
from typing import Annotated

from dantian.games.ki.rules import (
    answers,
    attacks,
    charging,
    figures,
    hiding,
    posts,
    technique_kinds,
    technique_use,
)
from dantian.games.ki.state import Charge, Deed, Fighter, Incoming, KiAct
from dantian.games.ki.techniques import MELEE, Technique
from dantian.kit import (
    Character,
    Exact,
    Help,
    Illegal,
    Labelled,
    Many,
    Mark,
    Number,
    Phrase,
    Rule,
    figure,
    listed,
    openly,
    words,
)

RELEASE_COST = Rule(
    "ki.release-cost",
    Mark.READING,
    "Stamina is paid at release; a lost or dropped charge costs none. A release is in the charging "
    "bracket, and shares its post with no other attack.",
)
RELEASE_FIRST = Rule(
    "ki.release-first",
    Mark.READING,
    "Since a charge can be released at any time, a release may come before the answers of its "
    "line: `release Mara; take`. The hit then finds no charge to break, but can only be taken.",
)
PAUSED_RELEASE = Rule(
    "ki.paused-release",
    Mark.READING,
    "Releasing a paused charge is in the charging bracket too. Since it takes no time, "
    "`paused-release free` lets it share a post with blocks and plain attacks, at no budget.",
)
LEAST_CHARGE = Rule(
    "ki.least-charge", Mark.TEXT, "A technique may need a least charge before its release."
)

_Target = Annotated[str | None, Character(after=("on", "at"))]
_Others = Annotated[
    tuple[str, ...], Many(Character(after=("and",))), Help("For an area: who else shares it")
]


class Release(attacks.Adjustable):
    """Let your charge fly. It can end a post of charging, or come before your answers."""

    verb = "release"
    example = "Ren: charge; release Mara"
    target: _Target = None
    others: _Others = ()
    then_take: answers.ThenTake = False

    def decide(self, act: KiAct) -> None:
        charge, did = charging.held(act), act.me.post.did
        if Deed.PAUSE in did:
            raise Illegal(charging.PAUSE, "Pausing takes the whole post.").hint(
                "Release in a later one."
            )
        if Deed.TECHNIQUE in did:
            why = "A technique has taken this post."
            raise Illegal(RELEASE_COST, why).hint("Release in the next one.")
        is_free = charge.paused and act.rules.paused_release == "free"
        me = posts.act_with(act, Deed.ATTACK if is_free else Deed.RELEASE, answers_may_follow=True)
        act.change(me, charge=None)
        _let_fly(act, self, charge)
        if is_free:
            act.say(PAUSED_RELEASE, "The rest of the post is free.")
        elif me.incoming:
            act.say(RELEASE_FIRST, "It flies before {} is hit.", me)
        if self.then_take:
            answers.take_all(act)


class Use(attacks.Adjustable):
    """Use a technique that you know, at its natural charge. It takes the whole post."""

    verb = "use"
    example = "Ren: use Sun Spear Mara"
    technique: Annotated[str, Phrase("technique", known_first=True)]
    target: _Target = None
    others: _Others = ()
    sensed: Annotated[Exact | None, Number(), Labelled(), Help("To hide: what others sense")] = None

    def decide(self, act: KiAct) -> None:
        technique = technique_use.require_usable(act, self.technique)
        level = figures.pl(charging.whole_post(act, Deed.TECHNIQUE))
        amount = figures.part(technique.power, level)
        _let_fly(act, self, Charge(attack=technique.name, amount=amount, technique=technique))
        if technique.kind == "hide" or self.sensed is not None:
            hiding.hide(act, technique, self.sensed)


def _let_fly(act: KiAct, command: Release | Use, charge: Charge) -> None:
    me, technique = act.me, charge.technique
    names = [name for name in dict.fromkeys((command.target, *command.others)) if name]
    targets = technique_use.targets_of(act, technique, names)
    if not targets:
        raise Illegal(charging.RELEASE, "A release needs a target.").hint(
            "Name one, or drop the charge."
        )
    if charge.amount < (least := figures.least_charge(technique, figures.pl(me))):
        why = "{} needs a charge of {}, and has {}."
        raise Illegal(LEAST_CHARGE, why, charge.attack, least, charge.amount).hint(
            "Charge it for longer."
        )
    technique_use.require_a_use(me, technique)
    cost = technique_use.cost(me, technique, charge.amount)
    if technique is None or technique.kind not in ("hide", "suppress"):
        hiding.show_true_power(act, me)
    if targets != [me] and not (technique and technique.kind == "scan"):
        hiding.warn(act, "Its amount")
    whole = command.adjusted(act, charge.amount)
    amount = figures.rounded(whole / len(targets))
    if targets[1:]:
        act.say(technique_use.AREA, "{} covers an area.", charge.attack)
        act.say(
            technique_use.EQUAL_SHARES, "Each target's share is {}.", figure(me, "charge", amount)
        )
    helped = [t for t in targets if technique and (t.id == me.id or not technique.hostile)]
    if technique and helped:
        _announce(act, technique, helped)
    for target in (target for target in targets if target not in helped):
        shown = attacks.throw(act, target, command.checked(_attack(act, charge, amount)))
        act.say(charging.RELEASE, "{} releases {} at {}: {}.", me, charge.called, target, shown)
        act.gist("{} releases {} at {}, {}.", me, charge.called, target, openly(amount))
    rule = attacks.STAMINA if helped else RELEASE_COST
    attacks.pay(act, cost, "Drop it, or regain stamina first.", rule)
    if technique:
        for target in helped:
            technique_kinds.work(act, technique, target, amount)
        technique_use.count_use(act, technique)


def _announce(act: KiAct, technique: Technique, targets: list[Fighter]) -> None:
    me, name = act.me, technique.name
    whom = words("") if [t.id for t in targets] == [me.id] else words(" on {}", listed(targets))
    called = figure(me, "techniques", name) if technique.kind == "hide" else name
    act.say(technique_use.USING, "{} uses {}{}.", me, called, whom)
    act.gist("{} uses {}{}.", me, called, whom)


def _attack(act: KiAct, charge: Charge, amount: Fraction) -> Incoming:
    me, technique, level = act.me, charge.technique, figures.pl(act.me)
    share = technique.speed if technique else None
    return Incoming(
        attacker=me.id,
        attack=charge.attack,
        amount=amount,
        speed=figures.speed(act.rules, me) if share is None else figures.part(share, level),
        melee=technique.melee if technique else charge.attack in MELEE,
        technique=technique,
        pl=level,
    )
