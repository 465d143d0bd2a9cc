"""Times `treeform kernel` beside a pairwise sorted merge and GraKeL, and checks that their matrices agree.

Usage: python benches/kernels.py [peers] [size] [threads], after `cargo build --release`, with TREEFORM_DATA set.
Needs numpy, and grakel for `peers`. Run `threads` on an idle machine: it alone measures wall time.
"""

import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parent.parent
TREEFORM = ROOT / "target/release/treeform"
N_SMALL = 2000

Command = list[str | Path]


def seconds(command: Command, runs: int) -> tuple[float, float]:
    """The least CPU time and the least wall time of a whole process."""
    times = []
    for _ in range(runs):
        before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        after, end = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        times.append((after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, end - start))
    return min(cpu for cpu, _ in times), min(wall for _, wall in times)


def kernel(kind: str, trees: Path, *options: str | Path, threads: int = 1) -> Command:
    return [TREEFORM, "kernel", "--kind", kind, "--threads", str(threads), trees, *options]


def n_pairs(trees: Path) -> int:
    """Unordered pairs, although treeform works out both halves of the matrix."""
    n_trees = len(trees.read_text(encoding="utf-8").splitlines())
    return n_trees * (n_trees + 1) // 2


def run_grakel(trees: str, output: str) -> None:
    """Prints the CPU time of GraKeL's kernel alone, without Python's start and the reading."""
    from grakel import WeisfeilerLehman

    graphs = []
    for line in Path(trees).read_text(encoding="utf-8").splitlines():
        labels: dict[int, str] = {}
        edges: dict[int, list[int]] = {}
        stack: list[int] = []
        for token in re.findall(r"\([^() ]*|[^() ]+|\)", line):
            if token == ")":
                stack.pop()
                continue
            node = len(labels)
            labels[node], edges[node] = token.lstrip("("), stack[-1:]
            if stack:
                edges[stack[-1]].append(node)
            if token.startswith("("):
                stack.append(node)
        graphs.append([edges, labels])
    start = time.process_time()
    matrix = WeisfeilerLehman(n_iter=5, normalize=True).fit_transform(graphs)
    print(time.process_time() - start)
    matrix.tofile(output)


def peers(small: Path, folder: Path) -> None:
    pairwise, theirs, ours = folder / "pairwise", folder / "theirs.bin", folder / "ours.npy"
    subprocess.run(["rustc", "-O", "--edition=2024", ROOT / "benches/kernel_pairwise.rs", "-o", pairwise], check=True)
    for kind in ["sst", "pt", "wl"]:
        if kind == "wl":
            peer = float(subprocess.check_output([sys.executable, __file__, "grakel", small, theirs]))
        else:
            peer, _ = seconds([pairwise, kind, small, theirs], runs=2)
        npy, _ = seconds(kernel(kind, small, "-o", ours), runs=5)
        tsv, _ = seconds(kernel(kind, small, "-o", folder / "ours.tsv"), runs=5)
        np.testing.assert_allclose(np.load(ours).ravel(), np.fromfile(theirs), rtol=1e-11)
        print(
            f"{kind}: peer {peer:.2f} s ({n_pairs(small) / peer:,.0f} pairs/s); "
            f"NumPy {npy:.3f} s ({peer / npy:.1f}x); TSV {tsv:.3f} s ({peer / tsv:.1f}x)"
        )


def size(small: Path, large: Path) -> None:
    for kind in ["st", "sst", "pt", "wl"]:
        few, many = (seconds(kernel(kind, x, "--to", "npy"), runs=2)[0] / n_pairs(x) * 1e9 for x in [small, large])
        print(f"{kind}: {few:.1f} ns a pair on {N_SMALL} trees, {many:.1f} on all ({many / few:.2f}x)")


def threads(large: Path) -> None:
    for kind in ["sst", "pt"]:
        one, two = (seconds(kernel(kind, large, "--to", "npy", threads=n), runs=3)[1] for n in [1, 2])
        print(f"{kind}: {one:.2f} s on one thread, {two:.2f} s on two ({one / two:.2f}x)")


def main(parts: list[str]) -> None:
    gum = Path(os.environ["TREEFORM_DATA"]) / "gum"
    lines = subprocess.check_output([TREEFORM, "cat", gum / "train/const", gum / "dev/const"]).splitlines(keepends=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small, large = folder / "small.ptb", folder / "large.ptb"
        small.write_bytes(b"".join(lines[at * len(lines) // N_SMALL] for at in range(N_SMALL)))
        large.write_bytes(b"".join(lines))
        print(f"{N_SMALL} trees, evenly spaced among {len(lines)}")
        if "peers" in parts:
            peers(small, folder)
        if "size" in parts:
            size(small, large)
        if "threads" in parts:
            threads(large)


if __name__ == "__main__":
    if sys.argv[1:2] == ["grakel"]:
        run_grakel(*sys.argv[2:])
    else:
        main(sys.argv[1:] or ["peers", "size", "threads"])
