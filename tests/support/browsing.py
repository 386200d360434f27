"""Browsers, for the tests that look at pages as a reader would."""

import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
needs_chromium = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="no chromium on PATH"
)
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
needs_firefox = pytest.mark.skipif(
    not FIREFOX and not os.environ.get("CI"), reason="no firefox on PATH"
)
DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 390, "height": 800}

FLAWS = Path(__file__).with_name("flaws.js").read_text()


def flaws(page):
    """On a dark phone, and then on a light desktop."""
    found = []
    page.add_style_tag(content="* { transition: none !important; }")
    for viewport, scheme in [(PHONE, "dark"), (DESKTOP, "light")]:
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=scheme)
        found += page.evaluate(FLAWS)
    return found


def in_firefox(file, expression, folder):
    """The value of some JavaScript on a page. Playwright drives only its own build of Firefox."""
    settings = ["browser.dom.window.dump.enabled", "network.dns.disabled"]
    (folder / "user.js").write_text("".join(f'user_pref("{it}", true);\n' for it in settings))
    script = f'addEventListener("load", () => dump(`FOUND ${{JSON.stringify({expression})}}\\n`))'
    page = folder / "page.html"
    page.write_text(f"{file.read_text()}<script>{script}</script>")
    command = [FIREFOX, "--headless", "--profile", folder, "--screenshot", folder / "page.png"]
    env = os.environ | {"HOME": str(folder)}
    said = subprocess.check_output([*command, page.as_uri()], env=env, text=True, timeout=120)
    return json.loads(re.search("FOUND (.*)", said)[1])


@contextmanager
def watched_page(viewport=DESKTOP, allowed="$^", excused=lambda: False):
    """A page that fails the test on any error, or on any request that would leave this machine.

    An error may be `allowed` by its words, or come while the page is `excused`.
    """
    from playwright.sync_api import sync_playwright

    assert CHROMIUM
    problems = []

    def note(error):
        if not (excused() or re.search(allowed, error)):
            problems.append(error)

    def guard(route):
        if urlsplit(route.request.url).hostname in {None, "127.0.0.1", "localhost"}:
            route.continue_()
        else:
            problems.append(f"request to {route.request.url}")
            route.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport=viewport)
        page.route("**/*", guard)
        page.on("console", lambda m: m.type == "error" and note(f"{m.text} {m.location}"))
        page.on("pageerror", lambda error: note(str(error)))
        yield page
        browser.close()
    assert not problems, "\n".join(problems)
