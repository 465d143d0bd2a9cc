"""Times `treeform discourse convert` beside rst2dep on GUM, checks that they agree, and times growing documents.

Usage: python benches/discourse.py, after `cargo build --release`, with TREEFORM_DATA set and rst2dep installed.
"""

import os
import random
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from rst2dep import make_rsd

TREEFORM = Path(__file__).resolve().parent.parent / "target/release/treeform"
SIZES = (1_000, 10_000, 100_000)


def treeform(*arguments: str | Path, runs: int = 5) -> tuple[float, str]:
    """The least CPU time of the whole process on one thread, and its output."""
    times = []
    for _ in range(runs):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run([TREEFORM, *arguments, "--threads", "1"], check=True, capture_output=True, text=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times), done.stdout


def arcs(rsd: str) -> list[list[str]]:
    return [line.split("\t")[6:8] for line in rsd.split("\n") if line]


def beside_rst2dep() -> None:
    """rst2dep's time leaves out Python's start, its imports and the reading and writing of files."""
    files = sorted(Path(os.environ["TREEFORM_DATA"]).glob("gum/*/rs4/*.rs4"))
    texts = [file.read_text(encoding="utf-8") for file in files]
    for algorithm, heads in (("li", "star"), ("hirao", "hirao")):
        start = time.process_time()
        theirs = "\n".join(make_rsd(text, "", as_text=True, algorithm=algorithm) for text in texts)
        their_time = time.process_time() - start
        our_time, ours = treeform("discourse", "convert", "--to", "rsd", "--heads", heads, *files)
        n_same = sum(a == b for a, b in zip(arcs(ours), arcs(theirs), strict=True))
        print(
            f"{heads}: {len(files)} documents, treeform {our_time:.3f} s, rst2dep {their_time:.2f} s, "
            f"ratio {their_time / our_time:.0f}, same arcs {n_same} of {len(arcs(ours))}"
        )


def table(n_units: int, choose_head: Callable[[list[int]], int]) -> str:
    """A projective tree: each unit attaches to the unit at the chosen place on the right frontier."""
    rows, frontier = ["1\t0\tROOT\tIt began"], [1]
    for unit in range(2, n_units + 1):
        del frontier[choose_head(frontier) + 1 :]
        rows.append(f"{unit}\t{frontier[-1]}\t{'joint' if unit % 3 == 0 else 'cause'}\tand step {unit} followed")
        frontier.append(unit)
    return "\n".join(rows)


def growth(folder: Path) -> None:
    draw = random.Random(0)
    shapes: dict[str, Callable[[list[int]], int]] = {
        "chain": lambda frontier: len(frontier) - 1,
        "star": lambda _: 0,
        "random": lambda frontier: draw.randrange(len(frontier)),
    }
    print("CPU ms at", *SIZES, "units")
    for shape, choose_head in shapes.items():
        for size in SIZES:
            (folder / f"{size}.tsv").write_text(table(size, choose_head), encoding="utf-8")
            xml = treeform("discourse", "convert", "--to", "rs4", folder / f"{size}.tsv", runs=1)[1]
            (folder / f"{size}.rs4").write_text(xml, encoding="utf-8")
        for source, target in (("rs4", "rsd"), ("rs4", "dis"), ("tsv", "rs4")):
            times = [treeform("discourse", "convert", "--to", target, folder / f"{n}.{source}", runs=3) for n in SIZES]
            print(f"{shape}, {source} to {target}:", *(f"{1000 * seconds:.0f}" for seconds, _ in times))


if __name__ == "__main__":
    beside_rst2dep()
    with tempfile.TemporaryDirectory() as scratch:
        growth(Path(scratch))
