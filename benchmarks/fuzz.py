"""Fuzzes one reader with atheris, which is not among the project's dependencies.

    pip install atheris
    python benchmarks/fuzz.py line --seconds 600

Inputs start from the project's own examples. libFuzzer changes their bytes, and this script their
words and JSON values; an input that reaches a new branch is kept in the folder for the next run.
A refusal is a right answer. A finding is any other exception, a broken promise (see each reader's
docstring), or 5 s of CPU or 1.5 GB on one input. The smallest input of each kind is saved, and the
run goes on.
`--replay` tries the folder's inputs once with no atheris, so it can run under `coverage run`.
"""

import argparse
import hashlib
import io
import json
import random
import re
import resource
import signal
import sys
import tempfile
import traceback
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

if "--replay" not in sys.argv:
    import atheris

    atheris.instrument_imports(include=["dantian"], enable_loader_override=False).__enter__()

from openpyxl import Workbook

from dantian import GM, SPECTATOR, Refusal, Seat, Table
from dantian.campaigns import Campaigns, InvalidError, NewerReleaseError
from dantian.core.amounts import read_amount
from dantian.files import rosters, spreadsheets
from dantian.language.forms import form_of
from dantian.language.text import decode
from dantian.posts.audit import Options, audit
from dantian.posts.blocks import transcript
from dantian.table.grammar import grammar_of
from dantian.table.log import stored
from dantian.table.script import example_lines, numbered_lines

ROOT = Path(__file__).parent.parent
GAMES = ("ki", "lone-wolf", "ichih")
PLAYER = Seat("player", "Guest")
PATIENCE = 5
MEMORY = 1500 * 10**6
SHEET = "xl/worksheets/sheet1.xml"
ODD_WORDS = [
    *[
        "0",
        "1",
        "2",
        "10",
        "11",
        "100",
        "101",
        "1000000",
        "-1",
        "0.5",
        "1,5",
        "1.500",
        "0%",
        "100%",
        "1000x",
        "0.000000000001",
        "1e9",
        "nan",
    ],
    *[
        "all",
        "none",
        "#2",
        "{}",
        "%s",
        "ß",
        "İ",
        "ǅ",
        "ﬁ",
        "¨",
        "：",
        "；",
        "＂",
        ";",
        "́",
        "\u200b",
        "２",
        "²",
        "٣",
        "龍",
        "🐉",
        "\x00",
        "\x1b",
        "\n",
    ],
    *("1" + "0" * 30, "9" * 5000, "x" * 100, "x" * 101, '""', *"\"';:,[]=<>"),
]
ODD_VALUES = [
    None, True, 0, 1, -1, 2, 101, 10**6, 10**30, 10**200, 1.5, "", "0", "-1", "1/3", "9" * 120,
    "x" * 5000, "\0", "\x1b[2J", "{}", [], {}, [[]], [""], [0], [1] * 200,
]  # fmt: skip


# What the readers are tried on


@cache
def scripts() -> list[tuple[str, list[str]]]:
    found = [(game, example_lines(Table(game).game)) for game in GAMES]
    for path in sorted((ROOT / "examples/scripts").glob("*.txt")):
        first, *rest = (text for _, text in numbered_lines(path.read_text(encoding="utf-8")))
        found.append((first.split()[1], rest))
    return found


@cache
def scenes() -> list[tuple[Table, str]]:
    """Each moment of each script, with the line that came next."""
    found = []
    for game, lines in scripts():
        table = Table(game, seed=1)
        for text in lines:
            if not text.startswith("expect"):
                found.append((table.fork(seed=1), text))
                with suppress(Refusal):
                    table.play(text)
    return found


@cache
def store() -> Campaigns:
    return Campaigns(Path(tempfile.mkdtemp(prefix="dantian-fuzz-")) / "fuzz.db")


def whole_or_nothing(table: Table, move: Callable[[], object]) -> bool:
    """Whether a move was taken. If so its entry can be stored; if not, nothing has changed."""
    before = table.state, table.version
    try:
        str(move()).encode()
    except Refusal as refusal:
        str(refusal).encode()
        assert (table.state, table.version) == before, "a refusal changed the table"
        return False
    for entry in table._log.entries(before[1], None):
        record = json.loads(json.dumps(stored.dump_entry(entry)))
        assert stored.load_entry(record, table.game) == entry, "an entry loads differently"
    return table.version > before[1]


def look_round(table: Table, after: int = 0, sheets: int = 3) -> None:
    """Everything that a front end asks of a table."""
    for seat in (GM, SPECTATOR):
        for seen in (*table.log(seat, after=after), *table.panels(seat), *table.prompts(seat)):
            str(seen).encode()
        rosters.write(table.view(seat))
    speaker = next(table.records(GM, after=table.version - 1)).speaker
    for sheet in sorted(table.state.cast.values(), key=lambda s: s.id == speaker)[-sheets:]:
        str(table.view().card(sheet, whole=True))
        for option in table.options(sheet.name):
            option.to_json()
    table.options()
    for text in () if after else ("show", "rules", "library"):
        with suppress(Refusal):
            str(table.play(text))


# The readers. Where one needs a game or a scene, the first bytes choose it.


def line(data: bytes) -> None:
    """Completion and preview change nothing, and a command that is written reads back the same."""
    table = scenes()[int.from_bytes(data[:2]) % len(scenes())][0].fork(seed=1)
    seat, changed, start = PLAYER if data[2:3] == b"p" else GM, False, table.version
    for text in data[3:].decode(errors="replace").split("\n")[:4]:
        before = table.state, table.version
        table.complete(text, seat)
        with suppress(Refusal):
            str(table.preview(text, seat))
        assert (table.state, table.version) == before, "a preview changed the table"
        said = None
        with suppress(Refusal):
            said = table.read(text, seat)
        if said and said.commands and len(str(said)) <= 4000:
            assert table.read(str(said)) == said, "a line reads back differently"
        changed |= whole_or_nothing(table, lambda text=text: table.play(text, seat))
    if changed:
        look_round(table, start, 1)


def amount(data: bytes) -> None:
    """An amount is within the limits, and reads back the same."""
    try:
        found = read_amount(data.decode(errors="replace"))
    except Refusal as refusal:
        str(refusal)
    else:
        assert 0 <= found.value <= 10**30, "an amount is out of range"
        assert read_amount(str(found)) == found, "an amount reads back differently"


def pack(data: bytes) -> None:
    """A pack is taken whole or not at all, and the game's example can be played with it."""
    table = Table(GAMES[sum(data[:1]) % 3], seed=1)
    if whole_or_nothing(table, lambda: table.load_pack(decode(data[1:]))):
        for text in example_lines(table.game)[:12]:
            with suppress(Refusal):
                table.play(text)
        look_round(table)


def roster(data: bytes) -> None:
    """A roster is taken whole or not at all, and what goes out as CSV comes in the same."""
    game, file = GAMES[sum(data[:1]) % 3], data[1:]
    if file.startswith(b"<"):  # random bytes would never get past a zip's checksum
        file = zipped({**workbook([]), SHEET: file})

    def bring_in(table: Table, file: bytes) -> object:
        return rosters.bring_in(table, spreadsheets.read_grids(file), GM, "")

    first, second = Table(game, seed=1), Table(game, seed=1)
    if whole_or_nothing(first, lambda: bring_in(first, file)):
        look_round(first)
        written = rosters.write(first.view())
        bring_in(second, written)
        assert rosters.write(second.view()) == written, "a roster reads back differently"


def export(data: bytes) -> None:
    """A refused import leaves nothing. Any other can be shown, played, undone and exported."""
    try:
        campaign = store().import_campaign(decode(data))
    except (InvalidError, NewerReleaseError):
        assert not store().list(), "a refused import left a campaign"
        return
    try:
        look_round(campaign.table())
        campaign.export(SPECTATOR).encode()
        campaign.export().encode()
        campaign.invitations()
        table = campaign.rehearsal(1)
        names = [prompt.character for prompt in table.prompts()[:1]]
        moves = [option.line for name in names for option in table.options(name)[:3]]
        for text in (*moves, "veto", "undo", "undo"):
            with suppress(Refusal):
                table.play(text)
            table.panels()
    finally:
        store().delete(campaign)


def thread(data: bytes) -> None:
    """A thread gets a report, as text and as JSON, or a refusal."""
    levels = (("player1", "1500"), ("player2", "2k")) if data[:1] == b"n" else ()
    with suppress(Refusal):
        report = audit(data[1:], Options(levels=levels))
        str(report)
        json.dumps(report.to_json())


READERS = {f.__name__: f for f in (line, amount, pack, roster, thread)} | {"import": export}


# Where each starts from


def workbook(rows: list[list[Any]]) -> dict[str, bytes]:
    return _workbook(json.dumps(rows))


@cache
def _workbook(rows: str) -> dict[str, bytes]:
    book, file = Workbook(), io.BytesIO()
    for row in json.loads(rows):
        book.active.append(row)
    book.save(file)
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(members: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def line_seeds() -> Iterator[bytes]:
    last = {}
    for number, (table, text) in enumerate(scenes()):
        last[table.game] = number, table
        yield number.to_bytes(2) + b"g" + text.encode()
    for game, (number, table) in last.items():
        name = table.state.on_stage()[0].name
        for command in grammar_of(game).commands:
            text = command.example or command.verb
            named = command.by == "character" and ":" not in text
            yield number.to_bytes(2) + f"g{name + ': ' if named else ''}{text}".encode()
        yield number.to_bytes(2) + f"pKit: {table.game.first_steps[0][1].split(':')[-1]}".encode()


def pack_seeds() -> Iterator[bytes]:
    for number, name in enumerate(GAMES):
        game = Table(name).game
        starter = game.resource(game.starter_pack).read_text(encoding="utf-8")
        rules = [
            f'[rules]\n{blank.name} = "{blank.slot.write(blank.default)}"'
            for blank in form_of(game.house_rules).blanks
            if not blank.many
        ]
        for text in (*rules, *starter.split("\n\n"), f'game = "{name}"\n{rules[0]}'):
            yield bytes([number]) + text.encode()


def roster_seeds() -> Iterator[bytes]:
    for table in {(t.game, len(t.state.cast)): t for t, _ in scenes() if t.state.cast}.values():
        game, file = bytes([GAMES.index(table.game.name)]), rosters.write(table.view())
        rows = spreadsheets.read_grids(file)[0].rows
        rows = [
            [*rows[0], "player", "hidden"],
            *([*row, "Guest", "yes"] for row in rows[1:] if row),
        ]
        yield game + file
        yield game + "\n".join(map("\t".join, rows)).encode()
        typed = [[int(cell) if cell.isdigit() else cell for cell in row] for row in rows]
        sheet = workbook([*typed, ["Oda", "=2+3"]])[SHEET]
        merged = b'<mergeCells><mergeCell ref="B2:B3"/></mergeCells>'
        yield game + workbook(typed)[SHEET].replace(b"</sheetData>", b"</sheetData>" + merged)
        yield game + sheet.replace(b"<v />", b"<v>5</v>")


def export_seeds() -> Iterator[bytes]:
    for game, lines in scripts():
        for length in (4, 16):
            campaign = store().create("Seed", game)
            for text in (
                *[t for t in lines if not t.startswith("expect")][:length],
                "veto",
                "undo",
            ):
                with suppress(Refusal):
                    campaign.play(text, seed=1)
            campaign.invite("player", "Guest")
            yield campaign.export().encode()
            store().delete(campaign)


def thread_seeds() -> Iterator[bytes]:
    sys.path.insert(0, str(ROOT))
    from tests.posts import threads

    yield b"g" + (ROOT / "examples/thread-example.txt").read_bytes()
    posts = enumerate(threads.DUEL, 1)
    numbered = (f"[[ post {n}, Ren ]]\n{text}\n[[ end of post {n} ]]\n" for n, (_, text) in posts)
    yield b"g" + "".join(numbered).encode()
    notation = [
        ("player1", "I strike. 300 @ 1500"),
        ("player2", "I block, and kick: 400 dmg @ 2,000"),
    ]
    for shape in (*threads.SIGNED, *threads.MORE.values(), threads.unsigned):
        for mode, posts in ((b"g", threads.DUEL), (b"n", notation)):
            saved = shape(posts)
            yield mode + (saved if isinstance(saved, bytes) else saved.encode())
    for game, lines in scripts():
        yield "\n\n".join(f"g[[ {text} ]]" for text in (f"game {game}", *lines[:12])).encode()
    for table, _ in scenes()[::15]:
        yield b"g" + transcript(table, GM, "markdown").encode()
    yield from (b"g" + path.read_bytes() for path in threads.THREADS.iterdir())


SEEDS = {
    "line": line_seeds,
    "amount": lambda: map(str.encode, ("1500", "1.5k", "30%", "1'500.25", "1.500,5 million", "2x")),
    "pack": pack_seeds,
    "roster": roster_seeds,
    "import": export_seeds,
    "thread": thread_seeds,
}


# Changing an input


def change_words(data: bytes, seeds: list[bytes], dice: random.Random) -> bytes:
    """Swaps, adds or drops a word, or goes on with the end of another input."""
    pieces = re.split(rb"(\W)", data)
    donor = dice.choice(seeds)
    word = dice.choice([dice.choice(ODD_WORDS).encode(), dice.choice(re.findall(rb"\w+", donor))])
    numbers = [place for place, piece in enumerate(pieces) if piece.isdigit()]
    place = dice.choice(numbers if numbers and dice.random() < 0.3 else range(len(pieces)))
    old = pieces[place]
    pieces[place] = dice.choice([word, word, word, old + b" " + word, old + word, b""])
    if dice.random() < 0.15:
        return data + dice.choice([b"\n", b"; ", b", "]) + donor[3:][-200:].split(b":")[-1]
    if dice.random() < 0.15:
        return data + b"\n" + donor[3:].splitlines()[-1] if donor[3:] else data
    return b"".join(pieces)


def change_value(data: bytes, dice: random.Random) -> bytes:
    """Replaces or drops one value of a JSON document, so that it stays well formed."""
    document = json.loads(data)
    places, open_ = [], [document]
    while open_:
        holder = open_.pop()
        if isinstance(holder, dict | list):
            keys = holder if isinstance(holder, dict) else range(len(holder))
            places += [(holder, key) for key in keys]
            # Sentences and the starter library would otherwise take nearly all the changes.
            rare = ("steps", "definition")
            open_ += [holder[key] for key in keys if key not in rare or dice.random() < 0.1]
    holder, key = dice.choice(places)
    values = dice.choice([ODD_VALUES, [other[name] for other, name in places]])
    alike = [value for value in values if type(value) is type(holder[key])]
    if dice.random() < 0.15:
        del holder[key]
    else:
        value = dice.choice(alike if alike and dice.random() < 0.8 else values)
        holder[key] = json.loads(json.dumps(value))
    return json.dumps(document).encode()


# The run


class HangError(BaseException):
    """Not an `Exception`, which a reader might catch."""


def _hang(*_: object) -> None:
    raise HangError


class Run:
    def __init__(self, reader: str, folder: Path) -> None:
        self.reader = READERS[reader]
        self.folder = folder
        self.smallest: dict[str, int] = {}
        signal.signal(signal.SIGVTALRM, _hang)
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))

    def attempt(self, data: bytes) -> None:
        signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
        try:
            self.reader(data)
        except (Exception, HangError) as error:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            self.note(data, error)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    def note(self, data: bytes, error: BaseException) -> None:
        frames = traceback.extract_tb(error.__traceback__)
        last = [frame for frame in frames if frame.filename.startswith(str(ROOT))][-1]
        kind = f"{type(error).__name__}-{Path(last.filename).stem}-{last.lineno}"
        if kind not in self.smallest:
            print(f"Finding: {kind}: {str(error)[:200]!r}", flush=True)
        if len(data) < self.smallest.get(kind, sys.maxsize):
            self.smallest[kind] = len(data)
            (self.folder / f"{kind}.input").write_bytes(data)
            told = "".join(traceback.format_exception(error))
            (self.folder / f"{kind}.txt").write_text(told, encoding="utf-8", errors="replace")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("reader", choices=READERS)
    parser.add_argument("--seconds", type=int, default=45)
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir(), "dantian-fuzz"))
    parser.add_argument("--replay", action="store_true")
    wanted = parser.parse_args()
    corpus, findings = (wanted.folder / wanted.reader / name for name in ("corpus", "findings"))
    for folder in (corpus, findings):
        folder.mkdir(parents=True, exist_ok=True)
    run = Run(wanted.reader, findings)
    if wanted.replay:
        inputs = [path.read_bytes() for path in (*corpus.iterdir(), *findings.glob("*.input"))]
        for data in inputs:
            run.attempt(data)
        print(f"{len(inputs):,} inputs, {len(run.smallest)} kinds of finding (target: 0)")
        return
    seeds = list(SEEDS[wanted.reader]())
    for seed in seeds:
        (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        dice = random.Random(seed)
        if dice.random() < 0.3:  # or the run would sink into inputs that are refused at once
            data = dice.choice(seeds)
        if wanted.reader == "import" and dice.random() < 0.9:
            with suppress(ValueError, IndexError, RecursionError):
                return change_value(data, dice)[:most]
        if dice.random() < 0.3:
            return atheris.Mutate(data, most)
        return change_words(data, seeds, dice)[:most]

    # libFuzzer ends the process itself, after printing its executions and branches ("cov").
    flags = [f"-max_total_time={wanted.seconds}", f"-artifact_prefix={findings}/"]
    flags += ["-max_len=60000", "-mutate_depth=2", "-reduce_inputs=0"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], run.attempt, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
