"""Real Chromium, headless."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}


@contextmanager
def chromium():
    """Playwright's own, or else the system's."""
    with sync_playwright() as playwright:
        own = playwright.chromium.executable_path
        names = ("chromium", "chromium-browser", "google-chrome")
        found = own if Path(own).exists() else next(filter(None, map(shutil.which, names)), None)
        if found is None:
            advice = "there is no Chromium; `playwright install chromium` fetches one"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
        browser = playwright.chromium.launch(executable_path=found)
        try:
            yield browser
        finally:
            browser.close()


def visit(browser, address, faults, **device):
    """A page in its own profile. Script errors, policy violations and foreign requests go to `faults`."""
    page = browser.new_context(**(device or PHONE)).new_page()
    page.set_default_timeout(20_000)
    home = "/".join(address.split("/")[:3]) + "/"
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith(home) or faults.append(request.url))
    page.goto(address)
    return page


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def join(page, name):
    page.get_by_label("Your name").fill(name)
    tap(page, "Join")
