"""Files that users may have saved. Add to tests/saved/; never edit what is there."""

import pytest
import yaml

from helpers import ROOT
from tabletop_odds.inputs.files import parse_yaml
from tabletop_tools.app import catalogue, runner

FILES = sorted(
    file
    for folder in ("examples", "tests/saved")
    for file in (ROOT / folder).rglob("*.yaml")
    if file.read_text().startswith("# tabletop-odds run")
)


@pytest.mark.parametrize("file", FILES, ids=lambda file: str(file.relative_to(ROOT)))
def test_a_parameter_file_opens_whole(file):
    notebook = catalogue.find(file.read_text().split()[3])
    parameters = notebook.validate(runner.gather([file], []))
    assert parameters != notebook.validate({})
    assert (
        notebook.validate(parse_yaml(runner.parameter_file(notebook.name, parameters.in_full())))
        == parameters
    )


def within(saved, now):
    """Whether every saved value is still there. Later releases may add fields."""
    if isinstance(saved, dict):
        return all(name in now and within(value, now[name]) for name, value in saved.items())
    if isinstance(saved, list):
        return len(saved) == len(now) and all(map(within, saved, now))
    return now in (saved, str(saved))


@pytest.mark.parametrize(
    "file", [f for f in FILES if f.stem in catalogue.names()], ids=lambda f: f.stem
)
def test_a_runs_saved_parameters_keep_every_value(file):
    parameters = catalogue.find(file.stem).validate(runner.gather([file], []))
    assert within(yaml.safe_load(file.read_text()), parameters.model_dump(mode="json"))
