"""Someone at the web table, who only taps."""

import json
import os
import re
import shutil
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

NAME = "table.test"
PHONE = {
    "viewport": {"width": 360, "height": 740},
    "has_touch": True,
    "is_mobile": True,
}
LAPTOP = {"viewport": {"width": 1360, "height": 820}}
BROKEN_WORDS = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
  const isFolded = (part) => part && (part.offsetWidth === 1 || isFolded(part.parentElement));
  for (let text; (text = texts.nextNode()); ) {
    const holder = text.parentElement;
    if (holder.closest("code, textarea, .unseen") || isFolded(holder)) continue;
    for (const { 0: word, index } of text.data.matchAll(/\\b[A-Za-z]{2,15}\\b/g)) {
      const range = new Range();
      range.setStart(text, index + 1);
      range.setEnd(text, index + word.length);
      const ends = [...range.getClientRects()].map((box) => box.top);
      if (Math.max(...ends) - Math.min(...ends) > 8) broken.push(word);
    }
  }
  return broken;
}"""


not_in_firefox = pytest.mark.skipif(
    os.environ.get("DANTIAN_TEST_BROWSER") == "firefox",
    reason="its driver keeps no download and counts no clicks, even on a bare page",
)


def chromium():
    """The first opens a page several times as fast, since it draws no window around it."""
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, names)), None)


class Person:
    def __init__(self, browser, served, token, phone=False, dark=False, by_link=False):
        self.url = f"http://{NAME}:{served.port}"
        scheme = "dark" if dark else "light"
        context = browser.new_context(
            **(PHONE if phone else LAPTOP), color_scheme=scheme, reduced_motion="reduce"
        )
        context.set_default_timeout(15_000)
        self.page, self.errors = context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on(
            "console", lambda m: "Content Security" in m.text and self.errors.append(m.text)
        )
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.sheet = self.page.locator("#sheet")
        if token and by_link:
            self.open(f"/join#{token}")
            self.page.wait_for_url(lambda url: "/join" not in url)
        elif token:
            self._sit_down(served, token)

    def _sit_down(self, served, token):
        """Takes a link's cookie without loading its pages. The owner has yet to open any."""
        with closing(HTTPConnection("127.0.0.1", served.port)) as server:
            headers = {"Content-Type": "application/json"}
            server.request("POST", "/api/v1/session", json.dumps({"token": token}), headers)
            answer = server.getresponse()
            (cookie,) = SimpleCookie(answer.headers["Set-Cookie"]).values()
            page = json.load(answer)["page"]
        kept = {"name": cookie.key, "value": cookie.value, "httpOnly": True, "url": self.url}
        self.page.context.add_cookies([kept])
        if page != "/":
            self.open(page.removesuffix("/story"))

    def open(self, path):
        self.page.goto(self.url + path.replace("/campaigns/", "/t/"))

    def press(self, name, within="body"):
        """Presses the button whose name begins so."""
        named = re.compile("^" + re.escape(name), re.IGNORECASE)
        self.page.locator(within).get_by_role("button", name=named).first.click()

    def option(self, label):
        named = re.compile(f"^{re.escape(label)}$")
        self.page.locator(
            "#moves [data-option]", has=self.page.locator("b", has_text=named)
        ).first.click()

    def pick(self, *values):
        for value in values:
            self.sheet.locator(f'input[value="{value}"]').first.check()

    def fill(self, **values):
        for name, value in values.items():
            self.sheet.get_by_label(name.replace("_", " "), exact=True).fill(value)

    def wait_for_preview(self):
        expect(self.sheet.locator(".preview")).to_have_attribute("aria-busy", "false")

    def previewed(self):
        """The line of the open form, once its preview is on show."""
        self.wait_for_preview()
        ruling = self.sheet.locator(".preview > .ruling")
        expect(ruling).to_be_attached()
        return ruling.get_attribute("data-said")

    def choose_what_is_needed(self, chance):
        """Fills in what the open form asks for, as someone might who does not care."""
        form = self.sheet.locator("form")
        for name in json.loads(form.get_attribute("data-needs") or "[]"):
            controls = form.locator(f'[name="{name}"]')
            is_set = form.evaluate("(form, name) => new FormData(form).get(name)", name)
            if is_set or not controls.first.is_visible():
                continue
            if controls.first.get_attribute("type"):
                controls.nth(chance.randrange(controls.count())).check()
            else:
                controls.first.fill("1")

    def join(self, name, within="#moves", **values):
        self.page.locator(f'{within} [data-form="join"]').click()
        self.sheet.get_by_label("Name", exact=True).fill(name)
        self.fill(**values)
        self.commit(name)

    def commit(self, preview=""):
        """Reads the preview, does it, and waits until the table shows it."""
        expect(self.sheet.locator(".preview")).to_contain_text(preview)
        self.previewed()
        version = self.page.get_attribute("body", "data-version")
        self.sheet.locator(".commit .primary").click()
        expect(self.page.locator("body")).not_to_have_attribute("data-version", version)
        expect(self.sheet).to_be_hidden()
        self.settle()

    def type(self, line):
        """Types a line in the bar, and does not send it."""
        self.page.locator("html:not([data-starting]) h1").click()
        self.page.keyboard.press("/")
        self.page.locator("#line").fill(line)

    def settle(self):
        expect(self.page.locator("#moves .moves")).to_be_attached()
        expect(self.page.locator("#moves")).not_to_have_attribute("aria-busy", "true")

    def move(self, label, *values, preview=""):
        self.option(label)
        self.pick(*values)
        self.commit(preview)

    def speak_for(self, name):
        self.press(name, ".speakers")
        expect(self.page.locator('.speakers [aria-pressed="true"]')).to_contain_text(name)
        self.settle()

    def sees(self, text, where="#log"):
        expect(self.page.locator(where)).to_contain_text(text)

    def check_access(self):
        """Nothing sticks out sideways, no word is broken, and axe finds nothing serious."""
        broken = self.page.evaluate(BROKEN_WORDS)
        assert not broken, broken
        assert (
            self.page.evaluate("document.documentElement.scrollWidth")
            <= self.page.viewport_size["width"]
        )
        found = Axe().run(self.page).response["violations"]
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        assert not serious, [
            (v["id"], v["nodes"][0]["html"], v["nodes"][0]["failureSummary"]) for v in serious
        ]
