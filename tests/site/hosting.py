"""The built site on a plain static host, under a sub-path, and someone who visits it."""

import gzip
import json
import threading
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.support import ROOT
from tests.web.browsing import PHONE, Person, chromium

SITE = ROOT / "dist" / "site"
PATH = "/some/where/"


@cache
def compressed(data):
    return gzip.compress(data)


class Host(ThreadingHTTPServer):
    """It sends no special header, and compresses with gzip. `changed` files stand in."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Files)
        self.url = f"http://127.0.0.1:{self.server_port}{PATH}"
        self.changed, self.sent, self.is_up, self.caching = {}, [], True, "no-cache"
        threading.Thread(target=self.serve_forever, daemon=True).start()


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        name = self.path.removeprefix(PATH) or "index.html"
        if not self.server.is_up:
            return
        if name.startswith("/") or not (name in self.server.changed or (SITE / name).is_file()):
            self.server.sent.append((self.path, 0))
            self.send_error(404)
            return
        body = compressed(self.server.changed.get(name) or (SITE / name).read_bytes())
        self.server.sent.append((name, len(body)))
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(name))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Cache-Control", self.server.caching)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def phone_with(playwright, profile):
    """A browser that keeps its storage in that folder. It can reach nothing but loopback."""
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    phone = playwright.chromium.launch_persistent_context(
        profile, executable_path=chromium(), args=flags, reduced_motion="reduce", **PHONE
    )
    phone.set_default_timeout(30_000)
    return phone


class Visitor(Person):
    """One tab. Its `page` is the frame that shows the table's own pages."""

    def __init__(self, phone, host, place=""):
        self.tab, self.errors = phone.new_page(), []
        self.tab.on("pageerror", lambda error: self.errors.append(str(error)))
        self.tab.on("dialog", lambda dialog: dialog.accept())
        self.tab.goto(host.url + place)

    def arrive(self):
        self.tab.locator("main").wait_for(state="hidden", timeout=300_000)
        self.page = self.tab.locator("iframe").element_handle().content_frame()
        self.sheet = self.page.locator("#sheet")
        return self

    def check_access(self):
        """The frame's own page, with the shell's viewport."""
        self.page.viewport_size = self.tab.viewport_size
        super().check_access()

    def open(self, path):
        self.page.goto(self.tab.url.partition("#")[0] + "app" + path.replace("/campaigns/", "/t/"))

    def ask(self, method, path, body=None):
        """The API, as the page reaches it."""
        return self.page.evaluate(
            """async ([method, url, json]) => {
              const [headers, body] = [{ "Content-Type": "application/json" }, json];
              const answer = await fetch(url, { method, headers, body });
              return { status: answer.status, json: await answer.json() };
            }""",
            [method, f"{PATH}app/api/v1{path}", body and json.dumps(body)],
        )
