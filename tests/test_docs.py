"""The manual's commands, run as written. The slowest examples are only checked."""

import re
import shlex
import shutil
import sys

import pytest

from helpers import ROOT, printed, succeed
from tabletop_tools.app import catalogue, runner
from tabletop_tools.app import command as cli

PAGES = [ROOT / "README.md", ROOT / "notebooks/README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        b
        for page in PAGES
        for b in re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)
    ]


RUNNABLE = sorted(
    {b for b in blocks("sh") if b.startswith(("tabletop-odds", "papermill", "make run"))}
)


GUIDE = re.findall(r"^\|.*\? \| `(.*)` \|$", (ROOT / "docs/rerunning.md").read_text(), re.M)


@pytest.mark.parametrize("command", GUIDE)
def test_the_guide_by_question(tmp_path, monkeypatch, command):
    name, *words = shlex.split(command)
    if re.search("encounter|difficulty|standoff|strategy|race", name):  # Other tests run these.
        monkeypatch.chdir(ROOT)
        options = cli.run.make_context("run", [name, *words]).params
        notebook, given = catalogue.find(name), runner.gather(options["files"], options["pairs"])
        assert notebook.validate(given) != notebook.validate({})
    else:
        assert "Warning" not in printed("run", name, *words, "--out", tmp_path)


def test_the_guide_has_every_example():
    assert all(file.name in " ".join(GUIDE) for file in (ROOT / "examples").glob("*.yaml"))


@pytest.mark.parametrize("block", RUNNABLE, ids=lambda block: block[:60])
def test_commands(tmp_path, block):
    for name in ("examples", "notebooks"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "Makefile", tmp_path)
    for line in block.replace("\\\n", " ").splitlines():
        words = shlex.split(line, comments=True)
        this_environment = ["ENV=", f"BIN={sys.prefix}/bin"] if words[0] == "make" else []
        if words[0] == "tabletop-odds":
            said = printed(*words[1:], cwd=tmp_path)
        else:
            said = succeed(*words, *this_environment, cwd=tmp_path)
        assert said or (tmp_path / "out.ipynb").exists()


@pytest.mark.parametrize("block", blocks("pycon"), ids=lambda block: block[:60])
def test_python_sessions(tmp_path, block):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "session.txt").write_text(block)
    loosely = "-oNORMALIZE_WHITESPACE"
    assert succeed(sys.executable, "-m", "doctest", loosely, "session.txt", cwd=tmp_path) == ""


def test_make_targets_exist():
    named = {
        t
        for page in PAGES
        for t in re.findall(r"(?:^|`)make ([a-z_]+)[\s`]", page.read_text(), re.M)
    }
    listed = re.findall(r"^make (\w+)", succeed("make", "help"), re.M)
    assert named <= {*listed, *catalogue.names()}


def test_the_map_names_every_folder_and_only_real_files():
    page = (ROOT / "docs/developing.md").read_text()
    named = set(re.findall(r"`(\w+/[\w/]*(?:\.py)?)`", page))
    packages = [ROOT / "analysis" / name for name in ("tabletop_odds", "tabletop_tools")]
    for path in named:
        assert any((home / path).exists() for home in (*packages, ROOT, ROOT / "analysis")), path
    for package in packages:
        for marker in package.glob("*/**/__init__.py"):
            assert f"{marker.parent.relative_to(package)}/" in named


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
