"""Two tables that differ only in what is hidden look the same to every other seat.

Both are dealt the same random lines and dice. `<5|9>` in a line is 5 at one table and 9 at the
other. The Ogre has the secrets; the Rival's player and a spectator must not tell the tables apart.

The one exception is what the rules put in plain sight, which each game lists in `in_plain_sight`.
A line after which that differs is taken back at both tables. Refusals and previews have none.
"""

import re
from collections import Counter
from collections.abc import Callable
from itertools import zip_longest
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import settings

from dantian import GM, SPECTATOR, Refusal, Seat, Table
from dantian.files import exports, rosters
from dantian.posts.blocks import transcript
from tests.support import hasty_master

RIVAL = Seat("player", "Guest")
EITHER = re.compile(r"<(.*?)\|(.*?)>")
SEEDS = range(settings().max_examples * 3 // 100)
STEPS = 150
ENDING_OR_REVEALING = "yield", "forfeit", "draw", "unmask", "add"


class Story(NamedTuple):
    """In `lines`, {a} and {b} are names and {n} a number. The player says `Rival:` and `>`."""

    game: str
    setup: str
    lines: list[str]
    in_plain_sight: Callable


def ki_in_plain_sight(table, _):
    """Who falls, what others sense, what an attack is worth and whether it outruns its target.

    Healing, draining, shielding or slowing a fighter also shows on that fighter's own open sheet.
    """
    for name, fighter in ((sheet.name, sheet) for sheet in table.state.cast.values()):
        speed = table.value(name, "speed")
        is_open = fighter.hidden == "nothing" and fighter.sensed is None
        if fighter.hidden != "everything":
            yield fighter.state, fighter.sensed
            yield [(blow.amount, is_open and blow.speed > speed) for blow in fighter.incoming]
        if is_open:
            yield [table.value(name, field) for field in ("pl", "speed", "durability", "stamina")]
            yield fighter.effects


def lone_wolf_in_plain_sight(_, changes):
    """Who falls, what a skill action or a blow comes to, what gets through, and whether it wounds.

    An `auto` character takes a blow through all its stages in one line, so each change counts.
    """
    absorbed = False
    for old, new in changes:
        absorbed |= len(new.damage) < len(old.damage)
        blows = [[blow.amount for blow in s] for s in (new.incoming, new.damage, new.wounds)]
        if (old.incoming, old.damage, old.wounds) != (new.incoming, new.damage, new.wounds):
            yield blows
        if (old.state, old.result) != (new.state, new.result):
            yield new.state, new.result
        if (stirred := total(new, "aggravation") - total(old, "aggravation")) > 0:
            yield stirred
        if absorbed and total(new, "rank") > total(old, "rank"):
            yield "wounded"
        if new.hidden == "nothing" and old.imbalances != new.imbalances:
            yield new.imbalances


def total(fighter, figure):
    return sum(getattr(imbalance, figure) for imbalance in fighter.imbalances)


def ichih_in_plain_sight(table, _):
    """Whether a spell works, and what it then does to someone whose sheet is open."""
    for caster in table.state.cast.values():
        if caster.hidden != "everything":
            yield caster.outcome
        if caster.hidden == "nothing":
            yield [(effect.dots, effect.continuance) for effect in caster.effects]


def waits_behind_the_screen(table):
    """In any game: whether the table must wait for the GM, or for someone whom only the GM sees."""
    seen = [sheet.name for sheet in table.state.cast.values() if sheet.hidden != "everything"]
    return any(prompt.character not in seen for prompt in table.prompts())


def changes_by(table):
    """The sheet of someone in sight, before and after each event of the latest line."""
    entry = table._log.entry(table.version)
    state = table._log.state(entry.base)
    for event in entry.events:
        before, state = state, event.apply(state)
        for id_, old in before.cast.items():
            if old.hidden != "everything" and state.cast.get(id_, old) is not old:
                yield old, state.cast[id_]


KI_CAST = """
Rival: join pl 1500; learn Hungry Tide, Leaden Air, Spring Rain, Rust Palm, Shared Breath
Rival: learn Thunder Ring, Cinder Kiss, Autumn Touch, Temple Bell, Noon Flash, Paper Tiger
assign Rival to Guest
Kai: join pl 900
Ogre: join pl <5170|6400>; learn Quiet Pond, Hungry Tide, <Sun Spear|Cold Ember>, Swallow Step
"""
KI_LINES = [
    *("Ogre: blast {b} {n}", "Ogre: take; punch Rival {n}", "Ogre: block {n}", "Ogre: dodge"),
    *("Ogre: graze {n}", "Ogre: block", "Ogre: recharge <5|10>%", "Ogre: lower to <90|70>%"),
    *("Ogre: charge", "Ogre: use Swallow Step", "set Ogre: stamina <4000|5000>"),
    *("set Ogre: durability <3000|9000>", "Ogre: spend <10|20> stamina", "{a}: take; pass"),
    *("Rival: blast Ogre {n}", "Rival: dodge", "Rival: graze", "Rival: block {n}"),
    *("Rival: use Hungry Tide Ogre", "Rival: use Spring Rain on Ogre", "Rival: aura Ogre"),
    *("Rival: use Leaden Air Ogre", "Rival: use Shared Breath on Ogre", "Rival: odds"),
    *("> expect Ogre: pl 5170", "rule dodging strict", "rule dodging flagged", "skip {a}"),
    *("> standings", "fight"),
]

WOLF_CAST = """
Rival: join effort 7, focus 2, chakra 2, pool 9, boxes 30, curse Leaden Shadow, mastery spirit
Rival: learn Knitting Breath, Warm Spring Palm, Still Lake Mind
assign Rival to Guest
Kai: join effort 6, boxes 30
"""
OGRE = """
Ogre: join degree <1|3>, effort <8|9>, focus <1|3>, chakra <2|3>, pool <6|9>, boxes <20|30>
Ogre: advance aura <0|10>, recovery <0|4>, mastery <power|heart>, training <mouth|deadly>
Ogre: learn Willow Bends, <Ember Fist|Honeyed Barb>; gain <3|5> kharma
afflict Ogre <head|torso> <effort|focus> rank <1|2>
"""
WOLF_LINES = [
    *("afflict Ogre <left leg|Leaden Shadow> chakra", "afflict Ogre fear effort rank <0|2>"),
    *("afflict Ogre <eyes|eyes deadly>", "afflict Ogre eyes focus", "harm Ogre {n}", "settle"),
    *("set Ogre: health <150|195>", "Ogre: choose all <mechanical|dramatic>", "cure Ogre eyes"),
    *("Ogre: absorb <|aura 0, health 10>", "Ogre: wield Iron Fan", "rest all 2"),
    *("Ogre: path <head|torso> discordant", "Ogre: hold <a kick|a throw>"),
    *("round; initiative", "round", "initiative Ogre 3, Rival 7", "scene action", "scene montage"),
    *("Rival: attack Ogre best", "Rival: attack Ogre best head", "Rival: wound Ogre head"),
    *("Rival: attack Ogre best mouth effort", "Rival: attack Ogre best head focus"),
    *("Rival: sway Ogre best fear", "Rival: sway Ogre best fear chakra about fire"),
    *("Rival: curse Ogre best Leaden Shadow", "Rival: curse Ogre best Leaden Shadow effort"),
    *("Rival: use Knitting Breath on Ogre", "Rival: use Knitting Breath on Ogre for head"),
    *("Rival: use Warm Spring Palm on Ogre", "Rival: odds against Ogre", "Rival: odds"),
    *("afflict Ogre fear focus about <fire|water>", "afflict Ogre fear focus about ice"),
    *("all: choose all dramatic", "all: defend; absorb", "all: roll", "settle standing"),
    *("Rival: learn Fang", "Rival: attack Kai best wing effort"),
    *("Rival: transfer Ogre head to ears effort with best, bonus 6", "rule aggravate any"),
    *("> expect Ogre: head rank 1", "> expect Ogre: effort 8", "rule focus-ranks 1"),
    'paths Ogre fear: harmonious "<pray|sing>"',
]
FIGHT = "scene action; round; initiative"

ICHIH_CAST = """
Rival: join metal 4, earth 3, per 4, dex 4, int 3, yin 7, yang 7, yugen 90, wp 3
assign Rival to Guest
Kai: join wood 2, fire 2, earth 2, metal 2, water 2, yin 9, yang 9, yugen 90
Ogre: join <tanuki|nyan>, metal <3|5>, earth <2|4>, per <2|5>, dex <1|5>, yin <6|8>, yugen <60|90>
"""
ICHIH_LINES = [
    *("Ogre: plan yin metal <1|3>", "Ogre: plan yin <metal|earth> 2, continuance <1|2>"),
    *("Ogre: plan yin lower per 1", "Ogre: plan yang raise <dex|int> 1", "Ogre: save <Ward|Hex>"),
    *("Ogre: cast on {b}", "Ogre: ritual on {b}", "Ogre: roll", "Ogre: roll until done"),
    *("Ogre: fortune metal <offering|doll>", "set Ogre: willpower <1|4>", "Ogre: wear white"),
    *("Rival: plan yang raise dex 1", "Rival: plan yin lower per 2, continuance 1", "turn"),
    *("Rival: cast on Ogre", "Rival: ritual on Ogre", "Rival: roll until done", "scene"),
    *("Rival: odds", "Rival: advise", "Rival: price", "> expect Ogre: yugen 60"),
    *("gain all {n} yugen", "rule difficulty opposite-chi", "Rival: dismiss 1"),
    *("Ogre: test <dex|per>, ability 2", "Ogre: plan yang raise <honesty|wisdom> 1"),
    *("whisper Ogre <Run|Stay>", "Ogre: rename spell <Ward|Hex> to <Veil|Mask>"),
]


KI_SECRET = "technique Dragon: kind attack, power <35|40>%, kept secret\n"
WOLF_SECRET = """template Dragon: effort <12|9>, boxes 30, kept secret
add Dragon hidden as Lurker
bench Lurker
technique <Fang|Claw>: boosts attack, kept secret; site <wing|tail>: anyone, kept secret
"""


def ki(setup):
    return Story("ki", KI_CAST + KI_SECRET + setup, KI_LINES, ki_in_plain_sight)


def lone_wolf(setup):
    return Story("lone-wolf", WOLF_CAST + WOLF_SECRET + setup, WOLF_LINES, lone_wolf_in_plain_sight)


def ichih(setup):
    return Story("ichih", ICHIH_CAST + setup, ICHIH_LINES, ichih_in_plain_sight)


STORIES = {
    "ki-figures": ki("hide Ogre figures\nfight"),
    "ki-unseen": ki("hide Ogre\nfight"),
    "wolf-figures": lone_wolf(f"{OGRE}hide Ogre figures\n{FIGHT}"),
    "wolf-auto": lone_wolf(f"{OGRE}hide Ogre figures\nauto Ogre\n{FIGHT}"),
    "wolf-unseen": lone_wolf(f"{OGRE}hide Ogre\n{FIGHT}"),
    "ichih-figures": ichih("hide Ogre figures"),
    "ichih-unseen": ichih("hide Ogre"),
}
COMMON_LINES = ["> show Ogre", "undo", "> undo", "veto", "bench Kai", "enter Kai"]
COMMON_LINES += [
    "Ogre: whisper Kai <Flee|Fight>!",
    "whisper Kai It is <a|no> trap.",
    "Rival: say Hah!",
]


class LineDice(NamedTuple):
    """Each roll of a line starts afresh, so that a larger hidden pool moves nobody else's dice."""

    seed: str

    def roll(self, count, sides):
        random = Random(self.seed)
        return tuple(int(random.random() * sides) + 1 for _ in range(count))


class LeakError(AssertionError):
    pass


def answer(ask, *arguments, **options):
    try:
        return ask(*arguments, **options).to_json()
    except Refusal as refusal:
        return refusal.to_json()


def at_a_glance(table, seat):
    view = table.view(seat)
    yield "log", table.log(seat, after=table.version - 1)
    yield "cards", (table.panels(seat), answer(table.preview, "show Ogre", seat))
    yield "prompts", table.prompts(seat)
    if seat == RIVAL:
        yield "options", [option.to_json() for option in table.options("Rival", seat)]
    yield "view", view.state


def in_full(table, seat):
    yield "log", table.log(seat)
    yield "story", [post.ruling for post in table.posts(seat, 0, table.version)]
    lines = ("library", "library Dragon", *(f"library {kind}" for kind in table.game.definitions))
    yield "library", [answer(table.preview, line, seat) for line in lines]
    if seat == RIVAL:
        yield "odds", [answer(table.preview, f"odds{at}", seat) for at in ("", " Ogre")]
    for start in ("", "Rival: ", "add ", "Rival: cast ", "Rival: curse Kai 10 ", "Rival: heal "):
        yield "completion", table.complete(start, seat)
    yield "export", (exports.write_view("Twins", table, seat, {}), rosters.write(table.view(seat)))
    yield "post blocks", transcript(table, seat, "bbcode")


class Twins:
    def __init__(self, story, seed):
        self.story, self.seed, self.random = story, seed, Random(seed)
        self.tables = [Table(story.game, seed=seed) for _ in range(2)]
        self.said, self.tally = [], Counter()
        for line in filter(None, story.setup.splitlines()):
            for table, own in zip(self.tables, self.both(line), strict=True):
                table.play(own, dice=LineDice(f"{seed}:{table.version}"))

    def both(self, line):
        return EITHER.sub(r"\1", line), EITHER.sub(r"\2", line)

    def agree(self, where, one, other):
        if one != other:
            letters = enumerate(zip_longest(repr(one), repr(other)))
            at = next((place for place, (a, b) in letters if a != b), 0)
            near = [repr(seen)[max(0, at - 150) : at + 150] for seen in (one, other)]
            raise LeakError("\n".join([*self.said, f"The {where} differ:", *near]))

    def compare(self, look):
        for seat in (RIVAL, SPECTATOR):
            for (where, one), (_, other) in zip(*(look(t, seat) for t in self.tables), strict=True):
                self.agree(where, one, other)

    def offered_line(self):
        table = self.random.choice(self.tables)
        owing = [prompt.character for prompt in table.prompts()]
        who = self.random.choice([*owing[:1] * 6, *owing, "Rival", "Ogre"])
        options = [
            option
            for option in table.options(who)
            if not option.closed and option.verb not in ENDING_OR_REVEALING
            if option.label != "Heron's Eye"  # a scan is there to tell a secret
        ]
        if not options:
            return "show"
        option = self.random.choice(options)
        values = {
            field.name: self.random.choice(field.choices) if is_picked else field.values
            for field in option.inputs
            for is_picked in [field.offered and field.choices]
        }
        return table.compose(who, option.verb, values)

    def typed_line(self):
        a, b = self.random.sample(["Rival", "Kai", "Ogre"], 2)
        line = self.random.choice(self.story.lines + COMMON_LINES)
        return line.format(a=a, b=b, n=self.random.choice([3, 10, 25, 100, 250]))

    def in_plain_sight(self, table):
        return waits_behind_the_screen(table), [
            *self.story.in_plain_sight(table, changes_by(table))
        ]

    def play(self, line):
        seat = RIVAL if line.startswith(("Rival:", "> ")) else GM
        after, dice = list(map(Table.fork, self.tables)), LineDice(f"{self.seed}:{len(self.said)}")
        self.said.append(line)
        line = line.removeprefix("> ")
        if seat == RIVAL:
            self.agree("previews", *(answer(t.preview, line, seat) for t in after))
        answers = [
            answer(table.play, own, seat, dice=dice)
            for table, own in zip(after, self.both(line), strict=True)
        ]
        refused = any("reason" in one for one in answers)
        refused |= seat == GM and after[0].version != after[1].version  # idle at one table
        if not refused and self.in_plain_sight(after[0]) != self.in_plain_sight(after[1]):
            self.tally["given away"] += 1
            self.said.pop()
            return
        if seat == RIVAL:
            self.agree("refusals" if refused else "log", *answers)
        if refused:
            self.said.pop()
            return
        self.tables = after
        self.tally["played"] += 1
        self.tally["by the Ogre"] += line.startswith("Ogre:")
        self.compare(at_a_glance)

    def run(self):
        self.compare(at_a_glance)
        for _ in range(STEPS):
            self.play(self.offered_line() if self.random.random() < 0.5 else self.typed_line())
        self.compare(in_full)
        return self.tally


@pytest.fixture(autouse=True)
def _every_change_is_kept(monkeypatch):
    """`changes_by` reads each stage of a blow, and the log would keep only the last."""
    monkeypatch.setattr("dantian.table.entries.compacted", tuple)


@hasty_master()
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("story", STORIES)
def test_twins_look_the_same(story, seed):
    tally = Twins(STORIES[story], seed).run()
    assert tally["by the Ogre"] >= 3, tally
    assert tally["played"] > 3 * tally["given away"], tally


def test_every_comparison_can_fail():
    """With nothing hidden, each thing that is compared tells the tables apart."""
    story = lone_wolf(f"{OGRE}{FIGHT}\nRival: roll\nafflict Ogre <eyes|hiccups> effort")
    setup = story.setup.replace(", kept secret", "")
    twins = Twins(story._replace(setup=f"{setup}\nharm Ogre <5|6>"), seed=0)
    for look in (at_a_glance, in_full):
        pairs = zip(*(look(table, RIVAL) for table in twins.tables), strict=True)
        differing = {where for (where, one), (_, other) in pairs if one != other}
        assert differing == {where for where, _ in look(twins.tables[0], RIVAL)}
    for line in ("Rival: odds Ogre", "> expect Ogre: effort 3"):
        with pytest.raises(LeakError, match="previews differ"):
            twins.play(line)


@pytest.mark.parametrize("story", ["ki-figures", "wolf-figures", "ichih-figures"])
def test_every_line_reaches_the_rules(story):
    twins = Twins(STORIES[story], seed=0)
    for line in twins.story.lines + COMMON_LINES:
        for own in twins.both(line.removeprefix("> ").format(a="Kai", b="Rival", n=3)):
            assert twins.tables[0].read(own).commands


@pytest.mark.parametrize("story", ["ki-unseen", "wolf-figures", "ichih-figures"])
def test_whispers_their_edits_and_proposals_stay_with_their_own(story):
    twins = Twins(STORIES[story], seed=0)
    first = twins.tables[0].version + 1
    twins.play("Kai: whisper gm <Flee|Fight>!")
    twins.play(f"edit line {first} to <Run|Stand>!")
    twins.play("rule approval on")
    assert twins.tally["played"] == 3
    for table, name in zip(twins.tables, ("Crow", "Heron"), strict=True):
        table.play(f"{name}: join{' pl 900' * (twins.story.game == 'ki')}", Seat("player", "Other"))
        assert table.proposals(GM)
    twins.compare(in_full)
    for table in twins.tables:
        table.play("reject")
    twins.compare(at_a_glance)
    twins.compare(in_full)
