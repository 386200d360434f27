"""The controls, served by `make explore` and moved in a browser."""

import contextlib
import http.client
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from typing import NamedTuple

import psutil
import pytest

from browsing import PHONE, flaws, needs_chromium, watched_page
from helpers import ROOT


def soon(check):
    for _ in range(900):
        if found := check():
            return found
        time.sleep(0.1)
    pytest.fail("it never happened")


class Served(NamedTuple):
    process: psutil.Process
    port: int
    link: str

    def kernels(self):
        found = []
        for child in self.process.children(recursive=True):
            with contextlib.suppress(psutil.NoSuchProcess):
                found += [child] * ("ipykernel_launcher" in child.cmdline())
        return found

    def status(self, path, host):
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        connection.request("GET", path, headers={"Host": host})
        return connection.getresponse().status


@pytest.fixture
def served(tmp_path):
    """The link is the one that a browser is sent to."""
    shutil.copytree(ROOT / "explore", tmp_path / "explore")
    shutil.copy(ROOT / "Makefile", tmp_path)
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\ncp "${1#file://}" part && mv part opened.html\n')
    browser.chmod(0o700)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["make", "explore", "ENV=", f"BIN={sys.prefix}/bin", f"ARGS=--port={port}"]
    env = os.environ | {"BROWSER": str(browser)}
    server = subprocess.Popen(command, cwd=tmp_path, env=env, start_new_session=True)
    try:
        soon((tmp_path / "opened.html").exists)
        link = re.search(r'url=(.*)"', (tmp_path / "opened.html").read_text())[1]
        yield Served(psutil.Process(server.pid), port, link)
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGTERM)
        server.wait()


def test_only_the_person_who_started_it_gets_in(served):
    sockets = [it for child in served.process.children(True) for it in child.net_connections()]
    assert {it.laddr for it in sockets if it.status == "LISTEN"} == {("127.0.0.1", served.port)}
    with_token, ours = served.link[served.link.index("/?") :], f"localhost:{served.port}"
    assert served.status("/", ours) == served.status("/?token=guess", ours) == 302  # to log in
    for host in ("example.test", "localhost.example.test", f"example.test:{served.port}"):
        assert served.status("/", host) == served.status(with_token, host) == 403
    assert not served.kernels()
    assert served.status(with_token, ours) == 200


@needs_chromium
def test_a_table_is_entered_on_a_phone(served, tmp_path):
    from playwright.sync_api import expect

    expect.set_options(timeout=120_000)
    with watched_page(PHONE) as page:

        def enter(label, text):
            field = page.get_by_label(label, exact=True).locator("visible=true")
            field.fill(text)
            field.press("Enter")

        def nothing_is_cut_off():
            boxes = page.locator(".odds, .odds .widget-box:visible, .odds .widget-html:visible")
            return boxes.evaluate_all(
                "all => all.every(it => it.scrollWidth <= it.clientWidth + 2)"
            )

        answer = page.locator("[role=status]:visible")
        page.goto(served.link, timeout=120_000)
        expect(answer).to_contain_text("You face 3 zombies")
        enter("You hold", "bare")
        enter("Zombies", "1")
        expect(answer).to_contain_text(f"die {(91 / 106) ** 2:.1%}")

        page.get_by_role("tab", name="D&D", exact=True).click()
        party = tmp_path / "party.csv"
        party.write_text("name,class,level,hp\nAsh,fighter,3,41\n")
        enter("Type the party", str(party))
        expect(answer).to_contain_text("Ash drops")
        party.write_text("name,class,level,hp\nAsh,fighter,3,41\nElm,bard,2,\n")
        page.get_by_role("textbox", name="Type the party").press("Enter")
        expect(answer).to_contain_text("is likeliest to drop")
        page.get_by_role("button", name="Save settings").click()
        expect(page.locator(".odds pre")).to_contain_text("run dnd_encounter")
        assert "Elm" in (tmp_path / "runs/dnd_encounter.yaml").read_text()
        with page.expect_file_chooser() as asked:
            page.get_by_role("button", name="Upload a party").click()
        asked.value.set_files(ROOT / "examples/our_party.csv")
        expect(page.get_by_role("textbox", name="HP of hero 4")).to_have_value("27")
        enter("Level of hero 1", "0")
        problem = page.locator(".odds-side [role=alert]:visible")
        expect(problem).to_be_in_viewport(ratio=1)
        rows = [page.get_by_role("textbox", name=f"Level of hero {n}") for n in (1, 2)]
        above, at, below = (it.bounding_box()["y"] for it in (rows[0], problem, rows[1]))
        assert above < at < below
        page.get_by_role("button", name="Undo").click()
        expect(page.get_by_role("textbox", name="Level of hero 1")).not_to_have_value("0")
        expect(problem).to_have_count(0)
        enter("Count of monster 1", "20")
        expect(answer).to_contain_text("Against 20 × Ogre, the party")
        expect(page.locator(".odds-glance:visible")).to_contain_text("Against 20 × Ogre")
        expect(page.locator(".odds-glance:visible")).to_be_in_viewport(ratio=1)
        assert nothing_is_cut_off()

        page.get_by_role("tab", name="Dungeon!").click()
        enter("Gold carried", "10,000 gp")
        expect(answer).to_contain_text("rogue with 10,000 gp and no sword: Head home")
        assert nothing_is_cut_off() and flaws(page) == []
        page.emulate_media(color_scheme="dark")
        expect(page.get_by_label("Gold carried")).to_have_css("background-color", "rgb(28, 28, 28)")


@needs_chromium
def test_a_page_leaves_no_kernel_behind_and_says_when_it_is_cut_off(served, tmp_path):
    from playwright.sync_api import expect

    expect.set_options(timeout=120_000)
    # A reload ends the old page's kernel under it. Once the server is killed, whatever was on its
    # way fails, in words that depend on how far it had got.
    killed = False
    with watched_page(allowed="WebSocket|404|Kernel", excused=lambda: killed) as page:
        answer, lost = page.locator("[role=status]"), page.get_by_text("Connection lost")
        page.goto(served.link, timeout=120_000)
        expect(answer).to_be_visible()
        [first] = served.kernels()
        page.get_by_role("textbox", name="Your health").fill("1")
        page.get_by_role("textbox", name="Your health").press("Enter")
        expect(answer).to_contain_text("on 1 health")
        soon(lambda: list(tmp_path.glob("runs/.*.yaml")))
        page.reload(timeout=120_000)
        expect(answer).to_contain_text("on 1 health")
        assert first not in served.kernels() and len(served.kernels()) == 1
        expect(lost).to_be_hidden()

        killed = True
        os.killpg(served.process.pid, signal.SIGTERM)
        expect(lost).to_be_visible()
        assert page.locator("[inert] [role=status]").count() == 1
