"""Imbalances: placing, changing and removing one, with all that follows for the sheet."""

from typing import Annotated, Any

from dantian.games.lone_wolf.house_rules import Mechanical, WolfRules
from dantian.games.lone_wolf.rules import afflictions, dramatic, figures
from dantian.games.lone_wolf.state import Blow, Fighter, Imbalance, Kind, WolfAct, private
from dantian.kit import (
    EVERYONE,
    Character,
    Choice,
    Command,
    Flag,
    Help,
    Illegal,
    Labelled,
    Mark,
    Phrase,
    Rule,
    Whole,
    did_you_mean,
    key,
    listed,
)

IMBALANCES = Rule(
    "lone-wolf.imbalances",
    Mark.TEXT,
    "An Imbalance is a lasting injury: Physical, Emotional or Spiritual. Whoever creates one "
    "chooses how it shows and its Mechanical Penalty: `effort`, `focus` or `chakra`.",
)
OBJECTS = Rule(
    "lone-wolf.objects", Mark.READING, "An emotion, and no other Imbalance, may name its object."
)
AFFLICT = Rule(
    "lone-wolf.afflict",
    Mark.READING,
    "With `afflict` the GM places any Imbalance directly, or gives one that exists a new Rank or "
    "penalty. A name that is no site and no emotion is a curse. `cure` removes one outright.",
)

Named = Annotated[str, Phrase("imbalance", expects="an Imbalance")]
NewPenalty = Annotated[
    Mechanical | None, Choice(Mechanical), Help("The Mechanical Penalty, if the Imbalance is new")
]
Deadly = Annotated[bool, Flag(), Help("It costs Health every round")]
About = Annotated[str, Phrase(), Labelled("about", "of"), Help("The object of an emotion")]


def borne(fighter: Fighter, name: str) -> Imbalance:
    found = fighter.imbalance(name)
    if found is None:
        names = [imbalance.name for imbalance in fighter.imbalances]
        way_out = did_you_mean(name, names, f"They have: {', '.join(names) or 'none'}.")
        raise Illegal(IMBALANCES, 'No Imbalance of {} is called "{}".', fighter, name).hint(
            "{}", private(fighter, way_out)
        )
    return found


def seen_on(act: WolfAct, target: Fighter, name: str) -> Imbalance | None:
    """What the speaker knows a target to bear. A line that relied on more would tell of it."""
    found = target.imbalance(name)
    return found if found and act.view.knows(target.id) else None


def require_penalty(old: Imbalance | None, name: str, mechanical: Mechanical | None) -> None:
    if not (old or mechanical):
        raise Illegal(IMBALANCES, "A new Imbalance needs its Mechanical Penalty.").hint(
            "Add effort, focus or chakra after {}.", name
        )


def require_emotion(kind: Kind, about: str) -> None:
    if about and kind != "emotional":
        raise Illegal(OBJECTS, "Only an emotion has an object.").hint(
            'Leave it out, or put a name that holds "of" in quotes.'
        )


def struck(act: WolfAct, target: Fighter, kind: Kind, blow: Blow) -> Imbalance:
    """The Imbalance that a blow lands on: the one of its name, or else a new one at Rank 0."""
    found = act.state.cast[target.id].imbalance(blow.imbalance) or Imbalance(
        name=afflictions.spelling(act.state, kind, blow.imbalance),
        kind=kind,
        mechanical=blow.mechanical or act.rules.default_penalty,
    )
    return found.but(deadly=found.deadly or blow.deadly, about=found.about or blow.about)


def alter(act: WolfAct, fighter: Fighter, **values: Any) -> Fighter:
    """Changes a sheet, and takes what any newly sealed slot or closed Chakra held."""
    before = act.state.cast[fighter.id]
    act.change(before, **values)
    return take_losses(act, before, act.rules)


def take_losses(act: WolfAct, before: Fighter, rules_before: WolfRules) -> Fighter:
    fighter = act.state.cast[before.id]
    was_open = figures.chakra(rules_before, before)
    left = figures.after_losses(act.rules, fighter, was_open)
    if spilled := fighter.held[len(left.held) :]:
        what = private(fighter, ", ".join(map(str, spilled)))
        act.say(figures.SEALING, "{} loses what sealed Focus held: {}.", fighter, what)
        fighter = act.change(fighter, held=left.held)
    if (closed := was_open - figures.chakra(act.rules, fighter)) > 0:
        act.say(figures.SEALING, "{} has {} Chakra fewer.", fighter, private(fighter, closed))
        fighter = act.adjust(figures.SEALING, fighter, "prana", left.prana)
    return fighter


def put(act: WolfAct, fighter: Fighter, new: Imbalance, old: Imbalance | None = None) -> Fighter:
    """Writes an Imbalance over `old`, or over the one of its name, or else adds it."""
    fighter = act.state.cast[fighter.id]
    old = old or fighter.imbalance(new.name)
    kept = [new if imbalance is old else imbalance for imbalance in fighter.imbalances]
    return alter(act, fighter, imbalances=tuple(kept if old else [*kept, new]))


def set_rank(act: WolfAct, rule: Rule, fighter: Fighter, imbalance: Imbalance, rank: int) -> None:
    """Gives an Imbalance a Rank, and says what it now does."""
    changed = imbalance.but(rank=rank, kharma_paid=imbalance.kharma_paid if rank else 0)
    old = act.state.cast[fighter.id].imbalance(imbalance.name)
    ranks = f"{old.rank} → {rank}" if old and old.rank != rank else str(rank)
    deadly = ", Deadly" if changed.deadly else ""
    told = private(fighter, f"{changed.title}: Rank {ranks}{deadly}")
    act.say(rule, "{}'s {}.", fighter, told)
    explain(act, fighter, changed, anew=not (old and old.rank))
    put(act, fighter, changed)


def explain(act: WolfAct, fighter: Fighter, imbalance: Imbalance, *, anew: bool) -> None:
    """Says what an Imbalance costs. The Dramatic Penalty never changes, so it is told once."""
    penalty = figures.in_force(act.rules, fighter, imbalance)
    if penalty == "dramatic" and anew:
        text = dramatic.dramatic_text(act.rules, dramatic.form_of(act.state, imbalance))
        act.say(dramatic.DRAMATIC, "Dramatic: {}.", private(fighter, text))
    if penalty and figures.can_choose(act.rules, fighter):
        lead = "Mechanical:" if penalty == "mechanical" else "If Mechanical:"
        cost = private(fighter, figures.mechanical_text(act.rules, imbalance))
        act.say(figures.MECHANICAL, "{} {}.", lead, cost)


class Afflict(Command):
    """Place any Imbalance directly, or change one."""

    verb = "afflict"
    by = "gm"
    example = "afflict Nuke left leg chakra rank 3"
    target: Annotated[str, Character()]
    imbalance: Named
    mechanical: NewPenalty = None
    rank: Annotated[int | None, Whole(0, 1000), Labelled(), Help("By default, 1")] = None
    deadly: Deadly = False
    about: About = ""

    def decide(self, act: WolfAct) -> None:
        target = act.named(self.target)
        if key(self.imbalance) == EVERYONE:
            raise Illegal(AFFLICT, '"all" cannot name an Imbalance.').hint("Pick another name.")
        if pair := afflictions.Pair.find(act.state, self.imbalance):
            raise Illegal(AFFLICT, "{} is more than one Imbalance.", pair.name).hint(
                "Afflict each: {}.", listed(pair.sites)
            )
        old = target.imbalance(self.imbalance)
        require_penalty(old, self.imbalance, self.mechanical)
        kind = afflictions.kind_of(act.state, self.imbalance) or "spiritual"
        base = struck(act, target, kind, Blow(imbalance=self.imbalance, deadly=self.deadly))
        require_emotion(base.kind, self.about)
        base = base.but(
            mechanical=self.mechanical or base.mechanical, about=self.about or base.about
        )
        what = private(target, "a curse" if base.kind == "spiritual" else "an Imbalance")
        act.say(AFFLICT, "The GM gives {} {}.", target, what)
        set_rank(act, AFFLICT, target, base, base.rank or 1 if self.rank is None else self.rank)
        known = afflictions.names_of(act.state)
        if not old and base.name not in known and (slip := did_you_mean(base.name, known)):
            act.remind(AFFLICT, "That made a new curse. {} If so, undo.", private(target, slip))


class Cure(Command):
    """Remove an Imbalance outright."""

    verb = "cure"
    by = "gm"
    example = "cure Nuke left leg"
    target: Annotated[str, Character()]
    imbalance: Named

    def decide(self, act: WolfAct) -> None:
        target = act.named(self.target, benched=True)
        gone = borne(target, self.imbalance)
        act.say(AFFLICT, "The GM cures {}'s {}.", target, private(target, gone.title))
        alter(act, target, imbalances=tuple(i for i in target.imbalances if i is not gone))
