"""Each call that gives records gives those of its command's --json."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
import treeform
from conftest import SAMPLE, Command

GOLD, TEST = "corpora/weather.mrg", "corpora/weather-parsed.mrg"
REFERENCE, FIRST = "corpora/discourse/annotators/reference", "corpora/discourse/annotators/first"
BEES, FAULTY = "corpora/discourse/bees.tsv", "corpora/discourse/faulty.tsv"
STUDY, CONDITIONS, SUITE = "corpora/tense/study", "corpora/conditions", "corpora/sample/suite"

Call = Callable[[], Any]

REPORTS: dict[str, Call] = {
    f"stats {SAMPLE}": lambda: treeform.stats(treeform.read(SAMPLE)),
    f"eval brackets {GOLD} {TEST}": lambda: treeform.score_brackets(GOLD, TEST),
    f"eval deps {GOLD} {TEST}": lambda: treeform.score_dependencies(GOLD, TEST),
    f"eval unbounded {SUITE} --trees {SAMPLE}": lambda: treeform.score_unbounded(SUITE, SAMPLE),
    f"eval unbounded {SUITE} --model fast": lambda: treeform.score_unbounded(SUITE, treeform.Parser("fast")),
    f"eval discourse {REFERENCE} {FIRST}": lambda: treeform.score_discourse(REFERENCE, FIRST),
    f"eval conditions {CONDITIONS} {CONDITIONS}": lambda: treeform.score_conditions(CONDITIONS, CONDITIONS),
    f"discourse stats {BEES}": lambda: treeform.discourse_stats(BEES),
    f"similarity {FIRST} {REFERENCE}": lambda: treeform.discourse_similarity([FIRST, REFERENCE]),
    f"tense shifts {STUDY}": lambda: treeform.tense_shifts(STUDY),
}

ROWS: dict[str, Call] = {
    f"deps {SAMPLE}": lambda: [graph.to_dict() for graph in treeform.dependencies(SAMPLE)],
    f"tense {SAMPLE}": lambda: treeform.tenses(treeform.read(SAMPLE)),
    f"tense {STUDY}/harbour.conllu": lambda: treeform.tenses(f"{STUDY}/harbour.conllu"),
    f"conditions convert {CONDITIONS}": lambda: treeform.read_conditions(CONDITIONS),
    f"conditions detect {CONDITIONS}/english.txt": lambda: treeform.ConditionDetector().detect_files(
        f"{CONDITIONS}/english.txt"
    ),
    f"kernel {GOLD} --explain 1 2": lambda: treeform.Kernel().explain(*treeform.read(GOLD)[:2]),
}


def objects(lines: str) -> list[Any]:
    return [json.loads(line) for line in lines.splitlines()]


@pytest.mark.parametrize("line", REPORTS)
def test_a_report(line: str, command: Command) -> None:
    assert REPORTS[line]() == json.loads(command(*line.split(), "--json"))


@pytest.mark.parametrize("line", ROWS)
def test_rows(line: str, command: Command) -> None:
    rows = ROWS[line]()
    assert rows and rows == objects(command(*line.split(), "--json"))


def test_the_summary_of_a_conversion(command: Command) -> None:
    assert treeform.conversion_summary(SAMPLE) == objects(command("convert", "--json", SAMPLE, stream="stderr"))[-1]


def test_faults(tmp_path: Path, command: Command) -> None:
    path = tmp_path / "a.gcg"
    path.write_text("(V (N Ana) (V-aN-bN drew))\n")
    faults = [f"{fault['file']}:{fault['line']}:1: {fault['message']}" for fault in treeform.check(path)]
    assert faults == json.loads(command("check", "--json", path, status=1))["faults"]
    [document] = treeform.read_discourse(FAULTY)
    assert document.check() == json.loads(command("discourse", "check", "--json", FAULTY, status=1))["faults"]


def test_the_clauses_of_a_sentence_become_rows(command: Command) -> None:
    sentences = objects(command("tense", "--clauses", "--json", SAMPLE))
    rows = [sentence | clause for sentence in sentences for clause in sentence.pop("clauses")]
    assert treeform.tenses(SAMPLE, clauses=True) == rows


def test_matches(command: Command) -> None:
    rows, records = treeform.Pattern("NP < DT").records(SAMPLE), objects(command("grep", "--json", "NP < DT", SAMPLE))
    assert [(row["file"], row["line"], row["index"] + 1, row["subtree"]) for row in rows] == [
        (record["file"], record["line"], record["tree"], record["subtree"]) for record in records
    ]


def test_parses_and_units(tmp_path: Path, parser: treeform.Parser, command: Command) -> None:
    path = tmp_path / "a.txt"
    path.write_text("Zoë drew the map.", encoding="utf-8")
    [parse], [record] = parser.parse_files(path), objects(command("parse", "--model", "fast", "--json", path))
    assert parse.graph.to_dict().items() <= record.items()
    assert (str(parse.derivation), parse.confidence) == (record["derivation"], record["confidence"])
    assert [list(span) for span in parse.offsets or []] == record["offsets"]

    path.write_text("雨が降った。道が濡れた。", encoding="utf-8")
    [paragraph] = objects(command("discourse", "segment", "--json", path))
    assert treeform.DiscourseParser().segment(path.read_text(encoding="utf-8")) == paragraph["units"]


def test_what_is_left_out_is_a_warning(tmp_path: Path, command: Command) -> None:
    command("discourse", "convert", "--to", "scidtb", shutil.copy(BEES, tmp_path), "-o", tmp_path)
    with pytest.warns(treeform.TreeformWarning, match="left out because they are also there in another format: 1"):
        assert treeform.discourse_stats(tmp_path)["documents"] == 1
