"""A real browser on a live server. A test fails if a page raises an error or breaks the security policy."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

NO_BROWSER = "BROWSER TESTS NOT RUN: put Chromium on PATH, or run `playwright install chromium`."
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
PATIENCE_MS = 30_000


@pytest.fixture(scope="session")
def playwright():
    # Playwright keeps an event loop running in this thread, which Django mistakes for asynchronous code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as driver:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    path = shutil.which("chromium") or shutil.which("chromium-browser") or playwright.chromium.executable_path
    if not Path(path).exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    expect.set_options(timeout=PATIENCE_MS)
    with playwright.chromium.launch(executable_path=path, args=OFFLINE) as chromium:
        yield chromium


@pytest.fixture
def open_page(live_server, home, browser):
    """Opens a page in a fresh profile. Takes the options of Playwright's `new_context`."""
    contexts, problems = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def opened(**options):
        context = browser.new_context(base_url=live_server.url, reduced_motion="reduce", **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", note_violation)
        context.on("weberror", lambda failure: problems.append(str(failure.error)))
        return context.new_page()

    yield opened
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def plain_page(open_page):
    """A page without JavaScript."""
    return open_page(java_script_enabled=False)
