"""What every benchmark shares: the program, the corpora, and one way each to time a process and a call."""

import os
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TREEFORM = Path(os.environ.get("TREEFORM", ROOT / "target/release/treeform"))
DATA = Path(os.environ["TREEFORM_DATA"]).resolve()
# Runs are repeated until they have taken this long, so that quick ones get more tries.
ENOUGH_SECONDS = 1.0
MAX_RUNS = 30

Command = list[str | Path]
# The first row is the header.
Table = Iterator[list[str]]


@dataclass
class Cost:
    cpu: float
    wall: float


def least(runs: list[Callable[[], Cost]], min_runs: int) -> list[Cost]:
    """The runs take turns, so that a change in the machine's speed affects them alike."""
    rounds: list[list[Cost]] = []

    def is_enough() -> bool:
        seconds = sum(cost.cpu for turn in rounds for cost in turn)
        return len(rounds) >= MAX_RUNS or seconds >= ENOUGH_SECONDS * len(runs)

    while len(rounds) < min_runs or not is_enough():
        rounds.append([run() for run in runs])
    by_run = zip(*rounds, strict=True)
    return [Cost(min(cost.cpu for cost in costs), min(cost.wall for cost in costs)) for costs in by_run]


def run_process(command: Command) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    # Status 1 is treeform's answer for no match or a failed check.
    if process.returncode not in ((0, 1) if command[0] == TREEFORM else (0,)):
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start)


def side_by_side(*commands: Command, min_runs: int = 2) -> list[Cost]:
    """The least seconds of each whole process, with its output discarded."""
    return least([partial(run_process, command) for command in commands], min_runs)


def process_cost(command: Command, min_runs: int = 2) -> Cost:
    return side_by_side(command, min_runs=min_runs)[0]


def cost(*arguments: str | Path, threads: int = 1, min_runs: int = 2) -> Cost:
    return process_cost([TREEFORM, *arguments, "--threads", str(threads)], min_runs)


def on_one_and_two(*arguments: str | Path) -> list[Command]:
    return [[TREEFORM, *arguments, "--threads", threads] for threads in "12"]


def call_cost(call: Callable[[], object], min_runs: int = 2) -> Cost:
    """The least seconds of a call, over all threads. Freeing its result does not count."""

    def run() -> Cost:
        cpu, wall = time.process_time(), time.perf_counter()
        _result = call()
        return Cost(time.process_time() - cpu, time.perf_counter() - wall)

    return least([run], min_runs)[0]


def peak_megabytes(command: Command) -> float:
    """By GNU time, because a child of this process would count our own memory too."""
    done = subprocess.run(["time", "-f%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    return int(done.stderr.split()[-1]) / 1024


def output(*arguments: str | Path) -> str:
    return subprocess.run([TREEFORM, *arguments], check=True, capture_output=True, encoding="utf-8").stdout


def output_lines(*arguments: str | Path) -> list[str]:
    return [line for line in output(*arguments).split("\n") if line]


def write_lines(path: Path, lines: Iterable[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def spread(items: list[str], count: int) -> list[str]:
    """Items from all over a list, which repeat if it is short."""
    return [items[at * len(items) // count if count < len(items) else at % len(items)] for at in range(count)]


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    value = seconds * scale
    return f"{value:.{0 if value >= 10 else 1}f} {unit}"


def ratio(larger: float, smaller: float) -> str:
    value = larger / smaller
    return f"{value:,.{0 if value >= 10 else 2}f}×"
