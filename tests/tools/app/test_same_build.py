"""The same build on any processor: last digits reach no committed file."""

import base64
import io
import json
import re

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from helpers import ROOT
from tabletop_odds.dnd import plots
from tabletop_odds.study import saving
from tabletop_tools.app.build import same_result
from tabletop_tools.lnoe import plots as weapon_plots


@pytest.mark.parametrize(
    ("name", "draw"),
    [
        ("dnd_duel/final_damage", lambda table: plots.final_damage(table, "Losses")),
        ("lnoe_weapons/rules", weapon_plots.rules),
    ],
)
def test_last_digits_change_no_figure(name, draw):
    table = pd.read_csv(ROOT / f"data/results/{name}.csv")
    floats = table.select_dtypes(float)
    noise = np.random.default_rng(1).normal(0, 1e-15, floats.shape)
    shaken = table.assign(**(floats + noise))
    for kind in ("png", "svg"):
        assert saving.figure_bytes(draw(table), kind) == saving.figure_bytes(draw(shaken), kind)


def test_svg_ids_are_numbered_and_still_lead_somewhere():
    for file in (ROOT / "figures").glob("*/*.svg"):
        svg = file.read_text()
        used = set(re.findall(r'(?:url\(|href=")#(\w+)', svg))
        assert used and used <= set(re.findall(r' id="(id\d+)"', svg)), file.name


@pytest.mark.parametrize(
    ("new", "same"),
    [
        (b"a,0.123456789013\n", True),
        (b"a,0.1234567\n", False),
        (b"b,0.123456789012\n", False),
        (b"", False),
    ],
)
def test_only_a_tables_last_digits_are_forgiven(new, same):
    assert same_result(".csv", b"a,0.123456789012\n", new) == same


def picture(level, size=4):
    image, buffer = Image.new("L", (size, size), 100), io.BytesIO()
    image.putpixel((1, 1), level)
    image.save(buffer, "png")
    return buffer.getvalue()


def notebook(png, words="42%"):
    data = {"image/png": base64.b64encode(png).decode(), "text/plain": words}
    return json.dumps({"cells": [{"outputs": [{"data": data}]}]}).encode()


@pytest.mark.parametrize(
    ("old", "same"),
    [
        (picture(99), True),
        (picture(101), True),
        (picture(102), False),
        (picture(100, size=5), False),
        (b"damaged", False),
    ],
    ids=range(5),
)
def test_only_one_level_of_a_pixel_is_forgiven(old, same):
    assert same_result(".png", old, picture(100)) == same
    assert same_result(".ipynb", notebook(old), notebook(picture(100))) == same
    assert not same_result(".ipynb", notebook(old, "43%"), notebook(picture(100)))
