"""The site in Chromium, from a host on loopback that compresses with gzip. Run `make site` first.

    python -m benchmarks.browser

A return visit starts a new browser on the first one's storage, with the host down, and opens a
duel. Its time runs from the address to the moves on show. A bare Pyodide is npm's own, loaded in a
worker from the browser's cache. Each figure is the median of five. To slow the processor, the
browser is held to one core that it shares with three busy loops, since Chromium's own throttle
leaves workers alone (Linux only). A move is a page's request to play a line, on the site and on
`dantian serve` in turn.
"""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

from tests.site.hosting import PATH, SITE, Host, Visitor, phone_with
from tests.web.serving import Served

DUEL = "Ren: join pl 1500", "Mara: join pl 2k", "fight", "Ren: punch Mara 1"
LINES = ["Mara: take; punch Ren 1", "Ren: take; punch Mara 1"] * 50
NPMS = SITE.with_name("site-work") / "node_modules/pyodide"
BARE = {
    "bare/index.html": b"<script>w = new Worker('w.js', { type: 'module' });"
    b"w.onmessage = () => (document.title = 'ready')</script>",
    "bare/w.js": b"import { loadPyodide } from './pyodide.mjs';await loadPyodide(); postMessage(1)",
    **{f"bare/{file.name}": file.read_bytes() for file in NPMS.iterdir() if file.is_file()},
}
MOVES = """async ([url, lines, token]) => {
  const times = [], headers = { "Content-Type": "application/json", Authorization: token };
  for (const line of lines) {
    const start = performance.now();
    const answer = await fetch(url, { method: "POST", headers, body: JSON.stringify({ line }) });
    if (!(await answer.json()).ruling) throw new Error(line);
    times.push(performance.now() - start);
    await new Promise((resume) => setTimeout(resume, 150));
  }
  return times;
}"""


@contextmanager
def slowed():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(3)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
        os.sched_setaffinity(0, cores)


def starts(profile, host, bare_host, place):
    ours, bare = [], []
    with sync_playwright() as playwright:
        for _ in range(6):  # the first fills the cache of the bare one
            with phone_with(playwright, profile) as phone:
                start = perf_counter()
                Visitor(phone, host, place).arrive().settle()
                ours.append(perf_counter() - start)
            with phone_with(playwright, profile) as phone:
                start, tab = perf_counter(), phone.new_page()
                tab.goto(f"{bare_host.url}bare/index.html")
                tab.wait_for_function("document.title == 'ready'", timeout=120_000)
                bare.append(perf_counter() - start)
    ours, bare = median(ours[1:]), median(bare[1:])
    return f"{ours:.2f} s, {ours / bare:.2f} times a bare Pyodide's {bare:.2f} s"


def first_visit(profile, host, served):
    with sync_playwright() as playwright, phone_with(playwright, profile) as phone:
        start, visitor = perf_counter(), Visitor(phone, host)
        shown = perf_counter() - start
        visitor.arrive()
        print(
            f"First visit: a page after {shown:.2f} s, ready after {perf_counter() - start:.1f} s"
        )
        print(f"  {sum(size for _, size in host.sent) / 1e6:.2f} MB (target: at most 12)")
        id_ = visitor.ask("POST", "/campaigns", {"game": "ki"})["json"]["id"]
        for line in DUEL:
            visitor.ask("POST", f"/campaigns/{id_}/lines", {"line": line})
        visitor.open(f"/t/{id_}")
        url = f"{PATH}app/api/v1/campaigns/{id_}/lines?html=true"
        ours = median(visitor.page.evaluate(MOVES, [url, LINES, ""]))
        tab, path = phone.new_page(), served.campaign("ki", "\n".join(DUEL))
        tab.goto(f"http://127.0.0.1:{served.port}/join#{served.invite(path, 'gm')['token']}")
        tab.wait_for_selector("#moves .moves")
        asked = [f"/api/v1{path}/lines?html=true", LINES, f"Bearer {served.token}"]
        theirs = median(tab.evaluate(MOVES, asked))
        print(f"A move: {ours:.1f} ms, {ours / theirs:.2f} times the server's {theirs:.1f} ms")
    return f"#/t/{id_}"


def main():
    with ExitStack() as stack:
        profile = stack.enter_context(tempfile.TemporaryDirectory())
        host, bare_host = stack.enter_context(Host()), stack.enter_context(Host())
        bare_host.changed, bare_host.caching = BARE, "max-age=9999"
        with Served(f"{profile}/web.db") as served:
            place = first_visit(profile, host, served)
        host.is_up = False
        print(f"Return visit: {starts(profile, host, bare_host, place)} (target: 2)")
        with slowed():
            print(f"  slowed four times: {starts(profile, host, bare_host, place)}")


if __name__ == "__main__":
    main()
