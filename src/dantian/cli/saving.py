"""Writing what a command made: to a file, whole or not at all, or to standard output."""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from dantian.cli.inputs import fail
from dantian.language.text import printable

Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write this file, whole or not at all."),
]


def deliver(data: bytes, output: Path | None, database: str) -> None:
    if output is None or output == Path("-"):
        sys.stdout.buffer.write(data)
        return
    require_writable(output, database, "the database")
    try:
        write_whole(output, data)
    except OSError as error:
        fail(f"Cannot write {output}: {error.strerror}. It is left as it was. Write elsewhere.")


def require_writable(output: Path, source: str | None, what: str) -> None:
    if os.path.isdir(output) or not os.path.isdir(output.parent):  # noqa: PTH112 - never raises
        fail(f"Cannot write {output}. Name a file in a folder that exists.")
    if source and os.path.realpath(output) == os.path.realpath(source):
        fail(f"{output} is {what}. Name another file to write.")


def write_whole(output: Path, data: bytes) -> None:
    if output.exists() and not output.is_file():  # a pipe or a device, which has no old content
        output.write_bytes(data)
        return
    path = Path(os.path.realpath(output))
    with TemporaryDirectory(prefix=".dantian-", dir=path.parent) as folder:
        draft = Path(folder, "draft")
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    print(printable(f"Wrote {output}."), file=sys.stderr)
