"""Timing whole processes, and printing the results as Markdown tables."""

from __future__ import annotations

import json
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "target" / "bench"
HOTSTRAT = ROOT / "target" / "release" / "hotstrat"


@dataclass
class Run:
    out: str
    cpu: float
    wall: float
    megabytes: float
    status: int

    def row(self) -> dict[str, Any]:
        """The first JSON object that was printed."""
        row: dict[str, Any] = json.loads(self.out.partition("\n")[0])
        return row


def run(command: Sequence[object], seconds: float = 3600) -> Run:
    """One run, which is killed after `seconds`. A new process starts it, since a child inherits its parent's peak."""
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as launcher:
        return launcher.submit(launch, command, seconds).result()


def launch(command: Sequence[object], seconds: float) -> Run:
    with tempfile.TemporaryFile("w+") as out:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=out)
        timer = threading.Timer(seconds, process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Run(out.read(), usage.ru_utime + usage.ru_stime, wall, megabytes, process.returncode)


def hotstrat(*arguments: object, threads: int = 1) -> Run:
    """The run with the median CPU time of five, or the only one where it takes over a second."""
    command = [HOTSTRAT, *arguments, "--format", "json", "--threads", threads]
    runs = [run(command)]
    if runs[0].status != 0:
        raise SystemExit(f"hotstrat {arguments} ended with status {runs[0].status}")
    if runs[0].cpu < 1:
        runs += [run(command) for _ in range(4)]
    return sorted(runs, key=lambda one: one.cpu)[len(runs) // 2]


def require(condition: bool, case: str) -> None:
    if not condition:
        raise SystemExit(f"{case}: wrong answer")


def print_ratios(peer: str, rows: Sequence[tuple[str, float, float]]) -> None:
    """Each row is a case, the peer's CPU seconds and ours."""
    print(f"\n| Case | {peer}, s | hotstrat, s | Ratio |\n|---|---|---|---|")
    for case, theirs, ours in rows:
        print(f"| {case} | {theirs:.3f} | {ours:.3f} | {theirs / ours:.1f} |")
    mean = statistics.geometric_mean(theirs / ours for _, theirs, ours in rows)
    print(f"| Geometric mean | | | {mean:.1f} |", flush=True)


def print_costs(rows: Sequence[tuple[str, Run]]) -> None:
    print("\n| Case | CPU s | Wall s | Peak MB |\n|---|---|---|---|")
    for case, one in rows:
        print(f"| {case} | {one.cpu:.3f} | {one.wall:.3f} | {one.megabytes:.0f} |", flush=True)
