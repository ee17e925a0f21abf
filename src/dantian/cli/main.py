"""The `dantian` command."""

import errno
import io
import sys
from contextlib import suppress
from typing import Annotated

import typer

from dantian import __version__
from dantian.cli import campaigns, check, discord, odds, play, run, serve, simulate, why
from dantian.cli.inputs import WRONG_CALL

_DISK_TROUBLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)

app = typer.Typer(
    help="A referee for martial-arts role-play. New here? Try: dantian play",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve.serve)
app.command()(play.play)
app.command()(run.run)
app.command()(check.check)
app.command()(discord.discord)
# `--dice 8` then reaches the command as words, and reads as `dice 8`.
app.command(context_settings={"ignore_unknown_options": True})(odds.odds)
app.command()(simulate.simulate)
app.command()(why.why)
for _command in (
    campaigns.list_,
    campaigns.log,
    campaigns.transcript,
    campaigns.story,
    campaigns.roster,
    campaigns.pack,
    campaigns.export,
    campaigns.import_,
    campaigns.backup,
    campaigns.rename,
    campaigns.delete,
):
    app.command(_command.__name__.rstrip("_"), rich_help_panel="Stored campaigns")(_command)


@app.command("help", hidden=True)
def _help(command: Annotated[str | None, typer.Argument()] = None) -> None:
    app([command, "--help"] if command else ["--help"], prog_name="dantian")


@app.callback(invoke_without_command=True)
def _options(
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        print(f"dantian {__version__}")
        raise typer.Exit


def main() -> None:
    if isinstance(sys.stdout.buffer, io.RawIOBase):
        # Under PYTHONUNBUFFERED, Python lets a write that fell short pass without an error.
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(sys.stdout.buffer), line_buffering=True)
    for stream in (sys.stdout, sys.stderr):
        # Windows pipes default to a code page that lacks arrows and most names.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            app(prog_name="dantian")
        finally:
            sys.stdout.flush()
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # or Python would try the write again as it exits
        if error.errno == errno.EPIPE:  # the reader has had enough
            sys.exit(1)
        if error.errno not in _DISK_TROUBLE:
            raise
        print(f"The output is not complete: {error.strerror}. Write it elsewhere.", file=sys.stderr)
        sys.exit(WRONG_CALL)
