"""Discourse conversion beside rst2dep, tense beside `conllu`, and the time that ever longer documents take."""

import random
import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rst2dep import make_rsd
from timing import DATA, ROOT, TREEFORM, Command, Table, call_cost, cost, duration, output, peak_megabytes, ratio

import conllu

SIZES = (1_000, 10_000, 100_000)


def arcs(rsd: str) -> list[list[str]]:
    return [line.split("\t")[6:8] for line in rsd.split("\n") if line]


def beside_rst2dep(_scratch: Path) -> Table:
    files = sorted(DATA.glob("gum/*/rs4/*.rs4"))
    texts = [file.read_text(encoding="utf-8") for file in files]

    def rst2dep(algorithm: str) -> str:
        return "\n".join(make_rsd(text, "", as_text=True, algorithm=algorithm) for text in texts)

    yield ["Heads", "treeform", "rst2dep", "Ratio", "Same heads and relations"]
    for algorithm, heads in ("li", "star"), ("hirao", "hirao"):
        command: Command = ["discourse", "convert", "--to", "rsd", "--heads", heads, *files]
        ours, theirs = cost(*command).cpu, call_cost(partial(rst2dep, algorithm), min_runs=1).cpu
        same = [a == b for a, b in zip(arcs(output(*command)), arcs(rst2dep(algorithm)), strict=True)]
        yield [f"`{heads}`", duration(ours), duration(theirs), ratio(theirs, ours), f"{sum(same):,} of {len(same):,}"]


def tense_beside_conllu(_scratch: Path) -> Table:
    def row(folder: Path) -> list[str]:
        files = sorted(folder.rglob("*.conllu"))
        theirs = call_cost(lambda: [len(conllu.parse(file.read_text(encoding="utf-8"))) for file in files]).cpu
        ours = [cost("tense", "shifts", folder).cpu, cost("tense", "--json", *files).cpu]
        return [str(len(files)), duration(theirs), *(f"{duration(time)} ({ratio(theirs, time)})" for time in ours)]

    yield ["Documents", "`conllu`, only reading", "`tense shifts`", "`tense --json`"]
    yield from map(row, [DATA / "gum/dev", DATA / "gum"])


def table(n_units: int, choose_head: Callable[[list[int]], int]) -> str:
    """A projective tree: each unit attaches to the unit at the chosen place on the right frontier."""
    rows, frontier = ["1\t0\tROOT\tIt began"], [1]
    for unit in range(2, n_units + 1):
        del frontier[choose_head(frontier) + 1 :]
        rows.append(f"{unit}\t{frontier[-1]}\t{'joint' if unit % 3 == 0 else 'cause'}\tand step {unit} followed")
        frontier.append(unit)
    return "\n".join(rows)


def growth(scratch: Path) -> Table:
    draw, file = random.Random(0), scratch / "input.txt"
    shapes: dict[str, Callable[[list[int]], int]] = {
        "a chain": lambda frontier: len(frontier) - 1,
        "a star": lambda _: 0,
        "a random tree": lambda frontier: draw.randrange(len(frontier)),
    }

    def convert(n_units: int, choose_head: Callable[[list[int]], int]) -> str:
        (scratch / "input.tsv").write_text(table(n_units, choose_head), encoding="utf-8")
        output("discourse", "convert", scratch / "input.tsv", "--to", "rs4", "-o", scratch / "input.rs4")
        return duration(cost("discourse", "convert", "--to", "rsd", scratch / "input.rs4").cpu)

    def detect(length: int, text: str) -> str:
        file.write_text((text * (length // len(text) + 1))[:length], encoding="utf-8")
        return duration(cost("conditions", "detect", "--model", "fast", "--json", file, min_runs=1).cpu)

    yield ["One document", *(f"N = {size:,}" for size in SIZES)]
    for shape, choose_head in shapes.items():
        yield [f"`discourse convert`, {shape} of N units", *(convert(size, choose_head) for size in SIZES)]
    for language in "English", "Japanese":
        sample = (ROOT / f"corpora/conditions/{language.lower()}.txt").read_text(encoding="utf-8")
        for note, text in ("", sample + "\n"), (" as one sentence", re.sub(r"[.。\n#]+", " ", sample)):
            name = f"`conditions detect --model fast`, N {language} characters{note}"
            yield [name, *(detect(size, text) for size in SIZES)]


def large_studies(scratch: Path) -> Table:
    abstracts = sorted((DATA / "discourse/genia-dtb-examples").rglob("*.dep"))

    def copies(count: int) -> Path:
        folder = scratch / str(count)
        folder.mkdir()
        for copy in range(count):
            for abstract in abstracts:
                shutil.copy(abstract, folder / f"g{copy}_{abstract.name}")
        return folder

    def row(name: str, *arguments: str | Path) -> list[str]:
        return [name, duration(cost(*arguments).cpu), f"{peak_megabytes([TREEFORM, *arguments]):.0f}"]

    few, many, size = copies(2), copies(20), len(abstracts)
    yield ["Task", "Time", "MB"]
    yield row(f"`discourse check`, {2 * size:,} files", "discourse", "check", few)
    yield row(f"`discourse check`, {20 * size:,} files", "discourse", "check", many)
    yield row(f"`similarity`, {20 * size:,} documents", "similarity", many)
    yield row("The same in 20 groups", "similarity", many, "--group-pattern", r"g(\d+)_")
    flat, deep = scratch / "flat.tsv", scratch / "deep.tsv"
    flat.write_text(table(10_000, lambda _: 0), encoding="utf-8")
    deep.write_text(table(10_000, lambda frontier: len(frontier) - 1), encoding="utf-8")
    yield row("`similarity --kind pt`, a star and a chain of 10,000 units", "similarity", "--kind", "pt", flat, deep)
