"""Actions: spending a Set, with all that adds to it or takes from it."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from dantian.games.lone_wolf.rules import dramatic, rolling, sets, techniques
from dantian.games.lone_wolf.rules.sets import BEST, RANK, Pick, SetSlot
from dantian.games.lone_wolf.rules.techniques import Benefit
from dantian.games.lone_wolf.state import Blow, Fighter, Skill, WolfAct, WolfState, private
from dantian.kit import (
    Choice,
    Command,
    Help,
    Illegal,
    Labelled,
    Many,
    Mark,
    NothingToDo,
    Phrase,
    Rule,
    Value,
    Whole,
    listed,
    openly,
    words,
)

SKILLS = Rule(
    "lone-wolf.skills",
    Mark.CONTEXT,
    "The skills are Power, Agility, Endurance, Senses, Intellect, Heart and Spirit. A skill "
    "action's result is the Rank of its Set, and a Mastery adds 1.",
)
ADJUSTING = Rule(
    "lone-wolf.adjusting",
    Mark.READING,
    "`bonus` and `penalty` change an action by so many Ranks, or a roll by so many dice, this "
    "once. Everything is summed first, and no result is below 0. Masteries count on both sides of "
    "a Heart or Spirit attack, and in no physical attack or defence.",
)
LONE_DICE = Rule(
    "lone-wolf.lone-dice",
    Mark.CONTEXT,
    "One attack a roll may be a lone die, or two when unarmed.",
)
LONE_COUNT = Rule(
    "lone-wolf.lone-count",
    Mark.READING,
    "Defences may be lone dice without limit. `sway` and `curse` count as attacks, unless "
    "`lone-attacks physical`.",
)
TARGETS = Rule(
    "lone-wolf.targets",
    Mark.READING,
    "Nobody attacks themselves or the dead. Only Heart and Spirit reach the Vanquished, who put "
    "up no defence.",
)
DRAG = Rule(
    "lone-wolf.drag",
    Mark.TEXT,
    "With both legs useless, one can move by Power, at 2 Ranks less.",
)
DRAG_SKILL = Rule(
    "lone-wolf.drag-skill",
    Mark.READING,
    "`drag` is for those who are denied Agility. It is a Power action, so a Power Mastery and hurt "
    "arms bear on it, and it takes no further shift.",
)

Role = Literal["attack", "defence", "action", "drag"]


class Term(NamedTuple):
    """One item in the working of an action. It may be worth nothing, to say why."""

    rule: Rule
    label: str
    points: int


def terms(state: WolfState, fighter: Fighter, role: Role, skill: Skill | None) -> list[Term]:
    """What the sheet itself does to a Set. A physical attack or defence has no skill."""
    if not (skill or fighter.imbalances):
        return []
    rules, effects, found = state.rules, dramatic.effects(state, fighter), []
    if skill and skill in fighter.masteries:
        cause = next((name for name, form in effects if skill in form.no_mastery), None)
        found.append(
            Term(dramatic.DRAMATIC, f"{cause}: no Mastery", 0)
            if cause
            else Term(SKILLS, "Mastery", RANK * rules.mastery)
        )
    if role == "drag":
        return [*found, Term(DRAG, "dragging", -RANK * rules.drag_loss)]
    for name, form in effects:
        if skill in form.hampers:
            shift = rules.shift * form.hampers.count(skill)
            found.append(Term(dramatic.DRAMATIC, name, -RANK * shift))
    exposing = next((name for name, form in effects if form.exposed), None)
    if exposing and role == "defence":
        found.append(Term(dramatic.PAIRS, exposing, -rules.defence_loss))
    return found


def change(state: WolfState, fighter: Fighter, role: Role, skill: Skill | None) -> int:
    return sum([term.points for term in terms(state, fighter, role, skill)])


def _counts_as_lone(state: WolfState, skill: Skill | None) -> bool:
    return skill is None or state.rules.lone_attacks == "all"


def lone_limit(state: WolfState, fighter: Fighter) -> int:
    rules = state.rules
    return rules.lone_armed if techniques.armed(state, fighter) else rules.lone_unarmed


def attack_sets(state: WolfState, fighter: Fighter, skill: Skill | None = None) -> list[int]:
    """The Sets that an attack could use now, best first."""
    used_up = _counts_as_lone(state, skill) and fighter.lone_attacks >= lone_limit(state, fighter)
    return [value for value in sets.usable(fighter) if value >= 2 * RANK or not used_up]


def least_that_reaches(values: Sequence[int], needed: int) -> int:
    """Of Sets that are sorted best first, the smallest that is enough, or else the best."""
    return min((value for value in values if value >= needed), default=values[0])


class Reckoning(NamedTuple):
    """A Set, and what it came to."""

    value: int
    terms: list[Term]
    benefits: list[Benefit]

    @property
    def total(self) -> int:
        return max(0, self.value + sum([term.points for term in self.terms]))

    @property
    def using(self) -> Value:
        names = [benefit.name for benefit in self.benefits]
        return words(", using {}", listed(names)) if names else ""

    @property
    def told(self) -> Value:
        return words("{}{}", openly(self.total), self.using)


class Adjustable(Command):
    """A command whose Set can be raised or lowered."""

    using: Annotated[
        tuple[str, ...], Many(Phrase("benefit")), Labelled(), Help("A Technique, or the weapon")
    ] = ()
    bonus: Annotated[int, Whole(0, 100), Labelled(), Help("Ranks more, this once")] = 0
    penalty: Annotated[int, Whole(0, 100), Labelled(), Help("Ranks fewer, this once")] = 0

    def adjustments(
        self, state: WolfState, me: Fighter, role: Role, skill: Skill | None
    ) -> tuple[list[Term], list[Benefit]]:
        """All the terms of this action, and the Techniques and weapon that it must pay for."""
        if cause := dramatic.forbidding(state, me, skill):
            raise Illegal(
                dramatic.DRAMATIC, "{} can take no {} action ({}).", me, str(skill).title(), cause
            ).hint("Choose Mechanical before the next roll{}.", ", or drag" * (skill == "agility"))
        found, benefits = terms(state, me, role, skill), list[Benefit]()
        for name in self.using:
            benefit = techniques.benefit_named(state, me, name)
            if benefit.boosts != (skill or role):
                raise Illegal(
                    techniques.TECHNIQUES, "{} does not boost {}.", benefit.name, skill or role
                ).hint("Leave it out ({}).", benefit.summary)
            if benefit not in benefits:
                benefits.append(benefit)
        found += [
            Term(techniques.TECHNIQUE_DATA, b.name, RANK * b.ranks) for b in benefits if b.ranks
        ]
        if self.bonus:
            found.append(Term(ADJUSTING, "bonus", RANK * self.bonus))
        if self.penalty:
            found.append(Term(ADJUSTING, "penalty", -RANK * self.penalty))
        return found, benefits

    def reckon(
        self, act: WolfAct, pick: Pick, role: Role, skill: Skill | None, against: int | None = None
    ) -> Reckoning:
        """Works out a Set that the speaker has. Nothing is spent yet."""
        rolling.require_ready(act)
        me = act.me
        found, benefits = self.adjustments(act.state, me, role, skill)
        if pick == BEST and (values := sets.usable(me)):
            needed = values[0] if against is None else against - sum(t.points for t in found)
            pick = least_that_reaches(values, needed)
        if pick == BEST or not sets.has(me, pick):
            raise _no_such_set(act, pick)
        return Reckoning(pick, found, benefits)


def _no_such_set(act: WolfAct, pick: Pick) -> Illegal:
    me = act.me
    if pick == BEST:
        refusal: Illegal = NothingToDo(sets.SET_VALUE, "{} has no dice.", me)
    else:
        refusal = Illegal(sets.SET_VALUE, "{} has no {}.", me, str(pick))
    if sets.sets_of(me):
        return refusal.hint("The Sets in hand: {}.", sets.in_hand(me))
    return refusal.hint("Roll first." if rolling.may_roll(act.board, me) else "All dice are spent.")


def target_of(act: WolfAct, name: str) -> Fighter:
    target = act.named(name)
    if target.id == act.speaker or target.state == "dead":
        way_out = "Pick someone else who lives."
        raise Illegal(TARGETS, "{} cannot be the target.", target).hint(way_out)
    return target


def strike(act: WolfAct, target: Fighter, blow: Blow, reckoning: Reckoning) -> None:
    """Sends an attack of any kind, to wait on the target's defence."""
    me = act.me
    is_lone = reckoning.value < 2 * RANK and _counts_as_lone(act.state, blow.skill)
    if is_lone and me.lone_attacks >= lone_limit(act.state, me):
        raise Illegal(
            LONE_COUNT if blow.skill else LONE_DICE,
            "{} has no lone-die attack left: the limit is {} a roll.",
            me,
            lone_limit(act.state, me),
        ).hint("Use a Set of two or more, or keep the die for defence.")
    if is_lone:
        act.change(me, lone_attacks=me.lone_attacks + 1)
    act.change(target, incoming=(*target.incoming, blow.but(dealer=me.id, amount=reckoning.total)))
    spend(act, reckoning)
    dramatic.remind(act, act.me, blow.skill or "attack")


def spend(act: WolfAct, reckoning: Reckoning, *, in_ranks: bool = False) -> None:
    """Takes the dice and the Prana, and shows the working."""
    me, unit = act.me, RANK if in_ranks else 1
    if reckoning.terms:
        lead = f"Set {reckoning.value}" + (
            f" is Rank {reckoning.value // RANK}" if in_ranks else ""
        )
        act.say(sets.SET_VALUE, "{}.", private(me, lead))
    for rule, label, points in reckoning.terms:
        by = f" {points // unit:+}".replace("-", "−") if points else ""
        act.say(rule, "{}.", private(me, label[0].upper() + label[1:] + by))
    for benefit in reckoning.benefits:
        techniques.pay(act, benefit)
    dice, held = sets.without(me, reckoning.value)
    me = act.change(me, dice=dice, held=held)
    act.say(sets.SET_VALUE, "Sets left: {}.", lambda: private(me, sets.in_hand(me)))


def perform(act: WolfAct, rule: Rule, reckoning: Reckoning, skill: Skill, deed: str) -> None:
    result = reckoning.total // RANK
    me = act.change(act.me, result=result)
    act.say(rule, "{} {}{}: Rank {}.", me, deed, reckoning.using, openly(result))
    spend(act, reckoning, in_ranks=True)
    dramatic.remind(act, act.me, skill)


class SkillAction(Adjustable):
    """Use a Set on a skill. The result is a Rank."""

    verb = "act"
    example = "Nuke: act agility 37"
    skill: Annotated[Skill, Choice(Skill)]
    set: Annotated[Pick, SetSlot()]

    def decide(self, act: WolfAct) -> None:
        reckoning = self.reckon(act, self.set, "action", self.skill)
        perform(act, SKILLS, reckoning, self.skill, f"acts with {self.skill.title()}")


class Drag(Adjustable):
    """Move by Power, when both legs are useless."""

    verb = "drag"
    example = "Nuke: drag 47"
    set: Annotated[Pick, SetSlot()]

    def decide(self, act: WolfAct) -> None:
        if not dramatic.forbidding(act.state, act.me, "agility"):
            raise Illegal(DRAG_SKILL, "{} can still move by Agility.", act.me).hint(
                "Say: act agility {}", str(self.set)
            )
        perform(
            act,
            DRAG_SKILL,
            self.reckon(act, self.set, "drag", "power"),
            "agility",
            "moves by Power",
        )
