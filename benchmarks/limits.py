"""Each stated limit, just under and far over, through the real command.

Every trial is one process with 2 GB of address space and 60 s of CPU. It passes if the command ends
as it should, with no traceback: "taken" is exit status 0, and a refusal must hold the given words.
Time is the process's CPU, start-up included, and memory its peak resident size. It needs Linux,
where such caps hold. `--large` adds the trials that fill a whole file limit; words choose trials.
"""

import argparse
import io
import json
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from openpyxl import Workbook

from dantian.campaigns import Campaigns

MB = 10**6
SHEET = "xl/worksheets/sheet1.xml"
TAKEN = ""
RUN, CHECK = "run FILE", "check FILE"
PACK, ROSTER, IMPORT = (
    f"{c} FILE --db DB" for c in ("pack Saga", "roster Saga", "import --as New")
)
# A child's peak memory starts from its parent's, so the parent must be small.
LAUNCHER = """
import resource as r, subprocess, sys
r.setrlimit(r.RLIMIT_AS, (2 * 10**9,) * 2)
r.setrlimit(r.RLIMIT_CPU, (60, 60))
with open(sys.argv[1], "wb") as out:
    status = subprocess.run(sys.argv[2:], stdout=out, stderr=out, timeout=600).returncode
used = r.getrusage(r.RUSAGE_CHILDREN)
print(status, used.ru_utime + used.ru_stime, used.ru_maxrss * 1024)
"""


class Trial(NamedTuple):
    name: str
    command: str
    file: Callable[[], str | bytes]
    answer: str
    large: bool = False


def ki(*lines: str) -> Callable[[], str]:
    return lambda: "\n".join(["game ki", *lines])


def filled(size: int, piece: str, start: str = "", end: str = "") -> Callable[[], str]:
    return lambda: start + piece * ((size - len(start + end)) // len(piece.encode())) + end


def numbered(count: int, start: str, row: str) -> Callable[[], str]:
    return lambda: start + "".join(row.format(number) for number in range(count))


def line_trials() -> Iterator[Trial]:
    pool = "game lone-wolf\nRen: join effort {}\nRen: roll"
    yield Trial("100 dice", RUN, lambda: pool.format(100), TAKEN)
    yield Trial("10^9 dice", RUN, lambda: pool.format(10**9), "out of range")
    duel = ["Mara: join pl 1" + "0" * 30, "fight", "Ren: blast Mara 30%", "Mara: take", "show Mara"]
    yield Trial("amount of 10^30", RUN, ki("Ren: join pl 1" + "0" * 30, *duel), TAKEN)
    yield Trial("amount of 10^3900", RUN, ki("Ren: join pl 1" + "0" * 3900), "10^30")
    yield Trial("name of 100", RUN, ki("龍" * 100 + ": join pl 1", "show"), TAKEN)
    yield Trial("name of 3,900", RUN, ki("龍" * 3900 + ": join pl 1"), "100 letters")
    yield Trial(
        "line of 4,000", RUN, ki("Ren: join pl 1", "set Ren: pl 2;" * 285 + " " * 10), TAKEN
    )
    yield Trial("line of 49 MB", RUN, filled(49 * MB, "é", "game ki\n"), "4,000 letters")
    for count, answer in ((500, TAKEN), (100_000, "500 characters")):
        joins = (f"Monk {number}: join pl 100" for number in range(count))
        yield Trial(f"cast of {count:,}", RUN, ki(*joins, "fight", "show"), answer)


def script_trials() -> Iterator[Trial]:
    start, end = "game ki\n", "\nRen: join pl 1"
    yield Trial(
        "script, 50 MB of notes", RUN, filled(50 * MB, "# a note\n", start, end), TAKEN, True
    )
    yield Trial("script, 50 MB of empty lines", RUN, filled(50 * MB, "\n", start, end), TAKEN, True)
    yield Trial(
        "script, 50 MB of loose accents",
        RUN,
        filled(50 * MB, "#" + accents(1990) + "\n", start, end),
        TAKEN,
        True,
    )
    yield Trial("script, 200 MB", RUN, filled(200 * MB, "# a note\n"), "50 MB")


def accents(pairs: int) -> str:
    """Out of order, so that normalising them takes the square of their number."""
    return "\u0301" * pairs + "\u0316" * pairs


def thread_trials() -> Iterator[Trial]:
    start = "[[ game ki ]] [[ Ren: join pl 1500 ]]\n\n"
    prose = "The rain comes down on the tiles. " * 30 + "\n\n"
    page = f"<html><body><p>{start}</p>"
    yield Trial("thread, 50 MB of prose", CHECK, filled(50 * MB, prose, start), TAKEN, True)
    yield Trial("thread, 50 MB of empty lines", CHECK, filled(50 * MB, "\n", start), "Split", True)
    yield Trial(
        "thread, 50 MB web page", CHECK, filled(50 * MB, f"<p>{prose}</p>", page), TAKEN, True
    )
    yield Trial("thread, 50 MB of open tags", CHECK, filled(50 * MB, "<div>", page), "Split", True)
    yield Trial(
        "thread, 50 MB of open quotes", CHECK, filled(50 * MB, "[quote]", start), "Split", True
    )
    yield Trial(
        "thread, 50 MB of empty messages",
        CHECK,
        filled(50 * MB, "{},", '{"messages":[', "{}]}"),
        "Split",
        True,
    )
    yield Trial(
        "thread, 1 MB of loose accents", CHECK, lambda: f"{start}a{accents(250_000)}", TAKEN
    )
    nested = "<div>" * 990 + "</div>" * 990
    yield Trial("thread, 990,000 tags, 990 deep", CHECK, lambda: page + nested * 500, TAKEN, True)
    yield Trial("thread, 999,000 open tags", CHECK, lambda: page + "<div>" * 999_000, "inside each")
    yield Trial("thread, 50 MB of brackets", CHECK, filled(50 * MB, "[[ a ]]"), "brackets")
    yield Trial("thread, JSON a million deep", CHECK, lambda: '{"a":' * MB, "damaged")
    yield Trial("thread, 200 MB", CHECK, filled(200 * MB, prose), "50 MB")


def pack_trials() -> Iterator[Trial]:
    entry = '[[technique]]\nname = "Fist {}"\nkind = "attack"\npower = "9%"\n'
    rules = '[rules]\nbudget = "40%"\n'
    yield Trial("pack, 2,000 entries", PACK, numbered(2000, "", entry), TAKEN)
    yield Trial("pack, 15,000 entries", PACK, numbered(15_000, "", entry), "2,000 entries")
    yield Trial("pack, 1 MB", PACK, filled(MB, "# a note\n", rules), TAKEN)
    yield Trial("pack, 50 MB", PACK, filled(50 * MB, "1,", "a = [", "]"), "1 MB")
    yield Trial("pack, lists 400,000 deep", PACK, lambda: "a = " + "[\n" * 400_000, "A value must")
    yield Trial("pack, key 400,000 deep", PACK, lambda: "a." * 400_000 + "a = 1", "line 1")
    yield Trial(
        "pack, 250 keys 1,900 deep", PACK, numbered(250, "", "k{}" + ".a" * 1900 + "=1\n"), "line 1"
    )
    yield Trial(
        "pack, a million decimals", PACK, filled(MB, "1", "[rules]\nbudget = 0."), "4,000 letters"
    )
    yield Trial("pack, 1 MB of loose accents", PACK, lambda: f"a{accents(240_000)}", "line 1")


def workbook(rows: str, method: int = zipfile.ZIP_DEFLATED, head: str = "") -> bytes:
    """A real workbook, with these rows after a header and one character."""
    book, plain, file = Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["name", "pl"])
    book.active.append(["Ren", 1500])
    book.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(file, "w", method) as archive:
        for name in source.namelist():
            text = source.read(name).decode()
            if name == SHEET:
                text = head + text.replace("</sheetData>", rows + "</sheetData>")
            archive.writestr(name, text)
    return file.getvalue()


def bomb(method: int, *, honest: bool) -> bytes:
    """One part unpacks to 1,000 MB, whatever the zip's directory says."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        with archive.open("[Content_Types].xml", "w") as part:
            for _ in range(1000):
                part.write(b" " * MB)
        if not honest:
            archive.infolist()[0].file_size = 1000
    return file.getvalue()


def roster_trials() -> Iterator[Trial]:
    head, row = "name,pl,notes\n", "Monk {},100,\n"
    entities = '<!DOCTYPE a [<!ENTITY a "' + "x" * 250 + '">]>'
    yield Trial(
        "roster, 500 characters in 5 MB",
        ROSTER,
        numbered(500, head, row[:-1] + "x" * 9980 + "\n"),
        TAKEN,
    )
    yield Trial("roster, 9,999 characters", ROSTER, numbered(9999, head, row), "500 characters")
    yield Trial("roster, 250,000 rows", ROSTER, numbered(250_000, head, row), "10,000 rows")
    yield Trial("roster, 5 MB of empty lines", ROSTER, filled(5 * MB, "\n", head + "Ren,1"), TAKEN)
    yield Trial(
        "roster, 5 MB of loose accents",
        ROSTER,
        numbered(20, head, f"{row[:-1]}{accents(60_000)}\n"),
        TAKEN,
    )
    yield Trial("roster, 50 MB", ROSTER, filled(50 * MB, "Ren,1\n", head), "5 MB")
    yield Trial(
        "xlsx, 48 MB of empty cells",
        ROSTER,
        lambda: workbook(f"<row>{'<c/>' * 12 * MB}</row>"),
        "at most",
    )
    yield Trial(
        "xlsx, 100,000 rows of 16,384 columns",
        ROSTER,
        lambda: workbook('<row><c r="XFD1"/></row>' * 100_000),
        "at most",
        True,
    )
    yield Trial(
        "xlsx, row 10^12",
        ROSTER,
        lambda: workbook(f'<row r="{10**12}"><c><v>1</v></c></row>'),
        "at most",
    )
    yield Trial(
        "xlsx, XML entities",
        ROSTER,
        lambda: workbook(f"<row><c t='str'><v>{'&a;' * 3 * MB}</v></c></row>", head=entities),
        "damaged",
    )
    yield Trial(
        "xlsx, zip bomb", ROSTER, lambda: bomb(zipfile.ZIP_DEFLATED, honest=True), "unpacked", True
    )
    yield Trial(
        "xlsx, zip bomb with a false size",
        ROSTER,
        lambda: bomb(zipfile.ZIP_DEFLATED, honest=False),
        "damaged",
        True,
    )
    yield Trial(
        "xlsx, bzip2 bomb with a false size",
        ROSTER,
        lambda: bomb(zipfile.ZIP_BZIP2, honest=False),
        "damaged",
        True,
    )


def export(size: int = 0, **changes: object) -> str:
    """A real export, whose last entry is repeated until the file has that size."""
    with tempfile.TemporaryDirectory() as folder, Campaigns(Path(folder, "a.db")) as store:
        campaign = store.create("Saga", "ki")
        campaign.play("Ren: join pl 1500")
        campaign.play("set Ren: pl 2000")
        document = json.loads(campaign.export())
    last = document["log"][-1]
    for number in range(4, size // (len(json.dumps(last)) + 20)):
        place = {"number": number, "base": number - 1, "previous": number - 1}
        document["log"].append(last | {"entry": last["entry"] | place})
    return json.dumps(document | changes)


def import_trials() -> Iterator[Trial]:
    yield Trial("import, 50 MB of entries", IMPORT, lambda: export(50 * MB), TAKEN, True)
    yield Trial(
        "import, 50 MB of zeros", IMPORT, lambda: export(log=[0] * 16 * MB), "damaged", True
    )
    yield Trial(
        "import, 50 MB of empty lists", IMPORT, lambda: export(log=[[]] * 12 * MB), "damaged", True
    )
    yield Trial("import, JSON a million deep", IMPORT, lambda: "[" * MB, "not a Dantian export")
    yield Trial("import, 1,100 MB", IMPORT, filled(1100 * MB, " "), "over the limit", True)


def attempt(trial: Trial, folder: Path) -> bool:
    file, output, db = folder / "file", folder / "output", folder / "saga.db"
    content = trial.file()
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    with Campaigns(db) as store:
        store.create("Saga", "ki")
    words = [{"FILE": file, "DB": db}.get(word, word) for word in trial.command.split()]
    command = [sys.executable, "-c", LAUNCHER, output, sys.executable, "-m", "dantian", *words]
    status, seconds, memory = map(float, subprocess.check_output(command).split())
    said = output.read_text(encoding="utf-8")
    refused = status in (1, 2) and trial.answer in said
    passed = (refused if trial.answer else status == 0) and "Traceback" not in said
    outcome = "refused" if trial.answer else "taken"
    if not passed:
        outcome = f"FAILED with status {status:.0f}: {said[-200:]!r}"
    print(f"| {trial.name} | {outcome} | {seconds:.1f} s | {memory / MB:,.0f} MB |", flush=True)
    return passed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("words", nargs="*")
    parser.add_argument("--large", action="store_true")
    wanted = parser.parse_args()
    kinds = (line_trials, script_trials, thread_trials, pack_trials, roster_trials, import_trials)
    failures = 0
    for trial in (trial for kind in kinds for trial in kind()):
        chosen = not wanted.words or any(word in trial.name for word in wanted.words)
        if chosen and (wanted.large or not trial.large):
            with tempfile.TemporaryDirectory() as folder:
                failures += not attempt(trial, Path(folder))
    print(f"{failures} failed (target: 0)")
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
