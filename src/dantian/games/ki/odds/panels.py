"""Odds: posts to the knock-out, whether stamina lasts, and what a charge yields."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil
from typing import Annotated, NamedTuple

from dantian.games.ki.house_rules import KiRules
from dantian.games.ki.rules import answers, attacks, charging, figures, hiding, technique_use
from dantian.games.ki.state import ZERO, Fighter, KiAct, KiView
from dantian.games.ki.techniques import DAMAGING, Technique
from dantian.kit import (
    Character,
    Command,
    Fact,
    Grid,
    Help,
    Mark,
    Note,
    Panel,
    Part,
    Rule,
    chance,
    counted,
    shown,
)

ODDS = Rule(
    "ki.odds",
    Mark.READING,
    "`odds` counts the posts to a knock-out as if one attack were repeated, power stayed as it is "
    "and nobody healed or dodged. Stamina lasts if the attacker is still awake at the end. A "
    "fighter whose figures are hidden is left out.",
)

_LONGEST_CHARGE = 12


class Blow(NamedTuple):
    """An attack that takes so many posts. A plain one can be made smaller to save stamina."""

    posts: int
    amount: Fraction
    cost: Fraction
    pierce: Fraction = ZERO
    plain: bool = False

    def past(self, block: Fraction) -> Fraction:
        """What lands when a defender with this much budget blocks all that they can."""
        effort = min(block, self.amount)
        return self.amount - effort + figures.part(self.pierce, effort)


class KnockOut(NamedTuple):
    posts: int
    stamina: Fraction


def fresh_budget(rules: KiRules, fighter: Fighter) -> Fraction:
    return figures.budget(rules, fighter, figures.pl(fighter))


def plain(rules: KiRules, fighter: Fighter) -> Blow:
    budget = fresh_budget(rules, fighter)
    return Blow(1, budget, budget, plain=True)


def charges(rules: KiRules, fighter: Fighter, technique: Technique | None = None) -> Iterator[Blow]:
    """Each length of charge that can be released, until it stops growing."""
    level, amount = figures.pl(fighter), None
    least = figures.part(technique.least, level) if technique and technique.least else ZERO
    for posts in range(1, _LONGEST_CHARGE + 1):
        before, amount = amount, charging.grown(rules, technique, level, amount)
        if amount == before:
            return
        if amount >= least:
            yield released(fighter, technique, amount, posts)


def released(
    fighter: Fighter, technique: Technique | None, amount: Fraction, posts: int = 1
) -> Blow:
    if technique is None:
        return Blow(posts, amount, amount)
    return Blow(
        posts, amount, technique_use.cost(fighter, technique, amount), technique.pierce or ZERO
    )


def knock_out(blow: Blow, durability: Fraction, block: Fraction = ZERO) -> KnockOut | None:
    """What it takes to use up that durability with one blow after another; None if nothing does."""
    lands = blow.past(block)
    if not lands:
        return None
    blows = ceil(durability / lands)
    spare = blows * lands - durability if blow.plain else 0
    return KnockOut(blows * blow.posts, blows * blow.cost - spare)


def lasts(rules: KiRules, fighter: Fighter, cost: Fraction) -> bool:
    """Whether the fighter can pay that and stay awake."""
    return cost < fighter.stamina if rules.empty_stamina == "faints" else cost <= fighter.stamina


# Panels


def matchup(
    rules: KiRules, me: Fighter, foe: Fighter, techniques: Sequence[Technique] = ()
) -> Panel:
    """All about one fighter against another."""
    parts: list[Part] = [_stamina(rules, me)]
    for attacker, victim in ((me, foe), (foe, me)):
        blow = plain(rules, attacker)
        taken = knock_out(blow, victim.durability)
        blocked = knock_out(blow, victim.durability, fresh_budget(rules, victim))
        parts += [
            Fact(f"{attacker.name} knocks {victim.name} out", _at_length(rules, attacker, taken)),
            Fact(f"If {victim.name} always blocks", _at_length(rules, attacker, blocked)),
        ]
    if rules.dodging == "rolled":
        parts += [
            _dodge(rules, foe, hiding.apparent_speed(rules, me)),
            _dodge(rules, me, hiding.apparent_speed(rules, foe)),
        ]
    parts += [_charge_table(rules, me, foe, technique) for technique in (None, *techniques)]
    parts.append(_concentration(rules, me, foe))
    return Panel(f"{me.name} against {foe.name}", tuple(parts), "plain attacks of a whole budget")


def _stamina(rules: KiRules, me: Fighter) -> Fact:
    budget = fresh_budget(rules, me)
    posts = counted(me.stamina // budget, "whole post") if budget else "any number of posts"
    return Fact(f"{me.name}'s stamina", f"{shown(me.stamina)} pays for {posts}")


def _at_length(rules: KiRules, attacker: Fighter, result: KnockOut | None) -> str:
    if result is None:
        return "never, since nothing lands"
    verdict = "lasts" if lasts(rules, attacker, result.stamina) else "runs out"
    need = f"{shown(result.stamina)} of {shown(attacker.stamina)}"
    return f"in {counted(result.posts, 'post')}; stamina {verdict} ({need})"


def _in_brief(rules: KiRules, attacker: Fighter, result: KnockOut | None) -> str:
    if result is None:
        return "never"
    return counted(result.posts, "post") + (
        "" if lasts(rules, attacker, result.stamina) else ", too tiring"
    )


def _dodge(rules: KiRules, fighter: Fighter, speed: Fraction) -> Fact:
    label = f"{fighter.name}'s chance to dodge"
    if rules.dodge_limit is not None and fighter.dodges >= rules.dodge_limit:
        return Fact(label, "none, with no dodge left")
    return Fact(label, chance(answers.dodge_chance(figures.speed(rules, fighter), speed)))


def _charge_table(
    rules: KiRules, me: Fighter, foe: Fighter | None, technique: Technique | None
) -> Grid:
    header: tuple[str, ...] = ("Posts", "Damage", "A post")
    rows = []
    for blow in charges(rules, me, technique):
        row = [
            str(blow.posts),
            shown(blow.amount),
            shown(figures.rounded(blow.amount / blow.posts)),
        ]
        if foe:
            blocks = ZERO, fresh_budget(rules, foe)
            row += [_in_brief(rules, me, knock_out(blow, foe.durability, b)) for b in blocks]
        rows.append(tuple(row))
    label = technique.name if technique else "Charging a basic attack"
    return Grid(label, (*header, "Knock-out", "If blocked") if foe else header, tuple(rows))


def _concentration(rules: KiRules, me: Fighter, foe: Fighter) -> Note:
    least, most = figures.significant(rules, me), fresh_budget(rules, foe)
    verdict = "can deal" if most >= least else "deals only"
    return Note(
        f"A hit of {shown(least)} breaks a charge, and {foe.name} {verdict} {shown(most)} a post."
    )


def _overview(view: KiView, me: Fighter, foes: Sequence[Fighter]) -> Panel:
    rules, rows = view.state.rules, []
    for foe in foes:
        if view.knows(foe.id):
            mine = knock_out(plain(rules, me), foe.durability)
            theirs = knock_out(plain(rules, foe), me.durability)
            rows.append((foe.name, _in_brief(rules, me, mine), _in_brief(rules, foe, theirs)))
        else:
            rows.append((foe.name, "hidden", "hidden"))
    parts: list[Part] = [_stamina(rules, me)]
    if rows:
        header = ("Foe", "Falls in", f"Fells {me.name} in")
        parts.append(Grid("Plain attacks, if all of them land", header, tuple(rows)))
    parts += [_charge_table(rules, me, None, t) for t in (None, *attack_techniques(view, me))]
    return Panel(f"{me.name}'s odds", tuple(parts))


def attack_techniques(view: KiView, me: Fighter) -> list[Technique]:
    return [known for known in technique_use.known_by(view.state, me) if known.kind in DAMAGING]


def _foes(view: KiView, me: Fighter) -> list[Fighter]:
    bout = view.state.board.bout_of(me)
    others = (f for f in view.state.on_stage() if f.side != me.side and f.standing)
    return [fighter for fighter in others if bout is None or fighter.id in bout.order]


def _waiting(rules: KiRules, me: Fighter) -> Iterator[Panel]:
    if me.incoming and rules.dodging == "rolled":
        yield Panel("The waiting attack", (_dodge(rules, me, me.incoming[0].speed),))


class Odds(Command):
    """Count the posts to a knock-out, whether stamina lasts, and what each charge yields."""

    verb = "odds"
    looks = True
    example = "Ren: odds Mara"
    foe: Annotated[
        str | None, Character(after=("against", "vs", "vs.")), Help("By default, every foe")
    ] = None

    def decide(self, act: KiAct) -> None:
        view, me = act.view, act.me
        foes = [view.known(self.foe)] if self.foe else _foes(view, me)
        act.say(ODDS, "If power stays as it is, and nobody heals or dodges:")
        act.show(*_waiting(act.rules, me))
        if len(foes) == 1 and view.knows(foes[0].id):
            act.show(matchup(act.rules, me, foes[0], attack_techniques(view, me)))
        else:
            act.show(_overview(view, me, foes))


# Previews


def preview(view: KiView, me: Fighter, command: Command) -> Iterator[Panel]:
    """The odds of a command that is about to be decided, and may yet be refused."""
    rules = view.state.rules
    match command:
        case answers.Dodge() | answers.Graze():
            yield from _waiting(rules, me)
        case charging.ChargeUp(attack=name):
            technique = me.charge.technique if me.charge else Technique.find(view.state, name or "")
            if technique is None or technique.kind in DAMAGING:
                foes = _foes(view, me)
                foe = foes[0] if len(foes) == 1 and view.knows(foes[0].id) else None
                table = _charge_table(rules, me, foe, technique)
                yield Panel(
                    "What it yields", (table, _concentration(rules, me, foe)) if foe else (table,)
                )
        case attacks.Attack(target=target, amount=asked):
            amount = (
                attacks.worked_out(asked, figures.post_pl(me)) if asked else figures.left(rules, me)
            )
            blow = Blow(1, command.adjusted(amount), amount)
            yield from _outcomes(view, target, blow, hiding.apparent_speed(rules, me))
        case charging.Release() if me.charge:
            yield from _let_fly(view, me, command, me.charge.technique, me.charge.amount)
        case charging.Use(technique=name) if technique := Technique.find(view.state, name):
            yield from _let_fly(
                view, me, command, technique, figures.part(technique.power, figures.pl(me))
            )


def _let_fly(
    view: KiView,
    me: Fighter,
    command: charging.Release | charging.Use,
    technique: Technique | None,
    amount: Fraction,
) -> Iterator[Panel]:
    if command.target and (technique is None or technique.kind in DAMAGING):
        blow = released(me, technique, amount)._replace(amount=command.adjusted(amount))
        speed = figures.speed(view.state.rules, me)
        if technique and technique.speed is not None:
            speed = figures.part(technique.speed, figures.pl(me))
        yield from _outcomes(view, command.target, blow, speed)


def _outcomes(view: KiView, target: str, blow: Blow, speed: Fraction) -> Iterator[Panel]:
    rules, foe = view.state.rules, view.named(target)
    if not view.knows(foe.id):
        return
    parts: list[Part] = []
    for answer, lands in (
        ("takes it", blow.amount),
        ("blocks", blow.past(figures.left(rules, foe))),
    ):
        left = foe.durability - lands
        if not lands:
            outcome = "nothing lands"
        elif left > 0:
            outcome = f"{shown(lands)} lands; {ceil(left / lands):,} more like it to a knock-out"
        else:
            outcome = "a knock-out"
        parts.append(Fact(f"If {foe.name} {answer}", outcome))
    if rules.dodging == "rolled":
        parts.append(_dodge(rules, foe, speed))
    yield Panel(f"Against {foe.name}", tuple(parts))
