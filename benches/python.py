"""Times the Python package beside NLTK and pytregex, and its batch calls beside the command line, in one run.

    python benches/python.py [--corpus treebanks/masc] [--model fast]

It needs a release wheel, `nltk`, `pyparsing`, `pytregex`, `cargo build --release`, and the corpora in TREEFORM_DATA.
Times are CPU time over all threads, the least of several runs, without Python's start and imports.
"""

import argparse
import os
import resource
import subprocess
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import nltk
import treeform
from nltk import tgrep
from nltk.corpus.reader import BracketParseCorpusReader
from pytregex.tree import Tree as PytregexTree
from pytregex.tregex import TregexPattern

TREEFORM = Path(__file__).resolve().parent.parent / "target/release/treeform"
# These mean the same to all three engines.
PATTERNS = ["NP < JJ", "VP << PRP", "NP < (PP < (IN < of))", "/^S/ !< VP", "NN $ DT"]
SEARCHED_TREES = 1500
SMALL = "(S (NP-SBJ (DT The) (JJ cold) (NN rain)) (VP (VBD fell)) (. .))"


def seconds(work: Callable[[], object], runs: int = 5) -> float:
    def once() -> float:
        start = time.process_time()
        result = work()
        end = time.process_time()
        del result
        return end - start

    return min(once() for _ in range(runs))


def command_seconds(*arguments: str | Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([TREEFORM, *arguments], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def time_reading(folder: Path) -> None:
    nltk.data.path.append(str(folder))
    files = sorted({os.path.relpath(str(tree.file), folder) for tree in treeform.read(folder)})
    theirs = seconds(lambda: list(BracketParseCorpusReader(str(folder), files).parsed_sents()), runs=1)
    ours = seconds(lambda: treeform.read(folder))
    print(f"read {len(treeform.read(folder))} trees: {ours:.4f} s, NLTK {theirs:.2f} s ({theirs / ours:.0f}x)")


def tgrep_nodes(pattern: object, trees: list[nltk.ParentedTree]) -> list[nltk.ParentedTree]:
    return [node for nodes in tgrep.tgrep_nodes(pattern, trees) for node in nodes]


def time_searching(trees: list[treeform.Tree]) -> None:
    """Each engine searches trees that it has already read."""
    for_nltk = [nltk.ParentedTree.convert(tree.to_nltk()) for tree in trees]
    for_pytregex = list(PytregexTree.fromstring("\n".join(map(str, trees))))
    print(f"search {len(trees)} trees:")
    for text in PATTERNS:
        ours = seconds(partial(treeform.Pattern(text).search, trees), runs=20)
        by_nltk = partial(tgrep_nodes, tgrep.tgrep_compile(text), for_nltk)
        by_pytregex = partial(TregexPattern(text).findall, for_pytregex)
        ratios = f"tgrep {seconds(by_nltk, 2) / ours:.0f}x, pytregex {seconds(by_pytregex, 2) / ours:.0f}x"
        counts = [treeform.Pattern(text).count(trees, once=True), len(by_nltk())]
        counts += [treeform.Pattern(text).count(trees), len(by_pytregex())]
        print(f"  {text:24} {ours * 1e3:6.2f} ms, {ratios}; nodes {counts[:2]}, matches {counts[2:]}")


def time_batches(folder: Path, model: str, scratch: Path) -> None:
    trees = treeform.read(folder)
    some, text = scratch / "some.mrg", scratch / "some.txt"
    treeform.write(trees[:3000], some)
    text.write_text("".join(" ".join(tree.words) + "\n" for tree in trees[:500]), encoding="utf-8")
    jobs: list[tuple[Callable[[], object], list[str | Path]]] = [
        (lambda: treeform.Pattern(PATTERNS[0]).count(folder), ["grep", "--count", PATTERNS[0], folder]),
        (lambda: treeform.Pattern(PATTERNS[0]).search(folder), ["grep", PATTERNS[0], folder]),
        (lambda: treeform.Script.load("strip-traces").apply_all(folder), ["rewrite", "strip-traces", folder]),
        (lambda: treeform.convert(folder), ["convert", folder]),
        (lambda: treeform.dependencies(folder), ["deps", "--json", folder]),
        (lambda: treeform.score_brackets(some, some), ["eval", "brackets", some, some]),
        (lambda: treeform.Kernel().matrix(some), ["kernel", "--to", "npy", some]),
        (
            lambda: treeform.Parser(model).parse_files(text, tokenized=True),
            ["parse", "--model", model, "--tokenized", text],
        ),
    ]
    print("batch calls on files, against the whole command:")
    for call, arguments in jobs:
        runs = [(seconds(call, runs=1), command_seconds(*arguments)) for _ in range(3)]
        ours, theirs = (min(times) for times in zip(*runs, strict=True))
        print(f"  {' '.join(map(str, arguments[:2])):24.24} {ours:.3f} s against {theirs:.3f} s: {ours / theirs:.2f}")


def time_small_calls(model: str) -> None:
    tree, pattern, script = treeform.Tree(SMALL), treeform.Pattern(PATTERNS[0]), treeform.Script.load("binarise")
    kernel, parser = treeform.Kernel(), treeform.Parser(model)
    for_nltk, compiled = [nltk.ParentedTree.fromstring(SMALL)], tgrep.tgrep_compile(PATTERNS[0])
    calls: dict[str, Callable[[], object]] = {
        "Tree(text)": lambda: treeform.Tree(SMALL),
        "  nltk.Tree.fromstring": lambda: nltk.Tree.fromstring(SMALL),
        "pattern.search": lambda: pattern.search(tree),
        "  nltk.tgrep": lambda: tgrep_nodes(compiled, for_nltk),
        "script.apply": lambda: script.apply(tree),
        "tree.convert": tree.convert,
        "tree.dependencies": tree.dependencies,
        "kernel(tree, tree)": lambda: kernel(tree, tree),
        "parser.parse": lambda: parser.parse("The cold rain fell."),
    }
    print("one tree of five words:")
    for name, call in calls.items():
        best = min(timeit.repeat(call, timer=time.process_time, number=200, repeat=5)) / 200
        print(f"  {name:24} {best * 1e6:8.1f} µs")


if __name__ == "__main__":
    flags = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    flags.add_argument("--corpus", default="treebanks/masc", help="a folder under TREEFORM_DATA")
    flags.add_argument("--model", default="fast")
    args = flags.parse_args()
    corpus = Path(os.environ["TREEFORM_DATA"]).resolve() / args.corpus
    time_reading(corpus)
    everything = treeform.read(corpus)
    time_searching(everything[:: max(1, len(everything) // SEARCHED_TREES)])
    del everything
    with tempfile.TemporaryDirectory() as folder:
        time_batches(corpus, args.model, Path(folder))
    time_small_calls(args.model)
