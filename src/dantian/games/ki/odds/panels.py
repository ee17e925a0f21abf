"""Odds: posts to the knock-out, whether stamina lasts, and what a charge yields."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil
from typing import Annotated

from dantian.games.ki.odds import blows
from dantian.games.ki.odds.blows import Blow
from dantian.games.ki.rules import answers, barriers, contests, figures, hits, technique_use
from dantian.games.ki.state import Fighter, KiAct, KiView
from dantian.games.ki.techniques import Technique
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
    "and nobody healed or dodged. A barrier counts as durability, and one who blocks does so for "
    "as long as they can pay. Stamina lasts if the attacker is still awake at the end. A fighter "
    "whose figures are hidden is left out.",
)


_BLOCKS = (False, True)


def matchup(view: KiView, me: Fighter, foe: Fighter) -> Panel:
    """All about one fighter against another."""
    mine, theirs = blows.plain(view, me, foe), blows.plain(view, foe, me)
    parts: list[Part] = [_stamina(me, mine)]
    for attacker, victim, blow in ((me, foe, mine), (foe, me, theirs)):
        taken, blocked = (_knock_out(view, attacker, blow, victim, blocking=b)[1] for b in _BLOCKS)
        parts.append(Fact(f"{attacker.name} knocks {victim.name} out", taken))
        parts.append(Fact(f"If {victim.name} always blocks", blocked))
    parts += [*dodging(view, foe, mine.speed), *dodging(view, me, theirs.speed)]
    parts += [*_charge_tables(view, me, foe), _concentration(view, me, foe)]
    return Panel(f"{me.name} against {foe.name}", tuple(parts), "plain attacks of a whole budget")


def yields(view: KiView, me: Fighter, technique: Technique | None) -> Panel:
    foe = _only_known(view, _foes(view, me))
    (table,) = _charge_tables(view, me, foe, technique)
    return Panel("What it yields", (table, _concentration(view, me, foe)) if foe else (table,))


def dodging(view: KiView, fighter: Fighter, speed: Fraction) -> Iterator[Fact]:
    rules = view.state.rules
    if rules.dodging == "rolled":
        odds = chance(answers.dodge_chance(figures.speed(rules, fighter), speed))
        bar = answers.bar_to_dodging(rules, fighter)
        told = f"none. {bar.reason}" if bar else odds
        yield Fact(f"{fighter.name}'s chance to dodge", told)


def _stamina(me: Fighter, blow: Blow) -> Fact:
    posts = counted(me.stamina // blow.cost, "whole post") if blow.cost else "any number of posts"
    return Fact(f"{me.name}'s stamina", f"{shown(me.stamina)} pays for {posts}")


def _knock_out(
    view: KiView, attacker: Fighter, blow: Blow, victim: Fighter, *, blocking: bool = False
) -> tuple[str, str]:
    """In brief, and at length."""
    left, rules = victim.durability + barriers.strength(victim), view.state.rules
    lands, count = blow.blocked if blocking else blow.taken, 0
    if blocking and blow.effort and (paid := victim.stamina // blow.effort) * lands < left:
        count, left, lands = paid, left - paid * lands, blow.taken
    if not lands:
        return "never", "never, since nothing lands"
    count += ceil(left / lands)
    spare = -left % lands / blow.amount if blow.plain else 0
    length, cost = count * blow.posts, figures.rounded((count - spare) * blow.cost)
    uses = technique_use.uses_left(attacker, blow.technique)
    limit = contests.posts_left(rules, view.state.board.bout_of(attacker))
    lasts, posts = hits.lasts(rules, attacker, cost), counted(length, "post")
    buts = {
        ", too few uses": uses is not None and count > uses,
        ", past the limit": limit is not None and length > limit,
    }
    but = "".join(text for text, holds in buts.items() if holds)
    need = f"{'lasts' if lasts else 'runs out'} ({shown(cost)} of {shown(attacker.stamina)})"
    return posts + (but or ("" if lasts else ", too tiring")), f"in {posts}{but}; stamina {need}"


def _charge_tables(
    view: KiView, me: Fighter, foe: Fighter | None, *only: Technique | None
) -> Iterator[Grid]:
    header = ("Posts", "Damage", "A post", *(("Knock-out", "If blocked") if foe else ()))
    for technique in only or (None, *technique_use.attacks_of(view.state, me)):
        rows = []
        for blow in blows.charged(view, me, foe or me, technique):
            worth = shown(blow.amount), shown(figures.rounded(blow.amount / blow.posts))
            ends = (_knock_out(view, me, blow, foe, blocking=b)[0] for b in _BLOCKS if foe)
            rows.append((str(blow.posts), *worth, *ends))
        yield Grid(technique.name if technique else "Charging a basic attack", header, tuple(rows))


def _concentration(view: KiView, me: Fighter, foe: Fighter) -> Note:
    least, most = figures.significant(view.state.rules, me), blows.plain(view, foe, me).taken
    verdict = "can deal" if most >= least else "deals only"
    return Note(
        f"A hit of {shown(least)} breaks a charge, and {foe.name} {verdict} {shown(most)} a post."
    )


def _overview(view: KiView, me: Fighter, foes: Sequence[Fighter]) -> Panel:
    def falls(attacker: Fighter, victim: Fighter) -> str:
        if not (view.knows(attacker.id) and view.knows(victim.id)):
            return "hidden"
        return _knock_out(view, attacker, blows.plain(view, attacker, victim), victim)[0]

    parts: list[Part] = [_stamina(me, blows.plain(view, me, me))]
    if rows := tuple((foe.name, falls(me, foe), falls(foe, me)) for foe in foes):
        header = ("Foe", "Falls in", f"Fells {me.name} in")
        parts.append(Grid("Plain attacks, if all of them land", header, rows))
    return Panel(f"{me.name}'s odds", (*parts, *_charge_tables(view, me, None)))


def _foes(view: KiView, me: Fighter) -> list[Fighter]:
    bout = view.state.board.bout_of(me)
    others = (f for f in view.state.on_stage() if f.side != me.side and f.standing)
    return [fighter for fighter in others if bout is None or fighter.id in bout.order]


def _only_known(view: KiView, foes: Sequence[Fighter]) -> Fighter | None:
    return foes[0] if len(foes) == 1 and view.knows(foes[0].id) else None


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
        for attack in me.incoming[:1]:
            if view.knows(attack.attacker) and (odds := tuple(dodging(view, me, attack.speed))):
                act.show(Panel("The waiting attack", odds))
        foe = _only_known(view, foes)
        act.show(matchup(view, me, foe) if foe else _overview(view, me, foes))
