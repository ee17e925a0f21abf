"""Makes the database and the exports that every later release must open.

    python -m tests.campaigns.make_samples

Once a release is out, its samples are never made again: the next format gets a folder of its own.
"""

import shutil
import tempfile
from pathlib import Path

from dantian.campaigns import Campaigns
from dantian.files.exports import VERSION
from dantian.table.script import numbered_lines
from tests.support import SCRIPTS

SAMPLES = Path(__file__).parent / "samples"
FOLDER = SAMPLES / str(VERSION)
SCRIPT_OF = {"ki": "ki-power.txt", "lone-wolf": "lone-wolf-fight.txt", "ichih": "ichih-yan.txt"}


def lines_of(game):
    """A script's lines up to its last run of `expect` lines, and that run."""
    script = (SCRIPTS / SCRIPT_OF[game]).read_text(encoding="utf-8")
    lines = [line for _, line in numbered_lines(script) if not line.startswith("expect refused")]
    while not lines[-1].startswith("expect"):
        lines.pop()
    start = 1 + max(n for n, line in enumerate(lines) if not line.startswith("expect"))
    return lines[:start], lines[start:]


def _build(store, game):
    campaign = store.create(game, game)
    for number, line in enumerate(lines_of(game)[0]):
        campaign.play(line, seed=1, request=f"line-{number}", narration="Dust rises.")
    name = next(iter(campaign.table().state.cast.values())).name
    campaign.invite("player", "Player One", [name])
    for line in (f"hide {name}", "undo", f"hide {name} figures", "veto because it is a sample"):
        campaign.play(line)
    campaign.play(f"amend line {campaign.play(f'hide {name}').number} to reveal {name}")
    campaign.notes.put("sample", {"lines": [2, 3]})
    return campaign


def main():
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch, Campaigns(Path(scratch) / "store.db") as store:
        for game in SCRIPT_OF:
            (FOLDER / f"{game}.json").write_bytes(_build(store, game).export().encode())
        store.backup(FOLDER / "store.db")


if __name__ == "__main__":
    main()
