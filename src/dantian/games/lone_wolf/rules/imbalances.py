"""Imbalances: placing, changing and removing one, with all that follows for the sheet."""

from typing import Annotated, Any

from dantian.games.lone_wolf.house_rules import Mechanical, WolfRules
from dantian.games.lone_wolf.rules import afflictions, dramatic, figures, penalties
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
    limits,
    listed,
)

IMBALANCES = Rule(
    "lone-wolf.imbalances",
    Mark.TEXT,
    "An Imbalance is a lasting injury: Physical, Emotional or Spiritual. Whoever creates one "
    "chooses how it shows and its Mechanical Penalty: `effort`, `focus` or `chakra`.",
)
OBJECTS = Rule(
    "lone-wolf.objects",
    Mark.READING,
    "An emotion, and no other Imbalance, may name its object. One emotion with two objects is two "
    "Imbalances: `fear about spiders` and `fear about the dark` each have their own Rank and "
    "penalty. A bare `fear` means the only one, and is ambiguous between two. One that had no "
    "object takes the first that is named.",
)
NO_PENALTY = Rule(
    "lone-wolf.no-penalty",
    Mark.READING,
    "Degree 0 never takes a Mechanical Penalty, so none need be named for it, unless its figures "
    "are hidden. Left out, it is `effort` (`default-penalty`).",
)
AFFLICT = Rule(
    "lone-wolf.afflict",
    Mark.READING,
    "With `afflict` the GM places any Imbalance directly, or gives one that exists a new Rank or "
    "penalty. A name that is no site and no emotion is a curse. `cure` removes one outright.",
)

Named = Annotated[str, Phrase("imbalance", expects="an Imbalance")]
Form = Annotated[str, Phrase("form", expects="an Imbalance")]
"""As `Named`, where the object is a part of its own."""
NewPenalty = Annotated[
    Mechanical | None, Choice(Mechanical), Help("The Mechanical Penalty, if the Imbalance is new")
]
Deadly = Annotated[bool, Flag(), Help("It costs Health every round")]
About = Annotated[str, Phrase(), Labelled("about", "of"), Help("The object of an emotion")]


def meant(fighter: Fighter, name: str, about: str = "") -> Imbalance | None:
    """The one Imbalance that a name means, if any."""
    found = [imbalance for imbalance in fighter.imbalances if imbalance.answers_to(name, about)]
    if found[1:]:
        both = listed([private(fighter, imbalance.label) for imbalance in found])
        raise Illegal(OBJECTS, '"{}" is ambiguous: {} bears {}.', name, fighter, both).hint(
            "Say which, by its object."
        )
    return found[0] if found else None


def borne(fighter: Fighter, name: str) -> Imbalance:
    found = meant(fighter, name)
    if found is None:
        names = [imbalance.label for imbalance in fighter.imbalances]
        way_out = did_you_mean(name, names, f"They have: {', '.join(names) or 'none'}.")
        raise Illegal(IMBALANCES, 'No Imbalance of {} is called "{}".', fighter, name).hint(
            "{}", private(fighter, way_out)
        )
    return found


def seen_on(act: WolfAct, target: Fighter, blow: Blow) -> Imbalance | None:
    """What the speaker knows a blow to worsen. A line that relied on more would tell of it."""
    is_borne = target.imbalance(blow.imbalance, blow.about) and act.view.knows(target.id)
    return meant(target, blow.imbalance, blow.about) if is_borne else None


def require_penalty(act: WolfAct, target: Fighter, name: str, named: Mechanical | None) -> None:
    """For an Imbalance that is new."""
    if not named and (figures.can_choose(act.rules, target) or not act.view.knows(target.id)):
        raise Illegal(IMBALANCES, "A new Imbalance needs its Mechanical Penalty.").hint(
            "Add effort, focus or chakra after {}.", name
        )


def require_object(kind: Kind, name: str, about: str) -> None:
    if about and kind != "emotional":
        raise Illegal(OBJECTS, "Only an emotion has an object.").hint(
            'Leave it out, or put a name that holds "of" in quotes.'
        )
    if about and len(f"{name} about {about}") > limits.NAME:
        raise Illegal(OBJECTS, "With its object, a name has at most {} letters.", limits.NAME).hint(
            "Shorten it."
        )


def recall_penalty(act: WolfAct, target: Fighter, old: Imbalance, blow: Blow) -> None:
    if blow.mechanical not in (None, old.mechanical):
        kept = private(target, f"{old.mechanical} penalty, not {blow.mechanical}")
        act.say(IMBALANCES, "It keeps its {}.", kept)


def struck(act: WolfAct, target: Fighter, kind: Kind, blow: Blow) -> Imbalance:
    """The Imbalance that a blow lands on: the one that it names, or else a new one at Rank 0."""
    target = act.state.cast[target.id]
    if found := target.imbalance(blow.imbalance, blow.about):
        if blow.about and not found.about:
            told = private(target, f"{found.name} that was there, which is now about {blow.about}")
            act.flag(OBJECTS, "That is the {}.", told)
        if sum(each.answers_to(blow.imbalance, blow.about) for each in target.imbalances) > 1:
            act.flag(OBJECTS, "Of several, that is the oldest: {}.", private(target, found.title))
        recall_penalty(act, target, found, blow)
        return found.but(deadly=found.deadly or blow.deadly, about=found.about or blow.about)
    if other := target.imbalance(blow.imbalance):
        act.say(OBJECTS, "That is a new Imbalance, beside {}.", private(target, other.title))
    mechanical = blow.mechanical or act.rules.default_penalty
    if not (blow.mechanical or figures.can_choose(act.rules, target)):
        act.say(
            NO_PENALTY,
            "No Mechanical Penalty is needed at Degree {}.",
            private(target, target.degree),
        )
    name = afflictions.spelling(act.state, kind, blow.imbalance)
    return Imbalance(
        name=name, kind=kind, mechanical=mechanical, deadly=blow.deadly, about=blow.about
    )


def alter(act: WolfAct, fighter: Fighter, **values: Any) -> Fighter:
    """Changes a sheet, and takes what any newly sealed slot or closed Chakra held."""
    before = act.state.cast[fighter.id]
    act.change(before, **values)
    return take_losses(act, before, act.rules)


def take_losses(act: WolfAct, before: Fighter, rules_before: WolfRules) -> Fighter:
    fighter = act.state.cast[before.id]
    was_open = figures.chakra(rules_before, before)
    left = figures.after_losses(act.rules, fighter, was_open)
    if left is fighter:
        return fighter
    if spilled := fighter.held[len(left.held) :]:
        what = private(fighter, ", ".join(map(str, spilled)))
        act.say(figures.SEALING, "{} loses what sealed Focus held: {}.", fighter, what)
        fighter = act.change(fighter, held=left.held)
    if (closed := was_open - figures.chakra(act.rules, fighter)) > 0:
        act.say(figures.SEALING, "{} has {} Chakra fewer.", fighter, private(fighter, closed))
        fighter = act.adjust(figures.SEALING, fighter, "prana", left.prana)
    return fighter


def _bearing(fighter: Fighter, new: Imbalance, old: Imbalance | None) -> tuple[Imbalance, ...]:
    old = old or fighter.imbalance(new.name, new.about)
    kept = [new if imbalance is old else imbalance for imbalance in fighter.imbalances]
    return tuple(kept if old else [*kept, new])


def put(act: WolfAct, fighter: Fighter, new: Imbalance, old: Imbalance | None = None) -> Fighter:
    """Writes an Imbalance over `old`, or over the one of its name, or else adds it."""
    return alter(act, fighter, imbalances=_bearing(act.state.cast[fighter.id], new, old))


def set_rank(act: WolfAct, rule: Rule, fighter: Fighter, imbalance: Imbalance, rank: int) -> None:
    """Gives an Imbalance a Rank, and says what it now does."""
    changed = imbalance.but(rank=rank, kharma_paid=imbalance.kharma_paid if rank else 0)
    old = act.state.cast[fighter.id].imbalance(imbalance.name, imbalance.about)
    ranks = f"{old.rank} → {rank}" if old and old.rank != rank else str(rank)
    deadly = ", Deadly" if changed.deadly else ""
    told = private(fighter, f"{changed.title}: Rank {ranks}{deadly}")
    act.say(rule, "{}'s {}.", fighter, told)
    act.gist("{}'s {}.", fighter, private(fighter, f"{changed.title}: Rank {rank}{deadly}"))
    place(act, fighter, changed, old, anew=not (old and old.rank))


def place(
    act: WolfAct, fighter: Fighter, new: Imbalance, old: Imbalance | None, *, anew: bool
) -> None:
    """Puts an Imbalance, and says what it costs. Its Dramatic Penalty is told only once."""
    fighter = act.state.cast[fighter.id]
    fighter = fighter.but(imbalances=_bearing(fighter, new, old))
    penalty = figures.in_force(act.rules, fighter, new)
    if penalty == "dramatic" and anew:
        text = penalties.dramatic_text(act.state, fighter, new)
        act.say(dramatic.DRAMATIC, "Dramatic: {}.", private(fighter, text))
    if penalty == "mechanical":
        cost = figures.mechanical_text(act.rules, new)
        act.say(figures.MECHANICAL, "Mechanical: {}.", private(fighter, cost))
    elif penalty and figures.can_choose(act.rules, fighter):
        told = penalties.told(act.state, fighter, new, "mechanical")
        act.say(figures.MECHANICAL, "If Mechanical: {}.", told)
    alter(act, fighter, imbalances=fighter.imbalances)


class Afflict(Command):
    """Place any Imbalance directly, or change one."""

    verb = "afflict"
    by = "gm"
    example = "afflict Nuke left leg chakra rank 3"
    target: Annotated[str, Character(crowds=True)]
    imbalance: Form
    mechanical: NewPenalty = None
    rank: Annotated[int | None, Whole(0, 1000), Labelled(), Help("By default, 1")] = None
    deadly: Deadly = False
    about: About = ""

    def decide(self, act: WolfAct) -> None:
        target = act.named(self.target)
        if key(self.imbalance) == EVERYONE:
            raise Illegal(AFFLICT, '"all" cannot name an Imbalance.').hint("Pick another name.")
        if pair := afflictions.Pair.find(act.state, self.imbalance):
            raise Illegal(AFFLICT, '"{}" is more than one Imbalance.', pair.name).hint(
                "Afflict each: {}.", listed(pair.sites)
            )
        old = meant(target, self.imbalance, self.about)
        if not old:
            require_penalty(act, target, self.imbalance, self.mechanical)
        kind = old.kind if old else afflictions.kind_of(act.state, self.imbalance) or "spiritual"
        require_object(kind, self.imbalance, self.about)
        what = private(target, "a curse" if kind == "spiritual" else "an Imbalance")
        act.say(AFFLICT, "The GM gives {} {}.", target, what)
        blow = Blow(imbalance=self.imbalance, deadly=self.deadly, about=self.about)
        base = struck(act, target, kind, blow if old else blow.but(mechanical=self.mechanical))
        base = base.but(mechanical=self.mechanical or base.mechanical)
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
