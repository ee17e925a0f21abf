"""How the time of a thread audit grows with the thread.

Each thread is a Ki duel of real moves, prose, quotations and totals, saved as plain text, as a
forum page and as DiscordChatExporter's JSON. The faulty one has an illegal move in every tenth
post. Each figure is the processor time of `audit`, or of `keep` on a new SQLite file, for 1,000
and 10,000 posts; growth is linear if the second is about ten times the first. The hostile files
repeat one unfinished piece of markup 10,000 and 100,000 times.
"""

import json
import tempfile
import time
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path

from dantian.campaigns import Campaigns
from dantian.posts.audit import Options, audit

Posts = list[tuple[str, str]]
PROSE = "The tiles crack underfoot, and the rain hisses on the light between their hands. " * 4
HOSTILE = (
    "[[",
    "[[ a ]",
    "[quote]",
    "[/quote]",
    "[quote=",
    "<div><a ",
    "<!--",
    "<div>",
    "> ",
    "\n",
)


def duel(length: int, *, faulty: bool = False) -> Posts:
    posts = [("gm1", "[[ game ki ]] [[ Ren: join pl 1500 ]] [[ Mara: join pl 2000 ]]")]
    while len(posts) < length:
        posts.append(("gm1", "[[ fight ]]"))
        for turn in range(9):
            author, me, foe, full = (
                ("player1", "Ren", "Mara", 6000),
                ("player2", "Mara", "Ren", 8000),
            )[turn % 2]
            amount = 500 if faulty and turn == 8 else 100
            line = f"{me}: {'take; ' * bool(turn)}blast {foe} {amount}"
            total = f"expect {me}: stamina {full - turn // 2 * 100 - amount}"
            text = f"[quote]{PROSE}[[ {line} ]][/quote]\n{len(posts)} {PROSE}"
            posts.append((author, f"{text}\n[[ {line} ]] [[ {total} ]]"))
    return posts[:length]


def as_text(posts: Posts) -> str:
    return "\n\n".join(text for _, text in posts)


def as_page(posts: Posts) -> str:
    return "<html><body>" + "".join(
        f'<div class="post" id="p{n}"><a class="username">{author}</a>'
        f'<div class="content">{escape(text)}</div></div>'
        for n, (author, text) in enumerate(posts)
    )


def as_json(posts: Posts) -> str:
    messages = [
        {"id": str(n), "author": {"name": author}, "content": text}
        for n, (author, text) in enumerate(posts)
    ]
    return json.dumps({"messages": messages})


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def audited(save: Callable[[Posts], str], length: int, *, faulty: bool = False) -> float:
    data = save(duel(length, faulty=faulty)).encode()

    def work() -> None:
        report = audit(data)
        assert (report.posts, len(report.faults)) == (length, (length - 1) // 10 * faulty)

    return seconds(work)


def kept(length: int) -> float:
    """Storing a thread with no ids, and then knowing every post of it again."""
    from dantian.posts.saving import keep  # beside.py loads this file under other releases too

    data = as_text(duel(length))
    with tempfile.TemporaryDirectory() as folder, Campaigns(Path(folder) / "db") as store:

        def work() -> None:
            assert keep(store, "Duel", data, Options()).stored == length
            assert keep(store, "Duel", data, Options()).report.known == length

        return seconds(work)


def main() -> None:
    audited(as_text, 10)
    cases: dict[str, Callable[[int], float]] = {
        "plain text": partial(audited, as_text),
        "forum page": partial(audited, as_page),
        "Discord JSON": partial(audited, as_json),
        "with faults": partial(audited, as_text, faulty=True),
        "into a campaign, twice": kept,
    }
    for name, measure in cases.items():
        short, long = measure(1_000), measure(10_000)
        print(f"{name}: 10,000 posts in {long:.2f} s, {long / short:.1f} times 1,000 (target: 10)")
    for piece in HOSTILE:
        short, long = (seconds(partial(audit, piece * count)) for count in (10_000, 100_000))
        print(f"{piece!r} × 100,000: {long:.2f} s, {long / short:.1f} times 10,000 (target: 10)")


if __name__ == "__main__":
    main()
