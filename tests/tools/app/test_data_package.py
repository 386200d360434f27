"""The data dictionary says what the committed files hold."""

import csv
import json

import pandas as pd
import pytest
import yaml

from helpers import ROOT
from tabletop_tools.app import data_package

RESULTS = ROOT / "data/results"
PACKAGE = json.loads(data_package.FILE.read_text())
READERS = {"integer": int, "number": float, "boolean": ["False", "True"].index, "string": str}


def test_it_is_current_and_has_every_file():
    assert data_package.describe() == PACKAGE
    assert {RESULTS / it["path"] for it in PACKAGE["resources"]} == set(RESULTS.rglob("*.csv"))


@pytest.mark.parametrize("resource", PACKAGE["resources"], ids=lambda it: it["path"])
def test_every_column_is_explained_and_holds_what_it_says(resource):
    with (RESULTS / resource["path"]).open(encoding="utf-8") as file:
        columns = list(zip(*csv.reader(file), strict=True))
    assert resource["description"]
    for field, (name, *cells) in zip(resource["schema"]["fields"], columns, strict=True):
        assert field["name"] == name and field["description"], name
        values = [READERS[field["type"]](cell) for cell in cells if cell]
        assert bool(field.get("unit")) == (field["type"] in {"integer", "number"}), name
        if field["type"] == "string" and values:
            assert pd.to_numeric(pd.Series(values), errors="coerce").isna().any(), name
        if field.get("unit") == "chance":  # a straight line may pass 1, and an error be negative
            assert all(abs(value) < 2 for value in values), name


def test_a_column_of_numbers_is_never_taken_for_text():
    dictionary = yaml.safe_load((ROOT / "data/dictionary.yaml").read_text())
    entries = [entry for scope in dictionary.values() for entry in scope.values()]
    words = {entry.removeprefix("text | ") for entry in entries if entry.startswith("text | ")}
    fields = [field for it in PACKAGE["resources"] for field in it["schema"]["fields"]]
    assert {it["description"] for it in fields if it["type"] == "string"} <= words


def test_the_ledgers_numbers_can_be_compared():
    ledger = pd.read_csv(RESULTS / "claims.csv").set_index("claim")
    assert ledger.computed.isna().equals(ledger.computed_text.notna())
    gap = ledger.computed - ledger.published_value
    assert gap["one zombie wounds"] == pytest.approx(91 / 216 - 0.42)


def test_the_citation_names_the_three_articles():
    cited = yaml.safe_load((ROOT / "CITATION.cff").read_text())["references"]
    articles = pd.read_csv(ROOT / "data/published/articles.csv", keep_default_na=False)
    for reference, (_, citation, url) in zip(cited, articles.to_numpy(), strict=True):
        assert " ".join(reference["authors"][0].values()) in citation
        assert reference.get("url", "") == url
