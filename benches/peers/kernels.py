"""Tree kernels beside a pairwise sorted merge and GraKeL, whose matrices must agree with ours."""

import re
import subprocess
from pathlib import Path

import numpy as np
from grakel import WeisfeilerLehman
from timing import DATA, ROOT, Table, call_cost, cost, duration, output_lines, process_cost, ratio, spread, write_lines

N_SMALL = 2000


def gum_trees() -> list[str]:
    return output_lines("cat", DATA / "gum/train/const", DATA / "gum/dev/const")


def n_pairs(n_trees: int) -> int:
    """Unordered pairs, although the command works out both halves of the matrix."""
    return n_trees * (n_trees + 1) // 2


def time_grakel(trees: Path, matrix: Path) -> float:
    graphs = []
    for line in trees.read_text(encoding="utf-8").splitlines():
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
    return call_cost(lambda: WeisfeilerLehman(n_iter=5, normalize=True).fit_transform(graphs).tofile(matrix)).cpu


def beside_peers(scratch: Path) -> Table:
    trees = write_lines(scratch / "trees.ptb", spread(gum_trees(), N_SMALL))
    pairwise, theirs, ours = scratch / "pairwise", scratch / "theirs.bin", scratch / "ours.npy"
    subprocess.run(
        ["rustc", "-O", "--edition=2024", ROOT / "benches/peers/kernel_pairwise.rs", "-o", pairwise], check=True
    )
    yield ["Kernel", "Peer", "Peer's time", "To NumPy", "To text"]
    for kind, name in ("sst", "our own sorted merge"), ("pt", "our own sorted merge"), ("wl", "GraKeL"):
        peer = time_grakel(trees, theirs) if kind == "wl" else process_cost([pairwise, kind, trees, theirs]).cpu
        times = [cost("kernel", "--kind", kind, trees, "-o", file).cpu for file in (ours, scratch / "ours.tsv")]
        np.testing.assert_allclose(np.load(ours).ravel(), np.fromfile(theirs), rtol=1e-11)
        yield [f"`{kind}`", name, duration(peer), *(f"{duration(time)} ({ratio(peer, time)})" for time in times)]


def growth(scratch: Path) -> Table:
    every_tree = gum_trees()
    few = write_lines(scratch / "few.ptb", spread(every_tree, N_SMALL))
    many = write_lines(scratch / "many.ptb", every_tree)
    yield ["Kernel", f"A pair among {N_SMALL:,} trees", f"Among {len(every_tree):,}", "Two threads"]
    for kind in "st", "sst", "pt", "wl":
        command = ["kernel", "--kind", kind, "--to", "npy"]
        small = cost(*command, few)
        one, two = (cost(*command, many, threads=n, min_runs=1) for n in (1, 2))
        each = [small.cpu / n_pairs(N_SMALL), one.cpu / n_pairs(len(every_tree))]
        yield [f"`{kind}`", *(f"{seconds * 1e9:.0f} ns" for seconds in each), ratio(one.wall, two.wall)]
