"""Pickles, threads, signals, forks and clusters."""

import multiprocessing
import os
import pickle
import signal
import threading
import time
from pathlib import Path

import cluster
import nbformat
import numpy
import pytest
import treeform
from conftest import ROOT, SAMPLE
from distributed import Client
from nbclient import NotebookClient


def copy(value):
    return pickle.loads(pickle.dumps(value))


def test_values_pickle(trees, parser):
    for value in trees, treeform.Tree("(S (HYPH ) a)"), trees[0].dependencies(), parser.parse("Bo ran.", n_best=2):
        assert copy(value) == value
    node = copy(trees[1][0][1])
    assert (node.root, node.span, node.line) == (trees[1], trees[1][0][1].span, 2)
    match = treeform.Pattern("NP < NN=noun").search(trees)[3]
    assert copy(match).to_dict() == match.to_dict()
    [document] = treeform.read_discourse("corpora/discourse/ferry.rs4")
    assert (copy(document).name, copy(document).to_text("rs4")) == (document.name, document.to_text("rs4"))
    error = copy(treeform.InputError("bad", "a.mrg", 2, 1))
    assert (type(error), error.line, str(error)) == (treeform.InputError, 2, "a.mrg:2:1: bad")


def test_tools_pickle(tmp_path, trees, parser):
    path = tmp_path / "own.tf"
    path.write_text("DT=article\n\nprune article\n")
    script = treeform.Script.load(path)
    path.unlink()
    uses = [
        (script, lambda script: script.apply_all(trees)),
        (treeform.Pattern("NP <# NN"), lambda pattern: pattern.count(trees)),
        (treeform.Kernel("pt", mu=0.9, normalise=False), lambda kernel: kernel(trees[0], trees[1])),
        (parser, lambda parser: parser.parse("Bo ran.")),
        (treeform.ConditionDetector(threshold=0.1, parser="fast"), lambda it: it.detect("If it rains, stop.")),
    ]
    for tool, use in uses:
        assert use(copy(tool)) == use(tool)


@pytest.mark.parametrize("call", ["convert", "kernel", "parse"])
def test_batch_calls_release_the_lock_and_answer_ctrl_c(call, trees, parser):
    # Each would take far longer. The timer's thread can only send its signal if the lock is free.
    calls = {
        "convert": lambda: treeform.convert([trees[0]] * 1_000_000),
        "kernel": lambda: treeform.Kernel("pt").matrix(treeform.read("corpora/constructions.mrg") * 15),
        "parse": lambda: parser.parse_tokens(["Which island did the old pilot find ?"] * 100_000),
    }
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with Ctrl-C ignored.
    timer = threading.Timer(0.7, os.kill, (os.getpid(), signal.SIGINT))
    start = time.monotonic()
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            calls[call]()
    finally:
        timer.cancel()
    assert time.monotonic() - start < 30


def test_a_fork_does_not_wait_for_its_parents_threads():
    count = treeform.Pattern("NP").count
    expected = count(SAMPLE)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(count, [SAMPLE]).get(timeout=60) == expected


class DiesOnce:
    """Kills the first worker that is given a certain piece of work."""

    def __init__(self, function, is_fatal, mark: Path):
        self.function, self.is_fatal, self.mark = function, is_fatal, mark

    def __call__(self, items, *others):
        if self.is_fatal(items) and not self.mark.exists():
            self.mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return self.function(items, *others)


def test_a_cluster_equals_one_process_even_if_workers_are_killed(tmp_path, monkeypatch, trees, parser):
    sentences = [" ".join(tree.words) for tree in trees]
    parses, kernel = parser.parse_tokens(sentences), treeform.Kernel()
    derivations = [parse.derivation for parse in parses]
    matrix = kernel.matrix(derivations)

    class Dying:
        matrix = DiesOnce(kernel.matrix, lambda rows: derivations[18] in rows, tmp_path / "block")

    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as client:
        assert cluster.parse_corpus(client, sentences, "fast", size=5) == parses
        whole = cluster.gram_matrix(client, kernel, derivations, size=9)
        numpy.testing.assert_allclose(whole, matrix, rtol=1e-14)

        dying = DiesOnce(cluster.parse_partition, lambda part: sentences[15] in part, tmp_path / "partition")
        monkeypatch.setattr(cluster, "parse_partition", dying)
        assert cluster.parse_corpus(client, sentences, "fast", size=5) == parses
        client.wait_for_workers(2, timeout=300)
        assert (cluster.gram_matrix(client, Dying(), derivations, size=9) == whole).all()
    assert (tmp_path / "partition").exists() and (tmp_path / "block").exists()


def test_the_tutorial_runs():
    folder = ROOT / "python/examples"
    notebook = nbformat.read(folder / "tutorial.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": folder}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) == 5
