"""Reading-time predictors, and the authors' dialect."""

import json
from pathlib import Path

import pytest
import treeform
from conftest import Command

THEIRS = "corpora/sample/modelblocks.senttrees"


def test_the_rows_are_those_of_the_command(command: Command) -> None:
    rows = treeform.predictors(THEIRS)
    assert rows == [json.loads(line) for line in command("predictors", "--json", THEIRS).splitlines()]
    assert [row["dlt"] for row in treeform.predictors(treeform.read(THEIRS)[0])] == [0, 1, 0, 1, 3, 3, 0]


def test_text_is_joined_to_its_reading_times(tmp_path: Path, parser: treeform.Parser) -> None:
    (tmp_path / "story.txt").write_text("The ferry sank.", encoding="utf-8")
    (tmp_path / "times.csv").write_text("word,rt\nThe,301.5\nferry,340\nsunk.,420\n", encoding="utf-8")
    with pytest.warns(treeform.TreeformWarning, match='"sunk." is "sank"'):
        rows = treeform.predictors(tmp_path / "story.txt", tokens=tmp_path / "times.csv", parser=parser)
    assert [(row["rt"], row["dlt"], row["rolled"]) for row in rows] == [(301.5, 0, 0), (340, 1, 0), (420, 1, 1)]


def test_their_dialect_is_read_and_written() -> None:
    assert treeform.check(THEIRS) == []
    ours = treeform.convert(THEIRS)
    assert treeform.convert(ours, dialect="modelblocks")[0] == treeform.read(THEIRS)[0] != ours[0]
