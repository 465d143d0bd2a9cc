"""The Python package beside NLTK and pytregex."""

import os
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
from timing import DATA, Table, call_cost, duration, ratio

MASC = DATA / "treebanks/masc"
# These mean the same to all three engines. The last three were never used in tuning.
PATTERNS = [
    "NP < JJ",
    "VP << PRP",
    "NP < (PP < (IN < of))",
    "/^S/ !< VP",
    "NN $ DT",
    "VBN > (VP > VP)",
    "/^W/ >> SBAR",
    "PP < IN < NP",
]
SEARCHED_TREES = 1500
SMALL = "(S (NP-SBJ (DT The) (JJ cold) (NN rain)) (VP (VBD fell)) (. .))"


def reading(_scratch: Path) -> Table:
    nltk.data.path.append(str(MASC))
    trees = treeform.read(MASC)
    files = sorted({os.path.relpath(str(tree.file), MASC) for tree in trees})
    theirs = call_cost(lambda: list(BracketParseCorpusReader(str(MASC), files).parsed_sents()), min_runs=1).cpu
    ours = call_cost(lambda: treeform.read(MASC)).cpu
    yield ["Reading", "`treeform.read`", "NLTK's corpus reader", "Ratio"]
    yield [f"MASC, {len(trees):,} trees", duration(ours), duration(theirs), ratio(theirs, ours)]


def tgrep_nodes(pattern: object, trees: list[nltk.ParentedTree]) -> list[nltk.ParentedTree]:
    return [node for nodes in tgrep.tgrep_nodes(pattern, trees) for node in nodes]


def searching(_scratch: Path) -> Table:
    """Each engine searches trees that it has already read, and returns its matches."""
    trees = treeform.read(MASC)
    trees = trees[:: len(trees) // SEARCHED_TREES]
    for_nltk = [nltk.ParentedTree.convert(tree.to_nltk()) for tree in trees]
    for_pytregex = list(PytregexTree.fromstring("\n".join(map(str, trees))))
    yield ["Pattern", "Matches", "`Pattern.search`", "`nltk.tgrep` ÷ treeform", "pytregex ÷ treeform"]
    for text in PATTERNS:
        search = partial(treeform.Pattern(text).search, trees)
        by_nltk = partial(tgrep_nodes, tgrep.tgrep_compile(text), for_nltk)
        by_pytregex = partial(TregexPattern(text).findall, for_pytregex)
        ours, *theirs = (call_cost(call).cpu for call in (search, by_nltk, by_pytregex))
        yield [f"`{text}`", f"{len(search()):,}", duration(ours), *(ratio(time, ours) for time in theirs)]


def small_calls(_scratch: Path) -> Table:
    tree, pattern, script = treeform.Tree(SMALL), treeform.Pattern(PATTERNS[0]), treeform.Script.load("binarise")
    kernel, parser = treeform.Kernel(), treeform.Parser("fast")
    for_nltk, compiled = [nltk.ParentedTree.fromstring(SMALL)], tgrep.tgrep_compile(PATTERNS[0])
    calls: dict[str, Callable[[], object]] = {
        "Tree(text)": lambda: treeform.Tree(SMALL),
        "nltk.Tree.fromstring": lambda: nltk.Tree.fromstring(SMALL),
        "pattern.search": lambda: pattern.search(tree),
        "nltk.tgrep": lambda: tgrep_nodes(compiled, for_nltk),
        "script.apply": lambda: script.apply(tree),
        "tree.convert": tree.convert,
        "tree.dependencies": tree.dependencies,
        "kernel(tree, tree)": lambda: kernel(tree, tree),
        "parser.parse": lambda: parser.parse("The cold rain fell."),
    }
    yield ["Call", "Time"]
    for name, call in calls.items():
        yield [f"`{name}`", duration(min(timeit.repeat(call, number=200, repeat=5)) / 200)]
