"""Every command and its Python call, on a tiny input and on a large one."""

import os
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import treeform as tf
from timing import (
    DATA,
    ROOT,
    TREEFORM,
    Command,
    Table,
    call_cost,
    cost,
    duration,
    on_one_and_two,
    output,
    output_lines,
    peak_megabytes,
    ratio,
    side_by_side,
    spread,
    write_lines,
)

PATTERN = "@NP < (JJ $+ /^NN/)"


@dataclass
class Input:
    description: str
    tiny: Path
    large: Path


@dataclass
class Job:
    """In the command, `IN` stands for the input, `OUT` for a folder and `MODEL` for a file."""

    command: str
    input: Input
    call: Callable[[Path], object] | None = None

    def arguments(self, path: Path, scratch: Path) -> Command:
        stand_ins: dict[str, str | Path] = {
            "IN": path,
            "OUT": scratch / "out",
            "MODEL": scratch / "model",
            "PATTERN": PATTERN,
        }
        return [stand_ins.get(word, word) for word in self.command.split()]


def jobs(scratch: Path) -> list[Job]:
    def lines(description: str, name: str, all_lines: list[str]) -> Input:
        tiny, large = write_lines(scratch / f"one-{name}", all_lines[:1]), write_lines(scratch / name, all_lines)
        return Input(f"{len(all_lines):,} {description}", tiny, large)

    craft, gum, samples = DATA / "treebanks/craft", DATA / "gum/train", ROOT / "corpora"
    tree_lines, sentences = output_lines("cat", craft), output_lines("cat", "--words", craft)
    trees, some_trees = lines("trees", "all.mrg", tree_lines), lines("trees", "some.mrg", spread(tree_lines, 3000))
    derivations = lines("derivations", "all.gcg", output_lines("convert", craft))
    text, some_text = (lines("sentences", f"{n}.txt", spread(sentences, n)) for n in (5000, 300))
    output("suite", "extract", craft, "-o", scratch / "suite")
    suite = Input("CRAFT's own suite", samples / "sample/suite", scratch / "suite")
    documents = Input("177 documents", samples / "discourse/ferry.rs4", gum / "rs4")
    essays = Input("177 documents", samples / "similarity/essays.tsv", gum / "rs4")
    syntax = Input("177 documents", samples / "tense/study/harbour.conllu", gum / "dep")
    study = Input("177 documents", samples / "tense/study", gum)
    output("conditions", "convert", "--from", "keyaki", DATA / "conditions/keyaki/treebank", "-o", scratch / "brat")
    brat = Input("Keyaki as brat", samples / "conditions/japanese.ann", scratch / "brat")

    return [
        Job("cat IN", trees, lambda path: tf.write(path, os.devnull)),
        Job("stats IN", trees, tf.stats),
        Job("grep --count PATTERN IN", trees, lambda path: tf.Pattern(PATTERN).count(path)),
        Job("grep PATTERN IN", trees, lambda path: tf.Pattern(PATTERN).search(path)),
        Job("rewrite strip-traces IN", trees, lambda path: tf.Script.load("strip-traces").apply_all(path)),
        Job("rewrite binarise IN", trees, lambda path: tf.Script.load("binarise").apply_all(path)),
        Job("draw IN", some_trees, lambda path: [tree.draw() for tree in tf.read(path)]),
        Job("eval brackets IN IN", trees, lambda path: tf.score_brackets(path, path)),
        Job("convert IN", trees, tf.convert),
        Job("convert --to ud IN", some_trees, tf.convert_to_ud),
        Job("check IN", derivations, tf.check),
        Job("deps --json IN", derivations, tf.dependencies),
        Job("gaps --json IN", derivations, tf.gaps),
        Job("predictors IN", some_trees, tf.predictors),
        Job("eval deps IN IN", derivations, lambda path: tf.score_dependencies(path, path)),
        Job("suite extract IN -o OUT --force", trees),
        Job("parse --model fast IN", text, lambda path: tf.Parser("fast").parse_files(path)),
        Job("parse --model fast --to penn IN", text),
        Job("parse --model fast --to ud IN", text),
        Job("parse IN", some_text, lambda path: tf.Parser().parse_files(path)),
        Job("eval unbounded --model fast IN", suite, lambda path: tf.score_unbounded(path, tf.Parser("fast"))),
        Job("kernel --to npy IN", some_trees, lambda path: tf.Kernel().matrix(path)),
        Job(
            "discourse convert --to rsd IN", documents, lambda path: [d.to_text("rsd") for d in tf.read_discourse(path)]
        ),
        Job("discourse check IN", documents, lambda path: [d.check() for d in tf.read_discourse(path)]),
        Job("discourse stats IN", documents, tf.discourse_stats),
        Job("eval discourse IN IN", documents, lambda path: tf.score_discourse(path, path)),
        Job("similarity IN", essays, tf.discourse_similarity),
        Job("discourse rules IN", trees),
        Job("discourse segment IN", some_text, lambda path: tf.DiscourseParser().segment(path.read_text("utf-8"))),
        Job("discourse parse IN", some_text, lambda path: tf.DiscourseParser().parse_files(path)),
        Job("discourse connectives IN", some_text),
        Job("tense --json IN", syntax, tf.tenses),
        Job("tense shifts IN", study, tf.tense_shifts),
        Job("conditions convert --json IN", brat, tf.read_conditions),
        Job("conditions check IN", brat),
        Job("conditions stats IN", brat),
        Job("conditions agree IN IN", brat),
        Job("eval conditions IN IN", brat, lambda path: tf.score_conditions(path, path)),
        Job("train conditions IN -o MODEL", brat),
        Job("conditions detect --model fast IN", brat, lambda path: tf.ConditionDetector("fast").detect_files(path)),
        Job("conditions detect IN", text, lambda path: tf.ConditionDetector().detect_files(path)),
    ]


def every_command(scratch: Path) -> Table:
    warnings.simplefilter("ignore", tf.TreeformWarning)
    yield ["Command", "Tiny", "In Python", "Large input", "Large", "Two threads", "MB", "Python ÷ command"]
    for job in jobs(scratch):
        tiny, large = (job.arguments(path, scratch) for path in (job.input.tiny, job.input.large))
        one, two = side_by_side(*on_one_and_two(*large))
        yield [
            f"`{' '.join(word for word in job.command.split() if not word.isupper() and word not in ('-o', '--force'))}`",
            duration(cost(*tiny, threads=2).wall),
            duration(call_cost(partial(job.call, job.input.tiny)).wall) if job.call else "",
            job.input.description,
            duration(one.cpu),
            ratio(one.wall, two.wall),
            f"{peak_megabytes([TREEFORM, *large]):.0f}",
            ratio(call_cost(partial(job.call, job.input.large)).cpu, two.cpu) if job.call else "",
        ]
