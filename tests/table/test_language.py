from contextlib import suppress
from fractions import Fraction
from typing import Annotated

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dantian import Ambiguous, Illegal, Refusal, Table, Unreadable, game_names
from dantian.core.amounts import Amount, read_amount
from dantian.core.command import Command
from dantian.language.cursor import Scope, quote
from dantian.language.lines import Grammar, Line
from dantian.language.slots import Flag, Labelled, Whole
from dantian.language.text import decode
from dantian.language.word_slots import InnerLine
from dantian.table.grammar import grammar_of
from tests.support import Play


@pytest.fixture
def play():
    return Play("ki", "Ren: join pl 1500\nMara Voss: join pl 2k\nfight")


@pytest.mark.parametrize(
    ("text", "value"),
    [("1500", 1500), ("1,500", 1500), ("1.5k", 1500), ("1,5k", 1500), ("15 million", 15_000_000),
     ("2M", 2_000_000), ("94.5", Fraction(189, 2)), ("0.125", Fraction(1, 8)),
     ("1.500.000", 1_500_000), ("1.500,5", Fraction(3001, 2)), ("1" + "0" * 30, 10**30)],
)  # fmt: skip
def test_amounts(text, value):
    assert read_amount(text) == Amount(Fraction(value))


@pytest.mark.parametrize("text", ["30%", "30 %", "0.3x", "0,3X"])
def test_shares(text):
    assert read_amount(text) == Amount(Fraction(3, 10), share=True)


@given(st.integers(0, 10**30), st.integers(0, 6), st.booleans())
def test_an_amount_reads_back(digits, places, share):
    amount = Amount(Fraction(digits, 10**places), share)
    assert read_amount(str(amount)) == amount


@pytest.mark.parametrize("text", ["-5", "inf", "nan", "", "1e9", "1,2,3", "5%", "10²", "9" * 3000])
def test_what_is_no_amount(play, text):
    play.refuses(f"Kai: join pl {text}", kind=Unreadable)


def test_an_amount_with_two_readings(play):
    assert "Write 1500 or 1.5" in play.refuses("Kai: join pl 1.500", "table.amounts", Ambiguous)


@pytest.mark.parametrize(
    "line",
    ["REN : Blast  mara  10 %", "\ufeffRen：blast\u00a0Voss 150", "re: blast, ma, 0.1x;",
     "“Ren”: blast ‘Mara Voss’ 150", "\tRen:blast Mara Voss １５０ "],
)  # fmt: skip
def test_spelling_makes_no_difference(play, line):
    play.say(f"{line}\nexpect Ren stamina 5850")


NAMES = ["P'an Ku", "Thug #2", "Android 17", "小龙", "Zoë-Ann", "Set Up", "Show", "Expect More",
         'Otto "Fist" Ito', "Kai, the Younger", "Dr: No; Really", "#1 Fan", "{}", "[bold]x", "007",
         "Preview Man", "All Might", "Bonus Round", "On Guard"]  # fmt: skip


@pytest.mark.parametrize("name", NAMES)
def test_any_name_works_everywhere(play, name):
    play.say(f"{quote(name, always=name == 'Preview Man')}: join pl 100")
    typed = quote(name)
    play.say(f"Ren: blast {typed} 17\n{typed}: take\nexpect {typed}: durability 183")
    assert name in play.say(f"set {typed}: stamina 5\nshow {typed}")
    for option in play.table.options("Mara") + play.table.options(name):
        assert str(play.table.read(option.line)) == option.line


def test_parts_of_names(play):
    play.say("Mara: join pl 10\nMarco: join pl 10\nAndroid 17: join pl 10\nZoë: join pl 10")
    text = play.refuses("Ren: blast Mar 1", "table.names", Ambiguous)
    assert "Mara Voss" in text
    assert "Marco" in text
    play.say(
        "Ren: punch Mara 1; punch Mara Voss 2; punch Android 1; punch Android 17 3; kick zoe 1"
    )
    play.say(
        "Mara: take\nexpect Mara: durability 19\nAndroid: take; take\nexpect 17: durability 16"
    )


def test_a_speaker_is_not_taken_for_another(play):
    play.say("Thug #2: join pl 10\nRen (angry): pass")
    for head in ("Thug #3", "Mara, Ren"):
        assert f'Nobody here is called "{head}"' in play.refuses(f"{head}: show", kind=Unreadable)


def test_a_twin_is_offered_a_free_name(play):
    assert '"ren #2" is free' in play.refuses("ren: join pl 1", "table.names")
    play.refuses("all: join pl 1", "table.names")


def test_an_unreadable_line_says_where_what_and_the_nearest_word(play):
    assert play.refuses("Ren: blsat Mara", "table.language", Unreadable) == (
        'Unreadable at column 6: Expected a command, found "blsat". Did you mean "blast"? '
        "[table.language]"
    )
    assert "Name: blast" in play.refuses("blast Mara", kind=Unreadable)
    assert "leave out the name" in play.refuses("Ren: fight", kind=Unreadable)
    assert 'Did you mean "Ren"' in play.refuses("Rne: pass", kind=Unreadable)
    assert "column 21" in play.refuses("expect refused Ren: blsat", kind=Unreadable)
    assert "given twice" in play.refuses("Kai: join pl 1 pl 2", kind=Unreadable)


def test_limits(play):
    play.say(f"{'K' * 100}: join pl 1{'0' * 30}\nRen: pass{' ' * 3991}")
    play.refuses(f"{'K' * 101}: join pl 1", "table.limits")
    play.refuses(f"Kai: join pl 1{'0' * 29}1", "table.limits", Unreadable)
    play.refuses(f"Mara: pass{' ' * 3991}", "table.limits", Unreadable)
    play.refuses("Mara: pass \x1b[2J", kind=Unreadable)


def test_a_cast_of_500():
    play = Play("ki", "\n".join(f"Thug {n}: join pl 1" for n in range(500)))
    play.refuses("One More: join pl 1", "table.limits", Illegal)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings(encoding):
    assert decode("Zoë: join pl 1\r\n".encode(encoding)) == "Zoë: join pl 1\r\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("name;pl\r\nГоку;1500\r\n", "cp1251"),
        ("name,pl\n悟空,5000\nベジータ,300\n", "cp932"),
        ("name,pl\nŁukasz,5000\nPaweł,300\n", "cp1250"),
        ("name,pl\nChloé,5000\n", "cp1252"),
        ("Ren: attack Rook “Big” – 400 × 2\n", "cp1252"),
        pytest.param("# plain\n" * 40_000 + "Zoë: pass\n", "utf-8", id="late accent"),
    ],
)
def test_the_code_pages_of_other_countries(text, encoding):
    assert decode(text.encode(encoding)) == text


def completions(play, text):
    return [text[:start] + word for start, word in play.table.complete(text)]


def test_completion(play):
    assert "Ren:" in completions(play, "R")
    assert completions(play, "Ren: bl") == ["Ren: blast", "Ren: block"]
    assert completions(play, "Ren: move; kick vo") == ["Ren: move; kick Mara Voss"]
    assert completions(play, "preview Ren: learn sun s") == ["preview Ren: learn Sun Spear"]
    assert completions(play, "rule conc") == ["rule concentration"]
    assert completions(play, "expect Ren: sta") == ["expect Ren: stamina", "expect Ren: state"]


@pytest.mark.parametrize("game", game_names())
@given(data=st.data())
def test_any_text_gives_a_ruling_or_a_refusal_and_reads_back(game, data):
    table = Table(game, seed=1)
    for _, line in table.game.first_steps:
        table.play(line)
    examples = [c.example or c.verb for c in grammar_of(table.game).commands]
    names = [sheet.name for sheet in table.state.cast.values()]
    words = sorted(
        {word for line in examples for word in line.split()}
        | {*names, *";:,\"'#%.!=@+`", "//", "at"}
    )
    pieces = st.sampled_from(words) | st.text(max_size=5) | st.integers(-1, 101).map(str)
    start = data.draw(st.sampled_from(["", *examples, *(f"{name}:" for name in names)]))
    line = " ".join([start, *data.draw(st.lists(pieces, max_size=5))])
    table.complete(line)
    try:
        said = table.read(line)
    except Refusal:
        return
    assert table.read(str(said)) == said
    with suppress(Refusal):
        str(table.play(line))


def test_a_slip_by_the_speaker_is_put_right_without_a_name(play):
    with pytest.raises(Unreadable, match='Did you mean "blast"'):
        play.table.play("blsat Mara", speaker="Ren")


class Redo(Command):
    verb = "redo"
    by = "gm"
    to: Annotated[str, InnerLine(), Labelled()]
    line: Annotated[int, Whole(), Labelled()]
    and_strike: Annotated[bool, Flag()] = False


@pytest.fixture
def wrapping(play):
    return Grammar((*grammar_of(play.table.game).commands, Redo)), Scope(("Ren", "Redo It All"))


@pytest.mark.parametrize("inner", ["Ren: join pl 300", "Ren: blast Ren 40; move", "set Ren: pl 5"])
def test_a_declared_command_wraps_a_line(wrapping, inner):
    grammar, scope = wrapping
    said = grammar.read(f"redo line 5 and strike to {inner}", scope)
    assert said == Line(None, (Redo(line=5, and_strike=True, to=inner),))
    assert grammar.read(str(said), scope) == said
    assert grammar.read(f"preview {said}", scope).commands[0].line == str(said)


def test_a_wrapped_line_completes(wrapping):
    grammar, scope = wrapping
    assert grammar.complete("redo line 5 an", scope) == [(12, "and strike")]
    assert grammar.complete("preview redo line 5 to Ren: bla", scope) == [(28, "blast")]


def test_a_name_may_begin_like_a_command_that_wraps(wrapping):
    grammar, scope = wrapping
    for name in ("Redo", "Redo Smith", "Redo to Win", '"Redo line 5 to Ren"'):
        said = grammar.read(f"{name}: join pl 1", scope)
        assert str(said) == f"{name}: join pl 1"
    assert grammar.read("Redo It: pass", scope).speaker == "Redo It All"
