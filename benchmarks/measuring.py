"""What the benchmarks share: the option for the corpora, and how a run is timed."""

import argparse
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    megabytes: int
    output: bytes


def command_line(description: str | None) -> argparse.ArgumentParser:
    """A parser with the option that every benchmark takes."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    purpose = "the folder of public corpora, laid out as docs/measurements/corpora.md says"
    parser.add_argument("--corpora", type=Path, required=True, metavar="DIR", help=purpose)
    return parser


def seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def whole_process(*command: object) -> Run:
    """From start to exit, with its peak memory."""
    started = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as process:
        output = process.stdout.read() if process.stdout else b""
        _pid, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return Run(time.perf_counter() - started, usage.ru_maxrss // 1024, output)


def peak_megabytes() -> int:
    """Of this process so far."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
