"""Parses a corpus in partitions, and computes its Gram matrix in blocks, on a Dask cluster.

    python cluster.py sentences.txt --out results [--scheduler ADDRESS] [--model fast]

The input has one sentence a line, with spaces between its tokens. Without --scheduler two local workers are started.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import numpy
import treeform
from dask.delayed import delayed
from distributed import Client, Worker, WorkerPlugin, get_worker
from numpy.typing import NDArray

T = TypeVar("T")


class LoadParser(WorkerPlugin):
    """Loads the model once in each worker, and in each that joins later or replaces a lost one."""

    name = "treeform-parser"

    def __init__(self, model: str) -> None:
        self.model = model

    def setup(self, worker: Worker) -> None:
        self.parser = treeform.Parser(self.model)


def parse_partition(sentences: list[str]) -> list[treeform.Parse]:
    parser: treeform.Parser = get_worker().plugins[LoadParser.name].parser  # type: ignore[attr-defined]
    return parser.parse_tokens(sentences)


def partitions(items: Sequence[T], size: int) -> list[list[T]]:
    return [list(items[start : start + size]) for start in range(0, len(items), size)]


def parse_corpus(client: Client, sentences: Sequence[str], model: str, size: int = 500) -> list[treeform.Parse]:
    client.register_plugin(LoadParser(model))
    parts = client.gather(client.map(parse_partition, partitions(sentences, size), pure=False))
    return [parse for part in parts for parse in part]


def gram_matrix(
    client: Client, kernel: treeform.Kernel, trees: Sequence[treeform.Tree], size: int = 2000
) -> NDArray[numpy.float64]:
    """Computes the blocks on and above the diagonal, and mirrors them."""
    # Unlike scattered data, these are part of the graph, so they are sent again if a worker dies.
    parts = [delayed(part, traverse=False) for part in partitions(trees, size)]
    places = [(row, column) for row in range(len(parts)) for column in range(row, len(parts))]
    tasks = [delayed(kernel.matrix)(parts[row], None if row == column else parts[column]) for row, column in places]
    matrix = numpy.empty((len(trees), len(trees)))
    for (row, column), future in zip(places, client.compute(tasks), strict=True):
        rows, columns = slice(row * size, (row + 1) * size), slice(column * size, (column + 1) * size)
        block = future.result()
        matrix[rows, columns], matrix[columns, rows] = block, block.T
        future.release()
    return matrix


def main() -> None:
    flags = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    flags.add_argument("sentences", type=Path)
    flags.add_argument("--out", type=Path, required=True, help="a folder for derivations.gcg and gram.npy")
    flags.add_argument("--scheduler", help="the address of a running scheduler")
    flags.add_argument("--model", default="default")
    args = flags.parse_args()

    sentences = [line for line in args.sentences.read_text(encoding="utf-8-sig").split("\n") if line.strip()]
    args.out.mkdir(parents=True, exist_ok=True)
    client = Client(args.scheduler) if args.scheduler else Client(n_workers=2, dashboard_address="127.0.0.1:0")
    with client:
        derivations = [parse.derivation for parse in parse_corpus(client, sentences, args.model) if parse.derivation]
        treeform.write(derivations, args.out / "derivations.gcg")
        numpy.save(args.out / "gram.npy", gram_matrix(client, treeform.Kernel(), derivations))


if __name__ == "__main__":
    main()
