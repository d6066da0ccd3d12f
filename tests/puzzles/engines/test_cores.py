import threading
import time

import pytest

from puzzles.engines import cores
from puzzles.engines.context import RunContext
from puzzles.engines.cores import IdleCores, Reading, together


@pytest.fixture
def machine(monkeypatch, tmp_path):
    """Four cores. Gives the threads that a job takes after a second of others' load."""
    now = Reading(0, 0, 0)
    monkeypatch.setattr(time, "monotonic", lambda: now.clock)
    monkeypatch.setattr(cores.os, "cpu_count", lambda: 4)
    monkeypatch.setattr(cores, "_allowed", lambda: [0, 1, 2, 3])
    monkeypatch.setattr(cores, "all_cores", cores.all_cores.__wrapped__)
    monkeypatch.setattr(cores, "CGROUP", tmp_path)
    monkeypatch.setattr(cores, "RUN_QUEUE", tmp_path / "loadavg")
    idle = IdleCores(lambda: now)

    def after(load, seconds=1, most=4):
        nonlocal now
        used = now.others + load * seconds
        now = Reading(now.clock + seconds, used, used)
        return RunContext(threads=most, idle_cores=idle).threads_now()

    return after


def test_a_job_gives_cores_back_and_takes_them_again(machine):
    assert [machine(load) for load in (0, 0.2, 0.5, 2, 4, 0)] == [4, 4, 3, 2, 1, 4]
    assert machine(0, most=2) == 2


def test_after_a_pause_the_present_load_counts_and_not_the_past(machine, tmp_path):
    machine(0)
    (tmp_path / "loadavg").write_text("0.00 0.00 0.00 3/120 999\n")
    assert machine(0, seconds=3600) == 2


def test_a_containers_quota_is_shared_with_its_other_processes(machine, tmp_path):
    (tmp_path / "cpu.max").write_text("200000 100000\n")
    assert [machine(load) for load in (0, 0, 0.6)] == [2, 2, 1]


def test_this_machines_load_can_be_read(monkeypatch):
    monkeypatch.setattr(cores, "WINDOW_SECONDS", 0.01)
    idle = IdleCores()
    first = idle()
    time.sleep(0.02)
    assert {first, idle()} <= set(range(1, cores.all_cores() + 1))


def test_threads_run_at_once_and_their_errors_reach_the_caller():
    meeting = threading.Barrier(3, timeout=30)
    assert sorted(together(3, lambda _thread: meeting.wait())) == [0, 1, 2]
    with pytest.raises(ZeroDivisionError):
        together(2, lambda thread: 1 / (1 - thread))
