"""Each habit of typing is read as the plain line, wherever it can mean only that."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dantian import Ambiguous, Refusal, Seat, Table, Unreadable
from dantian.posts.audit import audit
from dantian.posts.blocks import transcript
from dantian.table.grammar import grammar_of
from dantian.table.script import game_named, numbered_lines
from tests.posts.threads import DUEL, discord_json
from tests.support import SCRIPTS, Play

SCENES = {
    "ki": "Ren: join pl 1500, technique Sun Spear, team Red\nMara: join pl 2k\n"
    "Thug #2: join pl 900\nAtlas: join pl 10\nfight",
    "lone-wolf": "Nuke: join effort 5, focus 2\nCrane: join effort 2",
    "ichih": "Yan: join affinity metal, tieh tan 2, perception 3, yin 7, yugen 30\n"
    "Yan: plan yin metal 6; save Iron Skin; ritual",
}


@pytest.fixture
def ki():
    return Play("ki", SCENES["ki"])


def table_for(line):
    game = "lone-wolf" if "Nuke" in line else "ichih" if "Yan" in line else "ki"
    return Play(game, SCENES[game]).table


def speaker_in(marks):
    return lambda line: re.sub(r"^(?!(?:expect|set|preview|amend) )([^:;]+):", marks, line)


HABITS = {
    "a remark after slashes": lambda line: f"{line} // for him: go; now",
    "a remark after a hash": lambda line: f"{line} # for him: go; now",
    "a remark in quotes": lambda line: f"{line} “For my master: go; now!”",
    "a full stop": lambda line: f"{line}.",
    "a stop and a remark": lambda line: f"{line}. // at last",
    "backticks": lambda line: f"`{line}`",
    "bold": lambda line: f"**{line}**",
    "brackets": lambda line: f"[[{line}]]",
    "bold brackets, then a remark": lambda line: f"[b][[ {line} ]][/b] // so",
    "a slash": lambda line: f"/{line}",
    "a bold name": speaker_in(r"**\1:**"),
    "a name in backticks": speaker_in(r"`\1`:"),
    "a name in brackets": speaker_in(r"[[\1]]:"),
    "a mention": speaker_in(r"@\1:"),
}
ENDS_IN_PROSE = re.compile(r"\b(note|effect|veto|hold)\b")


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("script", ["ki-duel", "ki-power", "lone-wolf-fight", "ichih-yan"])
def test_a_whole_script_in_one_habit_plays_the_same(script, habit):
    first, *lines = (line for _, line in numbered_lines((SCRIPTS / f"{script}.txt").read_text()))
    plain, typed = Table(game_named(first), seed=1), Table(game_named(HABITS[habit](first)), seed=1)
    for line in lines:
        ruling = typed.play(line if ENDS_IN_PROSE.search(line) else HABITS[habit](line))
        assert ruling.rules == plain.play(line).rules
        assert typed.state == plain.state


SAME = """
Ren: blasts at Mara for 20%             | Ren: blast Mara 20%
Ren: flies; punches @Mara with 10%!     | Ren: move; punch Mara 10%
Ren: powers up...                       | Ren: recharge
Ren: /blast **Mara** `20%`              | Ren: blast Mara 20%
Ren: [[ kick the @Thug #2 90 ]]         | Ren: kick Thug #2 90
Ren: blasts 300 at Mara                 | Ren: blast Mara 300
Ren: kick for 10% on Thug #2            | Ren: kick Thug #2 10%
Ren: blast 300 @ 750 at Mara            | Ren: blast Mara 300 @ 750
Nuke: attack with 27 Crane in the left arm | Nuke: attack Crane 27 left arm
harm 5 damage on Nuke                   | harm Nuke 5
Ren: blast at 300                       | Ren: blast Atlas 300
Ren: uses the Sun Spear on Mara!        | Ren: use Sun Spear Mara
Ren: learn Sun Spear.                   | Ren: learn Sun Spear
*Ren*: block for 200                    | Ren: block 200
fight @Ren vs Mara                      | fight Ren, Mara
veto @Ren                               | veto Ren
expect **Ren**: state fighting.         | expect Ren: state fighting
expect Ren: 6 000 stamina, 1500 pl      | expect Ren: stamina 6 000, pl 1500
set Ren: stamina=5, pl = 7              | set Ren: stamina 5, pl 7
set Ren: -5 stamina                     | set Ren: stamina -5
set Ren stamina-=5                      | set Ren: stamina -5
rule concentration=50%.                 | rule concentration 50%
rename Ren to Kai.                      | rename Ren to Kai
Kai: joins with a pl of 50 000.         | Kai: join pl 50000
Kai: join pl=1500 team=Red              | Kai: join pl 1500, team Red
Kai: join 1500 pl 200 physical          | Kai: join pl 1500, physical 200
Kai: join 200 physical, 1500            | Kai: join pl 1500, physical 200
Kai: join 1500 physical 200             | Kai: join pl 1500, physical 200
Kai: join 1500 team the Reds            | Kai: join pl 1500, team the Reds
Kai: join pl 1 500,5                    | Kai: join pl 1500.5
Ren: blast Mara 1k - 2*300 + 50         | Ren: blast Mara 450
Ren: blast Mara 10%+5%                  | Ren: blast Mara 15%
Ren: spend 1 000 + 5 stamina            | Ren: spend 1005 stamina
Nuke: advance 7 effort 3 focus          | Nuke: advance effort 7, focus 3
Nuke: attacks Crane with 2x7 in the left arm. | Nuke: attack Crane 27 left arm
Nuke: defend 3 × 10                     | Nuke: defend 30
harm Nuke for 5 damage                  | harm Nuke 5
rest Nuke for 2 hours [7, 3]            | rest Nuke 2 7 3
Nuke: roll 77301                        | Nuke: roll 7 7 3 10 1
Nuke: rolls [7, 7, 3, 10, 1].           | Nuke: roll 7 7 3 10 1
[[Nuke: roll [7,7,3,10,1]]]             | Nuke: roll 7 7 3 10 1
Nuke: roll 5d10 (7, 7, 3, **10**, **1**) = `28` | Nuke: roll 7 7 3 10 1
Nuke: roll 7+7+3+10+1 bonus=1           | Nuke: roll 7 7 3 10 1 bonus 1
Nuke: roll 2x7 3 0 1                    | Nuke: roll 7 7 3 10 1
Yan: advance tieh tan=4, 3 yin          | Yan: advance tieh tan 4, yin 3
Yan: casts Iron Skin at @Yan.           | Yan: cast Iron Skin on Yan
Yan: save Big Fire.                     | Yan: save Big Fire
"""


@pytest.mark.parametrize(("typed", "plain"), [row.split("|") for row in SAME.strip().split("\n")])
def test_it_reads_as_the_plain_line(typed, plain):
    table = table_for(plain)
    assert table.read(typed) == table.read(plain)


@pytest.mark.parametrize(
    ("typed", "plain", "remark"),
    [
        ("Ren: blast Thug #2 # 3 hits", "Ren: blast Thug #2", "3 hits"),
        ("Ren: blast Mara 20%//see http://a.b", "Ren: blast Mara 20%", "see http://a.b"),
        ("Ren: charge blast #yolo", "Ren: charge blast", "#yolo"),
        ('Ren: charge "Haaa!"', "Ren: charge", "Haaa!"),
        ('Ren: release "Mara, fall!"', "Ren: release", "Mara, fall!"),
        ("Ren: move 'up'; pass \"and away\"", "Ren: move; pass", "up and away"),
        ("Ren: team Red // go", "Ren: team Red", "go"),
        ("fight # round one: go", "fight", "round one: go"),
        ('Nuke: attack Crane 27 "Take that!"', "Nuke: attack Crane 27", "Take that!"),
        ('Yan: cast "By iron!"', "Yan: cast", "By iron!"),
    ],
)
def test_remarks(typed, plain, remark):
    table = table_for(plain)
    said = table.read(typed)
    assert said == table.read(plain)._replace(remark=remark)
    assert table.read(str(said)) == said


@pytest.mark.parametrize("line", ["blast 300 Mara 200", "blast 300", "whisper 5 Mara"])
def test_a_figure_before_a_name_takes_no_other_part_s_place(ki, line):
    with pytest.raises(Unreadable):
        ki.table.read(f"Ren: {line}")


def test_a_remark_is_the_narration_and_a_transcript_tells_it_once(ki):
    ki.say("assign Ren to Sam")
    ruling = ki.table.play(
        "`blasts Mara 20% // note: for my master`", Seat("player", "Sam"), narration="He turns."
    )
    assert ruling.narration == "He turns.\nnote: for my master"
    assert ruling.line == "Ren: blast Mara 20%"
    text = transcript(ki.table, Seat("gm"), "bbcode")
    assert text.count("for my master") == 1
    assert not audit(text).faults


@pytest.mark.parametrize(
    "name",
    ["Ren Jr.", "Kapow!", "Unit # 9", "A // B", "E=mc2", "=Kai", "=1+1", "-5", "_x_",
     "**Star** Kid", "Take #2", "For", "The Rock", '"@Home"', '"**Ren**"'],
)  # fmt: skip
def test_a_name_that_looks_like_a_habit_is_still_a_name(ki, name):
    ki.say(f"{name}: join pl 100")
    name = name.strip('"')
    ki.say(f"Ren: blast at {name} for 7; kick {name}\n{name}: take # ouch")
    assert ki.table.value(name, "durability") == 193
    assert ki.table.read(ki.table.compose(name, "join", {"pl": "1"})).speaker == name


def test_prose_and_new_names_keep_what_is_theirs(ki):
    [technique] = ki.table.read("technique Zap!: power 5%, note Hot // very. # 1.").commands
    assert (technique.name, technique.note) == ("Zap!", "Hot // very. # 1.")
    for name in ("U.S.A.", "Acme Inc.", "Sam K.", "Go!", "#1", "Red #2", "x=1"):
        assert ki.table.read(f"Ren: team {name}").commands[0].name == name
    assert ki.table.read("rename Ren to Unit # 2").commands[0].to == "Unit # 2"


@pytest.mark.parametrize(
    ("line", "both"),
    [
        ('Ren: blast Mara "20%"', ("remark", "20% with no quotes")),
        ('Ren: release "Marra"', ("remark", "Mara with no quotes")),
        ("Ren: blast Thug 3 100", ("Thug #2", "the number that follows")),
        ("Ren: blast Thug # 3 100", ("Thug #2", "the number that follows")),
        ("Ren: blast Mara 1.500+1", ("1500", "1.5")),
        ("Ren: blast Mara 300*10%", ("a figure", "a percentage")),
        ("set Ren: stamina -10%", ("left", "all of it")),
    ],
)
def test_what_could_mean_two_things_names_both(ki, line, both):
    told = ki.refuses(line, kind=Ambiguous)
    assert all(one in told for one in both), told


@pytest.mark.parametrize(
    "line",
    ["Ren: blast Thug #3 100", "Ren: blast Mara for", "Ren: lower by 30%", "Ren: blast Mara 5-10",
     "Ren: blast Mara 10%+5", "Ren: advance pl +500", 'Ren: "Hello!"', "Kai: join 2025-01-15",
     "technique : power 5%",
     "expect Ren: stamina -5", "Nuke: roll 7 7 12 3", "Nuke: advance 5", "Nuke: defend 2x11"],
)  # fmt: skip
def test_no_guess_is_made(line):
    with pytest.raises(Unreadable):
        table_for(line).play(line)


@pytest.mark.parametrize("words", ["You **will** fall", "# of times: 3", "Wait... // no."])
@pytest.mark.parametrize("wrapping", ["{}", "**{}**", "[[ {} ]]"])
def test_speech_keeps_its_own_marks(ki, words, wrapping):
    assert ki.table.play(wrapping.format(f"Ren: say {words}")).narration == words


def test_an_amended_line_takes_habits_too(ki):
    number = ki.table.play("Ren: blasts Mara for 100.").number
    ki.say("`Mara: take # ouch`")
    ruling = ki.table.play(f"**amend {number} to Ren: blasts at Mara 50+50+50 // harder**")
    assert ruling.narration == "harder"
    ki.say("expect Mara: durability 3850")


def test_a_stated_speed_is_checked(ki):
    ki.say("order Ren, Mara")
    assert "flies at 750, not 900" in ki.refuses("Ren: blast Mara 300 @ 900", "ki.stated-speed")
    ki.say("Ren: blast Mara 100@750; kick Mara [[ 100 @ 750 ]]; punch Mara 10%, speed 750")
    ki.say("expect Ren: stamina 5650\nMara: take; take; take")
    ki.refuses("Mara: charge blast; release Ren @ 750", "ki.stated-speed")


def test_a_change_by_so_much(ki):
    assert "stamina 6,000 → 5,550" in ki.say("set Ren: stamina -450")
    ki.say("set Ren: stamina +5, stamina -100+50\nset all: stamina -1")
    ki.say("expect Ren: stamina 5504\nexpect Mara: stamina 7999")
    assert "has only stamina 5,504" in ki.refuses("set Ren: stamina -6k", "table.override")
    assert "stamina needs a value" in ki.refuses("set Ren: stamina", kind=Unreadable)
    Play("lone-wolf", "Nuke: join\nset Nuke: kharma +3; set Nuke: kharma -1\nexpect Nuke: kharma 2")


@pytest.mark.parametrize("name", ["Nuke", "Yan"])
def test_the_pool_settles_pasted_dice(name):
    def ruling(dice):
        return table_for(name).play(f"{name}: roll {dice}").paragraphs

    assert ruling("5d10") == ruling("")
    assert ruling("77310") == ruling("7 7 3 1 10")
    assert ruling("773104") == ruling("7 7 3 10 4")
    with pytest.raises(Refusal, match="This roll is 5d10, not 4d10"):
        ruling("4d10")
    table = table_for(name)
    assert table.compose(name, "roll", {"dice": "[7, 7, 3, 0, 1]"}) == f"{name}: roll 7 7 3 10 1"


def test_the_audit_reads_them_too():
    first = "[[ `Ren: blasts @Mara for 150+100 // as said` ]] [[ /expect Ren: 5 750 stamina. ]]"
    second = "[[ takes. # note: ouch ]] [[ expect Mara: durability=3750, pl=1 ]]"
    report = audit(discord_json([*DUEL[:4], ("player1", first), ("player2", second)]))
    assert [(fault.kind, fault.claimed) for fault in report.faults] == [("wrong total", "1")]
    thread = "[[ `game lone-wolf` ]] [[ Nuke: join 2 effort ]] [[Nuke: roll [7, 7]]]"
    report = audit(f"{thread} [[ Nuke: act power 2x7 ]]")
    assert (report.checked, list(report.faults)) == (3, [])


@pytest.mark.parametrize("game", SCENES)
@given(data=st.data())
def test_a_refusal_never_suggests_the_word_that_was_typed(game, data):
    table = Play(game, SCENES[game]).table
    examples = [c.example or c.verb for c in grammar_of(table.game).commands]
    names = [sheet.name for sheet in table.state.cast.values()]
    words = data.draw(st.sampled_from(examples)).split()[: data.draw(st.integers(0, 5))]
    for _ in range(data.draw(st.integers(0, 2))):
        offered = [word for _, word in table.complete(" ".join([*words, ""]))]
        words.append(data.draw(st.sampled_from([*offered, *names, "-5", "x"])))
    line = " ".join(words)
    if refusal := refusal_of(table, line):
        at_fault = line[refusal.position - 1 :].casefold().split()[:2] if refusal.position else ()
        for word in re.findall(r'Did you mean "(.*?):?"\?', refusal.way_out):
            assert word.casefold() not in at_fault
            assert f'called "{word}"' not in refusal.reason


def refusal_of(table, line):
    try:
        table.preview(line, odds=False)
    except Refusal as refusal:
        return refusal
    return None


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("Ren: blasts Mara for 300 damage.", "Ren: blast Mara 300"),
        ("Ren: punch Mara 10% dmg @ 750", "Ren: punch Mara 10% @ 750"),
        ("set Ren: stamina to 450, durability to 5", "set Ren: stamina 450, durability 5"),
        ("expect Ren: stamina is 6000", "expect Ren: stamina 6000"),
    ],
)
def test_a_word_that_adds_nothing_to_a_figure_is_passed_over(ki, typed, plain):
    assert ki.table.read(typed) == ki.table.read(plain)


@pytest.mark.parametrize(
    "line",
    [
        "Ren: moves and blasts Mara",
        "Ren: move, then blast Mara",
        "Ren: move. Blast Mara 300.",
        "Ren: punch Mara 100. Blast Mara",
        "Ren: punch Mara 100, blast Mara",
    ],
)
def test_commands_joined_as_in_prose_are_told_of_the_semicolon(ki, line):
    assert "semicolon between commands: …; blast" in ki.refuses(line, kind=Unreadable)


def test_a_slip_before_a_second_verb_is_not_blamed_on_the_semicolon(ki):
    assert 'Did you mean "Mara"?' in ki.refuses("Ren: punch Nara 10, blast Mara", kind=Unreadable)


def test_a_refusal_names_each_thing_that_it_expected_once(ki):
    assert ki.refuses("Ren: use Sun Spear on Zed", kind=Unreadable).count("character's name") == 1


@pytest.mark.parametrize(
    ("line", "way_out"),
    [
        ("Yan: rename Fast to Faster", 'Did you mean "rename spell"?'),
        ("rename spell Fast to Faster", "Say who does it: Name: rename spell …"),
    ],
)
def test_half_a_verb_or_a_missing_name_is_pointed_out(line, way_out):
    assert way_out in Play("ichih", "Yan: join").refuses(line, kind=Unreadable)


def test_spare_spaces_in_a_field_that_is_glued_to_its_change_mean_nothing():
    table = Play("lone-wolf", "Ren: join").table
    assert table.read("set Ren: head  rank-1") == table.read("set Ren: head rank -1")
