"""The controls, served by `make explore` and moved in a browser."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest

from browsing import needs_chromium, watched_page
from helpers import ROOT
from tabletop_odds import dnd
from tabletop_odds.running import catalogue, runner

pytestmark = needs_chromium


@pytest.fixture
def address(tmp_path):
    shutil.copytree(ROOT / "explore", tmp_path / "explore")
    shutil.copy(ROOT / "Makefile", tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        "make",
        "explore",
        "ENV=",
        f"BIN={sys.prefix}/bin",
        f"ARGS=--no-browser --port={port}",
    ]
    server = subprocess.Popen(command, cwd=tmp_path, start_new_session=True)
    try:
        for _ in range(600):
            children = psutil.Process(server.pid).children(recursive=True)
            if listening := {
                c.laddr
                for child in children
                for c in child.net_connections()
                if c.status == "LISTEN"
            }:
                break
            time.sleep(0.1)
        assert listening == {("127.0.0.1", port)}
        yield f"http://127.0.0.1:{port}/"
    finally:
        os.killpg(server.pid, signal.SIGTERM)
        server.wait()


def test_moving_a_control_changes_the_answer(address, tmp_path):
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    with watched_page() as page:

        def control(label):
            return page.locator(
                ".widget-inline-hbox:visible", has=page.get_by_text(label, exact=True)
            )

        def enter(label, text):
            field = control(label).locator("input, .widget-readout")
            field.fill(text)
            field.press("Enter")

        answer, problem = (
            page.locator("[role=status]:visible"),
            page.locator("p[role=alert]:visible"),
        )
        page.goto(address, timeout=90_000)
        expect(answer).to_contain_text("wounded 42.1%")
        enter("Hero dice", "3")
        expect(answer).to_contain_text(f"wounded {441 / 1296:.1%}")
        control("Weapon").locator("select").select_option(label="chainsaw")
        expect(answer).to_contain_text(f"wounded {2275 / 7776:.1%}")
        page.locator("button:visible", has_text="Save settings").click()
        expect(page.locator("[role=note]:visible")).to_contain_text(
            "tabletop-odds run lnoe_weapons"
        )
        saved = catalogue.find("lnoe_weapons").validate(
            runner.gather([tmp_path / "runs/lnoe_weapons.yaml"], [])
        )
        assert (saved.loadouts[0], saved.hero_dice) == ("chainsaw", (3,))

        page.get_by_role("tab", name="D&D").click()
        enter("Search", "owlbeer")
        expect(problem).to_contain_text("Did you mean 'owlbear'")
        enter("Search", "black bear")
        fight = dnd.encounter("fighter 3, cleric 3, rogue 3, wizard 3", "3 black bears")
        expect(answer).to_contain_text(f"loses {fight.damage_share:.0%}")

        page.get_by_role("tab", name="Dungeon!").click()
        expect(answer).to_contain_text("level 2: 533 gp")
        enter("Gold carried", "15000")
        expect(problem).to_contain_text("A rogue wins with 10,000 gp")
        control("Class").locator("select").select_option(label="fighter")
        enter("Gold carried", "0")
        expect(answer).to_contain_text("level 3")
