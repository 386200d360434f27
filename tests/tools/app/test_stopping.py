"""A run that is stopped, or cannot be delivered, leaves the earlier one whole and nothing else."""

import os
import signal
import subprocess
import time

import psutil
import pytest

from helpers import BIN, snapshot
from tabletop_odds import InputError
from tabletop_odds.study import saving
from tabletop_tools.app import output_folder


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGHUP, signal.SIGTERM])
def test_a_stop_ends_the_workers_quietly(tmp_path, stop):
    command = subprocess.Popen(
        [BIN / "tabletop-odds", "run", "dungeon_strategy", "-p", "games", "100000"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),  # even if the tests ignore it
    )
    family = []
    try:
        for _ in range(600):
            family = psutil.Process(command.pid).children(recursive=True)
            if sum(sum(member.cpu_times()[:2]) for member in family) > 3:  # into the search
                break
            time.sleep(0.1)
        os.killpg(command.pid, stop)
        assert command.communicate(timeout=60)[1].strip() == "Aborted!"
        psutil.wait_procs(family, timeout=5)
        assert family and not list(filter(alive, family))
        assert command.returncode and not list((tmp_path / "runs").iterdir())
    finally:
        command.kill()
        for member in filter(alive, family):
            member.kill()


def deliver(out, content):
    out.mkdir(exist_ok=True)
    with output_folder.staging(out) as staged:
        for name in ("report.html", "figures/a.png", "tables/a.csv", f"tables/{content}.csv"):
            saving.write(staged / name, content)
        output_folder.deliver(staged, out)


@pytest.mark.parametrize("failing", range(10))
def test_a_delivery_that_fails_at_any_step_changes_nothing(tmp_path, monkeypatch, failing):
    deliver(tmp_path, "old")
    before, steps, replace = snapshot(tmp_path), iter(range(99)), os.replace

    def unreliable(source, target):
        if next(steps) == failing:
            raise PermissionError(target)
        replace(source, target)

    monkeypatch.setattr(os, "replace", unreliable)
    with pytest.raises(PermissionError):
        deliver(tmp_path, "new")
    assert snapshot(tmp_path) == before
    deliver(tmp_path, "new")
    assert {file.read_text() for file in tmp_path.glob("*/*")} == {"new"}


def test_a_read_only_folder_is_refused_at_once(tmp_path, monkeypatch):
    deliver(tmp_path, "old")
    monkeypatch.setattr(os, "access", lambda path, _: path.name != "tables")  # root may write all
    with pytest.raises(InputError, match="tables is read-only"):
        output_folder.check(tmp_path, ["report.html"])


def test_a_killed_runs_leavings_are_cleared_and_a_live_run_is_left_alone(tmp_path):
    saving.write(tmp_path / ".running/k3j_x9ab/tables/a.csv", "half")
    with output_folder.staging(tmp_path) as staged:
        with pytest.raises(InputError, match="another run is writing"):
            deliver(tmp_path, "new")
        assert staged.is_dir()
    assert not list(tmp_path.iterdir())
