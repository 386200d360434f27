"""Files that users may have saved. Add to tests/saved/; never edit what is there."""

import pytest

from helpers import ROOT
from tabletop_odds.study import catalogue, runner
from tabletop_odds.study.reading import parse_yaml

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
        notebook.validate(parse_yaml(runner.parameter_file(notebook.name, parameters)))
        == parameters
    )
