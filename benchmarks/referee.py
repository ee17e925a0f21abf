"""How fast `dantian run` is, as whole processes with their output piped.

The script is ki-duel.txt with its fight repeated. Each figure is the best of several runs, and the
rate includes start-up. Start-up is set against a script that imports Typer and Rich's console and
defines one pydantic model, in alternating runs. Dantian is compiled to bytecode first, as pip does
when it installs a package, and did for the baseline's libraries.
"""

import compileall
import subprocess
import sys
import time
from pathlib import Path

import dantian

DUEL = (Path(__file__).parent.parent / "examples/scripts/ki-duel.txt").read_text(encoding="utf-8")
RUN = [sys.executable, "-m", "dantian", "run", "-"]
BASELINE = "import typer, rich.console, pydantic\nclass Model(pydantic.BaseModel):\n    x: int"


def seconds(command: list[str], text: str = "") -> float:
    start = time.perf_counter()
    subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=True)
    return time.perf_counter() - start


def repeated(fights: int) -> tuple[str, int]:
    lines = [line for line in DUEL.splitlines() if line and not line.startswith("#")]
    start = lines.index("fight")
    script = lines[:start] + lines[start:] * fights
    return "\n".join(script), len(script)


def main() -> None:
    compileall.compile_dir(Path(dantian.__file__).parent, quiet=1)
    (short, count), (long, long_count) = repeated(200), repeated(2000)
    brief = min(seconds(RUN, short) for _ in range(3))
    lengthy = min(seconds(RUN, long) for _ in range(2))
    print(f"{count:,} lines: {count / brief:,.0f} a second (target: 3,000)")
    print(f"{long_count:,} lines take {lengthy / brief:.1f} times as long (target: at most 12)")
    pairs = [(seconds(RUN, DUEL), seconds([sys.executable, "-c", BASELINE])) for _ in range(15)]
    ours, theirs = map(min, zip(*pairs, strict=True))
    print(
        f"ki-duel.txt: {ours:.3f} s, {ours / theirs:.2f} times {theirs:.3f} s (target: at most 1.6)"
    )


if __name__ == "__main__":
    main()
