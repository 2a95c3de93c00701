"""Timing one job beside its peers: CPU seconds and peak memory, each in a process of its own."""

import gc
import multiprocessing
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import attrs


@attrs.frozen
class Setting:
    """What a module's `cases(setting)` builds its inputs from."""

    scale: int  # 1 for a usual size, 10 for ten times that.
    folder: Path  # Scratch space, and the working folder of commands.
    data: Path | None  # The corpora and reference grammars.
    peers: dict[str, Path]  # Compiled programs, by name.


@attrs.frozen
class Command:
    """A whole process, start-up included."""

    arguments: tuple
    stdin: Path | None = None
    status: int = 0


def rigidcat(*arguments, **options):
    return Command((Path(sys.executable).with_name("rigidcat"), *arguments), **options)


@attrs.frozen
class Case:
    """A job is a `Command`, or a function of no arguments whose input is already made."""

    name: str
    ours: Command | Callable
    peers: dict[str, Command | Callable] = attrs.field(factory=dict)
    wall: bool = False  # Elapsed time instead of CPU time, for work on several cores.


@attrs.frozen
class Cost:
    seconds: float
    megabytes: float


# A child's peak memory starts from its parent's, so a tiny process does the launching.
_LAUNCHER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, used = os.wait4(child, 0)
wall, cpu = time.perf_counter() - start, used.ru_utime + used.ru_stime
print(os.waitstatus_to_exitcode(status), wall, cpu, used.ru_maxrss / 1024)
"""


def _run_command(command, folder, wall):
    with open(command.stdin or os.devnull, "rb") as stdin:
        launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command.arguments)]
        done = subprocess.run(launch, stdin=stdin, cwd=folder, capture_output=True, check=True)
    status, elapsed, cpu, megabytes = map(float, done.stdout.split())
    if status != command.status:
        raise RuntimeError(f"{command.arguments} exited {status:.0f}: {done.stderr.decode()}")
    return Cost(elapsed if wall else cpu, megabytes)


def _megabytes(field):
    return int(re.search(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def _run_function(function, wall):
    gc.freeze()  # Or each collection would walk the inputs of all the other cases.
    clock = time.perf_counter if wall else time.process_time
    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
    before, start = _megabytes("VmRSS"), clock()
    function()
    return Cost(clock() - start, _megabytes("VmHWM") - before)


def _best(run):
    """The least time of up to five runs; long jobs run fewer times."""
    costs = [run()]
    while len(costs) < 5 and sum(cost.seconds for cost in costs) < 1:
        costs.append(run())
    return _least(costs)


def _least(costs):
    return Cost(min(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def compare(jobs, folder, wall):
    """The jobs take turns, so that a busy spell of the machine does not hit just one of them."""
    costs = [[] for _ in jobs]
    for _ in range(5 if len(jobs) > 1 else 2):
        for job, so_far in zip(jobs, costs, strict=True):
            if sum(cost.seconds for cost in so_far) < 15:
                so_far.append(_measure(job, folder, wall))
    return list(map(_least, costs))


def _measure(job, folder, wall):
    if isinstance(job, Command):
        return _best(lambda: _run_command(job, folder, wall))
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(_best(lambda: _run_function(job, wall))))
    child.start()
    sender.close()
    try:
        return receiver.recv()
    finally:
        child.join()
