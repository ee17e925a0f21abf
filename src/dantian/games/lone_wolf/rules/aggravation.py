"""Heart and Spirit: Aggravation, emotions and curses."""

from typing import Annotated, ClassVar, Literal

from dantian.games.lone_wolf.house_rules import WolfRules
from dantian.games.lone_wolf.rules import actions, afflictions, imbalances
from dantian.games.lone_wolf.rules.imbalances import About, NewPenalty
from dantian.games.lone_wolf.rules.sets import Pick, SetSlot
from dantian.games.lone_wolf.state import Blow, Fighter, Kind, WolfAct, WolfState, among, private
from dantian.kit import (
    EVERYONE,
    Character,
    Choice,
    Command,
    Illegal,
    Labelled,
    Mark,
    Phrase,
    Rule,
    did_you_mean,
    key,
    words,
)

MANIPULATION = Rule(
    "lone-wolf.manipulation",
    Mark.TEXT,
    "`sway` attacks with Heart and `curse` with Spirit. Only the same skill and its Techniques "
    "resist. What is left is Aggravation, which cannot Vanquish, and which Health cannot absorb.",
)
AGGRAVATION = Rule(
    "lone-wolf.aggravation",
    Mark.TEXT,
    "Aggravation attaches to a new Imbalance or to one that exists, whoever made it. Each full 10 "
    "adds a Rank, so 1 to 9 is Rank 0, with no penalty. It lasts to the end of the scene.",
)
FEEDING = Rule(
    "lone-wolf.feeding",
    Mark.READING,
    "Aura cannot absorb Aggravation, and an attack that leaves none creates nothing. Ranks stay "
    "when it clears. Heart feeds Emotional Imbalances and Spirit feeds Spiritual ones; with "
    "`aggravate any`, either feeds any that exists. Worsening a curse needs no knowledge of it, "
    "unless its bearer's figures are hidden.",
)
EMOTIONS = Rule(
    "lone-wolf.emotions",
    Mark.TEXT,
    "Heart stirs one of seven emotions: obsession, confusion, anger, sorrow, shame, guilt and "
    "fear.",
)
CURSES = Rule(
    "lone-wolf.curses",
    Mark.TEXT,
    "Nobody knows a curse by default. Each is learned by itself, in a Montage scene, for no "
    "Kharma, from a teacher, a manual or a long-term project that the GM sets.",
)

Source = Literal["teacher", "manual", "project"]
_SOURCES = {"a teacher": "teacher", "a manual": "manual", "a project": "project"} | dict.fromkeys(
    ("long-term project", "a long-term project"), "project"
)
FEEDS: dict[str | None, Kind] = {"heart": "emotional", "spirit": "spiritual"}


def within_reach(state: WolfState, fighter: Fighter, kind: Kind) -> list[str]:
    """The emotions or curses that a character can create."""
    if kind == "emotional":
        return afflictions.names_of(state, kind)
    return afflictions.that_can_be(state, kind, fighter.curses)


def require_reach(state: WolfState, fighter: Fighter, kind: Kind, name: str) -> None:
    known = within_reach(state, fighter, kind)
    if among(name, known):
        return
    if kind == "emotional":
        raise Illegal(EMOTIONS, '"{}" is no emotion that Heart can stir.', name).hint(
            "{}", did_you_mean(name, known, f"Pick one of: {', '.join(known)}.")
        )
    raise Illegal(CURSES, '{} knows no curse called "{}".', fighter, name).hint(
        "{}", did_you_mean(name, known, f"In a Montage, say: learn curse {name} from teacher")
    )


def require_curse_name(state: WolfState, name: str) -> None:
    if key(name) == EVERYONE or afflictions.kind_of(state, name) not in (None, "spiritual"):
        raise Illegal(afflictions.FORMS, '"{}" cannot be the name of a curse.', name).hint(
            "Pick one that is no site and no emotion."
        )


def ranks_added(rules: WolfRules, already: int, more: int) -> int:
    return (already + more) // rules.aggravation - already // rules.aggravation


def aggravate(act: WolfAct, target: Fighter, blow: Blow) -> None:
    """Attaches what is left of a Heart or Spirit attack."""
    kind = afflictions.kind_of(act.state, blow.imbalance) or FEEDS[blow.skill]
    base = imbalances.struck(act, target, kind, blow)
    fed = base.but(aggravation=base.aggravation + blow.amount)
    told = private(target, f"{base.aggravation} → {fed.aggravation}")
    act.say(AGGRAVATION, "Aggravation {}.", told)
    added = ranks_added(act.rules, base.aggravation, blow.amount)
    imbalances.set_rank(act, FEEDING, target, fed, base.rank + added)


class Manipulation(actions.Adjustable):
    """An attack with Heart or Spirit."""

    skill: ClassVar[Literal["heart", "spirit"]]
    target: Annotated[str, Character()]
    set: Annotated[Pick, SetSlot()]

    def launch(self, act: WolfAct, blow: Blow) -> None:
        target, kind = actions.target_of(act, self.target), FEEDS[self.skill]
        old = imbalances.seen_on(act, target, blow)
        if old is None:
            require_reach(act.view.state, act.me, kind, blow.imbalance)
        if old and old.kind != kind and act.rules.aggravate == "own":
            raise Illegal(
                FEEDING, "{} feeds only {} Imbalances.", self.skill.title(), kind.title()
            ).hint("Name one of those, or have the GM say: rule aggravate any")
        imbalances.require_object(old.kind if old else kind, blow.imbalance, blow.about)
        if old is None:
            imbalances.require_penalty(act, target, blow.imbalance, blow.mechanical)
        reckoning = self.reckon(act, self.set, "attack", self.skill)
        what = f"{blow.imbalance} ({blow.about})" if blow.about else blow.imbalance
        how = words("{} {}", self.skill.title(), reckoning.told)
        act.say(MANIPULATION, "{} {}s {} with {}: {}.", act.me, self.verb, target, how, what)
        if old and act.previewing:  # in play, it is said as the blow lands
            imbalances.recall_penalty(act, target, old, blow)
        actions.strike(act, target, blow.but(skill=self.skill), reckoning)


class Sway(Manipulation):
    """Attack with Heart, to stir an emotion."""

    verb = "sway"
    skill = "heart"
    example = "Crane: sway Nuke 39 fear focus about the dark"
    emotion: Annotated[str, Phrase("emotion", expects="an emotion")]
    mechanical: NewPenalty = None
    about: About = ""

    def decide(self, act: WolfAct) -> None:
        self.launch(act, Blow(imbalance=self.emotion, mechanical=self.mechanical, about=self.about))


class LayCurse(Manipulation):
    """Attack with Spirit, to lay a curse that you know or to worsen any."""

    verb = "curse"
    skill = "spirit"
    example = "Sage: curse Nuke 26 thirst chakra"
    curse: Annotated[str, Phrase("curse", expects="a curse")]
    mechanical: NewPenalty = None

    def decide(self, act: WolfAct) -> None:
        self.launch(act, Blow(imbalance=self.curse, mechanical=self.mechanical))


class LearnCurse(Command):
    """Learn one curse, in a Montage scene."""

    verb = "learn curse"
    changes_sheet = True
    example = "Sage: learn curse thirst from manual"
    curse: Annotated[str, Phrase("curse", expects="a curse")]
    from_: Annotated[Source, Choice(Source, _SOURCES), Labelled()]

    def decide(self, act: WolfAct) -> None:
        me, name = act.me, afflictions.spelling(act.state, "spiritual", self.curse)
        if act.board.kind != "montage":
            raise Illegal(CURSES, "A curse is learned only in a Montage scene.").hint(
                "The GM says: scene montage"
            )
        require_curse_name(act.state, name)
        if among(name, me.curses):
            raise Illegal(CURSES, "{} knows {} already.", me, name).hint("Pick another.")
        act.change(me, curses=(*me.curses, name))
        act.say(CURSES, "{} learns the curse {} from a {}.", me, private(me, name), self.from_)
        if afflictions.Curse.find(act.state, name) is None:
            act.remind(
                afflictions.FORMS,
                'The GM can write what it does: curse {}: effect "…"',
                private(me, name),
            )
