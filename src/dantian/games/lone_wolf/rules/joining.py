"""Characters: joining, advancing, and mooks from a template."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, Any

from dantian.games.lone_wolf.house_rules import WolfRules
from dantian.games.lone_wolf.rules import afflictions, aggravation, figures, imbalances
from dantian.games.lone_wolf.rules.techniques import Technique, Weapon, from_library
from dantian.games.lone_wolf.state import Fighter, Skill, WolfAct, WolfState, private
from dantian.kit import (
    Answer,
    Choice,
    Command,
    Definition,
    FirstQuestion,
    Flag,
    Help,
    Illegal,
    Joining,
    Labelled,
    Many,
    Mark,
    Model,
    OrNone,
    Phrase,
    Rule,
    Title,
    Whole,
    key,
    limits,
)

SHEET = Rule(
    "lone-wolf.sheet",
    Mark.READING,
    "`join` gives a character's figures. `pool` and `recovery` are per Chakra, and `aura` is in "
    "points. What is left out is Degree 1, Effort 5, 1 box, and 0 of the rest. A `team` sorts "
    "friend from foe in the moves that are offered, and can be spoken for at once.",
)
ADVANCING = Rule(
    "lone-wolf.advancing",
    Mark.READING,
    "Outside Action scenes, `advance` gives a sheet new figures, Masteries and training. The text "
    "has no prices, so it spends only the Kharma that the line states.",
)
MOOKS = Rule(
    "lone-wolf.mooks",
    Mark.READING,
    "`template` saves a sheet, and `add` brings in numbered copies of it, each marked `auto`. "
    "Unless `mooks` is off, the computer plays their attacks too. "
    "Hidden ones take numbers too, so `as` can give them a series of their own.",
)

WHO_PLAYS = FirstQuestion(
    "Who plays the mooks?",
    (
        Answer("The computer", "Foes from a template fight by themselves.", "rule mooks veteran"),
        Answer("The GM", "They roll and defend unasked, and you choose their attacks."),
    ),
    at_keyboard=False,
)

MOST = 1000
"""The bound on every figure of a sheet but Effort and Aura."""

_FIGURES = "degree", "effort", "focus", "chakra", "pool", "recovery", "boxes", "aura"
_KEPT_AS = {name: f"full_{name}" for name in ("effort", "focus", "chakra", "aura")}
"""Play lowers these figures, so a sheet keeps the rating under another name."""

_Figure = Annotated[int, Whole(0, MOST), Labelled()]
_NewFigure = Annotated[int | None, Whole(0, MOST), Labelled()]
_Masteries = Annotated[
    tuple[Skill, ...], Many(Choice(Skill)), Labelled("mastery"), Help("A skill; repeatable")
]
_Training = Annotated[
    tuple[str, ...], Many(Phrase("training")), Labelled(), Help("A site, or deadly; repeatable")
]


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple({key(name): name for name in names}.values())


class _Build(Model):
    """The parts of a new sheet."""

    degree: Annotated[_Figure, Help("0 for ordinary folk")] = 1
    effort: Annotated[int, Whole(0, limits.DICE), Labelled(), Help("Dice to roll")] = 5
    focus: Annotated[_Figure, Help("Focus slots")] = 0
    chakra: Annotated[_Figure, Help("How many")] = 0
    pool: Annotated[_Figure, Help("Prana per Chakra, as a scene starts")] = 0
    recovery: Annotated[_Figure, Help("Prana per Chakra, each round")] = 0
    boxes: Annotated[int, Whole(0, MOST), Labelled("boxes", "health boxes"), Help("Of Health")] = 1
    aura: Annotated[int, Whole(), Labelled(), Help("In points")] = 0
    masteries: _Masteries = ()
    training: _Training = ()
    curses: Annotated[
        tuple[str, ...], Many(Phrase("curse")), Labelled("curse"), Help("Known; repeatable")
    ] = ()
    techniques: Annotated[
        tuple[str, ...], Many(Phrase("technique")), Labelled("technique"), Help("Repeatable")
    ] = ()
    weapon: Annotated[str, Phrase("weapon"), Labelled(), Help("From the library")] = ""
    team: Annotated[
        str, Phrase("team"), Labelled("team", "side"), Help("Tells friend from foe")
    ] = ""

    def figures(self, rules: WolfRules) -> dict[str, int]:
        given = {_KEPT_AS.get(name, name): getattr(self, name) for name in _FIGURES}
        prana = self.pool * self.chakra
        return given | {"health": self.boxes * rules.box, "aura": self.aura, "prana": prana}

    def sheet_values(self, act: WolfAct) -> dict[str, Any]:
        state = act.state
        for curse in self.curses:
            aggravation.require_curse_name(state, curse)
        return self.figures(act.rules) | {
            "masteries": _distinct(self.masteries),
            "training": _distinct(self.training),
            "curses": _distinct(afflictions.spelling(state, "spiritual", c) for c in self.curses),
            "techniques": _distinct(from_library(act, Technique, t).name for t in self.techniques),
            "weapon": self.weapon and from_library(act, Weapon, self.weapon).name,
            "team": self.team,
        }


def _describe(act: WolfAct, fighter: Fighter) -> None:
    parts = {
        "Degree": fighter.degree,
        "Effort": fighter.full_effort,
        "Focus": fighter.full_focus,
        "Chakra": fighter.full_chakra,
        "Prana": fighter.prana,
        "Health": fighter.health,
        "Aura": fighter.aura,
        "Kharma": fighter.kharma,
    }
    told = ", ".join(
        f"{name} {value}" for name, value in parts.items() if value or name == "Degree"
    )
    act.say(SHEET, "{}.", private(fighter, told))


class Join(Joining, _Build):
    """Add a character."""

    example = "Nuke: join degree 2, effort 7, focus 2, chakra 2, pool 3, recovery 6, boxes 8"
    auto: Annotated[bool, Flag(), Help("Rolls, defends and absorbs unasked")] = False
    kharma: Annotated[
        int, Whole(0, limits.AMOUNT), Labelled("kharma", "karma"), Help("Earned so far")
    ] = 0

    def decide(self, act: WolfAct) -> None:
        fighter = act.join(
            act.newcomer, auto=self.auto, kharma=self.kharma, **self.sheet_values(act)
        )
        act.say(SHEET, "{} joins{}.", fighter, f" team {self.team}" if self.team else "")
        _describe(act, fighter)


def rejoin(sheet: Fighter) -> Join:
    """The line that would bring a character, unhurt, to another table."""
    return Join(**{name: getattr(sheet, _KEPT_AS.get(name, name)) for name in Join.model_fields})


def as_it_is(fighter: Fighter) -> "Advance":
    return Advance(**{name: getattr(fighter, _KEPT_AS.get(name, name)) for name in _FIGURES})


def guess(state: WolfState, sheet: Fighter) -> Fighter:
    """A hidden sheet, taken to be like the middling one in sight, unhurt."""
    seen = sorted((f for f in state.on_stage() if f.full_effort), key=lambda f: f.full_effort)
    like = rejoin(seen[len(seen) // 2]) if seen else Join()
    return sheet.but(**like.figures(state.rules))


class Template(Definition, _Build):
    """Save a sheet, from which to add mooks."""

    verb = "template"
    example = "template Guard: degree 0, effort 4, boxes 2, team Foes"
    held_in = ("template",)
    name: Annotated[str, Title("template")]

    def check(self, act: WolfAct) -> None:
        self.sheet_values(act)


class Add(Command):
    """Bring in mooks from a template."""

    verb = "add"
    aliases = ("mooks",)
    by = "gm"
    example = "add 5 Bandit"
    number: Annotated[int, Whole(1, 100)] = 1
    template: Annotated[str, Phrase("template")]
    hidden: Annotated[bool, Flag(), Help("Unseen by the players, until reveal")] = False
    as_: Annotated[str, Phrase(), Labelled(), Help("Their name, if not the template's")] = ""

    def decide(self, act: WolfAct) -> None:
        singular = Template.find(act.state, self.template.removesuffix("s"))
        template = Template.find(act.state, self.template) or singular
        template = template or from_library(act, Template, self.template)
        values = template.sheet_values(act) | {"hidden": "everything" if self.hidden else "nothing"}
        values["autoplay"] = None if act.rules.mooks == "off" else act.rules.mooks
        series = self.as_ or template.name
        taken = {key(fighter.name) for fighter in act.state.cast.values()}
        names = (name for n in count(1) if key(name := f"{series} #{n}") not in taken)
        for _ in range(self.number):
            mook = act.join(next(names), auto=True, template=template.name, **values)
            act.say(MOOKS, "{} joins.", mook)
            act.gist("{} joins.", mook)
        _describe(act, mook)
        if self.hidden and not self.as_:
            act.advise(
                "Hidden mooks leave a gap in the numbers that players see. To give them a series "
                'of their own, say "hidden as Lurker".'
            )
        if self.hidden and not template.kept_secret:
            act.advise(
                "Players can read {} in the library, unless it is kept secret.", template.name
            )


class Advance(Command):
    """Take new figures, Masteries or training."""

    verb = "advance"
    changes_sheet = True
    example = "Nuke: advance effort 8, mastery power, kharma 5"
    degree: _NewFigure = None
    effort: Annotated[int | None, Whole(0, limits.DICE), Labelled()] = None
    focus: _NewFigure = None
    chakra: _NewFigure = None
    pool: _NewFigure = None
    recovery: _NewFigure = None
    boxes: _NewFigure = None
    aura: Annotated[int | None, Whole(), Labelled()] = None
    masteries: _Masteries = ()
    training: _Training = ()
    kharma: Annotated[int, Whole(), Labelled(), Help("What it costs at your table")] = 0

    def decide(self, act: WolfAct) -> None:
        me = act.me
        if act.board.action:
            raise Illegal(ADVANCING, "Nobody advances in an Action scene.").hint(
                "Wait for the next scene, or have the GM set the figure."
            )
        if self.kharma > me.kharma:
            raise Illegal(ADVANCING, "{} has only {} Kharma.", me, me.kharma).hint("Spend less.")
        values, gains = self._changes(me)
        if self == as_it_is(me):  # a form that is sent back as it came
            act.say(ADVANCING, "{}'s sheet stays as it is.", me)
            return
        if not gains:
            raise Illegal(ADVANCING, "That changes nothing.").hint("Say what grows: effort 8")
        act.flag(ADVANCING, "{} advances: {}.", me, private(me, ", ".join(gains)))
        grown = imbalances.alter(act, me, **values)
        opened = figures.chakra(act.rules, grown) * grown.pool
        act.change(
            grown,
            health=max(0, me.health + (grown.boxes - me.boxes) * act.rules.box),
            aura=max(0, me.aura + grown.full_aura - me.full_aura),
            prana=grown.prana + max(0, opened - figures.chakra(act.rules, me) * me.pool),
        )
        if self.kharma:
            act.adjust(ADVANCING, me, "kharma", me.kharma - self.kharma)

    def _changes(self, me: Fighter) -> tuple[dict[str, Any], list[str]]:
        values: dict[str, Any] = {
            "masteries": _distinct([*me.masteries, *self.masteries]),
            "training": _distinct([*me.training, *self.training]),
        }
        gains = []
        for name in _FIGURES:
            field = _KEPT_AS.get(name, name)
            old, new = getattr(me, field), getattr(self, name)
            if new not in (None, old):
                values[field] = new
                gains.append(f"{name.title()} {old} → {new}")
        gains += [f"{skill.title()} Mastery" for skill in values["masteries"][len(me.masteries) :]]
        gains += [f"training {name}" for name in values["training"][len(me.training) :]]
        return values, gains


class Team(Command):
    """Join a team, or none."""

    verb = "team"
    example = "Nuke: team Heroes"
    name: Annotated[str | None, OrNone(Phrase("team"))]

    def decide(self, act: WolfAct) -> None:
        me = act.change(act.me, team=self.name or "")
        act.say(SHEET, "{} is on {}.", me, f"team {self.name}" if self.name else "no team")
