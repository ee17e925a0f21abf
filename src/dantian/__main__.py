"""Starts the `dantian` command."""

import atexit
import gc


def main() -> None:
    # Importing makes many objects that last and little garbage, and so does a growing log.
    # Collecting at Python's usual pace would cost a fifth of a short run.
    gc.set_threshold(200_000, 2, 10)
    atexit.register(gc.freeze)
    from dantian.cli import main as cli

    cli.main()


if __name__ == "__main__":
    main()
