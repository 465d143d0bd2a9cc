"""The expected calibration error of a parser's arcs and sentences, against a converted treebank.

Usage: python3 benches/calibration.py TREEFORM MODEL TREEBANK
"""

import json
import subprocess
import sys
from typing import Any

N_BINS = 10


def records(command: list[str], text: str = "") -> list[dict[str, Any]]:
    output = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout
    return [record for record in map(json.loads, output.splitlines()) if record and record["tokens"]]


def ends(arc: dict[str, Any]) -> tuple[int, int, int]:
    return arc["head"], arc["label"], arc["dependent"]


def calibration_error(outcomes: list[tuple[float, bool]]) -> float:
    """In points: how far confidence is from accuracy, averaged over bins by their sizes."""
    excess = [0.0] * N_BINS
    for confidence, is_right in outcomes:
        excess[min(int(confidence * N_BINS), N_BINS - 1)] += confidence - is_right
    return 100 * sum(map(abs, excess)) / len(outcomes)


def main(treeform: str, model: str, treebank: str) -> None:
    graphs = records([treeform, "deps", "--json", treebank])
    text = "".join(" ".join(graph["tokens"]) + "\n" for graph in graphs)
    parses = records([treeform, "parse", "--tokenized", "--to", "json", "--model", model], text)
    arcs, sentences = [], []
    for graph, parse in zip(graphs, parses, strict=True):
        right = set(map(ends, graph["arcs"]))
        arcs += [(arc["confidence"], ends(arc) in right) for arc in parse["arcs"]]
        sentences.append((parse["confidence"], set(map(ends, parse["arcs"])) == right))
    print(f"arcs {calibration_error(arcs):.1f}, sentences {calibration_error(sentences):.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
