"""Measures the tables of docs/benchmarks.md, and writes them into that page. `benches/run` sets up what this needs."""

import argparse
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import commands
from peers import binding, discourse, kernels, parsing, treebanks
from timing import ROOT, Table

PAGE = ROOT / "docs/benchmarks.md"
# Each function gets a scratch folder, and fills the table that follows its name in the page.
TABLES: dict[str, Callable[[Path], Table]] = {
    "commands": commands.every_command,
    "treebanks": treebanks.beside_nltk,
    "brackets": treebanks.beside_evalb,
    "parsing": parsing.beside_spacy,
    "parsing-cases": parsing.other_cases,
    "kernels": kernels.beside_peers,
    "kernel-growth": kernels.growth,
    "discourse": discourse.beside_rst2dep,
    "tense": discourse.tense_beside_conllu,
    "growth": discourse.growth,
    "studies": discourse.large_studies,
    "python-reading": binding.reading,
    "python-search": binding.searching,
    "python-small": binding.small_calls,
}


def measure(name: str) -> str:
    lines: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:
        for row in TABLES[name](Path(scratch)):
            lines.append("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |\n")
            print(lines[-1], end="", flush=True)
    lines.insert(1, "|---" + "|--:" * (len(row) - 1) + "|\n")
    return "".join(lines)


def store(name: str, table: str) -> None:
    old = re.compile(rf"(?<=<!-- {name} -->\n)(\|.*\n)*")
    page, n_places = old.subn(lambda _: table, PAGE.read_text(encoding="utf-8"))
    if n_places != 1:
        sys.exit(f"{PAGE} needs one line `<!-- {name} -->`")
    PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    flags = argparse.ArgumentParser(description=__doc__)
    flags.add_argument("tables", nargs="*", metavar="TABLE", help=f"any of {', '.join(TABLES)} [default: all]")
    names = flags.parse_args().tables or list(TABLES)
    if unknown := set(names) - set(TABLES):
        flags.error(f"there is no table {unknown.pop()}")
    for name in names:
        print(f"\n{name}")
        store(name, measure(name))
