"""What can be checked of a log whose posts hold only `[[ 300 @ 500 ]]`, damage at speed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, takewhile

from dantian.games.ki.house_rules import KiRules
from dantian.games.ki.rules import answers, attacks, aura, budget, charging, figures
from dantian.games.ki.state import ZERO
from dantian.kit import (
    MISS,
    Amount,
    Cursor,
    Finding,
    Noted,
    Quantity,
    Refusal,
    Rule,
    Scope,
    Unreadable,
    counted,
    percent,
    shown,
)

_FIGURE = r"([0-9][0-9.,']{0,60}+(?: ?(?:%|k\b|mil\b|million\b|billion\b|[mbx]\b))?)"
_NOTATION = re.compile(
    rf"{_FIGURE} ?(?:dmg|damage|force|pl)?\.? ?@ ?{_FIGURE} ?(?:spd|speed|pl)?\.?", re.IGNORECASE
)
_AURA = re.compile(r"\baura\b", re.IGNORECASE)
_ANSWERING = re.compile(r"\b(?:tak(?:e|ing)|took|block|dodg|graz|struck by|hit by)", re.IGNORECASE)
_UNKNOWABLE = (
    "From notation alone the audit cannot know hits, blocks and durability; techniques, modes and "
    "lowered power; whether a post with no attack was spent charging, or a hit broke the charge; "
    "or where one fight ends. It takes the log for one fight of plain attacks, each message for a "
    "post, and every post with no attack as free for charging."
)


def spelt(text: str) -> str | None:
    """A notation as a ruling spells it, or None if the text is none."""
    if not _NOTATION.fullmatch(text):
        return None
    try:
        return " @ ".join(str(a) if a.share else shown(a.value) for a in _amounts(text))
    except Refusal:
        return text


def audit(
    posts: Sequence[Noted], levels: Mapping[str, Fraction], rules: KiRules
) -> Iterator[Finding]:
    tallies = {author: _Tally(author, level, rules) for author, level in levels.items()}
    attackers: dict[str, None] = {}
    last = Noted(0, "", "", ())
    for post in posts:
        echoes = _echoes(post, last)
        for text in post.notations[:echoes]:
            told = "It is taken for the answer to another's attack, and not for a new one."
            yield Finding("note", told, text=text, post=post.post)
        thrown = post.notations[echoes:]
        if post.author in tallies:
            for finding in tallies[post.author].take(thrown, post.prose):
                yield finding._replace(post=post.post)
        if thrown:
            attackers[post.author], last = None, post._replace(notations=thrown)
        elif echoes:
            last = last._replace(notations=())
    for author in (author for author in attackers if author not in tallies):
        whose = f"{author}'s attacks" if author else "Attacks with no author"
        yield Finding("unverified", f"{whose} cannot be checked without their PL.")
    if tallies:
        yield from (Finding("note", tally.summary()) for tally in tallies.values())
        yield Finding("note", _UNKNOWABLE)


def _echoes(post: Noted, last: Noted) -> int:
    """How many of a post's first notations only repeat the attacks that it answers."""
    if post.author == last.author or not _ANSWERING.search(post.prose):
        return 0
    pairs = zip(post.notations, last.notations, strict=False)
    return len(list(takewhile(lambda pair: spelt(pair[0]) == spelt(pair[1]), pairs)))


def _amounts(text: str) -> Iterator[Amount]:
    for figure in _NOTATION.findall(text)[0]:
        amount = Quantity().read(Cursor(figure.rstrip(".,'"), Scope()))
        if amount is MISS:
            refusal = Unreadable(answers.TAKE, '"{}" is not an amount.', figure.rstrip(".,'"))
            raise refusal.hint("Write it like 1,500.")
        yield amount


@dataclass
class _Tally:
    """What can be known of one author from their attacks alone."""

    author: str
    level: Fraction
    rules: KiRules
    attacks: int = 0
    spent: Fraction = ZERO
    auras: int = 0
    idle: int = 0
    """Their posts since the last attack, which may have gone to a charge."""
    paused: int = 0
    """The most posts of charging that they may have paused, and hold still."""

    def _share(self, share: Fraction) -> Fraction:
        return figures.part(share, self.level)

    def summary(self) -> str:
        full = self._share(self.rules.stamina)
        return (
            f"{self.author} (PL {shown(self.level)}) made {counted(self.attacks, 'attack')}, and "
            f"has stamina {shown(max(ZERO, full - self.spent))} of {shown(full)}."
        )

    def take(self, notations: Sequence[str], prose: str) -> Iterator[Finding]:
        """Checks one post of theirs."""
        if not notations:
            self.idle += 1
            return
        hits = []
        for text in notations:
            try:
                damage, speed = (figures.worked_out(a, self.level) for a in _amounts(text))
            except Refusal as refusal:
                yield Finding("near miss", f"{refusal.reason} {refusal.way_out}", text=text)
                continue
            cap, force = self._share(self.rules.charge_cap), self._share(self.rules.aura_force)
            is_aura = len(notations) == 1 and cap < damage <= force and _AURA.search(prose)
            share = self.rules.aura_speed if is_aura else self.rules.speed
            yield from (finding._replace(text=text) for finding in self._speed(speed, share))
            if is_aura:
                yield self._aura()._replace(text=text)
            else:
                hits.append(damage)
        for finding in (*self._damage(hits), *self._stamina(hits)):
            yield finding._replace(text=" ]] [[ ".join(notations[:4]))
        self.paused, self.idle = max(self.paused, self.idle - 1), 0

    def _speed(self, speed: Fraction, share: Fraction) -> Iterator[Finding]:
        true, theirs = self._share(share), self._theirs("speed", share)
        if speed > true:
            yield _illegal(figures.FIGURES, f"Speed {shown(speed)} is over {theirs}.", speed, true)
        elif speed < true:
            told = f"Speed {shown(speed)} is under {theirs}. They may have lowered their power."
            yield Finding("note", told, shown(speed), shown(true))

    def _aura(self) -> Finding:
        self.auras += 1
        if self.auras > (uses := self.rules.aura_uses):
            return _illegal(aura.AURA, f"{self.author}'s aura is spent.", self.auras, uses)
        return Finding("note", "It is taken for an aura explosion, which costs no stamina.")

    def _damage(self, hits: Sequence[Fraction]) -> Iterator[Finding]:
        total, whole = sum(hits, ZERO), self._share(self.rules.budget)
        if total <= whole:
            return
        over = f"{shown(total)} is over {self._theirs('budget', self.rules.budget)}"
        if len(hits) > 1:
            yield _illegal(budget.BUDGET, f"Together, {over}.", total, whole)
            return
        cap, most = self._share(self.rules.charge_cap), self._charge(self.idle + 1)
        allowed = max(most, whole)
        if total > cap:
            told = f"{over}, and over the {shown(cap)} to which a plain attack can be charged."
            yield _illegal(charging.CHARGING, told, total, allowed)
        elif total > max(most, self._charge(self.paused)):
            free = counted(self.idle + 1, "post")
            told = f"{over}. With {free} to charge in, counting this, the most is {shown(allowed)}."
            yield _illegal(charging.CHARGING, told, total, allowed)
        elif total > most:
            told = f"{over}. It is legal only if they paused an earlier charge."
            yield Finding("unverified", told, shown(total), shown(allowed))
        self.paused = self.idle = 0  # a fighter holds one charge at most, and it has flown

    def _charge(self, posts: int) -> Fraction:
        return max(islice(figures.charges(self.rules, None, self.level), posts), default=ZERO)

    def _stamina(self, hits: Sequence[Fraction]) -> Iterator[Finding]:
        cost, left = sum(hits, ZERO), max(ZERO, self._share(self.rules.stamina) - self.spent)
        if cost > left:
            told = f"That costs {shown(cost)} stamina, and {self.author} has {shown(left)}."
            yield _illegal(attacks.STAMINA, told, cost, left)
        self.attacks += len(hits)
        self.spent += cost

    def _theirs(self, figure: str, share: Fraction) -> str:
        working = f"{percent(share)} of PL {shown(self.level)}"
        return f"{self.author}'s {figure} of {shown(self._share(share))} ({working})"


def _illegal(rule: Rule, message: str, claimed: Fraction | int, true: Fraction | int) -> Finding:
    return Finding("illegal", message, shown(claimed), shown(true), rule.id)
