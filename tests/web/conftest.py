import os
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.browsing import NAME, Person, chromium
from tests.web.relay import Relay
from tests.web.serving import Served

expect.set_options(timeout=12_000)


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    with Served(str(tmp_path_factory.mktemp("web") / "web.db"), "--allow-host", NAME) as served:
        yield served


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        wanted = os.environ.get("DANTIAN_TEST_BROWSER")
        yield _firefox(playwright) if wanted == "firefox" else _chromium(playwright)


def _firefox(playwright):
    local = {"network.dns.forceResolve": "127.0.0.1", "network.proxy.type": 0}
    return playwright.firefox.launch(
        channel="moz-firefox", executable_path=shutil.which("firefox-esr"), firefox_user_prefs=local
    )


def _chromium(playwright):
    program = chromium()
    if program is None:
        assert os.environ.get("DANTIAN_TEST_BROWSER") != "required", "Chromium is missing"
        pytest.skip("the pages are not tested in a browser: install Chromium, or use .ci/run")
    # A name other than localhost makes the page an insecure context, as it is on a phone.
    flags = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
    return playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def person(browser, served):
    """Opens a link in a browser of someone's own."""
    people = []

    def arrive(token=None, server=served, **how):
        people.append(Person(browser, server, token, **how))
        return people[-1]

    yield arrive
    for each in people:
        each.page.context.close()
    # Firefox counts a socket that a relay refuses as the page's own error.
    errors = (error for each in people for error in each.errors)
    assert [error for error in errors if not error.startswith("Firefox can’t establish")] == []


@pytest.fixture
def relay(served):
    with closing(Relay(served)) as relay:
        yield relay
