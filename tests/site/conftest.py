import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.site.hosting import SITE, Host, Visitor, phone_with
from tests.web.browsing import chromium

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def playwright():
    if not (SITE.exists() and chromium()):
        assert os.environ.get("DANTIAN_TEST_SITE") != "required", "make site, with Chromium"
        pytest.skip("the site is not tested: install npm and Chromium, or use .ci/run")
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def visited(playwright, tmp_path_factory):
    """The host, and the storage of a phone that has been there once. A first visit is slow."""
    with Host() as host:
        profile = tmp_path_factory.mktemp("phone")
        with phone_with(playwright, profile) as phone:
            Visitor(phone, host).arrive()
        host.first_visit = list(host.sent)
        yield host, profile
        host.shutdown()


@pytest.fixture
def host(visited):
    """It is down, unless a test brings it up."""
    host, _ = visited
    host.is_up, host.changed = False, {}
    return host


@pytest.fixture
def new_phone(playwright, visited, tmp_path_factory):
    with ExitStack() as phones:

        def another(profile=None):
            profile = profile or tmp_path_factory.mktemp("phone") / "copy"
            if not profile.exists():
                shutil.copytree(visited[1], profile)
            return phones.enter_context(phone_with(playwright, profile))

        yield another


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def visitor(phone, host):
    visitor = Visitor(phone, host).arrive()
    yield visitor
    assert visitor.errors == []
