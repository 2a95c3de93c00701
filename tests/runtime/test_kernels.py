"""Kernels and their cache. A fresh import of a module stands in for a new process."""

import importlib
import math
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from rigidcat._runtime import jit, machine_code

SOURCES = {
    "__init__": "",
    "constants": "STEP = 1",
    "helpers": """
from rigidcat._runtime.jit import helper
from toy.constants import STEP

@helper
def raised(number):
    return number + STEP
""",
    "kernels": """
import math
from typing import NamedTuple
from rigidcat._runtime.jit import Kernel, forward
from toy.helpers import raised

class Pair(NamedTuple):
    numbers: object
    scale: float

@forward("compiling the toy")
def first(pair):
    if pair.scale < 0:
        raise ValueError("a negative scale")
    return raised(pair.numbers[0]), math.log1p(pair.scale)

@Kernel
def spin(turns, state):
    for _ in range(turns):
        state[0] = math.cos(state[0])
""",
}
NUMBERS = np.array([4, 5])


def forget_toy():
    for name in [name for name in sys.modules if name.partition(".")[0] == "toy"]:
        del sys.modules[name]
    importlib.invalidate_caches()


def fresh():
    forget_toy()
    return importlib.import_module("toy.kernels")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kernels")
    (folder / "toy").mkdir()
    for name, source in SOURCES.items():
        (folder / "toy" / f"{name}.py").write_text(source)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setenv("NUMBA_CACHE_DIR", str(folder / "cache"))
        patch.setattr(sys, "dont_write_bytecode", True)
        patch.setattr(jit, "_plain_seconds", math.inf)
        patch.setattr(jit, "ANNOUNCED_SECONDS", 0)
        yield folder
    forget_toy()


@pytest.fixture
def first(folder, caplog):
    """Call the toy as a new process would; gives its answer, and whether it was compiled."""

    def first(numbers=NUMBERS, scale=0.0):
        caplog.clear()
        toy = fresh()
        return toy.first(0, toy.Pair(numbers, scale))[0], "compiling the toy" in caplog.text

    first()
    return first


def in_a_process(folder, **env):
    script = (
        "import sys, numpy, toy.kernels as toy\n"
        "print(*toy.first(9, toy.Pair(numpy.array([4]), 0.0)), 'numba' in sys.modules)"
    )
    path = os.pathsep.join([str(folder), *sys.path])
    env = os.environ | {"PYTHONPATH": path} | env
    return subprocess.check_output([sys.executable, "-B", "-c", script], env=env, text=True)


def test_cached_code_runs_without_numba(first, folder):
    """This fails when numba changes the insides that `machine_code` knows."""
    assert in_a_process(folder) == "5 0.0 False\n"


def test_numba_can_be_disabled(folder):
    env = {"NUMBA_DISABLE_JIT": "1", "NUMBA_CACHE_DIR": str(folder / "unused")}
    assert in_a_process(folder, **env) == "5 0.0 False\n"
    assert not (folder / "unused").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on the address space")
def test_too_little_memory_to_compile_is_an_error_and_no_abort():
    script = (
        "import resource\n"
        "from rigidcat._runtime.jit import Kernel\n"
        "used = int(open('/proc/self/statm').read().split()[0]) * resource.getpagesize()\n"
        "resource.setrlimit(resource.RLIMIT_AS, [used + 250 * 2**20] * 2)\n"
        "Kernel(lambda number: number)(9, 1)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 1
    assert "RigidcatError: out of memory" in done.stderr


def test_two_first_runs_at_once(folder):
    env = {"NUMBA_CACHE_DIR": str(folder / "contested")}
    with ThreadPoolExecutor(2) as pool:
        runs = [pool.submit(in_a_process, folder, **env) for _ in range(2)]
    assert all(run.result().startswith("5 0.0") for run in runs)
    assert len(list((folder / "contested/rigidcat").iterdir())) == 1
    assert in_a_process(folder, **env) == "5 0.0 False\n"


def test_the_next_folder_is_used_where_one_cannot_be_written(first, folder, monkeypatch):
    (folder / "toy/__pycache__").touch()  # A file in its place stops even root.
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    monkeypatch.setenv("XDG_CACHE_HOME", os.devnull)
    assert first() == (5, True)
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder / "home"))
    assert [first(), first()] == [(5, True), (5, False)]


def test_cached_code_raises_what_the_kernel_raises(first):
    assert first() == (5, False)
    with pytest.raises(ValueError, match="a negative scale"):
        first(scale=-1.0)


def test_arguments_given_beforehand(first, caplog):
    toy = fresh()
    caplog.clear()
    assert toy.first.given(toy.Pair(NUMBERS, 0.0))(0) == (5, 0.0)
    assert not caplog.text


def test_each_signature_has_its_own_version(first):
    assert first(np.array([0.5])) == (1.5, True)
    assert first(np.array([2.5])) == (3.5, False)
    assert first() == (5, False)


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:-1] + b"?"])
def test_a_damaged_file_is_replaced(first, folder, damage):
    for path in (folder / "cache").rglob("*.kernel"):
        path.write_bytes(damage(path.read_bytes()))
    assert [first(), first()] == [(5, True), (5, False)]


def test_a_change_two_imports_away_is_seen(first, folder):
    (folder / "toy/constants.py").write_text("STEP = 2")
    try:
        assert [first(), first()] == [(6, True), (6, False)]
    finally:
        (folder / "toy/constants.py").write_text(SOURCES["constants"])


def test_numba_runs_the_kernel_where_its_code_cannot_be_linked(first, monkeypatch):
    monkeypatch.setattr(machine_code, "_numba_helpers", dict)
    assert first() == (5, True)


def test_a_small_job_compiles_nothing(first, monkeypatch):
    monkeypatch.setattr(jit, "_plain_seconds", jit.PLAIN_SECONDS / 2)
    assert first(np.array([1], np.int8)) == (2, False)


def test_a_slow_kernel_is_compiled_only_for_its_own_work(folder, monkeypatch, caplog):
    monkeypatch.setattr(jit, "ANNOUNCED_SECONDS", 1)
    toy = fresh()
    for notices in (0, 0, 1, 1):
        assert toy.first(0.4, toy.Pair(np.array([1], np.int16), 0.0)) == (2, 0.0)
        assert len(caplog.records) == notices


def test_kernels_run_where_numba_cannot_do_without_its_runtime(first, monkeypatch):
    monkeypatch.setattr(machine_code, "can_do_without_runtime", lambda: False)
    monkeypatch.setattr(jit, "OPTIONS", dict(jit.OPTIONS))
    numbers = np.array([1], np.uint16)
    assert [first(numbers)[0], first(numbers)[0]] == [2, 2]
    assert "_nrt" not in jit.OPTIONS


def test_an_argument_that_no_signature_describes(first):
    with pytest.raises(TypeError, match="cannot take a list"):
        first([4])


@pytest.mark.skipif(sys.platform == "win32", reason="needs pthread_kill")
def test_ctrl_c_is_answered_while_a_long_kernel_runs(folder):
    spin, state = fresh().spin, np.zeros(1)
    spin(0, 0, state)
    threads = set(threading.enumerate())

    def interrupt():
        known = threads | {threading.current_thread()}
        while not any(thread.is_alive() for thread in set(threading.enumerate()) - known):
            time.sleep(0.001)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    interrupter = threading.Thread(target=interrupt, daemon=True)
    interrupter.start()
    with pytest.raises(KeyboardInterrupt):
        spin(2 * jit.LONG_SECONDS, 20_000_000, state)
    (running,) = set(threading.enumerate()) - threads - {interrupter}
    running.join()
    assert state[0] == pytest.approx(math.cos(state[0]))
